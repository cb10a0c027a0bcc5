"""Makes a goal of each order, queues the goals, and plans them one after another from one stock."""

from sims.core import NEVER, NOTHING, action_of, copy_of, jit, overwrite
from sims.games.woodcraft.bot.goods import entry_value, reward_value
from sims.games.woodcraft.bot.memory import MOST_GOALS, MOST_PLANNED, Bot, Goal, Plan, Position, Resources
from sims.games.woodcraft.bot.planning import add_task, craft_cost, plan_goal
from sims.games.woodcraft.constants import Action, Craft, Deck, Gain, Place, Step, colour_of
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.rules.goods import glue_partners, lowest
from sims.games.woodcraft.state import Player, State, Stock

SCRATCH_GOAL = MOST_GOALS
"""The goal of a card that is only looked at."""

NO_GOAL = MOST_GOALS + 1
"""The goal of a task that serves no order."""
LIKELY = 0.3
"""It works ahead for a goal that has a better chance than this."""


@jit
def add_reward(goal: Goal, bot: Bot, reward: Reward) -> int:
    """Returns its steps of reputation, which it leaves out."""
    steps = 0
    for index in range(reward.count):
        kind, amount = reward.kinds[index], reward.amounts[index]
        if kind == Gain.BLUEBERRIES:
            goal.blueberries += amount
        elif kind == Gain.REPUTATION:
            steps += amount
        else:
            goal.prize += entry_value(bot.values.prices, kind, amount)
    return steps


@jit
def last_points(player: Player, rules: Rules, steps: int, completed: int, failed: int) -> int:
    """W77, W84: what reputation scores in the end, after so many more steps and orders."""
    space = min(rules.reputation_top, player.reputation + steps)
    each = rules.reputation_vp[max(0, space - rules.failure_reputation * failed)]
    return (player.completed + completed) * each + rules.overflow_vp * (player.reputation + steps - space)


@jit
def set_goal(state: State, rules: Rules, bot: Bot, goal: Goal, order: int, row: int, phases: int) -> None:
    """Fill in a goal for an order that will be laid out in `row` after this many income phases."""
    values, card, last = bot.values, rules.orders[order], rules.income_count - 1
    prices, player = values.prices, state.players[values.seat]
    goal.order, goal.blueberries, goal.prize = order, 0, values.on_order
    if rules.order_cards.decks[order] == Deck.HAZELNUT:
        goal.prize += max(
            values.claim * (1.0 - bot.weights.contract_later * values.fade), reward_value(prices, card.alternative)
        )
    steps = add_reward(goal, bot, card.reward) + add_reward(goal, bot, rules.rows[row])
    if values.left:
        goal.prize += values.order + steps * prices.each[Gain.REPUTATION]
        goal.loss = bot.weights.failure * rules.failure_reputation * prices.each[Gain.REPUTATION]
    else:
        others = player.laid_out.count - int(state.orders.places[order] == Place.BOARD + values.seat)
        without = last_points(player, rules, 0, 0, others)
        goal.prize += last_points(player, rules, steps, 1, others) - without
        goal.loss = without - last_points(player, rules, 0, 0, others + 1)
    goal.stake = goal.prize + goal.loss + goal.blueberries * prices.each[Gain.BLUEBERRIES]
    goal.decay = reward_value(prices, rules.rows[row]) - reward_value(
        prices, rules.rows[min(row + 1, rules.row_count - 1)]
    )
    first = state.incomes + phases
    goal.wait = rules.income_rounds[min(last, first - 1)] - values.round_number + 1 if phases else 0
    goal.due = rules.income_rounds[min(last, first)] - values.round_number
    goal.deadline = rules.income_rounds[min(last, first + rules.row_count - 1 - row)] - values.round_number


@jit
def chance_within(bot: Bot, turns: int, wait: int, effort: float, before: float) -> float:
    """How likely a goal is done in `turns`, with `effort` actions of its own after those of the goals `before` it."""
    weights = bot.weights
    spare = weights.pace * turns - weights.queueing * before - effort + weights.grace
    if turns < max(1, wait) or spare <= 0.0:
        return 0.0
    return spare * spare / (spare * spare + abs(weights.risk) * effort + 0.1)


