"""Picks a move: a turn's action, or the best answer to a smaller question. Passing is worth 0."""

from sims.core import Moves, best_move, jit, parts_of
from sims.games.dont_let_it_die.bot.abilities import offer_value
from sims.games.dont_let_it_die.bot.combat import combat_value
from sims.games.dont_let_it_die.bot.drawing import card_value
from sims.games.dont_let_it_die.bot.evaluation import hindrance_cost, hp_change_value, update_prices, worst_hindrance
from sims.games.dont_let_it_die.bot.followups import reroll_value, token_value
from sims.games.dont_let_it_die.bot.food import meal_value
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.morning import equip_value, item_value, placement_value
from sims.games.dont_let_it_die.bot.planning import update_plan
from sims.games.dont_let_it_die.bot.turn import play_turn
from sims.games.dont_let_it_die.constants import SEATS, Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import pending
from sims.games.dont_let_it_die.state import State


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
        return reroll_value(state, rules, bot, task) * (1.1 if pick == Effect.REROLL_OWN else 1.0)
    if step <= Step.RECOVER or step == Step.LOOT or step == Step.LOSE_GEM:
        return token_value(state, rules, bot, task, pick)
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
    task = pending(state)
    update_plan(state, rules, bot)
    if task.step != Step.EQUIP and task.step != Step.PLACE_TILE:
        update_prices(state, rules, bot, task.seat)
    if task.step == Step.TURN:
        return play_turn(state, rules, moves, bot)
    return best_move(_answer_value, state, rules, moves, bot)
