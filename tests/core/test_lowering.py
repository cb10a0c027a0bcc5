"""Our shorter code for arrays and ranges, and our shorter list of passes, must do what Python does."""

from functools import reduce
from typing import Annotated

import numpy as np
import pytest
from numba.core.types.functions import BaseFunction

from sims.core import Array, Record, jit
from sims.core.compile.pipeline import entry_point
from sims.core.records import new_array


class Piece(Record):
    worth: int
    marks: Annotated[Array[int], 2]


class Board(Record):
    row: Annotated[Array[int], 5, np.int8]
    cube: Annotated[Array[Array[Array[int]]], 2, 3, 4]
    pieces: Annotated[Array[Piece], 3]
    total: int


STEPS = (3, 1, 2)


@jit
def indexing(board, at):
    board.row[at] = -7
    board.row[-2] = board.row[at] * 2
    board.cube[1, at, -1] = 5
    board.cube[0][at][1] = board.cube[1][at, 3] + 1
    board.cube[1, 0] = 9
    board.cube[0, 0][1:3] = 4
    board.pieces[at].marks[-1] = board.cube[1].size + len(board.cube[0, 1]) + board.cube[:, 1][1][3]
    board.pieces[0] = board.pieces[at]
    board.total = board.cube[1].sum() + board.row[::2][1] + board.row[np.uint8(3)]


@jit
def ranges(board, at):
    last = 99
    for last in range(at):
        board.total += 1 + last
    board.row[0] = last
    for outer in range(at, 3):
        for inner in range(4, outer, -2):
            board.total = 3 * board.total + inner
    for number, step in enumerate(STEPS):
        board.total += number * step


@jit
def rarer_constructs(board, at):
    def doubled(value):
        return 2 * value + at

    board["total"] = doubled(3) + reduce(lambda first, second: first * second, STEPS, 2)


@jit
def by_name(board, at):
    name = "total"
    board[name] = at
    board.row[0] = board[name]


@pytest.mark.parametrize("function", [indexing, ranges, rarer_constructs, by_name])
def test_compiled_code_does_what_python_does(function):
    def run(boards, at):
        function(boards[0], at)

    usual = BaseFunction.get_call_type
    compiled = entry_point(run)
    for at in (-3, -1, 0, 2):
        ours, pythons = new_array(Board, 1), new_array(Board, 1)
        compiled(ours, at)
        run(pythons, at)
        assert ours.tobytes() == pythons.tobytes()
    assert BaseFunction.get_call_type is usual


def test_an_index_past_either_end_is_caught():
    def run(boards, row, column):
        boards[0].cube[0, row, 0] = boards[0].cube[0][0][column]

    compiled = entry_point(run)
    compiled(new_array(Board, 1), -3, 3)
    for row, column in ((3, 0), (-4, 0), (0, 4), (0, -5)):
        with pytest.raises(IndexError):
            compiled(new_array(Board, 1), row, column)
