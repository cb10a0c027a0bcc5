"""Rows that `impact` gives away."""

import pytest

from analyzer.testing import seatings_of
from sims.core.kernel import Match
from sims.games.dont_let_it_die import GAME
from sims.games.dont_let_it_die.constants import PERK_TABLES
from tests.games.dont_let_it_die.staging import setup_for


@pytest.mark.parametrize(
    ("table", "rows"), [("items", ("spear", "hatchet")), ("discoveries", ("w2", "w3")), ("tiles", ("flint", "focus"))]
)
def test_a_pair_of_rows_is_granted(table, rows):
    setup = setup_for("hindrance=on")
    first, second = (setup.book.index(table, row) for row in rows)
    seatings = seatings_of(setup, 1, roles=["ajax", "ayla", "dub", "kara"], grant=(table, rows[0], 0))
    seatings["second_grant"], seatings["second_row"] = seatings["grant"], second
    match = Match(setup, seatings[0])
    assert [match.state.taken[PERK_TABLES[table] + row] for row in (first, second)] == [1, 1]
    assert list(GAME.audit(match.state, match.rules)) == []
