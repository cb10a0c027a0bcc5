"""Bouquet, a card draft for two to six.

Each round deals everybody a hand of flowers. All keep one at the same time and pass the rest to the left, until the
hands are empty. A flower may score by itself, in a full bunch, beside its partner, or for whoever has the most. Each
florist also has a favourite flower. The most points win, then the most different flowers.
"""

from collections.abc import Iterator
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
    Fault,
    Game,
    Hidden,
    Metric,
    Moves,
    Private,
    Record,
    Ref,
    Role,
    Row,
    RuleBook,
    Seating,
    Simultaneous,
    Standings,
    Table,
    Text,
    Usage,
    Use,
    Whole,
    Worth,
    award_highest,
    draw_from_bag,
    ints,
    jit,
    luck,
    offer,
    tell,
    total,
)  # fmt: skip

MAX_FLOWERS, MAX_ROUNDS = 16, 4
GRANT_FLOWER, DEAL = 1, 0


class Flower(Row):
    name: Annotated[str, Text("What the flower is called")]
    copies: Annotated[int, Whole(0, 60, "Cards in the deck")]
    points: Annotated[int, Whole(0, 99, "Points for each card")]
    bunch: Annotated[int, Whole(1, 9, "Cards in a full bunch")]
    bunch_points: Annotated[int, Whole(0, 99, "Points for each full bunch")]
    partner: Annotated[str, Ref("flowers", "The flower that it pairs with", optional=True)]
    pair_points: Annotated[int, Whole(0, 99, "Points for each pair with its partner")]
    most_points: Annotated[int, Whole(0, 99, "Points for having the most, split in a tie")]


class Florist(Row):
    name: Annotated[str, Text("What the florist is called")]
    favourite: Annotated[str, Ref("flowers", "The flower that scores more for this florist")]
    bonus: Annotated[int, Whole(0, 9, "Further points for each favourite")]
    head_start: Annotated[int, Whole(0, 20, "Points to start with")]


BLANK = dict.fromkeys(("points", "bunch_points", "pair_points", "most_points"), "0")


class Rules(BaseRules):
    rounds: Annotated[int, Whole(1, MAX_ROUNDS, "Hands that are dealt")] = 2
    hand: Annotated[int, Whole(1, 12, "Cards in a hand")] = 6
    flowers = Table("flowers", Flower, "The deck", 1, MAX_FLOWERS, worth=Worth(BLANK, grant=GRANT_FLOWER))
    florists = Table("florists", Florist, "The characters", 6, 12)


def check(book: RuleBook[Rules]) -> Iterator[Fault]:
    needed = book.players * book.options.rounds * book.options.hand
    if sum(flower.copies for flower in book.rows(Rules.flowers)) < needed:
        yield Fault(f"the deck needs {needed} cards for these hands", "flowers")


class Way(Code):  # of scoring
    ALONE = 0
    BUNCH = 1
    PAIR = 2
    MOST = 3
    FLORIST = 4


class State(BaseState):  # The deck, the hands and the vases have a count for each flower.
    deck: Annotated[Array[int], MAX_FLOWERS, Hidden(pool="cards", tally=True)]
    hands: Annotated[Array[Array[int]], MAX_SEATS, MAX_FLOWERS, Private(pool="cards", tally=True)]
    vases: Annotated[Array[Array[int]], MAX_SEATS, MAX_FLOWERS]
    florists: Annotated[Array[int], MAX_SEATS]
    picks: int
    standings: Annotated[Array[Array[int]], MAX_ROUNDS, MAX_SEATS]


class Result(BaseResult):
    points: Annotated[Array[Array[int]], Metric("Points", per_seat=True, each=Way, explains="score")]
    standings: Annotated[Array[Array[int]], Standings("round", MAX_ROUNDS)]
    flowers: Annotated[Array[Array[int]], Usage("flowers", MAX_FLOWERS)]


