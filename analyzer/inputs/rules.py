"""Builds validated rules from a game's own data, a user's folder and single changes, in that order."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from numpy.typing import NDArray

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.catalog import running_code_of
from analyzer.inputs.changes import Change, Changes, listed, parse_change
from analyzer.inputs.draft import Draft, Faults, StandIns, Written, text_of
from analyzer.inputs.names import cells_of
from analyzer.inputs.shipped import shipped
from analyzer.inputs.stand_ins import STAND_IN, former_stand_ins, same_value
from analyzer.inputs.tables import BuiltTable, build_table, frozen, place_of, references_of, validated
from sims.core import Fault, Game, Row, RuleBook
from sims.core.records import boxed

_NO_EDITS = Draft()


@dataclass(frozen=True)
class Rules:
    game: Game
    book: RuleBook[Any]
    option_sources: Mapping[str, str]
    warnings: tuple[str, ...]
    stand_in_cells: Mapping[str, Mapping[str, tuple[str, ...]]]
    """For each table, and each row of it that has any, the columns that are stand-ins."""
    changes: tuple[str, ...] = field(compare=False)
    edits: Draft = field(compare=False)
    """With `changes`, what these rules were loaded from."""

    @property
    def stand_in_tables(self) -> list[str]:
        return [name for name, rows in self.stand_in_cells.items() if rows]

    @property
    def stand_in_options(self) -> list[str]:
        return [name for name, source in self.option_sources.items() if source == STAND_IN]

    @property
    def stand_ins(self) -> StandIns:
        """For `Draft.stand_ins`, when these rules are written out and read back."""
        options, tables = self.book.options.texts(), {}
        for name in self.stand_in_tables:
            texts = {row.id: row.texts() for row in self.book.tables[name]}
            tables[name] = {
                row_id: {column: texts[row_id][column] for column in columns}
                for row_id, columns in self.stand_in_cells[name].items()
            }
        return StandIns({name: options[name] for name in self.stand_in_options}, tables)

    @cached_property
    def packed(self) -> NDArray[Any]:
        """The rules record, as compiled code takes it."""
        with running_code_of(self.game):
            return boxed(self.game.packed(self.book))

    @cached_property
    def hash(self) -> str:
        """Changes with any option or cell, but not with a source or the order of rows in a file."""
        tables = {name: [_values(row) for row in rows] for name, rows in self.book.tables.items()}
        text = json.dumps([self.game.name, self.book.options.texts(), tables], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def _values(row: Row) -> dict[str, str]:
    return {column: text for column, text in row.texts().items() if column != "source"}


def check_players(game: Game, players: int | None) -> int:
    if players is None:
        return game.default_players
    if isinstance(players, bool) or players not in game.players:
        low, high = game.players[0], game.players[-1]
        given = quoted(players) if isinstance(players, str) else text_of(players) if type(players) is int else players
        raise InputError(f"{game.title} takes {low if low == high else f'{low} to {high}'} players, not {given}.")
    return int(players)


def _exported_options(game: Game, edits: Draft) -> Mapping[str, str]:
    """The stand-in options as `edits` first had them. An export names every option, a hand-made file only a few."""
    if edits.stand_ins is not None:
        return edits.stand_ins.options
    former = former_stand_ins(game).options
    return former if 2 * len(former.keys() & edits.options.keys()) > len(former) else {}


def _option_cells(game: Game, edits: Draft, changes: Sequence[Change]) -> dict[str, Written]:
    own, kinds, exported = shipped(game), cells_of(game.options), _exported_options(game, edits)
    cells = {name: Written(text, stand_in=own.sources[name] == STAND_IN) for name, text in own.options.items()}
    for name, given in edits.options.items():
        if name in edits.option_sources:
            stand_in = edits.option_sources[name] == STAND_IN
        elif name in exported:
            stand_in = same_value(kinds[name], given.text, exported[name])
        else:
            stand_in = cells[name].stand_in and same_value(kinds[name], given.text, own.options[name])
        cells[name] = given._replace(stand_in=stand_in)
    for change in changes:
        if not change.table:
            cells[change.column] = change.applied_to(cells[change.column], kinds[change.column])
    return cells


def _option_sources(game: Game, edits: Draft, cells: Mapping[str, Written]) -> dict[str, str]:
    own, sources = shipped(game), {}
    for name, kind in cells_of(game.options).items():
        source = own.sources[name]
        published = source != STAND_IN and edits.option_sources.get(name, source) == source
        if cells[name].stand_in:
            sources[name] = STAND_IN
        else:
            sources[name] = source if published and same_value(kind, cells[name].text, own.options[name]) else "user"
    return sources


def _place_of_fault(fault: Fault, edits: Draft, options: Mapping[str, Written], built: Mapping[str, BuiltTable]) -> str:
    if not fault.table:
        return place_of(options, fault.column)
    cells = built[fault.table].cells.get(fault.row) if fault.table in built else None
    if cells is None:
        return edits.files.get(fault.table, fault.table)
    return place_of(cells, fault.column, fault.table) if fault.column else f"{fault.table}.{fault.row}"


def _in_order(game: Game, changes: Sequence[str], card_set: Sequence[str]) -> list[Change]:
    """A card set goes before the user's changes, so that they have their effect on it; but after any of a source."""
    own = [parse_change(game, text) for text in changes]
    of_sources = [change for change in own if change.table and change.column == "source"]
    bounds = [replace(parse_change(game, text), of_card_set=True) for text in card_set]
    return [*of_sources, *bounds, *(change for change in own if change not in of_sources)]


