"""The numbers that `rebalance` may change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.errors import InputError, quoted
from analyzer.experiment.context import Experiment
from analyzer.inputs.changes import parse_change
from analyzer.inputs.ranges import Variation
from sims.core.cells import Cell

MOST_PARAMETERS = 100


@dataclass(frozen=True)
class Parameter:
    key: str
    values: tuple[str, ...]
    """In order, the present one among them."""
    present: int
    numeric: bool

    @property
    def steps(self) -> NDArray[Any]:
        """[value, feature]: the steps up and down from the present value; for words, one feature each."""
        if not self.numeric:
            return np.delete(np.eye(len(self.values)), self.present, axis=1)
        numbers = np.array(self.values, int)
        moves = (numbers - numbers[self.present]) / np.diff(numbers).min()
        both = np.stack([np.maximum(moves, 0), np.maximum(-moves, 0)], axis=1)
        return both[:, both.any(axis=0)]


def _is_whole(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


def _cells(experiment: Experiment, key: str) -> Iterator[tuple[str, Cell, str]]:
    """The key, kind and present text of each value that `key` names: with `all`, each row has its own."""
    change, book = parse_change(experiment.game, f"{key}=0"), experiment.rules.book
    if not change.table:
        yield change.column, experiment.game.options.cells()[change.column], book.options.texts()[change.column]
        return
    picked = change.picked([row.texts() for row in book.tables[change.table]])
    role, pool = experiment.game.role, experiment.role_pool()
    dealt = pool.rows if pool and role and role.table == change.table and role.dealt(book) else None
    for index, row in enumerate(book.tables[change.table]):
        if picked[index] and (change.names_one_row or dealt is None or index in dealt):
            yield f"{change.table}.{row.id}.{change.column}", row.cells()[change.column], row.texts()[change.column]


def _parameter(key: str, cell: Cell, present: str, variation: Variation) -> Parameter:
    """A relative range is cut off where a row's value would leave its limits."""
    relative, texts = variation.signed or variation.key.endswith(("+", "-")), {present}
    sign = -1 if variation.key.endswith("-") else 1
    if relative and not (_is_whole(present) and all(map(_is_whole, variation.values))):
        raise InputError(f"A relative range needs whole numbers, and {key} is {quoted(present)}.")
    for value in variation.values:
        try:
            texts.add(cell.write(cell.read(str(int(present) + sign * int(value)) if relative else value)))
        except ValueError as error:
            if not relative:
                raise InputError(f"--vary {key}: {error}.") from None
    numeric = all(map(_is_whole, texts))
    values = tuple(sorted(texts, key=int) if numeric else sorted(texts))
    return Parameter(key, values, values.index(present), numeric)


def parameters_of(experiment: Experiment, variations: Sequence[Variation]) -> list[Parameter]:
    found = {
        key: _parameter(key, cell, present, variation)
        for variation in variations
        for key, cell, present in _cells(experiment, variation.key.rstrip("+-"))
    }
    parameters = [parameter for parameter in found.values() if len(parameter.values) > 1]
    if not 1 <= len(parameters) <= MOST_PARAMETERS:
        raise InputError(
            f"--vary must leave 1 to {MOST_PARAMETERS} numbers free to change, but leaves {len(parameters)}."
        )
    return parameters
