"""Eating and cooking."""

from sims.core import Moves, jit, tell
from sims.games.dont_let_it_die.constants import COOKED, Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, ask_optional, offer_action
from sims.games.dont_let_it_die.rules.effects import action_cost, credit, ready, terms, use
from sims.games.dont_let_it_die.rules.health import curable, gain_stamina, heal
from sims.games.dont_let_it_die.rules.store import raw_kind, spend
from sims.games.dont_let_it_die.state import Member, State

FOR_A_CURE = 1
"""The target of an Eat that sheds a hindrance instead of healing."""


@jit
def in_diet(who: Member, token: int) -> bool:
    """D50 (Nanuk, River)."""
    kind = raw_kind(token)
    return (kind == Token.MEAT or who.power[Effect.ONLY_MEAT] == 0) and (
        kind == Token.BERRY or who.power[Effect.ONLY_BERRIES] == 0
    )


@jit
def may_eat(state: State, rules: Rules, seat: int) -> bool:
    """D50 (Vog), D70 (Nauseous)."""
    who = state.tribe[seat]
    if who.power[Effect.NO_ACTION + Action.EAT] > 0 or 0 < who.power[Effect.MEAL_LIMIT] <= who.done[Action.EAT]:
        return False
    return who.stamina >= action_cost(state, rules, seat, Action.EAT, rules.costs[Action.EAT])


@jit
def has_portion(state: State, rules: Rules, who: Member, token: int) -> bool:
    return (rules.foods[token].portion > 0) & (rules.foods[token].portion <= state.store[token]) and in_diet(who, token)


@jit
def offer_meals(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """D13, D69."""
    who = state.tribe[seat]
    for token in range(Token.BERRY, Token.COOKED_EGG + 1):
        if has_portion(state, rules, who, token) and may_eat(state, rules, seat):
            offer_action(moves, Action.EAT, token, 0)
            if curable(who) and rules.foods[token].hp > 0:
                offer_action(moves, Action.EAT, token, FOR_A_CURE)


@jit
def _eats_when_low(state: State, rules: Rules, seat: int) -> bool:
    """D50 (Nibna)."""
    who, effect = state.tribe[seat], Effect.DOUBLE_FOOD_WHEN_LOW
    return ready(state, rules, seat, effect) and who.hp <= terms(who, rules, effect).threshold


@jit
def portion_hp(state: State, rules: Rules, seat: int, token: int) -> int:
    """D24, D25, before Parasites."""
    power = state.tribe[seat].power
    times = 1 + power[Effect.DOUBLE_FOOD]
    if _eats_when_low(state, rules, seat):
        times += power[Effect.DOUBLE_FOOD_WHEN_LOW]
    return max(0, (rules.foods[token].hp + power[Effect.FOOD_HP]) * times + power[Effect.SEASONING])


@jit
def eat(state: State, rules: Rules, seat: int, token: int, purpose: int) -> None:
    """D24, D50 (Tara), D69, D75 (Smoked Food)."""
    who = state.tribe[seat]
    spend(state, token, rules.foods[token].portion)
    if purpose == FOR_A_CURE:
        ask(state, Step.SHED, seat, seat, 1)
        return
    before, amount = who.hp, portion_hp(state, rules, seat, token)
    for effect in (Effect.FOOD_HP, Effect.DOUBLE_FOOD, Effect.SEASONING):
        credit(state, rules, seat, effect)
    if _eats_when_low(state, rules, seat):
        use(state, rules, seat, Effect.DOUBLE_FOOD_WHEN_LOW)
    heal(state, seat, amount, seat)
    gain_stamina(state, seat, rules.foods[token].stamina)
    if raw_kind(token) == Token.BERRY and who.hp > before:
        gain_stamina(state, seat, use(state, rules, seat, Effect.BERRY_STAMINA))
    excess = before + amount + who.power[Effect.HEALING] - who.max_hp
    if excess > 0 and ready(state, rules, seat, Effect.SHARE_FOOD):
        ask_optional(state, Step.HEAL, seat, seat, excess)


@jit
def can_cook(state: State, rules: Rules, seat: int, token: int) -> bool:
    """D27."""
    return state.store[token] > 0 and ready(state, rules, seat, Effect.COOK_BERRY + token - Token.BERRY)


@jit
def cook(state: State, rules: Rules, seat: int, token: int) -> None:
    """D14."""
    use(state, rules, seat, Effect.COOK_BERRY + token - Token.BERRY)
    state.store[token] -= 1
    state.store[token + COOKED] += 1
    tell("The store has {n} {token}.", state.store[token + COOKED], token + COOKED)
