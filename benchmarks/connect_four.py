"""`mcts` against OpenSpiel's C++ `MCTSBot` at Connect Four, with equal iterations. Both are timed in the same games."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyspiel

from analyzer.testing import seatings_of, setup_of
from sims.core import WHOLE_WIN
from sims.core.kernel import Match

GAME = Path(__file__).parents[1] / "examples" / "connect-four"


@dataclass
class Effort:
    iterations: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return self.iterations / self.seconds


def play_match(games: int, iterations: int = 400, settings: str = "") -> tuple[list[float], Effort, Effort]:
    """Our share of each game, and what we and they spent. The seats alternate, and both engines follow every move."""
    setup, game = setup_of(GAME, bots=[f"mcts:iterations={iterations},{settings}"]), pyspiel.load_game("connect_four")
    shares, ours, theirs = [], Effort(), Effort()
    for number, seating in enumerate(seatings_of(setup, games)):
        match, state, seat = Match(setup, seating, compiled=True), game.new_initial_state(), number % 2
        evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number)
        rival = pyspiel.MCTSBot(
            game, evaluator, uct_c=2.0, max_simulations=iterations, max_memory_mb=1000, solve=True, seed=number,
            verbose=False,
        )  # fmt: skip
        while match.running:
            started, mover = time.process_time(), ours if state.current_player() == seat else theirs
            if mover is ours:
                action = match.decide()
            else:
                root = rival.mcts_search(state)
                action = root.best_child().action
                theirs.iterations += root.explore_count
            mover.seconds += time.process_time() - started
            match.play(action)
            state.apply_action(action)
        ours.iterations += int(match.bots[seat].search_spent)
        shares.append(match.result().win[seat] / WHOLE_WIN)
        if not state.is_terminal() or 2 * shares[-1] - 1 != state.returns()[seat]:
            raise AssertionError(f"the two engines disagree on the game {state.history()}")
    return shares, ours, theirs


def main(games: int = 1000) -> None:
    shares, ours, theirs = play_match(games)
    won, margin = np.mean(shares), 1.96 * np.std(shares, ddof=1) / np.sqrt(games)
    match = f"Connect Four, share of {games:,} games, `mcts` against MCTSBot, at 400 iterations"
    print(f"| {match} | {won:.1%} ±{100 * margin:.1f} | {1 - won:.1%} | {won / (1 - won):.2f} |")
    speed = "Connect Four, iterations a second, `mcts` against MCTSBot"
    print(f"| {speed} | {ours.rate:,.0f} | {theirs.rate:,.0f} | {ours.rate / theirs.rate:.2f} |", flush=True)
