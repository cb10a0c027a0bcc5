"""How the bots fare over many compiled games."""

from itertools import combinations
from pathlib import Path

import pytest

import analyzer
from analyzer.testing import play
from sims.core import ABSENT, WHOLE_WIN
from sims.games.heroes_of_the_village.constants import Power, TurnAction
from tests.games.heroes_of_the_village.staging import GAME

pytestmark = pytest.mark.compiles

STYLES = {"explorer": TurnAction.EXPLORE, "collector": TurnAction.COLLECT, "fighter": TurnAction.FIGHT}
STORED_RULES = Path(__file__).parents[2] / "fixtures" / "format-1" / "rules" / GAME


def sizes(small, full):
    """Runs a test with a few games, and under `make verify` with many."""
    return pytest.mark.parametrize("games", [small, pytest.param(full, marks=pytest.mark.verify)])


def wins(*changes, games, bot="default", **seats):
    results = play(GAME, *changes, games=games, bots=[bot], seed=11, **seats)
    assert results["finished"].all()
    return results["win"][:, 0] / WHOLE_WIN


def win_rate(*changes, **settings):
    return wins(*changes, **settings).mean()


def small_cards(costs):
    """Makes the three buildings of medium cost this much wood, sand and stone, and keep their blocks."""
    return ["finished_blocks=stay"] + [
        f"buildings.{card}.{material}={count}"
        for card, cost in zip(("b4", "b5", "b6"), costs, strict=True)
        for material, count in zip(("wood", "sand", "stone"), cost, strict=True)
    ]


@sizes(2000, 40_000)
def test_medium_leaves_room_to_measure_and_lies_well_between_easy_and_hard(games):
    easy, medium, hard = (win_rate(f"difficulty={level}", games=games) for level in ("easy", "medium", "hard"))
    assert 0.5 < medium < 0.65
    assert easy > medium + 0.2
    assert 0.1 < hard < medium - 0.08
    for players in (2, 3):
        assert 0.3 < win_rate(games=games, players=players) < 0.7


def test_a_rules_folder_of_format_1_plays_its_own_cards():
    results = analyzer.run(GAME, rules=STORED_RULES, games=2000).results.set_index(["subject", "metric"]).estimate
    assert results["team", "win_rate"] > 0.97
    assert 3.7 < results["all", "blocks_built"] <= 15 / 4


def test_a_second_retreat_face_makes_it_court_mobs():
    heeding, heedless = (
        play(GAME, "sixth_face=retreat", games=2000, bots=[bot]) for bot in ("default", "default:mob_drift=0")
    )
    assert heeding["mobs"].mean() > heedless["mobs"].mean() + 0.3


def test_redstone_is_never_wasted_where_it_is_the_only_way_to_win():
    costs = [(1, 2, 2), (2, 1, 2), (3, 2, 1), (1, 3, 2), (2, 1, 3)]
    tight = [trio for trio in combinations(costs, 3) if max(map(sum, zip(*trio, strict=True))) > 6]
    wasted = {
        bot: sum(play(GAME, *small_cards(trio), games=500, bots=[bot])["out_of_blocks"].sum() for trio in tight)
        for bot in ("default", "novice")
    }
    assert wasted["default"] == 0 < wasted["novice"]


def test_it_seldom_uses_up_the_tiles_before_blocks_return():
    assert play(GAME, "difficulty=hard", games=2000)["out_of_blocks"].mean() < 0.01


def test_it_lets_a_game_end_that_its_team_mates_have_made_unwinnable():
    results = play(GAME, "sixth_face=retreat", games=1500, bots=["default", "random"])
    assert results["out_of_blocks"].any()
    assert results["finished"].all()


def test_every_power_is_used_and_credited_to_its_pet():
    results = play(GAME, games=2000)
    for power in Power:
        uses, (_, taken, used) = results["power_uses"][:, power], results["pet_usage"][:, power].T
        assert ((uses != ABSENT) == taken).all()
        assert uses[uses != ABSENT].sum() == used.sum() > 0.1 * taken.sum()
    assert results["pet_uses"].sum() == results["pet_usage"][:, :, 2].sum()


@pytest.mark.parametrize(("bot", "kind"), STYLES.items())
def test_each_strategy_plays_up_to_its_name(bot, kind):
    own, usual = (play(GAME, games=1000, bots=[name])["actions"][:, kind].mean() for name in (bot, "default"))
    assert own > usual + 1.5


@sizes(2000, 20_000)
@pytest.mark.parametrize(
    ("costs", "changes", "greedy"),
    [
        ("211 121 112", "start_space=11 building_pushback=off", 0.92),
        ("221 122 212", "start_space=11 building_pushback=off", 0.79),
        ("321 132 213", "building_pushback=off", 0.34),
        ("321 132 213", "", 0.50),
        ("321 132 213", "building_pushback=off sixth_face=retreat", 0.58),
        ("321 132 213", "building_pushback=off start_sites=on", 0.39),
        ("321 132 213", "sixth_face=retreat start_sites=on", 0.78),
    ],
)
def test_default_beats_the_figures_of_a_greedy_bot_on_small_buildings(costs, changes, greedy, games):
    assert win_rate("pets=off", *small_cards(costs.split()), *changes.split(), games=games, players=3) > greedy + 0.02


@pytest.mark.parametrize(
    ("bot", "rival", "games", "clearly_better"),
    [
        ("novice", "random", 1000, True),
        ("default", "novice", 1000, True),
        ("search:guide=novice,rollouts=20", "novice", 100, False),
        pytest.param("search", "default", 500, False, marks=pytest.mark.verify),
        pytest.param("search:guide=novice", "novice", 500, True, marks=pytest.mark.verify),
    ],
)
def test_the_skill_ladder_rises(bot, rival, games, clearly_better):
    """On the same deals, a bot leads by three standard errors, or else trails by less than two."""
    lead = wins(games=games, bot=bot) - wins(games=games, bot=rival)
    assert lead.any()
    assert lead.mean() > (3 if clearly_better else -2) * lead.std() / games**0.5


@sizes(1500, 20_000)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_strategy_lies_between_novice_and_default(players, games):
    rates = {bot: win_rate(games=games, bot=bot, players=players) for bot in ("novice", "default", *STYLES)}
    assert [bot for bot in STYLES if not rates["novice"] + 0.02 < rates[bot] < rates["default"]] == []


@pytest.mark.parametrize(
    ("pet", "least", "games"),
    [
        ("fox", 0.1, 2000),
        ("panda", 0.1, 2000),
        ("horse", 0.05, 2000),
        *(
            pytest.param(pet, least, 50_000, marks=pytest.mark.verify)
            for pet, least in [("wolf", 0.005), ("llama", 0.005), ("cat", -0.007)]
        ),
    ],
)
def test_default_gains_by_each_pet_but_the_cat_which_does_no_harm(pet, least, games):
    seats = {"games": games, "players": 2, "roles": [pet, "llama" if pet == "cat" else "cat"]}
    blank = [f"pets.{pet}.{power.label}=0" for power in Power]
    assert win_rate(**seats) - win_rate(*blank, **seats) > least
