"""How much does skill matter? Weaker bots, `expert`, and `search` at rising budgets, each against `default`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.contests import LEAD, bot_levels, contest
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.inputs.bots import CASUAL, EXPERT, SEARCH
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style
from sims.core import Game
from sims.core.bots import kinds

ROLLOUTS = (50, 200, 800)
STORED = "ladder.json"
_PROBE_DEALS = 20
_HEURISTIC_GAMES = 4000
_EXPERT_GAMES = 400


def ladder(game: GameName, rollouts: Sequence[int] | None = None, **options: Unpack[Options]) -> Answer:
    """Each rung against `default`, with the fewest players that make a contest. `games` is for each search rung."""
    return ask(QUESTION, game, options, rollouts=rollouts)


def _at_the_table(experiment: Experiment) -> Experiment:
    game = experiment.game
    if experiment.settings.bots:
        raise InputError("The ladder seats its own bots, so it takes no --bot.")
    if experiment.settings.players is None and not game.cooperative and 2 in game.players:
        return experiment.changed(players=2)
    return experiment


def fingerprint(experiment: Experiment) -> str:
    """Changes with the rules, with how `default` plays some games, with `expert`, or with the search's version."""
    variant = _at_the_table(experiment).changed(seed=0).variant()
    experiment.runner.prepare(variant)
    results = experiment.runner.executor.play(variant, variant.schedule.seatings(0, _PROBE_DEALS))
    played = [results[name].tolist() for name in ("decisions", "score", "win")]
    version = kinds()["search"].version
    facts = [variant.rules.hash, variant.book.players, dict(variant.bots[0].weights), played, version]
    facts.append(dict(experiment.strategies.get(EXPERT, {})) | {"about": ""})
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def stored_rungs(game: Game) -> tuple[list[Row], str]:
    """The slow rungs that come with a game, and the fingerprint under which they were measured."""
    path = game.folder / "data" / STORED
    try:
        document = json.loads(path.read_bytes())
        rows = [Row(**row) for row in document["results"] if row["subject"].startswith((SEARCH, EXPERT))]
        return rows, document["meta"]["fingerprint"]
    except FileNotFoundError:
        return [], ""
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{path} is not what `playtest ladder --format json` prints.") from None


def _read(batch: Batch, together: bool) -> Iterator[Series]:
    rates = readers.win_rates(bot_levels(batch))
    rung = rates.only([0])
    yield rung
    if together:
        yield rung.minus(rates.only([1]), [Key(BASE, rung.keys[0].subject, LEAD)])


def views(rows: Sequence[Row], together: bool, even: float | None) -> tuple[Section, Dots]:
    rates = {row.subject: row for row in rows if row.metric == "win_rate"}
    leads = {row.subject: row for row in rows if row.metric == LEAD}
    columns = [Column("Win rate" if together else "Win rate against default", Style.RATE, list(rates.values()))]
    if together:
        columns.insert(0, Column("Lead over default", Style.POINTS, [leads.get(name) for name in rates]))
    reference, focus = 0.0 if together else even, columns[0]
    section = Section("", "Bot", list(rates), columns, reference=reference)
    axis = focus.header if reference is None else f"{focus.header} (dashed: as good)"
    return section, Dots("", axis, focus.style, list(rates), {"": focus.rows}, reference)


def findings_of(rows: Sequence[Row], together: bool) -> list[str]:
    """The strongest search first, since it says how much `default` leaves on the table."""
    judged = [row for row in rows if row.verdict]
    lines = []
    for row in [row for row in judged if row.subject.startswith("search")][-1:] + [
        row for row in judged[::-1] if not row.subject.startswith("search")
    ]:
        word = {"stronger": "clearly better", "weaker": "clearly worse"}.get(
            row.verdict or "", "not clearly better or worse"
        )
        figure = numbers.spoken(row, Style.POINTS) if together else f"it wins {numbers.spoken(row, Style.RATE)}"
        lines.append(phrasing.capitalised(f"the bot {row.subject} is {word} than default: {figure}."))
    return lines


def _play(experiment: Experiment, variants: Sequence[Variant]) -> Outcome:
    names, searches = [variant.label for variant in variants], any(variant.setup.searching for variant in variants)
    mark, measured = fingerprint(experiment), None
    with suppress(KeyboardInterrupt):
        for variant in variants:
            fewest = _EXPERT_GAMES if variant.label == EXPERT else 0 if variant.setup.searching else _HEURISTIC_GAMES
            more = max(experiment.settings.games or 0, fewest)
            rung = experiment.changed(games=more) if searches and fewest else experiment
            found: Measurement = rung.measure(
                [variant],
                lambda batches: _read(
                    replace(batches[0], variant=replace(batches[0].variant, label=BASE)), experiment.together
                ),
            )
            measured = measured or found
            measured.absorb(found)
    if measured is None:
        raise KeyboardInterrupt
    if experiment.together:
        measured.judge(measured.keys(BASE, LEAD), 0.0)
    else:
        tallies = measured.tallies
        measured.judge_shares(
            measured.keys(BASE, "win_rate"), experiment.players, won=lambda key: tallies[key.subject].won
        )
    rows = measured.rows()
    evens = list(map(measured.even_share, measured.tallies))
    even = max(evens) if max(evens) - min(evens) < 0.005 else None
    section, chart = views(rows, experiment.together, even)
    meta: dict[str, Any] = {
        "bots": [*(name for name in names if name in measured.tallies), "default"],
        "fingerprint": mark,
    }
    meta |= {"even_share": even}
    findings = findings_of(rows, experiment.together)
    best = [max(row.estimate for row in rows if row.metric == "win_rate")]
    return Outcome("the skill ladder", variants[0], measured, findings, [section], [chart], meta=meta, win_rates=best)


def plan(experiment: Experiment, rollouts: Sequence[int] | None = None) -> Plan:
    experiment = _at_the_table(experiment.changed(tolerance=None))
    searches = [f"search:rollouts={each}" for each in (ROLLOUTS if rollouts is None else rollouts) if each]
    names = [name for name in ("random", "novice", CASUAL) if name in experiment.strategies]
    names += [EXPERT, *searches] if searches and EXPERT in experiment.strategies else searches
    default = experiment.bot("default")
    variants = [contest(experiment, [experiment.bot(name), default], name) for name in dict.fromkeys(names)]
    return Plan(variants, partial(_play, experiment, variants))


QUESTION = Question("ladder", plan, study_keys=None, ignores=["tolerance"])
