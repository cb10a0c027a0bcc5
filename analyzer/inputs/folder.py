"""Reads a rules folder. A file or key that is left out keeps its default; one that is misspelt is a fault."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.bots import BUILT_IN_BOTS, read_entry
from analyzer.inputs.card_sheet import find_table, read_table
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Draft, Faults, Written, text_of
from analyzer.inputs.names import match, misspelling_of, some_of
from analyzer.inputs.outputs import is_saved_answer
from analyzer.inputs.paths import user_path
from analyzer.inputs.stand_ins import stand_ins_from
from analyzer.inputs.text import read_text
from sims.core import Game
from sims.core.cells import ID, fold
from sims.core.rulebook import SOURCES

FORMAT = 1
RULES, BOTS, STUDY = "rules.toml", "bots.toml", "study.toml"
STAND_INS = ".stand-ins.json"
"""Lists the stand-ins as they were exported, to tell them from the user's edits in any later release."""

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_DATA_SUFFIXES = (".csv", ".tsv", ".toml")
_OUTPUT_SUFFIXES = (".html", ".md", ".json", ".parquet", ".png", ".svg", ".pdf", ".jpg", ".jpeg")


@dataclass
class Folder:
    draft: Draft = field(default_factory=Draft)
    strategies: dict[str, dict[str, Any]] = field(default_factory=dict)
    study: Path | None = None
    faults: Faults = field(default_factory=Faults)
    """These are raised together with those of validation."""

    @property
    def warnings(self) -> list[str]:
        return self.faults.notes


class Entries(Protocol):
    """The values of a TOML file, or of a workbook's sheet."""

    @property
    def content(self) -> dict[str, Any]: ...
    def place(self, *keys: str) -> str: ...


def check_heading(game: Game, document: Entries) -> None:
    """Takes `format` and `game` out of a file, and refuses one for another game or a later release."""
    version, name = document.content.pop("format", FORMAT), document.content.pop("game", game.name)
    if version not in (FORMAT, str(FORMAT)):
        raise InputError(f"{document.place('format')}: this release reads format {FORMAT}, not {quoted(version)}.")
    if fold(str(name)) not in (fold(game.name), game.name.split("-")[0]):
        raise InputError(f"{document.place('game')}: this file is for {quoted(name)}, not for {game.name}.")


def read_options(game: Game, document: Entries, folder: Folder) -> None:
    nested = document.content.pop("options", {}) if isinstance(document.content.get("options"), dict) else {}
    for key, entry in [*document.content.items(), *nested.items()]:
        if folder.faults.overflowing:
            return
        place = document.place(key)
        try:
            name = match(f"option of {game.name}", key, game.options.cells())
            if name in folder.draft.options:
                raise InputError(f"the option {name} is given twice")
            if isinstance(entry, dict):
                entry = {match(f"part of {name}", part, ("value", "source")): entry[part] for part in entry}
                if "value" not in entry:
                    raise InputError("expected a value")
                if "source" in entry:
                    folder.draft.option_sources[name] = match("source", entry["source"], SOURCES)
                entry = entry["value"]
            folder.draft.options[name] = Written(text_of(entry), place)
        except InputError as error:
            folder.faults.add(place, error)


def read_strategies(game: Game, document: Entries, folder: Folder) -> None:
    for typed, entries in document.content.items():
        if folder.faults.overflowing:
            return
        name = typed.lower()
        if not isinstance(entries, dict) or not ID.fullmatch(name):
            message = "expected a strategy, as [name] of up to 40 letters, digits, _ and -, with its weights below it"
            folder.faults.add(document.place(typed), message)
        elif name in BUILT_IN_BOTS or name in folder.strategies:
            folder.faults.add(document.place(typed), f"there already is a bot called {name}; choose another name")
        else:
            strategy = folder.strategies[name] = {}
            for key, value in entries.items():
                if folder.faults.overflowing:
                    return
                try:
                    strategy.update(
                        [("about", _one_line(value)) if fold(key) == "about" else read_entry(game, entries, key)]
                    )
                except InputError as error:
                    folder.faults.add(document.place(typed, key), error)


def _one_line(text: Any) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in str(text)).split())[:300]


