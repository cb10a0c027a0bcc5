"""Keyed randomness: a draw is a pure function of a key that says whose luck it is and when.

Nothing depends on how many draws came before, so two variants of a game meet the same luck after their play
diverges, and a game is the same at any thread count or batch size.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.core.jit import compile_as, jit
from sims.core.records import Array, Record

NOTHING = -1
"""No card, space or choice. As an index it wraps round silently, so test for it first."""

MOST_PURPOSES = 22
"""So many of the purposes of `luck` can be redrawn one by one."""
_DEAL_BITS = 40

# The constants of SplitMix64.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@jit
def _scramble(key: Any, part: Any) -> Any:
    bits = key + (part + np.uint64(1)) * _STEP
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return (bits ^ (bits >> np.uint64(31))) >> np.uint64(1)


def mix_arrays(keys: Any, parts: Any) -> NDArray[np.int64]:
    """`mix` for whole arrays, which broadcast."""
    with np.errstate(over="ignore"):
        bits = _scramble(np.asarray(keys, np.int64).astype(np.uint64), np.asarray(parts, np.int64).astype(np.uint64))
    return np.asarray(bits).astype(np.int64)


def mix(key: int, part: int) -> int:
    """A new key for each `part` of `key`. A key is a number of 63 random bits. For three dice from one key, roll
    `mix(key, 0)`, `mix(key, 1)` and `mix(key, 2)`.
    """
    return int(mix_arrays(key, part))


def _compiled_mix(key: int, part: int) -> Any:
    return np.int64(_scramble(np.uint64(key), np.uint64(part)))


compile_as(mix, _compiled_mix)


def tag_of(name: str) -> int:
    """A key part for a name, the same in every process."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7], "big")


@jit
def luck(chance: int, purpose: int, whose: int, occasion: int) -> int:
    """The key for one piece of a game's luck. `below`, `fraction`, `pick_weighted` and `top_card` turn a key into a
    draw.

    `chance` is `state.chance`. The other three are numbers of your choosing that say which draw it is: what for (dice),
    whose (seat 2) and when (round 3). The same four numbers always give the same key, so one of them must differ
    between two draws. That is how two variants of a game meet the same luck.
    """
    if chance < 0:
        redrawn = chance >> (_DEAL_BITS + purpose) & 1 if 0 <= purpose < MOST_PURPOSES else 0
        chance = chance & ((1 << _DEAL_BITS) - 1) | redrawn << _DEAL_BITS
    return mix(mix(mix(chance, purpose), whose), occasion)


def with_redrawn(keys: NDArray[np.int64], purposes: Iterable[int]) -> NDArray[np.int64]:
    """Chance keys that differ from those with no `purposes` in just the luck of these. The sign marks such a key."""
    marks = sum(1 << (_DEAL_BITS + purpose) for purpose in set(purposes))
    return (keys & ((1 << _DEAL_BITS) - 1)) | np.int64(marks - 2**63)


@jit
def below(key: int, count: int) -> int:
    """A whole number from 0 to `count` - 1: a die is `1 + below(key, 6)`. Keep `count` within 65,536."""
    return ((int(key) >> 16) * int(count)) >> 47


@jit
def fraction(key: int) -> float:
    """A number from 0 up to, but not including, 1."""
    return (key >> 10) / 9007199254740992.0


@jit
def pick_weighted(key: int, counts: Array[int]) -> int:
    """An index, with chances in proportion to `counts`: one draw from a bag. `NOTHING` if the bag is empty."""
    total = 0
    for count in counts:
        total += int(count)
    left = below(key, total)
    for index in range(len(counts)):
        left -= int(counts[index])
        if left < 0:
            return index
    return NOTHING


@jit
def top_card(shuffle: int, tags: Array[int], places: Array[int], deck: int) -> int:
    """The number of the top card of a shuffled deck, or `NOTHING` if the deck is empty. It moves no card.

    A deck is not kept as a list. The state has an array, `places`, that says where each card is, in numbers of your
    choosing. The deck is the cards whose place is `deck`, and the key `shuffle` puts them in order. `tags` has a
    different number for each card, which `pack` copies from `Row.tag`. To draw a card, give it another place:

        >>> DECK, HAND = 0, 1
        >>> tags, places = [101, 102, 103], [DECK, DECK, DECK]
        >>> shuffle = luck(42, 0, 0, 0)
        >>> for _ in range(3):
        ...     card = top_card(shuffle, tags, places, DECK)
        ...     places[card] = HAND
        ...     print(card)
        0
        2
        1
        >>> top_card(shuffle, tags, places, DECK) == NOTHING
        True

    Pass only the cards in play, as `state.places[: rules.card_count]`. Use the same key for every draw until a card
    goes back into the deck, then a new one: count the shuffles in the state, and give that count to `luck`. The state
    then holds no order for a bot to read, and adding a card to the table leaves the others in the order they had.
    """
    top = NOTHING
    highest = -1
    for card in range(len(places)):
        if places[card] == deck:
            height = mix(shuffle, tags[card])
            if height > highest:
                top, highest = card, height
    return top


class Stream(Record):
    """A bot's own run of keys, apart from the game's luck. Draw from it with `next_key`, and leave its fields alone."""

    key: int
    drawn: int
    ahead: int
    """The next key. It is worked out a draw early, so that no decision waits for its hash."""


@jit
def restart(stream: Stream, key: int) -> None:
    stream.key, stream.drawn, stream.ahead = key, 0, mix(key, 1)


@jit
def next_key(stream: Stream) -> int:
    """A new key from the stream, as in `below(next_key(bot.stream), moves.count)`."""
    key = stream.ahead
    stream.drawn += 1
    stream.ahead = mix(stream.key, stream.drawn + 1)
    return key
