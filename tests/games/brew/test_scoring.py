"""The end of a round, and of the game."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analyzer.testing import play
from sims.core import WHOLE_WIN, new
from sims.games.brew.constants import ELEMENTS, SEASON_SETS, Action, Season
from sims.games.brew.rules.creatures import settle
from sims.games.brew.state import Player
from tests.games.brew.staging import (
    BERRY,
    LEAF,
    OPEN_2,
    Table,
    listed,
)

E = ELEMENTS


@pytest.mark.rule("B67", "B68", "B27")
@pytest.mark.parametrize(
    ("dice", "points"),
    [
        ((0, 0, 1, E), [5, 0, 0]),
        ((0, 1), [0, 0, 0]),
        ((0, 0, 1, E, E), [0, 0, 0]),
        ((0, E, E), [0, 0, 0]),
        ((0, 1, 1, E), [0, 5, 0]),
        ((2, 2, 0, 1, E), [0, 0, 5]),
        ((), [0, 0, 0]),
    ],
)
def test_a_forest_needs_more_dice_than_each_rival_and_than_the_elements(dice, points):
    table = Table(players=3)
    table.fill(1, *dice)
    table.end_round()
    assert table.players["forest_vp"][:3].tolist() == points
    assert table.state.tally.discarded == 4 - any(points)


@pytest.mark.rule("B67")
def test_covered_dice_do_not_claim():
    table = Table()
    table.fill(1, 0, 0, 1)
    table.fill(1, 1)
    table.end_round()
    assert table.players["forest_vp"][:2].tolist() == [0, 5]


@pytest.mark.rule("B69")
def test_round_end_powers_go_from_the_first_player_with_berries_before_trades_even_in_round_four():
    table = Table()
    table.state.round_index = 3
    table.own("ingredient_trade_2")
    table.own("ingredient_trade_1", "berry_trade", "season_berries_winter", seat=1)
    table.end_round()
    asked = []
    while not table.state.over:
        asked.append((table.state.to_move, table.book.ids("creatures")[table.state.turn.creature]))
        assert table.stock(1)[BERRY] == 2
        table.do(Action.DECLINE)
    assert asked == [(1, "ingredient_trade_1"), (1, "berry_trade"), (0, "ingredient_trade_2")]


@pytest.mark.rule("B70", "B71")
def test_dice_come_back_and_everything_else_carries_over():
    table = Table(night=True)
    table.me.stock = [1, 2, 3, 4]
    table.own("brew_vp")
    table.place(LEAF, OPEN_2)
    table.do(Action.RESERVE, table.firsts(Action.RESERVE)[0])
    table.hold("move_4")

    def kept():
        rows = (table.me.hand, table.me.reserved, table.me.trained)
        return table.stock(), table.state.display.tolist(), [listed(row) for row in rows]

    before, market = kept(), listed(table.state.market)
    table.end_round()
    assert kept() == before
    assert listed(table.state.market)[: len(market)] == market
    assert (table.me.pool[:3].sum(), table.me.pool[3:].sum(), table.state.top.max()) == (4, 2, -1)


@pytest.mark.rule("B54", "B72")
@pytest.mark.parametrize(
    ("changes", "creatures", "leftovers"),
    [((), 3 + 1 + 1, 2), (("creature_vp=2", "settled_creature_vp=7", "leftovers_per_vp=2"), 7 + 2 + 2, 4)],
)
def test_the_final_score(changes, creatures, leftovers):
    table = Table(*changes)
    table.own("forest_extra_fall", "brew_vp", "train_berry")
    table.hold("move_4")
    table.me.tokens, table.me.stock = 7, [2, 2, 2, 2]
    table.fill(2, 0)
    table.state.round_index = 3
    table.end_round()
    result = table.match.result()
    assert result.points[0].tolist() == [3, 6, creatures, 7, leftovers]
    assert result.score[0] == 16 + creatures + leftovers


def most_pairs(seasons, forests):
    padded = [*forests, *[()] * len(seasons)]
    orders = itertools.permutations(padded, len(seasons))
    return max(sum(season in forest for season, forest in zip(seasons, order, strict=True)) for order in orders)


@pytest.mark.rule("B54")
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(Season), max_size=3),
    st.lists(st.sets(st.sampled_from(Season), min_size=1, max_size=2), max_size=3),
)
def test_creatures_are_paired_with_forests_as_well_as_can_be(seasons, forests):
    player = new(Player)
    player.creatures = [seasons.count(season) for season in Season]
    player.homes = [sum(any(bits >> s & 1 for s in forest) for forest in forests) for bits in range(SEASON_SETS)]
    settle(player)
    assert player.settled == most_pairs(seasons, forests)
    for season in Season:
        assert player.vacant >> season & 1 == most_pairs([*seasons, season], forests) - player.settled
        assert player.homeless >> season & 1 == most_pairs(seasons, [*forests, {season}]) - player.settled


@pytest.mark.rule("B73")
@pytest.mark.parametrize(
    ("tokens", "stock", "wins"),
    [(2, [0, 0, 0, 0], [2, 0]), (1, [0, 0, 0, 2], [0, 2]), (0, [2, 1, 0, 2], [2, 0]), (0, [0, 4, 0, 0], [1, 1])],
)
def test_a_tie_goes_to_more_leftovers_and_is_otherwise_shared(tokens, stock, wins):
    table = Table()
    table.me.tokens, table.me.stock, table.players[1].stock = tokens, stock, [1, 1, 1, 1]
    table.state.round_index = 3
    table.end_round()
    assert table.match.result().win[:2].tolist() == [WHOLE_WIN * half // 2 for half in wins]


@pytest.mark.compiles
def test_the_metrics_agree_with_each_other():
    results = play("brew", games=40)
    assert (results["points"].sum(axis=2) == results["score"]).all()
    assert (results["forests_claimed"].sum(axis=1) + results["forests_discarded"] == 20).all()
    assert (results["potion_usage"][:, :, 1].sum(axis=1) == results["potions_brewed"].sum(axis=1)).all()
    assert (results["creature_usage"][:, :, 1].sum(axis=1) == results["creatures_trained"].sum(axis=1)).all()
    assert (results["character_usage"][:, :, 2].sum(axis=1) == results["power_uses"].sum(axis=1)).all()
    assert (results["stages"] == 3).all()
    means = results["standings"].mean(axis=(0, 2))
    assert 0 < means[0] < means[1] < means[2] < results["score"].mean()
