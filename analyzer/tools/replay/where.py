"""`--where`: finds a game by its outcome, in the columns of a saved run and a few plain words."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from analyzer.engine.tasks import work_through
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment.context import Experiment
from analyzer.inputs.names import match
from analyzer.render import numbers
from sims.core.records import new_array

if TYPE_CHECKING:
    import pandas as pd

_CONDITION = re.compile(r"\s*([\w -]*?\w)\s*(?:(<=|>=|!=|==|=|<|>)\s*(.*?))?\s*")
_SIGNS: dict[str, Any] = {"=": operator.eq, "==": operator.eq, "!=": operator.ne}
_SIGNS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SWITCHES = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
_WHO = {"winner": "won", "loser": "lost"}
_TASKS = 40
"""The search of a game's usual number of games is split into this many."""

Test = Callable[["pd.DataFrame"], "pd.Series[bool]"]


def _with_words(table: pd.DataFrame, variant: Variant) -> pd.DataFrame:
    """A metric of the game keeps its name."""
    win, finished = table["win"], table["finished"]
    words: dict[str, Any] = {"won": win > 0, "lost": finished & (win == 0), "tied": (win > 0) & (win < 1)}
    words["unfinished"] = ~finished
    game, players = variant.game, variant.book.players
    if game.scored and not game.cooperative and players > 1:
        scores = table["score"].astype(float) * (-1 if game.lowest_wins else 1)
        best, rivals = scores.groupby(table["index"]).transform("max"), scores.where(~words["won"])
        margin = best - rivals.groupby(table["index"]).transform("max")
        words["margin"] = margin.mask(words["tied"].groupby(table["index"]).transform("any"), 0)
    return table.assign(**{name: column for name, column in words.items() if name not in table})


def _table(variant: Variant, first: int, count: int, play: Callable[[Any], Any]) -> pd.DataFrame:
    from analyzer.store.table import table_of

    seatings = variant.schedule.seatings(first, count)
    batch = Batch(variant, first, seatings.reshape(count, -1), play(seatings).reshape(count, -1))
    return table_of(batch, variant.label).to_pandas()  # type: ignore[no-any-return]


def _number(name: str, text: str) -> float:
    try:
        number = float(_SWITCHES.get(text.lower(), text))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"--where {name} needs a number, not {quoted(text)}.")
    return number


def _word(name: str, text: str, blank: pd.DataFrame, variant: Variant) -> str:
    role = variant.game.role
    if name == "team" and role is not None:
        return "+".join(sorted(match(role.name, each, variant.book.ids(role.table)) for each in text.split("+")))
    return match(name, text, blank[name].cat.categories)


def _holder(name: str, text: str, blank: pd.DataFrame, variant: Variant) -> Test:
    """`winner=2` or `winner=lyric`. It holds for every seat of such a game, so it may go with one on another seat."""
    columns = [each for each in ("side", variant.game.role and variant.game.role.name) if each and each in blank]
    known: dict[str, tuple[str, Any]] = {str(seat): ("seat", seat) for seat in range(1, variant.book.players + 1)}
    known |= {each: (column, each) for column in columns for each in blank[column].cat.categories}
    column, value = known[match(name, re.sub(r"(?i)^seat\s*(?=\d)", "", text), known)]
    return lambda table: table["index"].isin(table["index"][(table[column] == value) & (table[_WHO[name]] > 0)])


def _test(condition: str, blank: pd.DataFrame, variant: Variant) -> Test:
    if (parts := _CONDITION.fullmatch(condition[:500])) is None:
        raise InputError(f"--where takes conditions such as winner=2, lost or length>20, not {quoted(condition)}.")
    names = [*_WHO, *blank.columns[::-1]]
    name, sign, text = match("name in --where", parts[1], names), parts[2], (parts[3] or "").strip("'\"")
    if name in _WHO and name not in blank:
        if sign not in ("=", "=="):
            raise InputError(f"--where {name} is written as {name}=2, with a seat or a character.")
        return _holder(name, text, blank, variant)
    value: str | float
    if blank[name].dtype != "category":
        sign, value = (sign, _number(name, text)) if sign else ("!=", 0)
    elif sign in ("=", "==", "!="):
        value = _word(name, text, blank, variant)
    else:
        raise InputError(f"--where {name} holds names, so it takes = or != and a name.")
    return lambda table: _SIGNS[sign](table[name], value) & table[name].notna()


@dataclass(frozen=True)
class Where:
    """Conditions that one seat of a game must meet together."""

    variant: Variant
    text: str
    tests: Sequence[Test]

    @classmethod
    def of(cls, variant: Variant, typed: Iterable[str]) -> Where:
        """Checks them, and plays nothing."""
        blank = _table(variant, 0, 1, lambda seatings: new_array(variant.game.result, len(seatings)))
        blank = _with_words(blank, variant)
        bots = [bot.label for bot in variant.bots]  # Their names may have commas.
        parts = ([text] if text.partition("=")[2] in bots else re.split(r",|\band\b", text) for text in typed)
        conditions = [each.strip() for part in parts for each in part]
        return cls(variant, " and ".join(conditions), [_test(each, blank, variant) for each in conditions])

    def first_in(self, table: pd.DataFrame, start: int) -> int | None:
        table = _with_words(table, self.variant)
        kept = table["index"] >= start
        try:
            for test in self.tests:
                kept &= test(table)
        except KeyError as error:
            raise InputError(f"These games were saved without the column {error}.") from None
        return int(table["index"][kept].min()) if kept.any() else None

    def search(self, experiment: Experiment, start: int) -> int:
        """Plays the games of a run from number `start`, up to the first that fits."""
        variant, runner = self.variant, experiment.runner
        size = variant.schedule.games_per_deal
        deals, usual = experiment.deals_for(variant), experiment.changed(games=None).deals_for(variant)
        first, end = start // size, -(-(start + deals * size) // size)
        step, found = max(1, usual // _TASKS), list[int]()

        def look(deal: int) -> tuple[int, int | None]:
            table = _table(variant, deal, min(step, end - deal), partial(runner.executor.play, variant))
            return len(table) // variant.book.players, self.first_in(table, start)

        def take(looked: tuple[int, int | None]) -> bool:
            runner.progress.advance(looked[0])
            found.extend([] if looked[1] is None else [looked[1]])
            return bool(found)

        runner.prepare(variant)
        runner.progress.expect(deals * size)
        work_through(runner, (partial(look, deal) for deal in range(first, end, step)), take)
        if runner.interrupted:
            raise KeyboardInterrupt
        if not found:
            raise InputError(
                f"None of the {numbers.counted(end * size - start, 'game')} from number {start} on fits --where "
                f"{quoted(self.text)}. A larger -n looks at more."
            )
        return found[0]

    def finding(self, start: int, index: int) -> str:
        since = f" from number {start} on" if start else ""
        return f"Game {index} is the first{since} that fits {self.text}. For the next, use --index {index + 1}."
