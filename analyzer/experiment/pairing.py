"""What playing two variants on the same deals has saved."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from analyzer.stats.intervals import Estimate


def saving(trios: Iterable[Sequence[Estimate]], games: int) -> tuple[list[str], dict[str, Any]]:
    """From (base, changed, difference) estimates over `games` games in all: a sentence, and entries for `meta`.

    A difference that was the same in every deal has no variance to compare with, and counts for nothing.
    """
    trios = list(trios)
    varying = [trio for trio in trios if trio[2].varies]
    if not varying:
        return [], {"games_saved": 0}
    factor = sum(base.variance + changed.variance for base, changed, _ in varying) / sum(
        difference.variance for _, _, difference in varying
    )
    if not factor >= 1.05:
        return ["Pairing the deals saved no games here."], {"games_saved": 0}
    saved = int(float(f"{games * len(varying) / len(trios) * (factor - 1):.2g}"))
    sentence = f"Pairing the deals saved about {saved:,} games: separate runs would need {factor:,.1f} times as many."
    return [sentence], {"games_saved": saved}
