"""Does each part of the game matter? A seat plays the same deals freely, and held to or barred from a kind of action.

This is restricted play (Jaffe et al., 2012).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import MEAN, Levels
from analyzer.engine.tally import SIDE
from analyzer.engine.totals import Key, Series, Totals
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.answering import ask
from analyzer.experiment.choices import watch
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.experiment.screening import until_interrupted, usual_games
from analyzer.experiment.worth import CHANGE
from analyzer.inputs.bots import read_action_kinds
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Names, Options, names
from analyzer.inputs.study import Texts
from analyzer.questions.restrict.findings import Findings
from analyzer.questions.restrict.restriction import ALWAYS, NEVER, Restriction
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Section, Style
from sims.core import Game

_FULL_SIZED = 12
"""More restrictions than this share the games of this many."""
_MOST_WATCHED = 1000


def restrict(game: GameName, never: Names = None, always: Names = None, **options: Unpack[Options]) -> Answer:
    """What a seat, or a team, loses if it never takes a kind of action, or always does. By default, each in turn."""
    return ask(QUESTION, game, options, never=names(never), always=names(always))


def _read(batches: Sequence[Batch]) -> Iterator[Series]:
    *restricted, free = batches
    usual = list(readers.outcomes(Levels.of(free, [readers.ALL], np.zeros(free.players, np.int64))))
    yield from usual
    for batch in restricted:
        subject, held = batch.variant.label, batch.by_seat("bots") >= len(free.variant.bots)
        for own, base in zip(readers.outcomes(Levels.of(batch, [subject], np.where(held, 0, -1))), usual, strict=True):
            metric = own.keys[0].metric
            yield own.minus(base, [Key(BASE, subject, f"{metric}_change")])
            yield replace(own, keys=[Key(BASE, subject, metric)])
        if (sides := free.variant.game.sides) is not None:
            own = readers.win_rates(Levels.of(batch, sides.ids, np.where(held, batch.sides, -1)))
            keys = [Key(f"{SIDE}={side}", subject, CHANGE) for side in sides.ids]
            yield own.minus(readers.win_rates(readers.side_levels(free)), keys)


def _count_choices(experiment: Experiment, free: Variant, asked: Sequence[Restriction], measured: Measurement) -> None:
    """How often a game the free bots have each kind on offer, and choose it: for each seat, or for the team."""
    deals = min(_MOST_WATCHED, usual_games(experiment.changed(games=None), free), measured.totals.deals)
    seen, codes = watch(experiment, free, deals), {kind.label: int(kind) for kind in experiment.game.action_kinds}
    series = [
        Series.ratio(
            [Key(BASE, each.subject, metric) for each in asked],
            MEAN,
            [counts[:, [codes[kind] for kind in each.kinds]].sum(axis=1) for each in asked],
            1 if experiment.together else experiment.players,
            deals,
        )
        for metric, counts in (("offered", seen.offered), ("chosen", seen.chosen))
    ]
    measured.figures |= Totals.of_series(deals, series).figures()


def _views(game: Game, measured: Measurement, asked: Sequence[Restriction]) -> tuple[list[Section], list[Dots]]:
    """One chart has both rules, so that they share a scale."""
    labels, ranked = {each.subject: each.label for each in asked}, measured.ranked(BASE, CHANGE)[::-1]
    tables, order, axis = [], [], "Change in win rate"
    for rule, title in ((NEVER, "Barred from it"), (ALWAYS, "Taking it whenever possible")):
        if subjects := [subject for subject in ranked if subject.startswith(rule)]:
            columns = [
                Column(header, style, measured.worded(measured.column(BASE, subjects, metric)))
                for header, style, metric in (
                    ("Change", Style.POINTS, CHANGE),
                    ("Score change", Style.SIGNED, "score_change"),
                    ("Chosen a game", Style.NUMBER, "chosen"),
                )
            ]
            tables.append(Section(title, "Restriction", [labels[each] for each in subjects], columns, reference=0.0))
            order += subjects
    shown, changes = [labels[each] for each in order], measured.worded(measured.column(BASE, order, CHANGE))
    charts = [Dots("", axis, Style.POINTS, shown, {"": changes}, 0.0, measured.tolerance)]
    if game.sides is not None:
        title, sides = "By the side of the restricted player", zip(game.sides.ids, game.sides.names, strict=True)
        series = {name: rows for side, name in sides if any(rows := measured.column(f"{SIDE}={side}", order, CHANGE))}
        columns = [Column(name, Style.POINTS, rows) for name, rows in series.items()]
        tables.append(Section(title, "Restriction", shown, columns, focus=-1))
        charts.append(Dots(title, axis, Style.POINTS, shown, series, 0.0, measured.tolerance))
    return tables, charts


def _play(experiment: Experiment, asked: Sequence[Restriction], free: Variant, variants: list[Variant]) -> Outcome:
    games = experiment.game.default_games * min(len(asked), _FULL_SIZED) // len(asked)
    measured = experiment.measure([*variants, free], _read, games, aim=lambda key: key.metric == CHANGE)
    with until_interrupted(experiment):
        _count_choices(experiment, free, asked, measured)
    measured.judge(measured.keys(BASE, CHANGE), 0.0, words={"stronger": "helped", "weaker": "hurt"})
    found = Findings(experiment.game, measured, asked)
    tables, charts = _views(experiment.game, measured, asked)
    meta = {case: ["+".join(each.kinds) for each in found.of(case)] for case in ("dead", "unused")}
    concerns = list(found.concerns())
    barred, needed = sum(each.rule == NEVER for each in asked), len(found.of("matters"))
    headline = f"Of {numbers.counted(barred, 'kind')} of action, {needed} clearly cannot be given up without a loss."
    return Outcome(
        "what each kind of action is worth",
        variants[0],
        measured,
        list(found.lines()),
        tables,
        charts,
        meta=meta | {"bots": [bot.label for bot in free.bots]},
        summary=Summary(
            "Does each part matter?", headline=headline if barred and not measured.nobody_won else "", concerns=concerns
        ),
        win_rates=[measured.tallies[BASE].win_rate],
    )


def plan(experiment: Experiment, never: Sequence[str] = (), always: Sequence[str] = ()) -> Plan:
    game = experiment.game
    words = {kind.label: said for kind, said in game.action_kinds.items()}
    if not never and not always:
        never = always = read_action_kinds(game, words)
    typed = (
        (rule, tuple(sorted(read_action_kinds(game, each.split("+")))))
        for rule, given in ((NEVER, never), (ALWAYS, always))
        for each in given
    )
    asked = [
        Restriction(rule, kinds, " or ".join(words[kind] for kind in kinds)) for rule, kinds in dict.fromkeys(typed)
    ]
    free, variants = experiment.variant(rotate=False), [each.variant(experiment) for each in asked]
    return Plan([free, *variants], partial(_play, experiment, asked, free, variants))


QUESTION = Question(
    "restrict",
    plan,
    {"never": Texts, "always": Texts},
    takes_levels=True,
    chapter=30,
    usual=lambda game: [{}] if game.action_kinds else [],
)