def load_rules(
    game: Game,
    players: int | None = None,
    changes: Changes = None,
    edits: Draft | None = None,
    faults: Faults | None = None,
    card_set: Sequence[str] = (),
) -> Rules:
    """Whatever this returns is safe to play. `faults` were found in reading `edits`, and are listed with the rest.

    `card_set` holds changes that touch only stand-ins, and leave them stand-ins.
    """
    given = game, check_players(game, players), tuple(listed(changes)), edits or _NO_EDITS, tuple(card_set)
    # The copy packs a rules record of its own, which its holder is free to change.
    with running_code_of(game):
        return replace(_load(*given, faults or None))


@lru_cache(maxsize=1024)
def _load(
    game: Game, players: int, texts: tuple[str, ...], edits: Draft, card_set: tuple[str, ...], faults: Faults | None
) -> Rules:
    parsed, found = _in_order(game, texts, card_set), Faults()
    if faults is not None:
        found.extend(faults)
    cells = _option_cells(game, edits, parsed)
    options = validated(game.options, cells, found)
    generated = {} if options is None else game.generate(options)
    built, warnings = {}, []
    for table in game.tables:
        of_table = tuple(change for change in parsed if change.table == table.name)
        built[table.name] = build_table(game, table.name, edits, of_table, frozen(generated.get(table.name)))
        found.extend(built[table.name].faults)
        warnings += built[table.name].warnings
    references = [] if options is None else references_of(options, cells)
    for place, target, row_id in references + [each for table in built.values() for each in table.references]:
        if row_id not in built[target].ids and not found.overflowing:
            found.add(place, unknown(f"row of {target}", row_id, built[target].ids))
    found.raise_any()
    assert options is not None
    book = RuleBook(players, options, {name: each.rows for name, each in built.items()})
    for fault in game.check(book):
        place = _place_of_fault(fault, edits, cells, built)
        if fault.warning:
            warnings.append(f"{place}: {fault.message}." if place else f"{fault.message}.")
        else:
            found.add(place, fault.message)
    found.raise_any()
    return Rules(
        game,
        book,
        _option_sources(game, edits, cells),
        tuple(warnings),
        stand_in_cells={name: each.stand_ins for name, each in built.items()},
        changes=texts,
        edits=edits,
    )
