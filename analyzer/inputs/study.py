"""Study files: the questions of a report. A study is data: it names an installed game, and never a path to code."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, create_model

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults
from analyzer.inputs.folder import FORMAT
from analyzer.inputs.names import match

MOST_QUESTIONS = 60

StudyKeys = Mapping[str, Mapping[str, Any]]
"""For each question that a study can ask, the type of each of its own keys."""

Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
"""One text, or a list of them."""
Paths = list[Path]
"""One path, or a list of them."""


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
    levels: bool | None = None
    top: int | None = None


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


@dataclass(frozen=True)
class Study:
    game: str | None
    title: str
    options: dict[str, Any]
    items: list[Item]
    notes: tuple[str, ...]
    """On how its file was read."""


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


def _item(content: dict[str, Any], asks: StudyKeys, place: str, folder: Path, faults: Faults) -> Item | None:
    if not isinstance(content.get("ask"), str):
        raise InputError(f"ask: it must name a question, one of {', '.join(asks)}")
    ask = match("question", content["ask"], asks)
    own = asks[ask]
    for key in sorted(content.keys() & {key for keys in asks.values() for key in keys} - own.keys()):
        raise InputError(f"{ask} takes no {key}")
    fields: dict[str, Any] = {key: ({Path: str, Paths: Texts}.get(kind, kind), None) for key, kind in own.items()}
    entry = _validated(create_model(ask, __base__=_Shared, ask=(str, ...), **fields), content, place, faults)
    if entry is None:
        return None
    given = entry.model_dump(exclude_none=True, exclude={"ask", "title"})
    arguments = {key: given.pop(key) for key in own if key in given}
    for key, value in arguments.items():
        if own[key] is Path:
            arguments[key] = os.path.normpath(folder / value)
        elif own[key] == Paths:
            arguments[key] = [os.path.normpath(folder / each) for each in value]
    return Item(ask, entry.title, arguments, given, place)


def parse_study(document: Document, folder: Path, asks: StudyKeys) -> Study:
    """Paths in it count from `folder`."""
    faults, items = Faults("The study has"), []
    if document.content.get("format", FORMAT) != FORMAT:
        raise InputError(f"{document.place('format')}: this release reads format {FORMAT}.")
    heading = _validated(_Heading, document.content, document.name, faults)
    entries = document.content.get("question")
    for number, content in enumerate(entries[:MOST_QUESTIONS] if isinstance(entries, list) else [], start=1):
        place = f"{document.name}, question {number}"
        try:
            if isinstance(content, dict) and (item := _item(content, asks, place, folder, faults)):
                items.append(item)
        except InputError as error:
            faults.add(place, error)
    faults.raise_any()
    options = heading.model_dump(exclude_none=True, exclude={"format", "game", "title", "question"})
    if "rules" in options:
        options["rules"] = os.path.normpath(folder / options["rules"])
    return Study(heading.game, heading.title, options, items, document.notes)


def read_study(path: Path, asks: StudyKeys) -> Study:
    try:
        document = Document.read(path)
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    return parse_study(document, path.parent, asks)


def entry_text(ask: str, **keys: Any) -> str:
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in {"ask": ask, **keys}.items())
    return "\n".join(["[[question]]", *lines]) + "\n"
