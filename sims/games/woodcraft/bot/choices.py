"""The bot's choice at each kind of decision."""

from sims.core import NOTHING, Moves, copy_of, jit, offer
from sims.games.woodcraft.actions import offer_picks
from sims.games.woodcraft.bot.mind import BLADE, NEVER, Bot, Task
from sims.games.woodcraft.bot.planner import SPARE, describe, next_card, purse, rank_job, think
from sims.games.woodcraft.bot.trials import gain_from, gain_of, try_reward
from sims.games.woodcraft.bot.values import worth
from sims.games.woodcraft.codes import (
    ACTIONS,
    COLOURS,
    QUADRANTS,
    Action,
    Craft,
    Gain,
    Measure,
    Step,
    Verb,
    colour_of,
    has,
    move_of,
    parts_of,
)
from sims.games.woodcraft.free_actions import outcomes, workable
from sims.games.woodcraft.rounds import marketing_space
from sims.games.woodcraft.state import Reward, Rules, State


@jit
def listed(moves: Moves, move: int) -> bool:
    for index in range(moves.count):
        if moves.actions[index] == move:
            return True
    return False


@jit
def can_follow(rules: Rules, leader: int, follower: int) -> bool:
    """Whether one action allows these two picks, in this order."""
    verb, first, _ = parts_of(leader)
    next_verb, second, _ = parts_of(follower)
    if verb == Verb.SELL_DIE:
        return next_verb == Verb.BUY_SIX and second != colour_of(first)
    if verb == Verb.BUY_LOT:
        return rules.lots[first].material != rules.lots[second].material
    return leader != follower


