"""Keeps the bot's values, position and plan in step with the game, redoing only what has changed."""

from sims.core import NOTHING, clear, copy_of, jit, mix, overwrite
from sims.games.woodcraft.bot.estate import equip, fill_attic
from sims.games.woodcraft.bot.jobs import queue_jobs
from sims.games.woodcraft.bot.mind import Bot, Position
from sims.games.woodcraft.bot.outlook import income_worth, value_claims
from sims.games.woodcraft.bot.planner import make_plan
from sims.games.woodcraft.bot.values import revalue
from sims.games.woodcraft.codes import DIE_CODES, TRACK_TILES, Craft, Measure, Step, Track
from sims.games.woodcraft.rewards import can_claim
from sims.games.woodcraft.state import Player, Rules, State


@jit
def stamp_of(state: State, player: Player, most_fees: int) -> int:
    """A number that changes whenever the plan would. Blueberries beyond `most_fees` change nothing in it."""
    stock = player.stock
    goods = stock.kinds + (stock.pips << 24) + (stock.count << 34) + (int(min(stock.blueberries, most_fees)) << 42)
    tokens = stock.materials[0] + (stock.materials[1] << 10) + (stock.materials[2] << 20) + (stock.reuse << 30)
    cards = player.laid_out.count + (player.hand.count << 8) + (state.turn.free_actions << 12)
    means = state.round_number + (player.staffed << 5) + (player.improvements << 17)
    return mix(mix(mix(goods, tokens), cards + (int(state.step == Step.SAWING) << 20)), means)


@jit
def take_stock(state: State, position: Position) -> None:
    """Copy into a position all that changes often."""
    player, bench = state.players[state.to_move], position.bench
    overwrite(bench.stock, player.stock)
    bench.sawn, bench.loose = state.step == Step.SAWING, 0
    for die in range(DIE_CODES if bench.sawn else 0):
        bench.loose |= int(state.turn.pieces[die] > 0) << die
    position.points, position.lanterns = player.score, player.lanterns
    position.free = state.step == Step.TURN and state.pending_count == 0
    position.extra = not state.turn.extra_used and Step.TURN <= state.step <= Step.PICKING


@jit
def read_tracks(state: State, rules: Rules, bot: Bot) -> None:
    player, position, counts = state.players[state.to_move], bot.position, bot.position.counts
    counts[Measure.ORDERS], counts[Measure.REPUTATION] = player.completed, player.reputation
    counts[Measure.BLUEBERRY_INCOME] = player.income[Track.BLUEBERRY]
    counts[Measure.HAZELNUT_INCOME] = player.income[Track.HAZELNUT]
    position.marketing, counts[Measure.MARKETING] = player.marketing, min(player.marketing, rules.marketing_count)
    position.claimed, position.unclaimed, position.reached = player.contracts, 0, 0
    for slot in range(state.contracts.shown):
        position.unclaimed |= int(can_claim(state, slot)) << slot
    for tile in range(TRACK_TILES):
        position.reached |= int(player.tile_rounds[tile] > 0) << tile
    position.income = income_worth(position, rules, bot)
    value_claims(position, state, rules, bot)


@jit
def replan(state: State, rules: Rules, bot: Bot) -> None:
    bot.resume = 0
    make_plan(bot.position, bot, rules, bot.plan)
    bot.position.changed = bot.plan.ready
    if state.players[state.to_move].laid_out.count == 1:  # It was not ranked, but a new order is queued against it.
        bot.jobs[0].rank = bot.plan.missing + 0.5


@jit
def think(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the values, the position and the plan up to date. The values hold for a whole turn."""
    player, position = state.players[state.to_move], bot.position
    turn = (state.round_number << 2) + min(state.step, Step.TURN)
    if bot.values.stamp != turn:
        revalue(state, rules, bot.weights, bot.values)
        bot.values.stamp, bot.equipped, bot.queued = turn, NOTHING, NOTHING
    equipment = player.staffed + (player.improvements << 12)
    if bot.equipped != equipment:
        queue, bot.equipped = copy_of(position.queue), equipment
        clear(position)
        equip(position, player, rules, bot)
        overwrite(position.queue, queue)
        position.changed, bot.tracked = bot.plan.ready, NOTHING
    if position.filled != player.filled:
        fill_attic(position, player, rules, bot)
        bot.tracked = NOTHING
    tracks = player.income[0] + (player.income[1] << 8) + (player.reputation << 16) + (player.completed << 24)
    tracks += (player.contracts << 32) + (player.marketing << 40)
    if bot.tracked != tracks:
        bot.tracked = tracks
        read_tracks(state, rules, bot)
    take_stock(state, position)
    orders = player.laid_out.count + (player.hand.count << 8) + (player.completed << 12)
    if bot.queued != orders:
        bot.queued, bot.planned = orders, NOTHING
        queue_jobs(state, rules, bot, NOTHING)
    fees = position.bench.fees
    stamp = stamp_of(state, player, fees[Craft.ADJUST] + fees[Craft.RECOLOUR] + fees[Craft.SWAP] + fees[Craft.CUT])
    if stamp != bot.planned:
        bot.planned = stamp
        replan(state, rules, bot)
