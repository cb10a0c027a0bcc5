"""Published figures about a game, from its `data/facts.toml`."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from analyzer.errors import InputError, unknown
from analyzer.inputs.draft import Faults
from analyzer.inputs.entries import Entry, Sentence, Texts, read_entries
from analyzer.inputs.rules import load_rules
from analyzer.inputs.shipped import shipped_document
from sims.core import Game, Metric
from sims.core.results import marked

Figure = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class Fact(Entry):
    """The mean of `metric` lies from `low` to `high`. One of the two may be None."""

    about: Sentence
    source: Sentence
    anecdote: Annotated[bool, Field(strict=True)] = False
    """It is one person's report."""
    players: Annotated[int, Field(strict=True)] | None = None
    set: Texts = ()
    """The changes under which it holds."""
    metric: Sentence
    low: Figure | None = None
    high: Figure | None = None

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        ends = [end for end in (self.low, self.high) if end is not None]
        if not ends:
            raise ValueError("expected low, high or both")
        if ends != sorted(ends):
            raise ValueError("low is above high")
        if self.metric == "win_rate" and not 0 <= ends[0] <= ends[-1] <= 1:
            raise ValueError("a win rate is a fraction from 0 to 1")
        return self


def _metrics(game: Game) -> list[str]:
    names = ["win_rate", "length", "decisions"]
    if game.scored:
        names += ["score", "winning_score"]
    for field, metric in marked(game.result, Metric).items():
        names += [f"{field}_{label}" for label in metric.labels] or [field]
    return names


@cache
def facts_of(game: Game) -> tuple[Fact, ...]:
    path, faults = game.folder / "data" / "facts.toml", Faults("The game's facts have")
    document = shipped_document(path)
    for key in sorted(document.keys() - {"fact"}):
        faults.add(str(path), unknown("key", key, ["fact"]))
    facts = read_entries(Fact, document.get("fact", []), f"{path}, fact", faults)
    for place, fact in facts.items():
        if fact.metric not in _metrics(game):
            faults.add(place, unknown(f"metric of {game.name}", fact.metric, _metrics(game)))
        try:
            load_rules(game, fact.players, fact.set)
        except InputError as error:
            faults.add(place, error)
    faults.raise_any()
    return tuple(facts.values())
