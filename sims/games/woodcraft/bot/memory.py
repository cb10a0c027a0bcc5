"""The bot's records: what it takes things to be worth this turn, the positions that it thinks about, and its plans."""

from typing import Annotated

import numpy as np

from sims.core import Array, BaseBot, Moves, Record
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
MOST_OWED = 23
"""Room for the entries of a chain of rewards. Any beyond it are overlooked."""
MOST_PRODUCERS = 4
GROWN = 4
"""It thinks of harvesting a tree with this many pips, to sell it or to plant again."""
MOST_TOKENS = 7
"""It sees no use for more lanterns than this, or more of one material."""
COLOUR_SETS = 1 << constants.COLOURS


class Values(Record):
    """What things are worth to this seat this turn, in points. Turns are counted from the next."""

    key: int
    """The turn that they were set for."""
    left: int
    to_income: int
    """Turns before the next income phase."""
    phases: int
    """Income phases to come."""
    ageing: float
    """The share of its worth that a step of income loses if it comes soon instead of now."""
    later_phases: float
    """The share of the phases that is left in a later turn, on average."""
    fade: float
    late: float
    leaning: float
    """How far its factors and likings apply. Like the two before, it is 0 in the last turn."""
    scrap: float
    """A leftover pip, blueberry or material."""
    action: float
    extra_action: float
    delay: float
    die: float
    pip: float
    trees: Annotated[Array[float], constants.SIX + 1]
    """By the pips that a tree has now."""
    units: Annotated[Array[float], len(Gain)]
    """One of each kind of reward, for rewards that are still to come."""
    colours: Annotated[Array[float], COLOUR_SETS]
    """Having each set of colours to spare."""
    materials: Annotated[Array[Array[float]], constants.MATERIALS, MOST_TOKENS + 1]
    """Holding so many, besides their worth as leftovers."""
    lanterns: Annotated[Array[float], MOST_TOKENS + 1]
    material: int
    """The material that is worth most."""
    productions: Annotated[Array[float], MOST_PRODUCERS]
    """Its best helpers' productions, best first."""
    order: float
    """A completed order, for its reputation space; `on_order` is what helpers add."""
    on_order: float
    orders_to_come: float
    failure: float
    """The reputation that a failed order costs."""
    alternative: float
    """What its hazelnut orders give instead of a contract."""
    measures: int
    """The mask of what its own and the open contracts count."""
    growths: Annotated[Array[float], constants.MOST_OFFERED]
    """The share of what each contract lacks of its ceiling that the turns left will add."""
    ceilings: Annotated[Array[float], constants.MOST_OFFERED]
    marks: Annotated[Array[float], constants.MOST_MARKS]
    arrivals: Annotated[Array[int], constants.TRACK_TILES]
    """How many players reached each reputation tile in earlier rounds."""
    tiles: Annotated[Array[float], constants.TRACK_TILES]
    decays: Annotated[Array[float], constants.MOST_ROWS]
    """What an order loses in dropping from each row."""
    spaces: Annotated[Array[float], constants.MOST_SPACES]
    links: Annotated[Array[float], constants.MOST_LINKS]
    closeness: Annotated[Array[float], constants.MOST_ATTIC + 1]
    """The share of an attic reward that counts, by the tools that it still needs."""
    space: int
    """The attic space last found best for a tool, which `space_key` describes."""
    space_key: int
    spendable: Annotated[Array[float], 2]
    """What marketing can take in later turns beyond what they bring in, without and with a step in this one."""
    spread: float
    """How far that may be off."""
    uses: Annotated[Array[float], constants.CRAFTS]
    """The cost of using a craft that is ready, but for a helper's fee."""
    prices: Annotated[Array[int], constants.DIE_CODES]
    efforts: Annotated[Array[float], constants.DIE_CODES]
    """The actions that it takes to get each die."""
    likes: Annotated[Array[float], len(WheelAction)]


class Goal(Record):
    """An order that the bot means to complete. Its times are in turns."""

    order: int
    row: int
    prize: float
    """What its card and row give, but for the next three."""
    blueberries: int
    steps: int
    """Of reputation."""
    claims: int
    """1 for a hazelnut order."""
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
    seeds: int
    """The colours of the dice and trees that the plan began with."""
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


