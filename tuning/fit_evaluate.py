"""Fits the weights of a game's `evaluate` to how games of `default` end, and writes them into its bots.toml.

    python tuning/fit_evaluate.py GAME --games 4000 [--players N]... [--set KEY=VALUE]... WEIGHT...

`evaluate` must be linear in those weights. It is fitted to the final score by least squares, or for a team to the win
by logistic regression. Each `--players` and each `--set` adds its own games to the sample.
"""

import argparse
from pathlib import Path

import numpy as np
import tomlkit
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from analyzer.inputs.catalog import find_game
from analyzer.testing import seatings_of, setup_of
from sims.core import WHOLE_WIN
from sims.core.course import by_evaluate, follower_for

RIDGE = 1e-5
PROBE = 1e-3
"""Small, so that an `evaluate` may cap its value."""


def sample(game, changes, players, games, names):
    """For each position and seat: `evaluate` with the weights at 0 and each at `PROBE` in turn; and the outcome."""
    zeros = dict.fromkeys(names, 0)
    probes = [zeros, *(zeros | {name: PROBE} for name in names)]
    bots = ["default:" + ",".join(f"{name}={value}" for name, value in each.items()) for each in probes]
    playing, *probing = (setup_of(game, *changes, players=players, bots=[bot]) for bot in ("default", *bots))
    follower, seats = follower_for(game, by_evaluate, True), 1 if game.cooperative else playing.book.players
    follower.load(print)
    seatings = seatings_of(playing, games)
    for index in range(games):
        actions, result = playing.kernel().record(playing, seatings[index])
        courses = [follower.follow(each, seatings[index : index + 1], np.array(actions), 1, False) for each in probing]
        values = np.stack([course["values"][:-1, :seats] for course in courses], axis=-1)
        outcome = result.win[:1] / WHOLE_WIN if game.cooperative else result.score[:seats]
        yield values.reshape(-1, len(probes)), np.tile(outcome, len(values))


def logistic(terms, offsets, wins):
    def loss(weights):
        odds = offsets + terms @ weights
        misfit = -np.mean(wins * log_expit(odds) + (1 - wins) * log_expit(-odds)) + RIDGE * weights @ weights
        return misfit, terms.T @ (expit(odds) - wins) / len(wins) + 2 * RIDGE * weights

    return minimize(loss, np.zeros(terms.shape[1]), jac=True, tol=1e-7).x


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=find_game)
    parser.add_argument("weights", nargs="+")
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--players", type=int, action="append", default=[])
    parser.add_argument("--set", action="append", default=[])
    asked = parser.parse_args()
    game, names = asked.game, asked.weights
    settings = [((), None), *(((), count) for count in asked.players), *(((each,), None) for each in asked.set)]
    parts = [part for setting in settings for part in sample(game, *setting, asked.games, names)]
    values, outcomes = (np.concatenate(each) for each in zip(*parts, strict=True))
    offsets, terms = values[:, 0], (values[:, 1:] - values[:, :1]) / PROBE
    fitted = logistic(terms, offsets, outcomes) if game.cooperative else np.linalg.lstsq(terms, outcomes - offsets)[0]
    path = Path(game.folder, "data", "bots.toml")
    document = tomlkit.parse(path.read_text("utf-8"))
    for name, weight in zip(names, fitted, strict=True):
        document["default"][name] = float(f"{weight:.3g}")
        print(f"{name} = {weight:.3g}")
    path.write_text(tomlkit.dumps(document), "utf-8")


if __name__ == "__main__":
    main()
