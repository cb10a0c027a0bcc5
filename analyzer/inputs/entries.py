"""Validates the `[[entries]]` of a game's TOML files, and names each fault by its file and entry."""

from __future__ import annotations

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from analyzer.inputs.draft import Faults

Sentence = Annotated[str, Field(min_length=1)]
Texts = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


E = TypeVar("E", bound=Entry)

_PLAINLY = {
    "extra_forbidden": "there is no such key",
    "missing": "this key is missing",
    "tuple_type": "expected a list",
    "model_type": "expected keys with their values",
}


def read_entry(model: type[E], content: Any, place: str, faults: Faults) -> E | None:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        for detail in error.errors():
            key = ".".join(part[:60] for part in detail["loc"] if isinstance(part, str))
            cause = _PLAINLY.get(detail["type"]) or detail.get("ctx", {}).get("error", detail["msg"].lower())
            faults.add(f"{place} ({key})" if key else place, cause)
        return None


def read_entries(model: type[E], contents: Any, place: str, faults: Faults) -> dict[str, E]:
    """The valid entries, each under its place: `place` and its number."""
    if not isinstance(contents, list):
        faults.add(place, "expected entries, each under a heading in double square brackets")
        return {}
    placed = {f"{place} {number}": content for number, content in enumerate(contents, start=1)}
    return {at: entry for at, content in placed.items() if (entry := read_entry(model, content, at, faults))}
