"""Whole games, compiled: how well the bots play, and what the stand-ins lead to."""

import numpy as np
import pytest

import analyzer
from analyzer.inputs.card_sets import card_sets
from analyzer.inputs.facts import facts_of
from analyzer.inputs.rules import load_rules
from analyzer.testing import play, seatings_of, setup_of
from sims.core import WHOLE_WIN, conformance
from sims.core.kernel import Match
from sims.games.woodcraft import GAME
from sims.games.woodcraft.constants import Free, Source, WheelAction

pytestmark = pytest.mark.compiles

STRATEGIES = ("orders", "engine", "marketing")


def sizes(small, full):
    return pytest.mark.parametrize("games", [small, pytest.param(full, marks=pytest.mark.verify)])


def win_rate(bot, rival, games):
    """Over both seatings of the same deals."""
    first, second = (play("woodcraft", games=games, players=2, bots=bots) for bots in ([bot, rival], [rival, bot]))
    return (first["win"][:, 0].mean() + second["win"][:, 1].mean()) / 2 / WHOLE_WIN


def solo(*changes, games, bot="default"):
    return play("woodcraft", *changes, games=games, players=1, bots=[bot])


def is_clearly_above_zero(differences, errors=3):
    return differences.mean() > errors * differences.std() / len(differences) ** 0.5


def test_the_value_of_a_position_foretells_the_final_score_ever_more_closely():
    setup, errors = setup_of("woodcraft", players=2), {4: [], 9: [], 14: []}
    for seating in seatings_of(setup, 12):
        match, values = Match(setup, seating, compiled=True), {}
        while match.running:
            number = int(match.state.round_number)
            if number in errors and number not in values and match.state.to_move == 1:
                values[number] = [GAME.evaluate(match.state, match.rules, seat, setup.bots[0]) for seat in (0, 1)]
            match.apply(match.decide())
        scores = match.result().score[:2]
        assert [GAME.evaluate(match.state, match.rules, seat, setup.bots[0]) for seat in (0, 1)] == scores.tolist()
        for number, found in values.items():
            errors[number] += list(found - scores)
    early, middle, late = (np.abs(each).mean() for each in errors.values())
    assert late < min(6, middle)
    assert max(early, middle) < 20


def test_expert_overrules_default_and_does_not_peek():
    setup = setup_of("woodcraft", players=2, bots=["expert"])
    seating = seatings_of(setup, 1)[0]
    assert conformance.check_no_peeking(setup, seating) is None
    match, overruled = Match(setup, seating, compiled=True), 0
    while match.running:
        guide = match.copy()
        guide.bots["kind_tag"] = 0
        move = match.decide()
        overruled += move != guide.decide()
        match.apply(move)
    assert 0 < overruled < match.decisions / 3


@pytest.mark.parametrize(
    ("kind", "metric", "index"),
    [
        ("exchange", "actions", WheelAction.EXCHANGE),
        ("materials", "actions", WheelAction.MATERIALS),
        ("glue", "free", Free.GLUE),
        ("marketing", "points", Source.MARKETING),
    ],
)
def test_a_restricted_bot_keeps_to_its_restriction_and_still_plays_well(kind, metric, index):
    never, default, always = (solo(games=60, bot=f"default:{each}") for each in (f"never={kind}", "", f"always={kind}"))
    assert 0 == never[metric][:, 0, index].sum() < default[metric][:, 0, index].sum()
    assert always[metric][:, 0, index].sum() >= 0.9 * default[metric][:, 0, index].sum()
    assert never["score"][:, 0].mean() > 100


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


@pytest.mark.rule("W88", "W106")
@sizes(200, 5000)
@pytest.mark.parametrize("deck_seed", [1, 2, 3])
def test_default_scores_between_good_and_excellent_alone(deck_seed, games):
    (fact,) = facts_of(GAME)
    assert (fact.players, fact.metric) == (1, "score")
    assert fact.low + 5 <= solo(f"deck_seed={deck_seed}", games=games)["score"][:, 0].mean() <= fact.high


