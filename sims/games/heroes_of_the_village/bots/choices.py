"""Picks the legal move that is worth most. Stopping an action is worth nothing."""

from sims.core import Moves, jit, parts_of
from sims.games.heroes_of_the_village.bots.building import RANK, build_value, card_value, redstone_value
from sims.games.heroes_of_the_village.bots.exploring import explore_value, value_sites, value_tiles
from sims.games.heroes_of_the_village.bots.gathering import (
    collect_value,
    keep_value,
    mobs_in_play,
    reward_value,
    rolls_value,
)
from sims.games.heroes_of_the_village.bots.odds import drift
from sims.games.heroes_of_the_village.bots.outlook import count_specialists, survey
from sims.games.heroes_of_the_village.bots.records import Bot
from sims.games.heroes_of_the_village.codes import Block, Move, Phase
from sims.games.heroes_of_the_village.fight import fresh_advance_shield
from sims.games.heroes_of_the_village.state import Rules, State


@jit
def look_round(state: State, rules: Rules, bot: Bot) -> None:
    """Work out as much of the outlook as this phase's moves depend on."""
    if state.phase == Phase.BUILD and state.players[state.to_move].held[Block.REDSTONE] == 0:
        return
    survey(state, rules, bot)
    if state.phase == Phase.BUILD or state.phase == Phase.HAUL or state.phase == Phase.REWARD:
        return
    count_specialists(state, bot.outlook)
    bot.outlook.drift = drift(rules)
    value_sites(state, bot)
    if mobs_in_play(state) > 0:
        bot.outlook.reward = reward_value(state, bot.outlook)
    if state.phase != Phase.FIGHT:
        value_tiles(state, rules, bot)


@jit
def action_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """One of a turn's actions, or a free lay before it."""
    weights, view = bot.weights, bot.outlook
    move, first, second = parts_of(action)
    if move == Move.EXPLORE:
        return explore_value(state, bot, first)
    if move == Move.COLLECT:
        return collect_value(state, bot, first)
    if move == Move.FIGHT:
        shield = fresh_advance_shield(state, rules)
        leaning = weights.fight + weights.fight_drift * view.drift
        return leaning + rolls_value(state, rules, bot, first, second, shield, rules.fight_rolls)
    if move == Move.BUILD:
        wins = view.covered and view.wait == 0
        return 2 * RANK if wins else build_value(state, rules, bot)
    value = view.tiles[first] + weights.free_tile
    return RANK + value if value > 0 else -RANK


@jit
def step_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """A move within an action."""
    move, first, second = parts_of(action)
    if move == Move.KEEP:
        return keep_value(state, rules, bot, first)
    if move == Move.PLACE:
        return 3 * RANK + card_value(state, state.cards[first])
    if move == Move.PLACE_REDSTONE:
        return redstone_value(state, bot, state.cards[first], second)
    if move == Move.ROLL:
        return rolls_value(state, rules, bot, state.site, state.mob, state.advance_shield, 1)
    if move == Move.EXPLORE:
        return bot.outlook.tiles[first] + bot.weights.free_tile
    return 0.0


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    look_round(state, rules, bot)
    best, best_value = moves.actions[0], -2 * RANK
    for index in range(moves.count):
        action = moves.actions[index]
        if state.phase == Phase.ACTION:
            value = action_value(state, rules, bot, action)
        else:
            value = step_value(state, rules, bot, action)
        if value > best_value:
            best, best_value = action, value
    return best
