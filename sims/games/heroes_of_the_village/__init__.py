"""Minecraft: Heroes of the Village: finish three buildings together before the Illagers arrive."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.heroes_of_the_village.bot.lookahead import clock, evaluate
from sims.games.heroes_of_the_village.bot.memory import Bot
from sims.games.heroes_of_the_village.bot.policy import choose
from sims.games.heroes_of_the_village.constants import Kind, Luck
from sims.games.heroes_of_the_village.invariants import audit
from sims.games.heroes_of_the_village.narration import words
from sims.games.heroes_of_the_village.params import Rules, decision_cap, pack
from sims.games.heroes_of_the_village.results import Result, report
from sims.games.heroes_of_the_village.rules.flow import apply, kind_of, legal_actions
from sims.games.heroes_of_the_village.rules.setup import redraw, setup
from sims.games.heroes_of_the_village.schema import BUILDINGS, DIFFICULTIES, MOBS, PETS, TILES, Options, check
from sims.games.heroes_of_the_village.state import State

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
    action_kinds={
        Kind.EXPLORE: "explore",
        Kind.COLLECT: "collect blocks",
        Kind.FIGHT: "fight a mob",
        Kind.BUILD: "build",
        Kind.ROLL_AGAIN: "roll again in a fight",
        Kind.TAKE_REWARD: "take a material as a fight's reward",
        Kind.KEEP_REDSTONE: "keep redstone",
    },
    luck_sources={
        "the buildings": [Luck.BUILDINGS],
        "the tiles": [Luck.TILES],
        "the bag": [Luck.BAG],
        "the mobs": [Luck.MOBS],
        "the fight die": [Luck.FIGHT_DIE],
        "the white die": [Luck.WHITE_DIE],
    },
    options=Options,
    tables=(PETS, TILES, BUILDINGS, MOBS, DIFFICULTIES),
    check=check,
    pack=pack,
    decision_cap=decision_cap,
    state=State,
    rules=Rules,
    bot=Bot,
    result=Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    evaluate=evaluate,
    clock=clock,
    kind_of=kind_of,
    redraw=redraw,
    report=report,
    words=words,
    audit=audit,
)
