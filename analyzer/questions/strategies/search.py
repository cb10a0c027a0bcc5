"""Looks for strong play that differs from the known, then for the best reply to the mix, again and again.

The replies follow the double oracle method (McMahan, Gordon and Blum, 2003).
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch
from analyzer.errors import InputError
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.screening import screening
from analyzer.experiment.trials import Trials, outcomes_of
from analyzer.inputs.bots import MOST_WEIGHT, Bot
from analyzer.questions.strategies.habits import Habits
from analyzer.questions.strategies.table import Mix, Table, mix_in
from analyzer.questions.strategies.variations import MOST_CHANGED, Space, derived
from analyzer.render.view import Row
from analyzer.stats.optimise import Point, optimise, race

MOST_DIFFERENT = 3
"""How many strategies the first search adds."""
_EXPLORING = 0.25
"""Its share of the budget. The replies share the rest."""
_TABLE, _RACING, _REFINING, _CONFIRMING = 0.15, 0.35, 0.25, 0.1
"""The shares of a reply's budget. The rest goes to the second tests that some replies need."""
_SECOND_TEST = 4
_FAILURES_TO_STOP = 2
_MOST_VARIATIONS, _VARIATIONS_A_CHOICE = 400, 50
_GAMES_A_VARIATION = 200
_WATCHED = 40
_OPPONENTS = 6
_REFINING_GAMES = range(2000, 20_000)
"""With fewer, refining is luck. With more, each try gets more games, since making a try takes time too."""


