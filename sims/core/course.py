"""The course of a recorded game: what each seat's position was worth, turn by turn.

It plays recorded actions again, so it compiles the rules and one judge of positions, but not the bots that played.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from sims.core.chance import mix, restart
from sims.core.compile.cache import Notify, compile_cached
from sims.core.game import Game
from sims.core.jit import jit
from sims.core.kernel import Setup
from sims.core.loop import begin
from sims.core.model import Model
from sims.core.play import MAX_SEATS, BaseBot, BaseState, Moves, Seating
from sims.core.playout import finish, play_out
from sims.core.records import Array, Record, converted, dtype_of, new_array
from sims.core.results import WHOLE_WIN, BaseResult
from sims.core.scratch import copy_of, overwrite

ROLLOUTS = 48


class Position(Record):
    turn: int
    """How many turns have ended."""
    move: int
    """How many decisions have been made."""
    to_move: int
    values: Annotated[Array[float], MAX_SEATS]
    """For each seat. A team has only the first."""


Spare = tuple[Moves, Array[BaseBot], BaseResult, int]
"""Records for a judge to write on, and the decision cap."""
Judge = Callable[[Model, BaseState, Record, Array[BaseBot], Position, Spare], None]


@jit
def by_evaluate(
    model: Model, state: BaseState, rules: Record, bots: Array[BaseBot], position: Position, spare: Spare
) -> None:
    for seat in range(1 if model.cooperative else state.player_count):
        position.values[seat] = model.evaluate(state, rules, seat, bots[seat])


@jit
def by_scores(
    model: Model, state: BaseState, rules: Record, bots: Array[BaseBot], position: Position, spare: Spare
) -> None:
    result = spare[2]
    finish(model, copy_of(state), rules, result, position.move)
    for seat in range(state.player_count):
        position.values[seat] = -result.score[seat] if model.lowest_wins else result.score[seat]


@jit
def by_rollouts(
    model: Model, state: BaseState, rules: Record, bots: Array[BaseBot], position: Position, spare: Spare
) -> None:
    """The wins of each seat, when the heuristic plays the game out on other luck.

    All positions of a game meet the same luck, so that the noise of the rollouts seldom looks like a change of lead.
    """
    moves, players, result, cap = spare
    for rollout in range(ROLLOUTS):
        game, key = copy_of(state), mix(bots[0].stream.key, -1 - rollout)
        for seat in range(state.player_count):
            overwrite(players[seat], bots[seat])
            restart(players[seat].stream, mix(key, 1 + seat))
        model.redraw(game, rules, state.to_move, players[0].stream)
        game.chance = mix(key, 0)
        finish(model, game, rules, result, play_out(model, game, rules, moves, players, cap - position.move))
        for seat in range(state.player_count):
            position.values[seat] += result.win[seat] / WHOLE_WIN


def _following(model: Model, judge: Judge) -> Callable[..., Any]:
    def follow_game(
        boxed_state: Array[BaseState],
        boxed_rules: Array[Record],
        boxed_moves: Array[Moves],
        bots: Array[BaseBot],
        seated: Array[BaseBot],
        players: Array[BaseBot],
        boxed_seating: Array[Seating],
        boxed_result: Array[BaseResult],
        positions: Array[Position],
        actions: Array[int],
        cap: int,
        stride: int,
        by_decision: int,
    ) -> int:
        state, rules = boxed_state[0], boxed_rules[0]
        begin(model, state, rules, boxed_seating[0], bots, seated)
        spare = (boxed_moves[0], players, boxed_result[0], cap)
        count, turn, time = 0, 0, model.clock(state, rules)
        for move in range(len(actions)):
            before, time = time, model.clock(state, rules)
            if move > 0 and (by_decision or time != before):
                turn += 1
            if turn == count * stride:
                position = positions[count]
                position.turn, position.move, position.to_move = turn, move, state.to_move
                judge(model, state, rules, seated, position, spare)
                count += 1
            model.apply(state, rules, actions[move])
        positions[count].turn, positions[count].move = turn + 1, len(actions)
        return count + 1

    return follow_game


class Follower:
    """Follows games of one `Game` with one judge. Compiled, it releases the GIL."""

    def __init__(self, game: Game, judge: Judge, compiled: bool) -> None:
        self.game, self._entry, self._loaded = game, _following(game.model, judge), not compiled

    def load(self, notify: Notify) -> None:
        if not self._loaded:
            game = self.game
            records = (game.state, game.rules, Moves, game.bot, game.bot, game.bot, game.seating, game.result, Position)
            arrays = tuple(numba.from_dtype(dtype_of(record))[::1] for record in records)
            signature = (*arrays, numba.int64[::1], numba.int64, numba.int64, numba.int64)
            self._entry = compile_cached(game, f"the positions of {game.title}", self._entry, signature, notify)
            self._loaded = True

    def follow(
        self, setup: Setup, seating: NDArray[Any], actions: NDArray[np.int64], stride: int, by_decision: bool
    ) -> NDArray[Any]:
        """The position at the start of every `stride`th turn; and last the end of the game, which has no values.

        `seating` is an array of one. The bots of `setup` do the judging. With `by_decision` each decision is a turn.
        """
        game, positions = self.game, new_array(Position, len(actions) // stride + 2)
        state, moves, result = new_array(game.state, 1), new_array(Moves, 1), new_array(game.result, 1)
        bots = (setup.bots, new_array(game.bot, game.seats), new_array(game.bot, game.seats))
        arrays = (state, setup.rules, moves, *bots, converted(seating, game.seating), result, positions, actions)
        return positions[: self._entry(*arrays, setup.cap, stride, int(by_decision))].copy()


follower_for = cache(Follower)
