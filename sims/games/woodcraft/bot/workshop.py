"""Adds helpers, improvements and tools to a position, with what they will bring in later turns."""

from sims.core import NEVER, NOTHING, jit
from sims.games.woodcraft.bot.goods import entry_value, later_reward_value, reward_value
from sims.games.woodcraft.bot.memory import Bot, Position, Values
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.constants import (
    MATERIALS,
    TOOL_TYPES,
    Ability,
    Craft,
    Gain,
    ImprovementKind,
    Measure,
    colours_of,
    has,
)
from sims.games.woodcraft.params import Helper, Improvement, Reward, Rules
from sims.games.woodcraft.rules.goods import lowest, members
from sims.games.woodcraft.rules.workshop import craft_of
from sims.games.woodcraft.state import Player


@jit
def count_up(position: Position, measure: int, more: int) -> None:
    position.counts[measure] += more
    position.recounted |= 1 << measure


@jit
def later_factor(weights: Weights, values: Values, kind: int) -> float:
    """What an entry of a production will be worth in later turns, against now."""
    if kind < MATERIALS:
        return weights.later_material
    if kind == Gain.BLUEBERRIES:
        return weights.later_blueberry
    if kind == Gain.BLUEBERRY_INCOME or kind == Gain.HAZELNUT_INCOME:
        return weights.later_income * values.later_phases
    if kind == Gain.LANTERN:
        return weights.later_lantern
    return weights.later_die if kind >= Gain.GREEN else 1.0


@jit
def add_production(position: Position, weights: Weights, values: Values, production: Reward) -> None:
    output = 0.0
    for index in range(production.count):
        kind = production.kinds[index]
        output += later_factor(weights, values, kind) * entry_value(values, kind, production.amounts[index])
        position.resources.sources |= colours_of(kind)
    best = max(output, position.best_output)
    second = max(min(output, position.best_output), position.second_output)
    ahead = min(1, values.left)
    position.later_value += (
        (best - position.best_output) * (weights.production_rate * values.left + weights.production_next * ahead)
        + (second - position.second_output) * (weights.second_rate * values.left + weights.second_next * ahead)
        + min(output, position.second_output) * weights.other_rate * values.left
    )
    position.best_output, position.second_output = best, second


@jit
def ability_value(weights: Weights, values: Values, helper: Helper) -> float:
    """What a lasting ability will bring in each turn left."""
    ability, blueberries = helper.ability, helper.amount * values.units[Gain.BLUEBERRIES]
    if ability < Ability.IMMEDIATE:
        use = (weights.adjust, weights.recolour, weights.swap, weights.cut)[ability]
        return weights.ability_rate * max(0.0, use - blueberries)
    if ability == Ability.DICE_DISCOUNT:
        return weights.dice_rate * blueberries
    if ability == Ability.IMPROVEMENT_DISCOUNT:
        return weights.improvement_rate * blueberries
    if ability == Ability.ON_ORDER:
        return values.orders_to_come * values.late * reward_value(values, helper.reward)
    if ability == Ability.ON_TILE:
        return weights.tile_rate * reward_value(values, helper.reward)
    if ability == Ability.ON_PLANT:
        return weights.plant_rate * reward_value(values, helper.reward)
    return 0.0


@jit
def value_vacancies(position: Position, rules: Rules, bot: Bot) -> None:
    """Count the bonuses that later helpers may yet bring."""
    weights, values, staffed = bot.weights, bot.values, position.staffed
    total, rate = 0.0, weights.vacancy * values.fade + weights.vacancy_early * values.left
    for space in range(rules.space_count):
        if not has(staffed, space):
            beside = weights.vacancy_open * values.fade if rules.neighbours[space] & staffed else 0.0
            total += (rate + beside) * values.spaces[space]
    position.vacancies = total
    position.later_value += total


@jit
def add_helper(position: Position, rules: Rules, bot: Bot, index: int, space: int) -> None:
    helper, weights, values, resources = rules.helpers[index], bot.weights, bot.values, position.resources
    ability = ability_value(weights, values, helper)
    if helper.ability < Ability.IMMEDIATE:
        craft = Craft.ADJUST + helper.ability
        if resources.stock.owned[craft]:
            ability *= weights.second_copy
        resources.fees[craft] = (
            min(resources.fees[craft], helper.amount) if resources.stock.owned[craft] else helper.amount
        )
        resources.stock.owned[craft] += 1
        resources.stock.ready[craft] += 1
    add_production(position, weights, values, helper.production)
    position.later_value += (ability + weights.helper_early) * values.left + weights.helper * values.fade
    position.helpers[space] = index
    position.staffed |= 1 << space
    count_up(position, Measure.HELPERS, 1)


