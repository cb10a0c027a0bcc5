"""A report's folder. A new report replaces what the last one wrote there, and nothing that anybody else did."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter

from analyzer.errors import InputError
from analyzer.inputs.outputs import is_saved_run
from analyzer.inputs.settings import writable_file
from analyzer.render.files import free_name, write_or_beside
from analyzer.render.progress import notify

PAGE, MARKDOWN, LEDGER = "index.html", "README.md", ".report-files.json"
INTERRUPTED = "interrupted"

_Ledger: TypeAdapter[dict[str, str] | list[str]] = TypeAdapter(dict[str, str] | list[str])


def _digest(content: bytes) -> str:
    """Git may change a text file's line endings, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _earlier_files(folder: Path) -> dict[str, bool]:
    """Those that the last report here wrote, and whether each is as it wrote it."""
    try:
        listed = _Ledger.validate_json((folder / LEDGER).read_bytes())
    except (OSError, ValueError):
        return {}
    present = [entry for entry in folder.iterdir() if entry.name in listed and entry.is_file()]
    if isinstance(listed, list):  # The first release kept no digests, and its README is the file that people edit.
        return {entry.name: entry.name != MARKDOWN for entry in present}
    return {entry.name: _digest(entry.read_bytes()) == listed[entry.name] for entry in present}


def check_target(folder: Path, markdown: bool) -> None:
    """Refuses, before any play, a folder that the report could not be written to."""
    if is_saved_run(folder):
        raise InputError(f"{folder} holds a saved run, which other files would break. Choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        earlier = _earlier_files(folder)
        numbered = [path.name for path in folder.glob("[0-9][0-9]-*") if path.suffix in (".csv", ".png")]
    except OSError as error:
        raise InputError(f"Cannot write the report to {folder}: {error.strerror}.") from None
    for name in sorted([PAGE, MARKDOWN, *numbered] if markdown else [PAGE, *numbered]):
        if (folder / name).exists() and name not in earlier:
            raise InputError(f"{folder / name} is not from a report, and would be overwritten. Choose another folder.")
        writable_file(folder / name, "the report")


def folder_for(target: Path, complete: bool) -> Path:
    """An interrupted report goes into a folder of its own, rather than replace an earlier one."""
    if complete or not (target / PAGE).exists():
        return target
    beside = free_name(target / INTERRUPTED)
    beside.mkdir()
    notify(f"The report in {target} is left as it was, and this interrupted one goes to {beside}.")
    return beside


def write(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    """Returns where each file went. An edited file of the last report is kept, if need be under another name."""
    earlier = _earlier_files(folder)
    for name in (name for name, untouched in earlier.items() if not untouched and name in contents):
        kept = free_name((folder / name).with_stem(f"edited-{Path(name).stem}"))
        (folder / name).rename(kept)
        notify(f"{folder / name} may have been edited since the last report, so it is kept as {kept.name}.")
    ledger = {name: _digest((folder / name).read_bytes()) for name, untouched in earlier.items() if untouched}
    written = []
    try:
        for name, content in contents.items():
            written.append(write_or_beside(folder / name, content))
            ledger[written[-1].name] = _digest(content)
        shown_by_an_edit = MARKDOWN not in contents and earlier.get(MARKDOWN) is False
        for name in ledger.keys() - contents.keys() - {path.name for path in written}:
            if not (shown_by_an_edit and name.endswith(".png")):
                (folder / name).unlink()
                del ledger[name]
    finally:
        (folder / LEDGER).write_text(json.dumps(ledger, indent=1, sort_keys=True) + "\n")
    return written
