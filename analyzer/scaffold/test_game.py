"""Run these with: python -m pytest"""

from pathlib import Path

import analyzer
from analyzer.testing import start

FOLDER = Path(__file__).parent


def test_a_card_is_paid_for_and_scores() -> None:
    match = start(FOLDER, "cards.all.cost=2", "cards.all.points=5", players=2)  # Uncompiled; its state can be edited.
    match.state.coins[0] = 3
    match.play(0)
    assert (match.state.coins[0], match.state.points[0]) == (1, 5)


def test_the_game_is_sound() -> None:
    answer = analyzer.check(FOLDER)
    assert answer.meta["passed"], answer.findings
