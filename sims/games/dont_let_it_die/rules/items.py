"""Items: slots, the camp, and crafting."""

from sims.core import NOTHING, jit, tell
from sims.games.dont_let_it_die.constants import (
    ITEMS_AT,
    MAX_NECKLACES,
    MAX_SLOTS,
    TOKENS,
    USUAL,
    Action,
    Effect,
    Kind,
    Step,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask_optional
from sims.games.dont_let_it_die.rules.effects import ready, set_maxima, share_perk, sum_effects, terms, use
from sims.games.dont_let_it_die.rules.health import shed_all
from sims.games.dont_let_it_die.rules.store import change_limit, is_gem, spend
from sims.games.dont_let_it_die.state import Member, State


@jit
def slots(who: Member, kind: int) -> int:
    """D41, D47, D70."""
    if kind == Kind.WEAPON:
        return 0 if who.power[Effect.NO_WEAPONS] else max(0, min(MAX_SLOTS, 1 + who.power[Effect.WEAPON_SLOTS]))
    if kind == Kind.TOOL:
        return 0 if who.power[Effect.NO_TOOLS] else max(0, min(MAX_SLOTS, 1 + who.power[Effect.TOOL_SLOTS]))
    return MAX_NECKLACES


@jit
def carried(who: Member, rules: Rules, kind: int) -> int:
    count = 0
    for place in range(who.gear_count):
        count += int(rules.items[who.gear[place]].kind == kind)
    return count


@jit
def holds(who: Member, item: int) -> bool:
    for place in range(who.gear_count):
        if who.gear[place] == item:
            return True
    return False


@jit
def suits(who: Member, rules: Rules, item: int) -> bool:
    """D70: it has such a slot, and is not too blind for the weapon."""
    blind = rules.items[item].reach == 2 and who.power[Effect.NO_RANGED] > 0
    return slots(who, rules.items[item].kind) > 0 and not blind


@jit
def equip(who: Member, item: int) -> None:
    who.gear[who.gear_count] = item
    who.gear_count += 1
    who.stale = True


@jit
def unequip(who: Member, rules: Rules, item: int) -> None:
    """Armour takes the uses spent today away with it."""
    kept = 0
    for place in range(who.gear_count):
        if who.gear[place] != item:
            who.gear[kept] = who.gear[place]
            kept += 1
    who.gear_count, who.stale = kept, True
    who.used[Effect.ARMOR] = max(0, who.used[Effect.ARMOR] - rules.items[item].armor)


@jit
def stow(state: State, rules: Rules, seat: int, item: int) -> None:
    unequip(state.tribe[seat], rules, item)
    state.camp[item] += 1


@jit
def stow_all(state: State, rules: Rules, seat: int) -> None:
    """D47: necklaces stay."""
    who = state.tribe[seat]
    for place in range(who.gear_count - 1, -1, -1):
        if rules.items[who.gear[place]].kind != Kind.NECKLACE:
            stow(state, rules, seat, who.gear[place])


@jit
def destroy(state: State, rules: Rules, seat: int, item: int) -> None:
    """D43."""
    unequip(state.tribe[seat], rules, item)
    state.retired[item] += 1
    tell("{who}'s {items} is destroyed.", seat, item)


@jit
def _misfit(who: Member, rules: Rules) -> int:
    for place in range(who.gear_count - 1, -1, -1):
        item = who.gear[place]
        kind = rules.items[item].kind
        if not suits(who, rules, item) or carried(who, rules, kind) > slots(who, kind):
            return item
    return NOTHING


@jit
def refresh(state: State, rules: Rules, seat: int) -> None:
    """Work out a character's effects and maxima, and part it from what it can no longer hold. D7, D70, D75."""
    who = state.tribe[seat]
    while who.stale:
        who.stale = False
        sum_effects(state, rules, seat)
        if who.mental > 0 and who.power[Effect.NO_MENTAL] > 0:
            shed_all(state, rules, seat, 1)
        item = _misfit(who, rules)
        if item != NOTHING:
            tell("{who} cannot hold the {items}, which goes to camp.", seat, item)
            stow(state, rules, seat, item)
    set_maxima(who, rules)


@jit
def receive(state: State, rules: Rules, seat: int, item: int) -> bool:
    """D42, D49: put a new item in its place. True if it went to camp only for want of a free slot."""
    who, kind = state.tribe[seat], rules.items[item].kind
    if kind == Kind.BUILDING:
        state.built += 1
        state.retired[item] += 1
        share_perk(state, rules, ITEMS_AT + item)
        return False
    state.taken[ITEMS_AT + item] += 1
    wearable = suits(who, rules, item) and not holds(who, item)
    if wearable and carried(who, rules, kind) < slots(who, kind):
        equip(who, item)
        return False
    state.camp[item] += 1
    tell("The {items} goes to camp.", item)
    return wearable and kind != Kind.NECKLACE


@jit
def owned(state: State, rules: Rules, item: int) -> int:
    """Copies that are held or in camp."""
    return rules.items[item].copies + int(state.granted[item]) - state.supply[item] - state.retired[item]


@jit
def craft_price(rules: Rules, item: int) -> int:
    own = rules.items[item].craft_cost
    return rules.costs[Action.CRAFT] if own == USUAL else own


@jit
def omissions(state: State, rules: Rules, seat: int, item: int) -> int:
    """D50 (Atouk): how many ingredients this crafter may leave out."""
    if not ready(state, rules, seat, Effect.OMIT_INGREDIENTS):
        return 0
    who = state.tribe[seat]
    spare = rules.items[item].ingredients - max(1, terms(who, rules, Effect.OMIT_INGREDIENTS).threshold)
    return max(0, min(who.power[Effect.OMIT_INGREDIENTS], spare))


@jit
def lacking(state: State, rules: Rules, item: int) -> int:
    """How many of its ingredients are not in the store."""
    row, missing = rules.items[item], 0
    for place in range(row.token_count):
        token = row.tokens[place]
        missing += max(0, row.recipe[token] - state.store[token])
    return missing


@jit
def blocking_tokens(state: State, seat: int) -> int:
    """A bit for each token that is not in the store, unless this crafter can leave ingredients out."""
    tokens = 0
    for token in range(TOKENS):
        tokens |= int(state.store[token] == 0) << token
    return 0 if state.tribe[seat].power[Effect.OMIT_INGREDIENTS] > 0 else tokens


@jit
def craftable(state: State, rules: Rules, seat: int, item: int) -> bool:
    """D41, D42, D43, D48: an item among the crafter's `recipes` can be made, stamina aside."""
    missing = lacking(state, rules, item)
    if missing > state.tribe[seat].power[Effect.OMIT_INGREDIENTS] or state.supply[item] == 0:
        return False
    if missing > omissions(state, rules, seat, item):
        return False
    if rules.items[item].kind == Kind.BUILDING and state.built >= rules.buildings:
        return False
    tier = rules.items[item].tier
    return tier == Effect.NONE or ready(state, rules, seat, tier)


@jit
def write_bill(state: State, rules: Rules, item: int) -> None:
    for token in range(TOKENS):
        state.bill[token] = rules.items[item].recipe[token]


@jit
def finish_craft(state: State, rules: Rules, seat: int, item: int) -> None:
    """D20, D42, D47: pay the bill and take the item. A gem leaves the game."""
    for token in range(TOKENS):
        paid = spend(state, token, state.bill[token])
        if is_gem(token):
            change_limit(state, token, -paid)
    use(state, rules, seat, rules.items[item].tier)
    state.supply[item] -= 1
    state.crafted[rules.items[item].kind] += 1
    if receive(state, rules, seat, item):
        ask_optional(state, Step.STOW, seat, item, 0)
