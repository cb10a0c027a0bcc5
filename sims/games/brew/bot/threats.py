"""What each seat can still do to the forests in this round, and how much the bot minds each rival's points."""

import math

from sims.core import MAX_PLAYERS, NOBODY, floats, jit, shortfall
from sims.games.brew.bot.outlook import Bot, clamp, forage_dice, is_placing
from sims.games.brew.rules import Rules
from sims.games.brew.state import Player, State, Step
from sims.games.brew.stock import can_use
from sims.games.brew.terms import Effect, Face, Ingredient, Talent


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
def survey_seat(state: State, rules: Rules, bot: Bot, seat: int) -> float:
    """What a seat can do once the bot has placed the die in question. Returns the turns that it then has left."""
    outlook, weights, player = bot.outlook, bot.weights, state.players[seat]
    mine, turns, drinks = seat == state.to_move, player.dice_left, player.dice_left
    forage, winds, share = forage_dice(player), player.pool[Face.WIND], 1.0
    if mine and is_placing(state):
        turns, drinks = outlook.turns_left, outlook.turns_left + int(not state.turn.drunk)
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
        outlook.upsets += weights.own_upset * force
        outlook.spoilers += weights.own_water_spoils * waters + weights.own_wind_spoils * winds
    else:
        force += brewable_force(state, rules, bot, player)
        if can_use(player, Talent.COVER):
            force += abs(weights.force_cover) * min(forage + winds, 1)
        outlook.upsets += force + weights.force_fire * fires
        outlook.spoilers += weights.water_spoils * waters + weights.wind_spoils * winds
        outlook.wreckers += weights.fire_spoils * fires + weights.trick_spoils * force
    outlook.reach[seat] = (weights.own_reach if mine else weights.reach) * dice / (dice + 0.1 + abs(weights.few_dice))
    outlook.ahead[seat] = (weights.own_trick if mine else weights.trick) * math.sqrt(force)
    outlook.force[seat] = force
    return turns + weights.wind_turn * winds + returns


@jit
def survey_dice(state: State, rules: Rules, bot: Bot) -> None:
    """Whoever has the most turns left has the last word, and the more so with a trick to spend on it."""
    outlook, weights = bot.outlook, bot.weights
    seat, last, most_turns = state.to_move, state.to_move, 0.0
    for _ in range(state.player_count):
        seat = seat + 1 if seat + 1 < state.player_count else 0
        turns = survey_seat(state, rules, bot, seat)
        if turns >= most_turns:
            last, most_turns = seat, turns
        outlook.turns[seat] = turns
    last_word = weights.last_word + weights.last_trick * min(1.0, outlook.force[last])
    outlook.ahead[last] += last_word * min(1.0, most_turns)
    outlook.upsets /= state.row_size
    outlook.spoilers /= state.row_size
    outlook.wreckers /= state.row_size
    outlook.early = weights.foresight * outlook.crowd / (0.1 + abs(weights.early_dice) + outlook.crowd)
    outlook.element_hold = max(-0.9, outlook.early * weights.element_hold)


@jit
def points_of(player: Player) -> int:
    """Most of a player's score."""
    return player.forest_vp + player.potion_vp + player.tokens


@jit
def survey_rivals(state: State, bot: Bot) -> None:
    """The bot minds most the points of whoever is ahead, and more so as the end nears."""
    outlook, weights = bot.outlook, bot.weights
    dislikes, together = floats(MAX_PLAYERS), 0.0
    envy, own = weights.envy / (1 + outlook.rounds_left), points_of(state.players[state.to_move])
    outlook.tie_buyer = NOBODY
    for seat in range(state.player_count):
        if seat != state.to_move:
            dislikes[seat] = clamp(1.0 + envy * (points_of(state.players[seat]) - own), 0.1, 2.0)
            together += dislikes[seat]
        if can_use(state.players[seat], Talent.CLAIM_TIE) and (outlook.uses_talent or seat != state.to_move):
            outlook.tie_buyer = seat
    spite = (weights.spite + outlook.duel * weights.duel_spite) * weights.foresight / together
    for seat in range(state.player_count):
        outlook.care[seat] = -spite * dislikes[seat]
    outlook.care[state.to_move] = 1.0


@jit
def survey_table(state: State, rules: Rules, bot: Bot) -> None:
    """The part of the outlook that only decisions about the forests need."""
    if not bot.outlook.surveyed:
        bot.outlook.surveyed = True
        survey_dice(state, rules, bot)
        survey_rivals(state, bot)


@jit
def turns_behind(state: State, bot: Bot) -> float:
    """How many more turns the bot would need to have the round's last word. It needs `survey_table`."""
    most = 0.0
    for seat in range(state.player_count):
        if seat != state.to_move:
            most = max(most, bot.outlook.turns[seat])
    return most - bot.outlook.turns[state.to_move]
