"""The one play loop: whole games for a batch, or one step for a `Match`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from sims.core.bots import Kind, Workspace
from sims.core.chance import mix, next_key, restart
from sims.core.jit import Code, jit
from sims.core.model import Model
from sims.core.play import BaseBot, BaseState, Moves, Seating
from sims.core.playout import Policy, finish, heuristic_policy, play_out, playing_by, restricted
from sims.core.records import Array, Record
from sims.core.results import BaseResult
from sims.core.scratch import clear, overwrite, unaliased

Context = tuple[Array[BaseBot], Seating, Array[BaseBot], BaseResult, Array[int], int]
"""The bots as they start a game, the seating, and the rest of a `Workspace`."""


class Step(Code):
    BEGIN = 0
    LIST = 1
    DECIDE = 2
    APPLY = 3
    REDRAW = 4
    FINISH = 5
    PLAY_OUT = 6


def _with_kind(kind: Kind, otherwise: Policy) -> Policy:
    tag, act = kind.tag, kind.act

    @jit
    def policy(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, context: Context) -> int:
        if bot.kind_tag != tag or moves.count < 2:
            return otherwise(model, state, rules, moves, bot, context)
        bots, seating, spare, result, memory, cap = context
        work = Workspace(bots[seating.bots[state.to_move]], spare, result, memory, cap)
        return int(act(model, state, rules, moves, bot, work))

    return policy


def policy_for(kinds: Sequence[Kind]) -> Policy:
    """Lets each bot decide in the way of its kind. No other kind is compiled."""
    policy: Policy = heuristic_policy
    for kind in kinds:
        policy = _with_kind(kind, policy)
    return policy


@jit
def begin(
    model: Model, state: BaseState, rules: Record, seating: Seating, bots: Array[BaseBot], seated: Array[BaseBot]
) -> None:
    clear(state)
    state.chance = seating.chance if seating.chance else mix(seating.key, 0)
    state.player_count = seating.player_count
    for seat in range(seating.player_count):
        overwrite(seated[seat], bots[seating.bots[seat]])
        restart(seated[seat].stream, mix(seating.key, 1 + seat + (seating.play << 8)))
    model.setup(state, rules, seating)


def batch_loop(model: Model, policy: Policy) -> Callable[..., Any]:
    play_on = playing_by(policy)

    def play_games(
        boxed_state: Array[BaseState],
        boxed_rules: Array[Record],
        boxed_moves: Array[Moves],
        bots: Array[BaseBot],
        seated: Array[BaseBot],
        spare: Array[BaseBot],
        seatings: Array[Seating],
        results: Array[BaseResult],
        memory: Array[int],
        cap: int,
        trace: Array[int],
        halt: Array[int],
    ) -> None:
        """Play each seating to its result. `trace` keeps the actions that fit; another thread may set `halt[0]`."""
        state, rules, moves = unaliased(boxed_state[0]), unaliased(boxed_rules[0]), unaliased(boxed_moves[0])
        for index in range(len(seatings)):
            if halt[0]:
                return
            seating, result = seatings[index], results[index]
            begin(model, state, rules, seating, bots, seated)
            context = (bots, seating, spare, result, memory, cap)
            decisions = play_on(model, state, rules, moves, seated, cap, trace, context)
            finish(model, state, rules, result, decisions)

    return play_games


def single_step(model: Model, policy: Policy) -> Callable[..., Any]:
    decide = restricted(policy)

    def take_step(
        boxed_state: Array[BaseState],
        boxed_rules: Array[Record],
        boxed_moves: Array[Moves],
        bots: Array[BaseBot],
        seated: Array[BaseBot],
        spare: Array[BaseBot],
        seatings: Array[Seating],
        results: Array[BaseResult],
        memory: Array[int],
        step: int,
        value: int,
    ) -> int:
        state, rules, moves = boxed_state[0], boxed_rules[0], boxed_moves[0]
        if step == Step.BEGIN:
            begin(model, state, rules, seatings[0], bots, seated)
        elif step == Step.LIST:
            moves.count = 0
            model.legal_actions(state, rules, moves)
        elif step == Step.DECIDE:
            context = (bots, seatings[0], spare, results[0], memory, value)
            return decide(model, state, rules, moves, seated[state.to_move], context)
        elif step == Step.APPLY:
            model.apply(state, rules, value)
        elif step == Step.REDRAW:
            stream = seated[value].stream
            model.redraw(state, rules, value, stream)
            state.chance = next_key(stream)
        elif step == Step.PLAY_OUT:
            return play_out(model, state, rules, moves, seated, value)
        else:
            finish(model, state, rules, results[0], value)
        return 0

    return take_step
