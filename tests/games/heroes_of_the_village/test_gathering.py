"""Collecting, inventories, fights and the pets."""

import pytest

from sims.core.narration import wording_of
from sims.games.heroes_of_the_village.constants import Action, Face, Phase
from tests.games.heroes_of_the_village.staging import (
    BUILD,
    REDSTONE,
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
    held_by,
    hold,
    keep,
    offered,
    place,
    roll,
    stack_on_top,
    staged,
    under_other_luck,
)

TYPED = ("inventory=0", "typed_slots=[2,2,2,1]")


def keep_all(match):
    while offered(match, Action.KEEP):
        match.play(offered(match, Action.KEEP)[0])


def pet_uses(match):
    return match.result().pet_uses[0]


@pytest.mark.rule("H25")
def test_collecting_needs_a_site_without_a_mob_and_draws_three():
    match = staged(sites="S", mobs=[4], bag="SSSSS")
    assert offered(match, Action.COLLECT) == [collect(SAND)]
    match.play(collect(SAND))
    assert (match.state.drawn.tolist(), match.state.bag.tolist()) == (blocks("SSS"), blocks("SS"))


@pytest.mark.rule("H17")
def test_a_bag_of_fewer_than_three_is_drawn_whole():
    match = staged(sites="W", bag="WD")
    match.play(collect())
    assert (match.state.drawn.tolist(), match.state.bag.sum()) == (blocks("WD"), 0)


@pytest.mark.rule("H26", "H28")
@pytest.mark.parametrize(
    ("site", "bag", "kept", "left"), [(WOOD, "WSR", "WR", "S"), (STONE, "TTD", "TT", "D"), (SAND, "WTR", "R", "WT")]
)
def test_matching_blocks_and_redstone_may_be_kept_and_the_rest_go_back(site, bag, kept, left):
    match = staged(sites="WST", bag=bag)
    match.play(collect(site))
    keep_all(match)
    assert (held_by(match), match.state.bag.tolist(), match.state.actions_left) == (kept, blocks(left), 1)


@pytest.mark.rule("H27")
@pytest.mark.parametrize(("bag", "mobs"), [("SST", 0), ("SSD", 1), ("DDD", 1)])
def test_any_darkness_brings_one_mob_that_blocks_the_site(bag, mobs):
    match = staged(sites="W", bag=bag)
    match.play(collect())
    assert match.state.mobs[WOOD].sum() == match.state.mobs.sum() == mobs
    assert (collect() in match.legal_actions()) == (mobs == 0)


@pytest.mark.rule("H27")
def test_a_mob_blocks_only_its_own_tile():
    match = staged(sites="WW", bag="D")
    match.play(collect())
    assert collect() in match.legal_actions()


@pytest.mark.rule("H29")
@pytest.mark.parametrize(("choices", "kept"), [([STOP], ""), ([keep(WOOD), STOP], "W"), ([keep(WOOD)] * 2, "WW")])
def test_the_player_keeps_any_part_of_a_haul_before_seeing_the_mob(choices, kept):
    match = staged(sites="W", bag="WWD")
    match.play(collect())
    for choice in choices:
        assert match.state.mobs.sum() == 0
        match.play(choice)
    assert (held_by(match), match.state.mobs.sum()) == (kept, 1)


@pytest.mark.rule("H31", "H32", "H33", "H53", "H59")
@pytest.mark.parametrize(
    ("changes", "pet", "before", "bag", "after"),
    [
        ((), None, "ST", "WWW", "WWST"),
        ((), None, "SSTT", "WRR", "SSTT"),
        (("inventory=3",), None, "ST", "WWW", "WST"),
        ((), "llama", "SSTT", "WWW", "WSSTT"),
        ((), "llama", "SSTT", "RRR", "SSTTR"),
        (TYPED, None, "", "WWW", "WW"),
        (TYPED, None, "RRR", "WWW", "WWRRR"),
        (TYPED, None, "WWSST", "RRR", "WWSSTRR"),
        (TYPED, None, "SSTTRR", "WWW", "WSSTTRR"),
        (TYPED, "llama", "", "WWW", "WWW"),
        (TYPED, "llama", "SSS", "WWW", "WWSSS"),
    ],
)
def test_only_what_fits_can_be_kept_and_nothing_makes_way(changes, pet, before, bag, after):
    match = staged(*changes, pet=pet, held=before, sites="W", bag=bag)
    match.play(collect())
    keep_all(match)
    assert held_by(match) == after


