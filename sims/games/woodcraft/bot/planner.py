"""Plans the orders one after another from one stock, and so puts a worth on a position."""

from sims.core import NOTHING, action_of, clear, copy_of, jit, mix, overwrite
from sims.games.woodcraft.bot.mind import MOST_PLANNED, NEVER, Bench, Bot, Job, Plan
from sims.games.woodcraft.bot.routes import craft_cost, fetch, note, take_material
from sims.games.woodcraft.bot.values import entry_worth, revalue, worth
from sims.games.woodcraft.codes import (
    COLOURS,
    DIE_CODES,
    MATERIALS,
    Craft,
    Deck,
    Gain,
    Measure,
    Step,
    Verb,
    colour_of,
)
from sims.games.woodcraft.rounds import marketing_space
from sims.games.woodcraft.state import Player, Rules, State, Stock
from sims.games.woodcraft.stock import glue_partners, lowest, remove_die

SPARE = 15
"""The job of a task that serves no order."""
USEFUL_MATERIALS = 3


@jit
def plan_job(bench: Bench, bot: Bot, rules: Rules, plan: Plan, index: int, wanted: int) -> None:
    """Fill one order from the bench, sparing the dice in the mask `wanted`. The bench is left with the bill."""
    job, stock = bot.jobs[index], bench.stock
    order, count, pips = rules.orders[job.order], stock.count, stock.pips
    bench.job, bench.patience = index, job.deadline
    bench.cost, bench.effort, bench.wait, bench.outlay = 0.0, 0.0, 0, 0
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


@jit
def chance_within(bot: Bot, turns: int, wait: int, effort: float, before: float) -> float:
    """How likely a job is done in `turns`, with `effort` actions of its own after those of the jobs `before` it."""
    spare = turns - before - effort + bot.weights.grace
    if turns < max(1, wait) or spare <= 0.0:
        return 0.0
    return spare * spare / (spare * spare + abs(bot.weights.risk) * effort + 0.02)


@jit
def goods_worth(bench: Bench, bot: Bot) -> float:
    stock, values = bench.stock, bot.values
    total = values.die * stock.count + values.pip * stock.pips
    for colour in range(COLOURS):
        total += values.trees[stock.trees[colour]]
    for material in range(MATERIALS):
        held = stock.materials[material]
        total += values.units[material] * (0.7 * min(held, USEFUL_MATERIALS) + 0.3 * min(held, 2 * USEFUL_MATERIALS))
    return total


@jit
def can_glue(stock: Stock) -> bool:
    return stock.owned[Craft.GLUE] > 0 and stock.materials[Gain.GLUE] > 0 and stock.ready[Craft.GLUE] + stock.reuse > 0


@jit
def plan_gluing(bench: Bench, bot: Bot, rules: Rules, plan: Plan) -> float:
    """The gain from gluing spare dice of two colours, just for the points."""
    stock = bench.stock
    gain = rules.glue_vp - craft_cost(bench, bot, Craft.GLUE) - bot.values.die
    dice = stock.kinds & ~bench.unreal if gain > 0.0 else 0
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        partners = glue_partners(stock, die) & ~bench.unreal & ~(255 << 8 * colour_of(die))
        if partners:
            bench.job = SPARE
            note(bench, plan, Craft.GLUE, action_of(Verb.WORK, lowest(partners), die))
            return gain
    return 0.0


@jit
def make_plan(position: Bench, bot: Bot, rules: Rules, plan: Plan) -> None:
    """Plan every job in the queue, and weigh each by the chance of finishing it in time."""
    bench, weights = copy_of(position), bot.weights
    stock = bench.stock
    plan.count, plan.ready, plan.near, plan.alive, plan.crafts = 0, 0, 0, 0, 0
    plan.goods, plan.expected, plan.outlay, plan.missing = goods_worth(bench, bot), 0.0, 0.0, 0.0
    plan.slack = 0.0
    total, before, held, cash = 0.0, 0.0, stock.count, stock.blueberries
    for place in range(bench.jobs):
        index, wanted, count = bench.queue[place], 0, stock.count
        job = bot.jobs[index]
        for later in range(place + 1, min(place + 3, bench.jobs)):
            wanted |= rules.orders[bot.jobs[bench.queue[later]].order].kinds
        stock.blueberries = cash
        plan_job(bench, bot, rules, plan, index, wanted)
        if job.wait == 0 and bench.wait == 0 and bench.effort == 0.0 and stock.blueberries >= 0:
            note(bench, plan, NOTHING, action_of(Verb.COMPLETE, job.order))
            plan.ready |= 1 << index
            fees = (cash - stock.blueberries) * bot.values.units[Gain.BLUEBERRIES]  # They are paid from the cash.
            total += job.prize - bench.cost + fees
            cash = stock.blueberries + job.blueberries
            held -= count - stock.count
            bench.sawn = bench.loose != 0
            continue
        wait = max(job.wait, bench.wait)
        plan.missing += bench.effort if job.wait == 0 else 0.0
        chance = chance_within(bot, job.deadline, wait, bench.effort, before)
        late = chance - chance_within(bot, job.due, wait, bench.effort, before)
        berries = job.blueberries * bot.values.units[Gain.BLUEBERRIES]
        gain = chance * (weights.promise * (job.prize + berries) - bench.cost) - late * job.decay
        plan.slack += job.prize + berries - max(0.0, gain)
        if gain > 0.0:
            total += gain - chance * berries
            plan.expected += chance * job.blueberries
            plan.outlay += chance * (bench.outlay + cash - stock.blueberries) / (1.0 + before + job.wait) ** 2
            plan.alive |= int(chance > 0.3) << index
            plan.near |= int(chance > 0.3 and job.wait == 0 and bench.effort <= weights.prepare) << index
            before += bench.effort * min(1.0, 2.0 * chance)
    if can_glue(stock):
        total += plan_gluing(bench, bot, rules, plan)
    plan.worth, plan.cash, plan.held, plan.spare = total, cash, held, stock.count
    plan.spare_kinds, plan.errands = stock.kinds & ~bench.unreal, bench.errands
    plan.lacking, plan.wanting = bench.lacking, bench.wanting


