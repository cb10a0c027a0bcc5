"""The factors of `--by`: how each lays out deals, reads them, judges its levels and names them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM, WINS, Levels
from analyzer.engine.schedule import RolePool
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.names import match
from analyzer.render.view import Column, Row, Style
from sims.core import Game

SEAT = "seat"
_DEALS_A_TEAM = 16


def factors_of(game: Game) -> list[str]:
    """The first is the default."""
    roles = [] if game.role is None else [game.role.name]
    if game.cooperative:
        return [*roles, TEAM] if roles else []
    return [SEAT, *roles]


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Factor:
    experiment: Experiment
    name: str | None
    """None asks what `run` asks: seats or the team, and the game's metrics."""

    @classmethod
    def named(cls, experiment: Experiment, by: str | None) -> Factor:
        return cls(
            experiment,
            by if by is None else match(f"factor of {experiment.game.name}", by, factors_of(experiment.game)),
        )

    @property
    def is_role(self) -> bool:
        return self.name not in (None, SEAT, TEAM)

    @property
    def by_effect(self) -> bool:
        """A level is judged by what it adds to a team, as it has no rivals to take a share from."""
        return self.experiment.together and self.name not in (None, SEAT)

    @property
    def judged(self) -> str:
        return "win_rate_effect" if self.by_effect else "win_rate"

    @property
    def style(self) -> Style:
        return Style.POINTS if self.by_effect else Style.RATE

    @property
    def fair(self) -> float | None:
        return 0.0 if self.by_effect else None if self.experiment.together else 1 / self.experiment.players

    @property
    def noun(self) -> str:
        return self.name or (TEAM if self.experiment.game.cooperative else SEAT)

    @cached_property
    def _teams(self) -> tuple[RolePool, ...]:
        return self.experiment.teams() if self.name == TEAM else ()

    @property
    def default_games(self) -> int:
        return max(self.experiment.game.default_games, _DEALS_A_TEAM * len(self._teams))

    def variant(self, label: str = BASE) -> Variant:
        return self.experiment.variant(label, roles=self.name not in (None, SEAT), teams=self._teams)

    @cached_property
    def _labels(self) -> dict[str, str]:
        role = self.experiment.game.role
        return {} if role is None else {row.id: row.label for row in self.experiment.rules.book.tables[role.table]}

    def label(self, subject: str) -> str:
        if self.name in (None, SEAT):
            return "The team" if subject == TEAM else f"Seat {subject}"
        return " + ".join(self._labels.get(part, part) for part in subject.split("+"))

    def row_label(self, row: Row) -> str:
        return self.label(row.subject)

    @cached_property
    def team_names(self) -> dict[RolePool, str]:
        ids = list(self._labels)
        return {team: "+".join(sorted(ids[row] for row in team.rows)) for team in self._teams}

    def levels(self, batch: Batch) -> Levels:
        if self.name == TEAM:
            teams = batch.variant.schedule.teams
            return Levels.of(batch, [self.team_names[team] for team in teams], np.arange(len(teams))[:, None])
        return readers.role_levels(batch) if self.is_role else readers.seat_levels(batch)

    def read(self, batch: Batch) -> Iterator[Series]:
        levels = self.levels(batch)
        yield from readers.outcomes(levels)
        if self.by_effect:
            yield readers.team_effects(levels)
            yield overall_win_rate(batch)
        if self.name is None:
            yield from readers.game_metrics(batch)
        elif self.name != TEAM:
            yield from readers.beside(levels)

    def judge(self, measured: Measurement, variant: str = BASE) -> None:
        keys, players = measured.keys(variant, self.judged), self.experiment.players
        if self.by_effect:
            if measured.tallies[variant].wins:
                measured.judge(keys, 0.0, mirrored=players == 2)
        elif self.fair is not None:
            measured.judge_shares(keys, players, mirrored=players == 2)

    def fair_in(self, measured: Measurement, variant: str = BASE) -> float | None:
        """Like `fair`, but a share of only the games that somebody won."""
        return self.fair and self.fair * (measured.tallies[variant].won or 1)

    def subjects(self, measured: Measurement, variant: str = BASE) -> list[str]:
        """Seats in their order; other levels best first, with any that every team holds at the end."""
        played = [key.subject for key in measured.keys(variant, "win_rate")]
        return (
            played if self.name in (None, SEAT) else list(dict.fromkeys(measured.ranked(variant, self.judged) + played))
        )


def overall_win_rate(batch: Batch) -> Series:
    wins = batch.results["win"][:, :, 0]
    return Series.ratio(
        [Key(batch.variant.label, ALL, "overall_win_rate")], WINS, readers.per_deal(wins)[None], wins.shape[1]
    )


def side_columns(game: Game, measured: Measurement, subjects: Sequence[str], variant: str = BASE) -> list[Column]:
    """The score, and the metrics that the game shows beside each level."""
    columns = [Column("Score", Style.NUMBER, measured.column(variant, subjects, "score"))]
    for field, metric in readers.metrics_of(game).items():
        for name in readers.metric_names(field, metric) if metric.show == "beside" else ():
            style = Style.RATE if metric.rate else Style.NUMBER
            columns.append(Column(title_of(name), style, measured.column(variant, subjects, name)))
    return columns
