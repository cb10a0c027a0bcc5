"""Reads logs of real play: score sheets, and the exports of BoardGameGeek and BG Stats. See docs/play-logs.md."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.paths import user_path
from analyzer.inputs.plays import score_sheet
from analyzer.inputs.plays.bgg import read_bgg
from analyzer.inputs.plays.bgstats import read_bgstats
from analyzer.inputs.plays.log import Log, Play, PlayerResult
from analyzer.inputs.plays.records import (
    ANOTHER_GAME,
    REPEATED,
    Interpreter,
    Record,
    Records,
    is_title_of,
    stated_result,
)
from analyzer.inputs.settings import PathLike
from analyzer.inputs.text import MEGABYTE, WORKBOOK_STARTS, decode, read_bytes
from sims.core import Game, RuleBook

__all__ = ["Log", "Play", "PlayerResult", "read_plays"]

MOST_FILES = 500
MOST_BYTES = 20 * MEGABYTE


def _read_file(game: Game, path: Path) -> Records:
    """The format is told by the contents, as a download often has no suffix."""
    try:
        data = read_bytes(path, MOST_BYTES)
        if data.startswith(WORKBOOK_STARTS):
            found, notes = score_sheet.read_workbook(game, data), []
        else:
            decoded = decode(data)
            text, notes = decoded.text, decoded.notes(path.name, example=False)
            if text.lstrip().startswith("<"):
                found = read_bgg(text)
            elif text.lstrip().startswith("{"):
                found = read_bgstats(game, text)
            else:
                found = score_sheet.read_csv(game, text)
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    return Records(found.records, notes + [f"{path.name}: {note}." for note in found.notes])


def _usable(game: Game, files: Iterable[Records], left_out: Counter[str]) -> list[Record]:
    """Records that are alike within one file are different plays."""
    usable, seen = [], set()
    for file in files:
        alike: Counter[Hashable] = Counter()
        for record in file.records:
            key = record.format, record.key
            alike[key] += 1
            if (key, alike[key]) in seen:
                left_out[REPEATED] += 1
            elif record.title and not is_title_of(game, record.title):
                left_out[ANOTHER_GAME] += 1
            elif record.left_out:
                left_out[record.left_out] += 1
            else:
                usable.append(record)
            seen.add((key, alike[key]))
    return usable


def read_plays(game: Game, book: RuleBook[Any], paths: PathLike | Iterable[PathLike]) -> Log:
    """The plays of `game` at any player count that it takes. `book` has the names of its characters."""
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if len(given) > MOST_FILES:
        raise InputError(f"There are {len(given):,} files of plays; the limit is {MOST_FILES}.")
    files, left_out = [_read_file(game, user_path(path)) for path in given], Counter[str]()
    records, interpreter = _usable(game, files, left_out), Interpreter(game, book)
    # Where no win is ever marked, nobody records results. Elsewhere, to drop the unmarked would leave only wins.
    marks_wins = {each.format for each in records if interpreter.is_together(each) and stated_result(each)}
    plays, assumed = [], 0
    for record in records:
        lost = record.format in marks_wins and record.unmarked_is_loss and stated_result(record) is None
        play = interpreter.play(record, lost)
        if isinstance(play, str):
            left_out[play] += 1
        else:
            plays.append(play)
            assumed += lost and play.team_won is False
    notes = [note for file in files for note in file.notes]
    if assumed:
        notes.append(
            f"Plays with no winner marked were counted as losses: {assumed:,}. "
            "The log cannot tell a loss from a result that nobody recorded."
        )
    return Log(tuple(plays), dict(left_out), tuple(dict.fromkeys(notes)))
