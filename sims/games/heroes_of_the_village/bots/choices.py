"""Picks the legal move that is worth most. Stopping an action is worth nothing."""

from sims.core import Moves, jit
from sims.games.heroes_of_the_village.blocks import total
from sims.games.heroes_of_the_village.bots.actions import (
    build_value,
    can_finish,
    collect_value,
    cost_of_holding,
    explore_value,
    rolls_value,
    tile_value,
    wanted,
)
from sims.games.heroes_of_the_village.bots.outlook import Bot, obtainable, survey
from sims.games.heroes_of_the_village.codes import KEEPABLE, Block, Move, Phase, parts_of
from sims.games.heroes_of_the_village.collect import may_keep
from sims.games.heroes_of_the_village.fight import fresh_advance_shield
from sims.games.heroes_of_the_village.state import Card, Rules, State

FIRST = 1e9
"""Added to the value of a move that comes before any that is merely weighed."""


@jit
def keep_value(state: State, rules: Rules, bot: Bot, colour: int) -> float:
    """A block that nobody needs is kept only to thin the bag, and only in a slot that will not be missed."""
    view = bot.outlook
    if wanted(view, colour) == 0:
        spare_slot = view.room[Block.REDSTONE] > view.lacking[Block.REDSTONE]
        return 0.001 * bot.weights.thin if spare_slot else -1.0
    haul = view.worth[colour]
    if state.phase == Phase.HAUL:
        haul = 0.0
        for other in range(KEEPABLE):
            if may_keep(state, rules, other):
                haul += view.worth[other] * min(state.drawn[other], wanted(view, other))
    return view.worth[colour] if haul > cost_of_holding(state, bot) else -1.0


@jit
def card_value(state: State, card: Card) -> float:
    """Blocks go first to a card that they finish, and then to the one that is nearest to it. Between 0 and 1."""
    return 0.5 * int(can_finish(state.players[state.to_move], card)) + 0.5 / (1 + total(card.open))


@jit
def redstone_value(state: State, bot: Bot, card: Card, material: int) -> float:
    """H48: redstone goes where a material has run out, and otherwise where one is hardest to get."""
    view = bot.outlook
    if view.lacking[material] > obtainable(state, material):
        return 1000 + card_value(state, card)
    if view.lacking[material] == 0:
        return -1.0
    if view.lacking[Block.REDSTONE] > bot.weights.hoard and not view.covered:
        return -1.0
    lacking = view.lacking[material]
    hardness = lacking / (1 + state.bag[material]) + view.worth[material]
    return hardness + 0.01 * card_value(state, card)


@jit
def move_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    move, first, second = parts_of(action)
    if move == Move.EXPLORE and state.phase == Phase.ACTION:
        return explore_value(state, rules, bot, first)
    if move == Move.EXPLORE:
        return tile_value(state, rules, bot, first) + bot.weights.free_tile
    if move == Move.FREE_LAY:
        value = tile_value(state, rules, bot, first) + bot.weights.free_tile
        return FIRST + value if value > 0 else -FIRST
    if move == Move.COLLECT:
        return collect_value(state, bot, first)
    if move == Move.FIGHT:
        shield = fresh_advance_shield(state, rules)
        return bot.weights.fight + rolls_value(state, rules, bot, first, second, shield, rules.fight_rolls)
    if move == Move.ROLL:
        return bot.weights.roll + rolls_value(state, rules, bot, state.site, state.mob, state.advance_shield, 1)
    if move == Move.BUILD:
        return build_value(state, rules, bot)
    if move == Move.KEEP:
        return keep_value(state, rules, bot, first)
    if move == Move.PLACE:
        return FIRST + card_value(state, state.cards[first])
    if move == Move.PLACE_REDSTONE:
        return redstone_value(state, bot, state.cards[first], second)
    return 0.0


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    if state.phase != Phase.BUILD or state.players[state.to_move].held[Block.REDSTONE] > 0:
        survey(state, rules, bot)
    if state.phase == Phase.ACTION and bot.outlook.covered and bot.outlook.wait == 0:
        return Move.BUILD
    best, best_value = moves.actions[0], -2 * FIRST
    for index in range(moves.count):
        value = move_value(state, rules, bot, moves.actions[index])
        if value > best_value:
            best, best_value = moves.actions[index], value
    return best
