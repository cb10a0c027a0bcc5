#!/bin/sh
# Replaces the shipped weights of Woodcraft by tuning those in woodcraft.toml. Run it from the repository's root.
# Its arguments, such as --jobs 1, go to each `playtest tune`.
set -eu

bots=sims/games/woodcraft/data/bots.toml
cp tuning/woodcraft.toml "$bots"

tune() {
    playtest tune woodcraft "$@" --players 2 --update "$bots"
}

# The weights that bear most on beating a rival. Those that save time are kept: tuning would only make the bot slower.
tune default --budget 160000 -n 20000 \
    --weight denial --weight denial_later --weight denial_lantern --weight foresight --weight ripening \
    --weight ripening_even --weight crossing --weight contract_pull --weight like_helper --weight like_exchange \
    --weight like_improve --weight lantern --weight pip --weight poverty_early "$@"

# A strategy tunes only what it makes of goods and lanterns, so that it cannot undo the likings that it is named for.
for strategy in orders engine marketing; do
    tune "$strategy" --budget 40000 -n 8000 \
        --weight pip --weight tree --weight colour --weight lantern --weight lantern_first_early \
        --weight poverty_early --weight surplus --weight production_rate "$@"
done
