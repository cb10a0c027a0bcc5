"""Asks a question: checks the options, plays, and wraps the outcome with what it rests on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Any

from analyzer.answer import FORMAT, Answer, Interrupted, OutputError
from analyzer.engine.executor import Executor
from analyzer.engine.runner import Runner
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment import robustness
from analyzer.experiment.context import Experiment
from analyzer.experiment.provenance import stand_in_line
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.inputs.catalog import GameName, find_game
from analyzer.inputs.folder import read_folder
from analyzer.inputs.rules import Rules
from analyzer.inputs.settings import Settings, read_settings
from analyzer.render import numbers
from analyzer.render.progress import Reporter
from analyzer.render.view import Row, View
from analyzer.version import __version__


def _executor(settings: Settings) -> Executor:
    if settings.cluster is None:
        return Executor(settings.jobs, settings.compiled)
    if not settings.compiled:
        raise InputError("--no-compile plays on this machine, so it cannot go with --cluster.")
    from analyzer.engine.cluster import DaskExecutor

    return DaskExecutor(settings.cluster)


@contextmanager
def experiment_on(game: GameName, options: Mapping[str, Any]) -> Iterator[Experiment]:
    found, settings = find_game(game), read_settings(options)
    folder, store = read_folder(found, settings.rules), None
    with ExitStack() as stack:
        reporter = stack.enter_context(closing(Reporter(settings.progress)))
        runner = stack.enter_context(closing(Runner(_executor(settings), reporter)))
        if settings.save is not None:
            from analyzer.store.saving import open_store

            store = stack.enter_context(open_store(settings.save, found, runner))
        yield Experiment(found, settings, folder, runner, store=store)


def meta_of(experiment: Experiment, variant: Variant, deals: int) -> dict[str, Any]:
    rules = variant.rules
    return {
        "format": FORMAT,
        "game": experiment.game.name,
        "players": rules.book.players,
        "seed": experiment.settings.seed,
        "games": deals * variant.schedule.games_per_deal,
        "deals": deals,
        "unfinished": experiment.record.unfinished,
        "bots": [bot.label for bot in variant.bots],
        "rules_hash": rules.hash,
        "version": __version__,
        "stand_ins": rules.stand_in_tables + rules.stand_in_options,
    }


def details_of(experiment: Experiment, meta: Mapping[str, Any]) -> str:
    settings, record = experiment.settings, experiment.record
    games = numbers.counted(meta["games"], "game") + f" ({record.games:,} in all)" * (record.games > meta["games"])
    varied = {change.partition("=")[0].lower() for label in meta.get("variants", ())[:1] for change in label.split(";")}
    parts = [numbers.counted(meta["players"], "player")] * ("players" not in varied) + [games]
    parts += [f"bot{'s' * (len(meta['bots']) > 1)} {', '.join(meta['bots'])}"] * ("bot" not in varied)
    parts += [f"with {name}" for name in settings.always] + [f"without {name}" for name in settings.never]
    parts += ["edited rules"] * (settings.rules is not None) + list(settings.changes)
    return " · ".join([*parts, f"seed {meta['seed']}"])


def cautions(experiment: Experiment, rules: Rules) -> list[str]:
    record, lines = experiment.record, []
    if experiment.runner.interrupted:
        lines.append(f"Interrupted: this is the answer so far, from {numbers.counted(record.games, 'game')}.")
    elif record.widest and experiment.settings.precision:
        reached, wanted = numbers.points(record.widest, 2), numbers.points(experiment.settings.precision, 2)
        lines.append(f"The limit on games stopped play at ±{reached}, short of the ±{wanted} asked for.")
    if record.unfinished:
        lines.append(
            f"{record.unfinished:,} of {record.games:,} games did not finish. Nobody wins them, which lowers win rates."
        )
    return lines + stand_in_line(rules)


def answer_of(experiment: Experiment, outcome: Outcome, more_rows: Sequence[Row] | None) -> Answer:
    meta = meta_of(experiment, outcome.variant, experiment.record.deals) | outcome.meta
    meta |= {name: value for name in ("precision", "tolerance") if (value := getattr(experiment.settings, name))}
    meta |= {"interrupted": True} if experiment.runner.interrupted else {}
    view = View(
        f"{experiment.game.title}: {outcome.title}", details_of(experiment, meta), outcome.tables, outcome.charts
    )
    findings = outcome.findings + cautions(experiment, outcome.variant.rules)
    return Answer(meta, findings, view, [*outcome.rows, *(more_rows or ())], top=experiment.settings.top)


def play(experiment: Experiment, plan: Plan) -> Outcome:
    """Checks the plan's variants, opens the saved run of them, and plays."""
    if experiment.store is None:
        plan.check()
    else:
        experiment.store.declare(plan.variants)
    return plan.play()


def answer(experiment: Experiment, question: Question, arguments: Mapping[str, Any]) -> tuple[Answer, Outcome]:
    planner = partial(question.plan, **arguments)
    outcome = play(experiment, planner(experiment))
    robust = robustness.challenge(experiment, planner, outcome) if experiment.settings.robust else None
    return answer_of(experiment, outcome, robust), outcome


def warn(experiment: Experiment) -> None:
    for warning in (*experiment.folder.warnings, *experiment.rules.warnings):
        experiment.runner.progress.note(f"Note: {warning}")


def ask(question: Question, game: GameName, options: Mapping[str, Any], /, **arguments: Any) -> Answer:
    with experiment_on(game, options) as experiment:
        warn(experiment)
        found, _ = answer(experiment, question, arguments)
    if experiment.runner.save_error is not None:
        raise OutputError(str(experiment.runner.save_error), found)
    if experiment.runner.interrupted:
        raise Interrupted(found)
    if experiment.settings.plot is not None:
        found.plot(experiment.settings.plot)
    return found
