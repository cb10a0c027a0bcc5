"""By how much a question's usual number of games is cut for slow bots, so that it still answers in seconds."""

from __future__ import annotations

import math
from dataclasses import replace

from analyzer.engine.runner import Runner
from analyzer.engine.variant import Variant
from analyzer.inputs.bots import MCTS, Bot
from sims.core import Game

_LOOKING_AHEAD = 4
"""A rollout by features tries every move, so it takes longer than one by a heuristic."""
_PROBE_GAMES = 32
_STEPS_A_GAME = 5000
"""Random decisions played out that count as one ordinary game."""
_STEPS_AN_ITERATION = 10
"""What the tree itself takes, in the same unit."""

_lengths: dict[tuple[Game, str, int], float] = {}


def _at_random(bot: Bot) -> Bot:
    """`mcts` keeps its kind, so that no other program is compiled."""
    return replace(bot, weights={**bot.weights, "slip": 1.0}, rollouts=0, kind=MCTS if bot.kind == MCTS else "")


def _random_length(runner: Runner, variant: Variant) -> float:
    """The mean decisions in a few games of random play, which are the same for every seed."""
    key = variant.game, variant.rules.hash, variant.book.players
    if key not in _lengths:
        probe = replace(variant, bots=tuple(map(_at_random, variant.bots)))
        schedule = replace(variant.schedule, seed=0, key_space="length", lineups=((0,) * variant.book.players,))
        schedule = replace(schedule, grant=None, rotate=False, play=0, redrawn=None)
        runner.prepare(probe)
        seatings = schedule.seatings(0, -(-_PROBE_GAMES // schedule.games_per_deal))[:_PROBE_GAMES]
        _lengths[key] = float(runner.executor.play(probe, seatings)["decisions"].mean())
    return _lengths[key]


def _cost(runner: Runner, variant: Variant, bot: Bot) -> int:
    """Random rollouts are cheap, but their work grows with the square of the game's length. It is rounded to 1, 2, 5,
    10 and so on.
    """
    if bot.kind != MCTS or bot.settings["guided"]:
        return bot.cost * _LOOKING_AHEAD if bot.kind and variant.game.features else bot.cost
    if runner.interrupted or not runner.executor.compiled:
        return bot.cost
    length = _random_length(runner, variant)
    cost = max(1, bot.settings["iterations"] * length * (length / 2 + _STEPS_AN_ITERATION) / _STEPS_A_GAME)
    power: int = 10 ** int(math.log10(cost))
    return min((step * power for step in (1, 2, 5, 10)), key=lambda near: abs(math.log(near / cost)))


def slowdown(runner: Runner, variant: Variant) -> int:
    return max(_cost(runner, variant, bot) for bot in variant.bots)
