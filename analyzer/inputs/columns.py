"""Finds a table's columns in the header of a designer's sheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from analyzer.errors import unknown
from analyzer.inputs.draft import Faults
from analyzer.inputs.names import misspelling_of, some_of
from analyzer.inputs.spreadsheet import HeaderScore, Line, Places, column_letters
from sims.core.cells import fold

NOTES = re.compile(r"(my_|designer_)?(note|comment|remark)s?(_.*|\d+)?|#.*")
"""Headers of columns that are passed over without a word."""
QUANTITIES = ("count", "qty", "quantity", "copies")
QUANTITY = "number of copies"
_ABOUT_IDS = (
    ". Add a column headed id, and give each row a short name of its own there, without spaces, such as old_mill. "
    "Commands and other tables call the row by it"
)


def header_score(columns: Iterable[str]) -> HeaderScore:
    wanted = set(columns)
    return lambda cells: len(wanted.intersection(map(fold, set(cells))))


def find_columns(header: Line, wanted: Sequence[str], places: Places, faults: Faults) -> dict[str, int] | None:
    """Where each of the table's columns stands, and the number of copies if the sheet gives one."""
    # A table that counts copies itself takes the sheet's count in that column.
    counted = next((name for name in wanted if name in QUANTITIES), QUANTITY)
    found: dict[str, int] = {}
    others, before = {}, len(faults)
    for index, cell in enumerate(header.cells):
        name, place = fold(cell), places.cell(header.number, index)
        name = counted if name.rstrip(".") in QUANTITIES and name not in wanted else name
        if name in found:
            faults.add(place, f"the column {name} is already column {column_letters(found[name])}")
        elif name in (*wanted, QUANTITY):
            found[name] = index
        elif name and not NOTES.fullmatch(name):
            others[place] = cell
    missing = [name for name in wanted if name not in found and name != "source"]
    optional = [name for name in ("source", *QUANTITIES) if name not in found]
    for place, cell in others.items():
        if meant := misspelling_of(cell, missing, loosely=True) or misspelling_of(cell, optional):
            missing = [name for name in missing if name != meant]
            error = unknown("column", cell, wanted if meant in wanted else QUANTITIES)
            faults.add(place, f"{error} To keep a column of your own, begin its name with #")
    for name in missing:
        faults.add(places.line(header.number), f"the column {name} is missing{_ABOUT_IDS * (name == 'id')}")
    if len(faults) > before:
        return None
    if others:
        faults.note(f"{places.name}: these columns are not the game's, and were not read: {some_of(others.values())}.")
    return found
