"""The bot's choice at each kind of decision. It may be given only some of the legal moves."""

from sims.core import NEVER, NOTHING, Moves, action_of, best_move, jit, parts_of
from sims.games.woodcraft.bot.actions import choose_candidate
from sims.games.woodcraft.bot.evaluation import cash_value, marketing_value
from sims.games.woodcraft.bot.free_actions import (
    EXTRA_ACTION_TICKS,
    idle_work,
    listed,
    next_task,
    preparation,
    start_task,
    turn_clock,
)
from sims.games.woodcraft.bot.goods import entry_value, reward_value
from sims.games.woodcraft.bot.lookahead import value_after
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.odds import set_prices
from sims.games.woodcraft.bot.orders import SCRATCH_GOAL, look_at, rank_goal
from sims.games.woodcraft.bot.rewards import tool_value, value_attic, value_contracts
from sims.games.woodcraft.bot.rounds import turn_key, update_plan, update_values
from sims.games.woodcraft.bot.wheel import lantern_cost, reach_actions, reach_by_tiles
from sims.games.woodcraft.constants import Action, Gain, Step, WheelAction, colour_of, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.state import State


@jit
def offered(moves: Moves, wanted: int) -> int:
    """The mask of the tiles or actions in the moves of this kind."""
    mask = 0
    for index in range(moves.count):
        kind, first, _ = parts_of(moves.actions[index])
        mask |= int(kind == wanted) << (first & 7)
    return mask


