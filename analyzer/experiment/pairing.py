"""What playing two variants on the same deals has saved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from analyzer.stats.intervals import Estimate


def saving(trios: Iterable[tuple[Estimate, Estimate, Estimate]], games: int) -> tuple[str, dict[str, Any]]:
    """From (base, changed, difference) estimates over `games` games in all: a sentence, and entries for `meta`."""
    apart = paired = 0.0
    for base, changed, difference in trios:
        apart += base.variance + changed.variance
        paired += difference.variance
    factor = apart / paired if paired > 0 else 1.0
    if not factor >= 1.05:
        return "Pairing the deals saved no games here: the two variants' play parts too early.", {"games_saved": 0}
    saved = int(float(f"{games * (factor - 1):.2g}"))
    sentence = f"Pairing the deals saved about {saved:,} games: separate runs would need {factor:,.1f} times as many."
    return sentence, {"games_saved": saved}
