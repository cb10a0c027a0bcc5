"""One module or package for each question. It has a function of its own name, and a `QUESTION`."""

from __future__ import annotations

import importlib
import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analyzer.experiment.question import Question


def question_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def all_questions() -> dict[str, Question]:
    """By name, in the order of a report's chapters."""
    found = [importlib.import_module(f"{__name__}.{name}").QUESTION for name in question_names()]
    return {question.name: question for question in sorted(found, key=lambda question: question.chapter)}
