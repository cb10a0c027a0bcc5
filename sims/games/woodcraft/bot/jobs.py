"""Describes a seat's orders as jobs, and puts them in a queue."""

from sims.core import NOTHING, clear, copy_of, jit
from sims.games.woodcraft.bot.mind import COLOUR_SETS, MOST_JOBS, MOST_PLANNED, NEVER, Bot, Job, Position, Prospect
from sims.games.woodcraft.bot.routes import plan_job
from sims.games.woodcraft.bot.values import entry_worth, worth
from sims.games.woodcraft.codes import MATERIALS, Deck, Gain, Step, colour_of, has
from sims.games.woodcraft.state import Reward, Rules, State

ASIDE = MOST_JOBS
"""The job of a card that is only looked at."""


@jit
def add_reward(job: Job, bot: Bot, reward: Reward) -> None:
    for index in range(reward.count):
        kind, amount = reward.kinds[index], reward.amounts[index]
        if kind == Gain.BLUEBERRIES:
            job.blueberries += amount
        elif kind == Gain.REPUTATION:
            job.steps += amount
        else:
            job.prize += entry_worth(bot.values, kind, amount)


@jit
def describe(state: State, rules: Rules, bot: Bot, job: Job, order: int, row: int, phases: int) -> None:
    """Fill in a job for an order that will be laid out in `row` after this many income phases."""
    values, card, last = bot.values, rules.orders[order], rules.income_count - 1
    job.order, job.row, job.blueberries, job.steps = order, row, 0, 0
    job.claims = int(rules.order_box.decks[order] == Deck.HAZELNUT)
    job.prize = job.claims * worth(values, card.alternative)
    add_reward(job, bot, card.reward)
    add_reward(job, bot, rules.rows[row])
    job.stake = job.prize + values.order + values.on_order + job.blueberries * values.units[Gain.BLUEBERRIES]
    job.stake += (job.steps + values.failure) * values.units[Gain.REPUTATION]
    job.decay = worth(values, rules.rows[row]) - worth(values, rules.rows[min(row + 1, rules.row_count - 1)])
    first = state.incomes + phases
    job.wait = rules.income_rounds[min(last, first - 1)] - state.round_number + 1 if phases else 0
    job.due = rules.income_rounds[min(last, first)] - state.round_number
    job.deadline = rules.income_rounds[min(last, first + rules.row_count - 1 - row)] - state.round_number


@jit
def expect(prospect: Prospect, job: Job, bot: Bot, chance: float) -> None:
    """Count a job that is completed with this chance, and otherwise fails."""
    prospect.worth += chance * job.prize
    prospect.blueberries += chance * job.blueberries
    prospect.steps += chance * job.steps - (1.0 - chance) * bot.values.failure
    prospect.orders += chance
    prospect.claims += chance * job.claims


@jit
def chance_within(bot: Bot, turns: int, wait: int, effort: float, before: float) -> float:
    """How likely a job is done in `turns`, with `effort` actions of its own after those of the jobs `before` it."""
    weights = bot.weights
    spare = weights.pace * turns - weights.queueing * before - effort + weights.grace
    if turns < max(1, wait) or spare <= 0.0:
        return 0.0
    return spare * spare / (spare * spare + abs(weights.risk) * effort + abs(weights.doubt) + 0.01)


@jit
def rank_job(position: Position, bot: Bot, rules: Rules, index: int) -> float:
    """Rank a job by the actions that it would need with the whole stock to itself. Returns its gain then."""
    bench, job = copy_of(position.bench), bot.jobs[index]
    plan_job(bench, bot, rules, bot.trial, index, 0)
    job.rank = bench.effort + 0.3 * min(bench.wait, 3) - 0.01 * (job.stake - bench.cost)
    if bench.effort == 0.0 and bench.wait == 0 and job.wait == 0:
        return job.stake - bench.cost
    chance = chance_within(bot, job.deadline, bench.wait, bench.effort, 0.0)
    job.rank += 100.0 if chance < 0.1 else 0.5 + bot.weights.urgency * (job.deadline - job.decay)
    return chance * (job.stake - bench.cost)


@jit
def margin_of(state: State, rules: Rules, bot: Bot, order: int, phases: int) -> float:
    """What a card would gain, over failing it, if it had the whole stock to itself."""
    describe(state, rules, bot, bot.jobs[ASIDE], order, rules.orders[order].row, phases)
    return rank_job(bot.position, bot, rules, ASIDE)


