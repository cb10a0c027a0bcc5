"""Tries moves on a copy of the position, to learn what they lead to. No move draws on the game's luck here."""

from sims.core import NEVER, NOTHING, copy_of, jit, overwrite, parts_of
from sims.games.woodcraft.bot.evaluation import holdings_value
from sims.games.woodcraft.bot.goods import entry_value, reward_value
from sims.games.woodcraft.bot.memory import Bot, Position
from sims.games.woodcraft.bot.orders import can_glue, enqueue, make_plan, queue_card, set_goal
from sims.games.woodcraft.bot.workshop import add_helper, hire_value, install_value, space_value
from sims.games.woodcraft.constants import (
    MATERIALS,
    SIX,
    Ability,
    Action,
    Craft,
    Gain,
    ImprovementKind,
    WheelAction,
    colour_of,
    colours_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.rules.actions import die_price
from sims.games.woodcraft.rules.free_actions import harvest
from sims.games.woodcraft.rules.goods import add_die, lowest, members, plant, remove_die, rework
from sims.games.woodcraft.rules.workshop import craft_of, improvement_price
from sims.games.woodcraft.state import State


@jit
def touch_colour(position: Position, bot: Bot, colour: int) -> None:
    """A new die or tree matters to the plan if that wants its colour, or if it could be recoloured or glued."""
    stock, dice_to_buy = position.resources.stock, bot.plan.dice_to_buy
    if dice_to_buy >> 8 * colour & 255 or (dice_to_buy and stock.owned[Craft.RECOLOUR]) or can_glue(stock):
        position.changed = True


@jit
def gain_die(position: Position, bot: Bot, die: int) -> None:
    add_die(position.resources.stock, die)
    touch_colour(position, bot, colour_of(die))
    position.changed |= has(bot.plan.lacking | bot.plan.taken, die)


@jit
def gain_material(position: Position, bot: Bot, material: int, count: int) -> None:
    stock, plan = position.resources.stock, bot.plan
    gluing = material == Gain.GLUE and stock.owned[Craft.GLUE] > 0 and stock.materials[material] == 0
    stock.materials[material] += count
    if has(plan.materials_to_buy, material) or gluing or (plan.materials_to_buy and stock.owned[Craft.SWAP]):
        position.changed = True


@jit
def pay(position: Position, bot: Bot, reward: Reward) -> None:
    """Goods go into the stock. Any other entry, and a choice of goods, counts at its price."""
    for index in range(reward.count):
        kind, amount = reward.kinds[index], reward.amounts[index]
        if kind == Gain.BLUEBERRIES:
            position.resources.stock.blueberries += amount
        elif kind < MATERIALS:
            gain_material(position, bot, kind, amount)
        elif members(colours_of(kind)) == 1:
            gain_die(position, bot, die_of(lowest(colours_of(kind)), amount))
        else:
            position.points += entry_value(bot.prices, kind, amount)


@jit
def raised_by(craft: int) -> int:
    return 1 if craft == Craft.ADJUST else craft


@jit
def raising_cost(position: Position, bot: Bot, craft: int) -> float:
    """Of adding pips to a die with a splicing tile or a helper that the plan leaves idle; `-NEVER` if it cannot."""
    values, stock, fee = bot.values, position.resources.stock, position.resources.fees[craft]
    supplied = stock.blueberries >= fee if craft == Craft.ADJUST else stock.materials[Gain.SCRAPWOOD] > 0
    if not supplied or craft == Craft.GLUE or has(bot.plan.crafts, craft):
        return -NEVER
    each = values.prices.each
    return fee * each[Gain.BLUEBERRIES] if craft == Craft.ADJUST else values.uses[craft] + each[Gain.SCRAPWOOD]


@jit
def best_raise(position: Position, rules: Rules, bot: Bot, die: int) -> int:
    """The craft that best adds pips to a die which is about to be sold, if one pays; or `NOTHING`."""
    best, choice = 0.0, NOTHING
    for craft in range(Craft.SPLICE_1, Craft.ADJUST + 1 if pips_of(die) < SIX else 0):
        if position.resources.stock.ready[craft] > 0 and pips_of(die) + raised_by(craft) <= SIX:
            more = rules.sell_prices[die + raised_by(craft)] - rules.sell_prices[die]
            gain = more * bot.values.prices.each[Gain.BLUEBERRIES] - raising_cost(position, bot, craft)
            if gain > best:
                best, choice = gain, craft
    return choice


@jit
def try_sale(position: Position, rules: Rules, bot: Bot, die: int) -> None:
    """While free actions are possible, the die may be harvested and raised first."""
    stock = position.resources.stock
    position.changed |= has(bot.plan.taken, die) or can_glue(stock)
    if stock.dice[die] == 0:
        harvest(stock, colour_of(die))
        position.changed = True
    remove_die(stock, die)
    craft = best_raise(position, rules, bot, die) if position.free else NOTHING
    if craft != NOTHING:
        stock.ready[craft] -= 1
        stock.blueberries -= position.resources.fees[craft]
        stock.materials[Gain.SCRAPWOOD] -= int(craft != Craft.ADJUST)
        die += raised_by(craft)
    stock.blueberries += rules.sell_prices[die]


@jit
def try_planting(position: Position, bot: Bot, die: int, pips: int) -> None:
    """A tree that is in the way is harvested first."""
    stock, colour = position.resources.stock, colour_of(die)
    if stock.trees[colour]:
        harvest(stock, colour)
        position.changed = True
    plant(stock, die, pips)
    touch_colour(position, bot, colour)
    position.changed |= has(bot.plan.taken, die) or (pips < pips_of(die) and has(bot.plan.lacking, die - pips))
    position.points += bot.values.on_plant


@jit
def try_helper(position: Position, state: State, rules: Rules, bot: Bot, index: int, space: int) -> None:
    helper, stock = rules.helpers[index], position.resources.stock
    stock.blueberries -= helper.cost
    position.points += hire_value(bot, helper) + space_value(state.players[state.to_move], rules, bot, space)
    for entry in range(rules.space_rewards[space].count):
        if rules.space_rewards[space].kinds[entry] == Gain.PRODUCE:  # The new helper may be the one to produce.
            position.points += max(
                0.0, reward_value(bot.prices, helper.production) - entry_value(bot.prices, Gain.PRODUCE, 1)
            )
    craft = Craft.ADJUST + min(helper.ability, Ability.CUT)
    add_helper(position.resources, helper, stock.owned[craft] == 0)
    if helper.ability < Ability.IMMEDIATE:
        stock.owned[craft] += 1
        stock.ready[craft] += 1
        position.changed |= (bot.plan.materials_to_buy if helper.ability == Ability.SWAP else bot.plan.dice_to_buy) != 0
    elif helper.ability == Ability.IMMEDIATE:
        pay(position, bot, helper.reward)


@jit
def try_improvement(position: Position, state: State, rules: Rules, bot: Bot, index: int) -> None:
    improvement, resources, stock = rules.improvements[index], position.resources, position.resources.stock
    stock.blueberries -= improvement_price(state.players[state.to_move], rules, index)
    position.points += install_value(rules, bot, improvement)
    if improvement.kind < ImprovementKind.SAW:
        resources.pots |= 1 << improvement.kind
        stock.trees[improvement.kind] = improvement.pips
        touch_colour(position, bot, improvement.kind)
    else:
        craft = craft_of(improvement)
        stock.owned[craft] += 1
        stock.ready[craft] += 1
        resources.splice = max(resources.splice, craft if craft < Craft.GLUE else 0)
        position.changed |= can_glue(stock) or bot.plan.dice_to_buy != 0
    pay(position, bot, improvement.reward)


@jit
def try_order(position: Position, state: State, rules: Rules, bot: Bot, order: int) -> None:
    if state.picking.picks > 0:
        position.resources.stock.blueberries -= rules.second_order_price
        position.points -= bot.values.fade * bot.weights.second_order
    goal, card = bot.goals[position.queue.count], rules.orders[order]
    set_goal(state, rules, bot, goal, order, card.row, 0)
    goal.rank = bot.weights.new_rank * members(card.kinds & ~position.resources.stock.kinds)
    enqueue(position, bot)
    position.changed = True


@jit
def try_move(position: Position, state: State, rules: Rules, bot: Bot, move: int) -> None:
    """A move that it cannot foresee, or that ends something, leaves the position as it is."""
    stock, player = position.resources.stock, state.players[state.to_move]
    kind, first, second = parts_of(move)
    if kind == Action.PRODUCE:
        pay(position, bot, rules.helpers[player.helpers[first]].production)
    elif kind == Action.PLANT:
        try_planting(position, bot, first, second)
    elif kind == Action.BUY_DIE or kind == Action.BUY_SIX:
        die = state.market[first] if kind == Action.BUY_DIE else die_of(first, SIX)
        stock.blueberries -= die_price(player, rules, die)
        gain_die(position, bot, die)
    elif kind == Action.SELL_DIE:
        try_sale(position, rules, bot, first)
    elif kind == Action.BUY_LOT:
        stock.blueberries -= rules.lots[first].price
        gain_material(position, bot, rules.lots[first].material, rules.lots[first].tokens)
    elif kind == Action.HIRE or kind == Action.KEEP_HELPER:
        helper = state.helpers.display[first] if kind == Action.HIRE else first
        try_helper(position, state, rules, bot, helper, second if kind == Action.HIRE else rules.first_space)
    elif kind == Action.TAKE_ORDER:
        try_order(position, state, rules, bot, state.orders.display[first])
    elif kind == Action.INSTALL:
        try_improvement(position, state, rules, bot, first)
    elif kind == Action.PERFORM and first == WheelAction.BLUEBERRIES:
        stock.blueberries += rules.decline_blueberries
    elif kind == Action.TAKE_DIE:
        gain_die(position, bot, first)
    elif kind != Action.DONE:
        position.changed = True
        if kind == Action.LAY_OUT:
            queue_card(position, state, rules, bot, first)
        elif kind == Action.HARVEST:
            harvest(stock, first)
        elif kind == Action.DISCARD:
            remove_die(stock, first)
        elif kind == Action.WORK:
            rework(stock, state.turn.craft, first, second)
            position.points += rules.glue_vp * int(
                state.turn.craft == Craft.GLUE and colour_of(first) != colour_of(second)
            )


@jit
def complete_and_evaluate(position: Position, rules: Rules, bot: Bot) -> float:
    """Complete what is ready, and give the value then. It plans again only if the plan could change."""
    position.changed |= bot.plan.lacks_fee or bot.plan.ready
    while position.changed:
        make_plan(position, bot, rules, bot.new_plan)
        if not bot.new_plan.ready:
            break
        goal = bot.goals[position.queue.goals[0]]
        position.queue.count -= 1
        for place in range(position.queue.count):
            position.queue.goals[place] = position.queue.goals[place + 1]
        overwrite(position.resources.stock, bot.new_plan.rest)
        position.resources.cuttable = 0
        position.resources.stock.blueberries += goal.blueberries
        position.points += goal.prize
    return position.points + holdings_value(
        position.resources, rules, bot, bot.new_plan if position.changed else bot.plan
    )


@jit
def value_after(state: State, rules: Rules, bot: Bot, first: int, second: int, third: int) -> float:
    """The position's value after up to three moves. One that is not made is `NOTHING`."""
    position = copy_of(bot.position)
    for move in (first, second, third):
        if move != NOTHING:
            try_move(position, state, rules, bot, move)
    return complete_and_evaluate(position, rules, bot) if position.resources.stock.blueberries >= 0 else NEVER
