"""Investigating, and the discovery tree."""

from sims.core import NOBODY, jit, tell
from sims.games.dont_let_it_die.constants import NODES_AT, SEATS, TILES_AT, Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import then
from sims.games.dont_let_it_die.rules.effects import credit, may, provider, share_perk, terms, use
from sims.games.dont_let_it_die.rules.health import heal_all
from sims.games.dont_let_it_die.rules.items import refresh
from sims.games.dont_let_it_die.rules.store import change_limit, gain, spend
from sims.games.dont_let_it_die.state import State

FOCUSED = 1
"""The target of an Investigate that is declared with Focus."""


@jit
def investigated(state: State, rules: Rules, seat: int) -> None:
    """D21, D76. Until now, `investigate_fkp` is what the roll is multiplied by."""
    state.investigate_fkp *= state.roll
    then(state, Step.LEARN, seat)
    if state.store[Token.ROCK] >= terms(state.tribe[seat], rules, Effect.FLINT).price:
        may(state, rules, seat, Effect.FLINT)


@jit
def learn(state: State, rules: Rules, seat: int) -> None:
    """D49 (Knowledge Hut), D76."""
    fkp = max(0, state.investigate_fkp + use(state, rules, seat, Effect.INVESTIGATE_ROLL))
    if state.tribe[seat].done[Action.INVESTIGATE] == 1:
        fkp += use(state, rules, seat, Effect.FIRST_INVESTIGATE_FKP)
    gain(state, Token.FKP, fkp)


@jit
def is_unlocked(state: State, node: int) -> bool:
    return state.unlocked >> node & 1 == 1


@jit
def is_open(state: State, rules: Rules, node: int) -> bool:
    """D51."""
    return not is_unlocked(state, node) and rules.nodes[node].needs & ~state.unlocked == 0


@jit
def find_frontier(state: State, rules: Rules) -> None:
    state.frontier_count = 0
    for node in range(rules.node_count):
        if is_open(state, rules, node):
            state.frontier[state.frontier_count] = node
            state.frontier_count += 1


@jit
def coverable(state: State, rules: Rules, node: int) -> bool:
    """D74."""
    inner = rules.nodes[node].needs != 0 and not rules.nodes[node].wins
    return inner and state.node_perks[node] == NODES_AT + node and not is_unlocked(state, node)


@jit
def node_cost(state: State, rules: Rules, seat: int, node: int) -> int:
    """D52, D74, D75 (Charcoal Writing)."""
    perk = state.node_perks[node]
    listed = rules.tile_fkp[perk - TILES_AT] if perk >= TILES_AT else rules.nodes[node].fkp
    return max(0, listed - state.tribe[seat].power[Effect.DISCOVERY_DISCOUNT])


@jit
def spendable_bones(state: State, rules: Rules) -> int:
    """D50 (Dub)."""
    bones = state.store[Token.BONE]
    return bones if bones > 0 and provider(state, rules, Effect.BONES_AS_FKP, NOBODY) != NOBODY else 0


@jit
def funds(state: State, rules: Rules) -> int:
    return state.store[Token.FKP] + spendable_bones(state, rules)


@jit
def adopt(state: State, rules: Rules, number: int) -> None:
    """D51, D52, D62, D75: a discovery's effects start at once."""
    share_perk(state, rules, number)
    find_frontier(state, rules)
    for seat in range(SEATS):
        refresh(state, rules, seat)
    perk = rules.perks[number]
    for place in range(perk.count):
        effect, amount = perk.effects[place], perk.amounts[place]
        if effect == Effect.HEAL_ON_UNLOCK:
            state.uses[number] += 1
            heal_all(state, amount, NOBODY)
        elif effect == Effect.BERRY_LIMIT:
            change_limit(state, Token.BERRY, amount)
        elif effect == Effect.WIN:
            state.uses[number] += 1
            state.over = state.won = True
            tell("The tribe wins on day {n}.", state.day)


@jit
def unlock(state: State, rules: Rules, seat: int, node: int, bones: int) -> None:
    """D12."""
    credit(state, rules, seat, Effect.DISCOVERY_DISCOUNT)
    spend(state, Token.BONE, bones)
    spend(state, Token.FKP, node_cost(state, rules, seat, node) - bones)
    state.unlocked |= 1 << node
    state.discoveries += 1
    adopt(state, rules, state.node_perks[node])
