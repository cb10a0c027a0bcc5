"""Asks a question: checks the options, plays, and wraps the outcome with what it rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import analyzer
from analyzer.answer import FORMAT, Answer, Interrupted
from analyzer.engine.runner import Runner, all_cores
from analyzer.engine.variant import Variant
from analyzer.inputs.folder import read_folder
from analyzer.inputs.names import find_game
from analyzer.inputs.rules import Rules
from analyzer.inputs.settings import read_settings
from analyzer.questions import robust
from analyzer.questions.asking import Asking, Outcome
from analyzer.render import numbers
from analyzer.render.progress import Reporter
from analyzer.render.view import View
from sims.core import Game

Question = Callable[[Asking], Outcome]
"""It checks all of its input before it first measures."""


@contextmanager
def asking_about(game: str | Game, options: Mapping[str, Any]) -> Iterator[Asking]:
    found, settings = find_game(game), read_settings(options)
    folder = read_folder(found, settings.rules)
    with (
        closing(Reporter(settings.progress)) as reporter,
        closing(Runner(settings.jobs or all_cores(), reporter)) as runner,
    ):
        yield Asking(found, settings, folder, runner)


def stand_in_line(rules: Rules) -> list[str]:
    whole: list[str] = []
    partly = []
    for name in rules.stand_in_tables:
        rows = rules.book.tables[name]
        count = sum(row.source == "stand-in" for row in rows)
        if count == len(rows):
            whole.append(name if whole else f"the {name}")
        else:
            partly.append(f"{count} of the {len(rows)} {name}")
    tables = whole + partly
    readings = len(rules.stand_in_options)
    parts = [f"{numbers.joined(tables)} are stand-ins, not the published ones"] * bool(tables)
    parts += [f"{numbers.counted(readings, 'rule')} had to be assumed (--robust tries other readings)"] * bool(readings)
    return [f"Caution: {'; '.join(parts)}."] if parts else []


def meta_of(asking: Asking, variant: Variant, deals: int) -> dict[str, Any]:
    rules = variant.rules
    return {
        "format": FORMAT,
        "game": asking.game.name,
        "players": rules.book.players,
        "seed": asking.settings.seed,
        "games": deals * variant.schedule.games_per_deal,
        "deals": deals,
        "unfinished": asking.record.unfinished,
        "bots": [bot.label for bot in variant.bots],
        "rules_hash": rules.hash,
        "version": analyzer.__version__,
        "stand_ins": rules.stand_in_tables + rules.stand_in_options,
    }


def details_of(asking: Asking, meta: Mapping[str, Any]) -> str:
    settings, record = asking.settings, asking.record
    games = numbers.counted(meta["games"], "game") + f" ({record.games:,} in all)" * (record.games > meta["games"])
    parts = [
        numbers.counted(meta["players"], "player"),
        games,
        f"bot{'s' * (len(meta['bots']) > 1)} {', '.join(meta['bots'])}",
    ]
    parts += [f"with {name}" for name in settings.always] + [f"without {name}" for name in settings.never]
    parts += ["edited rules"] * (settings.rules is not None) + list(settings.changes)
    return " · ".join([*parts, f"seed {meta['seed']}"])


def cautions(asking: Asking, rules: Rules) -> list[str]:
    record, lines = asking.record, []
    if asking.runner.interrupted:
        lines.append(f"Interrupted: this is the answer so far, from {numbers.counted(record.games, 'game')}.")
    elif record.widest and asking.settings.precision:
        reached, wanted = numbers.points(record.widest, 2), numbers.points(asking.settings.precision, 2)
        lines.append(f"The limit on games stopped play at ±{reached}, short of the ±{wanted} asked for.")
    if record.unfinished:
        lines.append(
            f"{record.unfinished:,} of {record.games:,} games did not finish. Nobody wins them, which lowers win rates."
        )
    return lines + stand_in_line(rules)


def answer_of(asking: Asking, outcome: Outcome) -> Answer:
    meta = meta_of(asking, outcome.variant, asking.record.deals) | outcome.meta
    meta |= {name: value for name in ("precision", "tolerance") if (value := getattr(asking.settings, name))}
    meta |= {"interrupted": True} if asking.runner.interrupted else {}
    view = View(f"{asking.game.title}: {outcome.title}", details_of(asking, meta), outcome.tables, outcome.charts)
    findings = outcome.findings + cautions(asking, outcome.variant.rules)
    return Answer(meta, findings, view, outcome.rows, top=asking.settings.top)


def answer(asking: Asking, question: Question) -> Answer:
    outcome = question(asking)
    if asking.settings.robust:
        robust.challenge(asking, question, outcome)
    return answer_of(asking, outcome)


def warn(asking: Asking) -> None:
    for warning in (*asking.folder.warnings, *asking.rules.warnings):
        asking.runner.progress.note(f"Note: {warning}")


def ask(game: str | Game, options: Mapping[str, Any], question: Question) -> Answer:
    with asking_about(game, options) as asking:
        warn(asking)
        found = answer(asking, question)
    if asking.runner.interrupted:
        raise Interrupted(found)
    if asking.settings.plot is not None:
        found.plot(asking.settings.plot)
    return found
