"""What rewards, goods, cards and improvements are worth to a seat, given the turns that it has left."""

from sims.core import NOTHING, clear, floats, jit
from sims.games.woodcraft.actions import craft_of, die_price
from sims.games.woodcraft.bot.mind import MOST_PRODUCERS, Values, Weights
from sims.games.woodcraft.codes import (
    COLOURS,
    CRAFTS,
    MARKET,
    MOST_ATTIC,
    SIX,
    TOOL_TYPES,
    TRACKS,
    Ability,
    Action,
    Craft,
    Deck,
    Fitting,
    Gain,
    Measure,
    die_of,
    has,
)
from sims.games.woodcraft.free_actions import cheapest_helper
from sims.games.woodcraft.rewards import can_claim, open_attic
from sims.games.woodcraft.scoring import measured
from sims.games.woodcraft.state import Helper, Improvement, Player, Reward, Rules, State
from sims.games.woodcraft.stock import lowest, members


@jit
def entry_worth(values: Values, kind: int, amount: int) -> float:
    if kind == Gain.PRODUCE:
        total = 0.0
        for place in range(amount):
            total += values.productions[place]
        return total
    if kind >= Gain.GREEN:
        return values.units[kind] + values.pip * (SIX if kind == Gain.ANY_DIE else amount)
    return values.units[kind] * amount


@jit
def worth(values: Values, reward: Reward) -> float:
    total = 0.0
    for index in range(reward.count):
        total += entry_worth(values, reward.kinds[index], reward.amounts[index])
    return total


@jit
def leaned(values: Values, factor: float) -> float:
    return 1.0 + values.leaning * (factor - 1.0)


@jit
def contract_worth(state: State, rules: Rules, weights: Weights, slot: int) -> float:
    """The points that a contract is likely to give in the end."""
    player, contract = state.players[state.to_move], rules.contracts[state.contracts.display[slot]]
    left = rules.rounds - state.round_number
    count = float(measured(player, rules, contract.measure))
    if contract.measure == Measure.MARKETING:
        count = min(float(rules.marketing_count), count + 0.5 * (left + 1))
    elif contract.measure == Measure.ORDERS:
        count += player.laid_out.count + player.hand.count + weights.order_pace * left
    elif contract.measure == Measure.REPUTATION:
        count = min(float(rules.reputation_top), count + weights.reputation_pace * left)
    else:
        if contract.measure != Measure.POTS:
            count *= 1.0 + weights.contract_trend * left / (state.round_number + 4)
        return min(float(contract.cap), contract.vp * count + weights.contract_growth * left * contract.cap)
    return min(float(contract.cap), contract.vp * count)


