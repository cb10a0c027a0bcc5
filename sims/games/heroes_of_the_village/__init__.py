"""Minecraft: Heroes of the Village. Rule ids are those of docs/games/heroes-of-the-village.md."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.heroes_of_the_village import bots, checks, results, setup, state, tables, turn, words
from sims.games.heroes_of_the_village.codes import MAX_POWER, MAX_SLOTS, MAX_TILES

# The longest action is a Build: the choice of it, and then a full inventory, block by block.
_LONGEST_ACTION = 1 + MAX_SLOTS + MAX_POWER


def decision_cap(book: tables.Book) -> int:
    """More than any game can take, so that `max_turns` is what stops one (H63)."""
    return book.options.max_turns * book.options.actions_per_turn * _LONGEST_ACTION + MAX_TILES


GAME = Game(
    name="heroes-of-the-village",
    title="Minecraft: Heroes of the Village",
    about="A cooperative family game: draw blocks from a bag and finish three buildings before the Illagers arrive.",
    folder=Path(__file__).parent,
    players=range(2, 5),
    default_players=4,
    default_games=100_000,
    length_unit="turns",
    cooperative=True,
    scored=False,
    role=Role("pet", "pets", pool=lambda book: book.ids("pets") if book.options.pets else ()),
    options=tables.Options,
    tables=(tables.PETS, tables.TILES, tables.BUILDINGS, tables.MOBS, tables.DIFFICULTIES),
    check=checks.check,
    pack=state.pack,
    decision_cap=decision_cap,
    state=state.State,
    rules=state.Rules,
    bot=bots.Bot,
    result=results.Result,
    setup=setup.setup,
    legal_actions=turn.legal_actions,
    apply=turn.apply,
    choose=bots.choose,
    redraw=setup.redraw,
    report=results.report,
    words=words.words,
    audit=checks.audit,
)
