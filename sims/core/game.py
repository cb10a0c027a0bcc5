"""The game contract: all that the play loop and the analyzer know of a game."""

from __future__ import annotations

import hashlib
import linecache
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, get_type_hints

from sims.core.chance import Stream
from sims.core.compile.fingerprint import Fingerprint, source_hash
from sims.core.features import Features, looking_bot
from sims.core.jit import Code, is_jitted, jit
from sims.core.model import Model, all_together, each_alone, seat_to_move
from sims.core.packing import packed, record_of
from sims.core.play import MAX_PLAYERS, MAX_SEATS, BaseBot, BaseState, Moves, Seating, seating_for
from sims.core.policy import MoveValue, choosing_by
from sims.core.records import Array, Record, dtype_of, extended, new
from sims.core.redrawing import redraw_of
from sims.core.results import BaseResult, award_highest, award_lowest, award_nobody, widened
from sims.core.rulebook import BaseOptions, BaseRules, Fault, RuleBook, Table
from sims.core.secrets import Secret, secrets_of
from sims.core.sides import Sided, Sides, with_sides
from sims.core.simultaneous import Sealed, Simultaneous, with_sealed_choices
from sims.core.skill import RankedMove, ranked_by_asking, ranked_by_value
from sims.core.telling import Words

PLAY_FUNCTIONS = (
    "setup", "legal_actions", "apply", "choose", "redraw", "report", "evaluate", "clock", "candidates", "kind_of",
)  # fmt: skip

TableTexts = Mapping[str, Sequence[Mapping[str, str]]]
"""Tables as they stand in files: for each table's name, its rows, as text by column. `Game.generate` returns one."""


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
    """The `choose` of a game that has none. No bot asks it: they search, or play at random."""
    return moves.actions[0]


@jit
def _no_value(state: Any, rules: Any, seat: int, bot: Any) -> float:
    """The `evaluate` of a game that has none."""
    return 0.0


@jit
def _no_candidates(state: Any, rules: Any, moves: Moves, bot: Any, actions: Array[int]) -> int:
    """The `candidates` of a game that leaves them to the search."""
    return 0


@jit
def _verb(state: Any, rules: Any, action: int) -> int:
    """The `kind_of` of a game whose actions are their kinds, or are made by `action_of`."""
    return action & 255


class _NoRules(Record):
    unused: int


