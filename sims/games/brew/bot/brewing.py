"""What the bot gains by brewing a potion."""

from sims.core import NEVER, NOTHING, Array, ints, jit, shortfall, total
from sims.games.brew.bot.drinking import effect_value, is_last_chance, is_the_moment
from sims.games.brew.bot.ingredients import (
    best_prospect,
    evaluate_market,
    held_with,
    own_stock,
    paying_loss,
    price_goods,
    usual_drink_value,
)
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import BASICS, KINDS, Effect, Ingredient
from sims.games.brew.params import PotionCard, Rules
from sims.games.brew.rules.brewing import berries_for, price_of
from sims.games.brew.rules.drinking import has_target
from sims.games.brew.state import Player, State

RICH = 5
"""With this many ingredients, the next player can brew most of the potions that may turn up."""


@jit
def payment_loss(state: State, rules: Rules, bot: Bot, potion: int, digits: int) -> float:
    price = ints(KINDS)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not bot.evaluation.uses_power:
        return -NEVER
    return paying_loss(state, rules, bot, price)


@jit
def fill_price(player: Player, card: PotionCard, price: Array[int]) -> int:
    """Berries stand in only for what is missing. Returns how many ingredients that is."""
    for kind in range(BASICS):
        price[kind] = min(card.cost[kind], player.stock[kind])
    missing = shortfall(card.cost, player.stock)
    price[Ingredient.BERRY] = berries_for(player, missing)
    return missing


@jit
def held_drink_value(state: State, rules: Rules, bot: Bot) -> float:
    """What a potion in hand gains on the table in this last turn. A new one must do better to be of use."""
    hand, best = state.players[state.to_move].hand, 0.0
    for index in range(hand.count):
        effect = rules.potions[hand.cards[index]].effect
        if Effect.MOVE <= effect <= Effect.REMOVE_ANY and has_target(state, rules, effect):
            later = bot.weights.hold * usual_drink_value(bot, effect, bot.evaluation.hand - 1, bot.evaluation.time)
            best = max(best, effect_value(state, rules, bot, effect) - later)
    return best


@jit
def is_wanted(state: State, rules: Rules, potion: int) -> bool:
    """Whether a rival could about pay for a potion."""
    wanted = False
    for seat in range(state.player_count):
        stock = state.players[seat].stock
        missing = shortfall(rules.potions[potion].cost, stock) - stock[Ingredient.BERRY]
        wanted |= (seat != state.to_move) & (missing <= 1)
    return wanted


@jit
def brewing_value(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from brewing a potion with the cheapest payment, and drinking it now or later."""
    if not (state.turn.placed or is_last_chance(state, rules)):
        return NEVER
    price_goods(state, rules, bot)
    evaluation, weights, card, price = bot.evaluation, bot.weights, rules.potions[potion], ints(KINDS)
    missing, effect = fill_price(state.players[state.to_move], card, price), card.effect
    if price[Ingredient.BERRY] < missing and not evaluation.uses_power:
        return NEVER
    drink = usual_drink_value(bot, card.slot, evaluation.hand, evaluation.time)
    is_urgent = evaluation.turns_left == 0 and not state.turn.drunk and effect != NOTHING
    if is_urgent and is_the_moment(state, rules, effect) and has_target(state, rules, effect):
        drink = max(drink, effect_value(state, rules, bot, effect) - held_drink_value(state, rules, bot))
    gain = weights.potions * (card.vp + evaluation.brew_bonus) + drink - paying_loss(state, rules, bot, price)
    if missing == evaluation.doubles_from and missing < total(card.cost):
        gain += evaluation.ingredient  # The same berries pay for one ingredient more.
    snatching = weights.snatch * evaluation.horizon * bot.notes.drink_values[card.slot]
    gain += snatching if is_wanted(state, rules, potion) else 0.0
    means = total(state.players[(state.to_move + 1) % state.player_count].stock)
    thrift = weights.thrift + weights.duel_thrift * evaluation.duel + weights.rich_thrift * min(means, RICH)
    gain -= thrift * evaluation.horizon
    if gain <= 0.0:
        return gain
    evaluate_market(state, rules, bot)
    forgone = best_prospect(evaluation, own_stock(state), potion)
    forgone -= best_prospect(evaluation, held_with(state, price, -1), potion)
    return gain - weights.forgo * evaluation.horizon * forgone
