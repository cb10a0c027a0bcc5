"""What steps on the tracks, tools, productions and contracts are worth this turn, with all that they set off."""

from sims.core import NEVER, NOTHING, clear, jit
from sims.games.woodcraft.bot.goods import (
    leaned,
    reward_value,
    share,
    value_actions,
    value_blueberries,
    value_dice,
    value_time,
    value_tokens,
)
from sims.games.woodcraft.bot.memory import Bot, Values
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.bot.workshop import value_helpers
from sims.games.woodcraft.constants import (
    COLOURS,
    MOST_ATTIC,
    TOOL_TYPES,
    TRACK_TILES,
    TRACKS,
    Deck,
    Gain,
    Measure,
    has,
)
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import lowest, members
from sims.games.woodcraft.rules.rewards import earlier_arrivals, open_attic
from sims.games.woodcraft.rules.scoring import final_reputation, measured
from sims.games.woodcraft.state import Player, State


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
        return COLOURS, 0.0
    if measure == Measure.HAZELNUT_INCOME or measure == Measure.BLUEBERRY_INCOME:
        return rules.income_track, 0.0
    if measure == Measure.REPUTATION:
        return rules.reputation_top, 0.0
    if measure == Measure.ORDERS:
        return rules.rounds // 2, 0.0
    return rules.improvement_count // 2, 0.0


@jit
def hazelnut_orders(player: Player, rules: Rules) -> int:
    count = 0
    for cards in (player.hand, player.laid_out):
        for index in range(cards.count):
            count += int(rules.order_cards.decks[cards.cards[index]] == Deck.HAZELNUT)
    return count


@jit
def value_contracts(state: State, player: Player, rules: Rules, weights: Weights, values: Values, claims: int) -> None:
    """Its own contracts, and with `claims` to come the best of the open ones, add to the worth of what they count."""
    best, best_step = NOTHING, 0
    for slot in range(state.contracts.shown):
        own = has(player.contracts, slot)
        if own or (claims and not 0 < state.claim_rounds[slot] < state.round_number):
            contract = rules.contracts[state.contracts.display[slot]]
            limit, growth = limit_and_growth(rules, weights, contract.measure)
            count = measured(player, rules, contract.measure)
            growth += weights.contract_growth + weights.contract_trend * count / (1 + limit * state.round_number)
            growth, points = share(growth * values.left), min(contract.cap, contract.vp * count)
            values.contracts[slot] = points + growth * max(0, min(contract.cap, contract.vp * limit) - points)
            step = min(contract.vp, contract.cap - points)
            if own:
                values.counts[contract.measure] += step
            elif values.contracts[slot] > values.claim:
                values.claim, best, best_step = values.contracts[slot], contract.measure, step
    if best != NOTHING:
        race = weights.contract_race * values.left if state.player_count > 1 else 0.0
        values.counts[best] += best_step * values.fade * (weights.contract_pull - race)
    if player.marketing >= rules.marketing_count:
        values.counts[Measure.MARKETING] = 0.0


