"""What happened in that game?"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from analyzer.answer import Answer
from analyzer.errors import InputError, quoted
from analyzer.experiment.answering import experiment_on, warn
from analyzer.experiment.factors import Factor
from analyzer.inputs.catalog import GameName, find_game, installed_game, installed_names
from analyzer.inputs.names import match
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import MOST_GAMES, Names, Options, PathLike, names, read_settings, whole
from analyzer.render.shell import command_line
from analyzer.store import layout, parts
from analyzer.store.identity import Identity, code_change, differences, identity_of, variant_from
from analyzer.store.layout import Manifest
from analyzer.store.parts import Part
from analyzer.tools.replay.story import told
from analyzer.tools.replay.where import Where
from sims.core import Game

if TYPE_CHECKING:
    import pandas as pd

_SETTLED_BY_THE_RUN = ("players", "bot", "with_", "without", "seed", "set", "rules", "by")


def replay(
    game: GameName | None = None,
    index: int = 0,
    by: str | None = None,
    from_: PathLike | None = None,
    variant: str | None = None,
    where: Names = None,
    short: bool = False,
    **options: Unpack[Options],
) -> Answer:
    """Tells game number `index`, from 0, of the `run` or `balance` that has these options, or of a saved run.

    With `where`, such as `"winner=2, margin<3"`, it tells the first game from `index` on that fits. `short` tells only
    its turning points. The answer's `plot()` draws the chances of winning through the game.
    """
    start, conditions = whole("--index", index, 0, MOST_GAMES), names(where)
    if from_ is not None:
        answer = _from_saved_run(game, user_path(from_), variant, start, conditions, short, {**options, "by": by})
    elif game is None or variant is not None:
        raise InputError("Name the game, or a saved run with --from DIR. --variant goes only with --from.")
    else:
        answer = _from_options(game, by, start, conditions, short, dict(options))
    if options.get("plot") is not None:
        answer.plot(read_settings({"plot": options["plot"]}).plot)
    return answer


def _from_options(
    game: GameName, by: str | None, start: int, conditions: Sequence[str], short: bool, options: dict[str, Any]
) -> Answer:
    with experiment_on(game, options) as experiment:
        warn(experiment)
        variant = Factor.named(experiment, by).variant()
        where = Where.of(variant, conditions) if conditions else None
        index = start if where is None else where.search(experiment, start)
        answer = told(experiment, variant, index, short)
    if where is not None:
        answer.findings.insert(1, where.finding(start, index))
    return answer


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


def _first_saved(folder: Path, manifest: Manifest, number: int, where: Where, start: int) -> int:
    present = parts.parts_in(folder)
    missing, size = parts.missing_parts(folder, manifest, present), where.variant.schedule.games_per_deal
    for part in sorted(part for part in present + missing if part.variant == number and part.end * size > start):
        table = parts.read_parts(folder, *(([], [part]) if part in missing else ([part], [])))
        if (index := where.first_in(table, start)) is not None:
            return index
    raise InputError(f"No game of {folder} from number {start} on fits --where {quoted(where.text)}.")


def _ends_alike(saved: pd.DataFrame, answer: Answer) -> bool:
    final = answer.extras["final"]
    return bool(
        saved["score"].dropna().tolist() == [seat["score"] for seat in final if seat.get("score") is not None]
        and saved["win"].tolist() == [seat["win"] for seat in final]
        and (saved["decisions"] == answer.meta["decisions"]).all()
    )


def _from_saved_run(
    game: GameName | None,
    folder: Path,
    label: str | None,
    start: int,
    conditions: Sequence[str],
    short: bool,
    options: dict[str, Any],
) -> Answer:
    manifest = layout.read_manifest(folder)
    for name in (name for name in _SETTLED_BY_THE_RUN if options.get(name) is not None):
        raise InputError(f"A saved run holds its own options, so --{name.rstrip('_')} cannot go with --from.")
    found, labels = _game_of(folder, manifest, game), manifest.variants
    number = 0 if label is None else labels.index(label if label in labels else match("variant", label, labels))
    path, change = layout.identity_path(folder, number), code_change(manifest, found)
    identity = layout.read_json(path, Identity)
    saved = _saved_game(folder, manifest, number, identity.schedule.games_per_deal, start)
    advice = "Replay it with the code that saved it. analyzer.load still opens the run."
    try:
        variant = variant_from(found, labels[number], identity)
    except InputError as error:
        if change:
            raise InputError(f"Cannot replay from {folder}. {change} Its rules no longer fit. {advice}") from None
        raise InputError(f"The saved run is damaged: {path} cannot be played. {error}") from None
    if not change and differences(identity, identity_of(variant)):
        change = f"Either data that the code of {found.title} reads for itself, or {path}, has changed since."
    where, index = Where.of(variant, conditions) if conditions else None, start
    if where is not None:
        index = _first_saved(folder, manifest, number, where, start)
        saved = _saved_game(folder, manifest, number, identity.schedule.games_per_deal, index)
    del options["by"]
    with experiment_on(found, options | {"seed": variant.schedule.seed}) as experiment:
        answer = told(experiment, variant, index, short)
    if not _ends_alike(saved, answer):
        cause = change or f"{path} may have been edited."
        raise InputError(f"Game {index} of {folder} now ends otherwise than it did. {cause} {advice}")
    if where is not None:
        answer.findings.insert(1, where.finding(start, index))
    if change:
        answer.findings.append(f"Caution: this game ends as the saved one did, but its moves may differ. {change}")
    return answer
