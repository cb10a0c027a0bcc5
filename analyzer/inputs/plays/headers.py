"""What the headers of a score sheet mean."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from analyzer.inputs.plays.records import plain
from sims.core import Game

_OF_A_PLAYER = {
    "name": "player|player name|name|who",
    "score": "(final |total )?(scores?|points|pts|vps?|victory points)",
    "total": "total",
    "seat": "seat|seat (no|number|order)|(turn|play|player) order|order|start(ing)? position",
    "role": "characters?|roles?",
    "won": "won|win|winners?|result|outcome|victory|w l|win loss|won lost",
    "place": "place|rank|placing",
}
_OF_A_PLAY = {
    "id": "(game|play|match) ?(no|nr|num|number|id|#)|play|match|index",
    "game": "game",
    "title": "title|game (name|title)|board ?game",
    "date": "date|date played|played on|when|timestamp",
    "count": "players|player count|(#|no|num|number)( of)? players",
    "finished": "finished|completed?",
    "incomplete": "unfinished|incomplete|abandoned",
    "minutes": "length|game length",
}
_PLAYER_NUMBER = re.compile(r"\b(p|player|seat) ?([1-9])\b|(?<![0-9])([1-9])$")


class Heading(NamedTuple):
    field: str
    player: int = 0
    """The number in a header such as "P2 score", and otherwise 0."""


@lru_cache(maxsize=4096)
def heading_of(game: Game, header: str) -> Heading | None:
    words = " ".join(re.findall(r"[^\W_]+|#", plain(header[:100])))
    of_a_player = dict(_OF_A_PLAYER)
    if game.role is not None:
        of_a_player["role"] += f"|(starting )?{re.escape(game.role.name)}s?"
    unit = re.escape(game.length_unit.removesuffix("s"))
    of_a_play = {"length": f"(length (in )?|(#|no|number) of )?{unit}s( played| survived)?"} | _OF_A_PLAY
    number, fields = 0, of_a_play | of_a_player
    if found := _PLAYER_NUMBER.search(words):
        number, fields = int(found[2] or found[3]), of_a_player
        words = (words[: found.start()] + words[found.end() :]).strip()
        if not words and found[1]:
            return Heading("name", number)
    return next((Heading(field, number) for field, pattern in fields.items() if re.fullmatch(pattern, words)), None)
