"""Reads the sheets of an xlsx or ods workbook as lines of text. No formula is worked out: its stored value is read."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from analyzer.errors import InputError
from analyzer.inputs.spreadsheet import Line
from analyzer.inputs.text import MEGABYTE
from analyzer.inputs.workbook.sheet import Sheet, Source

_MOST_UNPACKED = 20 * MEGABYTE
_PICTURES = ("xl/media/", "Pictures/")
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception:  # A damaged workbook raises errors of many kinds, whose messages may quote a cell.
        raise InputError("it is not a workbook that can be read; save it again as xlsx, or as CSV") from None


class Workbook:
    """A sheet is read only when it is asked for, so the others may hold anything."""

    def __init__(self, data: bytes) -> None:
        from analyzer.inputs.workbook.ods import Ods
        from analyzer.inputs.workbook.xlsx import Xlsx

        if data.startswith(_OLD_OR_LOCKED):
            raise InputError("it has a password, or is in the old xls format; save it as xlsx with no password")
        with _reading():
            archive = zipfile.ZipFile(io.BytesIO(data))
            parts = [part for part in archive.infolist() if not part.filename.startswith(_PICTURES)]
            if sum(part.file_size for part in parts) > _MOST_UNPACKED:
                raise InputError(f"unpacked, it is larger than the limit of {_MOST_UNPACKED // MEGABYTE} MB")
            self._source: Source = Ods(archive) if "content.xml" in archive.namelist() else Xlsx(data, archive)
        self.names = self._source.names

    def lines(self, name: str, most: int) -> list[Line]:
        sheet = Sheet(most)
        with _reading():
            self._source.fill(name, sheet)
        return sheet.lines()
