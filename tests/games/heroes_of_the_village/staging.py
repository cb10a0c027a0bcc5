"""Puts an uncompiled game into the position that a test needs, and loads its dice."""

from functools import cache

from analyzer.testing import seatings_of, setup_of
from sims.core import action_of, parts_of
from sims.core.kernel import Match
from sims.games.heroes_of_the_village.constants import Action, Block

GAME = "heroes-of-the-village"
WOOD, SAND, STONE, REDSTONE, DARKNESS = Block
BUILD, ROLL, STOP = Action.BUILD, Action.ROLL, Action.STOP


def explore(stack=0):
    return action_of(Action.EXPLORE, stack)


def free_lay(stack=0):
    return action_of(Action.FREE_LAY, stack)


def collect(site=WOOD):
    return action_of(Action.COLLECT, site)


def fight(mob, site=WOOD):
    return action_of(Action.FIGHT, site, mob)


def keep(colour):
    return action_of(Action.KEEP, colour)


def place(card, material):
    return action_of(Action.PLACE, card, material)


def place_redstone(card, material):
    return action_of(Action.PLACE_REDSTONE, card, material)


def blocks(letters):
    """Letters such as WWD as a count for each colour: W wood, S sand, T stone, R redstone, D darkness."""
    return [letters.count(letter) for letter in "WSTRD"]


@cache
def _setup(changes, players):
    return setup_of(GAME, *changes, players=players)


def staged(*changes, pet=None, players=2, seed=0, bag=None, held="", sites="", mobs=(), illagers=None):
    """Seat 1 is to move, and is the only one with a pet. `mobs` are the values of those in forests."""
    setup = _setup(changes, players)
    seating = seatings_of(setup, 1, seed)[0]
    seating.roles[:] = -1
    if pet is not None:
        seating.roles[0] = setup.book.index("pets", pet)
    match = Match(setup, seating)
    state = match.state
    if bag is not None:
        state.bag[:] = blocks(bag)
    if illagers is not None:
        state.illagers = illagers
    hold(match, 0, held)
    state.free_sites += blocks(sites)[:3]
    for value in mobs:
        state.mobs[WOOD][value] += 1
    return match


def hold(match, seat, letters):
    match.state.players[seat].held[:] = blocks(letters)[:4]


def held_by(match, seat=0):
    return "".join(letter * count for letter, count in zip("WSTR", match.state.players[seat].held, strict=True))


def leave_open(match, *cards):
    """Leave only these spaces open on the three cards."""
    for card, letters in zip(match.state.cards, cards, strict=True):
        card.open[:] = blocks(letters)[:3]
    match.state.buildings_finished = cards.count("")


def stack_on_top(match, *tiles):
    """Bring tiles, by id, to the tops of the stacks, and then to the layer below."""
    stacked = match.state.stacked
    for position, tile in enumerate(match.setup.book.index("tiles", tile) for tile in tiles):
        other = stacked.tolist().index(tile)
        stacked[other], stacked[position] = stacked[position], tile


def roll(match, action, face):
    """Play an action that rolls the fight die, so that it shows `face`."""
    match.rules.fight_die[:] = face
    match.play(action)


def fix_white_die(match, advancing):
    match.rules.white_advances = 6 * advancing


def offered(match, move):
    return [action for action in match.legal_actions() if parts_of(action)[0] == move]


def under_other_luck(match, count):
    """Copies of a position, each with luck of its own."""
    for chance in range(count):
        twin = match.copy()
        twin.state.chance = chance
        yield twin
