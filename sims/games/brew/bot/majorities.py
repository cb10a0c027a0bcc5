"""What the forests are worth to the bot, and how that shifts when dice come and go.

Each seat, and "nobody", gets odds that grow exponentially with its dice. The fewer dice and tricks are left in the
round, the steeper they grow, until they are the rule of B67 itself.
"""

import math

from sims.core import MAX_PLAYERS, NOBODY, jit
from sims.games.brew.bot.evaluation import clamp
from sims.games.brew.bot.memory import EPSILON, FITS, NO_SIDE, ROOMS, UNKNOWN, Bot
from sims.games.brew.bot.odds import evaluate_threats
from sims.games.brew.constants import ELEMENTS, EMPTY, FACES_A_DIE, MAX_SPACES, SIDES, Power
from sims.games.brew.params import Rules
from sims.games.brew.rules.creatures import amount_of
from sims.games.brew.rules.dice import in_forest, is_element_in
from sims.games.brew.rules.majorities import is_tied_for
from sims.games.brew.state import Forest, Player, State

LEAST_DOUBT = 0.07


@jit
def one_die(side: int) -> int:
    """A forest's dice are packed into one number, a byte to a side. The byte of `NO_SIDE` counts empty spaces."""
    return 1 << 8 * side


@jit
def dice_of(dice: int, side: int) -> int:
    return dice >> 8 * side & 255


@jit
def claim_value(state: State, rules: Rules, bot: Bot, seat: int, forest: int) -> float:
    """The points that a seat would get from claiming a forest."""
    player, card = state.players[seat], rules.forests[state.row[forest].card]
    settles = 1.0 if player.homeless & card.seasons else bot.evaluation.future_home
    points = card.vp + amount_of(player.trained, rules, Power.CLAIM_VP, card.seasons)
    return bot.weights.forests * (points + settles * (rules.settled_creature_vp - rules.creature_vp))


@jit
def best_tie(state: State, rules: Rules, bot: Bot, seat: int, besides: int) -> float:
    """The greatest `claim_value` for which a seat is now tied, in another forest than `besides`."""
    best = 0.0
    for forest in range(state.row_size):
        if forest != besides and is_tied_for(state.row[forest], rules, seat):
            best = max(best, claim_value(state, rules, bot, seat, forest))
    return best


@jit
def compute_odds(state: State, bot: Bot, room: int) -> None:
    evaluation, weights = bot.evaluation, bot.weights
    odds = evaluation.odds[room]
    arrivals = min(float(room), evaluation.crowd * weights.rush)
    unrest = weights.doubt * arrivals + weights.upset * evaluation.upsets
    odds.doubt = LEAST_DOUBT + math.sqrt(max(0.0, weights.foresight * unrest))
    steepness, access = 1.0 / odds.doubt, room / (room + 0.1 + abs(weights.few_spaces))
    growth = math.exp(steepness)
    odds.by_dice[0] = 1.0
    for count in range(MAX_SPACES):
        odds.by_dice[count + 1] = odds.by_dice[count] * growth
    fit = math.exp(clamp(weights.foresight * weights.fit * access, -1.0, 1.0) * steepness)
    odds.by_fit[0], odds.by_fit[1], odds.by_fit[2] = 1.0 / fit, 1.0, 1.0 + abs(weights.second_fit) * abs(fit - 1.0)
    spoiling = weights.stalemate * arrivals + access * evaluation.spoilers + evaluation.stack_spoilers
    stalemate = clamp(0.5 + weights.foresight * spoiling, -4.0, 4.0)
    for seat in range(state.player_count):
        ahead = clamp(weights.foresight * (evaluation.ahead[seat] + access * evaluation.reach[seat]), -4.0, 4.0)
        odds.pull[seat] = math.exp((ahead - stalemate) * steepness)


@jit
def majority_value(state: State, bot: Bot, forest: int, dice: int) -> float:
    """What a forest would be worth with these uncovered dice and empty spaces."""
    evaluation, room = bot.evaluation, min(dice_of(dice, NO_SIDE), ROOMS - 1)
    majority, odds = evaluation.majorities[forest], evaluation.odds[room]
    if odds.doubt == UNKNOWN:
        compute_odds(state, bot, room)
    elements = dice_of(dice, ELEMENTS)
    most, second, chances, value = elements, elements, 0.0, 0.0
    for seat in range(MAX_PLAYERS):
        count = dice_of(dice, seat)
        most, second = max(most, count), max(second, min(most, count))
        chance = odds.by_dice[count] * odds.pull[seat] * odds.by_fit[majority.fits[seat]]
        chances += chance
        value += chance * majority.stakes[seat]
    stalemate = odds.by_dice[second] * (1.0 + evaluation.element_hold if elements == max(most, 1) else 1.0)
    if evaluation.tie_buyer != NOBODY and dice_of(dice, evaluation.tie_buyer) == max(most, 1):
        value += stalemate * majority.tie_stake / (1.0 + odds.doubt if most == second else 1.0)
    return value / (chances + stalemate)


@jit
def fitting_dice(player: Player, forest: Forest) -> int:
    count = 0
    for symbol in range(FACES_A_DIE):
        count += player.pool[symbol] if forest.open_rewards[symbol] != 0 else 0
    return min(count, FITS - 1)


