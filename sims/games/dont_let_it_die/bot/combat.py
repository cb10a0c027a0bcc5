"""The value of meeting a Danger, and of the choices in a combat."""

from sims.core import jit, jit_with
from sims.games.dont_let_it_die.bot.health import hp_change_value, hurt_cost
from sims.games.dont_let_it_die.bot.items import item_value
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.store import gain_value
from sims.games.dont_let_it_die.constants import ITEMS_AT, SEATS, Effect, Step, Token
from sims.games.dont_let_it_die.params import Danger, Rules
from sims.games.dont_let_it_die.rules.combat import armored, retrieval_cost, wielded
from sims.games.dont_let_it_die.rules.effects import anybody_has, ready
from sims.games.dont_let_it_die.state import State, Task

_ALL_WEAPONS = 3


@jit
def affliction_cost(rules: Rules, bot: Bot) -> float:
    return bot.weights.hindrance * bot.prices.ahead if rules.hindrance else 0.0


@jit
def wound_cost(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    """Of taking a Danger's damage oneself."""
    if damage <= 0:
        return 0.0
    if danger.drains:
        return min(damage, state.tribe[bot.prices.seat].stamina) * bot.plan.stamina
    return hurt_cost(state, rules, bot, damage) + affliction_cost(rules, bot)


@jit
def guard_cost(state: State, rules: Rules, bot: Bot, guard: int, damage: int) -> float:
    if rules.dangers[state.draw.danger].drains:
        return min(damage, state.tribe[guard].stamina) * bot.plan.stamina
    return affliction_cost(rules, bot) - hp_change_value(state.tribe[guard], rules, bot, -damage)


@jit
def _harm(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    """Of a Danger's damage, after the best defence."""
    seat = bot.prices.seat
    if damage <= 0:
        return 0.0
    damage += state.tribe[seat].power[Effect.DANGER_DAMAGE]
    if armored(state, rules, seat) and not danger.relentless:
        return 0.0
    cost = wound_cost(state, rules, bot, danger, damage)
    for other in range(SEATS if anybody_has(state, Effect.GUARD) else 0):
        guard = state.tribe[other]
        if other != seat and guard.power[Effect.GUARD] > 0:
            cost = min(cost, affliction_cost(rules, bot) - hp_change_value(guard, rules, bot, -damage))
    return cost


@jit
def kill_value(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    seat = bot.prices.seat
    who, power = state.tribe[seat], state.tribe[seat].power
    mend = power[Effect.KILL_HEAL] if ready(state, rules, seat, Effect.KILL_HEAL) else 0
    value = -_harm(state, rules, bot, danger, damage - mend)
    value += hp_change_value(who, rules, bot, mend - damage) if mend > damage else 0.0
    if damage - mend < who.hp:
        value += gain_value(state, bot, Token.MEAT, danger.life + power[Effect.KILL_MEAT])
        value += danger.eggs * bot.prices.gain[Token.EGG] + power[Effect.KILL_STAMINA] * bot.plan.stamina
    for other in range(SEATS):
        friend = state.tribe[other]
        value += friend.power[Effect.ANY_KILL_FKP] + friend.power[Effect.KILLER_STAMINA] * bot.plan.stamina
        if friend.power[Effect.ANY_KILL_HEAL] > 0:
            value += hp_change_value(friend, rules, bot, friend.power[Effect.ANY_KILL_HEAL])
    return value


@jit
def outcome_value(state: State, rules: Rules, bot: Bot, danger: Danger, attack: int, reach: int) -> float:
    power = state.tribe[bot.prices.seat].power
    if reach >= danger.reach and attack + power[Effect.WEAPON_DAMAGE] >= danger.life:
        return kill_value(state, rules, bot, danger, rules.melee_damage if reach == 1 else 0)
    return -_harm(state, rules, bot, danger, danger.damage - power[Effect.TORCHES])


@jit
def attack_value(state: State, rules: Rules, bot: Bot, danger: Danger, pick: int) -> float:
    """Of fighting with the weapons that `pick` names."""
    seat = bot.prices.seat
    who = state.tribe[seat]
    chosen = wielded(state, rules, who, pick)
    attack, reach, cost = 0, 2 if chosen != 0 else 0, 0.0
    for place in range(who.gear_count):
        if chosen >> place & 1:
            number = who.gear[place]
            item = rules.items[number]
            attack, reach = attack + item.damage, min(reach, item.reach)
            cost += item.ammo * bot.prices.keep[Token.ROCK] - item.lash * 0.5 * bot.weights.hp
            if item.thrown > 0:
                cost += max(1, rules.perks[ITEMS_AT + number].cost) * bot.plan.stamina
            if item.rolled > 0:
                attack += int(bot.plan.roll) + min(item.rolled, state.store[Token.FKP])
                cost += max(0.3, danger.life - bot.plan.roll)
    if ready(state, rules, seat, Effect.WEAKEN):
        attack += who.power[Effect.WEAKEN]
    return outcome_value(state, rules, bot, danger, attack, reach) - cost


@jit
def fight_value(state: State, rules: Rules, bot: Bot, danger: Danger) -> float:
    who = state.tribe[bot.prices.seat]
    if danger.prey and who.power[Effect.SLAY_PREY] > 0:
        return kill_value(state, rules, bot, danger, 0)
    if who.gear_count == 0:
        return -_harm(state, rules, bot, danger, danger.damage - who.power[Effect.TORCHES])
    value = attack_value(state, rules, bot, danger, _ALL_WEAPONS)
    costly = who.power[Effect.AMMO] + who.power[Effect.THROWN] + who.power[Effect.ROLLED_DAMAGE] > 0
    return max(value, outcome_value(state, rules, bot, danger, 0, 0)) if costly else value


@jit_with("noinline")
def price_danger(state: State, rules: Rules, bot: Bot, number: int) -> float:
    """The value of meeting it, which the prices then keep."""
    prices, danger, who = bot.prices, rules.dangers[number], state.tribe[bot.prices.seat]
    if who.power[Effect.COWARDLY] > 0:
        value = -hurt_cost(state, rules, bot, who.power[Effect.COWARDLY])
    elif who.power[Effect.ESCAPE] > 0 and not danger.relentless:
        value = 0.0
    else:
        value = fight_value(state, rules, bot, danger)
        if ready(state, rules, prices.seat, Effect.SKIP_DANGER) and not danger.relentless:
            value = max(value, 0.0)
    prices.fights[number], prices.evaluated = value, prices.evaluated | 1 << number
    return value


@jit
def combat_value(state: State, rules: Rules, bot: Bot, task: Task, pick: int) -> float:
    step, draw, who = task.step, state.draw, state.tribe[task.seat]
    danger = rules.dangers[draw.danger]
    if step == Step.SPRING:
        return 0.5 * danger.damage * bot.weights.hp - price_danger(state, rules, bot, draw.danger)
    if step == Step.WEAPON:
        return attack_value(state, rules, bot, danger, pick)
    if step == Step.RETRIEVE:
        cost = retrieval_cost(who, rules, task.subject) * bot.plan.stamina
        return item_value(rules, bot, task.subject) * bot.prices.ahead - cost
    if step == Step.BOOST:
        boosted = outcome_value(state, rules, bot, danger, draw.attack + pick, draw.reach)
        return boosted - outcome_value(state, rules, bot, danger, draw.attack, draw.reach) - pick
    spared = wound_cost(state, rules, bot, danger, draw.damage)
    return spared + 0.01 if pick == task.seat else spared - guard_cost(state, rules, bot, pick, draw.damage)
