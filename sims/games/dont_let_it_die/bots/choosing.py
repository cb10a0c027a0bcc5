"""Picks a move: a turn's action, or the best answer to a smaller question. Passing is worth 0."""

from sims.core import Moves, jit, parts_of
from sims.games.dont_let_it_die.bots.cards import (
    affliction_cost,
    attack_worth,
    card_worth,
    chance_of,
    danger_worth,
    fight_worth,
    guard_cost,
    outcome_worth,
    wound_cost,
)
from sims.games.dont_let_it_die.bots.exchange import equip_worth, item_worth, placement_worth
from sims.games.dont_let_it_die.bots.planning import update_plan
from sims.games.dont_let_it_die.bots.prices import (
    gain_worth,
    hindrance_cost,
    hp_change,
    loss_cost,
    update_prices,
    worst_hindrance,
)
from sims.games.dont_let_it_die.bots.records import MUST, NEVER, Bot
from sims.games.dont_let_it_die.bots.turns import cook_worth, meal_worth, play_turn
from sims.games.dont_let_it_die.bots.worth import daily_worth
from sims.games.dont_let_it_die.codes import ANY_GEM, NIGHTS_AT, SEATS, Action, Event, Place, Step, Token, Verb
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.rules.agenda import pending
from sims.games.dont_let_it_die.rules.combat import retrieval_cost
from sims.games.dont_let_it_die.rules.night import most_stamina_left
from sims.games.dont_let_it_die.rules.powers import terms
from sims.games.dont_let_it_die.state import Rules, State, Task


@jit
def _group_worth(state: State, rules: Rules, bot: Bot, change: int) -> float:
    """Of everybody's healing or losing this many HP."""
    worth = 0.0
    for seat in range(SEATS):
        worth += hp_change(state.tribe[seat], rules, bot, change)
    return worth


@jit
def _night_worth(state: State, rules: Rules, bot: Bot, number: int) -> float:
    card, keep = rules.nights[number], bot.prices.keep
    event, worth = card.event, daily_worth(rules, bot, NIGHTS_AT + number)
    token = Token.YELLOW_GEM if card.token == ANY_GEM else max(0, card.token)
    if event == Event.RAID:
        return worth - min(bot.plan.roll, state.store[token]) * keep[token]
    if event == Event.GAIN or event == Event.NEST:
        return worth + card.amount * bot.plan.usual[token]
    if event == Event.HEAL:
        return worth + _group_worth(state, rules, bot, card.amount)
    if event == Event.RAIN and most_stamina_left(state) < card.stamina:
        doomed = state.fire + state.store[Token.WOOD] - card.amount < bot.prices.fire_need
        return worth - (MUST if doomed else bot.weights.wood)
    if event == Event.INJURE:
        return worth - SEATS * affliction_cost(rules, bot)
    if event == Event.BREAK_TOOL or event == Event.SCATTER or event == Event.PREDATOR:
        return worth - 2 * bot.weights.hp
    if (event == Event.TRAMPLE or event == Event.PROWL) and state.store[token] > 0:
        return worth - keep[token]
    return worth + _group_worth(state, rules, bot, -card.damage) * (
        1 - chance_of(rules, 1) * int(event == Event.STAMPEDE)
    )


