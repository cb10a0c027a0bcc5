"""The options that the questions share, checked before any play."""

from __future__ import annotations

import math
import operator
import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.changes import Changes, listed
from analyzer.inputs.paths import user_path
from sims.core.kernel import can_compile

MOST_GAMES = 10**9
MOST_JOBS = 256
DEFAULT_TOLERANCE = 0.02
FINEST_PRECISION = 0.0001
PLOT_FORMATS = (".png", ".svg", ".pdf")

PathLike = str | os.PathLike[str]
Names = str | Iterable[str] | None


class Options(TypedDict, total=False):
    """The keyword arguments of every question that plays. Each is the command's option of the same name."""

    players: int | None
    bot: Names
    with_: Names
    without: Names
    games: int | None
    precision: float | str | None
    tolerance: float | str | None
    robust: bool
    robust_games: int | None
    levels: bool
    seed: int
    set: Changes
    rules: PathLike | None
    jobs: int | None
    cluster: str | None
    no_compile: bool
    save: PathLike | None
    top: int | None
    plot: PathLike | None
    progress: bool


@dataclass(frozen=True)
class Settings:
    players: int | None
    bots: tuple[str, ...]
    always: tuple[str, ...]
    never: tuple[str, ...]
    games: int | None
    precision: float | None
    tolerance: float | None
    robust: bool
    robust_games: int | None
    levels: bool
    seed: int
    changes: tuple[str, ...]
    rules: Path | None
    jobs: int | None
    cluster: str | None
    compiled: bool
    save: Path | None
    top: int | None
    plot: Path | None
    progress: bool


def names(given: Names) -> tuple[str, ...]:
    return () if given is None else (given,) if isinstance(given, str) else tuple(map(str, given))


def whole(name: str, value: Any, low: int, high: int) -> int:
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {str(value)[:40]}.")
    return number


def share(name: str, value: float | str, low: float, high: float) -> float:
    """A fraction, from `0.5%` or `0.005`."""
    text = str(value).strip()
    try:
        number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        hint = f" Did you mean {text}%?" if not text.endswith("%") and low <= number / 100 <= high else ""
        raise InputError(f"{name} must be from {low * 100:g}% to {high * 100:g}%, not {quoted(text)}.{hint}")
    return number


def writable_file(given: PathLike, what: str) -> Path:
    """A path at which a file can be written. Nothing that is there is touched."""
    path = user_path(given)
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {what} to {path}: it is a folder.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {what} to {path}: there is no folder {path.parent}.")
        (path.open("ab") if path.exists() else tempfile.TemporaryFile(dir=path.parent)).close()  # noqa: SIM115
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"Cannot write {what} to {path}: {getattr(error, 'strerror', error)}.") from None
    return path


def plot_name(given: PathLike) -> Path:
    if Path(given).suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"Cannot write the plot to {given}: its name must end in {', '.join(PLOT_FORMATS)}.")
    return user_path(given)


def plot_path(given: PathLike, save: PathLike | None = None) -> Path:
    """Its folder may be the one that `save` is about to make."""
    path = plot_name(given)
    if save is not None and not path.parent.exists() and path.parent.absolute() == user_path(save).absolute():
        return path
    return writable_file(path, "the plot")


def read_settings(options: Mapping[str, Any]) -> Settings:
    given = {"with_" if name == "with" else name: value for name, value in options.items() if value is not None}
    for name in given.keys() - Options.__annotations__.keys():
        raise unknown("argument", name, Options.__annotations__)

    def optional(name: str, read: Any, *limits: float, shown: str = "") -> Any:
        return read(shown or f"--{name}", given[name], *limits) if name in given else None

    return Settings(
        players=given.get("players"),
        bots=names(given.get("bot")),
        always=names(given.get("with_")),
        never=names(given.get("without")),
        games=optional("games", whole, 1, MOST_GAMES, shown="The number of games (-n)"),
        precision=optional("precision", share, FINEST_PRECISION, 0.5),
        tolerance=optional("tolerance", share, FINEST_PRECISION, 0.5),
        robust=bool(given.get("robust")),
        robust_games=optional("robust_games", whole, 1, MOST_GAMES, shown="--robust-games"),
        levels=bool(given.get("levels")),
        seed=optional("seed", whole, 0, 2**63 - 1) or 0,
        changes=tuple(listed(given.get("set"))),
        rules=user_path(given["rules"]) if "rules" in given else None,
        jobs=optional("jobs", whole, 1, MOST_JOBS),
        cluster=given.get("cluster"),
        compiled=can_compile() and not given.get("no_compile"),
        save=user_path(given["save"]) if "save" in given else None,
        top=optional("top", whole, 1, MOST_GAMES),
        plot=plot_path(given["plot"], given.get("save")) if "plot" in given else None,
        progress=bool(given.get("progress", True)),
    )
