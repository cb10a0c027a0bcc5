"""Lays out positions for the rule tests, and plays moves in words."""

from functools import cache

from analyzer.testing import seatings_of, setup_of
from sims.core import action_of, add_card, clear, new, overwrite, parts_of
from sims.core.kernel import Match
from sims.games.woodcraft import schema
from sims.games.woodcraft.constants import Action, Place, Source, WheelAction
from sims.games.woodcraft.params import Reward
from sims.games.woodcraft.rules import orders, rewards, rounds, workshop
from sims.games.woodcraft.rules.goods import add_die, remove_die
from sims.games.woodcraft.rules.setup import equip

die = schema.DIE.read
_setup = cache(setup_of)


def helper(name, ability="none", amount=0, reward="none", production="blueberries:1", cost=2):
    """The changes that make a helper what a test needs."""
    cells = {"ability": ability, "amount": amount, "reward": reward, "production": production, "cost": cost}
    return tuple(f"helpers.{name}.{column}={value}" for column, value in cells.items())


def order(name, dice, reward="none", materials="none", row=3):
    cells = {"dice": dice, "reward": reward, "materials": materials, "row": row}
    return tuple(f"orders.{name}.{column}={value}" for column, value in cells.items())


class Table:
    """An uncompiled game, just after the deal."""

    def __init__(self, *changes, players=2, seed=0, deal=None, **seating):
        """`deal` is a match whose state it starts from, which is quicker than dealing."""
        setup = _setup("woodcraft", *changes, players=players)
        self.match = Match(setup, seatings_of(setup, 1, seed, **seating)[0], begin=deal is None)
        if deal is not None:
            overwrite(self.match.state, deal.state)
            self.match.bots[:] = deal.bots
        self.state, self.rules, self.book = self.match.state, self.match.rules, setup.book

    @property
    def me(self):
        return self.state.players[self.state.to_move]

    @property
    def stock(self):
        return self.me.stock

    @property
    def pile(self):
        return " ".join(name for code, name in schema.DIE_NAMES.items() for _ in range(self.stock.dice[code]))

    @pile.setter
    def pile(self, names):
        for name in self.pile.split():
            remove_die(self.stock, die(name))
        for name in names.split():
            add_die(self.stock, die(name))

    def index(self, table, name):
        return self.book.index(table, name)

    def legal(self, kind):
        """The two numbers of each legal move with this kind."""
        return [parts_of(move)[1:] for move in self.match.legal_actions() if parts_of(move)[0] == kind]

    def firsts(self, kind):
        return [first for first, _ in self.legal(kind)]

    def kinds(self):
        return {Action(parts_of(move)[0]) for move in self.match.legal_actions()}

    def play(self, kind, first=0, second=0):
        self.match.play(action_of(kind, *(die(part) if isinstance(part, str) else part for part in (first, second))))

    def play_first(self):
        self.match.apply(self.match.legal_actions()[0])

    def act(self, action):
        """Move an action's tile from the start of the wheel, where it has no bonus, and perform it."""
        self.reset_wheel()
        self.state.turn.moved = False
        self.play(Action.MOVE_TILE, action)
        self.play(Action.PERFORM, action)

    def reset_wheel(self):
        self.state.quadrants[:], self.state.slots[:], self.state.arrow = 0, range(7), 1

    def craft(self, craft, first, second):
        self.play(Action.CRAFT, craft)
        self.play(Action.WORK, first, second)

    def end_turn(self):
        """End the turn with no move, action or marketing."""
        self.state.turn.moved = True
        self.play(Action.DONE)
        if Action.MARKETING in self.kinds() and not self.state.over:
            self.play(Action.DONE)

    def end_round(self, number=None):
        self.state.round_number = number or self.state.round_number
        self.state.incomes = sum(each < self.state.round_number for each in self.income_rounds)
        for _ in range(self.state.to_move, self.state.player_count):
            self.end_turn()

    @property
    def income_rounds(self):
        return self.rules.income_rounds[: self.rules.income_count].tolist()

    def decline(self, tile):
        self.play(Action.MOVE_TILE, tile)
        while self.state.pending_count:
            self.play_first()
        self.play(Action.PERFORM, WheelAction.BLUEBERRIES)

    def gain(self, text):
        reward = new(Reward)
        for kind, amount in schema.Rewards("", -99).read(text):
            reward.kinds[reward.count], reward.amounts[reward.count] = kind, amount
            reward.count += 1
        rewards.award(self.state, reward, Source.WHEEL)
        rewards.take_rewards(self.state, self.rules)

    def hire(self, *names):
        """Put helpers on the next spaces, with no cost, bonus or immediate ability."""
        for name in names:
            workshop.hire(self.state, self.rules, self.index("helpers", name), int(self.me.staffed).bit_count(), 0)
            self.state.pending_count = 0

    def install(self, *names):
        for name in names:
            workshop.install(self.me, self.rules, self.index("improvements", name))

    def lay_out(self, *names):
        for name in names:
            orders.lay_out(self.state, self.rules, self.index("orders", name))

    def hold(self, *names):
        for name in names:
            add_card(self.me.hand, self.index("orders", name))

    def complete(self, name):
        self.play(Action.COMPLETE, self.index("orders", name))

    def display(self, table, *names):
        pack = self.state[table]
        for slot, name in enumerate(names):
            pack.display[slot] = self.index(table, name)
            pack.places[pack.display[slot]] = Place.DISPLAY

    def shown(self, table):
        pack = self.state[table]
        return [self.book.ids(table)[card] for card in pack.display[: pack.shown]]

    def at(self, table, place):
        return [
            name for name, where in zip(self.book.ids(table), self.state[table].places, strict=False) if where == place
        ]


@cache
def _usual_deal(players):
    return Table(players=players).match


def bare(*changes, players=2, pile=None):
    """Seat 1's first turn, where nobody has a helper or an order, and all have their starting goods."""
    table = Table(*changes, players=players, deal=_usual_deal(players))
    for seat in range(players):
        clear(table.state.players[seat])
        equip(table.state.players[seat], table.rules, seat)
    rounds.begin_turn(table.state, table.rules, 0)
    table.reset_wheel()
    if pile is not None:
        table.pile = pile
    return table
