"""Turns the values of a position into chances of winning, by multinomial logistic regression on games that were played.

A *contender* is whatever wins as one: a seat, a side or the team. A lead is safer late in a game than early, so there
is a regression for each of several stages, and a turn between two stages blends them. None knows when a game will end.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax, ndtri, softmax

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_STAGES = (0, 0.05, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.88, 0.94, 0.98)
"""As quantiles of the turns of all positions."""
_GAMES_FOR_ALL_STAGES = 300
_MOST_POSITIONS = 8000
_RECENT = 4
_QUANTILES = np.linspace(0.005, 0.995, 45)
_HUGE = 1e30
_LEAST_GAIN = 0.001
_FREE, _SMALL, _SLIGHT = 3.0, 0.7, 0.25
"""The sizes that are expected of coefficients, in log odds. They keep a fit to few games from claiming much."""


@dataclass(frozen=True)
class Courses:
    """Some games, each as its positions in order. The end of a game is no position."""

    # For each position.
    turn: Ints
    move: Ints
    mover: Ints
    values: Floats
    """[position, contender]"""
    # For each game.
    count: Ints
    """Of its positions."""
    turns: Ints
    length: Ints
    """In the game's own unit."""
    finished: NDArray[np.bool_]
    present: NDArray[np.bool_]
    """[game, contender]: a side may have no seat."""
    traits: NDArray[np.int8]
    """[game, contender, trait]: how many of its seats have each role, and each bot."""
    shares: Floats
    """[game, contender]: of the win. They add up to 1, or less where nobody won."""

    @classmethod
    def joined(cls, parts: Sequence[Courses]) -> Courses:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    @property
    def game(self) -> Ints:
        """For each position."""
        return np.repeat(np.arange(len(self.count)), self.count)


@dataclass(frozen=True)
class _Scale:
    """What is usual at one stage."""

    turn: float
    reach: float
    quantiles: Floats
    lead: float

    @classmethod
    def of(cls, courses: Courses, rows: Ints, turn: float) -> _Scale:
        values = np.clip(np.nan_to_num(courses.values[rows]), -_HUGE, _HUGE)
        quantiles = np.quantile(values, _QUANTILES)
        values = np.clip(values, quantiles[0], quantiles[-1])
        lead = float(np.std(values - values.mean(axis=1, keepdims=True)))
        return cls(turn, max(1.0, float(np.abs(courses.turn[rows] - turn).max())), quantiles, lead)

    def features(self, courses: Courses, rows: Ints) -> tuple[Floats, Floats]:
        """[position, contender, feature], and the size that is expected of each coefficient."""
        quantiles, game = self.quantiles, courses.game[rows]
        span, present = quantiles[-1] - quantiles[0], courses.present[game]
        first = (np.cumsum(courses.count) - courses.count)[game]
        recent = np.nan_to_num(courses.values[np.maximum(first, rows - np.arange(_RECENT + 1)[:, None])])
        values, *earlier = np.clip(recent, quantiles[0] - span, quantiles[-1] + span)
        contenders = values.shape[1]
        time = np.clip((courses.turn[rows] - self.turn) / self.reach, -1, 1)[:, None]
        rank = np.interp(values, quantiles, ndtri(_QUANTILES)) * (span > 0)
        size = (values - np.median(quantiles)) / (np.std(quantiles) or 1.0)
        columns = [(np.ones(1), 2 * _FREE), (size, _FREE), (rank, _FREE), (time, _FREE), (rank * time, _SMALL)]
        # Values that swing to and fro say less than their recent mean does.
        unit = self.lead if contenders > 1 and self.lead else np.std(quantiles) or 1.0
        columns += [((each - values) / unit, _SMALL) for each in (earlier[0], np.mean(earlier, axis=0))]
        groups = [(courses.traits[game], _SLIGHT)]
        if contenders > 1:
            lead = (values - values.mean(axis=1, keepdims=True)) / (self.lead or 1.0)
            ordered = np.sort(np.where(present, lead, -_HUGE), axis=1)
            gap = lead - np.where(lead < ordered[:, -1:], ordered[:, -1:], ordered[:, -2:-1])
            columns += [(lead, _FREE), (np.tanh(gap), _SMALL), (lead * time, _SMALL)]
            columns += [(lead * rank.max(axis=1, keepdims=True), _SMALL)]
            each = np.eye(contenders)
            waits = (np.arange(contenders) - courses.mover[rows, None]) % contenders
            groups += [(np.broadcast_to(each, (len(rows), *each.shape)), _SMALL), (each[waits], _SMALL)]
        groups += [(np.broadcast_to(column, values.shape)[..., None], expected) for column, expected in columns]
        sizes = np.concatenate([np.full(group.shape[-1], expected) for group, expected in groups])
        return np.concatenate([group for group, _ in groups], axis=2, dtype=float), sizes


