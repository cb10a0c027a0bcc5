"""What the bot gains by brewing a potion."""

from sims.core import NEVER, NOTHING, action_of, ints, jit, parts_of, shortfall, total
from sims.games.brew.bot.drinking import effect_value, is_last_chance, is_the_moment
from sims.games.brew.bot.ingredients import brewing_points, opportunity_cost, paying_loss, usual_drink_value
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import BASICS, KINDS, Action, CharacterPower, Effect, Ingredient
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import offer_payments, price_of
from sims.games.brew.rules.drinking import has_target
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.state import State

RICH = 5
"""With this many ingredients, the next player can brew most of the potions that may turn up."""


@jit
def payment_loss(state: State, rules: Rules, bot: Bot, potion: int, digits: int) -> float:
    price = ints(KINDS)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not bot.evaluation.uses_power:
        return -NEVER
    return paying_loss(state, rules, bot, price)


@jit
def cheapest_payment(state: State, rules: Rules, bot: Bot, potion: int) -> int:
    """Berries stand in only for what is missing, unless the bot's power would pay for one ingredient more."""
    player, card = state.players[state.to_move], rules.potions[potion]
    choice = 0
    for kind in range(BASICS):
        choice = 10 * choice + max(0, card.cost[kind] - player.stock[kind])
    if can_use(player, CharacterPower.DOUBLE_BERRY) and shortfall(card.cost, player.stock) <= player.power_cost:
        payments, least = bot.options, payment_loss(state, rules, bot, potion, choice)
        payments.count = 0
        offer_payments(player, card, payments)
        for index in range(payments.count):
            digits = parts_of(payments.actions[index])[1]
            if digits // 100 + digits // 10 % 10 + digits % 10 == player.power_cost + 1:
                loss = payment_loss(state, rules, bot, potion, digits)
                if loss < least:
                    choice, least = digits, loss
    return choice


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
    evaluation, weights, effect, price = bot.evaluation, bot.weights, rules.potions[potion].effect, ints(KINDS)
    digits = cheapest_payment(state, rules, bot, potion)
    bot.payments[potion] = action_of(Action.PAY, digits, 0)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not evaluation.uses_power:
        return NEVER
    drink = usual_drink_value(bot, effect, evaluation.hand, evaluation.time)
    is_urgent = evaluation.turns_left == 0 and not state.turn.drunk and effect != NOTHING
    if is_urgent and is_the_moment(state, rules, effect) and has_target(state, rules, effect):
        drink = max(drink, effect_value(state, rules, bot, effect) - held_drink_value(state, rules, bot))
    gain = brewing_points(state, rules, bot, potion) + drink - paying_loss(state, rules, bot, price)
    if is_wanted(state, rules, potion):
        gain += weights.snatch * evaluation.horizon * bot.drink_values[effect]
    means = total(state.players[(state.to_move + 1) % state.player_count].stock)
    thrift = weights.thrift + weights.duel_thrift * evaluation.duel + weights.rich_thrift * min(means, RICH)
    gain -= thrift * evaluation.horizon
    return (
        gain - weights.forgo * evaluation.horizon * opportunity_cost(state, rules, bot, potion, price)
        if gain > 0.0
        else gain
    )
