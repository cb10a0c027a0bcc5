"""Study files: the questions of a report. A study is data: it names an installed game, and never a path to code."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults
from analyzer.inputs.folder import FORMAT
from analyzer.inputs.names import match

MOST_QUESTIONS = 60

ASKS: dict[str, tuple[str, ...]] = {
    "balance": ("by",),
    "compare": ("bots",),
    "tiebreak": (),
    "impact": ("of",),
    "whatif": ("change", "against", "by"),
    "sweep": ("vary", "by"),
    "run": (),
    "rebalance": ("vary", "by", "target"),
}
"""Each question's own keys, in the order in which a report shows the questions."""

Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class _Shared(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    title: Annotated[str, Field(max_length=120, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")] = ""
    players: int | None = None
    bot: Texts | None = None
    with_: Texts | None = Field(None, alias="with")
    without: Texts | None = None
    set: Texts | None = None
    seed: int | None = None
    games: int | None = None
    precision: str | float | None = None
    tolerance: str | float | None = None
    robust: bool | None = None
    robust_games: int | None = None
    top: int | None = None


class _Entry(_Shared):
    ask: str
    by: str | None = None
    bots: Texts | None = None
    of: str | None = None
    change: Texts | None = None
    against: str | None = None
    vary: Texts | None = None
    target: str | float | None = None


class _Heading(_Shared):
    format: int = FORMAT
    game: str | None = None
    rules: str | None = None
    question: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_QUESTIONS)]


@dataclass(frozen=True)
class Item:
    """One question of a study."""

    ask: str
    title: str
    arguments: dict[str, Any]
    options: dict[str, Any]
    place: str

    def command(self, game: str, options: Mapping[str, Any]) -> str:
        """What to type for the same answer."""
        words = ["playtest", self.ask, game, *self.arguments.get("bots", ())]
        for name, value in (self.arguments | dict(options)).items():
            flag = "-n" if name == "games" else f"--{name.rstrip('_').replace('_', '-')}"
            if name in ("bots", "jobs", "cluster", "progress") or value is None or value is False:
                continue
            for each in value if isinstance(value, list | tuple) else [value]:
                words += [flag] if each is True else [flag, str(each)]
        return shlex.join(words)


@dataclass(frozen=True)
class Study:
    game: str | None
    title: str
    options: dict[str, Any]
    items: list[Item]


def _validated(model: type[BaseModel], content: Any, place: str, faults: Faults) -> Any:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        keys = [field.alias or name for name, field in model.model_fields.items()]
        for key, detail in {str(each["loc"][0]): each for each in error.errors()}.items():
            if detail["type"] == "extra_forbidden":
                faults.add(place, unknown("key", key, keys))
            else:
                given = "" if detail["type"] == "missing" else f", but got {quoted(detail['input'])}"
                faults.add(place, f"{key}: {detail['msg'].lower()}{given}")
        return None


def _item(entry: _Entry, place: str, folder: Path) -> Item:
    ask = match("question", entry.ask, ASKS)
    given = entry.model_dump(exclude_none=True, exclude={"ask", "title"})
    for key in given.keys() - _Shared.model_fields.keys() - set(ASKS[ask]):
        raise InputError(f"{ask} takes no {key}")
    if "against" in given:
        given["against"] = os.path.normpath(folder / given["against"])
    arguments = {key: given.pop(key) for key in ASKS[ask] if key in given}
    return Item(ask, entry.title, arguments, given, place)


def parse_study(document: Document, folder: Path) -> Study:
    """Paths in it count from `folder`."""
    faults, items = Faults("The study has"), []
    if document.content.get("format", FORMAT) != FORMAT:
        raise InputError(f"{document.place('format')}: this release reads format {FORMAT}.")
    heading = _validated(_Heading, document.content, document.name, faults)
    entries = document.content.get("question")
    for number, content in enumerate(entries[:MOST_QUESTIONS] if isinstance(entries, list) else [], start=1):
        place = f"{document.name}, question {number}"
        entry = _validated(_Entry, content, place, faults) if isinstance(content, dict) else None
        try:
            items += [_item(entry, place, folder)] if entry else []
        except InputError as error:
            faults.add(place, error)
    faults.raise_any()
    options = heading.model_dump(exclude_none=True, exclude={"format", "game", "title", "question"})
    if "rules" in options:
        options["rules"] = os.path.normpath(folder / options["rules"])
    return Study(heading.game, heading.title, options, items)


def read_study(path: Path) -> Study:
    try:
        document = Document.read(path)
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    return parse_study(document, path.parent)


def entry_text(ask: str, **keys: Any) -> str:
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in {"ask": ask, **keys}.items())
    return "\n".join(["[[question]]", *lines]) + "\n"
