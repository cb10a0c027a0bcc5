"""A request for an answer, and the command that makes it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.experiment.context import Experiment
from analyzer.experiment.ignored import flag_of, is_given
from analyzer.experiment.question import Plan, Question
from analyzer.inputs.draft import text_of
from analyzer.render.shell import command_line

_CHANGES_NO_ANSWER = ("jobs", "cluster", "progress", "save", "plot")


def _texts(name: str, value: Any) -> list[str]:
    """The value of each use of a flag, from any form that the Python API takes."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    if not isinstance(value, Mapping):
        return list(map(str, value if several else [value]))
    return [f"{key}={','.join(_texts('', each)) if name == 'vary' else text_of(each)}" for key, each in value.items()]


@dataclass(frozen=True)
class Request:
    """A question as it was asked."""

    question: Question
    game: str
    """As it is typed."""
    arguments: Mapping[str, Any]
    options: Mapping[str, Any]

    def plan(self, experiment: Experiment) -> Plan:
        return self.question.plan(experiment, **self.arguments)

    @property
    def command(self) -> str:
        """What to type for the same answer."""
        positional = self.question.positional
        words = ["playtest", self.question.name, self.game, *_texts("", self.arguments.get(positional, ()))]
        for name, value in {**self.arguments, **self.options}.items():
            if not is_given(value) or name in (*_CHANGES_NO_ANSWER, positional):
                continue
            flag = flag_of(name)
            words += [flag] if value is True else [word for text in _texts(name, value) for word in (flag, text)]
        return command_line(words)


def set_flags(changes: Iterable[str]) -> str:
    return command_line(word for change in changes for word in ("--set", change))