@jit
def crowding(rules: Rules, bot: Bot, plan: Plan, more: int) -> float:
    """The cost of a full pile, with this many more spare dice than the plan has."""
    spare, excess = plan.spare + more, max(0, plan.held + more - rules.pile_limit)
    return bot.values.fade * (bot.weights.clutter * spare * spare + bot.weights.overflow * excess)


@jit
def purse(player: Player, rules: Rules, bot: Bot, plan: Plan, cash: int) -> float:
    """What blueberries are worth: little beyond what can still be spent, and more while the plan is short of them."""
    weights, values, scrap = bot.weights, bot.values, bot.values.scrap
    if values.left == 0:
        space = marketing_space(player, rules)
        gain = rules.marketing_vp[space] + values.pulls[Measure.MARKETING] - scrap * rules.marketing_prices[space]
        return scrap * cash + (max(0.0, gain) if cash >= rules.marketing_prices[space] else 0.0)
    total = cash + plan.expected
    useful = min(total, values.spendable + plan.outlay)
    short = max(0.0, weights.reserve * values.left + weights.reserve_planned * plan.outlay - cash)
    return values.units[Gain.BLUEBERRIES] * useful + scrap * (total - useful) - weights.shortage * short


@jit
def describe(state: State, rules: Rules, bot: Bot, job: Job, order: int, row: int, phases: int) -> None:
    """Fill in a job for an order that will be laid out in `row` after this many income phases."""
    values, card, last = bot.values, rules.orders[order], rules.income_count - 1
    job.order, job.blueberries = order, 0
    job.prize = values.order + values.failure + values.rows[row]
    for index in range(card.reward.count):
        if card.reward.kinds[index] == Gain.BLUEBERRIES:
            job.blueberries += card.reward.amounts[index]
        else:
            job.prize += entry_worth(values, card.reward.kinds[index], card.reward.amounts[index])
    if rules.order_box.decks[order] == Deck.HAZELNUT:
        job.prize += max(values.contract, worth(values, card.alternative))
    job.decay = values.rows[row] - values.rows[min(row + 1, rules.row_count - 1)]
    first = state.incomes + phases
    job.wait = rules.income_rounds[min(last, first - 1)] - state.round_number + 1 if phases else 0
    job.due = rules.income_rounds[min(last, first)] - state.round_number
    job.deadline = rules.income_rounds[min(last, first + rules.row_count - 1 - row)] - state.round_number


@jit
def rank_job(position: Bench, bot: Bot, rules: Rules, index: int) -> tuple[float, float]:
    """Rank a job by the actions that it would need with the whole stock to itself. Returns its cost and chance then."""
    bench, job = copy_of(position), bot.jobs[index]
    plan_job(bench, bot, rules, bot.trial, index, 0)
    job.rank = bench.effort + 0.3 * min(bench.wait, 3) - 0.01 * (job.prize - bench.cost)
    if bench.effort == 0.0 and bench.wait == 0:
        return bench.cost, 1.0
    chance = chance_within(bot, job.deadline, bench.wait, bench.effort, 0.0)
    job.rank += 100.0 if chance < 0.1 else 0.5 + bot.weights.urgency * (job.deadline - job.decay)
    return bench.cost, chance


@jit
def margin_of(state: State, rules: Rules, bot: Bot, order: int) -> float:
    """By how much an order's reward would exceed its cost, if it had the whole stock to itself."""
    job = bot.jobs[bot.bench.jobs]
    describe(state, rules, bot, job, order, rules.orders[order].row, 0)
    cost, chance = rank_job(bot.bench, bot, rules, bot.bench.jobs)
    return chance * (job.prize + job.blueberries * bot.values.units[Gain.BLUEBERRIES] - cost)


