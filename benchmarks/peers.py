"""Against OpenSpiel's C++, and against our own code uncompiled. All on one core."""

from __future__ import annotations

import random
import statistics

import pyspiel

from analyzer.testing import seatings_of, setup_of
from benchmarks.timing import GAMES, Work, bare_loop, side_by_side
from sims.core.kernel import Match


def _searcher(name: str, rollouts: int, simulations: int, worth: float) -> Work:
    """One step of `MCTSBot` from the first decision. It plays `rollouts` random games for each simulation."""
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[-1][0])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 2.0, simulations, 1000, False, 0, False)

    def work() -> float:
        bot.step(state)
        return rollouts * simulations * worth

    return work


def _hearts_decisions() -> float:
    """In a random game from the first decision on, which is what `_searcher` plays: the deal is not timed."""
    game, chooser, counts = pyspiel.load_game("hearts"), random.Random(0), []
    for _ in range(20):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.chance_outcomes()[-1][0])
        dealt = len(state.history())
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
        counts.append(len(state.history()) - dealt)
    return statistics.mean(counts)


def _our_search() -> Work:
    """From the same first decision, with random rollouts like theirs."""
    setup = setup_of("pig", bots=["search:guide=random,rollouts=20000"])
    matches = [Match(setup, seating, compiled=True) for seating in seatings_of(setup, 20)]

    def work() -> float:
        clones = [match.copy() for match in matches]
        for clone in clones:
            clone.decide()
        return float(sum(clone.bots[0].search_spent for clone in clones))

    return work


def main() -> None:
    side_by_side(
        "Random Pig, games a second, against OpenSpiel", bare_loop("pig", "random", 0.5), _searcher("pig", 10_000, 2, 1)
    )
    side_by_side("Search on Pig, rollouts a second, against MCTSBot", _our_search(), _searcher("pig", 1, 20_000, 1))
    hearts = _searcher("hearts", 10_000, 2, _hearts_decisions())
    for game in GAMES:
        side_by_side(
            f"{game}, random decisions a second, against Hearts", bare_loop(game, "random", 0.4, decisions=True), hearts
        )
    for game in GAMES:
        sides = (bare_loop(game, "default", 0.4, decisions=True, compiled=compiled) for compiled in (True, False))
        side_by_side(f"{game}, default decisions a second, against uncompiled", *sides, repeats=3)
