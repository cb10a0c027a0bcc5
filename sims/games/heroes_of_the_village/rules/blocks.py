"""The bag and the inventories."""

from sims.core import NOTHING, draw_from_bag, jit, luck, mix, tell, total
from sims.games.heroes_of_the_village.constants import CARDS, COLOURS, MATERIALS, Block, Luck, Power
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.state import Player, State


@jit
def room_for(player: Player, rules: Rules, colour: int) -> int:
    """H31, H32, H59: how many more blocks of this colour fit. Redstone fits any slot, and makes way for others."""
    extra = player.powers[Power.EXTRA_SLOTS]
    empty = rules.slots + extra - total(player.held)
    if colour == Block.REDSTONE or rules.general_slots == rules.slots:
        return empty
    fitting = rules.general_slots + extra + max(0, rules.typed_slots[colour] - player.held[colour])
    for material in range(MATERIALS):
        fitting -= max(0, player.held[material] - rules.typed_slots[material])
    return min(empty, fitting)


@jit
def will_refill(state: State, rules: Rules) -> bool:
    """H45: whether a finished building can still give its blocks back to the supply before the game ends."""
    return rules.blocks_return and state.buildings_finished < CARDS - 1


@jit
def obtainable(state: State, colour: int, refilled: bool) -> int:
    """Blocks that belong in the bag, or that tiles can bring there, from the supply as it is or `refilled`."""
    from_tiles = state.pictured[colour] if refilled else min(state.supply[colour], state.pictured[colour])
    return state.bag[colour] + state.drawn[colour] + from_tiles


@jit
def draw_blocks(state: State, rules: Rules) -> None:
    """H17."""
    key = luck(state.chance, Luck.BAG, state.turn, state.actions_left)
    for block in range(rules.blocks_drawn):
        colour = draw_from_bag(mix(key, block), state.bag)
        if colour != NOTHING:
            state.drawn[colour] += 1


@jit
def can_take(state: State, rules: Rules, colour: int) -> bool:
    """Whether a block of this colour was drawn, and fits the mover's inventory."""
    return state.drawn[colour] > 0 and room_for(state.players[state.to_move], rules, colour) > 0


@jit
def take(state: State, rules: Rules, colour: int) -> None:
    """Action a drawn block to the mover's inventory."""
    player = state.players[state.to_move]
    tell("{seat} keeps {block}.", state.to_move, colour)
    if room_for(player, rules, colour) <= player.powers[Power.EXTRA_SLOTS]:
        tell("It fits thanks to the {pets}.", player.pet)
        player.power_uses[Power.EXTRA_SLOTS] += 1
    state.drawn[colour] -= 1
    player.held[colour] += 1


@jit
def return_drawn(state: State) -> None:
    """H28, H41."""
    for colour in range(COLOURS):
        state.bag[colour] += state.drawn[colour]
        state.drawn[colour] = 0
