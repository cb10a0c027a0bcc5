"""The command that asks a question, for answers and reports to print."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from analyzer.experiment.question import Question
from analyzer.inputs.draft import text_of
from analyzer.render.shell import command_line

_CHANGES_NO_ANSWER = ("jobs", "cluster", "progress", "save", "plot")


def _texts(name: str, value: Any) -> list[str]:
    """The value of each use of a flag, from any form that the Python API takes."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    if not isinstance(value, Mapping):
        return list(map(str, value if several else [value]))
    spell = (lambda each: ",".join(_texts("", each))) if name == "vary" else text_of
    return [f"{key}={spell(each)}" for key, each in value.items()]


def command_for(question: Question, game: str, keywords: Mapping[str, Any]) -> str:
    """What to type for the answer that these arguments and options give."""
    words = ["playtest", question.name, game, *_texts("", keywords.get(question.positional, ()))]
    for name, value in keywords.items():
        flag = "-n" if name == "games" else f"--{name.rstrip('_').replace('_', '-')}"
        if value is True and name not in _CHANGES_NO_ANSWER:
            words.append(flag)
        elif value is not None and value is not False and name not in (*_CHANGES_NO_ANSWER, question.positional):
            words += [word for text in _texts(name, value) for word in (flag, text)]
    return command_line(words)


def set_flags(changes: Iterable[str]) -> str:
    return command_line(word for change in changes for word in ("--set", change))
