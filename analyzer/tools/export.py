"""Give me the rules and cards to edit."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from typing import Unpack
from zipfile import BadZipFile, ZipFile

from analyzer.answer import FORMAT, Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import experiment_on, warn
from analyzer.experiment.context import Experiment
from analyzer.experiment.strategy_file import strategy_text
from analyzer.inputs import folder as folders
from analyzer.inputs.bots import is_built_in
from analyzer.inputs.catalog import GameName, as_typed
from analyzer.inputs.draft import StandIns
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import Options, PathLike
from analyzer.inputs.shipped import shipped
from analyzer.render import files, numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, View
from analyzer.report.studies import default_study
from analyzer.version import __version__
from sims.core import Many, Switch
from sims.core.cells import Cell


def export(game: GameName, folder: PathLike, force: bool = False, **options: Unpack[Options]) -> Answer:
    """Writes a rules folder for `rules=`, or a workbook if the name ends in `.xlsx`.

    A file that differs from what would be written is kept, unless `force`.
    """
    target = user_path(folder)
    as_workbook = target.suffix.lower() in folders.WORKBOOK_SUFFIXES and not target.is_dir()
    with experiment_on(game, options) as experiment:
        warn(experiment)
        try:
            paths = (_write_workbook if as_workbook else _write_folder)(experiment, target, force)
        except OSError as error:
            raise InputError(f"Cannot write {error.filename or target}: {error.strerror}.") from None
    name = experiment.game.name
    meta = {"format": FORMAT, "game": name, "rules_hash": experiment.rules.hash, "version": __version__}
    rows = [(str(path),) for path in paths]
    command = command_line(["playtest", "whatif", as_typed(game, experiment.game), "--against", str(target)])
    findings = [f"Edit {'it' if as_workbook else 'these'}, then see what changed with: {command}"]
    return Answer(
        meta,
        findings,
        View(f"{experiment.game.title}: exported", tables=[Listing("", ["File"], rows)]),
        rows,
        ("file",),
    )


def _cells_in(workbook: Path | BytesIO) -> dict[str, int] | None:
    """A checksum for each part of a workbook, but for the one that says when it was saved."""
    with suppress(BadZipFile), ZipFile(workbook) as archive:
        return {part.filename: part.CRC for part in archive.infolist() if not part.filename.startswith("docProps/")}
    return None


def _write_workbook(experiment: Experiment, target: Path, force: bool) -> list[Path]:
    from analyzer.tools.export_workbook import rules_workbook

    if target.suffix.lower() != ".xlsx":
        raise InputError(f"A workbook is written as xlsx, which every spreadsheet opens: {target.with_suffix('.xlsx')}")
    content = rules_workbook(experiment)
    if target.exists() and not force and _cells_in(target) != _cells_in(BytesIO(content)):
        raise InputError(
            f"{target} already holds other contents. Nothing was written. "
            "Choose another name, or overwrite with --force."
        )
    study = experiment.folder.study
    if study is not None and study.read_bytes() != default_study(experiment.game, in_rules_folder=True).encode():
        experiment.note([f"A workbook holds no study. To use yours, give report --study {study}."])
    target.parent.mkdir(parents=True, exist_ok=True)
    return [files.write_or_beside(target, content)]


def _write_folder(experiment: Experiment, target: Path, force: bool) -> list[Path]:
    try:
        contents = dict(_contents(experiment))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    if target.exists() and not target.is_dir():
        raise InputError(f"{target} is a file, not a folder.")
    present = {entry.name.lower(): entry for entry in target.iterdir()} if target.exists() else {}
    paths = {name: present.get(name, target / name) for name in contents}
    edited = [path.name for name, path in paths.items() if path.exists() and path.read_bytes() != contents[name]]
    if edited and not force:
        raise InputError(
            f"{target} already holds other contents in {numbers.joined(edited)}. Nothing was written. "
            "Choose another folder, or overwrite with --force."
        )
    target.mkdir(parents=True, exist_ok=True)
    for name, path in paths.items():
        with files.written_whole(path) as file:
            file.write(contents[name])
    return [target / name for name in contents if name != folders.STAND_INS]


def _comment(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="# ", subsequent_indent="# ")


def _toml_value(cell: Cell | None, text: str) -> str:
    if isinstance(cell, Many):
        return f"[{', '.join(_toml_value(cell.each, piece) for piece in text.split())}]"
    if isinstance(cell, Switch):
        return "true" if text == "on" else "false"
    return text if re.fullmatch(r"0|-?[1-9][0-9]*", text) else json.dumps(text, ensure_ascii=False)


def _rules_file(experiment: Experiment) -> str:
    game, rules = experiment.game, experiment.rules
    blocks = [
        _comment(
            f"The options of {game.title}. One that is left out keeps its default. A stand-in is our assumption where "
            'the rules are silent; to confirm one as it is, write: name = { value = ..., source = "user" }'
        )
        + f'\nformat = {folders.FORMAT}\ngame = "{game.name}"'
    ]
    for name, text in rules.book.options.texts().items():
        cell, source, others = game.options.cells()[name], rules.option_sources[name], shipped(game).alternatives[name]
        doubt = f" Other readings: {', '.join(others)}." if others else ""
        value = _toml_value(cell, text)
        if source == "user" and cell.read(text) == cell.read(shipped(game).options[name]):
            value = f'{{ value = {value}, source = "user" }}'
        about = _comment(f"{cell.about.rstrip('.')}. Takes {cell.expected}. Source: {source}.{doubt}")
        blocks.append(f"{about}\n{name} = {value}")
    return "\n\n".join(blocks) + "\n"


def _contents(experiment: Experiment) -> Iterator[tuple[str, bytes]]:
    game = experiment.game
    yield folders.RULES, _rules_file(experiment).encode()
    own_bots = game.folder / "data" / folders.BOTS
    if experiment.folder.strategies or not own_bots.exists():
        known = experiment.strategies
        bots = "\n".join(strategy_text(name, dict(known[name])) for name in known if not is_built_in(known, name))
    else:
        bots = own_bots.read_text("utf-8")
    yield folders.BOTS, bots.encode()
    study = experiment.folder.study
    yield folders.STUDY, default_study(game, in_rules_folder=True).encode() if study is None else study.read_bytes()
    if experiment.rules.stand_ins != StandIns():
        yield folders.STAND_INS, json.dumps(asdict(experiment.rules.stand_ins)).encode()
    for table in game.tables:
        text = files.as_csv(
            list(table.row.cells()), (list(row.texts().values()) for row in experiment.rules.book.rows(table))
        )
        # Excel reads UTF-8 only after a byte-order mark.
        yield f"{table.name}.csv", text.encode("utf-8" if text.isascii() else "utf-8-sig")
