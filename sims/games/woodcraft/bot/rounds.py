"""Keeps the bot's values, position and plan up to date through a turn, working out again only what has changed."""

from sims.core import NOTHING, jit, mix, overwrite
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.orders import make_plan, next_card, queue_goals
from sims.games.woodcraft.bot.rewards import set_values
from sims.games.woodcraft.bot.workshop import read_equipment
from sims.games.woodcraft.constants import DIE_CODES, Craft, Step, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.free_actions import mechanic_of
from sims.games.woodcraft.state import Player, State

MOST_FEES = 8
"""Blueberries beyond so many are taken to change nothing in a plan."""


@jit
def plan_key(state: State, player: Player) -> int:
    """A number that changes whenever the plan would, within a turn."""
    stock = player.stock
    paid_helpers = stock.owned[Craft.ADJUST] + stock.owned[Craft.RECOLOUR] + stock.owned[Craft.CUT]
    cash = min(stock.blueberries, MOST_FEES) if paid_helpers else 0
    goods = stock.kinds + (stock.pips << 24) + (stock.count << 34) + (cash << 42) + (state.turn.free_actions << 48)
    tokens = stock.materials[0] + (stock.materials[1] << 10) + (stock.materials[2] << 20) + (stock.reuse << 30)
    return mix(goods, tokens + (int(state.step == Step.SAWING) << 50))


@jit
def read_stock(state: State, bot: Bot) -> None:
    """Copy into its position all that changes often, but for the tiles that it may not use."""
    resources, seat = bot.position.resources, bot.values.seat
    overwrite(resources.stock, state.players[seat].stock)
    resources.sawn, resources.cuttable = state.step == Step.SAWING and seat == state.to_move, 0
    for die in range(DIE_CODES if resources.sawn else 0):
        resources.cuttable |= int(state.turn.pieces[die] > 0) << die
    for craft in range(Craft.ADJUST if bot.never else 0):
        if has(bot.never, mechanic_of(craft)):
            resources.stock.owned[craft] = resources.stock.ready[craft] = 0
    bot.position.free = state.step == Step.TURN and state.pending_count == 0


@jit
def turn_key(state: State) -> int:
    """The opening choices count as one turn."""
    return 2 * state.round_number + int(state.step >= Step.TURN)


@jit
def update_values(state: State, rules: Rules, bot: Bot) -> None:
    """Values hold for a whole turn, unless it has gained something lasting and still has an action to choose."""
    player, opening = state.players[state.to_move], state.step < Step.TURN
    turn = turn_key(state)
    tracks = player.completed + (player.staffed << 8) + (player.improvements << 20)
    extra = not state.turn.extra_used and player.lanterns >= rules.extra_action_lanterns
    choosing = state.step == Step.TURN and state.pending_count == 0 and (extra or not state.turn.moved)
    if bot.valued != turn or (choosing and bot.tracked != tracks):
        set_values(state, rules, bot, state.to_move, 0 if opening else state.round_number)
        bot.valued, bot.tracked, bot.equipped, bot.queued = turn, tracks, NOTHING, NOTHING


@jit
def update_plan(state: State, rules: Rules, bot: Bot) -> None:
    """Bring the position and the plan up to date."""
    player, position = state.players[bot.values.seat], bot.position
    equipment = player.staffed + (player.improvements << 12)
    if bot.equipped != equipment:
        bot.equipped, bot.planned = equipment, NOTHING
        read_equipment(position.resources, player, rules)
    read_stock(state, bot)
    laying_out = state.step == Step.LAY_OUT or state.step < Step.TURN
    orders = player.laid_out.count + (player.hand.count << 8) + (player.completed << 12) + (int(laying_out) << 20)
    if bot.queued != orders:
        if bot.queued == NOTHING or laying_out:
            bot.next_card = NOTHING if laying_out else next_card(state, rules, bot)
        bot.queued, bot.planned = orders, NOTHING
        queue_goals(state, rules, bot)
    key = plan_key(state, player)
    if key != bot.planned:
        bot.planned, bot.resume = key, 0
        make_plan(position, bot, rules, bot.plan)
        if player.laid_out.count == 1:  # It was not ranked, but a new order is queued against it.
            bot.goals[0].rank = bot.plan.missing + 0.5
