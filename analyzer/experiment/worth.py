"""A row's worth: one seat plays with it, and with a blank in its place, on the same deals."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import Grant
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.render import numbers
from analyzer.render.view import Row, Style
from sims.core import Game, RuleBook, Table, Use
from sims.core import Row as Card

CHANGE, OVER_COST = "win_rate_change", "worth_over_cost"
_FAIR_WITHIN = 0.2
"""Of the average worth, without `--tolerance`. With enough games, every row would be off the line."""
_CEILING = 0.9


def blanked(experiment: Experiment, table: Table[Any], row_ids: Iterable[str]) -> Experiment:
    assert table.worth is not None
    cells = table.worth.blank.items()
    return experiment.varied(f"{table.name}.{row_id}.{column}={text}" for row_id in row_ids for column, text in cells)


def granted_seats(batch: Batch) -> NDArray[np.bool_]:
    """[deal, game, seat]"""
    return batch.seatings["grant_seat"][:, :, None] == np.arange(batch.players)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Trial:
    """One row, granted and blanked."""

    experiment: Experiment
    table: Table[Any]
    row_id: str
    roles: bool = False
    """Roles are dealt even where the game would not."""

    @property
    def index(self) -> int:
        return self.experiment.rules.book.index(self.table.name, self.row_id)

    def holders(self) -> tuple[int, ...]:
        """The roles that have the row and can be dealt."""
        worth, role, book = self.table.worth, self.experiment.game.role, self.experiment.rules.book
        pool = self.experiment.role_pool(needed=True)
        assert worth is not None and worth.holders is not None and role is not None and pool is not None  # noqa: PT018
        rows = [book.index(role.table, each) for each in worth.holders(book, self.row_id)]
        return tuple(row for row in rows if row in (pool.rows if len(pool.always) < book.players else pool.always))

    def variants(self) -> list[Variant]:
        """With the row and with its blank."""
        experiment, worth = self.experiment, self.table.worth
        assert worth is not None
        layout: dict[str, Any]
        if worth.grant:
            layout = {"roles": self.roles, "grant": Grant(worth.grant, self.index), "rotate": not experiment.together}
        else:
            pool = experiment.role_pool(needed=True)
            assert pool is not None
            layout = {"roles": True, "role_pool": replace(pool, one_of=self.holders())}
        blank = blanked(experiment, self.table, [self.row_id])
        return [experiment.variant(f"with:{self.row_id}", **layout), blank.variant(f"blank:{self.row_id}", **layout)]

    @staticmethod
    def seats(batch: Batch) -> NDArray[np.bool_]:
        """[deal, game, seat]: those that hold the row."""
        if batch.variant.schedule.grant is not None:
            return granted_seats(batch)
        return np.isin(batch.by_seat("roles"), batch.variant.schedule.role_pool.one_of)  # type: ignore[union-attr]

    def read(self, batches: Sequence[Batch]) -> Iterator[Series]:
        def named(series: Series, metric: str) -> Series:
            return replace(series, keys=[Key(BASE, self.row_id, metric)])

        holders = (Levels.of(batch, [self.row_id], np.where(self.seats(batch), 0, -1)) for batch in batches)
        for granted, blank in zip(*map(readers.outcomes, holders), strict=True):
            metric = granted.keys[0].metric
            yield granted.minus(blank, [Key(BASE, self.row_id, f"{metric}_change")])
            yield named(granted, f"{metric}_with")
            yield named(blank, f"{metric}_blank")
        yield named(readers.usage(batches[0], self.table.name, Use.USED, "used").only([self.index]), "used")

    def weigh(self, default_games: int) -> Measurement:
        return self.experiment.measure(self.variants(), self.read, default_games, lambda key: key.metric == CHANGE)


def trials_of(experiment: Experiment, table: Table[Any]) -> list[Trial]:
    """One for each row that a seat can hold under these rules."""
    worth, book = table.worth, experiment.rules.book
    assert worth is not None
    in_play = (Trial(experiment, table, row.id) for row in book.rows(table) if worth.in_play(book, row))
    return [trial for trial in in_play if worth.grant or trial.holders()]


def games_for(trials: Sequence[Trial]) -> int:
    """For each variant, without `-n`. The rows of a long table share the games of four."""
    return max(1, int(trials[0].experiment.game.default_games * min(1, max(0.05, 4 / len(trials)))))


def cost_metric(game: Game, measured: Measurement) -> str:
    """What worth is set against cost in: score, where a row all but ensures a win, and otherwise win rate."""
    return "score_change" if is_capped(measured) and game.scored and not game.lowest_wins else CHANGE


def is_capped(measured: Measurement) -> bool:
    return any(row.estimate > _CEILING for row in measured.rows(measured.keys(BASE, "win_rate_with")))


def cost_tolerance(measured: Measurement, metric: str) -> float:
    """How far from the going rate a row may lie, in that metric."""
    usual = _FAIR_WITHIN * fmean(abs(row.estimate) for row in measured.rows(measured.keys(BASE, metric)))
    return (measured.tolerance if metric == CHANGE else None) or usual


def label_of(row: Card) -> str:
    """A row with no name goes by its id, written as words."""
    return row.id.replace("_", " ") if row.label == row.id else row.label


def labels_of(book: RuleBook[Any], table: Table[Any]) -> dict[str, str]:
    return {row.id: label_of(row) for row in book.rows(table)}


def has_name(row: Card) -> bool:
    """An id that is a plain word, such as `fox`, will do for one."""
    return row.label != row.id or row.id.isalpha()


def told_name(experiment: Experiment, table: Table[Any], row_id: str, with_id: bool = True) -> str:
    """How a sentence names a row: by its name, or else by what it does."""
    book = experiment.rules.book
    row = book.rows(table)[book.index(table.name, row_id)]
    label = label_of(row)
    if row.label != row.id or table.effect is None:
        return label
    effect = f'"{table.effect(book, row).removesuffix(".")}"'
    return f"{label} ({effect})" if with_id or has_name(row) else effect


def told_band(tolerance: float, style: Style, game: Game) -> str:
    return numbers.points(tolerance) if style is Style.POINTS else f"{tolerance:.2g} {game.score_unit}"


def told_change(row: Row, style: Style, game: Game) -> str:
    """A difference in win rate or in score, with its unit: `+7.9 VP (+7.8 to +8.0)`."""
    unit = numbers.POINTS if style is Style.POINTS else game.score_unit
    return f"{numbers.value(row, style)} {unit} ({numbers.interval(row, style)})"


def told_size(row: Row, style: Style, game: Game) -> str:
    """A clear difference without its sign, for a sentence that says "more" or "less": `7.9 VP (7.8 to 8.0)`."""
    if row.estimate < 0 and row.low is not None and row.high is not None:
        row = row._replace(estimate=-row.estimate, low=-row.high, high=-row.low)
    return told_change(row, style, game).replace("+", "")
