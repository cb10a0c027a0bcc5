"""Declared secrets, uncompiled: what a redraw keeps and what it deals again."""

from collections import Counter
from typing import Annotated

import numpy as np
import pytest

from sims.core import (
    MAX_SEATS,
    NOTHING,
    Array,
    BaseState,
    Hidden,
    HiddenPlaces,
    Private,
    Record,
    Stream,
    copy_of,
    jit,
    new,
)
from sims.core.chance import restart
from sims.core.redrawing import redraw_of
from sims.core.secrets import secrets_of

DECK, TABLE, HAND, OWN_DECK = 0, 1, 2, 10
SPY = 1


class Cards(Record):
    count: int


class Rules(Record):
    switch: bool
    cards: Cards


@jit
def nothing_more(state, rules, seat, stream):
    pass


def redrawn(record, state, seat, times=200, cards=0):
    redraw, rules, stream = redraw_of(list(secrets_of(record, Rules)), nothing_more), new(Rules), new(Stream)
    rules.cards.count = cards
    for key in range(times):
        restart(stream, key)
        redraw(copy := copy_of(state), rules, seat, stream)
        yield copy


def state_of(record, players, **fields):
    state = new(record)
    state.player_count = players
    for name, value in fields.items():
        state[name] = value
    return state


class Dealt(BaseState):
    hands: Annotated[Array[Array[int]], 3, 3, Private(pool="cards")]
    deck: Annotated[Array[int], 4, Hidden(pool="cards", count="deck_size")]
    deck_size: int
    spare: Annotated[int, Hidden(pool="cards")]


def dealt(rival, deck, spare):
    hands = [[1, 2, NOTHING], [*rival, NOTHING], [0, 0, 0]]
    return state_of(Dealt, 2, hands=hands, deck=[*deck, 99, 99], deck_size=2, spare=spare)


def test_a_pool_is_shuffled_evenly_and_all_that_the_seat_knows_stays():
    spares = Counter()
    for state in redrawn(Dealt, dealt([3, 4], [5, 6], 7), 0, 1000):
        assert state.hands[[0, 2]].tolist() == [[1, 2, NOTHING], [0, 0, 0]]
        assert (state.hands[1, 2], *state.deck[2:]) == (NOTHING, 99, 99)
        assert sorted([*state.hands[1, :2], *state.deck[:2], state.spare]) == [3, 4, 5, 6, 7]
        spares[state.spare] += 1
    assert len(spares) == 5
    assert min(spares.values()) > 150


def test_a_redraw_keeps_no_trace_of_how_the_secrets_lay():
    one, other = (redrawn(Dealt, each, 0, 10) for each in (dealt([3, 4], [5, 6], 7), dealt([7, 5], [4, 3], 6)))
    assert [state.tobytes() for state in one] == [state.tobytes() for state in other]


@jit
def spies_know_each_other(state, rules, seat, other):
    return state.roles[seat] == state.roles[other] == SPY


class Cast(BaseState):
    roles: Annotated[Array[int], MAX_SEATS, Private(shown=spies_know_each_other)]


def test_teammates_may_know_each_other():
    state = state_of(Cast, 5, roles=[SPY, 0, SPY, 0, 2, 9, 9, 9])
    as_spy, as_other = ({tuple(each.roles) for each in redrawn(Cast, state, seat)} for seat in (0, 1))
    assert len(as_spy) == 3
    assert all(roles[0] == roles[2] == SPY for roles in as_spy)
    assert len(as_other) == 12
    assert all(roles[1] == 0 and roles[5:] == (9, 9, 9) for roles in as_other)


class Placed(BaseState):
    places: Annotated[Array[int], 8, HiddenPlaces(DECK, hands=HAND, count="cards.count")]


class Built(BaseState):
    places: Annotated[Array[int], 6, HiddenPlaces(DECK, hands=HAND, decks=OWN_DECK, count=6)]


def test_unseen_cards_swap_places():
    state = state_of(Placed, 2, places=[HAND, TABLE, HAND + 1, DECK, DECK, DECK, DECK, DECK])
    found = {tuple(each.places) for each in redrawn(Placed, state, 0, cards=5)}
    assert found == {(HAND, TABLE, *np.roll([HAND + 1, DECK, DECK], turn), DECK, DECK, DECK) for turn in range(3)}


def test_a_hand_mixes_only_with_its_own_deck():
    state = state_of(Built, 2, places=[HAND, OWN_DECK, HAND + 1, OWN_DECK + 1, DECK, DECK])
    found = {tuple(each.places) for each in redrawn(Built, state, 0)}
    assert found == {tuple(state.places), (HAND, OWN_DECK, OWN_DECK + 1, HAND + 1, DECK, DECK)}


class Hand(Record):
    cards: Annotated[Array[int], 3]
    count: int


class Player(Record):
    coins: int
    hand: Annotated[Hand, Private()]
    dice: Annotated[Array[int], 2, Private(rolled=range(1, 7))]
    held: Annotated[Array[int], 3, Private(pool="own", tally=True, per_seat=True)]
    pile: Annotated[Array[int], 3, Hidden(pool="own", tally=True, per_seat=True)]


class Nested(BaseState):
    players: Annotated[Array[Player], 3]


def test_secrets_inside_each_players_record():
    state = state_of(Nested, 3)
    for seat, player in enumerate(state.players):
        player.coins, player.hand.cards, player.hand.count, player.dice = 5, [10 + seat, 0, 0], 1, [1, 1]
        player.held, player.pile = [2, 0, 0], [0, 1, seat]
    after = list(redrawn(Nested, state, 0))
    for each in after:
        assert each.players[0].tobytes() == state.players[0].tobytes()
        assert (each.players["held"] + each.players["pile"]).tolist() == [[2, 1, 0], [2, 1, 1], [2, 1, 2]]
        assert each.players["held"].sum(axis=1).tolist() == [2, 2, 2]
    assert {tuple(each.players[1].hand.cards) for each in after} == {(11, 0, 0), (12, 0, 0)}
    assert {each.players[2].dice[1] for each in after} == set(range(1, 7))
    assert len({tuple(each.players[2].held) for each in after}) == 5


@pytest.mark.parametrize(
    ("hint", "message"),
    [
        (Annotated[Array[int], 4, Private], r"write Private\(\)"),
        (Annotated[int, Private()], "needs an index for the seat"),
        (Annotated[float, Hidden()], "must hold plain `int`s"),
        (Annotated[Array[int], 4, Hidden(count="sise")], "no field sise"),
        (Annotated[Array[int], 4, HiddenPlaces(DECK)], "needs their number"),
    ],
)
def test_a_mark_that_cannot_work_is_refused(hint, message):
    with pytest.raises(TypeError, match=f"State.field: .*{message}"):
        list(secrets_of(type("State", (BaseState,), {"__annotations__": {"field": hint}}), Rules))
