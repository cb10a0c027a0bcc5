"""The bot's choice at each kind of decision. It may be given only some of the legal moves."""

from sims.core import NEVER, NOTHING, Moves, action_of, best_move, clear, copy_of, jit, mix, offer, overwrite, parts_of
from sims.games.woodcraft.bot.actions import LIKELIEST, evaluate_action, reset_candidates, rough_order_gain
from sims.games.woodcraft.bot.evaluation import income_value, value_claims
from sims.games.woodcraft.bot.free_actions import (
    EXTRA_ACTION_TICKS,
    craft_value,
    idle_work,
    listed,
    next_task,
    preparation,
    start_task,
    turn_clock,
)
from sims.games.woodcraft.bot.goods import set_values
from sims.games.woodcraft.bot.lookahead import value_after, value_after_action
from sims.games.woodcraft.bot.memory import Bot, Position
from sims.games.woodcraft.bot.orders import SCRATCH_GOAL, card_value, make_plan, margin_of, queue_goals
from sims.games.woodcraft.bot.rewards import complete_and_evaluate
from sims.games.woodcraft.bot.wheel import choose_tile
from sims.games.woodcraft.bot.workshop import add_equipment, best_type, fill_attic
from sims.games.woodcraft.constants import (
    DIE_CODES,
    TRACK_TILES,
    Action,
    Craft,
    Gain,
    Measure,
    Step,
    Track,
    WheelAction,
    colour_of,
    has,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.rewards import can_claim
from sims.games.woodcraft.state import Player, State


@jit
def plan_key(state: State, player: Player, most_fees: int) -> int:
    """A number that changes whenever the plan would. Blueberries beyond `most_fees` change nothing in it."""
    stock = player.stock
    goods = stock.kinds + (stock.pips << 24) + (stock.count << 34) + (int(min(stock.blueberries, most_fees)) << 42)
    tokens = stock.materials[0] + (stock.materials[1] << 10) + (stock.materials[2] << 20) + (stock.reuse << 30)
    cards = player.laid_out.count + (player.hand.count << 8) + (state.turn.free_actions << 12)
    means = state.round_number + (player.staffed << 5) + (player.improvements << 17)
    return mix(mix(mix(goods, tokens), cards + (int(state.step == Step.SAWING) << 20)), means)


@jit
def read_stock(state: State, position: Position) -> None:
    """Copy into a position all that changes often."""
    player, resources = state.players[state.to_move], position.resources
    overwrite(resources.stock, player.stock)
    resources.sawn, resources.cuttable = state.step == Step.SAWING, 0
    for die in range(DIE_CODES if resources.sawn else 0):
        resources.cuttable |= int(state.turn.pieces[die] > 0) << die
    position.points, position.lanterns = player.score, player.lanterns
    position.free = state.step == Step.TURN and state.pending_count == 0
    position.extra = not state.turn.extra_used and Step.TURN <= state.step <= Step.PICKING


@jit
def read_tracks(state: State, rules: Rules, bot: Bot) -> None:
    player, position, counts = state.players[state.to_move], bot.position, bot.position.counts
    counts[Measure.ORDERS], counts[Measure.REPUTATION] = player.completed, player.reputation
    counts[Measure.BLUEBERRY_INCOME] = player.income[Track.BLUEBERRY]
    counts[Measure.HAZELNUT_INCOME] = player.income[Track.HAZELNUT]
    position.marketing, counts[Measure.MARKETING] = player.marketing, min(player.marketing, rules.marketing_count)
    position.claimed, position.unclaimed, position.reached = player.contracts, 0, 0
    for slot in range(state.contracts.shown):
        position.unclaimed |= int(can_claim(state, slot)) << slot
    for tile in range(TRACK_TILES):
        position.reached |= int(player.tile_rounds[tile] > 0) << tile
    position.income = income_value(position, rules, bot)
    value_claims(position, state, rules, bot)


@jit
def replan(state: State, rules: Rules, bot: Bot) -> None:
    bot.resume = 0
    make_plan(bot.position, bot, rules, bot.plan)
    bot.position.changed = bot.plan.ready
    if state.players[state.to_move].laid_out.count == 1:  # It was not ranked, but a new order is queued against it.
        bot.goals[0].rank = bot.plan.missing + 0.5


@jit
def update_memory(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the values, the position and the plan up to date. The values hold for a whole turn."""
    player, position = state.players[state.to_move], bot.position
    turn = (state.round_number << 2) + min(state.step, Step.TURN)
    if bot.values.key != turn:
        set_values(state, rules, bot.weights, bot.values)
        bot.values.key, bot.equipped, bot.queued = turn, NOTHING, NOTHING
    equipment = player.staffed + (player.improvements << 12)
    if bot.equipped != equipment:
        queue, bot.equipped = copy_of(position.queue), equipment
        clear(position)
        add_equipment(position, player, rules, bot)
        overwrite(position.queue, queue)
        position.changed, bot.tracked = bot.plan.ready, NOTHING
    if position.filled != player.filled:
        fill_attic(position, player, rules, bot)
        bot.tracked = NOTHING
    tracks = player.income[0] + (player.income[1] << 8) + (player.reputation << 16) + (player.completed << 24)
    tracks += (player.contracts << 32) + (player.marketing << 40)
    if bot.tracked != tracks:
        bot.tracked = tracks
        read_tracks(state, rules, bot)
    read_stock(state, position)
    orders = player.laid_out.count + (player.hand.count << 8) + (player.completed << 12)
    if bot.queued != orders:
        bot.queued, bot.planned = orders, NOTHING
        queue_goals(state, rules, bot, NOTHING)
    fees = position.resources.fees
    key = plan_key(state, player, fees[Craft.ADJUST] + fees[Craft.RECOLOUR] + fees[Craft.SWAP] + fees[Craft.CUT])
    if key != bot.planned:
        bot.planned = key
        replan(state, rules, bot)


@jit
def offered(moves: Moves, wanted: int) -> int:
    """The mask of the tiles or actions in the moves of this kind."""
    mask = 0
    for index in range(moves.count):
        kind, first, _ = parts_of(moves.actions[index])
        if kind == wanted:
            mask |= 1 << first
    return mask


@jit
def best_action(state: State, rules: Rules, bot: Bot, actions: int, least: float) -> int:
    """The best of the actions in a mask, if it gains more than `least`; or `NOTHING`."""
    best, choice = least, NOTHING
    for action in LIKELIEST:
        if has(actions, action):
            evaluate_action(state, rules, bot, action, best)
            if bot.candidates[action].gain > best:
                best, choice = bot.candidates[action].gain, action
    return choice


@jit
def choose_move(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    choose_tile(state, rules, bot, offered(moves, Action.MOVE_TILE))
    if bot.tile == NOTHING:
        return NOTHING
    first = preparation(rules, bot, bot.candidates[bot.intent])
    if listed(moves, first):
        return first
    if first == NOTHING:
        bot.decided_at = turn_clock(state)
    return action_of(Action.MOVE_TILE, bot.tile)


@jit
def choose_extra(state: State, rules: Rules, moves: Moves, bot: Bot, actions: int) -> int:
    """The move towards an extra action that is worth its lanterns, or `NOTHING`."""
    kept = value_after(state, rules, bot, NOTHING)
    bot.position.lanterns -= rules.extra_action_lanterns
    reset_candidates(state, rules, bot)
    action = best_action(state, rules, bot, actions, kept - bot.baseline)
    bot.position.lanterns += rules.extra_action_lanterns
    if action == NOTHING:
        return NOTHING
    first = preparation(rules, bot, bot.candidates[action])
    if listed(moves, first):
        return first
    if first == NOTHING:
        bot.intent, bot.decided_at = action, turn_clock(state) + EXTRA_ACTION_TICKS
    return action_of(Action.EXTRA_ACTION, action)


@jit
def choose_on_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """Tasks first, then the wheel, then an extra action, and last any idle work."""
    bot.decided_at, bot.resume = 0, 0
    choice = next_task(state, rules, moves, bot)
    if choice != NOTHING or state.step == Step.SAWING:
        return Action.DONE if choice == NOTHING else choice
    if not state.turn.moved:
        return choose_move(state, rules, moves, bot)
    bot.position.extra, actions = False, offered(moves, Action.EXTRA_ACTION)
    if actions:
        choice = choose_extra(state, rules, moves, bot, actions)
    if choice == NOTHING:
        choice = idle_work(state, rules, moves, bot)
    return Action.DONE if choice == NOTHING else choice


@jit
def is_decided(state: State, bot: Bot) -> bool:
    """Whether the tile that it has just moved is the one that it chose."""
    return state.step == Step.ACTION and bot.decided_at == turn_clock(state) and bot.tile == state.turn.tile


@jit
def choose_action(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """What it meant to do, unless the tile's bonuses have brought it dice or the game is about to end."""
    actions = offered(moves, Action.PERFORM)
    if is_decided(state, bot) and has(actions, bot.intent) and bot.values.left > bot.weights.thorough:
        if bot.baseline_pips == bot.position.resources.stock.pips:
            return action_of(Action.PERFORM, bot.intent)
        actions &= 1 << bot.intent | 1 << bot.tile | 1 << WheelAction.BLUEBERRIES
    reset_candidates(state, rules, bot)
    bot.intent, bot.decided_at = best_action(state, rules, bot, actions, NEVER), turn_clock(state)
    return NOTHING if bot.intent == NOTHING else action_of(Action.PERFORM, bot.intent)


@jit
def choose_pick(state: State, rules: Rules, bot: Bot) -> int:
    """An action's first pick. Any other, and any order, is left to `best_single`, which tries them all."""
    action = state.picking.action
    if state.picking.picks > 0 or action == WheelAction.ORDERS:
        return NOTHING
    reset_candidates(state, rules, bot)
    evaluate_action(state, rules, bot, action, NEVER)
    bot.intent, bot.decided_at = action, turn_clock(state)
    return bot.candidates[action].first


@jit
def extra_action_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    bot.position.lanterns -= rules.extra_action_lanterns
    reset_candidates(state, rules, bot)
    evaluate_action(state, rules, bot, action, NEVER)
    bot.position.lanterns += rules.extra_action_lanterns
    return bot.baseline + bot.candidates[action].gain


@jit
def move_value(state: State, rules: Rules, move: int, bot: Bot) -> float:
    """A choice among a tile's bonuses is evaluated together with the action that is to follow."""
    kind, first, _ = parts_of(move)
    if kind == Action.KEEP_ORDER:
        margin = margin_of(state, rules, bot, first, 0)
        return bot.weights.opening_fit * margin + card_value(rules, bot, bot.goals[SCRATCH_GOAL])
    if kind == Action.LAY_OUT:
        queue_goals(state, rules, bot, first)
        replan(state, rules, bot)
        bot.queued = NOTHING
    elif kind == Action.TAKE_ORDER and state.picking.picks:
        if rough_order_gain(state, rules, bot, first) + bot.weights.hope_another < 0.0:
            return NEVER
        return value_after(state, rules, bot, move) - bot.weights.second_order
    elif kind == Action.CRAFT:
        bot.work = NOTHING  # Should this be the best move, the dice are chosen afresh.
        return craft_value(state, rules, bot, first)
    elif kind == Action.EXTRA_ACTION:
        return extra_action_value(state, rules, bot, first)
    elif kind == Action.MOVE_TILE:
        return NEVER
    for_shopping = kind == Action.TAKE_MATERIAL and bot.intent <= WheelAction.ORDERS
    if is_decided(state, bot) and (bot.values.left <= bot.weights.thorough or for_shopping):
        value = value_after_action(state, rules, bot, move, bot.tile, bot.candidates[bot.intent])
        if value > NEVER:
            return value
    return value_after(state, rules, bot, move)


@jit
def best_single(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The best move taken alone. Of the tools for one attic space, it tries only the best type if that is offered."""
    bot.shortlist.count = 0
    for index in range(moves.count):
        kind, tool, space = parts_of(moves.actions[index])
        best = best_type(bot.position, rules, space) if kind == Action.PLACE_TOOL else tool
        if tool == best or not listed(moves, action_of(kind, best, space)):
            offer(bot.shortlist, moves.actions[index])
    return best_move(move_value, state, rules, bot.shortlist, bot)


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
    if step == Step.CRAFTING:
        return bot.work
    if step == NOTHING and is_decided(state, bot) and bot.values.left > bot.weights.thorough:
        entry = state.pending[state.pending_count - 1]
        return action_of(Action.TAKE_BONUS, bot.sides[entry.amount]) if entry.kind == Gain.SAW_BONUS else NOTHING
    if step == Step.TURN and bot.resume == turn_clock(state):
        return start_task(state, moves, bot, bot.task)
    if step == Step.PICKING and bot.decided_at == turn_clock(state) and bot.intent == state.picking.action:
        candidate, picks = bot.candidates[bot.intent], state.picking.picks
        if picks == 0 and bot.intent != WheelAction.ORDERS:
            return candidate.first
        if 0 < picks < 3 and was_picked(state, max(0, candidate.first if picks == 1 else candidate.second)):
            return max(Action.DONE, candidate.second if picks == 1 else candidate.third)
    return NOTHING


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    step = NOTHING if state.pending_count else state.step
    choice = intended(state, moves, bot, step)
    if listed(moves, choice):
        return choice
    update_memory(state, rules, bot)
    if step == Step.TURN or step == Step.SAWING:
        choice = choose_on_turn(state, rules, moves, bot)
    elif step == Step.ACTION:
        choice = choose_action(state, rules, moves, bot)
    elif step == Step.PICKING:
        choice = choose_pick(state, rules, bot)
    elif step == Step.MARKETING:
        without, with_marketing = complete_and_evaluate(copy_of(bot.position), state, rules, bot)
        choice = Action.MARKETING if with_marketing > without else Action.DONE
    return choice if listed(moves, choice) else best_single(state, rules, moves, bot)
