"""The bot's weights, and what it works out about the team's position before it weighs any move."""

from typing import Annotated

from sims.core import Array, BaseBot, Record, jit
from sims.games.heroes_of_the_village.blocks import room_for, total
from sims.games.heroes_of_the_village.bots.odds import ways
from sims.games.heroes_of_the_village.build import open_spaces
from sims.games.heroes_of_the_village.codes import FACES, KEEPABLE, MATERIALS, PATH_END, Block
from sims.games.heroes_of_the_village.state import Rules, State


class Weights(Record):
    """Each is explained in data/bots.toml."""

    explore: float
    collect: float
    fight: float
    build: float
    much_lacking: float
    scarce: float
    no_site: float
    in_bag: float
    redstone: float
    hurry: float
    thin: float
    first_block: float
    new_needed: float
    new_spare: float
    new_redstone: float
    new_useless: float
    richer_bag: float
    first_site: float
    more_sites: float
    dig: float
    dig_late: float
    free_tile: float
    extra_tile: float
    explore_last: float
    mob: float
    last_site: float
    reopen: float
    clear: float
    space: float
    caution: float
    roll: float
    build_each: float
    build_full: float
    build_last: float
    build_covered: float
    pushback: float
    hoard: float
    late: float
    late_margin: float
    pace: float
    pace_base: float
    pace_supply: float
    spare_x: float
    spare_y: float
    spare_z: float


class Outlook(Record):
    lacking: Annotated[Array[int], KEEPABLE]
    """Open spaces that no inventory has the material for. For redstone, those that its stock leaves over."""
    wait: int
    """Turns until the last team-mate whose blocks count can build them."""
    covered: bool
    """The inventories hold all that is needed. Then `lacking` is what would save waiting for the last of them."""
    buildable: int
    """The mover's blocks that have a space."""
    to_find: int
    """Lacking blocks that are not even in the bag."""
    bag: int
    drawn: int
    draws: float
    """The ways to draw from the bag."""
    room: Annotated[Array[int], KEEPABLE]
    worth: Annotated[Array[float], KEEPABLE]
    turns: float
    """A guess at the turns that the team still needs."""
    delay: float
    """The cost of ending this turn with blocks to build."""
    advance: float
    retreat: float


class Bot(BaseBot):
    weights: Weights
    outlook: Outlook


@jit
def count_lacking(state: State, view: Outlook) -> None:
    """Set the inventories against the open spaces, in the order in which their owners can build."""
    lacking = view.lacking
    short = 0
    for material in range(MATERIALS):
        lacking[material] = open_spaces(state, material)
        short += lacking[material]
    view.wait, view.covered = 0, False
    seat = state.to_move
    for wait in range(state.player_count):
        held = state.players[seat].held
        useful = held[Block.REDSTONE]
        for material in range(MATERIALS):
            useful += min(held[material], lacking[material])
        if wait == 0:
            view.buildable = useful
        if useful >= short:
            view.covered, view.wait = True, wait
            break
        if useful > 0:
            view.wait = wait
        short -= useful
        for material in range(MATERIALS):
            lacking[material] = max(0, lacking[material] - held[material])
        seat = seat + 1 if seat + 1 < state.player_count else 0
    lacking[Block.REDSTONE] = short


@jit
def obtainable(state: State, colour: int) -> int:
    """Blocks in the bag, or that tiles can still bring there."""
    return state.bag[colour] + state.drawn[colour] + min(state.supply[colour], state.pictured[colour])


@jit
def value_blocks(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    """A block is worth more the harder its material will be to complete."""
    short = view.lacking[Block.REDSTONE]
    scale = 1.0
    if view.covered:
        scale = weights.hurry / short if state.actions_left > 1 else 0.0
    best = 0.0
    unbagged = 0
    for material in range(MATERIALS):
        lacking = view.lacking[material]
        in_bag = state.bag[material] + state.drawn[material]
        worth = 0.0
        if lacking > 0:
            worth = 1 + weights.much_lacking * min(lacking, short) / short
            worth += weights.scarce * lacking / (1 + obtainable(state, material))
            worth += weights.in_bag * in_bag / (1 + view.bag)
            if state.free_sites[material] == 0:
                worth += weights.no_site
            worth = max(worth, 0.1)
        view.worth[material] = scale * worth
        view.room[material] = room_for(state.players[state.to_move], rules, material)
        best = max(best, worth)
        unbagged += max(0, lacking - in_bag)
    view.worth[Block.REDSTONE] = scale * (best + weights.redstone)
    view.room[Block.REDSTONE] = room_for(state.players[state.to_move], rules, Block.REDSTONE)
    wild = total(view.lacking[:MATERIALS]) - short + state.bag[Block.REDSTONE] + state.drawn[Block.REDSTONE]
    view.to_find = max(0, unbagged - wild)


@jit
def value_time(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    """What a round's wait and a step of the Illagers are worth. A team that is ahead shuns risk."""
    view.turns = float(view.wait)
    if not view.covered:
        work = weights.pace_base + weights.pace * view.lacking[Block.REDSTONE] + weights.pace_supply * view.to_find
        view.turns = max(view.turns, work / rules.actions_per_turn)
    view.delay = weights.late * max(0.0, state.player_count + weights.late_margin - view.turns)
    turns_a_space = FACES / rules.white_advances
    left = state.illagers * turns_a_space
    lead = weights.caution * (left - view.turns - 1) / (left + view.turns + 1)
    space = weights.space * turns_a_space * rules.actions_per_turn
    view.advance = space * max(0.0, 1 + lead)
    view.retreat = space * max(0.0, 1 - lead) if state.illagers < PATH_END else 0.0


@jit
def survey(state: State, rules: Rules, bot: Bot) -> None:
    view = bot.outlook
    view.bag = total(state.bag) + total(state.drawn)
    view.drawn = min(view.bag, rules.blocks_drawn)
    view.draws = ways(view.bag, view.drawn)
    count_lacking(state, view)
    value_blocks(state, rules, bot.weights, view)
    value_time(state, rules, bot.weights, view)
