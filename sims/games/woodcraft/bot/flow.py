"""Which moves a search should play out: those of the close decisions that matter."""

from sims.core import MAX_MOVES, NEVER, NOTHING, Array, Moves, floats, jit, parts_of
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.policy import choose, move_for, move_value
from sims.games.woodcraft.constants import Action, Gain, Step, WheelAction
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.state import State

THOROUGHNESS = 4
"""For its own decisions a search tries so many times as many ways of acting as the bots in its rollouts do."""


@jit
def is_weighty(state: State) -> bool:
    """Whether a decision that is not about an action matters enough."""
    if state.pending_count:
        return state.pending[state.pending_count - 1].kind == Gain.CONTRACT
    if state.step == Step.PICKING:
        return state.picking.action == WheelAction.ORDERS
    return state.step < Step.TURN or state.step == Step.LAY_OUT or state.step == Step.MARKETING


@jit
def action_value(state: State, bot: Bot, move: int) -> float:
    """The most that any way of acting gains which it has tried, and to which this move leads."""
    best = 0.0 if move == Action.DONE else NEVER
    for candidate in bot.candidates[: bot.count]:
        if move_for(state, bot, candidate.action, candidate.first) == move:
            best = max(best, candidate.gain)
    return best


@jit
def candidates(state: State, rules: Rules, moves: Moves, bot: Bot, actions: Array[int]) -> int:
    """It thinks afresh about each part of an action, as the search may have overruled the part before."""
    weights, values, bot.count = bot.weights, floats(MAX_MOVES), 0
    if state.pending_count == 0 and (
        state.step == Step.ACTION or (state.step == Step.PICKING and state.picking.picks == 0)
    ):
        bot.decided_at = 0
    if state.step == Step.LAY_OUT:
        bot.next_card = NOTHING
    tries, hope = weights.tries, weights.hope
    weights.tries, weights.hope = THOROUGHNESS * tries, hope + weights.close_call
    actions[0] = choose(state, rules, moves, bot)
    weights.tries, weights.hope = tries, hope
    kind = parts_of(actions[0])[0]
    if kind == Action.HARVEST or kind == Action.CRAFT or not (bot.count or is_weighty(state)):
        return 1
    least = NEVER
    for index in range(moves.count):
        move = moves.actions[index]
        values[index] = action_value(state, bot, move) if bot.count else move_value(state, rules, move, bot)
        if move == actions[0]:
            least, values[index] = values[index] - weights.close_call, NEVER
    for count in range(1, len(actions)):
        choice, best = NOTHING, max(least, 0.5 * NEVER)
        for index in range(moves.count):
            if values[index] > best:
                choice, best = index, values[index]
        if choice == NOTHING:
            return count
        actions[count], values[choice] = moves.actions[choice], NEVER
    return len(actions)
