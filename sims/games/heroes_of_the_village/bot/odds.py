"""Exact chances of draws from the bag and of fights."""

import math

import numpy as np

from sims.core import jit
from sims.games.heroes_of_the_village.constants import COLOURS, FACES, MAX_BLOCKS, MAX_DRAW, Face
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.fighting import beats

_WAYS = np.array(
    [[math.comb(blocks, drawn) for drawn in range(MAX_DRAW + 1)] for blocks in range(COLOURS * MAX_BLOCKS + 1)], float
)


@jit
def ways(blocks: int, drawn: int) -> float:
    """The ways to draw `drawn` out of `blocks`."""
    return float(_WAYS[blocks, drawn])


@jit
def ways_above(bag: int, marked: int, drawn: int, most: int) -> float:
    """The ways to draw more than `most` of the bag's `marked` blocks."""
    found = 0.0
    for hits in range(most + 1, drawn + 1):
        found += ways(marked, hits) * ways(bag - marked, drawn - hits)
    return found


@jit
def drift(rules: Rules) -> int:
    """By how many faces the fight die favours a retreat over an advance."""
    faces = 0
    for face in rules.fight_die:
        faces += int(face == Face.RETREAT) - int(face == Face.ADVANCE)
    return faces


@jit
def fight_odds(rules: Rules, mob: int, bonus: int, shield: int, rolls: int) -> tuple[float, float, float]:
    """The chance to win within `rolls`, and the mean advances and retreats on the way.

    A shield against several advances is taken to stop them all.
    """
    winning = advancing = retreating = 0
    for face in rules.fight_die:
        winning += int(beats(face, bonus, mob))
        advancing += int(face == Face.ADVANCE)
        retreating += int(face == Face.RETREAT)
    going = 1.0
    shielded = 1.0 if shield > 0 else 0.0
    made = exposed = 0.0
    for _ in range(rolls):
        made += going
        exposed += going - shielded
        going *= (FACES - winning) * (1 / FACES)
        shielded *= (FACES - winning - (advancing if shield == 1 else 0)) * (1 / FACES)
    return 1 - going, exposed * advancing * (1 / FACES), made * retreating * (1 / FACES)
