"""What each seat can still do to the forests in this round, and how much the bot minds each rival's points."""

import math

from sims.core import MAX_PLAYERS, NOBODY, floats, jit, shortfall
from sims.games.brew.bot.evaluation import clamp, forage_dice, is_placing
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import CharacterPower, Effect, Face, Ingredient
from sims.games.brew.params import Rules
from sims.games.brew.rules.ingredients import can_use
from sims.games.brew.state import Player, State, Step


@jit
def brewable_force(state: State, rules: Rules, bot: Bot, player: Player) -> float:
    """The strongest trick that a player could still brew, gathering about one ingredient a turn."""
    best = 0.0
    for index in range(state.market.count):
        card = rules.potions[state.market.cards[index]]
        missing = max(0, shortfall(card.cost, player.stock) - player.stock[Ingredient.BERRY])
        best = max(best, bot.forces[card.effect] * clamp(1.0 + player.dice_left - missing, 0.0, 2.0))
    return best * abs(bot.weights.force_market)


@jit
def evaluate_seat(state: State, rules: Rules, bot: Bot, seat: int) -> float:
    """What a seat can do once the bot has placed the die in question. Returns the turns that it then has left."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[seat]
    mine, turns, drinks = seat == state.to_move, player.dice_left, player.dice_left
    forage, winds, share = forage_dice(player), player.pool[Face.WIND], 1.0
    if mine and is_placing(state):
        turns, drinks = evaluation.turns_left, evaluation.turns_left + int(not state.turn.drunk)
        forage += int(state.step == Step.PLACE and state.turn.face < Face.WATER)
        winds += int(state.step == Step.PLACE and state.turn.face == Face.WIND)
        share = turns / (turns + 1)
    if drinks == 0:
        return 0.0
    force, tricks, returns = 0.0, 0, 0
    for index in range(player.hand.count):
        effect = rules.potions[player.hand.cards[index]].effect
        force += bot.forces[effect]
        tricks += int(Effect.MOVE <= effect < Effect.RETURN)
        returns += int(effect == Effect.RETURN)
    force *= min(1.0, (drinks + winds) / max(1, tricks))
    dice = share * (forage + abs(weights.wind_reach) * winds)
    waters, fires = share * player.pool[Face.WATER], share * player.pool[Face.FIRE]
    if mine:
        evaluation.upsets += weights.own_upset * force
        evaluation.spoilers += weights.own_water_spoils * waters + weights.own_wind_spoils * winds
    else:
        force += brewable_force(state, rules, bot, player)
        if can_use(player, CharacterPower.COVER):
            force += abs(weights.force_cover) * min(forage + winds, 1)
        evaluation.upsets += force + weights.force_fire * fires
        evaluation.spoilers += weights.water_spoils * waters + weights.wind_spoils * winds
        evaluation.stack_spoilers += weights.fire_spoils * fires + weights.trick_spoils * force
    evaluation.reach[seat] = (
        (weights.own_reach if mine else weights.reach) * dice / (dice + 0.1 + abs(weights.few_dice))
    )
    evaluation.ahead[seat] = (weights.own_trick if mine else weights.trick) * math.sqrt(force)
    evaluation.force[seat] = force
    return turns + weights.wind_turn * winds + returns


@jit
def evaluate_dice(state: State, rules: Rules, bot: Bot) -> None:
    """Whoever has the most turns left has the last word, and the more so with a trick to spend on it."""
    evaluation, weights = bot.evaluation, bot.weights
    seat, last, most_turns = state.to_move, state.to_move, 0.0
    for _ in range(state.player_count):
        seat = seat + 1 if seat + 1 < state.player_count else 0
        turns = evaluate_seat(state, rules, bot, seat)
        if turns >= most_turns:
            last, most_turns = seat, turns
        evaluation.turns[seat] = turns
    last_word = weights.last_word + weights.last_trick * min(1.0, evaluation.force[last])
    evaluation.ahead[last] += last_word * min(1.0, most_turns)
    evaluation.upsets /= state.row_size
    evaluation.spoilers /= state.row_size
    evaluation.stack_spoilers /= state.row_size
    evaluation.early = weights.foresight * evaluation.crowd / (0.1 + abs(weights.early_dice) + evaluation.crowd)
    evaluation.element_hold = max(-0.9, evaluation.early * weights.element_hold)


@jit
def points_of(player: Player) -> int:
    """Most of a player's score."""
    return player.forest_vp + player.potion_vp + player.tokens


@jit
def evaluate_rivals(state: State, bot: Bot) -> None:
    """The bot minds most the points of whoever is ahead, and more so as the end nears."""
    evaluation, weights = bot.evaluation, bot.weights
    rivalries, together = floats(MAX_PLAYERS), 0.0
    envy, own = weights.envy / (1 + evaluation.rounds_left), points_of(state.players[state.to_move])
    evaluation.tie_buyer = NOBODY
    for seat in range(state.player_count):
        if seat != state.to_move:
            rivalries[seat] = clamp(1.0 + envy * (points_of(state.players[seat]) - own), 0.1, 2.0)
            together += rivalries[seat]
        if can_use(state.players[seat], CharacterPower.CLAIM_TIE) and (evaluation.uses_power or seat != state.to_move):
            evaluation.tie_buyer = seat
    spite = (weights.spite + evaluation.duel * weights.duel_spite) * weights.foresight / together
    for seat in range(state.player_count):
        evaluation.point_values[seat] = -spite * rivalries[seat]
    evaluation.point_values[state.to_move] = 1.0


@jit
def evaluate_threats(state: State, rules: Rules, bot: Bot) -> None:
    """The part of the evaluation that only decisions about the forests need."""
    if not bot.evaluation.threats_known:
        bot.evaluation.threats_known = True
        evaluate_dice(state, rules, bot)
        evaluate_rivals(state, bot)


@jit
def turns_behind(state: State, bot: Bot) -> float:
    """How many more turns the bot would need to have the round's last word. It needs `evaluate_threats`."""
    most = 0.0
    for seat in range(state.player_count):
        if seat != state.to_move:
            most = max(most, bot.evaluation.turns[seat])
    return most - bot.evaluation.turns[state.to_move]
