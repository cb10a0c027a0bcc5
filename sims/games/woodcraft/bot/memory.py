"""The bot's records: what it takes things to be worth this turn, the positions that it thinks about, and its plans."""

from typing import Annotated

import numpy as np

from sims.core import Array, BaseBot, Record
from sims.games.woodcraft import constants
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.constants import Gain, WheelAction
from sims.games.woodcraft.state import Stock

BLADE = constants.CRAFTS
"""In a plan, a further cut with a saw blade counts as one more craft."""
MOST_PLANNED = 8
MOST_GOALS = MOST_PLANNED + 1
"""The orders that it plans for, and one that it thinks of taking."""
MOST_TASKS = 32
MOST_CANDIDATES = 32 + constants.MOST_IMPROVEMENTS
COLOUR_SETS = 1 << constants.COLOURS


class Prices(Record):
    """An entry of a reward is worth `lump`, and `each` times its amount. A die's amount is its pips."""

    lump: Annotated[Array[float], len(Gain)]
    each: Annotated[Array[float], len(Gain)]


class Values(Record):
    """What things are worth to one seat in one turn, in points. Turns are counted from the next."""

    seat: int
    round_number: int
    left: int
    to_income: int
    """Turns before the next income phase."""
    phases: int
    """Income phases to come."""
    fade: float
    """From nearly 1 early in the game to 0 in the last turn."""
    late: float
    """1 over the turns left, but 0 in the last turn."""
    prices: Prices
    """Of rewards that are still to come."""
    likes: Annotated[Array[float], len(WheelAction)]

    scrap: float
    """A leftover pip, blueberry or material."""
    die: float
    pip: float
    trees: Annotated[Array[float], constants.SIX + 1]
    """By the pips that a tree has now."""
    colours: Annotated[Array[float], COLOUR_SETS]
    """Having each set of colours to spare."""
    demand: Annotated[Array[float], COLOUR_SETS]
    """How many dice the cards in hand need in each set of colours; `wished` is the mask of those dice."""
    wished: int
    uses: Annotated[Array[float], constants.CRAFTS]
    """The cost of using a craft that is ready, but for a helper's fee."""
    action: float
    offered: int
    """The mask of the dice in the market."""
    dice_discount: int
    six_discount: int

    blueberry: float
    """One that it will be able to spend."""
    payout: int
    """The income that comes before its next turn."""
    marketing: float
    marketing_prices: Annotated[Array[int], 2]
    """Of the next step, and the one after."""
    spendable: Annotated[Array[float], 2]
    """What marketing can take in later turns beyond what they bring in, without and with a step in this one."""
    spread: float
    """How far that may be off."""
    poverty: float

    orders: float
    """How many it expects to have completed in the end."""
    order: float
    """One more of them, for its reputation space; `on_order` is what helpers and contracts add."""
    on_order: float
    on_plant: float
    best_output: float
    """What its best helper's later productions are worth, each."""
    second_output: float
    contracts: Annotated[Array[float], constants.MOST_OFFERED]
    """The points that each is likely to give it in the end."""
    claim: float
    """The most of these among the contracts that it can claim."""
    counts: Annotated[Array[float], constants.MEASURES]
    """What one more of each thing adds through contracts."""
    attic: Annotated[Array[float], constants.MOST_ATTIC]
    """What a tool earns on each open space, now and later."""


class Goal(Record):
    """An order that the bot means to complete. Its times are in turns."""

    order: int
    prize: float
    """What completing it gives, but for blueberries."""
    blueberries: int
    loss: float
    """What failing it costs."""
    stake: float
    """Completing it against failing it, all told."""
    decay: float
    """What it loses in dropping a row."""
    wait: int
    """Until it is laid out."""
    due: int
    """Until it drops a row."""
    deadline: int
    rank: float
    """Goals with a lower rank get first call on the stock."""