@dataclass
class Search:
    experiment: Experiment
    space: Space
    budget: int
    rounds: int
    finds: list[Bot] = field(default_factory=list)
    tried: int = 0
    unanswered: Mix = field(default_factory=dict)
    """The last mix, if no better reply to it was found."""

    @property
    def pool(self) -> list[Bot]:
        return [*self.space.starts, *self.finds]

    @cached_property
    def _rng(self) -> np.random.Generator:
        return np.random.default_rng(self.experiment.settings.seed)

    @cached_property
    def _habits(self) -> Habits:
        games = max(2, min(_WATCHED, self.budget // _WATCHED))
        return Habits(self.experiment.afresh("watching"), games)

    def _members(self, mix: Mix) -> list[Bot]:
        """The mix as a few bots, each as often as its share warrants."""
        seats: Counter[str] = Counter()
        for _ in range(_OPPONENTS):
            seats[max(mix, key=lambda name: mix[name] / (2 * seats[name] + 1))] += 1
        return [bot for bot in self.pool for _ in range(seats[bot.label] // math.gcd(*seats.values()))]

    def _trials(self, purpose: str, mix: Mix) -> Trials:
        opponents = [] if self.experiment.together else self._members(mix)
        return Trials(self.experiment.afresh(purpose), self.space.starts[0], (), opponents)

    def _variations(self, parents: Sequence[Bot], count: int) -> list[Bot]:
        most = min(_MOST_VARIATIONS, _VARIATIONS_A_CHOICE * (len(self.space.weights) + len(self.space.kinds)))
        found = self.space.variations(self._rng, parents, min(most, max(8, count)))
        self.tried += len(found)
        return found

    def _ranked(self, trials: Trials, bots: Sequence[Bot], budget: float) -> list[Bot]:
        """Those that last longest in a race come first."""
        heats: list[Sequence[Point]] = []

        def score(points: Sequence[Point], games: int) -> list[float]:
            heats.append(points)
            return trials.rate([bots[int(number)] for (number,) in points], games, steady=True)

        winner = race([(number,) for number in range(len(bots))], score, int(budget))
        return [bots[int(at)] for (at,) in dict.fromkeys([winner, *(point for heat in heats[::-1] for point in heat)])]

    def _is_new(self, bot: Bot, known: Sequence[Bot]) -> bool:
        with suppress(InputError):  # Its weights break the heuristic, as by a division by zero.
            return not any(self._habits.alike(bot, other) for other in known)
        return False

    def _simplified(self, trials: Trials, bot: Bot) -> Bot:
        """Without the changes that made no difference to any game, at its own table or against the mix."""

        def same(other: Bot) -> bool:
            with suppress(InputError):
                return self._habits.identical(bot, other) and len(set(trials.rate([bot, other], _WATCHED, True))) == 1
            return False

        return self.space.simplified(bot, same)

    def _explore(self, mix: Mix) -> None:
        """Adds the strongest variations that play unlike the mix, and unlike each other."""
        budget, trials = self.budget * _EXPLORING, self._trials("explore", mix)
        variations = self._variations(self.space.starts, int(budget) // _GAMES_A_VARIATION)
        members = self._members(mix)
        new = [bot for bot in variations if self._is_new(bot, members)]
        for _ in range(MOST_DIFFERENT + 1):
            if not new or len(self.finds) == MOST_DIFFERENT:
                break
            best = self._ranked(trials, new, budget / (MOST_DIFFERENT + 1))[0]
            if not any(self._habits.identical(best, bot) for bot in self.pool):
                self.finds.append(self._simplified(trials, best))
            new = [bot for bot in new if self._is_new(bot, [best])]

    def _refined(self, trials: Trials, ranked: Sequence[Bot], budget: float) -> Bot:
        """Of a large heuristic, only the weights that the best variations changed."""
        free = list(self.space.weights)
        if len(free) > MOST_CHANGED:
            known = {name: {bot.weights[name] for bot in self.space.starts} for name in free}
            moved = (name for bot in ranked for name in free if bot.weights[name] not in known[name])
            free = list(dict.fromkeys(moved))[:MOST_CHANGED]
        if not free or budget < _REFINING_GAMES.start:
            return ranked[0]
        trials, times = replace(trials, start=ranked[0], free=free), math.ceil(budget / _REFINING_GAMES.stop)
        best = optimise(
            trials.origin,
            lambda points, games: trials.score(points, games * times),
            lambda points, games: trials.guide(points, games * times),
            int(budget / times),
            int(self._rng.integers(2**32)),
            MOST_WEIGHT,
        )
        return derived(ranked[0], dict(zip(free, best, strict=True)))

    def _gains(self, trials: Trials, reply: Bot, others: Sequence[Bot], budget: float) -> list[Row]:
        """How much better it does against the mix than each of them, on fresh deals."""
        experiment = screening(trials.experiment, f"confirm {next(trials.rounds)}", int(budget) // (1 + len(others)))
        variants = [trials.variant(experiment, replace(bot, label=str(at))) for at, bot in enumerate([reply, *others])]

        def read(batches: Sequence[Batch]) -> Iterator[Series]:
            own, *theirs = (
                each for batch in batches for each in outcomes_of(batch) if each.keys[0].metric == trials.aim
            )
            for at, each in enumerate(theirs):
                better, worse = (each, own) if trials.aim == "score" and experiment.game.lowest_wins else (own, each)
                yield better.minus(worse, [Key(BASE, str(at), "gain")])

        return experiment.measure(variants, read).rows()

    def _beats(self, trials: Trials, reply: Bot, others: Sequence[Bot], budget: float) -> bool:
        """A reply that is ahead, but not clearly, gets a second and longer test."""
        for games in (budget, _SECOND_TEST * budget):
            gains = self._gains(trials, reply, others, games)
            if len(gains) < len(others) or any(gain.estimate <= 0 for gain in gains):
                break
            if all(gain.low is not None and gain.low > 0 for gain in gains):
                return True
        return False

    def _reply(self, number: int, mix: Mix, budget: float) -> bool:
        """Adds a better reply to the mix, if it finds one. That takes the place of any find that plays like it."""
        trials, members = self._trials(f"reply {number}", mix), self._members(mix)
        deal = trials.variant(trials.experiment, members[0]).schedule.games_per_deal
        parents = self.pool + members * math.ceil(len(self.pool) / len(members))
        variations = self._variations(parents, int(budget * _RACING) // max(_GAMES_A_VARIATION, 6 * deal))
        if not variations:
            return False
        reply = self._refined(trials, self._ranked(trials, variations, budget * _RACING), budget * _REFINING)
        reply = self._simplified(trials, reply)
        alike = [bot for bot in self.pool if not self._is_new(reply, [bot])]
        others = [bot for bot in self.pool if bot in alike or bot in members]
        if reply in self.pool or not self._beats(trials, reply, others, budget * _CONFIRMING):
            return False
        self.finds = [*(bot for bot in self.finds if bot not in alike), reply]
        return True

    def run(self, mix: Mix) -> None:
        """`mix` is that of the strategies that it starts from. Ctrl-C raises, and leaves the finds so far."""
        budget, failures = self.budget * (1 - _EXPLORING) / max(1, self.rounds), 0
        self._explore(mix)
        for number in range(self.rounds):
            if not failures:
                table = Table(screening(self.experiment, f"table {number}", int(budget * _TABLE)), self.pool)
                mix = mix_in(table.play(0, final=False))
            failures = 0 if self._reply(number, mix, budget) else failures + 1
            if self.experiment.runner.interrupted:
                raise KeyboardInterrupt
            self.unanswered = mix if failures else {}
            if failures == _FAILURES_TO_STOP:
                break
