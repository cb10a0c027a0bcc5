"""What the bot gains by placing a die."""

from sims.core import NEVER, NOTHING, jit, parts_of
from sims.games.brew.bot.creatures import best_creature_value, training_value
from sims.games.brew.bot.evaluation import crowding
from sims.games.brew.bot.ingredients import character_power_loss, ingredient_value
from sims.games.brew.bot.majorities import foothold_value, replacing_value, shift_value
from sims.games.brew.bot.memory import NO_SIDE, PILE, UNKNOWN, Bot
from sims.games.brew.bot.odds import evaluate_threats
from sims.games.brew.bot.rewards import scorching_value, space_value, village_value
from sims.games.brew.constants import (
    BASICS,
    CREATURE_SPOTS,
    ELEMENTS,
    EMPTY,
    FACES_A_DIE,
    MAX_SPACES,
    TRAINING,
    VILLAGE,
    Action,
    CharacterPower,
    Face,
    Ingredient,
    Mode,
    Power,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.creatures import amount_of, has_power
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.rules.placing import offer_forest_spaces, offer_other_places, reward_at
from sims.games.brew.state import State

FORCED = 0
"""The row of `Evaluation.rewards` for a die that gathers nothing."""


@jit
def gathered(rules: Rules, bot: Bot, face: int, forest: int) -> int:
    return min(PILE, 1 + bot.evaluation.majorities[forest].extra + (rules.water_extra if face == Face.WATER else 0))


@jit
def forcing_value(bot: Bot) -> float:
    """The gain from forcing a die, before its price."""
    return bot.weights.forcing * bot.weights.foresight * min(1, bot.evaluation.turns_left)


@jit
def mode_value(state: State, rules: Rules, bot: Bot, mode: int, reward: int, amount: int) -> float:
    """What a forest space gives, or costs."""
    evaluation, weights = bot.evaluation, bot.weights
    if mode == Mode.PLAIN:
        return (
            training_value(state, rules, bot)
            if reward == TRAINING
            else ingredient_value(state, rules, bot, reward, amount)
        )
    if mode == Mode.FORCE or mode == Mode.FORCE_WITH_BERRY:
        paid = reward if mode == Mode.FORCE else Ingredient.BERRY
        return forcing_value(bot) + min(0.0, ingredient_value(state, rules, bot, paid, -1))
    if not evaluation.uses_power:
        return NEVER
    if mode == Mode.COVER:
        waiting = weights.foresight * weights.cover_patience * evaluation.turns_left
        return weights.eager_cover * evaluation.horizon - waiting - character_power_loss(state, rules, bot)
    trust = 1.0 + (weights.train_trust - 1.0) * evaluation.horizon
    gain = trust * best_creature_value(state, rules, bot) + weights.eager_train * evaluation.horizon
    return gain - weights.foresight * weights.train_margin - character_power_loss(state, rules, bot)


@jit
def price_rewards(state: State, rules: Rules, bot: Bot, amount: int) -> None:
    """The best mode for each ingredient of a forest space, when `amount` would be gathered."""
    gains, player = bot.evaluation.rewards[amount], state.players[state.to_move]
    otherwise = NEVER
    if amount == FORCED and player.stock[Ingredient.BERRY] > 0:
        otherwise = mode_value(state, rules, bot, Mode.FORCE_WITH_BERRY, TRAINING, amount)
    elif amount != FORCED and can_use(player, CharacterPower.TRAIN):
        otherwise = mode_value(state, rules, bot, Mode.TRAIN, TRAINING, amount)
    gains[TRAINING] = otherwise
    for kind in range(BASICS):
        gains[kind] = otherwise
        if amount != FORCED or player.stock[kind] > 0:
            mode = Mode.FORCE if amount == FORCED else Mode.PLAIN
            gains[kind] = max(otherwise, mode_value(state, rules, bot, mode, kind, amount))


@jit
def best_reward_value(state: State, rules: Rules, bot: Bot, amount: int, rewards: int) -> float:
    """The gain from the best of a set of rewards, which has a bit for each."""
    gains, best = bot.evaluation.rewards[amount], NEVER
    if gains[TRAINING] == UNKNOWN:
        price_rewards(state, rules, bot, amount)
    for kind in range(BASICS):
        best = max(best, gains[kind] if rewards >> kind & 1 else NEVER)
    if rewards >> TRAINING & 1:
        best = max(best, gains[TRAINING] if amount == FORCED else training_value(state, rules, bot))
    return best


@jit
def covering_value(state: State, rules: Rules, bot: Bot, face: int, forest: int) -> float:
    """The most that fire, or Lello's die, gains on top of another die of a forest."""
    card, best = rules.forests[state.row[forest].card], NEVER
    amount = gathered(rules, bot, face, forest)
    for space in range(card.space_count):
        die = state.top[forest * MAX_SPACES + space]
        if die < 0:
            continue
        if face == Face.FIRE:
            gain = shift_value(state, rules, bot, forest, state.dice[die].side, ELEMENTS)
            best = max(best, gain + best_reward_value(state, rules, bot, amount, 1 << card.rewards[space]))
        elif card.symbols[space] == face or not rules.lello_must_match:
            gain = shift_value(state, rules, bot, forest, state.dice[die].side, state.to_move)
            best = max(best, gain + mode_value(state, rules, bot, Mode.COVER, TRAINING, FORCED))
    return best


@jit
def entering_value(state: State, rules: Rules, bot: Bot, forest: int, side: int) -> float:
    """The gain from a die on an empty space, its reward apart. A forage die that does little may be won back."""
    gain = shift_value(state, rules, bot, forest, NO_SIDE, side)
    if side != ELEMENTS:
        gain += bot.evaluation.recall * (bot.weights.recalled - gain)
    return gain


@jit
def extra_turn_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The gain from having a forage die with this face to place again."""
    weights = bot.weights
    gain = weights.extra_turn + weights.duel_turn * bot.evaluation.duel + weights.crowded_turn * crowding(state, bot)
    gain += weights.foothold * foothold_value(state, rules, bot, face)
    gain += weights.turn_for_trick * min(1.0, bot.evaluation.force[state.to_move])
    return weights.foresight * gain


@jit
def forest_value(state: State, rules: Rules, bot: Bot, face: int, forest: int, bar: float) -> float:
    """The greatest `placement_value` in a forest, without listing its placements. Below `bar` it may be too low."""
    rewards, best = state.row[forest].open_rewards, NEVER
    scorching = scorching_value(state, rules, bot) if bot.evaluation.majorities[forest].scorches else 0.0
    if state.row[forest].empty > 0:
        side, fitting, others = ELEMENTS, rewards[Face.LEAF] | rewards[Face.ROCK] | rewards[Face.BRANCH], 0
        if face < Face.WATER:
            side, fitting = state.to_move, rewards[face]
            others = rewards[(face + 1) % FACES_A_DIE] | rewards[(face + 2) % FACES_A_DIE]
        gain = entering_value(state, rules, bot, forest, side)
        best = gain + best_reward_value(state, rules, bot, gathered(rules, bot, face, forest), fitting)
        if gain + forcing_value(bot) > max(best, bar - scorching):
            best = max(best, gain + best_reward_value(state, rules, bot, FORCED, others))
    if face == Face.FIRE or (face < Face.WATER and can_use(state.players[state.to_move], CharacterPower.COVER)):
        best = max(best, covering_value(state, rules, bot, face, forest))
    return best + scorching


@jit
def evaluate_forests(state: State, rules: Rules, bot: Bot) -> None:
    """What every placement in a forest needs to know."""
    evaluation, trained = bot.evaluation, state.players[state.to_move].trained
    if evaluation.forests_known:
        return
    evaluation.forests_known = True
    evaluate_threats(state, rules, bot)
    for forest in range(state.row_size):
        majority, seasons = evaluation.majorities[forest], rules.forests[state.row[forest].card].seasons
        majority.extra = amount_of(trained, rules, Power.FOREST_EXTRA, seasons)
        majority.scorches = has_power(trained, Power.FOREST_SCORCH, seasons)
    evaluation.recall = (
        bot.weights.foresight * bot.weights.recall * min(1, state.players[state.to_move].pool[Face.WIND])
    )


@jit
def placement_value(state: State, rules: Rules, bot: Bot, face: int, action: int) -> float:
    """It needs `evaluate_forests`."""
    verb, spot, mode = parts_of(action)
    weights = bot.weights
    if verb == Action.DISPLACE:
        die, spot = spot, state.dice[spot].spot
        owner = state.dice[die].side
        gain = replacing_value(state, rules, bot, die, ELEMENTS)
        if not state.players[owner].sits_out:
            gain += bot.evaluation.point_values[owner] * extra_turn_value(state, rules, bot, state.dice[die].face)
    elif spot < VILLAGE:
        side = state.to_move if face < Face.WATER else ELEMENTS
        if state.top[spot] == EMPTY:
            gain = entering_value(state, rules, bot, spot // MAX_SPACES, side)
        else:
            gain = shift_value(state, rules, bot, spot // MAX_SPACES, state.dice[state.top[spot]].side, side)
    else:
        eagerness = weights.village if face < Face.WATER else weights.element_village
        gain = eagerness * weights.foresight * min(1, bot.evaluation.turns_left)
        if spot < CREATURE_SPOTS:
            return gain + village_value(state, rules, bot, spot - VILLAGE)
        return gain + space_value(state, rules, bot, rules.creatures[spot - CREATURE_SPOTS].space)
    forest = spot // MAX_SPACES
    if bot.evaluation.majorities[forest].scorches:
        gain += scorching_value(state, rules, bot)
    return gain + mode_value(state, rules, bot, mode, reward_at(state, rules, spot), gathered(rules, bot, face, forest))


@jit
def best_listed(state: State, rules: Rules, bot: Bot, face: int) -> tuple[int, float]:
    """The best of `bot.placements`, and its gain."""
    choice, best = NOTHING, NEVER
    for index in range(bot.placements.count):
        gain = placement_value(state, rules, bot, face, bot.placements.actions[index])
        if gain > best:
            choice, best = bot.placements.actions[index], gain
    return choice, best


@jit
def kind_of(face: int) -> int:
    """Outside the forests, all forage faces are alike."""
    return Face.LEAF if face < Face.WATER else face


@jit
def find_best_place(state: State, rules: Rules, bot: Bot, face: int) -> None:
    evaluation, kind = bot.evaluation, kind_of(face)
    evaluate_forests(state, rules, bot)
    if evaluation.elsewhere[kind] == UNKNOWN:
        bot.placements.count = 0
        offer_other_places(state, rules, kind, bot.placements)
        evaluation.best_elsewhere[kind], evaluation.elsewhere[kind] = best_listed(state, rules, bot, kind)
    choice, best = NOTHING, evaluation.elsewhere[kind]
    for forest in range(state.row_size):
        gain = forest_value(state, rules, bot, face, forest, best)
        if gain > best:
            choice, best = forest, gain
    evaluation.placements[face], evaluation.best_forests[face] = best, choice


@jit
def best_placement(state: State, rules: Rules, bot: Bot, face: int) -> int:
    """The action behind `best_placement_value`."""
    best_placement_value(state, rules, bot, face)
    if bot.evaluation.best_forests[face] == NOTHING:
        return bot.evaluation.best_elsewhere[kind_of(face)]
    bot.placements.count = 0
    offer_forest_spaces(state, rules, bot.evaluation.best_forests[face], face, bot.placements)
    return best_listed(state, rules, bot, face)[0]


@jit
def best_placement_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that a die with this face can gain now."""
    if bot.evaluation.placements[face] == UNKNOWN:
        find_best_place(state, rules, bot, face)
    return bot.evaluation.placements[face]
