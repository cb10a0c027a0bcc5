"""Plays strategies against each other, or each team on the same deals, and reads who leads whom."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.totals import Joint, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.contests import bot_levels, bots_held, contest, meeting
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.screening import usual_games
from analyzer.inputs.bots import Bot
from analyzer.stats.equilibrium import LeadTable
from analyzer.stats.intervals import Estimate
from analyzer.stats.moments import Moments

SHARE, LEAD, OVER_MIX, ALONE = "equilibrium_share", "lead", "lead_over_mix", "lead_alone"
_UNIT = 10_000
_ENOUGH_DEALS, _MOST_STRETCH = 100, 8

Mix = Mapping[str, float]
"""Each strategy's share, if it has any."""


def versus(first: str, second: str) -> str:
    return f"{first} vs {second}"


def mix_in(measured: Measurement) -> Mix:
    return {row.subject: row.estimate for row in measured.rows(measured.keys(BASE, SHARE)) if row.estimate}


def always_level(measured: Measurement, first: str, second: str) -> bool:
    """Neither led the other in any deal."""
    lead = measured.figures.get(Key(BASE, versus(first, second), LEAD))
    return lead is not None and not lead.estimate.value and not lead.estimate.varies


def _stretched(experiment: Experiment, variant: Variant, games: int) -> Experiment:
    """Many strategies or seats make a deal long, and a few deals show nothing. So a table may get more games."""
    if experiment.settings.precision:
        return experiment
    deal = variant.schedule.games_per_deal
    usual = experiment.settings.games or experiment.deals_for(variant, games) * deal
    return experiment.changed(
        games=max(usual, min(_ENOUGH_DEALS * deal, _MOST_STRETCH * usual_games(experiment, variant)))
    )


def _in_base(series: Series) -> Series:
    return replace(series, keys=[key._replace(variant=BASE) for key in series.keys])


