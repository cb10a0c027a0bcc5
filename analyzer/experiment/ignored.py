"""Notes on options that were accepted but have no effect, or not the one that was probably meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from analyzer.experiment.context import Experiment
from analyzer.inputs.changes import ALL_ROWS, Change, parse_change, split_change
from sims.core import Game
from sims.core.cells import fold

_SUSPICIOUS_SHARE = 0.1
_NOT_RULES = ("players", "bot")


def flag_of(name: str) -> str:
    return "-n" if name == "games" else f"--{name.rstrip('_').replace('_', '-')}"


def is_given(value: Any) -> bool:
    return value is not None and value is not False and not (isinstance(value, list | tuple) and not value)


def key_of(change: str) -> str:
    """What a `KEY=VALUE` sets, in the form in which keys are compared."""
    return fold(split_change(change)[0].rstrip("+- "))


def option_notes(options: Mapping[str, Any]) -> Iterator[str]:
    """On shared options that have already been validated."""
    for name in ("tolerance", "precision"):
        text = str(options.get(name) or "0%").strip()
        if not text.endswith("%") and float(text) >= _SUSPICIOUS_SHARE:
            yield f"--{name} {text} means {float(text):.0%}. If you meant less than a point, write {text}%."
    if options.get("robust_games") and not options.get("robust"):
        yield "--robust-games has no effect without --robust."
    for name, why in (("cluster", "whose workers have their own threads"), ("no_compile", "which plays on one thread")):
        if options.get("jobs") and options.get(name):
            yield f"--jobs has no effect with {flag_of(name)}, {why}."


def _overwrites(later: Change, earlier: Change) -> bool:
    same_column = (later.table, later.column) == (earlier.table, earlier.column)
    same_rows = later.row.lower() in (ALL_ROWS, earlier.row.lower()) and not later.conditions
    return same_column and same_rows and not later.sign


def _rule_changes(game: Game, changes: Iterable[str]) -> dict[str, Change]:
    return {text: parse_change(game, text) for text in changes if key_of(text) not in _NOT_RULES}


def repeat_notes(game: Game, flag: str, changes: Sequence[str]) -> Iterator[str]:
    """On changes that a later one of the same flag undoes."""
    last: dict[tuple[str, str], list[tuple[str, Change]]] = {}
    for text, change in _rule_changes(game, changes).items():
        earlier = last.setdefault((change.table, change.column), [])
        for undone in [each for each in earlier if _overwrites(change, each[1])]:
            earlier.remove(undone)
            yield f"{flag} {undone[0]} has no effect: the later {flag} {text} takes its place."
        earlier.append((text, change))
    for key in _NOT_RULES:
        *undone_texts, kept = [text for text in dict.fromkeys(changes) if key_of(text) == key] or [""]
        yield from (f"{flag} {text} has no effect: the later {flag} {kept} takes its place." for text in undone_texts)


def vary_notes(experiment: Experiment, changes: Sequence[str]) -> Iterator[str]:
    """On options that are overruled by `changes`, those of one variant of a `--vary`."""
    settings, keys = experiment.settings, set(map(key_of, changes))
    for key, given in (("players", settings.players), ("bot", settings.bots)):
        if given and key in keys:
            yield f"--{key} has no effect: --vary {key} takes its place."
    for varied, later in _rule_changes(experiment.game, changes).items():
        for text, earlier in _rule_changes(experiment.game, settings.changes).items():
            if _overwrites(later, earlier):
                yield f"--set {text} has no effect: --vary {split_change(varied)[0]} takes its place."
