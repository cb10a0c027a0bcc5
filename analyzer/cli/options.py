"""The options that commands share, declared once."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from analyzer.cli.output import deliver
from analyzer.errors import quoted
from analyzer.render.progress import notify

if TYPE_CHECKING:
    from analyzer.answer import Answer


def _game_names(typed: str) -> list[str]:
    from sims.games import game_names

    return [name for name in game_names() if name.startswith(typed.lower())]


def option(kind: Any, *flags: str, metavar: str | None = None, about: str, panel: str | None = None) -> Any:
    return Annotated[kind, typer.Option(*flags, metavar=metavar, help=about, rich_help_panel=panel, show_default=False)]


Game = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A name from `playtest games`, or a game's folder.", autocompletion=_game_names
    ),
]

_WHO, _HOW, _OUT = "What is played", "How much", "Output"
_SHARED: dict[str, tuple[Any, Any]] = {
    "players": (option(int | None, "--players", metavar="N", about="The number of players.", panel=_WHO), None),
    "bot": (
        option(
            list[str] | None,
            "--bot",
            metavar="BOT",
            about="NAME or NAME:key=value. One fills all seats; several are seated in order.",
            panel=_WHO,
        ),
        None,
    ),
    "with_": (
        option(
            list[str] | None, "--with", metavar="ID", about="A character or pet that is always in the game.", panel=_WHO
        ),
        None,
    ),
    "without": (
        option(
            list[str] | None,
            "--without",
            metavar="ID",
            about="A character or pet that is never in the game.",
            panel=_WHO,
        ),
        None,
    ),
    "set": (
        option(
            list[str] | None,
            "--set",
            metavar="KEY=VALUE",
            about="Change an option (rounds=13), a cell (TABLE.ID.COLUMN=5) or a column (TABLE.all.COLUMN+=1).",
            panel=_WHO,
        ),
        None,
    ),
    "rules": (
        option(
            str | None, "--rules", metavar="PATH", about="An exported, edited rules folder or workbook.", panel=_WHO
        ),
        None,
    ),
    "seed": (option(int | None, "--seed", metavar="S", about="Fixes all luck. The default is 0.", panel=_WHO), None),
    "games": (
        option(
            int | None,
            "-n",
            "--games",
            metavar="N",
            about="Games for each variant, rounded up to whole deals.",
            panel=_HOW,
        ),
        None,
    ),
    "precision": (
        option(
            str | None,
            "--precision",
            metavar="0.5%",
            about="Play until each win rate is within ± this. -n caps it.",
            panel=_HOW,
        ),
        None,
    ),
    "tolerance": (
        option(
            str | None, "--tolerance", metavar="2%", about="How far from fair still counts as balanced.", panel=_HOW
        ),
        None,
    ),
    "robust": (
        option(bool, "--robust", about="Ask again on other card sets, rule readings and bots.", panel=_HOW),
        False,
    ),
    "robust_games": (
        option(
            int | None,
            "--robust-games",
            metavar="N",
            about="Games for each of those; as many as -n by default.",
            panel=_HOW,
        ),
        None,
    ),
    "levels": (
        option(bool, "--levels", about="Ask with casual, default and expert bots, and compare.", panel=_HOW),
        False,
    ),
    "jobs": (
        option(
            int | None, "--jobs", metavar="N", about="Threads; all cores by default. It changes no result.", panel=_HOW
        ),
        None,
    ),
    "cluster": (
        option(
            str | None,
            "--cluster",
            metavar="ADDRESS",
            about="A Dask scheduler to play on. It changes no result.",
            panel=_HOW,
        ),
        None,
    ),
    "no_compile": (
        option(bool, "--no-compile", about="Play as plain Python, for debuggers and quick edits.", panel=_HOW),
        False,
    ),
    "save": (
        option(
            str | None,
            "--save",
            metavar="DIR",
            about="Keep every game as Parquet; the same command resumes. FILE.csv writes one flat file.",
            panel=_OUT,
        ),
        None,
    ),
    "format": (
        option(
            str, "--format", metavar="FORMAT", about="table (the default), csv, json, markdown or xlsx.", panel=_OUT
        ),
        "table",
    ),
    "answer_file": (
        option(str | None, "-o", "--output", metavar="FILE", about="Write the answer to a file.", panel=_OUT),
        None,
    ),
    "top": (
        option(int | None, "--top", metavar="N", about="Long tables show their N best and worst.", panel=_OUT),
        None,
    ),
    "plot": (
        option(str | None, "--plot", metavar="FILE", about="Write the chart, as PNG, SVG or PDF.", panel=_OUT),
        None,
    ),
}

WITH_LEVELS = tuple(_SHARED)
ALL = tuple(name for name in _SHARED if name != "levels")
RULES = ("players", "set", "rules", "format")


def but(*names: str) -> tuple[str, ...]:
    return tuple(name for name in ALL if name.removesuffix("_games") not in names)


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option that takes one value, the last one given counts. This says so."""
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for each, count in Counter(given).items():
            if count > 1 and not (each.multiple or getattr(each, "is_flag", False) or ctx.resilient_parsing):
                flag, last = max(each.opts, key=len), values[each.name or ""]
                notify(f"Note: {flag} takes one value but was given {count}. Only the last, {quoted(last)}, is used.")
        return super().parse_args(ctx, args)


def command(app: typer.Typer, shared: Collection[str] = ALL) -> Callable[[Callable[..., Answer]], None]:
    """Makes a command of a function that takes its own arguments, and the `shared` options as `**options`."""

    def register(ask: Callable[..., Answer]) -> None:
        def run(format: str, plot: str | None = None, answer_file: str | None = None, **arguments: Any) -> None:
            deliver(lambda: ask(**arguments), format, plot, arguments.get("save"), answer_file, arguments.values())

        own = [
            each
            for each in inspect.signature(ask, eval_str=True).parameters.values()
            if each.kind is not each.VAR_KEYWORD
        ]
        added = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, annotation=_SHARED[name][0], default=_SHARED[name][1]
            )
            for name in _SHARED
            if (name in shared if name != "answer_file" else all(each.name != "output" for each in own))
        ]
        run.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in own + added}
        app.command(ask.__name__, help=ask.__doc__, cls=_Command)(run)

    return register
