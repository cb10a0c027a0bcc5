"""The bot's choice among the moves that it is given."""

from sims.core import NOTHING, Moves, copy_of, jit, next_key, parts_of
from sims.games.brew.bot.flow import best_action
from sims.games.brew.bot.lookahead import dice_to_come, final_lead, is_late, look_ahead
from sims.games.brew.bot.memory import Bot
from sims.games.brew.bot.planning import plan_after
from sims.games.brew.constants import CREATURE_SPOTS, ROUNDS, VILLAGE, Action, Effect, SpaceAction
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import can_pay
from sims.games.brew.rules.flow import apply, legal_actions
from sims.games.brew.state import DRAWN, State

GAMBLE_ROLLOUTS = 24
"""Enough to meet each face of a die, and nearly every card of the small deck that is left at the end."""
TIEBREAK_LEAD = 0.001
"""What a leftover ingredient adds to a score, to tell who wins a tie (B73)."""


@jit
def usual_action(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    if is_late(state, rules, bot):
        return look_ahead(state, rules, moves, bot)
    return best_action(state, rules, moves, bot)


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


@jit
def wins_after(state: State, rules: Rules, bot: Bot, action: int, rollouts: int) -> int:
    """How many of these rollouts to the game's end, with luck of the bot's own making, give it a share of the win."""
    rollout_bot, moves, wins = copy_of(bot), copy_of(bot.options), 0
    for _ in range(rollouts):
        game = copy_of(state)
        game.chance = next_key(rollout_bot.stream)
        apply(game, rules, action)
        while not game.over:
            moves.count = 0
            legal_actions(game, rules, moves)
            apply(game, rules, moves.actions[0] if moves.count == 1 else usual_action(game, rules, moves, rollout_bot))
        wins += int(final_lead(game, rules, state.to_move, TIEBREAK_LEAD) >= 0.0)
    return wins


@jit
def last_chance(state: State, rules: Rules, moves: Moves, bot: Bot, usual: int) -> int:
    """With the game's last die, a gamble that may win, if the `usual` action loses. Otherwise `NOTHING`."""
    for index in range(moves.count):
        action = moves.actions[index]
        if action != usual and is_gamble(state, rules, action):
            if is_gamble(state, rules, usual) or wins_after(state, rules, bot, usual, 1) > 0:
                return NOTHING
            if wins_after(state, rules, bot, action, GAMBLE_ROLLOUTS) > 0:
                return action
    return NOTHING


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The bot plays for the most points, but not into a certain loss while a gamble may win."""
    usual = usual_action(state, rules, moves, bot)
    if state.round_index < ROUNDS - 1 or state.turn.placed or dice_to_come(state) != 1:
        return usual
    gamble = last_chance(state, rules, moves, bot, usual)
    if gamble == NOTHING:
        return usual
    plan_after(state, rules, bot, gamble)
    return gamble
