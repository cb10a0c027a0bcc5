"""The start of a game."""

from sims.core import NOTHING, Seating, ints, jit, luck, tell, top_card
from sims.games.dont_let_it_die.constants import (
    DECKS,
    ITEMS_AT,
    MAX_TILES,
    NODES_AT,
    SEATS,
    TILES_AT,
    TOKENS,
    Grant,
    Luck,
    Place,
    Step,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, then
from sims.games.dont_let_it_die.rules.discoveries import adopt, find_frontier
from sims.games.dont_let_it_die.rules.items import equip, receive, refresh
from sims.games.dont_let_it_die.rules.morning import daybreak
from sims.games.dont_let_it_die.state import State


@jit
def _lay_out(state: State, rules: Rules) -> None:
    """D3."""
    state.day, state.fire, state.spare_traps = 1, rules.start_fire, rules.trap_limit
    state.night = state.revealed = NOTHING
    state.hindrances[:] = Place.PILE
    for token in range(TOKENS):
        state.limits[token] = rules.limits[token]
    for item in range(rules.item_count):
        state.supply[item] = rules.items[item].copies
    for node in range(rules.node_count):
        state.node_perks[node] = NODES_AT + node
    find_frontier(state, rules)
    for deck in range(DECKS):
        state.piles[deck].places[:] = Place.PILE
    for night in range(rules.night_count):
        state.nights[night] = Place.PILE if rules.nights[night].in_play else Place.GONE


@jit
def _seat(state: State, rules: Rules, seat: int, number: int) -> None:
    """D1, D2, D43."""
    who, character = state.tribe[seat], rules.characters[number]
    who.character, who.hp, who.stale = number, character.hp, True
    for place in range(character.ability_count):
        state.taken[character.abilities[place]] += 1
    if character.start_item != NOTHING:
        state.supply[character.start_item] -= 1
        state.taken[ITEMS_AT + character.start_item] += 1
        equip(who, character.start_item)
    refresh(state, rules, seat)


@jit
def _grant(state: State, rules: Rules, seating: Seating, row: int) -> None:
    """A row whose worth is being measured. An item is an extra copy."""
    if seating.grant == Grant.ITEM:
        state.granted[row] += 1
        tell("{who} is given the {items}.", seating.grant_seat, row)
        receive(state, rules, seating.grant_seat, row)
    else:
        perk = TILES_AT + row
        if seating.grant == Grant.DISCOVERY:
            state.unlocked, perk = state.unlocked | 1 << row, NODES_AT + row
        tell("The tribe is given {perk}.", perk)
        adopt(state, rules, perk)


@jit
def _deal_tiles(state: State, rules: Rules, seating: Seating) -> None:
    """D74."""
    places = ints(MAX_TILES)
    places[: rules.tile_rows] = Place.PILE
    if seating.grant == Grant.TILE:
        places[seating.grant_row] = Place.GONE
    if seating.second_grant == Grant.TILE:
        places[seating.second_row] = Place.GONE
    then(state, Step.DAYBREAK, 0)
    for place in range(rules.tile_count):
        tile = top_card(luck(state.chance, Luck.TILE, 0, 0), rules.tile_tags, places, Place.PILE)
        state.tiles[place] = tile
        if tile != NOTHING:
            places[tile] = Place.GONE
        ask(state, Step.PLACE_TILE, 0, 0, 0)


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    _lay_out(state, rules)
    for seat in range(SEATS):
        _seat(state, rules, seat, seating.roles[seat])
    for grant in range(int(seating.grant != 0) + int(seating.second_grant != 0)):
        _grant(state, rules, seating, seating.second_row if grant else seating.grant_row)
    if rules.tile_count > 0:
        _deal_tiles(state, rules, seating)
    else:
        daybreak(state, rules)
