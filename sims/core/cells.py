"""The kinds of value that an option or a table's cell can hold, and how each is read from text and written back."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from pydantic_core import core_schema

from sims.core.jit import Code

ID = re.compile(r"[^\W_][\w-]{0,39}")
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{0,2}|[.,]0{4,})?")
_SWITCH = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}
# As a spreadsheet in German, French, Spanish, Italian, Dutch or Portuguese saves its TRUE and FALSE.
_SWITCH |= dict.fromkeys(("wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"), True)
_SWITCH |= dict.fromkeys(("falsch", "faux", "falso", "onwaar"), False)


def fold(text: str) -> str:
    """The form in which names are compared: letter case, and space against `-` and `_`, do not matter."""
    return re.sub(r"[\s_-]+", "_", text.strip().casefold())


class Cell(ABC):
    """Annotates a field of `Options` or of a `Row`. `about` explains the field to users."""

    def __init__(self, expected: str, about: str) -> None:
        self.expected = expected
        self.about = about

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that `text` stands for, or a `ValueError` that says what was expected."""

    def write(self, value: Any) -> str:
        return str(value)

    def references(self, value: Any) -> list[tuple[str, str]]:
        """The (table, id) of each row that a value names."""
        return []

    def refuse(self, text: str, hint: str = "") -> ValueError:
        shown = repr(text if len(text) <= 40 else text[:40] + "...") if text else "nothing"
        return ValueError(f"expected {self.expected}, but got {shown}{hint}")

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(lambda text: self.read(text.strip()))


class Whole(Cell):
    """A whole number in a range, or one of `words`, each of which stands for a number outside it."""

    def __init__(self, low: int, high: int, about: str = "", words: Mapping[str, int] | None = None) -> None:
        self.low, self.high, self.words = low, high, dict(words or {})
        super().__init__(" or ".join([f"a whole number from {low} to {high}", *self.words]), about)

    def read(self, text: str) -> int:
        if fold(text) in self.words:
            return self.words[fold(text)]
        # "1.000" and "1,000" are refused: they mean 1 to some and 1000 to others.
        number = _WHOLE.fullmatch(text.replace("\N{MINUS SIGN}", "-"))
        if number is None or not self.low <= int(number[1]) <= self.high:
            raise self.refuse(text)
        return int(number[1])

    def write(self, value: int) -> str:
        return next((word for word, number in self.words.items() if number == value), str(value))


class Switch(Cell):
    """On or off, read as a `bool`."""

    def __init__(self, about: str = "") -> None:
        super().__init__("on or off", about)

    def read(self, text: str) -> bool:
        if fold(text) not in _SWITCH:
            raise self.refuse(text)
        return _SWITCH[fold(text)]

    def write(self, value: bool) -> str:
        return "on" if value else "off"


class Choice(Cell):
    """One of a few words: the members of a `Code`, or the keys of a mapping. Of synonyms, the first is written."""

    def __init__(self, choices: type[Code] | Mapping[str, Any], about: str = "") -> None:
        self.choices = dict(choices) if isinstance(choices, Mapping) else {code.label: code for code in choices}
        self._folded = {fold(word): value for word, value in self.choices.items()}
        super().__init__("one of " + ", ".join(self.choices), about)

    def read(self, text: str) -> Any:
        number = _WHOLE.fullmatch(text)
        word = fold(number[1] if number else text)
        if word in self._folded:
            return self._folded[word]
        near = get_close_matches(word, self.choices, n=1)
        raise self.refuse(text, f" (did you mean {near[0]}?)" if near else "")

    def write(self, value: Any) -> str:
        return next((word for word, choice in self.choices.items() if choice == value), str(value))


class Text(Cell):
    """A name for people to read. It has no effect on play."""

    def __init__(self, about: str = "") -> None:
        super().__init__("up to 120 characters of text", about)

    def read(self, text: str) -> str:
        line = " ".join(text.split())
        if len(line) > 120 or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", line):
            raise self.refuse(text)
        return line


class Id(Cell):
    def __init__(self, about: str = "", expected: str = "an id of up to 40 letters, digits, _ and -") -> None:
        super().__init__(expected, about)

    def read(self, text: str) -> str:
        number = _WHOLE.fullmatch(text)
        name = number[1] if number else text.lower()
        if not ID.fullmatch(name):
            raise self.refuse(text)
        return name


class Ref(Id):
    """The id of a row in `table`; the loader checks that it exists. If `optional`, empty or `none` reads as ""."""

    def __init__(self, table: str, about: str = "", optional: bool = False) -> None:
        self.table, self.optional = table, optional
        super().__init__(about, f"an id from {table}" + (", or none" if optional else ""))

    def read(self, text: str) -> str:
        return "" if self.optional and fold(text) in ("", "none") else super().read(text)

    def write(self, value: str) -> str:
        return value or "none"

    def references(self, value: str) -> list[tuple[str, str]]:
        return [(self.table, value)] if value else []


class Parts(Cell):
    """A tuple of values joined by colons, such as `wood:2`. `defaults` stand for parts left off the end."""

    def __init__(self, *parts: Cell, about: str = "", defaults: tuple[str, ...] = ()) -> None:
        self.parts, self.defaults = parts, defaults
        super().__init__(":".join(f"<{part.expected}>" for part in parts), about)

    def read(self, text: str) -> tuple[Any, ...]:
        given = [piece.strip() for piece in text.split(":")]
        missing = len(self.parts) - len(given)
        if not 0 <= missing <= len(self.defaults):
            raise self.refuse(text)
        given += self.defaults[len(self.defaults) - missing :]
        return tuple(part.read(piece) for part, piece in zip(self.parts, given, strict=True))

    def write(self, value: tuple[Any, ...]) -> str:
        return ":".join(part.write(piece) for part, piece in zip(self.parts, value, strict=True))

    def references(self, value: tuple[Any, ...]) -> list[tuple[str, str]]:
        return [found for part, piece in zip(self.parts, value, strict=True) for found in part.references(piece)]


class Many(Cell):
    """A tuple of `fewest` to `most` values, split at spaces or commas. Square brackets round them are optional."""

    def __init__(self, each: Cell, fewest: int, most: int, about: str = "") -> None:
        self.each, self.fewest, self.most = each, fewest, most
        count = str(most) if fewest == most else f"{fewest} to {most}"
        super().__init__(f"a list of {count}, each {each.expected}", about)

    def read(self, text: str) -> tuple[Any, ...]:
        inner = text[1:-1] if text.startswith("[") and text.endswith("]") else text
        inner = ":".join(part.strip() for part in inner.split(":"))
        pieces = [piece.strip("\"'") for piece in re.split(r"[\s,;]+", inner) if piece]
        if self.fewest == 0 and fold(inner) == "none":
            return ()
        if not self.fewest <= len(pieces) <= self.most:
            raise self.refuse(text)
        return tuple(self.each.read(piece) for piece in pieces)

    def write(self, value: tuple[Any, ...]) -> str:
        return " ".join(self.each.write(piece) for piece in value)

    def references(self, value: tuple[Any, ...]) -> list[tuple[str, str]]:
        return [found for piece in value for found in self.each.references(piece)]
