"""One command for each question."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

import analyzer
from analyzer.cli import watching
from analyzer.cli.options import RULES, WITH_LEVELS, Game, but, command
from analyzer.version import __version__

app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)

By = Annotated[str | None, Option(metavar="FACTOR", help="seat, character, helper, pet or team, as the game has them.")]


def _version(wanted: bool) -> None:
    if wanted:
        print(f"playtest {__version__}")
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


@command(app, WITH_LEVELS)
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


@command(app, WITH_LEVELS)
def whatif(
    game: Game,
    change: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A change, written as for --set.")] = None,
    against: Annotated[
        list[str] | None, Option(metavar="PATH", help="A folder or workbook with the changed rules. Give one or more.")
    ] = None,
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


@command(app, WITH_LEVELS)
def tiebreak(game: Game, **options: Any) -> Any:
    """How often does the tiebreak decide, and whom does it favour?"""
    return analyzer.tiebreak(game, **options)


@command(app, WITH_LEVELS)
def impact(
    game: Game,
    of: Annotated[str | None, Option(metavar="TABLE", help="The table whose rows to weigh.")] = None,
    pairs: Annotated[bool, Option("--pairs", help="Look for pairs that are worth more than their parts.")] = False,
    by: By = None,
    only: Annotated[list[str] | None, Option(metavar="ID", help="A row to weigh, or a level of --by.")] = None,
    **options: Any,
) -> Any:
    """What is each ability or card worth: alone, for its cost, to each character, or in pairs?"""
    return analyzer.impact(game, of, pairs, by, only, **options)


@command(app)
def strategies(
    game: Game,
    weight: Annotated[list[str] | None, Option(metavar="NAME", help="A weight to vary; all by default.")] = None,
    budget: Annotated[int | None, Option(metavar="N", help="Games to search with; 30 times -n by default.")] = None,
    rounds: Annotated[int, Option(metavar="N", help="The most searches for a better reply.")] = 4,
    name: Annotated[str, Option(help="What to call the finds, before their numbers.")] = "find",
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="A bots.toml to add them to.")] = None,
    **options: Any,
) -> Any:
    """Is there one best way to play? It starts from the named strategies, or from each --bot."""
    return analyzer.strategies(game, weight, budget, rounds, name, output, **options)


@command(app, WITH_LEVELS)
def restrict(
    game: Game,
    never: Annotated[list[str] | None, Option(metavar="KIND", help="A kind of action to bar, or KIND+KIND.")] = None,
    always: Annotated[list[str] | None, Option(metavar="KIND", help="A kind to take whenever possible.")] = None,
    **options: Any,
) -> Any:
    """Does each part of the game matter? By default it tries each kind of action in turn."""
    return analyzer.restrict(game, never, always, **options)


@command(app)
def luck(game: Game, by: By = None, **options: Any) -> Any:
    """How much is luck? The shares of the deal, the seat, the character and play. -n counts deals."""
    return analyzer.luck(game, by, **options)


@command(app)
def why(game: Game, by: By = None, **options: Any) -> Any:
    """What separates wins from losses, and when is a game decided? With --by, where does a lead come from?"""
    return analyzer.why(game, by, **options)


@command(app, but("bot", "robust", "tolerance"))
def tune(
    game: Game,
    bot: Annotated[str, Argument(metavar="BOT", help="If it sets weights, only those are tuned.")] = "default",
    opponent: Annotated[list[str] | None, Option(metavar="BOT", help="By default, every named strategy.")] = None,
    weight: Annotated[list[str] | None, Option(metavar="NAME", help="A weight to tune.")] = None,
    keep: Annotated[list[str] | None, Option(metavar="NAME", help="A weight to leave as it is.")] = None,
    budget: Annotated[int | None, Option(metavar="N", help="Games to search with; 20 times -n by default.")] = None,
    name: Annotated[str, Option(help="What to call the tuned strategy.")] = "tuned",
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="A bots.toml to add it to.")] = None,
    update: Annotated[
        str | None, Option(metavar="FILE", help="A bots.toml in which BOT takes the new weights, if they gain.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Likewise, in your game's own data/bots.toml.")] = False,
    **options: Any,
) -> Any:
    """How well can this strategy be played?"""
    return analyzer.tune(game, bot, opponent, weight, keep, budget, name, output, update, write, **options)


@command(app, but("robust"))
def rebalance(
    game: Game,
    vary: Annotated[list[str], Option(metavar="KEY=a..b", help="What may change. -2..+2 is relative to each row.")],
    by: By = None,
    target: Annotated[str | None, Option(metavar="40%", help="The win rate wanted of a cooperative game.")] = None,
    **options: Any,
) -> Any:
    """What smallest change makes it fair, or this hard?"""
    return analyzer.rebalance(game, vary, by, target, **options)


@command(app, but("precision", "tolerance", "robust", "top"))
def calibrate(
    game: Game,
    plays: Annotated[
        list[str] | None, Option(metavar="FILE", help="A score sheet, or a BoardGameGeek or BG Stats export.")
    ] = None,
    vary: Annotated[list[str] | None, Option(metavar="KEY=a..b", help="A rule to fit, as well as the skill.")] = None,
    **options: Any,
) -> Any:
    """Does the simulation play like my table? Without --plays, does it meet the game's known facts?"""
    return analyzer.calibrate(game, plays, vary, **options)


