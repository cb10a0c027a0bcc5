"""Reads an export of the app BG Stats. Its people and places are never looked at."""

from __future__ import annotations

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from analyzer.errors import InputError
from analyzer.inputs.plays.records import IGNORED, NO_PLAYERS, PlayerRecord, Record, Records, number_of
from sims.core import Game


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


class _Game(_Part):
    id: str
    name: str | None = None


class _Score(_Part):
    score: str | None = None
    winner: bool | None = None
    role: str | None = None
    start_position: str | None = None
    start_player: bool | None = None


class _Play(_Part):
    uuid: str | None = None
    game_ref_id: str
    play_date: str | None = None
    ignored: bool | None = None
    rounds: str | None = None
    player_scores: Annotated[list[_Score], Field(fail_fast=True)] | None = None


class _Export(_Part):
    games: Annotated[list[_Game], Field(fail_fast=True)]
    plays: Annotated[list[_Play], Field(fail_fast=True)]


def _player(score: _Score) -> PlayerRecord:
    """Neither `seatOrder` nor the order of the list is the order of turns."""
    seat = score.start_position or ("1" if score.start_player else "")
    return PlayerRecord(score.score or "", seat, score.role or "", score.winner or None)


def read_bgstats(game: Game, text: str) -> Records:
    try:
        export = _Export.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, fault["loc"]))
        cause = f"{place}: {fault['msg']}" if place else fault["msg"]
        raise InputError(f"it is not an export of BG Stats ({cause})") from None
    titles = {each.id: each.name for each in export.games}
    return Records(
        [
            Record(
                "json",
                play.uuid or play.model_dump_json(),
                titles.get(play.game_ref_id) or "?",
                [_player(score) for score in play.player_scores or ()],
                length=number_of(play.rounds or "") if game.length_unit == "rounds" else None,
                left_out=IGNORED if play.ignored else "" if play.player_scores else NO_PLAYERS,
            )
            for play in export.plays
        ]
    )
