"""The heuristic. It gives each legal move a value, from the odds of the bag and what the team lacks."""

from sims.games.heroes_of_the_village.bots.choices import choose
from sims.games.heroes_of_the_village.bots.records import Bot

__all__ = ["Bot", "choose"]
