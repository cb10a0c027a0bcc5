"""Weighs the seven actions and the wheel's tiles."""

from sims.core import NOTHING, Array, Moves, action_of, copy_of, floats, jit, offer, parts_of
from sims.games.woodcraft.actions import offer_picks
from sims.games.woodcraft.bot.mind import NEVER, Bot
from sims.games.woodcraft.bot.planner import margin_of, purse
from sims.games.woodcraft.bot.trials import gain_from, gain_of, try_reward
from sims.games.woodcraft.bot.values import worth
from sims.games.woodcraft.codes import (
    ACTIONS,
    COLOURS,
    QUADRANTS,
    SIX,
    Action,
    Gain,
    Verb,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.state import Reward, Rules, State
from sims.games.woodcraft.stock import lowest, members, up_to

EVERY_ACTION = (1 << ACTIONS) - 1


@jit
def can_follow(rules: Rules, leader: int, follower: int) -> bool:
    """Whether one action allows these two picks, in this order."""
    verb, first, _ = parts_of(leader)
    next_verb, second, _ = parts_of(follower)
    if verb == Verb.SELL_DIE:
        return next_verb == Verb.BUY_SIX and second != colour_of(first)
    if verb == Verb.BUY_LOT:
        return rules.lots[first].material != rules.lots[second].material
    return leader != follower


@jit
def target_of(move: int) -> int:
    verb, slot, space = parts_of(move)
    return space if verb == Verb.HIRE else slot


@jit
def best_target(state: State, rules: Rules, bot: Bot, action: int) -> int:
    """The best space for a helper, or the display's best order, among the candidates."""
    best, choice, last = -NEVER, NOTHING, NOTHING
    for index in range(bot.candidates.count):
        target = target_of(bot.candidates.actions[index])
        if target != last:
            if action == Action.HELPER:
                gain = worth(bot.values, rules.space_rewards[target])
            else:
                gain = margin_of(state, rules, bot, state.orders.display[target])
            if gain > best:
                best, choice = gain, target
        last = target
    return choice


@jit
def is_promising(state: State, bot: Bot, move: int) -> bool:
    """It sells one of its two highest kinds of die, and plants from a spare die or else its lowest of that colour."""
    kinds = state.players[state.to_move].stock.kinds
    verb, die, _ = parts_of(move)
    if verb == Verb.SELL_DIE:
        return members(kinds & ~up_to(pips_of(die))) < 2
    if verb == Verb.PLANT:
        alike = kinds & 255 << 8 * colour_of(die)
        return die == lowest(alike & bot.plan.spare_kinds or alike)
    return True


@jit
def list_candidates(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """The first picks of an action that are worth trying."""
    candidates, kept = bot.candidates, 0
    candidates.count = 0
    if action != Action.ORDERS or bot.plan.missing <= bot.weights.busy:
        offer_picks(state, rules, candidates, action)
    target = best_target(state, rules, bot, action) if action == Action.HELPER or action == Action.ORDERS else NOTHING
    for index in range(candidates.count):
        move = candidates.actions[index]
        if is_promising(state, bot, move) and (target == NOTHING or target_of(move) == target):
            candidates.actions[kept] = move
            kept += 1
    candidates.count = kept


@jit
def most_promising(rules: Rules, bot: Bot, leader: int) -> int:
    """The candidate that looks best after `leader`, or as the leader if that is `NOTHING`. It is then struck off."""
    best, choice = -NEVER, NOTHING
    for index in range(bot.candidates.count):
        move = bot.candidates.actions[index]
        verb = parts_of(move)[0]
        fits = verb != Verb.BUY_SIX and verb != Verb.PLANT if leader == NOTHING else can_follow(rules, leader, move)
        if fits and bot.promises[index] > best:
            best, choice = bot.promises[index], index
    if choice == NOTHING or (leader != NOTHING and best < bot.weights.follow):
        return NOTHING
    bot.promises[choice] = -NEVER
    return bot.candidates.actions[choice]


@jit
def weigh_action(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """Find an action's gain and first pick: the best pick alone, or the best of its most promising pairs."""
    candidates = bot.candidates
    list_candidates(state, rules, bot, action)
    best, pick, second = -NEVER, NOTHING, NOTHING
    for index in range(candidates.count):
        gain, saved = gain_from(state, rules, bot, candidates.actions[index], NOTHING)
        bot.promises[index] = gain + bot.weights.progress * saved
        if gain > best:
            best, pick = gain, candidates.actions[index]
    for colour in range(COLOURS if action == Action.EXCHANGE else 0):
        if bot.values.prices[die_of(colour, SIX)] > state.players[state.to_move].stock.blueberries:
            bot.promises[candidates.count] = 0.0 if bot.plan.wanting >> 8 * colour & 255 else -0.1  # A sale may pay.
            offer(candidates, action_of(Verb.BUY_SIX, colour))
    leader = NOTHING if action == Action.HELPER or action == Action.IMPROVE else most_promising(rules, bot, NOTHING)
    for _ in range(0 if leader == NOTHING else 2 if action <= Action.EXCHANGE else 1):
        follower = most_promising(rules, bot, leader)
        gain = -NEVER if follower == NOTHING else gain_from(state, rules, bot, leader, follower)[0]
        if gain > best:
            best, pick, second = gain, leader, follower
    bot.gains[action] = best + bot.values.leaning * bot.values.likes[action]
    bot.picks[action], bot.seconds[action] = pick, second


@jit
def survey(state: State, rules: Rules, bot: Bot, actions: int) -> None:
    """Weigh declining, and those of the actions in a mask that are not weighed yet."""
    player, plan = state.players[state.to_move], bot.plan
    if bot.surveyed != bot.planned:
        bot.surveyed, bot.survey_round, bot.weighed = bot.planned, state.round_number, 0
    if bot.weighed == 0:
        richer = purse(player, rules, bot, plan, plan.cash + rules.decline_blueberries)
        bot.gains[Action.BLUEBERRIES] = richer - purse(player, rules, bot, plan, plan.cash)
    unweighed = actions & ~bot.weighed
    while unweighed:
        weigh_action(state, rules, bot, lowest(unweighed))
        unweighed &= unweighed - 1
    bot.weighed |= actions


@jit
def bonus_gain(state: State, rules: Rules, bot: Bot, reward: Reward) -> float:
    if reward.count == 0:
        return 0.0
    bench = copy_of(bot.bench)
    try_reward(bench, bot, reward)
    return gain_of(bench, state.players[state.to_move], rules, bot)


@jit
def wheel_outlook(state: State, bot: Bot, tile: int) -> float:
    """The share of the saw's best bonus that a move wins for its own next turn, less what it hands to its rivals."""
    arrow, ripe = max(state.arrow, state.quadrants[tile] + 1), 0
    for other in range(ACTIONS):
        ripe += int(other != tile and state.quadrants[other] == arrow - (QUADRANTS - 1))
    rivals = state.player_count - 1
    own = bot.weights.foresight if ripe > rivals and bot.values.left > 0 else 0.0
    return own - bot.weights.denial * min(ripe, rivals) / max(1, rivals)


@jit
def weigh_bonuses(state: State, rules: Rules, bot: Bot, tiles: int, bonuses: Array[float]) -> None:
    """What moving each of the tiles in a mask gains, besides its action."""
    saw = floats(QUADRANTS)
    for lag in range(QUADRANTS):
        for side in range(2):
            saw[lag] = max(saw[lag], bonus_gain(state, rules, bot, rules.saw[lag][side]))
    for tile in range(ACTIONS):
        bonuses[tile] = -NEVER
        if has(tiles, tile):
            quadrant = state.quadrants[tile]
            bonuses[tile] = saw[state.arrow - quadrant] + saw[QUADRANTS - 1] * wheel_outlook(state, bot, tile)
            if quadrant > 0:
                bonuses[tile] += bonus_gain(state, rules, bot, rules.rim[quadrant % QUADRANTS][state.slots[tile]])


@jit
def hope_of(rules: Rules, bot: Bot, action: int) -> float:
    """The most that an action is likely to gain. It is not weighed if even that would not be enough."""
    weights, plan = bot.weights, bot.plan
    if action > Action.MATERIALS or bot.values.left == 0:
        return NEVER
    least = weights.hope + bot.values.leaning * bot.values.likes[action]
    if action == Action.MATERIALS:
        return least + (weights.hope_materials * plan.slack if plan.errands else 0.0)
    dice, sale = bot.bench.stock.kinds if action == Action.EXCHANGE else 0, 0
    while dice:
        sale = max(sale, rules.sell_prices[lowest(dice)])
        dice &= dice - 1
    return least + weights.hope_sale * sale + (weights.hope_dice * plan.slack if plan.lacking else 0.0)


@jit
def best_tile(state: State, rules: Rules, moves: Moves, bot: Bot) -> tuple[int, int]:
    """The move whose bonuses and action gain most, and that action: a lantern can stand in for the tile's own."""
    tiles, bonuses, richest = 0, floats(ACTIONS), 0
    for index in range(moves.count):
        verb, tile, _ = parts_of(moves.actions[index])
        tiles |= int(verb == Verb.MOVE_TILE) << tile if tile < ACTIONS else 0
    if tiles == 0:
        return NOTHING, NOTHING
    weigh_bonuses(state, rules, bot, tiles, bonuses)
    for tile in range(ACTIONS):
        richest = tile if bonuses[tile] > bonuses[richest] else richest
    lantern = bot.values.units[Gain.LANTERN] if state.players[state.to_move].lanterns > 0 else NEVER
    borrowing = bonuses[richest] - lantern
    survey(state, rules, bot, 0)
    best, choice, chosen = bonuses[richest] + bot.gains[Action.BLUEBERRIES], richest, int(Action.BLUEBERRIES)
    for action in range(ACTIONS - 1, -1, -1):  # Shopping comes late, when there is most to beat.
        bonus = max(bonuses[action], borrowing)
        if bonus > -0.5 * NEVER and bonus + hope_of(rules, bot, action) > best:
            survey(state, rules, bot, 1 << action)
            if bonus + bot.gains[action] > best:
                best, choice, chosen = bonus + bot.gains[action], richest if bonus == borrowing else action, action
    bot.tile = choice
    return action_of(Verb.MOVE_TILE, choice), chosen


@jit
def best_action(state: State, rules: Rules, moves: Moves, bot: Bot, wanted: int) -> tuple[float, int]:
    """The best move with the verb `wanted`, less the lantern that another tile's action costs."""
    actions = 0
    for index in range(moves.count):
        verb, action, _ = parts_of(moves.actions[index])
        actions |= 1 << action if verb == wanted else 0
    known = wanted == Verb.PERFORM and bot.survey_round == state.round_number
    if known and bot.tile == state.turn.tile:  # What it left unweighed in choosing this tile cannot be best.
        actions &= bot.weighed | ~EVERY_ACTION
    else:
        survey(state, rules, bot, actions & EVERY_ACTION)
    best, choice = -NEVER, NOTHING
    for action in range(ACTIONS + 1):
        borrowed = wanted == Verb.PERFORM and action != state.turn.tile and action != Action.BLUEBERRIES
        gain = bot.gains[action] - (bot.values.units[Gain.LANTERN] if borrowed else 0.0)
        if has(actions, action) and gain > best:
            best, choice = gain, action_of(wanted, action)
    return best, choice
