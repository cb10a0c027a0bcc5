"""A game in a folder that reads a file of its own on import, which says who wins."""

SOURCE = """
import json
import tomllib
from pathlib import Path

from sims.core import BaseState, Game, Record, award_highest, jit, new, offer

HERE = Path(__file__).parent
WINNER = tomllib.loads((HERE / "settings.toml").read_text())["winner"]
POINTS = json.loads((HERE / "points.json").read_text())


class State(BaseState):
    turns: int


class Rules(Record):
    points: int


def pack(book):
    rules = new(Rules)
    rules.points = POINTS
    return rules


@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)


@jit
def apply(state, rules, action):
    state.over = True


@jit
def report(state, rules, result):
    result.score[WINNER - 1] = rules.points
    award_highest(result, state.player_count)


GAME = Game(name="fixed", state=State, rules=Rules, pack=pack, legal_actions=legal_actions, apply=apply, report=report)
"""


def configured_game(folder, winner=1, points=1):
    folder.mkdir(exist_ok=True)
    (folder / "game.py").write_text(SOURCE)
    (folder / "settings.toml").write_text(f"winner = {winner}")
    (folder / "points.json").write_text(str(points))
    return folder
