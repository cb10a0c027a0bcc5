"""Runs the play loop for one game, compiled or not: whole batches, or one match step by step."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from sims.core import loop, search
from sims.core.chance import mix, restart
from sims.core.compile.cache import Notify, compile_cached
from sims.core.game import PLAY_FUNCTIONS, Game
from sims.core.jit import jit
from sims.core.loop import Step
from sims.core.play import MAX_PLAYERS, Moves, Seating
from sims.core.records import boxed, dtype_of, new_array
from sims.core.rulebook import RuleBook

NO_TRACE = np.zeros(0, np.int64)
_NO_HALT = np.zeros(1, np.int64)


@dataclass(frozen=True)
class Setup:
    """All that a game needs besides its seating."""

    game: Game
    book: RuleBook[Any]
    rules: NDArray[Any]
    bots: NDArray[Any]
    """The bot records that `Seating.bots` counts in."""
    cap: int

    @classmethod
    def of(cls, game: Game, book: RuleBook[Any], bots: NDArray[Any]) -> Setup:
        return cls(game, book, boxed(game.packed(book)), bots, game.decision_cap(book))

    @property
    def searching(self) -> bool:
        return bool(self.bots["rollouts"].any())

    def kernel(self, compiled: bool = True) -> Kernel:
        return _kernel(self.game, compiled, self.searching)


class Kernel:
    def __init__(self, game: Game, compiled: bool, searching: bool) -> None:
        self.game, self.compiled = game, compiled
        self._suffix = "_searching" * searching
        self._entries: dict[str, Callable[..., Any]] = {}
        own = {name: getattr(game, name) for name in PLAY_FUNCTIONS} | {"COOPERATIVE": game.cooperative}
        self._scope = vars(search) | vars(loop) | own
        for helper in (*loop.HELPERS, *search.HELPERS * searching):
            self._scope[helper.__name__] = jit(self._bind(helper))

    def _bind(self, function: Callable[..., Any]) -> Callable[..., Any]:
        bound = FunctionType(function.__code__, self._scope, function.__name__ + self._suffix)
        # Symbols are named after this. Under one name, two games loaded from the cache could run each other's loop.
        bound.__qualname__ = f"{bound.__name__}_{self.game.source_hash[:12]}{self.game.code_hash[:6]}"
        return bound

    def _entry(self, function: Callable[..., Any], tail: tuple[Any, ...], notify: Notify) -> Callable[..., Any]:
        if function.__name__ not in self._entries:
            game, entry = self.game, self._bind(function)
            if self.compiled:
                records = (game.state, game.rules, Moves, game.bot, game.bot, Seating, game.result)
                arrays = tuple(numba.from_dtype(dtype_of(record))[::1] for record in records)
                what = "the search for " * bool(self._suffix) + game.title
                entry = compile_cached(game, what, entry, arrays + tail, notify)
            self._entries[function.__name__] = entry
        return self._entries[function.__name__]

    def load(self, notify: Notify = lambda _line: None) -> Callable[..., Any]:
        """The batch loop, compiled first if need be."""
        return self._entry(loop.play_games, (numba.int64, numba.int64[::1], numba.int64[::1]), notify)

    def stepper(self, notify: Notify = lambda _line: None) -> Callable[..., Any]:
        return self._entry(loop.take_step, (numba.int64, numba.int64), notify)

    def play(
        self,
        setup: Setup,
        seatings: NDArray[Any],
        halt: NDArray[np.int64] = _NO_HALT,
        trace: NDArray[np.int64] = NO_TRACE,
    ) -> NDArray[Any]:
        """A result for each seating. Compiled, it releases the GIL while it plays."""
        game = self.game
        results = new_array(game.result, len(seatings))
        state, moves, seated = new_array(game.state, 1), new_array(Moves, 1), new_array(game.bot, MAX_PLAYERS)
        self.load()(state, setup.rules, moves, setup.bots, seated, seatings, results, setup.cap, trace, halt)
        return results

    def record(self, setup: Setup, seating: Seating) -> tuple[list[int], Any]:
        """The actions and the result of one game."""
        trace = np.zeros(setup.cap, np.int64)
        result = self.play(setup, boxed(seating), trace=trace)[0]
        return trace[: result.decisions].tolist(), result


@cache
def _kernel(game: Game, compiled: bool, searching: bool) -> Kernel:
    return Kernel(game, compiled, searching)


def kernel_for(game: Game, compiled: bool = True) -> Kernel:
    """The kernel for heuristic bots. `Setup.kernel` also serves bots that search."""
    return _kernel(game, compiled, False)


class Match:
    """One game, played a decision at a time. `state` and `rules` are live records, which tests may edit."""

    def __init__(self, setup: Setup, seating: Seating, compiled: bool = False, begin: bool = True) -> None:
        game = setup.game
        self.setup = setup
        self.decisions = 0
        self._step = setup.kernel(compiled).stepper()
        self._states, self._rules = new_array(game.state, 1), boxed(*setup.rules)
        self._moves, self._results = new_array(Moves, 1), new_array(game.result, 1)
        self._seatings = boxed(seating)
        self.bots = new_array(game.bot, MAX_PLAYERS)
        if begin:
            self.begin()

    @property
    def state(self) -> Any:
        return self._states[0]

    @property
    def rules(self) -> Any:
        return self._rules[0]

    def _take(self, step: Step, value: int = 0) -> int:
        arrays = (self._states, self._rules, self._moves, self.setup.bots, self.bots, self._seatings, self._results)
        return int(self._step(*arrays, int(step), int(value)))

    def begin(self) -> None:
        self._take(Step.BEGIN)

    def legal_actions(self) -> list[int]:
        self._take(Step.LIST)
        return list(map(int, self._moves["actions"][0, : self._moves["count"][0]]))

    def decide(self, among: Sequence[int] = ()) -> int:
        """What the bot in the seat to move would play, of all legal actions or of those in `among`."""
        self._take(Step.LIST)
        if among:
            self._moves["count"], self._moves["actions"][0, : len(among)] = len(among), among
        return self._take(Step.DECIDE, self.setup.cap)

    def apply(self, action: int) -> None:
        """Play an action without checking it."""
        self._take(Step.APPLY, action)
        self.decisions += 1

    def play(self, *actions: int) -> None:
        """Play actions, each of which must be legal."""
        for action in actions:
            if self.state.over or action not in self.legal_actions():
                raise ValueError(f"action {action} is not legal at decision {self.decisions}")
            self.apply(action)

    @property
    def running(self) -> bool:
        return not self.state.over and self.decisions < self.setup.cap

    def redraw(self, seat: int) -> None:
        """Replace the chance key and all that `seat` cannot see, from that seat's bot's stream."""
        self._take(Step.REDRAW, seat)

    def result(self) -> Any:
        self._take(Step.FINISH, self.decisions)
        return boxed(self._results[0])[0]

    def roll_out(self, action: int, key: int) -> Any:
        """The result if `action` were played, the mover's unknowns dealt by `key`, and the heuristics played on."""
        twin = self.copy()
        for seat in range(MAX_PLAYERS):
            restart(twin.bots[seat].stream, mix(key, seat))
        twin.redraw(twin.state.to_move)
        twin.apply(action)
        twin.decisions += twin._take(Step.PLAY_ON, self.setup.cap - twin.decisions)
        return twin.result()

    def copy(self, compiled: bool | None = None) -> Match:
        twin = copy.copy(self)
        twin._states, twin.bots = boxed(self.state), boxed(*self.bots)
        if compiled is not None:
            twin._step = self.setup.kernel(compiled).stepper()
        return twin
