"""What a win still needs, and which discovery to unlock next."""

from sims.core import NEVER, NOTHING, Array, clear, floats, jit
from sims.games.dont_let_it_die.bot.effects import daily_value
from sims.games.dont_let_it_die.bot.health import expected_morning_damage
from sims.games.dont_let_it_die.bot.memory import Bot, Tree
from sims.games.dont_let_it_die.constants import COOKED, MAX_NODES, SEATS, Action, Effect, Status, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.discoveries import is_unlocked, node_cost
from sims.games.dont_let_it_die.state import State

_FAR_DAYS = 3
"""Healing that is this many days of study away is as good as none."""


@jit
def _sum_over(rules: Rules, nodes: int, values: Array[float]) -> float:
    summed = 0.0
    for node in range(rules.node_count if nodes != 0 else 0):
        summed += values[node] if nodes >> node & 1 else 0.0
    return summed


@jit
def _add_up(rules: Rules, tree: Tree, node: int, values: Array[float], sums: Array[float]) -> None:
    """Over a node's chain, given the sum over its parent's."""
    sums[node] = values[node] + sums[rules.nodes[node].parent] + _sum_over(rules, tree.besides[node], values)


@jit
def survey_tree(state: State, rules: Rules, tree: Tree) -> None:
    clear(tree)
    tree.to_healing = -NEVER
    tree.to_cooking[:] = -NEVER
    for place in range(rules.node_count):
        node = rules.node_order[place]
        row, perk = rules.nodes[node], rules.perks[state.node_perks[node]]
        if not is_unlocked(state, node):
            before = tree.chains[row.parent]
            for need in range(rules.node_count if row.needs & (row.needs - 1) else 0):
                tree.besides[node] |= tree.chains[need] & ~before if row.needs >> need & 1 else 0
            tree.chains[node] = 1 << node | before | tree.besides[node]
            tree.costs[node] = node_cost(state, rules, 0, node)
            _add_up(rules, tree, node, tree.costs, tree.chain_costs)
            tree.locked[tree.count], tree.count = node, tree.count + 1
            tree.stamina += max(0, perk.max_stamina)
            if row.wins and (tree.path == 0 or tree.chain_costs[node] < tree.required):
                tree.path, tree.required = tree.chains[node], int(tree.chain_costs[node])
        tree.to_healing = min(tree.to_healing, tree.chain_costs[node] if perk.heals > 0 else -NEVER)
        for food in range(COOKED if perk.cooks else 0):
            if perk.cooks >> food & 1:
                tree.to_cooking[food] = min(tree.to_cooking[food], tree.chain_costs[node])


@jit
def evaluate_tree(state: State, rules: Rules, bot: Bot) -> None:
    """HP and falls are dearer the further off a discovery that heals is, and raw food the nearer cooking is."""
    weights, plan, tree, power = bot.weights, bot.plan, bot.tree, state.tribe[0].power
    distance = min(1.0, tree.to_healing / (_FAR_DAYS * plan.daily))
    plan.hp = weights.hp * (weights.no_relief if tree.to_healing == -NEVER else 1.0)
    plan.fall = weights.fall * (1 + weights.bleak * distance * distance)
    plan.growing = min(1.0, SEATS * tree.stamina * plan.roll / max(1, rules.costs[Action.INVESTIGATE]) / plan.daily)
    for food in range(COOKED):
        wait = max(0.0, tree.to_cooking[food] - state.store[Token.FKP]) / plan.daily
        known = power[Effect.COOK_BERRY + food] > 0
        plan.cooking[food] = 1.0 if known else weights.will_cook / (1 + abs(weights.cook_wait) * wait)


@jit
def lasting_value(state: State, rules: Rules, bot: Bot, number: int, days: float, wear: int) -> float:
    """Of a discovery that serves for this many days, unlocked when everybody has lost `wear` more HP."""
    weights, perk = bot.weights, rules.perks[number]
    warmth = (weights.warmth - 1) * perk.max_stamina * bot.plan.effects[Effect.MAX_STAMINA]
    value = (daily_value(rules, bot, number) + warmth) * days
    for seat in range(SEATS if perk.heals > 0 else 0):
        who = state.tribe[seat]
        if who.status != Status.DOWN:
            value += weights.unlock_heal * weights.hp * min(perk.heals, who.max_hp - who.hp + wear + perk.max_hp, days)
            value += weights.rescue * min(1.0, days) if who.hp <= expected_morning_damage(who, rules, bot) else 0.0
    return value


@jit
def pick_discovery(state: State, rules: Rules, bot: Bot) -> None:
    """The first step of the chain that pays best for its FKP. What a win needs anyway counts as free."""
    weights, plan, tree = bot.weights, bot.plan, bot.tree
    profits, chain_profits = floats(MAX_NODES), floats(MAX_NODES)
    extras, chain_extras = floats(MAX_NODES), floats(MAX_NODES)
    goal, best, wanted = tree.path, 0.0, 0
    for place in range(tree.count):
        node = tree.locked[place]
        profits[node] = lasting_value(state, rules, bot, state.node_perks[node], plan.days, 0)
        if not tree.path >> node & 1:
            profits[node] = extras[node] = weights.detours * profits[node] - tree.costs[node]
        _add_up(rules, tree, node, profits, chain_profits)
        _add_up(rules, tree, node, extras, chain_extras)
        if profits[node] >= 0 and chain_extras[node] >= 0:
            wanted, rate = wanted | tree.chains[node], chain_profits[node] / (tree.chain_costs[node] + 0.1)
            goal, best = tree.chains[node] if rate > best else goal, max(rate, best)
    plan.haste = weights.haste * min(0.6, best / max(1.0, plan.days)) + weights.growth * plan.growing
    plan.detour, plan.next_node = _sum_over(rules, wanted & ~tree.path, tree.costs), NOTHING
    for place in range(state.frontier_count):
        node = state.frontier[place]
        rate = profits[node] / (tree.costs[node] + 0.1)
        if goal >> node & 1 and (plan.next_node == NOTHING or rate > best):
            plan.next_node, best = node, rate
