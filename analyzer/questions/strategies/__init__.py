"""Is there one best way to play?"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from analyzer.answer import Answer
from analyzer.errors import InputError, quoted
from analyzer.experiment import strategy_file
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment, Played
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.experiment.screening import picked, until_interrupted, usual_games
from analyzer.inputs.bots import KIND, Bot, is_aimless, named_strategies, settings_of
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import MOST_GAMES, Names, Options, PathLike, names, whole, writable_file
from analyzer.inputs.study import Texts
from analyzer.questions.strategies.habits import Habits
from analyzer.questions.strategies.judging import Verdict, judge
from analyzer.questions.strategies.search import MOST_DIFFERENT, Search
from analyzer.questions.strategies.table import SHARE, Table, always_level, mix_in
from analyzer.questions.strategies.variations import Space
from analyzer.questions.strategies.wording import Telling, mix_words
from analyzer.render import numbers
from analyzer.render.view import Story
from sims.core.cells import ID, fold

NAMED = "named"
_MOST_STARTS, _MOST_ROUNDS = 12, 20
_SEARCH_IN_RUNS, _TABLE_IN_RUNS = 30, 4
_WATCHED = 400


def strategies(
    game: GameName,
    weight: Names = None,
    budget: int | None = None,
    rounds: int = 4,
    name: str = "find",
    output: PathLike | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Searches for strong play that nobody has named, and says whether one strategy dominates.

    It starts from the named strategies, or else from each `bot`. `meta["strategies"]` gives every strategy as `bot`
    takes it, and `output` is a bots.toml to add the good finds to.
    """
    own = {"weight": names(weight), "budget": budget, "rounds": rounds, "name": name, "output": output}
    return ask(QUESTION, game, options, **own)


@dataclass(frozen=True)
class _Job:
    experiment: Experiment
    space: Space
    budget: int | None
    rounds: int
    names: Sequence[str]
    """For the finds."""
    output: Path | None

    @property
    def named(self) -> Table:
        return Table(self.experiment.afresh(NAMED), self.space.starts)

    @property
    def games(self) -> int:
        return usual_games(self.experiment, self.named.variant())


def _search(job: _Job) -> tuple[Measurement, Search]:
    """The search keeps its own count: its wild tries often fail to finish, which says nothing about the answer."""
    experiment, budget = job.experiment, job.budget or _SEARCH_IN_RUNS * job.games
    experiment.runner.progress.expect(budget + 2 * _TABLE_IN_RUNS * job.games)
    named = replace(job.named, experiment=job.named.experiment.changed(games=job.games, precision=None))
    measured = named.play(job.games, NAMED, final=False)
    search = Search(replace(experiment.unsaved(), record=Played()), job.space, budget, job.rounds)
    with until_interrupted(experiment):
        search.run(mix_in(measured))
    experiment.record.games += search.experiment.record.games
    return measured, search


def _entry(experiment: Experiment, name: str, bot: Bot, about: str) -> str:
    entries: dict[str, Any] = {"about": about} | ({KIND: bot.kind, **bot.settings} if bot.kind else {})
    entries |= strategy_file.differing(bot.weights, experiment.bot("default").weights)
    entries |= {rule: "+".join(kinds) for rule, kinds in (("never", bot.never), ("always", bot.always)) if kinds}
    return strategy_file.strategy_text(name, entries)


def _store(job: _Job, kept: Sequence[str], text: str) -> Iterator[str]:
    if job.output is None or job.experiment.runner.interrupted or job.experiment.prefix:
        return
    if not kept:
        yield f"No find is good enough to keep, so nothing was added to {job.output}."
        return
    try:
        yield f"Added {numbers.joined([f'[{name}]' for name in kept])} to {strategy_file.add(job.output, text)}."
    except (OSError, InputError) as error:
        cause = f"Cannot write the strategies: {error.strerror}." if isinstance(error, OSError) else str(error)
        job.experiment.runner.save_error = InputError(f"{cause} The answer holds them, to copy into a bots.toml.")


def _reach(search: Search, bots: Mapping[str, Bot]) -> str:
    """How far the search went."""
    space, called = search.space, {bot.label: name for name, bot in bots.items()}
    varied = [numbers.counted(len(space.weights), "weight")] if space.weights else []
    varied += ["kinds of action never or always taken"] if space.kinds else []
    line = f"The search tried {numbers.counted(search.tried, 'variation')} of the bot, in {' and in '.join(varied)}."
    if search.unanswered:
        last = mix_words({called[label]: share for label, share in search.unanswered.items()})
        line += f" Its last look for something better than {last} found nothing clear."
    elif search.rounds:
        line += " It was still finding better play when it stopped, so give it more --rounds."
    return f"{line} It may miss a strategy, and cannot find one that the bot has no way to play."


def _cut_short(job: _Job, measured: Measurement, search: Search) -> Outcome:
    measured.figures = {key: figure for key, figure in measured.figures.items() if key.metric != SHARE}
    tables, charts = Telling(job.named, measured, Verdict({}, 0.0), [], {}).views()
    findings = ["The search was cut short. These are only the strategies that it began with, and nothing is judged."]
    meta = {
        "strategies": {bot.label: bot.label for bot in job.space.starts},
        "unconfirmed": [bot.label for bot in search.finds],
        "case": None,
    }
    return Outcome("the ways to play", job.named.variant(NAMED), measured, findings, tables, charts, meta=meta)


