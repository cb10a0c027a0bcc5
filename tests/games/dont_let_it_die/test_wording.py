"""Rows in words."""

import pytest

from sims.games.dont_let_it_die import GAME
from sims.games.dont_let_it_die.constants import EFFECTS
from sims.games.dont_let_it_die.wording import perk_effect
from tests.games.dont_let_it_die.staging import setup_for


def worded(table, row_id, *changes, part="effect"):
    book = setup_for(*changes).book
    return getattr(GAME.table(table), part)(book, book.tables[table][book.index(table, row_id)])


@pytest.mark.parametrize(
    ("table", "row", "text"),
    [
        ("abilities", "ajax_heal", "Heal 2 HP (2 stamina, once a day)"),
        ("abilities", "ayla_hunt", "Hunt costs -1 stamina"),
        ("items", "bola", "Damage 2, range 2; lost when used (unless 2 stamina is paid); may Hunt"),
        ("nights", "n20", "Everybody loses 1 HP; tomorrow: -2 stamina at the start of the day"),
        ("nights", "n22", "No effect"),
        ("discoveries", "r2", "+1 on wood cards"),
    ],
)
def test_a_row_says_what_it_does(table, row, text):
    assert worded(table, row) == text


def test_the_words_follow_an_edit():
    assert (
        worded("items", "bag", "items.bag.recipe=fiber:1 hide:3 bone:1", part="price") == "1 fiber, 3 hide and 1 bone"
    )
    assert "heal 3 HP" in worded("characters", "ajax", "abilities.ajax_heal.amount=3")


def test_every_effect_and_every_row_has_words():
    book = setup_for().book
    texts = [perk_effect(book, type("Row", (), {"effects": ((effect, 2),)})) for effect in range(1, EFFECTS)]
    texts += [table.effect(book, row) for table in GAME.tables if table.effect for row in book.rows(table)]
    assert [text for text in texts if not text or "{" in text] == []
    assert texts.count("No effect") == 1
