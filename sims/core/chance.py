"""Keyed randomness: a draw is a pure function of a key that says whose luck it is and when.

Nothing depends on how many draws came before, so two variants of a game meet the same luck after their play
diverges, and a game is the same at any thread count or batch size.
"""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.core.jit import compile_as, jit
from sims.core.records import Array, Record

NOTHING = -1
"""No card, space or choice. As an index it wraps round silently, so test for it first."""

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
    """A new key, of 63 random bits, for each `part` of `key`."""
    return int(mix_arrays(key, part))


def _compiled_mix(key: int, part: int) -> Any:
    return np.int64(_scramble(np.uint64(key), np.uint64(part)))


compile_as(mix, _compiled_mix)


def tag_of(name: str) -> int:
    """A key part for a name, the same in every process."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7], "big")


@jit
def luck(chance: int, purpose: int, whose: int, occasion: int) -> int:
    """The key for one piece of a game's luck, such as (dice, seat 2, round 3). Split it further with `mix`."""
    return mix(mix(mix(chance, purpose), whose), occasion)


@jit
def below(key: int, count: int) -> int:
    """A whole number from 0 to `count` - 1. Up to a count of 2**16, the bias is below one part in 2**30."""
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
    """The top card of those whose place is `deck`, in the order that the key `shuffle` gives; or `NOTHING`.

    The state holds no order that a bot could read. Keep one key from shuffle to shuffle, and take a new one whenever
    a card goes back. The order follows each card's tag, so adding or removing a card leaves the others as they were.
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
    """A bot's own run of keys, apart from the game's luck. `restart` begins it."""

    key: int
    drawn: int
    ahead: int
    """The next key. It is worked out a draw early, so that no decision waits for its hash."""


@jit
def restart(stream: Stream, key: int) -> None:
    stream.key, stream.drawn, stream.ahead = key, 0, mix(key, 1)


@jit
def next_key(stream: Stream) -> int:
    key = stream.ahead
    stream.drawn += 1
    stream.ahead = mix(stream.key, stream.drawn + 1)
    return key
