#!/bin/sh
# Makes the shipped weights of Don't Let It Die from those in dont-let-it-die.toml. Run it from the repository's root.
# It takes about seven minutes on one core. The named strategies keep their round weights.
set -eu

cp tuning/dont-let-it-die.toml sims/games/dont_let_it_die/data/bots.toml
python tuning/dont_let_it_die_weights.py --steps 75
python tuning/fit_evaluate.py dont-let-it-die --games 1000 --set track=hard --set tree=hard \
    $(grep -o '^odds_[a-z]*' tuning/dont-let-it-die.toml)
