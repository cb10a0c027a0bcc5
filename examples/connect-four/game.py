"""Connect Four. An action is a column, into which your disc drops; four discs in a line win.

It has no bot of its own, so `default` is the tree search `mcts`.
"""

from typing import Annotated

from sims.core import (  # isort: skip
    Array, BaseResult, BaseRules, BaseState, Code, Game, Metric, Moves, Whole, award_highest, jit, offer, tell,
)  # fmt: skip

MAX_SIDE = 9


class Rules(BaseRules):
    columns: Annotated[int, Whole(4, MAX_SIDE, "Columns of the board")] = 7
    rows: Annotated[int, Whole(4, MAX_SIDE, "Rows of the board")] = 6
    line: Annotated[int, Whole(3, 6, "Discs in a line that wins")] = 4


class Drop(Code):
    CENTRE = 0
    BETWEEN = 1
    EDGE = 2


class State(BaseState):
    discs: Annotated[Array[Array[int]], 2, MAX_SIDE]  # for each seat and column, a bit for each row
    heights: Annotated[Array[int], MAX_SIDE]
    turns: int
    won: bool  # by the seat in `to_move`


class Result(BaseResult):
    line: Annotated[int, Metric("Games that end with a line", rate=True, explains="ending")]
    drawn: Annotated[int, Metric("Games that end with a full board", rate=True, explains="ending")]
    centre: Annotated[Array[int], Metric("Discs in the centre", per_seat=True)]


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    for column in range(rules.columns):
        if state.heights[column] < rules.rows:
            offer(moves, column)


@jit
def run_from(state: State, rules: Rules, column: int, row: int, across: int, up: int) -> int:
    """How many of the mover's discs follow this cell in one direction."""
    discs, found = state.discs[state.to_move], 0
    while 0 <= column + across < rules.columns and row + up >= 0 and discs[column + across] >> (row + up) & 1:
        column, row, found = column + across, row + up, found + 1
    return found


@jit
def apply(state: State, rules: Rules, column: int) -> None:
    seat, row = state.to_move, state.heights[column]
    state.discs[seat][column] |= 1 << row
    state.heights[column] += 1
    state.turns += 1
    tell("{seat} drops a disc into column {n}.", seat, column + 1)
    for across, up in ((0, 1), (1, 0), (1, 1), (1, -1)):
        ahead = run_from(state, rules, column, row, across, up)
        if 1 + ahead + run_from(state, rules, column, row, -across, -up) >= rules.line:
            tell("{seat} has {n} in a line.", seat, rules.line)
            state.won = state.over = True
            return
    if state.turns == rules.columns * rules.rows:
        tell("The board is full: a draw.")
        state.over = True
    else:
        state.to_move = 1 - seat


@jit
def kind_of(state: State, rules: Rules, column: int) -> int:
    inward = min(column, rules.columns - 1 - column)
    return Drop.EDGE if inward == 0 else Drop.CENTRE if inward == (rules.columns - 1) // 2 else Drop.BETWEEN


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    result.score[state.to_move] = result.line = int(state.won)
    result.drawn = int(state.over and not state.won)
    result.length = state.turns
    for column in range(rules.columns):
        if kind_of(state, rules, column) == Drop.CENTRE:
            for row in range(state.heights[column]):
                result.centre[state.discs[1][column] >> row & 1] += 1
    award_highest(result, state.player_count)


GAME = Game(
    about="Drop discs into columns, and make a line of four.",
    scored=False,
    action_kinds={
        Drop.CENTRE: "drop a disc in the centre",
        Drop.BETWEEN: "drop a disc between the centre and an edge",
        Drop.EDGE: "drop a disc at an edge",
    },
    rules=Rules,
    state=State,
    result=Result,
    legal_actions=legal_actions,
    apply=apply,
    kind_of=kind_of,
    report=report,
)
