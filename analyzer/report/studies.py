"""A game's default study, and how each question of a study is asked."""

from __future__ import annotations

from functools import partial

from analyzer.experiment.answering import Question
from analyzer.experiment.factors import factors_of
from analyzer.inputs.bots import SEARCH, strategies_of
from analyzer.inputs.folder import FORMAT, STUDY
from analyzer.inputs.ranges import read_variations
from analyzer.inputs.settings import share
from analyzer.inputs.study import Item, entry_text
from analyzer.questions import balance, compare, impact, rebalance, run, sweep, tiebreak, whatif
from sims.core import Game

_HEADING = """\
# The questions of a report: playtest report study.toml -o DIR
# A [[question]] names a command with `ask`, and takes that command's options as keys: `games` is -n, and
# `robust_games` is the budget for each other reading and bot. A key up here holds for every question.
format = {format}
game = "{game}"
{rules}tolerance = "2%"

"""


def _questions(game: Game) -> list[str]:
    """All that applies to a game which ships no study of its own."""
    entries = [entry_text("balance", by=by, robust=by != "team") for by in factors_of(game)]
    named = [name for name in strategies_of(game) if name not in ("random", "novice", SEARCH)]
    entries += [entry_text("compare", bots=named[: compare.MOST_BOTS])] * (len(named) > 1)
    entries += [entry_text("tiebreak")] * (bool(game.tiebreak) and game.default_players > 1 and not game.cooperative)
    entries += [entry_text("impact", of=table) for table in impact.measurable(game)]
    counts = [count for count in game.players if count > 1 or game.cooperative]
    entries += [entry_text("sweep", vary=f"players={counts[0]}..{counts[-1]}")] if len(counts) > 1 else []
    return [*entries, entry_text("run")]


def default_study(game: Game, in_rules_folder: bool = False) -> str:
    own = game.folder / "data" / STUDY
    rules = 'rules = "."  # the rules and cards beside this file\n' * in_rules_folder
    questions = own.read_text("utf-8") if own.exists() else "\n".join(_questions(game))
    return _HEADING.format(format=FORMAT, game=game.name, rules=rules) + questions


def question_of(item: Item) -> Question:
    given, by = item.arguments, item.arguments.get("by")
    variations = read_variations(given.get("vary", []))
    target = share("target", given["target"], 0.001, 0.999) if "target" in given else None
    questions: dict[str, Question] = {
        "balance": partial(balance.question, by=by),
        "compare": partial(compare.question, specs=given.get("bots", [])),
        "tiebreak": tiebreak.question,
        "impact": partial(impact.question, of=given.get("of")),
        "whatif": partial(whatif.question, changes=given.get("change", []), against=given.get("against"), by=by),
        "sweep": partial(sweep.question, variations=variations, by=by),
        "run": run.question,
        "rebalance": partial(rebalance.question, variations=variations, by=by, target=target),
    }
    return questions[item.ask]
