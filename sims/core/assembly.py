"""Checks a game's declaration, and works out all that follows from it."""

from __future__ import annotations

import hashlib
import linecache
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sims.core.compile.fingerprint import source_hash
from sims.core.features import looking_bot
from sims.core.jit import is_jitted
from sims.core.model import Model, all_together, each_alone
from sims.core.packing import packed, record_of
from sims.core.play import MAX_PLAYERS, MAX_SEATS, BaseBot, BaseState
from sims.core.policy import choosing_by
from sims.core.records import Record, dtype_of, extended
from sims.core.redrawing import redraw_of
from sims.core.results import BaseResult, award_highest, widened
from sims.core.rulebook import BaseOptions, BaseRules
from sims.core.secrets import secrets_of
from sims.core.sides import Sided, with_sides
from sims.core.simultaneous import Sealed, with_sealed_choices
from sims.core.skill import RankedMove, ranked_by_asking, ranked_by_value

if TYPE_CHECKING:
    from sims.core.game import Game

PLAY_FUNCTIONS = (
    "setup", "legal_actions", "apply", "choose", "redraw", "report", "evaluate", "clock", "candidates", "kind_of",
)  # fmt: skip

# Source is hashed as it is imported. Hashed later, a file edited meanwhile would put old code under a new name.
_CORE_HASH = source_hash(Path(__file__).parent)


def _set(game: Game, **fields: Any) -> None:
    for name, value in fields.items():
        object.__setattr__(game, name, value)


def _check_parts(game: Game) -> None:
    functions = {name: getattr(game, name) for name in PLAY_FUNCTIONS}
    for part, name in (
        (game, "move_value"),
        (game.sides, "side_of"),
        (game.simultaneous, "reveal"),
        (game.simultaneous, "who"),
    ):
        if getattr(part, name, None) is not None:
            functions[name] = getattr(part, name)
    for name, function in functions.items():
        if not is_jitted(function):
            raise TypeError(f"the function given as {name} must be marked with @jit")
    for name, base in (("state", BaseState), ("rules", Record), ("bot", BaseBot), ("result", BaseResult)):
        if not issubclass(getattr(game, name), base):
            raise TypeError(f"the class given as {name} must extend {base.__name__}")
        dtype_of(getattr(game, name))


def _check_seats(game: Game) -> None:
    if not game.players or game.players[0] < 1 or game.players[-1] > MAX_SEATS:
        raise ValueError(f"players must be a range within 1 to {MAX_SEATS}")
    most, source = game.players[-1], game.apply.__code__.co_filename
    too_few = most > game.apply.__globals__.get("MAX_PLAYERS", MAX_SEATS)
    if too_few and any("MAX_PLAYERS" in line for line in linecache.getlines(source)):
        raise ValueError(
            f"the game takes {most} players, but MAX_PLAYERS is too few. Write MAX_SEATS, which is {MAX_SEATS}, "
            "wherever it says MAX_PLAYERS"
        )
    for secret in game.secrets:
        if secret.by_seat and len(secret.words) < most:
            raise ValueError(f"the first index of {secret.name} is a seat, but it has no room for {most} players")
    if game.sides and game.cooperative:
        raise ValueError("a cooperative game has no sides: give either sides or cooperative")
    if game.sides and game.role and game.role.name == "side":
        raise ValueError('in a game with sides, the role cannot be called "side" too')
    if game.lowest_wins and game.report_calls(award_highest):
        raise ValueError("report calls both award_highest and award_lowest. Call only one of them")


def _model(game: Game, ranked_move: RankedMove) -> Model:
    functions = {name: getattr(game, name) for name in PLAY_FUNCTIONS}
    functions["redraw"] = redraw_of(game.secrets, game.redraw)
    model = Model(
        **functions,
        ranked_move=ranked_move,
        apply_alone=game.apply,
        cooperative=bool(game.cooperative),
        lowest_wins=game.lowest_wins,
        side_of=all_together if game.cooperative else each_alone,
    )
    model = with_sides(model, game.sides) if game.sides else model
    return with_sealed_choices(model, game.simultaneous) if game.simultaneous else model


def assemble(game: Game) -> None:
    """Fills in the fields that the author left out, and those that only the core gives."""
    if issubclass(game.rules, BaseRules):
        if game.pack is not None or game.tables or game.options not in (BaseOptions, game.rules):
            raise TypeError(f"{game.rules.__name__} holds the options and tables: give no options, tables or pack")
        record = record_of(game.rules)
        _set(
            game,
            options=game.rules,
            tables=tuple(game.rules.tables().values()),
            rules=record,
            pack=partial(packed, record),
        )
    _check_parts(game)
    _set(game, secrets=tuple(secrets_of(game.state, game.rules)))
    _check_seats(game)
    ranked_move = ranked_by_asking(game.choose)
    if game.move_value is not None and not game.has_heuristic:
        _set(game, choose=choosing_by(game.move_value))
        ranked_move = ranked_by_value(game.move_value)
    result = widened(game.result) if game.seats > MAX_PLAYERS else game.result
    folder = Path(game.apply.__code__.co_filename).resolve().parent if game.folder == Path() else game.folder
    name = game.name or re.sub(r"[\W_]+", "-", folder.name.lower())
    _set(
        game,
        folder=folder,
        name=name,
        title=game.title or name.replace("-", " ").title(),
        default_players=game.default_players or game.players[-1],
        source_hash=hashlib.sha256((_CORE_HASH + source_hash(folder)).encode()).hexdigest(),
        model=_model(game, ranked_move),
        state=extended(game.state, Sealed) if game.simultaneous else game.state,
        result=extended(result, Sided) if game.sides else result,
    )
    if game.features is not None or (game.has_evaluate and not game.has_heuristic):
        _set(game, **looking_bot(game))
