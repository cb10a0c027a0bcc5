"""How well can this strategy be played?"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import even_mixes
from analyzer.engine.totals import Form, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment, Outcome
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.bots import MOST_WEIGHT, SEARCH, Bot, settings_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import MOST_GAMES, Names, PathLike, names, whole, writable_file
from analyzer.questions import strategy_file
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Row, Section, Story, Style
from analyzer.stats.optimise import Point, optimise
from sims.core import WHOLE_WIN
from sims.core.cells import ID

START, TUNED = "start", "tuned"
_BUDGET_IN_RUNS = 20
_VARIANTS_AT_ONCE = 16
_CLOSE = 0.15
"""A lead of this share of the top score counts as much as a win."""
_STANDING = Form(scale=1000)
_NOT_OPPONENTS = ("random", "novice", SEARCH)


def tune(
    game: GameName,
    bot: str = "default",
    opponent: Names = None,
    weight: Names = None,
    keep: Names = None,
    budget: int | None = None,
    name: str = TUNED,
    output: PathLike | None = None,
    update: PathLike | None = None,
    **options: Any,
) -> Answer:
    """Tunes a strategy's weights against a field of opponents, and confirms the gain on fresh deals.

    `meta["bots_toml"]` holds the tuned strategy under `name`; `output` is a bots.toml to add it to. `update` is one in
    which the strategy itself takes the new weights, if the gain is confirmed.
    """
    added = None if output is None else writable_file(output, "the strategy")
    updated = None if update is None else writable_file(update, "the strategy")
    request = Request(bot, names(opponent), names(weight), names(keep), budget, name.lower(), added, updated)
    if not ID.fullmatch(request.name):
        raise InputError(f"A strategy's name is up to 40 letters, digits, _ and -, not {quoted(name)}.")
    if added is not None:
        strategy_file.check_room(added, request.name)
    return ask(game, options, lambda experiment: question(experiment, request))


@dataclass(frozen=True)
class Request:
    bot: str
    opponents: Sequence[str] = ()
    weights: Sequence[str] = ()
    kept: Sequence[str] = ()
    budget: int | None = None
    name: str = TUNED
    output: Path | None = None
    update: Path | None = None


def _strategy_name(experiment: Experiment, spec: str) -> str:
    return match("bot", spec.partition(":")[0], experiment.strategies)


def _free_weights(experiment: Experiment, request: Request) -> list[str]:
    """Those asked for; or those set in the bot as typed; or all but those that make the strategy what it is."""
    game, strategy = experiment.game, _strategy_name(experiment, request.bot)
    if strategy in ("random", SEARCH) or not game.weights:
        raise InputError(f"The bot {strategy} has no weights to tune.")

    def known(typed: Sequence[str]) -> list[str]:
        return [match(f"bot weight of {game.name}", each, game.weights) for each in typed]

    typed = known([each for each in settings_of(request.bot) if each.lower() != "slip"])
    unpinned = [each for each in game.weights if strategy == "default" or each not in experiment.strategies[strategy]]
    wanted = known(request.weights) or typed or unpinned or game.weights
    free = [each for each in dict.fromkeys(wanted) if each not in known(request.kept)]
    if not free:
        raise InputError("--keep leaves no weight to tune.")
    return free


@dataclass
class _Arena:
    """Plays candidates against the field, each on the same deals."""

    experiment: Experiment
    start: Bot
    free: Sequence[str]
    opponents: Sequence[Bot]
    rounds: Iterator[int] = field(default_factory=itertools.count)

    def bot(self, label: str, point: Point) -> Bot:
        return replace(
            self.start, label=label, weights={**self.start.weights, **dict(zip(self.free, point, strict=True))}
        )

    def variant(self, experiment: Experiment, bot: Bot) -> Variant:
        mixes = (even_mixes(0, rival + 1, experiment.players) for rival in range(len(self.opponents)))
        lineups = tuple(itertools.chain(*mixes)) or ((0,) * experiment.players,)
        return experiment.variant(bot.label, bots=[bot, *self.opponents], lineups=lineups, rotate=False)

    @property
    def aim(self) -> str:
        """A lone player's score says more than passing a mark does."""
        return "score" if self.experiment.players == 1 and self.experiment.game.scored else "win_rate"

    def score(self, points: Sequence[Point], games: int) -> list[float]:
        return self._play(points, games, _outcomes, self.aim)

    def guide(self, points: Sequence[Point], games: int) -> list[float]:
        """Like `score` but steadier, where there are rivals to lead in points."""
        if self.experiment.together or not self.experiment.game.scored:
            return self.score(points, games)
        return self._play(points, games, _standing, "standing")

    def _play(
        self, points: Sequence[Point], games: int, read: Callable[[Batch], Iterator[Series]], metric: str
    ) -> list[float]:
        experiment = (
            self.experiment.unsaved().afresh(f"tuning {next(self.rounds)}").changed(games=games, precision=None)
        )
        variants = [self.variant(experiment, self.bot(str(number), point)) for number, point in enumerate(points)]
        rows = []
        for first in range(0, len(variants), _VARIANTS_AT_ONCE):
            some = variants[first : first + _VARIANTS_AT_ONCE]
            measured = experiment.measure(some, lambda batches: (each for batch in batches for each in read(batch)))
            if experiment.runner.interrupted:
                raise KeyboardInterrupt
            rows += measured.column(BASE, (variant.label for variant in some), metric)
        return [-np.inf if row is None else row.estimate for row in rows]


