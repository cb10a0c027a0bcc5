"""Plans the jobs one after another from one stock, and weighs each by its chance."""

from sims.core import NOTHING, action_of, clear, copy_of, jit, overwrite
from sims.games.woodcraft.bot.jobs import chance_within, expect
from sims.games.woodcraft.bot.mind import MOST_JOBS, Bench, Bot, Plan, Position
from sims.games.woodcraft.bot.routes import craft_cost, note, plan_job
from sims.games.woodcraft.codes import Craft, Gain, Verb, colour_of
from sims.games.woodcraft.state import Rules, Stock
from sims.games.woodcraft.stock import glue_partners, lowest

SPARE = MOST_JOBS + 1
"""The job of a task that serves no order."""
LIKELY = 0.3
"""It works ahead for a job that has a better chance than this."""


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
def weigh_job(bench: Bench, bot: Bot, plan: Plan, before: float) -> float:
    """Count the job just planned by the chance of finishing it in time. Returns that, or 0 if it is not worth doing."""
    weights, values, job, effort = bot.weights, bot.values, bot.jobs[bench.job], bench.effort
    wait = max(job.wait, bench.wait)
    chance = chance_within(bot, job.deadline, wait, effort, before)
    late = weights.lateness * (chance - chance_within(bot, job.due, wait, effort, before))
    cost = bench.cost + weights.waiting * wait
    cost += effort * (weights.congestion * before + weights.backlog * bot.hand.count)
    cost += weights.open_order * values.fade + weights.open_order_early * values.left
    cost = chance * cost + late * job.decay
    gain = chance * weights.promise * job.stake - cost
    plan.missing += effort if job.wait == 0 else 0.0
    plan.slack += job.stake - max(0.0, gain)
    if gain <= 0.0:
        chance, cost = 0.0, 0.0
    expect(plan.prospect, job, bot, chance * weights.promise)
    plan.prospect.worth -= cost
    plan.alive |= int(chance > LIKELY) << bench.job
    plan.near |= int(chance > LIKELY and job.wait == 0 and effort <= weights.prepare) << bench.job
    plan.close |= int(chance > LIKELY and job.wait == 0 and effort <= weights.prepare_spare) << bench.job
    return chance


@jit
def plan_queue(position: Position, bot: Bot, rules: Rules, plan: Plan, jumping: bool) -> int:
    """Plan every job in the queue. Returns the place of one that could be done now, and so may jump it; or 0."""
    bench, start = copy_of(position.bench), position.bench.stock
    stock, before = bench.stock, 0.0
    clear(plan.prospect)
    plan.count, plan.near, plan.close, plan.alive = 0, 0, 0, 0
    plan.crafts, plan.errands, plan.lacking, plan.wanting = 0, 0, 0, 0
    plan.ready, plan.broke, plan.rationed, plan.outlay, plan.missing, plan.slack = False, False, 0, 0.0, 0.0, 0.0
    for place in range(position.queue.count):
        index, wanted, untouched, tasks = position.queue.jobs[place], 0, copy_of(stock), plan.count
        job, unreal, loose = bot.jobs[index], bench.unreal, bench.loose
        for later in range(place + 1, min(place + 3, position.queue.count)):
            wanted |= rules.orders[bot.jobs[position.queue.jobs[later]].order].kinds
        plan_job(bench, bot, rules, plan, index, wanted)
        if job.wait == 0 and bench.wait == 0 and bench.effort == 0.0:
            plan.broke |= stock.blueberries < 0
            if stock.blueberries >= 0 and place == 0:
                note(bench, plan, NOTHING, action_of(Verb.COMPLETE, job.order))
                overwrite(plan.rest, stock)
                plan.ready = True
                return 0
            if stock.blueberries >= 0 and jumping:
                return place
        plan.errands |= bench.errands
        plan.lacking |= bench.lacking
        plan.wanting |= bench.wanting
        chance = weigh_job(bench, bot, plan, before)
        if chance == 0.0:
            overwrite(stock, untouched)
            plan.count, bench.unreal, bench.loose = tasks, unreal, loose
        else:
            outlay = bench.outlay + start.blueberries - stock.blueberries
            plan.outlay += chance * outlay / ((1.0 + before + job.wait) * (1.0 + before + job.wait))
            before += bench.effort * min(1.0, 2.0 * chance)
            stock.blueberries = start.blueberries
    if can_glue(stock):
        plan.prospect.worth += plan_gluing(bench, bot, rules, plan)
    plan.used_dice, plan.used_pips = start.count - stock.count, start.pips - stock.pips
    plan.taken = start.kinds & ~stock.kinds
    return 0


@jit
def make_plan(position: Position, bot: Bot, rules: Rules, plan: Plan) -> None:
    """A job that could be done now goes to the front of the queue, and the plan starts again."""
    jobs = position.queue.jobs
    for jumping in (True, False):
        place = plan_queue(position, bot, rules, plan, jumping)
        if place == 0:
            return
        for later in range(place, 0, -1):
            jobs[later], jobs[later - 1] = jobs[later - 1], jobs[later]
