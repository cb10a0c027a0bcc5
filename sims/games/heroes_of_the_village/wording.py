"""What each row of a table does and costs, in words made from its cells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sims.games.heroes_of_the_village.constants import Block, Power, Site

if TYPE_CHECKING:
    from sims.games.heroes_of_the_village.schema import Book, BuildingRow, PetRow, TileRow

_POWERS = {
    Power.FIGHT_BONUS: "adds {n} to each number rolled in a fight",
    Power.DARKNESS_IGNORED: "ignores {n} darkness block{s} a turn",
    Power.OFF_SITE_KEEPS: "may keep {n} block{s} of another material when collecting",
    Power.ADVANCES_IGNORED: "ignores {n} advance{s} of the Illagers in a fight",
    Power.EXTRA_TILES: "may lay {n} more tile{s} when exploring",
    Power.EXTRA_SLOTS: "carries {n} more block{s}",
}


def blocks(counts: Iterable[int]) -> str:
    return ", ".join(f"{count} {Block(colour).label}" for colour, count in enumerate(counts) if count) or "nothing"


def site(kind: int) -> str:
    return "no site" if kind == Site.NONE else f"a {Site(kind).label}"


def pet_effect(_book: Book, pet: PetRow) -> str:
    amounts = {power: getattr(pet, power.label) for power in Power}
    parts = [_POWERS[power].format(n=n, s="" if n == 1 else "s") for power, n in amounts.items() if n]
    text = "; ".join(parts) or "no power"
    return text[0].upper() + text[1:]


def tile_effect(_book: Book, tile: TileRow) -> str:
    return f"Puts {blocks(tile.back)} into the bag, and has {site(tile.site)}"


def building_price(_book: Book, building: BuildingRow) -> str:
    return blocks(building.cost)
