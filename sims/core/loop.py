"""The one play loop. `Kernel` binds a copy of these functions to each game, so its calls are direct and can inline."""

from __future__ import annotations

from typing import Any

from sims.core.chance import below, fraction, mix, next_key, restart
from sims.core.jit import Code
from sims.core.play import BaseBot, BaseState, Moves, Seating
from sims.core.records import Array, Record
from sims.core.results import BaseResult
from sims.core.scratch import at_hand, clear, overwrite

# Bound to the game's own functions.
setup: Any = None
legal_actions: Any = None
apply: Any = None
choose: Any = None
redraw: Any = None
report: Any = None


class Step(Code):
    BEGIN = 0
    LIST = 1
    DECIDE = 2
    APPLY = 3
    REDRAW = 4
    FINISH = 5
    PLAY_ON = 6


def begin(state: BaseState, rules: Record, seating: Seating, field: Array[BaseBot], seated: Array[BaseBot]) -> None:
    clear(state)
    state.chance = mix(seating.key, 0)
    state.player_count = seating.player_count
    for seat in range(seating.player_count):
        overwrite(seated[seat], field[seating.bots[seat]])
        restart(seated[seat].stream, mix(seating.key, 1 + seat))
    setup(state, rules, seating)


def decide(state: BaseState, rules: Record, moves: Moves, bot: BaseBot) -> int:
    if moves.count == 0:
        raise ValueError("the game is not over, but there is no legal action")
    if moves.count == 1:
        return moves.actions[0]
    if bot.slip >= 1.0 or (bot.slip > 0.0 and fraction(next_key(bot.stream)) < bot.slip):
        return moves.actions[below(next_key(bot.stream), moves.count)]
    return int(choose(state, rules, moves, bot))


def improve(
    state: BaseState,
    rules: Record,
    moves: Moves,
    action: int,
    bot: BaseBot,
    fresh: BaseBot,
    result: BaseResult,
    cap: int,
) -> int:
    """The search takes this function's place, in a kernel of its own, so that it is compiled only when asked for."""
    return action


def finish(state: BaseState, rules: Record, result: BaseResult, decisions: int) -> None:
    clear(result)
    result.finished = state.over
    result.decisions = decisions
    report(state, rules, result)
    if not result.finished:
        result.win[:] = 0


def play_games(
    states: Array[BaseState],
    books: Array[Record],
    menus: Array[Moves],
    field: Array[BaseBot],
    seated: Array[BaseBot],
    seatings: Array[Seating],
    results: Array[BaseResult],
    cap: int,
    trace: Array[int],
    halt: Array[int],
) -> None:
    """Play each seating to its result. `trace` keeps the actions that fit; another thread may set `halt[0]`."""
    state, rules, moves = at_hand(states[0]), at_hand(books[0]), at_hand(menus[0])
    for index in range(len(seatings)):
        if halt[0]:
            return
        begin(state, rules, seatings[index], field, seated)
        decisions = 0
        while not state.over and decisions < cap:
            moves.count = 0
            legal_actions(state, rules, moves)
            bot = seated[state.to_move]
            action = decide(state, rules, moves, bot)
            if bot.rollouts:
                fresh = field[seatings[index].bots[state.to_move]]
                action = improve(state, rules, moves, action, bot, fresh, results[index], cap)
            if decisions < len(trace):
                trace[decisions] = action
            apply(state, rules, action)
            decisions += 1
        finish(state, rules, results[index], decisions)


def take_step(
    states: Array[BaseState],
    books: Array[Record],
    menus: Array[Moves],
    field: Array[BaseBot],
    seated: Array[BaseBot],
    seatings: Array[Seating],
    results: Array[BaseResult],
    step: int,
    value: int,
) -> int:
    """One part of the loop at a time, for `Match`."""
    state, rules, moves = states[0], books[0], menus[0]
    if step == Step.BEGIN:
        begin(state, rules, seatings[0], field, seated)
    elif step == Step.LIST:
        moves.count = 0
        legal_actions(state, rules, moves)
    elif step == Step.DECIDE:
        bot, fresh = seated[state.to_move], field[seatings[0].bots[state.to_move]]
        action = decide(state, rules, moves, bot)
        return improve(state, rules, moves, action, bot, fresh, results[0], value) if bot.rollouts else action
    elif step == Step.APPLY:
        apply(state, rules, value)
    elif step == Step.REDRAW:
        stream = seated[value].stream
        redraw(state, rules, value, stream)
        state.chance = next_key(stream)
    elif step == Step.PLAY_ON:
        decisions = 0
        while not state.over and decisions < value:
            moves.count = 0
            legal_actions(state, rules, moves)
            apply(state, rules, decide(state, rules, moves, seated[state.to_move]))
            decisions += 1
        return decisions
    else:
        finish(state, rules, results[0], value)
    return 0


HELPERS = (begin, decide, improve, finish)
