"""Which strategy is better?"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import WINS, Levels
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.contests import LEAD, bot_levels, bots_held, contest
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import side_columns
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.inputs.bots import Bot, named_strategies, strategies_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.inputs.study import Texts
from analyzer.questions.compare.wording import GAMES_WON, VERSUS, Comparison, pair_name
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Chart, Column, Dots, Heat, Listing, Row, Section, Style
from analyzer.stats.ranking import cycles
from sims.core import Game

MOST_BOTS = 12
AS_SIDE = "win_rate_as"
"""A bot's win rate when it plays one side."""


def compare(game: GameName, *bots: str | Sequence[str], **options: Unpack[Options]) -> Answer:
    """Plays each pair of bots in even mixes of seats or sides; in a cooperative game, each alone on the same deals."""
    specs = [spec for given in bots for spec in ([given] if isinstance(given, str) else given)]
    return ask(QUESTION, game, options, bots=specs)


def _distinct(bots: Sequence[Bot]) -> list[Bot]:
    seen: Counter[str] = Counter()
    named = []
    for bot in bots:
        seen[bot.label] += 1
        named.append(bot if seen[bot.label] == 1 else replace(bot, label=f"{bot.label}#{seen[bot.label]}"))
    return named


def _as_side(bot: str, side: str) -> str:
    return f"{bot} as {side}"


def _read(batch: Batch, together: bool) -> Iterator[Series]:
    levels = bot_levels(batch)
    yield from readers.outcomes(levels)
    yield from readers.beside(levels)
    names, count = levels.names, len(levels.names)
    if together:
        firsts, seconds = zip(*itertools.permutations(range(count), 2), strict=True)
        leads = [readers.win_rates(levels, LEAD)]
        if batch.variant.game.scored:
            leads.append(readers.scores(levels, "score_lead"))
        for series in leads:
            keys = [
                series.keys[a]._replace(subject=pair_name(names[a], names[b]))
                for a, b in zip(firsts, seconds, strict=True)
            ]
            yield series.only(firsts).minus(series.only(seconds), keys)
    else:
        seated, held = batch.by_seat("bots"), bots_held(batch)
        rivals = seated.min(axis=2, keepdims=True) + seated.max(axis=2, keepdims=True) - seated
        pairs = [pair_name(*pair) for pair in itertools.product(names, repeat=2)]
        duels = Levels.of(batch, pairs, np.where(held < 0, held, held * count + rivals))
        if count > 2:
            yield readers.win_rates(duels, VERSUS)
        yield Series.ratio(duels.keys(GAMES_WON), WINS, duels.total(batch.by_seat("win")), duels.total(duels.once))
    if (sides := batch.variant.game.sides) is not None:
        parts = [_as_side(*part) for part in itertools.product(names, sides.ids)]
        yield readers.win_rates(Levels.of(batch, parts, batch.by_seat("bots") * len(sides.ids) + batch.sides), AS_SIDE)


def _ahead(measured: Measurement, row: Row | None) -> bool:
    if row is None or (reference := measured.reference(row)) is None:
        return False
    return row.verdict in CLEAR and row.estimate > reference.fair


def _judge_pairs(measured: Measurement, names: Sequence[str], players: int, together: bool) -> list[tuple[str, str]]:
    """Who clearly beats whom. A pair and its reverse are one comparison."""
    metric, pairs = LEAD if together else VERSUS, list(itertools.combinations(names, 2))
    keys = {pair: Key(BASE, pair_name(*pair), metric) for pair in itertools.permutations(names, 2)}
    reverse = {key: keys[pair[::-1]] for pair, key in keys.items()}

    def won(key: Key) -> float:
        """Over the pair's games, in which each bot holds half the seats, or half the sides."""
        rates = sum(measured.figures[each].estimate.value for each in (key, reverse[key]))
        return round(rates * measured.tallies[BASE].contenders / 2, 12)

    for family in ([keys[pair] for pair in pairs], [keys[pair[::-1]] for pair in pairs]):
        if together:
            measured.judge(family, 0.0)
        else:
            measured.judge_shares(family, players, won=won)
    return [pair for pair, key in keys.items() if _ahead(measured, measured.row(*key))]


