"""What the forests are worth to the bot, and how that shifts when dice come and go.

Each seat, and "nobody", gets odds that grow exponentially with its dice. The fewer dice and tricks are left in the
round, the steeper they grow, until they are the rule of B67 itself.
"""

import math

from sims.core import MAX_PLAYERS, NOBODY, Array, ints, jit
from sims.games.brew.board import in_forest, is_element_in
from sims.games.brew.bot.outlook import NO_SIDE, ROOMS, SIDES_OR_NONE, SLIGHT, UNKNOWN, Bot, clamp, survey_table
from sims.games.brew.creatures import amount_of
from sims.games.brew.round_end import is_tied_for
from sims.games.brew.rules import Rules
from sims.games.brew.state import State
from sims.games.brew.terms import ELEMENTS, EMPTY, MAX_SPACES, SIDES, Power

LEAST_DOUBT = 0.07


@jit
def prize(state: State, rules: Rules, bot: Bot, seat: int, forest: int) -> float:
    """The points that a seat would get from claiming a forest."""
    player, card = state.players[seat], rules.forests[state.row[forest].card]
    settles = 1.0 if player.homeless & card.seasons else bot.outlook.future_home
    points = card.vp + amount_of(player.trained, rules, Power.CLAIM_VP, card.seasons)
    return bot.weights.forests * (points + settles * (rules.settled_creature_vp - rules.creature_vp))


@jit
def best_tie(state: State, rules: Rules, bot: Bot, seat: int, besides: int) -> float:
    """The greatest prize for which a seat is now tied, in another forest than `besides`."""
    best = 0.0
    for forest in range(state.row_size):
        if forest != besides and is_tied_for(state.row[forest], rules, seat):
            best = max(best, prize(state, rules, bot, seat, forest))
    return best


@jit
def work_out_odds(state: State, bot: Bot, room: int) -> None:
    outlook, weights = bot.outlook, bot.weights
    odds = outlook.odds[room]
    arrivals = min(float(room), outlook.crowd * 2.0)
    unrest = weights.doubt * arrivals + weights.upset * outlook.upsets
    odds.doubt = LEAST_DOUBT + math.sqrt(max(0.0, weights.foresight * unrest))
    steepness, access = 1.0 / odds.doubt, room / (room + 1.0)
    growth = math.exp(steepness)
    odds.by_dice[0] = 1.0
    for count in range(MAX_SPACES):
        odds.by_dice[count + 1] = odds.by_dice[count] * growth
    stalemate = clamp(0.5 + weights.foresight * weights.stalemate * arrivals, -4.0, 4.0)
    for seat in range(state.player_count):
        ahead = clamp(weights.foresight * (outlook.ahead[seat] + access * outlook.reach[seat]), -4.0, 4.0)
        odds.pull[seat] = math.exp((ahead - stalemate) * steepness)


@jit
def worth_with(state: State, bot: Bot, forest: int, dice: Array[int], empty: int) -> float:
    """What a forest would be worth with these uncovered dice and empty spaces."""
    outlook, room = bot.outlook, min(empty, ROOMS - 1)
    contest, odds = outlook.contests[forest], outlook.odds[room]
    if odds.doubt == UNKNOWN:
        work_out_odds(state, bot, room)
    most, second, chances, worth = dice[ELEMENTS], dice[ELEMENTS], 0.0, 0.0
    for seat in range(MAX_PLAYERS):
        count = dice[seat]
        most, second = max(most, count), max(second, min(most, count))
        chance = odds.by_dice[count] * odds.pull[seat]
        chances += chance
        worth += chance * contest.stakes[seat]
    stalemate = odds.by_dice[second]
    if outlook.tie_buyer != NOBODY and dice[outlook.tie_buyer] == most > 0:
        worth += stalemate * contest.tie_stake / (1.0 + odds.doubt * int(most == second))
    return worth / (chances + stalemate)


@jit
def weigh_contest(state: State, rules: Rules, bot: Bot, forest: int) -> None:
    survey_table(state, rules, bot)
    outlook, weights = bot.outlook, bot.weights
    contest, buyer = outlook.contests[forest], outlook.tie_buyer
    contest.known = True
    share, bonus = 1.0 + outlook.early * weights.early_stake, outlook.early * weights.early_bonus
    for seat in range(state.player_count):
        contest.stakes[seat] = outlook.care[seat] * (share * prize(state, rules, bot, seat, forest) + bonus)
    if buyer != NOBODY:
        price = state.players[buyer].talent_cost * outlook.berry
        otherwise = best_tie(state, rules, bot, buyer, forest) / (1.0 + outlook.crowd)
        gain = prize(state, rules, bot, buyer, forest) - max(price, otherwise)
        contest.tie_stake = outlook.care[buyer] * max(0.0, gain)
    contest.worth = worth_with(state, bot, forest, state.row[forest].uncovered[:], state.row[forest].empty)


