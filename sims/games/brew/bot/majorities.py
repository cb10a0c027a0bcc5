"""What the forests are worth to the bot, and how that shifts when dice come and go.

Each seat, and "nobody", gets odds that grow exponentially with its dice. The fewer dice and tricks are left in the
round, the steeper they grow, until they are the rule of B67 itself.
"""

import math

from sims.core import MAX_PLAYERS, NOBODY, jit
from sims.games.brew.board import in_forest, is_element_in
from sims.games.brew.bot.outlook import FITS, NO_SIDE, ROOMS, SLIGHT, UNKNOWN, Bot, clamp
from sims.games.brew.bot.threats import survey_table
from sims.games.brew.creatures import amount_of
from sims.games.brew.round_end import is_tied_for
from sims.games.brew.rules import Rules
from sims.games.brew.state import Forest, Player, State
from sims.games.brew.terms import ELEMENTS, EMPTY, FACES_A_DIE, MAX_SPACES, SIDES, Power

LEAST_DOUBT = 0.07


@jit
def one_die(side: int) -> int:
    """A forest's dice are packed into one number, a byte to a side. The byte of `NO_SIDE` counts empty spaces."""
    return 1 << 8 * side


@jit
def dice_of(dice: int, side: int) -> int:
    return dice >> 8 * side & 255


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
    arrivals = min(float(room), outlook.crowd * weights.rush)
    unrest = weights.doubt * arrivals + weights.upset * outlook.upsets
    odds.doubt = LEAST_DOUBT + math.sqrt(max(0.0, weights.foresight * unrest))
    steepness, access = 1.0 / odds.doubt, room / (room + 0.1 + abs(weights.few_spaces))
    growth = math.exp(steepness)
    odds.by_dice[0] = 1.0
    for count in range(MAX_SPACES):
        odds.by_dice[count + 1] = odds.by_dice[count] * growth
    fit = math.exp(clamp(weights.foresight * weights.fit * access, -1.0, 1.0) * steepness)
    odds.by_fit[0], odds.by_fit[1], odds.by_fit[2] = 1.0 / fit, 1.0, 1.0 + abs(weights.second_fit) * abs(fit - 1.0)
    spoiling = weights.stalemate * arrivals + access * outlook.spoilers + outlook.wreckers
    stalemate = clamp(0.5 + weights.foresight * spoiling, -4.0, 4.0)
    for seat in range(state.player_count):
        ahead = clamp(weights.foresight * (outlook.ahead[seat] + access * outlook.reach[seat]), -4.0, 4.0)
        odds.pull[seat] = math.exp((ahead - stalemate) * steepness)


@jit
def worth_with(state: State, bot: Bot, forest: int, dice: int) -> float:
    """What a forest would be worth with these uncovered dice and empty spaces."""
    outlook, room = bot.outlook, min(dice_of(dice, NO_SIDE), ROOMS - 1)
    contest, odds = outlook.contests[forest], outlook.odds[room]
    if odds.doubt == UNKNOWN:
        work_out_odds(state, bot, room)
    elements = dice_of(dice, ELEMENTS)
    most, second, chances, worth = elements, elements, 0.0, 0.0
    for seat in range(MAX_PLAYERS):
        count = dice_of(dice, seat)
        most, second = max(most, count), max(second, min(most, count))
        chance = odds.by_dice[count] * odds.pull[seat] * odds.by_fit[contest.fits[seat]]
        chances += chance
        worth += chance * contest.stakes[seat]
    stalemate = odds.by_dice[second] * (1.0 + outlook.element_hold * int(elements == max(most, 1)))
    if outlook.tie_buyer != NOBODY and dice_of(dice, outlook.tie_buyer) == max(most, 1):
        worth += stalemate * contest.tie_stake / (1.0 + odds.doubt * int(most == second))
    return worth / (chances + stalemate)


@jit
def fitting_dice(player: Player, forest: Forest) -> int:
    count = 0
    for symbol in range(FACES_A_DIE):
        count += player.pool[symbol] * int(forest.open_rewards[symbol] != 0)
    return min(count, FITS - 1)


@jit
def weigh_contest(state: State, rules: Rules, bot: Bot, forest: int) -> None:
    survey_table(state, rules, bot)
    outlook, weights = bot.outlook, bot.weights
    contest, buyer = outlook.contests[forest], outlook.tie_buyer
    contest.known = True
    share = 1.0 + outlook.early * weights.early_stake
    bonus = outlook.early * (weights.early_bonus + outlook.duel * weights.duel_bonus)
    for seat in range(state.player_count):
        contest.stakes[seat] = outlook.care[seat] * (share * prize(state, rules, bot, seat, forest) + bonus)
        contest.fits[seat] = fitting_dice(state.players[seat], state.row[forest])
    if buyer != NOBODY:
        price = state.players[buyer].talent_cost * outlook.berry
        otherwise = best_tie(state, rules, bot, buyer, forest) / (1.0 + outlook.crowd)
        gain = prize(state, rules, bot, buyer, forest) - max(price, otherwise)
        contest.tie_stake = outlook.care[buyer] * max(0.0, gain)
    contest.dice = state.row[forest].empty * one_die(NO_SIDE)
    for side in range(SIDES):
        contest.dice += state.row[forest].uncovered[side] * one_die(side)
    contest.worth = worth_with(state, bot, forest, contest.dice)


@jit
def gain_with(state: State, rules: Rules, bot: Bot, forest: int, change: int) -> float:
    """The gain from a `change` in a forest's packed dice."""
    contest = bot.outlook.contests[forest]
    if not contest.known:
        weigh_contest(state, rules, bot, forest)
    return worth_with(state, bot, forest, contest.dice + change) - contest.worth


@jit
def work_out_shift(state: State, rules: Rules, bot: Bot, forest: int, before: int, after: int) -> float:
    if before == after and (before != NO_SIDE or state.row[forest].empty >= ROOMS):
        return SLIGHT
    return SLIGHT + gain_with(state, rules, bot, forest, one_die(after) * int(before != after) - one_die(before))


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
    first, change = forest * MAX_SPACES, 0
    for spot in range(first, first + rules.forests[state.row[forest].card].space_count):
        die = state.top[spot]
        while die >= 0 and is_element_in(state, die, forest):
            die = state.dice[die].below
        if die != state.top[spot]:
            change += one_die(side_of(state, die)) - one_die(ELEMENTS)
    return gain_with(state, rules, bot, forest, change)


@jit
def closing_gain(state: State, rules: Rules, bot: Bot, forest: int) -> float:
    """B38."""
    return gain_with(state, rules, bot, forest, -state.row[forest].empty * one_die(NO_SIDE))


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


@jit
def foothold_gain(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that one more forage die with this face can gain in a majority."""
    footholds = bot.outlook.footholds
    if footholds[face] == UNKNOWN:
        footholds[face] = SLIGHT
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                fit = bot.weights.fitting * int(state.row[forest].open_rewards[face] != 0)
                footholds[face] = max(footholds[face], fit + shift(state, rules, bot, forest, NO_SIDE, state.to_move))
    return footholds[face]
