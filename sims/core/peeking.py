"""Finds what in a game reads a secret, by asking it the same thing before and after a redraw."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from sims.core.chance import mix, restart
from sims.core.kernel import Match
from sims.core.redrawing import pools_of
from sims.core.scratch import copy_of, words_of

_VALUE_STRIDE = 5
"""Values are asked for uncompiled, which is slow, so only at one decision in this many."""


def differing(first: Any, second: Any) -> list[str]:
    """The fields in which two records differ."""
    return [name for name in first.dtype.names if first[name].tobytes() != second[name].tobytes()]


def redrawn(match: Match, key: int) -> Match:
    """A copy that the seat to move cannot tell from the match."""
    clone, seat = match.copy(), int(match.state.to_move)
    restart(clone.bots[seat].stream, mix(key, -1 - match.decisions))
    clone.redraw(seat)
    clone.bots = match.copy().bots
    return clone


def _move_values(match: Match) -> str:
    value, bot = match.setup.game.move_value, match.bots[match.state.to_move]
    assert value is not None
    return repr([value(match.state, match.rules, action, copy_of(bot)) for action in match.legal_actions()])


def _position_value(match: Match) -> str:
    seat = int(match.state.to_move)
    return repr(match.setup.game.model.evaluate(match.state, match.rules, seat, copy_of(match.bots[seat])))


def _probes(match: Match) -> Iterator[tuple[str, Callable[[Match], Any]]]:
    game = match.setup.game
    yield "the legal actions show a secret", Match.legal_actions
    if (game.secrets or game.simultaneous) and match.decisions % _VALUE_STRIDE == 0:
        if game.has_evaluate:
            yield "the bot peeks: `evaluate`, or a feature, depends on what the seat cannot see", _position_value
        if game.move_value is not None:
            yield "the bot peeks: `move_value` depends on what it cannot see", _move_values


def _fields_read(match: Match, clone: Match, probe: Callable[[Match], Any]) -> Iterator[str]:
    """Those that change the answer on their own."""
    for name in differing(match.state, clone.state):
        mixed = match.copy(compiled=False)
        mixed.state[name] = clone.state[name]
        try:
            if probe(mixed) != probe(match.copy(compiled=False)):
                yield f"state.{name}"
        except (ArithmeticError, LookupError, ValueError):  # Half a redraw may be no position of the game.
            continue


def _choice(match: Match) -> int:
    return match.copy().decide()


def _naming_fields(fault: str, match: Match, clone: Match, probe: Callable[[Match], Any]) -> str:
    fields = "" if match.setup.searching else " and ".join(_fields_read(match, clone, probe))
    return f"{fault} (it reads {fields})" if fields else fault


def peek(match: Match, clone: Match, chosen: int) -> str:
    """What tells the match from its `redrawn` copy, if anything does. The match's bot will play `chosen`."""
    for fault, probe in _probes(match):
        if probe(match) != probe(clone):
            return _naming_fields(fault, match, clone, probe)
    if _choice(clone) != chosen:
        return _naming_fields("the bot peeks: its choice depends on what it cannot see", match, clone, _choice)
    return ""


def unchanged_pools(match: Match, clone: Match) -> set[str]:
    """The declared secrets that are the same in both."""
    same = words_of(match.state) == words_of(clone.state)
    pools = pools_of(match.setup.game.secrets)
    return {" and ".join(each.name for each in pool) for pool in pools if all(same[each.words].all() for each in pool)}
