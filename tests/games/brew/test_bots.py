"""The heuristic in set positions, and its strength. The tests marked `verify` hold it to its targets."""

import numpy as np
import pytest

from analyzer.testing import play, seatings_of, setup_of, start
from sims.core import WHOLE_WIN, action_of, parts_of
from sims.core.conformance import check_moves
from sims.core.kernel import kernel_for
from sims.games.brew import GAME
from sims.games.brew.bot import placing
from sims.games.brew.bot.creatures import power_value
from sims.games.brew.bot.evaluation import evaluate
from sims.games.brew.constants import ELEMENTS, Action, Face, Season, Source
from sims.games.brew.rules.creatures import settle
from sims.games.brew.state import Place, Step
from tests.games.brew.staging import BERRY, LEAF, LEAF_TRAIN, OPEN_1, SUMMER_HERB, WATER, Table, listed

STRATEGIES = {"forests": Source.FORESTS, "potions": Source.POTIONS, "creatures": Source.CREATURES}


def duel(bot, rival, deals, roles=None):
    """`bot`'s results and its seat, from each side of the table in turn. It takes the first of `roles`."""
    setup = setup_of("brew", players=2, bots=[bot, rival])
    for seat in (0, 1):
        seatings = seatings_of(setup, deals, seed=11, roles=roles and roles[:: 1 - 2 * seat])
        seatings["bots"][:, :2] = [seat, 1 - seat]
        results = setup.kernel().play(setup, seatings)
        assert results["finished"].all()
        yield results, seat


def wins(bot, rival, deals, roles=None):
    """`bot`'s share of the wins in each deal."""
    return sum(results["win"][:, seat] for results, seat in duel(bot, rival, deals, roles)) / (2 * WHOLE_WIN)


def margins(bot, rival, deals, roles):
    """The points by which `bot` is ahead in each deal."""
    games = duel(bot, rival, deals, roles)
    return sum(results["score"][:, seat] - results["score"][:, 1 - seat] for results, seat in games) / 2


def interval(values):
    half = 1.96 * values.std(ddof=1) / np.sqrt(len(values))
    return values.mean() - half, values.mean() + half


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
    weigh(table, duel_look=0, last_look=0)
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
    weigh(table, duel_look=2 * looks, last_look=0, look_moves=8, look_gap=99)
    table.put(1, SUMMER_HERB, LEAF)
    table.hold("swap_1")
    table.let_bot_play()
    table.do(Action.END_TURN)
    assert (table.players["forest_vp"][:2].tolist() == [5, 0]) == looks


def test_looking_ahead_gains_points():
    assert interval(margins("default", "default:duel_look=0,last_look=0", 200, None))[0] > 0


def test_it_prizes_a_seasons_creature_by_the_forests_left_in_the_deck():
    table = Table()
    creature, values = table.creature("forest_extra_fall"), []
    for season in (Season.FALL, Season.WINTER):
        table.rules.forests["seasons"][table.state.forest_places == Place.DECK] = 1 << season
        bot = setup_of("brew").bots[0]
        evaluate(table.state, table.rules, bot)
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


def test_a_plan_for_one_die_is_not_followed_with_another():
    table = Table()
    table.pool(LEAF, WATER)
    table.match.decide()
    bot = table.match.bots[0]
    bot.plan, bot.plan_for = action_of(Action.PLACE, OPEN_1), LEAF
    table.take(WATER)
    assert parts_of(table.match.decide())[1] != OPEN_1


@pytest.mark.parametrize("roles", [["lello", "wren"], ["myla", "lyric"]])
def test_the_short_cut_to_the_best_placement_agrees_with_weighing_them_all(roles):
    match = start("brew", "starting_berries=6", players=2, bots=["random"], roles=roles)
    state, rules, bot = match.state, match.rules, setup_of("brew").bots[0]
    compared = set()
    while match.running:
        if state.step == Step.PLACE:
            face = int(state.turn.face)
            evaluate(state, rules, bot)
            found = placing.best_placement_value(state, rules, bot, face)
            gains = {each: placing.placement_value(state, rules, bot, face, each) for each in match.legal_actions()}
            assert found == pytest.approx(max(gains.values()))
            assert found == pytest.approx(gains[placing.best_placement(state, rules, bot, face)])
            compared.add(face)
        match.apply(match.decide())
    assert compared == set(Face)


def test_it_uses_every_power_potion_and_creature():
    results = play("brew", games=1000)
    assert results["drunk"].sum(axis=0).min() >= 30
    assert results["creature_uses"].sum(axis=0).min() >= 5
    assert results["character_usage"][:, :4, 2].sum(axis=0).min() >= 20


def test_a_weight_switches_the_powers_off():
    assert play("brew", games=100, bots=["default:use_power=0"])["power_uses"].sum() == 0


@pytest.mark.parametrize("value", [0, -1e6, 1e6])
def test_any_weights_play_legal_games(value):
    weights = ",".join(f"{name}={value}" for name in GAME.weights if name != "foresight")
    setup = setup_of("brew", bots=[f"default:{weights}", f"default:foresight={value}"])
    check_moves(setup, seatings_of(setup, 1)[0])
    assert kernel_for(GAME).play(setup, seatings_of(setup, 20))["finished"].all()


@pytest.mark.parametrize("rival", ["random", "novice", "greedy"])
def test_default_beats_the_weak_bots(rival):
    assert wins("default", rival, 50).mean() > 0.7


@pytest.mark.parametrize(("strategy", "source"), STRATEGIES.items())
def test_each_strategy_plays_up_to_its_name(strategy, source):
    points = [results["points"][:, [seat, 1 - seat], source] for results, seat in duel(strategy, "default", 300)]
    own, defaults = np.concatenate(points).mean(axis=0)
    assert own > 1.1 * defaults


@pytest.mark.verify
@pytest.mark.parametrize(("rival", "target"), [("random", 0.95), ("greedy", 0.65)])
def test_default_meets_its_targets(rival, target):
    assert interval(wins("default", rival, 1000))[0] > target


@pytest.mark.verify
@pytest.mark.parametrize(
    ("bot", "rival", "deals"),
    [("novice", "random", 200), ("default", "novice", 200), ("search:guide=novice,rollouts=50", "novice", 20)],
)
def test_the_skill_ladder_rises(bot, rival, deals):
    assert interval(wins(bot, rival, deals))[0] > 0.5


@pytest.mark.verify
def test_search_is_not_clearly_below_default():
    assert interval(wins("search:rollouts=50", "default", 30))[1] > 0.5


@pytest.mark.verify
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_beats_novice_but_not_default(strategy):
    assert interval(wins(strategy, "novice", 1000))[0] > 0.5
    assert interval(wins(strategy, "default", 2000))[1] < 0.5


@pytest.mark.verify
@pytest.mark.parametrize(
    ("character", "measure", "deals"),
    [("lello", wins, 2000), ("lyric", wins, 500), ("myla", wins, 2000), ("wren", margins, 5000)],
)
def test_default_does_better_with_each_power_than_without(character, measure, deals):
    """Wren keeps her fourth place either way. What paying to train adds to it is too small to show in wins."""
    roles = [character, "lello" if character == "wren" else "wren"]
    gain = measure("default", "default", deals, roles) - measure("default:use_power=0", "default", deals, roles)
    assert interval(gain)[0] > 0


@pytest.mark.verify
def test_wren_wins_more_with_her_whole_power_than_with_none():
    def won(*changes):
        return play("brew", *changes, games=6000, players=2, roles=["wren", "lello"])["win"][:, 0] / WHOLE_WIN

    assert interval(won() - won("characters.wren.power=none"))[0] > 0
