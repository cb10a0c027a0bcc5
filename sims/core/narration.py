"""Tells a recorded game in words, by playing its actions again uncompiled and listening to `tell`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sims.core.compile.diagnosis import calling_line
from sims.core.kernel import Match, Setup
from sims.core.play import NOBODY, Seating
from sims.core.scratch import copy_of
from sims.core.telling import Words, listening

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class NarrationError(ValueError):
    """A `tell` cannot be put into words. The message names its file and line."""

    move = 0


@dataclass(frozen=True)
class Event:
    move: int
    """The decision that caused it, from 1; 0 is the set-up."""
    seat: int | None
    """Who made that decision, from 1."""
    text: str
    heading: bool
    """It opens a round, a day or the like: its template began with `# `."""
    told: bool = True
    """False if it only numbers the action of a game that has no `tell`."""


def _common_words(setup: Setup, seating: Seating) -> Words:
    tables, role = setup.book.tables, setup.game.role

    def seat_name(seat: int) -> str:
        if role is None or seating.roles[seat] == NOBODY:
            return f"seat {seat + 1}"
        return f"seat {seat + 1} ({tables[role.table][seating.roles[seat]].label})"

    rows = {name: [row.label for row in table].__getitem__ for name, table in tables.items()}
    return {"n": str, "seat": seat_name, **rows}


def _sentence(template: str, values: tuple[int, ...], words: Words) -> str:
    names, texts = _PLACEHOLDER.findall(template), []
    if len(names) != len(values):
        raise NarrationError(f"it needs a value for each placeholder, {len(names)} in all, but has {len(values)}.")
    for name, value in zip(names, values, strict=True):
        if name not in words:
            known = ", ".join(f"{{{each}}}" for each in words)
            raise NarrationError(f"there is no placeholder {{{name}}}. Use one of {known}, or add it to Game.words.")
        try:
            texts.append(str(words[name](int(value))))
        except Exception as error:
            raise NarrationError(f"{{{name}}} has no words for {value} ({type(error).__name__}: {error}).") from error
    sentence = _PLACEHOLDER.sub(lambda _match: texts.pop(0), template)
    return sentence[:1].upper() + sentence[1:]


def narrate(setup: Setup, seating: Seating, actions: Sequence[int]) -> tuple[list[Event], Any]:
    """The events and the result of the game in which `actions` are played. Without `tell`, each action is an event."""
    match = Match(setup, seating, begin=False)
    common = _common_words(setup, seating)
    events: list[Event] = []
    plain: list[Event] = []
    move, mover, reveals = 0, None, 0

    def speaker() -> int | None:
        """At a reveal, each choice is told as its own seat's, and what follows as nobody's."""
        state = match.state
        if setup.game.simultaneous is None or not state.sealed_choosers:
            return mover
        return int(state.to_move) + 1 if state.sealed_reveals == reveals else None

    def hear(template: str, values: tuple[int, ...]) -> None:
        words = {**common, **setup.game.words(match.state, setup.book)}
        try:
            text = _sentence(template.removeprefix("# "), values, words)
        except NarrationError as error:
            error.args, error.move = (f"{calling_line(setup.game.folder)}{error}",), move
            raise
        events.append(Event(move, speaker(), text, template.startswith("# ")))

    with listening(hear):
        match.begin()
        for action in actions:
            move, mover = move + 1, int(match.state.to_move) + 1
            reveals = getattr(match.state, "sealed_reveals", 0)
            match.apply(action)
            plain.append(Event(move, mover, f"Seat {mover} plays action {action}.", False, told=False))
        result = match.result()
    return events or plain, result


def wording_of(match: Match, action: int) -> str:
    """The first thing that an action would have told, with its placeholders in capitals: its kind."""
    clone, templates = match.copy(compiled=False), []
    clone.bots["kind_tag"] = 0
    with listening(lambda template, _values: templates.append(template.removeprefix("# "))):
        if match.setup.game.simultaneous is not None:
            match.setup.game.model.apply_alone(copy_of(match.state), match.rules, action)
        clone.apply(action)
        while not templates and clone.running:  # The first part of a larger choice may be silent.
            clone.apply(clone.copy(compiled=True).decide())
    if not templates:
        return f"action {action}"
    return _PLACEHOLDER.sub(lambda name: name[1].upper(), templates[0].removeprefix("{seat} ")).rstrip(".")
