"""The bot's plan for the next decision of its turn, which saves valuing that decision again."""

from sims.core import NOTHING, Moves, jit, parts_of
from sims.games.brew.bot.memory import UNKNOWN, Bot
from sims.games.brew.bot.placing import best_placement
from sims.games.brew.constants import Action
from sims.games.brew.params import Rules
from sims.games.brew.state import State, Step


@jit
def plan_after(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """In valuing a die or a potion, the bot has mostly found the best thing to do with it."""
    verb, first, second = parts_of(action)
    bot.plan, bot.plan_turn, bot.plan_for, bot.plan_value = NOTHING, state.tally.turns, first, UNKNOWN
    if verb == Action.TAKE_DIE:
        bot.plan, bot.plan_for = best_placement(state, rules, bot, second), second
    elif verb == Action.BREW and state.turn.placed:
        bot.plan = bot.payments[first]
    elif verb == Action.DRINK:
        bot.plan = bot.evaluation.best_targets[rules.potions[first].effect]


@jit
def is_planned(state: State, moves: Moves, bot: Bot) -> bool:
    """A plan holds only for the die or potion that it was made for: a search may have chosen another."""
    turn, step = state.turn, state.step
    in_hand = turn.face if step == Step.PLACE else turn.brewing if step == Step.PAY else turn.drinking
    if bot.plan_turn == state.tally.turns and step != Step.TURN and bot.plan_for == in_hand:
        for index in range(moves.count):
            if moves.actions[index] == bot.plan:
                return True
    return False
