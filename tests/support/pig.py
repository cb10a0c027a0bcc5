"""Exact answers for two-player Pig, by dynamic programming."""

from functools import cache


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
