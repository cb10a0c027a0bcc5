"""The card sets of `--robust`: the user's rules, with each stand-in that has bounds at its low or its high one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.inputs.rules import Rules, load_rules
from analyzer.inputs.shipped import Bound, Side, shipped
from sims.core import Game

FEWEST_SETS = 8
_UNCHANGED = Side(about="unchanged", set=())


class Level(NamedTuple):
    """The side of one bound that a card set takes."""

    name: str
    high: bool
    about: str


@dataclass(frozen=True)
class CardSet:
    number: int
    """From 1."""
    levels: tuple[Level, ...]
    changes: tuple[str, ...]
    """For `load_rules(card_set=...)`. As ordinary changes they would overwrite the user's own values."""

    def load(self, rules: Rules) -> Rules:
        """`rules` with these cards. Raises an `InputError` if the user's own values and these make no valid game."""
        return _with_changes(rules, self.changes)


def _with_changes(rules: Rules, card_set: Sequence[str]) -> Rules:
    return load_rules(rules.game, rules.book.players, rules.changes, rules.edits, card_set=card_set)


def _usable(bound: Bound, rules: Rules) -> Bound | None:
    """None if both sides give the same game. A side that the user's own values rule out changes nothing."""
    sides, loaded = [], []
    for side in (bound.low, bound.high):
        try:
            loaded.append(_with_changes(rules, side.set))
            sides.append(side)
        except InputError:
            loaded.append(rules)
            sides.append(_UNCHANGED)
    low, high = loaded
    if low.book.tables == high.book.tables and low.packed.tobytes() == high.packed.tobytes():
        return None
    return Bound(name=bound.name, low=sides[0], high=sides[1])


def two_level_design(factors: int) -> list[tuple[bool, ...]]:
    """Distinct rows in which any two factors meet equally often in each of their four mixes.

    Up to three factors, that is every mix. With more, no row is all high or all low.
    """
    from scipy.linalg import hadamard

    size = max(FEWEST_SETS, 1 << factors.bit_length())
    # Columns 1, 2, 4 and 7 come first. Their product is +1, so with one negated they never all agree.
    columns = sorted(range(1, size), key=lambda column: column.bit_count() % 2 == 0)[:factors]
    signs = hadamard(size)[:, columns]
    signs[:, :1] *= -1
    return list(dict.fromkeys(tuple(bool(sign > 0) for sign in row) for row in signs))


def card_sets(game: Game, rules: Rules) -> tuple[CardSet, ...]:
    """Eight or more, until the user's own values leave only two bounds (four sets), one (two) or none (none)."""
    bounds = [usable for bound in shipped(game).bounds if (usable := _usable(bound, rules))]
    if not bounds:
        return ()
    sets = []
    for number, highs in enumerate(two_level_design(len(bounds)), start=1):
        levels, changes = [], list[str]()
        for bound, high in zip(bounds, highs, strict=True):
            side = bound.high if high else bound.low
            levels.append(Level(bound.name, high, side.about))
            changes += side.set
        sets.append(CardSet(number, tuple(levels), tuple(changes)))
    return tuple(sets)
