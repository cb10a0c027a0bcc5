"""Checks that every game must pass. Each takes one seating, and raises `NonconformingError` with the move at fault.

A check that may have nothing to work on returns why it could not test this game in full, or None if it did.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.core import peeking
from sims.core.kernel import NO_TRACE, Match, Setup
from sims.core.narration import NarrationError, narrate
from sims.core.play import Seating
from sims.core.results import WHOLE_WIN


class NonconformingError(AssertionError):
    def __init__(self, fault: str, key: int, move: int) -> None:
        super().__init__(f"{fault} (key {key}, move {move})")
        self.fault, self.move = fault, int(move)


class IgnoredMovesError(NonconformingError):
    """The bot's choice is legal, but not among the moves that it was given. The game can be played all the same."""


def _require(holds: bool, fault: str, seating: Seating, move: int) -> None:
    if not holds:
        raise NonconformingError(fault, seating.key, move)


def _differences(first: Any, second: Any) -> str:
    return ", ".join(peeking.differing(first, second))


def _decisions(match: Match) -> Iterator[int]:
    """Stops before each decision of a match, then lets its bot play."""
    while match.running:
        yield match.decisions + 1
        match.apply(match.decide())


def _is_random(match: Match) -> bool:
    return bool(match.bots[match.state.to_move].slip >= 1)


def wins_add_up(setup: Setup, results: NDArray[Any]) -> NDArray[np.bool_]:
    """For each game, whether it hands out one win, or to a team or a lone player all or nothing.

    The core shares out the win among sides. A game that calls `award_nobody` may hand out none.
    """
    players = setup.book.players
    wins = results["win"][:, :players]
    if setup.game.cooperative or players == 1:
        return np.asarray((wins == wins[:, :1]).all(axis=1) & np.isin(wins[:, 0], (0, WHOLE_WIN)))
    whole = wins.any(axis=1) if setup.game.sides else np.abs(wins.sum(axis=1) - WHOLE_WIN) < 1e-9
    return np.asarray((whole & (wins >= 0).all(axis=1)) | (setup.game.may_go_unwon & ~wins.any(axis=1)))


def check_results(setup: Setup, seatings: NDArray[Any], trace: NDArray[np.int64] = NO_TRACE) -> None:
    """Every game ends, and its wins add up."""
    results = setup.kernel().play(setup, seatings, trace=trace)
    sound = wins_add_up(setup, results)
    unwon = "" if results["win"][np.argmin(sound)].any() else ": nobody wins. If that can happen, call award_nobody"
    for holds, fault in ((results["finished"], "the game does not end"), (sound, f"the wins do not add up{unwon}")):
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


def check_second_choices(setup: Setup, seating: Seating) -> str | None:
    """`skill` and the search ask a bot for its next best move, and the search seats fresh bots in mid-game."""
    match = Match(setup, seating, compiled=True)
    untested: str | None = "The bot plays at random"
    ignored_at = 0
    for move in _decisions(match):
        clone, legal = match.copy(), match.legal_actions()
        best = clone.decide()
        if untested and not _is_random(match):
            untested = None if len(legal) > 2 else "Only play without memory was tested: no decision had three moves"
        if len(legal) > 2:
            others = [action for action in legal if action != best]
            if match.copy().decide(others) not in others:
                ignored_at = ignored_at or move
        seat = match.state.to_move
        clone.bots[seat] = setup.bots[seating.bots[seat]]
        _require(clone.decide() in legal, "a bot without its memory chooses an illegal action", seating, move)
    if ignored_at:
        fault = "choose picks a move that it was not given, so `skill` and `search` take a random one in its place"
        raise IgnoredMovesError(fault, seating.key, ignored_at)
    return untested


def check_components(setup: Setup, seating: Seating) -> str | None:
    """No component is lost or made, in play or by a redraw."""
    match, count = Match(setup, seating, compiled=True), setup.game.audit
    if count is None:
        return "The game has no `audit`, the function that names what a state has lost or gained"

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
    return None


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


def check_no_peeking(setup: Setup, seating: Seating) -> str | None:
    """With all that the mover cannot see drawn again, and another chance key, it has the same moves and choice."""
    match = Match(setup, seating, compiled=True)
    redrawn = chose = False
    fixed = peeking.unchanged_pools(match, match)
    while match.running:
        before, clone = match.copy(), peeking.redrawn(match, seating.key)
        action = match.decide()
        fault = peeking.peek(before, clone, action)
        _require(not fault, fault, seating, match.decisions + 1)
        fixed &= peeking.unchanged_pools(match, clone)
        if not chose and _differences(clone.state, match.state) != "chance":
            redrawn, chose = True, len(match.legal_actions()) > 1 and not _is_random(match)
        match.apply(action)
    if fixed:
        return (
            f"No redraw changed the secret in {min(fixed)}, so bots can work it out and are not caught. Give it the "
            "same `pool` as the cards that it could be, or the range that it is `rolled` from"
        )
    if chose:
        return None
    if redrawn:
        return "Only the legal actions were tested: no heuristic chose a move while something was hidden"
    cause = "`redraw` changed nothing" if setup.game.has_redraw else "the game has no `redraw`"
    return (
        f"Only luck still to come was tested: {cause}, so a bot that reads a hand or a face-down card would not be "
        "caught. If the state holds no such secret, that is all there is to test"
    )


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


def check_narration(setup: Setup, seating: Seating) -> str | None:
    """The game can be told, and the telling ends as the game did."""
    actions, expected = setup.kernel().record(setup, seating)
    try:
        events, result = narrate(setup, seating, actions)
    except NarrationError as error:
        raise NonconformingError(str(error), seating.key, error.move) from error
    fields = _differences(result, expected)
    _require(not fields, f"the told game ends with another {fields}", seating, len(actions))
    return None if any(event.told for event in events) else "The rules never call `tell`"
