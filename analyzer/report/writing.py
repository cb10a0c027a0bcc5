"""All of it, as a document to hand round."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from analyzer.answer import FORMAT, Answer, Interrupted
from analyzer.errors import InputError
from analyzer.experiment.answering import answer, experiment_on, warn
from analyzer.experiment.commands import command_for
from analyzer.inputs.catalog import GameName, as_typed, find_game, installed_game
from analyzer.inputs.changes import listed
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults
from analyzer.inputs.folder import STUDY, read_folder
from analyzer.inputs.settings import DEFAULT_TOLERANCE, Options, PathLike, read_settings
from analyzer.inputs.study import Item, Study, parse_study, read_study
from analyzer.questions import ladder
from analyzer.render.view import Listing, Row, View
from analyzer.report import document, summary
from analyzer.report.studies import default_study, study_keys, study_questions
from analyzer.report.summary import Asked
from analyzer.version import __version__
from sims.core import Game

_LADDER_GAMES = 4000
_NOT_FOR_THE_LADDER = ("bot", "players", "tolerance", "precision", "robust", "robust_games", "top")


def report(
    game: GameName, output: PathLike, study: PathLike | None = None, markdown: bool = False, **options: Unpack[Options]
) -> Answer:
    """Asks a study's questions, and writes `index.html` with its tables as CSV. `game` may be a study file.

    `games` makes a quick draft. `markdown` also writes README.md with its charts.
    """
    given = {name: value for name, value in options.items() if value is not None and value is not False}
    given |= {"progress": options.get("progress", True)}
    for name in given.keys() & {"save", "plot"}:
        raise InputError(f"A report takes no {name}: ask the single question for that.")
    found, plan = _game_and_study(game, study, given)
    shown = as_typed(game, found)
    target = Path(output).expanduser()
    shared = _options(plan.options, None, given)
    _check(found, plan, given)
    document.check_target(target, markdown)

    asked, interrupted, questions = [], False, study_questions()
    rungs = {name: value for name, value in shared.items() if name not in _NOT_FOR_THE_LADDER}
    rungs["games"] = given.get("games", _LADDER_GAMES)
    with experiment_on(found, shared) as experiment:
        warn(experiment)
        try:
            for number, item in enumerate(sorted(plan.items, key=lambda each: questions[each.ask].chapter), start=1):
                question, settings = questions[item.ask], _options(plan.options, item, given)
                command = command_for(question, shown, item.arguments | settings)
                experiment.runner.progress.note(f"Question {number} of {len(plan.items)}: {command}")
                with experiment_on(found, settings) as one:
                    asked.append(Asked(item, *answer(one, question, item.arguments), command, one.together))
                    if one.runner.interrupted:
                        raise KeyboardInterrupt
            with experiment_on(found, rungs) as one:
                item = Item("ladder", "The skill ladder", {"rollouts": [0]}, {}, "")
                command = command_for(ladder.QUESTION, shown, item.arguments | rungs)
                skill = Asked(item, *answer(one, ladder.QUESTION, item.arguments), command, one.together)
                interrupted = one.runner.interrupted
        except KeyboardInterrupt:
            if not asked:
                raise
            skill, interrupted = None, True
        content = summary.compose(
            experiment,
            plan.title,
            asked,
            skill,
            draft=experiment.settings.games if "games" in given else None,
            interrupted=interrupted,
        )
    written = document.write(content, target, markdown)
    result = _answer(found, content, asked, written, shared)
    if interrupted:
        raise Interrupted(result)
    return result


def _game_and_study(game: GameName, study: PathLike | None, given: Mapping[str, Any]) -> tuple[Game, Study]:
    if not isinstance(game, Game) and os.fspath(game).lower().endswith(".toml"):
        if study is not None:
            raise InputError("Give a study file once: in the game's place, or with --study.")
        plan = read_study(Path(game).expanduser(), study_keys())
        try:
            return installed_game(plan.game or ""), plan
        except InputError as error:
            hint = "A study names an installed game. For a game's folder, use: playtest report FOLDER --study FILE"
            raise InputError(f"{game}: {error} {hint}") from None
    found = find_game(game)
    path = read_folder(found, read_settings(given).rules).study if study is None else Path(study).expanduser()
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


def _check(game: Game, plan: Study, given: Mapping[str, Any]) -> None:
    with experiment_on(game, _options(plan.options, None, given)) as experiment:
        experiment.variant()
    ladder.stored_rungs(game)
    faults = Faults("The study has")
    for item in plan.items:
        try:
            with experiment_on(game, _options(plan.options, item, given)) as experiment:
                study_questions()[item.ask].plan(experiment, **item.arguments).check()
        except InputError as error:
            faults.add(item.place, error)
    faults.raise_any()


def _answer(
    game: Game, content: document.Report, asked: list[Asked], written: list[Path], options: Mapping[str, Any]
) -> Answer:
    rows = [(each.name, *row) for each in asked for row in each.answer.rows]
    lines = [[verdict.question, verdict.state, verdict.sentence] for verdict in content.verdicts]
    view = View(content.title, content.details, [Listing("", ["Question", "Verdict", ""], lines)] * bool(lines))
    first = asked[0].answer.meta
    meta = {"format": FORMAT, "game": game.name, "seed": options["seed"], "version": __version__}
    meta |= {
        "rules_hash": first["rules_hash"],
        "stand_ins": first["stand_ins"],
        "files": [path.name for path in written],
    }
    findings = [*map(str, content.recommended), *content.rests_on, f"Wrote {written[0]}"]
    return Answer(meta, findings, view, rows, ("question", *Row._fields))
