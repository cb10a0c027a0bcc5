"""What else the cards, the rules and the players might be."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from analyzer.errors import InputError
from analyzer.experiment.context import FEWEST_SLOW_GAMES, Experiment
from analyzer.experiment.ignored import key_of
from analyzer.inputs.bots import is_built_in
from analyzer.inputs.card_sets import CardSet, card_sets
from analyzer.inputs.shipped import shipped


@dataclass(frozen=True)
class Alternative:
    label: str
    experiment: Experiment
    card_set: CardSet | None = None
    is_reading: bool = False


def _with_bot(experiment: Experiment, name: str) -> Experiment:
    """A slow bot, such as `expert`, plays fewer games."""
    other, games = experiment.changed(bots=(name,), players=experiment.players), experiment.settings.games
    slower = experiment.bot(name).cost // max(bot.cost for bot in experiment.seated_bots()[0])
    if slower <= 1:
        return other
    return other.changed(games=games and max(min(games, FEWEST_SLOW_GAMES), games // slower), precision=None)


def alternatives_to(experiment: Experiment, varied: Collection[str]) -> Iterator[Alternative]:
    """The card sets, the readings that neither the user nor the question has settled, and the other bots."""
    for each in card_sets(experiment.game, experiment.rules):
        yield Alternative(f"card set {each.number}", replace(experiment, card_set=each.changes), each)
    settled = {name for name, source in experiment.rules.option_sources.items() if source == "user"} | set(varied)
    for name, changes in shipped(experiment.game).readings.items():
        other = experiment.changed(changes=(*changes, *experiment.settings.changes))
        with suppress(InputError):
            if other.rules.hash != experiment.rules.hash and settled.isdisjoint(map(key_of, changes)):
                yield Alternative(name, other, is_reading=True)
    seated = {bot.lower() for bot in experiment.settings.bots} or {"default"}
    if len(seated) == 1 and "bot" not in varied:
        for name in experiment.strategies:
            if name not in seated and not is_built_in(experiment.strategies, name):
                yield Alternative(f"bot={name}", _with_bot(experiment, name))
