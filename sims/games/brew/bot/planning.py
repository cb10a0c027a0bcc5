"""How a decision begins. Taking a die or choosing a potion changes nothing, so the evaluation is kept for the next."""

from sims.core import MAX_PLAYERS, action_of, jit, jit_with, parts_of
from sims.games.brew.bot.creatures import note_powers
from sims.games.brew.bot.ingredients import note_goods
from sims.games.brew.bot.memory import Bot
from sims.games.brew.bot.rounds import evaluate_time
from sims.games.brew.constants import Action
from sims.games.brew.params import Rules
from sims.games.brew.state import State, Step

NO_PLAN = 0


@jit
def moment_of(state: State, step: int, in_hand: int, drunk: bool) -> int:
    """Names a decision by its turn and by the face, potion or die that it is about."""
    return action_of(step, in_hand, 4 * state.tally.turns + 2 * int(drunk) + int(state.turn.placed))


@jit
def plan_after(state: State, bot: Bot, action: int) -> None:
    verb, first, second = parts_of(action)
    bot.plan = NO_PLAN
    if verb == Action.TAKE_DIE:
        bot.plan = moment_of(state, Step.PLACE, second, state.turn.drunk)
    elif verb == Action.BREW:
        bot.plan = moment_of(state, Step.PAY, first, state.turn.drunk)
    elif verb == Action.DRINK:
        bot.plan = moment_of(state, Step.TARGET, first, True)
    elif verb == Action.MOVE:
        bot.plan = moment_of(state, Step.MOVE_TO, first, state.turn.drunk)


@jit
def note_effects(bot: Bot) -> None:
    weights = bot.weights
    values = (
        weights.potion_move,
        weights.potion_swap,
        weights.potion_remove_element,
        weights.potion_remove_any,
        weights.potion_return,
        weights.potion_change,
        weights.potion_reroll,
        weights.potion_extra_die,
        weights.potion_scorch,
    )
    forces = (
        weights.force_move,
        weights.force_swap,
        weights.force_remove_element,
        weights.force_remove_any,
        weights.force_return,
    )
    for effect, value in enumerate(values):
        bot.notes.drink_values[effect] = value * (1.0 + weights.duel_drinks * bot.evaluation.duel)
    for effect, force in enumerate(forces):
        bot.notes.forces[effect] = max(0.0, force)


@jit_with("noinline")
def take_notes(state: State, rules: Rules, bot: Bot) -> None:
    note_effects(bot)
    note_goods(state, bot)
    note_powers(state, rules, bot)


@jit
def begin_decision(state: State, rules: Rules, bot: Bot) -> bool:
    """Returns whether this is the decision that the bot planned for: a slip or a search may have led to another."""
    turn, step = state.turn, state.step
    face, brewing, drinking, moving = turn.face, turn.brewing, turn.drinking, turn.moving
    in_hand = (
        face if step == Step.PLACE else brewing if step == Step.PAY else drinking if step == Step.TARGET else moving
    )
    if bot.plan == moment_of(state, step, in_hand, turn.drunk):
        return True
    evaluate_time(state, rules, bot)
    key = 1 + MAX_PLAYERS * state.round_index + state.to_move
    if bot.notes.key != key:
        bot.notes.key = key
        take_notes(state, rules, bot)
    return False
