"""A board-game balance analyzer. Each question is a function that returns an `Answer`; see docs/python.md."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError
from analyzer.version import __version__ as __version__

if TYPE_CHECKING:
    from analyzer.answer import Answer, Interrupted
    from analyzer.questions.balance import balance
    from analyzer.questions.compare import compare
    from analyzer.questions.impact import impact
    from analyzer.questions.ladder import ladder
    from analyzer.questions.overrules import overrules
    from analyzer.questions.rebalance import rebalance
    from analyzer.questions.run import run
    from analyzer.questions.sweep import sweep
    from analyzer.questions.tiebreak import tiebreak
    from analyzer.questions.tune import tune
    from analyzer.questions.whatif import whatif
    from analyzer.report.writing import report
    from analyzer.store.layout import load
    from analyzer.tools.bench import bench
    from analyzer.tools.check import check
    from analyzer.tools.export import export
    from analyzer.tools.new import new
    from analyzer.tools.replay import replay
    from analyzer.tools.show import games, show

__all__ = [
    "Answer", "InputError", "Interrupted", "balance", "bench", "check", "compare", "export", "games", "impact",
    "ladder", "load", "new", "overrules", "rebalance", "replay", "report", "run", "show", "sweep", "tiebreak", "tune",
    "whatif",
]  # fmt: skip

_HOMES = {
    "Answer": "answer",
    "Interrupted": "answer",
    "games": "tools.show",
    "load": "store.layout",
    "report": "report.writing",
} | {name: f"tools.{name}" for name in ("bench", "check", "export", "new", "replay", "show")}

# `report` is a package and a function. Python binds the name to the package once, on its first import.
importlib.import_module(f"{__name__}.report")
del globals()["report"]


def __getattr__(name: str) -> Any:
    """Imports a question when it is first used, so that `--help` waits for neither Numba nor pandas."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, f'questions.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__
