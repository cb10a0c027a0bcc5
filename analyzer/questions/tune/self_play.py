"""Fits the weights of a game's `features` by self-play. They may all start at zero."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.executor import explaining_errors
from analyzer.engine.variant import Variant
from analyzer.experiment.trials import Trials
from analyzer.inputs.bots import MOST_WEIGHT, Bot
from analyzer.stats.optimise import Point, climb
from sims.core import new
from sims.core.features import is_certain
from sims.core.kernel import Match

_DECISIONS = 100
_MOST_GAMES, _MOST_LENGTH, _MOST_MOVES = 30, 1000, 12
_SLIP = 0.1
"""In a game without luck, a rival that never slips would play the same game on every deal."""
_SELDOM = 0.1


class _ByScore(Trials):
    """For a team that seldom wins, and so has nothing else to learn from."""

    aim = "score"


def _decisions(variant: Variant) -> list[Match]:
    """Some from all stages of a few games, uncompiled."""
    found: list[Match] = []
    for index in range(_MOST_GAMES):
        match = Match(variant.setup, variant.schedule.seating(index * variant.schedule.games_per_deal))
        while match.running and match.decisions < _MOST_LENGTH:
            if len(match.legal_actions()) > 1:
                found.append(match.copy())
            match.apply(match.decide())
        if len(found) >= _DECISIONS:
            break
    return found[:: max(1, len(found) // _DECISIONS)]


def _after_each_move(match: Match) -> Iterator[Any]:
    game, actions = match.setup.game, match.legal_actions()
    assert game.features is not None
    for action in actions[:: -(-len(actions) // _MOST_MOVES)]:
        trial, has = match.copy(), new(get_type_hints(game.bot)["weights"])
        game.model.apply_alone(trial.state, trial.rules, action)
        game.features(trial.state, trial.rules, int(match.state.to_move), has)
        yield has.item()


def spreads_of(trials: Trials) -> dict[str, float]:
    """For each feature, its usual spread among the moves of a decision in which they differ in it; 0 if none did."""
    experiment, game = trials.experiment, trials.experiment.game
    variant = experiment.afresh("spreads").variant(
        bots=[experiment.bot("random")], lineups=((0,) * experiment.players,)
    )
    with explaining_errors(game):
        variances: NDArray[Any] = np.array(
            [np.var(list(_after_each_move(each)), axis=0) for each in _decisions(variant)]
        )
    variances = variances.reshape(-1, len(game.weights)).round(12)
    spreads = np.sqrt(variances.sum(axis=0) / np.maximum(1, (variances > 0).sum(axis=0)))
    return dict(zip(game.weights, spreads.tolist(), strict=True))


def rival(trials: Trials, number: int, point: Point) -> Bot:
    bot = trials.bot(f"rival {number}", point)
    return replace(bot, weights={**bot.weights, "slip": _SLIP}) if is_certain(trials.experiment.game) else bot


def scale_is_free(trials: Trials) -> bool:
    """Only the proportions of the tuned weights matter, unless one that is kept sets their scale."""
    return not any(trials.start.weights[name] for name in trials.experiment.game.weights if name not in trials.free)


def fitted(trials: Trials, spreads: dict[str, float], budget: int, own_rivals: bool) -> Point:
    """With `own_rivals` it plays the trials' opponents, and otherwise its own former selves."""
    experiment = trials.experiment

    def guide(points: Sequence[Point], formers: Sequence[Point], games: int) -> Sequence[float]:
        if not experiment.together:
            rivals = [rival(trials, number, point) for number, point in enumerate(formers)]
            return (trials if own_rivals else replace(trials, opponents=rivals)).guide(points, games)
        values = trials.score(points, games)
        if trials.aim == "win_rate" and experiment.game.scored and max(values) < _SELDOM:
            return _ByScore(experiment, trials.start, trials.free, [], trials.rounds).score(points, games)
        return values

    steps = [1 / (spreads[name] or 1) for name in trials.free]
    return climb(trials.origin, steps, guide, budget, experiment.settings.seed, MOST_WEIGHT, scale_is_free(trials))