@jit
def value_reputation(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """Until the last turn, it takes the track for a straight line."""
    top, later, space = rules.reputation_top, max(0, values.left - 1), final_reputation(player, rules)
    held = weights.hand_chance * (player.laid_out.count + player.hand.count)
    values.orders = player.completed + held + weights.order_pace * later
    slope = weights.reputation * rules.reputation_vp[top] / top
    values.order = slope * min(float(top), player.reputation + held + weights.reputation_pace * later)
    step = slope * values.orders + weights.reputation_early * values.left
    if values.left == 0:
        step = player.completed * (rules.reputation_vp[min(top, space + 1)] - rules.reputation_vp[space])
    step += values.counts[Measure.REPUTATION]
    values.prices.each[Gain.REPUTATION] = step if player.reputation < top else rules.overflow_vp


@jit
def value_income(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """A step counts by the phases left. The last one's blueberries are mere leftovers."""
    each, soon = values.prices.each, values.fade * weights.income_soon / (1 + values.to_income)
    paying = weights.blueberry_income * (values.phases - 1 + soon * int(values.phases > 1))
    each[Gain.BLUEBERRY_INCOME] = paying * each[Gain.BLUEBERRIES] + values.scrap
    each[Gain.HAZELNUT_INCOME] = leaned(values, weights.hazelnut_income) * values.phases + soon
    for track in range(TRACKS):
        each[Gain.BLUEBERRY_INCOME + track] += values.counts[Measure.BLUEBERRY_INCOME + track]
        if player.income[track] == 2 * rules.income_track:
            each[Gain.BLUEBERRY_INCOME + track] = 0.0


@jit
def value_attic(player: Player, rules: Rules, weights: Weights, values: Values) -> float:
    """A tool brings each reward that rests on its space one tool closer. Returns the most that it can earn."""
    spaces, best = open_attic(player, rules), NEVER
    reach = (weights.attic_reach * values.left) ** 2 + 0.01
    ahead = weights.attic_ahead * reach if values.left else 0.0
    for space in range(MOST_ATTIC):
        values.attic[space] = 0.0
    for index in range(rules.link_count):
        lacking = rules.links[index].support & ~player.filled
        if lacking & spaces:
            tools = members(lacking)
            closer = 1.0 if tools == 1 else ahead / (reach + (tools - 1) * (tools - 1))
            gain = (closer - ahead / (reach + tools * tools)) * reward_value(values.prices, rules.links[index].reward)
            lacking &= spaces
            while lacking:
                values.attic[lowest(lacking)] += gain
                lacking &= lacking - 1
    while spaces:
        best = max(best, values.attic[lowest(spaces)])
        spaces &= spaces - 1
    return best


@jit
def value_tools(player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    earned, each = value_attic(player, rules, weights, values), values.prices.each
    if earned == NEVER:
        return
    price = leaned(values, weights.tool_earnings) * earned + values.counts[Measure.TOOLS]
    price += weights.tool * values.fade + weights.tool_early * values.left
    each[Gain.ANY_TOOL] = price + values.counts[Measure.TOOL_TYPES] * int(members(player.tool_types) < TOOL_TYPES)
    for tool in range(TOOL_TYPES):
        each[Gain.TOOL_1 + tool] = weights.tool_repeat * price if has(player.tool_types, tool) else each[Gain.ANY_TOOL]


@jit
def milestone_share(weights: Weights, values: Values, distance: int) -> float:
    """How much of a reward that lies so many steps ahead comes with the next step."""
    return leaned(values, weights.milestone_next) if distance == 1 else weights.milestone * values.fade / distance


@jit
def value_milestones(state: State, player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    """The marks on the income tracks, and the next reputation tile."""
    prices = values.prices
    for index in range(rules.mark_count):
        mark = rules.marks[index]
        if mark.step > player.income[mark.track]:
            part = milestone_share(weights, values, mark.step - player.income[mark.track])
            prices.each[Gain.BLUEBERRY_INCOME + mark.track] += part * reward_value(prices, mark.reward)
    for tile in range(TRACK_TILES):
        if player.tile_rounds[tile] == 0:
            rank = min(earlier_arrivals(state, tile), state.player_count - 1)
            part = milestone_share(weights, values, max(2, rules.tile_spaces[tile] - player.reputation))
            prices.each[Gain.REPUTATION] += part * reward_value(
                prices, rules.tile_rewards[state.tiles.display[tile]][rank]
            )
            return


@jit
def set_values(state: State, rules: Rules, bot: Bot, seat: int, round_number: int) -> None:
    """For a seat's turn in a round. Later parts build on earlier ones."""
    player, weights, values = state.players[seat], bot.weights, bot.values
    clear(values)
    values.seat, values.round_number = seat, round_number
    value_time(state, rules, weights, values)
    value_contracts(state, player, rules, weights, values, hazelnut_orders(player, rules))
    value_dice(state, player, rules, weights, values)
    value_tokens(weights, values)
    value_blueberries(player, rules, bot)
    value_reputation(player, rules, weights, values)
    value_income(player, rules, weights, values)
    value_helpers(player, rules, weights, values)
    value_tools(player, rules, weights, values)
    value_milestones(state, player, rules, weights, values)
    value_actions(bot)


@jit
def tool_value(player: Player, rules: Rules, values: Values, tool: int, space: int) -> float:
    """Of a tool on a space, once `value_attic` is up to date. A new type is the least likely to meet its like."""
    total = values.attic[space]
    if not has(player.tool_types, tool):
        return total + values.counts[Measure.TOOL_TYPES] + 0.01
    neighbours = rules.attic_neighbours[space] & player.filled
    while neighbours:
        other = lowest(neighbours)
        neighbours &= neighbours - 1
        for index in range(rules.link_count if player.attic[other] == tool else 0):
            if rules.links[index].spaces == 1 << space | 1 << other:
                total -= reward_value(values.prices, rules.links[index].reward)
    return total
