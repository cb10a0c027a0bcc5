"""Asks a question again under each other reading of the rules and each other bot, and says which verdicts change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.question import Outcome, Plan
from analyzer.inputs.bots import BUILT_IN_BOTS
from analyzer.inputs.shipped import shipped
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style

_MOST_SENTENCES = 24
_CLAIMS = {
    "stronger": "is stronger",
    "weaker": "is weaker",
    "unclear": "shows no clear difference",
    "within": "is within the tolerance",
    "outside": "is outside the tolerance",
    "undecided": "is undecided",
}


def _alternatives(experiment: Experiment) -> Iterator[tuple[str, Experiment]]:
    """The readings that the user has not settled, and the other sensible bots."""
    settled = {name for name, source in experiment.rules.option_sources.items() if source == "user"}
    for name, changes in shipped(experiment.game).readings.items():
        other = experiment.changed(changes=(*changes, *experiment.settings.changes))
        with suppress(InputError):
            if other.rules.hash != experiment.rules.hash and not settled & {each.partition("=")[0] for each in changes}:
                yield name, other
    if len(set(experiment.settings.bots)) <= 1:
        for name in experiment.strategies:
            if name not in (*BUILT_IN_BOTS, *(experiment.settings.bots or ["default"])):
                yield f"bot={name}", experiment.changed(bots=(name,), players=experiment.players)


@dataclass
class _Claim:
    """One row of the answer, and the same row under each alternative."""

    name: str
    row: Row
    fair: float
    under: dict[str, Row] = field(default_factory=dict)

    def _state(self, row: Row) -> str:
        crossed = (row.estimate - self.fair) * (self.row.estimate - self.fair) < 0
        return (
            "outside on the other side"
            if crossed and row.verdict == self.row.verdict == "outside"
            else row.verdict or ""
        )

    @property
    def flips(self) -> dict[str, str]:
        """Too few games to decide is not a flip."""
        states = {label: self._state(row) for label, row in self.under.items()}
        return {label: state for label, state in states.items() if state not in (self.row.verdict or "", "undecided")}

    def sentence(self) -> str:
        if not self.row.verdict:
            low, high = (pick(self.under, key=lambda label: self.under[label].estimate) for pick in (min, max))
            ends = [f"{numbers.spoken(self.under[label], Style.RATE)} under {label}" for label in (low, high)]
            return f"{phrasing.capitalised(self.name)} wins from {ends[0]} to {ends[1]}."
        claim, flips, tried = (
            f"{phrasing.capitalised(self.name)} {_CLAIMS[self.row.verdict]}",
            self.flips,
            len(self.under),
        )
        unsure = sum(row.verdict == "undecided" != self.row.verdict for row in self.under.values())
        if not flips and not unsure:
            holds = "it stays so" if self.row.verdict == "undecided" else "this holds"
            return f"{claim}: {holds} under every reading and bot ({tried} tried)."
        doubt = f"undecided under {unsure} of the {tried} tried"
        if not flips:
            return f"{claim}: this flips under no reading or bot, but is {doubt}."
        by_state = {state: [label for label in flips if flips[label] == state] for state in flips.values()}
        parts = [f"to {state} under {numbers.joined(labels, 5)}" for state, labels in by_state.items()]
        verb = "turns" if self.row.verdict == "undecided" else "flips"
        return f"{claim}: this {verb} {'; and '.join(parts)}{f'; it is {doubt}' * bool(unsure)}."


def _claims(experiment: Experiment, outcome: Outcome) -> dict[tuple[str, ...], _Claim]:
    rows = [row for row in outcome.rows if row.verdict] or [row for row in outcome.rows if row.metric == "win_rate"]
    shares = ("win_rate", "win_rate_vs", "win_rate_if_split")
    return {
        row[:3]: _Claim(
            outcome.names(row), row, (row.metric in shares and row.variant != "difference") / experiment.players
        )
        for row in sorted(rows, key=lambda row: row.verdict not in phrasing.CLEAR)
    }


def _listing(claims: list[_Claim], labels: list[str]) -> Listing:
    def cell(label: str) -> str:
        if not claims[0].row.verdict:
            return "; ".join(
                numbers.spoken(claim.under[label], Style.RATE) for claim in claims[:4] if label in claim.under
            )
        return (
            numbers.joined([f"{claim.name}: {claim.flips[label]}" for claim in claims if label in claim.flips], 4)
            or "none"
        )

    header = "Verdicts that flip" if claims[0].row.verdict else "Win rate"
    return Listing(
        "Under other readings and bots", ["Reading or bot", header], [[label, cell(label)] for label in labels]
    )


def challenge(experiment: Experiment, planner: Callable[[Experiment], Plan], outcome: Outcome) -> list[Row]:
    """Adds to `outcome`: rows under `robust:<reading>`, a table, and a sentence for each finding."""
    more: list[Row] = []
    claims, others, tried = _claims(experiment, outcome), [], []
    budget, games = experiment.settings.robust_games, experiment.record.deals * outcome.variant.schedule.games_per_deal
    for label, other in _alternatives(experiment.changed(games=budget, precision=None) if budget else experiment):
        with suppress(InputError):  # The question does not apply: `compare` takes no bot, a reading has no pets.
            planner(other).check()
            others.append((label, replace(other, prefix=f"robust:{label};")))
    experiment.runner.progress.expect(experiment.record.games * (budget or games) // games * len(others))
    with suppress(KeyboardInterrupt):
        for label, other in others:
            rows = [row for row in planner(other).play().rows if row[:3] in claims]
            if experiment.runner.interrupted:
                break
            tried.append(label)
            for row in rows:
                claims[row[:3]].under[label] = row
                more.append(row._replace(variant=f"robust:{label}" + f";{row.variant}" * (row.variant != BASE)))
    told = [claim for claim in claims.values() if claim.under]
    if not told:
        outcome.findings += ["There is no other reading or bot to try."] * (not experiment.runner.interrupted)
        return more
    findings = [claim.sentence() for claim in told[:_MOST_SENTENCES]]
    if rest := told[_MOST_SENTENCES:]:
        findings.append(
            f"Of the other {len(rest):,} findings, {sum(bool(claim.flips) for claim in rest):,} flip somewhere."
        )
    flips = [dict(zip(Row._fields, claim.row[:3], strict=False), under=claim.flips) for claim in told if claim.flips]
    outcome.tables = [*outcome.tables, _listing(told, tried)]
    outcome.findings += findings
    outcome.meta["robust"] = {"tried": tried, "games": budget or games, "flips": flips, "findings": findings}
    return more
