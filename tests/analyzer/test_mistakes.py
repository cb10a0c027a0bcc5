"""A beginner's mistake gets a message with its file and line, and a sound game gets none."""

import shutil

import pytest

import analyzer
from analyzer.experiment.answering import experiment_on
from analyzer.experiment.mistakes import find_mistakes
from analyzer.inputs.catalog import installed_names
from tests.support.beginner import DRAW, ROLL, TURN, line_with, spoilt
from tests.support.cli import ROOT, invoke, refusal

EXAMPLES = sorted(path.parent for path in ROOT.glob("examples/*/game.py"))
PASS_TURN, END = "    state.to_move = (seat + 1) % 2\n", "    state.over = state.turns == TURNS\n"


def added(code):
    return TURN, f"{TURN}    {code}\n"


def mistakes_in(game, games=4, lines=3000):
    with experiment_on(game, {"bot": "random"}) as experiment:
        found, played = find_mistakes([experiment.variant()], games, lines, guessing=True)
        return [mistake.told(experiment.game.folder) for mistake in found], played


@pytest.mark.parametrize("game", [*installed_names(), *EXAMPLES, ROOT / "tests/fixtures/first-release-game"], ids=str)
def test_a_sound_game_raises_no_alarm(game):
    assert mistakes_in(game, games=2) == ([], 2)


def test_nor_do_the_scaffold_and_the_game_that_is_spoilt_below(market, tmp_path):
    assert mistakes_in(market) == mistakes_in(spoilt(tmp_path)) == ([], 4)


# The edits, a text on the line to blame, and part of the advice.
COMPILES = {
    "random": ((ROLL, "random.randint(1, 6)"), "random.randint", "does not follow the seed"),
    "np.random": ((ROLL, "np.random.randint(6)"), "np.random", "np.random.randint does not follow the seed"),
    "from random": (("import random", "from random import randint", ROLL, "randint(1, 6)"), "randint(", "the seed"),
    "one key": ((ROLL, "below(luck(state.chance, 0, 0, 0), 6)"), "below(", "the same key gives the same luck"),
    "a key a seat": ((ROLL, "below(luck(state.chance, 0, seat, 0), 6)"), "below(", "the same key gives the same luck"),
    "no chance": ((ROLL, "below(7, 6)"), "below(", "the same in every game"),
    "fixed shuffle": ((DRAW, "draw_card(0, state.deck, DECK, HAND)"), "draw_card(", "the same order in every game"),
    "zero tags": ((DRAW, "top_card(state.chance, ints(20), state.deck, DECK)"), "top_card(", "never shuffled"),
    "no luck": ((ROLL, "3", DRAW, "state.deck[state.turns]"), "deck: Annotated", "deck is never shuffled"),
    "idle action": (("    if action == 0:\n", "    if action == 0:\n        return  # pass\n"), "# pass", "nothing"),
    "no end": ((END, ""), "def apply", "Set state.over = True"),
    "== for =": (added("state.over == True"), "== True", "this line does nothing"),
    "a copy": (added("mine = state.points[seat]\n    mine += 1"), "mine +=", "mine is a copy"),
    "text": (added("state.turns += action == 'roll'"), "'roll'", "none equals a text"),
    "one mover": ((PASS_TURN, ""), "def apply", "only one seat ever moves"),
    "no such seat": (("(seat + 1) % 2", "seat + 1"), "to_move = seat + 1", "to_move is now 2"),
    "no winner": (("    award_highest(result, 2)\n", ""), "def report", "call award_highest"),
    "no action": (
        ("    offer(moves, 0)\n    offer(moves, 1)", "    return 0"),
        "def legal_actions",
        "offers no action",
    ),
    "out of range": (added("state.deck[20 + seat] = 1"), "20 + seat", "the index 20 is out of range"),
    "empty deck": (
        ("Array[int], 20]", "Array[int], 2]", "worth(card) + rules.bonus", "state.deck[card]"),
        "state.deck[card]",
        "An empty deck gives NOTHING",
    ),
    "changed rules": (added("rules.bonus += 1\n    seat += 0"), "rules.bonus += 1", "this changes the rules"),
    "listing": (("    offer(moves, 0)", "    state.turns += 2\n    offer(moves, 0)"), "+= 2", "changes the state"),
    "endless loop": (added("while state.turns > 0:\n        seat = 0"), "while state", "never to end"),
    "by zero": (added("state.turns += 0 // state.deck[19]"), "0 //", "divides by zero"),
    "no return": (("    return card % 5", "    if card > 99:\n        return 1"), "+= worth", "lack a return"),
    "starting value": (("    turns: int", "    turns: int = 3"), "turns: int", "Set turns in setup"),
    "method": (
        ("    turns: int", "    turns: int\n    def go(self): pass", TURN, "    state.go()\n"),
        "def go",
        "a record has no methods",
    ),
    "setup left out": (("GAME =", "@jit\ndef setup(state, rules, seating): pass\nGAME ="), "def setup", "setup=setup"),
    "redraw left out": (
        ("GAME =", "@jit\ndef redraw(s, r, seat, stream): pass\nGAME ="),
        "def redraw",
        "redraw=redraw",
    ),
    "open hand": (("DECK, HAND", "DECK, HAND", "    turns: int", "    turns: int\n    hand: int"), "hand:", "Private"),
}


