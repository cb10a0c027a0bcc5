"""What happened in that game?"""

from __future__ import annotations

from typing import Any, Unpack

from analyzer.answer import Answer
from analyzer.engine.variant import Variant
from analyzer.inputs.settings import MOST_GAMES, Options, whole
from analyzer.questions.ask import asking_about, meta_of, stand_in_line, warn
from analyzer.questions.asking import Asking
from analyzer.questions.factors import Factor, title_of
from analyzer.render import numbers
from analyzer.render.view import Listing, Story, View
from sims.core import NOBODY, WHOLE_WIN, Game
from sims.core.narration import narrate


def replay(game: str | Game, index: int = 0, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Tells game number `index`, from 0, of the `run` (or with `by`, the `balance`) that has these options."""
    number = whole("--index", index, 0, MOST_GAMES)
    with asking_about(game, options) as asking:
        warn(asking)
        return told(asking, Factor.named(asking, by).variant(), number)


def _final(variant: Variant, seating: Any, result: Any) -> list[dict[str, Any]]:
    game, seats = variant.game, []
    for seat in range(variant.book.players):
        entry: dict[str, Any] = {"seat": seat + 1, "bot": variant.bots[seating.bots[seat]].label}
        if game.role is not None and seating.roles[seat] != NOBODY:
            entry[game.role.name] = variant.book.ids(game.role.table)[seating.roles[seat]]
        if game.scored:
            entry["score"] = int(result.score[seat]) if result.finished else None
        seats.append(entry | {"win": int(result.win[seat]) / WHOLE_WIN})
    return seats


def _ending(game: Game, final: list[dict[str, Any]], result: Any) -> str:
    if not result.finished:
        return f"The game was stopped unfinished after {result.decisions:,} decisions. Nobody wins it."
    length = f"after {result.length} {game.length_unit}"
    if game.cooperative or len(final) == 1:
        return f"The {'team' if game.cooperative else 'player'} {'wins' if final[0]['win'] else 'loses'} {length}."
    winners = [seat for seat in final if seat["win"]]
    names = numbers.joined([str(seat["seat"]) for seat in winners])
    score = f", with a score of {winners[0]['score']}" if game.scored and winners else ""
    return (
        f"Seat {names} wins {length}{score}." if len(winners) == 1 else f"Seats {names} share the win {length}{score}."
    )


def told(asking: Asking, variant: Variant, index: int) -> Answer:
    game, seating = variant.game, variant.schedule.seating(index)
    asking.runner.prepare(variant)
    actions, _ = variant.setup.kernel().record(variant.setup, seating)
    events, result = narrate(variant.setup, seating, actions)
    final = _final(variant, seating, result)
    meta = meta_of(asking, variant, 1) | {"games": 1, "unfinished": int(not result.finished), "index": index}
    cells = [
        ["" if value is None else f"{value:g}" if key == "win" else str(value) for key, value in seat.items()]
        for seat in final
    ]
    ending = Listing("The end", list(map(title_of, final[0])), cells)
    details = f"{numbers.counted(meta['players'], 'player')} · seed {meta['seed']}"
    view = View(f"{game.title}: game {index}", details, [Story([(each.heading, each.text) for each in events]), ending])
    findings = [_ending(game, final, result), *stand_in_line(variant.rules)]
    rows = [(event.move, event.seat, event.text) for event in events]
    return Answer(meta, findings, view, rows, ("move", "seat", "text"), "events", {"final": final})
