"""How well can this strategy be played?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from analyzer.answer import Answer
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment import strategy_file
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.experiment.trials import Trials, outcomes_of
from analyzer.inputs.bots import BUILT_IN_BOTS, MOST_WEIGHT, Bot, dials_of, named_strategies, settings_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import MOST_GAMES, Names, PathLike, names, whole, writable_file
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Row, Section, Story, Style
from analyzer.stats.optimise import optimise
from sims.core.cells import ID

START, TUNED = "start", "tuned"
_BUDGET_IN_RUNS = 20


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
    """Tunes a strategy's weights against some opponents, and confirms the gain on fresh deals.

    `meta["bots_toml"]` holds the tuned strategy under `name`; `output` is a bots.toml to add it to. `update` is one in
    which the strategy itself takes the new weights, if the gain is confirmed.
    """
    own = {"bot": bot, "opponent": names(opponent), "weight": names(weight), "keep": names(keep), "budget": budget}
    return ask(QUESTION, game, options, **own, name=name, output=output, update=update)


@dataclass(frozen=True)
class _Files:
    """Where the tuned strategy goes."""

    name: str
    output: Path | None
    update: Path | None


def _strategy_name(experiment: Experiment, spec: str) -> str:
    return match("bot", spec.partition(":")[0], experiment.strategies)


def _free_weights(experiment: Experiment, bot: str, asked: Sequence[str], kept: Sequence[str]) -> list[str]:
    """Those asked for; or those set in the bot as typed; or all but those that make the strategy what it is."""
    game, strategy = experiment.game, _strategy_name(experiment, bot)
    if strategy in BUILT_IN_BOTS or not game.weights:
        raise InputError(f"The bot {strategy} has no weights to tune.")

    def known(typed: Sequence[str]) -> list[str]:
        return [match(f"bot weight of {game.name}", each, game.weights) for each in typed]

    typed = known([each for each in settings_of(bot) if each.lower() not in dials_of(game)])
    unpinned = [each for each in game.weights if strategy == "default" or each not in experiment.strategies[strategy]]
    wanted = known(asked) or typed or unpinned or game.weights
    free = [each for each in dict.fromkeys(wanted) if each not in known(kept)]
    if not free:
        raise InputError("--keep leaves no weight to tune.")
    return free


def _confirmed(batches: Sequence[Batch]) -> Iterator[Series]:
    for start, tuned in zip(*map(outcomes_of, batches), strict=True):
        yield from (tuned, start, tuned.minus(start, [Key(BASE, TUNED, f"{start.keys[0].metric}_gain")]))


def _is_clear(gain: Row | None) -> bool:
    return gain is not None and gain.low is not None and gain.low > 0


def _finding(trials: Trials, measured: Measurement, moved: bool) -> str:
    style = Style.RATE if trials.aim == "win_rate" else Style.NUMBER
    tuned, start = measured.column(BASE, (TUNED, START), trials.aim)
    gain = measured.row(BASE, TUNED, f"{trials.aim}_gain")
    if tuned is None or start is None or gain is None:
        return "No game finished, so there is nothing to compare."
    does = "wins" if style is Style.RATE else "scores"
    if not moved:
        return f"No better weights were found: {trials.start.label} {does} {numbers.spoken(start, style)} as it is."
    lost = gain.high is not None and gain.high < 0
    change = "a gain of" if _is_clear(gain) else "clearly worse, at" if lost else "no clear gain, at"
    return (
        f"Tuned, {trials.start.label} {does} {numbers.spoken(tuned, style)} on fresh deals, "
        f"against {numbers.value(start, style)} "
        f"before: {change} {numbers.spoken(gain, style.of_difference)}."
    )


def _store(experiment: Experiment, files: _Files, start: Bot, tuned: Bot, text: str, confirmed: bool) -> Iterator[str]:
    """Writes the files that were asked for, and says so."""
    if files.output is not None:
        yield f"Added [{files.name}] to {strategy_file.add(files.output, text)}."
    if files.update is not None and confirmed:
        strategy = _strategy_name(experiment, start.label)
        path = strategy_file.update(
            files.update, strategy, strategy_file.differing(tuned.weights, experiment.bot(strategy).weights)
        )
        yield f"Updated [{strategy}] in {path}."
    elif files.update is not None:
        yield f"{files.update} is left as it was."


def _play(trials: Trials, before: Variant, budget: int, files: _Files) -> Outcome:
    experiment, start, free, opponents, origin = (
        trials.experiment,
        trials.start,
        trials.free,
        trials.opponents,
        trials.origin,
    )
    experiment.runner.progress.expect(budget + 2 * trials.usual_games(before))
    best = optimise(origin, trials.score, trials.guide, budget, experiment.settings.seed, MOST_WEIGHT)
    experiment.record.deals = 0
    tuned = trials.bot(TUNED, best)
    measured = experiment.measure([before, trials.variant(experiment, tuned)], _confirmed)
    measured.judge(measured.keys(BASE, "win_rate_gain"), 0.0)

    changed = strategy_file.differing(tuned.weights, experiment.bot("default").weights)
    text = strategy_file.strategy_text(files.name, {"about": f"{start.label}, tuned", **changed})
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
    findings = [_finding(trials, measured, best != origin)]
    if opponents:
        findings.append(f"It played against {numbers.joined([each.label for each in opponents])}.")
    confirmed = _is_clear(measured.row(BASE, TUNED, f"{trials.aim}_gain"))
    try:
        findings += [] if experiment.runner.interrupted else _store(experiment, files, start, tuned, text, confirmed)
    except (OSError, InputError) as error:
        cause = f"Cannot write the strategy: {error.strerror}." if isinstance(error, OSError) else str(error)
        experiment.runner.save_error = InputError(f"{cause} The answer holds it, to copy into a bots.toml.")
    meta = {
        "bots": [start.label],
        "opponents": [each.label for each in opponents],
        "weights": dict(tuned.weights),
        "bots_toml": text,
        "confirmed": confirmed,
    }
    chart = Dots("", "Win rate on fresh deals", Style.RATE, labels, {"": rates.rows}, fair)
    return Outcome(f"{start.label}, tuned", before, measured, findings, tables, [chart], meta=meta)


def plan(
    experiment: Experiment,
    bot: str,
    opponent: Sequence[str],
    weight: Sequence[str],
    keep: Sequence[str],
    budget: int | None,
    name: str,
    output: PathLike | None,
    update: PathLike | None,
) -> Plan:
    added, updated = (None if path is None else writable_file(path, "the strategy") for path in (output, update))
    files = _Files(name.lower(), added, updated)
    if not ID.fullmatch(files.name):
        raise InputError(f"A strategy's name is up to 40 letters, digits, _ and -, not {quoted(name)}.")
    if added is not None:
        if files.name in BUILT_IN_BOTS:
            raise InputError(f"The name {files.name} is taken by a built-in bot. Choose another with --name.")
        strategy_file.check_room(experiment.game, added, files.name)
    start, free = experiment.bot(bot), _free_weights(experiment, bot, weight, keep)
    if experiment.together and opponent:
        raise InputError("All seats win or lose together here, so there is no --opponent.")
    if updated is not None:
        strategy = _strategy_name(experiment, bot)
        strategy_file.check_holds(updated, strategy, experiment.strategies[strategy])
    rivals = [] if experiment.together else opponent or named_strategies(experiment.game, experiment.strategies)
    trials = Trials(experiment, start, free, list(map(experiment.bot, rivals)))
    before = trials.variant(experiment, trials.bot(START, trials.origin))
    games = _BUDGET_IN_RUNS * trials.usual_games(before) if budget is None else whole("--budget", budget, 1, MOST_GAMES)
    return Plan([before], partial(_play, trials, before, games, files))


QUESTION = Question("tune", plan, study_keys=None, positional="bot", ignores=["tolerance", "robust"])
