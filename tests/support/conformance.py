"""The suite that every game runs. A game's tests subclass `Conformance`, and name the game and its cases."""

import ast
import contextlib
import hashlib
import inspect
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from analyzer.errors import InputError
from analyzer.inputs.bots import strategies_of
from analyzer.inputs.catalog import find_game
from analyzer.inputs.rules import load_rules
from analyzer.inputs.shipped import shipped
from analyzer.testing import play, seatings_of, setup_of
from sims.core import Usage, conformance
from sims.core.bots import kinds
from sims.core.kernel import Match
from sims.core.narration import narrate
from sims.core.results import marked
from tests.support.edits import random_changes

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Case:
    players: int
    changes: tuple = ()
    roles: bool | None = None

    def __str__(self):
        name = "-".join([f"{self.players}p", *self.changes])
        return f"{name}-roles" if self.roles else name


def _check_play(setup, seatings, audited=1):
    conformance.check_results(setup, seatings)
    for seating in seatings[:audited]:
        assert conformance.check_components(setup, seating) is None


class Conformance:
    game: str
    cases: tuple

    def pytest_generate_tests(self, metafunc):
        if "case" in metafunc.fixturenames:
            metafunc.parametrize("case", self.cases, ids=str)
        if "bot" in metafunc.fixturenames:
            metafunc.parametrize("bot", ["random", "default"])

    def dealt(self, case, bot, count):
        setup = setup_of(self.game, *case.changes, players=case.players, bots=[bot])
        return setup, seatings_of(setup, count, roles=case.roles)

    @pytest.mark.compiles
    def test_every_bot_finishes_its_games(self, case):
        for bot in strategies_of(find_game(self.game)):
            if bot not in kinds():
                conformance.check_results(*self.dealt(case, bot, 150))

    @pytest.mark.compiles
    @pytest.mark.parametrize(
        "check",
        [
            conformance.check_moves,
            conformance.check_second_choices,
            conformance.check_components,
            conformance.check_copies,
            conformance.check_no_peeking,
        ],
    )
    def test_play_is_sound(self, case, bot, check):
        setup, seatings = self.dealt(case, bot, 4)
        for seating in seatings:
            check(setup, seating)

    @pytest.mark.compiles
    def test_uncompiled_play_agrees(self, case, bot):
        setup, seatings = self.dealt(case, bot, 1)
        conformance.check_uncompiled(setup, seatings[0], choices=12)

    @pytest.mark.compiles
    def test_games_can_be_told(self, case, bot):
        setup, seatings = self.dealt(case, bot, 2)
        for seating in seatings:
            assert conformance.check_narration(setup, seating) is None

    @pytest.mark.compiles
    def test_the_search_plays_soundly_and_does_not_peek(self):
        setup, seatings = self.dealt(self.cases[0], "search:rollouts=8,slip=0.9", 1)
        conformance.check_moves(setup, seatings[0])
        conformance.check_no_peeking(setup, seatings[0])

    @pytest.mark.compiles
    def test_a_seed_repeats_in_another_process(self):
        here = hashlib.sha256(play(self.game, games=50, seed=7).tobytes()).hexdigest()
        code = (
            "import hashlib; from analyzer.testing import play;"
            f"print(hashlib.sha256(play({self.game!r}, games=50, seed=7).tobytes()).hexdigest())"
        )
        there = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
        assert there.stdout.strip() == here

    def test_the_stored_playthrough_still_matches(self, request):
        """Its actions are stored with it, so it outlives a better bot, but not a change of rules or wording."""
        path = Path(inspect.getfile(type(self))).with_name("playthrough.txt")
        setup = setup_of(self.game, bots=["novice"])
        seating = seatings_of(setup, 1)[0]
        if request.config.getoption("--update-playthroughs"):
            actions = setup.kernel().record(setup, seating)[0]
        else:
            actions = list(map(int, path.read_text("utf-8").splitlines()[0].split()))
        events, result = narrate(setup, seating, actions)
        ending = f"score {result.score.tolist()}, win {result.win.tolist()}, finished {result.finished}"
        told = "\n".join([" ".join(map(str, actions)), *(event.text for event in events), ending, ""])
        if request.config.getoption("--update-playthroughs"):
            path.write_text(told, "utf-8")
        assert told == path.read_text("utf-8")

    @pytest.mark.compiles
    def test_every_reading_of_the_rules_plays(self):
        for changes in [(), *shipped(find_game(self.game)).readings.values()]:
            setup = setup_of(self.game, *changes, bots=["default", "random"])
            _check_play(setup, seatings_of(setup, 60))

    @pytest.mark.compiles
    def test_every_row_with_a_worth_can_be_granted_and_blanked(self):
        game = find_game(self.game)
        measured = [table for table in game.tables if table.worth is not None]
        assert {table.name for table in measured} <= {usage.table for usage in marked(game.result, Usage).values()}
        book = load_rules(game).book
        for table in measured:
            worth = table.worth
            rows = [row for row in book.rows(table) if worth.in_play(book, row)]
            for row in rows:
                blank = [f"{table.name}.{row.id}.{column}={text}" for column, text in worth.blank.items()]
                grant = (table.name, row.id, book.players - 1) if worth.grant else None
                for changes in ([], blank):
                    setup = setup_of(game, *changes)
                    seatings = seatings_of(setup, 8, grant=grant)
                    _check_play(setup, seatings, audited=int(row == rows[0]))
                    granted = Match(setup, seatings[0], compiled=True)
                    assert list(game.audit(granted.state, granted.rules)) == []

    @pytest.mark.compiles
    def test_whatever_validation_accepts_plays_to_an_end(self):
        game = find_game(self.game)
        played = []

        @settings(max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
        @given(st.sampled_from(game.players), random_changes(game), st.sampled_from([None, True]))
        def edited(players, changes, roles):
            with contextlib.suppress(InputError):
                for bot in ("random", "default"):
                    setup = setup_of(game, *changes, players=players, bots=[bot])
                    results = setup.kernel().play(setup, seatings_of(setup, 6, roles=roles))
                    assert conformance.wins_add_up(setup, results)[results["finished"]].all()
                    played.append(results["finished"].mean())

        edited()
        assert len(played) >= 100
        assert sum(played) >= 0.9 * len(played)

    def test_every_rule_is_named_by_a_test(self):
        """A rule starts a list item of the game's rule list, as `**B12**`; `**B13** (note)` describes no behaviour."""
        page = (ROOT / "docs" / "games" / f"{find_game(self.game).name}-rules.md").read_text("utf-8")
        rules = dict(re.findall(r"^\s*(?:-|\|) \*\*([A-Z]\d+[a-z]?)\*\*( \(note\))?", page, re.MULTILINE))
        for letter in {rule[0] for rule in rules}:
            numbers = {int(re.sub(r"\D", "", rule)) for rule in rules if rule[0] == letter}
            assert numbers == set(range(1, max(numbers) + 1)), "the page skips a rule"
        named = {
            argument.value
            for path in Path(inspect.getfile(type(self))).parent.glob("test_*.py")
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
            for argument in node.args
            if isinstance(argument, ast.Constant)
        }
        assert rules
        assert sorted(rule for rule, note in rules.items() if not note and rule not in named) == []
        assert sorted(named - rules.keys()) == []
