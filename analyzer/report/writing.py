"""All of it, as a document to hand round."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from analyzer.answer import FORMAT, Answer, Interrupted, OutputError
from analyzer.errors import InputError
from analyzer.experiment.answering import answer, experiment_on, warn
from analyzer.experiment.commands import Request
from analyzer.experiment.context import Experiment
from analyzer.experiment.ignored import option_notes
from analyzer.inputs.catalog import GameName, as_typed, find_game, installed_game
from analyzer.inputs.changes import listed
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults
from analyzer.inputs.facts import facts_of
from analyzer.inputs.folder import STUDY, read_folder
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import DEFAULT_TOLERANCE, Options, PathLike, read_settings
from analyzer.inputs.study import Item, Study, parse_study, read_study
from analyzer.questions import calibrate, ladder
from analyzer.render.view import Row, View
from analyzer.report import document, folder, summary
from analyzer.report.asked import Asked
from analyzer.report.studies import default_study, study_keys, study_questions
from analyzer.report.versions import Versions
from analyzer.version import __version__
from sims.core import Game

_LADDER_GAMES = 4000
_NOT_FOR_THE_CHECKS = ("bot", "players", "tolerance", "precision", "robust", "robust_games", "levels", "top")


def report(
    game: GameName,
    output: PathLike,
    study: PathLike | None = None,
    markdown: bool = False,
    against: PathLike | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Asks a study's questions, and writes `index.html` with its tables as CSV. `game` may be a study file.

    `games` makes a quick draft. `markdown` also writes README.md with its charts. `against` is an earlier version of
    the rules, and adds what has changed since.
    """
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    given |= {"progress": options.get("progress", True)}
    for name in given.keys() & {"save", "plot"}:
        raise InputError(f"A report takes no {name}: ask the single question for that.")
    found, plan = _game_and_study(game, study, given)
    target, shared = user_path(output), _options(plan.options, None, given)
    questions, shown = study_questions(), as_typed(game, found)
    items = sorted(plan.items, key=lambda item: questions[item.ask].chapter)
    requests = {
        item.place: Request(questions[item.ask], shown, item.arguments, _options(plan.options, item, given))
        for item in plan.items
    }
    plain = {name: value for name, value in shared.items() if name not in _NOT_FOR_THE_CHECKS}
    rungs = Request(ladder.QUESTION, shown, {"rollouts": [0]}, plain | {"games": given.get("games", _LADDER_GAMES)})
    checks = {"The skill ladder": rungs}
    if facts_of(found):
        checks["Known facts"] = Request(calibrate.QUESTION, shown, {}, plain | {"games": given.get("games")})

    with experiment_on(found, shared) as experiment:
        experiment.note(plan.notes)
        experiment.variant()
        ladder.stored_rungs(found)
        _check(experiment, requests)
        versions = None if against is None else Versions.of(experiment, user_path(against))
        folder.check_target(target, markdown)
        asked: list[Asked] = []
        checked: list[Asked] = []
        interrupted = False
        try:
            for number, item in enumerate(items, start=1):
                request = requests[item.place]
                experiment.runner.progress.note(f"Question {number} of {len(items)}: {request.command}")
                _ask(experiment, request, item.title, asked, versions)
            for title, request in checks.items():
                _ask(experiment, request, title, checked)
        except KeyboardInterrupt:
            if not asked:
                raise
            interrupted = True
        draft = experiment.settings.games if "games" in given else None
        content = summary.compose(experiment, plan.title, asked, checked, versions, draft, interrupted)
        experiment.runner.progress.note("Drawing the charts.")
    try:
        written = folder.write(folder.folder_for(target, not interrupted), document.contents_of(content, markdown))
    except OSError as error:
        unwritten = _answer(found, content, asked, [], shared)
        raise OutputError(f"Cannot write the report to {target}: {error.strerror}.", unwritten) from None
    result = _answer(found, content, asked, written, shared)
    if interrupted:
        raise Interrupted(result)
    return result


@contextmanager
def _experiment_for(study: Experiment, request: Request) -> Iterator[Experiment]:
    """It shares the study's notes, so that each is said once."""
    with experiment_on(study.game, request.options) as experiment:
        experiment.record.notes = study.record.notes
        yield experiment


