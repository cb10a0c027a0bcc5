"""Fits the weights of Woodcraft's `evaluate` to the final scores of games of `default`, and writes them into bots.toml.

`evaluate` is a sum of those weights times a term each, so least squares finds them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.experiment.strategy_file import update
from analyzer.testing import seatings_of, setup_of
from sims.core import below, mix
from sims.core.compile.pipeline import entry_point
from sims.core.loop import begin
from sims.core.play import Moves
from sims.core.playout import play_out
from sims.core.records import new_array
from sims.games.woodcraft import GAME

GAMES = {1: 4000, 2: 6000, 4: 1500}
"""By the number of players."""
NAMES = [name for name in GAME.weights if name.startswith("value_")]
GAP, MOST_SAMPLES = 60, 40
"""It samples a seat's position after up to `GAP` more decisions, and so many times in a game at most."""
SLIP = 0.01
"""A few random moves show it positions that only a search would try."""
MODEL = GAME.model


@entry_point
def sample(states: Any, rules: Any, moves: Any, bots: Any, seated: Any, probes: Any, seatings: Any, rows: Any) -> int:
    """Fills a row with what each probe makes of a position, and then the final score. Returns how many."""
    state, count = states[0], 0
    for game in range(len(seatings)):
        first, seat = count, game % seatings[game].player_count
        begin(MODEL, state, rules[0], seatings[game], bots, seated)
        while not state.over:
            play_out(MODEL, state, rules[0], moves[0], seated, 1 + below(mix(game, count), GAP))
            if not state.over and count - first < MOST_SAMPLES:
                for probe in range(len(probes)):
                    rows[count, probe] = MODEL.evaluate(state, rules[0], seat, probes[probe])
                count += 1
        for row in range(first, count):
            rows[row, len(probes)] = state.players[seat].score
    return count


def positions(players: int, games: int) -> NDArray[np.float64]:
    """The first probe has all of the weights at 0, and each other one has one of them at 1."""
    setup = setup_of(GAME.name, players=players, bots=[f"default:slip={SLIP}"])
    probes = np.repeat(setup.bots, 1 + len(NAMES))
    for number, name in enumerate(NAMES, start=1):
        probes["weights"][name] = np.arange(len(probes)) == number
    rows = np.zeros((games * MOST_SAMPLES, len(probes) + 1))
    state, moves, seated = new_array(GAME.state, 1), new_array(Moves, 1), new_array(GAME.bot, players)
    return rows[: sample(state, setup.rules, moves, setup.bots, seated, probes, seatings_of(setup, games, 10**6), rows)]


if __name__ == "__main__":
    rows = np.vstack([positions(players, games) for players, games in GAMES.items()])
    terms, lacking = rows[:, 1:-1] - rows[:, :1], rows[:, -1] - rows[:, 0]
    fitted = np.linalg.lstsq(terms, lacking)[0]
    print(f"{len(rows):,} positions; the final score is {np.std(lacking - terms @ fitted):.1f} points off.")
    weights = {name: float(f"{value:.3g}") for name, value in zip(NAMES, fitted, strict=True)}
    update(GAME.folder / "data" / "bots.toml", "default", weights)
