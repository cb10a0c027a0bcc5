"""The choices of the default bot in staged positions."""

import pytest

from analyzer.testing import start
from sims.games.heroes_of_the_village.bot.odds import drift, fight_odds, ways, ways_above
from sims.games.heroes_of_the_village.constants import Face
from tests.games.heroes_of_the_village.staging import (
    BUILD,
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
    match = staged("finished_blocks=stay", held="R", sites="W", bag="WWWD")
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


@pytest.mark.parametrize(("pushback", "builds"), [("on", True), ("off", False)])
def test_it_finishes_a_card_to_push_the_illagers_from_the_village(pushback, builds):
    match = staged(f"building_pushback={pushback}", held="W", sites="WST", bag="WWSSTTD", illagers=1)
    leave_open(match, "W", "WWSSTT", "WWSSTT")
    match.state.actions_left = 1
    assert (match.decide() == BUILD) == builds


def test_it_puts_redstone_where_it_finishes_a_card():
    match = staged(held="R", sites="WST", bag="WWSSTTD", illagers=2)
    leave_open(match, "WWST", "S", "WWT")
    match.play(BUILD)
    assert match.decide() == place_redstone(1, SAND)


@pytest.mark.parametrize(("supply", "fights"), [("WWW", True), ("", False)])
def test_it_does_not_hold_the_illagers_off_once_the_blocks_have_run_out(supply, fights):
    match = staged("sixth_face=retreat", pet="panda", mobs=[6], bag="WD", illagers=2)
    leave_open(match, "WW", "", "")
    match.state.supply[:], match.state.tally.mobs = blocks(supply), 1
    assert (match.decide() == fight(6)) == fights


def facing_certain_loss(*changes, **position):
    """The white die will bring the Illagers into the village after this action."""
    match = staged("white_advances=6", *changes, illagers=1, sites="ST", bag="SSSTTT", **position)
    match.state.actions_left = 1
    return match


def test_facing_a_certain_loss_it_fights_for_a_retreat_to_the_last_roll():
    match = facing_certain_loss("sixth_face=advance", mobs=[6])
    assert match.decide() == fight(6)
    die = match.rules.fight_die.copy()
    roll(match, fight(6), Face.MISS)
    match.rules.fight_die[:] = die
    assert match.decide() == ROLL


def test_facing_a_certain_loss_it_collects_to_find_a_mob_to_fight():
    match = facing_certain_loss()
    match.state.actions_left, match.state.bag[:] = 2, blocks("D")
    assert match.decide() in (collect(SAND), collect(STONE))


def test_facing_a_certain_loss_it_finishes_a_card_rather_than_fight():
    match = facing_certain_loss(held="R", mobs=[6])
    leave_open(match, "WWWWWW", "S", "WWWWWW")
    for action in (BUILD, place_redstone(1, SAND)):
        assert match.decide() == action
        match.play(action)
    assert not match.state.over


def test_a_position_is_worth_more_with_more_time_and_follows_an_edited_card():
    def value(*changes):
        match = start("heroes", *changes)
        return match.setup.game.evaluate(match.state, match.rules, 0, match.bots[0])

    assert value("start_space=11") > value("start_space=9") > value("start_space=9", "buildings.all.wood+=1")
