"""The fire die."""

from sims.core import NOBODY, below, jit, luck, tell
from sims.games.dont_let_it_die.codes import FACES, Luck, Step, Token
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.rules.agenda import invite, then
from sims.games.dont_let_it_die.rules.powers import provider, ready, use
from sims.games.dont_let_it_die.rules.store import gain
from sims.games.dont_let_it_die.state import Rules, State

_MOST_REPEATS = 2
"""Ends the re-rolls of an effect that has been given no daily limit."""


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
    helped = investigates and provider(state, rules, Effect.REROLL_INVESTIGATE, NOBODY) != NOBODY
    if repeats < _MOST_REPEATS and (helped or ready(state, rules, seat, Effect.REROLL_OWN)):
        invite(state, Step.REROLL, seat, step, repeats)


@jit
def roll_for(state: State, rules: Rules, seat: int, step: int) -> None:
    then(state, step, seat)
    throw(state, rules, seat, step, 0)
