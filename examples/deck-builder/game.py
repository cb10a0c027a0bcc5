"""A small deck-builder. Everybody starts with the same weak deck, and buys better cards from ten piles.

On your turn you play your whole hand. Cards give coins, more cards, more buys, scraps and fame. You may scrap played
cards, which leave the game, and buy cards, which go to your discards. Then you discard all and draw a new hand. After
the last round, your fame and the points on your cards are your score.

Its whole bot is `features`. `playtest tune` found the weights in data/bots.toml.
"""

from typing import Annotated

from sims.core import (  # isort: skip
    MAX_PLAYERS, NOTHING, Array, BaseResult, BaseRules, BaseState, Code, Game, Hidden, Metric, Moves, Private, Row,
    Seating, Standings, Table, Text, Usage, Use, Whole, Worth, action_of, award_highest, draw_from_bag, jit, luck,
    offer, parts_of, tell, total,
)  # fmt: skip

MAX_CARDS = 24
MAX_ROUNDS = 30
SHUFFLE = 0
GRANT_CARD = 1
EFFECTS = ("coins", "draws", "buys", "scraps", "fame", "points")


class Card(Row):
    name: Annotated[str, Text("What the card is called")]
    cost: Annotated[int, Whole(0, 30, "Cost in coins")]
    coins: Annotated[int, Whole(0, 20, "Coins to spend this turn")]
    draws: Annotated[int, Whole(0, 9, "More cards to draw and play")]
    buys: Annotated[int, Whole(0, 9, "More cards that you may buy")]
    scraps: Annotated[int, Whole(0, 9, "Played cards that you may scrap")]
    fame: Annotated[int, Whole(0, 20, "Points each time that it is played")]
    points: Annotated[int, Whole(0, 50, "Points at the end")]
    start: Annotated[int, Whole(0, 20, "Copies in a starting deck")]
    pile: Annotated[int, Whole(0, 20, "Copies in the market, for each player")]


class Rules(BaseRules):
    rounds: Annotated[int, Whole(1, MAX_ROUNDS, "Rounds in a game")] = 10
    hand: Annotated[int, Whole(1, 10, "Cards in a hand")] = 5
    cards = Table(
        "cards", Card, "The starting cards and the market", 1, MAX_CARDS,
        worth=Worth(dict.fromkeys(EFFECTS, "0"), GRANT_CARD, in_play=lambda book, card: card.pile > 0, pairs=True),
        effect=lambda book, card: ", ".join(f"{name} +{gain}" for name, gain in card if name in EFFECTS and gain),
        cost=lambda card: card.cost,
        cost_unit="coins",
    )  # fmt: skip


class Action(Code):
    BUY_COINS = 0
    BUY_POINTS = 1
    BUY_HELP = 2
    SCRAP = 3
    STOP = 4
    END_TURN = 5


class State(BaseState):  # Cards are kept as a count of each kind. What a seat owns is public, but not what it holds.
    hand: Annotated[Array[Array[int]], MAX_PLAYERS, MAX_CARDS, Private(pool="cards", tally=True, per_seat=True)]
    deck: Annotated[Array[Array[int]], MAX_PLAYERS, MAX_CARDS, Hidden(pool="cards", tally=True, per_seat=True)]
    owned: Annotated[Array[Array[int]], MAX_PLAYERS, MAX_CARDS]  # Those in no other place are the discards.
    played: Annotated[Array[int], MAX_CARDS]
    sold: Annotated[Array[int], MAX_CARDS]
    closed: Annotated[Array[int], MAX_CARDS]
    uses: Annotated[Array[int], MAX_CARDS]
    fame: Annotated[Array[int], MAX_PLAYERS]
    points: Annotated[Array[int], MAX_PLAYERS]
    standings: Annotated[Array[Array[int]], MAX_ROUNDS, MAX_PLAYERS]
    rounds_played: int
    draws_made: int  # in this turn
    coins: int
    buys: int
    scraps: int


class Result(BaseResult):
    points: Annotated[Array[int], Metric("Points on cards", per_seat=True, explains="score")]
    fame: Annotated[Array[int], Metric("Fame", per_seat=True, explains="score")]
    deck_size: Annotated[Array[int], Metric("Cards owned at the end", per_seat=True)]
    standings: Annotated[Array[Array[int]], Standings("round", MAX_ROUNDS)]
    cards: Annotated[Array[Array[int]], Usage("cards", MAX_CARDS)]


@jit
def gain(state: State, rules: Rules, seat: int, card: int, copies: int) -> None:
    state.owned[seat][card] += copies
    state.points[seat] += copies * rules.cards.points[card]


@jit
def draw(state: State, rules: Rules, seat: int, count: int) -> None:
    deck, hand = state.deck[seat][: rules.cards.count], state.hand[seat]
    for _ in range(count):
        if total(deck) == 0:
            for card in range(rules.cards.count):
                deck[card] = state.owned[seat][card] - hand[card] - state.played[card]
        state.draws_made += 1
        card = draw_from_bag(luck(state.chance, SHUFFLE, seat, 10_000 * state.rounds_played + state.draws_made), deck)
        if card != NOTHING:
            hand[card] += 1


