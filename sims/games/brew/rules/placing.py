"""Placing a die: where it may go, and what happens up to the taking of the reward."""

from sims.core import Moves, jit, tell
from sims.games.brew.constants import (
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
from sims.games.brew.rules.actions import allow, allow_if
from sims.games.brew.rules.creatures import has_power, note_use, trigger
from sims.games.brew.rules.dice import add_to_pool, give_back, in_forest, is_forage, put_on, recount
from sims.games.brew.rules.ingredients import can_use, gain, gain_all, pay, use_character_power
from sims.games.brew.state import Player, State, Step


@jit
def offer_dice(state: State, moves: Moves) -> None:
    """Each face in the pool, and what SU3 can turn it to as it is placed (B82)."""
    player = state.players[state.to_move]
    for face in range(FACES):
        if player.pool[face] > 0:
            allow(moves, Action.TAKE_DIE, face, face)
            if face >= Face.WATER:
                for turned in range(Face.WATER, FACES):
                    if turned != face and has_power(player.trained, Power.TURN_ELEMENT, 1 << turned):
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
def offer_rewarded(player: Player, verb: int, target: int, reward: int, moves: Moves) -> None:
    """A placement that takes a forest space's reward, and Wren's other use of it (B62, B66)."""
    allow(moves, verb, target, Mode.PLAIN)
    if reward != TRAINING and can_use(player, CharacterPower.TRAIN):
        allow(moves, verb, target, Mode.TRAIN)


@jit
def offer_forest_spaces(state: State, rules: Rules, forest: int, face: int, moves: Moves) -> None:
    """B18-B21, B26, B28, B60, B64."""
    player, card = state.players[state.to_move], rules.forests[state.row[forest].card]
    covers = face < Face.WATER and can_use(player, CharacterPower.COVER)
    if state.row[forest].empty == 0 and face != Face.FIRE and not covers:
        return
    trains, has_berry = can_use(player, CharacterPower.TRAIN), player.stock[Ingredient.BERRY] > 0
    for space in range(card.space_count):
        spot, reward, matches = forest * MAX_SPACES + space, card.rewards[space], card.symbols[space] == face
        empty, taken, gathers = state.top[spot] == EMPTY, state.top[spot] >= 0, reward != TRAINING
        rewarded = empty & (matches | (face >= Face.WATER)) | taken & (face == Face.FIRE)
        allow_if(moves, rewarded, Action.PLACE, spot, Mode.PLAIN)
        if trains:
            allow_if(moves, rewarded & gathers, Action.PLACE, spot, Mode.TRAIN)
        if face < Face.WATER:
            forced = empty & (not matches)
            allow_if(moves, forced & gathers & (player.stock[reward % KINDS] > 0), Action.PLACE, spot, Mode.FORCE)
            allow_if(moves, forced & has_berry, Action.PLACE, spot, Mode.FORCE_WITH_BERRY)
        if covers:
            allow_if(moves, taken & (matches | (not rules.lello_must_match)), Action.PLACE, spot, Mode.COVER)


@jit
def reward_at(state: State, rules: Rules, spot: int) -> int:
    return rules.forests[state.row[spot // MAX_SPACES].card].rewards[spot % MAX_SPACES]


@jit
def seasons_at(state: State, rules: Rules, spot: int) -> int:
    return rules.forests[state.row[spot // MAX_SPACES].card].seasons


@jit
def offer_displacements(state: State, rules: Rules, moves: Moves) -> None:
    """B25."""
    for die in range(state.die_count):
        spot = state.dice[die].spot
        if not (is_forage(state, die) and in_forest(spot)) or (rules.wind_top_only and state.top[spot] != die):
            continue
        if rules.wind_takes_any or state.dice[die].side == state.to_move:
            offer_rewarded(state.players[state.to_move], Action.DISPLACE, die, reward_at(state, rules, spot), moves)


@jit
def offer_other_places(state: State, rules: Rules, face: int, moves: Moves) -> None:
    """B25, B31-B33, B55."""
    if face == Face.WIND:
        offer_displacements(state, rules, moves)
    for space in range(VILLAGE_SPACES):
        is_free = space < OPEN_SPACES or state.top[VILLAGE + space] == EMPTY
        if is_free and rules.village[state.round_index % 2][space].faces >> face & 1:
            allow(moves, Action.PLACE, VILLAGE + space, Mode.PLAIN)
    trained = state.players[state.to_move].trained
    for slot in range(trained.count):
        spot = CREATURE_SPOTS + trained.cards[slot]
        if rules.creatures[trained.cards[slot]].space.faces >> face & 1 and state.top[spot] == EMPTY:
            allow(moves, Action.PLACE, spot, Mode.PLAIN)


@jit
def offer_placements(state: State, rules: Rules, face: int, moves: Moves) -> None:
    for forest in range(state.row_size):
        offer_forest_spaces(state, rules, forest, face, moves)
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
