"""The game contract: all that the play loop and the analyzer know of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

from sims.core.assembly import PLAY_FUNCTIONS, assemble
from sims.core.chance import Stream
from sims.core.compile.fingerprint import Fingerprint
from sims.core.features import Features
from sims.core.jit import Code, jit
from sims.core.model import Model, seat_to_move
from sims.core.play import MAX_PLAYERS, MAX_SEATS, BaseBot, BaseState, Moves, Seating, seating_for
from sims.core.policy import MoveValue
from sims.core.records import Array, Record, new
from sims.core.results import BaseResult, award_lowest, award_nobody
from sims.core.rulebook import BaseOptions, Fault, RuleBook, Table
from sims.core.secrets import Secret
from sims.core.sides import Sides
from sims.core.simultaneous import Simultaneous
from sims.core.telling import Words

TableTexts = Mapping[str, Sequence[Mapping[str, str]]]
"""Tables as they stand in files: for each table's name, its rows, as text by column. `Game.generate` returns one."""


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
        assemble(self)

    @cached_property
    def _called_by_report(self) -> frozenset[Callable[..., Any]]:
        return frozenset(Fingerprint.of([self.report]).facts)

    def report_calls(self, function: Callable[..., Any]) -> bool:
        return function in self._called_by_report

    @property
    def lowest_wins(self) -> bool:
        return self.report_calls(award_lowest)

    @property
    def may_go_unwon(self) -> bool:
        """Whether rivals can all lose."""
        return self.report_calls(award_nobody)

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
