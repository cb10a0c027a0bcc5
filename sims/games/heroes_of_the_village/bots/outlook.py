"""What the team lacks, and what blocks and time are worth to it."""

from sims.core import jit, total
from sims.games.heroes_of_the_village.blocks import obtainable, room_for
from sims.games.heroes_of_the_village.bots.odds import ways
from sims.games.heroes_of_the_village.bots.records import Bot, Outlook, Weights
from sims.games.heroes_of_the_village.build import open_spaces
from sims.games.heroes_of_the_village.codes import FACES, KEEPABLE, MATERIALS, PATH_END, Block, Power
from sims.games.heroes_of_the_village.state import Rules, State

LEAST_WORTH = 0.1
"""Whatever the weights, a lacking block is worth keeping."""


@jit
def count_lacking(state: State, view: Outlook) -> None:
    """Set the inventories against the open spaces, in the order in which their owners can build."""
    view.short = view.wait = view.builders = 0
    for material in range(MATERIALS):
        view.lacking[material] = open_spaces(state, material)
        view.short += view.lacking[material]
    seat = state.to_move
    for wait in range(state.player_count):
        held = state.players[seat].held
        useful = held[Block.REDSTONE]
        for material in range(MATERIALS):
            useful += min(held[material], view.lacking[material])
            view.unheld[material] = max(0, view.lacking[material] - held[material])
        if wait == 0:
            view.buildable = useful
        elif useful > 0:
            view.wait = wait
            view.builders += 1
        view.covered = useful >= view.short
        if view.covered:
            break
        view.short -= useful
        for material in range(MATERIALS):
            view.lacking[material] = view.unheld[material]
        seat = seat + 1 if seat + 1 < state.player_count else 0
    view.lacking[Block.REDSTONE] = view.short


@jit
def count_bag(state: State, rules: Rules, view: Outlook) -> None:
    view.bag = total(state.bag) + total(state.drawn)
    view.draw = min(view.bag, rules.blocks_drawn)
    view.draws = ways(view.bag, view.draw)
    view.useful = 0
    view.to_find = view.short
    for colour in range(KEEPABLE):
        in_bag = state.bag[colour] + state.drawn[colour]
        view.to_find = max(0, view.to_find - min(in_bag, view.lacking[colour]))
        view.room[colour] = room_for(state.players[state.to_move], rules, colour)
        view.wanted[colour] = min(view.lacking[colour], view.short, view.room[colour])
        if view.lacking[colour] > 0:
            view.useful += in_bag


@jit
def value_blocks(state: State, weights: Weights, view: Outlook) -> None:
    """A block is worth more the harder its material will be to complete."""
    scale = 1.0
    if view.covered:
        scale = weights.hurry / view.short if state.actions_left > 1 else 0.0
    best = 0.0
    for material in range(MATERIALS):
        lacking = view.lacking[material]
        view.worth[material] = 0.0
        if lacking > 0:
            worth = 1 + weights.much_lacking * min(lacking, view.short) / view.short
            worth += weights.scarce * lacking / (1 + obtainable(state, material))
            worth += weights.in_bag * (state.bag[material] + state.drawn[material]) / (1 + view.bag)
            if state.free_sites[material] == 0:
                worth += weights.no_site
            view.worth[material] = scale * max(worth, LEAST_WORTH)
            best = max(best, view.worth[material])
    view.worth[Block.REDSTONE] = best * max(weights.redstone + (1 - weights.redstone) / view.short, LEAST_WORTH)


@jit
def turns_needed(rules: Rules, weights: Weights, view: Outlook) -> float:
    """A guess at how many turns after this one the team needs."""
    if view.covered:
        return float(view.wait)
    actions = weights.pace_base + weights.pace * view.short + weights.pace_builds * view.builders
    actions += weights.pace_poor * (1 - view.useful / max(1, view.bag))
    return max(float(view.wait), actions / rules.actions_per_turn)


@jit
def value_time(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    """What a round's wait and a step of the Illagers are worth. A team that is ahead shuns risk."""
    needed = turns_needed(rules, weights, view)
    view.delay = weights.late * max(0.0, min(state.player_count + weights.late_margin - needed, weights.late_most))
    # A team-mate could find a block and build it in one turn, unless a turn is a single action.
    avoidable = view.buildable == 0 and state.actions_left == 1 and rules.actions_per_turn > 1
    view.holding = view.delay if avoidable else 0.0
    turns_a_space = FACES / rules.white_advances
    left = state.illagers * turns_a_space
    lead = weights.caution * (left - needed - 1) / (left + needed + 1)
    turn = weights.space * rules.actions_per_turn
    view.advance = turn * max(0.0, turns_a_space + lead)
    view.retreat = turn * max(0.0, turns_a_space - lead)
    if state.illagers == PATH_END or (view.covered and state.illagers > view.wait):
        view.retreat = 0.0


@jit
def count_specialists(state: State, view: Outlook) -> None:
    view.explorers = view.fighters = 0
    for seat in range(state.player_count):
        if seat != state.to_move:
            powers = state.players[seat].powers
            view.explorers += int(powers[Power.EXTRA_TILES] > 0)
            view.fighters += int(powers[Power.ADVANCES_IGNORED] > 0)


@jit
def survey(state: State, rules: Rules, bot: Bot) -> None:
    count_lacking(state, bot.outlook)
    count_bag(state, rules, bot.outlook)
    value_blocks(state, bot.weights, bot.outlook)
    value_time(state, rules, bot.weights, bot.outlook)
