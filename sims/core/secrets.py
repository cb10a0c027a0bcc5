"""Secrets, declared on the fields of a state. `redrawing` makes the game's `redraw` from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, get_args, get_origin, get_type_hints

import numpy as np

from sims.core.jit import is_jitted
from sims.core.records import Array, Record, dtype_of

Shown = Callable[[Any, Any, int, int], bool]


@dataclass(frozen=True, kw_only=True)
class Hidden:
    """Marks a field of the state that no seat sees: a face-down card, or a deck kept in order.

        spare: Annotated[int, Hidden(pool="cards")]

    Before a bot looks ahead, the entries that its seat cannot see are shuffled. Those that are `NOTHING` stay.
    """

    pool: str = ""
    """Fields that name the same pool are shuffled together, as hands are with their deck."""
    count: str | int = ""
    """The field, of the same record or of the rules, that says how many entries are in use, such as "cards.count". A
    record with `cards` and `count` needs none.
    """
    tally: bool = False
    """The last index is a kind of card, and an entry says how many there are of it."""
    per_seat: bool = False
    """The first index is a seat, whose cards mix only with its own, as in a deck-builder."""
    rolled: range | None = None
    """Each entry is drawn afresh from this range, like a die under a cup."""
    shown: Shown | None = None
    """A `@jit` function of (state, rules, seat, index): whether `seat` sees `field[index]` all the same."""

    shape: ClassVar[tuple[int, ...]] = ()


@dataclass(frozen=True, kw_only=True)
class Private(Hidden):
    """Marks a field whose first index is a seat, and which only that seat sees: a hand, or a secret role. It takes the
    arguments of `Hidden`.

        hands: Annotated[Array[Array[int]], MAX_SEATS, HAND_SIZE, Private(pool="cards")]
    """


@dataclass(frozen=True)
class HiddenPlaces:
    """Marks an array that has each card's place, as `top_card` reads it. Cards that a seat cannot see swap places.

    places: Annotated[Array[int], MAX_CARDS, HiddenPlaces(Place.DECK, hands=Place.HAND, count="cards.count")]
    """

    places: int | tuple[int, ...] = ()
    """The place, or places, that nobody sees into."""
    hands: int | None = None
    """This place plus a seat is seen by that seat alone."""
    decks: int | None = None
    """This place plus a seat is that seat's own deck. Nobody sees into it, and it mixes only with that seat's hand."""
    count: str | int = ""
    """The number of cards in play, or the field of the state or the rules that has it. It must be given."""
    shown: Shown | None = None
    """A `@jit` function of (state, rules, seat, card): whether `seat` knows where the card is all the same."""

    shape: ClassVar[tuple[int, ...]] = ()


@dataclass(frozen=True)
class Secret:
    """A marked field, and where its entries lie among the 8-byte words of the state."""

    name: str
    mark: Hidden | HiddenPlaces
    words: Any
    """An array with the field's shape, after that of any arrays of records that hold it."""
    counts: Any
    """The words that say how much of each row is in use, or None."""
    count_in_rules: bool

    @property
    def by_seat(self) -> bool:
        """Whether its first index is a seat."""
        return isinstance(self.mark, Private) or (isinstance(self.mark, Hidden) and self.mark.per_seat)


def _words(dtype: np.dtype[Any], name: str, starts: Any, whose: str) -> Any:
    """The word of each entry of a field, in records that begin at the bytes `starts`."""
    name, _, inner = name.partition(".")
    if name not in (dtype.names or ()):
        raise TypeError(f"{whose}: there is no field {name} to count by")
    if inner:
        return _words(dtype[name].base, inner, _starts(dtype, name, starts), whose)
    if dtype[name].base != np.int64:
        raise TypeError(f"{whose}: {name} must hold plain `int`s")
    return _starts(dtype, name, starts) // 8


def _starts(dtype: np.dtype[Any], name: str, starts: Any) -> Any:
    assert dtype.fields is not None
    field, offset = dtype.fields[name][:2]
    within = np.arange(field.itemsize // field.base.itemsize).reshape(field.shape) * field.base.itemsize
    return np.asarray(np.add.outer(starts, offset + within))


def _secret(record: type[Record], name: str, mark: Any, starts: Any, rules: type[Record]) -> Secret:
    whose, dtype, field, count = f"{record.__name__}.{name}", dtype_of(record), name, mark.count
    if mark.shown is not None and not is_jitted(mark.shown):
        raise TypeError(f"{whose}: the function given as shown must be marked with @jit")
    if {"cards", "count"} <= set(dtype[name].base.names or ()):
        dtype, starts, field, count = dtype[name].base, _starts(dtype, name, starts), "cards", "count"
    words, counts, in_rules = _words(dtype, field, starts, whose), None, False
    if isinstance(mark, HiddenPlaces) and (words.ndim != 1 or count == ""):
        raise TypeError(f'{whose}: HiddenPlaces marks one array of cards, and needs their number: count="cards.count"')
    if isinstance(mark, Hidden) and words.ndim < (isinstance(mark, Private) or mark.per_seat) + mark.tally:
        raise TypeError(f"{whose}: it needs an index for the seat if it is a seat's, and one for the kind in a tally")
    if isinstance(count, int):
        words = words[..., :count]
    elif count:
        in_rules = count.partition(".")[0] not in (dtype.names or ())
        counts = _words(dtype_of(rules), count, 0, whose) if in_rules else _words(dtype, count, starts, whose)
    if counts is not None and (not words.ndim or counts.shape not in ((), words.shape[:-1])):
        raise TypeError(f"{whose}: {count} must be one number, or one for each row of {name}")
    return Secret(name, mark, words, counts, in_rules)


def secrets_of(record: type[Record], rules: type[Record], starts: Any = 0) -> Iterator[Secret]:
    """The marked fields of a state, and of the records in it."""
    for name, hint in get_type_hints(record, include_extras=True).items():
        element, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        while get_origin(element) is Array:
            (element,) = get_args(element)
        for extra in extras:
            if extra in (Hidden, Private, HiddenPlaces):
                raise TypeError(f"{record.__name__}.{name}: write {extra.__name__}(), with brackets")
            if isinstance(extra, Hidden | HiddenPlaces):
                yield _secret(record, name, extra, starts, rules)
        if issubclass(element, Record):
            yield from secrets_of(element, rules, _starts(dtype_of(record), name, starts))