@jit
def rank_goal(bot: Bot, rules: Rules, index: int) -> float:
    """Rank a goal by the actions that it would need with the whole stock to itself. Returns its gain then."""
    resources, goal = copy_of(bot.position.resources), bot.goals[index]
    plan_goal(resources, bot, rules, bot.new_plan, index, 0)
    goal.rank = resources.effort + 0.3 * min(resources.wait, 3) - 0.01 * (goal.stake - resources.cost)
    if resources.effort == 0.0 and resources.wait == 0 and goal.wait == 0:
        return goal.stake - resources.cost
    chance = chance_within(bot, goal.deadline, resources.wait, resources.effort, 0.0)
    goal.rank += 100.0 if chance < 0.1 else 0.5 + bot.weights.urgency * (goal.deadline - goal.decay)
    return chance * (goal.stake - resources.cost)


@jit
def look_at(state: State, rules: Rules, bot: Bot, order: int, phases: int) -> float:
    """Make a card the scratch goal. Returns what it gains, over failing it, if it stays in hand."""
    weights, card, goal = bot.weights, rules.orders[order], bot.goals[SCRATCH_GOAL]
    set_goal(state, rules, bot, goal, order, card.row, phases)
    cost = weights.hand_die * card.count
    cost -= weights.hazelnut_last * int(rules.order_cards.decks[order] == Deck.HAZELNUT)
    return weights.hand_chance * goal.stake - cost


@jit
def next_card(state: State, rules: Rules, bot: Bot) -> int:
    """The card that gains most by being laid out at the next income, and not later; `NOTHING` if that is far off."""
    hand = state.players[bot.values.seat].hand
    if hand.count == 0 or bot.values.to_income >= bot.weights.horizon:
        return NOTHING
    best, choice = NEVER, hand.cards[0]
    for index in range(hand.count if hand.count > 1 else 0):
        kept = look_at(state, rules, bot, hand.cards[index], 1)
        gain = rank_goal(bot, rules, SCRATCH_GOAL) - kept
        if gain > best:
            best, choice = gain, hand.cards[index]
    return choice


@jit
def enqueue(position: Position, bot: Bot) -> None:
    """Put the next goal in its place in the queue."""
    index = place = position.queue.count
    while place > 0 and bot.goals[position.queue.goals[place - 1]].rank > bot.goals[index].rank:
        position.queue.goals[place] = position.queue.goals[place - 1]
        place -= 1
    position.queue.goals[place] = index
    position.queue.count += 1


@jit
def queue_card(position: Position, state: State, rules: Rules, bot: Bot, card: int) -> None:
    """A card from the hand comes after the laid-out orders."""
    goal = bot.goals[position.queue.count]
    set_goal(state, rules, bot, goal, card, rules.orders[card].row, int(state.step > Step.FIRST_LAY_OUT))
    goal.rank = 10.0 + goal.wait
    enqueue(position, bot)


@jit
def queue_goals(state: State, rules: Rules, bot: Bot) -> None:
    """The laid-out orders, nearest first, and then `bot.next_card`."""
    player, position = state.players[bot.values.seat], bot.position
    dropped = int(state.step == Step.LAY_OUT)  # At income, orders have dropped before the phase counts as over.
    position.queue.count = 0
    for index in range(min(player.laid_out.count, MOST_PLANNED - 1)):
        order = player.laid_out.cards[index]
        set_goal(state, rules, bot, bot.goals[index], order, max(0, state.order_rows[order] - dropped), 0)
        bot.goals[index].rank = 0.0
        if player.laid_out.count > 1:
            rank_goal(bot, rules, index)
        enqueue(position, bot)
    if bot.next_card != NOTHING:
        queue_card(position, state, rules, bot, bot.next_card)


@jit
def can_glue(stock: Stock) -> bool:
    return stock.owned[Craft.GLUE] > 0 and stock.materials[Gain.GLUE] > 0 and stock.ready[Craft.GLUE] + stock.reuse > 0


@jit
def plan_gluing(resources: Resources, bot: Bot, rules: Rules, plan: Plan) -> float:
    """The gain from gluing spare dice of two colours, just for the points."""
    stock = resources.stock
    gain = rules.glue_vp - craft_cost(resources, bot, Craft.GLUE) - bot.values.die
    dice = stock.kinds & ~resources.future_dice if gain > 0.0 else 0
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        partners = glue_partners(stock, die) & ~resources.future_dice & ~(255 << 8 * colour_of(die))
        if partners:
            resources.goal = NO_GOAL
            add_task(resources, plan, Craft.GLUE, action_of(Action.WORK, lowest(partners), die))
            return gain
    return 0.0


