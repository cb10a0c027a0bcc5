"""The stand-in cards against what is known of the real ones, and the bounds that `--robust` draws from."""

import tomllib

import pytest

from analyzer.inputs.rules import load_rules
from analyzer.testing import play
from sims.core import Use
from sims.games.brew import GAME
from sims.games.brew.constants import Power


def data(name):
    return tomllib.loads((GAME.folder / "data" / name).read_text("utf-8"))


BOUNDS = data("rules.toml")["bounds"]


@pytest.mark.compiles
@pytest.mark.parametrize("games", [600, pytest.param(10_000, marks=pytest.mark.verify)])
def test_four_players_meet_the_known_facts_and_seldom_empty_the_potion_deck(games):
    results = play("brew", games=games)
    means = {"winning_score": results["score"].max(axis=1).mean(), "score": results["score"].mean()}
    facts = data("facts.toml")["fact"]
    assert [fact["metric"] for fact in facts] == list(means)
    for fact in facts:
        assert fact["low"] <= means[fact["metric"]] <= fact["high"]
    assert (results["potion_usage"][:, :, Use.OFFERED].sum(axis=1) > 32).mean() < 0.15


def test_no_two_bounds_change_the_same_cell():
    cells = [
        {change.split("=")[0].rstrip("+-") for end in ("low", "high") for change in bound[end]["set"]}
        for bound in BOUNDS
    ]
    assert sum(map(len, cells)) == len(set().union(*cells))


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_bounds_keep_to_what_is_known_of_the_cards(end):
    rules = load_rules(GAME, 4, [change for bound in BOUNDS for change in bound[end]["set"]])
    tables = rules.book.tables
    assert not rules.warnings
    assert {row.vp for row in tables["forests"]} <= set(range(3, 9))
    assert min(len(row.spaces) for row in tables["forests"]) >= 4
    assert min(row.vp for row in tables["potions"]) >= 1
    assert {row.power for row in tables["creatures"]} == set(Power)


@pytest.mark.compiles
def test_a_bound_reaches_the_creatures_that_give_lyric_his_berries():
    def berries(*changes):
        results = play("brew", *changes, games=400, roles=["lello", "lyric", "myla", "wren"])
        return results["berries_gained"][:, 1].mean()

    (bound,) = (bound for bound in BOUNDS if "into a berry" in bound["name"])
    assert berries(*bound["low"]["set"]) < 0.9 * berries(*bound["high"]["set"])
