#!/bin/sh
# Makes the shipped weights of Brew from those in brew.toml.
# Run it from the repository's root. Its arguments, such as --jobs 1, go to each `playtest tune`.
set -eu

bots=sims/games/brew/data/bots.toml
cp tuning/brew.toml "$bots"

tune() {
    playtest tune brew "$@" --update "$bots"
}

weights() {
    printf -- '--weight %s ' "$@"
}

# A few dozen weights at a time, since each further one adds noise. Those that set the speed are never tuned.
tune default --players 4 --opponent default --opponent forests --opponent potions --opponent creatures \
    $(weights spite upset reach own_reach water_spoils early_bonus ingredient glut runway berry save_for_claim_tie \
        save_for_cover save_for_double_berry prospect nearness forgo snatch rich_thrift extra_turn recall recalled \
        village drinks potion_move potion_swap potion_remove_any potion_return early_creature reveal creature_powers) \
    --budget 170000 -n 24000 "$@"

# These act only with fewer players.
tune default --players 2 --opponent default --opponent forests --opponent potions --opponent creatures \
    $(weights duel_spite duel_bonus duel_thrift duel_turn duel_wind duel_fire duel_drinks duel_powers duel_scorch \
        look_goods look_potions look_homes) \
    --budget 100000 -n 16000 "$@"

# The finer points: timing, threats and single creatures.
tune default --players 4 --opponent default --opponent forests --opponent potions --opponent creatures \
    $(weights envy few_spaces fit trick force_market last_trick element_hold early_stake future_home supply hoard \
        save_for_double_berry snatch foothold forcing keep_fitting keep_water keep_wind keep_fire early_water hold \
        hold_pool wind_patience tempo return_outlast future_settling season_berries scorch_berry gather_berry \
        forest_scorch forest_extra claim_vp brew_vp train_vp) \
    --budget 170000 -n 24000 "$@"

# A strategy learns what else is worth its while. Given all weights, it would undo its leaning.
for strategy in forests potions creatures; do
    tune "$strategy" --players 2 --opponent default \
        $(weights spite early_bonus runway drinks forgo snatch recalled keep_wind keep_fire creature_powers) \
        --budget 36000 -n 8000 "$@"
done
