"""Checks that a state has neither lost nor made a component. The bank is endless (W2), so dice are not conserved."""

from collections.abc import Iterator

from sims.games.woodcraft.constants import ACTION_TILES, QUADRANTS, SIX, Place, has, pips_of
from sims.games.woodcraft.params import CardSet, Rules
from sims.games.woodcraft.schema import DIE_NAMES
from sims.games.woodcraft.state import Piles, State, Stock


def _at(piles: Piles, card_set: CardSet, place: int) -> list[int]:
    return [card for card, where in enumerate(piles.places[: card_set.count]) if where == place]


def _stock_faults(stock: Stock) -> Iterator[str]:
    if min(*stock.dice, *stock.materials, *stock.ready, stock.blueberries, stock.reuse) < 0:
        yield "has less than none of something"
    pile = [die for die, count in enumerate(stock.dice) for _ in range(count)]
    if not set(pile) <= DIE_NAMES.keys() or max(stock.trees) >= SIX:
        yield "has an impossible die"
    if (stock.count, stock.pips, stock.kinds) != (
        len(pile),
        sum(map(pips_of, pile)),
        sum(1 << die for die in set(pile)),
    ):
        yield "has a pile that differs from its totals"
    if any(ready > owned for ready, owned in zip(stock.ready, stock.owned, strict=True)):
        yield "has a tile ready that it does not own"


def _seat_faults(state: State, rules: Rules, seat: int) -> Iterator[str]:
    player = state.players[seat]
    yield from _stock_faults(player.stock)
    if seat != state.to_move and state.round_number > 1 and player.stock.count > rules.pile_limit:
        yield "keeps too many dice"
    if player.lanterns < 0 or player.score != sum(player.tally.points):
        yield "has lanterns or points that do not add up"
    for cards, place in ((player.hand, Place.HAND), (player.laid_out, Place.BOARD)):
        if sorted(cards.cards[: cards.count]) != _at(state.orders, rules.order_cards, place + seat):
            yield "holds orders that are elsewhere"
    hired = sorted(helper for space, helper in enumerate(player.helpers) if has(player.staffed, space))
    if hired != _at(state.helpers, rules.helper_cards, Place.BOARD + seat):
        yield "has helpers that are elsewhere"


def audit(state: State, rules: Rules) -> Iterator[str]:
    for seat in range(state.player_count):
        for fault in _seat_faults(state, rules, seat):
            yield f"seat {seat + 1} {fault}"
    for piles, card_set in ((state.orders, rules.order_cards), (state.helpers, rules.helper_cards)):
        if sorted(piles.display[: piles.shown]) != _at(piles, card_set, Place.DISPLAY):
            yield "a display shows cards that are elsewhere"
    players = list(state.players[: state.player_count])
    ended = sum(player.completed + player.tally.failed - state.over * player.laid_out.count for player in players)
    if ended != len(_at(state.orders, rules.order_cards, Place.GONE)):
        yield "orders have left the game without being completed or failed"
    if len(set(zip(state.quadrants, state.slots, strict=True))) < ACTION_TILES or max(state.slots) >= ACTION_TILES:
        yield "a tile has no slot of its own"
    if not all(0 <= state.arrow - quadrant < QUADRANTS for quadrant in state.quadrants):
        yield "a tile has been lapped, or is past the arrow"
