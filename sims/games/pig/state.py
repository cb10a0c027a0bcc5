"""The state of a game in play."""

from typing import Annotated

from sims.core import MAX_PLAYERS, Array, BaseState


class State(BaseState):
    banked: Annotated[Array[int], MAX_PLAYERS]
    at_stake: int
    turn: int
    rolls: int
    busts: int