@jit
def list_candidates(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """An action's first picks, but each helper on the best space only."""
    candidates = bot.candidates
    candidates.count = 0
    offer_picks(state, rules, candidates, action)
    if action == Action.HELPER:
        best, kept = -NEVER, 0
        for index in range(candidates.count):
            move = candidates.actions[index]
            bonus = worth(bot.values, rules.space_rewards[parts_of(move)[2]])
            if bonus > best:
                best, kept = bonus, 0
            if bonus == best:
                candidates.actions[kept] = move
                kept += 1
        candidates.count = kept


@jit
def weigh_action(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """Find an action's gain and first pick: the best pick alone, or the best that can lead with one to follow it."""
    candidates, singles = bot.candidates, bot.singles
    list_candidates(state, rules, bot, action)
    best, pick, leader = -NEVER, NOTHING, NOTHING
    for index in range(candidates.count):
        move = candidates.actions[index]
        singles[index] = gain_from(state, rules, bot, move, NOTHING)[0]
        if singles[index] > best:
            best, pick = singles[index], move
        verb = parts_of(move)[0]
        leads = verb != Verb.BUY_SIX and verb != Verb.PLANT and verb != Verb.HIRE and verb != Verb.INSTALL
        if leads and (leader == NOTHING or singles[index] > singles[leader]):
            leader = index
    for colour in range(COLOURS if action == Action.EXCHANGE else 0):
        if not listed(candidates, move_of(Verb.BUY_SIX, colour, 0)):  # A sale may pay for it.
            singles[candidates.count] = 0.0
            offer(candidates, move_of(Verb.BUY_SIX, colour, 0))
    for index in range(0 if leader == NOTHING else candidates.count):
        first, second = candidates.actions[leader], candidates.actions[index]
        if singles[index] > bot.weights.follow and can_follow(rules, first, second):
            gain, affordable = gain_from(state, rules, bot, first, second)
            if affordable and gain > best:
                best, pick = gain, first
    bot.gains[action], bot.picks[action] = best + bot.values.likes[action], pick


@jit
def survey(state: State, rules: Rules, bot: Bot) -> None:
    """Weigh all seven actions, and declining."""
    for action in range(ACTIONS):
        weigh_action(state, rules, bot, action)
    player, plan = state.players[state.to_move], bot.plan
    richer = purse(player, rules, bot, plan, plan.cash + rules.decline_blueberries)
    bot.gains[Action.BLUEBERRIES] = richer - purse(player, rules, bot, plan, plan.cash)
    bot.surveyed, bot.survey_round = bot.planned, state.round_number


@jit
def bonus_gain(state: State, rules: Rules, bot: Bot, reward: Reward) -> float:
    if reward.count == 0:
        return 0.0
    bench = copy_of(bot.bench)
    try_reward(bench, bot, reward)
    return gain_of(bench, state.players[state.to_move], rules, bot)


@jit
def best_tile(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The tile whose bonuses and action gain most, where a lantern can stand in for the action."""
    instead = bot.gains[Action.BLUEBERRIES]
    for action in range(ACTIONS if state.players[state.to_move].lanterns else 0):
        instead = max(instead, bot.gains[action] - bot.values.units[Gain.LANTERN])
    best, choice, known_lag, saw = -NEVER, moves.actions[0], NOTHING, 0.0
    for index in range(moves.count):
        verb, tile, _ = parts_of(moves.actions[index])
        if verb == Verb.MOVE_TILE:
            quadrant = state.quadrants[tile]
            if state.arrow - quadrant != known_lag:
                known_lag = state.arrow - quadrant
                saw = bonus_gain(state, rules, bot, rules.saw[known_lag][0])
                saw = max(saw, bonus_gain(state, rules, bot, rules.saw[known_lag][1]))
            gain = max(instead, bot.gains[tile]) + saw
            if quadrant > 0:
                gain += bonus_gain(state, rules, bot, rules.rim[quadrant % QUADRANTS][state.slots[tile]])
            if gain > best:
                best, choice = gain, moves.actions[index]
    return choice


@jit
def best_action(state: State, moves: Moves, bot: Bot, wanted: int) -> tuple[float, int]:
    """The best move with the verb `wanted`, less the lantern that another tile's action costs."""
    best, choice = -NEVER, moves.actions[0]
    for index in range(moves.count):
        verb, action, _ = parts_of(moves.actions[index])
        if verb == wanted:
            borrowed = verb == Verb.PERFORM and action != state.turn.tile and action != Action.BLUEBERRIES
            gain = bot.gains[action] - (bot.values.units[Gain.LANTERN] if borrowed else 0.0)
            if gain > best:
                best, choice = gain, moves.actions[index]
    return best, choice


@jit
def is_due(state: State, rules: Rules, bot: Bot, task: Task) -> bool:
    """A ready order is completed at once. Other work waits until putting it off would waste a tree, tile or helper."""
    plan = bot.plan
    if has(plan.ready, task.job):
        return True
    cuts = task.craft == Craft.SAW or task.craft == Craft.CUT or task.craft == BLADE
    if cuts and state.players[state.to_move].stock.count >= rules.pile_limit and task.craft != BLADE:
        return False
    if task.craft == BLADE:
        return has(plan.alive, task.job)
    if not state.turn.moved:
        return False
    if task.craft == NOTHING:
        return has(plan.alive, task.job)
    if task.craft >= Craft.ADJUST:
        return has(plan.near, task.job)
    expiring = state.players[state.to_move].stock.ready[task.craft] > 0 or bot.values.left == 0
    return bot.values.to_income == 0 and expiring and (task.job == SPARE or has(plan.alive, task.job))


@jit
def next_task(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The move that starts the first task which is due and possible, or `NOTHING`."""
    stock = state.players[state.to_move].stock
    for index in range(bot.plan.count):
        task = bot.plan.tasks[index]
        if not is_due(state, rules, bot, task):
            continue
        if task.craft == NOTHING or task.craft == BLADE:
            if listed(moves, task.move):
                return task.move
        elif listed(moves, move_of(Verb.CRAFT, task.craft, 0)):
            _, first, second = parts_of(task.move)
            if has(workable(stock, task.craft), first) and has(outcomes(stock, task.craft, first), second):
                bot.work = task.move
                return move_of(Verb.CRAFT, task.craft, 0)
    return NOTHING


@jit
def best_single(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    best, choice = -NEVER, moves.actions[0]
    for index in range(moves.count):
        gain = gain_from(state, rules, bot, moves.actions[index], NOTHING)[0]
        if gain > best:
            best, choice = gain, moves.actions[index]
    return choice


@jit
def best_order(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The dealt order to keep: the one whose reward exceeds its cost by most."""
    best, choice, index = -NEVER, moves.actions[0], bot.bench.jobs
    job = bot.jobs[index]
    for place in range(moves.count):
        order = parts_of(moves.actions[place])[1]
        describe(state, rules, bot, job, order, rules.orders[order].row, 0)
        gain = job.prize + job.blueberries * bot.values.units[Gain.BLUEBERRIES] - rank_job(bot.bench, bot, rules, index)
        if gain > best:
            best, choice = gain, moves.actions[place]
    return choice


@jit
def should_advertise(state: State, rules: Rules, bot: Bot) -> bool:
    player, plan, values = state.players[state.to_move], bot.plan, bot.values
    space = marketing_space(player, rules)
    price, gain = rules.marketing_prices[space], rules.marketing_vp[space] + values.pulls[Measure.MARKETING]
    if values.left == 0:
        return gain * rules.leftover_divisor > price
    gain += bot.weights.marketing + bot.weights.marketing_early * values.left
    return gain + purse(player, rules, bot, plan, plan.cash - price) > purse(player, rules, bot, plan, plan.cash)


@jit
def choose_on_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """Tasks first, then the wheel, and last an extra action if it is worth its lanterns."""
    player = state.players[state.to_move]
    if state.step == Step.ACTION:
        outdated = bot.survey_round != state.round_number
    else:
        task = next_task(state, rules, moves, bot)
        if task != NOTHING:
            return task
        no_extra = state.turn.extra_used or player.lanterns < rules.extra_action_lanterns
        if state.step == Step.SAWING or (state.turn.moved and no_extra):
            return Verb.DONE
        outdated = bot.surveyed != bot.planned
    if outdated:
        survey(state, rules, bot)
    if not state.turn.moved:
        return best_tile(state, rules, moves, bot)
    gain, move = best_action(state, moves, bot, Verb.PERFORM if state.step == Step.ACTION else Verb.EXTRA_ACTION)
    if state.step == Step.ACTION or gain > rules.extra_action_lanterns * bot.values.units[Gain.LANTERN]:
        return move
    return Verb.DONE


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    step = NOTHING if state.pending_count else state.step
    if step == Step.CRAFTING and listed(moves, bot.work):
        return bot.work
    think(state, rules, bot)
    if step == Step.TURN or step == Step.ACTION or step == Step.SAWING:
        return choose_on_turn(state, rules, moves, bot)
    if step == Step.PICKING and state.picking.picks == 0:
        if bot.surveyed != bot.planned:
            weigh_action(state, rules, bot, state.picking.action)
        if listed(moves, bot.picks[state.picking.action]):
            return bot.picks[state.picking.action]
    elif step == Step.MARKETING:
        return Verb.ADVERTISE if should_advertise(state, rules, bot) else Verb.DONE
    elif step == Step.LAY_OUT or step == Step.FIRST_LAY_OUT:
        return move_of(Verb.LAY_OUT, next_card(state, rules, bot), 0)
    elif step == Step.FIRST_ORDERS:
        return best_order(state, rules, moves, bot)
    return best_single(state, rules, moves, bot)
