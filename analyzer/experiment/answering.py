"""Asks a question: checks the options, plays, and wraps the outcome with what it rests on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from analyzer.answer import FORMAT, Answer, Interrupted, OutputError
from analyzer.engine.executor import Executor
from analyzer.engine.runner import Runner
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment import cautions
from analyzer.experiment.commands import Request
from analyzer.experiment.context import Experiment
from analyzer.experiment.following import BlockRunner, follower
from analyzer.experiment.ignored import flag_of, is_given, key_of, option_notes, repeat_notes
from analyzer.experiment.mistakes import mistake_caution, mistake_notes
from analyzer.experiment.provenance import stand_in_line
from analyzer.experiment.question import Outcome, Question
from analyzer.experiment.robustness import Robustness, challenge
from analyzer.experiment.skill_levels import SkillLevels, across_levels, check_levels
from analyzer.inputs.bots import Bot
from analyzer.inputs.catalog import GameName, as_typed, find_game
from analyzer.inputs.folder import read_folder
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
        kind = Runner if follower.get() is None else BlockRunner
        runner = stack.enter_context(closing(kind(_executor(settings), reporter)))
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
        "methods": {bot.label: bot.method for bot in variant.bots},
        "rules_hash": rules.hash,
        "version": __version__,
        "stand_ins": rules.stand_in_tables + rules.stand_in_options,
    }


def _bots_of(experiment: Experiment, outcome: Outcome, more: Sequence[Row] = ()) -> dict[str, Bot]:
    """By label: those of the first variant, and those that `meta` or the variant of a row names."""
    bots = {bot.label: bot for bot in outcome.variant.bots}
    changes = (change for row in (*outcome.rows, *more) for change in row.variant.split(";"))
    varied = (change.partition("=")[2] for change in changes if change.lower().startswith("bot="))
    for label in dict.fromkeys([*outcome.meta.get("bots", ()), *varied]):
        if label not in bots:
            with suppress(InputError):
                bots[label] = experiment.bot(label)
    return bots


def _details(experiment: Experiment, outcome: Outcome, meta: Mapping[str, Any]) -> str:
    settings, played, parts = experiment.settings, experiment.record.games, []
    if "players" not in outcome.varied:
        parts.append(numbers.counted(meta["players"], "player"))
    parts.append(numbers.counted(meta["games"], "game") + (f" ({played:,} in all)" if played > meta["games"] else ""))
    if meta["games"] > meta["deals"]:
        parts.append(numbers.counted(meta["deals"], "deal"))
    titles = {label: bot.title for label, bot in _bots_of(experiment, outcome).items()}
    if "bot" not in outcome.varied or set(titles) != set(titles.values()):
        bots = [titles.get(label, label) for label in (titles if "bot" in outcome.varied else meta["bots"])]
        parts.append(f"{'bots' if len(bots) > 1 else 'bot'} {', '.join(bots)}")
    parts += [f"with {name}" for name in settings.always] + [f"without {name}" for name in settings.never]
    if settings.rules is not None:
        parts.append("edited rules")
    changes = [change for change in settings.changes if key_of(change) not in outcome.varied]
    return " · ".join([*parts, *changes, f"seed {meta['seed']}"])


@dataclass(frozen=True)
class Reply:
    """An answer, and the parts that it was made from."""

    request: Request
    answer: Answer
    outcome: Outcome
    findings: list[str]
    """Without those of `--robust`, and without the line on stand-ins."""
    robust: Robustness | None
    squeeze: str
    """`ceiling`, `floor` or nothing."""
    levels: SkillLevels | None
    games: int
    """All that were played for it."""


def answer(experiment: Experiment, request: Request) -> Reply:
    plan = request.plan(experiment)
    experiment.note(mistake_notes(experiment))
    if by_level := experiment.settings.levels and request.question.takes_levels:
        check_levels(experiment, request)
    if experiment.store is None:
        plan.check()
    else:
        experiment.store.declare(plan.variants)
    outcome = plan.play()
    takes_robust = "robust" not in request.question.ignores
    robust = challenge(experiment, request, outcome) if takes_robust and experiment.settings.robust else None
    levels = across_levels(experiment, request, outcome) if by_level else None

    meta = (
        meta_of(experiment, outcome.variant, experiment.record.deals) | outcome.meta | (robust.meta if robust else {})
    )
    meta |= levels.meta if levels else {}
    meta |= {name: value for name in ("precision", "tolerance") if (value := getattr(experiment.settings, name))}
    meta |= {"interrupted": True} if experiment.runner.interrupted else {}
    found = [*cautions.no_wins(outcome), *outcome.findings, *cautions.close_calls(experiment, outcome)]
    limits = [
        *cautions.squeezed(experiment, outcome, request),
        *cautions.untuned(experiment, outcome, request),
        *cautions.unplayed(experiment),
        *mistake_caution(experiment),
    ]
    more = robust or Robustness()
    rows, tables, charts, told = outcome.rows, outcome.tables, outcome.charts, found
    if levels is not None and levels.claims:
        rows, tables, charts, told = levels.rows, levels.tables, levels.charts, [*cautions.no_wins(outcome)]
    meta["methods"] = {label: bot.method for label, bot in _bots_of(experiment, outcome, rows + more.rows).items()}
    findings = [
        *told,
        *(levels.findings if levels else ()),
        *more.findings,
        *limits,
        *stand_in_line(outcome.variant.rules, takes_robust),
    ]
    title, details = f"{experiment.game.title}: {outcome.title}", _details(experiment, outcome, meta)
    view = View(title, details, [*tables, *more.tables], [*charts, *more.charts])
    whole = Answer(meta, findings, view, rows + more.rows, top=experiment.settings.top)
    own = [*found, *(levels.findings if levels else ()), *limits]
    squeeze = cautions.squeeze_of(experiment, outcome)
    return Reply(request, whole, outcome, own, robust, squeeze, levels, experiment.record.games)


def warn(experiment: Experiment) -> None:
    """Passes on what there is to say of the user's rules."""
    experiment.note([*experiment.folder.warnings, *experiment.rules.warnings])
    experiment.note(repeat_notes(experiment.game, "--set", experiment.settings.changes))


def ask(question: Question, game: GameName, options: Mapping[str, Any], /, **arguments: Any) -> Answer:
    ignored = [*question.ignores, *(() if question.takes_levels else ("levels",))]
    unused = [name for name in ignored if is_given(options.get(name))]
    options = {name: value for name, value in options.items() if name not in unused}
    with experiment_on(game, options) as experiment:
        warn(experiment)
        experiment.note(
            [*option_notes(options), *(f"{flag_of(name)} has no effect on {question.name}." for name in unused)]
        )
        reply = answer(experiment, Request(question, as_typed(game, experiment.game), arguments, options))
        found = reply.answer if (follow := follower.get()) is None else follow(experiment, reply)
    if experiment.runner.save_error is not None:
        raise OutputError(str(experiment.runner.save_error), found)
    if experiment.runner.interrupted:
        raise Interrupted(found)
    if experiment.settings.plot is not None:
        found.plot(experiment.settings.plot)
    return found
