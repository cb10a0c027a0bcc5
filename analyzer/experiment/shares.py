"""Fair shares in a game with sides."""

from __future__ import annotations

from typing import Any

from analyzer.engine.tally import Tally
from analyzer.errors import InputError
from sims.core import Game, RuleBook


def declared_shares(game: Game, book: RuleBook[Any]) -> list[float] | None:
    try:
        return None if game.sides is None else game.sides.declared(book)
    except (ValueError, LookupError) as error:
        raise InputError(f"The sides of {game.title} have no fair shares at {book.players} players: {error}.") from None


def fair_share(tally: Tally, declared: list[float] | None, kind: str, level: int) -> float:
    """Of a seat, a role or a side, among the games that somebody won.

    One that is always on the same side has that side's share. One that changes sides is held to what those sides
    really win, so that it is not blamed for a fault of theirs.
    """
    held = tally.sides_of(kind, level)
    if len(held) > 1:
        return (
            sum(count * tally.side_rate(side) for side, count in sorted(held.items()))
            / sum(held.values())
            / (tally.won or 1)
        )
    if declared is None or not held:
        return 1 / len(tally.sides_in_play)
    return declared[min(held)]
