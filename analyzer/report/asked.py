"""One question of a study, with its answer."""

from __future__ import annotations

import re
from dataclasses import dataclass

from analyzer.experiment.answering import Reply
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.question import Summary
from analyzer.inputs.rules import Rules
from analyzer.report.versions import Shift


@dataclass(frozen=True)
class Asked:
    own_title: str
    """The study's, if it gives one."""
    reply: Reply
    together: bool
    shift: Shift | None = None
    """How its main figure has moved since an earlier version of the rules."""

    @property
    def question(self) -> str:
        return self.reply.request.question.name

    @property
    def name(self) -> str:
        meta = self.reply.answer.meta
        return re.sub(r"\W+", "-", f"{self.question} {meta.get('by') or meta.get('of') or ''}".strip())

    @property
    def summary(self) -> Summary:
        return self.reply.outcome.summary

    @property
    def title(self) -> str:
        return self.own_title or self.summary.heading or capitalised(self.reply.outcome.title)

    @property
    def rules(self) -> Rules:
        return self.reply.outcome.variant.rules

    @property
    def topic(self) -> tuple[str, str, int]:
        """Questions with the same topic are about the same thing in the same game."""
        return self.summary.factor, self.rules.hash, 0 if self.reply.outcome.varied else self.rules.book.players
