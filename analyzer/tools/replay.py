"""What happened in that game?"""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from analyzer.answer import Answer
from analyzer.engine.executor import explaining_errors, interruptibly
from analyzer.engine.variant import Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment.answering import experiment_on, meta_of, warn
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.provenance import stand_in_line
from analyzer.inputs.catalog import GameName, find_game, installed_game, installed_names
from analyzer.inputs.names import match
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import MOST_GAMES, Options, PathLike, whole
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, Story, View
from analyzer.store import layout, parts
from analyzer.store.identity import Identity, code_change, differences, identity_of, variant_from
from analyzer.store.layout import Manifest
from analyzer.store.parts import Part
from sims.core import NOBODY, WHOLE_WIN, Game
from sims.core.narration import NarrationError, narrate

if TYPE_CHECKING:
    import pandas as pd

_SETTLED_BY_THE_RUN = ("players", "bot", "with_", "without", "seed", "set", "rules", "by")


def replay(
    game: GameName | None = None,
    index: int = 0,
    by: str | None = None,
    from_: PathLike | None = None,
    variant: str | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Tells game number `index`, from 0, of the `run` or `balance` that has these options, or of a saved run."""
    number = whole("--index", index, 0, MOST_GAMES)
    if from_ is not None:
        return _from_saved_run(game, user_path(from_), variant, number, {**options, "by": by})
    if game is None or variant is not None:
        raise InputError("Name the game, or a saved run with --from DIR. --variant goes only with --from.")
    with experiment_on(game, options) as experiment:
        warn(experiment)
        return told(experiment, Factor.named(experiment, by).variant(), number)


def _game_of(folder: Path, manifest: Manifest, given: GameName | None) -> Game:
    if given is None and manifest.game not in installed_names():
        command = command_line(["playtest", "replay", "FOLDER", "--from", str(folder)])
        raise InputError(f"{folder} holds games of {quoted(manifest.game)}. Name that game's folder: {command}")
    game = installed_game(manifest.game) if given is None else find_game(given)
    if game.name != manifest.game:
        raise InputError(f"{folder} holds games of {manifest.game}, not of {game.name}.")
    return game


def _saved_game(folder: Path, manifest: Manifest, number: int, games_per_deal: int, index: int) -> pd.DataFrame:
    """The rows of one game of variant `number`."""
    present = parts.parts_in(folder)
    missing = parts.missing_parts(folder, manifest, present)

    def holding(among: list[Part]) -> list[Part]:
        return [part for part in among if part.variant == number and part.first <= index // games_per_deal < part.end]

    if not holding(present + missing):
        count = max((part.end for part in present + missing if part.variant == number), default=0) * games_per_deal
        label = manifest.variants[number]
        raise InputError(f"There is no game {index}: the variant {label} has {count:,} games, numbered from 0.")
    return parts.read_parts(folder, holding(present), holding(missing)).query(f"index == {index}")


def _ends_alike(saved: pd.DataFrame, answer: Answer) -> bool:
    final = answer.extras["final"]
    return bool(
        saved["score"].dropna().tolist() == [seat["score"] for seat in final if seat.get("score") is not None]
        and saved["win"].tolist() == [seat["win"] for seat in final]
        and (saved["decisions"] == answer.meta["decisions"]).all()
    )


def _from_saved_run(
    game: GameName | None, folder: Path, label: str | None, index: int, options: dict[str, Any]
) -> Answer:
    manifest = layout.read_manifest(folder)
    for name in (name for name in _SETTLED_BY_THE_RUN if options.get(name) is not None):
        raise InputError(f"A saved run holds its own options, so --{name.rstrip('_')} cannot go with --from.")
    found, labels = _game_of(folder, manifest, game), manifest.variants
    number = 0 if label is None else labels.index(label if label in labels else match("variant", label, labels))
    path, change = layout.identity_path(folder, number), code_change(manifest, found)
    identity = layout.read_json(path, Identity)
    saved = _saved_game(folder, manifest, number, identity.schedule.games_per_deal, index)
    advice = "Replay it with the code that saved it. analyzer.load still opens the run."
    try:
        variant = variant_from(found, labels[number], identity)
    except InputError as error:
        if change:
            raise InputError(f"Cannot replay from {folder}. {change} Its rules no longer fit. {advice}") from None
        raise InputError(f"The saved run is damaged: {path} cannot be played. {error}") from None
    if not change and differences(identity, identity_of(variant)):
        change = f"Either data that the code of {found.title} reads for itself, or {path}, has changed since."
    del options["by"]
    with experiment_on(found, options | {"seed": variant.schedule.seed}) as experiment:
        answer = told(experiment, variant, index)
    if not _ends_alike(saved, answer):
        cause = change or f"{path} may have been edited."
        raise InputError(f"Game {index} of {folder} now ends otherwise than it did. {cause} {advice}")
    if change:
        answer.findings.append(f"Caution: this game ends as the saved one did, but its moves may differ. {change}")
    return answer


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


def told(experiment: Experiment, variant: Variant, index: int) -> Answer:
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
    view = View(f"{game.title}: game {index}", details, [Story([(each.heading, each.text) for each in events]), ending])
    findings = [_ending(game, final, result), *stand_in_line(variant.rules)]
    rows = [(event.move, event.seat, event.text) for event in events]
    return Answer(meta, findings, view, rows, ("move", "seat", "text"), "events", {"final": final})
