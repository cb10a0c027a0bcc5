from typing import Annotated

import numpy as np
import pytest

from sims.core import (
    NOTHING,
    Array,
    Record,
    action_of,
    add_card,
    draw_from_bag,
    move_cards,
    new,
    parts_of,
    pay_cost,
    remove_card,
    shortfall,
    total,
)


class Hand(Record):
    cards: Annotated[Array[int], 4]
    count: int


@pytest.mark.parametrize("parts", [(0, 0, 0), (255, 65535, 65535), (3, 0, 7)])
def test_an_action_keeps_its_parts(parts):
    assert parts_of(action_of(*parts)) == parts
    assert action_of(parts[0]) == parts[0]


def test_a_row_keeps_its_order():
    hand = new(Hand)
    for card in (5, 2, 9):
        add_card(hand, card)
    remove_card(hand, 5)
    remove_card(hand, 4)
    assert hand.cards[: hand.count].tolist() == [2, 9]


def test_discards_go_back_into_the_deck():
    places = np.array([2, 0, 1, 2])
    assert move_cards(places, 2, 0) == 2
    assert places.tolist() == [0, 0, 1, 0]


def test_a_bag_gives_each_piece_once():
    bag = np.array([2, 0, 1])
    assert sorted(draw_from_bag(key << 60, bag) for key in range(4)) == [NOTHING, 0, 0, 2]
    assert total(bag) == 0


def test_a_surplus_of_one_kind_does_not_pay_for_another():
    stock = np.array([5, 1, 3])
    assert shortfall(np.array([1, 3]), stock) == 2
    pay_cost(np.array([2, 1]), stock)
    assert stock.tolist() == [3, 0, 3]
