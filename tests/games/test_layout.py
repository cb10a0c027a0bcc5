"""A file's name means the same job in every built-in game. See docs/architecture.md."""

import ast
import importlib
from importlib.util import resolve_name
from pathlib import Path
from typing import get_type_hints

import pytest

import sims.games
from sims.core import Code

FOLDERS = sorted(path.parent for path in Path(sims.games.__file__).parent.glob("*/__init__.py"))

TOP_FILES = {
    "__init__", "constants", "generator", "invariants", "narration", "params", "results", "schema", "state",
    "wording",
}  # fmt: skip
SHARED_BOT_FILES = {"__init__", "evaluation", "lookahead", "memory", "odds", "planning", "policy", "weights"}
DATA_FILES = {"bots.toml", "facts.toml", "ladder.json", "former_stand_ins.json", "rules.toml", "study.toml"}

# The module that defines each field of `Game`.
HOMES = {
    "options": "schema",
    "check": "schema",
    "generate": "generator",
    "rules": "params",
    "pack": "params",
    "decision_cap": "params",
    "state": "state",
    "setup": "rules.setup",
    "redraw": "rules.setup",
    "legal_actions": "rules.flow",
    "apply": "rules.flow",
    "result": "results",
    "report": "results",
    "audit": "invariants",
    "words": "narration",
    "bot": "bot.memory",
    "choose": "bot.policy",
    "move_value": "bot.policy",
}
RECORD_NAMES = {"options": "Options", "rules": "Rules", "state": "State", "result": "Result", "bot": "Bot"}

each_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def package_of(folder):
    return f"sims.games.{folder.name}"


def game_in(folder):
    return importlib.import_module(package_of(folder)).GAME


def modules_in(folder):
    return {path.stem for path in folder.glob("*.py")}


def subfolders_of(folder):
    return {path.relative_to(folder).parent.as_posix() for path in folder.rglob("*.py")} - {"."}


def imports_of(path, folder):
    """Each module that a file imports from, with the name that it takes, if any."""
    package = ".".join([package_of(folder), *path.relative_to(folder).parent.parts])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((module, alias.name) for alias in node.names)


def test_all_five_games_are_found():
    assert {folder.name for folder in FOLDERS} >= {
        "brew", "dont_let_it_die", "heroes_of_the_village", "pig", "woodcraft",
    }  # fmt: skip


@each_game
def test_only_the_common_names_stand_at_the_top(folder):
    assert modules_in(folder) - TOP_FILES == set()
    assert subfolders_of(folder) == {"rules", "bot"}


@each_game
def test_the_package_defines_only_its_game(folder):
    body = ast.parse((folder / "__init__.py").read_text("utf-8")).body
    statements = [ast.unparse(node) for node in body if not isinstance(node, ast.Expr | ast.Import | ast.ImportFrom)]
    assert [statement.partition("(")[0] for statement in statements] == ["GAME = Game"]


@each_game
def test_each_part_of_the_game_is_defined_in_the_file_whose_job_it_is(folder):
    game, found, expected = game_in(folder), {}, {}
    for field, home in HOMES.items():
        part = getattr(game, field)
        if part is not None and not part.__module__.startswith("sims.core"):
            found[field] = f"{part.__module__}.{part.__name__}"
            expected[field] = f"{package_of(folder)}.{home}.{RECORD_NAMES.get(field, field)}"
    assert found == expected
    assert found.keys() >= {"state", "rules", "setup", "legal_actions", "apply", "result", "report", "bot"}
    assert ("generate" in found) == ("generator" in modules_in(folder))
    assert ("words" in found) == ("narration" in modules_in(folder))


@each_game
def test_the_weights_rows_and_kinds_of_action_are_where_they_belong(folder):
    game, package = game_in(folder), package_of(folder)
    weights = get_type_hints(game.bot)["weights"]
    assert (weights.__module__, weights.__name__) == (f"{package}.bot.weights", "Weights")
    assert {table.row.__module__ for table in game.tables} <= {f"{package}.schema"}
    assert issubclass(importlib.import_module(f"{package}.constants").Action, Code)


@each_game
def test_a_bot_file_is_named_as_in_the_rules_or_as_in_every_game(folder):
    assert modules_in(folder / "bot") - modules_in(folder / "rules") - SHARED_BOT_FILES == set()


@each_game
def test_the_rules_import_nothing_of_the_bot(folder):
    bot = f"{package_of(folder)}.bot."
    assert [
        (path.name, module)
        for path in (folder / "rules").glob("*.py")
        for module, name in imports_of(path, folder)
        if f"{module}.{name}.".startswith(bot)
    ] == []


@each_game
def test_only_the_public_names_of_the_core_are_imported(folder):
    public = importlib.import_module("sims.core").__all__
    assert [
        (path.name, module, name)
        for path in folder.rglob("*.py")
        for module, name in imports_of(path, folder)
        if module.startswith("sims.core.") or (module == "sims.core" and name and name not in public)
    ] == []


@each_game
def test_the_data_is_the_common_files_and_a_sheet_for_each_table(folder):
    """A folder inside `data` holds the sheets from which `generate` makes a table."""
    sheets = {f"{table.name}.csv" for table in game_in(folder).tables}
    files = {path.name for path in (folder / "data").iterdir() if path.is_file() and not path.name.startswith(".")}
    assert files - DATA_FILES == sheets
    assert files >= {"rules.toml", "bots.toml"}
    if any(path.is_dir() for path in (folder / "data").iterdir()):
        assert "generator" in modules_in(folder)
