"""How well can this strategy be played?"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import even_mixes
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.inputs.bots import MOST_WEIGHT, SEARCH, Bot, settings_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.documents import Document
from analyzer.inputs.names import match
from analyzer.inputs.settings import MOST_GAMES, Names, PathLike, names, whole, writable_file
from analyzer.questions.ask import ask
from analyzer.questions.asking import BASE, Asking, Outcome
from analyzer.questions.export import strategy_text
from analyzer.questions.measured import Measured
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Section, Story, Style
from analyzer.stats.optimise import Point, optimise
from sims.core.cells import ID

START, TUNED = "start", "tuned"
_BUDGET_IN_RUNS = 20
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
    **options: Any,
) -> Answer:
    """Tunes a strategy's weights against a field of opponents, and confirms the gain on fresh deals.

    `meta["bots_toml"]` holds the tuned strategy under `name`; `output` is a bots.toml to add it to.
    """
    request = Request(bot, names(opponent), names(weight), names(keep), budget, name.lower())
    if not ID.fullmatch(request.name):
        raise InputError(f"A strategy's name is up to 40 letters, digits, _ and -, not {quoted(name)}.")
    target = None if output is None else _open_for(writable_file(output, "the strategy"), request.name)
    answer = ask(game, options, lambda asking: question(asking, request))
    if target is not None:
        text = _text_of(target)
        target.write_text(text + "\n" * bool(text) + answer.meta["bots_toml"], "utf-8")
        answer.findings.append(f"Added [{request.name}] to {target}.")
    return answer


def _text_of(path: Path) -> str:
    return Document.read(path).text.rstrip("\n") + "\n" if path.exists() and path.stat().st_size else ""


def _open_for(path: Path, name: str) -> Path:
    try:
        taken = _text_of(path) and name in map(str.lower, Document.read(path).content)
    except InputError as error:
        raise InputError(f"Cannot add a strategy to {path}: {error}.") from None
    if taken:
        raise InputError(f"{path} already has a strategy called {name}. Choose another with --name.")
    return path


@dataclass(frozen=True)
class Request:
    bot: str
    opponents: Sequence[str] = ()
    weights: Sequence[str] = ()
    kept: Sequence[str] = ()
    budget: int | None = None
    name: str = TUNED


def _strategy_name(asking: Asking, spec: str) -> str:
    return match("bot", spec.partition(":")[0], asking.strategies)


def _free_weights(asking: Asking, request: Request) -> list[str]:
    """Those asked for; or those set in the bot as typed; or all but those that make the strategy what it is."""
    game, strategy = asking.game, _strategy_name(asking, request.bot)
    if strategy in ("random", SEARCH) or not game.weights:
        raise InputError(f"The bot {strategy} has no weights to tune.")

    def known(typed: Sequence[str]) -> list[str]:
        return [match(f"bot weight of {game.name}", each, game.weights) for each in typed]

    typed = known([each for each in settings_of(request.bot) if each.lower() != "slip"])
    unpinned = [each for each in game.weights if strategy == "default" or each not in asking.strategies[strategy]]
    wanted = known(request.weights) or typed or unpinned or game.weights
    free = [each for each in dict.fromkeys(wanted) if each not in known(request.kept)]
    if not free:
        raise InputError("--keep leaves no weight to tune.")
    return free


@dataclass
class _Arena:
    """Plays candidates against the field, each on the same deals."""

    asking: Asking
    start: Bot
    free: Sequence[str]
    opponents: Sequence[Bot]
    rounds: Iterator[int] = field(default_factory=itertools.count)

    def bot(self, label: str, point: Point) -> Bot:
        return replace(
            self.start, label=label, weights={**self.start.weights, **dict(zip(self.free, point, strict=True))}
        )

    def variant(self, asking: Asking, bot: Bot) -> Variant:
        mixes = (even_mixes(0, rival + 1, asking.players) for rival in range(len(self.opponents)))
        lineups = tuple(itertools.chain(*mixes)) or ((0,) * asking.players,)
        return asking.variant(bot.label, bots=[bot, *self.opponents], lineups=lineups, rotate=False)

    @property
    def aim(self) -> str:
        """A lone player's score says more than passing a mark does."""
        return "score" if self.asking.players == 1 and self.asking.game.scored else "win_rate"

    def score(self, points: Sequence[Point], games: int) -> list[float]:
        asking = self.asking.unsaved().afresh(f"tuning {next(self.rounds)}").changed(games=games, precision=None)
        variants = [self.variant(asking, self.bot(str(number), point)) for number, point in enumerate(points)]
        measured = asking.measure(variants, lambda batches: (each for batch in batches for each in _outcomes(batch)))
        if asking.runner.interrupted:
            raise KeyboardInterrupt
        rows = measured.column(BASE, (variant.label for variant in variants), self.aim)
        return [-np.inf if row is None else row.estimate for row in rows]


