"""`--against`: what the edits since an earlier version did to each finding, and which of them did most."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from analyzer.errors import InputError
from analyzer.experiment.answering import Reply
from analyzer.experiment.context import Experiment
from analyzer.experiment.edits import Edit, edits_between
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.robustness.claims import Claim, claims_of, foremost
from analyzer.inputs.folder import Folder, read_folder
from analyzer.render import numbers
from analyzer.render.view import Row, Style
from analyzer.stats.sensitivity import Reading, clearly_differ

_MOST_TRIED = 8
"""With more edits than this, those of one table are tried together."""
_EARLIER = "earlier"


@dataclass(frozen=True)
class Shift:
    """A question's figure that has moved most, or else the one that its concern rests on."""

    name: str
    style: Style
    before: Row | None
    now: Row
    clear: bool
    cause: str = ""

    @property
    def sentence(self) -> str:
        if self.before is None:
            return f"{capitalised(self.name)} is new in this version."
        figures = f"from {numbers.spoken(self.before, self.style)} to {numbers.spoken(self.now, self.style)}"
        what = f"The {'effect' if self.style is Style.POINTS else 'win rate'} of {self.name}"
        if not self.clear:
            return f"Nothing here has clearly moved. {what} went {figures}, which chance could explain."
        return (
            f"{what} {'rose' if self.now.estimate > self.before.estimate else 'fell'} {figures}. {self.cause}".strip()
        )


@dataclass(frozen=True)
class Versions:
    """The earlier rules. Today's bots play both versions."""

    earlier: Folder
    edits: Sequence[Edit]

    @classmethod
    def of(cls, experiment: Experiment, path: Path) -> Versions:
        earlier = replace(read_folder(experiment.game, path), strategies=experiment.folder.strategies)
        experiment.note(earlier.warnings)
        return cls(earlier, edits_between(replace(experiment, folder=earlier).rules, experiment.rules))

    def _steps(self, now: Experiment) -> Iterator[tuple[str, Experiment]]:
        """The earlier rules with each edit alone. A table whose rows come and go is swapped whole."""
        before, draft = replace(now, folder=self.earlier), self.earlier.draft
        crowded = len(self.edits) > _MOST_TRIED
        whole = dict.fromkeys(edit.table for edit in self.edits if edit.table and (crowded or not edit.changes))
        for edit in (edit for edit in self.edits if edit.table not in whole):
            yield edit.text, before.changed(changes=(*edit.changes, *now.settings.changes))
        for table in whole:
            tables = {name: rows for name, rows in draft.tables.items() if name != table}
            tables |= {name: rows for name, rows in now.folder.draft.tables.items() if name == table}
            texts = [edit.text for edit in self.edits if edit.table == table]
            words = texts[0] if len(texts) == 1 else f"The {len(texts)} edits to the {table.replace('_', ' ')}"
            yield words, replace(now, folder=replace(self.earlier, draft=replace(draft, tables=tables)))

    def _cause(self, now: Experiment, reply: Reply, claim: Claim) -> str:
        steps, before = list(self._steps(now)), claim.under[_EARLIER]
        if len(steps) == 1:
            return "" if len(self.edits) == 1 else f"{steps[0][0]} did that."
        whole, effects = claim.row.estimate - before.estimate, {}
        for words, step in steps:
            for row in (row for row in _rows(step, reply) if row[:3] == before[:3]):
                if clearly_differ(Reading(*row[3:6]), Reading(*before[3:6]), len(steps)):
                    effects[words] = (row.estimate - before.estimate) / whole, row
        if not effects or max(share for share, _ in effects.values()) <= 0:
            return "No one edit clearly did that by itself."
        words, (share, row) = max(effects.items(), key=lambda each: each[1][0])
        opening = "One edit did most of that" if share > 0.5 else "No one edit did most of that. This did more than any"
        return f"{opening}, taking it to {numbers.spoken(row, claim.style)} by itself: {words}."

    def shift(self, now: Experiment, reply: Reply) -> Shift | None:
        """For a question that judges the game. It is asked again on the same deals."""
        summary, claims = reply.outcome.summary, foremost(claims_of(reply.outcome).values())
        followed = summary.fix is None and (summary.standing or summary.concerns or summary.difficulty)
        if not (self.edits and claims and followed):
            return None
        earlier = {row[:3]: row for row in _rows(replace(now, folder=self.earlier), reply)}
        if not earlier:
            return None
        for claim in (claim for claim in claims if claim.row[:3] in earlier):
            claim.add(_EARLIER, earlier[claim.row[:3]], None)
        moved = [
            claim
            for claim in claims
            if claim.under
            and clearly_differ(Reading(*claim.row[3:6]), Reading(*claim.under[_EARLIER][3:6]), len(claims))
        ]
        moved.sort(key=lambda claim: -abs(claim.row.estimate - claim.under[_EARLIER].estimate))
        rested_on = [claim for each in summary.concerns for claim in claims if claim.row == each.row]
        claim = (*(each for each in rested_on if each in moved), *moved, *rested_on, *claims)[0]
        cause = self._cause(now, reply, claim) if moved else ""
        return Shift(claim.name, claim.style, claim.under.get(_EARLIER), claim.row, bool(moved), cause)


def _rows(experiment: Experiment, reply: Reply) -> list[Row]:
    """No rows if the rules cannot be played or the question does not apply to them, as with one edit of a pair."""
    with suppress(InputError):
        plan = reply.request.plan(experiment)
        plan.check()
        rows = plan.play().rows
        if experiment.runner.interrupted:
            raise KeyboardInterrupt
        return rows
    return []
