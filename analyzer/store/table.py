"""The tidy table of a batch: a row for each game and seat. Its columns depend on the game alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from analyzer.engine.readers import metric_names, metrics_of
from analyzer.engine.variant import Batch
from sims.core import ABSENT, WHOLE_WIN


def _words(codes: NDArray[Any], words: Sequence[str]) -> Any:
    """Text from its number; a negative one is null."""
    numbers = codes.ravel().astype(np.int32)
    return pa.DictionaryArray.from_arrays(pa.array(numbers, mask=numbers < 0), pa.array(words, pa.string()))


def _teams(roles: NDArray[Any], ids: Sequence[str]) -> Any:
    players = roles.shape[-1]
    members = np.sort(roles.reshape(-1, players), axis=1)
    _, firsts, codes = np.unique(
        (members + 1) @ (len(ids) + 1) ** np.arange(players), return_index=True, return_inverse=True
    )
    names = ["+".join(sorted(ids[role] for role in members[first] if role >= 0)) for first in firsts]
    return _words(np.repeat(np.where(members[:, 0] < 0, -1, codes), players), names)


def table_of(batch: Batch, label: str) -> Any:
    variant, results = batch.variant, batch.results
    game, (deals, games), players = variant.game, results.shape, batch.players

    def spread(values: Any) -> NDArray[Any]:
        return np.broadcast_to(values, (deals, games, players)).ravel()

    finished = spread(results["finished"][:, :, None])
    index = batch.first * games + np.arange(deals * games).reshape(deals, games, 1)
    columns = {
        "variant": _words(spread(0), [label]),
        "deal": spread(index // games),
        "index": spread(index),
        "seat": spread(np.arange(1, players + 1)),
        "bot": _words(batch.by_seat("bots"), [bot.label for bot in variant.bots]),
        "score": pa.array(spread(batch.by_seat("score")), mask=~(finished & game.scored)),
        "win": spread(batch.by_seat("win")) / WHOLE_WIN,
        "finished": finished,
    }
    if game.role is not None:
        ids = variant.book.ids(game.role.table)
        columns[game.role.name] = _words(batch.by_seat("roles"), ids)
        if game.cooperative:
            columns["team"] = _teams(batch.by_seat("roles"), ids)
    if game.sides is not None:
        columns["side"] = _words(batch.sides, game.sides.ids)
    columns |= {name: spread(results[name][:, :, None]) for name in ("length", "decisions")}
    for field, metric in metrics_of(game).items():
        values = batch.by_seat(field) if metric.per_seat else results[field][:, :, None]
        for at, name in enumerate(metric_names(field, metric)):
            column = spread(values[..., at] if metric.each else values).astype(np.int64)
            columns[f"{name}_metric" if name in columns else name] = pa.array(column, mask=column == ABSENT)
    return pa.table(columns)
