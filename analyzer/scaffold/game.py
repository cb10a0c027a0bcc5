"""A small market game, to be made into your own.

Three cards lie face up. On your turn you gain your income, then buy one card or take coins. A card gives points, and
may raise your income. After the last round the most points win, then the most coins.

Functions marked @jit are compiled: they work on numbers and records, and make no lists, dicts or text. To step through
them in a debugger, add --no-compile to any command.
"""

from typing import Annotated

from sims.core import (
    MAX_SEATS,
    NOTHING,
    Array,
    BaseBot,
    BaseResult,
    BaseRules,
    BaseState,
    Code,
    Game,
    Metric,
    Moves,
    Record,
    Row,
    Seating,
    Table,
    Text,
    Usage,
    Use,
    Whole,
    Worth,
    award_highest,
    jit,
    luck,
    offer,
    tell,
    top_card,
)  # fmt: skip

MAX_CARDS = 40
MARKET_SLOTS = 3
TAKE_COINS = MARKET_SLOTS  # An action is a number. Those below this one buy from that slot.
GRANT_CARD = 1


# What designers may change, here, in data/ or with --set. The ranges keep bad values away from the compiled code.


class Card(Row):
    name: Annotated[str, Text("What the card is called")]
    cost: Annotated[int, Whole(0, 99, "Coins to buy it")]
    points: Annotated[int, Whole(0, 99, "Points that it scores")]
    income: Annotated[int, Whole(0, 99, "Coins that it gives each turn")]


class Rules(BaseRules):  # A new option is one line here. Play reads it as rules.NAME.
    rounds: Annotated[int, Whole(1, 30, "Rounds in a game")] = 8
    wage: Annotated[int, Whole(0, 20, "Coins for a turn without a purchase")] = 3
    late_coins: Annotated[int, Whole(0, 20, "Starting coins for each seat before yours")] = 0
    cards = Table(  # Its rows stand in data/cards.csv.
        "cards",
        Card,
        "The deck",
        fewest=1,
        most=MAX_CARDS,
        # For `playtest impact`: one seat starts with a card, and then with a blank in its place.
        worth=Worth({"points": "0", "income": "0"}, grant=GRANT_CARD, pairs=True),
        cost=lambda card: card.cost,
        cost_unit="coins",
    )


# The records that play writes. They have a fixed size, and start as all zeros.


class Place(Code):
    DECK = 0
    MARKET = 1
    OWNED = 2


class Luck(Code):
    SHUFFLE = 0


class State(BaseState):  # BaseState brings chance, player_count, to_move and over.
    rounds_played: int
    places: Annotated[Array[int], MAX_CARDS]  # The deck has no order here, so no bot can peek at it.
    market: Annotated[Array[int], MARKET_SLOTS]
    coins: Annotated[Array[int], MAX_SEATS]
    points: Annotated[Array[int], MAX_SEATS]
    income: Annotated[Array[int], MAX_SEATS]


class Result(BaseResult):  # BaseResult brings score, win and length.
    income: Annotated[Array[int], Metric("Income at the end", per_seat=True, show="beside")]
    cards: Annotated[Array[Array[int]], Usage("cards", MAX_CARDS)]


# The rules.


@jit
def refill(state: State, rules: Rules, slot: int) -> None:
    shuffle = luck(state.chance, Luck.SHUFFLE, 0, 0)  # All luck comes from keys like this one.
    card = top_card(shuffle, rules.cards.tags, state.places[: rules.cards.count], Place.DECK)
    state.market[slot] = card
    if card != NOTHING:
        state.places[card] = Place.MARKET
        tell("{cards} comes to the market.", card)  # `playtest replay` shows these lines.


@jit
def gain(state: State, rules: Rules, seat: int, card: int) -> None:
    state.places[card] = Place.OWNED
    state.points[seat] += rules.cards.points[card]
    state.income[seat] += rules.cards.income[card]


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    for seat in range(state.player_count):
        state.coins[seat] = 3 + seat * rules.late_coins
    if seating.grant == GRANT_CARD:
        gain(state, rules, seating.grant_seat, seating.grant_row)
    if seating.second_grant == GRANT_CARD:
        gain(state, rules, seating.grant_seat, seating.second_row)
    for slot in range(MARKET_SLOTS):
        refill(state, rules, slot)
    state.coins[0] += state.income[0]
    tell("# Round 1")


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    for slot in range(MARKET_SLOTS):
        card = state.market[slot]
        if card != NOTHING and rules.cards.cost[card] <= state.coins[state.to_move]:
            offer(moves, slot)
    offer(moves, TAKE_COINS)


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    """Plays an action, and all that follows from it up to the next decision."""
    seat = state.to_move
    if action == TAKE_COINS:
        state.coins[seat] += rules.wage
        tell("{seat} takes {n} coins, and has {n}.", seat, rules.wage, state.coins[seat])
    else:
        card = state.market[action]
        state.coins[seat] -= rules.cards.cost[card]
        gain(state, rules, seat, card)
        tell("{seat} buys {cards} for {n}.", seat, card, rules.cards.cost[card])
        refill(state, rules, action)
    state.to_move = (seat + 1) % state.player_count
    if state.to_move == 0:
        state.rounds_played += 1
        if state.rounds_played == rules.rounds:
            state.over = True
            return
        tell("# Round {n}", state.rounds_played + 1)
    state.coins[state.to_move] += state.income[state.to_move]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    for seat in range(state.player_count):
        result.score[seat] = state.points[seat]
        result.income[seat] = state.income[seat]
    award_highest(result, state.player_count, state.coins)
    result.length = state.rounds_played
    for card in range(rules.cards.count):
        result.cards[card][Use.OFFERED] = state.places[card] != Place.DECK
        result.cards[card][Use.TAKEN] = result.cards[card][Use.USED] = state.places[card] == Place.OWNED


# The heuristic. It is optional: `random` and `search` play without one. Its weights stand in data/bots.toml.


class Weights(Record):
    point: float
    coin: float
    income: float


class Bot(BaseBot):
    weights: Weights


@jit
def move_value(state: State, rules: Rules, action: int, bot: Bot) -> float:
    """The bot takes the move of highest value. It reads the cards from the rules, so it adapts to an edited one."""
    weights = bot.weights
    turns_left = rules.rounds - state.rounds_played - 1
    coin = weights.coin * min(turns_left, 3) / 3  # Coins buy nothing once the game is over.
    if action == TAKE_COINS:
        return coin * rules.wage
    card = state.market[action]
    gains = weights.point * rules.cards.points[card] + weights.income * rules.cards.income[card] * turns_left
    return gains - coin * rules.cards.cost[card]


GAME = Game(
    about="Buy cards for points and income.",
    players=range(2, 5),
    default_games=100_000,
    length_unit="rounds",
    tiebreak="the most coins",
    state=State,
    rules=Rules,
    result=Result,
    bot=Bot,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    move_value=move_value,
    report=report,
)