@pytest.mark.rule("H34", "H35")
def test_mobs_come_at_random_from_four_tokens_of_each_value():
    match = staged(sites="W", bag="D")
    assert match.state.mob_pile.tolist() == [0, 0, 0, 0, 4, 4, 4]
    seen = set()
    for twin in under_other_luck(match, 30):
        twin.play(collect())
        seen.update(offered(twin, Action.FIGHT))
        assert twin.state.mob_pile.sum() == 11
    assert seen == {fight(4), fight(5), fight(6)}


@pytest.mark.rule("H35")
@pytest.mark.parametrize(("pile", "beaten", "mob"), [(1, 3, [fight(6)]), (0, 1, [fight(5)]), (0, 0, [])])
def test_beaten_mobs_return_only_when_the_pile_is_empty(pile, beaten, mob):
    match = staged(sites="W", bag="D")
    match.state.mob_pile[:] = 0
    match.state.mob_pile[6], match.state.beaten[5] = pile, beaten
    match.play(collect())
    assert (offered(match, Action.FIGHT), match.state.free_sites[WOOD]) == (mob, 1 - len(mob))
    assert match.state.beaten[5] == beaten * pile


@pytest.mark.rule("H36", "H40")
@pytest.mark.parametrize("face", [5, 6])
def test_a_roll_of_at_least_its_value_beats_the_chosen_mob_and_ends_the_rolling(face):
    match = staged(mobs=[4, 5], bag="D")
    roll(match, fight(5), face)
    assert (offered(match, Action.FIGHT), offered(match, Action.COLLECT)) == ([fight(4)], [collect()])
    assert (match.state.beaten[5], match.state.actions_left) == (1, 1)


@pytest.mark.rule("H36", "H38")
def test_three_rolls_are_not_added_up_and_a_lost_fight_costs_only_the_action():
    match = staged(mobs=[5], held="WS", illagers=6)
    for action in (fight(5), ROLL, ROLL):
        roll(match, action, 4)
    assert (match.state.actions_left, held_by(match), match.state.illagers) == (1, "WS", 6)
    assert offered(match, Action.FIGHT) == [fight(5)]


@pytest.mark.rule("H37", "H40")
@pytest.mark.parametrize(("face", "space"), [(Face.ADVANCE, 8), (Face.RETREAT, 10), (Face.MISS, 9)])
def test_a_symbol_acts_at_once_and_the_player_may_then_stop(face, space):
    match = staged(mobs=[4], illagers=9)
    roll(match, fight(4), face)
    assert (match.state.illagers, match.legal_actions()) == (space, [ROLL, STOP])
    match.play(STOP)
    assert (match.state.actions_left, offered(match, Action.FIGHT)) == (1, [fight(4)])


@pytest.mark.rule("H38", "H39")
@pytest.mark.parametrize(
    ("changes", "sixth"), [((), Face.MISS), (("sixth_face=retreat",), Face.RETREAT), (("sixth_face=4",), 4)]
)
def test_the_faces_of_the_fight_die(changes, sixth):
    assert staged(*changes).rules.fight_die.tolist() == [4, 5, 6, Face.ADVANCE, Face.RETREAT, sixth]


@pytest.mark.rule("H41", "H42")
@pytest.mark.parametrize(("choice", "kept", "left"), [(keep(SAND), "S", "RD"), (STOP, "", "SRD")])
def test_the_winner_may_keep_one_of_three_blocks_of_any_material(choice, kept, left):
    match = staged(mobs=[4], bag="SRD")
    roll(match, fight(4), 4)
    assert match.legal_actions() == [keep(SAND), keep(REDSTONE), STOP]
    match.play(choice)
    assert (held_by(match), match.state.bag.tolist()) == (kept, blocks(left))
    assert (match.state.mobs.sum(), match.state.actions_left) == (0, 1)


