"""Orders: laying them out, completing them, and their drop at income."""

from sims.core import add_card, jit, pay_cost, remove_card, shortfall, tell
from sims.games.woodcraft.constants import Ability, Deck, Gain, Place, Source
from sims.games.woodcraft.params import Order, Rules
from sims.games.woodcraft.rules.goods import remove_die
from sims.games.woodcraft.rules.rewards import add_pending, award, trigger
from sims.games.woodcraft.state import State, Stock


@jit
def lay_out(state: State, rules: Rules, order: int) -> None:
    """W60."""
    state.orders.places[order] = Place.BOARD + state.to_move
    state.order_rows[order] = rules.orders[order].row
    add_card(state.players[state.to_move].laid_out, order)
    tell("{seat} lays out {order_card}.", state.to_move, order)


@jit
def can_complete(stock: Stock, order: Order) -> bool:
    """W61."""
    if order.kinds & ~stock.kinds or shortfall(order.materials, stock.materials):
        return False
    alike = 0
    for index in range(order.count):
        alike = alike + 1 if index > 0 and order.dice[index] == order.dice[index - 1] else 1
        if stock.dice[order.dice[index]] < alike:
            return False
    return True


@jit
def complete(state: State, rules: Rules, index: int) -> None:
    """W61, W68, W108: the card's reward, the choice of a contract, and then the row's reward."""
    player, order = state.players[state.to_move], rules.orders[index]
    tell("{seat} completes {order_needs} in row {n}.", state.to_move, index, state.order_rows[index] + 1)
    for need in range(order.count):
        remove_die(player.stock, order.dice[need])
    pay_cost(order.materials, player.stock.materials)
    remove_card(player.laid_out, index)
    state.orders.places[index] = Place.GONE
    player.completed += 1
    trigger(state, rules, Ability.ON_ORDER)
    award(state, rules.rows[state.order_rows[index]], Source.ORDERS)
    if rules.order_cards.decks[index] == Deck.HAZELNUT:
        add_pending(state, Gain.CONTRACT, index, Source.ORDERS)
    award(state, order.reward, Source.ORDERS)


@jit
def drop_orders(state: State, rules: Rules, seat: int) -> None:
    """W62, W63."""
    player = state.players[seat]
    for index in range(player.laid_out.count - 1, -1, -1):
        order = player.laid_out.cards[index]
        state.order_rows[order] += 1
        if state.order_rows[order] < rules.row_count:
            tell("Order {orders} of {seat} drops to row {n}.", order, seat, state.order_rows[order] + 1)
            continue
        remove_card(player.laid_out, order)
        state.orders.places[order] = Place.GONE
        player.reputation = max(0, player.reputation - rules.failure_reputation)
        player.tally.failed += 1
        tell("Order {orders} of {seat} fails, which leaves reputation {n}.", order, seat, player.reputation)
