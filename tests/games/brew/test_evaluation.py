"""The value of a position."""

import numpy as np
import pytest

from analyzer.inputs.bots import parse_bot
from analyzer.testing import setup_of, start
from sims.games.brew import GAME
from sims.games.brew.bot.lookahead import ROUND_TICK
from sims.games.brew.rules.scoring import score_of
from tests.games.brew.staging import HERB, Table


def value(table, seat=0):
    return GAME.evaluate(table.state, table.rules, seat, setup_of("brew").bots[0])


def test_it_follows_an_edited_forest_for_whoever_leads_there():
    def values(*changes):
        table = Table(*changes)
        table.fill(1, 1, 1, 1, 1, 1)
        return np.array([value(table, 0), value(table, 1)])

    mover, leader = values("forests.f3.vp=15") - values("forests.f3.vp=5")
    assert mover < 1
    assert 6 < leader < 12


def test_it_follows_an_edited_creature():
    def worth(amount):
        table = Table(f"creatures.brew_vp.amount={amount}")
        table.own("brew_vp")
        return value(table)

    assert worth(3) > worth(1) + 2


def test_a_finished_game_is_worth_its_score_and_the_tiebreak_decides():
    table = Table()
    table.state.round_index = 3
    table.players["tokens"][:2] = 10
    table.me.stock[HERB] = 2
    table.end_round()
    assert table.state.over
    assert value(table, 0) > value(table, 1)
    assert [value(table, 0), value(table, 1)] == pytest.approx([10, 10], abs=0.01)


@pytest.mark.compiles
def test_it_foretells_the_lead_better_than_the_points_so_far_and_needs_no_memory():
    fresh, misses = setup_of("brew").bots[0], []
    for seed in range(30):
        match, guesses = start("brew", players=2, seed=seed).copy(compiled=True), []
        state, rules = match.state, match.rules
        while match.running:
            if match.decisions % 50 == 25 and state.round_index >= 2:
                values = [GAME.evaluate(state, rules, seat, fresh) for seat in (0, 1)]
                assert values[0] == GAME.evaluate(state, rules, 0, match.bots[0])
                guesses.append(
                    [values[0] - values[1], score_of(state.players[0], rules) - score_of(state.players[1], rules)]
                )
            match.apply(match.decide())
        score = match.result().score
        misses += list(np.array(guesses) - (score[0] - score[1]))
    by_value, by_points = np.square(misses).mean(axis=0)
    assert by_value < 0.9 * by_points


def test_experts_tick_makes_the_clock_count_rounds():
    assert parse_bot(GAME, "expert").settings["tick"] == ROUND_TICK
    table = Table()
    first = GAME.clock(table.state, table.rules)
    table.idle()
    second = GAME.clock(table.state, table.rules)
    table.end_round()
    assert first != second
    assert [time // ROUND_TICK for time in (first, second, GAME.clock(table.state, table.rules))] == [0, 0, 1]
