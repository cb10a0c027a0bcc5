"""The flow of a turn: which actions are legal, and where each one leads."""

from sims.core import NOTHING, Moves, jit, offer, parts_of, tell
from sims.games.heroes_of_the_village.constants import Action, Block, Kind, Phase, Pile, Power
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.building import end_build, go_on_building, offer_spaces, place
from sims.games.heroes_of_the_village.rules.collecting import (
    collect,
    end_collect,
    keep_collected,
    offer_keeps,
    offer_sites,
)
from sims.games.heroes_of_the_village.rules.exploring import explore, lay_for_free, offer_stacks, shows_needed_block
from sims.games.heroes_of_the_village.rules.fighting import (
    break_off,
    decline_reward,
    fight,
    keep_reward,
    offer_mobs,
    offer_reward,
    roll,
)
from sims.games.heroes_of_the_village.rules.illagers import roll_white_die
from sims.games.heroes_of_the_village.state import State


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    """H13, H16, H21. Once an action is under way, the player may always stop."""
    if state.phase == Phase.ACTION:
        offer_stacks(state, rules, moves, Action.EXPLORE)
        if rules.free_explore and not shows_needed_block(state, rules):
            offer_stacks(state, rules, moves, Action.FREE_LAY)
        offer_sites(state, moves)
        offer_mobs(state, moves)
        offer(moves, Action.BUILD)
        return
    if state.phase == Phase.EXTRA_TILE:
        offer_stacks(state, rules, moves, Action.EXPLORE)
    elif state.phase == Phase.COLLECT:
        offer_keeps(state, rules, moves)
    elif state.phase == Phase.FIGHT:
        offer(moves, Action.ROLL)
    elif state.phase == Phase.REWARD:
        offer_reward(state, rules, moves)
    else:
        offer_spaces(state, moves)
    offer(moves, Action.STOP)


@jit
def kind_of(state: State, rules: Rules, action: int) -> int:
    verb, first, _ = parts_of(action)
    if verb == Action.EXPLORE or verb == Action.FREE_LAY:
        return Kind.EXPLORE
    if verb == Action.COLLECT:
        return Kind.COLLECT
    if verb == Action.FIGHT:
        return Kind.FIGHT
    if verb == Action.ROLL:
        return Kind.ROLL_AGAIN
    if verb == Action.KEEP and first == Block.REDSTONE:
        return Kind.KEEP_REDSTONE
    if verb == Action.KEEP:
        return Kind.TAKE_REWARD if state.phase == Phase.REWARD else NOTHING
    return Kind.BUILD if verb == Action.PLACE or verb == Action.PLACE_REDSTONE else NOTHING


@jit
def begin_turn(state: State, rules: Rules) -> None:
    """H13, H60."""
    powers = state.players[state.to_move].powers
    state.turn += 1
    state.actions_left = rules.actions_per_turn
    state.darkness_shield = powers[Power.DARKNESS_IGNORED]
    state.advance_shield = powers[Power.ADVANCES_IGNORED]
    tell("# Turn {n}: {seat}, Illagers on space {n}", state.turn, state.to_move, state.illagers)
    tell("Inventory: {blocks}. Bag: {blocks}. To build: {blocks}.", Pile.INVENTORY, Pile.BAG, Pile.OPEN_SPACES)


@jit
def end_action(state: State, rules: Rules) -> None:
    """H13, H63."""
    state.steps = 0
    state.actions_left -= 1
    if state.actions_left > 0:
        return
    roll_white_die(state, rules)
    if state.over:
        return
    if state.turn == rules.max_turns:
        tell("The game stops unfinished after {n} turns.", state.turn)
        state.over = True
        return
    state.to_move = state.to_move + 1 if state.to_move + 1 < state.player_count else 0
    begin_turn(state, rules)


@jit
def stop(state: State) -> None:
    """H29, H40, H42, H45, H58."""
    if state.phase == Phase.COLLECT:
        if state.steps > 0:
            tell("{seat} keeps no more.", state.to_move)
        end_collect(state)
    elif state.phase == Phase.FIGHT:
        break_off(state)
    elif state.phase == Phase.REWARD:
        decline_reward(state)
    elif state.phase == Phase.BUILD:
        if state.steps > 0:
            tell("{seat} builds no more.", state.to_move)
        end_build(state)
    else:
        tell("{seat} lays no more tiles.", state.to_move)
        state.phase = Phase.ACTION


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    kind, first, second = parts_of(action)
    if kind == Action.FREE_LAY:
        lay_for_free(state, rules, first)
        return
    if kind == Action.EXPLORE:
        explore(state, rules, first)
    elif kind == Action.COLLECT:
        collect(state, rules, first)
    elif kind == Action.FIGHT:
        fight(state, rules, first, second)
    elif kind == Action.BUILD:
        go_on_building(state)
    elif kind == Action.KEEP and state.phase == Phase.COLLECT:
        keep_collected(state, rules, first)
    elif kind == Action.KEEP:
        keep_reward(state, rules, first)
    elif kind == Action.ROLL:
        roll(state, rules)
    elif kind == Action.STOP:
        stop(state)
    else:
        place(state, rules, state.cards[first], second, second if kind == Action.PLACE else Block.REDSTONE)
    if state.phase == Phase.ACTION and not state.over:
        end_action(state, rules)
