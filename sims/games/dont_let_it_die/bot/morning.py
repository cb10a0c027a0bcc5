"""Who gets which item, and where the tiles go."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.discoveries import lasting_value
from sims.games.dont_let_it_die.bot.items import item_value
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.constants import DECKS, SEATS, TILES_AT, Action, Effect, Kind, Status
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order
from sims.games.dont_let_it_die.rules.items import slots
from sims.games.dont_let_it_die.rules.morning import exchanges
from sims.games.dont_let_it_die.state import Member, State, Task


@jit
def _fitness(who: Member, bot: Bot, kind: int) -> float:
    """How much use a character would make of a weapon or a tool."""
    power, plan = who.power, bot.plan
    if who.status != Status.STANDING or (kind == Kind.WEAPON and power[Effect.ESCAPE] + power[Effect.COWARDLY] > 0):
        return 0.0
    draws = 0.0
    for deck in range(DECKS):
        if power[Effect.NO_ACTION + deck] == 0 and (kind == Kind.WEAPON or deck == Action.HARVEST):
            draws += plan.draws[deck] * (1 - 0.3 * power[Effect.ACTION_COST + deck])
    talent = power[Effect.ESCAPE] + 0.3 * power[Effect.NO_ACTION + Action.INVESTIGATE] + 0.2 * power[Effect.DOUBLE_CARD]
    talent += 0.15 * (power[Effect.KILL_STAMINA] + power[Effect.KILL_HEAL]) + 0.7 * power[Effect.HUNT_MEAT]
    if kind == Kind.WEAPON:
        talent += 0.2 * (power[Effect.FORAGE_BERRY] + power[Effect.FREE_ACTION + Action.GATHER])
    return draws * (1 + talent) * (3 + who.max_stamina) * (1 + bot.weights.sturdy * min(who.hp, 5))


@jit
def equip_value(state: State, rules: Rules, bot: Bot, task: Task, item: int) -> float:
    """It leaves the best items to those fitter who have yet to choose, and takes the next."""
    kind, plan = task.subject, bot.plan
    own = _fitness(state.tribe[task.seat], bot, kind) / (1 + 9 * task.count)
    rivals, later = 0, False
    for place in range(SEATS):
        seat = in_order(state, place)
        who = state.tribe[seat]
        if later and exchanges(who) and slots(who, kind) > 0:
            rivals += int(_fitness(who, bot, kind) > own)
        later = later or seat == task.seat
    value, better = item_value(rules, bot, item), 0
    for other in range(rules.item_count):
        if state.camp[other] > 0 and rules.items[other].kind == kind:
            better += state.camp[other] if (item_value(rules, bot, other), other) > (value, item) else 0
    if better + state.camp[item] <= rivals:
        return -1.0
    useful = (value - plan.holder_value[item]) * bot.weights.second ** (rivals + task.count) if own > 0 else 0.0
    return value + 1 if useful + plan.holder_value[item] >= 0 else -1.0


@jit
def placement_value(state: State, rules: Rules, bot: Bot, tile: int, node: int) -> float:
    """What the tribe gains by having this tile in place of this discovery."""
    plan, chains, reached = bot.plan, bot.tree.chains, bot.tree.chain_costs[node]
    days = plan.days * max(0.15, 0.9 - reached / max(1, bot.tree.required))
    before = lasting_value(state, rules, bot, state.node_perks[node], days, 2) - rules.nodes[node].fkp
    after = lasting_value(state, rules, bot, TILES_AT + tile, days, 2) - rules.tile_fkp[tile]
    if bot.tree.path >> node & 1:
        return after - before
    for other in range(rules.node_count):
        if other != node and chains[other] >> node & 1:
            return 0.7 * (after - before)
    return max(0.0, after) - max(0.0, before)
