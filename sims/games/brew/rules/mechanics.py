"""Which of the game's mechanics an action uses."""

from sims.core import NOTHING, jit, parts_of
from sims.games.brew.constants import CREATURE_SPOTS, EMPTY, TRAINING, VILLAGE, Action, Mechanic, Mode, SpaceAction
from sims.games.brew.params import Rules
from sims.games.brew.rules.placing import reward_at
from sims.games.brew.state import State, Step


@jit
def kind_of_placement(state: State, rules: Rules, spot: int, mode: int) -> int:
    if spot >= CREATURE_SPOTS:
        return Mechanic.CREATURE_SPACE
    if spot >= VILLAGE:
        space_action = rules.village[state.round_index % 2][spot - VILLAGE].space_action
        if space_action == SpaceAction.TRAIN:
            return Mechanic.TRAIN
        return Mechanic.RESERVE if space_action == SpaceAction.RESERVE else Mechanic.VILLAGE
    if mode != Mode.PLAIN:
        return Mechanic.POWER if mode >= Mode.COVER else Mechanic.FORCE
    if state.top[spot] != EMPTY:
        return Mechanic.FIRE
    return Mechanic.TRAIN if reward_at(state, rules, spot) == TRAINING else NOTHING


@jit
def kind_of(state: State, rules: Rules, action: int) -> int:
    """An action has one kind. A power comes before wind and fire, and those before the training that they may bring."""
    verb, first, second = parts_of(action)
    if verb == Action.PLACE:
        return kind_of_placement(state, rules, first, second)
    if verb == Action.DISPLACE:
        return Mechanic.WIND if second == Mode.PLAIN else Mechanic.POWER
    if verb == Action.BREW:
        return Mechanic.BREW
    if verb == Action.DRINK:
        return Mechanic.DRINK
    if verb >= Action.CLAIM:
        return Mechanic.POWER if verb == Action.CLAIM else Mechanic.TRADE
    return Mechanic.SCORCH if verb == Action.SCORCH and state.step == Step.MAY_SCORCH else NOTHING
