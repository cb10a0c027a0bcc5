"""What does and does not change the name under which a program is cached. Nothing here is compiled."""

import pytest

from analyzer.inputs.catalog import folder_game
from sims.core.compile import fingerprint
from sims.core.compile.cache import program_key
from sims.core.kernel import kernel_for

GAME = '''
import numba
import numpy as np
from typing import Annotated
from sims.core import Array, BaseState, Code, Game, jit, offer, tell
from . import limits

TABLE = np.array([1, 2, 3], np.int64)
PAIRS = ((1, 2), (3, 4))

class Suit(Code):
    RED = 1
    BLUE = 2
    TRUMP = 1

class State(BaseState):
    hand: Annotated[Array[int], 4]
    turn: int

def words(state, book):
    return {"suit": str}

@jit
def bonus(count, extra=1):
    return count + extra + TABLE[0] + PAIRS[1][0] + Suit.TRUMP + limits.MOST

@jit
def legal_actions(state, rules, moves):
    """One move."""
    offer(moves, 0)

@jit
def apply(state, rules, action):
    gain = bonus(2)
    tell("{seat} plays.", 0)
    tell("{n} more.", gain)
    state.turn += gain
    state.over = True

@jit
def report(state, rules, result):
    result.length = state.turn

GAME = Game(state=State, legal_actions=legal_actions, apply=apply, report=report, words=words)
'''


@pytest.fixture
def key(tmp_path_factory, monkeypatch):
    """The key of a game, written to a new folder each time."""
    monkeypatch.setattr(
        "sims.core.kernel.compile_cached", lambda game, _what, *program: program_key(game, *program[:2])[0]
    )

    def of(source=GAME, limits="MOST = 5"):
        folder = tmp_path_factory.mktemp("game")
        (folder / "game.py").write_text(source)
        (folder / "limits.py").write_text(limits)
        return kernel_for(folder_game(folder)).load()

    return of


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import numba", "# A comment.\n\nimport numba"),
        ("    state.turn += gain", "    # Why.\n    state.turn += gain  # How."),
        ("One move.", "The only move."),
        ("    gain = ", '    """A new docstring."""\n    gain = '),
        ("{seat} plays.", "{seat} leads."),
        ("{seat} plays.", "{n} more."),
        ('{"suit": str}', '{"suit": repr}'),
        ("gain", "points"),
    ],
)
def test_prose_and_uncompiled_code_leave_the_key(key, old, new):
    assert old in GAME
    assert key(GAME.replace(old, new)) == key()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bonus(2)", "bonus(3)"),
        ("bonus(2)", "bonus(2.0)"),
        ("+= gain", "-= gain"),
        ("extra=1", "extra=2"),
        ("[1, 2, 3]", "[1, 2, 4]"),
        ("[1, 2, 3], np.int64", "[1, 2, 3], np.uint64"),
        ("((1, 2), (3, 4))", "((1,), (2, 3, 4))"),
        ("TRUMP = 1", "TRUMP = 2"),
        ("Array[int], 4]", "Array[int], 5]"),
        ("Array[int], 4]", "Array[int], 4, np.uint64]"),
        ('plays.", 0)', 'plays.", bonus(1))'),
        ("words=words", "cooperative=True"),
    ],
)
def test_whatever_reaches_the_machine_code_changes_the_key(key, old, new):
    assert old in GAME
    assert key(GAME.replace(old, new)) != key()


def test_a_constant_read_from_a_module_counts(key):
    assert key(limits="MOST = 6") != key() == key(limits="MOST = 5\nUNUSED = 1")
    handed_on = GAME.replace("bonus(2)", "bonus(limits)").replace("count + extra", "count.LEAST + extra")
    assert key(handed_on, "MOST = 5\nLEAST = 1") != key(handed_on, "MOST = 5\nLEAST = 2")


def test_code_that_numba_finds_by_itself_counts(key):
    overloaded = GAME.replace("@jit\ndef bonus", "def bonus") + (
        "import numba.extending\nnumba.extending.overload(bonus)(lambda count: lambda count: count + 1)"
    )
    assert key(overloaded) != key(overloaded.replace("count + 1)", "count + 2)"))


def test_the_compilers_code_counts_but_not_its_comments(key, monkeypatch):
    usual, (first, *others) = key(), fingerprint._COMPILER_SOURCES
    monkeypatch.setattr(
        fingerprint, "_COMPILER_SOURCES", [b"# Why.\n" + first.replace(b'"""C', b'"""It c', 1), *others]
    )
    assert key() == usual
    monkeypatch.setattr(fingerprint, "_COMPILER_SOURCES", [first + b"OPTIONS['fastmath'] = True\n", *others])
    assert key() != usual
