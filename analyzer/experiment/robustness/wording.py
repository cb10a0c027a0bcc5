"""What `--robust` found, as sentences, tables and a chart."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median

from analyzer.experiment.factors import title_of
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.robustness.alternatives import Alternative
from analyzer.experiment.robustness.claims import CHANGES, UNSURE, Claim, common_fair
from analyzer.inputs.card_sets import CardSet
from analyzer.render import numbers
from analyzer.render.view import Chart, Dots, Listing, Row, Style

_MOST_CLAIMS = 24
_MOST_CHARTED = 12
_VERBS = {
    "stronger": "is stronger",
    "weaker": "is weaker",
    "unclear": "shows no clear difference",
    "within": "is within the tolerance",
    "outside": "is outside the tolerance",
    "undecided": "is undecided",
    "helped": "is a gain",
    "hurt": "is a loss",
}


def card_sets_in(alternatives: Sequence[Alternative]) -> dict[str, CardSet]:
    return {each.label: each.card_set for each in alternatives if each.card_set}


def _others_in(alternatives: Sequence[Alternative]) -> list[str]:
    return [each.label for each in alternatives if not each.card_set]


def _word(claim: Claim, verdict: str) -> str:
    return claim.reference.words.get(verdict, verdict) if claim.reference else verdict


def _opening(claim: Claim) -> str:
    """Of a sentence on a figure without a verdict."""
    return capitalised(claim.name) + (" wins" if claim.row.metric == "win_rate" else ":")


def _statement(claim: Claim) -> str:
    word = _word(claim, claim.row.verdict or "")
    if not word:
        return f"{_opening(claim)} {numbers.spoken(claim.row, claim.style)}"
    return f"{capitalised(claim.name)} {_VERBS.get(word, word)}"


def span_of(claim: Claim, labels: Sequence[str]) -> str:
    ends = (claim.row._replace(estimate=end) for end in claim.range(labels))
    span = " to ".join(numbers.value(end, claim.style) for end in ends)
    return f"{span} {numbers.POINTS}" if span and claim.style is Style.POINTS else span


def stand_in_ending(claim: Claim, sets: dict[str, CardSet], complete: bool = True) -> str:
    """How a finding fares over the card sets."""
    changed, unsure = claim.where(CHANGES, sets), claim.where(UNSURE, sets)
    if changed:
        driver = claim.driver(sets)
        cause = f"most of all on {driver}" if driver else "though these games cannot tell on which value most"
        return f"depends on the stand-ins, {cause}"
    if unsure:
        return f"no set overturns it, but {len(unsure)} of the {len(sets)} had too few games to tell"
    if claim.row.verdict == "undecided":
        return "stays so on every set" if complete else "stays so on those sets"
    return "holds on every set" if complete else "holds on those sets"


def _on_card_sets(claim: Claim, sets: dict[str, CardSet], planned: int) -> str:
    count = f"{len(sets)} card sets" if len(sets) == planned else f"{len(sets)} of the {planned} card sets"
    ending = stand_in_ending(claim, sets, len(sets) == planned)
    ending = ending if ending.startswith("no set") else f"this {ending}"
    return f"{_statement(claim)}. Over {count} the figure runs from {span_of(claim, list(sets))}: {ending}."


def _under_others(claim: Claim, labels: Sequence[str], planned: int) -> str:
    tried = [label for label in labels if label in claim.under]
    if not claim.row.verdict:
        low, high = (pick(tried, key=lambda label: claim.under[label].estimate) for pick in (min, max))
        ends = [f"{numbers.spoken(claim.under[label], claim.style)} under {label}" for label in (low, high)]
        return f"{_opening(claim)} {f'from {ends[0]} to {ends[1]}' if len(tried) > 1 else ends[0]}."
    changed, unsure = claim.where(CHANGES, tried), claim.where(UNSURE, tried)
    doubt = f"{len(unsure)} of the {len(tried)} tried had too few games to tell"
    if changed:
        by_verdict: dict[str, list[str]] = {}
        for label in changed:
            by_verdict.setdefault(_word(claim, claim.verdict_under(label)) or "no verdict", []).append(label)
        parts = "; and ".join(f"to {verdict} under {numbers.joined(each, 5)}" for verdict, each in by_verdict.items())
        verb = "turns" if claim.row.verdict == "undecided" else "flips"
        return f"{_statement(claim)}: this {verb} {parts}{f'; {doubt}' if unsure else ''}."
    if unsure:
        return f"{_statement(claim)}: no reading or bot overturns this, but {doubt}."
    holds = "it stays so" if claim.row.verdict == "undecided" else "this holds"
    if len(tried) < planned:
        return f"{_statement(claim)}: {holds} under the {len(tried)} tried, of {planned} other readings and bots."
    return f"{_statement(claim)}: {holds} under every reading and bot ({planned} tried)."


def findings(claims: Sequence[Claim], tried: Sequence[Alternative], planned: Sequence[Alternative]) -> list[str]:
    sets, others, told = card_sets_in(tried), _others_in(tried), claims[:_MOST_CLAIMS]
    lines = [_on_card_sets(claim, sets, len(card_sets_in(planned))) for claim in told if claim.range(sets)]
    lines += [_under_others(claim, others, len(_others_in(planned))) for claim in told if claim.range(others)]
    if rest := claims[_MOST_CLAIMS:]:
        lines.append(
            f"Of the other {len(rest):,} findings, {sum(bool(each.flips) for each in rest):,} change somewhere."
        )
    if len(tried) < len(planned):
        lines.append(f"Only {len(tried)} of the {len(planned)} other card sets, readings and bots were tried.")
    return lines


def tables(claims: Sequence[Claim], tried: Sequence[Alternative]) -> list[Listing]:
    sets, others, told = card_sets_in(tried), _others_in(tried), claims[:_MOST_CLAIMS]
    columns = {
        "": [capitalised(claim.name) for claim in told],
        "As asked (95% interval)": [numbers.spoken(claim.row, claim.style) for claim in told],
    }
    if sets:
        columns[f"Over {numbers.counted(len(sets), 'card set')}"] = [span_of(claim, list(sets)) for claim in told]
        columns["Moved most by"] = [claim.driver(sets) or "" for claim in told]
    if others:
        columns[f"Over {len(others)} readings and bots"] = [span_of(claim, others) for claim in told]
    found = [Listing("How far the figures move", list(columns), list(zip(*columns.values(), strict=True)))]
    changes = [
        [label, numbers.joined(flips, 4)]
        for label in others
        if (flips := [_flip(claim, label) for claim in claims if label in claim.flips])
    ]
    if changes:
        found.append(Listing("Readings and bots that change a verdict", ["Reading or bot", "New verdicts"], changes))
    return found


def _flip(claim: Claim, label: str) -> str:
    return f"{claim.name}: {_word(claim, claim.flips[label])} at {numbers.value(claim.under[label], claim.style)}"


def charts(claims: Sequence[Claim], tried: Sequence[Alternative]) -> list[Chart]:
    """The range over the card sets beside the interval, for the findings of the first one's kind."""
    sets, first = card_sets_in(tried), claims[0]
    alike = [claim for claim in claims if claim.row.metric == first.row.metric and claim.style is first.style]
    charted = [claim for claim in alike if claim.range(sets)][:_MOST_CHARTED]
    if not charted:
        return []

    def spread(claim: Claim) -> Row:
        low, high = claim.range(sets)
        middle = median(claim.under[label].estimate for label in sets if label in claim.under)
        return claim.row._replace(estimate=middle, low=low, high=high)

    series = {
        "95% interval": [claim.row for claim in charted],
        "Range and median of the sets": list(map(spread, charted)),
    }
    labels, fair = [capitalised(claim.name) for claim in charted], common_fair(charted)
    axis = "Difference in win rate" if first.style is Style.POINTS else title_of(first.row.metric)
    return [
        Dots(
            f"On our cards, and over {numbers.counted(len(sets), 'card set')}", axis, first.style, labels, series, fair
        )
    ]
