"""The findings, tables and charts of `strategies`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer.engine.totals import Key
from analyzer.experiment.context import BASE
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Summary
from analyzer.experiment.worth import told_band, told_size
from analyzer.questions.strategies.judging import CYCLE, DOMINANT, SEVERAL, Verdict
from analyzer.questions.strategies.table import ALONE, LEAD, OVER_MIX, SHARE, Mix, Table, versus
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Dots, Heat, Listing, Row, Section, Style

_WIDEST_GRID = 7
_WIDE_OPEN = 0.25
_FEW_DEALS = 30
_UNTOLD = "no clear difference in the actions and figures that the game names"


def mix_words(mix: Mix) -> str:
    shares = sorted(mix.items(), key=lambda each: -each[1])
    parts = [f"{share:.0%} {name}" for name, share in shares if share >= 0.005]
    return shares[0][0] if len(parts) == 1 else f"a mix of {numbers.joined(parts)}"


@dataclass(frozen=True)
class Telling:
    table: Table
    measured: Measurement
    verdict: Verdict
    finds: Sequence[str]
    habits: Mapping[str, str]
    """How each strategy but the first differs from the first, if any words can say."""

    @property
    def _style(self) -> Style:
        return Style.SIGNED if self.table.by_score else Style.POINTS

    def _row(self, subject: str, metric: str = OVER_MIX) -> Row:
        return self.measured.rows([Key(BASE, subject, metric)])[0]

    def _gap(self, subject: str, metric: str = OVER_MIX) -> str:
        return told_size(self._row(subject, metric), self._style, self.table.experiment.game)

    @property
    def _band(self) -> str:
        return told_band(self.verdict.tolerance, self._style, self.table.experiment.game)

    def _case(self) -> Iterator[str]:
        verdict, together = self.verdict, self.table.experiment.together
        best, leader = mix_words(verdict.mix), verdict.leader
        if verdict.case == CYCLE:
            for circle in verdict.circles[:3]:
                yield f"There is a cycle: {circle[0]} beats {', which beats '.join([*circle[1:], circle[0]])}."
            yield f"So no one way to play is best. Nothing in the table beats {best}."
        elif verdict.loners:
            leads = numbers.joined([f"{name} wins {self._gap(name, ALONE)}" for name in verdict.loners])
            yield (
                f"It pays to do what the others do not. At an even table {leader} beats the rest, "
                f"but alone among players of {leader}, {leads} more than a fair share."
            )
        elif verdict.case == SEVERAL:
            ways = numbers.joined([way[0] for way in verdict.ways], 12)
            opening = "different ways win" if together else "different strategies are viable"
            yield f"{len(verdict.ways)} {opening}: {ways}. Each is within {self._band} of the best found, {best}."
        elif verdict.unrivalled:
            nearest = verdict.others[0]
            beats = "does clearly better than" if together else "clearly beats"
            claim = "one dominates" if verdict.case == DOMINANT else "one is best, though perhaps only narrowly"
            yield (
                f"Of the strategies tried, {claim}: {leader} {beats} every one that plays differently. "
                f"The nearest of them, {nearest}, is {self._gap(nearest)} behind."
            )
        elif len(self.table.bots) == 1 or (len(verdict.ways) == 1 and not verdict.beaten + verdict.unsure):
            yield f"No way to play was found that clearly differs from {leader}, so there is nothing to compare."
        else:
            yield f"These games cannot tell whether one strategy dominates. The best in the table is {best}."

    def findings(self) -> Iterator[str]:
        verdict, usual = self.verdict, self.table.names[0]
        yield from self._case()
        named = [name for name in self.table.names if name not in self.finds]
        beaten, unsure = (
            [name for name in each if name not in verdict.loners] for each in (verdict.beaten, verdict.unsure)
        )
        if set(named) <= set(beaten):
            strongest = max(named, key=lambda name: self._row(name).estimate)
            yield (
                f"The search found better play than it began with: against {mix_words(verdict.mix)}, "
                f"{'even ' if len(named) > 1 else ''}{strongest} is {self._gap(strongest)} behind."
            )
        for name in dict.fromkeys([verdict.leader, *(way[0] for way in verdict.ways), *verdict.loners]):
            if self.habits.get(name):
                yield f"Compared with {usual}, {name} {self.habits[name]}."
        for first, *others in (way for way in verdict.ways if len(way) > 1):
            yield f"Also viable, but much like {first} in play: {numbers.joined(others)}."
        if similar := [name for name in verdict.unsure if name not in (*verdict.others, verdict.leader)]:
            yield f"Much like {verdict.leader} in play, and so not counted as another way: {numbers.joined(similar)}."
        shares = self.measured.rows(self.measured.keys(BASE, SHARE))
        if doubtful := [row.subject for row in shares if (row.high or 0) - (row.low or 0) > _WIDE_OPEN]:
            yield f"The share is uncertain for {numbers.joined(doubtful)}: too little tells the strongest apart."
        if beaten:
            yield f"More than {self._band} behind, and so not viable: {numbers.joined(beaten, 12)}."
        if unsure:
            verb = "is" if len(unsure) == 1 else "are"
            yield f"These games cannot tell whether {numbers.joined(unsure)} {verb} within {self._band}."
        totals = self.measured.totals
        if totals.deals < _FEW_DEALS and totals.games > totals.deals and not self.table.experiment.runner.interrupted:
            deal = totals.games // totals.deals
            yield (
                f"The table rests on only {numbers.counted(totals.deals, 'deal')}, as each takes {deal:,} games, "
                f"so its intervals are wide. For {_FEW_DEALS} or more, give -n {_FEW_DEALS * deal}."
            )

    def summary(self) -> Summary:
        """For page one, which names a strategy only by what it does."""
        verdict, concerns = self.verdict, []
        headline = {
            CYCLE: "No one way to play is best: the strong strategies beat each other in a circle.",
            SEVERAL: f"At least {len(verdict.ways) + len(verdict.loners)} different ways to play are viable.",
            DOMINANT: "Of the ways to play that were tried, one is clearly the best.",
        }.get(verdict.case, "These games cannot tell whether one way to play is best.")
        if verdict.unrivalled and self.table.names[0] not in verdict.others:
            # That the bots' own, tuned play beats distorted copies of itself is no fault in the game.
            headline = "No other way to play that was tried does as well as the bots' usual play."
        elif verdict.case == DOMINANT:
            nearest, habit = self._row(verdict.others[0]), self.habits.get(verdict.leader)
            gap, does = self._gap(nearest.subject), "scores" if self.table.by_score else "wins"
            text = f"One way to play beats all the others that were tried: even the nearest {does} {gap} less." + (
                f" Compared with the bots' usual play, it {habit}." if habit else ""
            )
            size = 0.0 if self.table.by_score else -nearest.estimate
            concerns.append(Concern("One way to play dominates", text, size, nearest))
        elif verdict.unrivalled:
            headline = "Of the ways to play that were tried, one is the best, though perhaps only narrowly."
        return Summary("Is there one best way to play?", headline=headline, concerns=concerns)

    def _cell(self, pair: str) -> Row | None:
        row = self.measured.row(BASE, pair, LEAD)
        return row and row._replace(verdict=self.verdict.clear_leads.get(pair))

    def views(self) -> tuple[list[Section | Listing], list[Chart]]:
        measured, style, together = self.measured, self._style, self.table.experiment.together
        strength = measured.ranked(BASE, OVER_MIX) or measured.ranked(BASE, "win_rate")
        names = sorted(strength, key=lambda name: -self.verdict.mix.get(name, 0))
        shares, rates, scores, leads, alone = (
            measured.column(BASE, names, metric) for metric in (SHARE, "win_rate", "score", OVER_MIX, ALONE)
        )
        columns = [Column("Win rate", Style.RATE, rates), Column("Score", Style.NUMBER, scores)]
        columns = [Column("Share", Style.RATE, shares), *columns] if any(shares) else columns
        title = "" if together or not any(shares) else "The mix that nothing in the table beats"
        tables: list[Section | Listing] = [Section(title, "Strategy", names, columns)]
        axis = "Share in the mix that nothing beats" if any(shares) and not together else "Win rate"
        charts: list[Chart] = [
            Dots(title, axis, Style.RATE, names, {"": rates if axis == "Win rate" else shares}, bars=True)
        ]
        if any(leads):
            leads = measured.worded(leads)
            title = f"Against {'the best' if together else 'that mix'}, on fresh deals"
            columns = [Column("Lead", style, leads), Column("Alone among the best", style, alone)]
            tables.append(Section(title, "Strategy", names, columns, reference=0.0))
            axis = "Lead" if together else "Win rate above a fair share"
            charts.append(Dots(title, axis, style, names, {"": leads}, 0.0, self.verdict.tolerance))
        if len(names) > 2 and not together:
            cells = [[self._cell(versus(first, second)) for second in names] for first in names]
            title = "Each row's win rate against each column, in % points above a fair share"
            charts.append(Heat(title, style, "Against", "", names, names, cells, 0.0))
            lines = [
                [name, *(numbers.starred(row, style) if row else "" for row in line[:_WIDEST_GRID])]
                for name, line in zip(names, cells, strict=True)
            ]
            tables.append(Listing(f"{title} (* clear)", ["", *names[:_WIDEST_GRID]], lines))
        if lines := [[name, self.habits[name] or _UNTOLD] for name in names if name in self.habits]:
            tables.append(Listing(f"How each plays, compared with {self.table.names[0]}", ["Strategy", ""], lines))
        return tables, charts
