"""What helpers and improvements will bring in later turns, and what they let a plan do."""

from sims.core import jit
from sims.games.woodcraft.bot.goods import entry_value, reward_value
from sims.games.woodcraft.bot.memory import Bot, Resources, Values
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.constants import MATERIALS, Ability, Craft, Gain, ImprovementKind, Measure, colours_of, has
from sims.games.woodcraft.params import Helper, Improvement, Reward, Rules
from sims.games.woodcraft.rules.goods import lowest
from sims.games.woodcraft.rules.workshop import craft_of
from sims.games.woodcraft.state import Player

ABILITY_RATE = 0.1
"""Uses of a once-a-turn ability in each turn left."""


@jit
def output_of(weights: Weights, values: Values, production: Reward) -> float:
    """What a production will be worth in later turns, when on average half of the income phases are over."""
    output = 0.0
    for index in range(production.count):
        kind, factor = production.kinds[index], 1.0
        if kind == Gain.BLUEBERRIES:
            factor = weights.later_blueberry
        elif kind < MATERIALS or kind >= Gain.GREEN:
            factor = weights.later_material
        elif kind == Gain.BLUEBERRY_INCOME or kind == Gain.HAZELNUT_INCOME:
            factor = 0.5
        output += factor * entry_value(values.prices, kind, production.amounts[index])
    return output


@jit
def value_helpers(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """A reward of productions counts the best, and the second best for each further one."""
    best, second, spaces = 0.0, 0.0, player.staffed
    values.on_order = values.counts[Measure.ORDERS]
    while spaces:
        helper = rules.helpers[player.helpers[lowest(spaces)]]
        spaces &= spaces - 1
        now, later = reward_value(values.prices, helper.production), output_of(weights, values, helper.production)
        best, second = max(best, now), max(second, min(best, now))
        values.second_output = max(values.second_output, min(values.best_output, later))
        values.best_output = max(values.best_output, later)
        if helper.ability == Ability.ON_ORDER:
            values.on_order += reward_value(values.prices, helper.reward)
        elif helper.ability == Ability.ON_PLANT:
            values.on_plant += reward_value(values.prices, helper.reward)
    values.prices.lump[Gain.PRODUCE], values.prices.each[Gain.PRODUCE] = best - second, second


@jit
def productions_value(weights: Weights, values: Values, best: float, second: float) -> float:
    """Of the later productions of a best and a second best helper."""
    rate = weights.production_rate * values.left + weights.production_next * values.fade
    return best * rate + second * (weights.second_rate * values.left + weights.second_next * values.fade)


@jit
def ability_value(weights: Weights, values: Values, helper: Helper) -> float:
    """What a lasting ability will bring in each turn left."""
    ability, blueberries = helper.ability, helper.amount * values.prices.each[Gain.BLUEBERRIES]
    if ability < Ability.IMMEDIATE:
        use = (weights.adjust, weights.recolour, weights.swap, weights.cut)[ability]
        return ABILITY_RATE * max(0.0, use - blueberries)
    if ability == Ability.DICE_DISCOUNT:
        return weights.dice_rate * blueberries
    if ability == Ability.IMPROVEMENT_DISCOUNT:
        return weights.improvement_rate * blueberries
    if ability == Ability.ON_ORDER:
        return weights.order_rate * reward_value(values.prices, helper.reward)
    if ability == Ability.ON_TILE:
        return weights.tile_rate * reward_value(values.prices, helper.reward)
    if ability == Ability.ON_PLANT:
        return weights.plant_rate * reward_value(values.prices, helper.reward)
    return 0.0


@jit
def hire_value(bot: Bot, helper: Helper) -> float:
    """What one more helper adds in later turns."""
    weights, values = bot.weights, bot.values
    ability, output = ability_value(weights, values, helper), output_of(weights, values, helper.production)
    if helper.ability < Ability.IMMEDIATE and bot.position.resources.stock.owned[Craft.ADJUST + helper.ability]:
        ability = 0.0
    second = max(0.0, min(output, values.best_output) - values.second_output)
    total = productions_value(weights, values, max(0.0, output - values.best_output), second)
    return total + ability * values.left + values.counts[Measure.HELPERS]


@jit
def space_value(player: Player, rules: Rules, bot: Bot, space: int) -> float:
    """A space's bonus, less what it would have brought later, and with the spaces that it opens."""
    weights, values, reward = bot.weights, bot.values, rules.space_rewards[space]
    later = weights.vacancy_early * values.left
    total = reward_value(bot.prices, reward) - later * reward_value(values.prices, reward)
    others = rules.neighbours[space] & ~player.staffed
    while others:
        other = lowest(others)
        others &= others - 1
        if rules.neighbours[other] & player.staffed == 0:
            total += weights.vacancy_open * values.fade * reward_value(values.prices, rules.space_rewards[other])
    return total


@jit
def add_helper(resources: Resources, helper: Helper, first_of_kind: bool) -> None:
    """Its fee, and the colours that it produces."""
    if helper.ability < Ability.IMMEDIATE:
        craft = Craft.ADJUST + helper.ability
        resources.fees[craft] = helper.amount if first_of_kind else min(resources.fees[craft], helper.amount)
    for index in range(helper.production.count):
        resources.sources |= colours_of(helper.production.kinds[index])


@jit
def read_equipment(resources: Resources, player: Player, rules: Rules) -> None:
    resources.pots, resources.sources, resources.splice, seen = player.pots, 0, 0, 0
    for space in range(rules.space_count):
        if has(player.staffed, space):
            helper = rules.helpers[player.helpers[space]]
            add_helper(resources, helper, not has(seen, helper.ability))
            seen |= 1 << helper.ability
    for craft in range(Craft.SPLICE_1, Craft.GLUE):
        resources.splice = craft if player.stock.owned[craft] else resources.splice


@jit
def upkeep_value(rules: Rules, bot: Bot, improvement: Improvement) -> float:
    """What a pot or a tile brings in later turns."""
    weights, values = bot.weights, bot.values
    total = improvement.six_discount * values.prices.each[Gain.BLUEBERRIES] * weights.six_rate * values.left
    if improvement.kind < ImprovementKind.SAW:
        return (
            total
            + (weights.pot + weights.planting * improvement.plantings) * values.left
            + weights.pot_next * values.fade
        )
    if improvement.kind == ImprovementKind.SPLICE:
        use = weights.splice_tile
    else:
        use = weights.saw_tile if improvement.kind == ImprovementKind.SAW else weights.glue_tile * rules.glue_vp
    return total + use * (values.phases - 1) / max(1, bot.position.resources.stock.owned[craft_of(improvement)])


@jit
def install_value(rules: Rules, bot: Bot, improvement: Improvement) -> float:
    """What one more improvement adds in later turns, less what its reward would have brought then."""
    values = bot.values
    total = upkeep_value(rules, bot, improvement) + values.counts[Measure.IMPROVEMENTS]
    total -= values.fade * bot.weights.installed_reward * reward_value(values.prices, improvement.reward)
    return total + values.counts[Measure.POTS] * int(improvement.kind < ImprovementKind.SAW)
