#!/bin/sh
# Makes the shipped weights of Woodcraft from those in woodcraft.toml. Run it from the repository's root.
# It takes about five minutes of one core. The named strategies are not fitted: they are `default` with other likings.
set -eu

cp tuning/woodcraft.toml sims/games/woodcraft/data/bots.toml
python tuning/woodcraft_weights.py
python tuning/woodcraft_values.py
