"""The turn, exploring, building, the Illagers and the end of the game."""

import pytest

from sims.core import ABSENT, WHOLE_WIN
from sims.games.heroes_of_the_village.constants import Action, Face, TurnAction
from tests.games.heroes_of_the_village.staging import (
    BUILD,
    DARKNESS,
    ROLL,
    SAND,
    STONE,
    STOP,
    WOOD,
    blocks,
    collect,
    explore,
    fight,
    fix_white_die,
    free_lay,
    held_by,
    hold,
    leave_open,
    offered,
    place,
    place_redstone,
    roll,
    stack_on_top,
    staged,
)


@pytest.mark.rule("H13", "H49")
def test_a_turn_is_two_actions_and_the_white_die_and_play_goes_round():
    match = staged(players=3, illagers=11)
    fix_white_die(match, advancing=True)
    seen = []
    for _ in range(7):
        seen.append((match.state.to_move, match.state.illagers))
        match.play(BUILD)
    assert seen == [(0, 11), (0, 11), (1, 10), (1, 10), (2, 9), (2, 9), (0, 8)]


@pytest.mark.rule("H49")
def test_a_blank_on_the_white_die_does_nothing():
    match = staged(illagers=6)
    fix_white_die(match, advancing=False)
    match.play(BUILD, BUILD)
    assert (match.state.to_move, match.state.illagers) == (1, 6)


@pytest.mark.rule("H14", "H15")
def test_every_site_and_mob_is_in_reach_of_every_action():
    match = staged(sites="WST", mobs=[4, 6], bag="")
    everywhere = {collect(WOOD), collect(SAND), collect(STONE), fight(4), fight(6)}
    for site in (STONE, WOOD, SAND):
        assert everywhere <= set(match.legal_actions())
        match.play(collect(site))


@pytest.mark.rule("H16")
@pytest.mark.parametrize(("held", "actions"), [("", [BUILD]), ("W", [BUILD, STOP])])
def test_building_nothing_is_a_pass(held, actions):
    match = staged(held=held)
    match.play(*actions)
    assert (match.state.actions_left, held_by(match), match.state.tally.actions[TurnAction.PASS]) == (1, held, 1)


@pytest.mark.rule("H16")
def test_a_full_inventory_forbids_neither_collecting_nor_fighting():
    assert {collect(), fight(5)} <= set(staged(held="WWSS", sites="W", mobs=[5]).legal_actions())


@pytest.mark.rule("H18", "H19", "H23")
@pytest.mark.parametrize(
    ("stack", "added", "sites"), [(0, "SR", [collect(WOOD)]), (1, "T", [collect(STONE)]), (2, "WST", [])]
)
def test_exploring_lays_a_top_tile_and_adds_its_blocks(stack, added, sites):
    match = staged(bag="")
    stack_on_top(match, "t2", "t9", "t16")
    supply = match.state.supply.copy()
    match.play(explore(stack))
    assert match.state.bag.tolist() == (supply - match.state.supply).tolist() == blocks(added)
    assert offered(match, Action.COLLECT) == sites
    assert match.state.actions_left == 1


@pytest.mark.rule("H20")
def test_a_tile_is_laid_even_if_the_supply_is_short():
    match = staged(bag="")
    stack_on_top(match, "t8")
    match.state.supply[:] = blocks("SS")
    match.play(explore(0))
    assert (match.state.bag.tolist(), match.state.supply.tolist()) == (blocks("S"), blocks("S"))
    assert collect(SAND) in match.legal_actions()


def with_useless_tops(*changes, pet=None):
    """The top tiles show wood, which has run out, and sand, which no building needs. Redstone comes next."""
    match = staged(*changes, pet=pet, bag="")
    stack_on_top(match, "t1", "t13", "t5", "t2", "t14", "t9")
    match.state.supply[WOOD] = 0
    leave_open(match, "W", "T", "T")
    return match


@pytest.mark.rule("H21", "H22")
@pytest.mark.parametrize("pet", [None, "horse"])
def test_tiles_are_free_one_by_one_until_a_needed_block_shows(pet):
    match = with_useless_tops("free_explore=on", pet=pet)
    assert offered(match, Action.FREE_LAY) == [free_lay(0), free_lay(1), free_lay(2)]
    match.play(free_lay(1), free_lay(0))
    assert (match.state.actions_left, match.state.laid.sum(), offered(match, Action.FREE_LAY)) == (2, 2, [])


