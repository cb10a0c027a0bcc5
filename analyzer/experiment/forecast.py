"""The chance of winning through a game. It is fitted when it is asked for, on games of the rules in play."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.executor import all_cores, explaining_errors, interruptibly
from analyzer.engine.schedule import RolePool
from analyzer.engine.tasks import work_through
from analyzer.engine.variant import Variant
from analyzer.experiment.context import Experiment
from analyzer.stats.win_model import Courses, WinModel, tells_better
from sims.core import NOBODY, WHOLE_WIN
from sims.core.course import ROLLOUTS, Follower, Judge, by_evaluate, by_rollouts, by_scores, follower_for
from sims.core.kernel import Setup

T = TypeVar("T")

_FIT_GAMES, _UNCOMPILED_GAMES = 3000, 10
_ROLLOUT_DECISIONS, _FEWEST_ROLLOUT_GAMES = 15_000_000, 200
"""A fit to rollouts takes as many games and positions as these decisions allow."""
_TRIAL_GAMES, _COMPARED_GAMES = 4, 250
_FEWEST_TURNS = 3
_POSITIONS, _ROLLOUT_POSITIONS = 120, (10, 48)
"""A longer game is judged only every few turns."""
_GAMES_A_TASK = 100
_JUDGED_BY: dict[Judge, str] = {
    by_evaluate: "the game's own value of a position",
    by_scores: "the scores so far",
    by_rollouts: f"{ROLLOUTS} rollouts from each position",
}

Recorded = tuple[NDArray[Any], NDArray[np.int64], Any]
"""A game's seating, as an array of one; its actions; and its result."""


def contenders_of(variant: Variant, result: Any) -> NDArray[np.int64]:
    """For each seat, the number of what it wins with: its team, its side or itself."""
    game, players = variant.game, variant.book.players
    if game.cooperative:
        return np.zeros(players, np.int64)
    return np.arange(players) if game.sides is None else np.array(result["side"][:players])


def contender_names(variant: Variant, seating: Any) -> list[str]:
    game, players = variant.game, variant.book.players
    if game.sides is not None and not game.cooperative:
        return list(game.sides.names)
    if game.cooperative or players == 1:
        return ["the team" if game.cooperative else "the player"]
    return [seat_name(variant, seating, seat) for seat in range(players)]


def seat_name(variant: Variant, seating: Any, seat: int) -> str:
    role, row = variant.game.role, seating["roles"][seat]
    held = "" if role is None or row == NOBODY else f" ({variant.book.tables[role.table][row].label})"
    return f"seat {seat + 1}{held}"


def _with_teams_drawn(variant: Variant) -> Variant:
    """There may be more teams than games, so each deal draws one."""
    teams = variant.schedule.teams
    if not teams:
        return variant
    tags = dict(sorted(pair for team in teams for pair in zip(team.rows, team.tags, strict=True)))
    always = tuple(row for row in tags if all(row in team.rows for team in teams))
    pool = RolePool(tuple(tags), tuple(tags.values()), always)
    return replace(variant, schedule=replace(variant.schedule, teams=(), role_pool=pool))


