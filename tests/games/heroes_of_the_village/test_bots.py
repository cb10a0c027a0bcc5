from itertools import combinations

import pytest

from analyzer.testing import play, setup_of
from sims.core import ABSENT, WHOLE_WIN
from sims.games.heroes_of_the_village.bot.odds import drift, fight_odds, ways, ways_above
from sims.games.heroes_of_the_village.constants import Face, Power, TurnAction
from tests.games.heroes_of_the_village.staging import (
    BUILD,
    GAME,
    ROLL,
    SAND,
    STONE,
    STOP,
    WOOD,
    blocks,
    collect,
    explore,
    fight,
    hold,
    keep,
    leave_open,
    place,
    place_redstone,
    roll,
    stack_on_top,
    staged,
)

STYLES = {"explorer": TurnAction.EXPLORE, "collector": TurnAction.COLLECT, "fighter": TurnAction.FIGHT}


def win_rate(*changes, games, bot="default", players=None):
    results = play(GAME, *changes, games=games, bots=[bot], players=players, seed=11)
    assert results["finished"].all()
    return results["win"][:, 0].mean() / WHOLE_WIN


def test_the_bots_odds_are_exact():
    assert ways_above(14, 3, 3, 1) / ways(14, 3) == pytest.approx(34 / 364)
    rules = staged().rules
    assert fight_odds(rules, 6, 1, 0, 3) == pytest.approx((19 / 27, 19 / 54, 19 / 54))
    win, advances, retreats = fight_odds(rules, 6, 0, 1, 3)
    assert (win, advances - retreats) == pytest.approx((91 / 216, -19 / 54))


@pytest.mark.parametrize(("bag", "site"), [("WSSSSTD", SAND), ("WSTTTTD", STONE)])
def test_it_collects_what_the_bag_is_rich_in(bag, site):
    assert staged(sites="WST", bag=bag).decide() == collect(site)


def test_it_does_not_collect_what_a_team_mate_already_holds():
    match = staged(sites="WS", bag="WWWWSSD")
    leave_open(match, "WW", "SS", "")
    assert match.decide() == collect(WOOD)
    hold(match, 1, "WW")
    assert match.decide() == collect(SAND)


def test_it_explores_for_the_material_that_the_bag_lacks():
    match = staged(sites="WST", bag="WWD")
    leave_open(match, "TT", "", "")
    stack_on_top(match, "t1", "t5", "t9")
    assert match.decide() == explore(2)


def test_it_saves_redstone_for_the_material_that_has_run_out():
    match = staged(held="R", sites="W", bag="WWWD")
    leave_open(match, "WWWW", "S", "")
    match.state.supply[:] = blocks("S")
    match.play(BUILD)
    assert match.decide() == place_redstone(0, WOOD)


def test_it_wins_when_it_can():
    match = staged(held="WR", sites="WST")
    leave_open(match, "W", "", "T")
    for action in (BUILD, place(0, WOOD), place_redstone(2, STONE)):
        assert match.decide() == action
        match.play(action)


@pytest.mark.parametrize(("actions_left", "choice"), [(2, keep(WOOD)), (1, STOP)])
def test_it_leaves_the_last_block_to_others_rather_than_hold_it_for_a_round(actions_left, choice):
    match = staged(players=4, sites="W", bag="W")
    leave_open(match, "W", "", "")
    match.state.actions_left = actions_left
    match.play(collect())
    assert match.decide() == choice


@pytest.mark.parametrize(("pet", "choice"), [(None, STOP), ("panda", ROLL)])
def test_with_no_reward_in_the_bag_a_team_that_is_ahead_rolls_on_only_with_the_panda(pet, choice):
    match = staged(pet=pet, sites="W", mobs=[6], bag="D", illagers=8)
    leave_open(match, "S", "", "")
    roll(match, fight(6), Face.MISS)
    match.rules.fight_die[:] = staged().rules.fight_die
    assert match.decide() == choice


@pytest.mark.parametrize(("face", "faces"), [("miss", 0), ("4", 0), ("retreat", 1), ("advance", -1)])
def test_the_bot_reads_which_way_the_fight_die_leans(face, faces):
    assert drift(staged(f"sixth_face={face}").rules) == faces


def test_a_second_retreat_face_makes_it_court_mobs():
    heeding, heedless = (
        play(GAME, "difficulty=hard", "sixth_face=retreat", games=3000, bots=[bot])
        for bot in ("default", "default:mob_drift=0")
    )
    assert heeding["mobs"].mean() > heedless["mobs"].mean() + 0.3