@pytest.mark.parametrize("name", COMPILES)
def test_a_mistake_that_compiles_is_found_at_its_line(name, tmp_path):
    edits, marker, advice = COMPILES[name]
    found, _ = mistakes_in(spoilt(tmp_path, *edits))
    assert any(told.startswith(line_with(tmp_path, marker)) and advice in told for told in found), found
    assert len(found) == 1 or name == "no luck", found


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("state.places[: rules.cards.count], Place", "state.places, Place", "holds cards past the end of its table"),
        ("+= rules.cards.points[card]", "+= rules.cards.points[card + 16]", "but its table has only the rows 0 to 23"),
    ],
)
def test_a_card_that_is_not_in_the_table_is_found(old, new, advice, market, tmp_path):
    source = shutil.copytree(market, tmp_path / "market") / "game.py"
    source.write_text(source.read_text().replace(old, new))
    assert mistakes_in(source.parent)[0][0].startswith(line_with(source.parent, new))
    assert advice in mistakes_in(source.parent)[0][0]


def test_a_comment_excuses_only_what_may_be_meant(tmp_path):
    assert mistakes_in(spoilt(tmp_path / "a", ROLL, "below(state.chance, 6)  # on purpose"))[0] == []
    assert mistakes_in(spoilt(tmp_path / "b", ROLL, "random.randint(1, 6)  # on purpose"))[0] != []


def test_any_question_tells_of_a_mistake_and_check_fails_on_it(tmp_path):
    folder = spoilt(tmp_path, DRAW, "top_card(state.chance, ints(20), state.deck, DECK)")
    asked = invoke("balance", folder, "--bot", "random", "-n", 10)
    assert asked.exit_code == 0
    assert f"Note: {line_with(folder, 'top_card')}" in asked.stderr
    assert "the game's code has a mistake (game.py, line" in asked.stdout
    checked = analyzer.check(folder, games=5, bot="random")
    assert checked.meta["passed"] is False
    assert checked.findings[0].startswith(f"mistakes: {line_with(folder, 'top_card')}")


FAILS_TO_COMPILE = {
    "dict": (added("state.turns += {0: 0, 1: 0}[action]"), "{0: 0", "cannot make lists, dicts"),
    "f-string": (added('tell(f"Seat {seat} moves")'), 'f"Seat', 'tell("{seat} rolls {n}.", seat, pips)'),
    "global": (added("global count\n    count = 1"), "count = 1", "cannot change a global"),
    "append": (added("state.points.append(1)"), "append", "An array is no list"),
    "walrus": (
        added("for i in range(2):\n        for j in range(2):\n            if n := state.deck[i]: seat += n"),
        "n :=",
        "Assign on a line of its own",
    ),
    "random.choice": ((ROLL, "random.choice((1, 2))"), "random.choice", "Use luck"),
    "helper without @jit": (("@jit\ndef worth", "def worth"), "+= worth", "on the line above it (game.py, line 22)"),
    "apply without @jit": (("@jit\ndef apply", "def apply"), "def apply", "must be marked with @jit"),
    "misspelt field": (added("state.ovr = False"), "state.ovr", "Did you mean over?"),
    "misspelt name": (("+= worth(card)", "+= worth(crad)"), "crad", "crad is not defined. Did you mean card?"),
    "arguments": (("def apply(state, rules, a", "def apply(state, a"), "def apply", "(state, action), but is given 3"),
    "plain Python": (("GAME = Game(", "GAME = Game(check=lambda book: book.option, "), "GAME =", "AttributeError"),
    "list field": (("    turns: int", "    turns: int\n    row: list[int]"), "row: list", "must be an int"),
}


@pytest.mark.parametrize("name", FAILS_TO_COMPILE)
def test_a_mistake_that_does_not_compile_is_explained_at_its_line(name, tmp_path):
    edits, marker, advice = FAILS_TO_COMPILE[name]
    message = refusal("run", spoilt(tmp_path, *edits), "--bot", "random").splitlines()[-1]
    assert line_with(tmp_path, marker) in message
    assert advice in message