def _with_nobody(strengths: Floats, present: NDArray[np.bool_], nobody: bool) -> Floats:
    """One column more, for the games that nobody wins."""
    last = np.full((len(strengths), 1), 0.0 if nobody else -_HUGE)
    return np.concatenate([np.where(present, strengths, -_HUGE), last], axis=1)


def _regress(features: Floats, sizes: Floats, present: Any, shares: Floats, weights: Floats, nobody: bool) -> Floats:
    """The most probable coefficients, under a normal prior."""
    from scipy.optimize import minimize

    scaled = features * sizes
    flat = scaled.reshape(-1, len(sizes))
    outcomes = np.concatenate([shares, np.maximum(0, 1 - shares.sum(axis=1, keepdims=True)) * nobody], axis=1)

    def log_chances(point: Floats) -> Floats:
        return log_softmax(_with_nobody((flat @ point).reshape(shares.shape), present, nobody), axis=1)

    def loss(point: Floats) -> tuple[float, Floats]:
        logs = log_chances(point)
        errors = (np.exp(logs) - outcomes)[:, :-1] * weights[:, None]
        return point @ point / 2 - weights @ (outcomes * logs).sum(axis=1), point + errors.ravel() @ flat

    def curvature(point: Floats) -> Any:
        chances = np.exp(log_chances(point))[:, :-1]
        means = np.einsum("pc,pcf->pf", chances, scaled)
        own = flat.T @ (flat * (chances * weights[:, None]).reshape(-1, 1))
        return np.eye(len(sizes)) + own - means.T @ (means * weights[:, None])

    found = minimize(loss, np.zeros(len(sizes)), jac=True, hess=curvature, method="trust-exact", tol=0.05)
    return np.asarray(found.x * sizes)


def _nearness(turns: Ints, stages: Floats, stage: int) -> Floats:
    """1 at the stage, falling to 0 at its neighbours."""
    return np.asarray(np.interp(turns, stages, np.eye(len(stages))[stage]))


@dataclass(frozen=True)
class WinModel:
    scales: Sequence[_Scale]
    coefficients: Sequence[Floats]
    nobody: bool
    """A game can end with no winner."""

    @classmethod
    def fit(cls, courses: Courses) -> WinModel:
        quantiles = _STAGES if len(courses.count) >= _GAMES_FOR_ALL_STAGES else _STAGES[::4]
        stages = np.unique(np.quantile(courses.turn, quantiles, method="nearest")).astype(float)
        nobody = courses.shares.shape[1] == 1 or not np.allclose(courses.shares.sum(axis=1), 1)
        scales, coefficients = [], []
        for stage, turn in enumerate(stages):
            nearness = _nearness(courses.turn, stages, stage)
            rows = np.flatnonzero(nearness)
            rows = np.random.default_rng(0).permutation(rows)[:_MOST_POSITIONS]
            game, scale = courses.game[rows], _Scale.of(courses, rows, turn)
            # The positions of one game share its result, so together they weigh as one observation.
            weights = nearness[rows] * len(np.unique(game)) / nearness[rows].sum()
            features, sizes = scale.features(courses, rows)
            scales.append(scale)
            coefficients.append(_regress(features, sizes, courses.present[game], courses.shares[game], weights, nobody))
        return cls(scales, coefficients, nobody)

    def chances(self, courses: Courses) -> Floats:
        """[position, contender]: the share of the win that each can expect."""
        stages, strengths = np.array([scale.turn for scale in self.scales]), np.zeros(courses.values.shape)
        for stage, (scale, coefficients) in enumerate(zip(self.scales, self.coefficients, strict=True)):
            nearness = _nearness(courses.turn, stages, stage)
            rows = np.flatnonzero(nearness)
            strengths[rows] += nearness[rows, None] * (scale.features(courses, rows)[0] @ coefficients)
        return softmax(_with_nobody(strengths, courses.present[courses.game], self.nobody), axis=1)[:, :-1]


def tells_better(challenger: Courses, usual: Courses) -> bool:
    """Of two judges of the same games, whether the first has the lower Brier score, by over a standard error."""
    first, second = (
        np.bincount(each.game, ((WinModel.fit(each).chances(each) - each.shares[each.game]) ** 2).sum(axis=1))
        for each in (challenger, usual)
    )
    gains = (second - first) / np.maximum(1, usual.count[: len(first)])
    return len(gains) > 1 and bool(gains.mean() > _LEAST_GAIN + gains.std(ddof=1) / np.sqrt(len(gains)))
