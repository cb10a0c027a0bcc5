"""Tic-tac-toe. An action is a cell, from 0 to 8 in reading order; three marks in a line win."""

from typing import Annotated

from sims.core import Array, BaseResult, BaseState, Game, Metric, Moves, Record, award_highest, jit, offer, tell

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class State(BaseState):
    cells: Annotated[Array[int], 9]  # 0 if empty, else the seat that marked it, plus 1
    turns: int
    won: bool  # by the seat in `to_move`


class Result(BaseResult):
    first_wins: Annotated[int, Metric("Games won by the first player", rate=True)]
    second_wins: Annotated[int, Metric("Games won by the second player", rate=True)]
    drawn: Annotated[int, Metric("Games drawn", rate=True)]


@jit
def legal_actions(state: State, rules: Record, moves: Moves) -> None:
    for cell in range(9):
        if state.cells[cell] == 0:
            offer(moves, cell)


@jit
def apply(state: State, rules: Record, action: int) -> None:
    seat = state.to_move
    state.cells[action] = seat + 1
    state.turns += 1
    tell("{seat} marks row {n}, column {n}.", seat, action // 3 + 1, action % 3 + 1)
    for a, b, c in LINES:
        if state.cells[a] == state.cells[b] == state.cells[c] == seat + 1:
            tell("{seat} has three in a line.", seat)
            state.won = state.over = True
            return
    if state.turns == 9:
        tell("The board is full: a draw.")
        state.over = True
    else:
        state.to_move = 1 - seat


@jit
def report(state: State, rules: Record, result: Result) -> None:
    result.score[state.to_move] = int(state.won)
    result.length = state.turns
    result.first_wins = int(state.won and state.to_move == 0)
    result.second_wins = int(state.won and state.to_move == 1)
    result.drawn = int(not state.won)
    award_highest(result, state.player_count)


GAME = Game(
    title="Tic-tac-toe",
    players=range(2, 3),
    state=State,
    result=Result,
    scored=False,
    legal_actions=legal_actions,
    apply=apply,
    report=report,
)
