"""The bot's choice at each kind of decision. It may be given only some of the legal moves."""

from sims.core import NOTHING, Moves, action_of, jit, parts_of
from sims.games.woodcraft.bot.mind import BLADE, NEVER, Bot, Task
from sims.games.woodcraft.bot.planner import SPARE, appraise, card_rank, margin_of, purse, think
from sims.games.woodcraft.bot.survey import best_action, best_tile, survey
from sims.games.woodcraft.bot.trials import gain_from, tool_worth
from sims.games.woodcraft.codes import (
    COLOURS,
    SIX,
    Action,
    Craft,
    Gain,
    Measure,
    Step,
    Verb,
    has,
    pips_of,
)
from sims.games.woodcraft.free_actions import outcomes, workable
from sims.games.woodcraft.rounds import marketing_space
from sims.games.woodcraft.state import Rules, State


@jit
def listed(moves: Moves, move: int) -> bool:
    for index in range(moves.count):
        if moves.actions[index] == move:
            return True
    return False


@jit
def is_due(state: State, rules: Rules, bot: Bot, task: Task) -> bool:
    """A ready order is completed at once. Other work waits until putting it off would waste a tree, tile or helper."""
    plan, stock = bot.plan, state.players[state.to_move].stock
    if has(plan.ready, task.job):
        return True
    if task.craft == BLADE:
        return has(plan.alive, task.job)
    if not state.turn.moved:
        return False
    if task.craft == NOTHING:
        return has(plan.alive, task.job)
    if (task.craft == Craft.SAW or task.craft == Craft.CUT) and stock.count >= rules.pile_limit:
        return False
    if task.craft >= Craft.ADJUST:
        return has(plan.near, task.job)
    expiring = bot.values.to_income == 0 and (stock.ready[task.craft] > 0 or bot.values.left == 0)
    if task.job == SPARE:
        return expiring or (stock.ready[task.craft] > 0 and not has(plan.crafts, task.craft))
    return expiring and has(plan.alive, task.job)


@jit
def moment_of(state: State) -> int:
    """Counts up by one with each free action of a turn."""
    return (state.round_number << 8) + state.turn.free_actions


@jit
def start_task(state: State, moves: Moves, bot: Bot, index: int) -> int:
    """The move that starts a task, or `NOTHING` if that is not possible."""
    stock, task = state.players[state.to_move].stock, bot.plan.tasks[index]
    verb, first, second = parts_of(task.move)
    crafted = task.craft != NOTHING and task.craft != BLADE
    move = action_of(Verb.CRAFT, task.craft) if crafted else task.move
    if not listed(moves, move):
        return NOTHING
    if crafted:
        if not (has(workable(stock, task.craft), first) and has(outcomes(stock, task.craft, first), second)):
            return NOTHING
        bot.work = task.move
    if has(bot.plan.ready, task.job) and verb != Verb.COMPLETE and index + 1 < bot.plan.count:
        bot.task, bot.resume = index + 1, moment_of(state) + int(task.craft != BLADE)
    return move


