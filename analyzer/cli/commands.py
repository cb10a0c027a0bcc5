"""One command for each question."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

import analyzer
from analyzer.cli.options import RULES, Game, but, command

app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)

By = Annotated[str | None, Option(metavar="FACTOR", help="seat, character, helper, pet or team, as the game has them.")]


def _version(wanted: bool) -> None:
    if wanted:
        print(f"playtest {analyzer.__version__}")
        raise typer.Exit


@app.callback()
def playtest(
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    """Answers balance questions about board games by having bots play them thousands of times."""


@command(app, ["format"])
def games() -> Any:
    """What can I play?"""
    return analyzer.games()


@command(app, RULES)
def show(
    game: Game,
    table: Annotated[str | None, Argument(help="A table, or: options, bots, metrics.")] = None,
    **options: Any,
) -> Any:
    """What can I change? Options, tables, bots, metrics and their sources."""
    return analyzer.show(game, table, **options)


@command(app)
def run(game: Game, **options: Any) -> Any:
    """What does a typical game look like?"""
    return analyzer.run(game, **options)


@command(app)
def balance(game: Game, by: By = None, **options: Any) -> Any:
    """Is any seat, character or team too strong?"""
    return analyzer.balance(game, by, **options)


@command(app, but("bot"))
def compare(
    game: Game,
    bots: Annotated[list[str], Argument(metavar="BOT BOT...", help="NAME or NAME:key=value,key=value.")],
    **options: Any,
) -> Any:
    """Which strategy is better?"""
    return analyzer.compare(game, *bots, **options)


@command(app)
def whatif(
    game: Game,
    change: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A change, written as for --set.")] = None,
    against: Annotated[str | None, Option(metavar="DIR", help="A rules folder that holds the changed rules.")] = None,
    by: By = None,
    **options: Any,
) -> Any:
    """What would this change do?"""
    return analyzer.whatif(game, change, against, by, **options)


@command(app)
def sweep(
    game: Game,
    vary: Annotated[list[str], Option(metavar="KEY=a,b,c", help="Values, or a range a..b:step. Give two for a grid.")],
    by: By = None,
    **options: Any,
) -> Any:
    """What does a number do over a range? `players` and `bot` are keys too."""
    return analyzer.sweep(game, vary, by, **options)


@command(app)
def tiebreak(game: Game, **options: Any) -> Any:
    """How often does the tiebreak decide, and whom does it favour?"""
    return analyzer.tiebreak(game, **options)


@command(app)
def impact(
    game: Game,
    of: Annotated[str | None, Option(metavar="TABLE", help="The table whose rows to weigh.")] = None,
    **options: Any,
) -> Any:
    """What is each ability or card worth?"""
    return analyzer.impact(game, of, **options)


@command(app, but("precision", "tolerance", "robust", "top", "plot"))
def replay(
    game: Game,
    index: Annotated[int, Option(metavar="I", help="The game's number in its run, from 0.")] = 0,
    by: By = None,
    **options: Any,
) -> Any:
    """What happened in that game? Give the options of its run."""
    return analyzer.replay(game, index, by, **options)


@command(app, RULES)
def export(
    game: Game,
    folder: Annotated[str, Argument(metavar="DIR", help="The folder to write.")],
    force: Annotated[bool, Option("--force", help="Overwrite files that hold edits.")] = False,
    **options: Any,
) -> Any:
    """Give me the rules and cards to edit."""
    return analyzer.export(game, folder, force, **options)


@command(app, but("precision", "tolerance", "robust", "top"))
def bench(game: Annotated[str | None, Argument(help="Every game by default.")] = None, **options: Any) -> Any:
    """How fast is it here?"""
    return analyzer.bench(game, **options)
