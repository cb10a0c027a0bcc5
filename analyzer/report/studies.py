"""A game's default study, and the questions that a study can ask."""

from __future__ import annotations

from analyzer.experiment.question import Question
from analyzer.inputs.folder import FORMAT, STUDY
from analyzer.inputs.study import StudyKeys, entry_text
from analyzer.questions import all_questions
from sims.core import Game

_HEADING = """\
# The questions of a report: playtest report study.toml -o DIR
# A [[question]] names a command with `ask`, and takes that command's options as keys: `games` is -n, and
# `robust_games` is the budget for each other reading and bot. A key up here holds for every question.
format = {format}
game = "{game}"
{rules}tolerance = "2%"

"""


def study_questions() -> dict[str, Question]:
    """Those that a study can ask, in the order of a report's chapters."""
    return {name: question for name, question in all_questions().items() if question.study_keys is not None}


def study_keys() -> StudyKeys:
    return {name: question.study_keys or {} for name, question in study_questions().items()}


def _questions(game: Game) -> list[str]:
    """All that applies to a game which ships no study of its own."""
    return [entry_text(name, **keys) for name, question in study_questions().items() for keys in question.usual(game)]


def default_study(game: Game, in_rules_folder: bool = False) -> str:
    own = game.folder / "data" / STUDY
    rules = 'rules = "."  # the rules and cards beside this file\n' * in_rules_folder
    questions = own.read_text("utf-8") if own.exists() else "\n".join(_questions(game))
    return _HEADING.format(format=FORMAT, game=game.name, rules=rules) + questions