@jit
def choose_action(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """Settle on an action and its picks, and return the move that leads to it; or `NOTHING`."""
    least = 0.5 * NEVER
    set_prices(state, rules, bot)
    if state.step == Step.PICKING:
        reach_actions(bot, 1 << state.picking.action, state.picking.action, 0.0)
    elif state.step == Step.ACTION:
        cost = lantern_cost(state, rules, bot, 1, not state.turn.extra_used)
        reach_actions(bot, offered(moves, Action.PERFORM), state.turn.tile, cost)
    elif state.turn.moved:
        cost = lantern_cost(state, rules, bot, rules.extra_action_lanterns, False)
        reach_actions(bot, offered(moves, Action.EXTRA_ACTION), NOTHING, cost)
        least = 0.0 if listed(moves, Action.DONE) else least
    else:
        reach_by_tiles(state, rules, bot, offered(moves, Action.MOVE_TILE))
    bot.decided_at = 0
    if not choose_candidate(state, rules, bot, least):
        return NOTHING
    first = preparation(rules, bot, bot.intent) if state.step == Step.TURN else NOTHING
    if first == NOTHING:
        bot.decided_at = turn_clock(state) + EXTRA_ACTION_TICKS * int(state.step == Step.TURN and state.turn.moved)
    return first if listed(moves, first) else move_for(state, bot, bot.intent.action, bot.intent.first)


@jit
def move_for(state: State, bot: Bot, action: int, pick: int) -> int:
    """The next move towards an action that starts with this pick."""
    if state.step != Step.TURN:
        return pick if state.step == Step.PICKING else action_of(Action.PERFORM, action)
    if state.turn.moved:
        return action_of(Action.EXTRA_ACTION, action)
    return action_of(Action.MOVE_TILE, bot.tiles[action])


@jit
def reward_choice_value(state: State, rules: Rules, move: int, bot: Bot) -> float:
    player, entry = state.players[state.to_move], state.pending[state.pending_count - 1]
    kind, first, second = parts_of(move)
    if kind == Action.PLACE_TOOL:
        return tool_value(player, rules, bot.values, first, second)
    if kind == Action.PRODUCE:
        return reward_value(bot.prices, rules.helpers[player.helpers[first]].production)
    if kind == Action.TAKE_BONUS:
        return reward_value(bot.prices, rules.saw[entry.amount][first])
    if kind == Action.TAKE_MATERIAL:
        return entry_value(bot.prices, first, entry.amount)
    if kind == Action.CLAIM:
        return bot.values.contracts[first]
    if entry.kind == Gain.CONTRACT:
        return reward_value(bot.values.prices, rules.orders[entry.amount].alternative)
    return 0.0


@jit
def move_value(state: State, rules: Rules, move: int, bot: Bot) -> float:
    """Of one move alone. A craft that no plan calls for is taken to be wasted."""
    kind, first, _ = parts_of(move)
    if state.pending_count and kind != Action.TAKE_DIE:
        return reward_choice_value(state, rules, move, bot)
    if state.step == Step.MARKETING:
        cash = state.players[state.to_move].stock.blueberries
        return marketing_value(bot, bot.plan, cash) if kind == Action.MARKETING else cash_value(bot, bot.plan, cash, 0)
    more = 0.0
    if kind == Action.KEEP_ORDER or kind == Action.LAY_OUT:
        kept = look_at(state, rules, bot, first, int(state.step == Step.LAY_OUT))
        if kind == Action.KEEP_ORDER:
            return bot.weights.opening_fit * rank_goal(bot, rules, SCRATCH_GOAL) + kept
        more = bot.goals[SCRATCH_GOAL].loss - kept
    elif kind == Action.CRAFT:
        bot.work, more = NOTHING, -bot.values.uses[first]
    elif kind == Action.COMPLETE:
        return -NEVER
    elif kind == Action.EXTRA_ACTION or kind == Action.MOVE_TILE:
        return NEVER
    return value_after(state, rules, bot, move, NOTHING, NOTHING) + more


@jit
def was_picked(state: State, pick: int) -> bool:
    """Whether the action under way has made this pick."""
    kind, first, second = parts_of(pick)
    if kind == Action.BUY_DIE:
        return state.market[first] == 0
    if kind == Action.PLANT:
        return state.players[state.to_move].stock.trees[colour_of(first)] == second
    if kind == Action.PRODUCE or kind == Action.SELL_DIE:
        return has(state.picking.barred, first if kind == Action.PRODUCE else colour_of(first))
    return False


@jit
def intended(state: State, moves: Moves, bot: Bot, step: int) -> int:
    """The move that it has already settled on, so that it need not think again; or `NOTHING`."""
    intent, picks = bot.intent, state.picking.picks
    if step == Step.CRAFTING:
        return bot.work
    if step == Step.TURN and bot.resume == turn_clock(state):
        return start_task(state, moves, bot, bot.task)
    if step == Step.LAY_OUT and bot.valued == turn_key(state) and bot.queued != NOTHING and bot.next_card != NOTHING:
        return action_of(Action.LAY_OUT, bot.next_card)
    if bot.decided_at != turn_clock(state):
        return NOTHING
    if step == Step.ACTION and bot.tiles[intent.action] == state.turn.tile and bot.values.left > bot.weights.thorough:
        return action_of(Action.PERFORM, intent.action)
    if step == Step.PICKING and intent.action == state.picking.action:
        if picks == 0 and intent.action != WheelAction.ORDERS:
            return intent.first
        if 0 < picks < 3 and was_picked(state, max(0, intent.first if picks == 1 else intent.second)):
            return max(Action.DONE, intent.second if picks == 1 else intent.third)
    return NOTHING


@jit
def read_choice(state: State, rules: Rules, bot: Bot) -> None:
    """Bring up to date all that the decision at hand rests on."""
    player, values = state.players[state.to_move], bot.values
    kind = state.pending[state.pending_count - 1].kind if state.pending_count else NOTHING
    update_values(state, rules, bot)
    if Gain.TOOL_1 <= kind <= Gain.ANY_TOOL:
        value_attic(player, rules, bot.weights, values)
    elif kind == Gain.CONTRACT:
        value_contracts(state, player, rules, bot.weights, values, 1)
    elif state.step != Step.ACTION or kind == NOTHING or bot.decided_at != turn_clock(state):
        update_plan(state, rules, bot)
        if kind != NOTHING or state.step == Step.PICKING or state.step == Step.FIRST_HELPER:
            set_prices(state, rules, bot)


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """On its turn, tasks come first, then the wheel, then an extra action, and last any idle work."""
    step = NOTHING if state.pending_count else state.step
    choice = intended(state, moves, bot, step)
    if listed(moves, choice):
        return choice
    read_choice(state, rules, bot)
    choice, bot.count = NOTHING, 0
    first_pick = step == Step.PICKING and state.picking.picks == 0
    acting = step == Step.ACTION or (first_pick and state.picking.action != WheelAction.ORDERS)
    if step == Step.TURN or step == Step.SAWING:
        bot.decided_at, bot.resume = 0, 0
        choice = next_task(state, rules, moves, bot)
        if choice == NOTHING and step == Step.TURN:
            acting = not state.turn.moved or offered(moves, Action.EXTRA_ACTION) != 0
    if acting:
        choice = choose_action(state, rules, moves, bot)
    if choice == NOTHING and step == Step.TURN and state.turn.moved:
        choice = idle_work(rules, moves, bot)
    if choice == NOTHING and (step == Step.TURN or step == Step.SAWING):
        choice = Action.DONE
    return choice if listed(moves, choice) else best_move(move_value, state, rules, moves, bot)
