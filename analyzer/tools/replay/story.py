"""Tells one game: in full, or in a page."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from analyzer.answer import Answer
from analyzer.engine.executor import Executor, explaining_errors, interruptibly
from analyzer.engine.runner import Runner
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import meta_of
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import title_of
from analyzer.experiment.provenance import stand_in_line
from analyzer.inputs.settings import PathLike
from analyzer.render import numbers
from analyzer.render.progress import Reporter
from analyzer.render.view import Chart, Listing, Story, View
from analyzer.tools.replay.cards import Glossary
from analyzer.tools.replay.turning import Swings
from sims.core import NOBODY, WHOLE_WIN, Game
from sims.core.narration import NarrationError, narrate
from sims.core.records import boxed

if TYPE_CHECKING:
    from analyzer.render.plots import Plot


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Replay(Answer):
    """Its chart takes thousands of games to fit, so it is made only when it is asked for."""

    chart: Callable[[], Chart]

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Answer)}

    def plot(self, path: PathLike | None = None, top: int | None = None) -> Plot:
        return replace(Answer(**self._fields()), view=replace(self.view, charts=[self.chart()])).plot(path, top)

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, tuple(self._fields().values())


def _final(variant: Variant, seating: Any, result: Any) -> list[dict[str, Any]]:
    game, seats = variant.game, []
    for seat in range(variant.book.players):
        entry: dict[str, Any] = {"seat": seat + 1, "bot": variant.bots[seating.bots[seat]].label}
        if game.role is not None and seating.roles[seat] != NOBODY:
            entry[game.role.name] = variant.book.ids(game.role.table)[seating.roles[seat]]
        if game.sides is not None:
            entry["side"] = game.sides.ids[result.side[seat]]
        if game.scored:
            entry["score"] = int(result.score[seat]) if result.finished else None
        seats.append(entry | {"win": float(result.win[seat]) / WHOLE_WIN})
    return seats


def _ending(game: Game, final: list[dict[str, Any]], result: Any) -> str:
    if not result.finished:
        return f"The game was stopped unfinished after {result.decisions:,} decisions. Nobody wins it."
    length = f"after {result.length} {game.length_unit}"
    if game.cooperative or len(final) == 1:
        return f"The {'team' if game.cooperative else 'player'} {'wins' if final[0]['win'] else 'loses'} {length}."
    winners = [seat for seat in final if seat["win"]]
    if not winners:
        return f"Nobody wins: the game ends {length}."
    if game.sides is not None:
        sides = dict.fromkeys(game.sides.names[result.side[seat["seat"] - 1]] for seat in winners)
        seats = f"seat{'s' * (len(winners) > 1)} {numbers.joined([str(seat['seat']) for seat in winners])}"
        return f"The win goes to {numbers.joined(list(sides))} ({seats}) {length}."
    names = numbers.joined([str(seat["seat"]) for seat in winners])
    score = f", with a score of {winners[0]['score']}" if game.scored and winners else ""
    return (
        f"Seat {names} wins {length}{score}." if len(winners) == 1 else f"Seats {names} share the win {length}{score}."
    )


def told(experiment: Experiment, variant: Variant, index: int, short: bool) -> Answer:
    game, seating = variant.game, variant.schedule.seating(index)
    experiment.runner.prepare(variant)
    kernel = variant.setup.kernel(experiment.settings.compiled)
    with explaining_errors(game) if kernel.compiled else nullcontext():
        actions, _ = interruptibly(lambda: kernel.record(variant.setup, seating))
    try:
        events, result = narrate(variant.setup, seating, actions)
    except NarrationError as error:
        raise InputError(f"{game.title} cannot be told. {error}") from None
    final = _final(variant, seating, result)
    meta = meta_of(experiment, variant, 1) | {"games": 1, "unfinished": int(not result.finished), "index": index}
    meta["decisions"] = len(actions)
    cells = [
        ["" if value is None else f"{value:g}" if key == "win" else str(value) for key, value in seat.items()]
        for seat in final
    ]
    ending = Listing("The end", list(map(title_of, final[0])), cells)
    details = f"{numbers.counted(meta['players'], 'player')} · seed {meta['seed']}"
    findings, extras = [_ending(game, final, result)], {"final": final}
    recorded, settings = (boxed(seating), np.array(actions, np.int64), result), experiment.settings

    @cache
    def swings() -> Swings:
        with (
            closing(Reporter(settings.progress)) as reporter,
            closing(Runner(Executor(settings.jobs, settings.compiled), reporter)) as runner,
        ):
            return Swings.of(replace(experiment, runner=runner), variant, recorded, events)

    lines = Glossary(variant).explained(swings().story(events) if short else events, headings=not short)
    tables: list[Listing | Story] = [Story([(each.heading, each.text) for each in lines]), ending]
    if short:
        tables.insert(0, swings().listing(events))
        findings, extras = findings + swings().findings(), extras | swings().extras()
    return Replay(
        meta,
        [*findings, *stand_in_line(variant.rules)],
        View(f"{game.title}: game {index}", details, tables),
        [(each.move, each.seat, each.text) for each in lines],
        ("move", "seat", "text"),
        "events",
        extras,
        chart=lambda: swings().chart(),
    )