@pytest.mark.rule("H41")
def test_a_reward_is_drawn_three_at_a_time_from_a_larger_bag():
    match = staged(mobs=[4], bag="SSSSS")
    roll(match, fight(4), 4)
    assert match.state.drawn.tolist() == blocks("SSS")
    match.play(keep(SAND))
    assert (held_by(match), match.state.bag.tolist(), match.state.actions_left) == ("S", blocks("SSSS"), 1)


@pytest.mark.rule("H29")
def test_a_site_never_runs_out():
    match = staged(sites="W", bag="W")
    match.play(collect(), keep(WOOD))
    assert offered(match, Action.COLLECT) == [collect()]


@pytest.mark.rule("H42")
def test_a_reward_needs_a_slot():
    match = staged(mobs=[4], bag="WSR", held="TTTT")
    roll(match, fight(4), 4)
    assert (match.state.phase, held_by(match), match.state.bag.tolist()) == (Phase.ACTION, "TTTT", blocks("WSR"))


@pytest.mark.rule("H53", "H54", "H60")
@pytest.mark.parametrize(
    ("mob", "face", "won", "uses"), [(5, 4, 1, 1), (6, 4, 0, 0), (5, 5, 1, 0), (1, Face.MISS, 0, 0)]
)
def test_the_wolf_adds_one_to_numbers(mob, face, won, uses):
    match = staged(pet="wolf", mobs=[mob])
    roll(match, fight(mob), face)
    assert (match.state.beaten.sum(), pet_uses(match)) == (won, uses)


@pytest.mark.rule("H53")
@pytest.mark.parametrize(
    ("pet", "bag", "face", "action"),
    [
        ("wolf", "D", 4, fight(5)),
        ("cat", "D", 4, collect()),
        ("fox", "S", 4, collect()),
        ("panda", "D", Face.ADVANCE, fight(5)),
        ("horse", "D", 4, explore(0)),
        ("llama", "WWW", 4, collect()),
    ],
)
def test_a_pet_helps_its_owner_and_not_the_next_player(pet, bag, face, action):
    def outcome(pet, seat):
        match = staged(pet=pet, sites="W", mobs=[5], bag=bag, illagers=9)
        fix_white_die(match, advancing=False)
        match.play(*[BUILD, BUILD] * seat)
        hold(match, seat, "TT")
        roll(match, action, face)
        keep_all(match)
        return held_by(match, seat), match.state.mobs.sum(), match.state.illagers, match.legal_actions()

    assert outcome(pet, 0) != outcome(None, 0)
    assert outcome(pet, 1) == outcome(None, 1)


@pytest.mark.rule("H55", "H60")
@pytest.mark.parametrize(
    ("shield", "bag", "mobs"), [("first", "D", [0, 1]), ("first", "DD", [1, 2]), ("every", "DDD", [0, 0])]
)
def test_the_cat_ignores_the_first_darkness_of_each_turn(shield, bag, mobs):
    match = staged(f"cat_shield={shield}", pet="cat", sites="WWW", bag=bag)
    for count in mobs:
        match.play(collect())
        assert match.state.mobs.sum() == count
    match.play(BUILD, BUILD)
    match.state.bag[:] = blocks("D")
    match.play(collect())
    assert (match.state.mobs.sum(), pet_uses(match)) == (mobs[-1], mobs.count(0) + 1)


@pytest.mark.rule("H60")
def test_darkness_in_a_reward_does_not_use_up_the_cat():
    match = staged(pet="cat", mobs=[4], bag="D")
    roll(match, fight(4), 6)
    match.play(collect())
    assert match.state.mobs.sum() == 0


@pytest.mark.rule("H56", "H60")
def test_the_fox_keeps_one_other_material_in_each_collect():
    match = staged(pet="fox", sites="W", bag="STR")
    match.play(collect(), keep(REDSTONE))
    assert match.legal_actions() == [keep(SAND), keep(STONE), STOP]
    match.play(keep(STONE), collect(), keep(SAND))
    assert (held_by(match), pet_uses(match), match.state.to_move) == ("STR", 2, 1)


@pytest.mark.rule("H60")
def test_the_fox_needs_a_slot():
    match = staged(pet="fox", sites="W", bag="ST", held="WWWW")
    match.play(collect())
    assert (match.state.phase, held_by(match)) == (Phase.ACTION, "WWWW")


