"""What the rewards of spaces are worth to the bot: in the forests, in the village and on creatures."""

from sims.core import NEVER, jit, jit_with, total
from sims.games.brew.bot.creatures import berries_instead_value, best_creature_value
from sims.games.brew.bot.ingredients import character_power_loss, held_with, ingredient_value, stock_change_value
from sims.games.brew.bot.majorities import clearing_value, closing_value, evaluate_arrivals, lifting_value, moving_value
from sims.games.brew.bot.memory import DRY, FORCED, NO_SIDE, WATERED, Bot, Evaluation, Majority
from sims.games.brew.constants import (
    ANY,
    BASICS,
    ELEMENTS,
    EXCHANGES,
    TRAINING,
    CharacterPower,
    Ingredient,
    Power,
    SpaceAction,
)
from sims.games.brew.params import Rules, Space
from sims.games.brew.rules.creatures import amount_of, has_power
from sims.games.brew.rules.dice import is_forage
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.state import State

ANY_BASIC = (1 << BASICS) - 1


@jit
def forcing_value(bot: Bot) -> float:
    """The gain from forcing a die, before its price."""
    return bot.weights.forcing * bot.weights.foresight * min(1, bot.evaluation.turns_left)


@jit
def forced_value(state: State, rules: Rules, bot: Bot, paid: int) -> float:
    if state.players[state.to_move].stock[paid] == 0:
        return NEVER
    return forcing_value(bot) + min(0.0, ingredient_value(state, rules, bot, paid, -1))


@jit_with("noinline")
def compute_rewards(state: State, rules: Rules, bot: Bot, row: int) -> None:
    evaluation, gains = bot.evaluation, bot.evaluation.rewards[row]
    evaluation.known.rewards |= 1 << row
    if row == FORCED:
        evaluation.forced_by_berry = forced_value(state, rules, bot, Ingredient.BERRY)
    gains[0] = NEVER
    for kind in range(BASICS):
        if row == FORCED:
            gain = forced_value(state, rules, bot, kind)
        else:
            gain = ingredient_value(state, rules, bot, kind, 1 + (rules.water_extra if row == WATERED else 0))
        for others in range(1 << kind):
            gains[others | 1 << kind] = max(gain, gains[others])


@jit
def price_rewards(state: State, rules: Rules, bot: Bot, row: int) -> None:
    """Fills in a row of `Evaluation.rewards`."""
    if not bot.evaluation.known.rewards >> row & 1:
        compute_rewards(state, rules, bot, row)


@jit
def best_reward_value(evaluation: Evaluation, majority: Majority, row: int, rewards: int) -> float:
    """The gain from the best of a set of a forest's rewards, which has a bit for each."""
    buying, training, basics = evaluation.buying, evaluation.training, rewards & ANY_BASIC
    trained = max(buying if basics else NEVER, training if rewards >> TRAINING else NEVER)
    return max(evaluation.rewards[row][basics] + majority.extra, trained)


@jit
def best_forced_value(evaluation: Evaluation, rewards: int) -> float:
    by_berry = evaluation.forced_by_berry
    return max(evaluation.rewards[FORCED][rewards & ANY_BASIC], by_berry if rewards else NEVER)


@jit
def evaluate_training(state: State, rules: Rules, bot: Bot) -> None:
    """A creature space, and the two powers that change what a forest's space gives."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    creature = evaluation.training = best_creature_value(state, rules, bot)
    if has_power(player.trained, Power.TRAIN_BERRY, ANY):
        evaluation.training = max(creature, berries_instead_value(state, rules, bot))
    evaluation.buying = evaluation.covering = NEVER
    covers = can_use(player, CharacterPower.COVER)
    if evaluation.uses_power & (covers | can_use(player, CharacterPower.TRAIN)):
        loss = character_power_loss(state, rules, bot)
        if covers:
            waiting = weights.foresight * weights.cover_patience * evaluation.turns_left
            evaluation.covering = weights.eager_cover * evaluation.horizon - waiting - loss
        else:
            trust = 1.0 + (weights.train_trust - 1.0) * evaluation.horizon
            evaluation.buying = trust * creature - weights.foresight * weights.train_margin - loss


@jit
def scorch_berry_value(state: State, rules: Rules, bot: Bot) -> float:
    """SP3."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.SCORCH_BERRY, ANY)
    if state.turn.scorched or berries == 0:
        return 0.0
    return ingredient_value(state, rules, bot, Ingredient.BERRY, berries)


