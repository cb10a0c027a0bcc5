"""The shares of the deal, the seat, the role and play: the games that measure them, and the words for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from analyzer.engine import readers
from analyzer.engine.totals import Joint, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import SEAT, Factor
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.bots import MCTS, SKILL, Bot, dials_of, settings_of
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Dots, Row, Section, Style
from analyzer.stats.intervals import Estimate
from analyzer.stats.moments import Moments
from analyzer.stats.variance import shares_of, variance_parts
from sims.core.chance import MOST_PURPOSES
from sims.core.results import WIN_PARTS

SHARE, SOURCE_SHARE, USUAL = "luck_share", "source_share", "usual_win_rate"
DEAL, PLAY = "deal", "play"
_NOISE = {SKILL: 0.8, "slip": 0.03}
"""Either makes a bot leave its best move in about 3 decisions of 100."""


def varied_bots(experiment: Experiment) -> tuple[tuple[Bot, ...], str]:
    """The seated bots, with a little noise for those that would repeat themselves; and a sentence on that."""
    dials = dials_of(experiment.game)
    dial = SKILL if SKILL in dials else "slip"
    noise = f"{dial}={_NOISE[dial]}"

    def varied(bot: Bot) -> Bot:
        typed = [key.lower() for key in settings_of(bot.label)]
        if bot.kind == MCTS or dial in typed or any(bot.weights[name] != usual for name, usual in dials.items()):
            return bot
        return experiment.bot(f"{bot.label}{',' if ':' in bot.label else ':'}{noise}")

    seated = experiment.seated_bots()[0]
    bots = tuple(map(varied, seated))
    sentence = "Play is all that changes when the same deal is played again"
    if bots == seated:
        return bots, f"{sentence}, with the bots' own random choices."
    return bots, (
        f"{sentence}. So that it can change, the bots were given {noise}: a heuristic then misses its best move in "
        "about 3 decisions of 100. Players who vary more leave less to the deal."
    )


def seated(factor: Factor, bots: Sequence[Bot]) -> Variant:
    """The deals of an ordinary run, with these bots."""
    lineup = factor.experiment.seated_bots()[1]
    return factor.experiment.variant(roles=factor.is_role, bots=bots, lineups=(lineup,))


def variants(factor: Factor, bots: Sequence[Bot]) -> list[Variant]:
    """In the order that `variance_parts` takes. Roles fall at random, so a deal needs no turning round the table."""
    usual, sources = seated(factor, bots), factor.experiment.game.luck_sources
    # Without named sources, two unrelated keys serve better: they also redraw luck of purposes that cannot be marked.
    kept, redrawn = ((), tuple(range(MOST_PURPOSES))) if sources else (None, ())
    ways = [(BASE, 0, kept), ("other play", 1, kept), ("other luck", 0, redrawn), ("other luck and play", 1, redrawn)]
    if len(sources) > 1:
        ways += [(f"redrawn: {name}", 0, tuple(map(int, purposes))) for name, purposes in sources.items()]
    return [
        replace(usual, label=label, schedule=replace(usual.schedule, rotate=False, play=play, redrawn=purposes))
        for label, play, purposes in ways
    ]


def _estimates(variant: Variant, seats: int, moments: Moments, deals: int) -> dict[Key, Estimate]:
    role = None if variant.schedule.role_pool is None else variant.game.role
    if (shares := shares_of(moments, deals, seats, role is not None)) is None:
        return {}
    found = {DEAL: shares.deal}
    found |= {SEAT: shares.seat} if seats > 1 else {}
    found |= {} if role is None else {role.name: shares.role}
    sources = zip(variant.game.luck_sources, shares.sources or [shares.deal], strict=False)
    return {
        **{Key(BASE, name, SHARE): share for name, share in (found | {PLAY: shares.play}).items()},
        **{Key(BASE, name, SOURCE_SHARE): share for name, share in sources},
    }


def read(batches: Sequence[Batch]) -> Iterator[Series | Joint]:
    first = batches[0]
    seats = 1 if first.variant.game.cooperative else first.players
    wins = [batch.by_seat("win")[:, 0, :seats] for batch in batches]
    parts = variance_parts([np.rint(each * WIN_PARTS) if each.dtype.kind == "f" else each for each in wins])
    yield Joint(parts, sum(batch.results.size for batch in batches), partial(_estimates, first.variant, seats))
    yield readers.win_rates(readers.seat_levels(first), USUAL)


def _name(experiment: Experiment, subject: str) -> str:
    if subject == SEAT and len(set(experiment.settings.bots)) > 1:
        return "the seat and its bot"
    if subject not in (DEAL, SEAT, PLAY) and experiment.game.cooperative:
        return f"the team's {subject}s"
    return subject if subject == PLAY else f"the {subject}"


def _sources(measured: Measurement) -> list[Row]:
    return phrasing.present(measured.column(BASE, measured.ranked(BASE, SOURCE_SHARE), SOURCE_SHARE))


def deals_differ(measured: Measurement) -> bool:
    """Whether the luck or the roles of a deal clearly count."""
    keys = [key for key in measured.keys(BASE, SHARE) if key.subject not in (SEAT, PLAY)]
    return any(measured.figures[key].estimate.value > 0 for key in measured.clear_of(0.0, keys))


def views(experiment: Experiment, measured: Measurement) -> tuple[list[Section], list[Chart]]:
    shares, sources = measured.rows(measured.keys(BASE, SHARE)), _sources(measured)
    groups = [("What decides the result", "Cause", [_name(experiment, row.subject) for row in shares], shares)]
    if len(sources) > 1:
        groups.append(("The deal's part, by source", "Source", [row.subject for row in sources], sources))
    sections: list[Section] = []
    charts: list[Chart] = []
    for title, heading, names, rows in groups:
        labels = list(map(phrasing.capitalised, names))
        sections += (
            [Section(title, heading, labels, [Column("Share", Style.RATE, rows)], reference=0.0)] if rows else []
        )
        charts.append(Dots(title, "Share of the variation in results", Style.RATE, labels, {"": rows}, bars=True))
    return sections, charts


def findings(experiment: Experiment, measured: Measurement) -> Iterator[str]:
    rows = measured.rows(measured.keys(BASE, SHARE))
    if not rows:
        yield "The results of these games vary too little to split into luck and play."
        return
    deal, *others = rows
    parts = [f"the luck of the deal accounts for {numbers.spoken(deal, Style.RATE)}"]
    for row in others:
        share = "about none" if row.estimate < 0 else numbers.value(row, Style.RATE)
        parts.append(f"{_name(experiment, row.subject)} for {share}")
    yield f"Of the variation in {'winning' if experiment.together else 'who wins'}, {numbers.joined(parts)}."
    if any(row.estimate < 0 for row in measured.rows()):
        yield "A share below zero is sampling error: read it as about none."
    sources = _sources(measured)
    if len(sources) < 2:
        return
    clear = {key.subject for key in measured.clear_of(0.0, measured.keys(BASE, SOURCE_SHARE))}
    telling = [row for row in sources if row.subject in clear and row.estimate > 0]
    if telling:
        parts = [f"{row.subject} {numbers.spoken(row, Style.RATE)}" for row in telling]
        yield f"By source: {numbers.joined(parts, 5)}. Sources that act together overlap, so these need not add up."
    idle = [row for row in sources if not measured.figures[Key(*row[:3])].estimate.varies and not row.estimate]
    if idle:
        yield f"Nothing is due to {numbers.joined([row.subject for row in idle], last='or')} in any of these deals."
    if unclear := [row for row in sources if row not in telling + idle]:
        names, most = numbers.joined([row.subject for row in unclear], last="or"), phrasing.reach(unclear, 0.0)
        yield f"No clear share for {names}; the intervals allow up to {most:.1%}."
