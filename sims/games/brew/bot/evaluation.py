"""What a position is worth: the final score that a seat can expect."""

from sims.core import copy_of, jit, total
from sims.games.brew.bot.creatures import evaluate_creatures, power_value
from sims.games.brew.bot.ingredients import evaluate_market
from sims.games.brew.bot.majorities import evaluate_forests, majority_value
from sims.games.brew.bot.memory import Bot
from sims.games.brew.bot.planning import take_notes
from sims.games.brew.bot.rounds import evaluate_time, tricks_in
from sims.games.brew.constants import EFFECTS, SEASON_SETS, Effect, Ingredient, Power
from sims.games.brew.params import Rules
from sims.games.brew.rules.creatures import amount_of, creature_limit
from sims.games.brew.rules.scoring import leftover_points, score_of
from sims.games.brew.state import Phase, Player, State, Step

TIEBREAK = 0.0001
"""What a leftover ingredient adds to a final score, to tell who wins a tie (B73)."""


@jit
def final_score(player: Player, rules: Rules) -> float:
    return score_of(player, rules) + TIEBREAK * total(player.stock)


@jit
def expected_claims(state: State, rules: Rules, bot: Bot) -> float:
    """The points that the seat to move can expect from the forests of the row."""
    evaluate_forests(state, rules, bot)
    evaluation, player, points = bot.evaluation, state.players[state.to_move], 0.0
    for forest in range(state.row_size):
        majority, card = evaluation.majorities[forest], rules.forests[state.row[forest].card]
        stake = float(card.vp + amount_of(player.trained, rules, Power.CLAIM_VP, card.seasons))
        if player.homeless & card.seasons:
            stake += rules.settled_creature_vp - rules.creature_vp
        for seat in range(state.player_count):
            majority.stakes[seat] = stake if seat == state.to_move else 0.0
        majority.tie_stake = max(0.0, majority.tie_stake) if evaluation.tie_buyer == state.to_move else 0.0
        if state.row[forest].buyer == state.to_move:
            points += stake
        else:
            points += majority_value(evaluation, majority, majority.dice)
    return points


@jit
def holdings_value(state: State, rules: Rules, bot: Bot) -> float:
    """What the ingredients, potions and creatures of the seat to move should yet bring."""
    evaluate_market(state, rules, bot)
    evaluate_creatures(state, rules, bot)
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    time, returns = min(1.0, evaluation.time), player.effects[Effect.RETURN]
    value = weights.value_goods * (evaluation.kept - leftover_points(player, rules))
    value += weights.value_berry * evaluation.horizon * player.stock[Ingredient.BERRY]
    value += weights.value_prospect * (evaluation.stock - evaluation.kept)
    value += time * (weights.value_return * returns + weights.value_trick * (tricks_in(player) - returns))
    value += time * weights.value_potion * (player.hand.count - tricks_in(player) - player.effects[EFFECTS])
    for slot in range(player.trained.count):
        value += weights.value_powers * power_value(state, rules, bot, player.trained.cards[slot])
    value += weights.value_place * evaluation.time * max(0, creature_limit(player) - player.trained.count)
    unsettled = weights.value_home * time * (player.homes[SEASON_SETS - 1] - player.settled)
    unsettled += weights.value_homeless * evaluation.time * (total(player.creatures) - player.settled)
    return value + unsettled * (rules.settled_creature_vp - rules.creature_vp)


@jit
def evaluate(position: State, rules: Rules, seat: int, own: Bot) -> float:
    """A seat that is not to move is judged as if its turn were to begin. It is linear in the `value_` weights."""
    if position.over:
        return final_score(position.players[seat], rules)
    state, bot = copy_of(position), copy_of(own)
    player, weights, evaluation = state.players[seat], bot.weights, bot.evaluation
    if seat != state.to_move:
        state.to_move, state.step, state.turn.extra = seat, Step.TURN, False
        state.turn.placed, state.turn.brewed, state.turn.drunk = player.dice_left == 0, False, False
    evaluate_time(state, rules, bot)
    take_notes(state, rules, bot)
    value = score_of(player, rules) + holdings_value(state, rules, bot)
    value += (weights.value_round + weights.duel_round * evaluation.duel) * evaluation.rounds_left
    value += weights.value_die * (player.dice_left + int(state.step == Step.PLACE))
    if state.phase != Phase.TRADES:
        trust = 1.0 + (weights.value_claims - 1.0) * min(1.0, evaluation.crowd)
        value += trust * expected_claims(state, rules, bot)
    return value
