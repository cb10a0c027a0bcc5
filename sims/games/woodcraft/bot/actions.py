"""Finds the best way to perform each action, trying only the picks that have a chance."""

from sims.core import NEVER, NOTHING, action_of, copy_of, floats, jit, parts_of
from sims.games.woodcraft.bot.goods import reward_value
from sims.games.woodcraft.bot.lookahead import try_candidate, value_after
from sims.games.woodcraft.bot.memory import GROWN, Bot
from sims.games.woodcraft.bot.orders import rough_margin
from sims.games.woodcraft.bot.workshop import add_helper, add_improvement
from sims.games.woodcraft.constants import (
    ACTION_TILES,
    COLOURS,
    MOST_IMPROVEMENTS,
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
from sims.games.woodcraft.rules.actions import offer_picks
from sims.games.woodcraft.rules.goods import colours_in, highest_pips, lowest
from sims.games.woodcraft.state import State

LIKELIEST = tuple(map(int, (
    WheelAction.PRODUCE, WheelAction.HELPER, WheelAction.IMPROVE, WheelAction.EXCHANGE,
    WheelAction.ORDERS, WheelAction.LUMBER, WheelAction.MATERIALS, WheelAction.BLUEBERRIES,
)))  # fmt: skip
"""The order in which actions are evaluated, so that the later ones have most to beat."""


@jit
def rough_gain(state: State, rules: Rules, bot: Bot, move: int) -> float:
    """What a helper or an improvement brings against others of its kind, without a look at the plan."""
    position, values, blueberry = copy_of(bot.position), bot.values, bot.values.units[Gain.BLUEBERRIES]
    kind, first, space = parts_of(move)
    if kind == Action.HIRE:
        helper = rules.helpers[state.helpers.display[first]]
        add_helper(position, rules, bot, state.helpers.display[first], space)
        gain = reward_value(values, helper.reward) if helper.ability == Ability.IMMEDIATE else 0.0
        gain += max(0.0, reward_value(values, helper.production) - values.productions[0]) - helper.cost * blueberry
        useful = helper.ability < Ability.IMMEDIATE
    else:
        improvement = rules.improvements[first]
        add_improvement(position, rules, bot, improvement)
        gain = reward_value(values, improvement.reward) - improvement.price * blueberry
        gain += values.trees[improvement.pips] if improvement.kind < ImprovementKind.SAW else 0.0
        useful = improvement.kind >= ImprovementKind.SAW
    return position.later_value + gain + (bot.weights.rough_craft if useful and bot.plan.dice_to_buy else 0.0)


@jit
def evaluate_best_picks(state: State, rules: Rules, bot: Bot, action: int, space: int) -> None:
    """Try those of the candidates for a helper space, or for none with 0, whose rough gain is near the best."""
    picks, gains, best, count = bot.picks, floats(MOST_IMPROVEMENTS), NEVER, 0
    for index in range(picks.count):
        if parts_of(picks.actions[index])[2] == space:
            gains[count] = rough_gain(state, rules, bot, picks.actions[index])
            best, count = max(best, gains[count]), count + 1
    least, count = best - abs(bot.weights.hope_building) if bot.values.left > 1 else NEVER, 0
    for index in range(picks.count):
        if parts_of(picks.actions[index])[2] == space:
            if gains[count] >= least:
                try_candidate(state, rules, bot, action, picks.actions[index], NOTHING, NOTHING)
            count += 1


@jit
def evaluate_hires(state: State, rules: Rules, bot: Bot) -> None:
    """The helpers on the space with the best bonus, and then the best of them on the other spaces."""
    picks, candidate, richest = bot.picks, bot.candidates[WheelAction.HELPER], NOTHING
    for index in range(picks.count):
        space = parts_of(picks.actions[index])[2]
        if richest == NOTHING or bot.values.spaces[space] > bot.values.spaces[richest]:
            richest = space
    evaluate_best_picks(state, rules, bot, WheelAction.HELPER, richest)
    chosen = parts_of(candidate.first)[1]
    for index in range(picks.count if candidate.gain + bot.weights.hope_space >= bot.threshold else 0):
        _, slot, space = parts_of(picks.actions[index])
        if slot == chosen and space != richest:
            try_candidate(state, rules, bot, WheelAction.HELPER, picks.actions[index], NOTHING, NOTHING)


@jit
def planting(rules: Rules, bot: Bot, colour: int, producer: int) -> int:
    """The pick that plants a 1 from its lowest spare die of a colour, or else its lowest; or `NOTHING`."""
    position = bot.position
    tree, dice = position.resources.stock.trees[colour], position.resources.stock.kinds
    if not has(position.resources.pots, colour) or (tree and not (position.free and tree >= GROWN)):
        return NOTHING
    dice |= int(tree > 0) << die_of(colour, tree)
    production = rules.helpers[position.helpers[parts_of(producer)[1]]].production
    for index in range(production.count):
        if colours_of(production.kinds[index]) == 1 << colour:
            dice |= 1 << die_of(colour, production.amounts[index])
    dice &= 255 << 8 * colour
    return action_of(Action.PLANT, lowest(dice & ~bot.plan.taken or dice), 1) if dice else NOTHING


@jit
def suits_a_two(bot: Bot, die: int) -> bool:
    """Whether the plan wants the rest of a die after a 2 is planted from it, or the 4 that the tree will soon be."""
    return has(bot.plan.lacking, die - 2) or has(bot.plan.dice_to_buy, die_of(colour_of(die), 4))


@jit
def is_wanted(bot: Bot, production: Reward) -> bool:
    """Whether it gives a material that the plan lacks, or a die that it could use."""
    for index in range(production.count):
        kind = production.kinds[index]
        colours = colours_of(kind)
        recolours = colours and bot.plan.dice_to_buy and bot.position.resources.stock.owned[Craft.RECOLOUR]
        if has(bot.plan.materials_to_buy, kind) or colours & colours_in(bot.plan.dice_to_buy) or recolours:
            return True
    return False


@jit
def best_producers(state: State, rules: Rules, bot: Bot) -> tuple[float, int, int]:
    """What the best production gains, its pick, and the next best. Only one that the plan could use is tried."""
    position, values = bot.position, bot.values
    best, second, producer, other = NEVER, NEVER, NOTHING, NOTHING
    for space in range(rules.space_count):
        if has(position.staffed, space):
            move, production = action_of(Action.PRODUCE, space), rules.helpers[position.helpers[space]].production
            if values.left <= bot.weights.thorough or is_wanted(bot, production):
                gain = try_candidate(state, rules, bot, WheelAction.PRODUCE, move, NOTHING, NOTHING)
            else:
                gain = reward_value(values, production) + values.leaning * values.likes[WheelAction.PRODUCE]
            if gain > best:
                best, second, producer, other = gain, best, move, producer
            elif gain > second:
                second, other = gain, move
    return best, producer, other


@jit
def best_planting(state: State, rules: Rules, bot: Bot, colour: int, producer: int) -> tuple[float, int]:
    """The gain from a production and a tree of this colour, and the pick that plants it."""
    move = planting(rules, bot, colour, producer)
    if move == NOTHING:
        return NEVER, NOTHING
    gain, die = try_candidate(state, rules, bot, WheelAction.PRODUCE, producer, move, NOTHING), parts_of(move)[1]
    if pips_of(die) == 2 or (pips_of(die) > 2 and (suits_a_two(bot, die) or bot.values.left <= 2)):
        larger = action_of(Action.PLANT, die, 2)
        larger_gain = try_candidate(state, rules, bot, WheelAction.PRODUCE, producer, larger, NOTHING)
        if larger_gain > gain:
            return larger_gain, larger
    return gain, move


@jit
def evaluate_produce_or_plant(state: State, rules: Rules, bot: Bot) -> None:
    """The best production with the next best, or with the best plantings."""
    alone, producer, other = best_producers(state, rules, bot)
    if producer == NOTHING:
        return
    try_candidate(state, rules, bot, WheelAction.PRODUCE, producer, other, NOTHING)
    best, second, tree, other = NEVER, NEVER, NOTHING, NOTHING
    for colour in range(COLOURS):
        gain, move = best_planting(state, rules, bot, colour, producer)
        if gain > best:
            best, second, tree, other = gain, best, move, tree
        elif gain > second:
            second, other = gain, move
    if other != NOTHING and second > alone and state.players[state.to_move].plantings:
        try_candidate(state, rules, bot, WheelAction.PRODUCE, producer, tree, other)


@jit
def most_promising(rules: Rules, bot: Bot, leader: int) -> int:
    """The die or lot that looks best after `leader`, or as the leader if that is `NOTHING`. It is then struck off."""
    best, choice = NEVER if leader == NOTHING else bot.weights.follow, NOTHING
    for index in range(bot.picks.count):
        kind, lot, _ = parts_of(bot.picks.actions[index])
        lots = leader != NOTHING and kind == Action.BUY_LOT
        alike = lots and rules.lots[lot].material == rules.lots[parts_of(leader)[1]].material
        if not alike and bot.pick_values[index] > best:
            best, choice = bot.pick_values[index], index
    if choice == NOTHING:
        return NOTHING
    bot.pick_values[choice] = NEVER
    return bot.picks.actions[choice]


@jit
def could_serve(bot: Bot, die: int) -> bool:
    """Whether an order might use a die that it bought."""
    wanted = bot.plan.dice_to_buy >> 8 * colour_of(die) & 255 != 0
    return wanted or has(bot.plan.lacking, die) or bot.position.resources.stock.owned[Craft.RECOLOUR] > 0


@jit
def evaluate_purchases(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """Each die or lot alone, and the most promising with the next two."""
    for index in range(bot.picks.count):
        kind, slot, _ = parts_of(bot.picks.actions[index])
        bot.new_plan.missing, bot.pick_values[index] = bot.plan.missing, NEVER
        if kind == Action.BUY_DIE and bot.plan.dice_to_buy and not could_serve(bot, state.market[slot]):
            continue
        gain = try_candidate(state, rules, bot, action, bot.picks.actions[index], NOTHING, NOTHING)
        bot.pick_values[index] = gain + bot.weights.progress * max(0.0, bot.plan.missing - bot.new_plan.missing)
    leader = most_promising(rules, bot, NOTHING)
    for _ in range(0 if leader == NOTHING else 2):
        follower = most_promising(rules, bot, leader)
        if follower != NOTHING:
            try_candidate(state, rules, bot, action, leader, follower, NOTHING)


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
    stock = bot.position.resources.stock
    dice = stock.kinds
    for colour in range(COLOURS if bot.position.free else 0):
        dice |= int(stock.trees[colour] >= GROWN) << die_of(colour, stock.trees[colour])
    return dice


@jit
def evaluate_exchange(state: State, rules: Rules, bot: Bot) -> None:
    """It sells its dearest die or the next that is spare, and buys any 6 with that, or one that it wants without."""
    dice, dice_to_buy = saleable(bot), bot.plan.dice_to_buy
    top = dearest(rules, dice)
    other = dearest(rules, dice & ~bot.plan.taken & ~(1 << top))
    for die in (top, other):
        if die:
            try_candidate(state, rules, bot, WheelAction.EXCHANGE, action_of(Action.SELL_DIE, die), NOTHING, NOTHING)
    seller = bot.candidates[WheelAction.EXCHANGE].first
    for colour in range(COLOURS):
        six, wanted = action_of(Action.BUY_SIX, colour), dice_to_buy >> 8 * colour & 255 != 0
        if seller != NOTHING and colour_of(parts_of(seller)[1]) != colour:
            if wanted or bot.values.left:
                try_candidate(state, rules, bot, WheelAction.EXCHANGE, seller, six, NOTHING)
        elif wanted or seller == NOTHING:
            try_candidate(state, rules, bot, WheelAction.EXCHANGE, six, NOTHING, NOTHING)
            die = dearest(rules, dice & ~bot.plan.taken & ~(255 << 8 * colour))
            if die:
                try_candidate(state, rules, bot, WheelAction.EXCHANGE, action_of(Action.SELL_DIE, die), six, NOTHING)


@jit
def rough_order_gain(state: State, rules: Rules, bot: Bot, slot: int) -> float:
    """Roughly what an order of the display would gain."""
    margin = rough_margin(state, rules, bot, state.orders.display[slot], 0)
    return margin - bot.values.failure * bot.values.units[Gain.REPUTATION] - bot.weights.hope_busy * bot.plan.missing


@jit
def evaluate_orders(state: State, rules: Rules, bot: Bot) -> None:
    """Only the two that look best, if they have a chance. It looks at all once it has chosen this action."""
    weights, hope = bot.weights, bot.weights.hope_order + bot.values.leaning * bot.values.likes[WheelAction.ORDERS]
    best, second, slot, next_slot = NEVER, NEVER, NOTHING, NOTHING
    for index in range(state.orders.shown if bot.plan.missing <= weights.busy else 0):
        gain = hope + rough_order_gain(state, rules, bot, index)
        if gain > best:
            best, second, slot, next_slot = gain, best, index, slot
        elif gain > second:
            second, next_slot = gain, index
    if slot != NOTHING and best > bot.threshold:
        gain = try_candidate(
            state, rules, bot, WheelAction.ORDERS, action_of(Action.TAKE_ORDER, slot), NOTHING, NOTHING
        )
        if next_slot != NOTHING and second - weights.hope_second > max(gain, bot.threshold):
            try_candidate(
                state, rules, bot, WheelAction.ORDERS, action_of(Action.TAKE_ORDER, next_slot), NOTHING, NOTHING
            )


@jit
def reset_candidates(state: State, rules: Rules, bot: Bot) -> None:
    bot.baseline, bot.baseline_pips = value_after(state, rules, bot, NOTHING), bot.position.resources.stock.pips
    for action in range(ACTION_TILES + 1):
        candidate = bot.candidates[action]
        candidate.first, candidate.second, candidate.third, candidate.gain = NOTHING, NOTHING, NOTHING, 0.5 * NEVER


@jit
def gain_bound(rules: Rules, bot: Bot, action: int) -> float:
    """The most that an action is likely to gain."""
    weights, plan, values = bot.weights, bot.plan, bot.values
    if WheelAction.ORDERS <= action <= WheelAction.PRODUCE or values.left == 0:
        return -NEVER
    least = weights.hope + values.leaning * values.likes[action]
    if action == WheelAction.BLUEBERRIES:
        return least + rules.decline_blueberries * values.units[Gain.BLUEBERRIES]
    if action == WheelAction.MATERIALS:
        return least + (weights.hope_materials * plan.slack if plan.materials_to_buy else 0.0)
    if action == WheelAction.IMPROVE:
        return least + weights.hope_improve + weights.hope_improve_early * values.left
    sale = rules.sell_prices[dearest(rules, saleable(bot))] if action == WheelAction.EXCHANGE else 0
    return least + weights.hope_sale * sale + (weights.hope_dice * plan.slack if plan.dice_to_buy else 0.0)


@jit
def evaluate_action(state: State, rules: Rules, bot: Bot, action: int, threshold: float) -> None:
    """Find an action's candidate, unless it has no hope of gaining `threshold`."""
    if gain_bound(rules, bot, action) <= threshold:
        return
    bot.picks.count, bot.threshold = 0, threshold
    if action == WheelAction.BLUEBERRIES:
        try_candidate(state, rules, bot, action, NOTHING, NOTHING, NOTHING)
    elif action == WheelAction.EXCHANGE:
        evaluate_exchange(state, rules, bot)
    elif action == WheelAction.ORDERS:
        evaluate_orders(state, rules, bot)
    elif action == WheelAction.PRODUCE:
        evaluate_produce_or_plant(state, rules, bot)
    else:
        offer_picks(state, rules, bot.picks, action)
        if action == WheelAction.HELPER:
            evaluate_hires(state, rules, bot)
        elif action == WheelAction.IMPROVE:
            evaluate_best_picks(state, rules, bot, action, 0)
        else:
            evaluate_purchases(state, rules, bot, action)
