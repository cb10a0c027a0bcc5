#!/bin/sh
# Makes the shipped weights of Don't Let It Die from those in dont-let-it-die.toml. Run it from the repository's root.
# Its arguments, such as --jobs 1, go to every command.
set -eu

bots=sims/games/dont_let_it_die/data/bots.toml
cp tuning/dont-let-it-die.toml "$bots"

# Most tribes win the standard game, so gains show better on normal+. The weights of HP, wood and discoveries are kept:
# fitted to this one tree, they lose up to 5 points on the other settings.
playtest tune dont-let-it-die default --set tree=normal+ --budget 200000 -n 16000 --update "$bots" \
    --weight bait --weight bait_fall --weight bleak --weight food --weight berries --weight stock --weight dig \
    --weight forages --weight hunts --weight sturdy --weight patience --weight haste "$@"

# A strategy keeps the weights that it is named for. `rush` also keeps those that would make side discoveries pay.
playtest tune dont-let-it-die rush --budget 40000 -n 4000 --update "$bots" \
    --weight prudence --weight haste --weight wood --weight dig_wood --weight fall --weight food --weight berries "$@"
for strategy in hunters builders; do
    playtest tune dont-let-it-die "$strategy" --budget 56000 -n 6000 --update "$bots" \
        --weight pace --weight stamina --weight haste --weight patience --weight wood --weight dig_wood \
        --weight hp --weight fall --weight food "$@"
done
