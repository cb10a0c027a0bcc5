"""Adds to an answer what was edited since the answer before it, and which figures that moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.answer import Answer
from analyzer.engine.totals import Figure, Key, Series
from analyzer.experiment.answering import Reply
from analyzer.experiment.context import Experiment
from analyzer.experiment.edits import edits_between, in_a_sentence, weight_edits
from analyzer.experiment.following import BlockRunner, paired_change
from analyzer.experiment.measurement import row_of
from analyzer.inputs.rules import Rules
from analyzer.render import numbers
from analyzer.render.view import SAME_VERDICTS, Column, Listing, Row, Section, Style, View
from analyzer.stats.verdicts import holm

_MOST_EDITS, _MOST_LISTED, _MOST_TOLD = 20, 12, 3


class _Shown(NamedTuple):
    name: str
    style: Style
    row: Row


class _Move(NamedTuple):
    before: _Shown
    now: _Shown
    change: Row
    clear: bool


def _figures_in(view: View) -> dict[Key, _Shown]:
    """Those of its tables. A figure is named by its line and column, and by its table if those are not enough."""
    found: dict[Key, tuple[str, _Shown]] = {}
    for table in (each for each in view.tables if isinstance(each, Section)):
        for column in table.columns:
            for label, row in zip(table.labels, column.rows, strict=True):
                if row is not None:
                    name = (
                        f"{label}, {in_a_sentence(column.header)}" if table.heading or len(table.columns) > 1 else label
                    )
                    found.setdefault(Key(*row[:3]), (table.title, _Shown(name, column.style, row)))
    counts = Counter(shown.name for _, shown in found.values())
    return {
        key: shown._replace(name=f"{title}: {shown.name}") if title and counts[shown.name] > 1 else shown
        for key, (title, shown) in found.items()
    }


@dataclass(frozen=True)
class _Save:
    code: str
    rules: Mapping[str, Rules]
    """Those of `--rules`, and of each `--against`."""
    weights: Mapping[str, Mapping[str, float]]
    figures: Mapping[Key, _Shown]
    blocks: Mapping[Key, Series]
    deals: int

    @classmethod
    def of(cls, experiment: Experiment, answer: Answer) -> _Save:
        runner, figures = experiment.runner, _figures_in(answer.view)
        assert isinstance(runner, BlockRunner)
        others = {label: variant.rules for label, variant in runner.variants.items() if label.startswith("changed")}
        bots = (bot for variant in runner.variants.values() for bot in variant.bots)
        return cls(
            experiment.game.source_hash,
            {"": experiment.rules, **others},
            {bot.label: {**bot.weights, **bot.settings} for bot in bots},
            figures,
            runner.blocks_of(shown.row for shown in figures.values()),
            experiment.record.deals,
        )

    def edits_since(self, last: _Save) -> list[str]:
        texts = ["The game's code is edited"] if self.code != last.code else []
        for label in (label for label in self.rules if label in last.rules):
            texts += [edit.text for edit in edits_between(last.rules[label], self.rules[label])]
        return list(dict.fromkeys(texts + [edit.text for edit in weight_edits(last.weights, self.weights)]))

    def moves_since(self, last: _Save) -> list[_Move]:
        """Of every figure that can be compared: win rates first, and the clearest first."""
        keys = [key for key in self.blocks if key in last.blocks and self.blocks[key].form == last.blocks[key].form]
        changes = {key: paired_change(last.blocks[key], self.blocks[key], min(self.deals, last.deals)) for key in keys}
        keys.sort(key=lambda key: ("win_rate" not in key.metric, changes[key].p_value(0.0)))
        moves = []
        for key, clear in zip(keys, holm([changes[key].p_value(0.0) for key in keys]), strict=True):
            verdict = "unclear" if not clear else "rose" if changes[key].value > 0 else "fell"
            row = row_of(key, Figure(changes[key], self.figures[key].row.games), verdict)
            moves.append(_Move(last.figures[key], self.figures[key], row, clear))
        return moves


def _sections(moved: list[_Move]) -> Iterator[Section]:
    for at, style in enumerate(dict.fromkeys(move.now.style for move in moved)):
        alike = [move for move in moved if move.now.style is style]
        columns = [
            Column("Before", style, [move.before.row for move in alike]),
            Column("Now", style, [move.now.row for move in alike]),
            Column("Change", style.of_difference, [move.change for move in alike]),
        ]
        title = "Also moved" if at else "Moved since the last save"
        yield Section(title, "", [move.now.name for move in alike], columns, 2, 0.0)


def _findings(edits: list[str], moves: list[_Move], uncompared: int) -> Iterator[str]:
    moved = [move for move in moves if move.clear]
    more = f"; and {len(edits) - _MOST_TOLD:,} more" if len(edits) > _MOST_TOLD else ""
    yield f"Since the last save: {'; '.join(edits[:_MOST_TOLD]) or 'no rule, card or bot is edited'}{more}."
    if moves and not any(abs(move.change.estimate) > 0 for move in moves):
        yield f"Each of the {len(moves):,} figures compared is just as it was."
    elif moves:
        count = f"{len(moved):,}" if moved else "none"
        listed = f" The table has {_MOST_LISTED} of them." if len(moved) > _MOST_LISTED else ""
        yield f"On the same deals, {count} of {numbers.counted(len(moves), 'figure')} moved beyond noise.{listed}"
        for before, now, change, _ in moved[:_MOST_TOLD]:
            ends = " to ".join(numbers.value(each.row, now.style) for each in (before, now))
            yield f"{now.name}: from {ends}, {numbers.spoken(change, now.style.of_difference)}."
        rates = [move.change for move in moves if not move.clear and move.now.style.of_difference is Style.POINTS]
        if ends_of_rates := [abs(end) for row in rates for end in (row.low, row.high) if end is not None]:
            yield f"Where a rate shows no clear move, the intervals allow up to {numbers.points(max(ends_of_rates))}."
    if uncompared:
        yield f"Not compared: {numbers.counted(uncompared, 'figure')}, new or not a plain average over the deals."


class SinceLastSave:
    """A `follower`, which remembers the last whole answer."""

    def __init__(self) -> None:
        self._last: _Save | None = None

    def __call__(self, experiment: Experiment, reply: Reply) -> Answer:
        answer = reply.answer
        if experiment.runner.interrupted:
            return answer
        last, now = self._last, _Save.of(experiment, answer)
        self._last = now
        if last is None:
            return answer
        edits, moves = now.edits_since(last), now.moves_since(last)
        moved = [move for move in moves if move.clear]
        lines = [[text] for text in edits[:_MOST_EDITS]]
        lines += [[f"... {len(edits) - _MOST_EDITS:,} more"]] if len(edits) > _MOST_EDITS else []
        listing = [Listing("", ["Edited since the last save"], lines)] if len(edits) > _MOST_TOLD else []
        changes = [move.change._asdict() | {"verdict": SAME_VERDICTS[move.change.verdict or ""]} for move in moved]
        return replace(
            answer,
            meta=answer.meta | {"since_last_save": {"edits": edits, "compared": len(moves), "moved": changes}},
            findings=[*answer.findings, *_findings(edits, moves, len(now.figures) - len(moves))],
            view=replace(answer.view, tables=[*answer.view.tables, *listing, *_sections(moved[:_MOST_LISTED])]),
        )
