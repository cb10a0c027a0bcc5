"""A small game with planted answers, for the questions about strategies, actions and cards.

Each round a seat does one job, and then waves or rests, which changes nothing. Farming is the best job that pays at
once, but digging twice and then building pays far more. With `circle` on, the first three jobs beat each other as rock,
paper and scissors do. With a `prize`, hunting pays if no other seat hunts. Each seat is dealt four cards, and two cards
of one `suit` score a bonus.
"""

SOURCE = """
from typing import Annotated

from sims.core import *

MOST_CARDS, HAND = 20, 4


class Action(Code):
    FARM = 0
    FISH = 1
    HUNT = 2
    DIG = 3
    BUILD = 4
    WAVE = 5
    REST = 6


class Card(Row):
    cost: Annotated[int, Whole(0, 99, "Its price, which nobody pays")]
    points: Annotated[int, Whole(0, 99, "Points")]
    suit: Annotated[int, Whole(0, 9, "Two of a suit score the bonus")]


class Rules(BaseRules):
    circle: Annotated[bool, Switch("Jobs beat each other")] = False
    house: Annotated[int, Whole(0, 99, "Points for building")] = 15
    prize: Annotated[int, Whole(0, 99, "Points for a hunt, for the only seat that hunts")] = 0
    bonus: Annotated[int, Whole(0, 99, "Points for two of a suit")] = 8
    cards = Table(
        "cards", Card, "The deck", 1, MOST_CARDS, Worth({"points": "0", "suit": "0"}, grant=1, pairs=True),
        cost=lambda card: card.cost, cost_unit="coins",
    )


class State(BaseState):
    turn: int
    worked: bool
    points: Annotated[Array[int], MAX_SEATS]
    stone: Annotated[Array[int], MAX_SEATS]
    jobs: Annotated[Array[Array[int]], MAX_SEATS, 7]
    held: Annotated[Array[Array[int]], MAX_SEATS, MOST_CARDS]


class Result(BaseResult):
    cards: Annotated[Array[Array[int]], Usage("cards", MOST_CARDS)]


class Weights(Record):
    farm: float
    fish: float
    hunt: float
    dig: float
    build: float
    wave: float
    pride: float
    mood: float


class Bot(BaseBot):
    weights: Weights


@jit
def setup(state, rules, seating):
    for seat in range(state.player_count):
        state.points[seat] = below(luck(state.chance, 0, seat, 0), 20)
        for draw in range(HAND):
            state.held[seat][below(luck(state.chance, 1, seat, draw), rules.cards.count)] = 1
    if seating.grant:
        state.held[seating.grant_seat][seating.grant_row] = 1
    if seating.second_grant:
        state.held[seating.grant_seat][seating.second_row] = 1


@jit
def legal_actions(state, rules, moves):
    if state.worked:
        offer(moves, Action.REST)
        offer(moves, Action.WAVE)
        return
    for job in range(3 if rules.circle else 4 + (state.stone[state.to_move] >= 2)):
        offer(moves, job)


@jit
def apply(state, rules, action):
    seat = state.to_move
    state.jobs[seat][action] += 1
    state.stone[seat] += (action == Action.DIG) - 2 * (action == Action.BUILD)
    state.turn += state.worked
    state.worked = not state.worked
    state.to_move = state.turn % state.player_count
    state.over = state.turn == 6 * state.player_count


@jit
def report(state, rules, result):
    for seat in range(state.player_count):
        jobs, points = state.jobs[seat], state.points[seat]
        if rules.circle:
            for job in range(3):
                points += jobs[job] * state.jobs[(seat + 1) % state.player_count][(job + 1) % 3] // 4
        else:
            points += 3 * jobs[Action.FARM] + jobs[Action.FISH] + rules.house * jobs[Action.BUILD]
        hunts = 0
        for other in range(state.player_count):
            hunts += state.jobs[other][Action.HUNT]
        points += rules.prize * hunts * (hunts == jobs[Action.HUNT])
        suited = 0
        for card in range(rules.cards.count):
            if state.held[seat][card]:
                points += rules.cards.points[card]
                suited += rules.cards.suit[card] > 0
                result.cards[card][Use.USED] += 1
        result.score[seat] = points + rules.bonus * (suited == 2)
    award_highest(result, state.player_count)


@jit
def move_value(state, rules, action, bot):
    liking = bot.weights
    return (liking.farm, liking.fish, liking.hunt, liking.dig, liking.build, liking.wave, 0.0)[action]


GAME = Game(
    players=range(1, 9), default_players=2, default_games=2000, rules=Rules, state=State, result=Result, bot=Bot,
    action_kinds={kind: kind.label for kind in Action if kind != Action.REST},
    setup=setup, legal_actions=legal_actions, apply=apply, move_value=move_value, report=report,
)
"""

BOTS = """
[default]
farm = 2
fish = 1
hunt = 0.5
dig = 0.5
build = 0
wave = 1
pride = 1
mood = 3

[angler]
fish = 3
"""

COMBINATION = ("c07", "c13")


def planted_game(folder):
    """A card's points are its cost, from 1 to 5."""
    (folder / "data").mkdir(parents=True)
    (folder / "game.py").write_text(SOURCE)
    (folder / "data" / "bots.toml").write_text(BOTS)
    ids = [f"c{number:02}" for number in range(20)]
    lines = [f"{card},{1 + at % 5},{1 + at % 5},{int(card in COMBINATION)},rules" for at, card in enumerate(ids)]
    (folder / "data" / "cards.csv").write_text("\n".join(["id,cost,points,suit,source", *lines]))
    return folder


CREW = """
from typing import Annotated

from sims.core import *


class Skill(Row):
    power: Annotated[int, Whole(0, 9, "Its power")]


class Rules(BaseRules):
    sailors = Table("sailors", Row, "Who can sail", 3, 8)
    skills = Table(
        "skills", Skill, "A sailor has the skill of its number", 8, 8,
        Worth({"power": "0"}, holders=lambda book, skill: ["s" + skill[1]]),
    )


class State(BaseState):
    aboard: int


class Result(BaseResult):
    skills: Annotated[Array[Array[int]], Usage("skills", 8)]


@jit
def setup(state, rules, seating):
    for seat in range(3):
        state.aboard |= 1 << seating.roles[seat]


@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)


@jit
def apply(state, rules, action):
    state.over = True


@jit
def report(state, rules, result):
    aboard, power = state.aboard, rules.skills.power
    chance = 20 + 25 * (aboard >> 2 & aboard >> 5 & 1) + 25 * (aboard >> 1 & aboard >> 6 & 1) * power[1] * power[6]
    for sailor in range(8):
        chance += (aboard >> sailor & 1) * power[sailor] * sailor
    award_team(result, 3, below(luck(state.chance, 0, 0, 0), 100) < chance)


GAME = Game(
    players=range(3, 4), cooperative=True, scored=False, role=Role("sailor", "sailors"), rules=Rules, state=State,
    result=Result, setup=setup, legal_actions=legal_actions, apply=apply, report=report,
)
"""


def crew_game(folder):
    """Three of eight sailors win or lose together. Sailors 2 and 5 add 25 points, and so do skills 1 and 6."""
    (folder / "data").mkdir(parents=True)
    (folder / "game.py").write_text(CREW)
    (folder / "data" / "sailors.csv").write_text("id,source\n" + "".join(f"s{at},rules\n" for at in range(8)))
    (folder / "data" / "skills.csv").write_text("id,power,source\n" + "".join(f"k{at},1,rules\n" for at in range(8)))
    return folder
