"""Which case holds: one dominant strategy, several viable ones, or a cycle."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

from analyzer.engine.totals import Key
from analyzer.experiment.context import BASE
from analyzer.experiment.measurement import Measurement, Reference
from analyzer.experiment.screening import until_interrupted
from analyzer.questions.strategies.table import ALONE, LEAD, OVER_MIX, Mix, Table, mix_in, versus
from analyzer.stats.ranking import cycles
from analyzer.stats.verdicts import holm

DOMINANT, SEVERAL, CYCLE, UNDECIDED = "dominant", "several", "cycle", "undecided"
_VIABLE_SHARE, _WIDEST_TOLERANCE = 0.1, 0.05
_PART_OF_THE_MIX = 0.05


@dataclass
class Verdict:
    mix: Mix
    tolerance: float
    """How far a viable strategy may fall behind the mix."""
    case: str = UNDECIDED
    ways: list[list[str]] = field(default_factory=list)
    """The viable strategies, with those that play alike in one list."""
    beaten: list[str] = field(default_factory=list)
    """Clearly not viable."""
    unsure: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """Those that differ from the leader, in what they do or in being beaten; the strongest first."""
    clear_leads: dict[str, str] = field(default_factory=dict)
    circles: list[list[str]] = field(default_factory=list)
    unrivalled: bool = False
    """The leader clearly beats all the `others`, though perhaps by less than the tolerance."""
    loners: list[str] = field(default_factory=list)
    """Those that beat a table of the leader, when alone."""

    @property
    def leader(self) -> str:
        return max(self.mix, key=self.mix.__getitem__)


def _tolerance(table: Table, measured: Measurement, mix: Mix) -> float:
    """By default a tenth of what the best play wins, and at most 5 points. For a lone player, 5% of the best score."""
    metric = "score" if table.by_score else "win_rate"
    best = max((abs(row.estimate) for row in measured.column(BASE, mix, metric) if row), default=0.0)
    if table.by_score:
        return (measured.tolerance or _WIDEST_TOLERANCE) * best
    best = best if table.experiment.together else measured.tallies[BASE].win_rate
    return measured.tolerance or min(_VIABLE_SHARE * best, _WIDEST_TOLERANCE)


def _circles(table: Table, measured: Measurement, verdict: Verdict) -> list[list[str]]:
    """Marks the clear leads, of which a pair and its reverse are one comparison. A cycle runs through the mix."""
    keys = {Key(BASE, versus(a, b), LEAD): (a, b) for a, b in itertools.combinations(table.names, 2)}
    beats = []
    for key in measured.clear_of(0.0, list(keys)):
        lead = measured.figures[key].estimate.value
        winner, loser = keys[key] if lead > 0 else keys[key][::-1]
        verdict.clear_leads |= {versus(winner, loser): "stronger", versus(loser, winner): "weaker"}
        in_mix = min(verdict.mix.get(winner, 0), verdict.mix.get(loser, 0)) >= _PART_OF_THE_MIX
        beats += [(winner, loser)] if in_mix and abs(lead) > verdict.tolerance / 2 else []
    return cycles(sorted(beats, key=lambda pair: list(map(table.names.index, pair))))


def _sort_out(measured: Measurement, verdict: Verdict, alike: Callable[[str, str], bool]) -> None:
    """A strategy is viable if it clearly stays within the tolerance of the mix."""
    keys = {name: Key(BASE, name, OVER_MIX) for name in measured.ranked(BASE, OVER_MIX)}
    tested = {name: measured.figures[key].estimate for name, key in keys.items() if verdict.mix.get(name) != 1}
    sure = dict(
        zip(tested, holm([each.p_value(-verdict.tolerance) for each in tested.values()], measured.alpha), strict=True)
    )
    for name in sorted(keys, key=lambda name: -verdict.mix.get(name, 0)):
        if not sure.get(name, True):
            word = "undecided"
            verdict.unsure.append(name)
        elif name in tested and tested[name].value < -verdict.tolerance:
            word = "outside"
            verdict.beaten.append(name)
        elif way := next((way for way in verdict.ways if alike(way[0], name)), None):
            word = "within"
            way.append(name)
        else:
            word = "within"
            verdict.ways.append([name])
        measured.verdicts[keys[name]] = word
        measured.references[keys[name]] = Reference(
            0.0, verdict.tolerance, {"within": "viable", "outside": "not viable"}
        )


def judge(table: Table, measured: Measurement, games: int, alike: Callable[[str, str], bool]) -> Verdict:
    """Tests the table's mix on fresh deals, and adds those figures to `measured`."""
    mix, experiment = mix_in(measured), table.experiment
    verdict = Verdict(mix, _tolerance(table, measured, mix))
    if len(table.bots) == 1 or (measured.nobody_won and not table.by_score):
        return verdict
    verdict.circles = _circles(table, measured, verdict)
    with until_interrupted(experiment):
        measured.absorb(table.against(mix, 3 * games))
        _sort_out(measured, verdict, alike)
        leader = verdict.leader
        behind = [
            key.subject
            for key in measured.clear_of(0.0, measured.keys(BASE, OVER_MIX))
            if measured.figures[key].estimate.value < 0
        ]
        order = measured.ranked(BASE, OVER_MIX)
        verdict.others = others = [name for name in order if name in verdict.beaten or not alike(name, leader)]
        if verdict.circles or len(verdict.ways) > 1:
            verdict.case = CYCLE if verdict.circles else SEVERAL
        elif others and set(others) <= set(behind) and mix.keys().isdisjoint(others):
            if experiment.players > 2 and not experiment.together and experiment.game.sides is None:
                measured.absorb(table.alone_among(leader, games))
                ahead = measured.rows(measured.clear_of(0.0, measured.keys(BASE, ALONE)))
                verdict.loners = [row.subject for row in ahead if row.estimate > 0 and row.subject in others]
            if verdict.loners:
                verdict.case = SEVERAL
                for name in verdict.loners:
                    key = Key(BASE, name, OVER_MIX)
                    words = dict.fromkeys(("outside", "undecided"), "viable alone")
                    measured.references[key] = measured.references[key]._replace(words=words)
            elif not experiment.runner.interrupted:
                verdict.unrivalled = True
                verdict.case = DOMINANT if set(others) <= set(verdict.beaten) else UNDECIDED
    return verdict
