"""Looks for mistakes in the code of a user's own game: briefly before any question, and at length for `check`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import sims.games
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.context import Experiment
from analyzer.inputs.folder import Folder
from analyzer.inputs.settings import read_settings
from sims.core import Game
from sims.core.mistakes import Mistake, play_for_mistakes, read_for_mistakes

_QUICK_GAMES, _QUICK_LINES = 3, 4000
_MOST_TOLD = 3

_found: dict[Game, list[Mistake]] = {}


def find_mistakes(variants: Sequence[Variant], games: int, lines: int, guessing: bool) -> tuple[list[Mistake], int]:
    """Those that are certain come first. Also the number of games that were played."""
    trials = ((each.setup, each.schedule.seatings(0, games)[:: each.schedule.games_per_deal]) for each in variants)
    seen, played = play_for_mistakes(trials, lines)
    found = [mistake for mistake in (*read_for_mistakes(variants[0].game, guessing), *seen) if not mistake.excused]
    return sorted(found, key=lambda mistake: not mistake.certain), played


def _at_a_glance(experiment: Experiment) -> list[Mistake]:
    """Under the game's own rules, so that the outcome is the same whichever question is asked first.

    Uncompiled play is left to the user's own debugger.
    """
    game = experiment.game
    if not experiment.settings.compiled:
        return []
    if game not in _found:
        _found[game] = []
        if not game.folder.is_relative_to(Path(sims.games.__file__).resolve().parent):
            with suppress(InputError):
                plain = Experiment(game, read_settings({"bot": "random"}), Folder(), experiment.runner)
                _found[game] = find_mistakes([plain.variant()], _QUICK_GAMES, _QUICK_LINES, guessing=False)[0]
    return _found[game]


def mistake_notes(experiment: Experiment) -> list[str]:
    """For before play, which a mistake may crash or hang."""
    return [mistake.told(experiment.game.folder) for mistake in _at_a_glance(experiment)[:_MOST_TOLD]]


def mistake_caution(experiment: Experiment) -> Iterator[str]:
    if certain := [mistake for mistake in _at_a_glance(experiment) if mistake.certain]:
        file, line = certain[0].place
        yield (
            f"Caution: the game's code has a mistake ({Path(file).name}, line {line}), so these figures may be wrong. "
            "playtest check explains it."
        )
