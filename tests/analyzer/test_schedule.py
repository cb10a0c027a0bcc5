import time
from collections import Counter

import numpy as np
import pytest

from analyzer.engine.schedule import Grant, RolePool, Schedule, even_mixes
from analyzer.experiment.answering import experiment_on
from sims.core.chance import tag_of


def pool(names, **rest):
    return RolePool(tuple(range(len(names))), tuple(map(tag_of, names)), **rest)


def test_a_deal_does_not_depend_on_how_many_are_asked_for():
    schedule = Schedule(3, 3, ((0, 0, 0),), pool("abcde"), rotate=True)
    assert schedule.seatings(0, 50)[30:60].tobytes() == schedule.seatings(10, 10).tobytes()
    assert schedule.seating(31).tobytes() == schedule.seatings(0, 50)[31].tobytes()


def test_each_role_of_a_deal_takes_each_seat_once_on_the_same_luck():
    games = Schedule(0, 4, ((0,) * 4,), pool("abcdef"), rotate=True).seatings(0, 20).reshape(20, 4)
    assert (games["key"] == games["key"][:, :1]).all()
    assert len(set(games["key"][:, 0])) == 20
    for deal in games["roles"]:
        assert {frozenset(seat) for seat in deal.T} == {frozenset(deal[0])}
        assert len(set(deal[0])) == 4


def test_every_order_of_roles_is_as_likely():
    roles = Schedule(0, 2, ((0, 0),), pool("abcd")).seatings(0, 24_000)["roles"][:, :2]
    counts = Counter(map(tuple, roles))
    assert len(counts) == 12
    assert all(abs(count - 2000) < 180 for count in counts.values())


def test_roles_that_must_be_in_the_game_are_in_every_deal_and_any_seat():
    roles = Schedule(0, 3, ((0,) * 3,), pool("abcdefg", always=(2,), one_of=(4, 5))).seatings(0, 500)["roles"][:, :3]
    assert (roles == 2).any(axis=1).all()
    assert np.isin(roles, (4, 5)).any(axis=1).all()
    assert (roles == 2).any(axis=0).all()


def test_a_new_role_leaves_the_deals_without_it_as_they_were():
    before, after = (Schedule(0, 2, ((0, 0),), pool(names)).seatings(0, 200)["roles"] for names in ("abcd", "abcde"))
    same = ~(after == 4).any(axis=1)
    assert same.sum() > 80
    assert (before[same] == after[same]).all()


@pytest.mark.parametrize(("players", "count"), [(2, 2), (3, 6), (4, 6), (5, 20), (6, 20), (7, 14), (8, 14)])
def test_two_bots_hold_each_seat_equally_often(players, count):
    lineups = np.array(even_mixes(0, 1, players))
    assert len(lineups) == count
    assert (lineups.mean(axis=0) == 0.5).all()
    assert set(lineups.sum(axis=1)) == {players // 2, (players + 1) // 2}
    shared = (lineups[:, :, None] == lineups[:, None, :]).sum(axis=0)
    assert len(set(shared[~np.eye(players, dtype=bool)])) == 1


def test_a_grant_goes_round_the_table():
    games = Schedule(0, 3, ((0,) * 3,), rotate=True, grant=Grant(1, 7)).seatings(0, 2)
    assert games["grant_seat"].tolist() == [0, 1, 2] * 2


def test_another_space_or_seed_shares_no_deal():
    keys = [set(Schedule(seed, 2, ((0, 0),), key_space=space).keys(0, 1000)) for seed in (0, 1) for space in ("a", "b")]
    assert len(set.union(*keys)) == 4000


def test_slow_reading_does_not_shrink_the_batches():
    sizes = []

    def slow_reader(batches):
        sizes.append(len(batches[0].results))
        time.sleep(0.15)
        return []

    with experiment_on("pig", {"games": 40, "jobs": 1}) as experiment:
        experiment.measure([experiment.variant()], slow_reader)
    assert sum(sizes) == 40
    assert max(sizes) > 4
