"""Runs the play loop for one game, compiled or not: whole batches, or one match step by step."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from sims.core.bots import Kind, kinds
from sims.core.chance import mix, restart
from sims.core.compile.cache import Notify, compile_cached
from sims.core.game import Game
from sims.core.loop import Step, batch_loop, policy_for, single_step
from sims.core.model import Model
from sims.core.play import Moves, Seating
from sims.core.records import boxed, converted, dtype_of, new_array
from sims.core.rulebook import RuleBook

NO_TRACE = np.zeros(0, np.int64)
_NO_HALT = np.zeros(1, np.int64)
_TINY_STATE_BYTES = 256
"""A game this small loses up to a quarter of its speed to an unused skill dial, and compiles again in seconds."""


@dataclass(frozen=True)
class Setup:
    """All that a game needs besides its seating."""

    game: Game
    book: RuleBook[Any]
    rules: NDArray[Any]
    bots: NDArray[Any]
    """The bot records that `Seating.bots` counts in."""
    cap: int
    may_compile: bool = True
    """If false, whatever asks for compiled play gets plain Python, whose errors name their line."""

    @classmethod
    def of(cls, game: Game, book: RuleBook[Any], bots: NDArray[Any]) -> Setup:
        return cls(game, book, boxed(game.packed(book)), bots, game.decision_cap(book))

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Those of its bots that do more than follow a heuristic."""
        return tuple(kind for kind in kinds().values() if kind.tag in self.bots["kind_tag"])

    @property
    def searching(self) -> bool:
        return bool(self.kinds)

    def new_memory(self) -> NDArray[np.int64]:
        """`Workspace.memory`, enough for each of the bots."""
        budgets = self.bots["search_budget"]
        sizes = (kind.memory(int(budgets[self.bots["kind_tag"] == kind.tag].max())) for kind in self.kinds)
        return np.zeros(max(sizes, default=0), np.int64)

    def kernel(self, compiled: bool = True) -> Kernel:
        held_back = any(self.bots[name].any() for name in ("missing_skill", "never", "always"))
        errs = held_back or dtype_of(self.game.state).itemsize > _TINY_STATE_BYTES
        return kernel_for(self.game, compiled and self.may_compile, self.kinds, errs)


class Kernel:
    def __init__(self, game: Game, compiled: bool, seated: Sequence[Kind], errs: bool) -> None:
        self.game, self.compiled = game, compiled
        self._model: Model = game.model if errs else replace(game.model, errs=False)
        self._policy = policy_for(seated)
        self._title = f"{game.title} with {' and '.join(kind.name for kind in seated)}" if seated else game.title
        self._entries: dict[object, Callable[..., Any]] = {}

    def _entry(
        self, make: Callable[..., Callable[..., Any]], tail: tuple[Any, ...], notify: Notify
    ) -> Callable[..., Any]:
        if make not in self._entries:
            game = self.game
            entry = make(self._model, self._policy)
            if self.compiled:
                records = (game.state, game.rules, Moves, game.bot, game.bot, game.bot, game.seating, game.result)
                arrays = tuple(numba.from_dtype(dtype_of(record))[::1] for record in records)
                entry = compile_cached(game, self._title, entry, (*arrays, numba.int64[::1], *tail), notify)
            self._entries[make] = entry
        return self._entries[make]

    def load(self, notify: Notify = lambda _line: None) -> Callable[..., Any]:
        """The batch loop, compiled first if need be."""
        return self._entry(batch_loop, (numba.int64, numba.int64[::1], numba.int64[::1]), notify)

    def stepper(self, notify: Notify = lambda _line: None) -> Callable[..., Any]:
        return self._entry(single_step, (numba.int64, numba.int64), notify)

    def play(
        self,
        setup: Setup,
        seatings: NDArray[Any],
        halt: NDArray[np.int64] = _NO_HALT,
        trace: NDArray[np.int64] = NO_TRACE,
    ) -> NDArray[Any]:
        """A result for each seating. Compiled, it releases the GIL while it plays."""
        game = self.game
        seatings, results = converted(seatings, game.seating), new_array(game.result, len(seatings))
        state, moves = new_array(game.state, 1), new_array(Moves, 1)
        bots = (setup.bots, new_array(game.bot, game.seats), new_array(game.bot, game.seats))
        self.load()(state, setup.rules, moves, *bots, seatings, results, setup.new_memory(), setup.cap, trace, halt)
        return results

    def record(self, setup: Setup, seating: Seating) -> tuple[list[int], Any]:
        """The actions and the result of one game."""
        trace = np.zeros(setup.cap, np.int64)
        result = self.play(setup, boxed(seating), trace=trace)[0]
        return trace[: result.decisions].tolist(), result

    def choices(self, setup: Setup, seating: Seating) -> tuple[NDArray[np.int64], NDArray[np.int64], Any]:
        """For each decision of one game, the kinds of action on offer and the one taken, as bits; and the result."""
        trace = np.empty((3, setup.cap), np.int64)  # The play loop fills the further two rows if there is room.
        result = self.play(setup, boxed(seating), trace=trace.ravel())[0]
        return trace[1, : result.decisions], trace[2, : result.decisions], result


_kernel = cache(Kernel)


def can_compile() -> bool:
    """NUMBA_DISABLE_JIT=1 asks for plain Python, as --no-compile does."""
    return not numba.config.DISABLE_JIT


def kernel_for(game: Game, compiled: bool = True, seated: tuple[Kind, ...] = (), errs: bool = True) -> Kernel:
    """The kernel for heuristic bots, and for the kinds that are `seated`."""
    return _kernel(game, compiled and can_compile(), seated, errs)


class Match:
    """One game, played a decision at a time. `state` and `rules` are live records, which tests may edit."""

    def __init__(self, setup: Setup, seating: Seating, compiled: bool = False, begin: bool = True) -> None:
        game = setup.game
        self.setup = setup
        self.decisions = 0
        self._step = setup.kernel(compiled).stepper()
        self._states, self._rules = new_array(game.state, 1), boxed(*setup.rules)
        self._moves, self._results = new_array(Moves, 1), new_array(game.result, 1)
        self._seatings = converted(boxed(seating), game.seating)
        self.bots, self._spare = new_array(game.bot, game.seats), new_array(game.bot, game.seats)
        self._memory = setup.new_memory()
        if begin:
            self.begin()

    @property
    def state(self) -> Any:
        return self._states[0]

    @property
    def rules(self) -> Any:
        return self._rules[0]

    def _take(self, step: Step, value: int = 0) -> int:
        bots = (self.setup.bots, self.bots, self._spare)
        arrays = (self._states, self._rules, self._moves, *bots, self._seatings, self._results, self._memory)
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
        clone = self.copy()
        for seat in range(len(clone.bots)):
            restart(clone.bots[seat].stream, mix(key, seat))
        clone.redraw(clone.state.to_move)
        clone.apply(action)
        clone.decisions += clone._take(Step.PLAY_OUT, self.setup.cap - clone.decisions)
        return clone.result()

    def copy(self, compiled: bool | None = None) -> Match:
        clone = copy.copy(self)
        clone._states, clone.bots = boxed(self.state), boxed(*self.bots)
        if compiled is not None:
            clone._step = self.setup.kernel(compiled).stepper()
        return clone
