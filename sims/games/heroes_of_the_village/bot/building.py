"""When to build, and where each block goes."""

from sims.core import jit, total
from sims.games.heroes_of_the_village.bot.evaluation import finishing_pays
from sims.games.heroes_of_the_village.bot.memory import Bot
from sims.games.heroes_of_the_village.constants import CARDS, MATERIALS, Block
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import obtainable, will_refill
from sims.games.heroes_of_the_village.state import Card, State

PRIORITY = 1e9
"""The step between kinds of move of which one always comes before the other, whatever the weights."""


@jit
def can_finish(state: State, card: Card) -> bool:
    """Whether the mover holds all that an unfinished card needs."""
    held = state.players[state.to_move].held
    missing = 0
    for material in range(MATERIALS):
        missing += max(0, card.open[material] - held[material])
    return missing <= held[Block.REDSTONE] and total(card.open) > 0


@jit
def can_finish_any(state: State) -> bool:
    found = False
    for card in range(CARDS):
        found = found or can_finish(state, state.cards[card])
    return found


@jit
def build_value(state: State, rules: Rules, bot: Bot) -> float:
    """Building pays with a full inventory, and when the team would otherwise wait for these blocks."""
    weights, position = bot.weights, bot.evaluation
    if position.buildable == 0:
        return weights.idle
    room = 0
    for material in range(MATERIALS):
        if position.lacking[material] > 0:
            room += position.room[material]
    value = weights.build + weights.build_full / (1 + min(room, position.room[Block.REDSTONE]))
    if state.actions_left == 1:
        value += position.delay + (weights.build_covered if position.covered else 0.0)
    if finishing_pays(state, rules) and can_finish_any(state):
        if rules.building_pushback:
            value += weights.pushback * position.retreat / state.illagers
        if rules.blocks_return:
            value += weights.refill / (1 + total(state.supply))
    return value


@jit
def card_value(state: State, card: Card) -> float:
    """Blocks go first to a card that they finish, and then to the one that is nearest to it. Between 0 and 1."""
    return (0.5 if can_finish(state, card) else 0.0) + 0.5 / (1 + total(card.open))


@jit
def redstone_value(state: State, rules: Rules, bot: Bot, card: Card, material: int) -> float:
    """H48: redstone goes where a material has run out, and otherwise where one is hardest to get."""
    weights, position = bot.weights, bot.evaluation
    unheld = position.unheld[material]
    if unheld > obtainable(state, material, will_refill(state, rules)):
        return 2 * PRIORITY + card_value(state, card)
    if unheld == 0:
        return card_value(state, card)
    hardness = position.values[material] + weights.hard_to_draw * unheld / (1 + state.bag[material])
    finish = weights.finish if finishing_pays(state, rules) else 0.01
    return PRIORITY + hardness + finish * card_value(state, card)
