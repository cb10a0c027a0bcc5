"""A game of sealed bids, whose bot is the recipe in the docs with one feature that no bid changes."""

import re

import pytest

import analyzer
from tests.support.cli import ROOT, row

GAME = """
from typing import Annotated

from sims.core import *

HIGHEST_BID = 4


class Captain(Row):
    name: Annotated[str, Text("Its name")]


class Rules(BaseRules):
    rounds: Annotated[int, Whole(1, 9)] = 6
    captains = Table("captains", Captain, "The captains", fewest=3, most=3)


class State(BaseState):
    played: int
    prize: int
    bids: Annotated[Array[int], MAX_SEATS]
    purse: Annotated[Array[int], MAX_SEATS]
    points: Annotated[Array[int], MAX_SEATS]


class Result(BaseResult):
    won: Annotated[Array[int], Metric("Points from prizes", per_seat=True, explains="score")]


@jit
def setup(state, rules, seating):
    state.prize = 9
    for seat in range(state.player_count):
        state.purse[seat] = 10


@jit
def legal_actions(state, rules, moves):
    for bid in range(min(HIGHEST_BID, state.purse[state.to_move]) + 1):
        offer(moves, bid)


@jit
def apply(state, rules, action):
    state.bids[state.to_move] = action
    state.purse[state.to_move] -= action


@jit
def reveal(state, rules):
    key = luck(state.chance, 0, 0, state.played)
    taker = below(key, state.player_count)
    for seat in range(state.player_count):
        if state.bids[seat] > state.bids[taker]:
            taker = seat
    state.points[taker] += state.prize
    state.played += 1
    state.prize, state.over = 1 + below(mix(key, 1), 9), state.played == rules.rounds


@jit
def report(state, rules, result):
    for seat in range(state.player_count):
        result.score[seat] = result.won[seat] = state.points[seat]
    result.length = state.played
    award_highest(result, state.player_count)


RECIPE    has.points = state.points[seat]
    has.whim = state.bids[seat] == 1 and state.played == rules.rounds - 1


GAME = Game(
    players=range(3, 4), length_unit="rounds", role=Role("captain", "captains"), simultaneous=Simultaneous(reveal),
    rules=Rules, state=State, result=Result, setup=setup, legal_actions=legal_actions, apply=apply, report=report,
    features=features,
)
"""


@pytest.fixture(scope="module")
def auction(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "auction"
    (folder / "data").mkdir(parents=True)
    page = (ROOT / "docs" / "players-and-secrets.md").read_text("utf-8")
    (folder / "game.py").write_text(GAME.replace("RECIPE", re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)[-1]))
    (folder / "data" / "captains.csv").write_text("id,name\nann,Ann\nbo,Bo\ncy,Cy\n")
    (folder / "data" / "bots.toml").write_text("[default]\nlikely_prize = 1\nleft_to_bid = 0.5\n")
    return folder


@pytest.mark.parametrize("points", [0, 0.5])
def test_a_feature_that_no_move_changes_keeps_its_weight(auction, points):
    bot = f"default:likely_prize=-1,points={points}"
    answer = analyzer.tune(auction, bot, weight=["likely_prize", "left_to_bid", "points", "whim"], games=300)
    assert (answer.meta["confirmed"], answer.meta["weights"]["points"]) == (True, points)
    assert "no two moves differed in points, so its weight is left as it was" in answer.text()
    (slight,) = [line.partition(":")[0] for line in answer.findings if line.startswith("Little may hang")]
    assert ("whim" in slight, "likely_prize" in slight, "points" in slight) == (True, False, False)


def test_the_scores_judge_a_position_where_the_features_tell_the_winner_worse(auction):
    answer = analyzer.why(auction, games=300)
    assert answer.meta["chance"]["from"] == "the scores so far"
    assert "better than the bot's weighted features did" in " ".join(answer.findings)
    assert row(answer, "all", "decided_at").high < 0.9
    assert answer.findings[0].endswith(" from prizes.")
    assert "from points" not in answer.findings[0]


def test_a_table_gives_its_deals_and_no_interval_for_what_never_varied(auction):
    answer = analyzer.run(auction, games=300)
    assert "300 games · 100 deals" in answer.view.details
    assert re.search(r"Length in rounds +6 +never varied", answer.text())
    assert not re.search(r"Winning score.*never varied", answer.text())
    assert row(answer, "all", "length").low < 6
    assert "deal" not in analyzer.run("pig", games=4, no_compile=True).view.details
