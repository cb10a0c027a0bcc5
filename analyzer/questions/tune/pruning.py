"""Which tuned weights of a game's `features` matter: the bot plays the same deals with each in turn at 0."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch
from analyzer.experiment.context import BASE
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.screening import screening
from analyzer.experiment.trials import Trials, outcomes_of
from analyzer.inputs.bots import MOST_WEIGHT
from analyzer.questions.tune.self_play import rival, scale_is_free
from analyzer.render import numbers
from analyzer.stats.optimise import Point, rounded

_SHARE_OF_BUDGET = 0.25


def _read(batches: Sequence[Batch]) -> Iterator[Series]:
    whole = list(outcomes_of(batches[0]))
    for batch in batches[1:]:
        for mine, without in zip(whole, outcomes_of(batch), strict=True):
            yield mine.minus(without, [Key(BASE, batch.variant.label, mine.keys[0].metric)])


def _without_each(trials: Trials, best: Point, budget: int, own_rivals: bool) -> Measurement:
    """For each weight that is not 0: the bot's results with it, minus those without."""
    if not (own_rivals or trials.experiment.together):
        trials = replace(trials, opponents=[rival(trials, 0, best)])
    bots = [trials.bot("all weights", best)]
    bots += [trials.bot(name, (*best[:at], 0.0, *best[at + 1 :])) for at, name in enumerate(trials.free) if best[at]]
    usual = trials.usual_games(trials.variant(trials.experiment, bots[0]))
    experiment = screening(trials.experiment, "pruning", min(usual, int(budget * _SHARE_OF_BUDGET) // len(bots)))
    measured = experiment.measure([trials.variant(experiment, bot) for bot in bots], _read)
    if experiment.runner.interrupted:
        raise KeyboardInterrupt
    return measured


def _restored(trials: Trials, best: Point, idle: Sequence[str]) -> Point:
    """The idle weights are as they were, and the others keep their former size beside them."""
    before, after = (
        max((abs(weight) for name, weight in zip(trials.free, point, strict=True) if name not in idle), default=0.0)
        for point in (trials.origin, best)
    )
    scale = min(before or 1.0, MOST_WEIGHT) / after if after and scale_is_free(trials) else 1.0
    weights = zip(trials.free, trials.origin, best, strict=True)
    return tuple(old if name in idle else rounded(new * scale) for name, old, new in weights)


def _slight(trials: Trials, measured: Measurement, idle: Sequence[str]) -> Iterator[str]:
    game, losses = trials.experiment.game, {}
    sign = -1 if trials.aim == "score" and game.lowest_wins else 1
    for row in measured.rows(measured.keys(BASE, trials.aim)):
        if row.subject not in idle and row.low is not None and row.high is not None:
            least, most = sorted((sign * row.low, sign * row.high))
            if least <= 0:
                losses[row.subject] = max(0.0, most)
    if losses:
        most = max(losses.values())
        size = numbers.points(most) if trials.aim == "win_rate" else f"{most:.2g} {game.score_unit}"
        which, signs = ("that weight", "its sign") if len(losses) == 1 else ("any one of those weights", "their signs")
        yield (
            f"Little may hang on {numbers.joined(list(losses))}: with {which} at 0, the bot did not clearly do worse "
            f"(the intervals allow a loss of {size}). Even {signs} may be noise."
        )


def pruned(
    trials: Trials, best: Point, spreads: Mapping[str, float], budget: int, own_rivals: bool
) -> tuple[Point, list[str]]:
    """`best` without the noise that the search leaves in weights that change no move; and findings on the weights."""
    measured = _without_each(trials, best, budget, own_rivals)
    felt = {key.subject for key, each in measured.figures.items() if each.estimate.varies or each.estimate.value}
    idle = [name for name in trials.free if not spreads[name] and name not in felt]
    findings = list(_slight(trials, measured, idle))
    if not idle:
        return best, findings
    kept = "its weight is left as it was" if len(idle) == 1 else "their weights are left as they were"
    line = (
        f"In the play that was tried, no two moves differed in {numbers.joined(idle)}, so {kept}. The bot looks only "
        f"one move ahead{', and not past a reveal' * bool(trials.experiment.game.simultaneous)}. Such a feature still "
        "counts in the value of a position, for why and for a search with a horizon: to use it there, weigh it by hand."
    )
    return best if best == trials.origin else _restored(trials, best, idle), [line, *findings]
