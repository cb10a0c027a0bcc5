"""Set-up: the decks, the piles, and what each seat starts with."""

from sims.core import NOBODY, NOTHING, Seating, Use, jit, tell
from sims.games.brew.constants import KINDS, SEASONS, Grant, Ingredient
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import refill_market, take_into_hand
from sims.games.brew.rules.creatures import show_top, take_creature
from sims.games.brew.rules.rounds import begin_round
from sims.games.brew.state import DRAWN, Place, State


@jit
def seat_player(state: State, rules: Rules, seat: int, character: int) -> None:
    """B9, B10."""
    player = state.players[seat]
    for kind in range(KINDS):
        player.stock[kind] = rules.seats[seat].goods[kind]
    player.character, player.power, player.tokens = character, NOTHING, rules.seats[seat].vp
    if character != NOBODY:
        card = rules.characters[character]
        player.power, player.power_cost = card.power, card.cost
        player.stock[Ingredient.BERRY] += card.berries
        player.tokens += card.vp
    tell("{seat} starts with {stock} and {n} VP.", seat, seat, player.tokens)


@jit
def grant(state: State, rules: Rules, table: int, seat: int, card: int) -> None:
    """Hand a seat a card whose worth is being measured."""
    if table == Grant.POTION:
        state.tally.potions[card][Use.OFFERED] += 1
        state.potion_places[card] = DRAWN
        take_into_hand(state, rules, seat, card)
        tell("{seat} starts with {potion}.", seat, card)
    elif table == Grant.CREATURE:
        state.tally.creatures[card][Use.OFFERED] += 1
        state.creature_places[card] = DRAWN
        take_creature(state, rules, seat, card)


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    """B6-B11."""
    tell("# Set-up")
    for forest in range(rules.forest_count):
        state.forest_places[forest] = Place.DECK if rules.forests[forest].in_deck else DRAWN
    for creature in range(rules.creature_count):
        state.creature_places[creature] = rules.creatures[creature].season
    for seat in range(state.player_count):
        seat_player(state, rules, seat, seating.roles[seat])
    grant(state, rules, seating.grant, seating.grant_seat, seating.grant_row)
    grant(state, rules, seating.second_grant, seating.grant_seat, seating.second_row)
    refill_market(state, rules)
    for season in range(SEASONS):
        show_top(state, rules, season)
    begin_round(state, rules)
