"""What can I play and change?"""

from __future__ import annotations

from collections import Counter
from typing import Any, Unpack

from analyzer.answer import FORMAT, Answer
from analyzer.experiment.answering import experiment_on, warn
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import factors_of
from analyzer.experiment.metrics import described_metrics
from analyzer.experiment.provenance import stand_in_columns, stand_in_line
from analyzer.inputs.catalog import GameName, as_typed, installed_game, installed_names
from analyzer.inputs.names import match
from analyzer.inputs.settings import Options
from analyzer.inputs.shipped import shipped
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, View
from analyzer.version import __version__
from sims.core import Game, Table, Text

_PARTS = ("options", "tables", "bots", "metrics")


def _players(game: Game) -> str:
    return "-".join(dict.fromkeys(map(str, (game.players[0], game.players[-1]))))


def games() -> Answer:
    """The games that are installed."""
    columns = ("name", "title", "players", "default_players", "cooperative", "factors", "about")
    found = list(map(installed_game, installed_names()))
    rows = [
        (
            game.name,
            game.title,
            _players(game),
            game.default_players,
            game.cooperative,
            " ".join(factors_of(game)),
            game.about,
        )
        for game in found
    ]
    lines = [[game.name, _players(game), ", ".join(factors_of(game)), f"{game.title}. {game.about}"] for game in found]
    view = View("Games", tables=[Listing("", ["Name", "Players", "--by", "About"], lines)])
    findings = ["See a game's options, tables and bots with: playtest show GAME"]
    return Answer({"format": FORMAT, "version": __version__}, findings, view, rows, columns)


def show(game: GameName, table: str | None = None, **options: Unpack[Options]) -> Answer:
    """A game's options, tables, bots and metrics, with their sources; or the rows of one table."""
    with experiment_on(game, options) as experiment:
        warn(experiment)
        rules, found = experiment.rules, experiment.game
        meta = {
            "format": FORMAT,
            "game": found.name,
            "players": experiment.players,
            "rules_hash": rules.hash,
            "version": __version__,
            "stand_ins": rules.stand_in_tables + rules.stand_in_options,
        }
        name = None if table is None else match(f"table of {found.name}", table, [*rules.book.tables, *_PARTS])
        if name is not None and name in rules.book.tables:
            return _table(experiment, found.table(name), meta)
        return _overview(experiment, [name] if name else list(_PARTS), meta, as_typed(game, experiment.game))


def _table(experiment: Experiment, table: Table[Any], meta: dict[str, Any]) -> Answer:
    cells, rows = table.row.cells(), experiment.rules.book.rows(table)
    texts = [list(row.texts().values()) for row in rows]
    columns = Listing(
        "Columns", ["Column", "Meaning", "Takes"], [[name, cell.about, cell.expected] for name, cell in cells.items()]
    )
    view = View(f"{experiment.game.title}: {table.name}", table.about, [Listing("", list(cells), texts), columns])
    numeric = {name for name, cell in cells.items() if name != "id" and not isinstance(cell, Text)}
    values = [
        [int(text) if name in numeric and text.removeprefix("-").isdecimal() else text for name, text in pairs]
        for pairs in (row.texts().items() for row in rows)
    ]
    findings = [
        f"{numbers.counted(len(rows), 'row')}: {_sources(experiment, table)}.",
        f"Change a cell with --set {table.name}.ID.COLUMN=VALUE.",
    ]
    if columns_left := stand_in_columns(experiment.rules, table.name):
        findings.insert(1, f"Columns that hold stand-ins: {', '.join(columns_left)}.")
    return Answer(meta | {"table": table.name}, findings, view, values, list(cells))


def _sources(experiment: Experiment, table: Table[Any]) -> str:
    counts = Counter(row.source for row in experiment.rules.book.rows(table))
    return ", ".join(f"{count} {source}" for source, count in counts.items())


def _overview(experiment: Experiment, parts: list[str], meta: dict[str, Any], typed: str) -> Answer:
    game, rules = experiment.game, experiment.rules
    values, others = rules.book.options.texts(), shipped(game).alternatives
    entries: dict[str, list[tuple[str, str, str, str]]] = {"options": [], "tables": [], "bots": [], "metrics": []}
    for name, cell in game.options.cells().items():
        doubt = f" Other readings: {', '.join(others[name])}." if others[name] else ""
        about = f"{cell.about.rstrip('.')}. Takes {cell.expected}.{doubt}"
        entries["options"].append((name, values[name] or "none", rules.option_sources[name], about))
    for table in game.tables:
        rows = numbers.counted(len(rules.book.tables[table.name]), "row")
        entries["tables"].append((table.name, rows, _sources(experiment, table), table.about))
    for name, strategy in experiment.strategies.items():
        texts = {key: value if isinstance(value, str) else f"{value:g}" for key, value in strategy.items()}
        weights = ", ".join(f"{key}={text}" for key, text in texts.items() if key != "about")
        entries["bots"].append((name, weights, "", strategy.get("about", "")))
    entries["metrics"] = [(line.metric, "", "", line.label) for line in described_metrics(game)]

    def listing(part: str) -> Listing:
        kept = [0, 1, 2, 3] if part in ("options", "tables") else [0, 1, 3] if parts == ["bots"] else [0, 3]
        headers = ("Name", "Weights" if part == "bots" else "Value", "Source", "About")
        return Listing(
            part.capitalize(), [headers[at] for at in kept], [[entry[at] for at in kept] for entry in entries[part]]
        )

    kind = "cooperative" if game.cooperative else "competitive"
    details = f"{game.about} {_players(game)} players (default {game.default_players}), {kind}; "
    details += f"--by {', '.join(factors_of(game))}."
    if game.tiebreak:
        details += f" Tiebreak: {game.tiebreak.rstrip('.')}."
    view = View(game.title, details, [listing(part) for part in parts if entries[part]])
    findings = [
        f"See a table's rows, or the bots' weights, with: {command_line(['playtest', 'show', typed, 'NAME'])}",
        *stand_in_line(rules),
    ]
    lines = [(part[:-1], *entry) for part in parts for entry in entries[part]]
    return Answer(meta, findings, view, lines, ("kind", "name", "value", "source", "about"))
