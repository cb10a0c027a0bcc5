"""Offering a legal action: its kind and up to two numbers, packed into one integer."""

import numpy as np

from sims.core import Moves, action_of, jit, offer

_MODULUS = 67
"""Each power of two in an integer leaves another remainder of this."""
_BIT_BY_REMAINDER = np.zeros(_MODULUS, np.int64)
_BIT_BY_REMAINDER[[2**bit % _MODULUS for bit in range(63)]] = range(63)


@jit
def allow(moves: Moves, verb: int, first: int, second: int) -> None:
    offer(moves, action_of(verb, first, second))


@jit
def allow_if(moves: Moves, legal: bool, verb: int, first: int, second: int) -> None:
    """`allow` without a branch, for a condition that the processor cannot predict."""
    allow(moves, verb, first, second)
    moves.count -= int(not legal)


@jit
def allow_spots(moves: Moves, spots: int, verb: int, second: int) -> None:
    """`allow` for each of a set of forest spots, which has a bit for each."""
    count = moves.count
    while spots:
        lowest = spots & -spots
        moves.actions[count] = action_of(verb, _BIT_BY_REMAINDER[lowest % _MODULUS], second)
        spots, count = spots - lowest, count + 1
    moves.count = count
