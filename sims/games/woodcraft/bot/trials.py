"""Tries a move on a copy of the bench, to learn what it gains. No move draws on the game's luck here."""

from sims.core import NOTHING, copy_of, jit, parts_of
from sims.games.woodcraft.actions import craft_of, improvement_price
from sims.games.woodcraft.bot.mind import NEVER, Bench, Bot
from sims.games.woodcraft.bot.planner import (
    can_glue,
    crowding,
    describe,
    enqueue,
    goods_worth,
    make_plan,
    purse,
    rank_job,
)
from sims.games.woodcraft.bot.values import contract_worth, entry_worth, helper_worth, improvement_worth, worth
from sims.games.woodcraft.codes import (
    MATERIALS,
    SIX,
    Ability,
    Craft,
    Fitting,
    Gain,
    Measure,
    Step,
    Verb,
    colour_of,
    die_of,
    has,
)
from sims.games.woodcraft.rewards import link_pays
from sims.games.woodcraft.state import Player, Reward, Rules, State
from sims.games.woodcraft.stock import add_die, lowest, plant, remove_die, rework


@jit
def try_colour(bench: Bench, bot: Bot, colour: int) -> None:
    """A new die or tree matters to the plan if that wants its colour, or if it could be recoloured or glued."""
    stock, wanting = bench.stock, bot.plan.wanting
    if wanting >> 8 * colour & 255 or (wanting and stock.owned[Craft.RECOLOUR]) or can_glue(stock):
        bench.changed = True


@jit
def try_die(bench: Bench, bot: Bot, die: int) -> None:
    add_die(bench.stock, die)
    try_colour(bench, bot, colour_of(die))
    bench.changed |= has(bot.plan.lacking, die)


@jit
def try_material(bench: Bench, bot: Bot, material: int, count: int) -> None:
    stock = bench.stock
    gluing = material == Gain.GLUE and stock.owned[Craft.GLUE] > 0 and stock.materials[material] == 0
    stock.materials[material] += count
    if has(bot.plan.errands, material) or gluing or (bot.plan.errands and stock.owned[Craft.SWAP]):
        bench.changed = True


@jit
def try_reward(bench: Bench, bot: Bot, reward: Reward) -> None:
    """Goods go on the bench, where the plan can use them. All else is taken at its usual worth."""
    for index in range(reward.count):
        kind, amount = reward.kinds[index], reward.amounts[index]
        if kind == Gain.ANY_MATERIAL and bot.plan.errands:
            kind = lowest(bot.plan.errands)
        if kind == Gain.BLUEBERRIES:
            bench.stock.blueberries += amount
        elif kind < MATERIALS:
            try_material(bench, bot, kind, amount)
        elif kind == Gain.GREEN or kind == Gain.YELLOW or kind == Gain.BROWN:
            try_die(bench, bot, die_of(lowest(kind - Gain.GREEN + 1), amount))
        else:
            bench.bonus += entry_worth(bot.values, kind, amount)


@jit
def try_craft(bench: Bench, bot: Bot, craft: int) -> None:
    bench.stock.owned[craft] += 1
    bench.stock.ready[craft] += 1
    bench.changed |= bot.plan.wanting != 0 or craft == Craft.GLUE or craft == Craft.SWAP


@jit
def try_helper(bench: Bench, player: Player, rules: Rules, bot: Bot, index: int, space: int) -> None:
    helper, values = rules.helpers[index], bot.values
    bench.stock.blueberries -= helper.cost
    bench.bonus += helper_worth(player, bot.weights, values, helper, rules.space_rewards[space])
    if helper.ability == Ability.IMMEDIATE:
        try_reward(bench, bot, helper.reward)
    elif helper.ability < Ability.IMMEDIATE and player.stock.owned[Craft.ADJUST + helper.ability] == 0:
        craft = Craft.ADJUST + helper.ability
        values.fees[craft], values.uses[craft] = helper.amount, helper.amount * values.units[Gain.BLUEBERRIES]
        try_craft(bench, bot, craft)


@jit
def try_improvement(bench: Bench, state: State, rules: Rules, bot: Bot, index: int) -> None:
    improvement = rules.improvements[index]
    bench.stock.blueberries -= improvement_price(state.players[state.to_move], rules, index)
    bench.bonus += improvement_worth(state, rules, bot.weights, bot.values, improvement)
    try_reward(bench, bot, improvement.reward)
    if improvement.kind < Fitting.SAW:
        bench.stock.trees[improvement.kind] = improvement.pips
        try_colour(bench, bot, improvement.kind)
    else:
        try_craft(bench, bot, craft_of(improvement))


@jit
def try_order(bench: Bench, state: State, rules: Rules, bot: Bot, order: int) -> None:
    if state.picking.picks > 0 or bench.jobs > bot.bench.jobs:
        bench.stock.blueberries -= rules.second_order_price
    describe(state, rules, bot, bot.jobs[bench.jobs], order, rules.orders[order].row, 0)
    rank_job(bench, bot, rules, bench.jobs)
    enqueue(bench, bot)
    bench.bonus -= bot.values.failure + bot.weights.backlog * max(0, state.players[state.to_move].hand.count - 1)
    bench.changed = True


