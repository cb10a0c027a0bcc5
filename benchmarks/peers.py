"""Against OpenSpiel's C++, and against our own code uncompiled. All on one core."""

from __future__ import annotations

import time

import pyspiel

import analyzer
from analyzer.testing import seatings_of, setup_of
from benchmarks.timing import GAMES, Work, bare_loop, side_by_side
from sims.core.kernel import Match


def _searcher(name: str, rollouts: int, simulations: int) -> Work:
    """One step of `MCTSBot` from the first decision. It plays `rollouts` random games for each simulation."""
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[-1][0])
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 2.0, simulations, 1000, False, 0, False)

    def work() -> float:
        bot.step(state)
        return rollouts * simulations

    return work


def _our_question() -> Work:
    """All that a caller waits for: laying out the deals, playing, adding up and writing the answer."""
    analyzer.run("pig", bot="random", games=10, jobs=1, progress=False)
    return lambda: float(analyzer.run("pig", bot="random", games=500_000, jobs=1, progress=False).meta["games"])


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


def pig() -> None:
    rollouts = _searcher("pig", 10_000, 2)
    for measure, ours, theirs in (
        ("Random Pig, games a second, the loop against OpenSpiel", bare_loop("pig", "random", 0.5), rollouts),
        ("Random Pig, games a second, `analyzer.run` against OpenSpiel", _our_question(), rollouts),
        ("Search on Pig, rollouts a second, against MCTSBot", _our_search(), _searcher("pig", 1, 20_000)),
    ):
        side_by_side(measure, ours, theirs, clock=time.process_time)


def main() -> None:
    pig()
    for game in GAMES:
        sides = (bare_loop(game, "default", 0.4, decisions=True, compiled=compiled) for compiled in (True, False))
        side_by_side(f"{game}, default decisions a second, against uncompiled", *sides, repeats=3)