@jit
def deal(state: State, rules: Rules) -> None:
    tell("# Round {n}", state.picks // rules.hand + 1)
    for seat in range(state.player_count):
        for card in range(rules.hand):
            state.hands[seat][draw_from_bag(luck(state.chance, DEAL, seat, state.picks + card), state.deck)] += 1


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    for flower in range(rules.flowers.count):
        state.deck[flower] = rules.flowers.copies[flower]
    state.florists = seating.roles
    if seating.grant == GRANT_FLOWER:
        state.vases[seating.grant_seat][seating.grant_row] += 1
    deal(state, rules)


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    for flower in range(rules.flowers.count):
        if state.hands[state.to_move][flower]:
            offer(moves, flower)


@jit
def apply(state: State, rules: Rules, flower: int) -> None:
    """Runs for each seat once all have chosen."""
    state.hands[state.to_move][flower] -= 1
    state.vases[state.to_move][flower] += 1
    tell("{seat} keeps a {flowers}.", state.to_move, flower)


@jit
def pass_hands(state: State, rules: Rules) -> None:
    for seat in range(1, state.player_count):
        for flower in range(rules.flowers.count):
            state.hands[0][flower], state.hands[seat][flower] = state.hands[seat][flower], state.hands[0][flower]
    state.picks += 1
    if state.picks % rules.hand == 0:
        for seat in range(state.player_count):
            state.standings[state.picks // rules.hand - 1][seat] = score(state, rules, seat, ints(5))
        state.over = state.picks == rules.rounds * rules.hand
        if not state.over:
            deal(state, rules)


@jit
def most_among_rivals(state: State, seat: int, flower: int) -> int:
    most = 0
    for rival in range(state.player_count):
        if rival != seat:
            most = max(most, state.vases[rival][flower])
    return most


@jit
def score(state: State, rules: Rules, seat: int, points: Array[int]) -> int:
    """Adds the seat's points to `points`, by `Way`, and returns their sum."""
    flowers, vase, florist = rules.flowers, state.vases[seat], state.florists[seat]
    for flower in range(flowers.count):
        points[Way.ALONE] += vase[flower] * flowers.points[flower]
        points[Way.BUNCH] += vase[flower] // flowers.bunch[flower] * flowers.bunch_points[flower]
        if flowers.partner[flower] != NOTHING:
            points[Way.PAIR] += min(vase[flower], vase[flowers.partner[flower]]) * flowers.pair_points[flower]
        if flowers.most_points[flower] and vase[flower] >= max(1, most_among_rivals(state, seat, flower)):
            level = 0
            for other in range(state.player_count):
                level += state.vases[other][flower] == vase[flower]
            points[Way.MOST] += flowers.most_points[flower] // level
    points[Way.FLORIST] += vase[rules.florists.favourite[florist]] * rules.florists.bonus[florist]
    points[Way.FLORIST] += rules.florists.head_start[florist]
    return total(points)


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    variety = ints(MAX_SEATS)
    for seat in range(state.player_count):
        result.score[seat] = score(state, rules, seat, result.points[seat])
        for flower in range(rules.flowers.count):
            variety[seat] += state.vases[seat][flower] > 0
            for use in (Use.OFFERED, Use.TAKEN, Use.USED):
                result.flowers[flower][use] += state.vases[seat][flower]
    award_highest(result, state.player_count, variety)
    result.standings = state.standings
    result.length = result.stages = state.picks // rules.hand


class Weights(Record):
    bunch: float
    pair: float
    most: float


class Bot(BaseBot):
    weights: Weights


@jit
def move_value(state: State, rules: Rules, flower: int, bot: Bot) -> float:
    """What the flower scores at once, and a share of what it may score with those still to come."""
    seat, flowers, weights = state.to_move, rules.flowers, bot.weights
    vase, florist, picks_left = state.vases[seat], state.florists[seat], rules.rounds * rules.hand - state.picks - 1
    hope = min(1.0, picks_left / 6)
    value = float(flowers.points[flower])
    if flower == rules.florists.favourite[florist]:
        value += rules.florists.bonus[florist]
    missing = flowers.bunch[flower] - 1 - vase[flower] % flowers.bunch[flower]
    value += flowers.bunch_points[flower] * (weights.bunch * hope / (1 + missing) if missing else 1.0)
    for one in range(flowers.count):
        other = flowers.partner[one]
        if other != NOTHING and flower in (one, other):
            spare = vase[one + other - flower] - vase[flower]
            value += flowers.pair_points[one] * (1.0 if spare > 0 else weights.pair * hope / (1 - spare))
    behind = most_among_rivals(state, seat, flower) - vase[flower]
    return value + weights.most * flowers.most_points[flower] / (1 + abs(behind))


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    return float(score(state, rules, seat, ints(5)))


@jit
def kind_of(state: State, rules: Rules, flower: int) -> int:
    if rules.flowers.most_points[flower]:
        return Way.MOST
    if rules.flowers.pair_points[flower]:
        return Way.PAIR
    return Way.BUNCH if rules.flowers.bunch_points[flower] else Way.ALONE


GAME = Game(
    about="Draft flowers for bunches, pairs and majorities.",
    players=range(2, 7),
    default_players=4,
    length_unit="rounds",
    score_unit="points",
    tiebreak="the most different flowers",
    simultaneous=Simultaneous(pass_hands),
    role=Role("florist", "florists"),
    action_kinds={
        Way.ALONE: "keep a flower that scores alone",
        Way.BUNCH: "keep a flower for a bunch",
        Way.PAIR: "keep a flower for a pair",
        Way.MOST: "keep a flower for a majority",
    },
    luck_sources={"the hands": [DEAL]},
    check=check,
    state=State,
    rules=Rules,
    result=Result,
    bot=Bot,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    move_value=move_value,
    evaluate=evaluate,
    kind_of=kind_of,
    report=report,
)
