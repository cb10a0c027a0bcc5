"""Games written for the first release give the figures that they gave then."""

import pytest

import analyzer
from tests.support.cli import ROOT, row

FIGURES = {
    "tic-tac-toe": {("1", "win_rate"): 0.627, ("2", "win_rate"): 0.373, ("all", "drawn"): 0.128},
    "four-seats": {
        ("1", "win_rate"): 0.42725,
        ("2", "win_rate"): 0.190917,
        ("3", "win_rate"): 0.263583,
        ("4", "win_rate"): 0.11825,
        ("all", "pips"): 0.7415,
        ("all", "margin"): 0.568,
        ("all", "leader_wins_1"): 0.523067,
    },
}


@pytest.mark.parametrize("game", FIGURES)
def test_it_runs_unchanged(game):
    answer = analyzer.run(ROOT / "tests" / "fixtures" / f"first-release-{game}", bot="random", games=1000)
    assert {key: row(answer, *key).estimate for key in FIGURES[game]} == pytest.approx(FIGURES[game], abs=1e-6)
