"""Fits the weights of Don't Let It Die's `default` to its win rate on a mix of settings, and writes data/bots.toml.

`playtest tune` plays one setting at a time, and weights that are fitted to one lose on the others. This is a plain
evolution strategy (Salimans et al., 2017): it plays deals with weights drawn around the present ones, plays them again
with the opposite draws, and steps towards the side that won more.
"""

import argparse
from dataclasses import replace

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured, unstructured_to_structured

from analyzer.experiment.strategy_file import update
from analyzer.testing import seatings_of, setup_of
from sims.games.dont_let_it_die import GAME

MIX = {
    ("track=hard",): (200, 0.45),
    ("tree=hard",): (70, 0.2),
    (): (70, 0.3),
    ("tree=normal+", "hindrance=on"): (20, 0.05),
}
"""For each setting, the pairs of draws in a step, and its share of the win rate."""
DEALS = 24
"""For each pair of draws."""
KEPT = ("wary", "thorough", "review", "close", "explore", "stew", "ammo", "buildings", "insight", "cure", "forgone")
"""They set its effort, or serve abilities and items that too few games would tell about."""
ADDED = ("parity", "forage", "gather", "harvest", "hunt", "sturdy")
"""These may change their sign, so a draw is added to them. All others are multiplied."""
SPREADS = dict.fromkeys(("hp_decay", "wood_decay", "again"), 0.06)
SPREADS |= dict.fromkeys(("wood", "hp", "pace", "junk", "food", "berries", "stamina", "calm", *ADDED), 0.1)
USUAL_SPREAD = 0.2
FIRST_RATE, HALVING_STEPS = 110, 20
PULL = 0.01
"""Of each step, back towards the start, so that weights which do not matter stay near it."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, required=True)
    steps, random = parser.parse_args().steps, np.random.default_rng(0)
    setups = {changes: setup_of(GAME, *changes) for changes in MIX}
    start = structured_to_unstructured(setups[()].bots["weights"])[0]
    fitted = [name for name in GAME.weights if name not in KEPT and not name.startswith("odds_")]
    spreads = np.array([SPREADS.get(name, USUAL_SPREAD) if name in fitted else 0 for name in GAME.weights])
    added = np.isin(GAME.weights, ADDED)

    def weights_at(places):
        return np.where(added, start + places * spreads, start * np.exp(places * spreads))

    def win_rates(setup, places, seed):
        """For each row of places. Both halves of them meet the same deals."""
        bots = np.repeat(setup.bots, len(places))
        bots["weights"] = unstructured_to_structured(weights_at(places), bots["weights"].dtype)
        seatings = np.tile(seatings_of(setup, len(places) // 2 * DEALS, seed), 2)
        seatings["bots"] = np.repeat(np.arange(len(places)), DEALS)[:, None]
        wins = setup.kernel().play(replace(setup, bots=bots), seatings)["win"][:, 0] > 0
        return wins.reshape(2, -1, DEALS).mean(axis=2)

    path = [np.zeros(len(start))]
    for step in range(steps):
        slope, shown = 0, []
        for changes, (pairs, share) in MIX.items():
            draws = random.standard_normal((pairs, len(start)))
            rates = win_rates(setups[changes], path[-1] + np.concatenate([draws, -draws]), 1000 + step)
            slope += share * (rates[0] - rates[1]) @ draws / (2 * pairs)
            shown.append(f"{rates.mean():.1%}")
        path.append((1 - PULL) * path[-1] + FIRST_RATE / (1 + step / HALVING_STEPS) * slope)
        print(f"Step {step + 1}: the draws won", *shown, flush=True)
        weights = dict(zip(GAME.weights, weights_at(np.mean(path[len(path) // 2 :], axis=0)), strict=True))
        update(GAME.folder / "data" / "bots.toml", "default", {name: float(f"{weights[name]:.3g}") for name in fitted})


if __name__ == "__main__":
    main()
