import numpy as np
import pytest

import analyzer
from analyzer.testing import play
from sims.core import WHOLE_WIN
from sims.games.woodcraft.codes import Action, Gain, Source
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
    building = [Action.HELPER, Action.IMPROVE]
    assert orders["orders_done"].mean() > default["orders_done"].mean() + 0.3
    assert orders["actions"][..., Action.ORDERS].sum() > 1.3 * default["actions"][..., Action.ORDERS].sum()
    assert engine["actions"][..., building].sum() > 1.15 * default["actions"][..., building].sum()
    assert marketing["points"][..., Source.MARKETING].mean() > default["points"][..., Source.MARKETING].mean() + 5
    assert marketing["actions"][..., Action.EXCHANGE].sum() > 1.5 * default["actions"][..., Action.EXCHANGE].sum()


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
    assert np.argmax(trader["actions"][:, 0].sum(axis=0)) == Action.EXCHANGE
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
