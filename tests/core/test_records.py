from typing import Annotated

import numba
import pytest

from sims.core import (
    MAX_PLAYERS,
    WHOLE_WIN,
    Array,
    BaseResult,
    Code,
    Record,
    award_highest,
    clear,
    copy_of,
    ints,
    jit,
    new,
    overwrite,
    tell,
)
from sims.core.compile.pipeline import OPTIONS, ProgramCompiler
from sims.core.records import boxed


class Colour(Code):
    RED = 3


class Pawn(Record):
    seen: bool
    steps: Annotated[Array[int], 2]


class Board(Record):
    pawns: Annotated[Array[Pawn], 2]
    marks: Annotated[Array[bool], 3]


@jit
def shuffle_about(board):
    spare, counts = copy_of(board), ints(4)
    spare.pawns[0].steps[1] += Colour.RED
    counts[Colour.RED] += spare.pawns[0].steps[1]
    overwrite(board.pawns[1], spare.pawns[0])
    clear(board.pawns[0])
    board.marks[2] = True
    tell("{n}", counts[3])
    return counts[3] + counts[0]


@pytest.mark.parametrize("compiled", [False, True])
def test_copies_and_scratch_memory_work_alike_compiled_or_not(compiled):
    def entry(boards):
        return shuffle_about(boards[0])

    boards = boxed(new(Board))
    boards[0].pawns[0].steps[1] = 4
    assert (numba.njit(pipeline_class=ProgramCompiler, **OPTIONS)(entry) if compiled else entry)(boards) == 7
    assert boards["pawns"]["steps"].tolist() == [[[0, 0], [0, 7]]]
    assert boards["marks"].tolist() == [[0, 0, 1]]


@pytest.mark.parametrize("name", ["round", "item", "size", "flags"])
def test_a_field_that_numpy_would_hide_is_refused(name):
    with pytest.raises(TypeError, match=f"rename {name}"):
        type("Bad", (Record,), {"__annotations__": {name: int}})


@pytest.mark.parametrize(("tiebreak", "wins"), [((0, 9, 1, 0), (0, 0, 1, 0)), ((1, 9, 1, 0), (0.5, 0, 0.5, 0))])
def test_the_tiebreak_counts_only_among_the_top_scores(tiebreak, wins):
    result = new(BaseResult)
    result.score[:] = 5, 4, 5, 5
    award_highest(result, MAX_PLAYERS, tiebreak)
    assert tuple(result.win / WHOLE_WIN) == wins
