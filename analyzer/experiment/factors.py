"""The factors of `--by`: how each lays out deals, reads them, judges its levels and names them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM, WINS, Levels
from analyzer.engine.schedule import RolePool
from analyzer.engine.tally import ROLE, SIDE
from analyzer.engine.tally import SEAT as SEAT
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.phrasing import ORDINALS
from analyzer.experiment.shares import declared_shares, fair_share
from analyzer.inputs.names import match
from analyzer.render.view import Column, Row, Style
from sims.core import Game

_DEALS_A_TEAM = 16
_ALIKE = 0.0005
"""Fair shares this close are drawn as one line."""


def factors_of(game: Game) -> list[str]:
    """The first is the default."""
    roles = [] if game.role is None else [game.role.name]
    if game.cooperative:
        return [*roles, TEAM] if roles else []
    return [SEAT, *roles] if game.sides is None else [SIDE, *roles, SEAT]


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Factor:
    experiment: Experiment
    name: str | None
    """None asks what `run` asks: the seats, the sides or the team, and the game's metrics."""

    @classmethod
    def named(cls, experiment: Experiment, by: str | None) -> Factor:
        """`role` stands for the game's role, whatever it calls it."""
        game = experiment.game
        if by is not None and game.role is not None and str(by).lower() == ROLE:
            by = game.role.name
        return cls(experiment, by if by is None else match(f"factor of {game.name}", by, factors_of(game)))

    @property
    def is_side(self) -> bool:
        return self.experiment.game.sides is not None and self.name in (None, SIDE)

    @property
    def is_role(self) -> bool:
        return self.name not in (None, SEAT, TEAM) and not self.is_side

    @property
    def by_effect(self) -> bool:
        """A level is judged by what it adds to a team, as it has no rivals to take a share from."""
        return self.experiment.together and self.name not in (None, SEAT) and not self.is_side

    @property
    def judged(self) -> str:
        return "win_rate_effect" if self.by_effect else "win_rate"

    @property
    def style(self) -> Style:
        return Style.POINTS if self.by_effect else Style.RATE

    @property
    def fair(self) -> float | None:
        """None if there is nothing to be fair to. With sides it is only nominal: ask `fair_of`."""
        return 0.0 if self.by_effect else None if self.experiment.together else 1 / self.experiment.players

    @property
    def noun(self) -> str:
        return self.name or (SIDE if self.is_side else TEAM if self.experiment.game.cooperative else SEAT)

    @cached_property
    def _teams(self) -> tuple[RolePool, ...]:
        return self.experiment.teams() if self.name == TEAM else ()

    @property
    def default_games(self) -> int:
        return max(self.experiment.game.default_games, _DEALS_A_TEAM * len(self._teams))

    def variant(self, label: str = BASE) -> Variant:
        declared_shares(self.experiment.game, self.experiment.rules.book)
        return self.experiment.variant(label, roles=self.is_role or self.name == TEAM, teams=self._teams)

    @cached_property
    def _labels(self) -> dict[str, str]:
        role, sides = self.experiment.game.role, self.experiment.game.sides
        if sides is not None and self.is_side:
            return dict(zip(sides.ids, sides.names, strict=True))
        return {} if role is None else {row.id: row.label for row in self.experiment.rules.book.tables[role.table]}

    @property
    def names(self) -> list[str]:
        """The subjects that its sides, roles or seats can have."""
        if self.is_side or self.is_role:
            return list(self._labels)
        return [str(seat + 1) for seat in range(self.experiment.players)]

    def label(self, subject: str) -> str:
        if self.name in (None, SEAT) and not self.is_side:
            return "The team" if subject == TEAM else f"Seat {subject}"
        return " + ".join(self._labels.get(part, part) for part in subject.split("+"))

    def plain_name(self, subject: str) -> str:
        """For the middle of a sentence, with a seat in the rulebook's words: "the first player"."""
        if self.noun != SEAT:
            return self.label(subject)
        return f"the {ORDINALS[int(subject) - 1]} player"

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
        if self.is_side:
            return readers.side_levels(batch)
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
            mirrored = players == 2 or self.is_side
            measured.judge_shares(
                keys, players, mirrored, fair=lambda key: self.share_of(measured, key.subject, variant)
            )

    def share_of(self, measured: Measurement, subject: str, variant: str = BASE) -> float:
        """A level's fair share of the games that somebody won."""
        game = self.experiment.game
        if game.sides is None or not self.fair:
            return self.fair or 0.0
        declared = declared_shares(game, self.experiment.rules.book)
        return fair_share(measured.tallies[variant], declared, *self._level(subject))

    def _level(self, subject: str) -> tuple[str, int]:
        return SIDE if self.is_side else ROLE if self.is_role else SEAT, self.names.index(subject)

    def follows_a_side(self, measured: Measurement, subject: str) -> bool:
        """Whether a seat or a role is always on one side, so that its win rate is that side's."""
        if self.experiment.game.sides is None or self.is_side:
            return False
        return len(measured.tallies[BASE].sides_of(*self._level(subject))) == 1

    def fair_of(self, measured: Measurement, subject: str, variant: str = BASE) -> float:
        """What a level's figure is judged against."""
        return self.share_of(measured, subject, variant) * (measured.tallies[variant].won or 1)

    def fair_in(self, measured: Measurement, variant: str = BASE) -> float | None:
        """The `fair_of` that all levels have. None if they differ, or if there is nothing to be fair to."""
        if self.experiment.game.sides is None or not self.fair:
            return self.fair and self.fair * (measured.tallies[variant].won or 1)
        fairs = [self.fair_of(measured, key.subject, variant) for key in measured.keys(variant, "win_rate")]
        return fairs[0] if fairs and max(fairs) - min(fairs) < _ALIKE else None

    def subjects(self, measured: Measurement, variant: str = BASE) -> list[str]:
        """Seats and sides in their order; other levels best first, with any that every team holds at the end."""
        played = [key.subject for key in measured.keys(variant, "win_rate")]
        if self.name in (None, SEAT) or self.is_side:
            return played
        return list(dict.fromkeys(measured.ranked(variant, self.judged) + played))


def overall_win_rate(batch: Batch) -> Series:
    wins = batch.results["win"][:, :, 0]
    return Series.ratio(
        [Key(batch.variant.label, ALL, "overall_win_rate")], WINS, readers.per_deal(wins)[None], wins.shape[1]
    )


def score_header(game: Game) -> str:
    return f"Score, {game.score_unit}"


def side_columns(game: Game, measured: Measurement, subjects: Sequence[str], variant: str = BASE) -> list[Column]:
    """The score, and the metrics that the game shows beside each level."""
    columns = [Column(score_header(game), Style.NUMBER, measured.column(variant, subjects, "score"))]
    for field, metric in readers.metrics_of(game).items():
        for name in readers.metric_names(field, metric) if metric.show == "beside" else ():
            style = Style.RATE if metric.rate else Style.NUMBER
            columns.append(Column(title_of(name), style, measured.column(variant, subjects, name)))
    return columns
