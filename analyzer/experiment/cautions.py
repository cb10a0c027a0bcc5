"""What every answer adds to its findings: how far they go, and what they rest on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from analyzer.errors import InputError
from analyzer.experiment.commands import Request
from analyzer.experiment.context import Experiment
from analyzer.experiment.ignored import key_of
from analyzer.experiment.question import Outcome
from analyzer.inputs.bots import EXPERT, MCTS, SKILL, dials_of, is_aimless, settings_of
from analyzer.inputs.shipped import shipped
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Row, Section

_CEILING, _FLOOR = 0.9, 0.1


def unplayed(experiment: Experiment) -> Iterator[str]:
    """Play that stopped short, and games that did not end."""
    record = experiment.record
    if experiment.runner.interrupted:
        yield f"Interrupted: this is the answer so far, from {numbers.counted(record.games, 'game')}."
    elif record.widest and experiment.settings.precision:
        reached, wanted = numbers.points(record.widest, 2), numbers.points(experiment.settings.precision, 2)
        yield f"The limit on games stopped play at ±{reached}, short of the ±{wanted} asked for."
    if record.unfinished:
        line = (
            f"{record.unfinished:,} of {record.games:,} games did not finish. Nobody wins them, which lowers win rates"
        )
        yield (
            f"{line}." if experiment.together else f"{line}; a fair share is an even share of the games that were won."
        )


def no_wins(outcome: Outcome) -> Iterator[str]:
    measured = outcome.measured
    if measured.nobody_won:
        ended = any(tally.unfinished < tally.games for tally in measured.tallies.values())
        yield f"No game {'was won' if ended else 'finished'}, so nothing here can be called stronger or weaker."


def untuned(experiment: Experiment, outcome: Outcome, request: Request) -> Iterator[str]:
    game = experiment.game
    if game.features and any(bot.kind == MCTS and is_aimless(game, bot.weights) for bot in outcome.variant.bots):
        command = command_line(["playtest", "tune", request.game, "--write"])
        yield f"The game's features have no weights yet, so the slower mcts played. Fit them with: {command}"


def _doubt(row: Row, fair: float, tolerance: float | None) -> str:
    """Where the interval, as it is drawn, seems to say more than the verdict does."""
    if row.low is None or row.high is None or row.verdict not in ("unclear", "undecided"):
        return ""
    edge = tolerance or 0.0
    if row.low > fair + edge or row.high < fair - edge:
        return "outside the tolerance" if tolerance else "to one side"
    return "inside the tolerance" if fair - edge < row.low and row.high < fair + edge else ""


def close_calls(experiment: Experiment, outcome: Outcome) -> Iterator[str]:
    """Why a verdict in a table is more careful than its interval."""
    names: dict[str, list[str]] = {}
    for table in (each for each in outcome.tables if isinstance(each, Section)):
        for column in table.columns if table.focus < 0 else [table.columns[table.focus]]:
            for row in filter(None, column.rows):
                if (reference := outcome.measured.reference(row)) and (doubt := _doubt(row, *reference[:2])):
                    names.setdefault(doubt, []).append(outcome.name_of(row))
    why = "judging several figures at once" + (" and for stopping early" if experiment.settings.precision else "")
    for doubt, each in names.items():
        yield (
            f"The interval lies {doubt}, but only just, for {numbers.joined(each, 4)}. "
            f"A verdict also allows for {why}, so it needs more games."
        )


def _other_setting(experiment: Experiment, outcome: Outcome, changes: tuple[str, ...]) -> dict[str, Any] | None:
    keys = set(map(key_of, changes))
    if keys & set(outcome.varied):
        return None
    wanted = (*(each for each in experiment.settings.changes if key_of(each) not in keys), *changes)
    with suppress(InputError):
        if experiment.changed(changes=wanted).rules.hash != experiment.rules.hash:
            return {"set": wanted}
    return None


def _other_skill(experiment: Experiment, outcome: Outcome, request: Request, lower: bool) -> dict[str, Any] | None:
    bots = experiment.settings.bots or ("default",)
    if "bot" in (*outcome.varied, *request.arguments) or len(set(bots)) > 1:
        return None
    if lower and SKILL not in dials_of(experiment.game):
        return None
    bot = EXPERT if bots[0].lower() == "default" else "default"
    with suppress(InputError):
        if lower:
            settings = {key.lower(): value for key, value in settings_of(bots[0]).items()}
            settings[SKILL] = f"{experiment.bot(bots[0]).weights.get(SKILL, 1.0) / 2:.2g}"
            bot = f"{bots[0].partition(':')[0]}:{','.join(map('='.join, settings.items()))}"
        other = experiment.changed(bots=(bot,), players=experiment.players)
        other.bot(bot)
        request.plan(other)
        return {"bot": bot}
    return None


def squeeze_of(experiment: Experiment, outcome: Outcome) -> str:
    """`ceiling` or `floor` if a team or a lone player nearly always wins or loses; otherwise nothing."""
    tally = outcome.measured.tallies.get(outcome.variant.label)
    if not experiment.together or tally is None or tally.unfinished == tally.games:
        return ""
    rates = [tally.win_rate] if outcome.win_rates is None else outcome.win_rates
    return "ceiling" if rates and min(rates) > _CEILING else "floor" if rates and max(rates) < _FLOOR else ""


def squeezed(experiment: Experiment, outcome: Outcome, request: Request) -> Iterator[str]:
    """With the command that leaves more room."""
    if not (squeeze := squeeze_of(experiment, outcome)):
        return
    high, own = squeeze == "ceiling", shipped(experiment.game)
    who = "The team" if experiment.game.cooperative else "The player"
    share = f"over {_CEILING:.0%}" if high else f"under {_FLOOR:.0%}"
    line = f"{who} wins {share} of these games, so differences in win rate are squeezed together."
    if options := _other_setting(experiment, outcome, own.harder if high else own.easier):
        way = "a harder setting" if high else "an easier setting"
    elif options := _other_skill(experiment, outcome, request, lower=high):
        way = "less skill" if high else "more skill"
    else:
        yield f"{line} Ask again where the game is {'harder' if high else 'easier'}."
        return
    yield f"{line} Ask again with {way}: {replace(request, options={**request.options, **options}).command}"
