from collections import Counter

import numpy as np
from scipy import stats

from sims.core import NOTHING, Stream, below, fraction, luck, mix, new, next_key, pick_weighted, top_card
from sims.core.chance import mix_arrays, restart, tag_of


def test_mixing_is_splitmix64_without_its_lowest_bit():
    assert [mix(0, part) for part in range(2)] == [0xE220A8397B1DCDAF >> 1, 0x6E789E6AA1B965F4 >> 1]
    assert mix_arrays(5, np.arange(3)).tolist() == [mix(5, part) for part in range(3)]


def test_neighbouring_keys_give_even_and_independent_draws():
    pairs = Counter((below(luck(key, 0, 1, 2), 6), below(luck(key, 0, 2, 1), 6)) for key in range(7200))
    assert len(pairs) == 36
    assert stats.chisquare(list(pairs.values())).pvalue > 0.001
    assert stats.kstest([fraction(mix(1, part)) for part in range(3000)], "uniform").pvalue > 0.001


def test_a_bag_gives_each_kind_by_its_count():
    draws = Counter(pick_weighted(mix(2, part), np.array([1, 0, 3])) for part in range(4000))
    assert draws.keys() == {0, 2}
    assert stats.binomtest(draws[0], 4000, 0.25).pvalue > 0.001
    assert pick_weighted(7, np.array([0, 0])) == NOTHING


def dealt(shuffle, names):
    tags, places, order = np.array(list(map(tag_of, names))), np.zeros(len(names), int), []
    while (card := top_card(shuffle, tags, places, 0)) != NOTHING:
        places[card] = 1
        order.append(names[card])
    return "".join(order)


def test_every_order_of_a_deck_is_as_likely_and_a_new_card_leaves_the_rest_in_order():
    orders = Counter(dealt(mix(3, part), "abc") for part in range(1200))
    assert len(orders) == 6
    assert stats.chisquare(list(orders.values())).pvalue > 0.001
    assert all(dealt(key, "xedcba").replace("x", "") == dealt(key, "abcde") for key in range(20))


def test_a_stream_gives_the_parts_of_its_key_in_order_from_each_restart():
    stream = new(Stream)
    for key in (7, 8, 7):
        restart(stream, key)
        assert [next_key(stream) for _ in range(3)] == [mix(key, part) for part in (1, 2, 3)]
