"""Exact values, reproduced by playing the compiled rules many times from one position."""

from fractions import Fraction

import numba
import numpy as np
import pytest

from sims.core import Moves, overwrite
from sims.core.compile.pipeline import OPTIONS, ProgramCompiler
from sims.core.records import boxed, new_array
from sims.games.heroes_of_the_village.constants import Phase
from sims.games.heroes_of_the_village.rules.flow import apply, legal_actions
from sims.games.heroes_of_the_village.state import State
from tests.games.heroes_of_the_village.staging import BUILD, collect, fight, staged

pytestmark = pytest.mark.compiles

SAMPLES = 50_000


@numba.njit(pipeline_class=ProgramCompiler, **OPTIONS)
def _play_out(starts, books, offers, action, to_the_end, ends, steps):
    rules, moves = books[0], offers[0]
    for index in range(len(ends)):
        state = ends[index]
        overwrite(state, starts[0])
        state.chance = index
        while not state.over and (to_the_end or steps[index] == 0 or state.phase != Phase.ACTION):
            moves.count = 0
            legal_actions(state, rules, moves)
            steps[index] += state.phase == Phase.ACTION or state.phase == Phase.FIGHT
            apply(state, rules, action if state.phase == Phase.ACTION else moves.actions[0])


def outcomes(match, action, to_the_end=False):
    """The states after an action in which the player keeps all and rolls on, and the number of rolls if a Fight."""
    ends, steps = new_array(State, SAMPLES), np.zeros(SAMPLES, np.int64)
    _play_out(boxed(match.state), boxed(match.rules), new_array(Moves, 1), int(action), to_the_end, ends, steps)
    return ends, steps


def assert_mean(values, exact):
    """To within four standard errors."""
    assert abs(values.mean() - float(Fraction(exact))) <= 4 * values.std() / len(values) ** 0.5


ARRIVED_BY = {
    9: "1/512 299/4096 9949/32768 1/2 847611/1048576 31746651/33554432 1065084887/1073741824",
    11: "1/2048 13/4096 1941/32768 10889/65536 1/2 6608729/8388608 510366361/536870912",
}


@pytest.mark.rule("H9", "H50")
@pytest.mark.parametrize(("space", "players"), [(9, 2), (9, 4), (11, 3)])
def test_turns_until_the_illagers_arrive(space, players):
    turns = outcomes(staged(f"start_space={space}", players=players), BUILD, to_the_end=True)[0]["turn"]
    for turn, exact in zip((space, 12, 15, 17, 21, 25, 30), ARRIVED_BY[space].split(), strict=True):
        assert_mean(turns <= turn, exact)
    assert_mean(turns, 2 * space)
    assert_mean((turns - 2 * space) ** 2, 2 * space)


@pytest.mark.rule("H17", "H25", "H26", "H27", "H55", "H56")
@pytest.mark.parametrize(
    ("bag", "mob", "mob_with_cat", "any_kept", "kept", "kept_with_fox"),
    [
        ((1, 1, 1, 0, 1), "3/4", "0", "3/4", "3/4", "7/4"),
        ((2, 2, 2, 1, 1), "3/8", "0", "23/28", "9/8", "115/56"),
        ((3, 3, 3, 1, 2), "5/11", "1/22", "41/55", "1", "21/11"),
        ((4, 4, 4, 2, 3), "79/170", "43/680", "103/136", "18/17", "329/170"),
        ((6, 6, 6, 3, 1), "3/22", "0", "57/70", "27/22", "331/154"),
        ((6, 6, 6, 3, 4), "97/230", "13/230", "87/115", "27/25", "2249/1150"),
    ],
)
def test_one_collect_at_a_forest(bag, mob, mob_with_cat, any_kept, kept, kept_with_fox):
    def mobs_and_blocks(pet):
        match = staged(pet=pet, sites="W")
        match.state.bag[:] = bag
        ends, _ = outcomes(match, collect())
        return ends["mobs"].sum(axis=(1, 2)), ends["players"]["held"][:, 0].sum(axis=1)

    mobs, blocks = mobs_and_blocks(None)
    assert_mean(mobs, mob)
    assert_mean(blocks > 0, any_kept)
    assert_mean(blocks, kept)
    assert_mean(mobs_and_blocks("cat")[0], mob_with_cat)
    assert_mean(mobs_and_blocks("fox")[1], kept_with_fox)


# By winning faces: the chance to win, and with a second 4; rolls; advances; net movement with the panda, and with a
# second retreat; the chance to lose the game from space 1.
FIGHTS = {
    3: "7/8 26/27 7/4 7/24 -13/54 -7/24 11/54",
    2: "19/27 19/27 19/9 19/54 -7/24 -19/54 53/216",
    1: "91/216 91/216 91/36 91/216 -19/54 -91/216 8/27",
}


@pytest.mark.rule("H36", "H37", "H39", "H40", "H54", "H57", "H62")
@pytest.mark.parametrize(("mob", "bonus", "faces"), [(4, 0, 3), (4, 1, 3), (5, 1, 3), (5, 0, 2), (6, 1, 2), (6, 0, 1)])
def test_one_fight(mob, bonus, faces):
    win, win_with_four, rolls, advances, with_panda, with_retreat, lost = FIGHTS[faces].split()

    def fought(*changes, pet="wolf" if bonus else None, illagers=6):
        return outcomes(staged(*changes, pet=pet, mobs=[mob], illagers=illagers), fight(mob))

    ends, made = fought()
    assert_mean(ends["beaten"][:, mob], win)
    assert_mean(made, rolls)
    assert_mean(ends["tally"]["fight_advances"], advances)
    assert_mean(6 - ends["illagers"], 0)
    ends, _ = fought("sixth_face=retreat")
    assert_mean(ends["beaten"][:, mob], win)
    assert_mean(6 - ends["illagers"], with_retreat)
    assert_mean(fought("sixth_face=4")[0]["beaten"][:, mob], win_with_four)
    assert_mean(6 - fought(f"pets.panda.fight_bonus={bonus}", pet="panda")[0]["illagers"], with_panda)
    assert_mean(fought(illagers=1)[0]["over"], lost)


@pytest.mark.rule("H35", "H54")
@pytest.mark.parametrize(("pet", "win"), [(None, "2/3"), ("wolf", "265/324")])
def test_a_fight_against_a_random_mob(pet, win):
    match = staged(pet=pet, sites="W", bag="D")
    drawn = outcomes(match, collect())[0]["mobs"][:, 0].argmax(axis=1)
    won = {mob: outcomes(staged(pet=pet, mobs=[mob]), fight(mob))[0]["beaten"][:, mob] for mob in (4, 5, 6)}
    assert_mean(np.select([drawn == mob for mob in won], list(won.values())), win)
