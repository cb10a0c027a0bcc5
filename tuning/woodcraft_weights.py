"""Fits the weights of Woodcraft's `default` to its score, and writes them into data/bots.toml.

This is an evolution strategy (PGPE: Sehnke et al., 2010). Every seat of every game plays with weights of its own, drawn
around the present ones, and each deal is played again with the opposite draws. That needs far fewer games for so many
weights than `playtest tune`, which plays a hundred games with each draw.
"""

import argparse
import tomllib
from pathlib import Path

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured, unstructured_to_structured
from numpy.typing import NDArray

from analyzer.experiment.strategy_file import update
from analyzer.testing import seatings_of, setup_of
from sims.core.kernel import Setup
from sims.games.woodcraft import GAME

Floats = NDArray[np.float64]

BOTS = GAME.folder / "data" / "bots.toml"
START = Path(__file__).with_name("woodcraft.toml")
EFFORT = ("tries", "hope", "thorough", "horizon", "busy", "close_call")
"""Fitting these would only make the bot slower."""
DEALS = {1: 600, 2: 100, 4: 50}
"""In each step, by the number of players."""
FIRST_SPREAD, WIDEST_SPREAD = 0.25, 0.4
"""Of a weight's draws, as shares of its starting value."""
LOSS = 0.03
"""Each spread moves towards the one that costs this many points."""
PULL = 0.05
"""A weight must gain this many points to be worth doubling, so that those which do not matter stay near their start."""
RATE, SPREAD_RATE = 0.6, 0.15


def starts_and_sizes(names: list[str]) -> tuple[Floats, Floats]:
    start = tomllib.loads(START.read_text("utf-8"))["default"]
    sizes = [abs(start[name]) or (0.3 if name.endswith("_early") else 2.0) for name in names]
    return np.array([start[name] for name in names], float), np.array(sizes, float)


class Table:
    """Plays pairs of games at one number of players."""

    def __init__(self, players: int, deals: int, names: list[str]) -> None:
        setup = setup_of(GAME.name, players=players)
        self.players, self.deals, self.names = players, deals, names
        self.setup = Setup(GAME, setup.book, setup.rules, np.repeat(setup.bots, 2 * deals * players), setup.cap)

    def leads(self, weights: Floats, seed: int) -> Floats:
        """Each seat's score, less its rivals' mean. `weights` and the result are by side of the pair, then by seat."""
        chosen = self.setup.bots["weights"][self.names]
        chosen[:] = unstructured_to_structured(weights.reshape(-1, len(self.names)), names=self.names)
        seatings = np.tile(seatings_of(self.setup, self.deals, seed), 2)
        seatings["bots"][:, : self.players] = np.arange(len(chosen)).reshape(-1, self.players)
        scores = self.setup.kernel().play(self.setup, seatings)["score"][:, : self.players].astype(float)
        if self.players > 1:
            scores -= (scores.sum(axis=1, keepdims=True) - scores) / (self.players - 1)
        return np.asarray(scores.reshape(2, -1))


def fit(steps: int, seed: int, rate: float) -> dict[str, float]:
    names = [name for name in GAME.weights if name not in EFFORT and not name.startswith("value_")]
    tables = [Table(players, deals, names) for players, deals in DEALS.items()]
    mean = structured_to_unstructured(tables[0].setup.bots["weights"][names])[0].copy()
    (starts, sizes), random, path = starts_and_sizes(names), np.random.default_rng(seed), []
    spread = FIRST_SPREAD * sizes
    for step in range(steps):
        draws = [random.standard_normal((table.deals * table.players, len(names))) for table in tables]
        leads = [
            table.leads(mean + spread * np.stack([draw, -draw]), int(random.integers(10**6, 10**9)))
            for table, draw in zip(tables, draws, strict=True)
        ]
        draw, (plus, minus) = np.vstack(draws), np.hstack([lead - lead.mean() for lead in leads])
        slope = (plus - minus) @ draw / (2 * len(draw)) - 2 * PULL * (mean - starts) * spread / sizes**2
        bend = (plus + minus) @ (draw**2 - 1) / (4 * len(draw))
        slowing = 1 - 0.7 * step / steps
        mean += rate * slowing * spread * slope
        spread = np.minimum(spread * np.exp(SPREAD_RATE * slowing * (bend + LOSS)), WIDEST_SPREAD * sizes)
        path.append(mean.copy())
        if step % 20 == 0:
            print(f"Step {step} of {steps}: the draws score {leads[0].mean():.1f} alone.", flush=True)
    settled = np.mean(path[-(steps // 3) :], axis=0)
    return {name: float(f"{value:.3g}") for name, value in zip(names, settled, strict=True)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=RATE)
    update(BOTS, "default", fit(**vars(parser.parse_args())))
