"""The cards, each with its name, cost and effect in words, and its worth where that was measured."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from analyzer.experiment.context import BASE
from analyzer.experiment.factors import title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.worth import label_of
from analyzer.inputs.names import cells_of
from analyzer.inputs.rules import Rules
from analyzer.render import numbers
from analyzer.render.view import Listing, Style
from analyzer.report.asked import Asked
from sims.core import Table

_MEASURED = (("Worth", "win_rate_change", Style.POINTS), ("Uses a game", "used", Style.NUMBER))


def weighed_table(asked: Asked) -> str:
    """The table whose rows a plain `impact` weighed."""
    return asked.reply.answer.meta["of"] if asked.summary.seldom_used is not None else ""


def card_list(rules: Rules, table: Table[Any], measured: Measurement | None = None) -> Listing:
    """The best first, if they were measured. A table that has no wording shows its cells."""
    book, rows = rules.book, rules.book.rows(table)
    if measured is not None:
        places = {subject: place for place, subject in enumerate(measured.ranked(BASE, _MEASURED[0][1]))}
        rows = tuple(sorted(rows, key=lambda row: places.get(row.id, len(places))))
    columns = {"Name": [capitalised(label_of(row)) for row in rows]}
    for header, words in (("Cost", table.price), ("Effect", table.effect)):
        if words is not None:
            columns[header] = [words(book, row) for row in rows]
    if table.effect is None and table.price is None:
        cells = [name for name in cells_of(table.row) if name not in ("id", "name", "source")]
        columns |= {title_of(name): [row.texts()[name] for row in rows] for name in cells}
    for header, metric, style in _MEASURED if measured else ():
        found = measured.column(BASE, (row.id for row in rows), metric) if measured else []
        digits = numbers.digits_for(found, style)
        columns[numbers.with_unit(header, style)] = [
            numbers.starred(row, style, digits) if row else "" for row in found
        ]
    title = title_of(table.name) + (" (* clearly differs from a blank)" if measured else "")
    return Listing(title, list(columns), list(zip(*columns.values(), strict=True)))


def unweighed_lists(rules: Rules, study: Sequence[Asked]) -> Iterator[Listing]:
    weighed = set(map(weighed_table, study))
    for table in rules.game.tables:
        if table.name not in weighed and (table.effect or table.price) and rules.book.tables[table.name]:
            yield card_list(rules, table)
