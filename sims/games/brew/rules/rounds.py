"""The start of a round, and the order of turns."""

from sims.core import NOBODY, NOTHING, clear, jit, luck, mix, tell, top_card
from sims.games.brew.constants import EMPTY, FORAGE_DICE, POOL_SIZE, Face, Luck
from sims.games.brew.params import Rules
from sims.games.brew.rules.brewing import refill_market
from sims.games.brew.rules.dice import add_to_pool, lay_out, rolled
from sims.games.brew.state import DRAWN, Phase, Place, State, Step


@jit
def first_player(state: State) -> int:
    """B11, B70."""
    return state.round_index % state.player_count


@jit
def begin_turn(state: State, seat: int) -> None:
    clear(state.turn)
    state.turn.spot, state.turn.drinking = NOTHING, NOTHING
    state.to_move, state.step = seat, Step.TURN
    state.tally.turns += 1
    tell("{seat} is to play, with {pool} and {stock}.", seat, seat, seat)


@jit
def deal_forests(state: State, rules: Rules) -> None:
    """B8, B70."""
    shuffle = luck(state.chance, Luck.FORESTS, 0, 0)
    state.row_size = rules.row_sizes[state.round_index]
    for forest in range(state.row_size):
        card = top_card(shuffle, rules.forest_tags, state.forest_places[: rules.forest_count], Place.DECK)
        state.forest_places[card] = DRAWN
        state.row[forest].card, state.row[forest].buyer = card, NOBODY
        tell("Forest {forest_card}.", card)
    lay_out(state, rules)


@jit
def roll_pool(state: State, seat: int) -> None:
    """B12."""
    player = state.players[seat]
    player.sits_out, player.returns, player.rerolls = False, 0, 0
    key = luck(state.chance, Luck.DICE, seat, state.round_index)
    for die in range(POOL_SIZE):
        add_to_pool(player, rolled(mix(key, die), Face.LEAF if die < FORAGE_DICE else Face.WATER), 1)
    tell("{seat} rolls {pool}.", seat, seat)


@jit
def begin_round(state: State, rules: Rules) -> None:
    """B12, B30, B70, B71."""
    tell("# Round {n}: {village}", state.round_index + 1, state.round_index % 2)
    state.phase, state.die_count = Phase.TURNS, 0
    state.top[:] = EMPTY
    state.aside[:] = 0
    deal_forests(state, rules)
    for seat in range(state.player_count):
        roll_pool(state, seat)
    begin_turn(state, first_player(state))


@jit
def end_turn(state: State, rules: Rules) -> None:
    """B13-B16, B42."""
    refill_market(state, rules)
    for step in range(1, state.player_count + 1):
        seat = (state.to_move + step) % state.player_count
        if state.players[seat].dice_left > 0:
            begin_turn(state, seat)
            return
        state.players[seat].sits_out = True
    tell("# End of round {n}", state.round_index + 1)
    state.phase, state.seats_done = Phase.TIES, 0
