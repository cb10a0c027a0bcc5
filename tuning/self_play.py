"""Tunes many weights of a game's `default` at once, and writes them into its bots.toml.

    python tuning/self_play.py GAME --steps 100 --games 4000 --players N... [--bot BOT] [--keep PATTERN...]

`playtest tune` suits a few dozen weights. Here every seat of every game tries other weights, so one game tells about
all of them several times over. Each step follows the slope of a seat's lead in points (an evolution strategy, Salimans
et al., 2017). A weight moves by factors, and so keeps its sign; one that starts at 0 moves by points.
"""

import argparse
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import tomlkit

from analyzer.inputs.catalog import find_game
from analyzer.testing import seatings_of, setup_of

SPREAD = 0.25
PAIRS = 1000
FIRST_RATE, LAST_RATE = 4.0, 0.5


def weights_at(start, steps):
    return np.where(start == 0, SPREAD * steps, start * np.exp(SPREAD * steps))


def leads(scores):
    """Half over the mean rival and half over the best, less what the seat itself brings."""
    rivals = np.stack([np.delete(scores, seat, axis=1) for seat in range(scores.shape[1])], axis=1)
    lead = scores - (rivals.mean(axis=2) + rivals.max(axis=2)) / 2
    return lead - lead.mean(axis=0)


def slope(setup, names, start, point, games, seed):
    random, players = np.random.default_rng(seed), setup.book.players
    trials = random.standard_normal((PAIRS, len(names)))
    trials = np.concatenate([trials, -trials])
    bots = np.repeat(setup.bots, len(trials))
    for name, values in zip(names, weights_at(start, point + trials).T, strict=True):
        bots["weights"][name] = values
    seatings = seatings_of(setup, games, seed)
    seated = random.permutation(games * players).reshape(games, players) % len(trials)
    seatings["bots"][:, :players] = seated
    lead = leads(setup.kernel().play(replace(setup, bots=bots), seatings)["score"][:, :players])
    return np.bincount(seated.ravel(), lead.ravel(), len(trials)) @ trials / lead.size


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=find_game)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--games", type=int, required=True, help="for each step and each --players")
    parser.add_argument("--players", type=int, action="append", required=True)
    parser.add_argument("--bot", default="default", help="default, with any weights that hold only while tuning")
    parser.add_argument("--keep", nargs="+", default=[], help="weights to leave, such as value_*")
    asked = parser.parse_args()
    names = [name for name in asked.game.weights if not any(fnmatch(name, kept) for kept in asked.keep)]
    setups = [setup_of(asked.game, players=players, bots=[asked.bot]) for players in asked.players]
    start, point = np.array([setups[0].bots["weights"][name][0] for name in names]), np.zeros(len(names))
    for step, rate in enumerate(np.linspace(FIRST_RATE, LAST_RATE, asked.steps)):
        seeds = range(1000 + step * len(setups), 1000 + (step + 1) * len(setups))
        slopes = [slope(each, names, start, point, asked.games, seed) for each, seed in zip(setups, seeds, strict=True)]
        point += rate * np.mean(slopes, axis=0)
        print(f"Step {step + 1} of {asked.steps}", flush=True)
    path = Path(asked.game.folder, "data", "bots.toml")
    document = tomlkit.parse(path.read_text("utf-8"))
    for name, weight in zip(names, weights_at(start, point), strict=True):
        document["default"][name] = float(f"{weight:.2g}")
    path.write_text(tomlkit.dumps(document), "utf-8")


if __name__ == "__main__":
    main()
