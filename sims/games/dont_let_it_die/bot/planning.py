"""The plan: the long view, which is worked out again each turn and whenever the tribe changes."""

from sims.core import jit, total
from sims.games.dont_let_it_die.bot.discoveries import evaluate_tree, pick_discovery, survey_tree
from sims.games.dont_let_it_die.bot.effects import evaluate_decks, evaluate_effects, evaluate_needs
from sims.games.dont_let_it_die.bot.health import note_last_night
from sims.games.dont_let_it_die.bot.items import evaluate_items, pick_item
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.odds import estimate_horizon, expected_fkp
from sims.games.dont_let_it_die.bot.weights import Weights
from sims.games.dont_let_it_die.constants import FACES, MAX_NIGHTS, SEATS, Action, Effect, Event, Place, Status
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order
from sims.games.dont_let_it_die.rules.discoveries import funds
from sims.games.dont_let_it_die.state import State

_MOST_SLACK = 3.5


@jit
def _adapt_weights(weights: Weights) -> None:
    """Once a game: mornings that take more than 1 HP change what everything is worth."""
    weights.hp *= weights.harsh_hp
    weights.fall *= weights.harsh_fall
    weights.wood *= weights.harsh_wood
    weights.pace *= weights.harsh_pace
    weights.haste *= weights.harsh_haste
    weights.food *= weights.harsh_food
    weights.berries *= weights.harsh_berries
    weights.weapons *= weights.harsh_weapons
    weights.detours *= weights.harsh_detours
    weights.unlock_heal *= weights.harsh_unlock_heal


@jit
def _look_around(state: State, rules: Rules, bot: Bot) -> None:
    """What the tribe can do in a day, and who is still to act today."""
    plan = bot.plan
    plan.roll = max(0.1, total(rules.die) / FACES)
    plan.later, plan.later_fkp, plan.last_turn, plan.acted, stamina = 0, 0.0, True, 0, 0
    for place in range(SEATS):
        seat = in_order(state, place)
        who = state.tribe[seat]
        stamina += who.max_stamina if who.status != Status.DOWN else 0
        plan.acted |= int(place < state.turn - 1) << seat
        if 0 < state.turn <= place and who.status == Status.STANDING:
            plan.last_turn = False
            plan.later += 0 if state.evening else who.stamina
            plan.later_fkp += 0.0 if state.evening else expected_fkp(state, rules, bot, seat)
    rate = plan.roll / max(1, rules.costs[Action.INVESTIGATE])
    plan.stamina, plan.daily = bot.weights.stamina * rate, 0.85 * max(1, stamina) * rate


@jit
def _count_night_cards(state: State, rules: Rules, bot: Bot) -> None:
    """The chance of rain, and what it is worth to keep the tokens that a night's beasts would take instead of HP."""
    weights, plan, cards = bot.weights, bot.plan, 0
    for night in range(MAX_NIGHTS):
        cards += int(state.nights[night] == Place.PILE)
    chance, plan.rain = 1 / max(1, cards), 0.0
    plan.last[:] = 0.0
    for place in range(rules.threat_count):
        card = rules.nights[rules.threats[place]]
        if state.nights[rules.threats[place]] != Place.PILE:
            continue
        if card.event == Event.RAIN:
            plan.rain += chance
            continue
        for seat in range(SEATS):
            who = state.tribe[seat]
            unarmed = who.power[Effect.OPENS_HUNT] == 0
            exposed = (who.status == Status.STANDING) & ((card.event == Event.PROWL) | unarmed)
            falls = who.hp <= card.damage + rules.morning_damage
            harm = weights.bait * card.damage * plan.hp + (weights.bait_fall if falls else 0.0)
            plan.last[card.token] += harm * chance * bot.prices.odds[0] if exposed else 0.0


@jit
def _slack(state: State, rules: Rules, bot: Bot) -> float:
    weights, plan = bot.weights, bot.plan
    daily = max(0.01, weights.pace) * plan.daily * (1 + plan.growing / 2)
    spare = rules.last_day - state.day - max(0, bot.tree.required - funds(state, rules)) / daily
    return max(-_MOST_SLACK, min(_MOST_SLACK, spare - weights.slack))


@jit
def update_plan(state: State, rules: Rules, bot: Bot) -> None:
    """A discovery in the middle of a turn only makes it pick the next one."""
    plan, changes = bot.plan, (state.falls + state.revivals) * 1024 + total(state.crafted)
    key = ((changes * 64 + state.day) * 8 + state.turn) * 2 + int(state.evening)
    afresh = plan.key == 0 or state.turn == 0 or (key != plan.key and not state.exchanging)
    if not afresh and (state.unlocked == plan.unlocked or state.exchanging):
        return
    if plan.key == 0 and rules.morning_damage > 1:
        _adapt_weights(bot.weights)
    if plan.key == 0 or state.turn == 0 or state.unlocked != plan.unlocked:
        survey_tree(state, rules, bot.tree)
    plan.key, plan.unlocked = key, state.unlocked
    if afresh:
        _look_around(state, rules, bot)
        note_last_night(state, rules, bot)
    evaluate_tree(state, rules, bot)
    if afresh:
        plan.slack = _slack(state, rules, bot)
        estimate_horizon(state, rules, bot, 0.0)
        plan.days = bot.prices.ahead
        if state.day >= plan.review:
            plan.review = state.day + bot.weights.review
            evaluate_decks(rules, bot)
            evaluate_effects(state, rules, bot)
            evaluate_items(state, rules, bot)
        evaluate_needs(state, rules, bot)
    pick_discovery(state, rules, bot)
    if afresh:
        _count_night_cards(state, rules, bot)
        pick_item(state, rules, bot)
