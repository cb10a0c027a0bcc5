"""Exact answers for two-player Pig, by dynamic programming."""

from functools import cache

import numba
import numpy as np


@cache
def _turn(threshold):
    """The chance of each gain in a turn of holding at `threshold`; a gain of 0 is a bust."""
    reach = [1.0] + [0.0] * (threshold + 6)
    for stake in range(threshold):
        for pips in range(2, 7):
            reach[stake + pips] += reach[stake] / 6
    gains = {gain: reach[gain] for gain in range(threshold, threshold + 6)}
    return 1 - sum(gains.values()), gains


@cache
def first_seat_wins(first, second, goal=100, head_start=0):
    """When the seats hold at `first` and `second`."""
    to_move, to_wait = {}, {}
    for mine in reversed(range(goal)):
        for theirs in reversed(range(goal)):
            my_bust, my_gains = _turn(min(first, goal - mine))
            their_bust, their_gains = _turn(min(second, goal - theirs))
            banking = sum(chance * to_wait.get((mine + gain, theirs), 1) for gain, chance in my_gains.items())
            waiting = sum(chance * to_move.get((mine, theirs + gain), 0) for gain, chance in their_gains.items())
            to_move[mine, theirs] = (banking + my_bust * waiting) / (1 - my_bust * their_bust)
            to_wait[mine, theirs] = waiting + their_bust * to_move[mine, theirs]
    return to_move[0, head_start]


def beats(mine, theirs):
    """Seats averaged."""
    return (first_seat_wins(mine, theirs) + 1 - first_seat_wins(theirs, mine)) / 2


@numba.njit
def best_reply_to_hold_20():
    """The most that any way of playing can win against holding at 20, seats averaged."""
    to_move, to_wait = np.zeros((100, 100, 107)), np.zeros((100, 100, 107))  # [mine, theirs, the mover's stake]
    for mine in range(99, -1, -1):
        for theirs in range(99, -1, -1):
            move, wait = to_move[mine, theirs], to_wait[mine, theirs]
            move[100 - mine :] = 1
            before = -1.0
            while abs(move[0] - before) > 1e-12:
                before = move[0]
                for stake in range(99 - theirs, -1, -1):
                    rolled = (move[0] + wait[stake + 2 : stake + 7].sum()) / 6
                    wait[stake] = to_move[mine, theirs + stake, 0] if stake >= 20 else rolled
                for stake in range(99 - mine, -1, -1):
                    rolled = (wait[0] + move[stake + 2 : stake + 7].sum()) / 6
                    move[stake] = max(rolled, to_wait[mine + stake, theirs, 0])
    return (to_move[0, 0, 0] + to_wait[0, 0, 0]) / 2
