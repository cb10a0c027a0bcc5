"""A heuristic from the value of a position: the bot looks one move ahead. `features` give such a value by weights."""

from __future__ import annotations

import dis
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from sims.core.chance import below, next_key
from sims.core.compile.fingerprint import Fingerprint
from sims.core.jit import is_jitted, jit
from sims.core.model import Model
from sims.core.play import MAX_MOVES, BaseBot, Moves
from sims.core.playout import finish
from sims.core.policy import NEVER
from sims.core.records import Record, extended, new_array
from sims.core.results import WHOLE_WIN
from sims.core.scratch import clear, copy_of, floats, overwrite, words_of
from sims.core.skill import ranked_by_asking

if TYPE_CHECKING:
    from sims.core.game import Game

Features = Callable[[Any, Any, int, Any], None]
Evaluate = Callable[[Any, Any, int, Any], float]

_WIN = 1e9
_SAMPLES = 8
_SAME = 1e-6
"""Values that differ by less are equal."""
_TAKEN = ("about", "always", "guide", "kind", "never", "skill", "slip")
"""These mean something else in a strategy."""


class _LookingBot(BaseBot):
    luck_matters: bool
    """It has seen two deals rate its moves differently in this game."""


@cache
def is_certain(game: Game) -> bool:
    """Whether play has no secrets and never reads `state.chance`, so that a move always leads to the same state."""
    if game.has_redraw:
        return False
    reached = Fingerprint.of([game.legal_actions, game.apply, game.report]).facts
    return not any("chance" in function.__code__.co_names for function in reached)


def _weights_for(features: Features) -> type[Record]:
    """A record with a float for each field that the function sets."""
    if not is_jitted(features):
        raise TypeError("the function given as features must be marked with @jit")
    names = [step.argval for step in dis.get_instructions(features) if step.opname == "STORE_ATTR"]
    if not names or features.__code__.co_argcount != 4:
        raise TypeError("features takes (state, rules, seat, has), and sets each feature there: has.points = ...")
    for name in names:
        if name.lower() in _TAKEN:
            raise TypeError(f"features: rename {name}; that word has a meaning of its own in a strategy")
    return type("features", (Record,), {"__annotations__": dict.fromkeys(names, float)})


def _weighing(features: Features) -> Evaluate:
    @jit
    def weighted_sum(state: Any, rules: Any, seat: int, bot: Any) -> float:
        has, value = copy_of(bot.weights), 0.0
        clear(has)
        features(state, rules, seat, has)
        amounts, weights = words_of(has).view(np.float64), words_of(bot.weights).view(np.float64)
        for index in range(len(weights)):
            value += weights[index] * amounts[index]
        return value

    return weighted_sum


def _minding_the_end(game: Game, model: Model, value: Evaluate) -> Evaluate:
    """A win outweighs any position, and so does a loss. A lone player who scores just plays for the score."""
    blank, scored = new_array(game.result, 1), game.scored

    @jit
    def evaluate(state: Any, rules: Any, seat: int, bot: Any) -> float:
        worth = float(value(state, rules, seat, bot))
        if not state.over or (scored and state.player_count == 1):
            return worth
        result = copy_of(blank[0])
        finish(model, state, rules, result, 0)
        return float(worth + _WIN * (2 * result.win[seat] / WHOLE_WIN - 1))

    return evaluate


def _looking_ahead(model: Model, evaluate: Evaluate, certain: bool) -> Callable[[Any, Any, Moves, Any], int]:
    @jit
    def choose(state: Any, rules: Any, moves: Moves, bot: _LookingBot) -> int:
        """Tries each move on the same deals of what the seat cannot see. Of equals it takes any."""
        seat, dealt, trial, gains, deals = state.to_move, copy_of(state), copy_of(state), floats(MAX_MOVES), 0
        while deals < (1 if certain else _SAMPLES if bot.luck_matters else 2):
            overwrite(dealt, state)
            model.redraw(dealt, rules, seat, bot.stream)
            dealt.chance, first = next_key(bot.stream), 0.0
            for index in range(moves.count):
                overwrite(trial, dealt)
                model.apply_alone(trial, rules, moves.actions[index])
                value = evaluate(trial, rules, seat, bot)
                first = value if index == 0 else first
                if deals == 1 and abs(value - first - gains[index]) > _SAME:
                    bot.luck_matters = True
                gains[index] += value - first
            deals += 1
        best, highest, equals = 0, NEVER, 0
        for index in range(moves.count):
            if gains[index] > highest + _SAME:
                best, highest, equals = index, gains[index], 1
            elif gains[index] >= highest - _SAME:
                equals += 1
                best = index if below(next_key(bot.stream), equals) == 0 else best
        return moves.actions[best]

    return choose


def looking_bot(game: Game) -> dict[str, Any]:
    """The fields of a `Game` that follow from its `features`, or from an `evaluate` without a heuristic."""
    model, value, bot = game.model, game.evaluate, extended(game.bot, _LookingBot)
    if game.features is not None:
        own_parts = game.has_heuristic or game.has_evaluate or game.bot is not BaseBot
        if own_parts and not issubclass(game.bot, _LookingBot):  # It is, in a copy of a game.
            raise TypeError("features make the whole bot: give no bot, choose, move_value or evaluate beside them")
        bot = type("Bot", (_LookingBot,), {"__annotations__": {"weights": _weights_for(game.features)}})
        value = _weighing(game.features)
    evaluate = _minding_the_end(game, model, value)
    choose = _looking_ahead(model, evaluate, is_certain(game))
    made: dict[str, Any] = {"choose": choose} | ({} if game.features is None else {"evaluate": evaluate})
    return made | {"bot": bot, "model": replace(model, ranked_move=ranked_by_asking(choose), **made)}
