"""Asks a question again under each other reading of the rules and each other bot, and says which verdicts change."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from analyzer.errors import InputError
from analyzer.inputs.shipped import shipped
from analyzer.questions import sentences
from analyzer.questions.asking import BASE, Asking, Outcome
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style

Place = tuple[str, str, str]
"""A row's variant, subject and metric."""

_MOST_SENTENCES = 12
_CLAIMS = {
    "stronger": "is stronger",
    "weaker": "is weaker",
    "unclear": "shows no clear difference",
    "within": "is within the tolerance",
    "outside": "is outside the tolerance",
    "undecided": "is undecided",
}


def alternatives(asking: Asking) -> Iterator[tuple[str, Asking]]:
    """The readings that the user has not settled, and the other sensible bots."""
    settled = {name for name, source in asking.rules.option_sources.items() if source == "user"}
    for name, changes in shipped(asking.game).readings.items():
        other = asking.changed(changes=(*changes, *asking.settings.changes))
        with suppress(InputError):
            if other.rules.hash != asking.rules.hash and not settled & {each.partition("=")[0] for each in changes}:
                yield name, other
    if len(set(asking.settings.bots)) <= 1:
        for name in asking.strategies:
            if name not in ("random", "search", *(asking.settings.bots or ["default"])):
                yield f"bot={name}", asking.changed(bots=(name,), players=asking.players)


def _state(row: Row, seen: Row) -> str:
    """A verdict of `outside` counts as changed if it has crossed to the other side."""
    crossed = row.verdict == seen.verdict == "outside" and row.metric != "win_rate" and row.estimate * seen.estimate < 0
    return "outside, the other way" if crossed else seen.verdict or ""


def _verdict_sentence(name: str, row: Row, flips: dict[str, str], tried: int) -> str:
    claim = f"{sentences.capitalised(name)} {_CLAIMS[row.verdict or '']}: this"
    if not flips:
        return f"{claim} holds under every reading and bot ({tried} tried)."
    by_state = {state: [label for label in flips if flips[label] == state] for state in flips.values()}
    parts = [f"to {state} under {numbers.joined(labels)}" for state, labels in by_state.items()]
    return f"{claim} flips {'; and '.join(parts)}."


def _range_sentence(name: str, seen: dict[str, Row]) -> str:
    low, high = (pick(seen, key=lambda label: seen[label].estimate) for pick in (min, max))
    ends = [f"{numbers.spoken(seen[label], Style.RATE)} under {label}" for label in (low, high)]
    return f"Over the other readings and bots, {name} wins from {ends[0]} to {ends[1]}."


def challenge(asking: Asking, question: Callable[[Asking], Outcome], outcome: Outcome) -> None:
    """Adds to `outcome`: rows under `robust:<reading>`, a table, and a sentence for each finding."""
    judged = [row for row in outcome.rows if row.verdict]
    watched = {row[:3]: row for row in judged or [row for row in outcome.rows if row.metric == "win_rate"]}
    others = []
    for label, other in alternatives(asking):
        with suppress(InputError):  # The question does not apply: `compare` takes no bot, a reading has no pets.
            other.rehearse(question)
            others.append((label, replace(other, prefix=f"robust:{label};")))
    asking.runner.progress.expect(asking.record.games * len(others))
    seen: dict[str, dict[Place, Row]] = {}
    with suppress(KeyboardInterrupt):
        for label, other in others:
            found = question(other).rows
            if not asking.runner.interrupted:
                seen[label] = {row[:3]: row for row in found if row[:3] in watched}
    if not seen:
        outcome.findings += ["There is no other reading or bot to try."] * (not asking.runner.interrupted)
        return
    flips = {
        key: {
            label: _state(row, rows[key])
            for label, rows in seen.items()
            if key in rows and _state(row, rows[key]) != (row.verdict or "")
        }
        for key, row in watched.items()
    }
    for label, rows in seen.items():
        outcome.rows += [
            row._replace(variant=f"robust:{label}" + f";{row.variant}" * (row.variant != BASE)) for row in rows.values()
        ]
    outcome.tables = [*outcome.tables, _listing(outcome, list(watched.values()), seen, flips)]
    told = sorted(watched.values(), key=lambda row: row.verdict not in sentences.CLEAR)
    for row in told[:_MOST_SENTENCES]:
        under = {label: rows[row[:3]] for label, rows in seen.items() if row[:3] in rows}
        name = outcome.names(row).replace("The team", "the team")
        if under:
            outcome.findings.append(
                _verdict_sentence(name, row, flips[row[:3]], len(under))
                if row.verdict
                else _range_sentence(name, under)
            )
    if rest := told[_MOST_SENTENCES:] if judged else []:
        outcome.findings.append(
            f"Of the other {len(rest):,} verdicts, {sum(bool(flips[row[:3]]) for row in rest):,} flip somewhere."
        )
    outcome.meta["robust"] = {
        "tried": list(seen),
        "flips": [
            {"variant": key[0], "subject": key[1], "metric": key[2], "under": under}
            for key, under in flips.items()
            if under
        ],
    }


def _listing(
    outcome: Outcome,
    watched: Sequence[Row],
    seen: dict[str, dict[Place, Row]],
    flips: dict[Place, dict[str, str]],
) -> Listing:
    def cell(label: str) -> str:
        if not watched[0].verdict:
            return "; ".join(numbers.spoken(row, Style.RATE) for row in list(seen[label].values())[:4])
        changed = [f"{outcome.names(row)}: {flips[row[:3]][label]}" for row in watched if label in flips[row[:3]]]
        return numbers.joined(changed, 4) or "none"

    header = "Verdicts that change" if watched[0].verdict else "Win rate"
    return Listing(
        "Under other readings and bots", ["Reading or bot", header], [[label, cell(label)] for label in seen]
    )
