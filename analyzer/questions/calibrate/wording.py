"""The sentences, tables and charts of a comparison with real plays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.experiment.commands import set_flags
from analyzer.experiment.phrasing import capitalised
from analyzer.questions.calibrate.comparison import AGREES, DIFFERENCE, FITTED, OBSERVED, SIMULATED, TOO_FEW, Comparison
from analyzer.questions.calibrate.figures import Statistic
from analyzer.questions.calibrate.fit import Fit, Parameter
from analyzer.questions.calibrate.real_plays import RealPlays, left_out_sentence
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Column, Dots, Listing, Row, Section, Style
from analyzer.stats.calibration import FEWEST_PLAYS

_MOST_SENTENCES = 4
_PANELS = {"score": "Score", "winning_score": "Score", "score_sd": "Standard deviation", "win_rate": "Win rate"}


def _phrases(comparisons: Sequence[Comparison]) -> str:
    return numbers.joined([each.statistic.phrase for each in comparisons], 5)


def _both_sides(each: Comparison, side: str = "the simulation") -> str:
    real, played = (numbers.spoken(each.row(variant), each.statistic.style) for variant in (OBSERVED, SIMULATED))
    return f"{each.statistic.phrase} is {each.word} in {side}: {played}, against {real} in the plays"


def _tolerance(each: Comparison) -> str:
    if each.statistic.is_rate:
        return f"±{numbers.points(each.gap.tolerance, 0)}"
    return f"±{each.gap.tolerance:,.1f}"


def _more_plays(unsure: Sequence[Comparison], used: int) -> Iterator[str]:
    """Plays in all, if the further ones give each figure as often as these do."""
    for noun, is_rate in (("the scores and length", False), ("the win rates", True)):
        picked = [each for each in unsure if each.statistic.is_rate == is_rate]
        picked = [each for each in picked if not each.statistic.of_role] or picked
        if picked:
            # A figure that has its usual number of plays and is still open lies near the edge, and needs more.
            wanted = max(max(each.gap.enough, 1.5 * each.plays) * used / each.plays for each in picked)
            what = noun if is_rate and len(picked) > 1 else _phrases(picked)
            yield f"about {float(f'{wanted:.2g}'):,.0f} plays for {what}"


def comparison_findings(comparisons: Sequence[Comparison], used: int) -> list[str]:
    plays = numbers.counted(used, "play")
    differing = sorted((each for each in comparisons if each.disagrees), key=lambda each: each.gap.p_value)
    agreeing, unsure = ([each for each in comparisons if each.word == word] for word in (AGREES, TOO_FEW))
    if differing:
        lines = [f"The simulation disagrees with the {plays} on {_phrases(differing)}."]
    elif agreeing:
        lines = [f"The simulation agrees with the {plays} on {_phrases(agreeing)}, and clearly differs on nothing."]
    else:
        lines = [f"Too few to tell: with {plays}, this cannot tell whether the simulation matches your table."]
    lines += [f"{capitalised(_both_sides(each))}." for each in differing[:_MOST_SENTENCES]]
    if agreeing:
        bounds = dict.fromkeys(
            f"{_tolerance(each)} for {'a win rate' if each.statistic.is_rate else each.statistic.phrase}"
            for each in agreeing
        )
        lines.append(f"Where they agree, the difference is within {numbers.joined(list(bounds))}.")
    if unsure and (differing or agreeing):
        lines.append(f"The plays are too few to tell for {_phrases(unsure)}.")
    if unsure:
        lines.append(f"To tell, it would take {', and '.join(_more_plays(unsure, used))}.")
    return lines


def _span(parameter: Parameter) -> str:
    ends = list(dict.fromkeys(map(str, parameter.interval)))
    return " to ".join(ends) if parameter.is_numeric else numbers.joined(ends, last="or")


def _doubts(parameter: Parameter) -> Iterator[str]:
    key, last = parameter.key, len(parameter.values) - 1
    if not parameter.is_known:
        yield f"The plays do not pin down {key}: they allow {_span(parameter)}."
    elif parameter.is_skill and parameter.best in (0, last):
        way = "better" if parameter.best else "worse"
        yield f"The skill is at the end of its range: your table may play {way} still."
    elif not parameter.is_skill and parameter.is_numeric and {0, last} & set(parameter.allowed):
        yield f"For {key} the plays allow an end of the range tried, so it may lie beyond: widen --vary if you can."


def fit_findings(fit: Fit) -> list[str]:
    flags = command_line(word for bot in fit.bots for word in ("--bot", bot))
    flags = f"{flags} {set_flags(fit.changes)}".strip()
    doubts = [line for parameter in fit.parameters for line in _doubts(parameter)]
    if not fit.matches:
        worst = min(fit.comparisons, key=lambda each: (not each.disagrees, each.gap.p_value), default=None)
        why = _both_sides(worst, "that fit") if worst and worst.disagrees else "the figures do not fit together"
        return [
            f"Even the best fit disagrees with the plays, so its intervals mean little: {why}.",
            "Some other rule or card may differ from your table's (try --vary), or people play unlike this bot.",
            *doubts,
            f"The nearest, though no match, is: {flags}",
        ]
    known = [each for each in fit.parameters if each.is_known]
    if not known:
        return [*doubts, "So there is no fit to recommend."]
    values = [f"{each.key} {each.values[each.best]} (the plays allow {_span(each)})" for each in known]
    return [
        f"The best fit has {numbers.joined(values)}. On fresh deals, no figure of it clearly differs from the plays.",
        *doubts,
        f"To ask other questions of a table like yours, add: {flags}",
    ]


def no_fit_finding(has_parameters: bool, has_plays: bool) -> str:
    if not has_parameters:
        return "The fit was skipped: this bot ranks no moves, so it has no skill to fit. --vary fits rules."
    if not has_plays:
        return f"The fit was skipped: it needs a figure that at least {FEWEST_PLAYS} plays give."
    return "The fit was skipped: too few simulated games gave the figures of the plays. Raise -n."


def omissions(real: RealPlays, unmatched: Sequence[Statistic]) -> Iterator[str]:
    if real.left_out:
        yield left_out_sentence(real.left_out)
    if unmatched:
        phrases = numbers.joined([each.phrase for each in unmatched], 5)
        yield f"Skipped, as no simulated game gives it under these rules: {phrases}."


def tables_of(comparisons: Sequence[Comparison], fit: Fit | None) -> Iterator[Section | Listing]:
    for title, style in (("A typical play", Style.NUMBER), ("Win rates", Style.RATE)):
        if picked := [each for each in comparisons if each.statistic.style is style]:
            counts = [Row(*each.key(OBSERVED), each.plays, None, None, each.plays) for each in picked]
            columns = [
                Column("Plays", Style.WHOLE, counts),
                Column("Real", style, [each.row(OBSERVED) for each in picked]),
                Column("Simulated", style, [each.row(SIMULATED) for each in picked]),
                Column("Difference", style.of_difference, [each.row(DIFFERENCE) for each in picked]),
            ]
            labels = [each.statistic.label for each in picked]
            yield Section(f"{title} (the difference is simulated minus real)", "", labels, columns, focus=3)
    if fit is not None:
        lines = [
            [
                each.key,
                str(each.values[each.best]) if each.is_known else "too few to tell",
                _span(each),
                f"{each.values[0]} to {each.values[-1]}" if each.is_numeric else ", ".join(map(str, each.values)),
            ]
            for each in fit.parameters
        ]
        title = "The best fit" if fit.matches else "The nearest fit, which is no match"
        yield Listing(title, ["", "Value", "95% interval", "Tried"], lines)


def charts_of(comparisons: Sequence[Comparison], fit: Fit | None) -> Iterator[Dots]:
    """A panel for each scale."""
    panels: dict[str, list[Comparison]] = {}
    for each in comparisons:
        panels.setdefault(_PANELS.get(each.statistic.metric, each.statistic.label), []).append(each)
    for axis, picked in panels.items():
        series: dict[str, Sequence[Row | None]] = {
            "Real plays": [each.row(OBSERVED) for each in picked],
            "Simulated": [each.row(SIMULATED) for each in picked],
        }
        if fit is not None:
            fitted = {each.statistic: each.row(FITTED) for each in fit.comparisons}
            series["Best fit"] = [fitted.get(each.statistic) for each in picked]
        yield Dots("", axis, picked[0].statistic.style, [each.statistic.label for each in picked], series)