class Resources(Record):
    """The goods and means of a position. A plan uses up a copy of it."""

    stock: Stock
    fees: Annotated[Array[int], constants.CRAFTS, np.int16]
    pots: int
    """A mask of colours, as `sources` is of those that its helpers produce."""
    sources: int
    splice: int
    """The most that one of its splicing tiles adds."""
    cuttable: int
    """The mask of the dice that a blade could cut, as `future_dice` is of those that are not there yet."""
    future_dice: int
    sawn: bool
    """The sawing is done this turn, so no blade can be bought for it."""
    recovered: Annotated[Array[int], constants.Craft.ADJUST, np.int16]
    """Uses planned for after the next income."""
    offcuts: Annotated[Array[int], constants.COLOURS]
    """Pips to spare if a planned purchase were a 6."""
    offcuts_sawn: int
    materials_to_buy: int
    """The mask of the materials to buy."""
    lacking: int
    dice_to_buy: int

    # The goal being planned.
    goal: int
    wanted: int
    turns_left: int
    cost: float
    effort: float
    wait: int
    outlay: int
    purchases: int


class Queue(Record):
    """Goals, in the order in which they have call on the stock."""

    count: int
    goals: Annotated[Array[int], MOST_GOALS, np.int16]


class Position(Record):
    """What one seat has, in a form that is quick to copy and to change."""

    resources: Resources
    queue: Queue
    points: float
    """What the moves tried on it have gained besides goods."""
    changed: bool
    """They have touched something that the bot's plan uses or could use."""
    free: bool
    """Free actions can still come before the action."""


class Task(Record):
    """One free action of a plan. For a craft, `move` is its `Action.WORK`."""

    goal: int
    craft: int
    move: int


class Plan(Record):
    ready: bool
    """The first goal can be completed now, which leaves the stock `rest`. The plan then goes no further."""
    rest: Stock
    points: float
    """What the goals are expected to bring, besides `blueberries`."""
    blueberries: float
    outlay: float
    used_pips: int
    """How many fewer pips the goals leave; `taken` is the mask of the dice of which they leave none."""
    taken: int
    lacking: int
    """The mask of the dice that goals need and the pile does not hold as they are."""
    dice_to_buy: int
    """The mask of the dice that it has to buy, or waits too long for."""
    lacks_fee: bool
    """A goal lacks nothing but a helper's fee."""
    missing: float
    """The actions that laid-out orders still need, whether or not there is time."""
    slack: float
    """What the goals would be worth besides, if they were done for nothing."""
    crafts: int
    """The mask of the crafts that it uses, as `rationed` is of the helpers that it needs in more than one turn."""
    rationed: int
    materials_to_buy: int
    near: int
    """The mask of the goals that are nearly done; `close` of those nearer still, `feasible` of all that it may do."""
    close: int
    feasible: int
    count: int
    tasks: Annotated[Array[Task], MOST_TASKS]


class Candidate(Record):
    """One way to perform an action. A pick that is not made is `NOTHING`."""

    action: int
    first: int
    second: int
    third: int
    gain: float
    """`NEVER` until it has been tried."""


class Bot(BaseBot):
    weights: Weights
    valued: int
    """The key of the turn in `values`. Then of its tracks there, of its equipment, its goals and `plan`."""
    tracked: int
    equipped: int
    queued: int
    planned: int
    values: Values
    goals: Annotated[Array[Goal], MOST_GOALS + 1]
    """The last is for a card that is only looked at."""
    next_card: int
    """The card that it means to lay out at the coming income, or `NOTHING`."""
    position: Position
    plan: Plan
    new_plan: Plan

    prices: Prices
    """Of rewards that it gets now, given its purse and what its plan lacks."""
    need: float
    """A guess at what each die or material that the plan lacks would gain."""
    spending: float
    """What each blueberry that it pays now costs."""
    bonuses: Annotated[Array[float], len(WheelAction)]
    """What comes with each action, or `NEVER` if it is out of reach; `tiles` has the tile to move for it."""
    tiles: Annotated[Array[int], len(WheelAction)]
    count: int
    candidates: Annotated[Array[Candidate], MOST_CANDIDATES]
    guesses: Annotated[Array[float], MOST_CANDIDATES]

    intent: Candidate
    """The candidate that it chose, at the moment `decided_at`."""
    decided_at: int
    task: int
    """The task of a ready goal that it will go on with, if its turn comes to the moment `resume`."""
    resume: int
    work: int
    """How it means to use the craft that it has just chosen."""