@dataclass(frozen=True)
class Role:
    """What each seat is handed before play: a character, a pet, a starting helper. `setup` reads `Seating.roles`.

    With `Game(role=Role("character", "characters"))`, `balance --by character` compares the rows of that table.
    """

    name: str
    """The factor's name in `--by`."""
    table: str
    """The name of the table whose rows are the roles."""
    pool: Callable[[RuleBook[Any]], Sequence[str]] | None = None
    """The ids that can be handed out under these rules, if not the whole table. None may be, as without pets."""
    dealt: Callable[[RuleBook[Any]], bool] = lambda _book: True
    """If false, seats get a role only when a question is about roles, and `NOBODY` otherwise."""
    mix: Callable[[RuleBook[Any]], Sequence[str]] | None = None
    """An id for each seat, in place of a draw: the roles that are dealt at `book.players`. An id may come up again."""

    def ids(self, book: RuleBook[Any]) -> list[str]:
        """Those that are dealt from, with any repeats."""
        given = self.mix or self.pool
        return book.ids(self.table) if given is None else list(given(book))


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game's folder defines one of these as `GAME`. Only `state`, `legal_actions`, `apply` and `report` must be
    given.

    The functions that take `(state, rules, ...)` are `@jit` functions, except `audit`. The others are plain Python.
    """

    name: str = ""
    """What commands call it. By default, the name of its folder."""
    title: str = ""
    """What people read. By default, made from `name`."""
    about: str = ""
    """One sentence, for `playtest show`."""
    folder: Path = Path()
    """Holds the game's source, and `data/`. By default, the folder of the file that defines `apply`."""
    players: range = range(2, 3)
    """The numbers of players that it takes: `range(2, 5)` is two to four. The most is eight."""
    default_players: int = 0
    """The number of players without `--players`. By default, the most."""
    default_games: int = 20_000
    """The games of a question without `-n`: enough for a useful answer in seconds."""
    length_unit: str = "turns"
    """What `BaseResult.length` counts."""
    score_unit: str = "VP"
    """What a score counts."""
    cooperative: bool = False
    """All seats win or lose together. `report` then calls `award_team`."""
    sides: Sides | None = None
    """Its teams, or the sides of its secret roles."""
    simultaneous: Simultaneous | None = None
    """Says so, if seats choose at the same time."""
    scored: bool = True
    """False if scores only serve to pick the winner, so that answers leave them out."""
    tiebreak: str = ""
    """The tiebreak in words, if the game has one."""
    role: Role | None = None
    """What seats are handed before play, if anything."""
    action_kinds: Mapping[Code, str] = field(default_factory=dict)
    """The kinds of action that `restrict` can bar, numbered from 0 to 61, each with its words:
    `{Action.BREW: "brew a potion"}`.
    """
    luck_sources: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """For each source of luck in words, its purposes in `luck`, which are from 0 to 21: `{"the dice": [Luck.DIE]}`."""
    former_weights: tuple[str, ...] = ()
    """Weights that the heuristic no longer has. Files and commands may still name them."""

    # The data, and how it becomes the rules record. These run uncompiled.
    options: type[BaseOptions] = BaseOptions
    """The class of its options, if `rules` is a record of the game's own."""
    tables: tuple[Table[Any], ...] = ()
    """Its tables of cards and the like."""
    generate: Callable[[Any], TableTexts] = lambda _options: {}
    """Given the options, returns tables that take the place of the shipped ones."""
    check: Callable[[RuleBook[Any]], Iterable[Fault]] = lambda _book: ()
    """Yields a `Fault` for whatever is wrong across cells. Rules that pass must play to an end, inside the bounds of
    the records.
    """
    pack: Callable[[RuleBook[Any]], Record] | None = None
    """Makes the rules record from a `RuleBook`: it fills `new(Rules)` and returns it. By default, each field takes the
    option of its name.
    """
    decision_cap: Callable[[RuleBook[Any]], int] = lambda _book: 10_000
    """A game is stopped after this many decisions, and counted as unfinished."""

    # The records.
    state: type[BaseState]
    """The record of all that changes in play."""
    rules: type[Record] = _NoRules
    """Every number and card. Play only reads it. A class that extends `BaseRules` needs no `options`, `tables` or
    `pack`; any other record is filled by `pack`.
    """
    bot: type[BaseBot] = BaseBot
    """The record of a bot's weights and memory."""
    result: type[BaseResult] = BaseResult
    """The record that `report` fills, if the game has metrics of its own."""

    # Play. These are `@jit` functions of (state, rules, ...).
    setup: Callable[[Any, Any, Seating], None] = _all_zeros
    """`setup(state, rules, seating)` lays out the game, up to the first decision. The state starts as all zeros."""
    legal_actions: Callable[[Any, Any, Moves], None]
    """`legal_actions(state, rules, moves)` calls `offer` for at least one action, and leaves the state alone."""
    apply: Callable[[Any, Any, int], None]
    """`apply(state, rules, action)` plays an action and all that follows from it, up to the next decision. It sets
    `state.to_move`, or `state.over` at the end.
    """
    choose: Callable[[Any, Any, Moves, Any], int] = _no_heuristic
    """`choose(state, rules, moves, bot)` is the heuristic. It returns the best of `moves`, which may be only some of
    the legal ones, and leaves the state alone.
    """
    move_value: MoveValue | None = None
    """In place of `choose`, `move_value(state, rules, action, bot)` says what one action is worth to the seat to move.
    The bot takes the highest.
    """
    features: Features | None = None
    """In place of all other parts of a bot, `features(state, rules, seat, has)` lists what matters in a position:
    `has.points = state.points[seat]`. Each name that it sets starts at 0 and gets a weight, which `tune` fits. The
    weighted sum serves as `evaluate`, and the bot takes the move after which that is highest.
    """
    evaluate: Callable[[Any, Any, int, Any], float] = _no_value
    """`evaluate(state, rules, seat, bot)` says what a position is worth to a seat, such as the final score that it can
    expect. For a team it is any number that rises with the chance of winning. It is asked for any seat at any decision,
    and of finished games. It leaves the state alone; `bot` is that seat's, with the weights. A game with no
    other heuristic takes the move after which this is highest.
    """
    clock: Callable[[Any, Any], int] = seat_to_move
    """`clock(state, rules)` changes whenever a turn ends. A search with a `horizon` stops after that many changes. By
    default it is the seat to move.
    """
    candidates: Callable[[Any, Any, Moves, Any, Array[int]], int] = _no_candidates
    """`candidates(state, rules, moves, bot, actions)` serves a search with a `horizon`. It fills `actions` with the
    moves that are worth playing out, as many as fit and the heuristic's choice first, and says how many. With 1, the
    search plays that move at once. With 0, it takes the heuristic's best few.
    """
    kind_of: Callable[[Any, Any, int], int] = _verb
    """`kind_of(state, rules, action)` is a legal action's key in `action_kinds`, or `NOTHING`. By default it is the
    action's verb, as in `action_of`.
    """
    redraw: Callable[[Any, Any, int, Stream], None] = _nothing_hidden
    """`redraw(state, rules, seat, stream)` deals again, at random, all that the state holds and `seat` cannot see.
    Papers on game AI call this determinizing.

    Most games need none: they mark their secrets with `Hidden`, `Private` or `HiddenPlaces`, and this runs after those
    have been dealt again. Bots call it on a copy of the state before they try a move, and `check` uses it to catch one
    that peeks. It must keep all that the seat knows (its own hand, the size of each rival's), lose no component, and
    take its luck from `next_key(stream)`. The caller replaces `state.chance`, so dice to come and the order of a
    `top_card` deck need nothing here.

    With neither marks nor a `redraw`, the search sees the whole state.
    """
    report: Callable[[Any, Any, Any], None]
    """`report(state, rules, result)` fills the scores, the wins, the length and any metrics. It is also called on a
    game that the decision cap stopped.
    """

    # For people and for tests. These run uncompiled.
    words: Callable[[Any, RuleBook[Any]], Words] = lambda _state, _book: {}
    """`words(state, book)` returns placeholders for `tell`, besides `{n}`, `{seat}` and the names of the tables."""
    audit: Callable[[Any, Any], Iterable[str]] | None = None
    """`audit(state, rules)` yields a sentence for each component that the state has lost or gained. `check` calls it at
    every move.
    """

    source_hash: str = field(init=False)
    model: Model = field(init=False, repr=False)
    secrets: tuple[Secret, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if issubclass(self.rules, BaseRules):
            if self.pack is not None or self.tables or self.options not in (BaseOptions, self.rules):
                raise TypeError(f"{self.rules.__name__} holds the options and tables: give no options, tables or pack")
            object.__setattr__(self, "options", self.rules)
            object.__setattr__(self, "tables", tuple(self.rules.tables().values()))
            object.__setattr__(self, "rules", record_of(self.rules))
            object.__setattr__(self, "pack", partial(packed, self.rules))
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
        self._check_seats()
        object.__setattr__(self, "secrets", tuple(secrets_of(self.state, self.rules)))
        result = widened(self.result) if self.seats > MAX_PLAYERS else self.result
        folder = Path(self.apply.__code__.co_filename).resolve().parent if self.folder == Path() else self.folder
        name = self.name or re.sub(r"[\W_]+", "-", folder.name.lower())
        settled = {
            "folder": folder,
            "name": name,
            "title": self.title or name.replace("-", " ").title(),
            "default_players": self.default_players or self.players[-1],
            "source_hash": hashlib.sha256((_CORE_HASH + source_hash(folder)).encode()).hexdigest(),
            "model": self._model(ranked_move),
            "state": extended(self.state, Sealed) if self.simultaneous else self.state,
            "result": extended(result, Sided) if self.sides else result,
        }
        for key, value in settled.items():
            object.__setattr__(self, key, value)
        if self.features is not None or (self.has_evaluate and not self.has_heuristic):
            for key, value in looking_bot(self).items():
                object.__setattr__(self, key, value)

    def _check_seats(self) -> None:
        if not self.players or self.players[0] < 1 or self.players[-1] > MAX_SEATS:
            raise ValueError(f"players must be a range within 1 to {MAX_SEATS}")
        too_few = self.players[-1] > self.apply.__globals__.get("MAX_PLAYERS", MAX_SEATS)
        if too_few and any("MAX_PLAYERS" in line for line in linecache.getlines(self.apply.__code__.co_filename)):
            raise ValueError(
                f"the game takes {self.players[-1]} players, but MAX_PLAYERS is too few. Write MAX_SEATS, which "
                f"is {MAX_SEATS}, wherever it says MAX_PLAYERS"
            )
        if self.sides and self.cooperative:
            raise ValueError("a cooperative game has no sides: give either sides or cooperative")
        if self.sides and self.role and self.role.name == "side":
            raise ValueError('in a game with sides, the role cannot be called "side" too')
        for part, name in ((self.sides, "side_of"), (self.simultaneous, "reveal"), (self.simultaneous, "who")):
            if (function := getattr(part, name, None)) is not None and not is_jitted(function):
                raise TypeError(f"the function given as {name} must be marked with @jit")
        if self.lowest_wins and award_highest in self._called_by_report:
            raise ValueError("report calls both award_highest and award_lowest. Call only one of them")

    def _model(self, ranked_move: RankedMove) -> Model:
        model = Model(
            **{name: getattr(self, name) for name in PLAY_FUNCTIONS} | {"redraw": redraw_of(self.secrets, self.redraw)},
            ranked_move=ranked_move,
            apply_alone=self.apply,
            cooperative=bool(self.cooperative),
            lowest_wins=self.lowest_wins,
            side_of=all_together if self.cooperative else each_alone,
        )
        model = with_sides(model, self.sides) if self.sides else model
        return with_sealed_choices(model, self.simultaneous) if self.simultaneous else model

    @cached_property
    def _called_by_report(self) -> frozenset[Callable[..., Any]]:
        return frozenset(Fingerprint.of([self.report]).facts)

    @property
    def lowest_wins(self) -> bool:
        return award_lowest in self._called_by_report

    @property
    def may_go_unwon(self) -> bool:
        """Whether rivals can all lose."""
        return award_nobody in self._called_by_report

    @property
    def seats(self) -> int:
        """The length of the arrays that the core keeps for its seats."""
        return MAX_SEATS if self.players[-1] > MAX_PLAYERS else MAX_PLAYERS

    @property
    def seating(self) -> type[Seating]:
        return seating_for(self.seats)

    @cached_property
    def code_hash(self) -> str:
        """Unlike `source_hash`, it covers code and constants from outside the folder, and differs between Pythons."""
        return Fingerprint.of(getattr(self.model, name) for name in PLAY_FUNCTIONS).digest

    @property
    def has_heuristic(self) -> bool:
        return self.choose is not _no_heuristic

    @property
    def has_evaluate(self) -> bool:
        return self.evaluate is not _no_value

    @property
    def has_redraw(self) -> bool:
        return self.model.redraw is not _nothing_hidden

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
