"""The legal moves of each step of the game, and what each move does."""

from sims.core import Moves, action_of, jit, offer, parts_of, remove_card, tell
from sims.games.woodcraft.actions import begin_action, continue_action, finish_hire, offer_if_possible, offer_picks
from sims.games.woodcraft.cards import lay_out
from sims.games.woodcraft.codes import (
    ACTIONS,
    MOST_FREE_ACTIONS,
    Action,
    Free,
    Step,
    Verb,
    die_of,
    has,
)
from sims.games.woodcraft.free_actions import complete, harvest, offer_free_actions, offer_work, work
from sims.games.woodcraft.opening import keep_helper, keep_order, offer_opening
from sims.games.woodcraft.rewards import choose_reward, offer_reward_choices, take_rewards
from sims.games.woodcraft.rounds import advertise, begin_turn, continue_income, end_turn, marketing_space, offer_hand
from sims.games.woodcraft.state import Rules, State
from sims.games.woodcraft.stock import lowest, remove_die
from sims.games.woodcraft.wheel import movable_tiles, move_tile


@jit
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    """W19, W26, W34, W112."""
    if state.turn.moved:
        offer(moves, Verb.DONE)
    else:
        movable = movable_tiles(state)
        for tile in range(ACTIONS):
            if has(movable, tile):
                offer(moves, action_of(Verb.MOVE_TILE, tile))
    if not state.turn.extra_used and state.players[state.to_move].lanterns >= rules.extra_action_lanterns:
        for action in range(ACTIONS):
            offer_if_possible(state, rules, moves, Verb.EXTRA_ACTION, action)
    if state.turn.free_actions < MOST_FREE_ACTIONS:
        offer_free_actions(state, rules, moves)


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    step = state.step
    if state.pending_count:
        offer_reward_choices(state, rules, moves)
    elif step == Step.TURN:
        offer_turn(state, rules, moves)
    elif step == Step.ACTION:  # W32, W33, W35
        for action in range(ACTIONS):
            if action == state.turn.tile or state.turn.had_lantern:
                offer_if_possible(state, rules, moves, Verb.PERFORM, action)
        offer(moves, action_of(Verb.PERFORM, Action.BLUEBERRIES))
    elif step == Step.PICKING:
        offer_picks(state, rules, moves, state.picking.action)
        if state.picking.picks:
            offer(moves, Verb.DONE)
    elif step == Step.CRAFTING or step == Step.SAWING:
        offer_work(state, moves)
        if step == Step.SAWING:
            offer(moves, Verb.DONE)
    elif step == Step.MARKETING:
        offer(moves, Verb.ADVERTISE)
        offer(moves, Verb.DONE)
    elif step == Step.DISCARDING:
        dice = state.players[state.to_move].stock.kinds
        while dice:
            offer(moves, action_of(Verb.DISCARD, lowest(dice)))
            dice &= dice - 1
    elif step == Step.LAY_OUT or step == Step.FIRST_LAY_OUT:
        offer_hand(state, moves)
    else:
        offer_opening(state, rules, moves)


@jit
def play_turn(state: State, rules: Rules, verb: int, first: int) -> None:
    """A move of `offer_turn` other than ending the turn."""
    player, turn = state.players[state.to_move], state.turn
    if verb == Verb.MOVE_TILE:
        turn.moved, turn.tile, turn.had_lantern = True, first, player.lanterns > 0
        move_tile(state, rules, first)
        state.step = Step.ACTION
    elif verb == Verb.EXTRA_ACTION:
        tell("{seat} buys an extra action with lanterns: {action}.", state.to_move, first)
        turn.extra_used = True
        player.lanterns -= rules.extra_action_lanterns
        player.tally.extra += 1
        begin_action(state, rules, first)
    else:
        turn.free_actions += 1
        if verb == Verb.COMPLETE:
            complete(state, rules, first)
        elif verb == Verb.HARVEST:
            tell("{seat} harvests a {die}.", state.to_move, die_of(first, player.stock.trees[first]))
            harvest(player.stock, first)
            player.tally.free[Free.HARVEST] += 1
        else:
            turn.craft, state.step = first, Step.CRAFTING


@jit
def perform(state: State, rules: Rules, action: int) -> None:
    """W33."""
    if action != state.turn.tile and action != Action.BLUEBERRIES:
        tell("{seat} spends a lantern to perform {action} instead.", state.to_move, action)
        player = state.players[state.to_move]
        player.lanterns -= 1
        player.tally.borrowed += 1
    begin_action(state, rules, action)


@jit
def play_from_hand(state: State, rules: Rules, order: int) -> None:
    remove_card(state.players[state.to_move].hand, order)
    lay_out(state, rules, order)
    if state.step == Step.LAY_OUT:
        continue_income(state, rules, state.to_move + 1)
    elif state.to_move + 1 < state.player_count:
        state.to_move, state.step = state.to_move + 1, Step.FIRST_HELPER
    else:
        begin_turn(state, rules, 0)


@jit
def close_turn(state: State, rules: Rules, verb: int, die: int) -> None:
    """W19, W21: marketing, if it can be paid for, and then the pile's limit."""
    player = state.players[state.to_move]
    if state.step == Step.TURN and player.stock.blueberries >= rules.marketing_prices[marketing_space(player, rules)]:
        state.step = Step.MARKETING
        return
    if verb == Verb.ADVERTISE:
        advertise(state, rules)
    elif verb == Verb.DISCARD:
        tell("{seat} has too many dice, and returns a {die}.", state.to_move, die)
        remove_die(player.stock, die)
    end_turn(state, rules)


@jit
def apply(state: State, rules: Rules, move: int) -> None:
    verb, first, second = parts_of(move)
    if state.pending_count:
        choose_reward(state, rules, move)
    elif state.step == Step.TURN and verb != Verb.DONE:
        play_turn(state, rules, verb, first)
    elif state.step == Step.PICKING:
        continue_action(state, rules, move)
    elif verb == Verb.PERFORM:
        perform(state, rules, first)
    elif verb == Verb.WORK:
        work(state, rules, first, second)
    elif state.step == Step.SAWING:
        state.step = Step.TURN
    elif verb == Verb.LAY_OUT:
        play_from_hand(state, rules, first)
    elif verb == Verb.KEEP_HELPER:
        keep_helper(state, rules, first)
    elif verb == Verb.KEEP_ORDER:
        keep_order(state, first)
    else:
        close_turn(state, rules, verb, first)
    take_rewards(state, rules)
    finish_hire(state, rules)
