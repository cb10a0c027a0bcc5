"""The Illagers' path."""

from sims.core import below, jit, luck, tell
from sims.games.heroes_of_the_village.constants import FACES, PATH_END, Block, Luck
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.state import State


@jit
def release_darkness(state: State) -> None:
    """H52."""
    if state.path[state.illagers] > 0:
        tell("The darkness block on that space goes into the bag.")
        state.path[state.illagers] = 0
        state.bag[Block.DARKNESS] += 1
        state.tally.darkness_released += 1


@jit
def advance(state: State) -> None:
    """H51, H61, H62."""
    state.illagers -= 1
    if state.illagers == 0:
        tell("The Illagers reach the village. The team loses.")
        state.over = True
    else:
        tell("The Illagers advance to space {n}.", state.illagers)
        release_darkness(state)


@jit
def retreat(state: State) -> None:
    """H51."""
    if state.illagers == PATH_END:
        tell("The Illagers can retreat no further.")
    else:
        state.illagers += 1
        tell("The Illagers retreat to space {n}.", state.illagers)
        release_darkness(state)


@jit
def roll_white_die(state: State, rules: Rules) -> None:
    """H49, H50."""
    if below(luck(state.chance, Luck.WHITE_DIE, state.turn, 0), FACES) < rules.white_advances:
        tell("The white die shows the Illagers.")
        advance(state)
    else:
        tell("The white die is blank.")
