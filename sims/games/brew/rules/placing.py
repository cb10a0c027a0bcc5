"""Placing a die: where it may go, and what happens up to the taking of the reward."""

from sims.core import Moves, jit, tell
from sims.games.brew.constants import (
    BASICS,
    CREATURE_SPOTS,
    ELEMENTS,
    EMPTY,
    FACES,
    KINDS,
    MAX_SPACES,
    OPEN_SPACES,
    TRAINING,
    VILLAGE,
    VILLAGE_SPACES,
    Action,
    CharacterPower,
    Face,
    Ingredient,
    Mode,
    Power,
    SpaceAction,
)
from sims.games.brew.params import Rules, Space
from sims.games.brew.rules.actions import allow, allow_if, allow_spots
from sims.games.brew.rules.creatures import note_use, trigger
from sims.games.brew.rules.dice import add_to_pool, give_back, in_forest, put_on, recount
from sims.games.brew.rules.ingredients import can_use, gain, gain_all, pay, use_character_power
from sims.games.brew.state import State, Step


@jit
def offer_dice(state: State, moves: Moves) -> None:
    """Each face in the pool, and what SU3 can turn it to as it is placed (B82)."""
    player = state.players[state.to_move]
    turns_to = player.trained.targets[Power.TURN_ELEMENT]
    for face in range(FACES):
        allow_if(moves, player.pool[face] > 0, Action.TAKE_DIE, face, face)
        if turns_to and face >= Face.WATER and player.pool[face] > 0:
            for turned in range(Face.WATER, FACES):
                if turned != face and turns_to >> turned & 1:
                    allow(moves, Action.TAKE_DIE, face, turned)


@jit
def take_die(state: State, rules: Rules, face: int, turned: int) -> None:
    add_to_pool(state.players[state.to_move], face, -1)
    if turned != face:
        trigger(state, rules, Power.TURN_ELEMENT, 1 << turned)
        tell("{seat} turns a {face} die to {face}.", state.to_move, face, turned)
    state.turn.face = turned
    state.step = Step.PLACE


@jit
def offer_forest_spaces(state: State, rules: Rules, face: int, moves: Moves) -> None:
    """B18-B21, B26, B28, B60, B62, B64, B66."""
    player, spots = state.players[state.to_move], state.spots
    empty, taken, gathering = spots.empty, spots.taken, ~spots.by_reward[TRAINING]
    matching = spots.by_symbol[face] if face < Face.WATER else -1
    rewarded = empty | taken if face == Face.FIRE else empty & matching
    allow_spots(moves, rewarded, Action.PLACE, Mode.PLAIN)
    if can_use(player, CharacterPower.TRAIN):
        allow_spots(moves, rewarded & gathering, Action.PLACE, Mode.TRAIN)
    if face < Face.WATER:
        payable = 0
        for kind in range(BASICS):
            payable |= spots.by_reward[kind] & -int(player.stock[kind] > 0)
        allow_spots(moves, empty & ~matching & payable, Action.PLACE, Mode.FORCE)
        if player.stock[Ingredient.BERRY] > 0:
            allow_spots(moves, empty & ~matching, Action.PLACE, Mode.FORCE_WITH_BERRY)
        if can_use(player, CharacterPower.COVER):
            allow_spots(moves, taken & matching if rules.lello_must_match else taken, Action.PLACE, Mode.COVER)


