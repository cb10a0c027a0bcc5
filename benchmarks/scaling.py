"""Threads, workers, the cost of a whole question, and how it grows with the games."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import analyzer
from benchmarks.timing import GAMES, Work, bare_loop, rate, side_by_side

# A process's peak memory starts at its parent's size, so a small parent stands between.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _balance(game: str, games: float, save: bool = False, **options: Any) -> Work:
    def work() -> float:
        with tempfile.TemporaryDirectory() as folder:
            answer = analyzer.balance(game, games=int(games), progress=False, save=folder if save else None, **options)
        return float(answer.meta["games"])

    return work


def _on_two_threads(work: Work) -> Work:
    def both() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: work(), range(2)))

    return both


def _speed(game: str) -> float:
    return rate(bare_loop(game, "default", 0.3))


def threads() -> None:
    for game in GAMES:
        games = 2 * _speed(game)
        side_by_side(
            f"{game}, games a second, two threads against one",
            _balance(game, 2 * games, jobs=2),
            _balance(game, games, jobs=1),
            3,
        )


def overhead() -> None:
    for game in ("brew", "heroes-of-the-village"):
        games, bare = 20 * _speed(game), _on_two_threads(bare_loop(game, "default", 2))
        for save, name in ((False, "balance"), (True, "balance --save")):
            side_by_side(
                f"{game}, a ten-second {name} against the bare loop", _balance(game, games, save, jobs=2), bare, 3
            )


def workers() -> None:
    from distributed import LocalCluster

    games = 6 * _speed("brew")
    local = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **local) as two, LocalCluster(n_workers=1, **local) as one:
        sides = [
            _balance("brew", games * count, cluster=each.scheduler_address) for count, each in ((2, two), (1, one))
        ]
        for each in (two, one):
            _balance("brew", 200, cluster=each.scheduler_address)()
        side_by_side("brew, games a second, two Dask workers against one", sides[0], sides[1], 3)


def _command(*words: object, **environment: str) -> tuple[float, float]:
    """Its seconds, and its peak memory in MB."""
    started = time.perf_counter()
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, "-m", "analyzer", *map(str, words)]
    peak = int(subprocess.check_output(command, env=os.environ | environment))
    return time.perf_counter() - started, peak / (2**20 if sys.platform == "darwin" else 2**10)


def growth() -> None:
    for game in ("brew", "heroes-of-the-village"):
        games = int(4 * _speed(game))
        few, many = (_command("balance", game, "-n", count) for count in (games, 10 * games))
        for name, large, small in zip(("seconds", "peak MB"), many, few, strict=True):
            print(
                f"| {game}, {name}, ten times the games | {large:,.1f} | {small:,.1f} | {large / small:.2f} |",
                flush=True,
            )


def sweeps() -> None:
    _command("run", "brew", "-n", 1)
    many, few = (_command("sweep", "brew", "--vary", f"seats.4.vp=-50..{last}", "-n", 200)[1] for last in (49, -41))
    print(f"| brew, peak MB, a sweep of 100 variants against 10 | {many:,.1f} | {few:,.1f} | {many / few:.2f} |")


def start_up() -> None:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (_command("balance", game, "-n", 100, PLAYTEST_CACHE_DIR=cache)[0] for _ in range(2))
        print(
            f"| {game}, seconds for 100 games, cold against warm | {cold:.1f} | {warm:.1f} | {cold / warm:.1f} |",
            flush=True,
        )
