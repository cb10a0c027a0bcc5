"""What is each ability or card worth: alone, for its cost, to each character, and in pairs?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from analyzer.answer import Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.question import Plan, Question
from analyzer.experiment.worth import trials_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import Names, Options, names
from analyzer.inputs.study import Texts
from analyzer.questions.impact import by_level, rows, synergies
from analyzer.questions.impact.pairings import has_teams
from analyzer.render import numbers
from sims.core import Game, Table


def impact(
    game: GameName,
    of: str | None = None,
    pairs: bool = False,
    by: str | None = None,
    only: Names = None,
    **options: Unpack[Options],
) -> Answer:
    """What each row of the table `of` adds to its holder's win rate and score, and how often it is used.

    With `pairs`, what two rows are worth beyond the sum of their parts. With `by`, for which seat or character a row is
    worth most. `only` names the rows to weigh, or the levels of `by`.
    """
    return ask(QUESTION, game, options, of=of, pairs=pairs, by=by, only=names(only))


def measurable(game: Game) -> list[str]:
    return [table.name for table in game.tables if table.worth is not None]


def _table_of(game: Game, of: str | None, pairs: bool) -> Table[Any]:
    teammates = [game.role.table] if pairs and has_teams(game) and game.role is not None else []
    tables = list(dict.fromkeys(measurable(game) + teammates))
    if not tables:
        raise InputError(
            f"{game.title} has no table whose rows can be granted and blanked. In its game.py, give the table a Worth, "
            "let setup grant the row seating.grant_row, and add a Usage field to the result. "
            "See “Weighing cards” in docs/writing-a-game.md."
        )
    if of is None and len(tables) > 1:
        raise InputError(f"Say which table, with --of: {numbers.joined(tables, last='or')}.")
    return game.table(match("table for --of", of or tables[0], tables))


def plan(
    experiment: Experiment, of: str | None = None, pairs: bool = False, by: str | None = None, only: Sequence[str] = ()
) -> Plan:
    if pairs and by is not None:
        raise InputError("--pairs and --by are two questions. Ask one at a time.")
    table = _table_of(experiment.game, of, pairs)
    factor = None if by is None else Factor.named(experiment, by)
    levels = [] if factor is None else by_level.levels_of(factor, table)
    ids = experiment.rules.book.ids(table.name)
    named = [match("name for --only", each, dict.fromkeys(ids + levels)) for each in only]
    wanted = list(dict.fromkeys(each for each in named if each in ids))
    trials = [] if table.worth is None else trials_of(experiment, table)
    in_play = experiment.role_ids if table.worth is None else [trial.row_id for trial in trials]
    if not in_play:
        raise InputError(f"Under these rules none of the {table.name} is in play.")
    if absent := [each for each in wanted if each not in in_play]:
        raise InputError(f"--only names {absent[0]}, which is not in play under these rules.")
    if pairs:
        return synergies.plan(experiment, table, in_play, wanted)
    trials = [trial for trial in trials if not wanted or trial.row_id in wanted]
    if factor is None:
        return rows.plan(experiment, table, trials)
    trials = [replace(trial, roles=factor.is_role) for trial in trials]
    return by_level.plan(factor, trials, [each for each in levels if each in named and each not in ids] or levels)


QUESTION = Question(
    "impact",
    plan,
    {"of": str, "pairs": bool, "by": str, "only": Texts},
    takes_levels=True,
    chapter=40,
    usual=lambda game: [{"of": of} for of in measurable(game)],
)
