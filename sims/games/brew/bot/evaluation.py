"""The evaluation that starts a decision: how much time is left, and what the bot notes once a round."""

import math

from sims.core import MAX_PLAYERS, clear, jit
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import POOL_SIZE, ROUNDS, SEASONS, Effect, Face
from sims.games.brew.params import Rules
from sims.games.brew.rules.dice import empty_spaces
from sims.games.brew.state import Cards, Phase, Place, Player, State, Step


@jit
def extra_turns(state: State, rules: Rules) -> int:
    """The turns that the bot's wind dice and Return potions can add."""
    player = state.players[state.to_move]
    turns = player.pool[Face.WIND] + int(state.step == Step.PLACE and state.turn.face == Face.WIND)
    for index in range(player.hand.count):
        turns += int(rules.potions[player.hand.cards[index]].effect == Effect.RETURN and rules.max_returns > 0)
    return turns


@jit
def count_coming_forests(state: State, rules: Rules, bot: Bot) -> None:
    """Which forests are left in the deck is no secret."""
    bot.counted_round, together = state.round_index + 1, 0.0
    for season in range(SEASONS):
        count = 0
        for card in range(rules.forest_count):
            if state.forest_places[card] == Place.DECK:
                count += rules.forests[card].seasons >> season & 1
        bot.coming[season], together = count, together + count
    for season in range(SEASONS):
        bot.coming[season] *= SEASONS / max(1.0, together)


@jit
def list_effect_weights(state: State, bot: Bot) -> None:
    weights = bot.weights
    values = (
        weights.potion_move,
        weights.potion_swap,
        weights.potion_remove_element,
        weights.potion_remove_any,
        weights.potion_return,
        weights.potion_change,
        weights.potion_reroll,
        weights.potion_extra_die,
        weights.potion_scorch,
    )
    forces = (
        weights.force_move,
        weights.force_swap,
        weights.force_remove_element,
        weights.force_remove_any,
        weights.force_return,
    )
    for effect, value in enumerate(values):
        bot.drink_values[effect] = value * (1.0 + weights.duel_drinks * duel_of(state))
    for effect, force in enumerate(forces):
        bot.forces[effect] = max(0.0, force)


@jit
def list_power_weights(state: State, bot: Bot) -> None:
    weights = bot.weights
    uses = (
        weights.season_berries,
        weights.train_berry,
        weights.scorch_berry,
        weights.gather_berry,
        weights.berry_space,
        weights.forest_scorch + weights.duel_scorch * duel_of(state),
        weights.village_scorch,
        weights.turn_element,
        weights.move_space,
        weights.forest_extra,
        weights.village_extra,
        weights.ingredient_space,
        weights.mixed_space,
        weights.claim_vp,
        weights.brew_vp,
        weights.train_vp,
        weights.berry_trade,
        weights.ingredient_trade,
    )
    for power, count in enumerate(uses):
        bot.uses[power] = count * (weights.creature_powers + weights.duel_powers * duel_of(state))


@jit
def evaluate(state: State, rules: Rules, bot: Bot) -> None:
    """Start a fresh evaluation. Most of it is worked out only when it is first needed."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    clear(evaluation)
    if bot.counted_round != state.round_index + 1:
        count_coming_forests(state, rules, bot)
        list_effect_weights(state, bot)
        list_power_weights(state, bot)
    evaluation.turns_left = max(0, player.dice_left - int(is_placing(state) and state.step != Step.PLACE))
    evaluation.rounds_left = ROUNDS - 1 - state.round_index
    turns = evaluation.turns_left + (extra_turns(state, rules) if is_placing(state) or player.dice_left > 0 else 0)
    evaluation.time = weights.foresight * (evaluation.rounds_left + turns / POOL_SIZE)
    dice, supply = evaluation.turns_left - player.dice_left, rules.potion_count
    for seat in range(MAX_PLAYERS):
        dice += state.players[seat].dice_left
        supply -= state.players[seat].hand.count + state.players[seat].reserved.count
    evaluation.crowd = dice / state.row_size
    plenty = min(1.0, (supply + 1) / max(weights.supply * state.player_count, 1.0))
    evaluation.horizon = math.sqrt(plenty * clamp(evaluation.time / max(weights.runway, 0.01), 0.0, 1.0))
    evaluation.hand = player.hand.count
    evaluation.duel = duel_of(state)
    evaluation.future_home = min(1.0, weights.future_home * evaluation.time)
    evaluation.uses_power = weights.use_power > 0.0
    evaluation.leftover = 1.0 / rules.leftovers_per_vp
    evaluation.ingredient = evaluation.leftover + evaluation.horizon * weights.ingredient * weights.glut
    evaluation.berry = evaluation.leftover + evaluation.horizon * weights.berry


@jit
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@jit
def duel_of(state: State) -> float:
    """From 0 at four players to 1 at two."""
    return (MAX_PLAYERS - state.player_count) / 2


@jit
def is_placing(state: State) -> bool:
    """Whether the bot has yet to place a die in this turn."""
    return state.phase == Phase.TURNS and (state.turn.extra or not state.turn.placed)


@jit
def forage_dice(player: Player) -> int:
    return player.pool[Face.LEAF] + player.pool[Face.ROCK] + player.pool[Face.BRANCH]


@jit
def tricks_in(hand: Cards, rules: Rules) -> int:
    """The potions that act on placed dice."""
    count = 0
    for index in range(hand.count):
        count += int(Effect.MOVE <= rules.potions[hand.cards[index]].effect <= Effect.RETURN)
    return count


@jit
def crowding(state: State, bot: Bot) -> float:
    """From 0 to 1, as the dice still to come outnumber the empty spaces."""
    dice = bot.evaluation.crowd * state.row_size
    return dice / (1.0 + dice + empty_spaces(state))