@jit_with("noinline")
def scorching_value(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the chance to scorch one space."""
    evaluate_arrivals(state, bot, NO_SIDE)
    best = NEVER
    for forest in range(state.row_size):
        gain = bot.evaluation.majorities[forest].arrivals[NO_SIDE]
        best = max(best, gain if state.row[forest].empty > 0 else NEVER)
    return max(0.0, best + scorch_berry_value(state, rules, bot) + bot.weights.scorching * bot.evaluation.early)


@jit_with("noinline")
def best_move_value(state: State, bot: Bot, die: int) -> float:
    best, lifting = NEVER, lifting_value(state, bot, die)
    for forest in range(state.row_size):
        if state.row[forest].empty > 0:
            best = max(best, moving_value(state, bot, die, forest, lifting))
    return best


@jit
def exchanges_value(state: State, rules: Rules, bot: Bot) -> float:
    """B37c, roughly: the best first exchange, and half as much for each further one."""
    stock, taken = state.players[state.to_move].stock, bot.evaluation.rewards[DRY][ANY_BASIC]
    if rules.exchange_gives_berry:
        taken = ingredient_value(state, rules, bot, Ingredient.BERRY, 1)
    best = 0.0
    for given in range(BASICS):
        if stock[given] > 0:
            best = max(best, taken + ingredient_value(state, rules, bot, given, -1))
    return best * (1 + min(EXCHANGES, total(stock) - stock[Ingredient.BERRY])) / 2


@jit_with("noinline")
def forest_action_value(state: State, rules: Rules, bot: Bot, space_action: int) -> float:
    """The space actions that change the forests."""
    best = NEVER
    if space_action == SpaceAction.MOVE:
        for die in range(state.die_count):
            if is_forage(state, die):
                best = max(best, best_move_value(state, bot, die))
    elif space_action == SpaceAction.SCORCH_FOREST:
        berries = scorch_berry_value(state, rules, bot)
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                best = max(best, closing_value(state, bot, forest) + berries)
    else:
        together = 0.0
        for forest in range(state.row_size):
            if state.row[forest].uncovered[ELEMENTS] > 0:
                gain = clearing_value(state, rules, bot, forest)
                best, together = max(best, gain), together + gain
        if space_action == SpaceAction.CLEAR_ALL:
            return together
    return 0.0 if best == NEVER else best


@jit_with("noinline")
def space_value(state: State, rules: Rules, bot: Bot, space: Space) -> float:
    """The reward of a space in the village or on a creature."""
    gain = stock_change_value(state, rules, bot, held_with(state, space.goods, 1)) if total(space.goods) > 0 else 0.0
    if space.free_pick:
        gain += bot.evaluation.rewards[DRY][ANY_BASIC]
    if space.space_action == SpaceAction.TRAIN:
        gain += bot.evaluation.training
    elif space.space_action == SpaceAction.RESERVE:
        gain += bot.weights.reserve * bot.evaluation.horizon
    elif space.space_action == SpaceAction.EXCHANGE:
        gain += exchanges_value(state, rules, bot)
    elif space.space_action == SpaceAction.SCORCH_SPACE:
        gain += scorching_value(state, rules, bot)
    elif space.space_action != SpaceAction.NONE:
        gain += forest_action_value(state, rules, bot, space.space_action)
    return gain
