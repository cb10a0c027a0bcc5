"""All that determines a variant's games, as JSON: to refuse a resume that would mix runs, and to replay a game."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

from analyzer.engine.schedule import Grant, RolePool, Schedule
from analyzer.engine.variant import Variant
from analyzer.inputs.bots import Bot
from analyzer.inputs.draft import Draft, Written, rows_of
from analyzer.inputs.rules import load_rules
from sims.core import Game

_STORED_AS = {"role_pool": "cast", "grant": "gift", "key_space": "space"}
"""The keys that format 1 has for these fields of a schedule."""
_SCHEDULE_WORDS = {
    "lineups": "the seating of the bots",
    "cast": "who can be in the game",
    "rotate": "the rotation of seats",
    "teams": "the teams",
    "gift": "the granted row",
    "space": "the deals",
}


def identity_of(variant: Variant) -> dict[str, Any]:
    book = variant.book
    described = {
        "options": book.options.texts(),
        "option_sources": variant.rules.option_sources,
        "tables": {name: [row.texts() for row in rows] for name, rows in book.tables.items()},
        "bots": [asdict(bot) for bot in variant.bots],
        "schedule": {_STORED_AS.get(name, name): value for name, value in asdict(variant.schedule).items()},
    }
    return json.loads(json.dumps(described))  # type: ignore[no-any-return]


def _facts(identity: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    schedule = identity["schedule"]
    yield from ((f"the {name}", schedule[name]) for name in ("seed", "players"))
    yield "the bots", ", ".join(bot["label"] for bot in identity["bots"])
    for bot in identity["bots"]:
        yield from ((f"the weight {name} of {bot['label']}", value) for name, value in bot["weights"].items())
    yield from identity["options"].items()
    for table, rows in identity["tables"].items():
        yield f"the rows of {table}", [row["id"] for row in rows]
        for row in rows:
            yield from ((f"{table}.{row['id']}.{name}", text) for name, text in row.items() if name != "source")
    yield from ((words, [schedule[name]]) for name, words in _SCHEDULE_WORDS.items())


def differences(saved: dict[str, Any], asked: dict[str, Any]) -> list[str]:
    """In words. A source is not among them, since it changes no game."""
    before = dict(_facts(saved))
    return [
        name if isinstance(value, list) else f"{name} (saved {before[name]}, now {value})"
        for name, value in _facts(asked)
        if name in before and before[name] != value
    ]


def _role_pool(stored: dict[str, list[int]]) -> RolePool:
    return RolePool(**{name: tuple(values) for name, values in stored.items()})


def variant_from(game: Game, label: str, identity: dict[str, Any]) -> Variant:
    """The rules go through validation again: a saved run is data, and may have been edited."""
    options = {name: Written(text) for name, text in identity["options"].items() if name in game.options.cells()}
    tables = {name: rows_of(rows) for name, rows in identity["tables"].items()}
    layout = {field.name: identity["schedule"][_STORED_AS.get(field.name, field.name)] for field in fields(Schedule)}
    rules = load_rules(game, layout["players"], edits=Draft(options, identity["option_sources"], tables))
    layout["lineups"] = tuple(map(tuple, layout["lineups"]))
    layout["role_pool"] = layout["role_pool"] and _role_pool(layout["role_pool"])
    layout["teams"] = tuple(map(_role_pool, layout["teams"]))
    layout["grant"] = layout["grant"] and Grant(**layout["grant"])
    return Variant(label, rules, tuple(Bot(**bot) for bot in identity["bots"]), Schedule(**layout))
