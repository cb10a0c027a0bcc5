"""The placeholders of the narration."""

from __future__ import annotations

from sims.core import Words, mix
from sims.games.dont_let_it_die import schema
from sims.games.dont_let_it_die.constants import PERK_TABLES, SEATS, Action, Loss, Status
from sims.games.dont_let_it_die.schema import Book
from sims.games.dont_let_it_die.state import State
from sims.games.dont_let_it_die.wording import card_effect, token_name

_LOSSES = {Loss.FIRE: "the fire is out", Loss.ALL_DOWN: "everybody is down", Loss.TIME: "time has run out"}


def _card(book: Book, tag: int) -> str:
    row = next(row for row in book.rows(schema.CARDS) for copy in range(row.copies) if mix(row.tag, copy) == tag)
    return card_effect(book, row)


def _name(state: State, book: Book, seat: int) -> str:
    return book.tables["characters"][state.tribe[seat].character].label


def _perk(book: Book, perk: int) -> str:
    table, start = max((entry for entry in PERK_TABLES.items() if entry[1] <= perk), key=lambda entry: entry[1])
    label = book.tables[table][perk - start].label
    return f'The ability "{label}"' if table == "abilities" else label


def _member(state: State, book: Book, seat: int) -> str:
    who = state.tribe[seat]
    details = ["down" if who.status == Status.DOWN else f"{who.hp}/{who.max_hp} HP"]
    details += [book.tables["items"][item].label for item in who.gear[: who.gear_count]]
    details += [row.label for row, at in zip(book.tables["hindrances"], state.hindrances, strict=False) if at == seat]
    return f"{_name(state, book, seat)} ({', '.join(details)})"


def _position(state: State, book: Book) -> str:
    tribe = ", ".join(_member(state, book, (state.first + place) % SEATS) for place in range(SEATS))
    store = ", ".join(f"{count} {token_name(token)}" for token, count in enumerate(state.store) if count)
    return f"{tribe}. Fire: {state.fire} wood. Store: {store or 'empty'}."


def words(state: State, book: Book) -> Words:
    return {
        "who": lambda seat: _name(state, book, seat),
        "position": lambda _unused: _position(state, book),
        "perk": lambda perk: _perk(book, perk),
        "card": lambda tag: _card(book, tag),
        "token": token_name,
        "action": lambda action: Action(action).label.title(),
        "loss": lambda cause: _LOSSES[Loss(cause)],
        "excess": lambda lost: f" ({lost} more would pass the limit)" if lost else "",
        "gains": lambda change: "gains" if change > 0 else "sheds",
        "turn": lambda evening: "evening" if evening else "turn",
    }
