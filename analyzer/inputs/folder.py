"""Reads a rules folder. A file or key that is left out keeps its default; one that is misspelt is a fault."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, nearest, quoted, unknown
from analyzer.inputs.bots import read_weight
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Draft, Faults, Written, text_of
from analyzer.inputs.names import match
from analyzer.inputs.spreadsheet import read_table, read_text
from analyzer.inputs.stand_ins import stand_ins_from
from sims.core import Game
from sims.core.cells import ID, fold
from sims.core.rulebook import SOURCES

FORMAT = 1
RULES, BOTS, STUDY = "rules.toml", "bots.toml", "study.toml"
STAND_INS = ".stand-ins.json"
"""Lists the stand-ins as they were exported, to tell them from the user's edits in any later release."""

_DATA_SUFFIXES = (".csv", ".tsv", ".toml")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
BUILT_IN_BOTS = ("random", "search")


@dataclass
class Folder:
    draft: Draft = field(default_factory=Draft)
    strategies: dict[str, dict[str, Any]] = field(default_factory=dict)
    study: Path | None = None
    faults: Faults = field(default_factory=Faults)
    """These are raised together with those of validation."""
    warnings: list[str] = field(default_factory=list)


def check_heading(game: Game, document: Document) -> None:
    """Takes `format` and `game` out of a file, and refuses one for another game or a later release."""
    version, name = document.content.pop("format", FORMAT), document.content.pop("game", game.name)
    if version != FORMAT:
        raise InputError(f"{document.place('format')}: this release reads format {FORMAT}, not {quoted(version)}.")
    if fold(str(name)) not in (fold(game.name), game.name.split("-")[0]):
        raise InputError(f"{document.place('game')}: this file is for {quoted(name)}, not for {game.name}.")


def _read_options(game: Game, document: Document, folder: Folder) -> None:
    check_heading(game, document)
    nested = document.content.pop("options", {}) if isinstance(document.content.get("options"), dict) else {}
    for key, entry in [*document.content.items(), *nested.items()]:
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


def _read_strategies(game: Game, document: Document, folder: Folder) -> None:
    for typed, entries in document.content.items():
        name = typed.lower()
        if not isinstance(entries, dict) or not ID.fullmatch(name):
            message = "expected a strategy, as [name] of up to 40 letters, digits, _ and -, with its weights below it"
            folder.faults.add(document.place(typed), message)
        elif name in BUILT_IN_BOTS or name in folder.strategies:
            folder.faults.add(document.place(typed), f"there already is a bot called {name}; choose another name")
        else:
            strategy = folder.strategies[name] = {}
            for key, value in entries.items():
                try:
                    strategy.update(
                        [("about", _one_line(value)) if fold(key) == "about" else read_weight(game, key, value)]
                    )
                except InputError as error:
                    folder.faults.add(document.place(typed, key), error)


def _one_line(text: Any) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in str(text)).split())[:300]


def _files(game: Game, path: Path, folder: Folder) -> dict[str, Path]:
    """The folder's files, under their proper names."""
    proper = {fold(name): name for name in (RULES, BOTS, STUDY, *(f"{table.name}.csv" for table in game.tables))}
    stems = {Path(name).stem: name for name in proper.values()}
    try:
        entries = sorted(entry for entry in path.iterdir() if not entry.name.startswith((".", "~$", "_")))
    except OSError as error:
        raise InputError(f"Cannot read the rules folder {path}: {error.strerror}.") from None
    found: dict[str, Path] = {}
    strays = []
    for entry in entries:
        name = proper.get(re.sub(r"\.tsv$", ".csv", fold(entry.name)))
        if name in found:
            folder.faults.add(entry.name, f"{found[name].name} is the same file; keep one")
        elif name is not None:
            found[name] = entry
        elif entry.suffix.lower() in _DATA_SUFFIXES:
            folder.faults.add(
                "", f"{unknown('file', entry.name, proper.values())} To keep it here, begin its name with _"
            )
        elif entry.is_file():
            strays.append(entry)
    for entry in strays:
        stem = entry.name.split(".")[0]
        meant = stems.get(fold(stem)) or stems.get(nearest(stem, stems) or "")
        if meant is not None and meant not in found and (fold(stem) in stems or entry.suffix in ("", ".cvs", ".txt")):
            folder.faults.add(quoted(entry.name), f"this file is not read. Save it as {meant}")
        elif entry.suffix.lower() in _WORKBOOK_SUFFIXES or fold(stem) in stems:
            folder.warnings.append(f"{quoted(entry.name)} is not read: only .csv and .toml files are.")
    if not found and not folder.faults:
        raise InputError(f"{path} holds no rules of {game.name}. Make a folder with: playtest export GAME DIR")
    return found


def read_folder(game: Game, path: Path | None) -> Folder:
    folder = Folder()
    if path is None:
        return folder
    files = _files(game, path, folder)
    folder.study = files.get(STUDY)
    if (path / STAND_INS).exists():
        try:
            folder.draft.stand_ins = stand_ins_from(read_text(path / STAND_INS))
        except ValueError:
            folder.warnings.append(f"{STAND_INS} is damaged, so your values are held against the game's own stand-ins.")
    for name, read in ((RULES, _read_options), (BOTS, _read_strategies)):
        if name in files:
            try:
                document = Document.read(files[name])
            except InputError as error:
                folder.faults.add(files[name].name, error)
            else:
                read(game, document, folder)
    for table in game.tables:
        file = files.get(f"{table.name}.csv")
        rows = None if file is None else read_table(file, table, folder.faults)
        if file is not None and rows is not None:
            folder.draft.tables[table.name], folder.draft.files[table.name] = rows, file.name
    return folder
