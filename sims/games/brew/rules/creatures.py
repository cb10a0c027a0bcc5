"""Creatures: training, release, their powers, and their pairing with forests."""

from sims.core import NOTHING, Moves, Use, add_card, ints, jit, luck, remove_card, tell, top_card
from sims.games.brew.constants import (
    ANY,
    CREATURE_LIMIT,
    MAX_CREATURES,
    SEASON_SETS,
    SEASONS,
    Action,
    CharacterPower,
    Luck,
    Power,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.actions import allow
from sims.games.brew.rules.ingredients import gain_tokens
from sims.games.brew.state import DRAWN, Player, State, Step, Trained


@jit
def has_power(trained: Trained, power: int, targets: int) -> bool:
    """Whether a trained creature has this power, for one of the set of `targets`."""
    return trained.targets[power] & targets != 0


@jit
def list_powers(trained: Trained, rules: Rules) -> None:
    trained.targets[:] = 0
    for slot in range(trained.count):
        card = rules.creatures[trained.cards[slot]]
        if card.power != NOTHING:
            trained.targets[card.power] |= card.targets


@jit
def amount_of(trained: Trained, rules: Rules, power: int, targets: int) -> int:
    """B55: what the trained creatures with this power give together."""
    if not has_power(trained, power, targets):
        return 0
    total = 0
    for slot in range(trained.count):
        card = rules.creatures[trained.cards[slot]]
        if card.power == power and card.targets & targets:
            total += card.amount
    return total


@jit
def note_use(state: State, creature: int) -> None:
    state.tally.creatures[creature][Use.USED] += 1
    tell("The creature {creatures} acts.", creature)


@jit
def trigger(state: State, rules: Rules, power: int, targets: int) -> int:
    """The acting creatures with this power use it. Returns what they give together."""
    trained = state.turn.acting
    if not has_power(trained, power, targets):
        return 0
    for slot in range(trained.count):
        card = rules.creatures[trained.cards[slot]]
        if card.power == power and card.targets & targets:
            note_use(state, trained.cards[slot])
    return amount_of(trained, rules, power, targets)


@jit
def count_of_season(trained: Trained, rules: Rules, season: int) -> int:
    count = 0
    for slot in range(trained.count):
        count += int(rules.creatures[trained.cards[slot]].season == season)
    return count


@jit
def creature_limit(player: Player) -> int:
    """B53, B62, B66."""
    return CREATURE_LIMIT + int(player.power == CharacterPower.TRAIN)


@jit
def settle(player: Player) -> None:
    """B54: pair as many creatures with forests as can be.

    By König's theorem that is the least, over all sets of seasons, of the forests that have one of those seasons plus
    the creatures that have none. The sets that reach the least show which further card would add a pair.
    """
    bounds = ints(SEASON_SETS)
    least = MAX_CREATURES
    for seasons in range(SEASON_SETS):
        bounds[seasons] = player.homes[seasons]
        for season in range(SEASONS):
            if not seasons >> season & 1:
                bounds[seasons] += player.creatures[season]
        least = min(least, bounds[seasons])
    player.settled, player.homeless, player.vacant = least, ANY, ANY
    for seasons in range(SEASON_SETS):
        if bounds[seasons] == least:
            player.homeless &= seasons
            player.vacant &= ~seasons


@jit
def show_top(state: State, rules: Rules, season: int) -> None:
    """B7, B52."""
    shuffle = luck(state.chance, Luck.CREATURES, 0, 0)
    card = top_card(shuffle, rules.creature_tags, state.creature_places[: rules.creature_count], season)
    state.display[season] = card
    if card != NOTHING:
        state.creature_places[card] = DRAWN
        state.tally.creatures[card][Use.OFFERED] += 1
        tell("The {season} pile shows {creatures}.", season, card)


@jit
def take_creature(state: State, rules: Rules, seat: int, creature: int) -> None:
    player = state.players[seat]
    add_card(player.trained, creature)
    list_powers(player.trained, rules)
    player.creatures[rules.creatures[creature].season] += 1
    settle(player)
    state.tally.creatures[creature][Use.TAKEN] += 1
    tell("{seat} trains the {season} creature {creatures}.", seat, rules.creatures[creature].season, creature)


@jit
def may_take_berries(state: State) -> bool:
    """SP2, B66."""
    return not state.turn.bought_training and has_power(state.turn.acting, Power.TRAIN_BERRY, ANY)


@jit
def can_train(state: State) -> bool:
    for season in range(SEASONS):
        if state.display[season] != NOTHING:
            return True
    return False


@jit
def offer_training(state: State, moves: Moves) -> None:
    """B52."""
    for season in range(SEASONS):
        if state.display[season] != NOTHING:
            allow(moves, Action.TRAIN, season, 0)
    if may_take_berries(state):
        allow(moves, Action.TAKE_BERRIES, 0, 0)


@jit
def train(state: State, rules: Rules, season: int) -> None:
    """B52, B53, WI3."""
    player = state.players[state.to_move]
    take_creature(state, rules, state.to_move, state.display[season])
    gain_tokens(state, trigger(state, rules, Power.TRAIN_VP, ANY))
    show_top(state, rules, season)
    if player.trained.count > creature_limit(player):
        state.step = Step.RELEASE


@jit
def release(state: State, rules: Rules, slot: int) -> None:
    """B53."""
    trained = state.players[state.to_move].trained
    tell("{seat} releases {creatures}.", state.to_move, trained.cards[slot])
    remove_card(trained, trained.cards[slot])
    list_powers(trained, rules)