@jit
def value_contracts(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    player = state.players[state.to_move]
    hazelnuts = 0
    for index in range(player.hand.count):
        hazelnuts += int(rules.order_box.decks[player.hand.cards[index]] == Deck.HAZELNUT)
    for index in range(player.laid_out.count):
        hazelnuts += int(rules.order_box.decks[player.laid_out.cards[index]] == Deck.HAZELNUT)
    for slot in range(state.contracts.shown):
        claimed = has(player.contracts, slot)
        if claimed or (hazelnuts > 0 and can_claim(state, slot)):
            contract = rules.contracts[state.contracts.display[slot]]
            if contract.vp * measured(player, rules, contract.measure) < contract.cap:
                values.pulls[contract.measure] += contract.vp * (1.0 if claimed else weights.contract_pull)
            if not claimed:
                values.contract = max(values.contract, contract_worth(state, rules, weights, slot))


@jit
def value_goods(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    units, fade, scrap = values.units, values.fade, values.scrap
    values.die, values.pip = weights.die * fade, max(scrap, weights.pip * fade)
    for pips in range(1, SIX + 1):
        grown = min(SIX, pips + rules.growth * values.left)
        values.trees[pips] = values.die + values.pip * grown + weights.tree * fade
    glue = weights.glue + (weights.glue_with_tile if player.stock.owned[Craft.GLUE] else 0.0)
    units[Gain.GLUE] = max(scrap, glue * fade)
    units[Gain.SCRAPWOOD] = max(scrap, weights.scrapwood * fade)
    units[Gain.BLADE] = max(scrap, weights.blade * fade)
    units[Gain.ANY_MATERIAL] = max(units[Gain.GLUE], units[Gain.SCRAPWOOD], units[Gain.BLADE])
    units[Gain.BLUEBERRIES] = (
        weights.blueberry + weights.blueberry_early * values.left if values.left else weights.blueberry_last
    )
    units[Gain.VP] = 1.0
    units[Gain.LANTERN] = (weights.lantern + weights.lantern_early * values.left) * min(1, values.left)
    units[Gain.REUSE] = weights.reuse * fade
    for kind in range(Gain.TOOL_1, Gain.ANY_TOOL + 1):
        units[kind] = weights.tool if members(player.filled) < rules.attic_count else 0.0
    for kind in range(Gain.GREEN, Gain.CONTRACT):
        units[kind] = values.die + values.action * (0.6 if kind == Gain.ANY_DIE else 0.15)


@jit
def value_reputation(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    top = rules.reputation_top
    values.orders_to_come = player.laid_out.count + player.hand.count + weights.order_pace * values.left
    final = player.reputation + max(0.0, weights.reputation_pace * values.left) + min(1, player.laid_out.count)
    space = min(top, int(final))
    low, high = max(0, space - 2), min(top, space + 2)
    slope = (rules.reputation_vp[high] - rules.reputation_vp[low]) / (high - low)
    step = slope * (player.completed + values.orders_to_come)
    beyond = min(1.0, max(0.0, (final - top + 1.0) / (1.0 + 0.5 * values.left)))
    step += beyond * (rules.overflow_vp - step)
    values.units[Gain.REPUTATION] = leaned(values, weights.reputation) * step + values.pulls[Measure.REPUTATION]
    values.failure = leaned(values, weights.failure) * rules.failure_reputation * values.units[Gain.REPUTATION]
    values.order = rules.reputation_vp[space] + values.pulls[Measure.ORDERS]


@jit
def value_income(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    """By the income phases left. The last one's blueberries are mere leftovers."""
    player, units = state.players[state.to_move], values.units
    phases = rules.income_count - state.incomes
    blueberries = (phases - 1) * units[Gain.BLUEBERRIES] + values.scrap
    units[Gain.BLUEBERRY_INCOME] = (
        leaned(values, weights.blueberry_income) * blueberries + values.pulls[Measure.BLUEBERRY_INCOME]
    )
    units[Gain.HAZELNUT_INCOME] = (
        leaned(values, weights.hazelnut_income) * phases + values.pulls[Measure.HAZELNUT_INCOME]
    )
    for track in range(TRACKS):
        if player.income[track] == 2 * rules.income_track:
            units[Gain.BLUEBERRY_INCOME + track] = 0.0
    for index in range(rules.mark_count):
        mark = rules.marks[index]
        steps = mark.step - player.income[mark.track]
        if 0 < steps <= 1 + values.left // 3:
            units[Gain.BLUEBERRY_INCOME + mark.track] += weights.mark * worth(values, mark.reward) / steps


@jit
def value_helpers(player: Player, rules: Rules, values: Values) -> None:
    for space in range(rules.space_count):
        if has(player.staffed, space):
            helper = rules.helpers[player.helpers[space]]
            production = worth(values, helper.production)
            for place in range(MOST_PRODUCERS):
                if production > values.productions[place]:
                    production, values.productions[place] = values.productions[place], production
            if helper.ability == Ability.ON_ORDER:
                values.order += worth(values, helper.reward)
            elif helper.ability == Ability.ON_TILE:
                for craft in range(Craft.ADJUST):
                    values.uses[craft] -= worth(values, helper.reward)


@jit
def value_tools(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """By the rewards next to the best open space, and by a space's share of all that the attic still holds."""
    spaces = open_attic(player, rules)
    if spaces == 0:
        return
    beside, best, unclaimed = floats(MOST_ATTIC), 0.0, 0.0
    for index in range(rules.link_count):
        link = rules.links[index]
        empty = link.spaces & ~player.filled
        if empty:
            reward = worth(values, link.reward)
            unclaimed += reward
            if empty != link.spaces and empty & spaces:
                beside[lowest(empty)] += reward
                best = max(best, beside[lowest(empty)])
    share = unclaimed / (rules.attic_count - members(player.filled))
    tool = best + values.fade * (weights.attic_share * share - weights.attic_ahead * best) + values.pulls[Measure.TOOLS]
    new_type = values.pulls[Measure.TOOL_TYPES]
    for kind in range(Gain.TOOL_1, Gain.ANY_TOOL):
        values.units[kind] = 0.8 * tool if has(player.tool_types, kind - Gain.TOOL_1) else tool + new_type
    values.units[Gain.ANY_TOOL] = tool + (new_type if members(player.tool_types) < TOOL_TYPES else 0.0)


@jit
def value_crafts(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """A tile costs less to use the nearer it is to recovering anyway."""
    scarcity = min(1.0, values.to_income / 3)
    for craft in range(Craft.ADJUST):
        values.uses[craft] = scarcity * (weights.saw_use if craft == Craft.SAW else weights.splice_use)
    for craft in range(Craft.ADJUST, CRAFTS):
        space = cheapest_helper(player, rules, craft, 0) if player.stock.owned[craft] else NOTHING
        values.fees[craft] = 0 if space == NOTHING else rules.helpers[player.helpers[space]].amount
        values.uses[craft] = values.fees[craft] * values.units[Gain.BLUEBERRIES]


@jit
def value_market(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    player = state.players[state.to_move]
    for colour in range(COLOURS):
        for die in range(die_of(colour, 1), die_of(colour, SIX) + 1):
            values.prices[die] = die_price(player, rules, die)
            values.efforts[die] = max(0.01, weights.die_effort)
    for slot in range(MARKET):
        values.efforts[state.market[slot]] = max(0.01, weights.die_effort * weights.in_market)
    values.spendable = 0
    for turn in range(values.left + 1):
        values.spendable += rules.marketing_prices[min(player.marketing + turn, rules.marketing_count - 1)]


@jit
def value_actions(weights: Weights, values: Values) -> None:
    likes = values.likes
    likes[Action.LUMBER], likes[Action.EXCHANGE] = weights.like_lumber, weights.like_exchange
    likes[Action.MATERIALS], likes[Action.IMPROVE] = weights.like_materials, weights.like_improve
    likes[Action.ORDERS] = weights.like_orders + weights.like_orders_early * values.left
    likes[Action.HELPER] = weights.like_helper + weights.like_helper_early * values.left
    likes[Action.PRODUCE] = weights.like_produce + weights.like_produce_early * values.left


@jit
def revalue(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    """Later parts build on earlier ones. Until tools are valued, a tool in another reward has a flat worth."""
    player = state.players[state.to_move]
    clear(values)
    values.left = rules.rounds - state.round_number
    values.to_income = rules.income_rounds[state.incomes] - state.round_number
    values.fade = min(1.0, weights.fade_last + weights.fade * (values.left - 1)) if values.left else 0.0
    values.leaning = min(1.0, weights.leaning * values.left)
    values.action = weights.action + weights.action_early * values.left
    values.delay, values.scrap = weights.delay, 1.0 / rules.leftover_divisor
    value_contracts(state, rules, weights, values)
    value_goods(player, rules, weights, values)
    value_reputation(player, rules, weights, values)
    value_income(state, rules, weights, values)
    value_crafts(player, rules, weights, values)
    value_helpers(player, rules, values)
    value_tools(player, rules, weights, values)
    value_market(state, rules, weights, values)
    for row in range(rules.row_count):
        values.rows[row] = worth(values, rules.rows[row])
    value_actions(weights, values)


@jit
def ability_worth(player: Player, weights: Weights, values: Values, helper: Helper) -> float:
    """What a lasting ability will bring in the turns left."""
    ability, blueberries = helper.ability, helper.amount * values.units[Gain.BLUEBERRIES]
    if ability < Ability.IMMEDIATE:
        use = (weights.adjust, weights.recolour, weights.swap, weights.cut)[ability]
        copies = 1 + player.stock.owned[Craft.ADJUST + ability]
        return values.left * weights.ability_rate * max(0.0, use - blueberries) / (copies * copies)
    if ability == Ability.DICE_DISCOUNT:
        return values.left * weights.dice_rate * blueberries
    if ability == Ability.IMPROVEMENT_DISCOUNT:
        return values.left * weights.improvement_rate * blueberries
    if ability == Ability.ON_ORDER:
        return values.orders_to_come * worth(values, helper.reward)
    if ability == Ability.ON_TILE:
        return values.left * weights.tile_rate * worth(values, helper.reward)
    if ability == Ability.ON_PLANT:
        return values.left * weights.plant_rate * worth(values, helper.reward)
    return 0.0


@jit
def helper_worth(player: Player, weights: Weights, values: Values, helper: Helper, bonus: Reward) -> float:
    """A new helper on a space with this bonus, but for its cost and any immediate reward."""
    production = worth(values, helper.production)
    total = worth(values, bonus) + values.pulls[Measure.HELPERS] + ability_worth(player, weights, values, helper)
    for index in range(bonus.count):
        if bonus.kinds[index] == Gain.PRODUCE:
            total += max(0.0, production - values.productions[bonus.amounts[index] - 1])
    return total + values.left * weights.production_rate * max(0.0, production - 0.7 * values.productions[1])


@jit
def improvement_worth(state: State, rules: Rules, weights: Weights, values: Values, improvement: Improvement) -> float:
    """What an improvement will bring after this turn, but for its price and its reward."""
    sixes = improvement.six_discount * values.units[Gain.BLUEBERRIES] * weights.six_rate
    total = values.pulls[Measure.IMPROVEMENTS] + sixes * values.left
    if improvement.kind < Fitting.SAW:
        growing = weights.pot + weights.planting * improvement.plantings
        return total + values.pulls[Measure.POTS] + values.left * growing
    if improvement.kind == Fitting.SAW:
        use = weights.saw_tile
    elif improvement.kind == Fitting.SPLICE:
        use = weights.splice_tile + weights.splice_tile_pips * improvement.pips
    else:
        use = weights.glue_tile * rules.glue_vp
    uses = rules.income_count - state.incomes - 1 + min(1.0, values.to_income / 3)
    return total + use * uses / max(1, state.players[state.to_move].stock.owned[craft_of(improvement)])