@jit
def enqueue(bench: Bench, bot: Bot) -> None:
    """Put the next job in its place in the queue."""
    index = place = bench.jobs
    while place > 0 and bot.jobs[bench.queue[place - 1]].rank > bot.jobs[index].rank:
        bench.queue[place] = bench.queue[place - 1]
        place -= 1
    bench.queue[place] = index
    bench.jobs += 1


@jit
def card_rank(state: State, rules: Rules, bot: Bot, order: int) -> float:
    """Of the cards in its hand, it lays out the lowest in rank first: the nearest to done."""
    job = bot.jobs[bot.bench.jobs]
    describe(state, rules, bot, job, order, rules.orders[order].row, 0)
    job.deadline = rules.rounds
    rank_job(bot.bench, bot, rules, bot.bench.jobs)
    return job.rank + (bot.weights.hazelnut_last if rules.order_box.decks[order] == Deck.HAZELNUT else 0.0)


@jit
def next_card(state: State, rules: Rules, bot: Bot) -> int:
    hand = state.players[state.to_move].hand
    best, lowest_rank = hand.cards[0], NEVER
    for index in range(hand.count if hand.count > 1 else 0):
        rank = card_rank(state, rules, bot, hand.cards[index])
        if rank < lowest_rank:
            best, lowest_rank = hand.cards[index], rank
    return best


@jit
def queue_jobs(state: State, rules: Rules, bot: Bot) -> None:
    """The laid-out orders, nearest first, and then the card that it will lay out next."""
    player, bench = state.players[state.to_move], bot.bench
    for index in range(min(player.laid_out.count, MOST_PLANNED)):
        order = player.laid_out.cards[index]
        describe(state, rules, bot, bot.jobs[index], order, state.order_rows[order], 0)
        bot.jobs[index].rank = 0.0
        if player.laid_out.count > 1:
            rank_job(bench, bot, rules, index)
        enqueue(bench, bot)
    if player.hand.count and bench.jobs < MOST_PLANNED and bot.values.to_income < bot.weights.horizon:
        if bot.card_stamp != state.round_number + (player.hand.count << 5):
            bot.card_stamp = state.round_number + (player.hand.count << 5)
            bot.next_card = next_card(state, rules, bot)
        job = bot.jobs[bench.jobs]
        describe(state, rules, bot, job, bot.next_card, rules.orders[bot.next_card].row, 1)
        job.rank = 10.0 + job.wait
        enqueue(bench, bot)


@jit
def stamp_of(state: State, player: Player, most_fees: int) -> int:
    """A number that changes whenever the plan would. Blueberries beyond `most_fees` change nothing in it."""
    stock = player.stock
    goods = stock.kinds + (stock.pips << 24) + (stock.count << 34) + (min(stock.blueberries, most_fees) << 42)
    tokens = stock.materials[0] + (stock.materials[1] << 10) + (stock.materials[2] << 20) + (stock.reuse << 30)
    cards = player.laid_out.count + (player.hand.count << 8) + (state.turn.free_actions << 12)
    return mix(mix(mix(goods, tokens), cards + (int(state.step == Step.SAWING) << 20)), standing_of(state, player))


@jit
def standing_of(state: State, player: Player) -> int:
    """A number that changes whenever the values would by much."""
    return state.round_number + (player.staffed << 5) + (player.improvements << 17)


@jit
def replan(state: State, rules: Rules, bot: Bot) -> None:
    player, bench = state.players[state.to_move], bot.bench
    bot.resume = 0
    clear(bench)
    overwrite(bench.stock, player.stock)
    if state.step == Step.SAWING:
        bench.sawn = True
        for die in range(DIE_CODES):
            bench.loose |= int(state.turn.pieces[die] > 0) << die
    queue_jobs(state, rules, bot)
    make_plan(bench, bot, rules, bot.plan)
    if player.laid_out.count == 1:  # A lone order was not ranked, but a new one must be queued against it.
        bot.jobs[0].rank = bot.plan.missing + 0.5


@jit
def appraise(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the values up to date."""
    standing = standing_of(state, state.players[state.to_move])
    if bot.values.stamp != standing:
        revalue(state, rules, bot.weights, bot.values)
        bot.values.stamp = standing


@jit
def think(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the bench and the plan up to date."""
    player, bench, plan, values = state.players[state.to_move], bot.bench, bot.plan, bot.values
    stamp = stamp_of(state, player, values.fees[Craft.ADJUST] + values.fees[Craft.RECOLOUR] + values.fees[Craft.CUT])
    if stamp != bot.planned:
        bot.planned = stamp
        replan(state, rules, bot)
    plan.cash += player.stock.blueberries - bench.stock.blueberries
    bench.stock.blueberries = player.stock.blueberries
    plan.holdings = plan.goods - crowding(rules, bot, plan, 0) + purse(player, rules, bot, plan, plan.cash)
