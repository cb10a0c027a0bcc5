"""Checks that every game must pass. Each takes one seating, and raises `NonconformingError` with the move at fault."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.core.chance import mix, restart
from sims.core.kernel import NO_TRACE, Match, Setup
from sims.core.narration import narrate
from sims.core.play import Seating
from sims.core.results import WHOLE_WIN


class NonconformingError(AssertionError):
    def __init__(self, fault: str, key: int, move: int) -> None:
        super().__init__(f"{fault} (key {key}, move {move})")
        self.fault, self.move = fault, int(move)


def _require(holds: bool, fault: str, seating: Seating, move: int) -> None:
    if not holds:
        raise NonconformingError(fault, seating.key, move)


def _differences(first: Any, second: Any) -> str:
    return ", ".join(name for name in first.dtype.names if first[name].tobytes() != second[name].tobytes())


def _decisions(match: Match) -> Iterator[int]:
    """Stops before each decision of a match, then lets its bot play."""
    while match.running:
        yield match.decisions + 1
        match.apply(match.decide())


def check_results(setup: Setup, seatings: NDArray[Any], trace: NDArray[np.int64] = NO_TRACE) -> None:
    """Every game ends, and hands out one win, or to a team or a lone player all or nothing."""
    results = setup.kernel().play(setup, seatings, trace=trace)
    players = setup.book.players
    wins = results["win"][:, :players]
    if setup.game.cooperative or players == 1:
        sound = (wins == wins[:, :1]).all(axis=1) & np.isin(wins[:, 0], (0, WHOLE_WIN))
    else:
        sound = (wins.sum(axis=1) == WHOLE_WIN) & (wins >= 0).all(axis=1)
    for holds, fault in ((results["finished"], "the game does not end"), (sound, "the wins do not add up")):
        worst = int(np.argmin(holds))
        _require(bool(holds[worst]), fault, seatings[worst], results["decisions"][worst])


def check_moves(setup: Setup, seating: Seating) -> None:
    """Legal actions are distinct and never empty; the bot picks one; neither changes the state or the rules."""
    match = Match(setup, seating, compiled=True)
    while match.running:
        move, before = match.decisions + 1, match.state.tobytes()
        _require(0 <= match.state.to_move < setup.book.players, "nobody is to move", seating, move)
        legal = match.legal_actions()
        _require(len(legal) > 0, "there is no legal action", seating, move)
        _require(len(set(legal)) == len(legal), "an action is offered twice", seating, move)
        action = match.decide()
        _require(action in legal, f"the bot chose {action}, which is not legal", seating, move)
        _require(match.state.tobytes() == before, "listing or choosing changed the state", seating, move)
        match.apply(action)
    _require(match.rules.tobytes() == setup.rules.tobytes(), "play changed the rules", seating, match.decisions)


def check_second_choices(setup: Setup, seating: Seating) -> None:
    """The search asks a bot for its next best move, and seats fresh bots in mid-game. Neither may fault."""
    match = Match(setup, seating, compiled=True)
    for move in _decisions(match):
        clone, legal = match.copy(), match.legal_actions()
        best = clone.decide()
        if len(legal) > 2:
            match.copy().decide([action for action in legal if action != best])
        seat = match.state.to_move
        clone.bots[seat] = setup.bots[seating.bots[seat]]
        _require(clone.decide() in legal, "a bot without its memory chooses an illegal action", seating, move)


def check_components(setup: Setup, seating: Seating) -> None:
    """No component is lost or made, in play or by a redraw."""
    match, count = Match(setup, seating, compiled=True), setup.game.audit
    if count is None:
        raise ValueError("the game has no audit")

    def audit(subject: Match, move: int) -> None:
        faults = "; ".join(count(subject.state, subject.rules))
        _require(not faults, faults, seating, move)

    for move in _decisions(match):
        audit(match, move)
        if move % 16 == 1:
            clone = match.copy()
            clone.redraw(match.state.to_move)
            audit(clone, move)
    audit(match, match.decisions)


def check_copies(setup: Setup, seating: Seating) -> None:
    """A state copied halfway plays on to the same result, which is also the batch loop's."""
    _, expected = setup.kernel().record(setup, seating)
    match = Match(setup, seating, compiled=True)
    clone = match.copy()
    for move in _decisions(match):
        if move == expected.decisions // 2:
            clone = match.copy()
    for _ in _decisions(clone):
        pass
    for played in (match, clone):
        fields = _differences(played.result(), expected)
        _require(not fields, f"a copy ends with another {fields}", seating, played.decisions)


def check_no_peeking(setup: Setup, seating: Seating) -> None:
    """With all that the mover cannot see drawn again, and another chance key, it has the same moves and choice."""
    match = Match(setup, seating, compiled=True)
    while match.running:
        move, seat = match.decisions + 1, int(match.state.to_move)
        clone = match.copy()
        restart(clone.bots[seat].stream, mix(seating.key, -move))
        clone.redraw(seat)
        clone.bots = match.copy().bots
        _require(clone.legal_actions() == match.legal_actions(), "the legal actions show a secret", seating, move)
        action = match.decide()
        _require(clone.decide() == action, "the bot peeks: its choice depends on what it cannot see", seating, move)
        match.apply(action)


def check_uncompiled(setup: Setup, seating: Seating, choices: int) -> None:
    """Uncompiled code reaches the same states, and agrees on up to `choices` of the bot's choices: they are slow."""
    actions, expected = setup.kernel().record(setup, seating)
    fast, slow = Match(setup, seating, compiled=True), Match(setup, seating)
    stride = max(1, len(actions) // choices)
    for move, action in enumerate(actions, start=1):
        fields = _differences(fast.state, slow.state)
        _require(not fields, f"compiled and uncompiled play differ in {fields}", seating, move)
        _require(fast.legal_actions() == slow.legal_actions(), "uncompiled legal actions differ", seating, move)
        if move % stride == 0:
            slow.bots = fast.copy().bots
            _require(slow.decide() == action, "the uncompiled bot chooses otherwise", seating, move)
        fast.apply(fast.decide())
        slow.apply(action)
    fields = _differences(slow.result(), expected)
    _require(not fields, f"compiled and uncompiled results differ in {fields}", seating, len(actions))


def check_narration(setup: Setup, seating: Seating) -> None:
    """The game can be told, and the telling ends as the game did."""
    actions, expected = setup.kernel().record(setup, seating)
    _, result = narrate(setup, seating, actions)
    fields = _differences(result, expected)
    _require(not fields, f"the told game ends with another {fields}", seating, len(actions))
