"""What each seat can still do to the forests in this round, and how much the bot minds each rival's points."""

import math

from sims.core import MAX_PLAYERS, jit, shortfall
from sims.games.brew.bot.memory import ROOMS, Bot
from sims.games.brew.bot.rounds import clamp, forage_dice, is_placing, tricks_in
from sims.games.brew.constants import MAX_SPACES, CharacterPower, Effect, Face, Ingredient
from sims.games.brew.params import Rules
from sims.games.brew.rules.dice import empty_spaces
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.state import Player, State, Step

LEAST_DOUBT = 0.07


@jit
def quick_exp(power: float) -> float:
    """Near enough to `math.exp` above -128, and much quicker."""
    value = 1.0 + power * (1 / 128)
    for _ in range(7):
        value *= value
    return value


@jit
def force_of(bot: Bot, player: Player, drinks: int) -> float:
    """The tricks in a hand, as far as there are turns to drink them."""
    force = 0.0
    for effect in range(Effect.RETURN + 1):
        force += bot.notes.forces[effect] * player.effects[effect]
    return force * min(1.0, drinks / max(1, tricks_in(player) - player.effects[Effect.RETURN]))


@jit
def best_on_sale(state: State, rules: Rules, bot: Bot) -> tuple[float, int]:
    """The strongest trick in the market, and that potion."""
    best, choice = 0.0, 0
    for index in range(state.market.count):
        potion = state.market.cards[index]
        force = bot.notes.forces[rules.potions[potion].slot]
        best, choice = max(best, force), potion if force > best else choice
    return best * abs(bot.weights.force_market), choice


@jit
def fill_odds(state: State, bot: Bot, upsets: float, spoilers: float, stack_spoilers: float) -> None:
    """Takes, for each forest, the tricks to come and what favours a discard with an empty space and without."""
    evaluation, weights = bot.evaluation, bot.weights
    foresight, few_spaces = weights.foresight, 0.1 + abs(weights.few_spaces)
    for room in range(ROOMS):
        odds = evaluation.odds[room]
        unrest = weights.doubt * min(float(room), evaluation.crowd) + weights.upset * upsets
        doubt = LEAST_DOUBT + math.sqrt(max(0.0, foresight * unrest))
        steepness, access = 1.0 / doubt, room / (room + few_spaces)
        growth, by_dice = quick_exp(steepness), 1.0
        for count in range(MAX_SPACES + 1):
            odds.by_dice[count], by_dice = by_dice, by_dice * growth
        odds.sureness = 1.0 / (1.0 + doubt)
        odds.by_fit[0], odds.by_fit[1] = quick_exp(clamp(-foresight * weights.fit * access, -1.0, 1.0) * steepness), 1.0
        spoiling = access * spoilers + stack_spoilers
        for seat in range(state.player_count):
            ahead = foresight * (evaluation.ahead[seat] + access * evaluation.reach[seat] - spoiling) - 0.5
            odds.pull[seat] = quick_exp(clamp(ahead, -8.0, 8.0) * steepness)


@jit
def evaluate_dice(state: State, rules: Rules, bot: Bot) -> None:
    """What each seat can do once the bot has placed the die in question.

    Whoever has the most turns left has the last word, and the more so with a trick to spend on it.
    """
    evaluation, weights, me = bot.evaluation, bot.weights, state.players[state.to_move]
    few_dice, (on_sale, potion) = 0.1 + abs(weights.few_dice), best_on_sale(state, rules, bot)
    upsets, spoilers, stack_spoilers = 0.0, 0.0, 0.0
    seat, last, last_force, most_turns = state.to_move, state.to_move, 0.0, 0
    for _ in range(state.player_count - 1):
        seat = seat + 1 if seat + 1 < state.player_count else 0
        rival = state.players[seat]
        winds, fires, plays = rival.pool[Face.WIND], rival.pool[Face.FIRE], rival.dice_left > 0
        dice, turns = forage_dice(rival) + winds, rival.dice_left + winds
        missing = max(0, shortfall(rules.potions[potion].cost, rival.stock) - rival.stock[Ingredient.BERRY])
        brewable = on_sale * min(2, max(0, 1 + rival.dice_left - missing))
        covers = abs(weights.force_cover) * min(dice, int(can_use(rival, CharacterPower.COVER)))
        force = force_of(bot, rival, turns) + covers + (brewable if plays else 0.0)
        turns += rival.effects[Effect.RETURN] * min(1, turns)
        upsets += force + weights.force_fire * fires
        spoilers += weights.water_spoils * rival.pool[Face.WATER] + weights.wind_spoils * winds
        stack_spoilers += weights.fire_spoils * fires + weights.trick_spoils * force
        evaluation.reach[seat] = weights.reach * dice / (dice + few_dice)
        evaluation.ahead[seat] = weights.trick * math.sqrt(force)
        last, last_force = (seat, force) if turns >= most_turns else (last, last_force)
        most_turns = max(most_turns, turns)

    placing, in_hand, turns = is_placing(state), state.step == Step.PLACE, evaluation.turns_left
    drinks, share = turns + int(placing & (not state.turn.drunk)), turns / (turns + 1) if placing else 1.0
    winds = (me.pool[Face.WIND] + int(in_hand & (state.turn.face == Face.WIND))) * min(1, drinks)
    own_dice = share * (forage_dice(me) + int(in_hand & (state.turn.face < Face.WATER)) + winds)
    force = force_of(bot, me, drinks + winds)
    turns += winds + me.effects[Effect.RETURN] * min(1, drinks)
    upsets += weights.own_upset * force
    spoilers += weights.own_water_spoils * share * me.pool[Face.WATER] + weights.own_wind_spoils * winds
    evaluation.reach[state.to_move] = weights.own_reach * own_dice / (own_dice + few_dice)
    evaluation.ahead[state.to_move], evaluation.force, evaluation.turns_behind = 0.0, force, most_turns - turns
    last, last_force = (state.to_move, force) if turns >= most_turns else (last, last_force)
    last_word = weights.last_word + weights.last_trick * min(1.0, last_force)
    evaluation.ahead[last] += last_word * min(1, max(turns, most_turns))
    each = 1.0 / state.row_size
    fill_odds(state, bot, each * upsets, each * spoilers, each * stack_spoilers)


@jit
def points_of(player: Player) -> int:
    """Most of a player's score."""
    return player.forest_vp + player.potion_vp + player.tokens


@jit
def evaluate_threats(state: State, rules: Rules, bot: Bot) -> None:
    """The bot minds most the points of whoever is ahead, and more so as the end nears."""
    evaluation, weights, values = bot.evaluation, bot.weights, bot.evaluation.point_values
    evaluate_dice(state, rules, bot)
    evaluation.early = weights.foresight * evaluation.crowd / (0.1 + abs(weights.early_dice) + evaluation.crowd)
    evaluation.element_hold = max(0.1, 1.0 + evaluation.early * weights.element_hold)
    evaluation.crowding = evaluation.dice / (1 + evaluation.dice + empty_spaces(state))
    envy, own = weights.envy / (1 + evaluation.rounds_left), points_of(state.players[state.to_move])
    together = -1.0
    for seat in range(state.player_count):
        values[seat] = clamp(1.0 + envy * (points_of(state.players[seat]) - own), 0.1, 2.0)
        together += values[seat]
    spite = (weights.spite + evaluation.duel * weights.duel_spite) * weights.foresight / together
    for seat in range(MAX_PLAYERS):
        values[seat] *= -spite
    values[state.to_move] = 1.0