@jit
def _offer_worth(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    who, draw, prices = state.tribe[bot.prices.seat], state.draw, bot.prices
    perk, amount, danger = terms(who, rules, effect), who.power[effect], rules.dangers[draw.danger]
    worth = 1.0
    if effect == Effect.DOUBLE_CARD:
        card = rules.decks[draw.deck].cards[draw.card]
        worth = gain_worth(state, rules, bot, card.token, card.amount * amount)
    elif effect == Effect.SKIP_DANGER:
        worth = -fight_worth(state, rules, bot, danger)
    elif effect == Effect.WEAKEN:
        worth = outcome_worth(state, rules, bot, danger, draw.attack + amount, draw.reach)
        worth -= outcome_worth(state, rules, bot, danger, draw.attack, draw.reach)
    elif effect == Effect.KILL_HEAL:
        worth = who.max_hp - who.hp + draw.damage
    elif effect == Effect.FLINT:
        worth = (
            bot.plan.roll
            - chance_of(rules, 1)
            - perk.price * loss_cost(rules, bot, Token.ROCK, state.store[Token.ROCK])
        )
    elif effect == Effect.REDRAW_NIGHT:
        total, count = 0.0, 0
        for night in range(rules.night_count):
            if state.nights[night] == Place.PILE:
                total, count = total + _night_worth(state, rules, bot, night), count + 1
        worth = (
            total / max(1, count)
            - _night_worth(state, rules, bot, state.revealed)
            - perk.price * prices.keep[Token.BONE]
        )
    elif effect == Effect.TINDER:
        worth = state.burn
    elif effect == Effect.FIRE_WATCH:
        saved = MUST if state.fire <= state.burn else bot.weights.wood * prices.odds[1] * min(amount, state.burn)
        worth = saved + _group_worth(state, rules, bot, -perk.price)
    return worth - perk.cost * bot.plan.stamina


@jit
def _reroll_worth(state: State, rules: Rules, bot: Bot, task: Task) -> float:
    """A middling roll is repeated only when few are left today on which to spend the re-roll."""
    step, left = task.subject, state.tribe[task.seat].stamina + bot.prices.later
    if step == Step.INVESTIGATED or step == Step.FLINT_ROLLED:
        patience = 0.5 * int(left >= 2 * rules.costs[Action.INVESTIGATE])
        return bot.plan.roll + state.tribe[task.seat].power[Effect.ALL_ROLLS] - state.roll - patience
    return int(state.roll == 0 and step != Step.GAMBLED)


@jit
def _token_worth(state: State, rules: Rules, bot: Bot, task: Task, token: int) -> float:
    step = task.step
    if step == Step.PAY or step == Step.LOSE_GEM:
        return -loss_cost(rules, bot, token, state.store[token]) - MUST * int(token == task.subject)
    if step == Step.COOK_MORE:
        return cook_worth(state, rules, bot, token)
    if step == Step.OMIT:
        return 1 + bot.prices.keep[token]
    if step == Step.LOOT:
        count = rules.dangers[state.draw.danger].life
        return gain_worth(state, rules, bot, token, count) - gain_worth(state, rules, bot, Token.MEAT, count)
    return gain_worth(state, rules, bot, token, 1) + MUST * int(token == Token.WOOD and bot.prices.short > 0)


@jit
def _combat_worth(state: State, rules: Rules, bot: Bot, task: Task, pick: int) -> float:
    step, draw, who = task.step, state.draw, state.tribe[task.seat]
    danger = rules.dangers[draw.danger]
    if step == Step.SPRING:
        return 0.5 * danger.damage * bot.weights.hp - danger_worth(state, rules, bot, draw.danger)
    if step == Step.WEAPON:
        return attack_worth(state, rules, bot, danger, pick)
    if step == Step.RETRIEVE:
        cost = retrieval_cost(who, rules, task.subject) * bot.plan.stamina
        return item_worth(rules, bot, task.subject) * bot.prices.ahead - cost
    if step == Step.BOOST:
        boosted = outcome_worth(state, rules, bot, danger, draw.attack + pick, draw.reach)
        return boosted - outcome_worth(state, rules, bot, danger, draw.attack, draw.reach) - pick
    spared = wound_cost(state, rules, bot, danger, draw.damage)
    return spared + 0.01 if pick == task.seat else spared - guard_cost(state, rules, bot, pick, draw.damage)


@jit
def _answer_worth(state: State, rules: Rules, bot: Bot, task: Task, pick: int, target: int) -> float:
    step, subject = task.step, task.subject
    if step == Step.EQUIP:
        return equip_worth(state, rules, bot, task, pick)
    if step == Step.PLACE_TILE:
        return placement_worth(state, rules, bot, state.tiles[pick], target)
    if step == Step.MEAL:
        return meal_worth(state, rules, bot, pick, target)
    if step == Step.OFFER:
        return _offer_worth(state, rules, bot, subject)
    if step == Step.REROLL:
        return _reroll_worth(state, rules, bot, task) * (1.1 if pick == Effect.REROLL_OWN else 1.0)
    if step <= Step.RECOVER or step == Step.LOOT or step == Step.LOSE_GEM:
        return _token_worth(state, rules, bot, task, pick)
    if step == Step.STOW:
        return item_worth(rules, bot, subject) - item_worth(rules, bot, pick)
    if step == Step.BONES:
        return pick - 1.5 * int(pick == state.store[Token.BONE] and pick > 0)
    if step == Step.RETURN_CARD or step == Step.KEEP_CARD:
        return card_worth(state, rules, bot, subject if step == Step.RETURN_CARD else state.draw.deck, pick)
    if step == Step.SHED or step == Step.SWAP:
        return hindrance_cost(rules, bot, pick) * (1.0 if step == Step.SHED else -1.0) + 0.01 * int(step == Step.SHED)
    if step == Step.HEAL or step == Step.HURT:
        return hp_change(state.tribe[pick], rules, bot, task.count if step == Step.HEAL else -task.count)
    if step < Step.DUSK:
        return _combat_worth(state, rules, bot, task, pick)
    if step == Step.BREAK_TOOL:
        return -item_worth(rules, bot, pick)
    if step == Step.LOOK:
        return bot.plan.traffic[pick]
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
    chosen, best = moves.actions[0], NEVER
    for index in range(moves.count):
        verb, subject, target = parts_of(moves.actions[index])
        worth = 0.0 if verb == Verb.PASS else _answer_worth(state, rules, bot, task, subject, target)
        if worth > best:
            chosen, best = moves.actions[index], worth
    return chosen