@pytest.mark.rule("H57", "H60")
@pytest.mark.parametrize(("scope", "last"), [("fight", 9), ("turn", 8)])
def test_the_panda_cancels_the_first_advance_and_spends_the_roll(scope, last):
    match = staged(f"panda_scope={scope}", pet="panda", mobs=[4], illagers=9)
    steps = [(fight(4), Face.RETREAT, 10), (ROLL, Face.ADVANCE, 10), (ROLL, Face.ADVANCE, 9)]
    for action, face, space in [*steps, (fight(4), Face.ADVANCE, last)]:
        roll(match, action, face)
        assert match.state.illagers == space


@pytest.mark.rule("H60")
def test_the_panda_does_not_stop_the_white_die():
    match = staged("white_advances=6", pet="panda")
    match.play(BUILD, BUILD)
    assert match.state.illagers == 8


@pytest.mark.rule("H58", "H60")
@pytest.mark.parametrize(("second", "added"), [(explore(0), "WSR"), (explore(1), "WT"), (STOP, "W")])
def test_the_horse_may_lay_a_second_tile_from_any_stack(second, added):
    match = staged(pet="horse", bag="")
    stack_on_top(match, "t1", "t9", "t16", "t2")
    match.play(explore(0))
    assert match.legal_actions() == [explore(0), explore(1), explore(2), STOP]
    match.play(second)
    assert (match.state.bag.tolist(), match.state.actions_left) == (blocks(added), 1)
    assert pet_uses(match) == (second != STOP)


@pytest.mark.rule("H29", "H45", "H58")
@pytest.mark.parametrize(
    ("actions", "told"),
    [
        ([collect(), keep(WOOD)], "keeps no more"),
        ([BUILD, place(0, SAND)], "builds no more"),
        ([explore(0)], "lays no more tiles"),
    ],
)
def test_stopping_an_action_early_is_told(actions, told):
    match = staged(pet="horse", held="SS", sites="W", bag="WWW")
    match.play(*actions)
    assert wording_of(match, STOP) == told


@pytest.mark.rule("H59")
def test_only_a_block_in_the_llamas_slot_counts_as_its_use():
    match = staged(pet="llama", held="SST", sites="W", bag="WWW")
    match.play(collect())
    keep_all(match)
    assert (held_by(match), pet_uses(match)) == ("WWSST", 1)


@pytest.mark.rule("H57", "H60")
def test_a_panda_that_acts_once_a_turn_acts_again_in_its_next():
    match = staged("panda_scope=turn", pet="panda", mobs=[4], illagers=9)
    fix_white_die(match, advancing=False)
    for _ in range(2):
        roll(match, fight(4), Face.ADVANCE)
        match.play(STOP, BUILD, BUILD, BUILD)
    assert (match.state.illagers, pet_uses(match)) == (9, 2)


@pytest.mark.rule("H55", "H60")
def test_a_collect_without_darkness_leaves_the_cat_for_the_second():
    match = staged(pet="cat", sites="W", bag="S")
    match.play(collect())
    match.state.bag[:] = blocks("D")
    match.play(collect())
    assert (match.state.mobs.sum(), pet_uses(match)) == (0, 1)


@pytest.mark.rule("H41", "H56")
def test_the_fox_adds_nothing_to_a_reward():
    match = staged(pet="fox", mobs=[4], bag="WST")
    roll(match, fight(4), 4)
    match.play(keep(SAND))
    assert (held_by(match), match.state.actions_left, pet_uses(match)) == ("S", 1, 0)


@pytest.mark.rule("H13", "H40")
def test_a_lost_fight_may_be_followed_at_once_by_three_more_rolls():
    match = staged(mobs=[6])
    for action in (fight(6), ROLL, ROLL, fight(6), ROLL):
        roll(match, action, Face.MISS)
    roll(match, ROLL, 6)
    assert (match.state.mobs.sum(), match.state.turn) == (0, 1)


@pytest.mark.rule("H22", "H58")
def test_the_horse_lays_one_tile_if_it_is_the_last():
    match = staged(pet="horse")
    match.state.tops[:] = [15, 19, 20]
    match.play(explore(0))
    assert (match.state.actions_left, match.legal_actions()[-1], pet_uses(match)) == (1, BUILD, 0)
