"""The bot's choice among the moves that it is given."""

from sims.core import Moves, jit
from sims.games.brew.bot.flow import best_action
from sims.games.brew.bot.lookahead import is_late, look_ahead
from sims.games.brew.bot.memory import Bot
from sims.games.brew.params import Rules
from sims.games.brew.state import State


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    if is_late(state, rules, bot):
        return look_ahead(state, rules, moves, bot)
    return best_action(state, rules, moves, bot)
