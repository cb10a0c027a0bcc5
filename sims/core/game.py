"""The game contract: all that the play loop and the analyzer know of a game."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from sims.core.chance import Stream
from sims.core.compile.fingerprint import Fingerprint, source_hash
from sims.core.jit import is_jitted, jit
from sims.core.model import Model
from sims.core.play import MAX_PLAYERS, BaseBot, BaseState, Moves, Seating
from sims.core.policy import MoveValue, choosing_by
from sims.core.records import Record, dtype_of, new
from sims.core.results import BaseResult
from sims.core.rulebook import BaseOptions, Fault, RuleBook, Table
from sims.core.skill import ranked_by_asking, ranked_by_value
from sims.core.telling import Words

PLAY_FUNCTIONS = ("setup", "legal_actions", "apply", "choose", "redraw", "report")

TableTexts = Mapping[str, Sequence[Mapping[str, str]]]
"""Tables as they stand in files: for each name, rows of text by column."""


# Source is hashed as it is imported. Hashed later, a file edited meanwhile would put old code under a new name.
_CORE_HASH = source_hash(Path(__file__).parent)


@jit
def _nothing_hidden(state: Any, rules: Any, seat: int, stream: Stream) -> None:
    """The `redraw` of a game whose only secret is its chance key."""


@jit
def _all_zeros(state: Any, rules: Any, seating: Seating) -> None:
    """The `setup` of a game that starts from nothing."""


@jit
def _no_heuristic(state: Any, rules: Any, moves: Moves, bot: Any) -> int:
    """The `choose` of a game that has none. Its `default` bot always slips, so this only serves `slip=0`."""
    return moves.actions[0]


class _NoRules(Record):
    unused: int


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
    """Only `state`, `legal_actions`, `apply` and `report` must be given. See docs/writing-a-game.md."""

    name: str = ""
    """By default, that of its folder."""
    title: str = ""
    about: str = ""
    folder: Path = Path()
    """Holds the game's source, and `data/`. By default, the folder of the file that defines `apply`."""
    players: range = range(2, 3)
    default_players: int = 0
    """By default, the most."""
    default_games: int = 20_000
    """Enough for a useful answer in seconds."""
    length_unit: str = "turns"
    """What `BaseResult.length` counts."""
    cooperative: bool = False
    scored: bool = True
    tiebreak: str = ""
    """The tiebreak in words, if the game has one."""
    role: Role | None = None

    # The data, and how it becomes the rules record. These run uncompiled.
    options: type[BaseOptions] = BaseOptions
    tables: tuple[Table[Any], ...] = ()
    generate: Callable[[Any], TableTexts] = lambda _options: {}
    """Tables that take the place of the shipped ones under these options."""
    check: Callable[[RuleBook[Any]], Iterable[Fault]] = lambda _book: ()
    """What single cells cannot show. Whatever passes must play to an end inside the records' bounds."""
    pack: Callable[[RuleBook[Any]], Record] | None = None
    """By default, each field of `rules` takes the option of its name."""
    decision_cap: Callable[[RuleBook[Any]], int] = lambda _book: 10_000

    # The records.
    state: type[BaseState]
    rules: type[Record] = _NoRules
    bot: type[BaseBot] = BaseBot
    result: type[BaseResult] = BaseResult

    # Play. These are `@jit` functions of (state, rules, ...).
    setup: Callable[[Any, Any, Seating], None] = _all_zeros
    legal_actions: Callable[[Any, Any, Moves], None]
    """Offers at least one action, and leaves the state alone."""
    apply: Callable[[Any, Any, int], None]
    """Plays an action and all that follows from it, up to the next decision or the end."""
    choose: Callable[[Any, Any, Moves, Any], int] = _no_heuristic
    """The heuristic: the best of these moves, which may be only some of the legal ones. It leaves the state alone."""
    move_value: MoveValue | None = None
    """In place of `choose`: what one action is worth to the seat to move. The bot takes the highest."""
    redraw: Callable[[Any, Any, int, Stream], None] = _nothing_hidden
    """Deals again whatever the state holds that this seat cannot see. The caller replaces the chance key."""
    report: Callable[[Any, Any, Any], None]

    # For people and for tests. These run uncompiled.
    words: Callable[[Any, RuleBook[Any]], Words] = lambda _state, _book: {}
    """Placeholders for `tell` besides `{n}`, `{seat}` and the tables' names. It gets the live state."""
    audit: Callable[[Any, Any], Iterable[str]] | None = None
    """Names each component that a state has lost or gained."""

    source_hash: str = field(init=False)
    model: Model = field(init=False, repr=False)

    def __post_init__(self) -> None:
        ranked_move = ranked_by_asking(self.choose)
        if self.move_value is not None and not self.has_heuristic:
            if not is_jitted(self.move_value):
                raise TypeError("the function given as move_value must be marked with @jit")
            object.__setattr__(self, "choose", choosing_by(self.move_value))
            ranked_move = ranked_by_value(self.move_value)
        for name in PLAY_FUNCTIONS:
            if not is_jitted(getattr(self, name)):
                raise TypeError(f"the function given as {name} must be marked with @jit")
        for name, base in (("state", BaseState), ("rules", Record), ("bot", BaseBot), ("result", BaseResult)):
            if not issubclass(getattr(self, name), base):
                raise TypeError(f"the class given as {name} must extend {base.__name__}")
            dtype_of(getattr(self, name))
        if not self.players or self.players[0] < 1 or self.players[-1] > MAX_PLAYERS:
            raise ValueError(f"players must be a range within 1 to {MAX_PLAYERS}")
        folder = Path(self.apply.__code__.co_filename).resolve().parent if self.folder == Path() else self.folder
        name = self.name or re.sub(r"[\W_]+", "-", folder.name.lower())
        settled = {
            "folder": folder,
            "name": name,
            "title": self.title or name.replace("-", " ").title(),
            "default_players": self.default_players or self.players[-1],
            "source_hash": hashlib.sha256((_CORE_HASH + source_hash(folder)).encode()).hexdigest(),
            "model": Model(
                **{name: getattr(self, name) for name in PLAY_FUNCTIONS},
                ranked_move=ranked_move,
                cooperative=bool(self.cooperative),
            ),
        }
        for key, value in settled.items():
            object.__setattr__(self, key, value)

    @cached_property
    def code_hash(self) -> str:
        """Unlike `source_hash`, it covers code and constants from outside the folder, and differs between Pythons."""
        return Fingerprint.of(getattr(self, name) for name in PLAY_FUNCTIONS).digest

    @property
    def has_heuristic(self) -> bool:
        return self.choose is not _no_heuristic

    @property
    def has_redraw(self) -> bool:
        return self.redraw is not _nothing_hidden

    @cached_property
    def weights(self) -> tuple[str, ...]:
        """The names of the heuristic's weights."""
        record = get_type_hints(self.bot).get("weights")
        return () if record is None else tuple(get_type_hints(record))

    def packed(self, book: RuleBook[Any]) -> Record:
        if self.pack is not None:
            return self.pack(book)
        rules = new(self.rules)
        for name in get_type_hints(self.rules).keys() & self.options.cells().keys():
            setattr(rules, name, getattr(book.options, name))
        return rules

    def table(self, name: str) -> Table[Any]:
        return next(table for table in self.tables if table.name == name)
