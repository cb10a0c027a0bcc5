"""The final score that a seat can expect from any position."""

from sims.core import NOTHING, copy_of, jit
from sims.games.woodcraft.bot.evaluation import cash_value, dice_value, purse_value, tokens_value
from sims.games.woodcraft.bot.goods import lanterns_value, reward_value
from sims.games.woodcraft.bot.lookahead import complete_and_evaluate
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.orders import look_at
from sims.games.woodcraft.bot.rewards import set_values
from sims.games.woodcraft.bot.rounds import update_plan
from sims.games.woodcraft.bot.wheel import RIPE
from sims.games.woodcraft.bot.workshop import ability_value, productions_value, upkeep_value
from sims.games.woodcraft.constants import ACTION_TILES, Gain, Step, Track, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import members
from sims.games.woodcraft.state import Player, State


@jit
def holdings(state: State, player: Player, rules: Rules, bot: Bot, on_turn: bool) -> float:
    """Its goods, blueberries and orders."""
    weights, position = bot.weights, copy_of(bot.position)
    total = complete_and_evaluate(position, rules, bot)
    plan, stock = bot.new_plan if position.changed else bot.plan, position.resources.stock
    dice, tokens = dice_value(position.resources, rules, bot, plan), tokens_value(stock, bot)
    purse = purse_value(bot, plan, stock.blueberries)
    orders, hand = total - dice - tokens - purse, 0.0
    for index in range(player.hand.count):
        if player.hand.cards[index] != bot.next_card:
            hand += look_at(state, rules, bot, player.hand.cards[index], 1)
    total = weights.value_dice * dice + weights.value_tokens * tokens + weights.value_orders * orders
    total += weights.value_purse * (purse if on_turn else cash_value(bot, plan, stock.blueberries, 0))
    total += weights.value_hand * hand + weights.value_cash * bot.values.fade * stock.blueberries
    total += weights.value_open_order * bot.values.fade * position.queue.count
    return total + weights.value_lanterns * lanterns_value(rules, bot, player.lanterns, False)


@jit
def engine(player: Player, rules: Rules, bot: Bot) -> float:
    """What its helpers, workshop, attic and income will yet bring."""
    weights, values, abilities, workshop = bot.weights, bot.values, 0.0, 0.0
    for space in range(rules.space_count):
        if has(player.staffed, space):
            abilities += values.left * ability_value(weights, values, rules.helpers[player.helpers[space]])
    for index in range(rules.improvement_count):
        if has(player.improvements, index) and not rules.improvements[index].start:
            workshop += upkeep_value(rules, bot, rules.improvements[index])
    total = weights.value_abilities * abilities + weights.value_workshop * workshop
    total += weights.value_productions * productions_value(weights, values, values.best_output, values.second_output)
    total += weights.value_tools * values.fade * members(player.filled)
    total += weights.value_next_tool * values.fade * values.prices.each[Gain.ANY_TOOL]
    total += weights.value_blueberry_income * (values.phases - 1) * player.income[Track.BLUEBERRY]
    return total + weights.value_hazelnut_income * values.phases * player.income[Track.HAZELNUT]


@jit
def final_scoring(state: State, player: Player, rules: Rules, bot: Bot) -> float:
    """Its contracts, and its completed orders at the reputation that it has and that it expects."""
    weights, values, contracts = bot.weights, bot.values, 0.0
    for slot in range(state.contracts.shown):
        contracts += values.contracts[slot] if has(player.contracts, slot) else 0.0
    earned = player.completed * rules.reputation_vp[player.reputation]
    expected = weights.value_completed * player.completed * values.order - earned
    expected += weights.value_reputation * player.reputation * values.orders + weights.value_claim * values.claim
    return earned + weights.value_contracts * contracts + values.fade * expected


@jit
def turns_to_come(state: State, rules: Rules, bot: Bot, seat: int) -> float:
    """The seats take the tiles with the saw's best bonus in turn."""
    weights, values, ripe = bot.weights, bot.values, 0
    for tile in range(ACTION_TILES):
        ripe += int(state.arrow - state.quadrants[tile] == RIPE)
    before = (seat - state.to_move - int(state.turn.moved) + state.player_count) % state.player_count
    prize = max(reward_value(values.prices, rules.saw[RIPE][0]), reward_value(values.prices, rules.saw[RIPE][1]))
    each = (
        weights.value_turn
        + weights.value_turn_early * values.left
        + weights.value_turn_alone * int(state.player_count == 1)
    )
    acting = seat == state.to_move and (
        state.step == Step.ACTION or (state.step == Step.PICKING and state.picking.picks == 0)
    )
    total = weights.value_ripe * values.fade * prize * int(ripe > before) + weights.value_action * int(acting)
    return total + each * values.left + weights.value_playing * values.fade


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    """A seat whose turn in this round is still to come stands as after its turn in the round before."""
    player = state.players[seat]
    if state.over:
        return float(player.score)
    on_turn = seat == state.to_move and state.turn.moved and state.step != Step.LAY_OUT
    waiting = state.step < Step.TURN or (state.step != Step.LAY_OUT and seat >= state.to_move and not on_turn)
    fresh = copy_of(bot)
    set_values(state, rules, fresh, seat, state.round_number - int(waiting))
    fresh.equipped, fresh.queued = NOTHING, NOTHING
    update_plan(state, rules, fresh)
    total = player.score + holdings(state, player, rules, fresh, on_turn) + engine(player, rules, fresh)
    return total + final_scoring(state, player, rules, fresh) + turns_to_come(state, rules, fresh, seat)
