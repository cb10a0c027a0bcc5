import numpy as np
import pytest

import analyzer
from analyzer.testing import play, seatings_of, setup_of
from sims.core import NOTHING, WHOLE_WIN
from sims.core.kernel import Match
from sims.core.records import boxed
from sims.games.woodcraft.bot.lookahead import value_after
from sims.games.woodcraft.bot.policy import update_memory
from sims.games.woodcraft.constants import Action, Gain, Place, Source, Step, WheelAction
from tests.games.woodcraft.staging import bare, die, helper, order

STRATEGIES = ("orders", "engine", "marketing")


def win_rate(bot, rival, games):
    """Over both seatings of the same deals."""
    first, second = (play("woodcraft", games=games, players=2, bots=bots) for bots in ([bot, rival], [rival, bot]))
    return (first["win"][:, 0].mean() + second["win"][:, 1].mean()) / 2 / WHOLE_WIN


def after_its_turn(table):
    me = table.me
    while table.state.to_move == 0:
        table.match.apply(table.match.decide())
    return me


@pytest.mark.parametrize(
    ("needs", "pile", "improvements", "ability"),
    [
        ("G1 G2 G3", "G6", (), "none"),
        ("Y6 B2", "Y1 B2", ("splice2", "splice4"), "none"),
        ("B5", "B2 G3", ("glue",), "none"),
        ("G2 Y4", "G6", (), "recolour"),
        ("Y1 B2", "Y2 B1", (), "adjust"),
        ("Y1 Y1 B2 B3", "Y2 B5", (), "cut"),
    ],
)
def test_default_works_its_dice_into_an_order(needs, pile, improvements, ability):
    table = bare(*order("e1", needs, "vp:9", row=1), *helper("late1", ability, 1), pile=pile)
    table.lay_out("e1")
    table.hire("late1")
    table.install(*improvements)
    table.stock.materials[:] = 2
    table.state.round_number, table.state.incomes = 14, 3
    while not table.me.completed:
        assert not table.state.turn.moved
        table.match.apply(table.match.decide())


def test_default_buys_the_dice_that_save_an_order_in_the_last_round():
    table = bare(*order("e1", "G2 G3 B4", "vp:9", "blade", row=1), pile="")
    table.state.round_number, table.state.incomes = 14, 3
    table.state.market[:] = [die(name) for name in ("G1", "G5", "Y1", "Y2", "B4", "B1")]
    table.stock.materials[Gain.BLADE] = 1
    table.lay_out("e1")
    assert after_its_turn(table).completed == 1


def test_default_takes_no_order_that_it_cannot_finish():
    table = bare(*order("all", "G6 Y6 B6 B6", "vp:50"))
    table.state.round_number, table.state.incomes = 14, 3
    assert after_its_turn(table).laid_out.count == 0


def last_turn(*changes, pile):
    table = bare(*helper("all", cost=9), *changes, pile=pile)
    table.state.round_number, table.state.incomes = 14, 3
    return table


def test_default_harvests_and_splices_a_die_so_that_its_sale_pays_for_marketing():
    table = last_turn(pile="")
    table.me.marketing, table.stock.blueberries, table.stock.trees[0] = 6, 0, 5
    table.stock.materials[Gain.SCRAPWOOD] = 1
    assert after_its_turn(table).score == 11


def test_default_sees_the_points_at_the_end_of_a_chain_of_rewards():
    """A step of income reaches the mark that gives a tool, and the tool earns the reward beside it."""
    changes = (*helper("late1", production="blueberry_income"), *helper("late2", production="vp:3"))
    table = last_turn(*changes, *helper("late3", production="vp:4"), "attic_links.a1-a2.reward=vp:20", pile="")
    table.hire("late1", "late2", "late3")
    table.me.income[0], table.me.filled, table.me.tool_types, table.stock.blueberries = 3, 0b1, 0b1, 0
    assert after_its_turn(table).score == 24


@pytest.mark.parametrize("rich", range(3))
def test_default_claims_the_contract_that_pays_most(rich):
    names = ("pots", "helpers", "orders")
    table = last_turn(*order("h1", "G3"), f"contracts.{names[rich]}.vp=12", pile="G3")
    table.display("contracts", *names)
    table.hire("late1")
    table.lay_out("h1")
    assert after_its_turn(table).contracts == 1 << rich


@pytest.mark.parametrize("star", ["early1", "early3"])
def test_default_hires_the_helper_whose_card_is_best(star):
    table = bare(*helper("all"), *helper(star, production="vp:12"))
    table.hire("late1")
    table.display("helpers", "early1", "early2", "early3", "early4")
    after_its_turn(table)
    assert star in table.at("helpers", Place.BOARD)


