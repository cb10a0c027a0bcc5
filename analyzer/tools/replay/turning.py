"""One game's chances of winning, and the turns that moved them most: for `--short` and `--plot`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.effort import slowdown
from analyzer.experiment.forecast import Observer, Recorded, contender_names
from analyzer.render import numbers
from analyzer.render.view import Curve, Listing, Mark, Row, Style
from analyzer.stats.suspense import SURE, decided_from, lead_changes, with_end
from sims.core.narration import Event

_MOST_POINTS, _LEAST_SWING = 4, 0.05
_FEWEST_GAMES = 300
_MOST_LINES = 6
_CHECKPOINTS = 7
_LAST_LINES = 2


@dataclass(frozen=True)
class TurningPoint:
    position: int
    """The one that it led to."""
    who: int
    text: str
    events: Sequence[Event]
    """Those of the decisions in it that did the most, the most telling first."""


def _percent(chance: float) -> str:
    return "100%" if chance == 1 else "0%" if chance == 0 else f"{min(0.99, max(0.01, chance)):.0%}"


def _heading_at(events: Sequence[Event], move: int) -> str:
    """Under which the next decision falls."""
    return next((each.text for each in events[::-1] if each.heading and each.move <= move), "")


def _telling(events: Sequence[Event], moves: Sequence[int]) -> list[Event]:
    """The lines of these moves, as many as fit. Of a long one, such as a whole night, its start and its end."""
    lines: list[Event] = []
    for move in moves:
        own, room = [each for each in events if each.move == move and not each.heading], _MOST_LINES - len(lines)
        if len(own) <= room:
            lines += own
        elif not lines:
            return [*own[: room - 3], replace(own[0], text=f"({len(own) - room + 1} more lines)"), *own[-2:]]
    return lines


@dataclass(frozen=True)
class Swings:
    names: Sequence[str]
    moves: Sequence[int]
    """For each position, the decisions made before it. The last is the end of the game."""
    curve: NDArray[np.float64]
    points: Sequence[TurningPoint]
    basis: str

    @classmethod
    def of(cls, experiment: Experiment, variant: Variant, game: Recorded, events: Sequence[Event]) -> Swings:
        """Where bots that look ahead are too slow to fit on, their heuristics stand in for them."""
        affordable = variant.game.default_games // slowdown(experiment.runner, variant)
        if too_slow := variant.setup.searching and affordable < _FEWEST_GAMES:
            variant = replace(
                variant, bots=tuple(replace(bot, kind="", rollouts=0, settings={}) for bot in variant.bots)
            )
        observer = Observer.of(experiment, variant)
        games = min(observer.usual_games, affordable) if variant.setup.searching else observer.usual_games
        if (fitted := observer.fit(games)) is None or not len(game[1]):
            raise InputError("This game has no decisions, so it has no chances of winning to follow.")
        observer, model = fitted
        course = replace(observer, stride=1).courses([game])
        curve, moves = with_end(model.chances(course), course.shares[0]), [*course.move.tolist(), len(game[1])]
        names = contender_names(variant, game[0][0])

        fine = replace(observer, stride=1, by_decision=True).courses([game])
        fine = replace(fine, turn=course.turn[np.searchsorted(course.move, fine.move, "right") - 1])
        by_move = np.diff(with_end(model.chances(fine), course.shares[0]), axis=0)

        def turning_point(at: int) -> TurningPoint:
            change = (curve[at] - curve[at - 1])[: len(names)]
            who, first, last = int(np.round(abs(change) + 1e-3 * change, 9).argmax()), moves[at - 1] + 1, moves[at]
            effects = {move: by_move[move - 1, who] * np.sign(change[who]) for move in range(first, last + 1)}
            telling = sorted((move for move in effects if effects[move] >= 0), key=lambda move: -effects[move])
            telling = list(dict.fromkeys([*telling[:1], last, *telling]))
            when = f"move {first}" if first == last else f"moves {first} to {last}"
            when = f"{heading}, {when}" if (heading := _heading_at(events, first - 1)) else when.capitalize()
            swing = f"goes from {_percent(curve[at - 1, who])} to {_percent(curve[at, who])}"
            return TurningPoint(at, who, f"{when}: {names[who]} {swing}.", _telling(events, telling))

        sizes = np.abs(np.diff(curve, axis=0)).max(axis=1)
        largest = [int(at) + 1 for at in np.argsort(-sizes, kind="stable")[:_MOST_POINTS] if sizes[at] >= _LEAST_SWING]
        basis = f"Chances are fitted to {observer.judged_by}, on {numbers.counted(games, 'other game')}"
        basis += ", played without the bots' search." if too_slow else "."
        return cls(names, moves, curve, list(map(turning_point, sorted(largest))), basis)

    def findings(self) -> list[str]:
        at, changes = decided_from(self.curve), lead_changes(self.curve)
        if at == len(self.curve) - 1:
            decided = "It was open until the last turn"
        else:
            since = f"move {self.moves[at]} of {self.moves[-1]}" if at else "the start"
            decided = f"From {since} on, the chance of this result stayed above {SURE:.0%}"
        lead = "likelier result" if len(self.names) == 1 else "lead"
        count = {0: "never changed", 1: "changed once", 2: "changed twice"}.get(changes, f"changed {changes} times")
        return [f"{decided}, and the {lead} {count}.", self.basis]

    def listing(self, events: Sequence[Event]) -> Listing:
        shown = dict.fromkeys(np.linspace(0, len(self.moves) - 2, _CHECKPOINTS).round().astype(int).tolist())
        lines = [
            [str(self.moves[at]), _heading_at(events, self.moves[at]), *map(_percent, self.curve[at, :-1])]
            for at in shown
        ]
        headers = ["After move", "", *(name[:1].upper() + name[1:] for name in self.names)]
        return Listing("The chance of winning", headers, lines)

    def story(self, events: Sequence[Event]) -> list[Event]:
        """The turning points, and the last lines of the game."""
        told: list[Event] = []
        for point in self.points:
            told.append(Event(self.moves[point.position - 1] + 1, None, point.text, heading=True))
            told += sorted(point.events, key=lambda each: each.move)
        if last := [each for each in events[-_LAST_LINES:] if not any(each is line for line in told)]:
            told += [Event(last[0].move, None, "The last lines", heading=True), *last]
        return told

    def chart(self) -> Curve:
        series = {
            name: [Row(BASE, name, "chance", chance, None, None, 1) for chance in self.curve[:, who].tolist()]
            for who, name in enumerate(self.names)
        }
        marks = []
        for point in self.points:
            lines = (each.text for each in sorted(point.events[:2], key=lambda each: each.move))
            marks.append(Mark(self.names[point.who], point.position, " ".join([point.text, *lines])))
        return Curve("", "Chance of winning", Style.RATE, "Moves", list(map(str, self.moves)), series, marks=marks)

    def extras(self) -> dict[str, Any]:
        chances = [
            {"move": move, "chances": dict(zip(self.names, np.round(each, 4).tolist(), strict=False))}
            for move, each in zip(self.moves, self.curve, strict=True)
        ]
        points = [{"move": self.moves[each.position], "text": each.text} for each in self.points]
        return {"chances": chances, "turning_points": points}