@dataclass(frozen=True)
class Observer:
    """Plays games of a variant on this machine, and judges their positions."""

    experiment: Experiment
    variant: Variant
    judge: Judge
    stride: int = 1
    by_decision: bool = False
    usual_games: int = _FIT_GAMES
    """How many to fit on."""
    passed_over: str = ""
    """The judge that told the winner worse than this one, in words."""

    @classmethod
    def of(cls, experiment: Experiment, variant: Variant) -> Observer:
        """A few trial games show how long a game is, whether it has turns, and which judge tells positions apart."""
        game, players = variant.game, variant.book.players
        if experiment.settings.cluster is not None:
            experiment.note(["the games for the chance of winning are played on this machine, not on the cluster."])
        judges = [judge for judge, has in ((by_evaluate, game.has_evaluate), (by_scores, game.scored)) if has]
        first, *others = *judges, by_rollouts
        observer = cls(experiment, _with_teams_drawn(variant), first)._loaded()
        games = interruptibly(partial(observer.record, observer._seatings("trial", 0, _TRIAL_GAMES)))
        decisions = float(np.mean([len(actions) for _, actions, _ in games]))
        turns = replace(observer, stride=variant.setup.cap).courses(games).turns.mean()
        if turns < _FEWEST_TURNS:
            observer, turns = replace(observer, by_decision=True), decisions
        for judge in others:
            if len(np.unique(observer.courses(games).values)) < 2:
                observer = replace(observer, judge=judge)._loaded()
        affordable = _ROLLOUT_DECISIONS / max(1.0, ROLLOUTS * decisions / 2)
        positions = np.clip(affordable / _FEWEST_ROLLOUT_GAMES, *_ROLLOUT_POSITIONS)
        stride = max(1, math.ceil(turns / (positions if observer.judge is by_rollouts else _POSITIONS)))
        while math.gcd(stride, players) > 1:  # Or some seats would never be seen to move.
            stride += 1
        usual = _FIT_GAMES if experiment.settings.compiled else _UNCOMPILED_GAMES
        if observer.judge is by_rollouts:
            usual = min(usual, max(_FEWEST_ROLLOUT_GAMES, int(round(affordable * stride / max(1, turns), -2))))
        return replace(observer, stride=stride, usual_games=usual)

    @property
    def judged_by(self) -> str:
        by_features = self.judge is by_evaluate and self.variant.game.features is not None
        return "the bot's weighted features" if by_features else _JUDGED_BY[self.judge]

    @property
    def _follower(self) -> Follower:
        return follower_for(self.variant.game, self.judge, self.experiment.settings.compiled)

    @cached_property
    def _judging(self) -> Setup:
        """Whoever plays, `default` judges for all, so that the seats' values can be compared."""
        return replace(self.variant, bots=(self.experiment.bot("default"),) * len(self.variant.bots)).setup

    def _explaining(self) -> AbstractContextManager[None]:
        return explaining_errors(self.variant.game) if self.experiment.settings.compiled else nullcontext()

    def _loaded(self) -> Observer:
        note = self.experiment.runner.progress.note
        with self._explaining():
            interruptibly(lambda: self.variant.setup.kernel(self.experiment.settings.compiled).load(note))
            interruptibly(lambda: self._follower.load(note))
        return self

    def _seatings(self, purpose: str, first: int, count: int) -> NDArray[Any]:
        """Each game is a deal of its own, with its bots in their next seating."""
        schedule = self.variant.schedule
        schedule = replace(schedule, key_space=f"{schedule.key_space}/{purpose}")
        deals = np.arange(first, first + count)
        return schedule.seatings(first, count).reshape(count, -1)[deals - first, deals % schedule.games_per_deal]

    def record(self, seatings: NDArray[Any]) -> list[Recorded]:
        setup, games = self.variant.setup, []
        kernel, trace = setup.kernel(self.experiment.settings.compiled), np.zeros(setup.cap, np.int64)
        with self._explaining():
            for seating in seatings[:, None]:
                (result,) = kernel.play(setup, seating, self.experiment.runner.executor.halt, trace)
                games.append((seating, trace[: result["decisions"]].copy(), result))
        return games

    def courses(self, games: Sequence[Recorded]) -> Courses:
        variant, follow = self.variant, partial(self._follower.follow, self._judging)
        game, players = variant.game, variant.book.players
        with self._explaining():
            followed = [follow(seating, actions, self.stride, self.by_decision) for seating, actions, _ in games]
        positions = np.frombuffer(b"".join(each[:-1].tobytes() for each in followed), followed[0].dtype)
        count, results = np.array([len(each) - 1 for each in followed]), [result for _, _, result in games]
        numbers = np.array([contenders_of(variant, result) for result in results])
        members = numbers[:, :, None] == np.arange(len(contender_names(variant, games[0][0][0])))
        averaging, whose = (
            members / np.maximum(1, members.sum(axis=1, keepdims=True)),
            np.repeat(range(len(games)), count),
        )

        values = np.nan_to_num(positions["values"][:, : 1 if game.cooperative else players])
        if self.judge is by_rollouts:
            values = np.log((values + 0.5) / (ROLLOUTS - values + 0.5))
        if not game.cooperative:
            values = np.einsum("ps,psc->pc", values, averaging[whose])
        shares = np.einsum("gs,gsc->gc", [result["win"][:players] / WHOLE_WIN for result in results], averaging)
        roles, bots = (np.array([each[0][name][0, :players] for each in games]) for name in ("roles", "bots"))
        rows = len(variant.book.tables[game.role.table]) if game.role and (roles != NOBODY).any() else 0
        mixed = len(variant.bots) if len(variant.schedule.lineups) > 1 else 0
        traits = np.concatenate([roles[:, :, None] == np.arange(rows), bots[:, :, None] == np.arange(mixed)], axis=2)
        return Courses(
            turn=positions["turn"],
            move=positions["move"],
            mover=numbers[whose, positions["to_move"]],
            values=values,
            count=count,
            turns=np.array([each["turn"][-1] for each in followed]),
            length=np.array([result["length"] for result in results]),
            finished=np.array([result["finished"] for result in results]),
            present=members.any(axis=1),
            traits=np.einsum("gsc,gst->gct", members, traits, dtype=np.int8),
            shares=shares / np.maximum(1, shares.sum(axis=1, keepdims=True)),
        )

    def observe(self, purpose: str, games: int, reduce: Callable[[Courses], T]) -> list[T]:
        """Plays games on deals of their own, a batch at a time, or as many as Ctrl-C allows."""
        return self._play(purpose, games, lambda _, courses: reduce(courses))

    def _play(self, purpose: str, games: int, reduce: Callable[[list[Recorded], Courses], T]) -> list[T]:
        experiment, found = self.experiment, []
        cost = max(bot.cost for bot in self.variant.bots) * (10 if self.judge is by_rollouts else 1)
        size = max(1, _GAMES_A_TASK // cost)

        def play(first: int) -> tuple[NDArray[np.bool_], T]:
            recorded = self.record(self._seatings(purpose, first, min(size, games - first)))
            courses = self.courses(recorded)
            return courses.finished, reduce(recorded, courses)

        def take(played: tuple[NDArray[np.bool_], T]) -> None:
            found.append(played[1])
            experiment.record.games += len(played[0])
            experiment.record.unfinished += int(np.count_nonzero(~played[0]))
            experiment.runner.progress.advance(len(played[0]))

        experiment.runner.progress.expect(games)
        threads = min(experiment.runner.executor.threads, all_cores()) if experiment.settings.compiled else 0
        work_through(experiment.runner, (partial(play, first) for first in range(0, games, size)), take, threads)
        return found

    def _or_by_scores(self, games: Sequence[Recorded]) -> Observer:
        """A value that serves to choose moves may leave out what no move changes, such as the points already won."""
        if self.judge is not by_evaluate or not self.variant.game.scored:
            return self
        other = replace(self, judge=by_scores, passed_over=self.judged_by)._loaded()
        return other if interruptibly(lambda: tells_better(other.courses(games), self.courses(games))) else self

    def fit(self, games: int) -> tuple[Observer, WinModel] | None:
        """The model, with the observer whose values it takes; None if the games have no decisions.

        It raises `KeyboardInterrupt` unless all were played.
        """
        parts = self._play("fit", games, lambda recorded, courses: (recorded, courses))
        if self.experiment.runner.interrupted:
            raise KeyboardInterrupt
        courses = Courses.joined([each for _, each in parts])
        if not len(courses.turn):
            return None
        played = [game for recorded, _ in parts for game in recorded if len(game[1])]
        if (best := self._or_by_scores(played[:_COMPARED_GAMES])) is not self:
            courses = interruptibly(partial(best.courses, played))
        return best, WinModel.fit(courses)
