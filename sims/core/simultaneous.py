"""Simultaneous choices. The seats are asked in turn, and their actions stay sealed until the last has chosen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sims.core.chance import Stream
from sims.core.jit import jit
from sims.core.model import Model, seat_to_move
from sims.core.play import MAX_SEATS, BaseState, Seating
from sims.core.records import Array
from sims.core.redrawing import in_turn


@jit
def _everybody(state: Any, rules: Any, seat: int) -> bool:
    return True


@dataclass(frozen=True)
class Simultaneous:
    """Seats choose at the same time, as in a draft or a sealed bid: `Game(simultaneous=Simultaneous(pass_hands))`.

    Each is asked with `state.to_move` set to it, and sees the state as it was before any chose. When all have chosen,
    `apply` plays each one's action, in seat order and with `state.to_move` set to it. Then `reveal` runs.
    """

    reveal: Callable[[Any, Any], None]
    """A `@jit` function of (state, rules). It settles the choices, and plays on up to the next decision."""
    who: Callable[[Any, Any, int], bool] = _everybody
    """A `@jit` function of (state, rules, seat): whether the seat chooses now. If none does, the decision is an
    ordinary one of `state.to_move`. By default all seats choose, every time.
    """


class Sealed(BaseState):
    """What the core adds to the state of a game with simultaneous choices. Sets of seats have a bit for each."""

    sealed_actions: Annotated[Array[int], MAX_SEATS]
    sealed_choosers: int
    sealed_waiting: int
    sealed_mover: int
    """`to_move` as the game left it."""
    sealed_reveals: int


@jit
def _ask_next(state: Sealed) -> None:
    state.to_move = 0
    while not state.sealed_waiting >> state.to_move & 1:
        state.to_move += 1


@jit
def _sealing(state: Sealed) -> bool:
    return state.sealed_waiting != state.sealed_choosers


@jit
def _forget_rivals(state: Sealed, rules: Any, seat: int, stream: Stream) -> None:
    """The others choose again. What they had chosen might not even be legal with the cards that they now hold."""
    state.sealed_waiting |= state.sealed_choosers & ~(1 << seat)
    for other in range(state.player_count):
        if other != seat:
            state.sealed_actions[other] = 0


@jit
def _clock(state: Sealed, rules: Any) -> int:
    """All the choices up to a reveal are one turn."""
    return state.sealed_reveals * (MAX_SEATS + 1) + (MAX_SEATS if state.sealed_choosers else state.to_move)


def with_sealed_choices(model: Model, simultaneous: Simultaneous) -> Model:
    lay_out, play, reveal, who = model.setup, model.apply, simultaneous.reveal, simultaneous.who

    @jit
    def find_choosers(state: Sealed, rules: Any) -> None:
        choosers = 0
        for seat in range(0 if state.over else state.player_count):
            if who(state, rules, seat):
                choosers |= 1 << seat
        state.sealed_choosers, state.sealed_waiting, state.sealed_mover = choosers, choosers, state.to_move
        if choosers:
            _ask_next(state)

    @jit
    def setup(state: Sealed, rules: Any, seating: Seating) -> None:
        lay_out(state, rules, seating)
        find_choosers(state, rules)

    @jit
    def apply(state: Sealed, rules: Any, action: int) -> None:
        if not state.sealed_choosers:
            play(state, rules, action)
        else:
            state.sealed_actions[state.to_move] = action
            state.sealed_waiting &= ~(1 << state.to_move)
            if state.sealed_waiting:
                _ask_next(state)
                return
            for seat in range(state.player_count):
                if state.sealed_choosers >> seat & 1:
                    state.to_move = seat
                    play(state, rules, state.sealed_actions[seat])
                    state.sealed_actions[seat] = 0
            state.to_move = state.sealed_mover
            state.sealed_reveals += 1
            reveal(state, rules)
        find_choosers(state, rules)

    return replace(
        model,
        setup=setup,
        apply=apply,
        redraw=in_turn(_forget_rivals, model.redraw),
        clock=_clock if model.clock is seat_to_move else model.clock,
        sealing=_sealing,
    )
