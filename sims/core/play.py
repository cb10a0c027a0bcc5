"""The records that the play loop and every game share."""

from __future__ import annotations

from typing import Annotated

from sims.core.chance import Stream
from sims.core.jit import jit
from sims.core.records import Array, Formerly, Record

MAX_PLAYERS = 4
"""The length of an array with an entry for each seat, in a game of up to four players."""
MAX_SEATS = 8
"""The most seats in any game, and so the length of an array that has an entry for each, however many play."""
MAX_MOVES = 256
"""The most legal actions in one decision. Split a larger choice into several."""
MAX_SETTINGS = 6
MOST_KINDS = 62
NOBODY = -1
"""No seat, or no role. As an index it wraps round silently, so test for it first."""


class BaseState(Record):
    """What the play loop needs of a state. A game's state extends it, and is all zero before set-up."""

    chance: int
    """The key of all of this game's luck. A bot replaces it in any copy on which it tries a move."""
    player_count: int
    """Set before `setup` runs."""
    to_move: int
    """The seat that makes the next decision, from 0."""
    over: bool
    """`apply` sets it to end the game."""


class Seating(Record):
    """How one game is to be set up. `setup` gets it. In a game for five or more, its arrays are `MAX_SEATS` long."""

    key: int
    """What `state.chance` is made from."""
    player_count: int
    bots: Annotated[Array[int], MAX_PLAYERS]
    """Each seat's bot, by its number in the question."""
    roles: Annotated[Array[int], MAX_PLAYERS]
    """Each seat's row in the role table (its character, say), or `NOBODY`."""
    grant: Annotated[int, Formerly("gift")]
    """0, or the `Worth.grant` of the table from which `grant_seat` starts with `grant_row`, free."""
    grant_row: Annotated[int, Formerly("gift_row")]
    """The number of that row."""
    grant_seat: Annotated[int, Formerly("gift_seat")]
    """The seat that gets it."""
    play: int
    """Another number gives the bots other luck of their own, on the same deal."""
    chance: int
    """If not 0, `state.chance` itself."""
    second_grant: int
    """0, or the same as `grant` if `grant_seat` also starts with `second_row`. Only for a `Worth` with `pairs`."""
    second_row: int
    """The number of that row, which is never `grant_row`."""


class WideSeating(Seating):
    """That of a game for more than `MAX_PLAYERS`."""

    bots: Annotated[Array[int], MAX_SEATS]
    roles: Annotated[Array[int], MAX_SEATS]


def seating_for(players: int) -> type[Seating]:
    return WideSeating if players > MAX_PLAYERS else Seating


class Moves(Record):
    """The legal actions of one decision: `moves.actions[: moves.count]`."""

    count: int
    actions: Annotated[Array[int], MAX_MOVES]


@jit
def offer(moves: Moves, action: int) -> None:
    """Adds a legal action, which is any whole number that `apply` understands."""
    if moves.count == MAX_MOVES:
        raise ValueError("a decision has more legal actions than MAX_MOVES")
    moves.actions[moves.count] = action
    moves.count += 1


@jit
def is_offered(moves: Moves, action: int) -> bool:
    for index in range(moves.count):  # noqa: SIM110
        if moves.actions[index] == action:
            return True
    return False


@jit
def withdraw(moves: Moves, action: int) -> None:
    """Takes an action out of the moves. The others keep their order."""
    offered, moves.count = moves.count, 0
    for index in range(offered):
        if moves.actions[index] != action:
            offer(moves, moves.actions[index])


class BaseBot(Record):
    """One seat's player, fresh for each game. A game's bot adds `weights`, a record of floats that `data/bots.toml`
    fills, and any memory.

    The bot is not asked about forced moves or slips, so its memory must survive moves that it did not choose.
    """

    stream: Stream
    """Its own luck, for `next_key`."""
    slip: float
    """The chance of playing a random legal move instead of its own choice."""
    missing_skill: float
    """1 minus its `skill`, so that a zeroed bot plays its best."""
    never: int
    """A bit for each kind of action that it takes only if nothing else is legal."""
    always: int
    """A bit for each kind of action that it takes whenever it can."""
    kind_tag: int
    """Which kind of bot it is, such as `search`; 0 for the heuristic alone."""
    kind_settings: Annotated[Array[float], MAX_SETTINGS]
    """That kind's own settings."""
    search_budget: Annotated[int, Formerly("rollouts")]
    """The most effort that its kind may spend on one decision, such as games played out."""
    search_spent: Annotated[int, Formerly("rolled_out")]
    """How much it has spent in this game."""
