"""Tries moves on a copy of the position, to learn what they lead to. No move draws on the game's luck here."""

from sims.core import NEVER, NOTHING, copy_of, jit, overwrite, parts_of
from sims.games.woodcraft.bot.memory import Bot, Candidate, Position
from sims.games.woodcraft.bot.orders import can_glue, enqueue, set_goal
from sims.games.woodcraft.bot.rewards import (
    claim,
    complete_and_evaluate,
    gain_die,
    gain_material,
    owe_links,
    pay,
    pay_abilities,
    pay_out,
    touch_colour,
)
from sims.games.woodcraft.bot.workshop import add_helper, add_improvement, value_vacancies
from sims.games.woodcraft.constants import (
    QUADRANTS,
    SIX,
    Ability,
    Action,
    Craft,
    Gain,
    ImprovementKind,
    Step,
    WheelAction,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.actions import die_price
from sims.games.woodcraft.rules.free_actions import harvest
from sims.games.woodcraft.rules.goods import material_for, members, plant, remove_die, rework
from sims.games.woodcraft.rules.workshop import improvement_price
from sims.games.woodcraft.state import State


@jit
def raised_by(craft: int) -> int:
    return 1 if craft == Craft.ADJUST else craft


@jit
def best_raise(position: Position, rules: Rules, bot: Bot, die: int) -> int:
    """The craft that best adds pips to a die which is about to be sold, if one pays; or `NOTHING`."""
    values, resources, stock = bot.values, position.resources, position.resources.stock
    best, choice = 0.0, NOTHING
    for craft in range(Craft.SPLICE_1, Craft.ADJUST + 1):
        pips = raised_by(craft)
        if stock.ready[craft] > 0 and craft != Craft.GLUE and pips_of(die) + pips <= SIX:
            gain = rules.sell_prices[die + pips] - rules.sell_prices[die] - resources.fees[craft]
            cost = values.uses[craft] + (0.0 if craft == Craft.ADJUST else values.units[Gain.SCRAPWOOD])
            supplied = craft == Craft.ADJUST or stock.materials[Gain.SCRAPWOOD] > 0
            able = supplied and stock.blueberries >= resources.fees[craft]
            if able and not has(bot.plan.crafts, craft) and gain * values.units[Gain.BLUEBERRIES] - cost > best:
                best, choice = gain * values.units[Gain.BLUEBERRIES] - cost, craft
    return choice


@jit
def pay_for_craft(position: Position, craft: int) -> None:
    stock = position.resources.stock
    if stock.ready[craft] > 0:
        stock.ready[craft] -= 1
    else:
        stock.reuse -= 1
    stock.blueberries -= position.resources.fees[craft]
    if Craft.SAW < craft <= Craft.GLUE:
        stock.materials[material_for(craft)] -= 1


@jit
def try_work(position: Position, rules: Rules, craft: int, first: int, second: int) -> None:
    rework(position.resources.stock, craft, first, second)
    if craft == Craft.GLUE and colour_of(first) != colour_of(second):
        position.points += rules.glue_vp
    position.changed = True


@jit
def try_raise(position: Position, craft: int, die: int) -> None:
    pay_for_craft(position, craft)
    rework(position.resources.stock, craft, die, die + raised_by(craft))


@jit
def try_sale(position: Position, rules: Rules, bot: Bot, die: int) -> None:
    """While free actions are possible, the die may be harvested and raised first."""
    stock = position.resources.stock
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
    stock, colour = position.resources.stock, colour_of(die)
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
    position.resources.stock.blueberries -= helper.cost
    position.later_value -= position.vacancies
    add_helper(position, rules, bot, index, space)
    value_vacancies(position, rules, bot)
    if helper.ability < Ability.IMMEDIATE:
        position.changed |= (bot.plan.materials_to_buy if helper.ability == Ability.SWAP else bot.plan.dice_to_buy) != 0
    pay(position, state, rules, bot, rules.space_rewards[space])
    if helper.ability == Ability.IMMEDIATE:
        pay(position, state, rules, bot, helper.reward)


@jit
def could_use(position: Position, bot: Bot, kind: int) -> bool:
    """Whether a new sawing or splicing tile might get the plan a die that it wants."""
    stock = position.resources.stock
    if kind == ImprovementKind.SAW:
        return bot.plan.dice_to_buy != 0 and (has(bot.plan.crafts, Craft.SAW) or stock.ready[Craft.SAW] == 1)
    return bot.plan.dice_to_buy != 0 and kind == ImprovementKind.SPLICE and stock.materials[Gain.SCRAPWOOD] > 0


@jit
def try_improvement(position: Position, state: State, rules: Rules, bot: Bot, index: int) -> None:
    improvement, stock = rules.improvements[index], position.resources.stock
    stock.blueberries -= improvement_price(state.players[state.to_move], rules, index)
    add_improvement(position, rules, bot, improvement)
    if improvement.kind < ImprovementKind.SAW:
        touch_colour(position, bot, improvement.kind)
    else:
        position.changed |= can_glue(stock) or could_use(position, bot, improvement.kind)
    pay(position, state, rules, bot, improvement.reward)


@jit
def try_order(position: Position, state: State, rules: Rules, bot: Bot, order: int) -> None:
    if state.picking.picks > 0:
        position.resources.stock.blueberries -= rules.second_order_price
    goal, card = bot.goals[position.queue.count], rules.orders[order]
    set_goal(state, rules, bot, goal, order, card.row, 0)
    goal.rank = bot.weights.new_rank * members(card.kinds & ~position.resources.stock.kinds)
    enqueue(position, bot)
    position.changed = True


@jit
def try_pick(position: Position, state: State, rules: Rules, bot: Bot, move: int) -> None:
    stock = position.resources.stock
    kind, first, second = parts_of(move)
    if kind == Action.BUY_DIE or kind == Action.BUY_SIX:
        die = state.market[first] if kind == Action.BUY_DIE else die_of(first, SIX)
        stock.blueberries -= die_price(state.players[state.to_move], rules, die)
        gain_die(position, bot, die)
    elif kind == Action.SELL_DIE:
        try_sale(position, rules, bot, first)
    elif kind == Action.BUY_LOT:
        stock.blueberries -= rules.lots[first].price
        gain_material(position, bot, rules.lots[first].material, rules.lots[first].tokens)
    elif kind == Action.PLANT:
        try_planting(position, state, rules, bot, first, second)
    elif kind == Action.PRODUCE:
        pay(position, state, rules, bot, rules.helpers[position.helpers[first]].production)
    elif kind == Action.HIRE:
        try_helper(position, state, rules, bot, state.helpers.display[first], second)
    elif kind == Action.TAKE_ORDER:
        try_order(position, state, rules, bot, state.orders.display[first])
    else:
        try_improvement(position, state, rules, bot, first)


@jit
def try_move(position: Position, state: State, rules: Rules, bot: Bot, move: int) -> None:
    """A move that it cannot foresee, or that ends something, leaves the position as it is."""
    stock, entry = position.resources.stock, state.pending[max(0, state.pending_count - 1)]
    kind, first, second = parts_of(move)
    if Action.BUY_DIE <= kind <= Action.INSTALL:
        try_pick(position, state, rules, bot, move)
    elif kind == Action.MOVE_TILE:
        quadrant, lag = state.quadrants[first], state.arrow - state.quadrants[first]
        if quadrant > 0:
            pay(position, state, rules, bot, rules.rim[quadrant % QUADRANTS][state.slots[first]])
        pay(position, state, rules, bot, rules.saw[lag][bot.sides[lag]])
    elif kind == Action.TAKE_BONUS:
        pay(position, state, rules, bot, rules.saw[entry.amount if state.pending_count else second][first])
    elif kind == Action.PLACE_TOOL:
        owe_links(position, rules, bot, first, second)
        pay_out(position, state, rules, bot)
    elif kind == Action.TAKE_MATERIAL:
        gain_material(position, bot, first, entry.amount)
    elif kind == Action.TAKE_DIE:
        gain_die(position, bot, first)
    elif kind == Action.CLAIM:
        claim(position, first)
    elif kind == Action.KEEP_HELPER:
        try_helper(position, state, rules, bot, first, rules.first_space)
    elif kind == Action.WORK:
        try_work(position, rules, state.turn.craft, first, second)
    elif kind == Action.HARVEST:
        harvest(stock, first)
        position.changed = True
    elif kind == Action.DISCARD:
        remove_die(stock, first)
        position.changed = True
    elif kind == Action.DONE and state.pending_count and entry.kind == Gain.CONTRACT:
        pay(position, state, rules, bot, rules.orders[entry.amount].alternative)


@jit
def value_after_action(state: State, rules: Rules, bot: Bot, move: int, tile: int, candidate: Candidate) -> float:
    """The value after a move and then a candidate, with its liking. It costs a lantern unless it is `tile`'s own.

    The move, the tile and the candidate's action may each be `NOTHING`.
    """
    position = copy_of(bot.position)
    if move != NOTHING:
        try_move(position, state, rules, bot, move)
    if candidate.action == WheelAction.BLUEBERRIES:
        position.resources.stock.blueberries += rules.decline_blueberries
    elif candidate.action != NOTHING:
        position.lanterns -= int(tile != NOTHING and tile != candidate.action)
        for pick in (candidate.first, candidate.second, candidate.third):
            if pick != NOTHING:
                try_pick(position, state, rules, bot, pick)
        position.points += bot.values.leaning * bot.values.likes[candidate.action]
        if position.resources.stock.blueberries < 0:
            return NEVER
    without, with_marketing = complete_and_evaluate(position, state, rules, bot)
    return max(without, with_marketing)


@jit
def value_after(state: State, rules: Rules, bot: Bot, move: int) -> float:
    """The value after one move, or as things stand if that is `NOTHING`."""
    idle = copy_of(bot.candidates[WheelAction.BLUEBERRIES])
    idle.action = NOTHING
    return value_after_action(state, rules, bot, move, NOTHING, idle)


@jit
def try_candidate(state: State, rules: Rules, bot: Bot, action: int, first: int, second: int, third: int) -> float:
    """What these picks gain. They become the action's candidate if they are its best so far."""
    candidate = copy_of(bot.candidates[action])
    candidate.action, candidate.first, candidate.second, candidate.third = action, first, second, third
    tile = state.turn.tile if state.step == Step.ACTION else NOTHING
    candidate.gain = value_after_action(state, rules, bot, NOTHING, tile, candidate) - bot.baseline
    if candidate.gain > bot.candidates[action].gain:
        overwrite(bot.candidates[action], candidate)
    return candidate.gain