@jit
def gain_with(state: State, rules: Rules, bot: Bot, forest: int, dice: Array[int], empty: int) -> float:
    if not bot.outlook.contests[forest].known:
        weigh_contest(state, rules, bot, forest)
    return worth_with(state, bot, forest, dice, empty) - bot.outlook.contests[forest].worth


@jit
def work_out_shift(state: State, rules: Rules, bot: Bot, forest: int, before: int, after: int) -> float:
    if before == after and (before != NO_SIDE or state.row[forest].empty >= ROOMS):
        return SLIGHT
    dice = ints(SIDES_OR_NONE)
    for side in range(SIDES):
        dice[side] = state.row[forest].uncovered[side]
    dice[before] -= 1
    dice[after] += 1
    empty = state.row[forest].empty + (-1 if before == NO_SIDE else int(after == NO_SIDE))
    return gain_with(state, rules, bot, forest, dice, empty)


@jit
def shift(state: State, rules: Rules, bot: Bot, forest: int, before: int, after: int) -> float:
    """The gain if one space passes from one side to another. From `NO_SIDE` to `NO_SIDE`, it is scorched."""
    shifts = bot.outlook.contests[forest].shifts[before]
    if shifts[after] == UNKNOWN:
        shifts[after] = work_out_shift(state, rules, bot, forest, before, after)
    return shifts[after]


@jit
def side_of(state: State, die: int) -> int:
    return NO_SIDE if die == EMPTY else state.dice[die].side


@jit
def replacing_gain(state: State, rules: Rules, bot: Bot, die: int, side: int) -> float:
    """The gain if `side` takes a placed die's place, which counts only on top of a forest's stack."""
    spot = state.dice[die].spot
    if not in_forest(spot) or state.top[spot] != die:
        return 0.0
    return shift(state, rules, bot, spot // MAX_SPACES, state.dice[die].side, side)


@jit
def lifting_gain(state: State, rules: Rules, bot: Bot, die: int) -> float:
    return replacing_gain(state, rules, bot, die, side_of(state, state.dice[die].below))


@jit
def moving_gain(state: State, rules: Rules, bot: Bot, die: int, forest: int) -> float:
    spot = state.dice[die].spot
    if spot // MAX_SPACES == forest and state.top[spot] == die:
        under = side_of(state, state.dice[die].below)
        return 0.0 if under == NO_SIDE else shift(state, rules, bot, forest, NO_SIDE, under)
    return lifting_gain(state, rules, bot, die) + shift(state, rules, bot, forest, NO_SIDE, state.dice[die].side)


@jit
def swapping_gain(state: State, rules: Rules, bot: Bot, die: int, other: int) -> float:
    first, second = state.dice[die], state.dice[other]
    both_count = state.top[first.spot] == die and state.top[second.spot] == other
    if both_count and first.spot // MAX_SPACES == second.spot // MAX_SPACES:
        return 0.0
    return replacing_gain(state, rules, bot, die, second.side) + replacing_gain(state, rules, bot, other, first.side)


@jit
def clearing_gain(state: State, rules: Rules, bot: Bot, forest: int) -> float:
    """B36b."""
    dice = ints(SIDES_OR_NONE)
    first = forest * MAX_SPACES
    for spot in range(first, first + rules.forests[state.row[forest].card].space_count):
        die = state.top[spot]
        while die >= 0 and is_element_in(state, die, forest):
            die = state.dice[die].below
        if die >= EMPTY:
            dice[side_of(state, die)] += 1
    return gain_with(state, rules, bot, forest, dice, dice[NO_SIDE])


@jit
def closing_gain(state: State, rules: Rules, bot: Bot, forest: int) -> float:
    """B38."""
    return gain_with(state, rules, bot, forest, state.row[forest].uncovered[:], 0)


@jit
def denial_gain(state: State, rules: Rules, bot: Bot, spot: int) -> float:
    """Of a forest's spaces, it is best to block one that suits the rivals' dice and not the bot's."""
    symbol = rules.forests[state.row[spot // MAX_SPACES].card].symbols[spot % MAX_SPACES]
    if bot.outlook.denials[symbol] == UNKNOWN:
        survey_table(state, rules, bot)
        gain = 0.0
        for seat in range(state.player_count):
            gain -= bot.outlook.care[seat] * int(state.players[seat].pool[symbol] > 0)
        bot.outlook.denials[symbol] = SLIGHT + bot.weights.denial * bot.weights.foresight * gain
    return bot.outlook.denials[symbol]
