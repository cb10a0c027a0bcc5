"""Reads a page of BoardGameGeek's `xmlapi2/plays`."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from analyzer.errors import InputError
from analyzer.inputs.plays.records import IGNORED, INCOMPLETE, NO_PLAYERS, PlayerRecord, Record, Records


def _record(play: Element) -> Record:
    """One record is one play, whatever its `quantity`: it has only one result. Its `length` is in minutes."""
    item = play.find("item")
    title = "?" if item is None else item.get("name") or "?"
    players = [
        PlayerRecord(
            each.get("score", ""), each.get("startposition", ""), each.get("color", ""), each.get("win") == "1" or None
        )
        for each in play.iterfind("players/player")
    ]
    reasons = {
        INCOMPLETE: play.get("incomplete") == "1",
        IGNORED: play.get("nowinstats") == "1",
        NO_PLAYERS: not players,
    }
    left_out = next((reason for reason, holds in reasons.items() if holds), "")
    return Record("xml", (play.get("id"), play.get("date"), title), title, players, left_out=left_out)


def read_bgg(text: str) -> Records:
    try:
        root = fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError("it defines XML entities, which no export of BoardGameGeek does") from None
    except ParseError as error:
        raise InputError(f"it is not valid XML, from line {error.position[0]} on. Download it again") from None
    if root.tag != "plays":
        raise InputError("it holds no plays: it is an error page, or not from BoardGameGeek. Download it again")
    return Records([_record(play) for play in root.iterfind("play")])
