"""What a state must satisfy in play."""

from collections.abc import Iterator

from sims.games.heroes_of_the_village.constants import MATERIALS, Block
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import room_for
from sims.games.heroes_of_the_village.state import State


def audit(state: State, rules: Rules) -> Iterator[str]:
    """H2, H31: every block, mob and tile is in one place, and no inventory overflows."""
    for colour in Block:
        piles = [state.supply[colour], state.bag[colour], state.drawn[colour]]
        if colour == Block.DARKNESS:
            piles.extend(state.path)
        else:
            piles += [player.held[colour] for player in state.players] + [card.placed[colour] for card in state.cards]
        if min(piles) < 0 or sum(piles) != rules.blocks[colour]:
            yield f"the {colour.label} blocks do not add up"
    for value, tokens in enumerate(rules.mobs):
        if state.mob_pile[value] + state.beaten[value] + sum(mobs[value] for mobs in state.mobs) != tokens:
            yield f"the mobs of value {value} do not add up"
    if sorted(state.stacked[: rules.tile_count]) != list(range(rules.tile_count)):
        yield "a tile is missing from the stacks"
    for material in range(MATERIALS):
        laid = sum(state.laid[tile] and rules.tiles[tile].site == material for tile in range(rules.tile_count))
        if state.free_sites[material] + sum(state.mobs[material]) != laid + rules.start_sites:
            yield f"the sites for {Block(material).label} do not add up"
        if any(room_for(player, rules, material) < 0 for player in state.players):
            yield "an inventory overflows"
