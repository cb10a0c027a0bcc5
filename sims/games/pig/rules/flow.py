"""A turn: roll on, or hold."""

from sims.core import Moves, below, jit, luck, offer, tell
from sims.games.pig.constants import Action, Luck
from sims.games.pig.params import Rules
from sims.games.pig.state import State


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    """P2, P5."""
    if state.banked[state.to_move] + state.at_stake < rules.goal:
        offer(moves, Action.ROLL)
    offer(moves, Action.HOLD)


@jit
def pass_turn(state: State) -> None:
    state.at_stake = 0
    state.rolls = 0
    state.turn += 1
    state.to_move = state.to_move + 1 if state.to_move + 1 < state.player_count else 0


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    """P3, P4, P5."""
    seat = state.to_move
    if action == Action.HOLD:
        state.banked[seat] += state.at_stake
        tell("{seat} holds, banking {n} for a total of {n}.", seat, state.at_stake, state.banked[seat])
        if state.banked[seat] >= rules.goal:
            state.over = True
        else:
            pass_turn(state)
        return
    pips = 1 + below(luck(state.chance, Luck.DIE, state.turn, state.rolls), rules.sides)
    state.rolls += 1
    if pips == 1:
        tell("{seat} rolls a 1 and loses the {n} at stake.", seat, state.at_stake)
        state.busts += 1
        pass_turn(state)
    else:
        state.at_stake += pips
        tell("{seat} rolls {n}: {n} at stake.", seat, pips, state.at_stake)
