"""Plays a few games at random and uncompiled, and follows the author's code line by line."""

from __future__ import annotations

import io
import linecache
import re
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from random import Random
from types import FrameType
from typing import Any

from sims.core.kernel import Match, Setup
from sims.core.mistakes.luck import LUCK, Draws
from sims.core.mistakes.source import Mistake, Place, Source
from sims.core.mistakes.watched import WatchedMatch
from sims.core.play import Seating

_MOST_TURNS_OF_A_LOOP = 10_000
_MOST_LINES_IN_A_MOVE = 100_000
_DECK = re.compile(r"deck|draw_pile")
_MINUS_IN_INDEX = re.compile(r"\[[^\]]*-")


class _GiveUpError(Exception):
    pass


class _Trial:
    def __init__(self, source: Source) -> None:
        self.source, self.draws = source, Draws()
        self.found: list[Mistake] = []
        self.lines = 0
        self.last = source.place_of(source.game.apply)
        self.visits: Counter[Place] = Counter()
        """Those of the present step, as is `writes`."""
        self.writes: dict[str, Place] = {}
        self.lines_before = 0
        self.movers: set[int] = set()
        self.longest = self.finished = self.won = 0

    def add(self, kind: str, place: Place, advice: str, certain: bool = True) -> None:
        self.found.append(Mistake(kind, place, advice, certain))

    def wrote(self, record: str, field: str) -> None:
        self.writes[f"{record}.{field}"] = self.last

    def strayed(self, field: str, index: int, rows: int, frame: FrameType) -> None:
        place = Place(frame.f_code.co_filename, frame.f_lineno)
        if not self.source.owns(place.file):
            return
        if index >= 0:
            advice = f"this reads {field} of row {index}, but its table has only the rows 0 to {rows - 1}."
            self.add("past the table", place, advice, certain=False)
        elif not _MINUS_IN_INDEX.search(linecache.getline(*place)):
            advice = (
                f"an index of {field} is -1, which stands for its last entry. An empty deck gives NOTHING, and that "
                "is -1, as is NOBODY: test for them first."
            )
            self.add("index of nothing", place, advice, certain=False)

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        if code in LUCK and caller is not None and self.source.owns(caller.f_code.co_filename):
            self.draws.note(code, frame.f_locals, Place(caller.f_code.co_filename, caller.f_lineno))
        return self.on_line if self.source.owns(code.co_filename) else None

    def on_line(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if event == "line":
            self.last = place = Place(frame.f_code.co_filename, frame.f_lineno)
            self.lines += 1
            self.visits[place] += 1
            if self.visits[place] == _MOST_TURNS_OF_A_LOOP and linecache.getline(*place).lstrip().startswith("while"):
                self.add("endless loop", place, "this loop seems never to end.", certain=False)
                raise _GiveUpError
            if self.lines - self.lines_before > _MOST_LINES_IN_A_MOVE:
                raise _GiveUpError
        return self.on_line

    @contextmanager
    def step(self, match: Match) -> Iterator[None]:
        self.visits, self.writes, self.lines_before = Counter(), {}, self.lines
        usual = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(usual)
        if match.rules.tobytes() != match.setup.rules.tobytes():
            place = next((place for field, place in self.writes.items() if field.startswith("rules.")), self.last)
            advice = "this changes the rules, which all games share. Keep what changes in play in the state."
            self.add("changed rules", place, advice)
            raise _GiveUpError

    def move(self, match: Match, choices: Random) -> None:
        state, game = match.state, self.source.game
        if not 0 <= state.to_move < state.player_count:
            advice = (
                f"to_move is now {state.to_move}, but the seats are 0 to {state.player_count - 1}. To go round the "
                "table, write (seat + 1) % state.player_count."
            )
            self.add("no such seat", self.writes.get("state.to_move", self.last), advice)
            raise _GiveUpError
        before = state.tobytes()
        self.movers.add(int(state.to_move))
        with self.step(match):
            legal = match.legal_actions()
        if state.tobytes() != before:
            advice = "this changes the state while the legal actions are listed. Only setup and apply may change it."
            self.add("listing changes", next(iter(self.writes.values()), self.last), advice)
        if not legal:
            advice = (
                f"at move {match.decisions + 1} of a game, this offers no action. Call offer(moves, action) at least "
                "once, if only for a pass; or end the game before then."
            )
            self.add("no action", self.source.place_of(game.legal_actions), advice)
            raise _GiveUpError
        action, before = choices.choice(legal), state.tobytes()
        with self.step(match):
            match.apply(action)
        if state.tobytes() == before:
            advice = (
                f"action {action} ends here, and has changed nothing, so the same seat is asked the same again. Even a "
                "pass must move to_move on."
            )
            self.add("idle action", self.last, advice)
            raise _GiveUpError

    def play(self, setup: Setup, seating: Seating, most_lines: int) -> None:
        match, choices = WatchedMatch(setup, seating, self), Random(int(seating.key))
        self.draws.next_game()
        most_lines += self.lines
        with self.step(match):
            match.begin()
        while match.running and self.lines < most_lines:
            self.move(match, choices)
            self.longest = max(self.longest, match.decisions if setup.book.players > 1 else 0)
        if match.state.over:
            with self.step(match):
                self.won += bool(match.result().win.any())
            self.finished += 1

    def failed(self, error: Exception) -> None:
        frames = (Place(frame.filename, frame.lineno or 1) for frame in traceback.extract_tb(error.__traceback__))
        place = next((place for place in reversed(list(frames)) if self.source.owns(place.file)), self.last)
        sizes = re.search(r"index (-?\d+) is out of bounds for axis \d+ with size (\d+)", str(error))
        if sizes:
            advice = f"the index {sizes[1]} is out of range: this array has only the entries 0 to {int(sizes[2]) - 1}."
            self.add("out of range", place, advice)
        elif isinstance(error, ZeroDivisionError) or "divide by zero" in str(error):
            self.add("division by zero", place, "this divides by zero.")
        elif isinstance(error, TypeError) and "NoneType" in str(error):
            self.add("none", place, "a value here is None. Does a function that it calls lack a return on some path?")

    def overall(self) -> Iterator[Mistake]:
        source, game = self.source, self.source.game
        if self.longest > 1 and self.movers == {0} and not source.sets("to_move"):
            advice = "only one seat ever moves. Pass the turn on: state.to_move = (seat + 1) % state.player_count."
            yield Mistake("one mover", source.place_of(game.apply), advice, certain=not game.cooperative)
        awards = any("win" in function.__code__.co_names for function in source.reached_from(game.report))
        if self.finished and not self.won and not awards:
            advice = "nobody ever wins. Once the scores are set, call award_highest(result, state.player_count)."
            yield Mistake("no winner", source.place_of(game.report), advice)
        decks = [(place, name) for place, _, name in source.state_fields if _DECK.search(name)]
        if decks and not any("chance" in function.__code__.co_names for function, _ in source.functions):
            advice = f"{decks[0][1]} is never shuffled: nothing uses the game's luck. Deal with draw_card or top_card."
            yield Mistake("no luck", decks[0][0], advice, certain=False)


def play_for_mistakes(setups: Iterable[tuple[Setup, Iterable[Seating]]], most_lines: int) -> tuple[list[Mistake], int]:
    """The first mistake of each kind on each line, and the games that were played, each for `most_lines` at most.

    An error that compiling would report, or another check, is passed over.
    """
    trial, games = None, 0
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        warnings.filterwarnings("error", "divide by zero.*(floor_divide|remainder|scalar divide)")
        for setup, seatings in setups:
            trial = trial or _Trial(Source(setup.game))
            try:
                for seating in seatings:
                    trial.play(setup, seating, most_lines)
                    games += 1
            except Exception as error:
                trial.failed(error)
                break
    found = [] if trial is None else [*trial.found, *trial.draws.mistakes(), *trial.overall()]
    return list({(mistake.kind, mistake.place): mistake for mistake in reversed(found)}.values())[::-1], games
