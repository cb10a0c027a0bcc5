"""The Fight action, and its reward."""

from sims.core import Moves, action_of, below, jit, luck, mix, offer, tell
from sims.games.heroes_of_the_village.constants import (
    FACES,
    KEEPABLE,
    MATERIALS,
    MOB_VALUES,
    Action,
    Face,
    Luck,
    Phase,
    Pile,
    Power,
    TurnAction,
)
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import can_take, draw_blocks, return_drawn, take
from sims.games.heroes_of_the_village.rules.illagers import advance, retreat
from sims.games.heroes_of_the_village.state import State


@jit
def offer_mobs(state: State, moves: Moves) -> None:
    """H14, H40."""
    for site in range(MATERIALS):
        for value in range(1, MOB_VALUES):
            if state.mobs[site][value] > 0:
                offer(moves, action_of(Action.FIGHT, site, value))


@jit
def offer_reward(state: State, rules: Rules, moves: Moves) -> None:
    """H41, H42."""
    for colour in range(KEEPABLE):
        if can_take(state, rules, colour):
            offer(moves, action_of(Action.KEEP, colour, 0))


@jit
def beats(face: int, bonus: int, mob: int) -> bool:
    """H36, H40, H54, H60."""
    return face > 0 and face + bonus >= mob


@jit
def decline_reward(state: State) -> None:
    tell("{seat} keeps nothing.", state.to_move)
    return_drawn(state)
    state.phase = Phase.ACTION


@jit
def keep_reward(state: State, rules: Rules, colour: int) -> None:
    """H41."""
    take(state, rules, colour)
    return_drawn(state)
    state.phase = Phase.ACTION


@jit
def win_fight(state: State, rules: Rules) -> None:
    """H35, H36, H41, H42."""
    state.mobs[state.site][state.mob] -= 1
    state.beaten[state.mob] += 1
    state.free_sites[state.site] += 1
    state.tally.mobs_beaten += 1
    draw_blocks(state, rules)
    tell("The mob is beaten. The reward is one block out of {blocks}.", Pile.DRAWN)
    state.phase = Phase.REWARD
    for colour in range(KEEPABLE):
        if can_take(state, rules, colour):
            return
    decline_reward(state)


@jit
def obey_symbol(state: State, face: int) -> None:
    """H37, H57."""
    player = state.players[state.to_move]
    if face == Face.RETREAT:
        state.tally.fight_retreats += 1
        retreat(state)
    elif face == Face.ADVANCE and state.advance_shield > 0:
        tell("The {pets} cancels it.", player.pet)
        state.advance_shield -= 1
        player.power_uses[Power.ADVANCES_IGNORED] += 1
    elif face == Face.ADVANCE:
        state.tally.fight_advances += 1
        advance(state)


@jit
def roll(state: State, rules: Rules) -> None:
    """H36 to H40."""
    player = state.players[state.to_move]
    key = luck(state.chance, Luck.FIGHT_DIE, state.turn, state.actions_left)
    face = rules.fight_die[below(mix(key, state.steps), FACES)]
    state.steps += 1
    tell("Roll {n}: {face}.", state.steps, face)
    if beats(face, player.powers[Power.FIGHT_BONUS], state.mob):
        if face < state.mob:
            tell("The {pets} adds {n}.", player.pet, player.powers[Power.FIGHT_BONUS])
            player.power_uses[Power.FIGHT_BONUS] += 1
        win_fight(state, rules)
        return
    obey_symbol(state, face)
    if state.steps == rules.fight_rolls and not state.over:
        tell("The mob stays.")
        state.phase = Phase.ACTION


@jit
def fresh_advance_shield(state: State, rules: Rules) -> int:
    """H60: the advances that the mover would ignore in a new fight."""
    if rules.panda_each_fight:
        return state.players[state.to_move].powers[Power.ADVANCES_IGNORED]
    return state.advance_shield


@jit
def fight(state: State, rules: Rules, site: int, mob: int) -> None:
    """H40: the first roll is forced."""
    tell("{seat} fights the mob of value {n} at {site}.", state.to_move, mob, site)
    state.tally.actions[TurnAction.FIGHT] += 1
    state.phase = Phase.FIGHT
    state.site, state.mob = site, mob
    state.advance_shield = fresh_advance_shield(state, rules)
    roll(state, rules)


@jit
def break_off(state: State) -> None:
    """H40."""
    tell("{seat} rolls no more.", state.to_move)
    state.phase = Phase.ACTION
