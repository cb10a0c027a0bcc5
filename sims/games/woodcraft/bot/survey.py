"""Finds the best way to perform each action, trying only the picks that have a chance."""

from sims.core import NOTHING, action_of, jit, parts_of
from sims.games.woodcraft.actions import offer_picks
from sims.games.woodcraft.bot.building import weigh_hires, weigh_leaders
from sims.games.woodcraft.bot.garden import weigh_garden
from sims.games.woodcraft.bot.jobs import rough_margin
from sims.games.woodcraft.bot.mind import GROWN, NEVER, Bot
from sims.games.woodcraft.bot.trials import consider, outcome_of
from sims.games.woodcraft.codes import (
    ACTIONS,
    COLOURS,
    Action,
    Craft,
    Gain,
    Verb,
    colour_of,
    die_of,
    has,
)
from sims.games.woodcraft.state import Rules, State
from sims.games.woodcraft.stock import highest_pips

LIKELIEST = tuple(map(int, (
    Action.PRODUCE, Action.HELPER, Action.IMPROVE, Action.EXCHANGE,
    Action.ORDERS, Action.LUMBER, Action.MATERIALS, Action.BLUEBERRIES,
)))  # fmt: skip
"""The order in which actions are weighed, so that the later ones have most to beat."""


@jit
def most_promising(rules: Rules, bot: Bot, leader: int) -> int:
    """The die or lot that looks best after `leader`, or as the leader if that is `NOTHING`. It is then struck off."""
    best, choice = -NEVER if leader == NOTHING else bot.weights.follow, NOTHING
    for index in range(bot.candidates.count):
        verb, lot, _ = parts_of(bot.candidates.actions[index])
        lots = leader != NOTHING and verb == Verb.BUY_LOT
        alike = lots and rules.lots[lot].material == rules.lots[parts_of(leader)[1]].material
        if not alike and bot.promises[index] > best:
            best, choice = bot.promises[index], index
    if choice == NOTHING:
        return NOTHING
    bot.promises[choice] = -NEVER
    return bot.candidates.actions[choice]


@jit
def could_serve(bot: Bot, die: int) -> bool:
    """Whether an order might use a die that it bought."""
    wanted = bot.plan.wanting >> 8 * colour_of(die) & 255 != 0
    return wanted or has(bot.plan.lacking, die) or bot.position.bench.stock.owned[Craft.RECOLOUR] > 0


