"""The mistakes in a game's luck, from the draws that trial games make."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from sims.core.chance import below, fraction, pick_weighted, top_card
from sims.core.components import draw_card, draw_from_bag
from sims.core.mistakes.source import Mistake, Place

_ROLLS = {function.__code__ for function in (below, fraction, pick_weighted, draw_from_bag)}
_DEALS = {function.__code__ for function in (top_card, draw_card)}
LUCK = _ROLLS | _DEALS
_FEWEST_REPEATS = 3
_LARGE_TAG = 2**32
"""Those of `Row.tag` are larger."""


def _fault_in_tags(tags: Any, places: Any, deck: int) -> tuple[str, bool] | None:
    in_deck = [int(tag) for tag, place in zip(list(tags), list(places), strict=False) if place == deck]
    if 0 in in_deck and max(tags) > _LARGE_TAG:
        return (
            "the deck holds cards past the end of its table, because their places are zero too. Pass only the cards "
            "in play, as in state.places[: rules.cards.count]."
        ), True
    if len(in_deck) > 1 and len(set(map(int, tags))) == 1:
        return (
            "the deck is never shuffled, because every card has the same tag. Give it the tags of a table, as in "
            "rules.cards.tags, or draw with draw_card, which needs none."
        ), True
    if len(set(in_deck)) < len(in_deck):
        return "some cards have the same tag, so they always come up one after another. Give each its own.", False
    return None


class Draws:
    def __init__(self) -> None:
        self._faults: list[Mistake] = []
        self._keys: set[int] = set()
        self._first_keys: dict[tuple[Place, bool], dict[int, int]] = defaultdict(dict)
        """For each line, and whether it deals cards: its first key in each game."""
        self._rolls: Counter[Place] = Counter()
        self._repeats: Counter[Place] = Counter()
        self._game = 0

    def next_game(self) -> None:
        self._game, self._keys = self._game + 1, set()

    def note(self, code: Any, arguments: Mapping[str, Any], place: Place) -> None:
        """The author has called one of `LUCK`."""
        key = int(arguments[code.co_varnames[0]])
        self._first_keys[place, code in _DEALS].setdefault(self._game, key)
        if code in _ROLLS:
            self._rolls[place] += 1
            self._repeats[place] += key in self._keys
            self._keys.add(key)
        elif "tags" in arguments and not self._faults:
            fault = _fault_in_tags(arguments["tags"], arguments["places"], arguments["deck"])
            self._faults += [Mistake("tags", place, *fault)] if fault else []

    def mistakes(self) -> Iterator[Mistake]:
        yield from self._faults
        for (place, deals), keys in self._first_keys.items():
            if len(keys) > 1 and len(set(keys.values())) == 1:
                what = "the deck is in the same order" if deals else "this draw is the same"
                advice = f"{what} in every game. Make its key with luck(state.chance, PURPOSE, seat, turn)."
                yield Mistake("fixed luck", place, advice, certain=deals or max(keys.values()) < _LARGE_TAG)
            elif self._repeats[place] >= max(_FEWEST_REPEATS, self._rolls[place] / 3):
                advice = (
                    "this draw uses a key that an earlier one has used, and the same key gives the same luck. Give "
                    "luck a number that differs for each draw, such as a count of the rolls so far."
                )
                yield Mistake("repeated luck", place, advice, certain=False)
