"""The cheapest way to each die and material of an order: take, grow, saw, splice, glue, alter or buy it."""

from sims.core import NEVER, NOTHING, action_of, jit
from sims.games.woodcraft.bot.goods import price_of
from sims.games.woodcraft.bot.memory import BLADE, MOST_TASKS, Bot, Plan, Resources
from sims.games.woodcraft.constants import (
    EACH_COLOUR,
    MATERIALS,
    SIX,
    Action,
    Craft,
    Gain,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import (
    add_die,
    lowest,
    material_for,
    remove_die,
    rework,
    up_to,
)


@jit
def add_task(resources: Resources, plan: Plan, craft: int, move: int) -> None:
    if plan.count < MOST_TASKS:
        task = plan.tasks[plan.count]
        task.goal, task.craft, task.move = resources.goal, craft, move
        plan.count += 1


@jit
def helper_cost(resources: Resources, bot: Bot, craft: int) -> float:
    return resources.fees[craft] * bot.values.prices.each[Gain.BLUEBERRIES]


@jit
def material_effort(resources: Resources, bot: Bot) -> float:
    """One action buys two materials, so the first purchase costs most."""
    return max(0.01, bot.weights.errand_effort) * (0.2 if resources.materials_to_buy else 1.0)


@jit
def material_to_swap(resources: Resources) -> int:
    stock, most = resources.stock, 0
    if stock.ready[Craft.SWAP] <= 0:
        return NOTHING
    for material in range(1, MATERIALS):
        if stock.materials[material] > stock.materials[most]:
            most = material
    return most if stock.materials[most] > 0 else NOTHING


@jit
def material_cost(resources: Resources, bot: Bot, material: int) -> float:
    values = bot.values
    if resources.stock.materials[material] > 0:
        return values.prices.each[material]
    if material_to_swap(resources) != NOTHING:
        return values.prices.each[material] + helper_cost(resources, bot, Craft.SWAP)
    return values.prices.each[Gain.BLUEBERRIES] + values.action * material_effort(resources, bot)


@jit
def take_material(resources: Resources, bot: Bot, plan: Plan, material: int) -> None:
    stock = resources.stock
    resources.cost += material_cost(resources, bot, material)
    if stock.materials[material] > 0:
        stock.materials[material] -= 1
        return
    other = material_to_swap(resources)
    if other == NOTHING:
        resources.effort += material_effort(resources, bot)
        resources.materials_to_buy |= 1 << material
        resources.outlay += 1
    else:
        stock.materials[other] -= 1
        stock.ready[Craft.SWAP] -= 1
        stock.blueberries -= resources.fees[Craft.SWAP]
        add_task(resources, plan, Craft.SWAP, action_of(Action.WORK, other, material))


@jit
def turn_cost(resources: Resources, bot: Bot, craft: int) -> float:
    """What it costs to have a craft's tile or helper free: now, by a reuse token, or by waiting."""
    stock, values = resources.stock, bot.values
    if craft >= Craft.ADJUST:
        turns = max(0, 1 - stock.ready[craft])
        return (
            helper_cost(resources, bot, craft) + bot.weights.delay * turns if turns <= resources.turns_left else -NEVER
        )
    if stock.ready[craft] > 0:
        return values.uses[craft]
    if stock.reuse > 0:
        return values.prices.each[Gain.REUSE]
    if resources.recovered[craft] < stock.owned[craft] and resources.turns_left > values.to_income:
        return bot.weights.tile_later + bot.weights.delay * values.to_income
    return -NEVER


@jit
def craft_cost(resources: Resources, bot: Bot, craft: int) -> float:
    """Of a splicing or gluing tile, with its material."""
    if resources.stock.owned[craft] == 0:
        return -NEVER
    return turn_cost(resources, bot, craft) + material_cost(resources, bot, material_for(craft))


@jit
def reserve_craft(resources: Resources, bot: Bot, plan: Plan, craft: int) -> None:
    """Set aside one use of a craft, and charge the goal for it."""
    stock = resources.stock
    if craft == BLADE:
        take_material(resources, bot, plan, Gain.BLADE)
        return
    resources.cost += turn_cost(resources, bot, craft)
    plan.crafts |= 1 << craft
    if craft >= Craft.ADJUST:
        stock.ready[craft] -= 1
        stock.blueberries -= resources.fees[craft]
        resources.wait = max(resources.wait, -stock.ready[craft])
        plan.rationed |= int(stock.ready[craft] < 0) << craft
        return
    if stock.ready[craft] > 0:
        stock.ready[craft] -= 1
    elif stock.reuse > 0:
        stock.reuse -= 1
    else:
        resources.recovered[craft] += 1
        resources.wait = max(resources.wait, bot.values.to_income + 1)
    if craft != Craft.SAW:
        take_material(resources, bot, plan, material_for(craft))


@jit
def use_craft(resources: Resources, bot: Bot, plan: Plan, craft: int, first: int, second: int) -> None:
    reserve_craft(resources, bot, plan, craft)
    real = not has(resources.future_dice, first)
    if craft == Craft.SAW or craft == BLADE or craft == Craft.CUT:
        rest = first - pips_of(second)
        resources.cuttable |= int(craft != Craft.CUT) << rest
        resources.future_dice |= int(not real or resources.wait > 0) << rest
        second = min(second, rest)
    if real:
        add_task(resources, plan, craft, action_of(Action.WORK, first, second))
    rework(resources.stock, Craft.SAW if craft == BLADE else craft, first, second)


@jit
def cheapest_cut(resources: Resources, bot: Bot, cuttable: bool) -> tuple[float, int]:
    owned = resources.stock.owned
    best, craft = turn_cost(resources, bot, Craft.SAW) if owned[Craft.SAW] else -NEVER, int(Craft.SAW)
    cost = turn_cost(resources, bot, Craft.CUT) if owned[Craft.CUT] else -NEVER
    if cost < best:
        best, craft = cost, Craft.CUT
    if cuttable and (resources.stock.materials[Gain.BLADE] > 0 or not resources.sawn):
        cost = material_cost(resources, bot, Gain.BLADE)
        if cost < best or resources.stock.materials[Gain.BLADE] > 0:
            best, craft = cost, BLADE
    return best, craft


@jit
def adjusting_cost(resources: Resources, bot: Bot, pips: int) -> float:
    """A helper moves a die by one pip a turn."""
    if resources.stock.owned[Craft.ADJUST] == 0 or pips - resources.stock.ready[Craft.ADJUST] > resources.turns_left:
        return -NEVER
    return turn_cost(resources, bot, Craft.ADJUST) + (pips - 1) * (
        helper_cost(resources, bot, Craft.ADJUST) + bot.weights.delay
    )


@jit
def reshaping(resources: Resources, bot: Bot, die: int, pips: int) -> tuple[float, int, int]:
    """The cost of bringing a die to `pips`, the craft to start with, and the craft that does any rest."""
    stock, values, gap = resources.stock, bot.values, pips - pips_of(die)
    if gap == 0:
        return 0.0, NOTHING, NOTHING
    best, first, then = adjusting_cost(resources, bot, abs(gap)), int(Craft.ADJUST), int(Craft.ADJUST)
    if gap < 0:
        cost, craft = cheapest_cut(resources, bot, has(resources.cuttable, die))
        cost -= values.die - values.pip * gap
        rest = die - pips
        if has(resources.wanted, rest):
            cost -= bot.weights.fit
        elif resources.wanted & up_to(-gap) & 255 << 8 * colour_of(die):
            cost -= 0.3 * bot.weights.fit
        return (cost, craft, NOTHING) if cost < best else (best, first, then)
    for tile in range(1, gap + 1):
        if stock.owned[tile]:
            rest, cost, second = gap - tile, craft_cost(resources, bot, tile), int(Craft.ADJUST)
            if rest:
                more = adjusting_cost(resources, bot, rest)
                if rest < tile or (rest == tile and stock.ready[tile] + stock.reuse > 1):
                    splicing = craft_cost(resources, bot, rest)
                    if splicing < more:
                        more, second = splicing, rest
                cost += more
            if cost < best:
                best, first, then = cost, tile, second
    return best, first, then


@jit
def reshape(resources: Resources, bot: Bot, plan: Plan, die: int, need: int, craft: int, then: int) -> None:
    """Follow a route that `reshaping` found, and recolour the die last."""
    while die != need:
        gap = pips_of(need) - pips_of(die)
        if gap == 0:
            craft, made = Craft.RECOLOUR, need
        elif craft == Craft.ADJUST:
            made = die + (1 if gap > 0 else -1)
        else:
            made = die + (craft if gap > 0 else gap)
        use_craft(resources, bot, plan, craft, die, made)
        die, craft = made, then


@jit
def gluing(resources: Resources, bot: Bot, rules: Rules, need: int) -> tuple[float, int, int]:
    """The cost of gluing two spare dice into `need`, and the dice."""
    stock, values = resources.stock, bot.values
    best, first, second = -NEVER, 0, 0
    dice = stock.kinds & up_to(pips_of(need) - 1) & 255 << 8 * colour_of(need)
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        partners = stock.kinds & EACH_COLOUR << need - die & ~(int(stock.dice[die] == 1) << die)
        while partners:
            partner = lowest(partners)
            partners &= partners - 1
            cost = craft_cost(resources, bot, Craft.GLUE) + 2 * values.die + values.pip * pips_of(need)
            cost += bot.weights.fit * (int(has(resources.wanted, die)) + int(has(resources.wanted, partner)))
            cost -= rules.glue_vp if colour_of(partner) != colour_of(die) else 0
            if cost < best:
                best, first, second = cost, die, partner
    return best, first, second


@jit
def effort_of(resources: Resources, bot: Bot, need: int) -> float:
    """The actions that it takes to come by a die."""
    weights = bot.weights
    effort = weights.die_effort + weights.pip_effort * pips_of(need)
    effort *= weights.in_market if has(bot.values.offered, need) else 1.0
    return max(0.01, effort * (weights.second_effort if resources.purchases else 1.0))


@jit
def buying(resources: Resources, bot: Bot, need: int, price: int, effort: float) -> tuple[float, int]:
    """The cost of buying a die, or of buying an earlier one larger and cutting it off; and the craft for that cut."""
    values, colour = bot.values, colour_of(need)
    blueberry = bot.weights.die_price * values.prices.each[Gain.BLUEBERRIES]
    best = price * blueberry + values.action * effort
    if resources.offcuts[colour] >= pips_of(need):
        cost, craft = cheapest_cut(resources, bot, has(resources.offcuts_sawn, colour))
        cost += pips_of(need) * blueberry
        if cost < best:
            return cost, craft
    return best, NOTHING


@jit
def buy(resources: Resources, bot: Bot, plan: Plan, need: int, price: int, effort: float, craft: int) -> None:
    values, colour, pips = bot.values, colour_of(need), pips_of(need)
    resources.dice_to_buy |= 1 << need
    price = price if craft == NOTHING else pips
    resources.outlay += price
    resources.cost += price * bot.weights.die_price * values.prices.each[Gain.BLUEBERRIES]
    if craft == NOTHING:
        resources.effort += effort
        resources.cost += values.action * effort
        resources.purchases += 1
        resources.offcuts[colour] = max(resources.offcuts[colour], SIX - pips)
    else:
        reserve_craft(resources, bot, plan, craft)
        resources.wait = max(resources.wait, 1)
        resources.offcuts[colour] -= pips
        resources.offcuts_sawn |= int(craft == Craft.SAW) << colour


@jit
def plan_harvest(resources: Resources, bot: Bot, plan: Plan, die: int, turns: int) -> None:
    """Harvest a tree when it has become `die`."""
    stock, values, colour = resources.stock, bot.values, colour_of(die)
    resources.cost += values.trees[stock.trees[colour]]
    stock.trees[colour] = 0
    add_die(stock, die)
    if turns == 0:
        add_task(resources, plan, NOTHING, action_of(Action.HARVEST, colour))
    else:
        resources.wait = max(resources.wait, turns)
        resources.future_dice |= 1 << die


@jit
def obtain_die(resources: Resources, bot: Bot, rules: Rules, plan: Plan, need: int) -> None:
    """Get a die that the pile lacks in the cheapest way, and charge the goal for it."""
    stock, values, colour, pips = resources.stock, bot.values, colour_of(need), pips_of(need)
    price, effort = price_of(values, rules, need), effort_of(resources, bot, need)
    best, craft = buying(resources, bot, need, price, effort)
    if resources.turns_left == 0:  # With no turn left to shop in, any route from the stock is better.
        best = -0.1 * NEVER
    source, then, ripening = 0, NOTHING, NOTHING
    recolouring = turn_cost(resources, bot, Craft.RECOLOUR) if stock.owned[Craft.RECOLOUR] else -NEVER
    dice = stock.kinds if recolouring < -NEVER else stock.kinds & 255 << 8 * colour
    reach = SIX if stock.owned[Craft.ADJUST] else resources.splice * (2 if resources.splice + stock.reuse > 1 else 1)
    dice &= ~up_to(max(0, pips - reach - 1))
    tree, turns = stock.trees[colour], 0
    while dice or tree:
        if dice:
            die, wait = lowest(dice), NOTHING
            dice &= dice - 1
            cost = values.die + values.pip * pips_of(die) + (bot.weights.fit if has(resources.wanted, die) else 0.0)
            cost += recolouring if colour_of(die) != colour else 0.0
        else:
            die, wait = die_of(colour, tree), turns
            cost = values.trees[stock.trees[colour]] + bot.weights.delay * turns
            tree = 0 if tree == SIX or turns >= resources.turns_left else min(SIX, tree + rules.growth)
            turns += 1
        if pips_of(die) + reach < pips or (cost >= best and pips_of(die) <= pips):  # Only a cut gives anything back.
            continue
        work, first, second = reshaping(resources, bot, die, pips)
        if cost + work < best:
            best, source, craft, then, ripening = cost + work, die, first, second, wait
    if stock.owned[Craft.GLUE] and stock.count > 1:
        cost, die, partner = gluing(resources, bot, rules, need)
        if cost < best:
            use_craft(resources, bot, plan, Craft.GLUE, die, partner)
            resources.cost -= rules.glue_vp if colour_of(partner) != colour else 0
            remove_die(stock, need)
            return
    if source == 0:
        buy(resources, bot, plan, need, price, effort, craft)
        return
    if ripening != NOTHING:
        plan_harvest(resources, bot, plan, source, ripening)
    reshape(resources, bot, plan, source, need, craft, then)
    resources.dice_to_buy |= int(resources.wait > bot.goals[resources.goal].due) << need
    remove_die(stock, need)


@jit
def plan_goal(resources: Resources, bot: Bot, rules: Rules, plan: Plan, index: int, wanted: int) -> None:
    """Fill one order from the resources, sparing the dice in the mask `wanted`. `resources` is left with the bill."""
    goal, stock = bot.goals[index], resources.stock
    order, count, pips = rules.orders[goal.order], stock.count, stock.pips
    resources.goal, resources.turns_left = index, goal.deadline
    resources.cost, resources.effort, resources.wait, resources.outlay, resources.purchases = 0.0, 0.0, 0, 0, 0
    missing, lacking = 0, 0
    for need in range(order.count):
        die = order.dice[need]
        if stock.dice[die] > 0:
            resources.wait |= resources.future_dice >> die & 1
            remove_die(stock, die)
        else:
            missing |= 1 << need
            lacking |= 1 << die
    resources.lacking |= lacking
    for material in range(MATERIALS):
        for _ in range(order.materials[material]):
            take_material(resources, bot, plan, material)
    while missing:
        need = lowest(missing)
        missing &= missing - 1
        die = order.dice[need]
        if missing == 0 or order.dice[lowest(missing)] != die:
            lacking &= ~(1 << die)
        resources.wanted = wanted | lacking
        if stock.dice[die] > 0:
            remove_die(stock, die)
        else:
            obtain_die(resources, bot, rules, plan, die)
    resources.cost += bot.values.die * (count - stock.count) + bot.values.pip * (pips - stock.pips)
