"""The tribe's tokens and their limits."""

from sims.core import jit, tell
from sims.games.dont_let_it_die.constants import COOKED, Token
from sims.games.dont_let_it_die.state import State


@jit
def is_raw(token: int) -> bool:
    return Token.BERRY <= token <= Token.EGG


@jit
def is_gem(token: int) -> bool:
    return Token.YELLOW_GEM <= token <= Token.PURPLE_GEM


@jit
def raw_kind(token: int) -> int:
    return token - COOKED if is_raw(token - COOKED) else token


@jit
def room(state: State, token: int) -> int:
    """D6: how many more can be gained. The fire counts as wood, and cooked food as raw."""
    kind = raw_kind(token)
    free = state.limits[kind] - state.store[kind]
    if kind == Token.WOOD:
        return free - state.fire
    return free - state.store[kind + COOKED] if is_raw(kind) else free


@jit
def gain(state: State, token: int, count: int) -> None:
    """D5, D6."""
    if count > 0:
        kept = min(count, room(state, token))
        state.store[token] += kept
        tell("The store gains {n} {token}{excess} and has {n}.", kept, token, count - kept, state.store[token])


@jit
def spend(state: State, token: int, count: int) -> int:
    """Take tokens from the store, as far as it has them. Gives how many it took."""
    taken = max(0, min(count, state.store[token]))
    if taken > 0:
        state.store[token] -= taken
        tell("The store gives up {n} {token} and has {n}.", taken, token, state.store[token])
    return taken


@jit
def change_limit(state: State, token: int, change: int) -> None:
    """D87: a lowered limit trims the store, raw food first."""
    if change == 0:
        return
    state.limits[token] = max(0, state.limits[token] + change)
    tell("The limit on {token} is now {n}.", token, state.limits[token])
    spend(state, token, -room(state, token))
    if is_raw(token):
        spend(state, token + COOKED, -room(state, token))


@jit
def feed_fire(state: State, wood: int) -> None:
    """D11."""
    state.store[Token.WOOD] -= wood
    state.fire += wood
    tell("{n} wood goes on the fire, which has {n}.", wood, state.fire)
