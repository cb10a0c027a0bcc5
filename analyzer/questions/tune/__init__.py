"""How well can this strategy be played?"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from analyzer.answer import Answer
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment import strategy_file
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.experiment.trials import Trials
from analyzer.inputs.bots import (
    MOST_WEIGHT,
    RESTRICTIONS,
    Bot,
    dials_of,
    is_aimless,
    is_built_in,
    named_strategies,
    own_bots_file,
    settings_of,
)
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import MOST_GAMES, Names, PathLike, names, whole
from analyzer.questions.tune import self_play
from analyzer.questions.tune.gains import START, TUNED, against_tree, direction, finding, read_gains
from analyzer.questions.tune.keeping import Files, files_for
from analyzer.questions.tune.pruning import pruned
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Section, Story, Style
from analyzer.stats.optimise import Point, optimise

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
    write: bool = False,
    **options: Any,
) -> Answer:
    """Tunes a strategy's weights against some opponents, and confirms the gain on fresh deals.

    `meta["bots_toml"]` holds the tuned strategy under `name`; `output` is a bots.toml to add it to. `update` is one in
    which the strategy itself takes the new weights, if the gain is confirmed; with `write`, that is the game's
    own. A game's `features` are tuned by self-play.
    """
    own = {"bot": bot, "opponent": names(opponent), "weight": names(weight), "keep": names(keep), "budget": budget}
    return ask(QUESTION, game, options, **own, name=name, output=output, update=update, write=write)


def _strategy_name(experiment: Experiment, spec: str) -> str:
    return match("bot", spec.partition(":")[0], experiment.strategies)


def _free_weights(experiment: Experiment, bot: str, asked: Sequence[str], kept: Sequence[str]) -> list[str]:
    """Those asked for; or those set in the bot as typed; or all but those that make the strategy what it is."""
    game, strategy = experiment.game, _strategy_name(experiment, bot)
    if is_built_in(experiment.strategies, strategy) or not (game.weights and game.has_heuristic):
        hint = "" if game.has_heuristic else " Give the game some features: what matters in a position."
        raise InputError(f"The bot {strategy} has no weights to tune.{hint}")

    def known(typed: Sequence[str]) -> list[str]:
        return [match(f"bot weight of {game.name}", each, game.weights) for each in typed]

    not_weights = {*dials_of(game), *RESTRICTIONS} - set(game.weights)
    typed = known([each for each in settings_of(bot) if each.lower() not in not_weights])
    unpinned = [each for each in game.weights if strategy == "default" or each not in experiment.strategies[strategy]]
    wanted = known(asked) or typed or unpinned or game.weights
    free = [each for each in dict.fromkeys(wanted) if each not in known(kept)]
    if not free:
        raise InputError("--keep leaves no weight to tune.")
    return free


def _by_features(trials: Trials) -> bool:
    return trials.experiment.game.features is not None and len(trials.free) > 1


def _search(trials: Trials, budget: int, own_rivals: bool) -> tuple[Point, list[str]]:
    """The best weights, and findings on those that matter little."""
    experiment = trials.experiment
    if not _by_features(trials):
        return optimise(trials.origin, trials.score, trials.guide, budget, experiment.settings.seed, MOST_WEIGHT), []
    spreads = self_play.spreads_of(trials)
    return pruned(trials, self_play.fitted(trials, spreads, budget, own_rivals), spreads, budget, own_rivals)


def _play(trials: Trials, before: Variant, budget: int, files: Files, own_rivals: bool, tree: Bot | None) -> Outcome:
    """`tree` is the bot as it plays now, if it has no weights yet."""
    experiment, start, free, opponents, origin = (
        trials.experiment,
        trials.start,
        trials.free,
        trials.opponents,
        trials.origin,
    )
    experiment.runner.progress.expect(budget + 2 * trials.usual_games(before))
    experiment.runner.prepare(before)
    best, on_weights = _search(trials, budget, own_rivals)
    experiment.record.deals = 0
    tuned = trials.bot(TUNED, best)
    measured = experiment.measure([before, trials.variant(experiment, tuned)], read_gains)
    measured.judge(measured.keys(BASE, "win_rate_gain"), 0.0)

    changed = strategy_file.differing(tuned.weights, experiment.bot("default").weights)
    first_weights = tree is not None and files.output is None and files.name == TUNED
    entries: dict[str, float | str] = {**changed} if first_weights else {"about": f"{start.label}, tuned", **changed}
    text = strategy_file.strategy_text(files.strategy if first_weights else files.name, entries)
    rates = Column("Win rate", Style.RATE, measured.column(BASE, (START, TUNED), "win_rate"))
    gains = Column("Gain", Style.POINTS, measured.column(BASE, (START, TUNED), "win_rate_gain"))
    scores = Column("Score", Style.NUMBER, measured.column(BASE, (START, TUNED), "score"))
    labels = [start.label if tree is None else "all weights 0", TUNED]
    fair = None if experiment.together else measured.even_share()
    moves = [[key, f"{old:g}", f"{new:g}"] for key, old, new in zip(free, origin, best, strict=True)]
    tables: list[Section | Listing | Story] = [
        Section("", "Bot", labels, [rates, gains, scores], reference=fair),
        Listing("Weights", ["Weight", "Before", "Tuned"], moves),
        Story([(True, "For bots.toml"), *((False, line) for line in text.splitlines())], verbatim=True),
    ]
    findings = [finding(trials, measured, best != origin, tree is not None)]
    if opponents:
        how = "learnt by self-play, and was measured" if _by_features(trials) and not own_rivals else "played"
        findings.append(f"It {how} against {numbers.joined([each.label for each in opponents])}.")
    if opponents and experiment.players > 2 and experiment.game.sides is None:
        findings[-1] += (
            f" It held about half the seats, and the rates are for one: {numbers.percent(fair or 0)} is fair."
        )
    confirmed = direction(trials, measured) > 0
    findings += on_weights
    if first_weights and confirmed and files.update is None:
        findings.append(
            f"To keep the weights, add --write, or put the lines above in {own_bots_file(experiment.game)}."
        )
    try:
        findings += [] if experiment.runner.interrupted else files.store(experiment, tuned, text, confirmed)
    except (OSError, InputError) as error:
        cause = f"Cannot write the strategy: {error.strerror}." if isinstance(error, OSError) else str(error)
        experiment.runner.save_error = InputError(f"{cause} The answer holds it, to copy into a bots.toml.")
    meta: dict[str, Any] = {
        "bots": [start.label],
        "opponents": [each.label for each in opponents],
        "weights": dict(tuned.weights),
        "bots_toml": text,
        "confirmed": confirmed,
    }
    if tree is not None and tree.kind and not experiment.runner.interrupted:
        with suppress(KeyboardInterrupt):
            findings[2:2], more = against_tree(trials, tuned, tree)
            meta |= more
    chart = Dots("", "Win rate on fresh deals", Style.RATE, labels, {"": rates.rows}, fair)
    shown = replace(before, bots=(start, *before.bots[1:]))
    return Outcome(f"{start.label}, tuned", shown, measured, findings, tables, [chart], meta=meta)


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
    write: bool = False,
) -> Plan:
    files = files_for(experiment, _strategy_name(experiment, bot), name, output, update, write)
    start, free, tree = experiment.bot(bot), _free_weights(experiment, bot, weight, keep), None
    if experiment.together and opponent:
        raise InputError("All seats win or lose together here, so there is no --opponent.")
    usual = named_strategies(experiment.game, experiment.strategies)
    if is_aimless(experiment.game, start.weights):
        tree, start, usual = start, replace(start, kind="", settings={}, rollouts=0), ["random"]
    trials = Trials(
        experiment, start, free, [] if experiment.together else list(map(experiment.bot, opponent or usual))
    )
    before = trials.variant(experiment, trials.bot(START, trials.origin))
    games = _BUDGET_IN_RUNS * trials.usual_games(before) if budget is None else whole("--budget", budget, 1, MOST_GAMES)
    return Plan([before], partial(_play, trials, before, games, files, bool(opponent), tree))


QUESTION = Question("tune", plan, study_keys=None, positional="bot", ignores=["tolerance", "robust"])
