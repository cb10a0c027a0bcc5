"""What the forests are worth to the bot, and how that shifts when dice come and go.

Each seat, and "nobody", gets odds that grow exponentially with its dice. The fewer dice and tricks are left in the
round, the steeper they grow, until they are the rule of B67 itself.
"""

from sims.core import MAX_PLAYERS, NOBODY, NOTHING, jit, jit_with
from sims.games.brew.bot.memory import NO_SIDE, ROOMS, Bot, Evaluation, Majority
from sims.games.brew.bot.odds import evaluate_threats
from sims.games.brew.constants import ELEMENTS, EMPTY, FACES_A_DIE, MAX_SPACES, SIDES, CharacterPower, Power
from sims.games.brew.params import ForestCard, Rules
from sims.games.brew.rules.creatures import amount_of
from sims.games.brew.rules.dice import in_forest, is_element_in
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.rules.majorities import is_tied_for
from sims.games.brew.state import Player, State


@jit
def one_die(side: int) -> int:
    """A forest's dice are packed into one number, four bits to a side. Those of `NO_SIDE` count empty spaces."""
    return 1 << 4 * side


@jit
def dice_of(dice: int, side: int) -> int:
    return dice >> 4 * side & 15


@jit_with("alwaysinline")
def claim_value(rules: Rules, bot: Bot, player: Player, card: ForestCard) -> float:
    """The points that a player would get from claiming a forest."""
    settles = max(bot.evaluation.future_home, min(1, player.homeless & card.seasons))
    points = card.vp + amount_of(player.trained, rules, Power.CLAIM_VP, card.seasons)
    return bot.weights.forests * (points + settles * (rules.settled_creature_vp - rules.creature_vp))


@jit
def best_ties(state: State, rules: Rules, bot: Bot, seat: int) -> tuple[int, float, float]:
    """The best forest for which a seat is now tied, its `claim_value`, and that of the next best."""
    choice, best, second = NOTHING, 0.0, 0.0
    for forest in range(state.row_size):
        if is_tied_for(state.row[forest], rules, seat):
            value = claim_value(rules, bot, state.players[seat], rules.forests[state.row[forest].card])
            choice, best, second = forest if value > best else choice, max(best, value), max(second, min(best, value))
    return choice, best, second


@jit_with("alwaysinline")
def majority_value(evaluation: Evaluation, majority: Majority, dice: int) -> float:
    """What a forest would be worth with these uncovered dice and empty spaces."""
    odds, elements = evaluation.odds[min(dice_of(dice, NO_SIDE), ROOMS - 1)], dice_of(dice, ELEMENTS)
    most, second, chances, value = elements, elements, 0.0, 0.0
    for seat in range(MAX_PLAYERS):
        count = dice_of(dice, seat)
        most, second = max(most, count), max(second, min(most, count))
        chance = odds.by_dice[count] * odds.pull[seat] * odds.by_fit[majority.fits >> seat & 1]
        chances += chance
        value += chance * majority.stakes[seat]
    hold, sureness = evaluation.element_hold, odds.sureness
    stalemate = odds.by_dice[second] * (hold if elements == max(most, 1) else 1.0)
    if evaluation.tie_buyer != NOBODY:
        bought = stalemate * majority.tie_stake * (sureness if most == second else 1.0)
        value += bought if dice_of(dice, evaluation.tie_buyer) == max(most, 1) else 0.0
    return value / (chances + stalemate)


@jit
def price_ties(state: State, rules: Rules, bot: Bot) -> None:
    """B59: a tie is worth to its buyer what it gains over the price, or over another tie."""
    evaluation, buyer = bot.evaluation, bot.evaluation.tie_buyer
    player, (tied, best, second) = state.players[buyer], best_ties(state, rules, bot, buyer)
    price, lasting = player.power_cost * evaluation.berry, 1.0 / (1.0 + evaluation.crowd)
    for forest in range(state.row_size):
        otherwise = max(price, lasting * (second if forest == tied else best))
        gain = claim_value(rules, bot, player, rules.forests[state.row[forest].card]) - otherwise
        evaluation.majorities[forest].tie_stake = evaluation.point_values[buyer] * max(0.0, gain)


