"""Options and tables that are declared once, in a class that extends `BaseRules`."""

from typing import Annotated

import pytest

from analyzer.errors import InputError
from analyzer.inputs.rules import load_rules
from sims.core import (
    NOTHING,
    BaseRules,
    BaseState,
    Choice,
    Code,
    Game,
    Many,
    Parts,
    Ref,
    Row,
    Switch,
    Table,
    Text,
    Whole,
    draw_card,
    jit,
)


class Suit(Code):
    SUN = 3
    MOON = 5


class Card(Row):
    name: Annotated[str, Text()]
    cost: Annotated[int, Whole(0, 9)]
    suit: Annotated[Suit, Choice(Suit)]
    needs: Annotated[str, Ref("cards", optional=True)]
    gives: Annotated[tuple, Many(Parts(Choice(Suit), Whole(1, 9)), 0, 2)]


class Rules(BaseRules):
    rounds: Annotated[int, Whole(1, 30)] = 8
    short: Annotated[bool, Switch()] = True
    trumps: Annotated[Suit, Choice(Suit)] = Suit.MOON
    level: Annotated[str, Choice({"easy": "easy", "hard": "hard"})] = "hard"
    prizes: Annotated[tuple, Many(Whole(0, 9), 1, 3)] = (5, 3)
    cards = Table("cards", Card, "The deck", 1, 3)


@jit
def nothing(state, rules, other):
    pass


def game_in(folder, rules=Rules, options=""):
    (folder / "data").mkdir()
    (folder / "data/cards.csv").write_text("id,name,cost,suit,needs,gives\na,A,2,sun,b,moon:4\nb,B,7,moon,none,\n")
    (folder / "data/rules.toml").write_text(f"[options]\n{options}")
    return Game(folder=folder, rules=rules, state=BaseState, legal_actions=nothing, apply=nothing, report=nothing)


def test_each_kind_of_option_and_column_reaches_the_record(tmp_path):
    (rules,) = load_rules(game_in(tmp_path), changes=["cards.b.cost+=1"]).packed
    assert (rules.rounds, rules.short, rules.trumps, rules.level) == (8, True, 5, 1)
    assert (rules.prizes.tolist(), rules.prizes_count) == ([5, 3, 0], 2)
    cards = rules.cards
    assert (cards.count, cards.cost.tolist(), cards.suit.tolist()) == (2, [2, 8, 0], [3, 5, 0])
    assert cards.needs[:2].tolist() == [1, NOTHING]
    assert (cards.gives[0].tolist(), cards.gives_count.tolist()) == ([[5, 4], [0, 0]], [1, 0, 0])
    assert len(set(cards.tags)) == 3


def test_the_file_may_give_another_value_or_only_the_doubt(tmp_path):
    game = game_in(tmp_path, options='short = false\nrounds = { source = "stand-in", alternatives = [9] }')
    rules = load_rules(game)
    assert (rules.book.options.short, rules.book.options.rounds, rules.stand_in_options) == (False, 8, ["rounds"])


def test_an_option_without_a_value_or_a_range_is_named(tmp_path):
    class Unset(BaseRules):
        rounds: Annotated[int, Whole(1, 30)]

    with pytest.raises(InputError, match="rounds has no value"):
        load_rules(game_in(tmp_path, Unset))
    with pytest.raises(TypeError, match=r"Bare.rounds must say what it takes, as in rounds: Annotated\[int, Whole"):

        class Bare(BaseRules):
            rounds: int = 8


def test_a_column_may_not_take_the_name_of_the_row_count(tmp_path):
    class Stack(Row):
        count: Annotated[int, Whole(1, 9)]

    class Clashing(BaseRules):
        cards = Table("cards", Stack, "", 1, 3)

    with pytest.raises(TypeError, match="Stack: rename count"):
        game_in(tmp_path, Clashing)


def test_a_numbered_deck_deals_each_card_once_in_an_order_that_the_key_decides():
    def dealt(shuffle):
        places = [0] * 6
        return [draw_card(shuffle, places, 0, 1) for _ in range(7)]

    assert all(sorted(dealt(key)[:6]) == list(range(6)) and dealt(key)[6] == NOTHING for key in range(30))
    assert {dealt(key)[0] for key in range(60)} == set(range(6))
