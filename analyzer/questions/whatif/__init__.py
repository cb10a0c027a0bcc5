"""What would this change do?"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from analyzer.answer import Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.ignored import repeat_notes
from analyzer.experiment.question import Plan, Question
from analyzer.inputs.catalog import GameName
from analyzer.inputs.changes import Changes, listed
from analyzer.inputs.folder import read_folder
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import Options, PathLike
from analyzer.inputs.study import Paths, Texts
from analyzer.questions.whatif.changes import CHANGED
from analyzer.questions.whatif.one_change import play_one
from analyzer.questions.whatif.side_by_side import Version, play_side_by_side
from analyzer.render import numbers

MOST_VERSIONS = 8

Against = PathLike | Iterable[PathLike] | None


def whatif(
    game: GameName, change: Changes = None, against: Against = None, by: str | None = None, **options: Unpack[Options]
) -> Answer:
    """Plays the rules with and without a change, or against other rules folders or workbooks, on the same deals."""
    return ask(QUESTION, game, options, change=listed(change), against=_paths(against), by=by)


def _paths(against: Against) -> list[PathLike]:
    return [against] if isinstance(against, str | os.PathLike) else list(against or ())


def _names(paths: Sequence[Path]) -> list[str]:
    """The shortest that tell them apart."""
    whole = [Path(os.path.abspath(path)) for path in paths]
    for names in ([path.stem for path in whole], [path.name for path in whole], list(map(str, paths))):
        if len(set(names)) == len(set(whole)) == len(paths):
            return names
    raise InputError("--against names the same rules twice.")


def plan(experiment: Experiment, change: Sequence[str] = (), against: Against = None, by: str | None = None) -> Plan:
    paths = list(map(user_path, _paths(against)))
    if not change and not paths:
        raise InputError("Say what to change, with --change KEY=VALUE, or with --against and a folder or workbook.")
    if len(paths) > MOST_VERSIONS:
        raise InputError(f"--against is given {len(paths)} times; the limit is {MOST_VERSIONS}.")
    factor, versions = Factor.named(experiment, by), []
    base = factor.variant()
    for name, path in zip(_names(paths), paths, strict=True) if paths else [("", None)]:
        try:
            other = experiment if path is None else replace(experiment, folder=read_folder(experiment.game, path))
            other = other.varied(change)
            after = Factor.named(other, by)
            versions.append(Version(name, after, after.variant(f"{CHANGED}:{name}" if len(paths) > 1 else CHANGED)))
        except InputError as error:
            raise InputError(f"In {path}: {error}" if len(paths) > 1 else str(error)) from None
        experiment.note([*other.folder.warnings, *other.rules.warnings])
    experiment.note(repeat_notes(experiment.game, "--change", change))
    variants = [base, *(version.variant for version in versions)]
    if len(versions) > 1:
        return Plan(variants, partial(play_side_by_side, factor, base, versions))
    title = "one set of rules against another" if paths else f"what if {numbers.joined(change, 3)}"
    return Plan(variants, partial(play_one, factor, versions[0].factor, base, versions[0].variant, title))


QUESTION = Question(
    "whatif", plan, {"change": Texts, "against": Paths, "by": str}, takes_levels=True, chapter=50, about_fairness=True
)
