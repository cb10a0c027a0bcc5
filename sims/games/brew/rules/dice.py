"""Dice on the table: pools, stacks, and who counts in which forest."""

from sims.core import NOTHING, below, clear, jit, tell
from sims.games.brew.constants import ELEMENTS, EMPTY, FACES_A_DIE, MAX_SPACES, SIDES, VILLAGE, Face
from sims.games.brew.params import Rules
from sims.games.brew.state import Player, State

_WHOLE_FOREST = (1 << MAX_SPACES) - 1


@jit
def first_face(face: int) -> int:
    """B4: the lowest face of the die that shows `face`."""
    return Face.LEAF if face < Face.WATER else Face.WATER


@jit
def rolled(key: int, face: int) -> int:
    """B5: a roll of the die that shows `face`."""
    return first_face(face) + below(key, FACES_A_DIE)


@jit
def add_to_pool(player: Player, face: int, count: int) -> None:
    player.pool[face] += count
    player.dice_left += count


@jit
def in_forest(spot: int) -> bool:
    return (spot >= 0) & (spot < VILLAGE)


@jit
def is_forage(state: State, die: int) -> bool:
    """Whether this is a forage die that is still on the table."""
    return state.dice[die].spot != NOTHING and state.dice[die].side != ELEMENTS


@jit
def empty_spaces(state: State) -> int:
    total = 0
    for forest in range(state.row_size):
        total += state.row[forest].empty
    return total


@jit
def recount(state: State, rules: Rules, spot: int) -> None:
    """B22, B28: bring a forest's counts up to date after a change at `spot`. Only top dice count."""
    if spot >= VILLAGE:
        return
    forest = state.row[spot // MAX_SPACES]
    card, first = rules.forests[forest.card], spot - spot % MAX_SPACES
    empty, taken, count, sides, rewards = 0, 0, 0, 0, 0
    for space in range(card.space_count):
        die = state.top[first + space]
        is_empty, is_taken = int(die == EMPTY), int(die >= 0)
        empty, taken, count = empty | is_empty << space, taken | is_taken << space, count + is_empty
        rewards |= is_empty << 8 * card.symbols[space] + card.rewards[space]
        sides += is_taken << 8 * state.dice[max(0, die)].side
    forest.empty, others = count, ~(_WHOLE_FOREST << first)
    state.spots.empty = state.spots.empty & others | empty << first
    state.spots.taken = state.spots.taken & others | taken << first
    for side in range(SIDES):
        forest.uncovered[side] = sides >> 8 * side & 255
    for symbol in range(FACES_A_DIE):
        forest.open_rewards[symbol] = rewards >> 8 * symbol & 255


@jit
def lay_out(state: State, rules: Rules) -> None:
    """Notes the spaces of the forests in the row."""
    clear(state.spots)
    for forest in range(state.row_size):
        card, first = rules.forests[state.row[forest].card], forest * MAX_SPACES
        for space in range(card.space_count):
            state.spots.by_symbol[card.symbols[space]] |= 1 << first + space
            state.spots.by_reward[card.rewards[space]] |= 1 << first + space
        recount(state, rules, first)


@jit
def put_on(state: State, rules: Rules, die: int, spot: int) -> None:
    state.dice[die].spot, state.dice[die].below = spot, state.top[spot]
    state.top[spot] = die
    recount(state, rules, spot)


@jit
def lift(state: State, rules: Rules, die: int) -> None:
    """B22: take a die off the table. Its stack closes up."""
    spot, under = state.dice[die].spot, state.dice[die].below
    if state.top[spot] == die:
        state.top[spot] = under
    else:
        above = state.top[spot]
        while state.dice[above].below != die:
            above = state.dice[above].below
        state.dice[above].below = under
    state.dice[die].spot = NOTHING
    recount(state, rules, spot)


@jit
def set_aside(state: State, rules: Rules, die: int) -> None:
    """B39, B46a, B46b."""
    tell("{die} is set aside.", die)
    state.aside[state.dice[die].side] += 1
    lift(state, rules, die)


@jit
def give_back(state: State, die: int) -> None:
    """B25, B47: a forage die's owner has it to place again, with the same face, unless already sitting out."""
    owner = state.dice[die].side
    if state.players[owner].sits_out:
        tell("{die} is set aside, since its owner sits out.", die)
        state.aside[owner] += 1
    else:
        tell("{die} goes back to the pool.", die)
        add_to_pool(state.players[owner], state.dice[die].face, 1)


@jit
def is_element_in(state: State, die: int, forest: int) -> bool:
    spot = state.dice[die].spot
    return state.dice[die].side == ELEMENTS and in_forest(spot) and spot // MAX_SPACES == forest


@jit
def has_elements(state: State, forest: int) -> bool:
    """Covered ones too."""
    for die in range(state.die_count):
        if is_element_in(state, die, forest):
            return True
    return False


@jit
def clear_elements(state: State, rules: Rules, forest: int) -> None:
    """B36b, B39."""
    for die in range(state.die_count):
        if is_element_in(state, die, forest):
            set_aside(state, rules, die)
