"""LibreOffice's own format, OpenDocument."""

from __future__ import annotations

from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from analyzer.inputs.workbook.sheet import DATED, MOST_COLUMNS, UNWORKED, Sheet, failed, number_text

_STANDARD = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}"
_OFFICE, _TABLE, _TEXT = map(_STANDARD.format, ("office", "table", "text"))
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def _words(element: Element) -> str:
    inner = (_SPACES.get(child.tag, "") + _words(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _text_and_fault(cell: Element) -> tuple[str, str]:
    kind, paragraphs = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    shown = "\n".join(map(_words, paragraphs))
    if cell.get(f"{_CALC}value-type") == "error":
        return shown or "=", failed(shown)
    if kind in ("float", "currency", "percentage"):
        return number_text(float(cell.attrib[f"{_OFFICE}value"]), percent=kind == "percentage"), ""
    if kind == "boolean":
        return cell.attrib[f"{_OFFICE}boolean-value"], ""
    if kind in ("date", "time"):
        return cell.get(f"{_OFFICE}date-value") or shown, DATED
    return ("=", UNWORKED) if f"{_TABLE}formula" in cell.attrib and not kind and not paragraphs else (shown, "")


class Ods:
    def __init__(self, archive: ZipFile) -> None:
        tables = fromstring(archive.read("content.xml")).iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        self._tables: dict[str, Element] = {table.attrib[f"{_TABLE}name"]: table for table in tables}
        self.names = list(self._tables)

    def fill(self, name: str, sheet: Sheet) -> None:
        first = 1
        for row in self._tables[name].iter(f"{_TABLE}table-row"):
            numbers, left = range(first, first + _count(row, "rows-repeated")), 0
            for cell in row:
                text, fault = _text_and_fault(cell)
                right = left + _count(cell, "columns-repeated")
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                for number in numbers if text.strip() and cell.tag == f"{_TABLE}table-cell" else ():
                    for column in range(left, min(right, MOST_COLUMNS)):
                        sheet.put(number, column, text, fault)
                    if down > 1 or across > 1:
                        sheet.merge(number, left, number + down - 1, left + across - 1)
                    if row.get(f"{_TABLE}visibility", "visible") != "visible":
                        sheet.hidden.add(number)
                left = right
            first = numbers.stop
