"""Predicts what several changes do together, and finds the smallest set of them that the prediction calls enough."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Choice = tuple[int, ...]
"""For each parameter, the number of its value."""

_MISS_PER_STEP = 0.01
"""A step of change is worth taking if it cuts the squared miss, in tolerances, by more than this."""


@dataclass(frozen=True)
class Model:
    """Each parameter's value adds an amount to each figure. A parameter's steps up, and its steps down, add alike."""

    steps: Sequence[NDArray[Any]]
    """For each parameter, [value, feature]: how far the value is from the present one."""
    effects: Sequence[NDArray[Any]]
    """For each parameter, [value, figure]."""

    @classmethod
    def fitted(cls, steps: Sequence[NDArray[Any]], tried: Sequence[Choice], figures: NDArray[Any]) -> Model:
        """By least squares. A slope is shrunk towards zero by as much as it could be noise."""
        design = np.array(
            [
                np.concatenate([[1], *(parameter[at] for parameter, at in zip(steps, each, strict=True))])
                for each in tried
            ]
        )
        inverse = np.linalg.pinv(design.T @ design)
        slopes = inverse @ design.T @ figures
        spare = max(1, len(tried) - np.linalg.matrix_rank(design))
        noise = np.outer(np.diag(inverse), ((figures - design @ slopes) ** 2).sum(axis=0) / spare)
        slopes = slopes * np.clip(1 - 2 * noise / np.maximum(slopes**2, 1e-18), 0, 1)
        parts = np.split(slopes[1:], np.cumsum([parameter.shape[1] for parameter in steps])[:-1])
        return cls(steps, [parameter @ part for parameter, part in zip(steps, parts, strict=True)])

    def best(self, start: Choice, misses: NDArray[Any], room: NDArray[Any]) -> Choice:
        """Descends from `start`, whose figures are `misses` from their goals, one parameter or two at a time.

        A figure may miss by its `room`.
        """
        choice = list(start)
        while True:
            moves = [(parameter, at) for parameter, effect in enumerate(self.effects) for at in range(len(effect))]
            shifts = np.array(
                [self.effects[parameter][at] - self.effects[parameter][choice[parameter]] for parameter, at in moves]
            )
            sizes = np.array(
                [
                    self.steps[parameter][at].sum() - self.steps[parameter][choice[parameter]].sum()
                    for parameter, at in moves
                ]
            )
            now = loss(misses, room)
            gains = loss(misses + shifts, room) + _MISS_PER_STEP * sizes - now
            picked = [int(gains.argmin())]
            if gains.min() > -1e-9:
                near = np.array(
                    [index for index, (parameter, at) in enumerate(moves) if abs(at - choice[parameter]) == 1]
                )
                parameters = np.array([moves[index][0] for index in near])
                pairs = loss(misses + shifts[near][:, None] + shifts[near], room) - now
                pairs += _MISS_PER_STEP * (sizes[near][:, None] + sizes[near]) + np.where(
                    parameters[:, None] == parameters, np.inf, 0
                )
                if pairs.min() > -1e-9:
                    return tuple(choice)
                picked = [int(near[each]) for each in np.unravel_index(pairs.argmin(), pairs.shape)]
            for index in picked:
                misses, choice[moves[index][0]] = misses + shifts[index], moves[index][1]


def loss(misses: NDArray[Any], room: NDArray[Any]) -> Any:
    """Zero if every figure is within its room. It rises at once outside, and faster further out."""
    beyond = np.maximum(0, np.abs(misses) / room - 1)
    return (beyond + beyond**2).sum(axis=-1)
