"""Pays rewards into a position, with all that they set off, and completes the orders that are ready."""

from sims.core import NOTHING, Array, ints, jit, overwrite
from sims.games.woodcraft.bot.estate import add_tool, attic_outlook, best_space, best_type, count_up
from sims.games.woodcraft.bot.mind import NEVER, Bot, Job, Position
from sims.games.woodcraft.bot.outlook import contract_worth, income_worth, outlooks
from sims.games.woodcraft.bot.planner import can_glue, make_plan
from sims.games.woodcraft.bot.values import worth
from sims.games.woodcraft.codes import (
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
from sims.games.woodcraft.state import Reward, Rules, State
from sims.games.woodcraft.stock import add_die, lowest, up_to

MOST_OWED = 24
"""Room for the entries of a chain of rewards. Any beyond it are overlooked."""


@jit
def touch_colour(position: Position, bot: Bot, colour: int) -> None:
    """A new die or tree matters to the plan if that wants its colour, or if it could be recoloured or glued."""
    stock, wanting = position.bench.stock, bot.plan.wanting
    if wanting >> 8 * colour & 255 or (wanting and stock.owned[Craft.RECOLOUR]) or can_glue(stock):
        position.changed = True


@jit
def gain_die(position: Position, bot: Bot, die: int) -> None:
    add_die(position.bench.stock, die)
    touch_colour(position, bot, colour_of(die))
    position.changed |= has(bot.plan.lacking | bot.plan.taken, die)


@jit
def gain_material(position: Position, bot: Bot, material: int, count: int) -> None:
    stock, plan = position.bench.stock, bot.plan
    gluing = material == Gain.GLUE and stock.owned[Craft.GLUE] > 0 and stock.materials[material] == 0
    stock.materials[material] += count
    if has(plan.errands, material) or gluing or (plan.errands and stock.owned[Craft.SWAP]):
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
def owe(owed: Array[int], reward: Reward) -> None:
    """`owed` is a stack of kinds and amounts, whose height is kept in its first place."""
    for index in range(min(reward.count, MOST_OWED - 1 - owed[0])):
        owed[0] += 1
        owed[owed[0]] = reward.kinds[index] + (reward.amounts[index] << 5)


@jit
def owe_productions(owed: Array[int], position: Position, rules: Rules, bot: Bot, count: int) -> None:
    idle = position.staffed
    for _ in range(count):
        best, choice = -NEVER, NOTHING
        for space in range(rules.space_count):
            production = rules.helpers[position.helpers[space]].production
            output = worth(bot.values, production) if has(idle, space) else -NEVER
            if output > best:
                best, choice = output, space
        if choice != NOTHING:
            idle &= ~(1 << choice)
            owe(owed, rules.helpers[position.helpers[choice]].production)


@jit
def owe_links(owed: Array[int], position: Position, rules: Rules, bot: Bot, tool: int, space: int) -> None:
    paying = position.filled & ~position.tools[tool]
    for index in range(rules.link_count):
        if rules.links[index].spaces & ~paying == 1 << space:
            owe(owed, rules.links[index].reward)
    add_tool(position, tool, space)
    position.attic = attic_outlook(rules, bot, position.filled)


@jit
def owe_marks(owed: Array[int], position: Position, rules: Rules, track: int, steps: int) -> None:
    before = position.counts[Measure.BLUEBERRY_INCOME + track]
    after = min(before + steps, 2 * rules.income_track)
    count_up(position, Measure.BLUEBERRY_INCOME + track, after - before)
    for index in range(rules.mark_count):
        if rules.marks[index].track == track and before < rules.marks[index].step <= after:
            owe(owed, rules.marks[index].reward)


@jit
def owe_tiles(owed: Array[int], position: Position, state: State, rules: Rules, bot: Bot, steps: int) -> None:
    space = position.counts[Measure.REPUTATION] + steps
    count_up(position, Measure.REPUTATION, steps - max(0, space - rules.reputation_top))
    position.points += rules.overflow_vp * max(0, space - rules.reputation_top)
    for tile in range(TRACK_TILES):
        if not has(position.reached, tile) and space >= rules.tile_spaces[tile]:
            position.reached |= 1 << tile
            owe(owed, rules.tile_rewards[state.tiles.display[tile]][bot.values.arrivals[tile]])


@jit
def space_for(position: Position, rules: Rules, bot: Bot, kind: int) -> int:
    """`best_space`, remembered: many trials of a turn come to the same tool."""
    values, stamp = bot.values, (position.filled << 5) + kind
    if values.space_stamp != stamp:
        values.space_stamp, values.space = stamp, best_space(position, rules, bot, kind)
    return values.space


@jit
def pay_out(owed: Array[int], position: Position, state: State, rules: Rules, bot: Bot) -> None:
    """Take all that is owed. Choices are made by rule of thumb here, and with more care when they come."""
    stock = position.bench.stock
    while owed[0]:
        kind, amount = owed[owed[0]] & 31, owed[owed[0]] >> 5
        owed[0] -= 1
        if kind == Gain.BLUEBERRIES:
            stock.blueberries += amount
        elif kind == Gain.VP:
            position.points += amount
        elif kind < MATERIALS or kind == Gain.ANY_MATERIAL:
            wanted = lowest(bot.plan.errands) if bot.plan.errands else bot.values.material
            gain_material(position, bot, kind if kind < MATERIALS else wanted, amount)
        elif kind == Gain.BLUEBERRY_INCOME or kind == Gain.HAZELNUT_INCOME:
            owe_marks(owed, position, rules, kind - Gain.BLUEBERRY_INCOME, amount)
            position.income = income_worth(position, rules, bot)
        elif kind == Gain.REPUTATION:
            owe_tiles(owed, position, state, rules, bot, amount)
        elif kind == Gain.LANTERN:
            position.lanterns += amount
        elif kind == Gain.REUSE:
            stock.reuse += amount
            position.changed |= bot.plan.wanting != 0 or can_glue(stock)
        elif kind == Gain.PRODUCE:
            owe_productions(owed, position, rules, bot, amount)
        elif kind >= Gain.GREEN:
            gain_die(position, bot, die_for(bot, kind, amount))
        else:
            space = space_for(position, rules, bot, kind)
            if space != NOTHING:
                tool = best_type(position, rules, space) if kind == Gain.ANY_TOOL else kind - Gain.TOOL_1
                owe_links(owed, position, rules, bot, tool, space)


@jit
def pay(position: Position, state: State, rules: Rules, bot: Bot, reward: Reward) -> None:
    if reward.count:
        owed = ints(MOST_OWED)
        owe(owed, reward)
        pay_out(owed, position, state, rules, bot)


@jit
def pay_abilities(position: Position, state: State, rules: Rules, bot: Bot, ability: int) -> None:
    for space in range(rules.space_count):
        helper = rules.helpers[position.helpers[space]]
        if has(position.staffed, space) and helper.ability == ability:
            pay(position, state, rules, bot, helper.reward)


@jit
def claim(position: Position, slot: int) -> None:
    position.claimed |= 1 << slot
    position.unclaimed &= ~(1 << slot)
    position.recounted = (1 << MEASURES) - 1


@jit
def pay_job(position: Position, state: State, rules: Rules, bot: Bot, job: Job) -> None:
    card = rules.orders[job.order]
    count_up(position, Measure.ORDERS, 1)
    pay(position, state, rules, bot, card.reward)
    pay(position, state, rules, bot, rules.rows[job.row])
    pay_abilities(position, state, rules, bot, Ability.ON_ORDER)
    if job.claims:
        best, choice = worth(bot.values, card.alternative), NOTHING
        for slot in range(state.contracts.shown):
            points = contract_worth(position, state, rules, bot, slot, 0)
            if has(position.unclaimed, slot) and points > best:
                best, choice = points, slot
        if choice == NOTHING:
            pay(position, state, rules, bot, card.alternative)
        else:
            claim(position, choice)


@jit
def settle(position: Position, state: State, rules: Rules, bot: Bot) -> tuple[float, float]:
    """Complete what is ready, and give the outlooks then. It plans again only if the plan could change."""
    position.changed |= bot.plan.broke
    while position.changed:
        make_plan(position, bot, rules, bot.trial)
        if not bot.trial.ready:
            break
        job = bot.jobs[position.queue.jobs[0]]
        position.queue.count -= 1
        for place in range(position.queue.count):
            position.queue.jobs[place] = position.queue.jobs[place + 1]
        overwrite(position.bench.stock, bot.trial.rest)
        position.bench.loose = 0
        pay_job(position, state, rules, bot, job)
    return outlooks(position, state, rules, bot, bot.trial if position.changed else bot.plan)
