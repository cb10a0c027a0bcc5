#!/bin/sh
# Makes the shipped weights of Brew from those in brew.toml. Run it from the repository's root.
set -eu

cp tuning/brew.toml sims/games/brew/data/bots.toml

# Looking ahead would triple the cost of a game for two. Left as they are: the weights that define the strategy or set
# the speed, those of `evaluate`, and those of creatures with a die space, which are trained too seldom to tell.
python tuning/self_play.py brew --steps 60 --games 4000 --players 4 --players 4 --players 2 \
    --bot default:duel_look=0,gamble=0 \
    --keep foresight use_power forests potions creatures gamble 'look_*' duel_look search_dice duel_search reward_gap 'try_*' '*window' \
    patience return_patience 'value_*' duel_round '*_space'

python tuning/fit_evaluate.py brew --games 400 --players 2 --players 3 \
    value_round duel_round value_die value_claims value_goods value_berry value_prospect value_return value_trick \
    value_potion value_powers value_place value_home value_homeless