def _outcomes(batch: Batch) -> Iterator[Series]:
    label = batch.variant.label
    for series in readers.outcomes(Levels.of(batch, [label], -batch.by_seat("bots"))):
        yield replace(series, keys=[Key(BASE, label, series.keys[0].metric)])


def _confirmed(batches: Sequence[Batch]) -> Iterator[Series]:
    for start, tuned in zip(*map(_outcomes, batches), strict=True):
        yield from (tuned, start, tuned.minus(start, [Key(BASE, TUNED, f"{start.keys[0].metric}_gain")]))


def _finding(arena: _Arena, measured: Measured, moved: bool) -> str:
    style = Style.RATE if arena.aim == "win_rate" else Style.NUMBER
    tuned, start = measured.column(BASE, (TUNED, START), arena.aim)
    gain = measured.row(BASE, TUNED, f"{arena.aim}_gain")
    if tuned is None or start is None or gain is None:
        return "No game finished, so there is nothing to compare."
    does = "wins" if style is Style.RATE else "scores"
    if not moved:
        return f"No better weights were found: {arena.start.label} {does} {numbers.spoken(start, style)} as it is."
    clear = gain.low is not None and gain.low > 0
    return (
        f"Tuned, {arena.start.label} {does} {numbers.spoken(tuned, style)} on fresh deals, "
        f"against {numbers.value(start, style)} "
        f"before: {'a gain of' if clear else 'no clear gain, at'} {numbers.spoken(gain, style.of_difference)}."
    )


def question(asking: Asking, request: Request) -> Outcome:
    start, free = asking.bot(request.bot), _free_weights(asking, request)
    if asking.together and request.opponents:
        raise InputError("All seats win or lose together here, so there is no --opponent.")
    usual = [each for each in asking.strategies if each not in _NOT_OPPONENTS]
    opponents = [] if asking.together else list(map(asking.bot, request.opponents or usual))
    arena = _Arena(asking, start, free, opponents)
    origin = tuple(start.weights[each] for each in free)
    before = arena.variant(asking, arena.bot(START, origin))
    usual_budget = _BUDGET_IN_RUNS * asking.changed(precision=None).deals_for(before) * before.schedule.games_per_deal
    budget = usual_budget if request.budget is None else whole("--budget", request.budget, 1, MOST_GAMES)
    asking.declare([before])
    asking.runner.progress.expect(budget + 2 * usual_budget // _BUDGET_IN_RUNS)

    best = optimise(origin, arena.score, budget, asking.settings.seed, MOST_WEIGHT)
    asking.record.deals = 0
    tuned = arena.bot(TUNED, best)
    measured = asking.measure([before, arena.variant(asking, tuned)], _confirmed)
    measured.judge(measured.keys(BASE, "win_rate_gain"), 0.0)

    default = asking.bot("default").weights
    changed = {
        key: int(value) if value.is_integer() else value
        for key, value in tuned.weights.items()
        if value != default[key]
    }
    text = strategy_text(request.name, {"about": f"{start.label}, tuned", **changed})
    rates = Column("Win rate", Style.RATE, measured.column(BASE, (START, TUNED), "win_rate"))
    gains = Column("Gain", Style.POINTS, measured.column(BASE, (START, TUNED), "win_rate_gain"))
    scores = Column("Score", Style.NUMBER, measured.column(BASE, (START, TUNED), "score"))
    labels, fair = [start.label, TUNED], None if asking.together else 1 / asking.players
    moves = [[key, f"{old:g}", f"{new:g}"] for key, old, new in zip(free, origin, best, strict=True)]
    tables: list[Section | Listing | Story] = [
        Section("", "Bot", labels, [rates, gains, scores], reference=fair),
        Listing("Weights", ["Weight", "Before", "Tuned"], moves),
        Story([(True, "For bots.toml"), *((False, line) for line in text.splitlines())], verbatim=True),
    ]
    findings = [_finding(arena, measured, best != origin)]
    findings += [f"The field was {numbers.joined([each.label for each in opponents])}."] * bool(opponents)
    meta = {
        "bots": [start.label],
        "opponents": [each.label for each in opponents],
        "weights": dict(tuned.weights),
        "bots_toml": text,
    }
    chart = Dots("", "Win rate on fresh deals", Style.RATE, labels, {"": rates.rows}, fair)
    return Outcome(f"{start.label}, tuned", before, measured.rows(), findings, tables, [chart], meta=meta)
