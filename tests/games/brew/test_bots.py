"""The heuristic in set positions."""

import pytest

from analyzer.testing import play, setup_of, start
from sims.core import action_of, parts_of
from sims.games.brew.bot import placing
from sims.games.brew.bot.creatures import power_value
from sims.games.brew.bot.planning import begin_decision
from sims.games.brew.constants import ELEMENTS, Action, Face, Season
from sims.games.brew.rules.creatures import settle
from sims.games.brew.rules.dice import lay_out
from sims.games.brew.state import Place, Step
from tests.games.brew.staging import (
    BERRY,
    LEAF,
    LEAF_CRYSTAL,
    LEAF_TRAIN,
    OPEN_1,
    OPEN_2,
    ROCK,
    SUMMER_HERB,
    WATER,
    Table,
    listed,
)


def last_die(hero=None):
    """Seat 0 is to place the last die of the game."""
    table = Table(hero=hero)
    table.state.round_index = 3
    table.sell()
    table.pool(LEAF)
    table.pool(seat=1)
    return table


def weigh(table, **weights):
    for name, value in weights.items():
        table.match.bots[0].weights[name] = value


def test_it_forces_a_die_to_win_a_majority():
    table = last_die()
    table.me.stock = [1, 1, 1, 0]
    table.fill(1, 0, 1)
    table.put(1, 0)
    table.put(1, 1)
    table.fill(2, ELEMENTS)
    table.let_bot_play()
    assert table.dice(1) == [2, 1, 0]


def test_it_drinks_a_potion_that_turns_a_forest():
    table = last_die()
    table.fill(1, 0, 0, 1, 1, 1)
    table.put(0, OPEN_1)
    table.hold("swap_1")
    table.let_bot_play()
    assert table.dice(1) == [3, 2, 0]


def test_it_drinks_first_to_make_room_in_a_full_forest():
    table = last_die()
    weigh(table, duel_look=0)
    table.fill(0, *[ELEMENTS] * 4)
    table.fill(1, 1, 1, 1, 0, 0)
    table.fill(2, *[ELEMENTS] * 4)
    table.hold("remove_any_1")
    table.let_bot_play()
    assert table.dice(1) == [3, 2, 0]


@pytest.mark.parametrize("looks", [False, True])
def test_looking_ahead_finds_a_placement_that_sets_up_a_swap(looks):
    """A die in an empty forest claims it, but the Swap would then hand that forest to the rival."""
    table = last_die()
    weigh(table, duel_look=2 * looks, look_moves=8, look_gap=99)
    table.put(1, SUMMER_HERB, LEAF)
    table.hold("swap_1")
    table.let_bot_play()
    table.do(Action.END_TURN)
    assert (table.players["forest_vp"][:2].tolist() == [5, 0]) == looks


def test_it_prizes_a_seasons_creature_by_the_forests_left_in_the_deck():
    table = Table()
    creature, values = table.creature("forest_extra_fall"), []
    for season in (Season.FALL, Season.WINTER):
        table.rules.forests["seasons"][table.state.forest_places == Place.DECK] = 1 << season
        bot = setup_of("brew").bots[0]
        begin_decision(table.state, table.rules, bot)
        values.append(power_value(table.state, table.rules, bot, creature))
    assert values[0] > 2 * values[1]


def test_it_keeps_a_potion_that_would_change_nothing():
    table = Table()
    table.put(ELEMENTS, 0)
    potion = table.hold("remove_any_1")
    table.let_bot_play()
    assert potion in listed(table.me.hand)


def test_lello_covers_a_rival_to_win_a_full_forest():
    table = last_die("lello")
    table.me.stock[BERRY] = 1
    table.fill(1, 0, 0, 1, 1, 1)
    table.let_bot_play()
    assert table.dice(1) == [3, 2, 0]


def test_myla_keeps_her_berries_for_a_tie():
    table = last_die("myla")
    table.sell("scorch_1")
    table.me.stock[BERRY] = 2
    table.fill(1, 0, 0, 1, 1, ELEMENTS)
    table.let_bot_play()
    table.do(Action.END_TURN)
    assert parts_of(table.match.decide())[:2] == (Action.CLAIM, 1)


def test_myla_does_not_save_for_a_potion_once_the_game_is_over():
    table = last_die("myla")
    table.sell("return_1", "swap_1", "move_1", "remove_any_1")
    table.me.stock[BERRY] = 2
    table.fill(1, 0, 1)
    table.end_round()
    assert parts_of(table.match.decide())[:2] == (Action.CLAIM, 1)