@dataclass(frozen=True)
class Table:
    """A lead among rivals is a strategy's win rate over a fair share, at a table that the two fill evenly. Otherwise it
    is the difference of their win rates, or for a lone player of the scores.
    """

    experiment: Experiment
    bots: Sequence[Bot]

    @cached_property
    def names(self) -> list[str]:
        return [bot.label for bot in self.bots]

    @property
    def by_score(self) -> bool:
        return self.experiment.players == 1 and self.experiment.game.scored

    def variant(self, label: str = BASE) -> Variant:
        return contest(self.experiment, self.bots, label)

    def _leads(self, batch: Batch, pairs: Sequence[tuple[int, int]]) -> Series:
        firsts, seconds = np.array(pairs).T
        keys, count = [Key(BASE, versus(self.names[a], self.names[b]), LEAD) for a, b in pairs], len(self.bots)
        if self.experiment.together:
            levels, points = bot_levels(batch), readers.merits(batch)
            points = np.where(batch.results["finished"][:, :, None], points, np.minimum(points, 0))
            each = levels.mean("", readers.MEAN, points) if self.by_score else readers.win_rates(levels)
            return each.only(firsts).minus(each.only(seconds), keys)
        seated, held = batch.by_seat("bots"), bots_held(batch)
        rivals = seated.min(axis=2, keepdims=True) + seated.max(axis=2, keepdims=True) - seated
        each = readers.win_rates(Levels.of(batch, [""] * count**2, np.where(held < 0, held, held * count + rivals)))
        gaps = each.only(firsts * count + seconds).minus(each.only(seconds * count + firsts), keys)
        return replace(gaps, form=replace(gaps.form, scale=2 * gaps.form.scale))

    def _joint(
        self, batch: Batch, pairs: Sequence[tuple[int, int]], figures: Callable[[LeadTable], Mapping[Key, Estimate]]
    ) -> Joint:
        leads, experiment = self._leads(batch, pairs), self.experiment
        most = 1.0 if experiment.together else 1 / (2 if experiment.game.sides else experiment.players)
        rates = leads.parts[:, :2] / leads.parts[:, 2:] / leads.form.scale

        def estimates(moments: Moments, deals: int) -> Mapping[Key, Estimate]:
            return figures(
                replace(
                    LeadTable.of(len(self.bots), pairs, moments, deals, _UNIT), most=math.inf if self.by_score else most
                )
            )

        return Joint(np.rint(_UNIT * (rates[:, 0] - rates[:, 1])).astype(np.int64), batch.results.size, estimates)

    def play(self, games: int, label: str = BASE, final: bool = True) -> Measurement:
        """Every pair. Only the `final` table has intervals for its shares, since that means solving it many times."""
        order = range(len(self.bots))

        def solved(table: LeadTable) -> dict[Key, Estimate]:
            found = [Estimate(float(share), 0.0, 1.0) for share in table.mix()]
            found = table.shares(self.experiment.settings.seed) if final else found
            figures = {Key(BASE, name, SHARE): share for name, share in zip(self.names, found, strict=True)}
            for first, second in itertools.permutations(order, 2):
                key = Key(BASE, versus(self.names[first], self.names[second]), LEAD)
                figures[key] = table.lead_over([float(at == second) for at in order], first)
            return figures

        def read(batches: Sequence[Batch]) -> Iterator[Series | Joint]:
            (batch,) = batches
            yield from map(_in_base, readers.outcomes(bot_levels(batch)))
            if len(order) > 1:
                yield self._joint(batch, list(itertools.combinations(order, 2)), solved)
            else:
                alone = {Key(BASE, self.names[0], SHARE): Estimate(1.0, 1.0, 1.0)}
                yield Joint(np.zeros((1, len(batch.results)), np.int64), batch.results.size, lambda *_: alone)

        variant = self.variant(label)
        experiment = _stretched(self.experiment, variant, games) if final else self.experiment
        return self._with_own_games(experiment.measure([variant], read, games))

    def _with_own_games(self, measured: Measurement) -> Measurement:
        """A lead rests on the games of its two strategies alone."""
        parts = len(self.bots) if self.experiment.together else math.comb(len(self.bots), 2)
        for key in measured.keys(BASE, LEAD):
            measured.figures[key] = measured.figures[key]._replace(games=measured.figures[key].games // parts)
        return measured

    def against(self, mix: Mix, games: int) -> Measurement:
        """Each strategy against the mix, on deals that had no part in choosing it."""
        experiment, shares = self.experiment.afresh("mix"), [mix.get(name, 0.0) for name in self.names]
        pairs = [(a, b) for a, b in itertools.combinations(range(len(shares)), 2) if shares[a] or shares[b]]
        label = "against the mix"
        variant = (
            contest(experiment, self.bots, label)
            if experiment.together
            else meeting(experiment, self.bots, pairs, label)
        )

        def leads(table: LeadTable) -> dict[Key, Estimate]:
            return {Key(BASE, name, OVER_MIX): table.lead_over(shares, at) for at, name in enumerate(self.names)}

        return _stretched(experiment, variant, games).measure(
            [variant],
            lambda batches: [self._joint(batches[0], pairs, leads)],
            games,
            aim=lambda key: key.metric == OVER_MIX,
        )

    def alone_among(self, leader: str, games: int) -> Measurement:
        """Each other strategy in one seat, with the leader in the rest: it may pay to do what nobody else does."""
        experiment, usual, seats = self.experiment.afresh("alone"), self.names.index(leader), self.experiment.players
        others = [at for at in range(len(self.bots)) if at != usual]
        lineups = tuple(
            tuple(other if seat == odd else usual for seat in range(seats)) for other in others for odd in range(seats)
        )

        def read(batches: Sequence[Batch]) -> Iterator[Series]:
            (batch,) = batches
            games_of = np.repeat(others, seats)[:, None]
            own = readers.win_rates(bot_levels(batch), ALONE).only(others)
            everyone = readers.win_rates(Levels.of(batch, self.names, games_of)).only(others)
            yield _in_base(own.minus(everyone, own.keys))

        variant = experiment.variant(f"alone among {leader}", bots=self.bots, lineups=lineups, rotate=False)
        return experiment.measure([variant], read, games, aim=lambda key: key.metric == ALONE)
