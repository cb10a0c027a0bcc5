"""Playing a game on from any position: what the play loop and every kind of bot are built from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sims.core.chance import below, fraction, next_key
from sims.core.jit import jit, jit_with
from sims.core.model import Model
from sims.core.play import MOST_KINDS, BaseBot, BaseState, Moves, is_offered, offer
from sims.core.records import Array, Record
from sims.core.results import BaseResult
from sims.core.scratch import clear
from sims.core.skill import draw_rank

Policy = Callable[[Model, BaseState, Record, Moves, BaseBot, Any], int]
"""Picks one of the moves for the seat to move. Its last argument is whatever else it needs."""


@jit_with("alwaysinline")
def heuristic_move(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot) -> int:
    """What the game's heuristic plays with this bot's weights, slips and skill."""
    if moves.count == 0:
        raise ValueError("the game is not over, but there is no legal action")
    if moves.count == 1:
        return moves.actions[0]
    if bot.slip >= 1.0 or (bot.slip > 0.0 and fraction(next_key(bot.stream)) < bot.slip):
        return moves.actions[below(next_key(bot.stream), moves.count)]
    if not model.errs:
        return int(model.choose(state, rules, moves, bot))
    rank = draw_rank(next_key(bot.stream), bot.missing_skill, moves.count) if bot.missing_skill > 0.0 else 0
    return model.ranked_move(state, rules, moves, bot, rank)


@jit_with("cold", "noinline")
def restrict(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot) -> None:
    """Keeps the moves of a kind that the bot always takes; failing those, the ones not barred; failing those, all."""
    best, offered, moves.count = 0, moves.count, 0
    for index in range(offered):
        action = moves.actions[index]
        kind = model.kind_of(state, rules, action)
        bit = 1 << kind if 0 <= kind < MOST_KINDS else 0
        rank = 2 if bot.always & bit else 0 if bot.never & bit else 1
        if rank > best:
            best, moves.count = rank, 0
        if rank == best:
            offer(moves, action)


@jit_with("cold", "noinline")
def note_kinds(model: Model, state: BaseState, rules: Record, moves: Moves, kinds: Array[int]) -> None:
    """Sets `kinds[0]` to a bit for each kind among the moves. The bit `MOST_KINDS` stands for those of no kind."""
    kinds[0] = 0
    for index in range(moves.count):
        kind = model.kind_of(state, rules, moves.actions[index])
        kinds[0] |= 1 << (kind if 0 <= kind < MOST_KINDS else MOST_KINDS)


def restricted(policy: Policy) -> Policy:
    """The policy, held to the bot's `never` and `always`. A heuristic that ignores them gets a random move instead."""

    @jit_with("alwaysinline")
    def decide(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, context: Any) -> int:
        bound = model.errs and (bot.never | bot.always) != 0
        if bound:
            restrict(model, state, rules, moves, bot)
        action = policy(model, state, rules, moves, bot, context)
        if bound and not is_offered(moves, action):
            return moves.actions[below(next_key(bot.stream), moves.count)]
        return action

    return decide


def playing_by(policy: Policy) -> Callable[..., int]:
    """A function for each policy: a bot plays games out in the middle of a game, and compiled code cannot recurse."""
    decide = restricted(policy)

    @jit_with("alwaysinline")
    def play_on(
        model: Model,
        state: BaseState,
        rules: Record,
        moves: Moves,
        bots: Any,
        most: int,
        trace: Array[int] | None,
        context: Any,
    ) -> int:
        decisions = 0
        while not state.over and decisions < most:
            moves.count = 0
            model.legal_actions(state, rules, moves)
            if trace is not None and 3 * most <= len(trace):
                note_kinds(model, state, rules, moves, trace[most + decisions :])
            action = decide(model, state, rules, moves, bots[state.to_move], context)
            if trace is not None and decisions < len(trace):
                trace[decisions] = action
                if 3 * most <= len(trace):
                    moves.count, moves.actions[0] = 1, action
                    note_kinds(model, state, rules, moves, trace[2 * most + decisions :])
            model.apply(state, rules, action)
            decisions += 1
        return decisions

    return play_on


@jit_with("alwaysinline")
def heuristic_policy(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, _context: Any) -> int:
    return heuristic_move(model, state, rules, moves, bot)


_play_on = playing_by(heuristic_policy)


@jit
def play_out(model: Model, state: BaseState, rules: Record, moves: Moves, bots: Any, most: int) -> int:
    """Each seat's bot in `bots` plays by its heuristic, to the end or for `most` decisions. Returns how many."""
    return _play_on(model, state, rules, moves, bots, most, None, None)


@jit
def finish(model: Model, state: BaseState, rules: Record, result: BaseResult, decisions: int) -> None:
    """Fills `result`. Nobody wins a game that is not over."""
    clear(result)
    result.finished = state.over
    result.decisions = decisions
    model.report(state, rules, result)
    if not result.finished:
        result.win[:] = 0
