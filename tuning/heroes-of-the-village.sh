#!/bin/sh
# Makes the shipped weights of Heroes of the Village from those in heroes-of-the-village.toml.
# Run it from the repository's root. Its arguments, such as --jobs 1, go to each `playtest tune`.
set -eu

bots=sims/games/heroes_of_the_village/data/bots.toml
cp tuning/heroes-of-the-village.toml "$bots"

# On medium, the default, about half the games are won, which tells weights apart best.
tune() {
    playtest tune heroes "$@" --update "$bots"
}

# Only differences between leanings count, so `collect` stays 0. The other two act only under the reading below.
values=$(grep -o '^value_[a-z_]*' "$bots")
tune default --keep collect --keep mob_drift --keep fight_drift $(printf -- '--keep %s ' $values) --budget 2500000 -n 100000 "$@"
tune default --weight mob_drift --weight fight_drift --set sixth_face=retreat --budget 300000 -n 40000 "$@"

# A strategy learns when to build and what to risk. Given all weights, it would undo its leaning.
for strategy in explorer collector fighter; do
    tune "$strategy" --weight build --weight build_full --weight build_covered --weight late --weight late_margin \
        --weight pace --weight caution --budget 200000 -n 20000 "$@"
done

python tuning/fit_evaluate.py heroes --games 3000 --players 2 --set difficulty=hard --set difficulty=easy $values
