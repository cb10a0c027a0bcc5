"""The Build action."""

from sims.core import Moves, action_of, jit, offer, tell, total
from sims.games.heroes_of_the_village.constants import CARDS, KEEPABLE, MATERIALS, Action, Block, Phase, TurnAction
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import obtainable, will_refill
from sims.games.heroes_of_the_village.rules.illagers import retreat
from sims.games.heroes_of_the_village.state import Card, State


@jit
def open_spaces(state: State, material: int) -> int:
    """On all three cards."""
    spaces = 0
    for card in range(CARDS):
        spaces += state.cards[card].open[material]
    return spaces


@jit
def can_fill(state: State, first: int, last: int, refilled: bool) -> bool:
    """Whether every block still to be had would fill the cards from `first` to `last`."""
    spare = 0
    for colour in range(KEEPABLE):
        stock = obtainable(state, colour, refilled)
        for seat in range(state.player_count):
            stock += state.players[seat].held[colour]
        if colour == Block.REDSTONE:
            spare += stock
        else:
            for card in range(first, last + 1):
                stock -= state.cards[card].open[colour]
            spare += min(0, stock)
    return spare >= 0


@jit
def out_of_blocks(state: State, rules: Rules) -> bool:
    """H48: whether too few blocks are left for all the cards, or for any one that would refill the supply."""
    if not can_fill(state, 0, CARDS - 1, will_refill(state, rules)):
        return True
    for card in range(CARDS):
        if total(state.cards[card].open) > 0 and can_fill(state, card, card, False):
            return False
    return state.buildings_finished < CARDS


@jit
def offer_spaces(state: State, moves: Moves) -> None:
    """H43, H44, H45."""
    held = state.players[state.to_move].held
    for card in range(CARDS):
        for material in range(MATERIALS):
            if state.cards[card].open[material] > 0:
                if held[material] > 0:
                    offer(moves, action_of(Action.PLACE, card, material))
                if held[Block.REDSTONE] > 0:
                    offer(moves, action_of(Action.PLACE_REDSTONE, card, material))


@jit
def end_build(state: State) -> None:
    """H16."""
    if state.steps == 0:
        tell("{seat} passes.", state.to_move)
        state.tally.actions[TurnAction.PASS] += 1
    state.phase = Phase.ACTION


@jit
def go_on_building(state: State) -> None:
    """H45: the action lasts while the mover has a block that fits."""
    held = state.players[state.to_move].held
    state.phase = Phase.BUILD
    for material in range(MATERIALS):
        if held[material] + held[Block.REDSTONE] > 0 and open_spaces(state, material) > 0:
            return
    end_build(state)


@jit
def finish_building(state: State, rules: Rules, card: Card) -> None:
    """H45, H46, H61, H62."""
    tell("Building {buildings} is finished.", card.building)
    state.buildings_finished += 1
    if state.buildings_finished == CARDS:
        tell("The team wins, with the Illagers on space {n}.", state.illagers)
        state.over = True
        return
    if rules.blocks_return:
        tell("Its blocks return to the supply.")
        for colour in range(KEEPABLE):
            state.supply[colour] += card.placed[colour]
            card.placed[colour] = 0
    if rules.building_pushback:
        retreat(state)


@jit
def place(state: State, rules: Rules, card: Card, material: int, colour: int) -> None:
    """H43, H44: put a block of `colour` on a space for `material`."""
    player = state.players[state.to_move]
    if state.steps == 0:
        tell("{seat} builds.", state.to_move)
        state.tally.actions[TurnAction.BUILD] += 1
    if colour == Block.REDSTONE:
        tell("Redstone goes on {buildings}, in place of {block}.", card.building, material)
        state.tally.redstone_built += 1
    else:
        tell("{block} goes on {buildings}.", colour, card.building)
    state.steps += 1
    player.held[colour] -= 1
    player.blocks_built += 1
    card.open[material] -= 1
    card.placed[colour] += 1
    if total(card.open) == 0:
        finish_building(state, rules, card)
    go_on_building(state)