@pytest.mark.rule("H21")
def test_tiles_are_free_only_as_an_option():
    assert offered(with_useless_tops(), Action.FREE_LAY) == []


@pytest.mark.rule("H22")
def test_a_free_lay_ignores_empty_stacks_may_precede_the_second_action_and_adds_blocks():
    match = with_useless_tops("free_explore=on")
    match.state.tops[0] = 18
    match.play(BUILD)
    assert offered(match, Action.FREE_LAY) == [free_lay(1), free_lay(2)]
    match.play(free_lay(2))
    assert (match.state.bag.tolist(), match.state.actions_left, offered(match, Action.FREE_LAY)) == (blocks("S"), 1, [])


@pytest.mark.rule("H21", "H22")
@pytest.mark.parametrize(
    ("tile", "supply", "free"),
    [("t9", "T", False), ("t9", "", True), ("t14", "S", True), ("t2", "R", False), ("t2", "S", True)],
)
def test_a_block_is_needed_if_the_supply_has_it_and_a_space_takes_it(tile, supply, free):
    match = with_useless_tops("free_explore=on")
    stack_on_top(match, tile)
    match.state.supply[:] = blocks(supply)
    assert bool(offered(match, Action.FREE_LAY)) == free


@pytest.mark.rule("H22")
def test_nobody_explores_once_the_stacks_are_empty():
    match = staged("free_explore=on")
    match.state.tops[:] = [18, 19, 20]
    assert match.legal_actions() == [BUILD]


@pytest.mark.rule("H43", "H45", "H33")
def test_one_build_serves_several_cards_from_the_builders_own_inventory():
    match = staged(held="WWST")
    hold(match, 1, "SS")
    leave_open(match, "WS", "WSS", "SS")
    match.play(BUILD)
    assert set(match.legal_actions()) == {place(0, WOOD), place(1, WOOD), *(place(c, SAND) for c in range(3)), STOP}
    match.play(place(1, WOOD), place(0, SAND))
    assert (match.legal_actions(), match.state.buildings_finished) == ([place(0, WOOD), STOP], 0)
    match.play(place(0, WOOD))
    assert (match.state.buildings_finished, match.state.actions_left) == (1, 1)
    assert (held_by(match), held_by(match, 1)) == ("T", "SS")


@pytest.mark.rule("H44", "H45")
def test_redstone_takes_any_open_space_and_the_builder_may_stop():
    match = staged(held="RR")
    leave_open(match, "WS", "", "T")
    match.play(BUILD)
    assert match.legal_actions() == [place_redstone(0, WOOD), place_redstone(0, SAND), place_redstone(2, STONE), STOP]
    match.play(place_redstone(0, SAND), STOP)
    assert (match.state.cards[0].open.tolist(), held_by(match), match.state.actions_left) == ([1, 0, 0], "R", 1)


@pytest.mark.rule("H45")
@pytest.mark.parametrize(("reading", "returned"), [("stay", ""), ("return", "WR")])
def test_blocks_stay_on_a_finished_card_or_return(reading, returned):
    match = staged(f"finished_blocks={reading}", held="WR")
    leave_open(match, "WS", "T", "T")
    supply = match.state.supply.copy()
    match.play(BUILD, place(0, WOOD), place_redstone(0, SAND))
    assert (match.state.supply - supply).tolist() == blocks(returned)


@pytest.mark.rule("H45", "H46")
@pytest.mark.parametrize(("option", "spaces"), [("off", [6, 6, 6]), ("on", [6, 7, 8])])
def test_each_finished_building_pushes_the_illagers_back_at_once(option, spaces):
    match = staged(f"building_pushback={option}", held="WWS", illagers=6)
    leave_open(match, "WW", "S", "T")
    match.play(BUILD)
    for action, space in zip([place(0, WOOD), place(0, WOOD), place(1, SAND)], spaces, strict=True):
        match.play(action)
        assert match.state.illagers == space


@pytest.mark.rule("H46", "H51", "H52")
@pytest.mark.parametrize(("before", "after", "darkness"), [(11, 11, 1), (6, 7, 2)])
def test_a_pushback_stops_at_the_paths_end_and_releases_darkness(before, after, darkness):
    match = staged(held="W", illagers=before)
    leave_open(match, "W", "S", "T")
    match.play(BUILD, place(0, WOOD))
    assert (match.state.illagers, match.state.bag[DARKNESS]) == (after, darkness)


