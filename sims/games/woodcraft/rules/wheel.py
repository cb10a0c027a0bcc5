"""The action wheel, and the solo opponent that turns it."""

from sims.core import below, jit, luck, tell
from sims.games.woodcraft.constants import (
    ACTION_TILES,
    MARKET,
    QUADRANTS,
    Deck,
    Gain,
    Luck,
    Place,
    Source,
    WheelAction,
    has,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.cards import draw, refill_market, replace_oldest
from sims.games.woodcraft.rules.rewards import add_pending, award
from sims.games.woodcraft.state import State


@jit
def set_up_wheel(state: State) -> None:
    """W23, W24."""
    for tile in range(ACTION_TILES):
        other = below(luck(state.chance, Luck.WHEEL, 0, tile), tile + 1)
        state.slots[tile] = state.slots[other]
        state.slots[other] = tile
    state.arrow = 1


@jit
def movable_tiles(state: State) -> int:
    """W27, W28: a mask. No tile crosses the arrow while the quadrant beyond it holds one."""
    behind, blocked = 0, False
    for tile in range(ACTION_TILES):
        behind |= int(state.quadrants[tile] < state.arrow) << tile
        blocked |= state.quadrants[tile] == state.arrow - (QUADRANTS - 1)
    return behind if blocked else (1 << ACTION_TILES) - 1


@jit
def advance_tile(state: State, tile: int) -> None:
    """W25, W26, W27."""
    quadrant, slot = state.quadrants[tile] + 1, 0
    for other in range(ACTION_TILES):
        if state.quadrants[other] == quadrant:
            slot = max(slot, state.slots[other] + 1)
    state.quadrants[tile], state.slots[tile] = quadrant, slot
    if quadrant > state.arrow:
        state.arrow = quadrant
        tell("The tile crosses the arrow, and the saw turns.")


@jit
def move_tile(state: State, rules: Rules, tile: int) -> None:
    """W29, W30, W31: the rim's bonus and then the saw's, both from where the tile stood."""
    quadrant, slot = state.quadrants[tile], state.slots[tile]
    lag = state.arrow - quadrant
    tell(
        "{seat} moves {action} from slot {n} of quadrant {n}, {n} back from the arrow.",
        state.to_move,
        tile,
        slot,
        quadrant % QUADRANTS,
        lag,
    )
    if rules.saw[lag][1].count:
        add_pending(state, Gain.SAW_BONUS, lag, Source.WHEEL)
    else:
        award(state, rules.saw[lag][0], Source.WHEEL)
    if quadrant > 0:
        award(state, rules.rim[quadrant % QUADRANTS][slot], Source.WHEEL)
    advance_tile(state, tile)


@jit
def hindmost_tile(state: State) -> int:
    last = 0
    for tile in range(1, ACTION_TILES):
        if (state.quadrants[tile], state.slots[tile]) < (state.quadrants[last], state.slots[last]):
            last = tile
    return last


@jit
def reroll_dearest(state: State, rules: Rules) -> None:
    dearest = 0
    for slot in range(1, MARKET):
        if rules.buy_prices[state.market[slot]] >= rules.buy_prices[state.market[dearest]]:
            dearest = slot
    tell("The opponent rerolls the {die}.", state.market[dearest])
    state.market[dearest] = 0
    refill_market(state)


@jit
def play_opponent(state: State, rules: Rules) -> None:
    """W91, W92."""
    tile = rules.solo_tiles[draw(state, state.solo, rules.solo_cards, Deck.EARLY, Place.DISCARD)]
    if not has(movable_tiles(state), tile):
        tell("The opponent's card shows {action}, which is stuck.", tile)
        tile = hindmost_tile(state)
    tell("The opponent moves {action}.", tile)
    advance_tile(state, tile)
    if tile == WheelAction.ORDERS:
        replace_oldest(state, state.orders, rules.order_cards, 1)
    elif tile == WheelAction.HELPER:
        replace_oldest(state, state.helpers, rules.helper_cards, 1)
    elif tile == WheelAction.LUMBER:
        reroll_dearest(state, rules)
