"""Final scoring."""

from sims.core import (
    jit,
    total,
)
from sims.games.brew.params import Rules
from sims.games.brew.state import Player


@jit
def creature_points(player: Player, rules: Rules) -> int:
    """B54."""
    return player.settled * rules.settled_creature_vp + (total(player.creatures) - player.settled) * rules.creature_vp


@jit
def leftover_points(player: Player, rules: Rules) -> int:
    return total(player.stock) // rules.leftovers_per_vp


@jit
def score_of(player: Player, rules: Rules) -> int:
    """B72."""
    cards = player.forest_vp + player.potion_vp + creature_points(player, rules)
    return cards + player.tokens + leftover_points(player, rules)
