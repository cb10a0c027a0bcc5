"""What differs between two variants: by key for programs, and in words for people."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.engine.variant import Variant
from analyzer.experiment.context import BASE
from analyzer.experiment.edits import edits_between, weight_edits
from analyzer.render.view import Listing

CHANGED, DIFFERENCE = "changed", "difference"
_MOST_LISTED = 40


def _cells(variant: Variant) -> dict[str, str]:
    book = variant.book
    cells = {"players": str(book.players), "bot": ", ".join(bot.label for bot in variant.bots), **book.options.texts()}
    for bot in variant.bots:
        cells |= {f"bot.{bot.label}.{name}": f"{weight:g}" for name, weight in bot.weights.items()}
    for table, rows in book.tables.items():
        for row in rows:
            cells[f"{table}.{row.id}"] = "present"
            cells |= {f"{table}.{row.id}.{name}": text for name, text in row.texts().items() if name != "source"}
    return cells


def changes_meta(base: Variant, changed: Variant) -> dict[str, dict[str, str]]:
    """Each key that differs, before and after. A row that is added or removed is one entry."""
    before, after = _cells(base), _cells(changed)
    return {
        key: {BASE: before.get(key, "absent"), CHANGED: after.get(key, "absent")}
        for key in before | after
        if before.get(key) != after.get(key) and (key.count(".") == 1 or (key in before and key in after))
    }


def changes_in_words(base: Variant, changed: Variant) -> list[str]:
    before, after = _cells(base), _cells(changed)
    keys = (key for key in ("players", "bot") if before[key] != after[key])
    weights = ({bot.label: bot.weights for bot in variant.bots} for variant in (base, changed))
    edits = [*edits_between(base.rules, changed.rules), *weight_edits(*weights)]
    return [f"{key.capitalize()}: {after[key]}, not {before[key]}" for key in keys] + [edit.text for edit in edits]


def listing_of(texts: Sequence[str], header: str = "What differs") -> list[Listing]:
    more = [f"... {len(texts) - _MOST_LISTED:,} more"] if len(texts) > _MOST_LISTED else []
    return [Listing("", [header], [[text] for text in (*texts[:_MOST_LISTED], *more)])] if texts else []
