"""A board-game balance analyzer. Each question is a function that returns an `Answer`; see docs/python.md."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError as InputError
from analyzer.questions import question_names
from analyzer.version import __version__ as __version__

if TYPE_CHECKING:  # For editors only: a question works without a line here.
    from analyzer.answer import Answer as Answer
    from analyzer.answer import Interrupted as Interrupted
    from analyzer.answer import OutputError as OutputError
    from analyzer.questions.balance import balance as balance
    from analyzer.questions.calibrate import calibrate as calibrate
    from analyzer.questions.compare import compare as compare
    from analyzer.questions.impact import impact as impact
    from analyzer.questions.ladder import ladder as ladder
    from analyzer.questions.luck import luck as luck
    from analyzer.questions.overrules import overrules as overrules
    from analyzer.questions.rebalance import rebalance as rebalance
    from analyzer.questions.restrict import restrict as restrict
    from analyzer.questions.run import run as run
    from analyzer.questions.strategies import strategies as strategies
    from analyzer.questions.sweep import sweep as sweep
    from analyzer.questions.tiebreak import tiebreak as tiebreak
    from analyzer.questions.tune import tune as tune
    from analyzer.questions.whatif import whatif as whatif
    from analyzer.questions.why import why as why
    from analyzer.report.writing import report as report
    from analyzer.store.parts import load as load
    from analyzer.tools.bench import bench as bench
    from analyzer.tools.check import check as check
    from analyzer.tools.export import export as export
    from analyzer.tools.new import new as new
    from analyzer.tools.replay import replay as replay
    from analyzer.tools.show import games as games
    from analyzer.tools.show import show as show
    from analyzer.tools.watch import watch as watch

_HOMES = {
    "Answer": "answer",
    "Interrupted": "answer",
    "OutputError": "answer",
    "InputError": "errors",
    "games": "tools.show",
    "load": "store.parts",
    "report": "report.writing",
    **{name: f"tools.{name}" for name in ("bench", "check", "export", "new", "replay", "show", "watch")},
    **{name: f"questions.{name}" for name in question_names()},
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

# `report` is a package and a function. Python binds the name to the package once, on its first import.
importlib.import_module(f"{__name__}.report")
globals().pop("report", None)


def __getattr__(name: str) -> Any:
    """Imports a question when it is first used, so that `--help` waits for neither Numba nor pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
