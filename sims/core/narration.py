"""Tells a recorded game in words, by playing its actions again uncompiled and listening to `tell`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sims.core.kernel import Match, Setup
from sims.core.play import NOBODY, Seating
from sims.core.telling import Words, fill, listening


@dataclass(frozen=True)
class Event:
    move: int
    """The decision that caused it, from 1; 0 is the set-up."""
    seat: int | None
    """Who made that decision, from 1."""
    text: str
    heading: bool
    """It opens a round, a day or the like: its template began with `# `."""


def _common_words(setup: Setup, seating: Seating) -> Words:
    tables, role = setup.book.tables, setup.game.role

    def seat_name(seat: int) -> str:
        if role is None or seating.roles[seat] == NOBODY:
            return f"seat {seat + 1}"
        return f"seat {seat + 1} ({tables[role.table][seating.roles[seat]].label})"

    rows = {name: [row.label for row in table].__getitem__ for name, table in tables.items()}
    return {"n": str, "seat": seat_name, **rows}


def narrate(setup: Setup, seating: Seating, actions: Sequence[int]) -> tuple[list[Event], Any]:
    """The events and the result of the game in which `actions` are played. Without `tell`, each action is an event."""
    match = Match(setup, seating, begin=False)
    common = _common_words(setup, seating)
    events: list[Event] = []
    plain: list[Event] = []
    move, mover = 0, None

    def hear(template: str, values: tuple[int, ...]) -> None:
        words = {**common, **setup.game.words(match.state, setup.book)}
        events.append(Event(move, mover, fill(template.removeprefix("# "), values, words), template.startswith("# ")))

    with listening(hear):
        match.begin()
        for action in actions:
            move, mover = move + 1, int(match.state.to_move) + 1
            match.apply(action)
            plain.append(Event(move, mover, f"Seat {mover} plays action {action}.", False))
        result = match.result()
    return events or plain, result


def wording_of(match: Match, action: int) -> str:
    """The first thing that an action would have told, with its placeholders in capitals: its kind."""
    twin, templates = match.copy(compiled=False), []
    twin.bots["rollouts"] = 0
    with listening(lambda template, _values: templates.append(template.removeprefix("# "))):
        twin.apply(action)
        while not templates and twin.running:  # The first part of a larger choice may be silent.
            twin.apply(twin.copy(compiled=True).decide())
    if not templates:
        return f"action {action}"
    return re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), templates[0].removeprefix("{seat} ")).rstrip(".")
