"""What `compare` found, in sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.experiment import phrasing
from analyzer.experiment.contests import LEAD
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Summary
from analyzer.inputs.bots import named_strategies
from analyzer.render import numbers
from analyzer.render.view import Row, Style
from analyzer.stats.ranking import cycles

VERSUS = "win_rate_vs"
"""The first bot's win rate for each seat that it holds, in its games against the second."""
GAMES_WON = "games_won_vs"
"""The share of those games that any of its seats won."""
_DOMINANT = 0.55
"""Without a tolerance, a strategy is a concern if it surely wins this share of the games against the next best."""
_RELATIONS = {
    "within": "is as good as, within the tolerance,",
    "undecided": "may or may not be within the tolerance of",
}


def pair_name(first: str, second: str) -> str:
    return f"{first} vs {second}"


@dataclass(frozen=True)
class Comparison:
    experiment: Experiment
    measured: Measurement
    names: Sequence[str]
    """The bots, best first."""
    beats: Sequence[tuple[str, str]]

    def judged(self, first: str, second: str) -> Row | None:
        """The figure that has the pair's verdict."""
        metric = LEAD if self.experiment.together else VERSUS
        return self.measured.row(BASE, pair_name(first, second), metric) or self.measured.row(BASE, first, "win_rate")

    def duel(self, first: str, second: str) -> Row | None:
        """The games that the first won against the second, or its team's lead, with the pair's verdict."""
        judged = self.judged(first, second)
        if first == second or judged is None:
            return None
        won = self.measured.row(BASE, pair_name(first, second), GAMES_WON)
        return judged if won is None else won._replace(verdict=judged.verdict)

    @property
    def best_beats_all(self) -> bool:
        return all((self.names[0], other) in self.beats for other in self.names[1:])

    def _gap(self, duel: Row) -> str:
        best, second = phrasing.present(self.measured.column(BASE, self.names[:2], "win_rate"))
        if self.experiment.together:
            rates = f"{numbers.spoken(best, Style.RATE)} to {numbers.spoken(second, Style.RATE)}"
            return f"{rates}, a lead of {numbers.spoken(duel, Style.POINTS)} on the same deals"
        held = "the seats" if self.experiment.game.sides is None else "each side"
        how = f", in which they hold {held} equally often" if self.experiment.players > 2 else ""
        return f"{best.subject} wins {numbers.spoken(duel, Style.RATE)} of their games{how}"

    def findings(self) -> list[str]:
        if self.measured.nobody_won:
            return []
        best, second = self.names[:2]
        if (duel := self.duel(best, second)) is None or duel.verdict is None:
            return [f"Nobody won a game between the two best bots, {best} and {second}."]
        verb = "beats" if (best, second) in self.beats else _RELATIONS.get(duel.verdict, "is not clearly better than")
        lines = [f"The bot {best} {verb} {second}: {self._gap(duel)}."]
        if len(self.names) > 2:
            if self.best_beats_all:
                lines.insert(0, f"The bot {best} clearly beats each of the other {len(self.names) - 1}.")
            for circle in cycles(self.beats):
                lines.append(f"There is a cycle: {circle[0]} beats {', which beats '.join([*circle[1:], circle[0]])}.")
            if not self.experiment.together and not cycles(self.beats):
                lines.append("There is no cycle among the clear results.")
        return lines

    def _about(self, name: str) -> str:
        return f'"{self.experiment.strategies.get(name, {}).get("about") or name}"'

    def summary(self) -> Summary:
        """`default` is meant to be best. A narrower strategy that beats it and all the others is a concern."""
        experiment, (best, second) = self.experiment, self.names[:2]
        duel, judged = self.duel(best, second), self.judged(best, second)
        if duel is None or duel.verdict is None:
            return Summary("Strategies", factor="strategy")
        tried = f"the {len(self.names)} ways to play that were tried"
        if not self.best_beats_all:
            return Summary("Strategies", headline=f"None of {tried} is clearly the best.", factor="strategy")
        if experiment.together:
            even, figure = 0.0, f"it wins {numbers.spoken(duel, Style.POINTS)} more often than"
        else:
            even, figure = 0.5, f"it wins {numbers.spoken(duel, Style.RATE)} of its games against"
        text = f"The best of {tried} is {self._about(best)}: {figure} the next best, {self._about(second)}."
        wide = duel.verdict == "outside" or (duel.low or 0.0) - even > _DOMINANT - 0.5
        narrow = best != "default" and best in named_strategies(experiment.game, experiment.strategies)
        concern = Concern("One way to play beats the rest", text, duel.estimate - even, judged)
        concerns = [concern] if wide and narrow and "default" in self.names else []
        return Summary("Strategies", headline=text, factor="strategy", concerns=concerns)
