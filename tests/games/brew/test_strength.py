"""How well the bots play. A case marked `verify` holds them to a target; the small case beside it runs in CI."""

import numpy as np
import pytest

from analyzer.testing import play, seatings_of, setup_of, start
from sims.core import WHOLE_WIN
from sims.core.conformance import check_moves, check_no_peeking
from sims.games.brew import GAME
from sims.games.brew.constants import ROUNDS, Source

pytestmark = pytest.mark.compiles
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


def full(*values):
    return pytest.param(*values, marks=pytest.mark.verify)


def test_looking_ahead_gains_points():
    assert interval(margins("default", "default:duel_look=0", 200, None))[0] > 0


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
    assert setup.kernel().play(setup, seatings_of(setup, 20))["finished"].all()


@pytest.mark.parametrize(("strategy", "source"), STRATEGIES.items())
def test_each_strategy_plays_up_to_its_name(strategy, source):
    points = [results["points"][:, [seat, 1 - seat], source] for results, seat in duel(strategy, "default", 300)]
    own, defaults = np.concatenate(points).mean(axis=0)
    assert own > 1.1 * defaults


@pytest.mark.parametrize(
    ("rival", "target", "deals"),
    [("random", 0.9, 50), ("greedy", 0.65, 50), full("random", 0.95, 1000), full("greedy", 0.65, 1000)],
)
def test_default_meets_its_targets(rival, target, deals):
    assert interval(wins("default", rival, deals))[0] > target


@pytest.mark.parametrize(
    ("bot", "rival", "deals"),
    [("novice", "random", 50), ("default", "novice", 50), full("search:guide=novice,rollouts=50", "novice", 20)],
)
def test_the_skill_ladder_rises(bot, rival, deals):
    assert interval(wins(bot, rival, deals))[0] > 0.5


def last_round_margins(bot, rival, deals):
    """As `margins`, in games of the last round alone, which a search plays out quickly."""

    def margin(seed, seat):
        bots = [rival, bot] if seat else [bot, rival]
        match = start("brew", "starting_berries=4", players=2, bots=bots, seed=seed).copy(compiled=True)
        match.state.round_index = ROUNDS - 1
        while match.running:
            match.apply(match.decide())
        score = match.result().score
        return score[seat] - score[1 - seat]

    return np.array([(margin(seed, 0) + margin(seed, 1)) / 2 for seed in range(deals)])


@pytest.mark.parametrize(("measure", "least", "deals"), [(last_round_margins, 0.5, 12), full(wins, 0.5, 30)])
def test_search_beats_default(measure, least, deals):
    """A search that never overruled would play as `default` does, and come out even."""
    assert interval(measure("search:rollouts=50", "default", deals))[0] > least


@pytest.mark.parametrize(("target", "deals"), [(0.5, 20), full(0.7, 500)])
def test_expert_beats_default(target, deals):
    assert interval(wins("expert", "default", deals))[0] > target


def test_expert_does_not_peek():
    setup = setup_of("brew", players=2, bots=["expert"])
    check_no_peeking(setup, seatings_of(setup, 1)[0])


@pytest.mark.parametrize(
    ("strategy", "deals"), [("potions", 200), ("creatures", 400), *(full(strategy, 2000) for strategy in STRATEGIES)]
)
def test_each_strategy_beats_novice_but_not_default(strategy, deals):
    assert interval(wins(strategy, "novice", deals // 10))[0] > 0.5
    assert interval(wins(strategy, "default", deals))[1] < 0.5


@pytest.mark.parametrize(
    ("character", "measure", "deals"),
    [
        ("lyric", margins, 100),
        ("myla", margins, 200),
        full("lello", wins, 2000),
        full("lyric", wins, 500),
        full("myla", wins, 2000),
        full("wren", margins, 5000),
    ],
)
def test_default_does_better_with_each_power_than_without(character, measure, deals):
    """Wren keeps her fourth place either way. What paying to train adds to it is too small to show in wins."""
    roles = [character, "lello" if character == "wren" else "wren"]
    gain = measure("default", "default", deals, roles) - measure("default:use_power=0", "default", deals, roles)
    assert interval(gain)[0] > 0


@pytest.mark.parametrize(("character", "games"), [("lyric", 300), full("wren", 6000)])
def test_a_character_wins_more_with_the_whole_power_than_with_none(character, games):
    def won(*changes):
        return play("brew", *changes, games=games, players=2, roles=[character, "lello"])["win"][:, 0] / WHOLE_WIN

    assert interval(won() - won(f"characters.{character}.power=none"))[0] > 0
