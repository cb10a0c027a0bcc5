"""What the rules must satisfy beyond single cells, and what a state must always satisfy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError
from typing import Any

from sims.core import NOTHING, Fault
from sims.games.dont_let_it_die import tables
from sims.games.dont_let_it_die.codes import (
    ANY_GEM,
    DECK_SIZE,
    DECKS,
    SEATS,
    TOKENS,
    Action,
    Event,
    Face,
    Kind,
    Status,
    Token,
)
from sims.games.dont_let_it_die.effects import NAMES, SIGNED, Effect
from sims.games.dont_let_it_die.packing import PERK_TABLES, Book, limit_of, tree_order
from sims.games.dont_let_it_die.rules.store import room
from sims.games.dont_let_it_die.state import Rules, State

_EFFECT_NAMES = {effect: name for name, effect in NAMES.items()}
_TOKEN_EVENTS = (Event.RAID, Event.GAIN, Event.TRAMPLE, Event.PROWL, Event.NEST, Event.FROST)


def _check_options(book: Book) -> Iterator[Fault]:
    options = book.options
    if options.start_fire > limit_of(options, Token.WOOD):
        yield Fault(f"must not be above the wood limit of {options.wood_limit}", column="start_fire")
    burns = len(book.rows(tables.TRACKS)[book.index("tracks", options.track)].burns)
    if burns < options.last_day - 1:
        yield Fault(
            f"needs {options.last_day - 1} burns, but tracks.{options.track}.burns has {burns}", column="last_day"
        )


def _check_effects(book: Book) -> Iterator[Fault]:
    for table in PERK_TABLES:
        rows: Any = book.tables[table]
        for row in rows:
            for effect, amount in row.effects:
                name, own = _EFFECT_NAMES[effect], table == "abilities"
                if amount < 0 and effect not in SIGNED:
                    yield Fault(f"{name} cannot have an amount below 0", table, row.id, "amount" if own else "effects")
                if effect == Effect.WIN and table != "discoveries":
                    yield Fault("only a discovery can win the game", table, row.id, "effect" if own else "effects")


def _check_characters(book: Book) -> Iterator[Fault]:
    pool = [row for row in book.rows(tables.CHARACTERS) if book.options.uses(row.set)]
    if len(pool) < SEATS:
        yield Fault(f"a tribe needs {SEATS} characters, but these rules have {len(pool)}", "characters")
    starters = Counter(row.start_item for row in pool)
    for item in book.rows(tables.ITEMS):
        if min(starters[item.id], SEATS) > item.copies:
            yield Fault(f"too few for the {starters[item.id]} who start with it", "items", item.id, "copies")
        if starters[item.id] and item.kind == Kind.BUILDING:
            yield Fault("a start item cannot be a building", "items", item.id, "kind")
        if item.tier != tables.NO_RECIPE and not item.recipe:
            yield Fault("an item that can be crafted needs at least one ingredient", "items", item.id, "recipe")


def _check_tree(book: Book) -> Iterator[Fault]:
    nodes = book.rows(tables.DISCOVERIES)
    if not any(node.wins for node in nodes):
        yield Fault("no discovery has the effect win", "discoveries")
    try:
        tree_order(book)
    except CycleError as error:
        cycle = error.args[1]
        yield Fault(f"these need each other: {', '.join(cycle[1:])}", "discoveries", cycle[0], "needs")
    most = min(sum(bool(node.needs) and not node.wins for node in nodes), len(book.rows(tables.TILES)))
    if book.options.tile_count > most:
        yield Fault(f"only {most} tiles can be placed on this tree", column="tile_counts")


def _check_cards(book: Book) -> Iterator[Fault]:
    sizes: Counter[int] = Counter()
    for card in book.rows(tables.CARDS):
        sizes[card.deck] += card.copies * book.options.uses(card.set)
        if card.kind == Face.RESOURCE and card.token == NOTHING:
            yield Fault("a resource card needs a token", "cards", card.id, "token")
        if card.kind == Face.DANGER and not card.danger:
            yield Fault("a danger card needs a danger", "cards", card.id, "danger")
    for deck in range(DECKS):
        fewest = int(deck != Action.EXPLORE or book.options.hindrance)
        if not fewest <= sizes[deck] <= DECK_SIZE:
            yield Fault(f"the {Action(deck).label} deck needs 1 to {DECK_SIZE} cards, but has {sizes[deck]}", "cards")
    eaten: set[int] = set()
    for food in book.rows(tables.FOODS):
        if food.token in eaten:
            yield Fault("another row already has this token", "foods", food.id, "token")
        eaten.add(food.token)


def _check_nights(book: Book) -> Iterator[Fault]:
    if not any(book.options.uses(night.set) for night in book.rows(tables.NIGHTS)):
        yield Fault("the night deck is empty without Hindrance", "nights")
    for night in book.rows(tables.NIGHTS):
        gems = night.token == ANY_GEM and night.event not in (Event.RAID, Event.GAIN)
        if night.event in _TOKEN_EVENTS and (night.token == NOTHING or gems):
            yield Fault(f"the event {night.event.label} needs one kind of token", "nights", night.id, "token")


def check(book: Book) -> Iterator[Fault]:
    for part in (_check_options, _check_effects, _check_characters, _check_tree, _check_cards, _check_nights):
        yield from part(book)


def audit(state: State, rules: Rules) -> Iterator[str]:
    for token in range(TOKENS):
        if state.store[token] < 0 or room(state, token) < 0:
            yield f"{Token(token).label} is outside its limits"
    held = Counter(item for who in state.tribe for item in who.gear[: who.gear_count])
    for item in range(rules.item_count):
        counts = (state.supply[item], state.camp[item], state.retired[item], held[item])
        if min(counts) < 0 or sum(counts) != rules.items[item].copies + (item == state.gifted_item):
            yield f"copies of item {item} are lost or made"
    for seat, who in enumerate(state.tribe):
        if not (0 <= who.hp <= who.max_hp and 0 <= who.stamina <= who.max_stamina):
            yield f"seat {seat + 1} has HP or stamina outside its limits"
        if (who.hp == 0) != (who.status == Status.DOWN):
            yield f"seat {seat + 1} is down with HP, or up without"
        if sum(place == seat for place in state.hindrances[: rules.hindrance_count]) != who.physical + who.mental:
            yield f"seat {seat + 1} has miscounted hindrances"
    if state.spare_traps + sum(int(pile.trapped) for pile in state.piles) > rules.trap_limit:
        yield "there are too many traps"
