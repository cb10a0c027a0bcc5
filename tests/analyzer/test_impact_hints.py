"""`impact` tells the author of a game what it lacks."""

import shutil

import analyzer
from tests.support.cli import refusal


def test_a_game_without_a_worth_is_told_what_to_add():
    message = refusal("impact", "pig")
    assert all(word in message for word in ("Worth", "grant_row", "Usage", "writing-a-game.md"))


def test_a_game_that_counts_no_uses_does_not_blame_the_bot(market, tmp_path):
    source = shutil.copytree(market, tmp_path / "market") / "game.py"
    source.write_text(source.read_text().replace("result.cards[card][Use.USED] = ", ""))
    (tmp_path / "study.toml").write_text('[[question]]\nask = "impact"\n')
    analyzer.report(source.parent, tmp_path / "out", tmp_path / "study.toml", games=1, players=2, no_compile=True)
    page = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert "None of the cards was ever counted as used, so" in page
    assert "one game in twenty" not in page
