"""The process behind `check`: reads the game and options from stdin, and prints a report for each check."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from analyzer.engine.executor import explaining_errors
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import experiment_on
from analyzer.experiment.context import Experiment
from analyzer.tools.check import MARK
from sims.core import Seating, conformance
from sims.core.compile.diagnosis import explain
from sims.core.kernel import Match, Setup
from sims.core.records import boxed

_GAMES = 300
_CLOSE_LOOKS = 30
"""One game in this many is gone through move by move."""
_STUCK_SECONDS = 15
_UNPLAYED = np.iinfo(np.int64).min

Check = Callable[[Setup, Seating], str | None]

_CHECKS: dict[str, Check] = {
    "moves": conformance.check_moves,
    "second choices": conformance.check_second_choices,
    "components": conformance.check_components,
    "copies": conformance.check_copies,
    "peeking": conformance.check_no_peeking,
    "uncompiled": partial(conformance.check_uncompiled, choices=5),
    "narration": conformance.check_narration,
}
_SLOW = ("uncompiled", "narration")


def _say(**report: Any) -> None:
    print(MARK + json.dumps(report), flush=True)


@dataclass
class _Place:
    """The game being checked, which the watchdog reads."""

    variant: Variant
    index: int
    trace: Any = field(init=False)

    def __post_init__(self) -> None:
        self.trace = np.full(self.variant.setup.cap, _UNPLAYED)

    @property
    def moves(self) -> int:
        return int(np.count_nonzero(self.trace != _UNPLAYED))

    @property
    def seating(self) -> Any:
        return self.variant.schedule.seating(self.index)

    def report(self, name: str, fault: str, move: int, outcome: str = "failed") -> None:
        schedule = self.variant.schedule
        place = {
            "players": schedule.players,
            "bot": self.variant.bots[0].label,
            "seed": schedule.seed,
            "index": self.index,
        }
        _say(check=name, outcome=outcome, fault=fault, move=move, **place)

    def located(self, error: Exception, check: Check | None) -> tuple[str, int]:
        """Compiled code gives no line, so the game is played again uncompiled up to the fault."""
        match = Match(self.variant.setup, self.seating, begin=False)
        move = 0
        try:
            match.begin()
            while match.running:
                move += 1
                known = move < self.moves
                match.apply(int(self.trace[move - 1]) if known else match.decide())
            match.result()
            if check is not None:  # Plain play does not reach the fault: it may be in `redraw`.
                check(replace(self.variant.setup, may_compile=False), self.seating)
        except Exception as uncompiled:
            error = uncompiled
        prefix = "an index is out of range. " if isinstance(error, IndexError) else ""
        return prefix + explain(error, self.variant.game.folder), move


class _Checker:
    def __init__(self, experiment: Experiment) -> None:
        settings = experiment.settings
        counts = [settings.players] if settings.players else experiment.game.players
        bots = settings.bots or (("random", "default") if experiment.game.has_heuristic else ("random",))
        self.variants = [experiment.changed(players=count, bots=(bot,)).variant() for count in counts for bot in bots]
        self.games = settings.games or _GAMES
        self.watched: _Place | None = None

    def watch(self) -> None:
        """Compiled code cannot be stopped, so a move that never ends is reported from here."""
        seen, since = None, time.monotonic()
        while True:
            time.sleep(0.5)
            place = self.watched
            if place is None or seen != (id(place), place.moves):
                seen, since = place and (id(place), place.moves), time.monotonic()
            elif time.monotonic() - since > _STUCK_SECONDS:
                place.report("ends", "the game does not end: a loop inside one move never stops", place.moves)
                os._exit(0)

    def _passes(self, name: str, games: int, check: Check | None) -> bool:
        """Without a `check`, it plays each game to its end. A check is skipped if it tested no game in full."""
        untested, warning = [], None
        for place in (_Place(variant, index) for variant in self.variants for index in range(games)):
            try:
                if check is None:
                    self.watched = place
                    conformance.check_results(place.variant.setup, boxed(place.seating), place.trace)
                untested.append(check and check(place.variant.setup, place.seating))
            except conformance.IgnoredMovesError as error:
                warning = warning or partial(place.report, name, error.fault, error.move, "warning")
            except conformance.NonconformingError as error:
                place.report(name, error.fault, error.move)
                return False
            except Exception as error:
                self.watched = None
                place.report(name, *place.located(error, check))
                return False
            finally:
                self.watched = None
        if warning is not None:
            warning()
        elif all(untested):
            _say(check=name, outcome="skipped", why_skipped=untested[-1])
        else:
            _say(check=name, outcome="passed", games=untested.count(None))
        return True

    def run(self) -> None:
        for variant in self.variants:
            with explaining_errors(variant.game):
                variant.setup.kernel().load()
                variant.setup.kernel().stepper()
        threading.Thread(target=self.watch, daemon=True).start()
        if self._passes("ends", self.games, None):
            for name, check in _CHECKS.items():
                self._passes(name, 1 if name in _SLOW else max(1, self.games // _CLOSE_LOOKS), check)


if __name__ == "__main__":
    try:
        with experiment_on(*json.load(sys.stdin)) as asked:
            _Checker(asked).run()
    except InputError as refusal:
        _say(error=str(refusal))
