"""Pig's options and records."""

from typing import Annotated

from sims.core import MAX_PLAYERS, Array, BaseOptions, BaseResult, BaseState, Metric, Record, Whole


class Options(BaseOptions):
    goal: Annotated[int, Whole(1, 1000, "Points that win the game")]
    sides: Annotated[int, Whole(2, 100, "Sides of the die")]
    head_start: Annotated[int, Whole(0, 999, "Points that the last seat starts with")]


class Rules(Record):
    goal: int
    sides: int
    head_start: int


class State(BaseState):
    banked: Annotated[Array[int], MAX_PLAYERS]
    at_stake: int
    turn: int
    rolls: int
    busts: int


class Result(BaseResult):
    busts: Annotated[int, Metric("Turns lost to a 1")]
