"""Checks that a state still has every component, and that its running counts are true."""

from collections import Counter
from collections.abc import Iterator

from sims.core import NOTHING
from sims.games.brew.constants import (
    ELEMENT_DICE,
    ELEMENTS,
    EMPTY,
    FACES_A_DIE,
    FORAGE_DICE,
    MARKET_SIZE,
    MAX_SPACES,
    SEASON_SETS,
    SIDES,
    SPOTS,
    Effect,
    Face,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.creatures import creature_limit
from sims.games.brew.state import DRAWN, Phase, State, Step


def _audit_dice(state: State) -> Iterator[str]:
    found = Counter(dict(enumerate(state.aside)))
    found.update(die.side for die in state.dice[: state.die_count] if die.spot != NOTHING)
    if state.step == Step.PLACE:
        found[state.to_move if state.turn.face < Face.WATER else ELEMENTS] += 1
    for seat, player in enumerate(state.players[: state.player_count]):
        found[ELEMENTS] += sum(player.pool[Face.WATER :])
        if found[seat] + sum(player.pool[: Face.WATER]) != FORAGE_DICE:
            yield f"seat {seat + 1} has lost or gained a forage die"
        if min(player.pool) < 0 or sum(player.pool) != player.dice_left:
            yield f"the pool of seat {seat + 1} is miscounted"
    if found[ELEMENTS] != ELEMENT_DICE * state.player_count:
        yield "an element die is lost or gained"


def _audit_stacks(state: State, rules: Rules) -> Iterator[str]:
    stacked = {}
    for spot in range(SPOTS):
        die = state.top[spot]
        while die >= 0 and die not in stacked:
            stacked[die], die = spot, state.dice[die].below
    if stacked != {index: die.spot for index, die in enumerate(state.dice[: state.die_count]) if die.spot != NOTHING}:
        yield "a die is not in the stack of its spot"
    spaces = [
        index * MAX_SPACES + space
        for index, forest in enumerate(state.row[: state.row_size])
        for space in range(rules.forests[forest.card].space_count)
    ]
    empty, taken = (
        [spot for spot in spaces if state.top[spot] == EMPTY],
        [spot for spot in spaces if state.top[spot] >= 0],
    )
    if [state.spots.empty, state.spots.taken] != [sum(1 << spot for spot in spots) for spots in (empty, taken)]:
        yield "the sets of empty and taken spaces are wrong"
    for index, forest in enumerate(state.row[: state.row_size]):
        tops = list(state.top[index * MAX_SPACES :][: rules.forests[forest.card].space_count])
        sides = [state.dice[die].side for die in tops if die >= 0]
        card = rules.forests[forest.card]
        shown = {(card.symbols[space], card.rewards[space]) for space, die in enumerate(tops) if die == EMPTY}
        noted = [sum(1 << reward for symbol, reward in shown if symbol == face) for face in range(FACES_A_DIE)]
        if list(forest.open_rewards) != noted:
            yield f"the open rewards of forest {index + 1} are wrong"
        if forest.empty != tops.count(EMPTY) or list(forest.uncovered) != [sides.count(side) for side in range(SIDES)]:
            yield f"forest {index + 1} is miscounted"


def _audit_cards(state: State, rules: Rules) -> Iterator[str]:
    players = state.players[: state.player_count]
    rows = [state.market, *(row for player in players for row in (player.hand, player.reserved))]
    potions = [potion for row in rows for potion in row.cards[: row.count]]
    potions += [state.turn.drinking, state.turn.turned_up if state.step == Step.RESERVE else NOTHING]
    drawn = [potion for potion, place in enumerate(state.potion_places) if place == DRAWN]
    if sorted(potion for potion in potions if potion != NOTHING) != drawn or state.market.count > MARKET_SIZE:
        yield "a potion is lost or gained"
    shown = sum(card != NOTHING for card in state.display)
    if list(state.creature_places).count(DRAWN) != shown + sum(sum(player.creatures) for player in players):
        yield "a creature is lost or gained"
    rounds_claimed = state.round_index + int(state.phase == Phase.TRADES)
    claimed = sum(player.homes[SEASON_SETS - 1] for player in players)
    if claimed + state.tally.discarded != sum(rules.row_sizes[:rounds_claimed]):
        yield "a forest is lost or gained"
    for seat, player in enumerate(players):
        if min(player.stock) < 0:
            yield f"seat {seat + 1} has paid more than it had"
        held = Counter(rules.potions[potion].effect for potion in player.hand.cards[: player.hand.count])
        if list(player.effects) != [held[effect] for effect in (*Effect, NOTHING)]:
            yield f"the hand of seat {seat + 1} is miscounted"
        if player.trained.count > creature_limit(player) + int(state.step == Step.RELEASE):
            yield f"seat {seat + 1} has too many trained creatures"


def audit(state: State, rules: Rules) -> Iterator[str]:
    yield from _audit_dice(state)
    yield from _audit_stacks(state, rules)
    yield from _audit_cards(state, rules)
