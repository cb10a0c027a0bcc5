"""All that determines a variant's games, as JSON: to refuse a resume that would mix runs, and to replay a game."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from analyzer.engine.schedule import RolePool, Schedule
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.inputs.bots import Bot, parse_bot, strategies_of
from analyzer.inputs.draft import Draft, StandIns, Written, rows_of
from analyzer.inputs.game_identity import game_hash
from analyzer.inputs.rules import load_rules
from analyzer.store.layout import Manifest
from analyzer.version import __version__
from sims.core import Game, RuleBook
from sims.core.chance import MOST_PURPOSES

_STORED_AS = {"role_pool": "cast", "grant": "gift", "key_space": "space"}
"""The keys that format 1 has for these fields of a schedule."""
_SCHEDULE_WORDS = {
    "lineups": "the seating of the bots",
    "role_pool": "who can be in the game",
    "rotate": "the rotation of seats",
    "teams": "the teams",
    "grant": "the granted row",
    "key_space": "the deals",
}
_INT64 = range(-(2**63), 2**63)


def _pools(schedule: Schedule) -> tuple[RolePool, ...]:
    return schedule.teams if schedule.role_pool is None else (schedule.role_pool, *schedule.teams)


class Identity(BaseModel):
    """A file of `_variants`. Compiled play trusts its numbers, so each is checked."""

    options: dict[str, str]
    option_sources: dict[str, str]
    tables: dict[str, list[dict[str, str]]]
    bots: Annotated[list[Bot], Field(min_length=1)]
    schedule: Schedule
    packed_hash: str | None = None
    """Of the rules as play gets them, which the game's code may have mixed with data of its own."""
    stand_ins: StandIns | None = None

    @field_validator("schedule", mode="before")
    @classmethod
    def _from_stored_keys(cls, stored: Any) -> Any:
        if not isinstance(stored, dict):
            return stored
        if not stored.keys() >= {_STORED_AS.get(name, name) for name in _SCHEDULE_WORDS}:
            raise ValueError("it is incomplete")
        return stored | {name: stored[key] for name, key in _STORED_AS.items()}

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        schedule, players = self.schedule, self.schedule.players
        if any("id" not in row for rows in self.tables.values() for row in rows):
            raise ValueError("a row has no id")
        for bot in self.bots:
            if not bot.in_range:
                raise ValueError("a bot's numbers are out of range")
        if schedule.play not in range(2**32) or not set(schedule.redrawn or ()) <= set(range(MOST_PURPOSES)):
            raise ValueError("the luck that is varied is out of range")
        if schedule.seed < 0 or schedule.seed not in _INT64:
            raise ValueError("the seed is out of range")
        if not schedule.lineups or not all(
            len(lineup) == players and set(lineup) <= set(range(len(self.bots))) for lineup in schedule.lineups
        ):
            raise ValueError("the seating does not fit the players and the bots")
        for pool in _pools(schedule):
            if not players <= len(pool.rows) == len(pool.tags) or not all(tag in _INT64 for tag in pool.tags):
                raise ValueError("the roles do not fit the players")
        if schedule.by_role and (schedule.role_pool is None or len(schedule.role_pool.rows) != players):
            raise ValueError("the bots cannot follow these roles")
        if any(len(team.rows) != players for team in schedule.teams):
            raise ValueError("a team does not fit the players")
        return self

    def stored(self) -> dict[str, Any]:
        content = self.model_dump(mode="json")
        content["schedule"] = {_STORED_AS.get(name, name): value for name, value in content["schedule"].items()}
        return content


def identity_of(variant: Variant) -> Identity:
    book, setup = variant.book, variant.setup
    return Identity.model_construct(
        options=dict(book.options.texts()),
        option_sources=dict(variant.rules.option_sources),
        tables={name: [row.texts() for row in rows] for name, rows in book.tables.items()},
        bots=list(variant.bots),
        schedule=variant.schedule,
        packed_hash=hashlib.sha256(setup.rules.tobytes() + str(setup.cap).encode()).hexdigest(),
        stand_ins=variant.rules.stand_ins,
    )


def _facts(identity: Identity) -> Iterator[tuple[str, Any]]:
    """A value in a list is too long to show."""
    schedule = identity.schedule
    yield "the seed", schedule.seed
    yield "the players", schedule.players
    yield "the bots", ", ".join(bot.label for bot in identity.bots)
    for bot in identity.bots:
        yield from ((f"the weight {name} of {bot.label}", value) for name, value in bot.weights.items())
        yield from ((f"the setting {name} of {bot.label}", value) for name, value in bot.settings.items())
    yield from identity.options.items()
    for table, rows in identity.tables.items():
        yield f"the rows of {table}", [row["id"] for row in rows]
        for row in rows:
            yield from ((f"{table}.{row['id']}.{name}", text) for name, text in row.items() if name != "source")
    yield from ((words, [getattr(schedule, name)]) for name, words in _SCHEDULE_WORDS.items())
    yield "whether bots follow the roles", [schedule.by_role]
    yield "the luck that is varied", [schedule.play, schedule.redrawn]


def differences(saved: Identity, asked: Identity) -> list[str]:
    """In words. A source is not among them, since it changes no game."""
    before, now = dict(_facts(saved)), dict(_facts(asked))
    found = [
        name if isinstance(value, list) else f"{name} (saved {before[name]}, now {value})"
        for name, value in now.items()
        if name in before and before[name] != value
    ]
    if not found and saved.packed_hash not in (None, asked.packed_hash):
        return ["data that the game's code reads for itself"]
    return found or [f"{name} (not saved)" for name in now if name not in before]


def code_change(manifest: Manifest, game: Game) -> str:
    """A sentence on how the game's code differs from that which played the run, if it does."""
    if manifest.source_hash == game_hash(game):
        return ""
    if manifest.version != __version__ or manifest.deals is None:
        return f"It was saved by release {manifest.version} of playtest, whose source code differs from this one's."
    return f"The source code of {game.title}, or data that it reads on import, has changed since the run was saved."


def _check_rows(game: Game, book: RuleBook[Any], schedule: Schedule) -> None:
    roles = range(0 if game.role is None else len(book.tables[game.role.table]))
    if not all(row in roles for pool in _pools(schedule) for row in pool.rows):
        raise InputError("The schedule deals a role that the rules do not have.")
    grant = schedule.grant
    if grant is not None and not any(
        table.worth is not None
        and table.worth.grant == grant.kind
        and {grant.row, grant.second} - {None} <= set(range(len(book.tables[table.name])))
        and grant.second != grant.row
        for table in game.tables
    ):
        raise InputError("The schedule grants a row that the rules do not have.")


def variant_from(game: Game, label: str, identity: Identity) -> Variant:
    """The rules go through validation again: a saved run is data, and may have been edited.

    An option, table or weight that the game has gained since takes its default.
    """
    options = {name: Written(text) for name, text in identity.options.items() if name in game.options.cells()}
    tables = {
        table.name: rows_of(identity.tables[table.name]) for table in game.tables if table.name in identity.tables
    }
    edits = Draft(options, identity.option_sources, tables, stand_ins=identity.stand_ins)
    rules = load_rules(game, identity.schedule.players, edits=edits)
    _check_rows(game, rules.book, identity.schedule)
    usual = parse_bot(game, "default", strategies_of(game)).weights
    bots = tuple(replace(bot, weights={**usual, **bot.weights}) for bot in identity.bots)
    return Variant(label, rules, bots, identity.schedule)