@jit_with("noinline")
def compute_forests(state: State, rules: Rules, bot: Bot) -> None:
    evaluation, weights = bot.evaluation, bot.weights
    evaluate_threats(state, rules, bot)
    buyer, symbols = NOBODY, 0
    for seat in range(state.player_count):
        player = state.players[seat]
        buys = can_use(player, CharacterPower.CLAIM_TIE) & (evaluation.uses_power | (seat != state.to_move))
        buyer = seat if buys else buyer
        for symbol in range(FACES_A_DIE):
            symbols |= int(player.pool[symbol] > 0) << 4 * symbol + seat
    evaluation.known.forests, evaluation.tie_buyer = True, buyer
    if buyer != NOBODY:
        price_ties(state, rules, bot)
    share = 1.0 + evaluation.early * weights.early_stake
    bonus = evaluation.early * (weights.early_bonus + evaluation.duel * weights.duel_bonus)
    for index in range(state.row_size):
        forest, majority = state.row[index], evaluation.majorities[index]
        card, dice, fits = rules.forests[forest.card], forest.empty * one_die(NO_SIDE), 0
        for seat in range(state.player_count):
            stake = share * claim_value(rules, bot, state.players[seat], card) + bonus
            majority.stakes[seat] = evaluation.point_values[seat] * stake
        for symbol in range(FACES_A_DIE):
            fits |= symbols >> 4 * symbol if forest.open_rewards[symbol] != 0 else 0
        for side in range(SIDES):
            dice += forest.uncovered[side] * one_die(side)
        majority.dice, majority.fits = dice, fits
        majority.value = majority_value(evaluation, majority, dice)


@jit
def evaluate_forests(state: State, rules: Rules, bot: Bot) -> None:
    """All that follows in this file needs it."""
    if not bot.evaluation.known.forests:
        compute_forests(state, rules, bot)


@jit_with("noinline")
def change_value(bot: Bot, forest: int, change: int) -> float:
    """The gain from a `change` in a forest's packed dice."""
    majority = bot.evaluation.majorities[forest]
    return majority_value(bot.evaluation, majority, majority.dice + change) - majority.value


@jit
def shift_value(bot: Bot, forest: int, before: int, after: int) -> float:
    """The gain if one space passes from one side to another."""
    return change_value(bot, forest, one_die(after) - one_die(before))


@jit
def evaluate_arrivals(state: State, bot: Bot, side: int) -> None:
    """Fills in `Majority.arrivals` for a side."""
    evaluation = bot.evaluation
    if not evaluation.known.arrivals >> side & 1:
        evaluation.known.arrivals |= 1 << side
        change = (0 if side == NO_SIDE else one_die(side)) - one_die(NO_SIDE)
        for forest in range(state.row_size):
            gain = change_value(bot, forest, change) if state.row[forest].empty > 0 else 0.0
            evaluation.majorities[forest].arrivals[side] = gain


@jit
def side_of(state: State, die: int) -> int:
    return NO_SIDE if die == EMPTY else state.dice[die].side


@jit
def replacing_value(state: State, bot: Bot, die: int, side: int) -> float:
    """The gain if `side` takes a placed die's place, which counts only on top of a forest's stack."""
    spot = state.dice[die].spot
    if not in_forest(spot) or state.top[spot] != die:
        return 0.0
    return shift_value(bot, spot // MAX_SPACES, state.dice[die].side, side)


@jit
def lifting_value(state: State, bot: Bot, die: int) -> float:
    return replacing_value(state, bot, die, side_of(state, state.dice[die].below))


@jit
def moving_value(state: State, bot: Bot, die: int, forest: int, lifting: float) -> float:
    """`lifting` is the die's `lifting_value`."""
    spot, side = state.dice[die].spot, state.dice[die].side
    if spot // MAX_SPACES == forest and state.top[spot] == die:
        under = side_of(state, state.dice[die].below)
        return 0.0 if under == NO_SIDE else shift_value(bot, forest, NO_SIDE, under)
    evaluate_arrivals(state, bot, side)
    return lifting + bot.evaluation.majorities[forest].arrivals[side]


@jit
def swapping_value(state: State, bot: Bot, die: int, other: int) -> float:
    first, second = state.dice[die], state.dice[other]
    both_count = (state.top[first.spot] == die) & (state.top[second.spot] == other)
    if both_count & (first.spot // MAX_SPACES == second.spot // MAX_SPACES):
        return 0.0
    return replacing_value(state, bot, die, second.side) + replacing_value(state, bot, other, first.side)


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
    return change_value(bot, forest, change)


@jit
def closing_value(state: State, bot: Bot, forest: int) -> float:
    """B38."""
    return change_value(bot, forest, -state.row[forest].empty * one_die(NO_SIDE))


@jit
def denial_value(state: State, rules: Rules, bot: Bot, spot: int) -> float:
    """Of a forest's spaces, it is best to block one that suits the rivals' dice and not the bot's."""
    symbol, gain = rules.forests[state.row[spot // MAX_SPACES].card].symbols[spot % MAX_SPACES], 0.0
    for seat in range(MAX_PLAYERS):
        gain -= bot.evaluation.point_values[seat] * min(1, state.players[seat].pool[symbol])
    return bot.weights.denial * bot.weights.foresight * gain
