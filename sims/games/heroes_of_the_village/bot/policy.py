"""Picks the legal move that is worth most. Stopping an action is worth nothing."""

from sims.core import NEVER, Moves, best_move, jit, parts_of
from sims.games.heroes_of_the_village.bot.blocks import keep_value
from sims.games.heroes_of_the_village.bot.building import (
    PRIORITY,
    build_value,
    can_finish,
    can_finish_any,
    card_value,
    redstone_value,
)
from sims.games.heroes_of_the_village.bot.collecting import collect_value
from sims.games.heroes_of_the_village.bot.evaluation import assess, count_specialists
from sims.games.heroes_of_the_village.bot.exploring import explore_value, value_sites, value_tiles
from sims.games.heroes_of_the_village.bot.fighting import mobs_in_play, reward_value, rolls_value
from sims.games.heroes_of_the_village.bot.memory import Bot
from sims.games.heroes_of_the_village.bot.odds import drift
from sims.games.heroes_of_the_village.constants import FACES, Action, Block, Face, Phase
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.building import out_of_blocks
from sims.games.heroes_of_the_village.rules.fighting import fresh_advance_shield
from sims.games.heroes_of_the_village.state import State


@jit
def assess_for_phase(state: State, rules: Rules, bot: Bot) -> None:
    """Work out as much of the evaluation as this phase's moves depend on."""
    if state.phase == Phase.BUILD and state.players[state.to_move].held[Block.REDSTONE] == 0:
        return
    assess(state, rules, bot)
    if state.phase == Phase.BUILD or state.phase == Phase.COLLECT or state.phase == Phase.REWARD:
        return
    count_specialists(state, bot.evaluation)
    bot.evaluation.drift = drift(rules)
    value_sites(state, bot)
    if mobs_in_play(state) > 0:
        bot.evaluation.reward = reward_value(state, bot.evaluation)
        bot.evaluation.unwinnable = out_of_blocks(state, rules)
    if state.phase != Phase.FIGHT:
        value_tiles(state, rules, bot)


@jit
def action_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """One of a turn's actions, or a free lay before it."""
    weights, position = bot.weights, bot.evaluation
    kind, first, second = parts_of(action)
    if kind == Action.EXPLORE:
        return explore_value(state, bot, first)
    if kind == Action.COLLECT:
        return collect_value(state, bot, first)
    if kind == Action.FIGHT:
        shield = fresh_advance_shield(state, rules)
        leaning = weights.fight + weights.fight_drift * position.drift
        return leaning + rolls_value(state, rules, bot, first, second, shield, rules.fight_rolls)
    if kind == Action.BUILD:
        wins = position.covered and position.wait == 0
        return 2 * PRIORITY if wins else build_value(state, rules, bot)
    value = position.tiles[first] + weights.free_tile
    return PRIORITY + value if value > 0 else -PRIORITY


@jit
def step_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """A move within an action."""
    kind, first, second = parts_of(action)
    if kind == Action.KEEP:
        return keep_value(state, rules, bot, first)
    if kind == Action.PLACE:
        return 3 * PRIORITY + card_value(state, state.cards[first])
    if kind == Action.PLACE_REDSTONE:
        return redstone_value(state, rules, bot, state.cards[first], second)
    if kind == Action.ROLL:
        return rolls_value(state, rules, bot, state.site, state.mob, state.advance_shield, 1)
    if kind == Action.EXPLORE:
        return bot.evaluation.tiles[first] + bot.weights.free_tile
    return 0.0


@jit
def rescue_value(state: State, rules: Rules, action: int) -> float:
    """When the white die is sure to end the game after this turn, the moves that might prevent it come first."""
    kind, card, material = parts_of(action)
    if kind == Action.BUILD and rules.building_pushback and can_finish_any(state):
        return 2 * PRIORITY
    if kind == Action.PLACE_REDSTONE and rules.building_pushback and can_finish(state, state.cards[card]):
        return 2 * PRIORITY if state.players[state.to_move].held[material] == 0 else 0.0
    if kind == Action.COLLECT and state.actions_left > 1:
        return PRIORITY
    if kind == Action.FIGHT or kind == Action.ROLL:
        for face in rules.fight_die:
            if face == Face.RETREAT:
                return PRIORITY
    return 0.0


@jit
def move_value(state: State, rules: Rules, action: int, bot: Bot) -> float:
    kind = parts_of(action)[0]
    if (kind == Action.FIGHT or kind == Action.ROLL) and bot.evaluation.unwinnable:
        return NEVER  # Retreats could only drag out a game that is lost.
    if state.phase == Phase.ACTION:
        value = action_value(state, rules, bot, action)
    else:
        value = step_value(state, rules, bot, action)
    if state.illagers == 1 and rules.white_advances == FACES and state.actions_left <= 2:
        value += rescue_value(state, rules, action)
    return value


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    assess_for_phase(state, rules, bot)
    return best_move(move_value, state, rules, moves, bot)
