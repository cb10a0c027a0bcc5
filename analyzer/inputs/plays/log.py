"""Real plays of one game, with all that could name a person taken out."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerResult:
    """Each is None where the log does not say."""

    score: float | None = None
    seat: int | None = None
    """From 1."""
    role: str | None = None
    """The id of a character, pet or the like."""
    win: float | None = None
    """1, 0, or 1/k for a shared win. In a team, everybody has the team's result."""


@dataclass(frozen=True)
class Play:
    players: int
    results: tuple[PlayerResult, ...]
    """One for each player, in no particular order."""
    length: int | None = None
    """In the game's `length_unit`."""
    team_won: bool | None = None
    """Only for a cooperative game or a solo play."""

    @property
    def winning_score(self) -> float | None:
        return max((each.score for each in self.results if each.win and each.score is not None), default=None)


@dataclass(frozen=True)
class Log:
    plays: tuple[Play, ...]
    left_out: dict[str, int]
    """How many records were left out for each reason."""
    notes: tuple[str, ...] = ()
    """For the user, on how the files were read."""
