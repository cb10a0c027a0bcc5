"""A game's options and tables as validated data, before the game packs them into its rules record."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar, cast, overload

from pydantic import BaseModel, ConfigDict

from sims.core.cells import Cell, Choice, Id
from sims.core.chance import tag_of
from sims.core.records import Array, Record

SOURCES = ("rules", "stand-in", "user")


class Sheet(BaseModel):
    """Named values, each annotated with a `Cell`, and validated from text."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **_settings: Any) -> None:
        for name, field in cls.model_fields.items():
            if field.annotation in (int, bool, float, str) and not field.metadata:
                example: dict[Any, str] = {bool: 'bool, Switch("What it does")', str: 'str, Text("What it is")'}
                hint = example.get(field.annotation, 'int, Whole(0, 99, "What it counts")')
                raise TypeError(f"{cls.__name__}.{name} must say what it takes, as in {name}: Annotated[{hint}]")

    @classmethod
    def cells(cls) -> dict[str, Cell]:
        """Each field's kind, in the order of a file's columns."""
        found = {
            name: next(extra for extra in field.metadata if isinstance(extra, Cell))
            for name, field in cls.model_fields.items()
        }
        return dict(sorted(found.items(), key=lambda pair: pair[0] == "source"))

    def texts(self) -> dict[str, str]:
        """The values as they are written in files."""
        return {name: cell.write(getattr(self, name)) for name, cell in self.cells().items()}


class BaseOptions(Sheet):
    """Base of the options of a game that packs its own rules record; most games need only `BaseRules`.

    An option is a number or switch that `--set` changes. Its value stands after it, or else in `data/rules.toml`.

        class Options(BaseOptions):
            rounds: Annotated[int, Whole(1, 30, "Rounds in a game")] = 8
    """

    @classmethod
    def defaults(cls) -> dict[str, str]:
        """The values that the class itself gives, as they are written in files."""
        cells, given = cls.cells(), {name: f.default for name, f in cls.model_fields.items() if not f.is_required()}
        return {name: value if isinstance(value, str) else cells[name].write(value) for name, value in given.items()}


class Row(Sheet):
    """Base of a table's row, with a field for each column. A row with a column `name` is called by it in narration.

    class Card(Row):
        cost: Annotated[int, Whole(0, 99, "Coins to buy it")]
    """

    id: Annotated[str, Id("The row's name in commands and results")]
    source: Annotated[str, Choice({source: source for source in SOURCES}, "Where the values come from")]

    @property
    def label(self) -> str:
        """Its `name` if it has one, or else its `id`."""
        return getattr(self, "name", "") or self.id

    @property
    def tag(self) -> int:
        """What `top_card` shuffles this row by."""
        return tag_of(self.id)


RowT = TypeVar("RowT", bound=Row)
OptionsT = TypeVar("OptionsT", bound=BaseOptions)


@dataclass(frozen=True)
class Worth:
    """Lets `impact` measure a table's rows: one seat is granted a row, and plays with it as it is and as a blank.

    With `Worth({"points": "0"}, grant=1)`, `setup` gives row `seating.grant_row` to `seating.grant_seat` whenever
    `seating.grant` is 1. The result needs a `Usage` of the table.
    """

    blank: Mapping[str, str]
    """The cells that make a row do nothing."""
    grant: int = 0
    """A row is granted by `setup`, when `Seating.grant` is this number..."""
    holders: Callable[[RuleBook[Any], str], Sequence[str]] | None = None
    """...or by giving the seat one of the roles that this lists for the row's id."""
    in_play: Callable[[RuleBook[Any], Any], bool] = lambda _book, _row: True
    """Whether a row can be granted under these rules."""
    gift: int = 0
    """The former name of `grant`."""
    pairs: bool = False
    """`setup` also gives that seat `seating.second_row` whenever `seating.second_grant` is `grant`. This lets
    `impact --pairs` put two rows in one hand.
    """

    def __post_init__(self) -> None:
        for name in ("grant", "gift"):
            object.__setattr__(self, name, self.grant or self.gift)


@dataclass(frozen=True)
class Table(Generic[RowT]):
    """A table, shipped as `data/<name>.csv`. Users may reorder rows, so their order must carry no meaning."""

    name: str
    row: type[RowT]
    """The class of its rows."""
    about: str
    """What people read."""
    fewest: int
    """The fewest rows that the game can be played with."""
    most: int
    """The most rows that the records have room for."""
    worth: Worth | None = None
    """How `impact` measures a row, if it can."""
    effect: Callable[[RuleBook[Any], RowT], str] | None = None
    """What a row does, in the rulebook's words: "Gain 2 coins whenever you brew"."""
    price: Callable[[RuleBook[Any], RowT], str] | None = None
    """What a row costs, in the rulebook's words: "2 herbs and 1 crystal"."""
    cost: Callable[[RowT], float] | None = None
    """Its price as one number, against which `impact` plots its worth."""
    cost_unit: str = ""
    """What `cost` counts: "ingredients"."""

    if TYPE_CHECKING:

        @overload
        def __get__(self, rules: BaseRules, owner: Any) -> Columns: ...
        @overload
        def __get__(self, rules: object, owner: Any) -> Self: ...
        def __get__(self, rules: object, owner: Any) -> Columns | Self: ...


class Columns:
    """A table of `BaseRules` as compiled code sees it: an array for each column, as in `rules.cards.cost[card]`."""

    count: int
    """The number of rows. The arrays are longer: they have room for `Table.most`."""
    tags: Array[int]
    """For `top_card`."""

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Array[int]: ...


class BaseRules(BaseOptions, Record):
    """Base of a game's options and tables, each declared once. Give the class to `Game` as `rules`.

        class Rules(BaseRules):
            rounds: Annotated[int, Whole(1, 30, "Rounds in a game")] = 8
            cards = Table("cards", Card, "The deck", 1, 40)

    Compiled code reads `rules.rounds`, `rules.cards.count` and `rules.cards.cost[card]`. A `Choice` is its `Code`, or
    else its place among the choices. A `Ref` is a row's number, or `NOTHING`. `Parts` and `Many` are arrays, and a
    `Many` of varying length has its length in `NAME_count`. `Text` is left out.
    """

    model_config = ConfigDict(ignored_types=(Table,))

    @classmethod
    def tables(cls) -> dict[str, Table[Any]]:
        """Each table, by its name in the class."""
        members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
        return {name: table for name, table in members if isinstance(table, Table)}


@dataclass(frozen=True)
class Fault:
    """Why a game cannot be played with these rules, and where, as far as one place is to blame. `Game.check` yields
    them.

        yield Fault("must be below the goal", column="head_start")
    """

    message: str
    table: str = ""
    """A table's name."""
    row: str = ""
    """A row's id."""
    column: str = ""
    """A column of `table`, or without a table an option."""
    warning: bool = False
    """It can be played all the same."""


@dataclass(frozen=True)
class RuleBook(Generic[OptionsT]):
    """The rules of one variant, validated: the number of players, the options and each table's rows. `pack` and `check`
    get it.
    """

    players: int
    options: OptionsT
    tables: Mapping[str, tuple[Row, ...]]

    def rows(self, table: Table[RowT]) -> tuple[RowT, ...]:
        """The rows of a table, in the order of their numbers."""
        return cast(tuple[RowT, ...], self.tables[table.name])

    def ids(self, table: str) -> list[str]:
        """The ids of the rows of the table with this name."""
        return [row.id for row in self.tables[table]]

    def index(self, table: str, row_id: str) -> int:
        """A row's number in compiled code."""
        return self.ids(table).index(row_id)
