"""Against release 0.1.0 on the same rules: the speed and strength of `default`, and the wait for a first answer.

The release comes from the repository's history. Each side runs in processes of its own, by its public API.
"""

from __future__ import annotations

import io
import json
import os
import resource
import statistics
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import analyzer

RELEASE = "b74c3d0"
_ROOT = Path(__file__).parents[1]
_QUIETLY: dict[str, Any] = {"check": True, "capture_output": True}
_SPEED_GAMES, _TURNS = 3000, 9
_STRENGTH: dict[str, tuple[str, str, list[str], dict[str, Any]]] = {
    "brew": ("margin over greedy", "compare", ["default", "greedy"], {"players": 2, "games": 4000}),
    "woodcraft": ("solo mean", "run", [], {"players": 1, "games": 8000}),
    "dont-let-it-die": ("win rate at track=hard, %", "run", [], {"set": ["track=hard"], "games": 10_000}),
}
_ASK = """
import json, sys, time, analyzer
question, arguments, options = json.loads(sys.argv[1])
ask = lambda **more: getattr(analyzer, question)(*arguments, **(options | more), jobs=1, progress=False)
ask(games=1)
started = time.process_time()
answer = ask().to_dict()
print(json.dumps(answer | {"seconds": time.process_time() - started}))
"""


@dataclass(frozen=True)
class _Side:
    source: Path
    cache: Path

    def python(self, *words: str) -> bytes:
        environment = os.environ | {"PYTHONPATH": str(self.source), "PLAYTEST_CACHE_DIR": str(self.cache)}
        return subprocess.run([sys.executable, *words], env=environment, cwd=self.source, **_QUIETLY).stdout

    def ask(self, question: str, *arguments: str, **options: Any) -> Any:
        return json.loads(self.python("-c", _ASK, json.dumps([question, arguments, options])))

    def first_answer(self, game: str, rules: str) -> float:
        """Processor seconds for a whole command, with nothing compiled yet."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.python("-m", "analyzer", "balance", game, "--rules", rules)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def speed(self, game: str, rules: str) -> float:
        answer = self.ask("run", game, rules=rules, games=_SPEED_GAMES)
        return float(answer["meta"]["games"] / answer["seconds"])

    def strength(self, game: str, rules: str) -> tuple[float, float]:
        """The figure and its margin."""
        _, question, bots, options = _STRENGTH[game]
        metric = "win_rate" if game == "dont-let-it-die" else "score"
        rows = self.ask(question, game, *bots, rules=rules, **options)["results"]
        first, *others = (row for row in rows if row["metric"] == metric)
        scale = 100 if metric == "win_rate" else 1
        value = first["estimate"] - sum(row["estimate"] for row in others)
        return scale * value, scale * sum(row["high"] - row["estimate"] for row in (first, *others))


def _shared_rules(game: str, folder: Path) -> str:
    """Today's tables and options, as both sides read them. Each side keeps its own bots."""
    analyzer.export(game, folder)
    for name in ("bots.toml", "study.toml"):
        (folder / name).unlink()
    return str(folder)


def _compare(game: str, rules: str, ours: _Side, theirs: _Side) -> None:
    now, then = ours.first_answer(game, rules), theirs.first_answer(game, rules)
    print(f"| {game}, processor seconds for a cold `balance` | {now:.1f} | {then:.1f} | {now / then:.2f} |", flush=True)
    pairs = [(ours.speed(game, rules), theirs.speed(game, rules)) for _ in range(_TURNS)]
    now, then = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(mine / other for mine, other in pairs)
    print(f"| {game}, `default` games a processor second | {now:,.0f} | {then:,.0f} | {ratio:.2f} |", flush=True)
    (now, margin), (then, other) = ours.strength(game, rules), theirs.strength(game, rules)
    figures = f"{now:.1f} ±{margin:.1f} | {then:.1f} ±{other:.1f} | {now / then:.2f}"
    print(f"| {game}, {_STRENGTH[game][0]} | {figures} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, **_QUIETLY).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(work / "release", filter="data")
        ours, theirs = _Side(_ROOT, work / "our cache"), _Side(work / "release", work / "its cache")
        for game in _STRENGTH:
            _compare(game, _shared_rules(game, work / game), ours, theirs)
