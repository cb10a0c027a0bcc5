"""The heuristic. It reckons in blocks: one that the buildings lack is worth about 1."""

from sims.games.heroes_of_the_village.bots.choices import choose
from sims.games.heroes_of_the_village.bots.outlook import Bot

__all__ = ["Bot", "choose"]