@jit
def evaluate_majority(state: State, rules: Rules, bot: Bot, forest: int) -> None:
    evaluate_threats(state, rules, bot)
    evaluation, weights = bot.evaluation, bot.weights
    majority, buyer = evaluation.majorities[forest], evaluation.tie_buyer
    majority.known = True
    share = 1.0 + evaluation.early * weights.early_stake
    bonus = evaluation.early * (weights.early_bonus + evaluation.duel * weights.duel_bonus)
    for seat in range(state.player_count):
        majority.stakes[seat] = evaluation.point_values[seat] * (
            share * claim_value(state, rules, bot, seat, forest) + bonus
        )
        majority.fits[seat] = fitting_dice(state.players[seat], state.row[forest])
    if buyer != NOBODY:
        price = state.players[buyer].power_cost * evaluation.berry
        otherwise = best_tie(state, rules, bot, buyer, forest) / (1.0 + evaluation.crowd)
        gain = claim_value(state, rules, bot, buyer, forest) - max(price, otherwise)
        majority.tie_stake = evaluation.point_values[buyer] * max(0.0, gain)
    majority.dice = state.row[forest].empty * one_die(NO_SIDE)
    for side in range(SIDES):
        majority.dice += state.row[forest].uncovered[side] * one_die(side)
    majority.value = majority_value(state, bot, forest, majority.dice)


@jit
def change_value(state: State, rules: Rules, bot: Bot, forest: int, change: int) -> float:
    """The gain from a `change` in a forest's packed dice."""
    majority = bot.evaluation.majorities[forest]
    if not majority.known:
        evaluate_majority(state, rules, bot, forest)
    return majority_value(state, bot, forest, majority.dice + change) - majority.value


@jit
def compute_shift_value(state: State, rules: Rules, bot: Bot, forest: int, before: int, after: int) -> float:
    if before == after and (before != NO_SIDE or state.row[forest].empty >= ROOMS):
        return EPSILON
    arrival = 0 if before == after else one_die(after)
    return EPSILON + change_value(state, rules, bot, forest, arrival - one_die(before))


@jit
def shift_value(state: State, rules: Rules, bot: Bot, forest: int, before: int, after: int) -> float:
    """The gain if one space passes from one side to another. From `NO_SIDE` to `NO_SIDE`, it is scorched."""
    shifts = bot.evaluation.majorities[forest].shifts[before]
    if shifts[after] == UNKNOWN:
        shifts[after] = compute_shift_value(state, rules, bot, forest, before, after)
    return shifts[after]


@jit
def side_of(state: State, die: int) -> int:
    return NO_SIDE if die == EMPTY else state.dice[die].side


@jit
def replacing_value(state: State, rules: Rules, bot: Bot, die: int, side: int) -> float:
    """The gain if `side` takes a placed die's place, which counts only on top of a forest's stack."""
    spot = state.dice[die].spot
    if not in_forest(spot) or state.top[spot] != die:
        return 0.0
    return shift_value(state, rules, bot, spot // MAX_SPACES, state.dice[die].side, side)


@jit
def lifting_value(state: State, rules: Rules, bot: Bot, die: int) -> float:
    return replacing_value(state, rules, bot, die, side_of(state, state.dice[die].below))


@jit
def moving_value(state: State, rules: Rules, bot: Bot, die: int, forest: int) -> float:
    spot = state.dice[die].spot
    if spot // MAX_SPACES == forest and state.top[spot] == die:
        under = side_of(state, state.dice[die].below)
        return 0.0 if under == NO_SIDE else shift_value(state, rules, bot, forest, NO_SIDE, under)
    return lifting_value(state, rules, bot, die) + shift_value(state, rules, bot, forest, NO_SIDE, state.dice[die].side)


@jit
def swapping_value(state: State, rules: Rules, bot: Bot, die: int, other: int) -> float:
    first, second = state.dice[die], state.dice[other]
    both_count = state.top[first.spot] == die and state.top[second.spot] == other
    if both_count and first.spot // MAX_SPACES == second.spot // MAX_SPACES:
        return 0.0
    return replacing_value(state, rules, bot, die, second.side) + replacing_value(state, rules, bot, other, first.side)


@jit
def clearing_value(state: State, rules: Rules, bot: Bot, forest: int) -> float:
    """B36b."""
    first, change = forest * MAX_SPACES, 0
    for spot in range(first, first + rules.forests[state.row[forest].card].space_count):
        die = state.top[spot]
        while die >= 0 and is_element_in(state, die, forest):
            die = state.dice[die].below
        if die != state.top[spot]:
            change += one_die(side_of(state, die)) - one_die(ELEMENTS)
    return change_value(state, rules, bot, forest, change)


@jit
def closing_value(state: State, rules: Rules, bot: Bot, forest: int) -> float:
    """B38."""
    return change_value(state, rules, bot, forest, -state.row[forest].empty * one_die(NO_SIDE))


@jit
def denial_value(state: State, rules: Rules, bot: Bot, spot: int) -> float:
    """Of a forest's spaces, it is best to block one that suits the rivals' dice and not the bot's."""
    symbol = rules.forests[state.row[spot // MAX_SPACES].card].symbols[spot % MAX_SPACES]
    if bot.evaluation.denials[symbol] == UNKNOWN:
        evaluate_threats(state, rules, bot)
        gain = 0.0
        for seat in range(state.player_count):
            if state.players[seat].pool[symbol] > 0:
                gain -= bot.evaluation.point_values[seat]
        bot.evaluation.denials[symbol] = EPSILON + bot.weights.denial * bot.weights.foresight * gain
    return bot.evaluation.denials[symbol]


@jit
def foothold_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that one more forage die with this face can gain in a majority."""
    footholds = bot.evaluation.footholds
    if footholds[face] == UNKNOWN:
        footholds[face] = EPSILON
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                fit = bot.weights.fitting if state.row[forest].open_rewards[face] != 0 else 0.0
                footholds[face] = max(
                    footholds[face], fit + shift_value(state, rules, bot, forest, NO_SIDE, state.to_move)
                )
    return footholds[face]