@jit
def weigh_shopping(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """Each die or lot alone, and the most promising with the next two."""
    for index in range(bot.candidates.count):
        verb, slot, _ = parts_of(bot.candidates.actions[index])
        bot.trial.missing, bot.promises[index] = bot.plan.missing, -NEVER
        if verb == Verb.BUY_DIE and bot.plan.wanting and not could_serve(bot, state.market[slot]):
            continue
        gain = consider(state, rules, bot, action, bot.candidates.actions[index], NOTHING, NOTHING)
        bot.promises[index] = gain + bot.weights.progress * max(0.0, bot.plan.missing - bot.trial.missing)
    leader = most_promising(rules, bot, NOTHING)
    for _ in range(0 if leader == NOTHING else 2):
        follower = most_promising(rules, bot, leader)
        if follower != NOTHING:
            consider(state, rules, bot, action, leader, follower, NOTHING)


@jit
def dearest(rules: Rules, dice: int) -> int:
    """The die of a mask that sells for most, or 0."""
    best = 0
    for colour in range(COLOURS):
        die = die_of(colour, highest_pips(dice >> 8 * colour & 255))
        if rules.sell_prices[die] > rules.sell_prices[best]:
            best = die
    return best


@jit
def saleable(bot: Bot) -> int:
    """The mask of the dice in the pile, and of grown trees while they can be harvested."""
    stock = bot.position.bench.stock
    dice = stock.kinds
    for colour in range(COLOURS if bot.position.free else 0):
        dice |= int(stock.trees[colour] >= GROWN) << die_of(colour, stock.trees[colour])
    return dice


@jit
def weigh_exchange(state: State, rules: Rules, bot: Bot) -> None:
    """It sells its dearest die or the next that is spare, and buys any 6 with that, or one that it wants without."""
    dice, wanting = saleable(bot), bot.plan.wanting
    top = dearest(rules, dice)
    other = dearest(rules, dice & ~bot.plan.taken & ~(1 << top))
    for die in (top, other):
        if die:
            consider(state, rules, bot, Action.EXCHANGE, action_of(Verb.SELL_DIE, die), NOTHING, NOTHING)
    seller = bot.options[Action.EXCHANGE].first
    for colour in range(COLOURS):
        six, wanted = action_of(Verb.BUY_SIX, colour), wanting >> 8 * colour & 255 != 0
        if seller != NOTHING and colour_of(parts_of(seller)[1]) != colour:
            if wanted or bot.values.left:
                consider(state, rules, bot, Action.EXCHANGE, seller, six, NOTHING)
        elif wanted or seller == NOTHING:
            consider(state, rules, bot, Action.EXCHANGE, six, NOTHING, NOTHING)
            die = dearest(rules, dice & ~bot.plan.taken & ~(255 << 8 * colour))
            if die:
                consider(state, rules, bot, Action.EXCHANGE, action_of(Verb.SELL_DIE, die), six, NOTHING)


@jit
def order_hope(state: State, rules: Rules, bot: Bot, slot: int) -> float:
    """Roughly what an order of the display would gain."""
    margin = rough_margin(state, rules, bot, state.orders.display[slot], 0)
    return margin - bot.values.failure * bot.values.units[Gain.REPUTATION] - bot.weights.hope_busy * bot.plan.missing


@jit
def weigh_orders(state: State, rules: Rules, bot: Bot) -> None:
    """Only the two that look best, if they have a chance. It looks at all once it has chosen this action."""
    weights, hope = bot.weights, bot.weights.hope_order + bot.values.leaning * bot.values.likes[Action.ORDERS]
    best, second, slot, next_slot = -NEVER, -NEVER, NOTHING, NOTHING
    for index in range(state.orders.shown if bot.plan.missing <= weights.busy else 0):
        gain = hope + order_hope(state, rules, bot, index)
        if gain > best:
            best, second, slot, next_slot = gain, best, index, slot
        elif gain > second:
            second, next_slot = gain, index
    if slot != NOTHING and best > bot.bar:
        gain = consider(state, rules, bot, Action.ORDERS, action_of(Verb.TAKE_ORDER, slot), NOTHING, NOTHING)
        if next_slot != NOTHING and second - weights.hope_second > max(gain, bot.bar):
            consider(state, rules, bot, Action.ORDERS, action_of(Verb.TAKE_ORDER, next_slot), NOTHING, NOTHING)


@jit
def begin_survey(state: State, rules: Rules, bot: Bot) -> None:
    bot.standing, bot.surveyed = outcome_of(state, rules, bot, NOTHING), bot.position.bench.stock.pips
    for action in range(ACTIONS + 1):
        option = bot.options[action]
        option.first, option.second, option.third, option.gain = NOTHING, NOTHING, NOTHING, -0.5 * NEVER


@jit
def hope_of(rules: Rules, bot: Bot, action: int) -> float:
    """The most that an action is likely to gain."""
    weights, plan, values = bot.weights, bot.plan, bot.values
    if Action.ORDERS <= action <= Action.PRODUCE or values.left == 0:
        return NEVER
    least = weights.hope + values.leaning * values.likes[action]
    if action == Action.BLUEBERRIES:
        return least + rules.decline_blueberries * values.units[Gain.BLUEBERRIES]
    if action == Action.MATERIALS:
        return least + (weights.hope_materials * plan.slack if plan.errands else 0.0)
    if action == Action.IMPROVE:
        return least + weights.hope_improve + weights.hope_improve_early * values.left
    sale = rules.sell_prices[dearest(rules, saleable(bot))] if action == Action.EXCHANGE else 0
    return least + weights.hope_sale * sale + (weights.hope_dice * plan.slack if plan.wanting else 0.0)


@jit
def weigh_action(state: State, rules: Rules, bot: Bot, action: int, bar: float) -> None:
    """Find an action's option, unless it has no hope of gaining `bar`."""
    if hope_of(rules, bot, action) <= bar:
        return
    bot.candidates.count, bot.bar = 0, bar
    if action == Action.BLUEBERRIES:
        consider(state, rules, bot, action, NOTHING, NOTHING, NOTHING)
    elif action == Action.EXCHANGE:
        weigh_exchange(state, rules, bot)
    elif action == Action.ORDERS:
        weigh_orders(state, rules, bot)
    elif action == Action.PRODUCE:
        weigh_garden(state, rules, bot)
    else:
        offer_picks(state, rules, bot.candidates, action)
        if action == Action.HELPER:
            weigh_hires(state, rules, bot)
        elif action == Action.IMPROVE:
            weigh_leaders(state, rules, bot, action, 0)
        else:
            weigh_shopping(state, rules, bot, action)
