"""Ingredients: gaining and paying, for the player to move."""

from sims.core import Array, ints, jit, pay_cost, tell, total
from sims.games.brew.constants import KINDS, Ingredient
from sims.games.brew.state import Player, State

GOODS_BASE = 100


@jit
def as_number(goods: Array[int]) -> int:
    """Ingredients in the form that `tell` takes."""
    return goods[0] + GOODS_BASE * (goods[1] + GOODS_BASE * (goods[2] + GOODS_BASE * goods[3]))


@jit
def gain_all(state: State, goods: Array[int]) -> None:
    """B2: the supply never runs out."""
    player = state.players[state.to_move]
    for kind in range(KINDS):
        player.stock[kind] += goods[kind]
        state.turn.gathered[kind] += goods[kind]
    player.berries_gained += goods[Ingredient.BERRY]
    if total(goods) > 0:
        tell("{seat} gains {goods}.", state.to_move, as_number(goods))


@jit
def gain(state: State, kind: int, amount: int) -> None:
    goods = ints(KINDS)
    goods[kind] = amount
    gain_all(state, goods)


@jit
def pay_all(state: State, goods: Array[int]) -> None:
    pay_cost(goods, state.players[state.to_move].stock)
    tell("{seat} pays {goods}.", state.to_move, as_number(goods))


@jit
def pay(state: State, kind: int, amount: int) -> None:
    goods = ints(KINDS)
    goods[kind] = amount
    pay_all(state, goods)


@jit
def exchange(state: State, given: int, taken: int) -> None:
    """One ingredient becomes another, which is not gathering (B79)."""
    player = state.players[state.to_move]
    player.stock[given] -= 1
    player.stock[taken] += 1
    player.berries_gained += int(taken == Ingredient.BERRY)
    tell("{seat} turns one {ingredient} into one {ingredient}.", state.to_move, given, taken)


@jit
def gain_tokens(state: State, vp: int) -> None:
    if vp > 0:
        state.players[state.to_move].tokens += vp
        tell("{seat} takes {n} VP in tokens.", state.to_move, vp)


@jit
def can_use(player: Player, power: int) -> bool:
    """B58: whether the player has this power, and the berries for it."""
    return (player.power == power) & (player.stock[Ingredient.BERRY] >= player.power_cost)


@jit
def use_character_power(state: State) -> None:
    """B58."""
    player = state.players[state.to_move]
    player.power_uses += 1
    tell("{seat} uses the power {power}.", state.to_move, player.power)
    pay(state, Ingredient.BERRY, player.power_cost)
