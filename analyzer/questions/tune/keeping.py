"""Where a tuned strategy goes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from analyzer.errors import InputError, quoted
from analyzer.experiment import strategy_file
from analyzer.experiment.context import Experiment
from analyzer.inputs.bots import BUILT_IN_BOTS, Bot, own_bots_file
from analyzer.inputs.catalog import is_from_folder
from analyzer.inputs.settings import PathLike, writable_file
from sims.core.cells import ID


@dataclass(frozen=True)
class Files:
    strategy: str
    """The one that is tuned."""
    name: str
    """What the result is called in `output`."""
    output: Path | None
    update: Path | None

    def store(self, experiment: Experiment, tuned: Bot, text: str, confirmed: bool) -> Iterator[str]:
        """Writes those that were asked for, and says so."""
        if self.output is not None:
            yield f"Added [{self.name}] to {strategy_file.add(self.output, text)}."
        if self.update is not None and confirmed:
            self.update.parent.mkdir(exist_ok=True)
            weights = strategy_file.differing(tuned.weights, experiment.bot(self.strategy).weights)
            yield f"Updated [{self.strategy}] in {strategy_file.update(self.update, self.strategy, weights)}."
        elif self.update is not None:
            yield f"{self.update} is left as it was."


def _own_file(experiment: Experiment, strategy: str) -> Path:
    """The game's own `bots.toml`. It need not exist yet."""
    path = own_bots_file(experiment.game)
    if not is_from_folder(experiment.game):
        raise InputError(
            f"--write changes a game of your own, and {experiment.game.title} is an installed one. "
            "Export its rules, and give their bots.toml to --update."
        )
    if experiment.folder.strategies.get(strategy, {}).keys() - {"about"}:
        raise InputError(f"The rules folder has weights of its own for {strategy}. Give its bots.toml to --update.")
    writable_file(path if path.parent.is_dir() else path.parent, "the strategy")
    return path


def files_for(
    experiment: Experiment, strategy: str, name: str, output: PathLike | None, update: PathLike | None, write: bool
) -> Files:
    """Refuses, before any play, a file that could not take the result."""
    added, updated = (None if path is None else writable_file(path, "the strategy") for path in (output, update))
    if not ID.fullmatch(name.lower()):
        raise InputError(f"A strategy's name is up to 40 letters, digits, _ and -, not {quoted(name)}.")
    if added is not None:
        if name.lower() in BUILT_IN_BOTS:
            raise InputError(f"The name {name.lower()} is taken by a built-in bot. Choose another with --name.")
        strategy_file.check_room(experiment.game, added, name.lower())
    if write and updated is not None:
        raise InputError("--write is --update with the game's own data/bots.toml. Give only one of them.")
    if updated is not None:
        strategy_file.check_holds(updated, strategy, experiment.strategies[strategy])
    return Files(strategy, name.lower(), added, _own_file(experiment, strategy) if write else updated)
