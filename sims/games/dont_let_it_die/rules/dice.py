"""The fire die."""

from sims.core import NOBODY, below, jit, luck, tell
from sims.games.dont_let_it_die.constants import FACES, Effect, Luck, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask_optional, then
from sims.games.dont_let_it_die.rules.effects import provider, ready, terms, use
from sims.games.dont_let_it_die.rules.store import gain
from sims.games.dont_let_it_die.state import State

_MOST_REPEATS = 2
"""Ends the re-rolls of an effect that has been given no daily limit. The published ones all have one."""


@jit
def can_repeat(state: State, rules: Rules, seat: int, effect: int, repeats: int) -> bool:
    """D47, D50 (Kara): `seat`, which may be `NOBODY`, can repeat a roll that has been repeated this often."""
    if seat == NOBODY or not ready(state, rules, seat, effect):
        return False
    return repeats < _MOST_REPEATS or terms(state.tribe[seat], rules, effect).per_day > 0


@jit
def throw(state: State, rules: Rules, seat: int, step: int, repeats: int) -> None:
    """D8, D88, N27. Leaves the result in `state.roll`, and offers any re-roll before `step` reads it."""
    who = state.tribe[seat]
    investigates = step == Step.INVESTIGATED
    if investigates:
        key = luck(state.chance, Luck.INVESTIGATE, seat, who.investigate_rolls)
        who.investigate_rolls += 1
    else:
        key = luck(state.chance, Luck.DIE, seat, who.other_rolls)
        who.other_rolls += 1
    face = rules.die[below(key, FACES)]
    tell("{who} rolls {n}.", seat, face)
    if face == 1:
        gain(state, Token.BERRY, use(state, rules, seat, Effect.ROLL_BERRY))
    state.roll = max(0, face + use(state, rules, seat, Effect.ALL_ROLLS))
    helper = provider(state, rules, Effect.REROLL_INVESTIGATE, NOBODY) if investigates else NOBODY
    helped = can_repeat(state, rules, helper, Effect.REROLL_INVESTIGATE, repeats)
    if helped or can_repeat(state, rules, seat, Effect.REROLL_OWN, repeats):
        ask_optional(state, Step.REROLL, seat, step, repeats)


@jit
def roll_for(state: State, rules: Rules, seat: int, step: int) -> None:
    then(state, step, seat)
    throw(state, rules, seat, step, 0)
