"""Who controls a forest, and claiming it (B67, B68)."""

from sims.core import NOBODY, Moves, jit, overwrite, tell
from sims.games.brew.constants import SEASON_SETS, SIDES, Action, Power
from sims.games.brew.params import Rules
from sims.games.brew.rules.actions import allow
from sims.games.brew.rules.creatures import settle, trigger
from sims.games.brew.rules.ingredients import gain_tokens
from sims.games.brew.state import Forest, State


@jit
def dice_lead(forest: Forest, seat: int) -> int:
    """B67: a seat's uncovered dice, less those of the best rival or of the elements."""
    best = 0
    for side in range(SIDES):
        count = forest.uncovered[side]
        best = max(best, 0 if side == seat else count)
    return forest.uncovered[seat] - best


@jit
def is_tied_for(forest: Forest, rules: Rules, seat: int) -> bool:
    """B59, B63."""
    present = (forest.uncovered[seat] > 0) | rules.myla_zero_tie
    return present & (dice_lead(forest, seat) == 0) & (forest.buyer == NOBODY)


@jit
def offer_ties(state: State, rules: Rules, moves: Moves) -> None:
    for forest in range(state.row_size):
        if is_tied_for(state.row[forest], rules, state.to_move):
            allow(moves, Action.CLAIM, forest, 0)


@jit
def claim(state: State, rules: Rules, seat: int, forest: int) -> None:
    """B67, WI1."""
    player, card = state.players[seat], rules.forests[state.row[forest].card]
    tell("{seat} claims {forest} for {n} VP: {majority}.", seat, forest, card.vp, forest)
    player.forest_vp += card.vp
    for seasons in range(SEASON_SETS):
        player.homes[seasons] += int(seasons & card.seasons != 0)
    settle(player)
    state.to_move = seat
    overwrite(state.turn.acting, player.trained)
    gain_tokens(state, trigger(state, rules, Power.CLAIM_VP, card.seasons))


@jit
def claim_forests(state: State, rules: Rules) -> None:
    """B67, B68."""
    for forest in range(state.row_size):
        winner = state.row[forest].buyer
        for seat in range(state.player_count):
            if dice_lead(state.row[forest], seat) > 0:
                winner = seat
        if winner == NOBODY:
            state.tally.discarded += 1
            tell("Forest {forest} is discarded: {majority}.", forest, forest)
        else:
            claim(state, rules, winner, forest)
