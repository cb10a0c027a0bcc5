"""How far a finding on page one can be trusted: across skill, across stand-ins, and against real plays."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.experiment.robustness.claims import CHANGES, UNSURE, Claim
from analyzer.experiment.robustness.wording import card_sets_in, span_of
from analyzer.experiment.skill_levels import only_step, trend_of
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Row, Style
from analyzer.report.asked import Asked
from analyzer.report.document import Check

HOLDS, DOUBTFUL, OPEN = "holds", "doubtful", "open"
_PLAYERS = {"casual": "casual", "default": "practised", "expert": "expert"}
_TRENDS = {
    "reverses": "It reverses with skill",
    "uneven": "It changes with skill",
    "grows": "It grows with skill",
    "fades": "It fades with skill",
    "holds": "It holds at every level",
}
_AGREEMENT = {"agrees": (HOLDS, "which agrees")} | dict.fromkeys(("higher", "lower"), (DOUBTFUL, "which disagrees"))


def _claim(claims: Sequence[Claim], row: Row | None) -> Claim | None:
    return next((claim for claim in claims if row is not None and claim.row[:3] == row[:3] and claim.under), None)


def _skill(asked: Asked, row: Row | None) -> tuple[str, str]:
    claims = asked.reply.levels.claims if asked.reply.levels else []
    if (claim := _claim(claims, row)) is None or len(claim.under) < len(_PLAYERS):
        return OPEN, "Not checked with weaker and stronger bots."
    trend = trend_of(claim, len(claims))
    figures = [f"{numbers.value(each, claim.style)} with {_PLAYERS[level]}" for level, each in claim.under.items()]
    unit = f", in {numbers.POINTS}" if claim.style is Style.POINTS else ""
    course = _TRENDS.get(trend, "Too few games to tell at every level")
    if step := only_step(claim, len(claims)):
        course = f"It {trend} from {_PLAYERS[step[0]]} to {_PLAYERS[step[1]]} play"
    text = f"{course}: {numbers.joined(figures)} bots{unit}."
    if trend == "reverses":
        return DOUBTFUL, text
    if all(each.verdict in CLEAR for each in claim.under.values()):
        return HOLDS, text
    return DOUBTFUL if trend in _TRENDS else OPEN, text


def _stand_ins(asked: Asked, row: Row | None) -> tuple[str, str]:
    rules, robust = asked.rules, asked.reply.robust
    if not (rules.stand_in_tables or rules.stand_in_options):
        return HOLDS, "No card or rule behind it is a guess of ours."
    guesses = "cards" if rules.stand_in_tables else "readings of the rules"
    if robust is None or (claim := _claim(robust.claims, row)) is None:
        return OPEN, f"It rests on {guesses} that we had to guess, and was not checked on others."
    sets, lines = card_sets_in(robust.tried), []
    readings = [each.label for each in robust.tried if each.is_reading]
    if sets:
        lines.append(f"On {numbers.counted(len(sets), 'other plausible card set')} it is {span_of(claim, list(sets))}")
        if changed := claim.where(CHANGES, sets):
            driver = f" It depends most on {driver}." if (driver := claim.driver(sets)) else ""
            lines[0] += f", and the verdict changes on {len(changed)}.{driver}"
        else:
            lines[0] += ", and none overturns it."
    if readings:
        flips, tried = len(claim.where(CHANGES, readings)), numbers.counted(len(readings), "other reading")
        lines.append(f"Of {tried} of the rules, {flips or 'none'} {'overturn' if flips > 1 else 'overturns'} it.")
    if rules.stand_in_tables and not sets:
        lines.append("It was not checked on other cards than those that we guessed.")
    tried_all = [*sets, *readings]
    if claim.where(CHANGES, tried_all):
        return DOUBTFUL, " ".join(lines)
    if unsure := claim.where(UNSURE, tried_all):
        doubt = f"But {len(unsure)} of these {len(tried_all)} checks were too short to confirm it."
        return OPEN, " ".join([*lines, doubt])
    return HOLDS if sets or (readings and not rules.stand_in_tables) else OPEN, " ".join(lines) or "Not checked."


def _real_plays(asked: Asked, row: Row | None, others: Sequence[Asked]) -> tuple[str, str]:
    for other in others:
        meta = other.reply.answer.meta
        if other.question != "calibrate" or not meta["plays"]["used"] or other.topic[1:] != asked.topic[1:]:
            continue
        plays = numbers.counted(meta["plays"]["used"], "real play")
        same = [each for each in meta["figures"] if row and (each["subject"], each["metric"]) == row[1:3]]
        seen = other.reply.outcome.measured.row("observed", *row[1:3]) if row and same else None
        if seen is not None and asked.question == "balance":
            state, ending = _AGREEMENT.get(same[0]["verdict"], (OPEN, "too few to confirm or refute it"))
            return state, f"In {plays} it is {numbers.spoken(seen, Style.RATE)}, {ending}."
        if meta["agrees"] is False:
            return DOUBTFUL, f"The simulation differs from {plays} in other figures."
        return OPEN, f"This figure could not be checked against the {plays}."
    return OPEN, "Not checked against games played by people."


def checks_of(asked: Asked, row: Row | None, study: Sequence[Asked]) -> list[Check]:
    return [
        Check("Across skill", *_skill(asked, row)),
        Check("Across our guesses", *_stand_ins(asked, row)),
        Check("Against real plays", *_real_plays(asked, row, study)),
    ]


def in_a_word(checks: Sequence[Check]) -> str:
    states = [check.state for check in checks]
    if DOUBTFUL in states:
        return "Uncertain"
    return ("Seen in these games only", "Partly checked", "Firm in simulation", "Firm")[states.count(HOLDS)]