@jit
def evaluate_goal(resources: Resources, bot: Bot, plan: Plan, before: float) -> float:
    """Count the goal just planned by the chance of finishing it in time. Returns that, or 0 if it does not pay."""
    weights, values, goal, effort = bot.weights, bot.values, bot.goals[resources.goal], resources.effort
    wait = max(goal.wait, resources.wait)
    chance = chance_within(bot, goal.deadline, wait, effort, before)
    late = weights.lateness * (chance - chance_within(bot, goal.due, wait, effort, before))
    cost = resources.cost + weights.waiting * wait
    cost += effort * weights.congestion * before
    cost += weights.open_order * values.fade + weights.open_order_early * values.left
    cost = chance * cost + late * goal.decay
    gain = chance * goal.stake - cost
    plan.missing += effort if goal.wait == 0 else 0.0
    plan.slack += goal.stake - max(0.0, gain)
    if gain <= 0.0:
        chance, cost = 0.0, 0.0
    plan.points += chance * goal.prize - (1.0 - chance) * goal.loss - cost
    plan.blueberries += chance * goal.blueberries
    plan.feasible |= int(chance > LIKELY) << resources.goal
    plan.near |= int(chance > LIKELY and goal.wait == 0 and effort <= weights.prepare) << resources.goal
    plan.close |= int(chance > LIKELY and goal.wait == 0 and effort <= weights.prepare_spare) << resources.goal
    return chance


@jit
def plan_queue(position: Position, bot: Bot, rules: Rules, plan: Plan, jumping: bool) -> int:
    """Plan every goal in the queue. Returns the place of one that could be done now, and so may jump it; or 0."""
    resources, start = copy_of(position.resources), position.resources.stock
    stock, before = resources.stock, 0.0
    plan.points, plan.blueberries, plan.used_pips, plan.taken = 0.0, 0.0, 0, 0
    plan.count, plan.near, plan.close, plan.feasible = 0, 0, 0, 0
    plan.crafts, plan.materials_to_buy, plan.lacking, plan.dice_to_buy = 0, 0, 0, 0
    plan.ready, plan.lacks_fee, plan.rationed, plan.outlay, plan.missing, plan.slack = False, False, 0, 0.0, 0.0, 0.0
    for place in range(position.queue.count):
        index, wanted, untouched, tasks = position.queue.goals[place], 0, copy_of(stock), plan.count
        goal, future_dice, cuttable = bot.goals[index], resources.future_dice, resources.cuttable
        for later in range(place + 1, min(place + 3, position.queue.count)):
            wanted |= rules.orders[bot.goals[position.queue.goals[later]].order].kinds
        plan_goal(resources, bot, rules, plan, index, wanted)
        if goal.wait == 0 and resources.wait == 0 and resources.effort == 0.0:
            plan.lacks_fee |= stock.blueberries < 0
            if stock.blueberries >= 0 and place == 0:
                add_task(resources, plan, NOTHING, action_of(Action.COMPLETE, goal.order))
                overwrite(plan.rest, stock)
                plan.ready = True
                return 0
            if stock.blueberries >= 0 and jumping:
                return place
        plan.materials_to_buy |= resources.materials_to_buy
        plan.lacking |= resources.lacking
        plan.dice_to_buy |= resources.dice_to_buy
        chance = evaluate_goal(resources, bot, plan, before)
        if chance == 0.0:
            overwrite(stock, untouched)
            plan.count, resources.future_dice, resources.cuttable = tasks, future_dice, cuttable
        else:
            outlay = resources.outlay + start.blueberries - stock.blueberries
            plan.outlay += chance * outlay / ((1.0 + before + goal.wait) * (1.0 + before + goal.wait))
            before += resources.effort * min(1.0, 2.0 * chance)
            stock.blueberries = start.blueberries
    if can_glue(stock):
        plan.points += plan_gluing(resources, bot, rules, plan)
    plan.used_pips = start.pips - stock.pips
    plan.taken = start.kinds & ~stock.kinds
    return 0


@jit
def make_plan(position: Position, bot: Bot, rules: Rules, plan: Plan) -> None:
    """A goal that could be done now goes to the front of the queue, and the plan starts again."""
    goals = position.queue.goals
    for jumping in (True, False):
        place = plan_queue(position, bot, rules, plan, jumping)
        if place == 0:
            return
        for later in range(place, 0, -1):
            goals[later], goals[later - 1] = goals[later - 1], goals[later]
