"""Chooses free actions: the plan's tasks, what an action needs first, and uses for idle tiles."""

from sims.core import NOTHING, Moves, action_of, jit, parts_of
from sims.games.woodcraft.bot.actions import dearest
from sims.games.woodcraft.bot.lookahead import best_raise, raised_by, raising_cost
from sims.games.woodcraft.bot.memory import BLADE, Bot, Candidate, Task
from sims.games.woodcraft.bot.orders import NO_GOAL
from sims.games.woodcraft.constants import COLOURS, SIX, Action, Craft, colour_of, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.free_actions import outcomes, workable
from sims.games.woodcraft.rules.goods import lowest, up_to
from sims.games.woodcraft.state import State

EXTRA_ACTION_TICKS = 128


@jit
def listed(moves: Moves, move: int) -> bool:
    for index in range(moves.count):
        if moves.actions[index] == move:
            return True
    return False


@jit
def turn_clock(state: State) -> int:
    """Counts up by one with each free action of a turn, and leaps with an extra action."""
    return (state.round_number << 8) + EXTRA_ACTION_TICKS * int(state.turn.extra_used) + state.turn.free_actions


@jit
def is_due(state: State, rules: Rules, bot: Bot, task: Task) -> bool:
    """A ready order is completed at once. Other work waits until putting it off would waste a tree, tile or helper."""
    plan, stock = bot.plan, state.players[state.to_move].stock
    if plan.ready:
        return True
    if task.craft == BLADE:
        return has(plan.feasible, task.goal)
    if not state.turn.moved:
        return False
    if task.craft == NOTHING:
        return has(plan.feasible, task.goal)
    if (task.craft == Craft.SAW or task.craft == Craft.CUT) and stock.count >= rules.pile_limit:
        return False
    if task.craft >= Craft.ADJUST:
        return has(plan.near if has(plan.rationed, task.craft) else plan.close, task.goal)
    expiring = bot.values.to_income == 0 and (stock.ready[task.craft] > 0 or bot.values.left == 0)
    if task.goal == NO_GOAL:
        return expiring or not has(plan.crafts, task.craft)
    return expiring and has(plan.feasible, task.goal)


@jit
def start_task(state: State, moves: Moves, bot: Bot, index: int) -> int:
    """The move that starts a task, or `NOTHING` if that is not possible."""
    stock, task = state.players[state.to_move].stock, bot.plan.tasks[index]
    kind, first, second = parts_of(task.move)
    crafted = task.craft != NOTHING and task.craft != BLADE
    move = action_of(Action.CRAFT, task.craft) if crafted else task.move
    if not listed(moves, move):
        return NOTHING
    if crafted:
        if not (has(workable(stock, task.craft), first) and has(outcomes(stock, task.craft, first), second)):
            return NOTHING
        bot.work = task.move
    if bot.plan.ready and kind != Action.COMPLETE and index + 1 < bot.plan.count:
        bot.task, bot.resume = index + 1, turn_clock(state) + int(task.craft != BLADE)
    return move


@jit
def next_task(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The move that starts the first task which is due and possible, or `NOTHING`."""
    for index in range(bot.plan.count):
        move = start_task(state, moves, bot, index) if is_due(state, rules, bot, bot.plan.tasks[index]) else NOTHING
        if move != NOTHING:
            return move
    for colour in range(COLOURS if bot.values.left == 0 else 0):  # A tree will grow no more, and may be glued.
        if listed(moves, action_of(Action.HARVEST, colour)):
            return action_of(Action.HARVEST, colour)
    return NOTHING


@jit
def start_raise(bot: Bot, craft: int, die: int) -> int:
    bot.work = action_of(Action.WORK, die, die + raised_by(craft))
    return action_of(Action.CRAFT, craft)


@jit
def preparation(rules: Rules, bot: Bot, candidate: Candidate) -> int:
    """The free action that a candidate needs first, or `NOTHING`."""
    stock = bot.position.resources.stock
    for pick in (candidate.first, candidate.second, candidate.third):
        kind, die, _ = parts_of(max(0, pick))
        if (kind == Action.PLANT and stock.trees[colour_of(die)]) or (kind == Action.SELL_DIE and stock.dice[die] == 0):
            return action_of(Action.HARVEST, colour_of(die))
        craft = best_raise(bot.position, rules, bot, die) if kind == Action.SELL_DIE else NOTHING
        if craft != NOTHING:
            return start_raise(bot, craft, die)
    return NOTHING


@jit
def idle_work(rules: Rules, moves: Moves, bot: Bot) -> int:
    """The move that starts to raise a spare die with an otherwise idle tile or helper, if that pays; or `NOTHING`."""
    values, stock = bot.values, bot.position.resources.stock
    for craft in range(
        Craft.SPLICE_1 if values.to_income == 0 else Craft.ADJUST, Craft.ADJUST + 1 if values.left else 0
    ):
        pips = raised_by(craft)
        dice = stock.kinds & ~bot.plan.taken & up_to(SIX - pips) if stock.ready[craft] > 0 else 0
        if dice and listed(moves, action_of(Action.CRAFT, craft)):
            fitting = dice & (bot.plan.lacking | values.wished) >> pips
            gain = bot.weights.idle_pip * values.pip * pips + (bot.weights.fit if fitting else 0.0)
            if gain > raising_cost(bot.position, bot, craft):
                return start_raise(bot, craft, lowest(fitting) if fitting else dearest(rules, dice))
    return NOTHING