def test_redstone_is_never_wasted_where_it_is_the_only_way_to_win():
    costs = {row.id: row.cost for row in setup_of(GAME).book.tables["buildings"]}
    tight = [trio for trio in combinations(costs, 3) if max(map(sum, zip(*map(costs.get, trio), strict=True))) > 6]
    wasted = {
        bot: sum(
            play(GAME, f"buildings={','.join(trio)}", games=500, bots=[bot])["out_of_blocks"].sum() for trio in tight
        )
        for bot in ("default", "novice")
    }
    assert wasted["default"] == 0 < wasted["novice"]


def test_every_power_is_used_and_credited_to_its_pet():
    results = play(GAME, "difficulty=hard", games=2000)
    for power in Power:
        uses, (_, taken, used) = results["power_uses"][:, power], results["pet_usage"][:, power].T
        assert ((uses != ABSENT) == taken).all()
        assert uses[uses != ABSENT].sum() == used.sum() > 0.1 * taken.sum()
    assert results["pet_uses"].sum() == results["pet_usage"][:, :, 2].sum()


@pytest.mark.parametrize(("bot", "kind"), STYLES.items())
def test_each_strategy_plays_up_to_its_name(bot, kind):
    own, usual = (play(GAME, games=1000, bots=[name])["actions"][:, kind].mean() for name in (bot, "default"))
    assert own > usual + 1.5


def test_skill_and_difficulty_tell():
    easy, medium, hard = (win_rate(f"difficulty={level}", games=3000) for level in ("easy", "medium", "hard"))
    novice, random = (win_rate("difficulty=hard", games=1000, bot=bot) for bot in ("novice", "random"))
    assert easy > medium > hard > novice + 0.2 > random + 0.4


@pytest.mark.verify
@pytest.mark.parametrize(
    ("changes", "greedy"),
    [
        ("difficulty=easy", 0.92),
        ("difficulty=medium", 0.79),
        ("difficulty=hard", 0.34),
        ("difficulty=hard building_pushback=on", 0.50),
        ("difficulty=hard sixth_face=retreat", 0.58),
        ("difficulty=hard start_sites=on", 0.39),
        ("difficulty=hard building_pushback=on sixth_face=retreat start_sites=on", 0.78),
    ],
)
def test_default_beats_the_figures_of_a_greedy_bot(changes, greedy):
    assert win_rate("pets=off", *changes.split(), games=20_000, players=3) > greedy + 0.02


@pytest.mark.verify
@pytest.mark.parametrize(
    ("bot", "rival", "games", "clearly_better"),
    [
        ("novice", "random", 2000, True),
        ("default", "novice", 2000, True),
        ("search", "default", 500, False),
        ("search:guide=novice", "novice", 500, True),
    ],
)
def test_the_skill_ladder_rises(bot, rival, games, clearly_better):
    """On the same deals, a bot leads by three standard errors, or else trails by less than two."""
    own, other = (play(GAME, "difficulty=hard", games=games, bots=[each])["win"][:, 0] for each in (bot, rival))
    lead = (own - other) / WHOLE_WIN
    assert lead.mean() > (3 if clearly_better else -2) * lead.std() / games**0.5


@pytest.mark.verify
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_each_strategy_lies_between_novice_and_default(players, difficulty):
    rates = {
        bot: win_rate(f"difficulty={difficulty}", games=20_000, bot=bot, players=players)
        for bot in ("novice", "default", *STYLES)
    }
    assert [bot for bot in STYLES if not rates["novice"] + 0.02 < rates[bot] < rates["default"]] == []


@pytest.mark.verify
@pytest.mark.parametrize(
    ("pet", "least"),
    [("fox", 0.1), ("panda", 0.1), ("horse", 0.05), ("wolf", 0.005), ("llama", 0.005), ("cat", -0.007)],
)
def test_default_gains_by_each_pet_but_the_cat_which_does_no_harm(pet, least):
    def rate(*changes):
        results = play(GAME, "difficulty=hard", *changes, games=50_000, players=2, roles=[pet, mate])
        return results["win"][:, 0].mean() / WHOLE_WIN

    mate = "llama" if pet == "cat" else "cat"
    assert rate() - rate(*(f"pets.{pet}.{power.label}=0" for power in Power)) > least
