"""Plans the orders one after another from one stock, and so puts a worth on a position."""

from sims.core import NOTHING, clear, copy_of, jit, mix, overwrite
from sims.games.woodcraft.bot.mind import MOST_PLANNED, Bench, Bot, Job, Plan
from sims.games.woodcraft.bot.routes import buy, craft_cost, fetch, note, take_material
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
    move_of,
)
from sims.games.woodcraft.rounds import marketing_space
from sims.games.woodcraft.state import Player, Rules, State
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
        elif job.distant:
            buy(bench, bot, plan, die, NOTHING)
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
def plan_gluing(bench: Bench, bot: Bot, rules: Rules, plan: Plan) -> float:
    """The gain from gluing spare dice of two colours, just for the points."""
    stock = bench.stock
    if stock.materials[Gain.GLUE] == 0 or stock.ready[Craft.GLUE] + stock.reuse == 0:
        return 0.0
    gain = rules.glue_vp - craft_cost(bench, bot, Craft.GLUE) - bot.values.die
    dice = stock.kinds & ~bench.unreal if gain > 0.0 else 0
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        partners = glue_partners(stock, die) & ~bench.unreal & ~(255 << 8 * colour_of(die))
        if partners:
            bench.job = SPARE
            note(bench, plan, Craft.GLUE, move_of(Verb.WORK, die, lowest(partners)))
            return gain
    return 0.0


@jit
def make_plan(position: Bench, bot: Bot, rules: Rules, plan: Plan) -> None:
    """Plan every job in the queue, and weigh each by the chance of finishing it in time."""
    bench, weights = copy_of(position), bot.weights
    stock = bench.stock
    plan.count, plan.ready, plan.near, plan.alive, plan.expected, plan.outlay = 0, 0, 0, 0, 0.0, 0.0
    total, before, held, cash = goods_worth(bench, bot), 0.0, stock.count, stock.blueberries
    for place in range(bench.jobs):
        index, wanted, count = bench.queue[place], 0, stock.count
        job = bot.jobs[index]
        for later in range(place + 1, min(place + 3, bench.jobs)):
            wanted |= rules.orders[bot.jobs[bench.queue[later]].order].kinds
        stock.blueberries = cash
        plan_job(bench, bot, rules, plan, index, wanted)
        if job.wait == 0 and bench.wait == 0 and bench.effort == 0.0 and stock.blueberries >= 0:
            note(bench, plan, NOTHING, move_of(Verb.COMPLETE, job.order, 0))
            plan.ready |= 1 << index
            total += job.prize - bench.cost + (cash - stock.blueberries) * bot.values.units[Gain.BLUEBERRIES]
            cash = stock.blueberries + job.blueberries
            held -= count - stock.count
            bench.sawn = bench.loose != 0
            continue
        wait = max(job.wait, bench.wait)
        chance = chance_within(bot, job.deadline, wait, bench.effort, before)
        late = chance - chance_within(bot, job.due, wait, bench.effort, before)
        berries = job.blueberries * bot.values.units[Gain.BLUEBERRIES]
        gain = chance * (weights.promise * (job.prize + berries) - bench.cost) - late * job.decay
        if gain > 0.0:
            total += gain - chance * berries
            plan.expected += chance * job.blueberries
            plan.outlay += chance * (bench.outlay + cash - stock.blueberries) / (1.0 + before + job.wait) ** 2
            plan.alive |= int(chance > 0.3) << index
            plan.near |= int(chance > 0.3 and job.wait == 0 and bench.effort <= weights.prepare) << index
            before += bench.effort * min(1.0, 2.0 * chance)
    if stock.owned[Craft.GLUE]:
        total += plan_gluing(bench, bot, rules, plan)
    total -= weights.clutter * bot.values.fade * stock.count * stock.count
    plan.worth = total - weights.overflow * bot.values.fade * max(0, held - rules.pile_limit)
    plan.cash, plan.errands = cash, bench.errands


