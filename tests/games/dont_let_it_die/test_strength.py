"""The bots over many compiled games."""

from functools import cache

import pytest

from analyzer.inputs.catalog import find_game
from analyzer.inputs.shipped import shipped
from analyzer.testing import play, seatings_of, setup_of
from sims.core import WHOLE_WIN, Use, conformance
from sims.games.dont_let_it_die.constants import PRICED_ACTIONS, Action, Kind
from tests.games.dont_let_it_die.staging import GAME

pytestmark = pytest.mark.compiles


def verify(*values):
    return pytest.param(*values, marks=pytest.mark.verify)


@cache
def played(*changes, bot="default", games=300):
    return play(GAME, *changes, games=games, bots=[bot], seed=11)


def win_rate(*changes, **terms):
    return (played(*changes, **terms)["win"][:, 0] > 0).mean()


def lead(results, others):
    """In standard errors, on the same deals."""
    gains = (results["win"][:, 0] - others["win"][:, 0]) / WHOLE_WIN
    return gains.mean() * len(gains) ** 0.5 / max(gains.std(), 1e-9)


def test_it_keeps_a_rock_for_the_sling_shot():
    def shots(bot):
        return play(GAME, games=300, bots=[bot], grant=("items", "sling_shot", 0))["item_usage"][:, sling, Use.USED]

    sling = setup_of(GAME).book.index("items", "sling_shot")
    assert shots("default").mean() > 1.4 * shots("default:ammo=0").mean()


def test_the_bots_rise_in_strength():
    assert win_rate(bot="random") == 0
    assert 0.05 < win_rate(bot="novice") < win_rate() - 0.2


@pytest.mark.parametrize(("games", "least"), [(40, -2), verify(1500, 2)])
def test_expert_overrules_its_guide_and_gains_on_the_hard_track(games, least):
    expert, guide = (played("track=hard", bot=bot, games=games) for bot in ("expert", "expert:margin=1000"))
    assert lead(expert, guide) > least
    assert (expert["decisions"] != guide["decisions"]).mean() > 0.5


def test_expert_does_not_peek():
    setup = setup_of(GAME, "track=hard", bots=["expert"])
    conformance.check_no_peeking(setup, seatings_of(setup, 1)[0])


def test_each_strategy_plays_up_to_its_name():
    usual = played()
    assert played(bot="rush")["discoveries"].mean() < usual["discoveries"].mean() - 1
    assert played(bot="hunters")["actions"][:, Action.HUNT].mean() > 3 * usual["actions"][:, Action.HUNT].mean()
    assert played(bot="builders")["crafted"][:, Kind.BUILDING].mean() > 0.2 + usual["crafted"][:, Kind.BUILDING].mean()


@pytest.mark.parametrize("games", [300, verify(4000)])
def test_default_wins_most_standard_games_and_under_half_of_the_hard_ones(games):
    assert win_rate(games=games) > 0.88
    assert 0.12 < win_rate("track=hard", games=games) < win_rate("tree=hard", games=games) < 0.5


@pytest.mark.parametrize("games", [300, verify(4000)])
def test_the_harder_setting_leaves_room_to_measure(games):
    assert 0.3 < win_rate(*shipped(find_game(GAME)).harder, games=games) < 0.7


@pytest.mark.parametrize(("games", "least"), [(300, -2), verify(12_000, 2)])
def test_the_easier_setting_is_won_sooner_and_no_less_often(games, least):
    easy, usual = played(*shipped(find_game(GAME)).easier, games=games), played(games=games)
    assert lead(easy, usual) > least
    assert easy["length"].mean() < usual["length"].mean() - 1


@pytest.mark.parametrize(("games", "slack"), [(300, 0.03), verify(4000, 0)])
@pytest.mark.parametrize("bot", ["rush", "hunters", "builders"])
def test_a_strategy_lies_between_novice_and_default(bot, games, slack):
    rates = [win_rate(bot=each, games=games) for each in ("novice", bot, "default")]
    assert rates[0] + 0.05 < rates[1] < rates[2] + slack


@pytest.mark.parametrize(
    ("bot", "rival", "games", "least"),
    [
        ("novice", "random", 300, 3),
        ("default", "novice", 300, 3),
        verify("search:rollouts=50", "default", 60, -2),
        verify("search:guide=novice", "novice", 60, 2),
    ],
)
def test_the_skill_ladder_rises(bot, rival, games, least):
    better, worse = played(bot=bot, games=games), played(bot=rival, games=games)
    assert lead(better, worse) > least
    assert (better["decisions"] != worse["decisions"]).any()


@pytest.mark.parametrize(("games", "rare"), [(600, {"oof_revive", "tiku_stew"}), verify(12_000, set())])
def test_default_uses_every_ability_and_finishes_every_game(games, rare):
    results = played("hindrance=on", games=games)
    uses = results["ability_usage"][:, :, Use.USED].sum(axis=0)
    assert {name for name, count in zip(setup_of(GAME).book.ids("abilities"), uses, strict=False) if count == 0} <= rare
    assert results["finished"].all()


@pytest.mark.parametrize(
    "changes",
    [
        [f"{action.label}_cost=0" for action in PRICED_ACTIONS],
        ["abilities.all.cost=0", "abilities.all.per_day=0", "abilities.all.price=0", "tracks.all.damage=9"],
        ["die=0 0 0 0 0 0", "trade_cost=0", "start_fire=1", "wood_limit=1"],
        ["characters.all.stamina=0", "evening_step=on", "last_day=1"],
    ],
)
def test_default_finishes_its_games_under_extreme_rules(changes):
    assert played("hindrance=on", *changes, games=40)["finished"].all()
