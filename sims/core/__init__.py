"""What a game is written with. See docs/writing-a-game.md."""

from sims.core.cells import Choice, Many, Parts, Ref, Switch, Text, Whole
from sims.core.chance import NOTHING, Stream, below, fraction, luck, mix, next_key, pick_weighted, top_card
from sims.core.components import (
    CardRow,
    action_of,
    add_card,
    draw_card,
    draw_from_bag,
    move_cards,
    parts_of,
    pay_cost,
    remove_card,
    shortfall,
    total,
)
from sims.core.game import Game, Role, TableTexts
from sims.core.jit import Code, jit, jit_with
from sims.core.play import MAX_MOVES, MAX_PLAYERS, MAX_SEATS, NOBODY, BaseBot, BaseState, Moves, Seating, offer
from sims.core.policy import NEVER, best_move, best_rival, lead_of
from sims.core.records import Array, Record, new
from sims.core.results import (
    ABSENT,
    WHOLE_WIN,
    BaseResult,
    Metric,
    Standings,
    Usage,
    Use,
    award_highest,
    award_lowest,
    award_nobody,
    award_team,
)
from sims.core.rulebook import BaseOptions, BaseRules, Fault, Row, RuleBook, Table, Worth
from sims.core.scratch import clear, copy_of, floats, ints, overwrite
from sims.core.secrets import Hidden, HiddenPlaces, Private
from sims.core.sides import Sides, award_side
from sims.core.simultaneous import Simultaneous
from sims.core.telling import Words, tell

__all__ = [
    "ABSENT", "MAX_MOVES", "MAX_PLAYERS", "MAX_SEATS", "NEVER", "NOBODY", "NOTHING", "WHOLE_WIN", "Array", "BaseBot",
    "BaseOptions", "BaseResult", "BaseRules", "BaseState", "CardRow", "Choice", "Code", "Fault", "Game", "Hidden",
    "HiddenPlaces", "Many", "Metric", "Moves", "Parts", "Private", "Record", "Ref", "Role", "Row", "RuleBook",
    "Seating", "Sides", "Simultaneous", "Standings", "Stream", "Switch", "Table", "TableTexts", "Text", "Usage",
    "Use", "Whole", "Words", "Worth", "action_of", "add_card", "award_highest", "award_lowest", "award_nobody",
    "award_side", "award_team", "below", "best_move", "best_rival", "clear", "copy_of", "draw_card", "draw_from_bag",
    "floats", "fraction", "ints", "jit", "jit_with", "lead_of", "luck", "mix", "move_cards", "new", "next_key", "offer",
    "overwrite", "parts_of", "pay_cost", "pick_weighted", "remove_card", "shortfall", "tell", "top_card", "total",
]  # fmt: skip
