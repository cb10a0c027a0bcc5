"""The edits between two sets of rules, in the rulebook's words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError
from analyzer.experiment.phrasing import ORDINALS, capitalised
from analyzer.experiment.worth import has_name
from analyzer.inputs.names import cells_of
from analyzer.inputs.rules import Rules, load_rules
from analyzer.render.numbers import joined
from sims.core import Row, RuleBook, Table, Text, Whole

_SEATS = "seats"
_DETAILS = re.compile(r"[;:(]|\. |,? such as |, (?:when|where|if|which) ")
_STARTING = re.compile(r"starting (?!and )| at the start| that the seat starts with", re.IGNORECASE)
_FEWEST_ALIKE = 3
"""So many rows that change alike are one edit."""


@dataclass(frozen=True)
class Edit:
    text: str
    """A sentence without its full stop: "Healing Draught costs 2 herbs, not 1 herb"."""
    changes: tuple[str, ...] = ()
    """What makes it, as `--set` takes them. None can add or remove a row."""
    table: str = ""
    rows: tuple[str, ...] = ()
    """Their ids."""


def in_a_sentence(text: str) -> str:
    """For the middle of a sentence. "HP" keeps its capitals."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def _topic(name: str, about: str) -> str:
    """What an option or a column is, without the details that follow in its explanation."""
    return _DETAILS.split(about)[0].strip(" .,") or name.replace("_", " ")


def _option_edits(before: RuleBook[Any], after: RuleBook[Any]) -> Iterator[Edit]:
    old, cells = before.options.texts(), cells_of(type(after.options))
    for name, new in after.options.texts().items():
        if old.get(name, new) != new:
            topic = _topic(name, cells[name].about)
            topic = name.replace("_", " ") if new in re.findall(r"[\w+]+", topic) else topic
            yield Edit(f"{capitalised(topic)}: {new or 'none'}, not {old[name] or 'none'}", (f"{name}={new}",))


def _singular(things: str) -> str:
    return re.sub(r"(?<!s)s$", "", re.sub(r"ies$", "y", things))


def _amounts(values: Sequence[str], things: str) -> str:
    return f"{joined(values)} {_singular(things) if list(values) == ['1'] else things}"


def _contrasted(old: str, new: str, between: str) -> tuple[str, str]:
    """The clauses of each that the other lacks; or both whole, if one has none."""
    old, new = (text.rstrip(".") or "nothing" for text in (old, new))
    olds, news = re.split(between, old), re.split(between, new)
    gone, come = [each for each in olds if each not in news], [each for each in news if each not in olds]
    return (joined(gone), joined(come)) if gone and come else (old, new)


def _new_price(old: str, new: str) -> str:
    old, new = _contrasted(old, new, ", | and ")
    return f"costs {new}, not {old}"


def _new_effect(old: str, new: str) -> str:
    """One that has only gained a clause, at its start or its end, is told by that clause."""
    kept, joint = re.escape(old.rstrip(".")), "(?:; | and )"
    if gain := re.fullmatch(rf"{kept}{joint}(.+)|(.+){joint}{kept}", new.rstrip("."), re.IGNORECASE):
        return f'also reads "{capitalised(gain[1] or gain[2])}"'
    old, new = _contrasted(old, new, "; ")
    return f'reads "{new}", not "{old}"'