@jit
def play_hand(state: State, rules: Rules) -> None:
    seat, cards = state.to_move, rules.cards
    state.coins, state.buys, state.scraps, state.draws_made = 0, 1, 0, 100
    while total(state.hand[seat]) > 0:
        for card in range(cards.count):
            copies = state.hand[seat][card]
            if copies > 0:
                tell("{seat} plays {n} x {cards}.", seat, copies, card)
                state.hand[seat][card] = 0
                state.played[card] += copies
                state.uses[card] += copies
                state.coins += copies * cards.coins[card]
                state.buys += copies * cards.buys[card]
                state.scraps += copies * cards.scraps[card]
                state.fame[seat] += copies * cards.fame[card]
                draw(state, rules, seat, copies * cards.draws[card])


@jit
def grant(state: State, rules: Rules, seat: int, card: int) -> None:
    """For `impact`. The pile is closed: if everybody could buy a strong card, one more copy would seem worth little."""
    gain(state, rules, seat, card, 1)
    state.closed[card] = 1


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    if seating.grant == GRANT_CARD:
        grant(state, rules, seating.grant_seat, seating.grant_row)
    if seating.second_grant == GRANT_CARD:
        grant(state, rules, seating.grant_seat, seating.second_row)
    for seat in range(state.player_count):
        for card in range(rules.cards.count):
            gain(state, rules, seat, card, rules.cards.start[card])
        draw(state, rules, seat, rules.hand)
    tell("# Round 1")
    play_hand(state, rules)


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    cards = rules.cards
    for card in range(cards.count):
        if state.scraps > 0 and state.played[card] > 0:
            offer(moves, action_of(Action.SCRAP, card))
        in_stock = state.sold[card] < cards.pile[card] * state.player_count and not state.closed[card]
        if state.buys > 0 and cards.cost[card] <= state.coins and in_stock:
            helps = cards.draws[card] + cards.buys[card] + cards.scraps[card] > 0
            verb = Action.BUY_HELP if helps else Action.BUY_COINS if cards.coins[card] > 0 else Action.BUY_POINTS
            offer(moves, action_of(verb, card))
    offer(moves, Action.STOP if moves.count else Action.END_TURN)


@jit
def end_turn(state: State, rules: Rules) -> None:
    seat = state.to_move
    state.played[:] = 0
    draw(state, rules, seat, rules.hand)
    state.standings[state.rounds_played][seat] = state.points[seat] + state.fame[seat]
    state.to_move = (seat + 1) % state.player_count
    if state.to_move == 0:
        state.rounds_played += 1
        if state.rounds_played == rules.rounds:
            state.over = True
            return
        tell("# Round {n}", state.rounds_played + 1)
    play_hand(state, rules)


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    seat, (verb, card, _) = state.to_move, parts_of(action)
    if verb == Action.END_TURN:
        end_turn(state, rules)
    elif verb == Action.STOP:
        state.buys = state.scraps = 0
    elif verb == Action.SCRAP:
        tell("{seat} scraps {cards}.", seat, card)
        gain(state, rules, seat, card, -1)
        state.played[card] -= 1
        state.scraps -= 1
    else:
        tell("{seat} buys {cards} for {n}, of {n} coins.", seat, card, rules.cards.cost[card], state.coins)
        gain(state, rules, seat, card, 1)
        state.sold[card] += 1
        state.coins -= rules.cards.cost[card]
        state.buys -= 1


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    result.length = result.stages = state.rounds_played
    for seat in range(state.player_count):
        result.points[seat], result.fame[seat] = state.points[seat], state.fame[seat]
        result.score[seat], result.deck_size[seat] = state.points[seat] + state.fame[seat], total(state.owned[seat])
        for stage in range(state.rounds_played):
            result.standings[stage][seat] = state.standings[stage][seat]
    for card in range(rules.cards.count):
        result.cards[card][Use.OFFERED] = rules.cards.pile[card] * state.player_count
        result.cards[card][Use.TAKEN], result.cards[card][Use.USED] = state.sold[card], state.uses[card]
    award_highest(result, state.player_count)


@jit
def features(state: State, rules: Rules, seat: int, has) -> None:
    """What matters in a position. A card counts by how often it will still be played."""
    cards, turns_left = rules.cards, rules.rounds - state.rounds_played - 1
    plays = max(0, turns_left - 1) * rules.hand / max(rules.hand, total(state.owned[seat]))
    has.score = state.points[seat] + state.fame[seat]
    for card in range(cards.count):
        often = plays * state.owned[seat][card]
        has.coins += often * cards.coins[card]
        has.draws += often * cards.draws[card]
        has.buys += often * cards.buys[card]
        has.scraps += often * cards.scraps[card]
        has.fame += often * cards.fame[card]


GAME = Game(
    title="Deck-builder",
    about="Buy cards that improve your deck, then turn it to points.",
    players=range(2, 5),
    default_players=2,
    length_unit="rounds",
    action_kinds={
        Action.BUY_COINS: "buy a card for its coins",
        Action.BUY_POINTS: "buy a card that only scores",
        Action.BUY_HELP: "buy a card that draws, buys or scraps",
        Action.SCRAP: "scrap a card",
    },
    luck_sources={"the shuffles": [SHUFFLE]},
    rules=Rules,
    state=State,
    result=Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    report=report,
    features=features,
)
