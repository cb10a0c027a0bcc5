"""Lists a few ways to perform each action with a guess at their gain, and tries those that look best."""

from sims.core import NEVER, NOTHING, action_of, jit, overwrite
from sims.games.woodcraft.bot.goods import entry_value, reward_value
from sims.games.woodcraft.bot.lookahead import value_after
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.odds import die_gain, die_loss, order_gain
from sims.games.woodcraft.bot.workshop import hire_value, install_value, space_value
from sims.games.woodcraft.constants import (
    COLOURS,
    MARKET,
    SIX,
    Ability,
    Action,
    Craft,
    Gain,
    ImprovementKind,
    Mechanic,
    WheelAction,
    colour_of,
    colours_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.actions import die_price
from sims.games.woodcraft.rules.goods import highest_pips, lowest
from sims.games.woodcraft.rules.workshop import improvement_price
from sims.games.woodcraft.state import Player, State

GROWN = 3
"""It thinks of harvesting a tree with this many pips, to sell it or to plant again."""


@jit
def propose(bot: Bot, action: int, gain: float, spent: int, first: int, second: int, third: int) -> None:
    """List a candidate that gains about so much besides the blueberries that it spends, if it has them."""
    if spent <= bot.position.resources.stock.blueberries:
        candidate = bot.candidates[bot.count]
        candidate.action, candidate.first, candidate.second, candidate.third = action, first, second, third
        candidate.gain = NEVER
        gain -= spent * (bot.spending if spent > 0 else bot.prices.each[Gain.BLUEBERRIES])
        bot.guesses[bot.count] = gain + bot.bonuses[action] + bot.values.likes[action]
        bot.count += 1


@jit
def best_die(
    state: State, player: Player, rules: Rules, bot: Bot, but: int, needs: int, cash: int
) -> tuple[int, float]:
    """The market slot, other than `but`, whose die gains most for its price; and that die's gain."""
    best, choice, found = NEVER, NOTHING, 0.0
    for slot in range(MARKET):
        price = die_price(player, rules, state.market[slot])
        if slot != but and price <= cash:
            gain = die_gain(bot, state.market[slot], needs)
            if gain - price * bot.spending > best:
                best, choice, found = gain - price * bot.spending, slot, gain
    return choice, found


@jit
def propose_lumber(state: State, player: Player, rules: Rules, bot: Bot) -> None:
    """The best die, alone and with the best for what the plan then still lacks."""
    needs, cash = bot.plan.dice_to_buy, player.stock.blueberries
    slot, gain = best_die(state, player, rules, bot, NOTHING, needs, cash)
    if slot == NOTHING:
        return
    die, pick = state.market[slot], action_of(Action.BUY_DIE, slot)
    price, alike = die_price(player, rules, die), needs >> 8 * colour_of(die) & 255
    propose(bot, WheelAction.LUMBER, gain, price, pick, NOTHING, NOTHING)
    if needs == 0:
        return
    served = die_of(colour_of(die), highest_pips(alike & (2 << pips_of(die)) - 1) or lowest(alike))
    other, more = best_die(state, player, rules, bot, slot, needs & ~(1 << served), cash - price)
    if other != NOTHING:
        price += die_price(player, rules, state.market[other])
        propose(bot, WheelAction.LUMBER, gain + more, price, pick, action_of(Action.BUY_DIE, other), NOTHING)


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
def propose_sale(player: Player, rules: Rules, bot: Bot, die: int) -> None:
    """Selling a die, or none with 0, with and without buying the best 6."""
    sale, income = action_of(Action.SELL_DIE, die), rules.sell_prices[die]
    gain = -die_loss(bot, die) if die else 0.0
    best, six, more, spent = NEVER, NOTHING, 0.0, 0
    for colour in range(COLOURS):
        price = die_price(player, rules, die_of(colour, SIX))
        worth = die_gain(bot, die_of(colour, SIX), bot.plan.dice_to_buy)
        net = worth - price * bot.values.prices.each[Gain.BLUEBERRIES]
        if (die == 0 or colour != colour_of(die)) and price <= player.stock.blueberries + income and net > best:
            best, six, more, spent = net, action_of(Action.BUY_SIX, colour), worth, price
    if die:
        propose(bot, WheelAction.EXCHANGE, gain, -income, sale, NOTHING, NOTHING)
    if six != NOTHING:
        first, second = (sale, six) if die else (six, NOTHING)
        propose(bot, WheelAction.EXCHANGE, gain + more, spent - income, first, second, NOTHING)


@jit
def propose_exchanges(player: Player, rules: Rules, bot: Bot) -> None:
    """It sells its dearest die or grown tree, or else the dearest spare one of another colour."""
    dice = player.stock.kinds
    for colour in range(COLOURS if bot.position.free else 0):
        dice |= int(player.stock.trees[colour] >= GROWN) << die_of(colour, player.stock.trees[colour])
    top = dearest(rules, dice)
    other = dearest(rules, dice & ~bot.plan.taken & ~(0 if has(bot.plan.taken, top) else 255 << 8 * colour_of(top)))
    for die in (top, other):
        propose_sale(player, rules, bot, die)
        if die == 0:
            return


@jit
def propose_materials(rules: Rules, bot: Bot) -> None:
    """The best lot, alone and with the best of another material."""
    first, material, total, spent, blueberry = NOTHING, NOTHING, 0.0, 0, bot.values.prices.each[Gain.BLUEBERRIES]
    for _ in range(2):
        best, choice = NEVER, NOTHING
        for index in range(rules.lot_count):
            lot = rules.lots[index]
            net = entry_value(bot.prices, lot.material, lot.tokens) - lot.price * blueberry
            if lot.material != material and net > best:
                best, choice = net, index
        if choice == NOTHING:
            return
        lot, pick = rules.lots[choice], action_of(Action.BUY_LOT, choice)
        total, spent = total + entry_value(bot.prices, lot.material, lot.tokens), spent + lot.price
        first, second = (pick, NOTHING) if first == NOTHING else (first, pick)
        propose(bot, WheelAction.MATERIALS, total, spent, first, second, NOTHING)
        material = lot.material


@jit
def propose_hires(state: State, player: Player, rules: Rules, bot: Bot) -> None:
    """Each helper, on the best space."""
    best, choice = NEVER, NOTHING
    for space in range(rules.space_count):
        if not has(player.staffed, space) and rules.neighbours[space] & player.staffed:
            gain = space_value(player, rules, bot, space)
            if gain > best:
                best, choice = gain, space
    for slot in range(0 if choice == NOTHING else state.helpers.shown):
        helper = rules.helpers[state.helpers.display[slot]]
        if helper.cost <= player.stock.blueberries:
            gain = best + hire_value(bot, helper)
            gain += reward_value(bot.prices, helper.reward) if helper.ability == Ability.IMMEDIATE else 0.0
            gain += bot.weights.guess_craft * bot.need * int(helper.ability < Ability.IMMEDIATE)
            propose(bot, WheelAction.HELPER, gain, helper.cost, action_of(Action.HIRE, slot, choice), NOTHING, NOTHING)


@jit
def propose_improvements(player: Player, rules: Rules, bot: Bot) -> None:
    for index in range(rules.improvement_count):
        improvement, price = rules.improvements[index], improvement_price(player, rules, index)
        allowed = not has(player.improvements, index) and improvement.needs & ~player.improvements == 0
        if allowed and price <= player.stock.blueberries:
            gain = install_value(rules, bot, improvement) + reward_value(bot.prices, improvement.reward)
            if improvement.kind < ImprovementKind.SAW:
                gain += bot.values.trees[improvement.pips] + bot.values.colours[1 << improvement.kind]
            else:
                gain += bot.weights.guess_tile + bot.weights.guess_craft * bot.need
            propose(bot, WheelAction.IMPROVE, gain, price, action_of(Action.INSTALL, index), NOTHING, NOTHING)


@jit
def seedling(bot: Bot, colour: int, produced: int) -> int:
    """The lowest spare die of a colour that it could plant from, or else its lowest; or 0."""
    resources = bot.position.resources
    tree = resources.stock.trees[colour]
    if not has(resources.pots, colour) or (tree and not (bot.position.free and tree >= GROWN)):
        return 0
    dice = (resources.stock.kinds | produced | int(tree > 0) << die_of(colour, tree)) & 255 << 8 * colour
    return lowest(dice & ~bot.plan.taken or dice)


@jit
def planting_gain(bot: Bot, die: int, pips: int) -> float:
    weights, values, plan, colour = bot.weights, bot.values, bot.plan, colour_of(die)
    tree = bot.position.resources.stock.trees[colour]
    gain = values.trees[pips] - values.pip * pips - values.die * int(pips == pips_of(die)) + values.on_plant
    gain += values.die + values.pip * tree - values.trees[tree] if tree else 0.0
    gain += weights.guess_tree * values.fade * bot.need * int(plan.dice_to_buy >> 8 * colour & 255 != 0)
    gain += weights.guess_exact * int(has(plan.lacking, die - pips) or has(plan.dice_to_buy, die_of(colour, pips + 2)))
    return gain - weights.guess_taken * int(has(plan.taken, die))


@jit
def propose_productions(player: Player, rules: Rules, bot: Bot) -> None:
    """The best production with the next best, with each planting, and with the best two plantings."""
    best, second, space, other, spaces = NEVER, NEVER, NOTHING, NOTHING, player.staffed
    while spaces:
        gain, pick = reward_value(bot.prices, rules.helpers[player.helpers[lowest(spaces)]].production), lowest(spaces)
        spaces &= spaces - 1
        if gain > best:
            best, second, space, other = gain, best, pick, space
        elif gain > second:
            second, other = gain, pick
    if space == NOTHING:
        return
    first, production, produced = action_of(Action.PRODUCE, space), rules.helpers[player.helpers[space]].production, 0
    pick = NOTHING if other == NOTHING else action_of(Action.PRODUCE, other)
    propose(bot, WheelAction.PRODUCE, best + max(0.0, second), 0, first, pick, NOTHING)
    for index in range(production.count):
        colours = colours_of(production.kinds[index])
        if colours and colours & colours - 1 == 0:
            produced |= 1 << die_of(lowest(colours), production.amounts[index])
    earlier, earlier_gain = NOTHING, NEVER
    for colour in range(0 if has(bot.never, Mechanic.PLANT) else COLOURS):
        die, tree, tree_gain = seedling(bot, colour, produced), NOTHING, NEVER
        for pips in range(1, min(2, pips_of(die)) + 1):
            gain, pick = planting_gain(bot, die, pips), action_of(Action.PLANT, die, pips)
            propose(bot, WheelAction.PRODUCE, best + gain, 0, first, pick, NOTHING)
            if gain > tree_gain:
                tree, tree_gain = pick, gain
        if player.plantings and tree != NOTHING and earlier != NOTHING:
            propose(bot, WheelAction.PRODUCE, best + earlier_gain + tree_gain, 0, first, earlier, tree)
        if tree_gain > earlier_gain:
            earlier, earlier_gain = tree, tree_gain


@jit
def list_candidates(state: State, rules: Rules, bot: Bot) -> None:
    player, bonuses, bot.count = state.players[state.to_move], bot.bonuses, 0
    if bonuses[WheelAction.PRODUCE] > NEVER:
        propose_productions(player, rules, bot)
    if bonuses[WheelAction.HELPER] > NEVER:
        propose_hires(state, player, rules, bot)
    if bonuses[WheelAction.IMPROVE] > NEVER:
        propose_improvements(player, rules, bot)
    if bonuses[WheelAction.EXCHANGE] > NEVER:
        propose_exchanges(player, rules, bot)
    idle = bot.plan.missing <= bot.weights.busy or has(bot.always, Mechanic.ORDERS)
    for slot in range(state.orders.shown if idle and bonuses[WheelAction.ORDERS] > NEVER else 0):
        gain = order_gain(rules, bot, state.orders.display[slot])
        propose(bot, WheelAction.ORDERS, gain, 0, action_of(Action.TAKE_ORDER, slot), NOTHING, NOTHING)
    if bonuses[WheelAction.LUMBER] > NEVER:
        propose_lumber(state, player, rules, bot)
    short = bot.plan.materials_to_buy != 0 or player.stock.materials[Gain.GLUE] < player.stock.owned[Craft.GLUE]
    if bonuses[WheelAction.MATERIALS] > NEVER and (short or has(bot.always, Mechanic.MATERIALS)):
        propose_materials(rules, bot)
    if bonuses[WheelAction.BLUEBERRIES] > NEVER:
        pick = action_of(Action.PERFORM, WheelAction.BLUEBERRIES)
        propose(bot, WheelAction.BLUEBERRIES, 0.0, -rules.decline_blueberries, pick, NOTHING, NOTHING)


@jit
def choose_candidate(state: State, rules: Rules, bot: Bot, least: float) -> bool:
    """Make the best way to perform an action in `bot.bonuses` its intent, if that gains more than `least`."""
    list_candidates(state, rules, bot)
    weights, best, baseline = bot.weights, least, value_after(state, rules, bot, NOTHING, NOTHING, NOTHING)
    thorough = bot.values.left <= weights.thorough
    for _ in range(min(bot.count, max(1, int(weights.tries) * (2 if thorough else 1)))):
        choice, guess = 0, NEVER
        for index in range(bot.count):
            choice, guess = (index, bot.guesses[index]) if bot.guesses[index] > guess else (choice, guess)
        if guess + weights.hope < best and not thorough:
            break
        candidate, bot.guesses[choice] = bot.candidates[choice], NEVER
        gain = value_after(state, rules, bot, candidate.first, candidate.second, candidate.third) - baseline
        candidate.gain = gain + bot.bonuses[candidate.action] + bot.values.likes[candidate.action]
        if candidate.gain > best:
            best = candidate.gain
            overwrite(bot.intent, candidate)
    return best > least