@pytest.mark.rule("H51")
def test_the_illagers_can_be_pushed_back_to_space_11_and_no_further():
    match = staged("difficulty=hard", mobs=[4])
    for action, space in [(fight(4), 10), (ROLL, 11), (ROLL, 11)]:
        roll(match, action, Face.RETREAT)
        assert match.state.illagers == space


@pytest.mark.rule("H52")
@pytest.mark.parametrize(("path", "spaces"), [("[7,5,3]", [7, 5, 3]), ("[10,2,1]", [10, 2, 1]), ("none", [])])
def test_darkness_enters_the_bag_as_the_illagers_reach_it(path, spaces):
    match = staged(f"path_darkness={path}", illagers=11)
    fix_white_die(match, advancing=True)
    for space in range(10, 0, -1):
        match.play(BUILD, BUILD)
        assert match.state.bag[DARKNESS] == 1 + sum(space <= each for each in spaces)


@pytest.mark.rule("H52")
def test_darkness_is_released_once_in_either_direction_and_in_mid_fight():
    match = staged(mobs=[4], illagers=6)
    for action, face in [(fight(4), Face.RETREAT), (ROLL, Face.ADVANCE), (ROLL, Face.RETREAT)]:
        roll(match, action, face)
        assert match.state.bag[DARKNESS] == 2


@pytest.mark.rule("H61", "H62")
def test_the_third_building_wins_before_the_white_die():
    match = staged(held="W", illagers=1)
    fix_white_die(match, advancing=True)
    leave_open(match, "", "W", "")
    match.play(explore(0), BUILD, place(1, WOOD))
    result = match.result()
    assert (result.finished, result.win.tolist()) == (True, [WHOLE_WIN, WHOLE_WIN, 0, 0])
    assert (result.spaces_to_spare, result.turns_to_win, result.blocks_short) == (1, 1, ABSENT)


@pytest.mark.rule("H61")
def test_the_team_loses_when_the_illagers_reach_the_village():
    match = staged(illagers=1)
    fix_white_die(match, advancing=True)
    match.play(BUILD, BUILD)
    result = match.result()
    assert (result.finished, result.win.sum(), result.blocks_short, result.spaces_to_spare) == (True, 0, 27, ABSENT)


@pytest.mark.rule("H62")
def test_an_advance_in_mid_fight_loses_at_once():
    match = staged(mobs=[4], illagers=1)
    roll(match, fight(4), Face.ADVANCE)
    assert (match.state.over, match.result().finished, match.result().win.sum()) == (True, True, 0)


@pytest.mark.rule("H48", "H62")
def test_play_goes_on_when_the_blocks_can_no_longer_suffice():
    match = staged(bag="D")
    match.state.supply[:] = 0
    match.play(BUILD, BUILD)
    assert (match.state.over, match.result().out_of_blocks) == (False, 1)


@pytest.mark.rule("H45", "H48")
@pytest.mark.parametrize(
    ("reading", "cards", "pictured", "out"),
    [
        ("return", ("WW", "WWW", ""), "WWW", 0),
        ("stay", ("WW", "WWW", ""), "WWW", 1),
        ("return", ("WW", "WWW", ""), "WW", 1),  # The tiles cannot bring back enough.
        ("return", ("WWW", "WWW", ""), "WWWW", 1),  # Neither card can be finished first.
        ("return", ("WWW", "", ""), "WWW", 1),
    ],
)
def test_blocks_that_will_return_count_as_left(reading, cards, pictured, out):
    match = staged(f"finished_blocks={reading}", bag="WWD")
    leave_open(match, *cards)
    match.state.supply[:], match.state.pictured[:] = 0, blocks(pictured)[:4]
    assert match.result().out_of_blocks == out


@pytest.mark.rule("H63")
@pytest.mark.parametrize(("illagers", "finished"), [(4, False), (3, True)])
def test_a_game_stops_unfinished_after_the_last_turns_white_die(illagers, finished):
    match = staged("max_turns=3", illagers=illagers)
    fix_white_die(match, advancing=True)
    match.play(*[BUILD] * 6)
    assert (match.state.over, match.result().finished, match.result().length) == (True, finished, 3)
