"""Final scoring, and the result of a game."""

from sims.core import MAX_PLAYERS, WHOLE_WIN, Use, award_highest, ints, jit, tell, total
from sims.games.woodcraft.codes import Ability, Action, Free, Measure, Source, Tiebreak, Track, has
from sims.games.woodcraft.rewards import add_points
from sims.games.woodcraft.state import Player, Result, Rules, State, Stock
from sims.games.woodcraft.stock import members

SOURCES, CHOICES, FREE_ACTIONS, ABILITIES, USES = len(Source), len(Action), len(Free), len(Ability), len(Use)


@jit
def measured(player: Player, rules: Rules, measure: int) -> int:
    """W105."""
    if measure == Measure.HELPERS:
        return members(player.staffed)
    if measure == Measure.TOOLS:
        return members(player.filled)
    if measure == Measure.TOOL_TYPES:
        return members(player.tool_types)
    if measure == Measure.IMPROVEMENTS:
        return player.bought
    if measure == Measure.ORDERS:
        return player.completed
    if measure == Measure.MARKETING:
        return min(player.marketing, rules.marketing_count)
    if measure == Measure.POTS:
        return members(player.pots)
    if measure == Measure.REPUTATION:
        return player.reputation
    return player.income[measure - Measure.BLUEBERRY_INCOME]


@jit
def leftovers(stock: Stock) -> int:
    """W85, W86."""
    return stock.pips + stock.blueberries + total(stock.trees) + total(stock.materials)


@jit
def final_reputation(player: Player, rules: Rules) -> int:
    return max(0, player.reputation - rules.failure_reputation * player.laid_out.count)


@jit
def final_points(state: State, rules: Rules, player: Player) -> tuple[int, int, int]:
    """W84, W110: for contracts, for leftovers and for completed orders, if the game ended now."""
    contracts = 0
    for slot in range(state.contracts.shown):
        if has(player.contracts, slot):
            contract = rules.contracts[state.contracts.display[slot]]
            contracts += min(contract.cap, contract.vp * measured(player, rules, contract.measure))
    orders = player.completed * rules.reputation_vp[final_reputation(player, rules)]
    return contracts, leftovers(player.stock) // rules.leftover_divisor, orders


@jit
def record_standings(state: State, rules: Rules) -> None:
    for seat in range(state.player_count):
        contracts, spare, orders = final_points(state, rules, state.players[seat])
        state.standings[state.round_number - 1][seat] = state.players[seat].score + contracts + spare + orders


@jit
def score_game(state: State, rules: Rules) -> None:
    """W83, W84."""
    tell("# Final scoring")
    for seat in range(state.player_count):
        player = state.players[seat]
        contracts, spare, orders = final_points(state, rules, player)
        tell("{seat} has {points}, and adds {n} for contracts.", seat, player.score, contracts)
        tell("{seat} adds {n} for leftovers of {n}.", seat, spare, leftovers(player.stock))
        add_points(player, contracts, Source.CONTRACTS)
        add_points(player, spare, Source.LEFTOVERS)
        add_points(player, orders, Source.REPUTATION)
        player.reputation = final_reputation(player, rules)
        player.tally.failed += player.laid_out.count
        tell("{seat} leaves {n} undone, and ends on reputation {n}.", seat, player.laid_out.count, player.reputation)
        tell("{seat} adds {n} for {n} completed, which makes {points}.", seat, orders, player.completed, player.score)
    state.over = True


@jit
def report_seat(player: Player, result: Result, seat: int) -> None:
    tally = player.tally
    result.score[seat] = player.score
    for source in range(SOURCES):
        result.points[seat][source] = tally.points[source]
    for action in range(CHOICES):
        result.actions[seat][action] = tally.actions[action]
    for free in range(FREE_ACTIONS):
        result.free[seat][free] = tally.free[free]
    for ability in range(ABILITIES):
        result.ability[seat][ability] = tally.abilities[ability]
    result.orders_done[seat], result.orders_failed[seat] = player.completed, tally.failed
    result.lantern_actions[seat], result.extra_actions[seat] = tally.borrowed, tally.extra
    result.productions[seat], result.trees_planted[seat] = tally.productions, tally.planted
    result.tools[seat], result.contracts_claimed[seat] = members(player.filled), members(player.contracts)
    result.marketing_steps[seat], result.reputation[seat] = player.marketing, player.reputation
    result.income[seat][Track.BLUEBERRY] = player.income[Track.BLUEBERRY]
    result.income[seat][Track.HAZELNUT] = player.income[Track.HAZELNUT]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    """W87, W111."""
    precedence = ints(MAX_PLAYERS)
    result.length, result.stages = state.round_number, state.round_number - 1
    for seat in range(state.player_count):
        report_seat(state.players[seat], result, seat)
        for stage in range(result.stages):
            result.standings[stage][seat] = state.standings[stage][seat]
        if rules.tiebreak != Tiebreak.SHARED:
            precedence[seat] = seat if rules.tiebreak == Tiebreak.LATEST else -seat
    for helper in range(rules.helper_box.count):
        for use in range(USES):
            result.helper_usage[helper][use] = state.helper_usage[helper][use]
    if state.player_count == 1:
        result.win[0] = WHOLE_WIN if result.score[0] >= rules.solo_target else 0
    else:
        award_highest(result, state.player_count, precedence)
