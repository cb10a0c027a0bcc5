"""Lighthouse, a game of secret roles for five to eight.

Some of the keepers are wreckers, who know each other. Each night a ship comes, and the captain, whose turn passes to
the left, picks a watch. Everybody rolls a hidden die for oil. Those on watch then pour theirs into the lamp, all at
once and unseen, but a wrecker may hold back. Only the total is shown, so a dim lamp may be bad luck. If it is enough
the Light scores the ship's cargo, and otherwise the Dark does. The most cargo wins, then whoever won the last night.
"""

from typing import Annotated

from sims.core import (
    MAX_SEATS,
    Array,
    BaseBot,
    BaseResult,
    BaseRules,
    BaseState,
    Choice,
    Code,
    Game,
    Many,
    Metric,
    Moves,
    Private,
    Record,
    Role,
    Row,
    RuleBook,
    Seating,
    Sides,
    Simultaneous,
    Standings,
    Switch,
    Table,
    Text,
    Usage,
    Use,
    Whole,
    Worth,
    action_of,
    award_highest,
    below,
    ints,
    jit,
    luck,
    offer,
    parts_of,
    tell,
    top_card,
)  # fmt: skip

MAX_ROLES, MAX_SHIPS, MAX_NIGHTS = 8, 24, 8
FEWEST_PLAYERS, AT_SEA, ARRIVED = 5, 0, 1


class Side(Code):
    LIGHT = 0
    DARK = 1


class Action(Code):
    PICK = 0
    POUR = 1
    HOLD_BACK = 2


class Luck(Code):
    SHIPS = 0
    OIL = 1


class Part(Row):
    name: Annotated[str, Text("What the role is called")]
    side: Annotated[Side, Choice(Side, "Whom it wins with")]
    dealt: Annotated[tuple[int, ...], Many(Whole(0, 8), 4, 4, "How many are dealt to 5, 6, 7 and 8 players")]
    oil: Annotated[int, Whole(0, 9, "Oil that it adds to its die")]
    sight: Annotated[bool, Switch("It knows the role of the next seat")]


class Ship(Row):
    name: Annotated[str, Text("What the ship is called")]
    watch: Annotated[int, Whole(1, FEWEST_PLAYERS, "Players on watch")]
    oil: Annotated[int, Whole(1, 30, "Oil that brings it in")]
    cargo: Annotated[int, Whole(0, 20, "Points for the side that gets it")]


POWERS = Worth(
    {"oil": "0", "sight": "off"}, holders=lambda book, role: [role], in_play=lambda book, role: role.oil or role.sight
)


class Rules(BaseRules):
    nights: Annotated[int, Whole(1, MAX_NIGHTS, "Nights in a game")] = 7
    head_start: Annotated[int, Whole(-20, 20, "Cargo that the Light starts with, or owes")] = 0
    roles = Table("roles", Part, "The secret roles", 2, MAX_ROLES, worth=POWERS)
    ships = Table("ships", Ship, "The deck of ships", MAX_NIGHTS, MAX_SHIPS)


def mix(book: RuleBook[Rules]) -> list[str]:
    return [role.id for role in book.rows(Rules.roles) for _ in range(role.dealt[book.players - FEWEST_PLAYERS])]


@jit
def side_of(state: "State", rules: Rules, seat: int) -> int:
    return rules.roles.side[state.roles[seat]]


@jit
def knows(state: "State", rules: Rules, seat: int, other: int) -> bool:
    if rules.roles.sight[state.roles[seat]] and other == (seat + 1) % state.player_count:
        return True
    return other == seat or side_of(state, rules, seat) == side_of(state, rules, other) == Side.DARK


class State(BaseState):
    roles: Annotated[Array[int], MAX_SEATS, Private(shown=knows)]
    dice: Annotated[Array[int], MAX_SEATS, Private(rolled=range(1, 4))]
    places: Annotated[Array[int], MAX_SHIPS]
    night: int
    ship: int
    on_watch: Annotated[Array[bool], MAX_SEATS]
    picks_left: int
    lamp: int
    cargo: Annotated[Array[int], 2]
    last_winner: int
    watches: Annotated[Array[int], MAX_SEATS]
    dimness: Annotated[Array[int], MAX_SEATS]  # By how much the seat's watches fell short of two oil a head.
    standings: Annotated[Array[Array[int]], MAX_NIGHTS, 2]


class Result(BaseResult):
    watches: Annotated[Array[int], Metric("Nights on watch", per_seat=True, show="beside")]
    standings: Annotated[Array[Array[int]], Standings("night", MAX_NIGHTS)]
    powers: Annotated[Array[Array[int]], Usage("roles", MAX_ROLES)]


