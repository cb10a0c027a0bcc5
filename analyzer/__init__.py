"""A board-game balance analyzer. Each question is a function that returns an `Answer`; see docs/python.md."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError
from analyzer.version import __version__ as __version__

if TYPE_CHECKING:
    from analyzer.answer import Answer, Interrupted
    from analyzer.questions.balance import balance
    from analyzer.questions.bench import bench
    from analyzer.questions.check import check
    from analyzer.questions.compare import compare
    from analyzer.questions.export import export
    from analyzer.questions.impact import impact
    from analyzer.questions.ladder import ladder
    from analyzer.questions.new import new
    from analyzer.questions.overrules import overrules
    from analyzer.questions.rebalance import rebalance
    from analyzer.questions.replay import replay
    from analyzer.questions.report import report
    from analyzer.questions.run import run
    from analyzer.questions.show import games, show
    from analyzer.questions.sweep import sweep
    from analyzer.questions.tiebreak import tiebreak
    from analyzer.questions.tune import tune
    from analyzer.questions.whatif import whatif
    from analyzer.store.layout import load

__all__ = [
    "Answer", "InputError", "Interrupted", "balance", "bench", "check", "compare", "export", "games", "impact",
    "ladder", "load", "new", "overrules", "rebalance", "replay", "report", "run", "show", "sweep", "tiebreak", "tune",
    "whatif",
]  # fmt: skip

_HOMES = {"Answer": "answer", "Interrupted": "answer", "games": "questions.show", "load": "store.layout"}


def __getattr__(name: str) -> Any:
    """Imports a question when it is first used, so that `--help` waits for neither Numba nor pandas."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, f'questions.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__
