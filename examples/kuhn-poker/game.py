"""Kuhn poker: one hand, with one hidden card each. Both pay the ante, and may then bet once.

A player who is bet against calls or folds. Unless one folds, the higher card takes the pot. The score is the chips won.
"""

from typing import Annotated

from sims.core import (  # isort: skip
    Array, BaseBot, BaseResult, BaseRules, BaseState, Code, Game, HiddenPlaces, Metric, Moves, Record, Row, Seating,
    Table, Text, Whole, award_highest, fraction, jit, luck, next_key, offer, tell, top_card,
)  # fmt: skip

MAX_CARDS = 13
DECK, HAND = 0, 1  # A card's place is DECK, or HAND plus a seat.
SHUFFLE = 0


class Card(Row):
    name: Annotated[str, Text("What the card is called")]
    rank: Annotated[int, Whole(1, 99, "The higher rank wins, and equal ranks split the pot")]


class Rules(BaseRules):
    ante: Annotated[int, Whole(1, 100, "Chips that each pays to play")] = 1
    bet: Annotated[int, Whole(1, 100, "Chips in a bet")] = 1
    cards = Table("cards", Card, "The deck", 3, MAX_CARDS)


class Action(Code):
    CHECK = 0
    BET = 1
    FOLD = 2
    CALL = 3


class State(BaseState):
    # Bots that look ahead deal the deck and the rival's hand again, so they cannot know the rival's card.
    places: Annotated[Array[int], MAX_CARDS, HiddenPlaces(DECK, hands=HAND, count="cards.count")]
    stakes: Annotated[Array[int], 2]
    turns: int


class Result(BaseResult):
    folded: Annotated[int, Metric("Hands that end with a fold", rate=True, explains="ending")]
    shown: Annotated[int, Metric("Hands that end with a showdown", rate=True, explains="ending")]


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    for seat in range(2):
        card = top_card(luck(state.chance, SHUFFLE, 0, 0), rules.cards.tags, state.places[: rules.cards.count], DECK)
        state.places[card], state.stakes[seat] = HAND + seat, rules.ante
        tell("{seat} is dealt the {cards}.", seat, card)


@jit
def rank_of(state: State, rules: Rules, seat: int) -> int:
    for card in range(rules.cards.count):
        if state.places[card] == HAND + seat:
            return rules.cards.rank[card]
    return 0


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    level = state.stakes[0] == state.stakes[1]
    offer(moves, Action.CHECK if level else Action.FOLD)
    offer(moves, Action.BET if level else Action.CALL)


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    tell("{seat} {does}.", state.to_move, action)
    if action in (Action.BET, Action.CALL):
        state.stakes[state.to_move] += rules.bet
    state.turns += 1
    state.over = state.turns > 1 and action != Action.BET
    state.to_move = 1 - state.to_move


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    result.folded = int(state.stakes[0] != state.stakes[1])
    result.shown, result.length = 1 - result.folded, state.turns
    lead = state.stakes[0] - state.stakes[1] or rank_of(state, rules, 0) - rank_of(state, rules, 1)
    result.score[0] = state.stakes[1] if lead > 0 else -state.stakes[0] if lead < 0 else 0
    result.score[1] = -result.score[0]
    award_highest(result, 2)


class Weights(Record):  # Each is a chance. They stand in data/bots.toml.
    open_low: float
    open_high: float
    bluff: float
    call_first: float
    call_second: float


class Bot(BaseBot):
    weights: Weights


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """A bot that must not be predictable takes its luck from its own stream."""
    rank, weights, low, high = rank_of(state, rules, state.to_move), bot.weights, True, True
    for other in rules.cards.rank[: rules.cards.count]:
        low, high = low and rank <= other, high and rank >= other
    if state.turns == 0:
        chance = weights.open_high if high else weights.open_low if low else 0.0
    elif state.stakes[0] == state.stakes[1]:
        chance = 1.0 if high else weights.bluff if low else 0.0
    else:
        chance = 1.0 if high else 0.0 if low else weights.call_second if state.to_move else weights.call_first
    return moves.actions[moves.count - 1 if fraction(next_key(bot.stream)) < chance else 0]


GAME = Game(
    title="Kuhn poker",
    about="Bet or bluff on one hidden card.",
    default_games=200_000,
    action_kinds={Action.CHECK: "check", Action.BET: "bet", Action.FOLD: "fold", Action.CALL: "call"},
    luck_sources={"the deal": [SHUFFLE]},
    rules=Rules,
    state=State,
    result=Result,
    bot=Bot,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    report=report,
    words=lambda state, book: {"does": lambda action: f"{Action(action).label}s"},
)
