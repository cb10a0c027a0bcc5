"""What starts every evaluation: how much of the game is left for the bot."""

import math

from sims.core import MAX_PLAYERS, clear, jit
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import POOL_SIZE, ROUNDS, Effect, Face
from sims.games.brew.params import Rules
from sims.games.brew.state import Phase, Player, State, Step


@jit
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@jit
def is_placing(state: State) -> bool:
    """Whether the bot has yet to place a die in this turn."""
    return (state.phase == Phase.TURNS) & (state.turn.extra | (not state.turn.placed))


@jit
def forage_dice(player: Player) -> int:
    return player.pool[Face.LEAF] + player.pool[Face.ROCK] + player.pool[Face.BRANCH]


@jit
def tricks_in(player: Player) -> int:
    """The potions in hand that act on placed dice."""
    count = 0
    for effect in range(Effect.RETURN + 1):
        count += player.effects[effect]
    return count


@jit
def evaluate_time(state: State, rules: Rules, bot: Bot) -> None:
    """Starts a fresh evaluation. Its other parts are worked out when they are first needed."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    clear(evaluation.known)
    placing, in_hand = is_placing(state), state.step == Step.PLACE
    turns_left, rounds_left = max(0, player.dice_left - int(placing & (not in_hand))), ROUNDS - 1 - state.round_index
    winds = player.pool[Face.WIND] + int(in_hand & (state.turn.face == Face.WIND))
    extra_turns = winds + min(player.effects[Effect.RETURN], rules.max_returns)
    rest = weights.foresight * (turns_left + (extra_turns if placing | (player.dice_left > 0) else 0)) * (1 / POOL_SIZE)
    time = weights.foresight * rounds_left + rest
    dice, supply = turns_left - player.dice_left, rules.potion_count
    for seat in range(MAX_PLAYERS):
        dice += state.players[seat].dice_left
        supply -= state.players[seat].hand.count + state.players[seat].reserved.count
    plenty = min(1.0, (supply + 1) / max(weights.supply * state.player_count, 1.0))
    duel = (MAX_PLAYERS - state.player_count) * 0.5
    horizon = math.sqrt(plenty * clamp(time / max(weights.runway + weights.duel_runway * duel, 0.01), 0.0, 1.0))
    leftover = 1.0 / rules.leftovers_per_vp
    evaluation.turns_left, evaluation.rounds_left = turns_left, rounds_left
    evaluation.time, evaluation.rest, evaluation.horizon = time, rest, horizon
    evaluation.dice, evaluation.crowd = dice, dice / state.row_size
    evaluation.hand, evaluation.duel = player.hand.count, duel
    evaluation.future_home = min(1.0, weights.future_home * time)
    evaluation.uses_power = weights.use_power > 0.0
    evaluation.leftover = leftover
    evaluation.ingredient = leftover + horizon * weights.ingredient * weights.glut
    evaluation.berry = leftover + horizon * weights.berry
