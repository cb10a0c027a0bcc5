"""Makes a game's `redraw` from its declared secrets.

What comes out depends only on the stream and on what the seat knows, never on how the secrets lay before.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sims.core.chance import NOTHING, Stream, below, next_key
from sims.core.components import draw_from_bag
from sims.core.jit import jit
from sims.core.play import NOBODY
from sims.core.records import Array
from sims.core.scratch import ints, words_of
from sims.core.secrets import Hidden, HiddenPlaces, Private, Secret

Redraw = Callable[[Any, Any, int, Stream], None]
Gather = Callable[[Any, Any, int, int, Array[int], int], int]
"""Of (state, rules, seat, owner, found, count): adds to `found[:count]` the words that `seat` cannot see, and returns
the new count. With an `owner` other than `NOBODY`, it takes only those that mix with that seat's.
"""


@jit
def _never_shown(state: Any, rules: Any, seat: int, index: int) -> bool:
    return False


def _is_per_seat(mark: Hidden | HiddenPlaces) -> bool:
    return mark.per_seat if isinstance(mark, Hidden) else mark.decks is not None


def _entries(secret: Secret, mark: Hidden) -> Gather:
    """For a tally it gathers only the first word of each row."""
    words, private, tally, in_rules = secret.words, isinstance(mark, Private), mark.tally, secret.count_in_rules
    by_seat, shown = secret.by_seat, mark.shown or _never_shown
    counts = np.broadcast_to(NOTHING if secret.counts is None or tally else secret.counts, words.shape[:-1])
    entries = np.array(
        [
            (words[at], at[0] if at else 0, at[-1] if at else 0, counts[at[:-1]])
            for at in np.ndindex(words.shape)
            if not (tally and at[-1])
        ]
    )

    @jit
    def gather(state: Any, rules: Any, seat: int, owner: int, found: Array[int], count: int) -> int:
        values = words_of(state)
        sizes = words_of(rules) if in_rules else values
        for entry in range(len(entries)):
            word, index, position, size = entries[entry, 0], entries[entry, 1], entries[entry, 2], entries[entry, 3]
            if by_seat and index >= state.player_count:
                break
            if (private and index == seat) or (owner != NOBODY and index != owner):
                continue
            in_use = size == NOTHING or position < sizes[size]
            if in_use and values[word] != NOTHING and not shown(state, rules, seat, index):
                found[count] = word
                count += 1
        return count

    return gather


def _places(secret: Secret, mark: HiddenPlaces) -> Gather:
    first, most, in_rules = int(secret.words[0]), len(secret.words), secret.count_in_rules
    size, shown = NOTHING if secret.counts is None else int(secret.counts), mark.shown or _never_shown
    has_hands, has_decks = mark.hands is not None, mark.decks is not None
    hands, decks, common = int(mark.hands or 0), int(mark.decks or 0), np.array(mark.places, np.int64).reshape(-1)

    @jit
    def gather(state: Any, rules: Any, seat: int, owner: int, found: Array[int], count: int) -> int:
        values = words_of(state)
        sizes = words_of(rules) if in_rules else values
        for card in range(most if size == NOTHING else min(most, sizes[size])):
            place, unseen = values[first + card], False
            holder = place - hands if has_hands and 0 <= place - hands < state.player_count else NOBODY
            if owner != NOBODY:
                unseen = place == decks + owner or (holder == owner and holder != seat)
            else:
                unseen = not has_decks and holder != NOBODY and holder != seat
                for index in range(len(common)):
                    unseen |= place == common[index]
            if unseen and not shown(state, rules, seat, card):
                found[count] = first + card
                count += 1
        return count

    return gather


def _joined(first: Gather, second: Gather) -> Gather:
    @jit
    def gather(state: Any, rules: Any, seat: int, owner: int, found: Array[int], count: int) -> int:
        return second(state, rules, seat, owner, found, first(state, rules, seat, owner, found, count))

    return gather


@jit
def _shuffle(values: Array[int], found: Array[int], stream: Stream) -> None:
    """Sorts first (Shell's way), so that the old order leaves no trace."""
    for gap in (23, 10, 4, 1):
        for last in range(gap, len(found)):
            value, at = values[found[last]], last
            while at >= gap and values[found[at - gap]] > value:
                values[found[at]] = values[found[at - gap]]
                at -= gap
            values[found[at]] = value
    for last in range(1, len(found)):
        one, other = found[last], found[below(next_key(stream), last + 1)]
        values[one], values[other] = values[other], values[one]


def _rolling(faces: range) -> Callable[[Array[int], Array[int], Stream], None]:
    start, step, count = faces.start, faces.step, len(faces)

    @jit
    def roll(values: Array[int], found: Array[int], stream: Stream) -> None:
        for word in found:
            values[word] = start + step * below(next_key(stream), count)

    return roll


def _dealing(kinds: int) -> Callable[[Array[int], Array[int], Stream], None]:
    @jit
    def deal(values: Array[int], rows: Array[int], stream: Stream) -> None:
        bag = ints(kinds)
        for row in rows:
            for kind in range(kinds):
                bag[kind] += values[row + kind]
        for row in rows:
            held = 0
            for kind in range(kinds):
                held += values[row + kind]
                values[row + kind] = 0
            for _ in range(held):
                values[row + draw_from_bag(next_key(stream), bag)] += 1

    return deal


def _manner(secret: Secret) -> tuple[bool, int, range | None]:
    """Whether seats are kept apart, the kinds of a tally, and what is rolled."""
    mark = secret.mark
    if isinstance(mark, HiddenPlaces):
        return _is_per_seat(mark), 0, None
    return mark.per_seat, secret.words.shape[-1] if mark.tally else 0, mark.rolled


def _pool_redraw(pool: Sequence[Secret]) -> Redraw:
    if len(set(map(_manner, pool))) > 1:
        names = " and ".join(secret.name for secret in pool)
        raise TypeError(f"{names} share a pool, so they must agree in per_seat, rolled, tally and a tally's length")
    per_seat, kinds, faces = _manner(pool[0])
    parts = [_entries(each, each.mark) if isinstance(each.mark, Hidden) else _places(each, each.mark) for each in pool]
    gather = parts[0]
    for part in parts[1:]:
        gather = _joined(gather, part)
    mix_up = _dealing(kinds) if kinds else _rolling(faces) if faces else _shuffle
    most = sum(secret.words.size for secret in pool) // max(kinds, 1)
    first_owner = 0 if per_seat and isinstance(pool[0].mark, Hidden) else NOBODY

    @jit
    def redraw(state: Any, rules: Any, seat: int, stream: Stream) -> None:
        found = ints(most)
        for owner in range(first_owner, state.player_count if per_seat else 0):
            mix_up(words_of(state), found[: gather(state, rules, seat, owner, found, 0)], stream)

    return redraw


def in_turn(first: Redraw, second: Redraw) -> Redraw:
    @jit
    def redraw(state: Any, rules: Any, seat: int, stream: Stream) -> None:
        first(state, rules, seat, stream)
        second(state, rules, seat, stream)

    return redraw


def pools_of(secrets: Sequence[Secret]) -> list[list[Secret]]:
    pools: dict[str | int, list[Secret]] = {}
    for number, secret in enumerate(secrets):
        pools.setdefault(getattr(secret.mark, "pool", "") or number, []).append(secret)
    return list(pools.values())


def redraw_of(secrets: Sequence[Secret], own: Redraw) -> Redraw:
    """Deals the declared secrets again, and then calls the game's `own` function."""
    for pool in reversed(pools_of(secrets)):
        own = in_turn(_pool_redraw(pool), own)
    return own