def _standing(batch: Batch) -> Iterator[Series]:
    """The candidate's win, and up to two wins more or less for its lead over the best rival."""
    points = batch.by_seat("score")
    second, top = np.split(np.sort(points, axis=2)[:, :, -2:], 2, axis=2)
    rival = np.where(points == top, second, top)
    lead, close = points - rival, 1 + _CLOSE * np.maximum(abs(points), abs(rival))
    leading = np.where(batch.results["finished"][:, :, None], lead / (abs(lead) + close), -1)
    worth = np.rint(_STANDING.scale * (batch.by_seat("win") / WHOLE_WIN + 2 * leading))
    series = Levels.of(batch, [batch.variant.label], -batch.by_seat("bots")).mean("standing", _STANDING, worth)
    yield replace(series, keys=[Key(BASE, batch.variant.label, "standing")])


def _outcomes(batch: Batch) -> Iterator[Series]:
    label = batch.variant.label
    for series in readers.outcomes(Levels.of(batch, [label], -batch.by_seat("bots"))):
        yield replace(series, keys=[Key(BASE, label, series.keys[0].metric)])


def _confirmed(batches: Sequence[Batch]) -> Iterator[Series]:
    for start, tuned in zip(*map(_outcomes, batches), strict=True):
        yield from (tuned, start, tuned.minus(start, [Key(BASE, TUNED, f"{start.keys[0].metric}_gain")]))


def _is_clear(gain: Row | None) -> bool:
    return gain is not None and gain.low is not None and gain.low > 0


def _finding(arena: _Arena, measured: Measurement, moved: bool) -> str:
    style = Style.RATE if arena.aim == "win_rate" else Style.NUMBER
    tuned, start = measured.column(BASE, (TUNED, START), arena.aim)
    gain = measured.row(BASE, TUNED, f"{arena.aim}_gain")
    if tuned is None or start is None or gain is None:
        return "No game finished, so there is nothing to compare."
    does = "wins" if style is Style.RATE else "scores"
    if not moved:
        return f"No better weights were found: {arena.start.label} {does} {numbers.spoken(start, style)} as it is."
    lost = gain.high is not None and gain.high < 0
    change = "a gain of" if _is_clear(gain) else "clearly worse, at" if lost else "no clear gain, at"
    return (
        f"Tuned, {arena.start.label} {does} {numbers.spoken(tuned, style)} on fresh deals, "
        f"against {numbers.value(start, style)} "
        f"before: {change} {numbers.spoken(gain, style.of_difference)}."
    )


