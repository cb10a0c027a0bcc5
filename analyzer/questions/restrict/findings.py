"""What each restriction shows, and the sentences that say so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from analyzer.engine.readers import ALL
from analyzer.engine.tally import SIDE
from analyzer.engine.totals import Key
from analyzer.experiment.context import BASE
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.phrasing import reach
from analyzer.experiment.question import Concern
from analyzer.experiment.worth import CHANGE, told_size
from analyzer.inputs.settings import DEFAULT_TOLERANCE
from analyzer.questions.restrict.restriction import ALWAYS, NEVER, Restriction
from analyzer.render import numbers
from analyzer.render.view import Dots, Row, Style
from analyzer.stats.verdicts import verdicts
from sims.core import Game

_SELDOM = 0.05
_CEILING = 0.9
_BESIDE = 4


@dataclass(frozen=True)
class Findings:
    """The tests against zero are one family, and those against the tolerance another."""

    game: Game
    measured: Measurement
    asked: Sequence[Restriction]

    @property
    def _tolerance(self) -> float:
        return self.measured.tolerance or DEFAULT_TOLERANCE

    def _row(self, each: Restriction, metric: str = CHANGE) -> Row:
        return self.measured.rows([Key(BASE, each.subject, metric)])[0]

    @cached_property
    def _by_side(self) -> list[Key]:
        """What helps one side may hurt another, and so come to nothing over all."""
        return [key for key in self.measured.figures if key.variant.startswith(f"{SIDE}=")]

    @cached_property
    def _clear_by_side(self) -> list[Row]:
        return self.measured.rows(self.measured.clear_of(0.0, self._by_side))

    @cached_property
    def _clear(self) -> dict[str, float]:
        rows = self.measured.rows(self.measured.clear_of(0.0, self.measured.keys(BASE, CHANGE)))
        return {row.subject: row.estimate for row in rows}

    @cached_property
    def _not_within(self) -> set[str]:
        keys, measured = self.measured.keys(BASE, CHANGE) + self._by_side, self.measured
        bands = verdicts([measured.figures[key].estimate for key in keys], 0.0, self._tolerance, measured.alpha)
        return {key.subject for key, band in zip(keys, bands, strict=True) if band != "within"}

    def _case(self, each: Restriction) -> str:
        change, within = self._clear.get(each.subject, 0.0), each.subject not in self._not_within
        offered, chosen = (self.measured.row(BASE, each.subject, metric) for metric in ("offered", "chosen"))
        if change > 0:
            return "gain"
        if change and not within:
            return "matters" if each.rule == NEVER else "costs"
        if not within and any(row.subject == each.subject for row in self._clear_by_side):
            return "by_side"
        if offered is None or chosen is None:
            return "unclear"
        if not offered.estimate:
            return "no_choice"
        if each.rule == ALWAYS:
            return "habit" if chosen.estimate == offered.estimate else "harmless" if within else "unclear"
        if chosen.estimate < _SELDOM:
            return "seldom" if chosen.estimate else "unused"
        usual = self.measured.tallies[BASE].win_rate
        if not within or usual < 2 * self._tolerance:
            return "unclear"
        # A team that nearly always wins can do without much that it would need in a harder game.
        underused = self._clear.get(f"{ALWAYS}:{'+'.join(each.kinds)}", 0.0) > 0
        return "small" if underused or usual > _CEILING else "dead"

    def of(self, case: str) -> list[Restriction]:
        """From the greatest loss to the greatest gain."""
        found = [] if self.measured.nobody_won else [each for each in self.asked if self._case(each) == case]
        return sorted(found, key=lambda each: self._row(each).estimate)

    def _chart(self, one: Restriction) -> Dots:
        """It and the few of its rule that cost the most."""
        others = sorted(
            (each for each in self.asked if each.rule == one.rule and each != one),
            key=lambda each: self._row(each).estimate,
        )
        shown = [one, *others[:_BESIDE]]
        rows = self.measured.worded(list(map(self._row, shown)))
        return Dots(
            "", "Change in win rate", Style.POINTS, [each.label for each in shown], {"": rows}, 0.0, self._tolerance
        )

    def concerns(self) -> Iterator[Concern]:
        who, measured = "A team" if self.game.cooperative else "A player", self.measured
        for each in self.of("gain")[::-1]:
            change, flaw = self._row(each), "a trap" if each.rule == NEVER else "too strong"
            cure = "cheaper or better" if each.rule == NEVER else "dearer or weaker"
            text = (
                f"{who} that {each.rule} chooses to {each.words} wins {told_size(change, Style.POINTS, self.game)} "
                "more often than with the bot's usual play. "
                f"Either that choice is {flaw}, or the bot misjudges it."
            )
            advice = f"Watch for it at the table. If it holds there, make that choice {cure}."
            yield Concern(
                f"It pays {each.rule} to {each.words}", text, change.estimate, change, self._chart(each), advice
            )
        scores = {
            row.subject: row for row in measured.rows(measured.clear_of(0.0, measured.keys(BASE, "score_change")))
        }
        for each in self.of("dead"):
            change, times = self._row(each), numbers.value(self._row(each, "chosen"), Style.NUMBER, 2)
            text = (
                f"A dead mechanic: the bot chooses to {each.words} {times} times a game, yet it wins about as often "
                f"if it never does. The change is {numbers.spoken(change, Style.POINTS)}, "
                f"clearly within ±{100 * self._tolerance:.1f}."
            )
            if score := scores.get(each.subject):
                text += f" It does change the score, by {numbers.spoken(score, Style.SIGNED)}."
            advice = "Try making it cheaper or more rewarding, or leave it out for a simpler game."
            yield Concern(
                f"It hardly matters to {each.words}", text, self._tolerance, change, self._chart(each), advice
            )

    def _listed(self, picked: Sequence[Restriction], figures: bool = False, last: str = "and") -> str:
        sizes = [f" ({numbers.value(self._row(each), Style.POINTS)})" if figures else "" for each in picked]
        return numbers.joined([f"to {each.words}{size}" for each, size in zip(picked, sizes, strict=True)], 12, last)

    def _losses(self) -> Iterator[str]:
        measured = self.measured
        if matters := self.of("matters"):
            first, *others = matters
            rows = measured.rows(Key(BASE, subject, "win_rate") for subject in (first.subject, ALL))
            rate, usual = (numbers.value(row, Style.RATE, 1) for row in rows)
            yield (
                f"It matters to {first.words}: without that, a {'team' if self.game.cooperative else 'player'} wins "
                f"{rate} in place of {usual}, a change of {numbers.spoken(self._row(first), Style.POINTS)}."
            )
            if others:
                yield f"It also matters {self._listed(others, figures=True)}."
        if (sides := self.game.sides) is not None:
            asked = {each.subject: each for each in self.asked}
            for change in self._clear_by_side:
                each, side = asked[change.subject], sides.names[sides.ids.index(change.variant.partition("=")[2])]
                yield (
                    f"The side {side} wins {told_size(change, Style.POINTS, self.game)} "
                    f"{'more' if change.estimate > 0 else 'less'} often if one of its players {each.rule} chooses to "
                    f"{each.words}."
                )

    def lines(self) -> Iterator[str]:
        tolerance, listed = numbers.points(self._tolerance), self._listed
        yield from (concern.text for concern in self.concerns())
        yield from self._losses()
        if small := self.of("small"):
            yield f"In these games it is worth less than {tolerance} {listed(small, last='or')}."
        for case, did in (("unused", "never chose"), ("seldom", "chose in under one game in twenty")):
            if idle := self.of(case):
                yield (
                    f"In {numbers.counted(self._row(idle[0], 'chosen').games, 'game')} the bot {did} "
                    f"{listed(idle, last='or')} anyway. Barring that shows little: it may be useless, or overlooked."
                )
        if absent := list({each.kinds: each for each in self.of("no_choice")}.values()):
            watched = numbers.counted(self._row(absent[0], "offered").games, "game")
            yield f"In {watched} it was never a choice {listed(absent, last='or')}: it was forced, or not on offer."
        if costs := self.of("costs"):
            yield f"It is a mistake always {listed(costs, figures=True, last='or')}."
        if habits := self.of("habit"):
            yield f"The bot already takes every chance {listed(habits)}, so that may be no real decision."
        if harmless := self.of("harmless"):
            yield f"Taking every chance {listed(harmless, last='or')} keeps the win rate within ±{tolerance}."
        if unclear := self.of("unclear"):
            labels = "; ".join(f"{each.rule} {each.words}" for each in unclear)
            subjects = {each.subject for each in unclear}
            sides = self.measured.rows(key for key in self._by_side if key.subject in subjects)
            furthest = numbers.points(reach([*map(self._row, unclear), *sides], 0.0))
            whose = " for a side" if sides else ""
            yield f"These games cannot settle: {labels}. The intervals allow up to {furthest}{whose}."
