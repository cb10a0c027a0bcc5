"""How often a weaker bot beats a stronger one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from analyzer.engine.readers import ALL
from analyzer.engine.totals import Form, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.contests import bot_levels, contest
from analyzer.experiment.context import BASE, Experiment
from analyzer.inputs.bots import CASUAL
from analyzer.render import numbers
from analyzer.render.view import Row, Style

RATE = "upset_rate"


def variant(experiment: Experiment) -> Variant:
    """The weaker bot is the first."""
    names = CASUAL if CASUAL in experiment.strategies else "novice", "default"
    return contest(experiment, list(map(experiment.bot, names)), "upsets")


def read(batches: Sequence[Batch]) -> Iterator[Series]:
    """Rivals count the weaker bot's share of the wins. Teams count the deals that only one of the two won."""
    (batch,) = batches
    weaker, stronger = bot_levels(batch).total(batch.by_seat("win"))
    games = batch.results.size
    if batch.variant.game.cooperative or batch.players == 1:
        weaker, stronger = (weaker > stronger).astype(np.int64), (stronger > weaker).astype(np.int64)
        games = 2 * int((weaker + stronger).sum())
    yield Series.ratio([Key(BASE, ALL, RATE)], Form(rate=True), weaker[None], weaker + stronger, games)


def findings(experiment: Experiment, played: Variant, row: Row | None) -> Iterator[str]:
    weaker, stronger = (bot.label for bot in played.bots)
    if row is None:
        if not experiment.runner.interrupted:
            yield f"No game told the bots {weaker} and {stronger} apart, so there is no rate of upsets."
        return
    rate = numbers.spoken(row, Style.RATE)
    if experiment.together:
        line = f"Of the deals that only one of the bots {weaker} and {stronger} wins, {weaker} wins {rate}"
    else:
        line = f"With equal seats against {stronger}, the bot {weaker} takes {rate} of the wins"
    if row.high is not None and row.high < 0.5:
        yield f"{line}: that is how often the weaker player wins, where 50% would mean that skill counts for nothing."
    else:
        yield f"{line}, so these games do not show that {stronger} is the stronger."
