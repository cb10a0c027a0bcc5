"""The value of a re-roll, and of a token to pay or take."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.evaluation import gain_value, loss_cost
from sims.games.dont_let_it_die.bot.food import cook_value
from sims.games.dont_let_it_die.bot.memory import MUST, Bot
from sims.games.dont_let_it_die.constants import Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import State, Task


@jit
def reroll_value(state: State, rules: Rules, bot: Bot, task: Task) -> float:
    """A middling roll is repeated only when few are left today on which to spend the re-roll."""
    step, left = task.subject, state.tribe[task.seat].stamina + bot.prices.later
    if step == Step.INVESTIGATED or step == Step.FLINT_ROLLED:
        patience = 0.5 if left >= 2 * rules.costs[Action.INVESTIGATE] else 0.0
        return bot.plan.roll + state.tribe[task.seat].power[Effect.ALL_ROLLS] - state.roll - patience
    return int(state.roll == 0 and step != Step.GAMBLED)


@jit
def token_value(state: State, rules: Rules, bot: Bot, task: Task, token: int) -> float:
    step = task.step
    if step == Step.PAY or step == Step.LOSE_GEM:
        return -loss_cost(rules, bot, token, state.store[token]) - (MUST if token == task.subject else 0.0)
    if step == Step.COOK_MORE:
        return cook_value(state, rules, bot, token)
    if step == Step.OMIT:
        return 1 + bot.prices.keep[token]
    if step == Step.LOOT:
        count = rules.dangers[state.draw.danger].life
        return gain_value(state, rules, bot, token, count) - gain_value(state, rules, bot, Token.MEAT, count)
    return gain_value(state, rules, bot, token, 1) + (MUST if token == Token.WOOD and bot.prices.short > 0 else 0.0)
