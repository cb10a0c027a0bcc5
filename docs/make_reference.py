"""Writes core-reference.md from the signatures and docstrings of `sims.core`. Run it with `make docs`."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "core-reference.md"
CHAPTERS = {
    "game": "The game",
    "play": "States, moves and bots",
    "records": "Records",
    "jit": "Compiled code",
    "scratch": "Working memory",
    "chance": "Luck",
    "components": "Actions, cards and resources",
    "secrets": "Secrets",
    "simultaneous": "Simultaneous moves",
    "sides": "Sides",
    "policy": "Heuristics",
    "results": "Results",
    "telling": "Narration",
    "rulebook": "Options and tables",
    "cells": "Kinds of value",
}
INTRODUCTION = """# Reference of `sims.core`

Every name that a game can import from `sims.core`. Read [the tutorial](tutorial.md) first. `make docs` writes this page
from the docstrings, so edit those.

Functions marked `@jit` can be called from compiled code and from plain Python. This one rolls a die for seat 0 in
turn 3 of a game whose chance key is 42:

    >>> 1 + below(luck(42, 0, 0, 3), 6)
    2
"""


def _statements(module: str) -> list[ast.stmt]:
    return ast.parse((ROOT / "sims" / "core" / f"{module}.py").read_text("utf-8")).body


def _definitions(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt, str]]:
    """Each name with its statement and docstring. That of a constant or a field follows it."""
    for node, after in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            text = after.value.value if isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant) else ""
            yield ast.unparse(target), node, inspect.cleandoc(str(text))


def _signature(node: ast.stmt) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}({', '.join(map(ast.unparse, node.bases))})".removesuffix("()")
    if not isinstance(node, ast.FunctionDef):
        return ast.unparse(node)
    marks = list(map(ast.unparse, node.decorator_list))
    returns = ast.unparse(node.returns) if node.returns else "None"
    if any(mark.endswith("property") for mark in marks):
        return f"{node.name}: {returns}"
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
    return f"{'@jit ' if 'jit' in marks else ''}{node.name}({arguments}) -> {returns}"


def _members(node: ast.ClassDef) -> Iterator[str]:
    for name, member, text in _definitions(node.body):
        signature = _signature(member)
        if name == "__init__":
            yield f"- `{signature.replace(name, node.name).removesuffix(' -> None')}`"
        elif (
            not name.startswith("_")
            and "init=False" not in signature
            and (text or not isinstance(member, ast.FunctionDef))
        ):
            about = "\n".join(f"  {line}".rstrip() for line in text.splitlines())
            yield f"- `{signature}`\n{about}".rstrip()


def public_definitions() -> dict[str, list[tuple[str, ast.stmt, str]]]:
    """By module, in the order of its source."""
    imports = (node for node in _statements("__init__") if isinstance(node, ast.ImportFrom))
    public = {str(node.module).rpartition(".")[2]: [alias.name for alias in node.names] for node in imports}
    return {
        module: [each for each in _definitions(_statements(module)) if each[0] in public[module]]
        for module in sorted(public, key=list(CHAPTERS).index)
    }


def reference() -> str:
    parts = [INTRODUCTION.rstrip()]
    for module, definitions in public_definitions().items():
        parts.append(f"## {CHAPTERS[module]}")
        for name, node, text in definitions:
            parts += [f"### {name}", f"`{_signature(node)}`", text]
            if isinstance(node, ast.ClassDef):
                parts.append("\n".join(_members(node)))
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