class Contracts(Record):
    claimed: float
    """The points that it expects of those that it has."""
    marketing: float
    """What a step of marketing would add to that."""
    best: float
    """How far the best open one, and the second best, exceed a hazelnut order's alternative."""
    second: float


class Position(Record):
    """All that one seat has, in a form that is quick to copy and to change."""

    resources: Resources
    queue: Queue
    changed: bool
    """The moves tried on it have touched something that the bot's plan uses or could use."""
    free: bool
    """Free actions can still come before the action."""
    extra: bool
    """An extra action can still be bought."""
    points: float
    lanterns: int
    counts: Annotated[Array[int], constants.MEASURES]
    """All that a contract can count; `recounted` is the mask of those that changed since `contracts` was valued."""
    recounted: int
    contracts: Contracts
    marketing: int
    claimed: int
    """A mask of contract slots, as `unclaimed` is of those still open and `reached` is of reputation tiles."""
    unclaimed: int
    reached: int

    staffed: int
    helpers: Annotated[Array[int], constants.MOST_SPACES, np.int16]
    best_output: float
    """What its best helper's later productions are worth, each."""
    second_output: float
    vacancies: float
    """The part of `later_value` that its empty helper spaces make up."""
    later_value: float
    """What its helpers and improvements will bring in later turns; likewise its income tracks and its attic."""
    income: float
    attic: float
    filled: int
    tools: Annotated[Array[int], constants.TOOL_TYPES]
    """The mask of the attic spaces that hold each type."""


class Expectation(Record):
    """What some unfinished orders are expected to bring."""

    points: float
    blueberries: float
    steps: float
    orders: float
    claims: float


class Hand(Record):
    """The cards in hand that are not among the goals."""

    expected: Expectation
    count: int
    demand: Annotated[Array[int], COLOUR_SETS]
    """The dice that they need in each set of colours."""


class Task(Record):
    """One free action of a plan. For a craft, `move` is its `Action.WORK`."""

    goal: int
    craft: int
    move: int


class Plan(Record):
    ready: bool
    """The first goal can be completed now, which leaves the stock `rest`. The plan then goes no further."""
    rest: Stock
    expected: Expectation
    outlay: float
    used_dice: int
    """How many fewer dice the goals leave; `taken` is the mask of those of which they leave none."""
    used_pips: int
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


class Owed(Record):
    """A stack of the reward entries that a position has yet to take."""

    count: int
    kinds: Annotated[Array[int], MOST_OWED]
    amounts: Annotated[Array[int], MOST_OWED]


class Candidate(Record):
    """One way to perform an action. A pick that is not made is `NOTHING`."""

    action: int
    first: int
    second: int
    third: int
    gain: float


class Bot(BaseBot):
    weights: Weights
    values: Values
    goals: Annotated[Array[Goal], MOST_GOALS + 1]
    """The last is for a card that is only looked at."""
    hand: Hand
    position: Position
    equipped: int
    """The key of the helpers and improvements in `position`. Then its tracks, its goals and `plan`."""
    tracked: int
    queued: int
    planned: int
    plan: Plan
    new_plan: Plan
    owed: Owed

    baseline: float
    """What the position was worth when it evaluated `candidates`."""
    threshold: float
    """What the action being evaluated must gain to matter."""
    candidates: Annotated[Array[Candidate], len(WheelAction)]
    """The best way found to perform each action."""
    baseline_pips: int
    """The pips in its pile then."""
    sides: Annotated[Array[int], constants.QUADRANTS]
    """Which of the saw's two bonuses it prefers, at each distance from the arrow."""
    picks: Moves
    """The first picks of the action being evaluated."""
    pick_values: Annotated[Array[float], constants.MOST_LOTS]
    """How good each die or lot looks as one of a pair."""
    shortlist: Moves
    """The moves that it compares one by one."""

    tile: int
    """The tile that it chose and the action that it meant by it, at the moment `decided_at`."""
    intent: int
    decided_at: int
    task: int
    """The task of a ready goal that it will go on with, if its turn comes to the moment `resume`."""
    resume: int
    work: int
    """How it means to use the craft that it has just chosen."""
