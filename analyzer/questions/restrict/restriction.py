"""A bot that never, or always, takes some kinds of action."""

from __future__ import annotations

from dataclasses import dataclass, replace

from analyzer.engine.variant import Variant
from analyzer.experiment.context import Experiment
from analyzer.inputs.bots import Bot

NEVER, ALWAYS = "never", "always"


@dataclass(frozen=True)
class Restriction:
    rule: str
    kinds: tuple[str, ...]
    words: str

    @property
    def subject(self) -> str:
        return f"{self.rule}:{'+'.join(self.kinds)}"

    @property
    def label(self) -> str:
        return f"{self.rule.capitalize()} {self.words}"

    def on(self, bot: Bot) -> Bot:
        never, always = (tuple(kind for kind in own if kind not in self.kinds) for own in (bot.never, bot.always))
        label = f"{bot.label}{',' if ':' in bot.label else ':'}{self.rule}={'+'.join(self.kinds)}"
        if self.rule == NEVER:
            return replace(bot, label=label, never=never + self.kinds, always=always)
        return replace(bot, label=label, never=never, always=always + self.kinds)

    def variant(self, experiment: Experiment) -> Variant:
        """The restricted bots come after the free ones."""
        free, lineup = experiment.seated_bots()
        held = tuple(bot + len(free) for bot in lineup)
        turns = tuple((*lineup[:seat], held[seat], *lineup[seat + 1 :]) for seat in range(len(lineup)))
        lineups = (held,) if experiment.together else turns
        return experiment.variant(self.subject, bots=[*free, *map(self.on, free)], lineups=lineups, rotate=False)
