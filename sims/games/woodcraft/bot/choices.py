"""The bot's choice at each kind of decision. It may be given only some of the legal moves."""

from sims.core import NOTHING, Moves, action_of, copy_of, jit, parts_of
from sims.games.woodcraft.bot.chores import EXTRA_LEAP, idle_work, listed, moment_of, next_task, preparation, start_task
from sims.games.woodcraft.bot.estate import best_type
from sims.games.woodcraft.bot.jobs import ASIDE, card_worth, margin_of, queue_jobs
from sims.games.woodcraft.bot.mind import NEVER, Bot
from sims.games.woodcraft.bot.payouts import settle
from sims.games.woodcraft.bot.survey import LIKELIEST, begin_survey, order_hope, weigh_action
from sims.games.woodcraft.bot.thinking import replan, think
from sims.games.woodcraft.bot.tiles import choose_tile
from sims.games.woodcraft.bot.trials import outcome, outcome_of
from sims.games.woodcraft.codes import Action, Gain, Step, Verb, colour_of, has
from sims.games.woodcraft.state import Rules, State


@jit
def offered(moves: Moves, wanted: int) -> int:
    """The mask of the tiles or actions in the moves with this verb."""
    mask = 0
    for index in range(moves.count):
        verb, first, _ = parts_of(moves.actions[index])
        if verb == wanted:
            mask |= 1 << first
    return mask


@jit
def best_action(state: State, rules: Rules, bot: Bot, actions: int, least: float) -> int:
    """The best of the actions in a mask, if it gains more than `least`; or `NOTHING`."""
    best, choice = least, NOTHING
    for action in LIKELIEST:
        if has(actions, action):
            weigh_action(state, rules, bot, action, best)
            if bot.options[action].gain > best:
                best, choice = bot.options[action].gain, action
    return choice