@pytest.mark.rule("W106")
def test_trading_sixes_for_marketing_scores_far_less_than_playing_well():
    default, trader = (solo(games=200, bot=bot) for bot in ("default", "default:like_exchange=99,marketing=99"))
    assert np.argmax(trader["actions"][:, 0].sum(axis=0)) == WheelAction.EXCHANGE
    assert trader["score"][:, 0].mean() + 25 < default["score"][:, 0].mean()


@sizes(1000, 10_000)
@pytest.mark.parametrize(
    ("metric", "kind", "never"),
    [("actions", WheelAction.LUMBER, "never=lumber"), ("free", Free.GLUE, "never=glue")],
)
def test_buying_lumber_and_gluing_are_real_choices(metric, kind, never, games):
    """Some games have them and some do not, and a bot that shuns them scores less."""
    default, shunning = (solo(games=games, bot=bot) for bot in ("default", f"default:{never}"))
    uses = default[metric][:, 0, kind]
    assert uses.mean() > 0.5
    assert 0.3 < (uses > 0).mean() < 0.95
    assert is_clearly_above_zero(default["score"][:, 0] - shunning["score"][:, 0], errors=2)


def test_every_card_set_within_the_bounds_gives_a_plausible_solo_score():
    sets = card_sets(GAME, load_rules(GAME, 1))
    means = [solo(*each.changes, games=100)["score"][:, 0].mean() for each in sets]
    assert 90 < min(means) < 115
    assert 130 < max(means) < 160


@pytest.mark.parametrize(
    "changes",
    [
        ("extra_action_lanterns=0", "second_order_price=0", "decline_blueberries=0", "rounds=20"),
        ("helpers.all.ability=adjust", "helpers.all.amount=0", "orders.all.reward=reuse:99 glue:99 scrapwood:99"),
        ("helpers.all.cost=0", "start_blueberries=0", "start_dice=none", "pile_limit=1", "surcharges=[99,99,99]"),
    ],
)
def test_under_extreme_options_default_finishes_and_outscores_random(changes):
    results = play("woodcraft", *changes, games=40, players=2, bots=["default", "random"])
    assert results["finished"].all()
    assert is_clearly_above_zero(results["score"][:, 0] - results["score"][:, 1])


def test_second_choices_now_and_then_cost_less_than_random_moves():
    """Every fifth decision is the bot's second choice, or any move but its first."""
    setup, draws = setup_of("woodcraft", players=1), np.random.default_rng(0)

    def score(seating, second_choices):
        match = Match(setup, seating, compiled=True)
        while match.running:
            move, legal = match.decide(), match.legal_actions()
            if len(legal) > 1 and match.decisions % 5 == 0:
                others = [each for each in legal if each != move]
                move = match.decide(others) if second_choices else draws.choice(others)
                assert move in others
            match.apply(move)
        return match.result().score[0]

    assert is_clearly_above_zero(np.array([score(each, True) - score(each, False) for each in seatings_of(setup, 24)]))


@sizes(50, 2000)
def test_default_beats_random(games):
    assert win_rate("default", "random", games) >= 0.99


@sizes(250, 2000)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_strategy_beats_novice_but_not_default(strategy, games):
    assert win_rate(strategy, "novice", games) > 0.55
    assert win_rate(strategy, "default", games) < 0.5


@pytest.mark.parametrize(
    ("bot", "rival", "rounds", "deals"),
    [
        ("novice", "random", 14, 100),
        ("default", "novice", 14, 100),
        ("expert", "default", 14, 30),
        ("search:rollouts=32", "default", 3, 12),
        pytest.param("search:rollouts=50", "default", 14, 30, marks=pytest.mark.verify),
        pytest.param("search:guide=novice,rollouts=100", "novice", 14, 30, marks=pytest.mark.verify),
    ],
)
def test_the_skill_ladder_rises(bot, rival, rounds, deals):
    """In points over both seatings of each deal."""
    first, second = (
        play("woodcraft", f"rounds={rounds}", games=deals, players=2, bots=bots)["score"][:, :2]
        for bots in ([bot, rival], [rival, bot])
    )
    assert is_clearly_above_zero(np.diff(second) - np.diff(first), errors=2)
