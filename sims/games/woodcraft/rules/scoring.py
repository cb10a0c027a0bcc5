"""Final scoring, and the standings after each round."""

from sims.core import jit, tell, total
from sims.games.woodcraft.constants import Measure, Source, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import members
from sims.games.woodcraft.rules.rewards import add_points
from sims.games.woodcraft.state import Player, State, Stock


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
