"""The cheapest way to each die and material of an order: take, grow, saw, splice, glue, alter or buy it."""

from sims.core import NOTHING, action_of, jit
from sims.games.woodcraft.bot.mind import BLADE, MOST_TASKS, NEVER, Bench, Bot, Plan
from sims.games.woodcraft.codes import (
    EACH_COLOUR,
    MATERIALS,
    SIX,
    Craft,
    Gain,
    Verb,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.state import Rules
from sims.games.woodcraft.stock import add_die, colours_in, growing, lowest, material_for, remove_die, rework, up_to

SEASON = 3
"""With this many turns to spare, a missing die could be planted and grown."""


@jit
def note(bench: Bench, plan: Plan, craft: int, move: int) -> None:
    if plan.count < MOST_TASKS:
        task = plan.tasks[plan.count]
        task.job, task.craft, task.move = bench.job, craft, move
        plan.count += 1


@jit
def helper_cost(bench: Bench, bot: Bot, craft: int) -> float:
    return bot.values.uses[craft] + bench.fees[craft] * bot.values.units[Gain.BLUEBERRIES]


@jit
def errand_effort(bench: Bench, bot: Bot) -> float:
    """One action buys two materials, so the first errand costs most."""
    return max(0.01, bot.weights.errand_effort) * (0.2 if bench.errands else 1.0)


@jit
def material_to_swap(bench: Bench) -> int:
    stock, most = bench.stock, 0
    if stock.ready[Craft.SWAP] <= 0:
        return NOTHING
    for material in range(1, MATERIALS):
        if stock.materials[material] > stock.materials[most]:
            most = material
    return most if stock.materials[most] > 0 else NOTHING


@jit
def material_cost(bench: Bench, bot: Bot, material: int) -> float:
    values = bot.values
    if bench.stock.materials[material] > 0:
        return values.units[material]
    if material_to_swap(bench) != NOTHING:
        return values.units[material] + helper_cost(bench, bot, Craft.SWAP)
    return values.units[Gain.BLUEBERRIES] + values.action * errand_effort(bench, bot)


@jit
def take_material(bench: Bench, bot: Bot, plan: Plan, material: int) -> None:
    stock = bench.stock
    bench.cost += material_cost(bench, bot, material)
    if stock.materials[material] > 0:
        stock.materials[material] -= 1
        return
    other = material_to_swap(bench)
    if other == NOTHING:
        bench.effort += errand_effort(bench, bot)
        bench.errands |= 1 << material
        bench.outlay += 1
    else:
        stock.materials[other] -= 1
        stock.ready[Craft.SWAP] -= 1
        stock.blueberries -= bench.fees[Craft.SWAP]
        note(bench, plan, Craft.SWAP, action_of(Verb.WORK, other, material))


@jit
def turn_cost(bench: Bench, bot: Bot, craft: int) -> float:
    """What it costs to have a craft's tile or helper free: now, by a reuse token, or by waiting."""
    stock, values = bench.stock, bot.values
    if craft >= Craft.ADJUST:
        turns = max(0, 1 - stock.ready[craft])
        return helper_cost(bench, bot, craft) + values.delay * turns if turns <= bench.patience else NEVER
    if stock.ready[craft] > 0:
        return values.uses[craft]
    if stock.reuse > 0:
        return values.units[Gain.REUSE]
    if bench.recovered[craft] < stock.owned[craft] and bench.patience > values.to_income:
        return bot.weights.tile_later + values.delay * values.to_income
    return NEVER


@jit
def craft_cost(bench: Bench, bot: Bot, craft: int) -> float:
    """Of a splicing or gluing tile, with its material."""
    if bench.stock.owned[craft] == 0:
        return NEVER
    return turn_cost(bench, bot, craft) + material_cost(bench, bot, material_for(craft))


@jit
def book_craft(bench: Bench, bot: Bot, plan: Plan, craft: int) -> None:
    """Set aside one use of a craft, and charge the job for it."""
    stock = bench.stock
    if craft == BLADE:
        take_material(bench, bot, plan, Gain.BLADE)
        return
    bench.cost += turn_cost(bench, bot, craft)
    plan.crafts |= 1 << craft
    if craft >= Craft.ADJUST:
        stock.ready[craft] -= 1
        stock.blueberries -= bench.fees[craft]
        bench.wait = max(bench.wait, -stock.ready[craft])
        plan.rationed |= int(stock.ready[craft] < 0) << craft
        return
    if stock.ready[craft] > 0:
        stock.ready[craft] -= 1
    elif stock.reuse > 0:
        stock.reuse -= 1
    else:
        bench.recovered[craft] += 1
        bench.wait = max(bench.wait, bot.values.to_income + 1)
    if craft != Craft.SAW:
        take_material(bench, bot, plan, material_for(craft))


@jit
def use_craft(bench: Bench, bot: Bot, plan: Plan, craft: int, first: int, second: int) -> None:
    book_craft(bench, bot, plan, craft)
    real = not has(bench.unreal, first)
    if craft == Craft.SAW or craft == BLADE or craft == Craft.CUT:
        rest = first - pips_of(second)
        bench.loose |= int(craft != Craft.CUT) << rest
        bench.unreal |= int(not real or bench.wait > 0) << rest
        second = min(second, rest)
    if real:
        note(bench, plan, craft, action_of(Verb.WORK, first, second))
    rework(bench.stock, Craft.SAW if craft == BLADE else craft, first, second)


@jit
def cheapest_cut(bench: Bench, bot: Bot, loose: bool) -> tuple[float, int]:
    owned = bench.stock.owned
    best, craft = turn_cost(bench, bot, Craft.SAW) if owned[Craft.SAW] else NEVER, int(Craft.SAW)
    cost = turn_cost(bench, bot, Craft.CUT) if owned[Craft.CUT] else NEVER
    if cost < best:
        best, craft = cost, Craft.CUT
    if loose and (bench.stock.materials[Gain.BLADE] > 0 or not bench.sawn):
        cost = material_cost(bench, bot, Gain.BLADE)
        if cost < best or bench.stock.materials[Gain.BLADE] > 0:
            best, craft = cost, BLADE
    return best, craft


@jit
def adjusting_cost(bench: Bench, bot: Bot, pips: int) -> float:
    """A helper moves a die by one pip a turn."""
    if bench.stock.owned[Craft.ADJUST] == 0 or pips - bench.stock.ready[Craft.ADJUST] > bench.patience:
        return NEVER
    return turn_cost(bench, bot, Craft.ADJUST) + (pips - 1) * (helper_cost(bench, bot, Craft.ADJUST) + bot.values.delay)


@jit
def reshaping(bench: Bench, bot: Bot, die: int, pips: int) -> tuple[float, int, int]:
    """The cost of bringing a die to `pips`, the craft to start with, and the craft that does any rest."""
    stock, values, gap = bench.stock, bot.values, pips - pips_of(die)
    if gap == 0:
        return 0.0, NOTHING, NOTHING
    best, first, then = adjusting_cost(bench, bot, abs(gap)), int(Craft.ADJUST), int(Craft.ADJUST)
    if gap < 0:
        cost, craft = cheapest_cut(bench, bot, has(bench.loose, die))
        cost -= values.die - values.pip * gap
        rest = die - pips
        if has(bench.wanted, rest):
            cost -= bot.weights.fit
        elif bench.wanted & up_to(-gap) & 255 << 8 * colour_of(die):
            cost -= 0.3 * bot.weights.fit
        return (cost, craft, NOTHING) if cost < best else (best, first, then)
    for tile in range(1, gap + 1):
        if stock.owned[tile]:
            rest, cost, second = gap - tile, craft_cost(bench, bot, tile), int(Craft.ADJUST)
            if rest:
                more = adjusting_cost(bench, bot, rest)
                if rest < tile or (rest == tile and stock.ready[tile] + stock.reuse > 1):
                    splicing = craft_cost(bench, bot, rest)
                    if splicing < more:
                        more, second = splicing, rest
                cost += more
            if cost < best:
                best, first, then = cost, tile, second
    return best, first, then


@jit
def reshape(bench: Bench, bot: Bot, plan: Plan, die: int, need: int, craft: int, then: int) -> None:
    """Follow a route that `reshaping` found, and recolour the die last."""
    while die != need:
        gap = pips_of(need) - pips_of(die)
        if gap == 0:
            craft, made = Craft.RECOLOUR, need
        elif craft == Craft.ADJUST:
            made = die + (1 if gap > 0 else -1)
        else:
            made = die + (craft if gap > 0 else gap)
        use_craft(bench, bot, plan, craft, die, made)
        die, craft = made, then


@jit
def gluing(bench: Bench, bot: Bot, rules: Rules, need: int) -> tuple[float, int, int]:
    """The cost of gluing two spare dice into `need`, and the dice."""
    stock, values = bench.stock, bot.values
    best, first, second = NEVER, 0, 0
    dice = stock.kinds & up_to(pips_of(need) - 1) & 255 << 8 * colour_of(need)
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        partners = stock.kinds & EACH_COLOUR << need - die & ~(int(stock.dice[die] == 1) << die)
        while partners:
            partner = lowest(partners)
            partners &= partners - 1
            cost = craft_cost(bench, bot, Craft.GLUE) + 2 * values.die + values.pip * pips_of(need)
            cost += bot.weights.fit * (int(has(bench.wanted, die)) + int(has(bench.wanted, partner)))
            cost -= rules.glue_vp if colour_of(partner) != colour_of(die) else 0
            if cost < best:
                best, first, second = cost, die, partner
    return best, first, second


@jit
def effort_of(bench: Bench, bot: Bot, need: int) -> float:
    """The actions that it takes to come by a die: fewer if it could be grown or produced as well as bought."""
    weights, colour = bot.weights, colour_of(need)
    effort = bot.values.efforts[need] * (weights.second_effort if bench.purchases else 1.0)
    if has(bench.pots, colour) and bench.patience >= SEASON:
        effort *= weights.pot_effort * (weights.seed_effort if has(bench.seeds, colour) else 1.0)
    if bench.stock.ready[Craft.SAW] + bench.stock.reuse + bench.stock.owned[Craft.CUT] > 0:
        effort *= weights.cut_effort
    return max(0.01, effort * (weights.source_effort if has(bench.sources, colour) else 1.0))


@jit
def buying(bench: Bench, bot: Bot, need: int) -> tuple[float, int]:
    """The cost of buying a die, or of buying an earlier one larger and cutting it off; and the craft for that cut."""
    values, colour = bot.values, colour_of(need)
    blueberry = bot.weights.die_price * values.units[Gain.BLUEBERRIES]
    best = values.prices[need] * blueberry + values.action * effort_of(bench, bot, need)
    if bench.offcuts[colour] >= pips_of(need):
        cost, craft = cheapest_cut(bench, bot, has(bench.offcuts_sawn, colour))
        cost += pips_of(need) * blueberry
        if cost < best:
            return cost, craft
    return best, NOTHING


@jit
def buy(bench: Bench, bot: Bot, plan: Plan, need: int, craft: int) -> None:
    values, colour, pips = bot.values, colour_of(need), pips_of(need)
    bench.wanting |= 1 << need
    price = values.prices[need] if craft == NOTHING else pips
    bench.outlay += price
    bench.cost += price * bot.weights.die_price * values.units[Gain.BLUEBERRIES]
    if craft == NOTHING:
        effort = effort_of(bench, bot, need)
        bench.effort += effort
        bench.cost += values.action * effort
        bench.purchases += 1
        bench.offcuts[colour] = max(bench.offcuts[colour], SIX - pips)
    else:
        book_craft(bench, bot, plan, craft)
        bench.wait = max(bench.wait, 1)
        bench.offcuts[colour] -= pips
        bench.offcuts_sawn |= int(craft == Craft.SAW) << colour


@jit
def fell(bench: Bench, bot: Bot, plan: Plan, die: int, turns: int) -> None:
    """Harvest a tree when it has become `die`."""
    stock, values, colour = bench.stock, bot.values, colour_of(die)
    bench.cost += values.trees[stock.trees[colour]]
    stock.trees[colour] = 0
    add_die(stock, die)
    if turns == 0:
        note(bench, plan, NOTHING, action_of(Verb.HARVEST, colour))
    else:
        bench.wait = max(bench.wait, turns)
        bench.unreal |= 1 << die


@jit
def fetch(bench: Bench, bot: Bot, rules: Rules, plan: Plan, need: int) -> None:
    """Get a die that the pile lacks in the cheapest way, and charge the job for it."""
    stock, values, colour, pips = bench.stock, bot.values, colour_of(need), pips_of(need)
    best, craft = buying(bench, bot, need)
    if bench.patience == 0:  # With no turn left to shop in, any route from the stock is better.
        best = 0.1 * NEVER
    source, then, ripening = 0, NOTHING, NOTHING
    recolouring = turn_cost(bench, bot, Craft.RECOLOUR) if stock.owned[Craft.RECOLOUR] else NEVER
    dice = stock.kinds if recolouring < NEVER else stock.kinds & 255 << 8 * colour
    reach = SIX if stock.owned[Craft.ADJUST] else bench.splice * (2 if bench.splice + stock.reuse > 1 else 1)
    dice &= ~up_to(max(0, pips - reach - 1))
    tree, turns = stock.trees[colour], 0
    while dice or tree:
        if dice:
            die, wait = lowest(dice), NOTHING
            dice &= dice - 1
            cost = values.die + values.pip * pips_of(die) + (bot.weights.fit if has(bench.wanted, die) else 0.0)
            cost += recolouring if colour_of(die) != colour else 0.0
        else:
            die, wait = die_of(colour, tree), turns
            cost = values.trees[stock.trees[colour]] + values.delay * turns
            tree = 0 if tree == SIX or turns >= bench.patience else min(SIX, tree + rules.growth)
            turns += 1
        if pips_of(die) + reach < pips or (cost >= best and pips_of(die) <= pips):  # Only a cut gives anything back.
            continue
        work, first, second = reshaping(bench, bot, die, pips)
        if cost + work < best:
            best, source, craft, then, ripening = cost + work, die, first, second, wait
    if stock.owned[Craft.GLUE] and stock.count > 1:
        cost, die, partner = gluing(bench, bot, rules, need)
        if cost < best:
            use_craft(bench, bot, plan, Craft.GLUE, die, partner)
            bench.cost -= rules.glue_vp if colour_of(partner) != colour else 0
            remove_die(stock, need)
            return
    if source == 0:
        buy(bench, bot, plan, need, craft)
        return
    if ripening != NOTHING:
        fell(bench, bot, plan, source, ripening)
    reshape(bench, bot, plan, source, need, craft, then)
    bench.wanting |= int(bench.wait > bot.jobs[bench.job].due) << need
    remove_die(stock, need)


@jit
def plan_job(bench: Bench, bot: Bot, rules: Rules, plan: Plan, index: int, wanted: int) -> None:
    """Fill one order from the bench, sparing the dice in the mask `wanted`. The bench is left with the bill."""
    job, stock = bot.jobs[index], bench.stock
    order, count, pips = rules.orders[job.order], stock.count, stock.pips
    bench.job, bench.patience = index, job.deadline
    bench.cost, bench.effort, bench.wait, bench.outlay, bench.purchases = 0.0, 0.0, 0, 0, 0
    bench.seeds = colours_in(stock.kinds) | growing(stock)
    missing, lacking = 0, 0
    for need in range(order.count):
        die = order.dice[need]
        if stock.dice[die] > 0:
            bench.wait |= bench.unreal >> die & 1
            remove_die(stock, die)
        else:
            missing |= 1 << need
            lacking |= 1 << die
    bench.lacking |= lacking
    for material in range(MATERIALS):
        for _ in range(order.materials[material]):
            take_material(bench, bot, plan, material)
    while missing:
        need = lowest(missing)
        missing &= missing - 1
        die = order.dice[need]
        if missing == 0 or order.dice[lowest(missing)] != die:
            lacking &= ~(1 << die)
        bench.wanted = wanted | lacking
        if stock.dice[die] > 0:
            remove_die(stock, die)
        else:
            fetch(bench, bot, rules, plan, die)
    bench.cost += bot.values.die * (count - stock.count) + bot.values.pip * (pips - stock.pips)