@dataclass
class _TableEdits:
    table: Table[Any]
    before: RuleBook[Any]
    after: RuleBook[Any]
    holds_roles: bool

    def __post_init__(self) -> None:
        self.cells = cells_of(self.table.row)
        self.old = {row.id: row for row in self.before.tables.get(self.table.name, ())}
        self.new = {row.id: row for row in self.after.tables[self.table.name]}
        self.noun = self.table.name.replace("_", " ")
        self.left: dict[str, dict[str, tuple[str, str]]] = {}
        """For each row, the old and new text of the cells that no edit has told yet."""
        for row_id in (each for each in self.new if each in self.old):
            old, new = self.old[row_id].texts(), self.new[row_id].texts()
            edited = (name for name in new if name != "source" and old.get(name, new[name]) != new[name])
            self.left[row_id] = {name: (old[name], new[name]) for name in edited}

    def topic(self, column: str) -> str:
        return in_a_sentence(_topic(column, self.cells[column].about))

    def label(self, row: Row) -> str:
        named = has_name(row) if self.holds_roles else row.label != row.id
        return capitalised(row.label if named else f"{_singular(self.noun)} {row.id}")

    def told(self, text: str, rows: Sequence[str], columns: Sequence[str]) -> Edit:
        name = self.table.name
        changes = (f"{name}.{row}.{column}={self.left[row].pop(column)[1]}" for row in rows for column in columns)
        return Edit(text, tuple(changes), name, tuple(rows))

    def in_column(self, column: str) -> dict[str, tuple[str, str]]:
        return {row_id: cells[column] for row_id, cells in self.left.items() if column in cells}

    def added_and_removed(self) -> Iterator[Edit]:
        for rows, others, place in ((self.new, self.old, "added to"), (self.old, self.new, "removed from")):
            if ids := tuple(row_id for row_id in rows if row_id not in others):
                names = joined([self.label(rows[row_id]) for row_id in ids])
                text = f"{names} {'is' if len(ids) == 1 else 'are'} {place} the {self.noun}"
                yield Edit(text, (), self.table.name, ids)

    def who_starts(self, ids: Sequence[str]) -> str:
        """Nothing, unless the rows are seats or roles."""
        one, seats = len(ids) == 1, {str(number): word for number, word in enumerate(ORDINALS, start=1)}
        if self.table.name == _SEATS and seats.keys() >= set(ids):
            return f"The {joined([seats[seat] for seat in ids])} {'player starts' if one else 'players start'}"
        if self.holds_roles:
            return f"{joined([self.label(self.new[row_id]) for row_id in ids])} {'starts' if one else 'start'}"
        return ""

    def starting_goods(self, column: str) -> Iterator[Edit]:
        cells, about = self.in_column(column), self.topic(column)
        counted = cells and isinstance(self.cells[column], Whole) and _STARTING.search(about)
        if not counted or not (who := self.who_starts(list(cells))):
            return
        things = _STARTING.sub("", about)
        things = "victory points" if (column, things) == ("vp", "points") else things
        old, new = ([pair[side] for pair in cells.values()] for side in (0, 1))
        old, new = (values[:1] if len(set(values)) == 1 else values for values in (old, new))
        text = f"{who} with {_amounts(new, things)}"
        yield self.told(text if old == ["0"] else f"{text}, not {joined(old)}", list(cells), [column])

    def alike(self, column: str) -> Iterator[Edit]:
        """Rows that take one step, or else one value."""
        for by_step in (True, False):
            groups: dict[str, list[str]] = {}
            for row_id, (old, new) in self.in_column(column).items():
                if not by_step:
                    groups.setdefault(f"now {new or 'none'}", []).append(row_id)
                elif isinstance(self.cells[column], Whole) and re.fullmatch(r"-?\d+ -?\d+", f"{old} {new}"):
                    step = int(new) - int(old)
                    groups.setdefault(f"{'up' if step > 0 else 'down'} by {abs(step)}", []).append(row_id)
            one_value = len({new for _, new in self.in_column(column).values()}) == 1
            for change, ids in groups.items():
                if len(ids) >= _FEWEST_ALIKE and not (by_step and one_value and len(groups) > 1):
                    names = joined([self.new[row_id].label for row_id in ids], len(ids) if self.holds_roles else 4)
                    who = f"All {len(ids)} {self.noun}" if len(ids) == len(self.new) else capitalised(names)
                    yield self.told(f"{who}: {self.topic(column)} {change}", ids, [column])

    def wording(self, row: Row) -> tuple[str, str]:
        price, effect = self.table.price, self.table.effect
        return price(self.after, row) if price else "", effect(self.after, row) if effect else ""

    def columns_behind(self, row_id: str, part: int) -> list[str]:
        """The edited columns on which the wording of a row's price (0) or effect (1) depends."""
        old, new = self.old[row_id], self.new[row_id]
        rows = {name: new.model_copy(update={name: getattr(old, name)}) for name in self.left[row_id]}
        try:
            undone = {name: self.wording(row) for name, row in rows.items()}
        except Exception:  # A game words only valid rows, and one that is half edited may be none.
            return []
        return [name for name, wording in undone.items() if wording[part] != self.wording(new)[part]]

    def of_row(self, row_id: str) -> Iterator[Edit]:
        row, left = self.new[row_id], self.left[row_id]
        label = self.label(row)
        if "name" in left:
            yield self.told(f"{self.label(self.old[row_id])} is now called {row.label}", [row_id], ["name"])
        for part, change in enumerate((_new_price, _new_effect)):
            if columns := self.columns_behind(row_id, part):
                former = row.model_copy(update={name: getattr(self.old[row_id], name) for name in columns})
                old, new = self.wording(former)[part], self.wording(row)[part]
                yield self.told(f"{label} {change(old, new)}", [row_id], columns)
        for column, (old, new) in list(left.items()):
            old, new = (f'"{text}"' if isinstance(self.cells[column], Text) else text or "none" for text in (old, new))
            yield self.told(f"{label}: {self.topic(column)} is {new}, not {old}", [row_id], [column])

    def edits(self) -> Iterator[Edit]:
        yield from self.added_and_removed()
        for column in self.cells:
            yield from self.starting_goods(column)
            yield from self.alike(column)
        for row_id in self.left:
            yield from self.of_row(row_id)


def edits_between(before: Rules, after: Rules) -> list[Edit]:
    """Every difference in an option or a cell, each told once. A source is no difference, nor is the order of rows."""
    edits = list(_option_edits(before.book, after.book))
    if edits and before.game.generate(before.book.options) != after.game.generate(after.book.options):
        with suppress(InputError):  # Rows that follow from an option are no edits of their own.
            changes = [*before.changes, *(change for edit in edits for change in edit.changes)]
            before = load_rules(before.game, before.book.players, changes, before.edits)
    role = after.game.role
    for table in after.game.tables:
        edits += _TableEdits(table, before.book, after.book, role is not None and role.table == table.name).edits()
    return edits


def weight_edits(before: Mapping[str, Mapping[str, Any]], after: Mapping[str, Mapping[str, Any]]) -> list[Edit]:
    """The same for the bots that both sides have. Each maps a bot's name to its weights."""
    return [
        Edit(f"The bot {bot} has {name} at {weight:g}, not {before[bot][name]:g}")
        for bot in after
        for name, weight in after[bot].items()
        if before.get(bot, {}).get(name, weight) != weight
    ]