@jit
def reward_at(state: State, rules: Rules, spot: int) -> int:
    return rules.forests[state.row[spot // MAX_SPACES].card].rewards[spot % MAX_SPACES]


@jit
def seasons_at(state: State, rules: Rules, spot: int) -> int:
    return rules.forests[state.row[spot // MAX_SPACES].card].seasons


@jit
def offer_displacements(state: State, rules: Rules, moves: Moves) -> None:
    """B25."""
    trains = can_use(state.players[state.to_move], CharacterPower.TRAIN)
    for die in range(state.die_count):
        side, spot = state.dice[die].side, state.dice[die].spot
        is_wanted = (side == state.to_move) | (rules.wind_takes_any & (side != ELEMENTS))
        legal = is_wanted & in_forest(spot) & ((not rules.wind_top_only) | (state.top[max(0, spot)] == die))
        allow_if(moves, legal, Action.DISPLACE, die, Mode.PLAIN)
        if trains and legal and reward_at(state, rules, spot) != TRAINING:
            allow(moves, Action.DISPLACE, die, Mode.TRAIN)


@jit
def offer_other_places(state: State, rules: Rules, face: int, moves: Moves) -> None:
    """B25, B31-B33, B55."""
    if face == Face.WIND:
        offer_displacements(state, rules, moves)
    for space in range(VILLAGE_SPACES):
        is_free = (space < OPEN_SPACES) | (state.top[VILLAGE + space] == EMPTY)
        fits = rules.village[state.round_index % 2][space].faces >> face & 1 != 0
        allow_if(moves, is_free & fits, Action.PLACE, VILLAGE + space, Mode.PLAIN)
    trained = state.players[state.to_move].trained
    for slot in range(trained.count):
        spot = CREATURE_SPOTS + trained.cards[slot]
        if rules.creatures[trained.cards[slot]].space.faces >> face & 1 and state.top[spot] == EMPTY:
            allow(moves, Action.PLACE, spot, Mode.PLAIN)


@jit
def offer_placements(state: State, rules: Rules, face: int, moves: Moves) -> None:
    offer_forest_spaces(state, rules, face, moves)
    offer_other_places(state, rules, face, moves)


@jit
def use_space(state: State, space: Space) -> None:
    gain_all(state, space.goods[:])
    state.turn.space_action = space.space_action
    if space.free_pick:
        state.step = Step.PICK_BASIC


@jit
def use_forest_space(state: State, rules: Rules, spot: int, mode: int) -> None:
    """B18, B20, B21, B23, B24, B60, B62, FA1."""
    reward = reward_at(state, rules, spot)
    if mode == Mode.FORCE or mode == Mode.FORCE_WITH_BERRY:
        state.tally.forced += 1
        tell("The symbols differ, so the die is forced.")
        pay(state, reward if mode == Mode.FORCE else Ingredient.BERRY, 1)
    elif mode == Mode.COVER:
        use_character_power(state)
    elif mode == Mode.TRAIN:
        use_character_power(state)
        state.turn.space_action, state.turn.bought_training = SpaceAction.TRAIN, True
    elif reward == TRAINING:
        state.turn.space_action = SpaceAction.TRAIN
    else:
        extra = trigger(state, rules, Power.FOREST_EXTRA, seasons_at(state, rules, spot))
        gain(state, reward, 1 + extra + (rules.water_extra if state.turn.face == Face.WATER else 0))


@jit
def resolve(state: State, rules: Rules, spot: int, mode: int) -> None:
    """B79, as far as the reward, for a die that now lies on `spot`."""
    turn = state.turn
    turn.placed = turn.placed or not turn.extra
    turn.spot, turn.asked, turn.extra, turn.bought_training = spot, 0, False, False
    for kind in range(KINDS):
        turn.gathered[kind] = 0
    if spot < VILLAGE:
        use_forest_space(state, rules, spot, mode)
    elif spot < CREATURE_SPOTS:
        state.tally.in_village += 1
        use_space(state, rules.village[state.round_index % 2][spot - VILLAGE])
    else:
        note_use(state, spot - CREATURE_SPOTS)
        use_space(state, rules.creatures[spot - CREATURE_SPOTS].space)


@jit
def place(state: State, rules: Rules, spot: int, mode: int) -> None:
    """B27: an element die has no owner once it is placed."""
    die, face = state.die_count, state.turn.face
    tell("{seat} places a {face} die on {spot}.", state.to_move, face, spot)
    if spot < VILLAGE and state.top[spot] != EMPTY:
        tell("It covers {owned_die}.", state.top[spot])
    state.die_count += 1
    state.dice[die].side, state.dice[die].face = state.to_move if face < Face.WATER else ELEMENTS, face
    put_on(state, rules, die, spot)
    resolve(state, rules, spot, mode)


@jit
def displace(state: State, rules: Rules, die: int, mode: int) -> None:
    """B25: the wind die takes a forage die's place in its stack."""
    spot = state.dice[die].spot
    tell("{seat} places a wind die on {spot}.", state.to_move, spot)
    give_back(state, die)
    state.dice[die].side, state.dice[die].face = ELEMENTS, Face.WIND
    recount(state, rules, spot)
    resolve(state, rules, spot, mode)
