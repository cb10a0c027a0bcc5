"""Picks the plays of one player count from the logs, and counts the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.errors import InputError
from analyzer.experiment.context import Experiment
from analyzer.inputs.plays import Play, read_plays
from analyzer.inputs.settings import PathLike
from analyzer.questions.calibrate.figures import Results
from analyzer.render import numbers

ANOTHER_COUNT = "another player count"


@dataclass(frozen=True)
class RealPlays:
    players: int
    results: Results
    left_out: dict[str, int]

    @property
    def used(self) -> int:
        return len(self.results.lengths)


def left_out_sentence(left_out: Mapping[str, int]) -> str:
    reasons = "; ".join(f"{reason} ({count:,})" for reason, count in left_out.items())
    return f"Left out {numbers.counted(sum(left_out.values()), 'record')}: {reasons}."


def _results(experiment: Experiment, plays: Sequence[Play], players: int) -> Results:
    role = experiment.game.role
    rows = {} if role is None else {row_id: at for at, row_id in enumerate(experiment.rules.book.ids(role.table))}
    cells = np.full((4, len(plays), players), np.nan)
    for at, play in enumerate(plays):
        for player, each in enumerate(play.results[:players]):
            seat = None if each.seat is None else each.seat - 1
            cells[:, at, player] = np.array([each.score, each.win, seat, rows.get(each.role or "")], float)
        if play.team_won is not None:
            cells[1, at] = play.team_won
    scores, wins, seats, roles = cells
    return Results(scores, wins, seats, roles, np.array([play.length for play in plays], float))


def real_plays(experiment: Experiment, paths: Sequence[PathLike]) -> RealPlays:
    """Unless the options give a player count, it is the commonest; of those equally common, the highest."""
    log = read_plays(experiment.game, experiment.rules.book, paths)
    experiment.note(log.notes)
    counts, players = Counter(play.players for play in log.plays), experiment.players
    if not counts:
        why = left_out_sentence(log.left_out) if log.left_out else "There are no records."
        raise InputError(f"--plays has no play of {experiment.game.title} that can be used. {why}")
    if experiment.settings.players is None and len(experiment.settings.bots) < 2:
        players = max(counts, key=lambda count: (counts[count], count))
    if players not in counts:
        found = numbers.joined([f"{counts[count]:,} with {count}" for count in sorted(counts)])
        raise InputError(f"--plays has no play with {numbers.counted(players, 'player')}. It has {found}.")
    left_out = Counter(log.left_out) + Counter({ANOTHER_COUNT: len(log.plays) - counts[players]})
    picked = [play for play in log.plays if play.players == players]
    return RealPlays(players, _results(experiment, picked, players), dict(left_out))
