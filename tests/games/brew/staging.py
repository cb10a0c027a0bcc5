"""A Brew table that tests can lay out, and play on uncompiled."""

from functools import cache

from analyzer.testing import seatings_of, setup_of
from sims.core import NOTHING, action_of, add_card, parts_of, remove_card
from sims.core.kernel import Match
from sims.games.brew.constants import CREATURE_SPOTS, ELEMENTS, MAX_SPACES, VILLAGE, Action, Face, Mode
from sims.games.brew.rules import brewing, creatures, dice, rounds
from sims.games.brew.rules.scoring import score_of
from sims.games.brew.state import DRAWN, Place, Step

LEAF, ROCK, BRANCH, WATER, WIND, FIRE = Face
HERB, SHROOM, CRYSTAL, BERRY = range(4)
OPEN_1, OPEN_2, WATER_SPACE, WIND_SPACE, FIRE_SPACE = range(VILLAGE, CREATURE_SPOTS)

# The row is f1 (spring, 4 VP), f3 (summer, 5 VP) and f12 (fall and winter, 3 VP). These are their spots.
ROW = ("f1", "f3", "f12", "f5", "f7")
LEAF_CRYSTAL, BRANCH_HERB, ROCK_SHROOM, LEAF_TRAIN = range(4)
SUMMER_HERB, SUMMER_SHROOM, SUMMER_CRYSTAL = range(MAX_SPACES, MAX_SPACES + 3)
FALL_CRYSTAL = 2 * MAX_SPACES
CAST = ("lello", "lyric", "myla", "wren")
POTIONS = {
    "move_1": (1, 1, 0, 2),
    "move_2": (0, 2, 1, 3),
    "move_4": (2, 2, 1, 6),
    "remove_any_1": (0, 2, 1, 3),
    "return_1": (0, 1, 1, 2),
    "scorch_1": (1, 0, 1, 2),
    "swap_1": (0, 1, 1, 2),
    "swap_3": (2, 1, 1, 5),
}
"""The herbs, shrooms, crystals and points of the potions that tests count on, whatever the stand-ins are."""


@cache
def _dealt(changes, hero, players):
    roles = sorted(CAST, key=lambda name: name != hero)[:players]
    blanks = [f"characters.{name}.power=none" for name in CAST if name != hero]
    potions = [
        f"potions.{name}.{column}={value}"
        for name, values in POTIONS.items()
        for column, value in zip(("herb", "shroom", "crystal", "vp"), values, strict=True)
    ]
    setup = setup_of("brew", *potions, *blanks, *changes, players=players)
    return setup, seatings_of(setup, 1, roles=roles)[0]


class Table:
    """Seat 0 is to play. Everybody has no ingredients and one die of each face; only a `hero` in seat 0 has a power."""

    def __init__(self, *changes, hero=None, players=2, night=False):
        self.match = Match(*_dealt(changes, hero, players))
        self.state, self.rules, self.book = self.match.state, self.match.rules, self.match.setup.book
        self.players, self.me = self.state.players, self.state.players[0]
        self.state.round_index = int(night)
        for forest in range(self.state.row_size):
            self.state.row[forest].card = self.book.index("forests", ROW[forest])
        dice.lay_out(self.state, self.rules)
        for seat in range(players):
            self.pool(*Face, seat=seat)
            self.players[seat].stock = 0

    def potion(self, name):
        return self.book.index("potions", name)

    def creature(self, name):
        return self.book.index("creatures", name)

    def pool(self, *faces, seat=0):
        self.players[seat].pool = [faces.count(face) for face in Face]
        self.players[seat].dice_left = len(faces)

    def put(self, side, spot, face=None):
        """Lay a die on the table, from nowhere."""
        die = self.state.die_count
        self.state.die_count += 1
        self.state.dice[die].side = side
        self.state.dice[die].face = face if face is not None else WATER if side == ELEMENTS else LEAF
        dice.put_on(self.state, self.rules, die, spot)
        return int(die)

    def fill(self, forest, *sides):
        for space, side in enumerate(sides):
            self.put(side, forest * MAX_SPACES + space)

    def own(self, *names, seat=0):
        for name in names:
            card = self.creature(name)
            self.state.creature_places[card] = DRAWN
            creatures.take_creature(self.state, self.rules, seat, card)

    def show(self, name):
        """Put a creature on top of its pile. Returns the season."""
        card = self.creature(name)
        self.state.display[self.rules.creatures[card].season] = card
        return int(self.rules.creatures[card].season)

    def _take(self, name):
        potion = self.potion(name)
        remove_card(self.state.market, potion)
        self.state.potion_places[potion] = DRAWN
        return potion

    def hold(self, name, seat=0):
        potion = self._take(name)
        brewing.take_into_hand(self.state, self.rules, seat, potion)
        return potion

    def sell(self, *names):
        """Make these the whole market."""
        for potion in listed(self.state.market):
            self.state.potion_places[potion] = Place.DECK
        self.state.market.count = 0
        for name in names:
            add_card(self.state.market, self._take(name))

    def exhaust_deck(self):
        self.state.potion_places[self.state.potion_places == Place.DECK] = DRAWN

    def legal(self, verb):
        """The numbers of each legal action with this verb."""
        return [parts[1:] for parts in map(parts_of, self.match.legal_actions()) if parts[0] == verb]

    def firsts(self, verb):
        return sorted({first for first, _ in self.legal(verb)})

    def verbs(self):
        return {parts_of(action)[0] for action in self.match.legal_actions()}

    def do(self, verb, first=0, second=0):
        self.match.play(action_of(int(verb), int(first), int(second)))

    def take(self, face):
        self.do(Action.TAKE_DIE, face, face)

    def modes(self, spot):
        return {mode for target, mode in self.legal(Action.PLACE) if target == spot}

    def place(self, face, spot, mode=Mode.PLAIN):
        self.take(face)
        self.do(Action.PLACE, spot, mode)

    def drink(self, name):
        self.do(Action.DRINK, self.hold(name))

    def can_drink(self, name):
        return self.potion(name) in self.firsts(Action.DRINK)

    def brew(self, name, replaced=0):
        self.do(Action.BREW, self.potion(name))
        self.do(Action.PAY, replaced)

    def let_bot_play(self):
        """`default` plays seat 0 to the end of its turn."""
        while (action := self.match.decide()) != action_of(Action.END_TURN, 0, 0):
            self.match.play(action)

    def idle(self):
        """The seat to move spends a turn in the village."""
        self.take(self.legal(Action.TAKE_DIE)[0][0])
        self.do(Action.PLACE, OPEN_1)
        self.do(Action.PICK_BASIC, HERB)
        self.do(Action.END_TURN)

    def again(self):
        """Give seat 0 a new turn."""
        rounds.begin_turn(self.state, 0)

    def end_round(self):
        for seat in range(self.state.player_count):
            self.pool(seat=seat)
        self.state.turn.placed, self.state.step, self.state.turn.spot = True, Step.TURN, NOTHING
        self.do(Action.END_TURN)

    def stock(self, seat=0):
        return self.players[seat].stock.tolist()

    def dice(self, forest):
        """Uncovered dice of seat 0, seat 1 and the elements."""
        return self.state.row[forest].uncovered[[0, 1, ELEMENTS]].tolist()

    def trained(self, seat=0):
        return [self.book.ids("creatures")[card] for card in listed(self.players[seat].trained)]

    def score(self, seat=0):
        return score_of(self.players[seat], self.rules)


def listed(row):
    return row.cards[: row.count].tolist()