@jit
def purse(player: Player, rules: Rules, bot: Bot, plan: Plan, cash: int) -> float:
    """What blueberries are worth: little beyond what can still be spent, and more while the plan is short of them."""
    weights, values, scrap = bot.weights, bot.values, 1.0 / rules.leftover_divisor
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
    job.order, job.blueberries, job.distant = order, 0, phases > 1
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
def rank_job(position: Bench, bot: Bot, rules: Rules, index: int) -> float:
    """Rank a job by the actions that it would need with the whole stock to itself. Returns what it would cost."""
    bench, job = copy_of(position), bot.jobs[index]
    plan_job(bench, bot, rules, bot.trial, index, 0)
    job.rank = bench.effort + 0.3 * min(bench.wait, 3) - 0.01 * (job.prize - bench.cost)
    if bench.effort > 0.0 or bench.wait > 0:
        hopeless = chance_within(bot, job.deadline, bench.wait, bench.effort, 0.0) < 0.1
        job.rank += 100.0 if hopeless else 0.5 + bot.weights.urgency * (job.deadline - job.decay)
    return bench.cost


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
def next_card(state: State, rules: Rules, bot: Bot) -> int:
    """The card of the hand that it would lay out first: the nearest to done."""
    hand, bench = state.players[state.to_move].hand, bot.bench
    best, lowest_rank = hand.cards[0], 0.0
    job = bot.jobs[bench.jobs]
    for index in range(hand.count if hand.count > 1 else 0):
        order = hand.cards[index]
        describe(state, rules, bot, job, order, rules.orders[order].row, 0)
        job.deadline = rules.rounds
        rank_job(bench, bot, rules, bench.jobs)
        rank = job.rank - (bot.weights.hazelnut_first if rules.order_box.decks[order] == Deck.HAZELNUT else 0.0)
        if index == 0 or rank < lowest_rank:
            best, lowest_rank = order, rank
    return best


@jit
def queue_jobs(state: State, rules: Rules, bot: Bot) -> None:
    """The laid-out orders, nearest first, and then the hand, a card for each income phase."""
    player, bench = state.players[state.to_move], bot.bench
    for index in range(min(player.laid_out.count, MOST_PLANNED)):
        order = player.laid_out.cards[index]
        describe(state, rules, bot, bot.jobs[index], order, state.order_rows[order], 0)
        rank_job(bench, bot, rules, index)
        enqueue(bench, bot)
    phases = 1
    for index in range(min(player.hand.count, MOST_PLANNED - bench.jobs)):
        order, job = player.hand.cards[index], bot.jobs[bench.jobs]
        phases += int(order != bot.next_card)
        describe(state, rules, bot, job, order, rules.orders[order].row, 1 if order == bot.next_card else phases)
        job.rank = 10.0 + job.wait
        enqueue(bench, bot)


@jit
def stamp_of(state: State, player: Player) -> int:
    """A number that changes whenever the plan would."""
    stock = player.stock
    goods = stock.kinds + (stock.pips << 24) + (stock.count << 34) + (stock.blueberries << 42)
    tokens = stock.materials[0] + (stock.materials[1] << 10) + (stock.materials[2] << 20) + (stock.reuse << 30)
    cards = player.laid_out.count + (player.hand.count << 8) + (state.turn.free_actions << 12)
    return mix(mix(mix(goods, tokens), cards + (int(state.step == Step.SAWING) << 20)), standing_of(state, player))


@jit
def standing_of(state: State, player: Player) -> int:
    """A number that changes whenever the values would by much."""
    return state.round_number + (player.staffed << 5) + (player.improvements << 17) + (player.contracts << 37)


@jit
def think(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the values, the bench and the plan up to date."""
    player, bench = state.players[state.to_move], bot.bench
    stamp = stamp_of(state, player)
    if stamp == bot.planned:
        return
    bot.planned = stamp
    clear(bench)
    overwrite(bench.stock, player.stock)
    if state.step == Step.SAWING:
        bench.sawn = True
        for die in range(DIE_CODES):
            bench.loose |= int(state.turn.pieces[die] > 0) << die
    if bot.values.stamp != standing_of(state, player):
        bot.values.stamp = standing_of(state, player)
        revalue(state, rules, bot.weights, bot.values)
        bot.next_card = next_card(state, rules, bot)
    queue_jobs(state, rules, bot)
    make_plan(bench, bot, rules, bot.plan)
