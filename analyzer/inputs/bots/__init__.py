"""Bots: `NAME` or `NAME:key=value,key=value`, over the strategies of a `bots.toml` and the core's kinds of bot."""

from analyzer.inputs.bots.bot import Bot, bot_records
from analyzer.inputs.bots.entries import (
    DIALS,
    KIND,
    MCTS,
    MOST_WEIGHT,
    RESTRICTIONS,
    SEARCH,
    SKILL,
    dials_of,
    kind_of,
    read_action_kinds,
    read_entry,
    read_weight,
)
from analyzer.inputs.bots.parsing import parse_bot, settings_of
from analyzer.inputs.bots.strategies import (
    BUILT_IN_BOTS,
    CASUAL,
    EXPERT,
    Strategies,
    is_aimless,
    is_built_in,
    named_strategies,
    own_bots_file,
    shipped_bots,
    strategies_of,
)

__all__ = [
    "BUILT_IN_BOTS", "CASUAL", "DIALS", "EXPERT", "KIND", "MCTS", "MOST_WEIGHT", "RESTRICTIONS", "SEARCH", "SKILL",
    "Bot", "Strategies", "bot_records", "dials_of", "is_aimless", "is_built_in", "kind_of", "named_strategies",
    "own_bots_file", "parse_bot", "read_action_kinds", "read_entry", "read_weight", "settings_of", "shipped_bots",
    "strategies_of",
]  # fmt: skip
