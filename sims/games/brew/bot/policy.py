"""The bot's choice among the moves that it is given."""

from sims.core import Array, Moves, jit, jit_with, next_key, parts_of
from sims.games.brew.bot.flow import best_action
from sims.games.brew.bot.lookahead import is_late, lead_after, list_alternatives, look_ahead
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import CREATURE_SPOTS, ROUNDS, VILLAGE, Action, Effect, SpaceAction
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import can_pay
from sims.games.brew.state import DRAWN, State

GAMBLE_ROLLOUTS = 12
"""Enough to meet each face of a die, and most cards of the small deck that is left at the end."""


@jit
def is_gamble(state: State, rules: Rules, action: int) -> bool:
    """Whether luck can yet change what the last die brings: by a reroll, or by reserving a potion from the deck."""
    verb, first, _ = parts_of(action)
    if verb == Action.DRINK:
        return rules.potions[first].effect == Effect.REROLL
    if verb != Action.PLACE or state.turn.brewed or not VILLAGE <= first < CREATURE_SPOTS:
        return False
    if rules.village[state.round_index % 2][first - VILLAGE].space_action == SpaceAction.RESERVE:
        for potion in range(rules.potion_count):
            if state.potion_places[potion] != DRAWN and can_pay(state.players[state.to_move], rules.potions[potion]):
                return True
    return False


@jit_with("noinline")
def last_chance(state: State, rules: Rules, moves: Moves, bot: Bot, usual: int) -> int:
    """With the game's last die, a gamble that may win if the `usual` action narrowly loses. Otherwise that action."""
    for index in range(moves.count):
        action = moves.actions[index]
        if action != usual and is_gamble(state, rules, action):
            lead = lead_after(state, rules, bot, usual, next_key(bot.stream))
            if is_gamble(state, rules, usual) or not -bot.weights.gamble <= lead < 0.0:
                return usual
            for _ in range(GAMBLE_ROLLOUTS):
                if lead_after(state, rules, bot, action, next_key(bot.stream)) >= 0.0:
                    return action
    return usual


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The bot plays for the most points, but not into a certain loss while a gamble may win."""
    choice = best_action(state, rules, moves, bot)
    if is_late(state, bot):
        choice = look_ahead(state, rules, moves, bot, choice)
    if state.round_index == ROUNDS - 1 and bot.evaluation.dice == 0 and not state.turn.placed:
        return last_chance(state, rules, moves, bot, choice)
    return choice


@jit
def candidates(state: State, rules: Rules, moves: Moves, bot: Bot, actions: Array[int]) -> int:
    """Early in a round, one rollout tells more of chance than of the move, and costs most."""
    actions[0] = choose(state, rules, moves, bot)
    if bot.evaluation.dice + 1 > bot.weights.search_dice + bot.weights.duel_search * bot.evaluation.duel:
        return 1
    return list_alternatives(state, rules, moves, bot, actions)
