"""Moves as integers, and the agenda: a stack of the steps and questions that are still to be resolved.

What is put on the agenda last is resolved first.
"""

from sims.core import Moves, action_of, jit, offer
from sims.games.dont_let_it_die.constants import SEATS, Action
from sims.games.dont_let_it_die.state import State, Task

PASS = int(Action.PASS)
"""Ends a turn, or declines."""
YES = int(Action.PICK)


@jit
def offer_action(moves: Moves, verb: int, subject: int, target: int) -> None:
    offer(moves, action_of(verb, subject, target))


@jit
def offer_action_if(moves: Moves, legal: bool, verb: int, subject: int, target: int) -> None:
    """`offer_action` without a branch, for tests that no processor can predict. It does not check for room."""
    moves.actions[moves.count] = action_of(verb, subject, target)
    moves.count += int(legal)


@jit
def offer_answer(moves: Moves, subject: int) -> None:
    """Offer one answer to a question."""
    offer_action(moves, Action.PICK, subject, 0)


@jit
def pending(state: State) -> Task:
    return state.agenda[state.depth - 1]


@jit
def then(state: State, step: int, seat: int) -> None:
    """A step that needs no decision."""
    ask(state, step, seat, 0, 0)
    pending(state).asks = False


@jit
def ask(state: State, step: int, seat: int, subject: int, count: int) -> None:
    """A question that must be answered, if it has any answer."""
    task = state.agenda[state.depth]
    task.step, task.seat, task.subject, task.count = step, seat, subject, count
    task.asks, task.optional = True, False
    state.depth += 1


@jit
def ask_optional(state: State, step: int, seat: int, subject: int, count: int) -> None:
    """A question that may be passed."""
    ask(state, step, seat, subject, count)
    pending(state).optional = True


@jit
def cancel(state: State) -> None:
    """Drop the step that would come next."""
    state.depth -= 1


@jit
def in_order(state: State, place: int) -> int:
    """The seat at this place in today's turn order."""
    return (state.first + place) % SEATS