@jit
def choose_move(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    choose_tile(state, rules, bot, offered(moves, Verb.MOVE_TILE))
    if bot.tile == NOTHING:
        return NOTHING
    first = preparation(rules, bot, bot.options[bot.intent])
    if listed(moves, first):
        return first
    if first == NOTHING:
        bot.resolved = moment_of(state)
    return action_of(Verb.MOVE_TILE, bot.tile)


@jit
def choose_extra(state: State, rules: Rules, moves: Moves, bot: Bot, actions: int) -> int:
    """The move towards an extra action that is worth its lanterns, or `NOTHING`."""
    kept = outcome_of(state, rules, bot, NOTHING)
    bot.position.lanterns -= rules.extra_action_lanterns
    begin_survey(state, rules, bot)
    action = best_action(state, rules, bot, actions, kept - bot.standing)
    bot.position.lanterns += rules.extra_action_lanterns
    if action == NOTHING:
        return NOTHING
    first = preparation(rules, bot, bot.options[action])
    if listed(moves, first):
        return first
    if first == NOTHING:
        bot.intent, bot.resolved = action, moment_of(state) + EXTRA_LEAP
    return action_of(Verb.EXTRA_ACTION, action)


@jit
def choose_on_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """Tasks first, then the wheel, then an extra action, and last any idle work."""
    bot.resolved = 0
    choice = next_task(state, rules, moves, bot)
    if choice != NOTHING or state.step == Step.SAWING:
        return Verb.DONE if choice == NOTHING else choice
    if not state.turn.moved:
        return choose_move(state, rules, moves, bot)
    bot.position.extra, actions = False, offered(moves, Verb.EXTRA_ACTION)
    if actions:
        choice = choose_extra(state, rules, moves, bot, actions)
    if choice == NOTHING:
        choice = idle_work(state, rules, moves, bot)
    return Verb.DONE if choice == NOTHING else choice


@jit
def is_resolved(state: State, bot: Bot) -> bool:
    """Whether the tile that it has just moved is the one that it chose."""
    return state.step == Step.ACTION and bot.resolved == moment_of(state) and bot.tile == state.turn.tile


@jit
def choose_action(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """What it meant to do, unless the tile's bonuses have brought it dice or the game is about to end."""
    actions = offered(moves, Verb.PERFORM)
    if is_resolved(state, bot) and has(actions, bot.intent) and bot.values.left > bot.weights.thorough:
        if bot.surveyed == bot.position.bench.stock.pips:
            return action_of(Verb.PERFORM, bot.intent)
        actions &= 1 << bot.intent | 1 << bot.tile | 1 << Action.BLUEBERRIES
    begin_survey(state, rules, bot)
    bot.intent, bot.resolved = best_action(state, rules, bot, actions, -NEVER), moment_of(state)
    return NOTHING if bot.intent == NOTHING else action_of(Verb.PERFORM, bot.intent)


@jit
def choose_pick(state: State, rules: Rules, bot: Bot) -> int:
    """An action's first pick. Any other, and any order, is left to `best_single`, which tries them all."""
    action = state.picking.action
    if state.picking.picks > 0 or action == Action.ORDERS:
        return NOTHING
    begin_survey(state, rules, bot)
    weigh_action(state, rules, bot, action, -NEVER)
    bot.intent, bot.resolved = action, moment_of(state)
    return bot.options[action].first


@jit
def move_worth(state: State, rules: Rules, moves: Moves, bot: Bot, move: int) -> float:
    """A choice among a tile's bonuses is weighed together with the action that is to follow."""
    verb, first, second = parts_of(move)
    if verb == Verb.KEEP_ORDER:
        margin = margin_of(state, rules, bot, first, 0)
        return bot.weights.opening_fit * margin + card_worth(rules, bot, bot.jobs[ASIDE])
    if verb == Verb.LAY_OUT:
        queue_jobs(state, rules, bot, first)
        replan(state, rules, bot)
        bot.queued = NOTHING
    elif verb == Verb.PLACE_TOOL:
        tool = best_type(bot.position, rules, second)
        if first != tool and listed(moves, action_of(verb, tool, second)):
            return -NEVER
    elif verb == Verb.TAKE_ORDER and state.picking.picks:
        if order_hope(state, rules, bot, first) + bot.weights.hope_another < 0.0:
            return -NEVER
        return outcome_of(state, rules, bot, move) - bot.weights.second_order
    elif verb == Verb.MOVE_TILE or verb == Verb.CRAFT:
        return -NEVER
    for_shopping = verb == Verb.TAKE_MATERIAL and bot.intent <= Action.ORDERS
    if is_resolved(state, bot) and (bot.values.left <= bot.weights.thorough or for_shopping):
        worth = outcome(state, rules, bot, move, bot.tile, bot.options[bot.intent])
        if worth > -NEVER:
            return worth
    return outcome_of(state, rules, bot, move)


@jit
def best_single(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    best, choice = -NEVER, moves.actions[0]
    for index in range(moves.count):
        worth = move_worth(state, rules, moves, bot, moves.actions[index])
        if worth > best:
            best, choice = worth, moves.actions[index]
    return choice


@jit
def was_picked(state: State, pick: int) -> bool:
    """Whether the action under way has made this pick."""
    verb, first, second = parts_of(pick)
    if verb == Verb.BUY_DIE:
        return state.market[first] == 0
    if verb == Verb.PLANT:
        return state.players[state.to_move].stock.trees[colour_of(first)] == second
    if verb == Verb.PRODUCE or verb == Verb.SELL_DIE:
        return has(state.picking.barred, first if verb == Verb.PRODUCE else colour_of(first))
    return False


@jit
def intended(state: State, moves: Moves, bot: Bot, step: int) -> int:
    """The move that it has already settled on, so that it need not think again; or `NOTHING`."""
    if step == Step.CRAFTING:
        return bot.work
    if step == NOTHING and is_resolved(state, bot) and bot.values.left > bot.weights.thorough:
        entry = state.pending[state.pending_count - 1]
        return action_of(Verb.TAKE_BONUS, bot.sides[entry.amount]) if entry.kind == Gain.SAW_BONUS else NOTHING
    if step == Step.TURN and bot.resume == moment_of(state):
        return start_task(state, moves, bot, bot.task)
    if step == Step.PICKING and bot.resolved == moment_of(state) and bot.intent == state.picking.action:
        option, picks = bot.options[bot.intent], state.picking.picks
        if picks == 0 and bot.intent != Action.ORDERS:
            return option.first
        if 0 < picks < 3 and was_picked(state, max(0, option.first if picks == 1 else option.second)):
            return max(Verb.DONE, option.second if picks == 1 else option.third)
    return NOTHING


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    step = NOTHING if state.pending_count else state.step
    choice = intended(state, moves, bot, step)
    if listed(moves, choice):
        return choice
    think(state, rules, bot)
    if step == Step.TURN or step == Step.SAWING:
        choice = choose_on_turn(state, rules, moves, bot)
    elif step == Step.ACTION:
        choice = choose_action(state, rules, moves, bot)
    elif step == Step.PICKING:
        choice = choose_pick(state, rules, bot)
    elif step == Step.MARKETING:
        without, advertised = settle(copy_of(bot.position), state, rules, bot)
        choice = Verb.ADVERTISE if advertised > without else Verb.DONE
    return choice if listed(moves, choice) else best_single(state, rules, moves, bot)