@jit
def next_task(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The move that starts the first task which is due and possible, or `NOTHING`."""
    for index in range(bot.plan.count):
        move = start_task(state, moves, bot, index) if is_due(state, rules, bot, bot.plan.tasks[index]) else NOTHING
        if move != NOTHING:
            return move
    for colour in range(COLOURS if bot.values.left == 0 else 0):  # A tree will grow no more, and may be sold.
        if listed(moves, action_of(Verb.HARVEST, colour)):
            return action_of(Verb.HARVEST, colour)
    return NOTHING


@jit
def raise_for_sale(rules: Rules, moves: Moves, bot: Bot, die: int) -> int:
    """The move that starts to add pips to a die that it is about to sell, if that pays; or `NOTHING`."""
    values = bot.values
    best, choice = 0.0, NOTHING
    for craft in range(Craft.SPLICE_1, Craft.ADJUST + 1):
        pips = 1 if craft == Craft.ADJUST else craft
        usable = pips_of(die) + pips <= SIX and bot.bench.stock.ready[craft] > 0 and not has(bot.plan.crafts, craft)
        if usable and listed(moves, action_of(Verb.CRAFT, craft)):
            gain = (rules.sell_prices[die + pips] - rules.sell_prices[die]) * values.units[Gain.BLUEBERRIES]
            gain -= values.uses[craft] + (0.0 if craft == Craft.ADJUST else values.units[Gain.SCRAPWOOD])
            if gain > best:
                best, choice, bot.work = gain, action_of(Verb.CRAFT, craft), action_of(Verb.WORK, die, die + pips)
    return choice


@jit
def choose_on_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """Tasks first, then the wheel, and last an extra action if it is worth its lanterns."""
    task = next_task(state, rules, moves, bot)
    if task != NOTHING:
        return task
    if state.step == Step.SAWING:
        return Verb.DONE
    if not state.turn.moved:
        move, action = best_tile(state, rules, moves, bot)
        verb, die, _ = parts_of(bot.picks[Action.EXCHANGE])
        if action == Action.EXCHANGE and verb == Verb.SELL_DIE:
            task = raise_for_sale(rules, moves, bot, die)
        return move if task == NOTHING else task
    if state.turn.extra_used or state.players[state.to_move].lanterns < rules.extra_action_lanterns:
        return Verb.DONE
    gain, move = best_action(state, rules, moves, bot, Verb.EXTRA_ACTION)
    price = rules.extra_action_lanterns * bot.values.units[Gain.LANTERN] * bot.weights.extra_action
    return move if gain > price else Verb.DONE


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
def best_single(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The move that gains most by itself."""
    best, choice = -NEVER, moves.actions[0]
    for index in range(moves.count):
        move = moves.actions[index]
        verb, first, second = parts_of(move)
        if verb == Verb.KEEP_ORDER:
            gain = margin_of(state, rules, bot, first)
        elif verb == Verb.PLACE_TOOL:
            gain = tool_worth(state.players[state.to_move], rules, bot, first, second)
        elif verb == Verb.LAY_OUT:
            gain = -card_rank(state, rules, bot, first)
        else:
            gain = gain_from(state, rules, bot, move, NOTHING)[0]
        if gain > best:
            best, choice = gain, move
    return choice


@jit
def intended(state: State, moves: Moves, bot: Bot, step: int) -> int:
    """The move that it has already settled on, so that it need not plan again; or `NOTHING`."""
    if step == Step.CRAFTING:
        return bot.work
    if step == Step.TURN and bot.resume == moment_of(state):
        return start_task(state, moves, bot, bot.task)
    action, picks = state.picking.action, state.picking.picks
    if step == Step.PICKING and bot.survey_round == state.round_number and has(bot.weighed, action):
        if picks == 0:
            return bot.picks[action]
        if action <= Action.MATERIALS:  # After any other first pick, there is something new to weigh.
            return bot.seconds[action]
    return NOTHING


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    step = NOTHING if state.pending_count else state.step
    choice = intended(state, moves, bot, step)
    if listed(moves, choice):
        return choice
    appraise(state, rules, bot)
    if parts_of(moves.actions[0])[0] != Verb.PLACE_TOOL:
        think(state, rules, bot)
    if step == Step.TURN or step == Step.SAWING:
        choice = choose_on_turn(state, rules, moves, bot)
    elif step == Step.ACTION:
        choice = best_action(state, rules, moves, bot, Verb.PERFORM)[1]
    elif step == Step.PICKING and state.picking.picks == 0:
        survey(state, rules, bot, 1 << state.picking.action)
        choice = bot.picks[state.picking.action]
    elif step == Step.MARKETING:
        choice = Verb.ADVERTISE if should_advertise(state, rules, bot) else Verb.DONE
    return choice if listed(moves, choice) else best_single(state, rules, moves, bot)
