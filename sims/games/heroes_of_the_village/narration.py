"""The placeholders of this game's narration."""

from collections.abc import Iterable

from sims.core import Words
from sims.games.heroes_of_the_village import wording
from sims.games.heroes_of_the_village.constants import MATERIALS, Block, Face, Pile
from sims.games.heroes_of_the_village.rules.building import open_spaces
from sims.games.heroes_of_the_village.schema import BUILDINGS, TILES, Book
from sims.games.heroes_of_the_village.state import State


def words(state: State, book: Book) -> Words:
    piles: dict[int, Iterable[int]] = {
        Pile.BAG: state.bag,
        Pile.DRAWN: state.drawn,
        Pile.INVENTORY: state.players[state.to_move].held,
        Pile.OPEN_SPACES: (open_spaces(state, material) for material in range(MATERIALS)),
    }
    return {
        "block": lambda colour: Block(colour).label,
        "blocks": lambda pile: wording.blocks(piles[pile]),
        "back": lambda tile: wording.blocks(book.rows(TILES)[tile].back),
        "cost": lambda building: wording.blocks(book.rows(BUILDINGS)[building].cost),
        "site": wording.site,
        "face": lambda face: str(face) if face > 0 else Face(face).label,
    }
