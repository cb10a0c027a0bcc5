"""Pays rewards into a position, with all that they set off, and completes the orders that are ready."""

from sims.core import NEVER, NOTHING, jit, overwrite
from sims.games.woodcraft.bot.evaluation import contract_value, evaluate, income_value
from sims.games.woodcraft.bot.goods import reward_value
from sims.games.woodcraft.bot.memory import MOST_OWED, Bot, Goal, Owed, Position
from sims.games.woodcraft.bot.orders import can_glue, make_plan
from sims.games.woodcraft.bot.workshop import add_tool, attic_value, best_space, best_type, count_up
from sims.games.woodcraft.constants import (
    MATERIALS,
    MEASURES,
    SIX,
    TRACK_TILES,
    Ability,
    Craft,
    Gain,
    Measure,
    colour_of,
    colours_of,
    die_of,
    has,
)
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.rules.goods import add_die, lowest, up_to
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
def die_for(bot: Bot, kind: int, pips: int) -> int:
    """Of the dice that an entry offers, one that the plan lacks if there is one."""
    colours = colours_of(kind)
    allowed = 255 * (colours & 1) | 255 * (colours & 2) << 7 | 255 * (colours & 4) << 14
    if kind != Gain.ANY_DIE:
        allowed &= up_to(pips) & ~up_to(pips - 1)
    if allowed & bot.plan.lacking:
        return lowest(allowed & bot.plan.lacking)
    return die_of(lowest(colours), SIX if kind == Gain.ANY_DIE else pips)


@jit
def owe(owed: Owed, reward: Reward) -> None:
    for index in range(min(reward.count, MOST_OWED - owed.count)):
        owed.kinds[owed.count], owed.amounts[owed.count] = reward.kinds[index], reward.amounts[index]
        owed.count += 1


@jit
def owe_productions(position: Position, rules: Rules, bot: Bot, count: int) -> None:
    idle = position.staffed
    for _ in range(count):
        best, choice = NEVER, NOTHING
        for space in range(rules.space_count):
            production = rules.helpers[position.helpers[space]].production
            output = reward_value(bot.values, production) if has(idle, space) else NEVER
            if output > best:
                best, choice = output, space
        if choice != NOTHING:
            idle &= ~(1 << choice)
            owe(bot.owed, rules.helpers[position.helpers[choice]].production)


@jit
def owe_links(position: Position, rules: Rules, bot: Bot, tool: int, space: int) -> None:
    paying = position.filled & ~position.tools[tool]
    for index in range(rules.link_count):
        if rules.links[index].spaces & ~paying == 1 << space:
            owe(bot.owed, rules.links[index].reward)
    add_tool(position, tool, space)
    position.attic = attic_value(rules, bot, position.filled)


@jit
def owe_marks(position: Position, rules: Rules, bot: Bot, track: int, steps: int) -> None:
    before = position.counts[Measure.BLUEBERRY_INCOME + track]
    after = min(before + steps, 2 * rules.income_track)
    count_up(position, Measure.BLUEBERRY_INCOME + track, after - before)
    for index in range(rules.mark_count):
        if rules.marks[index].track == track and before < rules.marks[index].step <= after:
            owe(bot.owed, rules.marks[index].reward)


@jit
def owe_tiles(position: Position, state: State, rules: Rules, bot: Bot, steps: int) -> None:
    space = position.counts[Measure.REPUTATION] + steps
    count_up(position, Measure.REPUTATION, steps - max(0, space - rules.reputation_top))
    position.points += rules.overflow_vp * max(0, space - rules.reputation_top)
    for tile in range(TRACK_TILES):
        if not has(position.reached, tile) and space >= rules.tile_spaces[tile]:
            position.reached |= 1 << tile
            owe(bot.owed, rules.tile_rewards[state.tiles.display[tile]][bot.values.arrivals[tile]])


