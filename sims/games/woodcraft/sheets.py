"""Woodcraft's options and tables, as users see them."""

from typing import Annotated

from sims.core import BaseOptions, Choice, Many, Parts, Ref, Row, Switch, Table, Text, Whole, Worth
from sims.games.woodcraft import codes
from sims.games.woodcraft.codes import Ability, Action, Deck, Fitting, Gain, Measure, SellPrice, Tiebreak, Track

Entries = tuple[tuple[int, int], ...]
"""A reward: (`Gain`, amount), in the order in which they are taken."""

AUTO = 0
HELPER_GIFT = 1

DIE_NAMES = {
    codes.die_of(colour, pips): f"{letter}{pips}" for colour, letter in enumerate("GYB") for pips in range(1, 7)
}
DIE = Choice({name: die for die, name in DIE_NAMES.items()})
MATERIAL_NAMES = {gain.label: gain for gain in Gain if gain < codes.MATERIALS}
GAIN = Choice({gain.label: gain for gain in Gain if gain < Gain.CONTRACT})
REWARDING = (Ability.IMMEDIATE, Ability.ON_ORDER, Ability.ON_TILE, Ability.ON_PLANT)
"""The abilities that give a helper's `reward`."""


class Rewards(Many):
    """A reward, such as `blueberries:6 vp:3 tool_2`. An amount left out is 1; a die's amount is its pips."""

    def __init__(self, about: str, lowest: int = 0) -> None:
        super().__init__(Parts(GAIN, Whole(lowest, 99), defaults=("1",)), 0, codes.MOST_ENTRIES, about)


class Options(BaseOptions):
    rounds: Annotated[
        int, Whole(1, codes.MOST_ROUNDS, "Rounds in the game; auto is 13 with four players, else 14", {"auto": AUTO})
    ]
    income_rounds: Annotated[
        tuple[int, ...],
        Many(Whole(1, codes.MOST_ROUNDS), 0, codes.MOST_INCOMES, "Rounds that end with income, besides the last"),
    ]
    sell_price: Annotated[
        int, Choice(SellPrice, "A sold die pays twice its pips plus its surcharge, or twice its whole price")
    ]
    tiebreak: Annotated[int, Choice(Tiebreak, "Who wins a tie: the latest in turn order, the earliest, or all")]
    deck_seed: Annotated[int, Whole(1, 1_000_000, "Which stand-in decks of orders and helpers are generated")]
    solo_target: Annotated[int, Whole(0, 999, "The score that counts as a win in the solo game")]
    start_blueberries: Annotated[int, Whole(0, 99, "Blueberries that each player starts with")]
    start_dice: Annotated[tuple[int, ...], Many(DIE, 0, 6, "Dice that each player starts with")]
    start_lanterns: Annotated[
        tuple[int, ...], Many(Whole(0, 99), 4, 4, "Lanterns that each starts with, at 1, 2, 3 and 4 players")
    ]
    pile_limit: Annotated[int, Whole(1, 12, "Dice that a player may keep at the end of a turn")]
    surcharges: Annotated[
        tuple[int, ...], Many(Whole(0, 99), 3, 3, "What a green, a yellow and a brown die cost besides their pips")
    ]
    decline_blueberries: Annotated[int, Whole(0, 99, "Blueberries taken instead of the tile's action")]
    extra_action_lanterns: Annotated[int, Whole(0, 99, "Lanterns that an extra action costs")]
    second_order_price: Annotated[int, Whole(0, 99, "Blueberries for a second order in one action")]
    growth: Annotated[int, Whole(1, 5, "Pips that a tree gains each turn")]
    glue_vp: Annotated[int, Whole(0, 99, "Points for gluing dice of two colours")]
    failure_reputation: Annotated[int, Whole(0, 99, "Reputation lost for each failed order")]
    overflow_vp: Annotated[int, Whole(0, 99, "Points for each step past the end of the reputation track")]
    income_track: Annotated[int, Whole(1, 99, "Steps on an income track, which each of its two markers can climb")]
    leftover_divisor: Annotated[int, Whole(1, 99, "Leftover pips, blueberries and materials that make one point")]


