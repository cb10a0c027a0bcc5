"""Drinking potions, and their effects. Some spaces and creatures have the same effects."""

from sims.core import NOTHING, Moves, Use, ints, jit, luck, mix, remove_card, tell
from sims.games.brew.constants import (
    ANY,
    ELEMENTS,
    EMPTY,
    FACES,
    FACES_A_DIE,
    MAX_PLACED,
    MAX_SPACES,
    POOL_SIZE,
    SCORCHED,
    Action,
    Effect,
    Ingredient,
    Luck,
    Power,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.actions import allow, allow_if, allow_spots
from sims.games.brew.rules.creatures import trigger
from sims.games.brew.rules.dice import add_to_pool, first_face, give_back, lift, put_on, recount, rolled
from sims.games.brew.rules.ingredients import gain
from sims.games.brew.rules.placing import offer_dice
from sims.games.brew.state import Player, State, Step


@jit
def can_swap(state: State, die: int, other: int) -> bool:
    """B45, for a forage die."""
    first, second = state.dice[die], state.dice[other]
    return (first.face == second.face) & (first.side != second.side) & (second.spot != NOTHING)


@jit
def is_target(state: State, effect: int, die: int) -> bool:
    """B44-B47, B51: whether an effect on placed dice can act on this one, wherever it lies."""
    side, is_placed = state.dice[die].side, state.dice[die].spot != NOTHING
    if effect == Effect.REMOVE_ELEMENT:
        return is_placed & (side == ELEMENTS)
    if effect == Effect.RETURN:
        return is_placed & (side == state.to_move)
    return is_placed & ((effect == Effect.REMOVE_ANY) | (side != ELEMENTS))


@jit
def has_target(state: State, rules: Rules, effect: int) -> bool:
    """B51, B81."""
    player = state.players[state.to_move]
    if effect == Effect.CHANGE or effect == Effect.REROLL:
        return player.dice_left > 0
    if effect == Effect.EXTRA_DIE:
        return player.dice_left > int(not state.turn.placed)
    if effect == Effect.SCORCH:
        return state.spots.empty != 0
    if effect == NOTHING or (effect == Effect.MOVE and state.spots.empty == 0):
        return False
    if effect == Effect.RETURN and player.returns >= rules.max_returns:
        return False
    for die in range(state.die_count):
        if is_target(state, effect, die):
            if effect != Effect.SWAP:
                return True
            for other in range(die):
                if can_swap(state, die, other):
                    return True
    return False


@jit
def offer_changes(player: Player, moves: Moves) -> None:
    """B48a."""
    for face in range(FACES):
        for turned in range(first_face(face), first_face(face) + FACES_A_DIE):
            if player.pool[face] > 0 and turned != face:
                allow(moves, Action.CHANGE, face, turned)


@jit
def face_at(player: Player, position: int) -> int:
    """The face of a die in the pool, the dice being laid out in the order of their faces."""
    face = 0
    while position >= player.pool[face]:
        position -= player.pool[face]
        face += 1
    return face


@jit
def offer_rerolls(player: Player, moves: Moves) -> None:
    """B48b. Of like dice the first are taken, so that no choice is offered twice."""
    repeats = 0
    for position in range(1, player.dice_left):
        repeats |= int(face_at(player, position) == face_at(player, position - 1)) << position
    for dice in range(1, 1 << player.dice_left):
        if dice & repeats & ~(dice << 1) == 0:
            allow(moves, Action.REROLL, dice, 0)


@jit
def offer_swaps(state: State, moves: Moves) -> None:
    alike = ints(MAX_PLACED)
    for face in range(FACES_A_DIE):
        count = 0
        for die in range(state.die_count):
            alike[count] = die
            count += int((state.dice[die].face == face) & (state.dice[die].spot != NOTHING))
        for index in range(1, count):
            for other in range(index):
                allow_if(moves, can_swap(state, alike[index], alike[other]), Action.SWAP, alike[other], alike[index])


@jit
def offer_placed_dice(state: State, effect: int, moves: Moves) -> None:
    verb = Action.MOVE if effect == Effect.MOVE else Action.RETURN if effect == Effect.RETURN else Action.REMOVE
    for die in range(state.die_count):
        allow_if(moves, is_target(state, effect, die), verb, die, 0)


@jit
def offer_targets(state: State, rules: Rules, effect: int, moves: Moves) -> None:
    if effect == Effect.CHANGE:
        offer_changes(state.players[state.to_move], moves)
    elif effect == Effect.REROLL:
        offer_rerolls(state.players[state.to_move], moves)
    elif effect == Effect.EXTRA_DIE:
        offer_dice(state, moves)
    elif effect == Effect.SCORCH:
        allow_spots(moves, state.spots.empty, Action.SCORCH, 0)
    elif effect == Effect.SWAP:
        offer_swaps(state, moves)
    else:
        offer_placed_dice(state, effect, moves)


@jit
def drink(state: State, rules: Rules, potion: int) -> None:
    """B41."""
    tell("{seat} drinks {potions}.", state.to_move, potion)
    turn = state.turn
    remove_card(state.players[state.to_move].hand, potion)
    state.players[state.to_move].effects[rules.potions[potion].slot] -= 1
    state.tally.potions[potion][Use.USED] += 1
    turn.drunk, turn.drinking, turn.effect = True, potion, rules.potions[potion].effect
    turn.extra = turn.effect == Effect.EXTRA_DIE
    state.step = Step.TARGET


@jit
def move(state: State, rules: Rules, die: int, spot: int) -> None:
    """B44, SU4."""
    tell("{die} moves to {spot}.", die, spot)
    lift(state, rules, die)
    put_on(state, rules, die, spot)


@jit
def swap(state: State, rules: Rules, die: int, other: int) -> None:
    """B45. The two show the same face, so trading owners is trading places."""
    tell("{die} trades places with {die}.", die, other)
    first, second = state.dice[die], state.dice[other]
    first.side, second.side = second.side, first.side
    recount(state, rules, first.spot)
    recount(state, rules, second.spot)


@jit
def take_back(state: State, rules: Rules, die: int) -> None:
    """B47."""
    state.players[state.to_move].returns += 1
    give_back(state, die)
    lift(state, rules, die)


@jit
def change(state: State, face: int, turned: int) -> None:
    """B48a."""
    tell("{seat} turns a {face} die to {face}.", state.to_move, face, turned)
    add_to_pool(state.players[state.to_move], face, -1)
    add_to_pool(state.players[state.to_move], turned, 1)


@jit
def reroll(state: State, dice: int) -> None:
    """B48b."""
    player = state.players[state.to_move]
    key = mix(luck(state.chance, Luck.REROLL, state.to_move, state.round_index), player.rerolls)
    player.rerolls += 1
    faces = ints(POOL_SIZE)
    for position in range(player.dice_left):
        faces[position] = face_at(player, position)
    for position in range(player.dice_left):
        if dice >> position & 1:
            face = rolled(mix(key, position), faces[position])
            tell("{seat} rerolls a {face} die: {face}.", state.to_move, faces[position], face)
            player.pool[faces[position]] -= 1
            player.pool[face] += 1


@jit
def scorch(state: State, rules: Rules, spot: int) -> None:
    """B28, SP3."""
    tell("{seat} scorches {spot}.", state.to_move, spot)
    state.top[spot] = SCORCHED
    recount(state, rules, spot)
    state.tally.scorched += 1
    if not state.turn.scorched:
        state.turn.scorched = True
        gain(state, Ingredient.BERRY, trigger(state, rules, Power.SCORCH_BERRY, ANY))


@jit
def scorch_forest(state: State, rules: Rules, forest: int) -> None:
    """B38."""
    first = forest * MAX_SPACES
    for spot in range(first, first + rules.forests[state.row[forest].card].space_count):
        if state.top[spot] == EMPTY:
            scorch(state, rules, spot)