@jit
def space_for(position: Position, rules: Rules, bot: Bot, kind: int) -> int:
    """`best_space`, remembered: many candidates of a turn come to the same tool."""
    values, key = bot.values, (position.filled << 5) + kind
    if values.space_key != key:
        values.space_key, values.space = key, best_space(position, rules, bot, kind)
    return values.space


@jit
def pay_out(position: Position, state: State, rules: Rules, bot: Bot) -> None:
    """Take all that is owed. Choices are made by rule of thumb here, and with more care when they come."""
    stock, owed = position.resources.stock, bot.owed
    while owed.count:
        owed.count -= 1
        kind, amount = owed.kinds[owed.count], owed.amounts[owed.count]
        if kind == Gain.BLUEBERRIES:
            stock.blueberries += amount
        elif kind == Gain.VP:
            position.points += amount
        elif kind < MATERIALS or kind == Gain.ANY_MATERIAL:
            wanted = lowest(bot.plan.materials_to_buy) if bot.plan.materials_to_buy else bot.values.material
            gain_material(position, bot, kind if kind < MATERIALS else wanted, amount)
        elif kind == Gain.BLUEBERRY_INCOME or kind == Gain.HAZELNUT_INCOME:
            owe_marks(position, rules, bot, kind - Gain.BLUEBERRY_INCOME, amount)
            position.income = income_value(position, rules, bot)
        elif kind == Gain.REPUTATION:
            owe_tiles(position, state, rules, bot, amount)
        elif kind == Gain.LANTERN:
            position.lanterns += amount
        elif kind == Gain.REUSE:
            stock.reuse += amount
            position.changed |= bot.plan.dice_to_buy != 0 or can_glue(stock)
        elif kind == Gain.PRODUCE:
            owe_productions(position, rules, bot, amount)
        elif kind >= Gain.GREEN:
            gain_die(position, bot, die_for(bot, kind, amount))
        else:
            space = space_for(position, rules, bot, kind)
            if space != NOTHING:
                tool = best_type(position, rules, space) if kind == Gain.ANY_TOOL else kind - Gain.TOOL_1
                owe_links(position, rules, bot, tool, space)


@jit
def pay(position: Position, state: State, rules: Rules, bot: Bot, reward: Reward) -> None:
    if reward.count:
        owe(bot.owed, reward)
        pay_out(position, state, rules, bot)


@jit
def pay_abilities(position: Position, state: State, rules: Rules, bot: Bot, ability: int) -> None:
    spaces = position.staffed
    while spaces:
        helper = rules.helpers[position.helpers[lowest(spaces)]]
        spaces &= spaces - 1
        if helper.ability == ability:
            pay(position, state, rules, bot, helper.reward)


@jit
def claim(position: Position, slot: int) -> None:
    position.claimed |= 1 << slot
    position.unclaimed &= ~(1 << slot)
    position.recounted = (1 << MEASURES) - 1


@jit
def pay_goal(position: Position, state: State, rules: Rules, bot: Bot, goal: Goal) -> None:
    card = rules.orders[goal.order]
    count_up(position, Measure.ORDERS, 1)
    pay(position, state, rules, bot, card.reward)
    pay(position, state, rules, bot, rules.rows[goal.row])
    pay_abilities(position, state, rules, bot, Ability.ON_ORDER)
    if goal.claims:
        best, choice = reward_value(bot.values, card.alternative), NOTHING
        for slot in range(state.contracts.shown):
            points = contract_value(position, state, rules, bot, slot, 0)
            if has(position.unclaimed, slot) and points > best:
                best, choice = points, slot
        if choice == NOTHING:
            pay(position, state, rules, bot, card.alternative)
        else:
            claim(position, choice)


@jit
def complete_and_evaluate(position: Position, state: State, rules: Rules, bot: Bot) -> tuple[float, float]:
    """Complete what is ready, and give the values then. It plans again only if the plan could change."""
    position.changed |= bot.plan.lacks_fee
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
        pay_goal(position, state, rules, bot, goal)
    return evaluate(position, state, rules, bot, bot.new_plan if position.changed else bot.plan)
