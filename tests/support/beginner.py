"""A sound little game of dice and cards, and the ways in which a beginner spoils it."""

SOUND = """\
import random
from typing import Annotated

import numpy as np

from sims.core import *

DECK, HAND, TURNS = 0, 1, 12
count = 0


class Rules(BaseRules):
    bonus: Annotated[int, Whole(0, 9)] = 1


class State(BaseState):
    turns: int
    points: Annotated[Array[int], 2]
    deck: Annotated[Array[int], 20]


@jit
def worth(card):
    return card % 5


@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)
    offer(moves, 1)


@jit
def apply(state, rules, action):
    seat = state.to_move
    if action == 0:
        state.points[seat] += below(luck(state.chance, 0, seat, state.turns), 6)
    else:
        card = draw_card(luck(state.chance, 1, 0, 0), state.deck, DECK, HAND)
        state.points[seat] += worth(card) + rules.bonus
    state.turns += 1
    state.to_move = (seat + 1) % 2
    state.over = state.turns == TURNS


@jit
def report(state, rules, result):
    for seat in range(2):
        result.score[seat] = state.points[seat]
    award_highest(result, 2)


GAME = Game(state=State, rules=Rules, legal_actions=legal_actions, apply=apply, report=report)
"""
ROLL = "below(luck(state.chance, 0, seat, state.turns), 6)"
DRAW = "draw_card(luck(state.chance, 1, 0, 0), state.deck, DECK, HAND)"
TURN = "    state.turns += 1\n"


def spoilt(folder, *edits):
    """Writes the game with each (old, new) of `edits` made."""
    source = SOUND
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new, 1)
    folder.mkdir(exist_ok=True)
    (folder / "game.py").write_text(source)
    return folder


def line_with(folder, text):
    """How a message begins that is about the first line that holds `text`."""
    lines = (folder / "game.py").read_text().splitlines()
    return f"game.py, line {next(number for number, line in enumerate(lines, 1) if text in line)} ("
