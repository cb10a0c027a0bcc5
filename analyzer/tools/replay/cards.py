"""Says what each card does, after the line in which it first appears."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from sims.core import Row, Table
from sims.core.narration import Event


@dataclass(frozen=True)
class _Card:
    table: Table[Any]
    row: Row


def _names(table: Table[Any], row: Row) -> Iterator[str]:
    """What narration may call a row; with a `^`, only at the start of a line.

    A bare number needs the table's name before it, and an id must be no plain word.
    """
    for name in {row.label, *([row.id] if re.search(r"[\d_]", row.id) else [])}:
        name = f"{table.name.removesuffix('s')} {name}" if name.isdecimal() else name
        yield name
        yield f"^{name[:1].upper()}{name[1:]}"


def _note(variant: Variant, card: _Card, line: str) -> str:
    """Leaves out what the line has said already."""
    table, row = card.table, card.row
    try:
        effect, price = (words(variant.book, row).strip() if words else "" for words in (table.effect, table.price))
    except Exception as error:
        raise InputError(
            f"{variant.game.title} cannot be told. The effect or price of {table.name}.{row.id} cannot be put into "
            f"words ({type(error).__name__}: {error})."
        ) from error
    effect, price = ("" if text.rstrip(".").lower() in line.lower() else text.rstrip(".") for text in (effect, price))
    if effect:
        return f"[{row.label}: {effect}{f'. It costs {price}' if price else ''}.]"
    return f"[{row.label} costs {price}.]" if price else ""


class Glossary:
    """Remembers which cards it has explained."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._cards = variant, dict[str, list[_Card]]()
        for table in (each for each in variant.game.tables if each.effect or each.price):
            for row in variant.book.tables[table.name]:
                for name in _names(table, row):
                    self._cards.setdefault(name, []).append(_Card(table, row))
        longest_first = sorted({name.removeprefix("^") for name in self._cards}, key=lambda name: (-len(name), name))
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
        self._seen: set[tuple[str, str]] = set()

    def notes(self, line: str) -> Iterator[str]:
        for found in self._pattern.finditer(line) if self._cards else ():
            cards = self._cards.get(found[0]) or self._cards.get("" if found.start() else f"^{found[0]}", [])
            for card in cards:
                if (key := (card.table.name, card.row.id)) not in self._seen:
                    self._seen.add(key)
                    yield from filter(None, [_note(self._variant, card, line)])

    def explained(self, events: Sequence[Event], headings: bool) -> list[Event]:
        """With `headings`, a card that a heading names is explained too."""
        lines = []
        for event in events:
            notes = self.notes(event.text) if headings or not event.heading else ()
            lines += [event, *(replace(event, text=note, heading=False) for note in notes)]
        return lines
