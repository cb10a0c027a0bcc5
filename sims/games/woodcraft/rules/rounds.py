"""The start and end of a turn, and the income phase."""

from sims.core import Moves, action_of, clear, jit, offer, tell
from sims.games.woodcraft.constants import (
    COLOURS,
    CRAFTS,
    DISPLAY,
    SIX,
    Action,
    Craft,
    Deck,
    Source,
    Step,
    Track,
    die_of,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.cards import replace_oldest
from sims.games.woodcraft.rules.free_actions import harvest
from sims.games.woodcraft.rules.orders import drop_orders
from sims.games.woodcraft.rules.rewards import add_points
from sims.games.woodcraft.rules.scoring import record_standings, score_game
from sims.games.woodcraft.rules.wheel import play_opponent
from sims.games.woodcraft.state import Player, State


@jit
def begin_turn(state: State, rules: Rules, seat: int) -> None:
    """W19, W47, W48."""
    player = state.players[seat]
    stock = player.stock
    state.to_move, state.step = seat, Step.TURN
    clear(state.turn)
    player.spent = 0
    for craft in range(Craft.ADJUST, CRAFTS):
        stock.ready[craft] = stock.owned[craft]
    if seat == 0:
        tell("# Round {n}", state.round_number)
    for colour in range(COLOURS):
        if stock.trees[colour]:
            stock.trees[colour] = min(SIX, stock.trees[colour] + rules.growth)
            if stock.trees[colour] == SIX:
                tell("The tree of {seat} is fully grown: a {die} joins the pile.", seat, die_of(colour, SIX))
                harvest(stock, colour)
    tell("{seat} begins with {holdings}.", seat, seat)


@jit
def marketing_space(player: Player, rules: Rules) -> int:
    """W74: the space that it would advance to. The last can be repeated."""
    return min(player.marketing, rules.marketing_count - 1)


@jit
def do_marketing(state: State, rules: Rules) -> None:
    player = state.players[state.to_move]
    space = marketing_space(player, rules)
    price, points = rules.marketing_prices[space], rules.marketing_vp[space]
    tell("{seat} spends {berries} on marketing for {points}.", state.to_move, price, points)
    player.stock.blueberries -= price
    player.marketing += 1
    add_points(player, points, Source.MARKETING)


@jit
def offer_hand(state: State, moves: Moves) -> None:
    hand = state.players[state.to_move].hand
    for index in range(hand.count):
        offer(moves, action_of(Action.LAY_OUT, hand.cards[index]))


@jit
def pay_income(state: State, rules: Rules) -> None:
    """W81, steps 3 to 6; W82."""
    for seat in range(state.player_count):
        player = state.players[seat]
        blueberries, points = player.income[Track.BLUEBERRY], player.income[Track.HAZELNUT]
        tell("{seat} earns {berries} and {points}.", seat, blueberries, points)
        player.stock.blueberries += blueberries
        add_points(player, points, Source.INCOME)
        for craft in range(Craft.ADJUST):
            player.stock.ready[craft] = player.stock.owned[craft]
    state.incomes += 1
    if state.round_number < rules.rounds:
        if state.incomes == 2:
            tell("The late decks replace the early ones.")
            state.era = Deck.LATE
        stale = DISPLAY if state.incomes == 2 else 1
        replace_oldest(state, state.orders, rules.order_cards, stale)
        replace_oldest(state, state.helpers, rules.helper_cards, stale)


@jit
def end_round(state: State, rules: Rules) -> None:
    if state.round_number == rules.rounds:
        score_game(state, rules)
    else:
        record_standings(state, rules)
        state.round_number += 1
        begin_turn(state, rules, 0)


@jit
def continue_income(state: State, rules: Rules, first_seat: int) -> None:
    """W81, step 2; W109: the next seat with a hand lays out an order. After the last, the phase runs to its end."""
    for seat in range(first_seat, state.player_count):
        if state.players[seat].hand.count:
            state.to_move, state.step = seat, Step.LAY_OUT
            return
    pay_income(state, rules)
    end_round(state, rules)


@jit
def end_turn(state: State, rules: Rules) -> None:
    """W14, W15, W17, W20."""
    if state.players[state.to_move].stock.count > rules.pile_limit:
        state.step = Step.DISCARDING
        return
    if state.to_move + 1 < state.player_count:
        begin_turn(state, rules, state.to_move + 1)
        return
    if state.player_count == 1:
        play_opponent(state, rules)
    if state.round_number != rules.income_rounds[state.incomes]:
        end_round(state, rules)
        return
    tell("# Income phase {n}", state.incomes + 1)
    for seat in range(state.player_count):
        drop_orders(state, rules, seat)
    continue_income(state, rules, 0)
