"""Hiring helpers and installing improvements."""

from sims.core import Use, jit, tell
from sims.games.woodcraft.constants import Ability, Craft, ImprovementKind, Place, Source
from sims.games.woodcraft.params import Improvement, Rules
from sims.games.woodcraft.rules.rewards import award, trigger, use_ability
from sims.games.woodcraft.state import Player, State


@jit
def hire(state: State, rules: Rules, helper: int, space: int, price: int) -> None:
    """W42, W57, W108: the space's bonus, and then any immediate ability."""
    player, card = state.players[state.to_move], rules.helpers[helper]
    tell("{seat} pays {berries} for {helper_card}, on space {helper_spaces}.", state.to_move, price, helper, space)
    player.stock.blueberries -= price
    player.helpers[space] = helper
    player.staffed |= 1 << space
    state.helpers.places[helper] = Place.BOARD + state.to_move
    state.helper_usage[helper][Use.TAKEN] += 1
    if card.ability < Ability.IMMEDIATE:
        player.stock.owned[Craft.ADJUST + card.ability] += 1
        player.stock.ready[Craft.ADJUST + card.ability] += 1
    elif card.ability == Ability.IMMEDIATE:
        use_ability(state, rules, helper)
    elif card.ability == Ability.DICE_DISCOUNT:
        player.dice_discount += card.amount
    elif card.ability == Ability.IMPROVEMENT_DISCOUNT:
        player.improvement_discount += card.amount
    award(state, rules.space_rewards[space], Source.HELPERS)


@jit
def improvement_price(player: Player, rules: Rules, index: int) -> int:
    return max(0, rules.improvements[index].price - player.improvement_discount)


@jit
def craft_of(tile: Improvement) -> int:
    if tile.kind == ImprovementKind.SPLICE:
        return tile.pips
    return Craft.SAW if tile.kind == ImprovementKind.SAW else Craft.GLUE


@jit
def install(player: Player, rules: Rules, index: int) -> None:
    """W44, W45."""
    improvement = rules.improvements[index]
    player.improvements |= 1 << index
    player.six_discount += improvement.six_discount
    player.plantings += improvement.plantings
    if improvement.kind < ImprovementKind.SAW:
        player.pots |= 1 << improvement.kind
        player.stock.trees[improvement.kind] = improvement.pips
    else:
        player.stock.owned[craft_of(improvement)] += 1
        player.stock.ready[craft_of(improvement)] += 1


@jit
def buy_improvement(state: State, rules: Rules, index: int) -> None:
    player = state.players[state.to_move]
    price = improvement_price(player, rules, index)
    tell("{seat} installs the {improvements} for {berries}.", state.to_move, index, price)
    trigger(state, rules, Ability.IMPROVEMENT_DISCOUNT)
    player.stock.blueberries -= price
    player.bought += 1
    install(player, rules, index)
    award(state, rules.improvements[index].reward, Source.WORKSHOP)