def _play(job: _Job) -> Outcome:
    experiment, starts, deals = job.experiment, job.space.starts, job.experiment.record.deals
    first, search = picked(experiment, "strategies", partial(_search, job))
    finds = dict(zip(job.names, search.finds, strict=False))
    bots = {bot.label: bot for bot in starts} | finds
    table = Table(experiment, [replace(bot, label=name) for name, bot in bots.items()])
    habits = Habits(experiment.afresh("habits"), max(2, min(_WATCHED, job.games)))
    measured = None
    with until_interrupted(experiment):
        described = {name: habits.described(bot, starts[0]) for name, bot in list(bots.items())[1:]}
        measured = table.play(_TABLE_IN_RUNS * experiment.game.default_games)
    if measured is None:
        return _cut_short(job, first, search)
    experiment.record.deals = deals or measured.totals.deals

    def alike(first: str, second: str) -> bool:
        """Two named strategies were meant to differ, perhaps in ways that no count shows.

        A difference that changes no game, as in an action that does nothing, makes no other way to play.
        """
        if always_level(measured, first, second) and habits.end_the_same(bots[first], bots[second]):
            return True
        compare = habits.alike if first in finds or second in finds else habits.identical
        return compare(bots[first], bots[second])

    verdict = judge(table, measured, experiment.game.default_games, alike)
    telling = Telling(table, measured, verdict, list(finds), described)
    findings = [] if measured.nobody_won and not table.by_score else list(telling.findings())
    kept = [name for name in finds if name not in verdict.beaten or name in verdict.loners]
    abouts = {name: f"Compared with {starts[0].label}, it {described[name] or 'has other weights'}" for name in kept}
    text = "\n".join(_entry(experiment, name, finds[name], abouts[name]) for name in kept)
    tables, charts = telling.views()
    typed = Story(
        [(True, "The finds, as --bot takes them"), *((False, f"{n}  {b.label}") for n, b in finds.items())], True
    )
    meta = {
        "strategies": {name: bot.label for name, bot in bots.items()},
        "case": verdict.case,
        "viable": list(dict.fromkeys(itertools.chain(*verdict.ways, verdict.loners))),
        "viable_within": verdict.tolerance,
        "cycles": verdict.circles,
        "descriptions": described,
        "bots_toml": text,
        "search": {
            "variations": search.tried,
            "games": search.experiment.record.games,
            "settled": bool(search.unanswered),
        },
    }
    return Outcome(
        "the ways to play",
        table.variant(),
        measured,
        [*findings, _reach(search, bots), *_store(job, kept, text)],
        [*tables, *([typed] if finds else [])],
        charts,
        meta=meta,
        summary=telling.summary(),
        varied={"bot"},
        win_rates=[
            row.estimate for row in measured.column(BASE, [verdict.leader], "win_rate") if row and not table.by_score
        ],
    )


def _space(experiment: Experiment, typed: Sequence[str], weight: Sequence[str]) -> Space:
    """The weights asked for; or those set in a bot as typed; or else all, and the kinds of action too."""
    game, specs = (
        experiment.game,
        list(dict.fromkeys(typed)) or named_strategies(experiment.game, experiment.strategies),
    )
    if len(specs) > _MOST_STARTS:
        raise InputError(f"strategies starts from up to {_MOST_STARTS} bots, not {len(specs)}. Pick some with --bot.")
    starts = list({bot.label: bot for bot in map(experiment.bot, specs)}.values())
    free = () if any(is_aimless(game, bot.weights) for bot in starts) else game.weights
    cure = "Find weights for its bot with tune" if game.weights else "Give its bot some weights"
    if weight and not free:
        raise InputError(f"{game.title}'s bot goes by no weights, so --weight does not apply. {cure}.")
    asked = [match(f"bot weight of {game.name}", each, game.weights) for each in weight]
    set_in_bots = {fold(key) for spec in typed for key in settings_of(spec)}
    if weights := list(dict.fromkeys(asked)) or [name for name in free if fold(name) in set_in_bots]:
        return Space(game, starts, weights, ())
    if not free and not game.action_kinds:
        raise InputError(f"{game.title} has no other way to play to try. {cure}, or give its Game some action_kinds.")
    return Space(game, starts, free, [kind.label for kind in game.action_kinds])


def plan(
    experiment: Experiment,
    weight: Sequence[str] = (),
    budget: int | None = None,
    rounds: int = 4,
    name: str = "find",
    output: PathLike | None = None,
) -> Plan:
    typed, experiment = experiment.settings.bots, experiment.changed(bots=())
    space, rounds = _space(experiment, typed, weight), whole("--rounds", rounds, 0, _MOST_ROUNDS)
    if not ID.fullmatch(f"{name.lower()}-999"):
        raise InputError(f"A strategy's name is up to 36 letters, digits, _ and -, not {quoted(name)}.")
    numbered = (f"{name.lower()}-{number}" for number in itertools.count(1))
    free = list(
        itertools.islice((each for each in numbered if each not in experiment.strategies), MOST_DIFFERENT + rounds)
    )
    path = None if output is None else writable_file(output, "the strategies")
    if path is not None and not experiment.record.picked:  # With --robust it is planned again, after the writing.
        for each in free:
            strategy_file.check_room(experiment.game, path, each)
    games = None if budget is None else whole("--budget", budget, 1, MOST_GAMES)
    job = _Job(experiment, space, games, rounds, free, path)
    return Plan([job.named.variant(NAMED)], partial(_play, job))


QUESTION = Question(
    "strategies",
    plan,
    {"weight": Texts, "budget": int, "rounds": int},
    chapter=15,
    usual=lambda game: [{}] if game.weights or game.action_kinds else [],
)
