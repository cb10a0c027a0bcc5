"""What rewards and goods are worth to a seat this turn, given the turns that it has left."""

from sims.core import clear, jit
from sims.games.woodcraft.bot.memory import MOST_PRODUCERS, MOST_TOKENS, Values
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.constants import (
    COLOURS,
    CRAFTS,
    MARKET,
    MATERIALS,
    SIX,
    TOOL_TYPES,
    TRACK_TILES,
    TRACKS,
    Ability,
    Craft,
    Gain,
    Measure,
    WheelAction,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.rules.actions import die_price
from sims.games.woodcraft.rules.goods import members
from sims.games.woodcraft.rules.rewards import can_claim, earlier_arrivals
from sims.games.woodcraft.rules.scoring import measured
from sims.games.woodcraft.state import Player, State

USEFUL_MATERIALS = 2


@jit
def entry_value(values: Values, kind: int, amount: int) -> float:
    if kind == Gain.PRODUCE:
        total = 0.0
        for place in range(amount):
            total += values.productions[place]
        return total
    if kind >= Gain.GREEN:
        return values.units[kind] + values.pip * (SIX if kind == Gain.ANY_DIE else amount)
    return values.units[kind] * amount


@jit
def reward_value(values: Values, reward: Reward) -> float:
    total = 0.0
    for index in range(reward.count):
        total += entry_value(values, reward.kinds[index], reward.amounts[index])
    return total


@jit
def later_reward_value(values: Values, reward: Reward) -> float:
    """Of a reward that it will not get this turn."""
    total = 0.0
    for index in range(reward.count):
        kind = reward.kinds[index]
        income = kind == Gain.BLUEBERRY_INCOME or kind == Gain.HAZELNUT_INCOME
        total += entry_value(values, kind, reward.amounts[index]) * (1.0 - values.ageing if income else 1.0)
    return total


@jit
def leaned(values: Values, factor: float) -> float:
    return 1.0 + values.leaning * (factor - 1.0)


@jit
def share(number: float) -> float:
    return min(1.0, max(0.0, number))


@jit
def closeness(reach: float, distance: int) -> float:
    """From 1 at no distance, through a half at `reach`, towards 0."""
    return reach * reach / (reach * reach + distance * distance + 1e-6)


@jit
def value_time(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    left = values.left = rules.rounds - state.round_number
    values.to_income = rules.income_rounds[state.incomes] - state.round_number
    values.phases = rules.income_count - state.incomes
    if left:
        values.fade, values.late = share(weights.fade_last), 1.0 / left
        for _ in range(left - 1):
            values.fade += share(weights.fade) * (1.0 - values.fade)
        values.ageing = weights.ageing / (values.phases * (1.0 + values.to_income))
        for phase in range(state.incomes, rules.income_count):
            values.later_phases += (rules.income_rounds[phase] - state.round_number) / (left * values.phases)
    values.leaning = share(weights.leaning * left)
    values.action = weights.action + weights.action_early * left
    values.extra_action = weights.extra_action if left else weights.extra_action_last
    values.delay, values.scrap = weights.delay, 1.0 / rules.leftover_divisor


@jit
def value_goods(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    units, fade, scrap, left = values.units, values.fade, values.scrap, values.left
    values.die = weights.die * fade + weights.die_late * values.late
    values.pip = scrap + weights.pip * fade + weights.pip_early * left + weights.pip_late * values.late
    for pips in range(1, SIX + 1):
        growth = min(SIX - pips, rules.growth * left)
        values.trees[pips] = values.die + values.pip * (pips + weights.tree_growth * growth) + weights.tree * fade
        values.trees[pips] += weights.tree_late * values.late * min(SIX, pips + rules.growth)
    units[Gain.GLUE] = scrap + fade * weights.glue
    units[Gain.SCRAPWOOD], units[Gain.BLADE] = scrap + fade * weights.scrapwood, scrap + fade * weights.blade
    for material in range(MATERIALS):
        if units[material] > units[values.material]:
            values.material = material
    units[Gain.ANY_MATERIAL] = units[values.material]
    blueberry = weights.blueberry + weights.blueberry_early * left + weights.blueberry_late * values.late
    units[Gain.BLUEBERRIES] = blueberry if left else weights.blueberry_last
    units[Gain.VP], units[Gain.REUSE] = 1.0, weights.reuse * fade
    if left:
        units[Gain.LANTERN] = weights.lantern + weights.lantern_early * left + weights.lantern_late * values.late
    for kind in range(Gain.TOOL_1, Gain.ANY_TOOL + 1):
        units[kind] = weights.tool + weights.tool_early * left if members(player.filled) < rules.attic_count else 0.0
    for kind in range(Gain.GREEN, Gain.CONTRACT):
        units[kind] = values.die


@jit
def value_holdings(rules: Rules, weights: Weights, values: Values) -> None:
    """The first of a colour, a material or a lantern is worth more than the rest."""
    for colour in range(COLOURS):
        each = values.fade * (weights.colour + weights.surcharge * (rules.buy_prices[die_of(colour, 1)] - 1))
        for others in range(1 << colour):
            values.colours[others + (1 << colour)] = values.colours[others] + each
    price = max(1, rules.extra_action_lanterns)
    for held in range(1, MOST_TOKENS + 1):
        useful = min(held, USEFUL_MATERIALS) + weights.spare_material * max(0, held - USEFUL_MATERIALS)
        for material in range(MATERIALS):
            values.materials[material][held] = useful * (values.units[material] - values.scrap)
            values.materials[material][held] += values.fade * weights.first_material
        usable = min(held, values.left * (price + 1))
        values.lanterns[held] = values.units[Gain.LANTERN] * usable
        if usable >= 1:
            values.lanterns[held] += weights.lantern_first + weights.lantern_first_early * values.left
        if usable >= 2:
            values.lanterns[held] += weights.lantern_second
        if usable >= price:
            values.lanterns[held] += weights.lantern_third + weights.lantern_third_late * values.late


@jit
def value_tracks(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """Income counts by the phases left. The last one's blueberries are mere leftovers."""
    units, top = values.units, rules.reputation_top
    values.orders_to_come = player.laid_out.count + player.hand.count + weights.order_pace * values.left
    values.order = rules.reputation_vp[top] * share((player.reputation + values.orders_to_come) / top)
    units[Gain.REPUTATION] = rules.reputation_vp[top] / top * (player.completed + values.orders_to_come)
    values.failure = leaned(values, weights.failure) * rules.failure_reputation
    blueberries = leaned(values, weights.blueberry_income) * (values.phases - 1) * units[Gain.BLUEBERRIES]
    units[Gain.BLUEBERRY_INCOME] = blueberries + values.scrap
    units[Gain.HAZELNUT_INCOME] = leaned(values, weights.hazelnut_income) * values.phases
    for track in range(TRACKS):
        if player.income[track] == 2 * rules.income_track:
            units[Gain.BLUEBERRY_INCOME + track] = 0.0


@jit
def value_helpers(player: Player, rules: Rules, values: Values) -> None:
    for space in range(rules.space_count):
        if has(player.staffed, space):
            helper = rules.helpers[player.helpers[space]]
            production = reward_value(values, helper.production)
            for place in range(MOST_PRODUCERS):
                better = max(production, values.productions[place])
                production, values.productions[place] = min(production, values.productions[place]), better
            if helper.ability == Ability.ON_ORDER:
                values.on_order += reward_value(values, helper.reward)
    for space in range(rules.space_count):
        values.spaces[space] = later_reward_value(values, rules.space_rewards[space])


@jit
def value_attic(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """A tool that is still to come is worth more, the more the attic holds for each empty space."""
    room, unclaimed = rules.attic_count - members(player.filled), 0.0
    for index in range(rules.link_count):
        if rules.links[index].spaces & ~player.filled:
            values.links[index] = later_reward_value(values, rules.links[index].reward)
            unclaimed += values.links[index]
    for distance in range(1, room + 1 if values.left else 0):
        reach = weights.attic_reach * values.left + weights.attic_reach_last
        values.closeness[distance] = weights.attic_ahead * closeness(reach, distance)
    values.units[Gain.ANY_TOOL] += weights.attic_share * unclaimed / max(1, room)
    for tool in range(TOOL_TYPES):
        repeat = weights.tool_repeat if has(player.tool_types, tool) else 1.0
        values.units[Gain.TOOL_1 + tool] = repeat * values.units[Gain.ANY_TOOL]


@jit
def value_milestones(state: State, rules: Rules, values: Values) -> None:
    for index in range(rules.mark_count):
        values.marks[index] = reward_value(values, rules.marks[index].reward)
    for tile in range(TRACK_TILES):
        values.arrivals[tile] = min(earlier_arrivals(state, tile), state.player_count - 1)
        values.tiles[tile] = reward_value(values, rules.tile_rewards[state.tiles.display[tile]][values.arrivals[tile]])
    below = reward_value(values, rules.rows[rules.row_count - 1])
    for row in range(rules.row_count - 2, -1, -1):
        reward = reward_value(values, rules.rows[row])
        values.decays[row], below = reward - below, reward


@jit
def limit_and_growth(rules: Rules, weights: Weights, measure: int) -> tuple[int, float]:
    """The most that a contract could count, and how much faster than usual that count grows."""
    if measure == Measure.HELPERS:
        return rules.space_count, weights.growth_helpers
    if measure == Measure.TOOLS or measure == Measure.TOOL_TYPES:
        return rules.attic_count if measure == Measure.TOOLS else TOOL_TYPES, weights.growth_tools
    if measure == Measure.MARKETING:
        return rules.marketing_count, weights.growth_marketing
    if measure == Measure.POTS:
        return COLOURS, weights.growth_pots
    if measure == Measure.HAZELNUT_INCOME:
        return 2 * rules.income_track, weights.growth_hazelnut
    if measure == Measure.BLUEBERRY_INCOME:
        return rules.income_track, 0.0
    if measure == Measure.REPUTATION:
        return rules.reputation_top, weights.growth_orders
    if measure == Measure.ORDERS:
        return rules.rounds // 2, weights.growth_orders
    return rules.improvement_count // 2, 0.0


@jit
def value_contracts(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    player = state.players[state.to_move]
    for cards in (player.hand, player.laid_out):
        for index in range(cards.count):
            values.alternative = max(
                values.alternative, reward_value(values, rules.orders[cards.cards[index]].alternative)
            )
    for slot in range(state.contracts.shown):
        contract = rules.contracts[state.contracts.display[slot]]
        limit, growth = limit_and_growth(rules, weights, contract.measure)
        growth += weights.contract_trend * measured(player, rules, contract.measure) / (1 + limit * state.round_number)
        values.measures |= int(has(player.contracts, slot) or can_claim(state, slot)) << contract.measure
        values.ceilings[slot] = min(contract.cap, contract.vp * limit)
        values.growths[slot] = share((weights.contract_growth + growth) * values.left)


@jit
def value_crafts(weights: Weights, values: Values) -> None:
    """A tile costs less to use the nearer it is to recovering anyway."""
    scarcity = values.fade * min(1.0, values.to_income / 2)
    for craft in range(CRAFTS):
        values.uses[craft] = scarcity * weights.splice_use if craft < Craft.ADJUST else values.fade * weights.chore
    values.uses[Craft.SAW], values.uses[Craft.GLUE] = scarcity * weights.saw_use, scarcity * weights.glue_use


@jit
def value_market(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    player, larger, offered = state.players[state.to_move], 0, 0
    for slot in range(MARKET):
        die = state.market[slot]
        offered |= 1 << die
        larger |= (1 << die) - (1 << die - pips_of(die))
    for colour in range(COLOURS):
        for die in range(die_of(colour, 1), die_of(colour, SIX) + 1):
            ease = weights.in_market if has(offered, die) else weights.above_market if has(larger, die) else 1.0
            ease *= weights.six_effort if pips_of(die) == SIX else 1.0
            values.efforts[die] = ease * (weights.die_effort + weights.pip_effort * pips_of(die))
            values.prices[die] = die_price(player, rules, die)
    values.spread = 0.5 + abs(weights.surplus_spread + weights.surplus_spread_early * values.left)
    for step in range(2):
        prices = 0
        for turn in range(values.left):
            prices += rules.marketing_prices[min(player.marketing + step + turn, rules.marketing_count - 1)]
        values.spendable[step] = prices - weights.inflow * values.left - weights.inflow_late


@jit
def value_actions(weights: Weights, values: Values) -> None:
    likes = values.likes
    likes[WheelAction.LUMBER], likes[WheelAction.MATERIALS] = weights.like_lumber, weights.like_materials
    likes[WheelAction.EXCHANGE] = weights.like_exchange + weights.like_exchange_early * values.left
    likes[WheelAction.IMPROVE] = weights.like_improve + weights.like_improve_early * values.left
    likes[WheelAction.ORDERS] = weights.like_orders + weights.like_orders_early * values.left
    likes[WheelAction.HELPER] = weights.like_helper + weights.like_helper_early * values.left
    likes[WheelAction.PRODUCE] = weights.like_produce + weights.like_produce_early * values.left


@jit
def set_values(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    """Later parts build on earlier ones. Until the attic is valued, a tool in another reward has a flat worth."""
    player = state.players[state.to_move]
    clear(values)
    value_time(state, rules, weights, values)
    value_goods(player, rules, weights, values)
    value_holdings(rules, weights, values)
    value_tracks(player, rules, weights, values)
    value_helpers(player, rules, values)
    value_attic(player, rules, weights, values)
    value_milestones(state, rules, values)
    value_contracts(state, rules, weights, values)
    value_crafts(weights, values)
    value_market(state, rules, weights, values)
    value_actions(weights, values)