@jit
def card_cost(rules: Rules, bot: Bot, job: Job) -> float:
    """What a card in hand will cost to complete, whatever the stock is now."""
    weights, card = bot.weights, rules.orders[job.order]
    cost = weights.hand_die * card.count - weights.hazelnut_last * job.claims
    for need in range(card.count):
        cost += weights.hand_price * rules.buy_prices[card.dice[need]]
    for material in range(MATERIALS):
        cost += weights.hand_material * card.materials[material]
    return cost


@jit
def card_worth(rules: Rules, bot: Bot, job: Job) -> float:
    """What a card gains, over failing it, if it stays in hand."""
    return bot.weights.hand_chance * job.stake - card_cost(rules, bot, job)


@jit
def rough_margin(state: State, rules: Rules, bot: Bot, order: int, phases: int) -> float:
    """A quick guess at `margin_of`: by the dice that it holds as they are, or could cut from others."""
    stock, card, job = bot.position.bench.stock, rules.orders[order], bot.jobs[ASIDE]
    describe(state, rules, bot, job, order, card.row, phases)
    fits, left = 0.0, stock.kinds
    for need in range(card.count):
        die = card.dice[need]
        larger = left & 255 << 8 * colour_of(die) & -1 << die
        fits += bot.weights.rough_die * has(left, die) + bot.weights.rough_cut * (larger != 0)
        fits += bot.weights.rough_tree * (stock.trees[colour_of(die)] > 0)
        left &= ~(1 << die)
    return fits + job.stake - card_cost(rules, bot, job)


@jit
def next_card(state: State, rules: Rules, bot: Bot) -> int:
    """The card that gains most by being laid out at the next income, and not later."""
    hand = state.players[state.to_move].hand
    best, choice = -NEVER, hand.cards[0]
    for index in range(hand.count if hand.count > 1 else 0):
        gain = margin_of(state, rules, bot, hand.cards[index], 1) - card_worth(rules, bot, bot.jobs[ASIDE])
        if gain > best:
            best, choice = gain, hand.cards[index]
    return choice


@jit
def enqueue(position: Position, bot: Bot) -> None:
    """Put the next job in its place in the queue."""
    index = place = position.queue.count
    while place > 0 and bot.jobs[position.queue.jobs[place - 1]].rank > bot.jobs[index].rank:
        position.queue.jobs[place] = position.queue.jobs[place - 1]
        place -= 1
    position.queue.jobs[place] = index
    position.queue.count += 1


@jit
def hold_cards(state: State, rules: Rules, bot: Bot, but: int) -> None:
    hand, cards, job = bot.hand, state.players[state.to_move].hand, bot.jobs[ASIDE]
    clear(hand)
    for index in range(cards.count if bot.values.left else 0):
        order = cards.cards[index]
        if order != but:
            describe(state, rules, bot, job, order, rules.orders[order].row, 1)
            expect(hand.prospect, job, bot, bot.weights.hand_chance)
            hand.prospect.worth -= card_cost(rules, bot, job)
            hand.count += 1
            for need in range(rules.orders[order].count):
                for colours in range(COLOUR_SETS):
                    hand.demand[colours] += has(colours, colour_of(rules.orders[order].dice[need]))


@jit
def queue_jobs(state: State, rules: Rules, bot: Bot, card: int) -> None:
    """The laid-out orders, nearest first, and then a card from the hand: `card`, or else the next if that is soon."""
    player, position = state.players[state.to_move], bot.position
    dropped = int(state.step == Step.LAY_OUT)  # At income, orders have dropped before the phase counts as over.
    position.queue.count = 0
    for index in range(min(player.laid_out.count, MOST_PLANNED - 1)):
        order = player.laid_out.cards[index]
        describe(state, rules, bot, bot.jobs[index], order, max(0, state.order_rows[order] - dropped), 0)
        bot.jobs[index].rank = 0.0
        if player.laid_out.count > 1:
            rank_job(position, bot, rules, index)
        enqueue(position, bot)
    if card == NOTHING and player.hand.count and bot.values.to_income < bot.weights.horizon:
        card = next_card(state, rules, bot)
    if card != NOTHING:
        job = bot.jobs[position.queue.count]
        describe(state, rules, bot, job, card, rules.orders[card].row, int(state.step != Step.FIRST_LAY_OUT))
        job.rank = 10.0 + job.wait
        enqueue(position, bot)
    hold_cards(state, rules, bot, card)