@pytest.mark.parametrize(("bonus", "turns_the_saw"), [("none", True), ("vp:99", False)])
def test_default_does_not_turn_the_saw_to_give_a_rival_its_best_bonus(bonus, turns_the_saw):
    changes = ("saw_bonuses.all.reward=none", "saw_bonuses.all.alternative=none", f"saw_bonuses.3.reward={bonus}")
    table = bare(*helper("all", production="vp:30", cost=12), *changes, pile="")
    table.hire("late1", "late2")
    table.me.lanterns, table.state.arrow, table.state.quadrants[:] = 0, 3, 2
    table.state.quadrants[WheelAction.PRODUCE], table.state.quadrants[WheelAction.MATERIALS] = 3, 1
    after_its_turn(table)
    assert (table.state.arrow == 4) == turns_the_saw


@pytest.mark.parametrize("seed", range(6))
def test_in_the_last_turn_the_value_is_the_final_score(seed):
    """But for the rounding of leftovers."""
    setup = setup_of("woodcraft", players=1)
    match = Match(setup, seatings_of(setup, 1, seed)[0], compiled=True)
    value = None
    while match.running:
        state, move = match.state, match.decide()
        if move == Action.DONE and state.step == Step.TURN and not state.pending_count and state.round_number == 14:
            bot = boxed(setup.bots[0])[0]
            update_memory(state, match.rules, bot)
            bot.position.extra = False
            value = value_after(state, match.rules, bot, NOTHING)
        match.apply(move)
    assert value == pytest.approx(match.result().score[0] + 0.45, abs=0.46)


def test_default_uses_every_action_free_action_and_ability_and_finishes_its_orders():
    results = play("woodcraft", games=400)
    for metric in ("actions", "free", "ability"):
        assert results[metric].sum(axis=(0, 1)).min() >= 20, metric
    assert results["extra_actions"].sum() >= 20
    done, failed = results["orders_done"].sum(), results["orders_failed"].sum()
    assert done / (done + failed) >= 0.85
    assert (results["points"].sum(axis=2) == results["score"]).all()


def test_each_strategy_plays_up_to_its_name():
    default, orders, engine, marketing = (play("woodcraft", games=150, bots=[bot]) for bot in ("default", *STRATEGIES))
    building = [WheelAction.HELPER, WheelAction.IMPROVE]
    assert orders["orders_done"].mean() > default["orders_done"].mean() + 0.3
    assert orders["actions"][..., WheelAction.ORDERS].sum() > 1.3 * default["actions"][..., WheelAction.ORDERS].sum()
    assert engine["actions"][..., building].sum() > 1.15 * default["actions"][..., building].sum()
    assert marketing["points"][..., Source.MARKETING].mean() > default["points"][..., Source.MARKETING].mean() + 5
    assert (
        marketing["actions"][..., WheelAction.EXCHANGE].sum()
        > 1.5 * default["actions"][..., WheelAction.EXCHANGE].sum()
    )


@pytest.mark.rule("W87", "W111")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_tiebreak_command_agrees_with_a_count_from_final_scores(players):
    answer = analyzer.tiebreak("woodcraft", players=players, games=600, seed=0, jobs=1)
    scores = play("woodcraft", games=600, players=players)["score"][:, :players]
    top = scores == scores.max(axis=1, keepdims=True)
    latest = np.eye(players)[players - 1 - top[:, ::-1].argmax(axis=1)]
    effects = (latest - top / top.sum(axis=1, keepdims=True)).mean(axis=0)
    assert effects[0] < 0 < effects[-1]
    assert answer.results.query("metric == 'tiebreak_effect'").estimate.tolist() == pytest.approx(effects)


def test_the_bots_rank_as_they_should():
    assert win_rate("default", "novice", 100) > 0.75
    assert win_rate("novice", "random", 100) > 0.95


@pytest.mark.rule("W106")
def test_trading_sixes_for_marketing_scores_far_less_than_playing_well():
    default, trader = (
        play("woodcraft", games=200, players=1, bots=[bot])
        for bot in ("default", "default:like_exchange=99,marketing=99")
    )
    assert np.argmax(trader["actions"][:, 0].sum(axis=0)) == WheelAction.EXCHANGE
    assert trader["score"][:, 0].mean() + 25 < default["score"][:, 0].mean()
    assert default["score"][:, 0].mean() >= 110


@pytest.mark.verify
def test_default_beats_random():
    assert win_rate("default", "random", 2000) >= 0.99


@pytest.mark.verify
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_strategy_beats_novice_but_not_default(strategy):
    assert win_rate(strategy, "novice", 2000) > 0.55
    assert win_rate(strategy, "default", 2000) < 0.5


@pytest.mark.verify
@pytest.mark.parametrize(
    ("bot", "rival", "deals", "clearly_better"),
    [
        ("novice", "random", 200, True),
        ("default", "novice", 200, True),
        ("search:rollouts=50", "default", 30, False),
        ("search:guide=novice,rollouts=100", "novice", 30, True),
    ],
)
def test_the_skill_ladder_rises(bot, rival, deals, clearly_better):
    """In points over both seatings of each deal, a bot leads by three standard errors, or trails by less than two."""
    first, second = (play("woodcraft", games=deals, players=2, bots=bots) for bots in ([bot, rival], [rival, bot]))
    lead = np.diff(second["score"][:, :2]) - np.diff(first["score"][:, :2])
    assert lead.mean() > (3 if clearly_better else -2) * lead.std() / deals**0.5
