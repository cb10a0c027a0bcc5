"""Tries moves on a copy of the position, to learn what they lead to. No move draws on the game's luck here."""

from sims.core import NOTHING, copy_of, ints, jit, overwrite, parts_of
from sims.games.woodcraft.actions import die_price, improvement_price
from sims.games.woodcraft.bot.estate import add_helper, add_improvement, vacancies
from sims.games.woodcraft.bot.jobs import describe, enqueue
from sims.games.woodcraft.bot.mind import NEVER, Bot, Option, Position
from sims.games.woodcraft.bot.payouts import (
    MOST_OWED,
    claim,
    gain_die,
    gain_material,
    owe_links,
    pay,
    pay_abilities,
    pay_out,
    settle,
    touch_colour,
)
from sims.games.woodcraft.bot.planner import can_glue
from sims.games.woodcraft.codes import (
    QUADRANTS,
    SIX,
    Ability,
    Action,
    Craft,
    Fitting,
    Gain,
    Step,
    Verb,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.free_actions import harvest
from sims.games.woodcraft.state import Rules, State
from sims.games.woodcraft.stock import members, plant, remove_die, rework


@jit
def raised_by(craft: int) -> int:
    return 1 if craft == Craft.ADJUST else craft


@jit
def best_raise(position: Position, rules: Rules, bot: Bot, die: int) -> int:
    """The craft that best adds pips to a die which is about to be sold, if one pays; or `NOTHING`."""
    values, bench, stock = bot.values, position.bench, position.bench.stock
    best, choice = 0.0, NOTHING
    for craft in range(Craft.SPLICE_1, Craft.ADJUST + 1):
        pips = raised_by(craft)
        if stock.ready[craft] > 0 and craft != Craft.GLUE and pips_of(die) + pips <= SIX:
            gain = rules.sell_prices[die + pips] - rules.sell_prices[die] - bench.fees[craft]
            cost = values.uses[craft] + (0.0 if craft == Craft.ADJUST else values.units[Gain.SCRAPWOOD])
            supplied = craft == Craft.ADJUST or stock.materials[Gain.SCRAPWOOD] > 0
            able = supplied and stock.blueberries >= bench.fees[craft]
            if able and not has(bot.plan.crafts, craft) and gain * values.units[Gain.BLUEBERRIES] - cost > best:
                best, choice = gain * values.units[Gain.BLUEBERRIES] - cost, craft
    return choice


@jit
def try_raise(position: Position, craft: int, die: int) -> None:
    stock = position.bench.stock
    stock.ready[craft] -= 1
    stock.blueberries -= position.bench.fees[craft]
    stock.materials[Gain.SCRAPWOOD] -= int(craft != Craft.ADJUST)
    rework(stock, craft, die, die + raised_by(craft))


@jit
def try_sale(position: Position, rules: Rules, bot: Bot, die: int) -> None:
    """While free actions are possible, the die may be harvested and raised first."""
    stock = position.bench.stock
    position.changed |= has(bot.plan.taken, die) or can_glue(stock)
    if stock.dice[die] == 0:
        harvest(stock, colour_of(die))
        position.changed = True
    craft = best_raise(position, rules, bot, die) if position.free else NOTHING
    if craft != NOTHING:
        try_raise(position, craft, die)
        die += raised_by(craft)
    stock.blueberries += rules.sell_prices[die]
    remove_die(stock, die)


@jit
def try_planting(position: Position, state: State, rules: Rules, bot: Bot, die: int, pips: int) -> None:
    """A tree that is in the way is harvested first."""
    stock, colour = position.bench.stock, colour_of(die)
    if stock.trees[colour]:
        harvest(stock, colour)
        position.changed = True
    plant(stock, die, pips)
    touch_colour(position, bot, colour)
    position.changed |= has(bot.plan.taken, die) or (pips < pips_of(die) and has(bot.plan.lacking, die - pips))
    pay_abilities(position, state, rules, bot, Ability.ON_PLANT)


@jit
def try_helper(position: Position, state: State, rules: Rules, bot: Bot, index: int, space: int) -> None:
    helper = rules.helpers[index]
    position.bench.stock.blueberries -= helper.cost
    position.lasting -= vacancies(rules, bot.weights, bot.values, position.staffed)
    add_helper(position, rules, bot, index, space)
    position.lasting += vacancies(rules, bot.weights, bot.values, position.staffed)
    if helper.ability < Ability.IMMEDIATE:
        position.changed |= (bot.plan.errands if helper.ability == Ability.SWAP else bot.plan.wanting) != 0
    pay(position, state, rules, bot, rules.space_rewards[space])
    if helper.ability == Ability.IMMEDIATE:
        pay(position, state, rules, bot, helper.reward)


@jit
def could_use(position: Position, bot: Bot, kind: int) -> bool:
    """Whether a new sawing or splicing tile might get the plan a die that it wants."""
    stock = position.bench.stock
    if kind == Fitting.SAW:
        return bot.plan.wanting != 0 and (has(bot.plan.crafts, Craft.SAW) or stock.ready[Craft.SAW] == 1)
    return bot.plan.wanting != 0 and kind == Fitting.SPLICE and stock.materials[Gain.SCRAPWOOD] > 0


@jit
def try_improvement(position: Position, state: State, rules: Rules, bot: Bot, index: int) -> None:
    improvement, stock = rules.improvements[index], position.bench.stock
    stock.blueberries -= improvement_price(state.players[state.to_move], rules, index)
    add_improvement(position, rules, bot, improvement)
    if improvement.kind < Fitting.SAW:
        touch_colour(position, bot, improvement.kind)
    else:
        position.changed |= can_glue(stock) or could_use(position, bot, improvement.kind)
    pay(position, state, rules, bot, improvement.reward)


@jit
def try_order(position: Position, state: State, rules: Rules, bot: Bot, order: int) -> None:
    if state.picking.picks > 0:
        position.bench.stock.blueberries -= rules.second_order_price
    job, card = bot.jobs[position.queue.count], rules.orders[order]
    describe(state, rules, bot, job, order, card.row, 0)
    job.rank = bot.weights.new_rank * members(card.kinds & ~position.bench.stock.kinds)
    enqueue(position, bot)
    position.changed = True


@jit
def try_pick(position: Position, state: State, rules: Rules, bot: Bot, move: int) -> None:
    stock = position.bench.stock
    verb, first, second = parts_of(move)
    if verb == Verb.BUY_DIE or verb == Verb.BUY_SIX:
        die = state.market[first] if verb == Verb.BUY_DIE else die_of(first, SIX)
        stock.blueberries -= die_price(state.players[state.to_move], rules, die)
        gain_die(position, bot, die)
    elif verb == Verb.SELL_DIE:
        try_sale(position, rules, bot, first)
    elif verb == Verb.BUY_LOT:
        stock.blueberries -= rules.lots[first].price
        gain_material(position, bot, rules.lots[first].material, rules.lots[first].tokens)
    elif verb == Verb.PLANT:
        try_planting(position, state, rules, bot, first, second)
    elif verb == Verb.PRODUCE:
        pay(position, state, rules, bot, rules.helpers[position.helpers[first]].production)
    elif verb == Verb.HIRE:
        try_helper(position, state, rules, bot, state.helpers.display[first], second)
    elif verb == Verb.TAKE_ORDER:
        try_order(position, state, rules, bot, state.orders.display[first])
    else:
        try_improvement(position, state, rules, bot, first)


@jit
def try_move(position: Position, state: State, rules: Rules, bot: Bot, move: int) -> None:
    """A move that it cannot foresee, or that ends something, leaves the position as it is."""
    stock, entry = position.bench.stock, state.pending[max(0, state.pending_count - 1)]
    verb, first, second = parts_of(move)
    if Verb.BUY_DIE <= verb <= Verb.INSTALL:
        try_pick(position, state, rules, bot, move)
    elif verb == Verb.MOVE_TILE:
        quadrant, lag = state.quadrants[first], state.arrow - state.quadrants[first]
        if quadrant > 0:
            pay(position, state, rules, bot, rules.rim[quadrant % QUADRANTS][state.slots[first]])
        pay(position, state, rules, bot, rules.saw[lag][bot.sides[lag]])
    elif verb == Verb.TAKE_BONUS:
        pay(position, state, rules, bot, rules.saw[entry.amount if state.pending_count else second][first])
    elif verb == Verb.PLACE_TOOL:
        owed = ints(MOST_OWED)
        owe_links(owed, position, rules, bot, first, second)
        pay_out(owed, position, state, rules, bot)
    elif verb == Verb.TAKE_MATERIAL:
        gain_material(position, bot, first, entry.amount)
    elif verb == Verb.TAKE_DIE:
        gain_die(position, bot, first)
    elif verb == Verb.CLAIM:
        claim(position, first)
    elif verb == Verb.KEEP_HELPER:
        try_helper(position, state, rules, bot, first, rules.first_space)
    elif verb == Verb.DISCARD or verb == Verb.WORK:
        if verb == Verb.DISCARD:
            remove_die(stock, first)
        else:
            rework(stock, state.turn.craft, first, second)
        position.changed = True
    elif verb == Verb.DONE and state.pending_count and entry.kind == Gain.CONTRACT:
        pay(position, state, rules, bot, rules.orders[entry.amount].alternative)


@jit
def outcome(state: State, rules: Rules, bot: Bot, move: int, tile: int, option: Option) -> float:
    """The outlook after a move and then an option, with its liking. It costs a lantern unless it is `tile`'s own.

    The move, the tile and the option's action may each be `NOTHING`.
    """
    position = copy_of(bot.position)
    if move != NOTHING:
        try_move(position, state, rules, bot, move)
    if option.action == Action.BLUEBERRIES:
        position.bench.stock.blueberries += rules.decline_blueberries
    elif option.action != NOTHING:
        position.lanterns -= int(tile != NOTHING and tile != option.action)
        for pick in (option.first, option.second, option.third):
            if pick != NOTHING:
                try_pick(position, state, rules, bot, pick)
        position.points += bot.values.leaning * bot.values.likes[option.action]
        if position.bench.stock.blueberries < 0:
            return -NEVER
    without, advertised = settle(position, state, rules, bot)
    return max(without, advertised)


@jit
def outcome_of(state: State, rules: Rules, bot: Bot, move: int) -> float:
    """The outlook after one move, or as things stand if that is `NOTHING`."""
    idle = copy_of(bot.options[Action.BLUEBERRIES])
    idle.action = NOTHING
    return outcome(state, rules, bot, move, NOTHING, idle)


@jit
def consider(state: State, rules: Rules, bot: Bot, action: int, first: int, second: int, third: int) -> float:
    """What these picks gain. They become the action's option if they are its best so far."""
    option = copy_of(bot.options[action])
    option.action, option.first, option.second, option.third = action, first, second, third
    tile = state.turn.tile if state.step == Step.ACTION else NOTHING
    option.gain = outcome(state, rules, bot, NOTHING, tile, option) - bot.standing
    if option.gain > bot.options[action].gain:
        overwrite(bot.options[action], option)
    return option.gain
