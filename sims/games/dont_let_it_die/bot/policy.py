"""Picks a move: a turn's action, or the best answer to a smaller question. Passing is worth 0."""

from sims.core import MAX_MOVES, NOTHING, Array, Moves, best_move, floats, jit, parts_of
from sims.games.dont_let_it_die.bot.abilities import offer_value
from sims.games.dont_let_it_die.bot.agenda import play_turn, routine_move
from sims.games.dont_let_it_die.bot.combat import combat_value
from sims.games.dont_let_it_die.bot.drawing import card_value
from sims.games.dont_let_it_die.bot.health import hindrance_cost, hp_change_value, worst_hindrance
from sims.games.dont_let_it_die.bot.items import item_value
from sims.games.dont_let_it_die.bot.memory import MUST, Bot
from sims.games.dont_let_it_die.bot.morning import equip_value, placement_value
from sims.games.dont_let_it_die.bot.odds import estimate_horizon
from sims.games.dont_let_it_die.bot.planning import update_plan
from sims.games.dont_let_it_die.bot.store import gain_value, loss_cost, update_prices, watch_fire
from sims.games.dont_let_it_die.bot.turn import cook_value, meal_value, move_cost, move_value
from sims.games.dont_let_it_die.constants import SEATS, Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import pending
from sims.games.dont_let_it_die.state import State, Task


@jit
def _reroll_value(state: State, rules: Rules, bot: Bot, task: Task) -> float:
    """A middling roll is repeated only when few are left today on which to spend the re-roll."""
    step, left = task.subject, state.tribe[task.seat].stamina + bot.plan.later
    if step == Step.INVESTIGATED or step == Step.FLINT_ROLLED:
        patience = 0.5 if left >= 2 * rules.costs[Action.INVESTIGATE] else 0.0
        return bot.plan.roll + state.tribe[task.seat].power[Effect.ALL_ROLLS] - state.roll - patience
    return int(state.roll == 0 and step != Step.GAMBLED)


@jit
def _token_value(state: State, rules: Rules, bot: Bot, task: Task, token: int) -> float:
    step = task.step
    if step == Step.PAY or step == Step.LOSE_GEM:
        return -loss_cost(bot, token, state.store[token]) - (MUST if token == task.subject else 0.0)
    if step == Step.COOK_MORE:
        return cook_value(state, rules, bot, token)
    if step == Step.OMIT:
        return 1 + bot.prices.keep[token]
    if step == Step.LOOT:
        count = rules.dangers[state.draw.danger].life
        return gain_value(state, bot, token, count) - gain_value(state, bot, Token.MEAT, count)
    return gain_value(state, bot, token, 1) + (MUST if token == Token.WOOD and bot.prices.short > 0 else 0.0)


@jit
def _answer_value(state: State, rules: Rules, action: int, bot: Bot) -> float:
    task = pending(state)
    step, subject = task.step, task.subject
    verb, pick, target = parts_of(action)
    if verb == Action.PASS:
        return 0.0
    if step == Step.EQUIP:
        return equip_value(state, rules, bot, task, pick)
    if step == Step.PLACE_TILE:
        return placement_value(state, rules, bot, state.tiles[pick], target)
    if step == Step.MEAL:
        return meal_value(state, rules, bot, pick, target)
    if step == Step.OFFER:
        return offer_value(state, rules, bot, subject)
    if step == Step.REROLL:
        return _reroll_value(state, rules, bot, task) * (1.1 if pick == Effect.REROLL_OWN else 1.0)
    if step <= Step.RECOVER or step == Step.LOOT or step == Step.LOSE_GEM:
        return _token_value(state, rules, bot, task, pick)
    if step == Step.STOW:
        return item_value(rules, bot, subject) - item_value(rules, bot, pick)
    if step == Step.BONES:
        return pick - (1.5 if pick == state.store[Token.BONE] and pick > 0 else 0.0)
    if step == Step.RETURN_CARD or step == Step.KEEP_CARD:
        return card_value(state, rules, bot, subject if step == Step.RETURN_CARD else state.draw.deck, pick)
    if step == Step.SHED:
        return hindrance_cost(rules, bot, pick) + 0.01
    if step == Step.SWAP:
        return -hindrance_cost(rules, bot, pick)
    if step == Step.HEAL or step == Step.HURT:
        return hp_change_value(state.tribe[pick], rules, bot, task.count if step == Step.HEAL else -task.count)
    if step < Step.DUSK:
        return combat_value(state, rules, bot, task, pick)
    if step == Step.BREAK_TOOL:
        return -item_value(rules, bot, pick)
    if step == Step.LOOK:
        return bot.plan.draws[pick]
    if step == Step.NURSE:
        return worst_hindrance(state, rules, bot, pick)
    return state.tribe[pick].gear_count - state.tribe[(pick + SEATS - 1) % SEATS].gear_count


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    task, prices, intent = pending(state), bot.prices, bot.intent
    step, prices.seat, who = task.step, task.seat, state.tribe[task.seat]
    update_plan(state, rules, bot)
    following = intent.key == bot.plan.key and intent.made == who.actions and intent.verb == who.last_verb
    # These are answered at the prices of the action that led to them, or by the plan alone.
    priced = step == Step.PAY or step == Step.REROLL or step == Step.DEFEND or step == Step.WEAPON
    priced = (priced and prices.key == bot.plan.key) or step == Step.EQUIP or step == Step.PLACE_TILE
    action = NOTHING
    if not priced:
        if prices.odds[0] < 1:
            estimate_horizon(state, rules, bot, bot.plan.detour)
        watch_fire(state, rules, bot)
        action = routine_move(state, rules, moves, bot, following) if step == Step.TURN else NOTHING
        if action == NOTHING:
            update_prices(state, rules, bot)
    if step != Step.TURN:
        return best_move(_answer_value, state, rules, moves, bot)
    if action == NOTHING:
        action = play_turn(state, rules, moves, bot)
    elif not following:
        intent.key = 0
    intent.made, intent.verb = who.actions + 1, parts_of(action)[0]
    return action


@jit
def candidates(state: State, rules: Rules, moves: Moves, bot: Bot, actions: Array[int]) -> int:
    """Its own choice; then, on a turn, the other actions that come within the weight `close` of paying as well."""
    actions[0], count, seat = choose(state, rules, moves, bot), 1, state.to_move
    verb, subject, target = parts_of(actions[0])
    if pending(state).step != Step.TURN or verb == Action.ADD_WOOD or verb == Action.UNLOCK:
        return count
    update_prices(state, rules, bot)
    cost, regrets = move_cost(state, rules, seat, verb, subject), floats(MAX_MOVES)
    rate = min(move_value(state, rules, bot, verb, subject, target) / max(1, cost), 1.5 * bot.plan.stamina)
    for index in range(moves.count):
        action = moves.actions[index]
        verb, subject, target = parts_of(action)
        regret = rate * move_cost(state, rules, seat, verb, subject)
        regret -= move_value(state, rules, bot, verb, subject, target)
        idle = verb == Action.PASS or verb == Action.ADD_WOOD or verb == Action.UNLOCK
        idle |= verb == Action.TRADE and gain_value(state, bot, subject, 1) <= bot.prices.gain[Token.ROCK]
        place = min(count, len(actions) - 1)
        if action == actions[0] or idle or regret > (bot.weights.close if place == count else regrets[place]):
            continue
        while place > 1 and regrets[place - 1] > regret:
            actions[place], regrets[place], place = actions[place - 1], regrets[place - 1], place - 1
        actions[place], regrets[place], count = action, regret, min(count + 1, len(actions))
    return count
