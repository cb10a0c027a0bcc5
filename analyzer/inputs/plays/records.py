"""A play as any log writes it down, and the `Play` that can be made of it without guessing."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from analyzer.inputs.plays.log import Play, PlayerResult
from sims.core import Game, RuleBook

T = TypeVar("T")

ANOTHER_GAME = "another game"
INCOMPLETE = "incomplete"
IGNORED = "ignored"
NO_PLAYERS = "no players"
NO_RESULT = "no result"
WRONG_COUNT = "too few or too many players"
RUN_TOGETHER = "several plays under one date or number"
REPEATED = "already in another file"

_TERM = r"[0-9]{1,6}(?:[.,][0-9]{1,2})?"
_SUM = re.compile(rf"=?([+-]?{_TERM}(?: ?[+-] ?{_TERM}){{0,99}})(?: ?[+-])?(?: ?(?:vp|pts?|points))?")
_NUMBER = re.compile(r"(?:#|p|player ?|seat ?)?([0-9]{1,6})(?:st|nd|rd|th|[.,]0*)?")


@dataclass(frozen=True)
class PlayerRecord:
    score: str = ""
    seat: str = ""
    role: str = ""
    won: bool | None = None
    """False only where a loss is written out. An empty box is None."""


@dataclass(frozen=True)
class Record:
    format: str
    key: Hashable
    """The same for this play in another file of its format."""
    title: str = ""
    """Of the game. Empty if the log does not say."""
    players: Sequence[PlayerRecord] = ()
    count: int | None = None
    """The number of players, if the log states it."""
    length: int | None = None
    won: bool | None = None
    """The team's result, if the log has a place for it."""
    unmarked_is_loss: bool = True
    """The log has no way to write a loss, other than to mark no winner."""
    left_out: str = ""


@dataclass
class Records:
    """What one file holds."""

    records: list[Record]
    notes: list[str] = field(default_factory=list)


def plain(text: str) -> str:
    """The form in which typed text is compared."""
    return " ".join(unicodedata.normalize("NFKC", text[:1000]).replace("\N{MINUS SIGN}", "-").casefold().split())


def letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", plain(name))


def score_of(text: str) -> float | None:
    """A number, or a sum such as `30+20-4`, which may end in an operator. Any other text is no score."""
    found = _SUM.fullmatch(plain(text))
    if found is None:
        return None
    return sum(float(term) for term in re.findall(rf"[+-]?{_TERM}", found[1].replace(",", ".").replace(" ", "")))


def number_of(text: str) -> int | None:
    """A count or position above zero, such as `2`, `2nd` or `P2`."""
    found = _NUMBER.fullmatch(plain(text))
    return (int(found[1]) or None) if found else None


def is_title_of(game: Game, title: str) -> bool:
    """A year in brackets, punctuation and letter case do not matter. "Brew Crafters" is not "Brew"."""
    typed = letters_of(re.sub(r"\(\d{4}\)$", "", title.strip()))
    return typed in map(letters_of, (game.title, game.title.rpartition(":")[2], game.name))


def _unique(values: Sequence[T | None]) -> list[T | None]:
    """No two players share a seat or a character, so such an entry tells nothing."""
    counts = Counter(values)
    return [value if counts[value] == 1 else None for value in values]


def _seats(players: Sequence[PlayerRecord]) -> list[int | None]:
    numbers = [number_of(player.seat) for player in players]
    given = [number for number in numbers if number is not None]
    free = set(range(1, len(players) + 1)).difference(given)
    # A seat 0, or one that is repeated or past the table, shows that the numbers mean something else.
    if len(free) + len(given) != len(players) or (given and any(plain(each.seat) == "0" for each in players)):
        return [None] * len(players)
    return [number or min(free) for number in numbers] if len(free) == 1 else numbers


def _scores(game: Game, players: Sequence[PlayerRecord]) -> list[float | None]:
    """Nothing but zeros is a form that nobody filled in."""
    scores = [score_of(player.score) for player in players]
    return scores if game.scored and any(scores) else [None] * len(players)


def _shares(game: Game, players: Sequence[PlayerRecord], scores: Sequence[float | None]) -> list[float | None]:
    """A marked winner outranks the scores, which do not show a tiebreak. Each seat of a side has a whole win."""
    winners = [bool(player.won) for player in players]
    known = [score for score in scores if score is not None]
    if not any(winners) and len(known) == len(scores):
        winners = [score == (min if game.lowest_wins else max)(known) for score in known]
        if game.sides and all(winners):
            return [None] * len(players)
    return [won / (1 if game.sides else sum(winners)) if any(winners) else None for won in winners]


def stated_result(record: Record) -> bool | None:
    """The team's result, if it is written down."""
    marks = {record.won, *(player.won for player in record.players)} - {None}
    return marks.pop() if len(marks) == 1 else None


class Interpreter:
    def __init__(self, game: Game, book: RuleBook[Any]) -> None:
        self.game = game
        self._roles: dict[str, set[str]] = {}
        for row in book.tables[game.role.table] if game.role else ():
            for name in filter(None, map(letters_of, (row.id, row.label, str(getattr(row, "name", ""))))):
                self._roles.setdefault(name, set()).add(row.id)

    def role(self, text: str) -> str | None:
        ids = self._roles.get(letters_of(text), set())
        return min(ids) if len(ids) == 1 else None

    def is_together(self, record: Record) -> bool:
        return self.game.cooperative or (record.count or len(record.players)) == 1

    def _team(self, record: Record) -> list[PlayerRecord]:
        """A team of a fixed size may be run by fewer people, each with several characters."""
        roles = [self.role(player.role) or player.role for player in record.players]
        parts = [part for text in roles for part in re.split(r"[/,;+&]", plain(text)) if self.role(part)]
        return [PlayerRecord(role=part) for part in parts]

    def play(self, record: Record, unmarked_is_loss: bool) -> Play | str:
        """The play, or the reason why there is none."""
        game, players = self.game, list(record.players)
        count = record.count or len(players)
        if game.cooperative and len(game.players) == 1 and count <= game.players[0]:
            count = game.players[0]
            if not game.scored:
                players = self._team(record)
        if not count:
            return NO_PLAYERS
        if count not in game.players or len(players) > count:
            return WRONG_COUNT
        players += [PlayerRecord()] * (count - len(players))
        scores, team_won = _scores(game, players), None
        if self.is_together(record):
            team_won = False if unmarked_is_loss else stated_result(record)
            wins = [None if team_won is None else float(team_won)] * count
        else:
            wins = _shares(game, players, scores)
        if all(each is None for each in (*scores, *wins)):
            return NO_RESULT
        roles = [self.role(player.role) for player in players]
        roles = roles if game.role and game.role.mix else _unique(roles)
        return Play(count, tuple(map(PlayerResult, scores, _seats(players), roles, wins)), record.length, team_won)
