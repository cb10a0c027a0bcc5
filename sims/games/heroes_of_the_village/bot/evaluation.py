"""What the team lacks, and what blocks and time are worth to it."""

from sims.core import jit, total
from sims.games.heroes_of_the_village.bot.memory import Bot, Evaluation
from sims.games.heroes_of_the_village.bot.odds import ways
from sims.games.heroes_of_the_village.bot.weights import Weights
from sims.games.heroes_of_the_village.constants import CARDS, FACES, KEEPABLE, MATERIALS, PATH_END, Block, Power
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import obtainable, room_for, will_refill
from sims.games.heroes_of_the_village.rules.building import open_spaces
from sims.games.heroes_of_the_village.state import State

LEAST_VALUE = 0.1
"""Whatever the weights, a lacking block is worth keeping."""


@jit
def count_lacking(state: State, position: Evaluation) -> None:
    """Set the inventories against the open spaces, in the order in which their owners can build."""
    position.short = position.wait = position.builders = 0
    for material in range(MATERIALS):
        position.lacking[material] = open_spaces(state, material)
        position.short += position.lacking[material]
    seat = state.to_move
    for wait in range(state.player_count):
        held = state.players[seat].held
        useful = held[Block.REDSTONE]
        for material in range(MATERIALS):
            useful += min(held[material], position.lacking[material])
            position.unheld[material] = max(0, position.lacking[material] - held[material])
        if wait == 0:
            position.buildable = useful
        elif useful > 0:
            position.wait = wait
            position.builders += 1
        position.covered = useful >= position.short
        if position.covered:
            break
        position.short -= useful
        for material in range(MATERIALS):
            position.lacking[material] = position.unheld[material]
        seat = seat + 1 if seat + 1 < state.player_count else 0
    position.lacking[Block.REDSTONE] = position.short


@jit
def count_bag(state: State, rules: Rules, position: Evaluation) -> None:
    position.bag = total(state.bag) + total(state.drawn)
    position.draw = min(position.bag, rules.blocks_drawn)
    position.draws = ways(position.bag, position.draw)
    position.useful = 0
    position.to_find = position.short
    for colour in range(KEEPABLE):
        in_bag = state.bag[colour] + state.drawn[colour]
        position.to_find = max(0, position.to_find - min(in_bag, position.lacking[colour]))
        position.room[colour] = room_for(state.players[state.to_move], rules, colour)
        position.wanted[colour] = min(position.lacking[colour], position.short, position.room[colour])
        if position.lacking[colour] > 0:
            position.useful += in_bag


@jit
def finishing_pays(state: State, rules: Rules) -> bool:
    """Whether it is better to finish one card early than all of them together."""
    return (rules.building_pushback or rules.blocks_return) and state.buildings_finished < CARDS - 1


@jit
def nearest_card(state: State) -> int:
    """The unfinished card with the fewest open spaces."""
    nearest = 0
    for card in range(1, CARDS):
        spaces, fewest = total(state.cards[card].open), total(state.cards[nearest].open)
        if fewest == 0 or 0 < spaces < fewest:
            nearest = card
    return nearest


@jit
def value_blocks(state: State, rules: Rules, weights: Weights, position: Evaluation) -> None:
    """A block is worth more the harder its material will be to complete."""
    scale = 1.0
    if position.covered:
        scale = weights.hurry / position.short if state.actions_left > 1 else 0.0
    best = 0.0
    held, next_spaces = state.players[state.to_move].held, state.cards[nearest_card(state)].open
    for material in range(MATERIALS):
        lacking = position.lacking[material]
        position.values[material] = 0.0
        if lacking > 0:
            value = 1 + weights.much_lacking * min(lacking, position.short) / position.short
            value += weights.scarce * lacking / (1 + obtainable(state, material, will_refill(state, rules)))
            value += weights.in_bag * (state.bag[material] + state.drawn[material]) / (1 + position.bag)
            if state.free_sites[material] == 0:
                value += weights.no_site
            if finishing_pays(state, rules) and next_spaces[material] > held[material]:
                value += weights.next_card
            position.values[material] = scale * max(value, LEAST_VALUE)
            best = max(best, position.values[material])
    position.values[Block.REDSTONE] = best * max(
        weights.redstone + (1 - weights.redstone) / position.short, LEAST_VALUE
    )


@jit
def turns_needed(rules: Rules, weights: Weights, position: Evaluation) -> float:
    """A guess at how many turns after this one the team needs."""
    if position.covered:
        return float(position.wait)
    actions = weights.pace_base + weights.pace * position.short + weights.pace_builds * position.builders
    actions += weights.pace_poor * (1 - position.useful / max(1, position.bag))
    return max(float(position.wait), actions / rules.actions_per_turn)


@jit
def value_time(state: State, rules: Rules, weights: Weights, position: Evaluation) -> None:
    """What a round's wait and a step of the Illagers are worth. A team that is ahead shuns risk."""
    needed = turns_needed(rules, weights, position)
    position.delay = weights.late * max(0.0, min(state.player_count + weights.late_margin - needed, weights.late_most))
    # A team-mate could find a block and build it in one turn, unless a turn is a single action.
    avoidable = position.buildable == 0 and state.actions_left == 1 and rules.actions_per_turn > 1
    position.holding = position.delay if avoidable else 0.0
    turns_a_space = FACES / rules.white_advances
    pushbacks = CARDS - 1 - state.buildings_finished if rules.building_pushback else 0
    left = (state.illagers + pushbacks) * turns_a_space
    lead = weights.caution * (left - needed - 1) / (left + needed + 1)
    turn = weights.space * rules.actions_per_turn
    position.advance = turn * max(0.0, turns_a_space + lead)
    position.retreat = turn * max(0.0, turns_a_space - lead)
    if state.illagers == PATH_END or (position.covered and state.illagers > position.wait):
        position.retreat = 0.0


@jit
def count_specialists(state: State, position: Evaluation) -> None:
    position.explorers = position.fighters = 0
    for seat in range(state.player_count):
        if seat != state.to_move:
            powers = state.players[seat].powers
            position.explorers += int(powers[Power.EXTRA_TILES] > 0)
            position.fighters += int(powers[Power.ADVANCES_IGNORED] > 0)


@jit
def assess(state: State, rules: Rules, bot: Bot) -> None:
    count_lacking(state, bot.evaluation)
    count_bag(state, rules, bot.evaluation)
    value_blocks(state, rules, bot.weights, bot.evaluation)
    value_time(state, rules, bot.weights, bot.evaluation)
