"""The legal moves of each step of the game, and what each move does."""

from sims.core import MAX_PLAYERS, NOTHING, Moves, action_of, jit, offer, parts_of, remove_card, tell
from sims.games.woodcraft.constants import (
    ACTION_TILES,
    MOST_FREE_ACTIONS,
    Action,
    Free,
    Mechanic,
    Step,
    WheelAction,
    die_of,
    has,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.actions import (
    begin_action,
    continue_action,
    finish_hire,
    offer_if_possible,
    offer_picks,
)
from sims.games.woodcraft.rules.free_actions import harvest, mechanic_of, offer_free_actions, offer_work, work
from sims.games.woodcraft.rules.goods import lowest, remove_die
from sims.games.woodcraft.rules.orders import complete, lay_out
from sims.games.woodcraft.rules.rewards import choose_reward, offer_reward_choices, take_rewards
from sims.games.woodcraft.rules.rounds import (
    begin_turn,
    continue_income,
    do_marketing,
    end_turn,
    marketing_space,
    offer_hand,
)
from sims.games.woodcraft.rules.setup import keep_helper, keep_order, offer_opening
from sims.games.woodcraft.rules.wheel import movable_tiles, move_tile
from sims.games.woodcraft.state import State


@jit
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    """W19, W26, W34, W112."""
    if state.turn.moved:
        offer(moves, Action.DONE)
    else:
        movable = movable_tiles(state)
        for tile in range(ACTION_TILES):
            if has(movable, tile):
                offer(moves, action_of(Action.MOVE_TILE, tile))
    if not state.turn.extra_used and state.players[state.to_move].lanterns >= rules.extra_action_lanterns:
        for action in range(ACTION_TILES):
            offer_if_possible(state, rules, moves, Action.EXTRA_ACTION, action)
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
        for action in range(ACTION_TILES):
            if action == state.turn.tile or state.turn.had_lantern:
                offer_if_possible(state, rules, moves, Action.PERFORM, action)
        offer(moves, action_of(Action.PERFORM, WheelAction.BLUEBERRIES))
    elif step == Step.PICKING:
        offer_picks(state, rules, moves, state.picking.action)
        if state.picking.picks:
            offer(moves, Action.DONE)
    elif step == Step.CRAFTING or step == Step.SAWING:
        offer_work(state, moves)
        if step == Step.SAWING:
            offer(moves, Action.DONE)
    elif step == Step.MARKETING:
        offer(moves, Action.MARKETING)
        offer(moves, Action.DONE)
    elif step == Step.DISCARDING:
        dice = state.players[state.to_move].stock.kinds
        while dice:
            offer(moves, action_of(Action.DISCARD, lowest(dice)))
            dice &= dice - 1
    elif step == Step.LAY_OUT or step == Step.FIRST_LAY_OUT:
        offer_hand(state, moves)
    else:
        offer_opening(state, rules, moves)


@jit
def kind_of(state: State, rules: Rules, move: int) -> int:
    """A tile can be moved without its action (W26), so it is performing the action that has a kind."""
    kind, first, _ = parts_of(move)
    if kind == Action.PERFORM or kind == Action.EXTRA_ACTION:
        return first if first < ACTION_TILES else NOTHING
    if kind == Action.CRAFT:
        return mechanic_of(first)
    if kind == Action.PLANT:
        return Mechanic.PLANT
    return Mechanic.MARKETING if kind == Action.MARKETING else NOTHING


@jit
def clock(state: State, rules: Rules) -> int:
    """`MAX_PLAYERS` a round, and 1 a turn. The opening choices are part of the first turn, and income of the last."""
    seat = 0 if state.step < Step.TURN else state.player_count - 1 if state.step == Step.LAY_OUT else state.to_move
    return MAX_PLAYERS * state.round_number + seat


@jit
def play_turn(state: State, rules: Rules, kind: int, first: int) -> None:
    """A move of `offer_turn` other than ending the turn."""
    player, turn = state.players[state.to_move], state.turn
    if kind == Action.MOVE_TILE:
        turn.moved, turn.tile, turn.had_lantern = True, first, player.lanterns > 0
        move_tile(state, rules, first)
        state.step = Step.ACTION
    elif kind == Action.EXTRA_ACTION:
        tell("{seat} buys an extra action with lanterns: {action}.", state.to_move, first)
        turn.extra_used = True
        player.lanterns -= rules.extra_action_lanterns
        player.tally.extra += 1
        begin_action(state, rules, first)
    else:
        turn.free_actions += 1
        if kind == Action.COMPLETE:
            complete(state, rules, first)
        elif kind == Action.HARVEST:
            tell("{seat} harvests a {die}.", state.to_move, die_of(first, player.stock.trees[first]))
            harvest(player.stock, first)
            player.tally.free[Free.HARVEST] += 1
        else:
            turn.craft, state.step = first, Step.CRAFTING


@jit
def perform(state: State, rules: Rules, action: int) -> None:
    """W33."""
    if action != state.turn.tile and action != WheelAction.BLUEBERRIES:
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
def close_turn(state: State, rules: Rules, kind: int, die: int) -> None:
    """W19, W21: marketing, if it can be paid for, and then the pile's limit."""
    player = state.players[state.to_move]
    if state.step == Step.TURN and player.stock.blueberries >= rules.marketing_prices[marketing_space(player, rules)]:
        state.step = Step.MARKETING
        return
    if kind == Action.MARKETING:
        do_marketing(state, rules)
    elif kind == Action.DISCARD:
        tell("{seat} has too many dice, and returns a {die}.", state.to_move, die)
        remove_die(player.stock, die)
    end_turn(state, rules)


@jit
def apply(state: State, rules: Rules, move: int) -> None:
    kind, first, second = parts_of(move)
    if state.pending_count:
        choose_reward(state, rules, move)
    elif state.step == Step.TURN and kind != Action.DONE:
        play_turn(state, rules, kind, first)
    elif state.step == Step.PICKING:
        continue_action(state, rules, move)
    elif kind == Action.PERFORM:
        perform(state, rules, first)
    elif kind == Action.WORK:
        work(state, rules, first, second)
    elif state.step == Step.SAWING:
        state.step = Step.TURN
    elif kind == Action.LAY_OUT:
        play_from_hand(state, rules, first)
    elif kind == Action.KEEP_HELPER:
        keep_helper(state, rules, first)
    elif kind == Action.KEEP_ORDER:
        keep_order(state, first)
    else:
        close_turn(state, rules, kind, first)
    take_rewards(state, rules)
    finish_hire(state, rules)
