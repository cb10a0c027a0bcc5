"""The seven actions. Each is a short series of picks, and may stop after the first (W45)."""

from sims.core import Moves, action_of, clear, jit, offer, parts_of, tell
from sims.games.woodcraft.constants import (
    COLOURS,
    DISPLAY,
    MARKET,
    SIX,
    Ability,
    Action,
    Place,
    Step,
    WheelAction,
    colour_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.cards import refill_market, show, take_shown
from sims.games.woodcraft.rules.goods import add_die, lowest, plant, remove_die
from sims.games.woodcraft.rules.orders import lay_out
from sims.games.woodcraft.rules.rewards import offer_producers, produce, trigger
from sims.games.woodcraft.rules.workshop import buy_improvement, hire, improvement_price
from sims.games.woodcraft.state import Player, State


@jit
def die_price(player: Player, rules: Rules, die: int) -> int:
    """W21, W36, W39, W44."""
    discount = player.dice_discount + (player.six_discount if pips_of(die) == SIX else 0)
    return max(0, rules.buy_prices[die] - discount)


@jit
def offer_lumber(state: State, player: Player, rules: Rules, moves: Moves) -> None:
    for slot in range(MARKET):
        die = state.market[slot]
        if die != 0 and die_price(player, rules, die) <= player.stock.blueberries:
            offer(moves, action_of(Action.BUY_DIE, slot))


@jit
def offer_exchanges(state: State, player: Player, rules: Rules, moves: Moves) -> None:
    """W38."""
    dice = player.stock.kinds if state.picking.picks == 0 else 0
    while dice:
        offer(moves, action_of(Action.SELL_DIE, lowest(dice)))
        dice &= dice - 1
    for colour in range(COLOURS):
        affordable = die_price(player, rules, die_of(colour, SIX)) <= player.stock.blueberries
        if affordable and not has(state.picking.barred, colour):
            offer(moves, action_of(Action.BUY_SIX, colour))


@jit
def offer_lots(state: State, player: Player, rules: Rules, moves: Moves) -> None:
    """W40."""
    for index in range(rules.lot_count):
        lot = rules.lots[index]
        if lot.price <= player.stock.blueberries and not has(state.picking.barred, lot.material):
            offer(moves, action_of(Action.BUY_LOT, index))


@jit
def offer_hires(state: State, player: Player, rules: Rules, moves: Moves) -> None:
    """W42."""
    for space in range(rules.space_count):
        if not has(player.staffed, space) and rules.neighbours[space] & player.staffed:
            for slot in range(state.helpers.shown):
                if rules.helpers[state.helpers.display[slot]].cost <= player.stock.blueberries:
                    offer(moves, action_of(Action.HIRE, slot, space))


@jit
def offer_produce_or_plant(state: State, player: Player, rules: Rules, moves: Moves) -> None:
    """W43, W46, W48: a second production or planting, and no production after planting."""
    picking = state.picking
    if picking.planted == 0:
        offer_producers(player, rules, moves, picking.barred)
    dice = player.stock.kinds
    while dice:
        die = lowest(dice)
        dice &= dice - 1
        if has(player.pots, colour_of(die)) and player.stock.trees[colour_of(die)] == 0:
            for pips in range(1, min(2, pips_of(die)) + 1):
                offer(moves, action_of(Action.PLANT, die, pips))


@jit
def offer_improvements(player: Player, rules: Rules, moves: Moves) -> None:
    """W44."""
    for index in range(rules.improvement_count):
        allowed = not has(player.improvements, index) and rules.improvements[index].needs & ~player.improvements == 0
        if allowed and improvement_price(player, rules, index) <= player.stock.blueberries:
            offer(moves, action_of(Action.INSTALL, index))


@jit
def offer_picks(state: State, rules: Rules, moves: Moves, action: int) -> None:
    """What the action under way can do next; or, between actions, what `action` could do first."""
    player = state.players[state.to_move]
    if action == WheelAction.LUMBER:
        offer_lumber(state, player, rules, moves)
    elif action == WheelAction.EXCHANGE:
        offer_exchanges(state, player, rules, moves)
    elif action == WheelAction.MATERIALS:
        offer_lots(state, player, rules, moves)
    elif action == WheelAction.ORDERS:
        if state.picking.picks == 0 or player.stock.blueberries >= rules.second_order_price:
            for slot in range(state.orders.shown):
                offer(moves, action_of(Action.TAKE_ORDER, slot))
    elif action == WheelAction.HELPER:
        offer_hires(state, player, rules, moves)
    elif action == WheelAction.PRODUCE:
        offer_produce_or_plant(state, player, rules, moves)
    else:
        offer_improvements(player, rules, moves)


@jit
def is_plainly_possible(state: State, player: Player, rules: Rules, action: int) -> bool:
    """A look at an action's first offer, which mostly saves listing them all."""
    cash = player.stock.blueberries
    if action == WheelAction.LUMBER:
        return state.market[0] != 0 and rules.buy_prices[state.market[0]] <= cash
    if action == WheelAction.EXCHANGE:
        return player.stock.count > 0
    if action == WheelAction.MATERIALS:
        return rules.lot_count > 0 and rules.lots[0].price <= cash
    if action == WheelAction.ORDERS:
        return state.orders.shown > 0
    return action == WheelAction.PRODUCE and player.staffed != 0


@jit
def offer_if_possible(state: State, rules: Rules, moves: Moves, kind: int, action: int) -> None:
    """W45: an action must do something."""
    possible, before = is_plainly_possible(state, state.players[state.to_move], rules, action), moves.count
    if not possible:
        offer_picks(state, rules, moves, action)
        possible, moves.count = moves.count > before, before
    if possible:
        offer(moves, action_of(kind, action))


@jit
def begin_action(state: State, rules: Rules, action: int) -> None:
    player = state.players[state.to_move]
    player.tally.actions[action] += 1
    if action == WheelAction.BLUEBERRIES:
        tell("{seat} takes {berries} instead of an action.", state.to_move, rules.decline_blueberries)
        player.stock.blueberries += rules.decline_blueberries
        state.step = Step.TURN
    else:
        state.picking.action = action
        state.step = Step.PICKING


@jit
def buy_die(state: State, rules: Rules, die: int) -> None:
    player = state.players[state.to_move]
    price = die_price(player, rules, die)
    tell("{seat} buys a {die} for {berries}.", state.to_move, die, price)
    trigger(state, rules, Ability.DICE_DISCOUNT)
    player.stock.blueberries -= price
    add_die(player.stock, die)


@jit
def take_order(state: State, rules: Rules, slot: int) -> None:
    """W41."""
    if state.picking.picks > 0:
        tell("{seat} pays {berries} for a second order.", state.to_move, rules.second_order_price)
        state.players[state.to_move].stock.blueberries -= rules.second_order_price
    lay_out(state, rules, take_shown(state.orders, slot, Place.BOARD + state.to_move))
    show(state, state.orders, rules.order_cards, DISPLAY)


@jit
def make_pick(state: State, rules: Rules, move: int) -> bool:
    """Play one pick of the action under way. True if the action allows another."""
    player, picking = state.players[state.to_move], state.picking
    kind, first, second = parts_of(move)
    more = picking.picks == 0
    if kind == Action.BUY_DIE:
        buy_die(state, rules, state.market[first])
        state.market[first] = 0
    elif kind == Action.SELL_DIE:
        tell("{seat} sells a {die} for {berries}.", state.to_move, first, rules.sell_prices[first])
        remove_die(player.stock, first)
        player.stock.blueberries += rules.sell_prices[first]
        picking.barred = 1 << colour_of(first)
    elif kind == Action.BUY_SIX:
        buy_die(state, rules, die_of(first, SIX))
        more = False
    elif kind == Action.BUY_LOT:
        lot = rules.lots[first]
        tell("{seat} buys {goods} for {berries}.", state.to_move, lot.material + 32 * lot.tokens, lot.price)
        player.stock.blueberries -= lot.price
        player.stock.materials[lot.material] += lot.tokens
        picking.barred = 1 << lot.material
    elif kind == Action.TAKE_ORDER:
        take_order(state, rules, first)
    elif kind == Action.HIRE:
        helper = take_shown(state.helpers, first, Place.BOARD + state.to_move)
        hire(state, rules, helper, second, rules.helpers[helper].cost)
        state.turn.hiring = True
        more = False
    elif kind == Action.PRODUCE:
        produce(state, rules, first)
        picking.barred = 1 << first
    elif kind == Action.PLANT:
        tell("{seat} plants a {die}, from a {die}.", state.to_move, die_of(colour_of(first), second), first)
        plant(player.stock, first, second)
        trigger(state, rules, Ability.ON_PLANT)
        player.tally.planted += 1
        picking.planted += 1
        more = picking.planted <= player.plantings
    else:
        buy_improvement(state, rules, first)
        more = False
    picking.picks += 1
    return more


@jit
def finish_hire(state: State, rules: Rules) -> None:
    """W42: the next helper is turned up only when the hire has no choice left."""
    if state.turn.hiring and not state.pending_count:
        state.turn.hiring = False
        show(state, state.helpers, rules.helper_cards, DISPLAY)


@jit
def continue_action(state: State, rules: Rules, move: int) -> None:
    if move == Action.DONE or not make_pick(state, rules, move):
        if state.picking.action == WheelAction.LUMBER:
            refill_market(state)
        clear(state.picking)
        state.step = Step.TURN
