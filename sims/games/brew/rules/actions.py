"""Offering a legal action: its kind and up to two numbers, packed into one integer."""

from sims.core import Moves, action_of, jit, offer


@jit
def allow(moves: Moves, verb: int, first: int, second: int) -> None:
    offer(moves, action_of(verb, first, second))


@jit
def allow_if(moves: Moves, legal: bool, verb: int, first: int, second: int) -> None:
    """`allow` without a branch, for a condition that the processor cannot predict."""
    allow(moves, verb, first, second)
    moves.count -= int(not legal)