class OrderRow(Row):
    deck: Annotated[int, Choice(Deck, "The deck that it belongs to")]
    dice: Annotated[tuple[int, ...], Many(DIE, 1, codes.MOST_NEEDS, "The dice that it needs, such as Y4 G2")]
    materials: Annotated[tuple[int, ...], Many(Choice(MATERIAL_NAMES), 0, 4, "Each material token that it needs")]
    row: Annotated[int, Whole(1, codes.MOST_ROWS, "The row in which it is laid out; 1 is the top")]
    reward: Annotated[Entries, Rewards("What completing it gives")]
    alternative: Annotated[Entries, Rewards("What a hazelnut order gives instead of a contract")]


class HelperRow(Row):
    deck: Annotated[int, Choice({"early": Deck.EARLY, "late": Deck.LATE}, "The deck that it belongs to")]
    cost: Annotated[int, Whole(0, 99, "Blueberries to hire it")]
    production: Annotated[Entries, Rewards("What it gives when it produces")]
    ability: Annotated[
        int, Choice({"none": codes.NO_ABILITY} | {ability.label: ability for ability in Ability}, "Its kind of ability")
    ]
    amount: Annotated[int, Whole(0, 99, "Blueberries: the fee of a once-a-turn ability, or the size of a discount")]
    reward: Annotated[Entries, Rewards("What an immediate, on_order, on_tile or on_plant ability gives")]


class ContractRow(Row):
    counts: Annotated[int, Choice(Measure, "What it counts at the end of the game")]
    vp: Annotated[int, Whole(0, 99, "Points for each")]
    cap: Annotated[int, Whole(0, 999, "The most points that it gives")]


class ImprovementRow(Row):
    name: Annotated[str, Text("Its name in replays")]
    kind: Annotated[int, Choice(Fitting, "The pot or tile that it is")]
    pips: Annotated[int, Whole(0, 5, "What a splicing tile adds, or the tree that comes in a pot")]
    start: Annotated[bool, Switch("Whether every workshop starts with it")]
    price: Annotated[int, Whole(0, 99, "Blueberries to install it")]
    needs: Annotated[str, Ref("improvements", "The improvement that must come first", optional=True)]
    reward: Annotated[Entries, Rewards("What buying it gives")]
    six_discount: Annotated[int, Whole(0, 99, "Blueberries off every 6 bought")]
    plantings: Annotated[int, Whole(0, 2, "Further pots that one planting may fill")]


class SeatRow(Row):
    vp: Annotated[int, Whole(0, 99, "Points that the seat starts with")]
    blueberries: Annotated[int, Whole(0, 99, "Extra starting blueberries")]
    lanterns: Annotated[int, Whole(0, 99, "Extra starting lanterns")]
    glue: Annotated[int, Whole(0, 99, "Starting glue")]
    scrapwood: Annotated[int, Whole(0, 99, "Starting scrapwood")]
    blades: Annotated[int, Whole(0, 99, "Starting saw blades")]


class LotRow(Row):
    material: Annotated[int, Choice(MATERIAL_NAMES, "The material")]
    tokens: Annotated[int, Whole(1, 99, "Tokens in the lot")]
    price: Annotated[int, Whole(0, 99, "Blueberries for the lot")]


class RimRow(Row):
    quadrant: Annotated[int, Whole(0, codes.QUADRANTS - 1, "Counted clockwise from 0, where the tiles start")]
    slot: Annotated[int, Whole(0, codes.ACTIONS - 1, "Counted from 0, the far clockwise end of the quadrant")]
    reward: Annotated[Entries, Rewards("What moving a tile from there gives")]


class SawRow(Row):
    reward: Annotated[Entries, Rewards("What moving a tile from that quadrant gives")]
    alternative: Annotated[Entries, Rewards("What may be taken instead")]


class BoardRow(Row):
    reward: Annotated[Entries, Rewards("What completing an order in this row gives; vp may be negative", -99)]


class SpaceRow(Row):
    row: Annotated[int, Whole(1, 12, "Its row in the grid")]
    column: Annotated[int, Whole(1, 12, "Its column; the starting helper takes the leftmost space of the top row")]
    reward: Annotated[Entries, Rewards("What placing a helper there gives")]