def _table_in(game: Game, path: Path) -> str | None:
    """The proper name of the table whose columns a file has."""
    with suppress(InputError):
        text = read_text(path).text
        folded = fold(text)
        for table in game.tables:
            needed = table.row.cells().keys() - {"source"}
            if all(name in folded for name in needed):
                grid = find_table(text, table)
                if grid is not None and needed <= set(map(fold, grid.header.cells)):
                    return f"{table.name}.csv"
    return None


def _fault_of_stray(game: Game, entry: Path, names: Sequence[str], found: Mapping[str, Path]) -> str | None:
    """What is wrong with a file that has none of the proper `names`, if it was meant to be read."""
    suffix, stems = entry.suffix.lower(), {Path(name).stem: name for name in names}
    if suffix in _OUTPUT_SUFFIXES or not entry.is_file() or is_saved_answer(entry):
        return None
    meant = stems.get(misspelling_of(entry.name.split(".")[0], stems) or "")
    if suffix in _DATA_SUFFIXES and meant is not None and not (meant == BOTS and meant in found):
        return f"{unknown('file', entry.name, names)} To keep it here, begin its name with _"
    if meant is None and suffix in (".csv", ".tsv") and len(found) < len(names):
        meant = _table_in(game, entry)
    if meant is None or meant in found:
        return None
    return f"{quoted(entry.name)}: this file is not read. Save it as {meant}, or begin its name with _"


def _files(game: Game, path: Path, faults: Faults) -> dict[str, Path]:
    """The game's files, under their proper names. Any others are left alone."""
    proper = {fold(name): name for name in (RULES, BOTS, STUDY, *(f"{table.name}.csv" for table in game.tables))}
    found: dict[str, Path] = {}
    strays, others = [], []
    for entry in sorted(entry for entry in path.iterdir() if not entry.name.startswith((".", "~$", "_"))):
        name = proper.get(re.sub(r"\.tsv$", ".csv", fold(entry.name)))
        if name is None:
            strays.append(entry)
        elif name in found:
            faults.add(entry.name, f"{found[name].name} is the same file; keep one")
        else:
            found[name] = entry
    for entry in strays:
        if fault := _fault_of_stray(game, entry, list(proper.values()), found):
            faults.add("", fault)
        else:
            others.append(entry)
    if not found and not faults:
        for entry in (entry for entry in others if entry.suffix.lower() in WORKBOOK_SUFFIXES):
            raise InputError(f"{path} holds no rules files of {game.name}. For a workbook, give its name: {entry}")
        raise InputError(f"{path} holds no rules of {game.name}. Make a folder with: playtest export GAME DIR")
    if others:
        # Those that could hold rules are named first.
        others.sort(key=lambda entry: entry.suffix.lower() in _OUTPUT_SUFFIXES)
        faults.note(f"These are not among the game's files, so they were not read: {some_of(e.name for e in others)}.")
    return found


def _read_stand_ins(path: Path, folder: Folder) -> None:
    try:
        folder.draft.stand_ins = stand_ins_from(read_text(path).text)
    except ValueError:
        folder.faults.note(f"{STAND_INS} is damaged, so your values are held against the game's own stand-ins.")


def read_folder(game: Game, path: Path | None) -> Folder:
    """A rules folder, or a workbook."""
    folder = Folder()
    if path is None:
        return folder
    path = user_path(path)
    if os.path.isfile(path) or (path.suffix.lower() in WORKBOOK_SUFFIXES and not os.path.isdir(path)):
        from analyzer.inputs.rules_workbook import read_workbook

        return read_workbook(game, path)
    try:
        files = _files(game, path, folder.faults)
        if (path / STAND_INS).exists():
            _read_stand_ins(path / STAND_INS, folder)
    except OSError as error:
        raise InputError(f"Cannot read the rules folder {path}: {error.strerror}.") from None
    folder.study = files.get(STUDY)
    for name, read in ((RULES, read_options), (BOTS, read_strategies)):
        if name in files:
            try:
                document = Document.read(files[name])
            except InputError as error:
                folder.faults.add(files[name].name, error)
            else:
                folder.faults.notes += document.notes
                if name == RULES:
                    check_heading(game, document)
                read(game, document, folder)
    for table in game.tables:
        file = files.get(f"{table.name}.csv")
        rows = None if file is None else read_table(file, table, folder.faults)
        if file is not None and rows is not None:
            folder.draft.tables[table.name], folder.draft.files[table.name] = rows, file.name
    return folder
