"""The game contract: all that the play loop and the analyzer know of a game."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_type_hints

from sims.core.chance import Stream
from sims.core.jit import jit
from sims.core.play import BaseBot, BaseState, Moves, Seating
from sims.core.records import Record
from sims.core.results import BaseResult
from sims.core.rulebook import BaseOptions, Fault, RuleBook, Table
from sims.core.telling import Words

TableTexts = Mapping[str, Sequence[Mapping[str, str]]]
"""Tables as they stand in files: for each name, rows of text by column."""


def _source_hash(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.py")):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


# Source is hashed as it is imported. Hashed later, a file edited meanwhile would put old code under a new name.
_CORE_HASH = _source_hash(Path(__file__).parent)


@jit
def _nothing_hidden(state: Any, rules: Any, seat: int, stream: Stream) -> None:
    """The `redraw` of a game whose only secret is its chance key."""


@dataclass(frozen=True)
class Role:
    """What the schedule hands each seat before play: a character, a pet, a starting helper."""

    name: str
    """The factor's name in `--by`."""
    table: str
    pool: Callable[[RuleBook[Any]], Sequence[str]] | None = None
    """The ids that can be handed out under these rules, if not the whole table. None may be, as without pets."""
    dealt: Callable[[RuleBook[Any]], bool] = lambda _book: True
    """If false, seats get a role only when a question is about roles, and `NOBODY` otherwise."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    title: str
    about: str
    folder: Path
    """Holds the game's source, and `data/`."""
    players: range
    default_players: int
    default_games: int
    """Enough for a useful answer in seconds."""
    length_unit: str
    """What `BaseResult.length` counts: "turns"."""
    cooperative: bool = False
    scored: bool = True
    tiebreak: str = ""
    """The tiebreak in words, if the game has one."""
    role: Role | None = None

    # The data, and how it becomes the rules record. These run uncompiled.
    options: type[BaseOptions]
    tables: tuple[Table[Any], ...] = ()
    generate: Callable[[Any], TableTexts] = lambda _options: {}
    """Tables that take the place of the shipped ones under these options."""
    check: Callable[[RuleBook[Any]], Iterable[Fault]] = lambda _book: ()
    """What single cells cannot show. Whatever passes must play to an end inside the records' bounds."""
    pack: Callable[[RuleBook[Any]], Record]
    decision_cap: Callable[[RuleBook[Any]], int]

    # The records.
    state: type[BaseState]
    rules: type[Record]
    bot: type[BaseBot]
    result: type[BaseResult]

    # Play. These are `@jit` functions of (state, rules, ...).
    setup: Callable[[Any, Any, Seating], None]
    legal_actions: Callable[[Any, Any, Moves], None]
    """Offers at least one action, and leaves the state alone."""
    apply: Callable[[Any, Any, int], None]
    """Plays an action and all that follows from it, up to the next decision or the end."""
    choose: Callable[[Any, Any, Moves, Any], int]
    """The heuristic: one of the moves, for this bot. It leaves the state alone."""
    redraw: Callable[[Any, Any, int, Stream], None] = _nothing_hidden
    """Deals again whatever the state holds that this seat cannot see. The caller replaces the chance key."""
    report: Callable[[Any, Any, Any], None]

    # For people and for tests. These run uncompiled.
    words: Callable[[Any, RuleBook[Any]], Words] = lambda _state, _book: {}
    """Placeholders for `tell` besides `{n}`, `{seat}` and the tables' names. It gets the live state."""
    audit: Callable[[Any, Any], Iterable[str]] = lambda _state, _rules: ()
    """Names each component that a state has lost or gained."""

    source_hash: str = field(init=False)

    def __post_init__(self) -> None:
        digest = hashlib.sha256((_CORE_HASH + _source_hash(self.folder)).encode()).hexdigest()
        object.__setattr__(self, "source_hash", digest)

    @property
    def weights(self) -> tuple[str, ...]:
        """The names of the heuristic's weights."""
        return tuple(get_type_hints(get_type_hints(self.bot)["weights"]))

    def table(self, name: str) -> Table[Any]:
        return next(table for table in self.tables if table.name == name)