@jit
def begin_night(state: State, rules: Rules) -> None:
    shuffle = luck(state.chance, Luck.SHIPS, 0, 0)
    ship = top_card(shuffle, rules.ships.tags, state.places[: rules.ships.count], AT_SEA)
    state.ship, state.places[ship], state.picks_left, state.lamp = ship, ARRIVED, rules.ships.watch[ship], 0
    state.to_move = state.night % state.player_count
    for seat in range(state.player_count):
        state.dice[seat], state.on_watch[seat] = 1 + below(luck(state.chance, Luck.OIL, seat, state.night), 3), False
    tell("# Night {n}: the {ships} needs {n} oil", state.night + 1, ship, rules.ships.oil[ship])


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    state.roles = seating.roles
    state.cargo[Side.LIGHT] = rules.head_start
    begin_night(state, rules)


@jit
def is_pouring(state: State, rules: Rules, seat: int) -> bool:
    return state.picks_left == 0 and state.on_watch[seat] != 0


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    if state.picks_left:
        for step in range(state.player_count):
            seat = (state.to_move + step) % state.player_count
            if not state.on_watch[seat]:
                offer(moves, action_of(Action.PICK, seat))
    else:
        offer(moves, Action.POUR)
        if side_of(state, rules, state.to_move) == Side.DARK:
            offer(moves, Action.HOLD_BACK)


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    seat, (verb, picked, _) = state.to_move, parts_of(action)
    if verb == Action.PICK:
        state.on_watch[picked] = True
        state.picks_left -= 1
        tell("{seat} puts {seat} on watch.", seat, picked)
    elif verb == Action.POUR:
        oil = state.dice[seat] + rules.roles.oil[state.roles[seat]]
        state.lamp += oil
        tell("{seat} pours {n} oil.", seat, oil)
    else:
        tell("{seat} holds back.", seat)


@jit
def light_the_lamp(state: State, rules: Rules) -> None:
    ship = state.ship
    state.last_winner = Side.LIGHT if state.lamp >= rules.ships.oil[ship] else Side.DARK
    state.cargo[state.last_winner] += rules.ships.cargo[ship]
    if state.last_winner == Side.LIGHT:
        tell("With {n} oil, the ship comes in. The Light has {n}.", state.lamp, state.cargo[Side.LIGHT])
    else:
        tell("With {n} oil, the ship is lost. The Dark has {n}.", state.lamp, state.cargo[Side.DARK])
    for seat in range(state.player_count):
        state.watches[seat] += state.on_watch[seat]
        state.dimness[seat] += state.on_watch[seat] * (2 * rules.ships.watch[ship] - state.lamp)
    for side in range(2):
        state.standings[state.night][side] = state.cargo[side]
    state.night += 1
    state.over = state.night == rules.nights
    if not state.over:
        begin_night(state, rules)


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    won_last = ints(MAX_SEATS)
    for seat in range(state.player_count):
        side = side_of(state, rules, seat)
        result.score[seat], won_last[seat] = state.cargo[side], side == state.last_winner
        for night in range(state.night):
            result.standings[night][seat] = state.standings[night][side]
        for use in (Use.OFFERED, Use.TAKEN, Use.USED):
            result.powers[state.roles[seat]][use] += 1
    award_highest(result, state.player_count, won_last)
    result.watches = state.watches
    result.length = result.stages = state.night


class Weights(Record):
    suspicion: float
    boldness: float
    cover: float


class Bot(BaseBot):
    weights: Weights


@jit
def move_value(state: State, rules: Rules, action: int, bot: Bot) -> float:
    """It reads another seat's role only if `knows` allows it, and `playtest check` holds it to that."""
    seat, (verb, other, _), weights = state.to_move, parts_of(action), bot.weights
    side, ships = side_of(state, rules, seat), rules.ships
    if verb == Action.PICK:
        if knows(state, rules, seat, other):
            return 100.0 if side_of(state, rules, other) == side else -100.0
        return -weights.suspicion * state.dimness[other] / (1 + state.watches[other])
    if verb == Action.POUR:
        return weights.cover * (rules.nights - 1 - state.night)
    shortfall = ships.oil[state.ship] - 2 * (ships.watch[state.ship] - 1)
    return ships.cargo[state.ship] + weights.boldness * shortfall


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    return float(state.cargo[side_of(state, rules, seat)])


@jit
def clock(state: State, rules: Rules) -> int:
    return state.night


GAME = Game(
    about="Keep the lamp lit, with wreckers among you.",
    players=range(FEWEST_PLAYERS, 9),
    default_players=7,
    length_unit="nights",
    score_unit="cargo",
    tiebreak="the side that won the last night",
    role=Role("role", "roles", mix=mix),
    sides=Sides(("Light", "Dark"), side_of, fair=(0.55, 0.45)),  # The Dark is meant to be a little harder to play.
    simultaneous=Simultaneous(light_the_lamp, who=is_pouring),
    action_kinds={Action.HOLD_BACK: "hold back oil"},
    luck_sources={"the ships": [Luck.SHIPS], "the dice": [Luck.OIL]},
    state=State,
    rules=Rules,
    result=Result,
    bot=Bot,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    move_value=move_value,
    evaluate=evaluate,
    clock=clock,
    report=report,
)