@jit
def tool_worth(player: Player, rules: Rules, bot: Bot, tool: int, space: int) -> float:
    total = 0.0 if has(player.tool_types, tool) else 0.1 + bot.values.pulls[Measure.TOOL_TYPES]
    for index in range(rules.link_count):
        link = rules.links[index]
        if not has(link.spaces, space):
            continue
        if link.spaces & player.filled == 0:
            total += bot.weights.attic_room
        else:
            total += worth(bot.values, link.reward) * (1.0 if link_pays(player, rules, index, tool, space) else -1.0)
    return total


@jit
def try_goods(bench: Bench, state: State, rules: Rules, bot: Bot, move: int) -> None:
    """The moves that trade or rework dice and materials. Any other leaves the bench as it is."""
    player, stock = state.players[state.to_move], bench.stock
    verb, first, second = parts_of(move)
    if verb == Verb.BUY_DIE or verb == Verb.BUY_SIX:
        die = state.market[first] if verb == Verb.BUY_DIE else die_of(first, SIX)
        stock.blueberries -= bot.values.prices[die]
        try_die(bench, bot, die)
    elif verb == Verb.SELL_DIE or verb == Verb.DISCARD:
        stock.blueberries += rules.sell_prices[first] if verb == Verb.SELL_DIE else 0
        remove_die(stock, first)
        bench.changed |= not has(bot.plan.spare_kinds, first) or can_glue(stock)
    elif verb == Verb.BUY_LOT:
        stock.blueberries -= rules.lots[first].price
        try_material(bench, bot, rules.lots[first].material, rules.lots[first].tokens)
    elif verb == Verb.PLANT:
        plant(stock, first, second)
        try_colour(bench, bot, colour_of(first))
        bench.changed |= not has(bot.plan.spare_kinds, first) or has(bot.plan.lacking, first - second)
        for space in range(rules.space_count):
            helper = rules.helpers[player.helpers[space]]
            if has(player.staffed, space) and helper.ability == Ability.ON_PLANT:
                try_reward(bench, bot, helper.reward)
    elif verb == Verb.TAKE_MATERIAL:
        try_material(bench, bot, first, state.pending[state.pending_count - 1].amount)
    elif verb == Verb.TAKE_DIE:
        try_die(bench, bot, first)
    elif verb == Verb.WORK:
        rework(stock, state.turn.craft, first, second)
        bench.changed = True


@jit
def try_move(bench: Bench, state: State, rules: Rules, bot: Bot, move: int) -> None:
    player = state.players[state.to_move]
    verb, first, second = parts_of(move)
    if verb == Verb.DONE:
        if state.pending_count and state.pending[state.pending_count - 1].kind == Gain.CONTRACT:
            try_reward(bench, bot, rules.orders[state.pending[state.pending_count - 1].amount].alternative)
    elif verb == Verb.PRODUCE:
        try_reward(bench, bot, rules.helpers[player.helpers[first]].production)
    elif verb == Verb.HIRE or verb == Verb.KEEP_HELPER:
        opening = state.step == Step.FIRST_HELPER
        helper = first if opening else state.helpers.display[first]
        try_helper(bench, player, rules, bot, helper, rules.first_space if opening else second)
    elif verb == Verb.TAKE_ORDER:
        try_order(bench, state, rules, bot, state.orders.display[first])
    elif verb == Verb.INSTALL:
        try_improvement(bench, state, rules, bot, first)
    elif verb == Verb.TAKE_BONUS:
        try_reward(bench, bot, rules.saw[state.pending[state.pending_count - 1].amount][first])
    elif verb == Verb.CLAIM:
        bench.bonus += contract_worth(state, rules, bot.weights, first)
    else:
        try_goods(bench, state, rules, bot, move)


@jit
def gain_of(bench: Bench, player: Player, rules: Rules, bot: Bot) -> float:
    """How much better a bench is than the bot's own. It plans again only if the plan could change."""
    plan, trial, stock = bot.plan, bot.trial, bench.stock
    gain = bench.bonus - plan.holdings
    if bench.changed:
        make_plan(bench, bot, rules, trial)
        gain += trial.worth - plan.worth + trial.goods - crowding(rules, bot, trial, 0)
        return gain + purse(player, rules, bot, trial, trial.cash)
    gain += goods_worth(bench, bot) - crowding(rules, bot, plan, stock.count - player.stock.count)
    return gain + purse(player, rules, bot, plan, plan.cash + stock.blueberries - player.stock.blueberries)


@jit
def gain_from(state: State, rules: Rules, bot: Bot, move: int, then: int) -> tuple[float, float]:
    """The gain from a move and, unless `then` is `NOTHING`, a second; and the actions that they save its orders."""
    bench = copy_of(bot.bench)
    for each in (move, then):
        if each != NOTHING:
            try_move(bench, state, rules, bot, each)
    if bench.stock.blueberries < 0 and then != NOTHING:
        return -NEVER, 0.0
    gain = gain_of(bench, state.players[state.to_move], rules, bot)
    return gain, max(0.0, bot.plan.missing - bot.trial.missing) if bench.changed else 0.0
