"""The bot's records: its weights, what it takes things to be worth this turn, and its plan."""

from typing import Annotated

from sims.core import Array, BaseBot, Moves, Record
from sims.games.woodcraft import codes
from sims.games.woodcraft.codes import Action, Gain
from sims.games.woodcraft.state import Stock

NEVER = 1e9
"""The cost of what cannot be done."""
BLADE = codes.CRAFTS
"""In a plan, a further cut with a saw blade counts as one more craft."""
MOST_PLANNED = 8
MOST_JOBS = MOST_PLANNED + 2
"""The orders that it plans for, and two that it thinks of taking."""
MOST_TASKS = 32
MOST_PRODUCERS = 4


class Weights(Record):
    """data/bots.toml explains each."""

    blueberry: float
    blueberry_early: float
    blueberry_last: float
    shortage: float
    reserve: float
    reserve_planned: float
    marketing: float
    marketing_early: float
    action: float
    action_early: float
    leaning: float
    delay: float
    die_effort: float
    in_market: float
    errand_effort: float
    grace: float
    risk: float
    promise: float
    urgency: float
    prepare: float
    horizon: float
    progress: float
    follow: float
    busy: float
    backlog: float
    hope: float
    hope_dice: float
    hope_materials: float
    hope_sale: float
    die: float
    pip: float
    tree: float
    clutter: float
    overflow: float
    fade_last: float
    fade: float
    fit: float
    glue: float
    glue_with_tile: float
    scrapwood: float
    blade: float
    lantern: float
    lantern_early: float
    extra_action: float
    reuse: float
    saw_use: float
    splice_use: float
    tile_later: float
    order_pace: float
    reputation_pace: float
    reputation: float
    failure: float
    blueberry_income: float
    hazelnut_income: float
    mark: float
    tool: float
    attic_share: float
    attic_ahead: float
    attic_room: float
    contract_trend: float
    contract_growth: float
    contract_pull: float
    hazelnut_last: float
    production_rate: float
    ability_rate: float
    adjust: float
    recolour: float
    swap: float
    cut: float
    dice_rate: float
    six_rate: float
    improvement_rate: float
    tile_rate: float
    plant_rate: float
    saw_tile: float
    splice_tile: float
    splice_tile_pips: float
    glue_tile: float
    pot: float
    planting: float
    foresight: float
    denial: float
    like_lumber: float
    like_exchange: float
    like_materials: float
    like_orders: float
    like_helper: float
    like_produce: float
    like_improve: float
    like_orders_early: float
    like_helper_early: float
    like_produce_early: float


class Values(Record):
    """What things are worth to this seat this turn, in points. Turns are counted from the next."""

    stamp: int
    left: int
    to_income: int
    """Turns before the next income phase."""
    fade: float
    leaning: float
    """How far its factors and likings apply: not at all in the last turn, where points can be counted."""
    scrap: float
    """A leftover pip, blueberry or material."""
    action: float
    delay: float
    die: float
    pip: float
    trees: Annotated[Array[float], codes.SIX + 1]
    """By the pips that a tree has now."""
    units: Annotated[Array[float], len(Gain)]
    productions: Annotated[Array[float], MOST_PRODUCERS]
    """Its best helpers' productions, best first."""
    pulls: Annotated[Array[float], codes.MEASURES]
    """What contracts add to one more of each measure."""
    contract: float
    orders_to_come: float
    order: float
    """A completed order, besides what its card and row give."""
    failure: float
    rows: Annotated[Array[float], codes.MOST_ROWS]
    spendable: int
    """Blueberries that marketing can still take."""
    uses: Annotated[Array[float], codes.CRAFTS]
    """The cost of using a craft that is ready."""
    fees: Annotated[Array[int], codes.CRAFTS]
    prices: Annotated[Array[int], codes.DIE_CODES]
    efforts: Annotated[Array[float], codes.DIE_CODES]
    """The actions that it takes to buy each die."""
    likes: Annotated[Array[float], len(Action)]


class Job(Record):
    """An order that the bot means to complete. Its times are in turns."""

    order: int
    prize: float
    """Completing it against failing it, but for its blueberries."""
    blueberries: int
    decay: float
    """What it loses in dropping a row."""
    wait: int
    """Until it is laid out."""
    due: int
    """Until it drops a row."""
    deadline: int
    rank: float
    """Jobs with a lower rank get first call on the stock."""


class Bench(Record):
    """A position that the bot thinks about. A plan uses up a copy of it."""

    stock: Stock
    jobs: int
    queue: Annotated[Array[int], MOST_JOBS]
    bonus: float
    """What the moves tried on it have gained outside the stock."""
    changed: bool
    """They have touched something that the plan uses or could use."""

    loose: int
    """The mask of the dice that a blade could cut, as `unreal` is of those that are not there yet."""
    unreal: int
    sawn: bool
    """The sawing is done this turn, so no blade can be bought for it."""
    recovered: Annotated[Array[int], codes.CRAFTS]
    """Uses planned for after the next income."""
    offcuts: Annotated[Array[int], codes.COLOURS]
    """Pips to spare if a planned purchase were a 6."""
    offcuts_sawn: int
    errands: int
    """The mask of the materials to buy."""
    lacking: int
    wanting: int

    # The job being planned.
    job: int
    wanted: int
    patience: int
    cost: float
    effort: float
    wait: int
    outlay: int


class Task(Record):
    """One free action of a plan. For a craft, `move` is its `Verb.WORK`."""

    job: int
    craft: int
    move: int


class Plan(Record):
    worth: float
    """Of the jobs alone; `goods` is of the stock, but for its blueberries."""
    goods: float
    holdings: float
    """The goods and the blueberries, less the cost of a full pile. Only the bot's own plan has it."""
    held: int
    """Dice in the pile once the ready jobs are done; `spare` counts those that no job needs."""
    spare: int
    spare_kinds: int
    lacking: int
    """The mask of the dice that jobs need and the pile does not hold as they are."""
    wanting: int
    """The mask of the dice that it has to buy, or waits too long for."""
    missing: float
    """The actions that laid-out orders still need, whether or not there is time."""
    slack: float
    """What the jobs would be worth besides, if they were done for nothing."""
    crafts: int
    """The mask of the crafts that it uses."""
    cash: int
    expected: float
    outlay: float
    errands: int
    ready: int
    """The mask of the jobs that can be completed now; `near` and `alive` are of those close to it, and not hopeless."""
    near: int
    alive: int
    count: int
    tasks: Annotated[Array[Task], MOST_TASKS]


class Bot(BaseBot):
    weights: Weights
    values: Values
    jobs: Annotated[Array[Job], MOST_JOBS]
    next_card: int
    card_stamp: int
    bench: Bench
    plan: Plan
    planned: int
    """The stamp of the position that `bench` and `plan` are for, as `surveyed` is for `gains` and `picks`."""
    trial: Plan
    surveyed: int
    survey_round: int
    weighed: int
    """The mask of the actions that the survey covers."""
    tile: int
    """The tile that it chose by the survey."""
    gains: Annotated[Array[float], len(Action)]
    picks: Annotated[Array[int], len(Action)]
    seconds: Annotated[Array[int], len(Action)]
    """The pick that it means to follow each action's first with, or `NOTHING`."""
    candidates: Moves
    promises: Annotated[Array[float], codes.DISPLAY * codes.MOST_SPACES]
    """How good each candidate looks as one of a pair. No action has more picks than hiring."""
    task: int
    """The task of a ready job that it will go on with, if its turn comes to the moment `resume`."""
    resume: int
    work: int
    """How it means to use the craft that it has just chosen."""
