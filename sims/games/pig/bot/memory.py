"""The bot, which remembers nothing but its weights."""

from sims.core import BaseBot
from sims.games.pig.bot.weights import Weights


class Bot(BaseBot):
    weights: Weights