def _differing(weights: Mapping[str, float], others: Mapping[str, float]) -> dict[str, float]:
    return {key: int(value) if value.is_integer() else value for key, value in weights.items() if value != others[key]}


def _store(experiment: Experiment, request: Request, tuned: Bot, text: str, confirmed: bool) -> Iterator[str]:
    """Writes the files that were asked for, and says so."""
    if request.output is not None:
        strategy_file.add(request.output, text)
        yield f"Added [{request.name}] to {request.output}."
    if request.update is not None and confirmed:
        strategy = _strategy_name(experiment, request.bot)
        strategy_file.update(request.update, strategy, _differing(tuned.weights, experiment.bot(strategy).weights))
        yield f"Updated [{strategy}] in {request.update}."
    elif request.update is not None:
        yield f"{request.update} is left as it was."


def question(experiment: Experiment, request: Request) -> Outcome:
    start, free = experiment.bot(request.bot), _free_weights(experiment, request)
    if experiment.together and request.opponents:
        raise InputError("All seats win or lose together here, so there is no --opponent.")
    if request.update is not None:
        strategy = _strategy_name(experiment, request.bot)
        strategy_file.check_holds(request.update, strategy, experiment.strategies[strategy])
    usual = [each for each in experiment.strategies if each not in _NOT_OPPONENTS]
    opponents = [] if experiment.together else list(map(experiment.bot, request.opponents or usual))
    arena = _Arena(experiment, start, free, opponents)
    origin = tuple(start.weights[each] for each in free)
    before = arena.variant(experiment, arena.bot(START, origin))
    usual_budget = (
        _BUDGET_IN_RUNS * experiment.changed(precision=None).deals_for(before) * before.schedule.games_per_deal
    )
    budget = usual_budget if request.budget is None else whole("--budget", request.budget, 1, MOST_GAMES)
    experiment.declare([before])
    experiment.runner.progress.expect(budget + 2 * usual_budget // _BUDGET_IN_RUNS)

    best = optimise(origin, arena.score, arena.guide, budget, experiment.settings.seed, MOST_WEIGHT)
    experiment.record.deals = 0
    tuned = arena.bot(TUNED, best)
    measured = experiment.measure([before, arena.variant(experiment, tuned)], _confirmed)
    measured.judge(measured.keys(BASE, "win_rate_gain"), 0.0)

    changed = _differing(tuned.weights, experiment.bot("default").weights)
    text = strategy_file.strategy_text(request.name, {"about": f"{start.label}, tuned", **changed})
    rates = Column("Win rate", Style.RATE, measured.column(BASE, (START, TUNED), "win_rate"))
    gains = Column("Gain", Style.POINTS, measured.column(BASE, (START, TUNED), "win_rate_gain"))
    scores = Column("Score", Style.NUMBER, measured.column(BASE, (START, TUNED), "score"))
    labels, fair = [start.label, TUNED], None if experiment.together else 1 / experiment.players
    moves = [[key, f"{old:g}", f"{new:g}"] for key, old, new in zip(free, origin, best, strict=True)]
    tables: list[Section | Listing | Story] = [
        Section("", "Bot", labels, [rates, gains, scores], reference=fair),
        Listing("Weights", ["Weight", "Before", "Tuned"], moves),
        Story([(True, "For bots.toml"), *((False, line) for line in text.splitlines())], verbatim=True),
    ]
    findings = [_finding(arena, measured, best != origin)]
    findings += [f"The field was {numbers.joined([each.label for each in opponents])}."] * bool(opponents)
    confirmed = _is_clear(measured.row(BASE, TUNED, f"{arena.aim}_gain"))
    findings += [] if experiment.runner.interrupted else _store(experiment, request, tuned, text, confirmed)
    meta = {
        "bots": [start.label],
        "opponents": [each.label for each in opponents],
        "weights": dict(tuned.weights),
        "bots_toml": text,
        "confirmed": confirmed,
    }
    chart = Dots("", "Win rate on fresh deals", Style.RATE, labels, {"": rates.rows}, fair)
    return Outcome(f"{start.label}, tuned", before, measured.rows(), findings, tables, [chart], meta=meta)
