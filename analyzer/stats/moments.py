"""Exact running totals over deals. They are whole numbers, so no split into batches can change an answer."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Moments:
    """For each quantity, the sums and the sums of products of what one deal contributes.

    A quantity is a signed sum of ratios, and a deal contributes a numerator and a denominator to each of them.
    """

    sums: NDArray[Any]
    """[quantity, part]: the numerators, then the denominators."""
    products: NDArray[Any]
    """[quantity, part, part]"""
    negative: NDArray[np.bool_]
    """[quantity]: some deal's numerator was below zero."""

    @classmethod
    def of(cls, parts: NDArray[np.int64]) -> Moments:
        """`parts` is [quantity, part, deal]."""
        low, high = parts.min(axis=(1, 2), initial=0), int(parts.max(initial=0))
        if max(-int(low.min(initial=0)), high) ** 2 * parts.shape[2] >= 2**63:
            parts = parts.astype(object)
        products = np.einsum("qid,qjd->qij", parts, parts)
        return cls(parts.sum(axis=2).astype(object), products.astype(object), low < 0)

    def __add__(self, other: Moments) -> Moments:
        return Moments(self.sums + other.sums, self.products + other.products, self.negative | other.negative)


@dataclass(frozen=True)
class Spread:
    """A quantity's value, with what its interval is made from."""

    value: float
    variance: float
    """Of `value`, from the variation between deals."""
    deals: float
    """The deals that bear on its least observed ratio, discounted where they weigh unequally."""


def spread_of(moments: Moments, quantity: int, signs: tuple[int, ...], scale: int) -> Spread | None:
    """By the delta method. None if a ratio has no denominator."""
    sums, products, terms = moments.sums[quantity], moments.products[quantity], len(signs)
    tops, bottoms = sums[:terms], sums[terms:]
    if not all(bottoms):
        return None
    value = sum(Fraction(sign * top, bottom) for sign, top, bottom in zip(signs, tops, bottoms, strict=True))
    slopes = [Fraction(sign, bottom) for sign, bottom in zip(signs, bottoms, strict=True)]
    slopes += [-slope * top / bottom for slope, top, bottom in zip(slopes, tops, bottoms, strict=True)]
    variance = sum(row * products[i, j] * column for i, row in enumerate(slopes) for j, column in enumerate(slopes))
    deals = min(bottom**2 / products[terms + term, terms + term] for term, bottom in enumerate(bottoms))
    unbiased = deals / (deals - 1) if deals >= 2 else 1
    return Spread(float(value / scale), float(variance / scale**2) * unbiased, deals)