def test_wren_pays_to_train_a_creature_for_a_vacant_forest():
    table = last_die("wren")
    table.me.stock[BERRY] = 1
    table.me.homes[1:] = 1
    settle(table.me)
    table.put(1, LEAF_TRAIN)
    table.let_bot_play()
    assert (table.me.power_uses, table.me.settled) == (1, 1)


def test_the_evaluation_is_kept_only_for_the_die_that_it_chose():
    def is_kept(own_choice):
        table = Table()
        table.pool(LEAF, WATER)
        face = parts_of(table.match.decide())[1]
        table.take(face if own_choice else LEAF + WATER - face)
        return begin_decision(table.state, table.rules, table.match.bots[0])

    assert (is_kept(True), is_kept(False)) == (True, False)


@pytest.mark.compiles
@pytest.mark.parametrize("roles", [["lello", "wren"], ["myla", "lyric"]])
def test_the_short_cut_to_the_best_placement_agrees_with_weighing_them_all(roles):
    match = start("brew", "starting_berries=6", players=2, bots=["random"], roles=roles).copy(compiled=True)
    state, rules, bot = match.state, match.rules, setup_of("brew").bots[0]
    compared = set()
    while match.running:
        if state.step == Step.PLACE:
            face = int(state.turn.face)
            begin_decision(state, rules, bot)
            found = placing.best_placement_value(state, rules, bot, face)
            gains = {each: placing.placement_value(state, rules, bot, face, each) for each in match.legal_actions()}
            assert found == pytest.approx(max(gains.values()))
            compared.add(face)
        match.apply(match.decide())
    assert compared == set(Face)


def trailing(points):
    """With the last die to place, and every forest but f3 full. A forage die on f3 claims its 5 points."""
    table = last_die()
    table.players[1].tokens = points
    table.fill(0, *[ELEMENTS] * 4)
    table.fill(2, *[ELEMENTS] * 4)
    return table


@pytest.mark.compiles
@pytest.mark.parametrize(("behind", "gambles"), [(4, False), (7, True), (30, False)])
def test_it_rerolls_its_last_die_when_only_luck_can_win(behind, gambles):
    """A leaf gives 5 points, a branch cannot enter, and a rock gives 8 with a creature: on average a reroll loses."""
    table = trailing(behind)
    table.rules.forests[table.state.row[1].card].symbols[:5] = [LEAF, LEAF, LEAF, LEAF, ROCK]
    lay_out(table.state, table.rules)
    potion = table.hold("reroll_1")
    table.me.potion_vp = 0
    assert (table.match.copy(compiled=True).decide() == action_of(Action.DRINK, potion)) == gambles


@pytest.mark.compiles
@pytest.mark.parametrize(("behind", "gambles"), [(6, False), (8, True), (30, False)])
def test_it_turns_up_a_potion_with_its_last_die_when_only_luck_can_win(behind, gambles):
    """The forest and leftovers give 7 points. Of the deck's two cards, it can pay for the one that gives 9."""
    table = trailing(behind)
    table.exhaust_deck()
    table.state.potion_places[[table.potion("move_4"), table.potion("change_4")]] = Place.DECK
    table.rules.potions[table.potion("move_4")].vp = 9
    table.me.stock = [2, 2, 1, 0]
    table.take(LEAF)
    assert (table.match.copy(compiled=True).decide() == action_of(Action.PLACE, OPEN_2)) == gambles


def test_of_brews_that_it_would_not_make_it_ranks_the_better_first():
    table = Table("potions.change_1.vp=0", "potions.change_4.vp=0")
    table.sell("change_4", "change_1")
    table.me.stock = [3, 3, 3, 0]
    table.place(LEAF, LEAF_CRYSTAL)
    dear, cheap = (action_of(Action.BREW, table.potion(name)) for name in ("change_4", "change_1"))
    assert table.match.decide() == action_of(Action.END_TURN)
    assert table.match.decide([dear, cheap]) == cheap


@pytest.mark.compiles
def test_asked_again_without_its_best_moves_it_plays_one_of_the_rest_and_goes_on():
    match = start("brew", players=2).copy(compiled=True)
    while match.running:
        legal = match.legal_actions()
        for _ in range(min(len(legal), 1 + match.decisions % 3)):
            choice = match.decide(legal)
            assert choice in legal
            legal.remove(choice)
        match.play(choice)
    assert match.state.over


@pytest.mark.compiles
def test_a_weight_that_it_no_longer_has_is_still_taken():
    assert play("brew", games=2, bots=["default:last_look=5,rush=2"])["finished"].all()
