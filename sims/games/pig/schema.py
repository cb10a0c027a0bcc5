"""The options that a designer can change, and their validation."""

from collections.abc import Iterator
from typing import Annotated

from sims.core import BaseOptions, Fault, RuleBook, Whole


class Options(BaseOptions):
    goal: Annotated[int, Whole(1, 1000, "Points that win the game")]
    sides: Annotated[int, Whole(2, 100, "Sides of the die")]
    head_start: Annotated[int, Whole(0, 999, "Points that the last seat starts with")]


def check(book: RuleBook[Options]) -> Iterator[Fault]:
    if book.options.head_start >= book.options.goal:
        yield Fault(f"must be below the goal of {book.options.goal}", column="head_start")