def _standing(measured: Measurement, name: str, names: Sequence[str], beats: Sequence[tuple[str, str]]) -> str:
    """Where there is no fair share: `stronger` than every other bot, or `weaker` than some other."""
    others = [other for other in names if other != name]
    best, beaten = all((name, other) in beats for other in others), any((other, name) in beats for other in others)
    if measured.tolerance is None:
        return "stronger" if best else "weaker" if beaten else "unclear"
    leads = phrasing.present(measured.column(BASE, (pair_name(name, other) for other in others), LEAD))
    return "outside" if best or beaten else "within" if all(row.verdict == "within" for row in leads) else "undecided"


def _pair_views(comparison: Comparison, even: float) -> tuple[Listing, Heat]:
    names, together = comparison.names, comparison.experiment.together
    style = Style.POINTS if together else Style.RATE
    cells = [[comparison.duel(first, second) for second in names] for first in names]
    lines = [
        [name, *(numbers.starred(row, style) if row else "" for row in line)]
        for name, line in zip(names, cells, strict=True)
    ]
    title = "Games that each row wins against each column"
    title = f"Each row's lead over each column, in {numbers.POINTS}" if together else title
    return Listing(f"{title} (* clear)", ["", *names], lines), Heat(
        title, style, "Against", "", names, names, cells, even
    )


def _play(experiment: Experiment, variant: Variant) -> Outcome:
    together, players = experiment.together, experiment.players
    default_games = experiment.game.default_games * (len(variant.bots) - 1)
    measured = experiment.measure([variant], lambda batches: _read(batches[0], together), default_games)
    names = measured.ranked(BASE, "win_rate")
    fair = 0.0 if together else measured.even_share()
    beats = _judge_pairs(measured, names, players, together) if together or len(names) > 2 else []
    if not together:
        measured.judge_shares(measured.keys(BASE, "win_rate"), players, mirrored=True)
        if len(names) == 2 and _ahead(measured, measured.row(BASE, names[0], "win_rate")):
            beats = [(names[0], names[1])]
    elif not measured.nobody_won:
        measured.verdicts |= {
            key: _standing(measured, key.subject, names, beats) for key in measured.keys(BASE, "win_rate")
        }
    rates = Column(
        "Win rate" if together or players == 2 or experiment.game.sides else "Win rate a seat",
        Style.RATE,
        measured.column(BASE, names, "win_rate"),
    )
    reference = None if together else fair
    columns = [rates, *side_columns(experiment.game, measured, names)]
    if (sides := experiment.game.sides) is not None:
        columns[1:1] = [
            Column(f"As {title}", Style.RATE, measured.column(BASE, (_as_side(bot, side) for bot in names), AS_SIDE))
            for side, title in zip(sides.ids, sides.names, strict=True)
        ]
    tables: list[Section | Listing] = [Section("", "Bot", names, columns, reference=reference, ranked=True)]
    comparison, held = Comparison(experiment, measured, names, beats), "seat" if sides is None else "side"
    axis = "Win rate" if together else f"Win rate for each {held} held (dashed: a fair share)"
    charts: list[Chart] = [Dots("", axis, Style.RATE, names, {"": rates.rows}, reference, measured.tolerance)]
    if len(names) > 2:
        listing, heat = _pair_views(comparison, 0.0 if together else (measured.tallies[BASE].won or 1) / 2)
        tables.append(listing)
        charts.append(heat)
    return Outcome(
        "strategies compared",
        variant,
        measured,
        comparison.findings(),
        tables,
        charts,
        meta={"cycles": cycles(beats)},
        summary=comparison.summary(),
        win_rates=[row.estimate for row in phrasing.present(rates.rows[:2])],
    )


def plan(experiment: Experiment, bots: Sequence[str] = ()) -> Plan:
    if experiment.settings.bots:
        raise InputError("compare seats the bots that it compares, so it takes no --bot.")
    if not 2 <= len(bots) <= MOST_BOTS:
        raise InputError(
            f"compare takes 2 to {MOST_BOTS} bots, not {len(bots)}. Choose from: {', '.join(experiment.strategies)}."
        )
    variant = contest(experiment, _distinct(list(map(experiment.bot, bots))))
    return Plan([variant], partial(_play, experiment, variant))


def _usual(game: Game) -> list[dict[str, list[str]]]:
    named = named_strategies(game, strategies_of(game))
    return [{"bots": named[:MOST_BOTS]}] if len(named) > 1 else []


QUESTION = Question("compare", plan, {"bots": Texts}, positional="bots", chapter=20, usual=_usual)
