"""What the bot gains by brewing a potion."""

from sims.core import NOTHING, action_of, ints, jit, parts_of, shortfall, total
from sims.games.brew.actions import Verb
from sims.games.brew.bot.drinks import effect_gain, is_last_chance, is_the_moment
from sims.games.brew.bot.goods import brewing_points, drink_worth, forgone, paying_loss
from sims.games.brew.bot.outlook import NEVER, Bot
from sims.games.brew.effects import has_target
from sims.games.brew.market import offer_payments, price_of
from sims.games.brew.rules import Rules
from sims.games.brew.state import State
from sims.games.brew.stock import can_use
from sims.games.brew.terms import BASICS, KINDS, Effect, Ingredient, Talent

RICH = 5
"""With this many ingredients, the next player can brew most of the potions that may turn up."""


@jit
def payment_loss(state: State, rules: Rules, bot: Bot, potion: int, digits: int) -> float:
    price = ints(KINDS)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not bot.outlook.uses_talent:
        return -NEVER
    return paying_loss(state, rules, bot, price)


@jit
def cheapest_payment(state: State, rules: Rules, bot: Bot, potion: int) -> int:
    """Berries stand in only for what is missing, unless the bot's power would pay for one ingredient more."""
    player, card = state.players[state.to_move], rules.potions[potion]
    choice = 0
    for kind in range(BASICS):
        choice = 10 * choice + max(0, card.cost[kind] - player.stock[kind])
    if can_use(player, Talent.DOUBLE_BERRY) and shortfall(card.cost, player.stock) <= player.talent_cost:
        payments, least = bot.options, payment_loss(state, rules, bot, potion, choice)
        payments.count = 0
        offer_payments(player, card, payments)
        for index in range(payments.count):
            digits = parts_of(payments.actions[index])[1]
            if digits // 100 + digits // 10 % 10 + digits % 10 == player.talent_cost + 1:
                loss = payment_loss(state, rules, bot, potion, digits)
                if loss < least:
                    choice, least = digits, loss
    return choice


@jit
def held_drink_gain(state: State, rules: Rules, bot: Bot) -> float:
    """What a potion in hand gains on the table in this last turn. A new one must do better to be of use."""
    hand, best = state.players[state.to_move].hand, 0.0
    for index in range(hand.count):
        effect = rules.potions[hand.cards[index]].effect
        if Effect.MOVE <= effect <= Effect.REMOVE_ANY and has_target(state, rules, effect):
            later = bot.weights.hold * drink_worth(bot, effect, bot.outlook.hand - 1, bot.outlook.time)
            best = max(best, effect_gain(state, rules, bot, effect) - later)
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
def brewing_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from brewing a potion with the cheapest payment, and drinking it now or later."""
    if not (state.turn.placed or is_last_chance(state, rules)):
        return NEVER
    outlook, weights, effect, price = bot.outlook, bot.weights, rules.potions[potion].effect, ints(KINDS)
    digits = cheapest_payment(state, rules, bot, potion)
    bot.payments[potion] = action_of(Verb.PAY, digits, 0)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not outlook.uses_talent:
        return NEVER
    drink = drink_worth(bot, effect, outlook.hand, outlook.time)
    is_urgent = outlook.turns_left == 0 and not state.turn.drunk and effect != NOTHING
    if is_urgent and is_the_moment(state, rules, effect) and has_target(state, rules, effect):
        drink = max(drink, effect_gain(state, rules, bot, effect) - held_drink_gain(state, rules, bot))
    gain = brewing_points(state, rules, bot, potion) + drink - paying_loss(state, rules, bot, price)
    if is_wanted(state, rules, potion):
        gain += weights.snatch * outlook.horizon * bot.drink_worths[effect]
    means = total(state.players[(state.to_move + 1) % state.player_count].stock)
    thrift = weights.thrift + weights.duel_thrift * outlook.duel + weights.rich_thrift * min(means, RICH)
    gain -= thrift * outlook.horizon
    return gain - weights.forgo * outlook.horizon * forgone(state, rules, bot, potion, price) if gain > 0.0 else gain
