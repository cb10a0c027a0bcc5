"""Two small games in which it is known what wins: for `luck`, `why` and `replay`."""

HARVEST = '''
"""Four rounds. Each turn scores a die, a card and any prize that is taken. From round 3, a farmer adds its gift."""

from typing import Annotated

from sims.core import *


class Farmer(Row):
    name: Annotated[str, Text("Its name")]
    gift: Annotated[int, Whole(0, 9, "Points in each of the last two rounds")]


FARMERS = Table(
    "farmers", Farmer, "The farmers", 2, 8, effect=lambda book, row: f"Gains {row.gift} late", price=lambda *_: "1 hen"
)


class Options(BaseOptions):
    dice: Annotated[int, Whole(0, 9, "Points for each pip of the die")]
    cards: Annotated[int, Whole(0, 9, "Points for each pip of the card")]
    prize: Annotated[int, Whole(0, 9, "Points for the better move; with 0 there is no choice")]


class Rules(Record):
    dice: int
    cards: int
    prize: int
    gifts: Annotated[Array[int], 8]


class Source(Code):
    DICE = 0
    CARDS = 1
    PRIZES = 2
    GIFTS = 3


class State(BaseState):
    turns: int
    gifts: Annotated[Array[int], MAX_SEATS]
    points: Annotated[Array[Array[int]], MAX_SEATS, 4]
    after: Annotated[Array[Array[int]], 4, MAX_SEATS]


class Result(BaseResult):
    points: Annotated[Array[Array[int]], Metric("Points", per_seat=True, each=Source, explains="score")]
    standings: Annotated[Array[Array[int]], Standings("round", 3)]


def pack(book):
    rules = new(Rules)
    rules.dice, rules.cards, rules.prize = book.options.dice, book.options.cards, book.options.prize
    for number, row in enumerate(book.rows(FARMERS)):
        rules.gifts[number] = row.gift
    return rules


@jit
def setup(state, rules, seating):
    for seat in range(state.player_count):
        if seating.roles[seat] != NOBODY:
            state.gifts[seat] = rules.gifts[seating.roles[seat]]


@jit
def legal_actions(state, rules, moves):
    offer(moves, rules.prize)
    if rules.prize:
        offer(moves, 0)


@jit
def move_value(state, rules, action, bot):
    return action


@jit
def apply(state, rules, action):
    seat, stage, points = state.to_move, state.turns // state.player_count, state.points[state.to_move]
    points[Source.DICE] += rules.dice * below(luck(state.chance, 0, seat, stage), 6)
    points[Source.CARDS] += rules.cards * below(luck(state.chance, 1, seat, stage), 6)
    points[Source.PRIZES] += action
    points[Source.GIFTS] += state.gifts[seat] * (stage >= 2)
    state.after[stage][seat] = total(points)
    tell("{seat} has {n}.", seat, total(points))
    state.turns += 1
    state.to_move, state.over = state.turns % state.player_count, state.turns == 4 * state.player_count


@jit
def report(state, rules, result):
    result.length, result.stages = state.turns, 3
    for seat in range(state.player_count):
        result.score[seat] = total(state.points[seat])
        for source in range(4):
            result.points[seat][source] = state.points[seat][source]
        for stage in range(3):
            result.standings[stage][seat] = state.after[stage][seat]
    AWARD


GAME = Game(
    players=range(2, 9),
    default_players=2,
    role=Role("farmer", "farmers", dealt=lambda book: False),
    luck_sources={"the dice": [0], "the cards": [1], "the weather": [2]},
    options=Options,
    tables=(FARMERS,),
    pack=pack,
    state=State,
    rules=Rules,
    result=Result,
    setup=setup,
    legal_actions=legal_actions,
    move_value=move_value,
    apply=apply,
    report=report,
    MORE
)
'''

NIGHT = '''
"""A team must last 6 days. One in four is cursed, and freezes on day 4. On day 5, wolves take a third of the rest."""

from typing import Annotated

from sims.core import *


class Loss(Code):
    COLD = 0
    WOLVES = 1


class State(BaseState):
    day: int
    cursed: int
    lost_to: Annotated[Array[int], 2]


class Result(BaseResult):
    lost_to: Annotated[Array[int], Metric("Lost to", each=Loss, rate=True, explains="ending")]
    coughs: Annotated[int, Metric("Coughs")]
    meals: Annotated[int, Metric("Meals")]


@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)


@jit
def apply(state, rules, action):
    state.day += 1
    if state.day == 2 and below(luck(state.chance, 30, 0, 0), 4) == 0:
        state.cursed = 1
        tell("A curse falls on the tribe.")
    state.lost_to[Loss.COLD] = state.day == 4 and state.cursed == 1
    state.lost_to[Loss.WOLVES] = state.day == 5 and below(luck(state.chance, 31, 0, 0), 3) == 0
    state.over = state.day == 6 or total(state.lost_to) > 0
    tell("Day {n} ends.", state.day)


@jit
def report(state, rules, result):
    result.length, result.coughs = state.day, 2 * state.cursed
    result.meals = 3 * state.day + below(luck(state.chance, 32, 0, 0), 2)
    result.lost_to[0], result.lost_to[1] = state.lost_to[0], state.lost_to[1]
    award_team(result, state.player_count, total(state.lost_to) == 0)


@jit
def choose(state, rules, moves, bot):
    return 0


GAME = Game(
    players=range(1, 3), cooperative=True, scored=False, length_unit="days", state=State, result=Result,
    legal_actions=legal_actions, apply=apply, choose=choose, report=report,
)
'''


def harvest(folder, award="award_highest(result, state.player_count)", more=""):
    (folder / "data").mkdir(parents=True)
    (folder / "game.py").write_text(HARVEST.replace("AWARD", award).replace("MORE", more))
    (folder / "data" / "rules.toml").write_text("[options]\ndice = 1\ncards = 0\nprize = 0\n")
    rows = "ann,Ann,3,rules\nbo,Bo,0,rules\ncy,Cy,0,rules\n"
    (folder / "data" / "farmers.csv").write_text(f"id,name,gift,source\n{rows}")
    return folder


def night(folder):
    folder.mkdir()
    (folder / "game.py").write_text(NIGHT)
    return folder
