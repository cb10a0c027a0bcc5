"""The mistakes that show in a game's code, without play."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import MISSING, fields
from types import FunctionType, ModuleType
from typing import Any

from sims.core.game import Game
from sims.core.jit import Code, is_jitted
from sims.core.mistakes.source import Mistake, Place, Source

_UNSEEDED = ("random", "numpy.random", "secrets", "time")
_SECRET = re.compile(r"(?:^|_)(?:hands?|hidden|secrets?|face_?down|hole_cards?)(?:_|$)", re.IGNORECASE)


def _value_of(node: ast.expr, function: FunctionType) -> Any:
    """What a name such as `np.random` stands for, if it is a global or lies in a module."""
    if isinstance(node, ast.Name) and node.id not in function.__code__.co_varnames:
        return function.__globals__.get(node.id)
    if isinstance(node, ast.Attribute) and isinstance(module := _value_of(node.value, function), ModuleType):
        return getattr(module, node.attr, None)
    return None


def _is_unseeded(function: Any) -> bool:
    home = getattr(function, "__module__", None) or type(getattr(function, "__self__", None)).__module__
    return any(home == name or home.startswith(f"{name}.") for name in _UNSEEDED)


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _in_function(function: FunctionType, definition: ast.FunctionDef) -> Iterator[Mistake]:
    nodes = list(ast.walk(definition))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        place = Place(function.__code__.co_filename, getattr(node, "lineno", 0))
        if isinstance(node, ast.Call) and _is_unseeded(_value_of(node.func, function)):
            advice = (
                f"{ast.unparse(node.func)} does not follow the seed, so no answer repeats, and two variants do not "
                "meet the same luck. Draw with below(luck(state.chance, PURPOSE, seat, turn), sides), or in a bot "
                "with below(next_key(bot.stream), sides)."
            )
            yield Mistake("random", place, advice)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare | ast.BinOp | ast.Attribute | ast.Name):
            advice = "this line does nothing. To store a value, write = or +=; to call a function, add its brackets."
            yield Mistake("no effect", place, advice)
        elif isinstance(node, ast.Compare) and any(map(_is_text, (node.left, *node.comparators))):
            advice = "actions and fields are numbers, so none equals a text. Give each word a number, in a Code class."
            yield Mistake("text", place, advice, certain=False)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name) and node.target.id not in read:
            name = node.target.id
            advice = f"{name} is a copy, and nothing reads it. To change the game, change the field of the state."
            yield Mistake("no effect", place, advice, certain=False)


def _not_given(source: Source) -> Iterator[Mistake]:
    """A function that has the name of one of a game's parts, but that play never calls."""
    game, scope = source.game, source.game.apply.__globals__
    for part in fields(game):
        function = scope.get(part.name)
        if part.default is MISSING or getattr(game, part.name) is not part.default:
            continue
        if isinstance(function, FunctionType) and source.definition(function) and function not in source.reached:
            mark = "" if is_jitted(function) or part.name in ("audit", "check", "words", "generate", "pack") else "@jit"
            advice = f"the game never uses this. Add {part.name}={part.name} to Game(...)"
            advice += f", and mark the function with {mark}." if mark else "."
            yield Mistake("not given", source.place_of(function), advice, certain=False)


def _starting_values(source: Source) -> Iterator[Mistake]:
    for place, field, name in source.state_fields:
        if field.value is None or re.fullmatch(r"0|0\.0|False|\[0\] \* \w+", ast.unparse(field.value)):
            continue
        if not any(name in function.__code__.co_names for function in source.reached_from(source.game.setup)):
            advice = f"the state starts as all zeros, whatever value stands here. Set {name} in setup."
            yield Mistake("starting value", place, advice)


def _methods(source: Source) -> Iterator[Mistake]:
    used = {name for function, _ in source.functions for name in function.__code__.co_names}
    for place, statement in source.class_bodies(source.game.state.__name__):
        if isinstance(statement, ast.FunctionDef) and statement.name in used:
            advice = f"a record has no methods in play. Make {statement.name} a @jit function that takes the state."
            yield Mistake("method", place, advice)


def _open_secrets(source: Source) -> Iterator[Mistake]:
    if source.game.has_redraw or source.game.cooperative or source.game.players[-1] == 1:
        return
    named = [(place, name) for place, _, name in source.state_fields]
    for codes in source.game.apply.__globals__.values():
        if isinstance(codes, type) and issubclass(codes, Code):
            members = source.class_bodies(codes.__name__)
            named += [(place, ast.unparse(line.targets[0])) for place, line in members if isinstance(line, ast.Assign)]
    for place, name in named:
        if _SECRET.search(name) and not re.search(r"size|count|limit|played|won", name, re.IGNORECASE):
            advice = (
                f"{name} sounds like a secret, but every bot can see it. If it is one, mark its field with Private, "
                "Hidden or HiddenPlaces, or give the game a redraw."
            )
            yield Mistake("open secret", place, advice, certain=False)
            return


def read_for_mistakes(game: Game, guessing: bool = True) -> list[Mistake]:
    """`guessing` adds those that go only by what something is called."""
    source = Source(game)
    found = [mistake for function, node in source.functions for mistake in _in_function(function, node)]
    if source.definition(game.apply) and not source.sets("over"):
        advice = "nothing ends the game. Set state.over = True when it is over."
        found.append(Mistake("no end", source.place_of(game.apply), advice))
    found += [*_not_given(source), *_starting_values(source), *_methods(source)]
    return [*found, *(_open_secrets(source) if guessing else ())]
