"""What the bot gains by placing a die."""

from sims.core import NEVER, jit, jit_with, parts_of
from sims.games.brew.bot.majorities import evaluate_arrivals, evaluate_forests, replacing_value, shift_value
from sims.games.brew.bot.memory import DRY, ELSEWHERE, FORCED, WATERED, Bot
from sims.games.brew.bot.rewards import (
    ANY_BASIC,
    best_forced_value,
    best_reward_value,
    evaluate_training,
    forcing_value,
    price_rewards,
    scorching_value,
    space_value,
)
from sims.games.brew.constants import (
    ANY,
    CREATURE_SPOTS,
    ELEMENTS,
    EMPTY,
    MAX_SPACES,
    OPEN_SPACES,
    SIDES,
    TRAINING,
    VILLAGE,
    Action,
    Face,
    Mode,
    Power,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.creatures import amount_of, has_power
from sims.games.brew.rules.placing import offer_displacements, reward_at
from sims.games.brew.state import State


@jit_with("noinline")
def compute_places(state: State, rules: Rules, bot: Bot) -> None:
    """What every placement needs to know. A forage die that does little for a majority may be won back by wind."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    evaluation.known.places, trained = True, player.trained
    evaluate_forests(state, rules, bot)
    evaluate_arrivals(state, bot, state.to_move)
    price_rewards(state, rules, bot, DRY)
    evaluate_training(state, rules, bot)
    scorches = trained.targets[Power.FOREST_SCORCH] | trained.targets[Power.VILLAGE_SCORCH]
    scorching = scorching_value(state, rules, bot) if scorches else 0.0
    recall, best = weights.foresight * weights.recall * min(1, player.pool[Face.WIND]), NEVER
    for forest in range(state.row_size):
        majority, seasons = evaluation.majorities[forest], rules.forests[state.row[forest].card].seasons
        majority.extra = amount_of(trained, rules, Power.FOREST_EXTRA, seasons) * evaluation.ingredient
        majority.bonus = scorching if has_power(trained, Power.FOREST_SCORCH, seasons) else 0.0
        gain = majority.arrivals[state.to_move]
        gain += recall * (weights.recalled - gain) + majority.bonus
        majority.entering, best = gain, max(best, gain if state.row[forest].empty > 0 else NEVER)
    evaluation.best_entering = best
    evaluation.in_village = scorching if has_power(trained, Power.VILLAGE_SCORCH, ANY) else 0.0
    if has_power(trained, Power.VILLAGE_EXTRA, ANY):
        evaluation.in_village += evaluation.rewards[DRY][ANY_BASIC]
    village = rules.village[state.round_index % 2]
    evaluation.open_space = max(space_value(state, rules, bot, village[0]), space_value(state, rules, bot, village[1]))


@jit
def evaluate_places(state: State, rules: Rules, bot: Bot) -> None:
    if not bot.evaluation.known.places:
        compute_places(state, rules, bot)


@jit
def extra_turn_value(state: State, bot: Bot, face: int) -> float:
    """The gain from having a forage die with this face to place again, and from the most that it can do in a forest."""
    weights, evaluation, foothold = bot.weights, bot.evaluation, 0.0
    for forest in range(state.row_size):
        fit = weights.fitting * min(1, state.row[forest].open_rewards[face])
        foothold = max(foothold, fit + evaluation.majorities[forest].arrivals[state.to_move])
    gain = weights.extra_turn + weights.duel_turn * evaluation.duel + weights.crowded_turn * evaluation.crowding
    return weights.foresight * (
        gain + weights.foothold * foothold + weights.turn_for_trick * min(1.0, evaluation.force)
    )


@jit
def outside_value(bot: Bot, face: int) -> float:
    """The gain from placing a die outside the forests, its reward apart."""
    eagerness = bot.weights.village if face < Face.WATER else bot.weights.element_village
    return eagerness * bot.weights.foresight * min(1, bot.evaluation.turns_left)


@jit_with("noinline")
def placement_value(state: State, rules: Rules, bot: Bot, face: int, action: int) -> float:
    """It needs `best_placement_value` for this face."""
    evaluation, (verb, spot, mode) = bot.evaluation, parts_of(action)
    if verb == Action.DISPLACE:
        die, spot = spot, state.dice[spot].spot
        owner, majority = state.dice[die].side, evaluation.majorities[spot // MAX_SPACES]
        gain = replacing_value(state, bot, die, ELEMENTS) + majority.bonus
        if not state.players[owner].sits_out:
            gain += evaluation.point_values[owner] * extra_turn_value(state, bot, state.dice[die].face)
    elif spot >= CREATURE_SPOTS:
        return outside_value(bot, face) + space_value(state, rules, bot, rules.creatures[spot - CREATURE_SPOTS].space)
    elif spot >= VILLAGE:
        gain = space_value(state, rules, bot, rules.village[state.round_index % 2][spot - VILLAGE])
        return outside_value(bot, face) + (evaluation.in_village + gain)
    else:
        forest, side = spot // MAX_SPACES, state.to_move if face < Face.WATER else ELEMENTS
        majority = evaluation.majorities[forest]
        if state.top[spot] != EMPTY:
            gain = shift_value(bot, forest, state.dice[state.top[spot]].side, side) + majority.bonus
        else:
            gain = majority.entering if face < Face.WATER else majority.arrivals[ELEMENTS] + majority.bonus
    reward = reward_at(state, rules, spot)
    if mode == Mode.PLAIN:
        gathering = evaluation.rewards[WATERED if face == Face.WATER else DRY][1 << reward & ANY_BASIC] + majority.extra
        return gain + (evaluation.training if reward == TRAINING else gathering)
    if mode >= Mode.COVER:
        return gain + (evaluation.covering if mode == Mode.COVER else evaluation.buying)
    price_rewards(state, rules, bot, FORCED)
    return gain + (evaluation.rewards[FORCED][1 << reward] if mode == Mode.FORCE else evaluation.forced_by_berry)


@jit
def covering_value(state: State, rules: Rules, bot: Bot, face: int, forest: int) -> float:
    """The most that fire, or Lello's die, gains on top of another die of a forest."""
    evaluation, card, majority = (
        bot.evaluation,
        rules.forests[state.row[forest].card],
        bot.evaluation.majorities[forest],
    )
    any_symbol, rewards_by_side, best = (face == Face.FIRE) | (not rules.lello_must_match), 0, NEVER
    for space in range(card.space_count):
        die = state.top[forest * MAX_SPACES + space]
        is_open = (die >= 0) & (any_symbol | (card.symbols[space] == face))
        rewards_by_side |= int(is_open) << card.rewards[space] + 8 * state.dice[max(0, die)].side
    for side in range(SIDES):
        rewards = rewards_by_side >> 8 * side & 255
        if rewards:
            gain = shift_value(bot, forest, side, ELEMENTS if face == Face.FIRE else state.to_move) + majority.bonus
            gain += best_reward_value(evaluation, majority, DRY, rewards) if face == Face.FIRE else evaluation.covering
            best = max(best, gain)
    return best


@jit
def elsewhere_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that a die gains in the village, on a creature, or as wind in place of another."""
    evaluation, trained = bot.evaluation, state.players[state.to_move].trained
    best, own_space = evaluation.open_space, OPEN_SPACES + face - Face.WATER
    if face >= Face.WATER and state.top[VILLAGE + own_space] == EMPTY:
        best = max(best, space_value(state, rules, bot, rules.village[state.round_index % 2][own_space]))
    best += evaluation.in_village
    for slot in range(trained.count):
        space = rules.creatures[trained.cards[slot]].space
        if space.faces >> face & 1 and state.top[CREATURE_SPOTS + trained.cards[slot]] == EMPTY:
            best = max(best, space_value(state, rules, bot, space))
    best += outside_value(bot, face)
    if face == Face.WIND:
        bot.displacements.count = 0
        offer_displacements(state, rules, bot.displacements)
        for index in range(bot.displacements.count):
            best = max(best, placement_value(state, rules, bot, face, bot.displacements.actions[index]))
    return best


@jit_with("noinline")
def compute_placements(state: State, rules: Rules, bot: Bot, face: int) -> None:
    """The best `placement_value` in each area, without listing them. What cannot be the best of all may be left out."""
    evaluate_places(state, rules, bot)
    evaluation, gains = bot.evaluation, bot.evaluation.areas[face]
    evaluation.known.faces |= 1 << face
    best = gains[ELSEWHERE] = elsewhere_value(state, rules, bot, face)
    if face < Face.WATER:
        for forest in range(state.row_size):
            majority, rewards = evaluation.majorities[forest], state.row[forest].open_rewards[face]
            gains[forest] = majority.entering + best_reward_value(evaluation, majority, DRY, rewards)
            best = max(best, gains[forest])
        if evaluation.best_entering + forcing_value(bot) > best:
            price_rewards(state, rules, bot, FORCED)
            for forest in range(state.row_size):
                by_symbol = state.row[forest].open_rewards
                forced = best_forced_value(evaluation, by_symbol[(face + 1) % 3] | by_symbol[(face + 2) % 3])
                gains[forest] = max(gains[forest], evaluation.majorities[forest].entering + forced)
                best = max(best, gains[forest])
    else:
        row = WATERED if face == Face.WATER else DRY
        price_rewards(state, rules, bot, row)
        evaluate_arrivals(state, bot, ELEMENTS)
        for forest in range(state.row_size):
            majority, by_symbol = evaluation.majorities[forest], state.row[forest].open_rewards
            reward = best_reward_value(evaluation, majority, row, by_symbol[0] | by_symbol[1] | by_symbol[2])
            gains[forest] = majority.arrivals[ELEMENTS] + majority.bonus + reward
            best = max(best, gains[forest])
    if face == Face.FIRE or (face < Face.WATER and evaluation.covering > NEVER):
        for forest in range(state.row_size):
            majority = evaluation.majorities[forest]
            most = majority.stakes[state.to_move] - majority.value + majority.bonus + evaluation.covering
            if face == Face.FIRE or most > best:
                gains[forest] = max(gains[forest], covering_value(state, rules, bot, face, forest))
                best = max(best, gains[forest])
    evaluation.placements[face] = best


@jit
def best_placement_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that a die with this face can gain now."""
    if not bot.evaluation.known.faces >> face & 1:
        compute_placements(state, rules, bot, face)
    return bot.evaluation.placements[face]
