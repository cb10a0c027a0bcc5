"""The potion deck and market: drawing, reserving and brewing."""

from sims.core import (
    NOTHING,
    Array,
    Moves,
    Use,
    add_card,
    ints,
    jit,
    luck,
    move_cards,
    remove_card,
    shortfall,
    tell,
    top_card,
)
from sims.games.brew.constants import ANY, KINDS, MARKET_SIZE, Action, CharacterPower, Ingredient, Luck, Power
from sims.games.brew.params import PotionCard, Rules
from sims.games.brew.rules.actions import allow, allow_if
from sims.games.brew.rules.creatures import trigger
from sims.games.brew.rules.ingredients import gain_tokens, pay_all
from sims.games.brew.state import DRAWN, Cards, Place, Player, State, Step


@jit
def top_potion(state: State, rules: Rules) -> int:
    shuffle = luck(state.chance, Luck.POTIONS, 0, state.reshuffles)
    return top_card(shuffle, rules.potion_tags, state.potion_places[: rules.potion_count], Place.DECK)


@jit
def reshuffle(state: State, rules: Rules) -> bool:
    """B42: drunk potions become a new deck, if there are any. Their owners keep the points."""
    found = move_cards(state.potion_places[: rules.potion_count], Place.DRUNK, Place.DECK) > 0
    if found:
        state.reshuffles += 1
        tell("The drunk potions are exchanged for VP tokens and shuffled into a new deck.")
    return found


@jit
def draw(state: State, rules: Rules) -> int:
    """B42: the deck's top card, or `NOTHING`."""
    potion = top_potion(state, rules)
    if potion == NOTHING and reshuffle(state, rules):
        potion = top_potion(state, rules)
    if potion != NOTHING:
        state.potion_places[potion] = DRAWN
        state.tally.potions[potion][Use.OFFERED] += 1
    return potion


@jit
def refill_market(state: State, rules: Rules) -> None:
    """B6, B40, B42."""
    while state.market.count < MARKET_SIZE:
        potion = draw(state, rules)
        if potion == NOTHING:
            return
        add_card(state.market, potion)
        tell("The market gets {potion}.", potion)


@jit
def begin_reserving(state: State, rules: Rules) -> None:
    """B43."""
    potion = state.turn.turned_up = draw(state, rules)
    if potion != NOTHING:
        tell("{seat} turns up {potion}.", state.to_move, potion)
    if potion != NOTHING or state.market.count > 0:
        state.step = Step.RESERVE


@jit
def offer_reserves(state: State, moves: Moves) -> None:
    for index in range(state.market.count):
        allow(moves, Action.RESERVE, state.market.cards[index], 0)
    if state.turn.turned_up != NOTHING:
        allow(moves, Action.RESERVE, state.turn.turned_up, 0)


@jit
def reserve(state: State, potion: int) -> None:
    """B43."""
    tell("{seat} reserves {potions}.", state.to_move, potion)
    remove_card(state.market, potion)
    add_card(state.players[state.to_move].reserved, potion)
    if state.turn.turned_up != potion and state.turn.turned_up != NOTHING:
        add_card(state.market, state.turn.turned_up)
        tell("The market gets {potions}.", state.turn.turned_up)


@jit
def berries_for(player: Player, replaced: int) -> int:
    """B3, B61, B65: the berries that stand in for this many ingredients of a potion."""
    return replaced - int(player.power == CharacterPower.DOUBLE_BERRY and replaced > player.power_cost)


@jit
def can_pay(player: Player, card: PotionCard) -> bool:
    return berries_for(player, shortfall(card.cost, player.stock)) <= player.stock[Ingredient.BERRY]


@jit
def offer_brews(player: Player, rules: Rules, row: Cards, moves: Moves) -> None:
    """B40, B43: the potions of a row that the player can pay for."""
    for index in range(row.count):
        allow_if(moves, can_pay(player, rules.potions[row.cards[index]]), Action.BREW, row.cards[index], 0)


@jit
def offer_payments(player: Player, card: PotionCard, moves: Moves) -> None:
    """B80: every choice of the ingredients that berries replace."""
    cost, stock = card.cost, player.stock
    for herbs in range(max(0, cost[0] - stock[0]), cost[0] + 1):
        for shrooms in range(max(0, cost[1] - stock[1]), cost[1] + 1):
            for crystals in range(max(0, cost[2] - stock[2]), cost[2] + 1):
                if berries_for(player, herbs + shrooms + crystals) > stock[Ingredient.BERRY]:
                    break
                allow(moves, Action.PAY, 100 * herbs + 10 * shrooms + crystals, 0)


@jit
def price_of(player: Player, card: PotionCard, digits: int, price: Array[int]) -> bool:
    """Fills in the `price` of a payment. Returns whether the character's power lowers it."""
    herbs, shrooms, crystals = digits // 100, digits // 10 % 10, digits % 10
    price[0], price[1], price[2] = card.cost[0] - herbs, card.cost[1] - shrooms, card.cost[2] - crystals
    price[Ingredient.BERRY] = berries_for(player, herbs + shrooms + crystals)
    return price[Ingredient.BERRY] < herbs + shrooms + crystals


@jit
def take_into_hand(state: State, rules: Rules, seat: int, potion: int) -> None:
    """B40, B41."""
    add_card(state.players[seat].hand, potion)
    state.players[seat].effects[rules.potions[potion].slot] += 1
    state.players[seat].potion_vp += rules.potions[potion].vp
    state.tally.potions[potion][Use.TAKEN] += 1


@jit
def brew(state: State, rules: Rules, digits: int) -> None:
    """B40, WI2."""
    seat, potion = state.to_move, state.turn.brewing
    player = state.players[seat]
    tell("{seat} brews {potion}.", seat, potion)
    price = ints(KINDS)
    if price_of(player, rules.potions[potion], digits, price):
        player.power_uses += 1
        tell("{seat} uses the power {power}.", seat, player.power)
    pay_all(state, price)
    remove_card(state.market, potion)
    remove_card(player.reserved, potion)
    take_into_hand(state, rules, seat, potion)
    player.potions_brewed += 1
    state.turn.brewed = True
    gain_tokens(state, trigger(state, rules, Power.BREW_VP, ANY))
    refill_market(state, rules)