@command(app, but("precision", "tolerance", "robust", "cluster", "save", "no_compile"))
def overrules(game: Game, **options: Any) -> Any:
    """Where does the search overrule a heuristic, and gain by it?"""
    return analyzer.overrules(game, **options)


@command(app, but("precision", "tolerance", "robust", "top", "cluster", "save"))
def replay(
    game: Annotated[str | None, Argument(metavar="GAME", help="Not needed with --from.")] = None,
    index: Annotated[int, Option(metavar="I", help="The game's number in its run, from 0.")] = 0,
    by: By = None,
    from_: Annotated[str | None, Option("--from", metavar="DIR", help="A saved run.")] = None,
    variant: Annotated[str | None, Option(metavar="V", help="The saved run's variant; its first by default.")] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="CONDITION", help="The first game from --index on that fits: winner=2, lost, margin<3."),
    ] = None,
    short: Annotated[bool, Option("--short", help="Tell it in a page: the chances and the turning points.")] = False,
    **options: Any,
) -> Any:
    """What happened in that game? Give the options of its run, or --from."""
    return analyzer.replay(game, index, by, from_, variant, where, short, **options)


@command(app, but("bot", "tolerance", "robust", "top"))
def ladder(
    game: Game,
    rollouts: Annotated[
        list[int] | None, Option(metavar="N", help="A search budget; 50, 200 and 800 by default; 0 for none.")
    ] = None,
    **options: Any,
) -> Any:
    """How much does skill matter? Random, novice and search, each against default."""
    return analyzer.ladder(game, rollouts, **options)


@command(app, but("precision", "robust", "top", "plot", "save"))
def report(
    game: Annotated[str, Argument(metavar="GAME_OR_STUDY", help="A game, or a study file that ends in .toml.")],
    output: Annotated[str, Option("-o", "--output", metavar="DIR", help="Where to write index.html and its tables.")],
    study: Annotated[str | None, Option(metavar="FILE", help="The study, for a game given by name or folder.")] = None,
    markdown: Annotated[bool, Option("--markdown", help="Also write README.md, with its charts.")] = False,
    against: Annotated[
        str | None, Option(metavar="DIR", help="An earlier rules folder or workbook. Adds what has changed since.")
    ] = None,
    **options: Any,
) -> Any:
    """All of it, as a document to hand round. -n makes a quick draft."""
    return analyzer.report(game, output, study, markdown, against, **options)


app.command(context_settings=watching.SETTINGS)(watching.watch)


@command(app, ["format"])
def new(
    folder: Annotated[str, Argument(metavar="DIR", help="A new or empty folder.")],
    like: Annotated[str | None, Option(metavar="EXAMPLE", help="Start from this, such as deck-builder.")] = None,
) -> Any:
    """Start my own game."""
    return analyzer.new(folder, like)


@command(app, [*RULES, "bot", "games", "seed", "jobs"])
def check(game: Game, **options: Any) -> Any:
    """Is my game sound? Exits with status 1 if not."""
    return analyzer.check(game, **options)


@command(app, RULES)
def export(
    game: Game,
    folder: Annotated[str, Argument(metavar="DIR_OR_FILE", help="The folder to write, or a workbook: FILE.xlsx.")],
    force: Annotated[bool, Option("--force", help="Overwrite files that hold edits.")] = False,
    **options: Any,
) -> Any:
    """Give me the rules and cards to edit."""
    return analyzer.export(game, folder, force, **options)


@command(app, but("precision", "tolerance", "robust", "top", "save"))
def bench(game: Annotated[str | None, Argument(help="Every game by default.")] = None, **options: Any) -> Any:
    """How fast is it here?"""
    return analyzer.bench(game, **options)
