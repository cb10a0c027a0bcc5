"""The Collect action, and the mobs that it brings."""

from sims.core import Moves, action_of, draw_from_bag, jit, luck, offer, tell, total
from sims.games.heroes_of_the_village.constants import (
    KEEPABLE,
    MATERIALS,
    MOB_VALUES,
    Action,
    Block,
    Luck,
    Phase,
    Pile,
    Power,
    TurnAction,
)
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import can_take, draw_blocks, return_drawn, take
from sims.games.heroes_of_the_village.state import State


@jit
def offer_sites(state: State, moves: Moves) -> None:
    """H14, H25, H27."""
    for site in range(MATERIALS):
        if state.free_sites[site] > 0:
            offer(moves, action_of(Action.COLLECT, site, 0))


@jit
def is_off_site(state: State, colour: int) -> bool:
    return colour != state.site and colour != Block.REDSTONE


@jit
def may_keep(state: State, rules: Rules, colour: int) -> bool:
    """H26, H56."""
    return (state.off_site_keeps > 0 or not is_off_site(state, colour)) and can_take(state, rules, colour)


@jit
def offer_keeps(state: State, rules: Rules, moves: Moves) -> None:
    """H29."""
    for colour in range(KEEPABLE):
        if may_keep(state, rules, colour):
            offer(moves, action_of(Action.KEEP, colour, 0))


@jit
def place_mob(state: State) -> None:
    """H27, H35."""
    if total(state.mob_pile) == 0:
        if total(state.beaten) == 0:
            tell("All mobs are in play, so none appears.")
            return
        tell("The beaten mobs are shuffled into a new pile.")
        for value in range(MOB_VALUES):
            state.mob_pile[value] = state.beaten[value]
            state.beaten[value] = 0
    value = draw_from_bag(luck(state.chance, Luck.MOBS, state.tally.mobs, 0), state.mob_pile)
    tell("A mob of value {n} appears there.", value)
    state.mobs[state.site][value] += 1
    state.free_sites[state.site] -= 1
    state.tally.mobs += 1


@jit
def end_collect(state: State) -> None:
    """H27, H28, H55, H60."""
    player = state.players[state.to_move]
    if state.steps == 0:
        tell("{seat} keeps nothing.", state.to_move)
        state.tally.empty_collects += 1
    darkness = state.drawn[Block.DARKNESS]
    if darkness > state.darkness_shield:
        place_mob(state)
    elif darkness > 0:
        tell("The {pets} keeps the mob away.", player.pet)
        player.power_uses[Power.DARKNESS_IGNORED] += 1
    state.darkness_shield = max(0, state.darkness_shield - darkness)
    return_drawn(state)
    state.phase = Phase.ACTION


@jit
def end_collect_if_done(state: State, rules: Rules) -> None:
    for colour in range(KEEPABLE):
        if may_keep(state, rules, colour):
            return
    end_collect(state)


@jit
def collect(state: State, rules: Rules, site: int) -> None:
    """H25."""
    state.tally.actions[TurnAction.COLLECT] += 1
    state.phase = Phase.COLLECT
    state.site = site
    state.off_site_keeps = state.players[state.to_move].powers[Power.OFF_SITE_KEEPS]
    draw_blocks(state, rules)
    tell("{seat} collects at {site}, and draws {blocks}.", state.to_move, site, Pile.DRAWN)
    end_collect_if_done(state, rules)


@jit
def keep_collected(state: State, rules: Rules, colour: int) -> None:
    """H26, H56."""
    player = state.players[state.to_move]
    take(state, rules, colour)
    state.steps += 1
    if is_off_site(state, colour):
        tell("The {pets} allows that material here.", player.pet)
        state.off_site_keeps -= 1
        player.power_uses[Power.OFF_SITE_KEEPS] += 1
    end_collect_if_done(state, rules)
