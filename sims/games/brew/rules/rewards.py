"""The rest of a placement: the space's action, and then the creatures that react (B79)."""

from sims.core import NOTHING, Moves, jit
from sims.games.brew.constants import (
    BASICS,
    CREATURE_SPOTS,
    EXCHANGES,
    KINDS,
    VILLAGE,
    Action,
    Effect,
    Power,
    SpaceAction,
)
from sims.games.brew.params import CreatureCard, Rules
from sims.games.brew.rules.actions import allow
from sims.games.brew.rules.brewing import begin_reserving
from sims.games.brew.rules.creatures import can_train, may_take_berries, note_use
from sims.games.brew.rules.dice import clear_elements, has_elements
from sims.games.brew.rules.drinking import has_target
from sims.games.brew.rules.placing import seasons_at
from sims.games.brew.state import State, Step

REACTIONS = (int(Step.PICK_BASIC), int(Step.MAY_CONVERT), int(Step.MAY_SCORCH))
"""B79: what creatures ask after the reward, in order."""


@jit
def begin_space_action(state: State, rules: Rules) -> None:
    """B33, B80: a space's action is done as far as it can be, which may be not at all."""
    turn = state.turn
    space_action, turn.space_action = turn.space_action, SpaceAction.NONE
    if space_action == SpaceAction.TRAIN:
        if can_train(state) or may_take_berries(state):
            state.step = Step.TRAIN
    elif space_action == SpaceAction.RESERVE:
        begin_reserving(state, rules)
    elif space_action == SpaceAction.EXCHANGE:
        turn.exchanges, state.step = EXCHANGES, Step.EXCHANGE
    elif space_action == SpaceAction.CLEAR_ALL:
        for forest in range(state.row_size):
            clear_elements(state, rules, forest)
    elif space_action == SpaceAction.CLEAR_ONE:
        for forest in range(state.row_size):
            if has_elements(state, forest):
                state.step = Step.CLEAR
    elif space_action == SpaceAction.SCORCH_FOREST:
        if state.spots.empty != 0:
            state.step = Step.SCORCH_FOREST
    else:
        turn.effect = Effect.MOVE if space_action == SpaceAction.MOVE else Effect.SCORCH
        if has_target(state, rules, turn.effect):
            state.step = Step.TARGET


@jit
def offer_exchanges(state: State, rules: Rules, moves: Moves) -> None:
    """B37c."""
    for given in range(KINDS):
        for taken in range(KINDS):
            on_offer = (taken >= BASICS) == rules.exchange_gives_berry
            if on_offer and taken != given and state.players[state.to_move].stock[given] > 0:
                allow(moves, Action.EXCHANGE, given, taken)


@jit
def offer_forests(state: State, moves: Moves) -> None:
    """B36b, B38: the forests on which a fire space has an effect."""
    for forest in range(state.row_size):
        if state.step == Step.CLEAR:
            if has_elements(state, forest):
                allow(moves, Action.CLEAR, forest, 0)
        elif state.row[forest].empty > 0:
            allow(moves, Action.SCORCH_FOREST, forest, 0)


@jit
def reaction_of(state: State, rules: Rules, card: CreatureCard) -> int:
    """FA2, SP4, SU1, SU2: what this creature asks about the placement being resolved, or `Step.DONE`."""
    spot = state.turn.spot
    in_village = VILLAGE <= spot < CREATURE_SPOTS
    if card.power == Power.VILLAGE_EXTRA and in_village:
        return Step.PICK_BASIC
    if card.power == Power.GATHER_BERRY and state.turn.gathered[card.target] > 0:
        return Step.MAY_CONVERT
    scorches = card.power == Power.VILLAGE_SCORCH and in_village
    if card.power == Power.FOREST_SCORCH and spot < VILLAGE:
        scorches = card.targets & seasons_at(state, rules, spot) != 0
    return Step.MAY_SCORCH if scorches and state.spots.empty != 0 else Step.DONE


@jit
def may_react(state: State, rules: Rules) -> bool:
    """A quick test, which most placements fail."""
    turn, targets, gathered = state.turn, state.turn.acting.targets, 0
    for kind in range(BASICS):
        gathered |= int(turn.gathered[kind] > 0) << kind
    if turn.spot < VILLAGE:
        here = targets[Power.FOREST_SCORCH] & seasons_at(state, rules, turn.spot)
    else:
        here = targets[Power.VILLAGE_EXTRA] | targets[Power.VILLAGE_SCORCH]
    return here | targets[Power.GATHER_BERRY] & gathered != 0


@jit
def ask_next_creature(state: State, rules: Rules) -> None:
    """B79: each acting creature reacts once at most. When none is left, the placement is over."""
    turn = state.turn
    if not may_react(state, rules):
        turn.spot = NOTHING
        return
    for step in REACTIONS:
        for slot in range(turn.acting.count):
            creature = turn.acting.cards[slot]
            if not turn.asked >> slot & 1 and reaction_of(state, rules, rules.creatures[creature]) == step:
                turn.asked |= 1 << slot
                turn.creature, state.step = creature, step
                if step == Step.PICK_BASIC:
                    note_use(state, creature)
                return
    turn.spot = NOTHING