class AtticRow(Row):
    needs: Annotated[tuple[str, ...], Many(Ref("attic"), 0, 2, "The spaces that must hold tools first")]


class LinkRow(Row):
    between: Annotated[tuple[str, ...], Many(Ref("attic"), 2, 2, "Two adjacent spaces")]
    reward: Annotated[Entries, Rewards("What two different tools there give")]


class MarketingRow(Row):
    price: Annotated[int, Whole(0, 99, "Blueberries to advance to this space")]
    vp: Annotated[int, Whole(0, 99, "Points for doing so")]


class MarkRow(Row):
    track: Annotated[int, Choice(Track, "The income track")]
    step: Annotated[int, Whole(1, 99, "The step that the first marker must reach")]
    reward: Annotated[Entries, Rewards("What reaching it gives")]


class ReputationRow(Row):
    vp: Annotated[int, Whole(0, 99, "Points for each completed order")]
    tile: Annotated[bool, Switch("Whether a reputation tile lies here")]


class TileRow(Row):
    top: Annotated[Entries, Rewards("The top reward")]
    middle: Annotated[Entries, Rewards("The middle reward")]
    bottom: Annotated[Entries, Rewards("The bottom reward")]


class SoloRow(Row):
    tile: Annotated[
        int, Choice({action.label: action for action in Action if action < codes.ACTIONS}, "The tile that it moves")
    ]


ORDERS = Table("orders", OrderRow, "The early, late and hazelnut orders", 1, codes.MOST_ORDERS)
HELPERS = Table(
    "helpers",
    HelperRow,
    "The early and late helpers",
    1,
    codes.MOST_HELPERS,
    Worth({"production": "none", "ability": "none", "amount": "0", "reward": "none"}, gift=HELPER_GIFT),
)
CONTRACTS = Table("contracts", ContractRow, "The public contracts", 1, codes.MOST_CONTRACTS)
IMPROVEMENTS = Table("improvements", ImprovementRow, "The workshop's pots and tiles", 0, codes.MOST_IMPROVEMENTS)
SEATS = Table("seats", SeatRow, "What each seat starts with besides the usual; ids 1 to 4", 4, 4)
LOTS = Table("lots", LotRow, "The lots in which materials are sold", 0, codes.MOST_LOTS)
RIM = Table("rim_bonuses", RimRow, "The bonuses on the wheel's rim", 0, codes.QUADRANTS * codes.ACTIONS)
SAW = Table("saw_bonuses", SawRow, "The saw's bonuses; ids 0 to 3 count quadrants back from the arrow", 4, 4)
ROWS = Table("order_rows", BoardRow, "The rows for laid-out orders; ids count from 1 at the top", 1, codes.MOST_ROWS)
SPACES = Table("helper_spaces", SpaceRow, "The spaces for helpers on a player's board", 1, codes.MOST_SPACES)
ATTIC = Table("attic", AtticRow, "The spaces for tools", 0, codes.MOST_ATTIC)
LINKS = Table("attic_links", LinkRow, "The rewards between attic spaces", 0, codes.MOST_LINKS)
MARKETING = Table("marketing", MarketingRow, "The marketing track; ids count from 1", 1, codes.MOST_MARKETING)
MARKS = Table("income_marks", MarkRow, "The one-off rewards on the income tracks", 0, codes.MOST_MARKS)
REPUTATION = Table("reputation", ReputationRow, "The reputation track; ids count from 0", 2, codes.MOST_REPUTATION)
TILES = Table("reputation_tiles", TileRow, "The reputation tiles", codes.TRACK_TILES, codes.MOST_TILES)
SOLO = Table("solo_cards", SoloRow, "The solo opponent's deck", 1, codes.MOST_IN_DECK)

TABLES = (
    ORDERS, HELPERS, CONTRACTS, IMPROVEMENTS, SEATS, LOTS, RIM, SAW, ROWS, SPACES, ATTIC, LINKS, MARKETING, MARKS,
    REPUTATION, TILES, SOLO,
)  # fmt: skip

FIRST_IDS = {SEATS.name: 1, SAW.name: 0, ROWS.name: 1, MARKETING.name: 1, REPUTATION.name: 0}
"""The tables whose ids are consecutive numbers, and the number that each starts from."""
