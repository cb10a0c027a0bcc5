"""Makes other ways to play from known ones: other weights, and kinds of action never or always taken."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from analyzer.inputs.bots import MOST_WEIGHT, Bot, is_aimless, settings_of
from sims.core import Game
from sims.core.cells import fold

MOST_CHANGED = 12
"""The most weights that one step changes."""
_SIZES = {1: 0.35, 2: 0.25, 3: 0.15, 6: 0.13, MOST_CHANGED: 0.12}
"""How many weights a variation changes, and how often."""
_RESTRICTED, _BLENDED = 0.1, 0.15


def derived(parent: Bot, weights: Mapping[str, float], never: Sequence[str] = (), always: Sequence[str] = ()) -> Bot:
    """With these changes. Its label is the bot as `--bot` takes it."""
    rounded = {name: float(f"{min(max(value, -MOST_WEIGHT), MOST_WEIGHT):.3g}") for name, value in weights.items()}
    changed = {name: value for name, value in rounded.items() if parent.weights[name] not in (value, weights[name])}
    held = {"never": tuple(sorted({*parent.never, *never})), "always": tuple(sorted({*parent.always, *always}))}
    typed = {name: f"{value:zg}" for name, value in changed.items()}
    typed |= {rule: "+".join(kinds) for rule, kinds in held.items() if kinds}
    kept = {key: text for key, text in settings_of(parent.label).items() if fold(key) not in map(fold, typed)}
    label = f"{parent.label.partition(':')[0]}:{','.join(map('='.join, sorted((kept | typed).items())))}".rstrip(":")
    return replace(
        parent, label=label, weights={**parent.weights, **changed}, never=held["never"], always=held["always"]
    )


@dataclass(frozen=True)
class Space:
    """What a search may change."""

    game: Game
    starts: Sequence[Bot]
    weights: Sequence[str]
    kinds: Sequence[str]

    @cached_property
    def styles(self) -> list[str]:
        """The weights in which the named strategies differ: their author thought that these make a strategy."""
        return [name for name in self.weights if len({bot.weights[name] for bot in self.starts}) > 1]

    @cached_property
    def _sizes(self) -> dict[str, float]:
        return {name: max(abs(bot.weights[name]) for bot in self.starts) for name in self.weights}

    @cached_property
    def _typical(self) -> float:
        return median(list(filter(None, self._sizes.values())) or [1.0])

    @cached_property
    def _chances(self) -> list[float]:
        odds = [1 / len(self.weights) + (name in self.styles) / max(1, len(self.styles)) for name in self.weights]
        return [each / sum(odds) for each in odds]

    def _moved(self, rng: np.random.Generator, name: str, value: float) -> float:
        """Far, since a small step leaves the bot playing as it did."""
        way, sign = rng.random(), rng.choice([-1, 1])
        if value and way < 0.5:
            return 0.0 if way < 0.1 else value * math.exp(sign * rng.uniform(0.2, 1.7))
        size = max(self._sizes[name], self._typical if way > 0.75 else 0.0) or self._typical
        return float(value + sign * size * math.exp(rng.uniform(math.log(0.3), math.log(10))))

    def _variation(self, rng: np.random.Generator, parent: Bot) -> Bot:
        way = rng.random()
        if self.kinds and (way < _RESTRICTED or not self.weights):
            free = [kind for kind in self.kinds if kind not in parent.never + parent.always]
            picked = {free[at]: rng.random() < 0.5 for at in rng.permutation(len(free))[: min(3, rng.geometric(0.6))]}
            return derived(parent, {}, *([kind for kind in picked if picked[kind] == is_never] for is_never in (1, 0)))
        if self.styles and way > 1 - _BLENDED:
            to, away = (self.starts[at].weights for at in rng.permutation(len(self.starts))[:2])
            reach = rng.uniform(0.3, 2)
            return derived(
                parent, {name: parent.weights[name] + reach * (to[name] - away[name]) for name in self.styles}
            )
        count = min(len(self.weights), rng.choice(list(_SIZES), p=list(_SIZES.values())))
        names = [self.weights[at] for at in rng.choice(len(self.weights), count, replace=False, p=self._chances)]
        return derived(parent, {name: self._moved(rng, name, parent.weights[name]) for name in names})

    def simplified(self, bot: Bot, same: Callable[[Bot], bool]) -> Bot:
        """As few changes to a named strategy as leave its play the `same`."""

        def changes(start: Bot) -> dict[str, float]:
            return {name: value for name, value in bot.weights.items() if value != start.weights.get(name)}

        def could_become(start: Bot) -> bool:
            held = set(start.never) <= set(bot.never) and set(start.always) <= set(bot.always)
            return held and (start.kind, start.settings) == (bot.kind, bot.settings)

        start = min(filter(could_become, self.starts), key=lambda start: len(changes(start)))
        kept = changes(start)
        for name in list(kept):
            fewer = {other: value for other, value in kept.items() if other != name}
            kept = fewer if same(derived(start, fewer, bot.never, bot.always)) else kept
        return derived(start, kept, bot.never, bot.always)

    def variations(self, rng: np.random.Generator, parents: Sequence[Bot], count: int) -> list[Bot]:
        """Up to `count`, all different, and none of them a parent. A parent that is listed twice gets twice as many."""
        children = [self._variation(rng, parents[int(rng.integers(len(parents)))]) for _ in range(count)]
        known = set(map(_identity, parents))
        # With every weight at 0, a label may stand for another kind of bot.
        children = [bot for bot in children if not (self.weights and is_aimless(self.game, bot.weights))]
        return [bot for key, bot in {_identity(bot): bot for bot in children}.items() if key not in known]


def _identity(bot: Bot) -> tuple[object, ...]:
    return (frozenset(bot.weights.items()), frozenset(bot.never), frozenset(bot.always))
