"""The process behind `check`: reads the game and options from stdin, and prints a report for each check."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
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

_CHECKS: dict[str, tuple[str, Callable[[Setup, Seating], None]]] = {
    "moves": (
        "There is always a legal action, the bot picks one, and neither changes the state",
        conformance.check_moves,
    ),
    "second choices": ("The bot can pick from fewer moves, and without its memory", conformance.check_second_choices),
    "components": ("Nothing is lost or made, as far as the game's audit says", conformance.check_components),
    "copies": ("A copied state plays on to the same end", conformance.check_copies),
    "peeking": ("The bot's choice does not depend on what its seat cannot see", conformance.check_no_peeking),
    "uncompiled": ("Compiled and uncompiled play agree", partial(conformance.check_uncompiled, choices=5)),
    "narration": ("The game can be told", conformance.check_narration),
}
_SLOW = ("uncompiled", "narration")
_ENDS = "Every game ends with its wins adding up, and no index is out of range"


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

    def fail(self, name: str, about: str, fault: str, move: int) -> None:
        schedule = self.variant.schedule
        place = {
            "players": schedule.players,
            "bot": self.variant.bots[0].label,
            "seed": schedule.seed,
            "index": self.index,
        }
        _say(check=name, outcome="failed", about=about, fault=fault, move=move, **place)

    def located(self, error: Exception) -> tuple[str, int]:
        """Compiled code gives no line, so the game is played again uncompiled up to the fault."""
        match = Match(self.variant.setup, self.variant.schedule.seating(self.index), begin=False)
        move = 0
        try:
            match.begin()
            while match.running:
                move += 1
                known = move < self.moves
                match.apply(int(self.trace[move - 1]) if known else match.decide())
            match.result()
        except Exception as uncompiled:
            error = uncompiled
        prefix = "an index is out of range. " if isinstance(error, IndexError) else ""
        return prefix + explain(error, self.variant.game.folder), move


def _look(check: Callable[[Setup, Seating], None], place: _Place) -> None:
    check(place.variant.setup, place.variant.schedule.seating(place.index))


class _Checker:
    def __init__(self, experiment: Experiment) -> None:
        settings = experiment.settings
        counts = [settings.players] if settings.players else experiment.game.players
        bots = settings.bots or ("random", "default")[: 1 + experiment.game.has_heuristic]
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
                place.fail("ends", _ENDS, "the game does not end: a loop inside one move never stops", place.moves)
                os._exit(0)

    def _places(self, games: int) -> Iterator[_Place]:
        return (_Place(variant, index) for variant in self.variants for index in range(games))

    def _passes(self, name: str, about: str, games: int, check: Callable[[_Place], None]) -> bool:
        for place in self._places(games):
            try:
                check(place)
            except conformance.NonconformingError as error:
                place.fail(name, about, error.fault, error.move)
                return False
            except Exception as error:
                self.watched = None
                place.fail(name, about, *place.located(error))
                return False
        _say(check=name, outcome="passed", about=about)
        return True

    def _ends(self, place: _Place) -> None:
        self.watched = place
        conformance.check_results(place.variant.setup, boxed(place.variant.schedule.seating(place.index)), place.trace)
        self.watched = None

    def run(self) -> None:
        for variant in self.variants:
            with explaining_errors(variant.game):
                variant.setup.kernel().load()
                variant.setup.kernel().stepper()
        threading.Thread(target=self.watch, daemon=True).start()
        if not self._passes("ends", _ENDS, self.games, self._ends):
            return
        for name, (about, check) in _CHECKS.items():
            if name == "components" and self.variants[0].game.audit is None:
                _say(check=name, outcome="skipped", about="Nothing is lost or made: give the game an `audit` for this")
                continue
            games = 1 if name in _SLOW else max(1, self.games // _CLOSE_LOOKS)
            self._passes(name, about, games, partial(_look, check))


if __name__ == "__main__":
    try:
        with experiment_on(*json.load(sys.stdin)) as asked:
            _Checker(asked).run()
    except InputError as refusal:
        _say(error=str(refusal))