def _ask(study: Experiment, request: Request, title: str, asked: list[Asked], versions: Versions | None = None) -> None:
    """Adds the reply to `asked`, even that of a question which Ctrl-C cut short."""
    with _experiment_for(study, request) as experiment:
        asked.append(Asked(title, answer(experiment, request), experiment.together))
        if experiment.runner.interrupted:
            raise KeyboardInterrupt
        if versions is not None:
            asked[-1] = replace(asked[-1], shift=versions.shift(experiment, asked[-1].reply))


def _game_and_study(game: GameName, study: PathLike | None, given: Mapping[str, Any]) -> tuple[Game, Study]:
    if not isinstance(game, Game) and os.fspath(game).lower().endswith(".toml"):
        if study is not None:
            raise InputError("Give a study file once: in the game's place, or with --study.")
        plan = read_study(user_path(game), study_keys())
        try:
            return installed_game(plan.game or ""), plan
        except InputError as error:
            hint = "A study names an installed game. For a game's folder, use: playtest report FOLDER --study FILE"
            raise InputError(f"{game}: {error} {hint}") from None
    found = find_game(game)
    path = read_folder(found, read_settings(given).rules).study if study is None else user_path(study)
    if path is None:
        text = default_study(found)
        return found, parse_study(Document(STUDY, text, tomllib.loads(text)), Path(), study_keys())
    plan = read_study(path, study_keys())
    if plan.game is not None and plan.game.lower() not in (found.name, found.name.split("-")[0]):
        raise InputError(f"{path} is a study of {plan.game!r}, not of {found.name}.")
    return found, plan


def _options(study: Mapping[str, Any], item: Item | None, given: Mapping[str, Any]) -> dict[str, Any]:
    """The command's options go before the study's heading, and a question's own before both. Changes add up."""
    options = {"tolerance": f"{DEFAULT_TOLERANCE:.0%}", "seed": 0, **study, **given}
    if item is not None and not study_questions()[item.ask].about_fairness:
        del options["tolerance"]
    own = {} if item is None else item.options
    options |= own
    options["set"] = [change for source in (study, given, own) for change in listed(source.get("set"))]
    if "games" in given:
        options |= {"games": given["games"], "precision": None, "robust_games": None}
    return options


def _check(study: Experiment, requests: Mapping[str, Request]) -> None:
    """Plans every question before it builds all the variants of any, so that a typo in the last is found at once."""
    faults, plans = Faults("The study has"), {}
    for place, request in requests.items():
        try:
            with _experiment_for(study, request) as experiment:
                plans[place] = request.plan(experiment)
                warn(experiment)
                # A budget for --robust in the study's heading is meant for the questions that use it.
                experiment.note(option_notes({**request.options, "robust_games": None}))
        except InputError as error:
            faults.add(place, error)
    faults.raise_any()
    for place, plan in plans.items():
        try:
            plan.check()
        except InputError as error:
            faults.add(place, error)
    faults.raise_any()
    options = [request.options for request in requests.values()]
    if any(each.get("robust_games") for each in options) and not any(each.get("robust") for each in options):
        study.note(["robust_games has no effect, since no question has robust = true."])


def _answer(
    game: Game, content: document.Report, asked: list[Asked], written: list[Path], options: Mapping[str, Any]
) -> Answer:
    rows = [(each.name, *row) for each in asked for row in each.reply.answer.rows]
    view = View(content.title, f"{content.details} · {content.colophon}")
    first = asked[0].reply.answer.meta
    meta = {"format": FORMAT, "game": game.name, "seed": options["seed"], "version": __version__}
    meta |= {
        "rules_hash": first["rules_hash"],
        "stand_ins": first["stand_ins"],
        "files": [path.name for path in written],
    }
    findings = [content.opening, *(line for finding in content.findings for line in finding.lines())]
    findings += [f"{note.lead} {note.text}" for note in content.notes]
    findings += [*content.rests_on, *(f"Wrote {path}" for path in written[:1])]
    return Answer(meta, findings, view, rows, ("question", *Row._fields))
