"""Reads a score sheet with a row for each player, or a row for each game. No message quotes a cell."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from analyzer.errors import InputError
from analyzer.inputs.card_sheet import SUMMARIES
from analyzer.inputs.plays.headers import Heading, heading_of
from analyzer.inputs.plays.records import (
    INCOMPLETE,
    RUN_TOGETHER,
    PlayerRecord,
    Record,
    Records,
    is_title_of,
    letters_of,
    number_of,
    plain,
    score_of,
)
from analyzer.inputs.spreadsheet import Grid, column_letters, find_header, read_grid
from analyzer.inputs.workbook import Workbook
from sims.core import Game
from sims.core.cells import fold

MOST_LINES = 50_000

Cells = Mapping[str, str]
"""Text by field. A field is absent if its cell is empty."""
Row = Mapping[int, Cells]
"""A line's cells, by the player's number in their headers. Those with no number are under 0."""

_YES = re.compile(r"y|yes|x|true|w|win|won|winner|victory|1([.,]0+)?|0[.,]0*[1-9][0-9]*|[*✓✔✅]\ufe0f?")
_NO = re.compile(r"n|no|false|l|lose|loss|lost|defeat|0([.,]0+)?")
_LIST = re.compile(r"[,;/+&]|\band\b")
_NO_HEADER = (
    "no line names its columns. A score sheet needs headers such as Game, Seat, Score and Won, "
    "or such as P1 score and P2 score"
)


def _mark(text: str) -> bool | None:
    return True if _YES.fullmatch(plain(text)) else False if _NO.fullmatch(plain(text)) else None


def _named_columns(game: Game, cells: Sequence[str]) -> int:
    return len({heading_of(game, cell) for cell in set(cells) if cell[:1].isalpha()} - {None})


def _columns(game: Game, grid: Grid) -> dict[Heading, int]:
    columns: dict[Heading, int] = {}
    for index, cell in enumerate(grid.header.cells):
        if (heading := heading_of(game, cell)) is None:
            continue
        if heading in columns and heading.field not in ("name", "minutes"):
            letters = f"{column_letters(columns[heading])} and {column_letters(index)}"
            raise InputError(
                f"the columns {letters} have headers that mean the same. Rename one, or number them by player, "
                "as in P1 score and P2 score"
            )
        columns.setdefault(heading, index)
    for heading in list(columns):
        if heading.field == "total":
            columns.setdefault(heading._replace(field="score"), columns.pop(heading))
    if Heading("game") in columns:
        # "Game" heads the games' numbers in some sheets, and their titles in others.
        texts = {line.cell(columns[Heading("game")]) for line in grid.below} - {""}
        titles = any(
            is_title_of(game, text) or not (re.search(r"\d", text) or fold(text) in SUMMARIES) for text in texts
        )
        columns.setdefault(Heading("title" if titles else "id"), columns.pop(Heading("game")))
    if not any(heading.field in ("score", "won", "place") for heading in columns):
        raise InputError("no column holds a result. Head one Score, Won or Result, or number them, as in P1 score")
    return columns


def _rows(grid: Grid, columns: Mapping[Heading, int]) -> Iterator[Row]:
    """Without titles, totals or a repeated header. Sorting can leave rows above the header."""
    for line in grid.above + grid.below:
        first = next(filter(None, line.cells))
        if fold(first).rstrip(":") in SUMMARIES or line.cells == grid.header.cells:
            continue
        row: dict[int, dict[str, str]] = {0: {}}
        for heading, index in sorted(columns.items(), key=lambda pair: pair[0].player):
            if line.cell(index):
                row.setdefault(heading.player, {})[heading.field] = line.cell(index)
        if any(row.values()) and (line.number > grid.header.number or _has_result(row)):
            yield row


def _has_result(row: Row) -> bool:
    return sum(map(len, row.values())) > 1 and any(
        score_of(cells.get("score", "")) is not None or _mark(cells.get("won", "")) is not None
        for cells in row.values()
    )


def _player(cells: Cells, winners: Sequence[str], number: int = 0) -> PlayerRecord:
    """`winners` are named by person, character or number."""
    names = {letters_of(cells[field]) for field in ("name", "role") if field in cells}
    if any(letters_of(winner) in names or (number and number_of(winner) == number) for winner in winners):
        won: bool | None = True
    elif "place" in cells and "won" not in cells:
        won = number_of(cells["place"]) == 1 or None
    else:
        won = _mark(cells.get("won", ""))
    return PlayerRecord(cells.get("score", ""), cells.get("seat", ""), cells.get("role", ""), won)


def _took_part(cells: Cells) -> bool:
    """An empty seat may hold dashes, or a box that is not ticked."""
    return any(_mark(text) if field == "won" else letters_of(text) or "?" in text for field, text in cells.items())


def _winners(text: str) -> list[str]:
    return [text, *_LIST.split(plain(text))] if text else []


class _Sheet:
    def __init__(self, game: Game, grid: Grid) -> None:
        self.game, self.columns = game, _columns(game, grid)
        self.rows = list(_rows(grid, self.columns))
        self.fields = {heading.field for heading in self.columns}
        self.numbered = any(heading.player for heading in self.columns)
        self.writes_losses = any(_mark(cells.get("won", "")) is False for row in self.rows for cells in row.values())
        self.notes: list[str] = []
        self._contents = hash(repr(self.rows))

    def record(self, shared: Cells, players: Sequence[PlayerRecord], rows: Sequence[Row], left_out: str = "") -> Record:
        """Only a date or number shows that a play is the one in another file, unless the files are alike."""
        if _mark(shared.get("finished", "")) is False or _mark(shared.get("incomplete", "")):
            left_out = INCOMPLETE
        cells = sorted((number, *pair) for row in rows for number in row for pair in row[number].items())
        return Record(
            format="sheet",
            key=(hash(tuple(cells)), None if shared.keys() & {"id", "date"} else self._contents),
            title=shared.get("title", ""),
            players=players,
            count=number_of(shared.get("count", "")),
            length=number_of(shared.get("length", "")),
            won=_mark(shared.get("won", "")),
            unmarked_is_loss="won" in self.fields
            and not self.writes_losses
            and not any("won" in each for row in rows for each in row.values()),
            left_out=left_out,
        )

    def a_row_a_game(self) -> Iterator[Record]:
        seated = self.numbered and "seat" not in self.fields
        if seated and not self.game.cooperative:
            self.notes.append("the numbers in its headers were read as seats, with 1 as the first player")
        for row in self.rows:
            shared = row[0]
            winners = [] if self.game.cooperative else _winners(shared.get("won", ""))
            players = [
                _player({**cells, "seat": str(number)} if seated else cells, winners, number)
                for number, cells in row.items()
                if number and _took_part(cells)
            ]
            if not players and self.game.cooperative:
                players = [PlayerRecord(role=role) for role in _LIST.split(plain(shared.get("role", ""))) if role]
            if self.game.cooperative and "score" in shared:
                players = [replace(each, score=shared["score"]) for each in players]
            elif not players and not self.numbered and not self.game.cooperative:
                players = [_player(shared, [])]
            yield self.record(shared, players, [row])

    def _grouped(self) -> list[tuple[dict[str, str], list[Row]]]:
        """A play's number, date and title may stand only in its first row."""
        plays: dict[tuple[str, ...], tuple[dict[str, str], list[Row]]] = {}
        last = dict.fromkeys(("title", "date", "id"), "")
        for row in self.rows:
            last |= {field: row[0][field] for field in last if field in row[0]}
            shared, rows = plays.setdefault(tuple(map(plain, last.values())), ({}, []))
            shared |= {field: text for field, text in (last | dict(row[0])).items() if text}
            rows.append(row)
        return list(plays.values())

    def _runs_together(self, rows: Sequence[Row]) -> bool:
        """Two guests may share a name; but with no number to go by, any repeat may be a second play."""
        repeats = all if "id" in self.fields else any
        counts = (Counter(plain(row[0][field]) for row in rows if field in row[0]) for field in ("name", "seat"))
        return any(each and repeats(count > 1 for count in each.values()) for each in counts)

    def a_row_a_player(self) -> Iterator[Record]:
        for shared, rows in self._grouped():
            winners = [name for row in rows if _mark(text := row[0].get("won", "")) is None for name in _winners(text)]
            players = [_player(row[0], winners) for row in rows]
            yield self.record(shared, players, rows, RUN_TOGETHER if self._runs_together(rows) else "")

    def _has_a_row_a_player(self) -> bool:
        if self.numbered:
            return False
        if self.game.cooperative:
            lists = any(_LIST.search(row[0].get(field, "")) for row in self.rows for field in ("name", "role"))
            return not lists and bool(self.fields & {"id", "date"}) and bool(self.fields & {"name", "seat", "role"})
        if "id" in self.fields or ("date" in self.fields and self.fields & {"name", "seat"}):
            return True
        if 1 in self.game.players and not self.fields & {"name", "seat"}:
            return False
        raise InputError("nothing shows which rows belong to one play. Add a column Game with the play's number")

    def records(self) -> Records:
        found = list(self.a_row_a_player() if self._has_a_row_a_player() else self.a_row_a_game())
        if "minutes" in self.fields and "length" not in self.fields:
            unit = self.game.length_unit
            self.notes.append(f"its lengths may be minutes, so they were not read. If they are {unit}, head them so")
        return Records(found, self.notes)


def read_csv(game: Game, text: str) -> Records:
    grid = read_grid(text, partial(_named_columns, game), MOST_LINES)
    if grid is None:
        raise InputError(_NO_HEADER)
    return _Sheet(game, grid).records()


def read_workbook(game: Game, data: bytes) -> Records:
    """Reads the sheet that is named after the game, or else the first that has a score sheet's headers."""
    book, faults = Workbook(data), []
    sheets = {name: book.lines(name, MOST_LINES) for name in book.names}
    names = [name for name in sheets if is_title_of(game, name)] or list(sheets)
    for name in names:
        try:
            if grid := find_header(sheets[name], partial(_named_columns, game)):
                found = _Sheet(game, grid).records()
                if sum(map(bool, sheets.values())) > 1:
                    found.notes.append(f"only sheet {list(sheets).index(name) + 1} of its {len(sheets)} was read")
                return found
        except InputError as error:
            faults.append(str(error))
    raise InputError(faults[0] if faults else _NO_HEADER)