@jit
def add_improvement(position: Position, rules: Rules, bot: Bot, improvement: Improvement) -> None:
    weights, values, stock = bot.weights, bot.values, position.resources.stock
    each_turn = improvement.six_discount * values.units[Gain.BLUEBERRIES] * weights.six_rate
    if improvement.kind < ImprovementKind.SAW:
        each_turn += weights.pot + weights.planting * improvement.plantings
        position.later_value += weights.pot_next * values.fade
        position.resources.pots |= 1 << improvement.kind
        count_up(position, Measure.POTS, 1)
        stock.trees[improvement.kind] = improvement.pips
    else:
        if improvement.kind == ImprovementKind.SPLICE:
            use = weights.splice_tile + weights.splice_tile_pips * improvement.pips
        else:
            use = weights.saw_tile if improvement.kind == ImprovementKind.SAW else weights.glue_tile * rules.glue_vp
        craft = craft_of(improvement)
        position.resources.splice = max(
            position.resources.splice, craft if improvement.kind == ImprovementKind.SPLICE else 0
        )
        position.later_value += use * (values.phases - 1) / max(1, stock.owned[craft])
        stock.owned[craft] += 1
        stock.ready[craft] += 1
    position.later_value += each_turn * values.left
    if not improvement.start:
        forgone = weights.installed + weights.installed_reward * later_reward_value(values, improvement.reward)
        position.later_value -= values.fade * forgone
        count_up(position, Measure.IMPROVEMENTS, 1)


@jit
def attic_value(rules: Rules, bot: Bot, filled: int) -> float:
    """The rewards that later tools may yet bring."""
    total = bot.weights.attic_room * bot.values.fade * (rules.attic_count - members(filled))
    for index in range(rules.link_count):
        total += bot.values.links[index] * bot.values.closeness[members(rules.links[index].support & ~filled)]
    return total


@jit
def best_type(position: Position, rules: Rules, space: int) -> int:
    """A type of tool that differs from its neighbours on a space, and if possible from all in the attic."""
    best, least = 0, 0
    for tool in range(TOOL_TYPES):
        spaces = position.tools[tool]
        clashes = members(spaces) + rules.attic_count * members(spaces & rules.attic_neighbours[space])
        if tool == 0 or clashes < least:
            best, least = tool, clashes
    return best


@jit
def best_space(position: Position, rules: Rules, bot: Bot, kind: int) -> int:
    """Where a tool earns most, now and later; or `NOTHING` in a full attic."""
    paying = position.filled & ~(0 if kind == Gain.ANY_TOOL else position.tools[kind - Gain.TOOL_1])
    best, choice = NEVER, NOTHING
    for space in range(rules.attic_count):
        if not has(position.filled, space) and rules.attic_needs[space] & ~position.filled == 0:
            gain = attic_value(rules, bot, position.filled | 1 << space)
            for index in range(rules.link_count):
                if rules.links[index].spaces & ~paying == 1 << space:
                    gain += bot.values.links[index]
            if gain > best:
                best, choice = gain, space
    return choice


@jit
def add_tool(position: Position, tool: int, space: int) -> None:
    count_up(position, Measure.TOOLS, 1)
    count_up(position, Measure.TOOL_TYPES, int(position.tools[tool] == 0))
    position.tools[tool] |= 1 << space
    position.filled |= 1 << space


@jit
def fill_attic(position: Position, player: Player, rules: Rules, bot: Bot) -> None:
    """Give a position those of a player's tools that it lacks."""
    while player.filled & ~position.filled:
        space = lowest(player.filled & ~position.filled)
        add_tool(position, player.attic[space], space)
    position.attic = attic_value(rules, bot, player.filled)


@jit
def add_equipment(position: Position, player: Player, rules: Rules, bot: Bot) -> None:
    """Give an empty position all of a player's helpers, improvements and tools."""
    for space in range(rules.space_count):
        if has(player.staffed, space):
            add_helper(position, rules, bot, player.helpers[space], space)
    value_vacancies(position, rules, bot)
    for index in range(rules.improvement_count):
        if has(player.improvements, index):
            add_improvement(position, rules, bot, rules.improvements[index])
    fill_attic(position, player, rules, bot)
