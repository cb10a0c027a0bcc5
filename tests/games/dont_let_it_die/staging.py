"""Uncompiled games with everything under the test's control."""

from functools import cache

from analyzer.testing import seatings_of, setup_of
from sims.core import NOTHING, action_of, mix, parts_of
from sims.core.kernel import Match
from sims.games.dont_let_it_die.constants import NODES_AT, TILES_AT, Action, Place, Step, Token
from sims.games.dont_let_it_die.rules import discoveries, health, items
from sims.games.dont_let_it_die.rules.agenda import PASS, pending
from sims.games.dont_let_it_die.rules.flow import settle
from sims.games.dont_let_it_die.rules.turn import usual_cost

GAME = "dont-let-it-die"
HINDRANCE = ("hindrance=on", "tile_counts=0 0 0 0")
PLAIN = 8
"""The HP and stamina of the characters that fill up a staged tribe. They have no abilities."""


@cache
def setup_for(*changes):
    return setup_of(GAME, *changes)


def staged(*tribe, changes=(), hindrance=False, seed=0):
    """A game in which `tribe` take the first seats, every roll is 1 and every night is quiet."""
    fillers = [name for name in ("ajax", "ayla", "dub", "gronk", "kara", "mabe") if name not in tribe][: 4 - len(tribe)]
    setup = setup_for(*(HINDRANCE if hindrance else ()), *changes)
    match = Match(setup, seatings_of(setup, 1, seed, roles=[*tribe, *fillers])[0], begin=False)
    for name in fillers:
        character = match.rules.characters[setup.book.index("characters", name)]
        character.hp, character.stamina, character.ability_count = PLAIN, PLAIN, 0
    match.begin()
    return Scene(match)


class Scene:
    def __init__(self, match):
        self.match, self.book = match, match.setup.book
        self.state, self.rules = match.state, match.rules
        self.tribe, self.me = self.state.tribe, self.state.tribe[0]
        self.die(1).tonight("n22")

    # Setting the scene

    def die(self, face):
        self.rules.die[:] = face
        return self

    def tonight(self, *cards):
        self.state.nights[:] = Place.GONE
        for card in cards:
            self.state.nights[self.book.index("nights", card)] = Place.PILE
        return self

    def stock(self, **tokens):
        for token, count in tokens.items():
            self.state.store[Token[token.upper()]] = count
        return self

    def set(self, seat=0, **fields):
        for name, value in fields.items():
            setattr(self.tribe[seat], name, value)
        return self

    def _settled(self):
        settle(self.state, self.rules)
        return self

    def give(self, *names, seat=0):
        for item in names:
            self.state.supply[self.item(item)] -= 1
            items.receive(self.state, self.rules, seat, self.item(item))
        return self._settled()

    def learn(self, *names):
        for name in names:
            if name in self.book.ids("tiles"):
                discoveries.adopt(self.state, self.rules, TILES_AT + self.book.index("tiles", name))
            else:
                self.state.unlocked |= 1 << self.book.index("discoveries", name)
                discoveries.adopt(self.state, self.rules, NODES_AT + self.book.index("discoveries", name))
        return self

    def afflict(self, *names, seat=0):
        for name in names:
            health.move_hindrance(self.state, self.rules, self.book.index("hindrances", name), seat)
        return self._settled()

    def knock_out(self, seat):
        health.lose_hp(self.state, seat, 99)
        return self._settled()

    def card(self, name):
        """The deck and the number of a resource card."""
        row = self.book.tables["cards"][self.book.index("cards", name)]
        return row.deck, [card.tag for card in self.rules.decks[row.deck].cards].index(mix(row.tag, 0))

    def stack(self, *cards):
        for place, name in enumerate(cards):
            deck, number = self.card(name)
            self.state.piles[deck].places[number], self.state.piles[deck].depths[number] = Place.PILE, place - 100
        return self

    # Playing

    def do(self, verb, subject=0, target=0):
        """Play a move, and then every answer that is the only one."""
        if verb == Action.PASS and self.step == Step.TURN and not self.state.over:
            self.match.apply(PASS)  # It is always legal, and listing a turn's actions is slow uncompiled.
        else:
            self.match.play(action_of(verb, subject, target))
        while not self.state.over and self.step > Step.MEAL and len(legal := self.match.legal_actions()) == 1:
            self.match.apply(*legal)
        return self

    def pick(self, *subjects):
        for subject in subjects or (0,):
            self.do(Action.PICK, subject)
        return self

    def skip(self):
        return self.do(Action.PASS)

    def use(self, effect, target=0):
        return self.do(Action.USE, effect, target)

    def draw(self, *cards):
        return self.stack(*cards).do(self.card(cards[0])[0])

    def craft(self, item):
        return self.do(Action.CRAFT, self.item(item))

    def unlock(self, name):
        return self.do(Action.UNLOCK, self.book.index("discoveries", name))

    def nightfall(self, card=None):
        """End the remaining turns, and stop at the first question after them, or at the next day's first turn."""
        if card:
            self.tonight(card)
        day = self.state.day
        while not self.state.over and self.state.day == day and self.step == Step.TURN:
            self.skip()
        return self

    def next_day(self, card=None):
        """Go on to seat 1's turn tomorrow. Everybody keeps their items."""
        before = [self.gear(seat) for seat in range(4)]
        self.nightfall(card)
        while not self.state.over and (self.step == Step.EQUIP or (self.step == Step.TURN and self.seat != 0)):
            own = [item for item in self.answers() if self.book.ids("items")[item] in before[self.seat]]
            self.pick(own[0]) if own else self.skip()
            if self.step == Step.TURN and self.me.status != 0:
                break
        return self

    def rest_of_turn(self):
        """Lets the bot finish the turn in hand, and gives its moves."""
        moves, turn = [], self.state.turn
        while self.state.turn == turn and not self.state.over:
            moves.append(self.match.decide())
            self.match.apply(moves[-1])
        return [parts_of(move) for move in moves]

    def decision(self):
        return parts_of(self.match.decide())

    # Looking

    @property
    def step(self):
        return pending(self.state).step

    @property
    def seat(self):
        return self.state.to_move

    @property
    def store(self):
        return {token.label: self.state.store[token] for token in Token if self.state.store[token]}

    @property
    def hps(self):
        return self.tribe["hp"].tolist()

    @property
    def camp(self):
        return [item for item, count in zip(self.book.ids("items"), self.state.camp, strict=False) if count]

    def item(self, name):
        return self.book.index("items", name)

    def gear(self, seat=0):
        who = self.tribe[seat]
        return [self.book.ids("items")[item] for item in who.gear[: who.gear_count]]

    def hindrances(self, seat=0):
        places = zip(self.book.ids("hindrances"), self.state.hindrances, strict=False)
        return [name for name, place in places if place == seat]

    def hindrance(self, name):
        return self.book.index("hindrances", name)

    def place(self, card):
        deck, number = self.card(card)
        return self.state.piles[deck].places[number]

    def subjects(self, verb):
        return [subject for each, subject, _ in map(parts_of, self.match.legal_actions()) if each == verb]

    def answers(self):
        return self.subjects(Action.PICK)

    def can(self, verb, subject=NOTHING):
        return subject in self.subjects(verb) if subject != NOTHING else bool(self.subjects(verb))

    def may_pass(self):
        return PASS in self.match.legal_actions()

    def cost(self, action):
        return usual_cost(self.state, self.rules, 0, action)
