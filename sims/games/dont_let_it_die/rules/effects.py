"""Which effects are in force for each character, and what using one costs."""

from sims.core import NOBODY, NOTHING, jit, jit_with, tell
from sims.games.dont_let_it_die.constants import (
    EFFECTS,
    HINDRANCES_AT,
    ITEMS_AT,
    MAX_STAT,
    NIGHTS_AT,
    SEATS,
    TIERS,
    USABLE_EFFECTS,
    Effect,
    Status,
    Step,
)
from sims.games.dont_let_it_die.params import Perk, Rules
from sims.games.dont_let_it_die.rules.agenda import ask_optional, in_order
from sims.games.dont_let_it_die.state import OWN_PERKS, Member, State


@jit
def _add_usable(who: Member, effect: int) -> None:
    place = who.usable_count
    while place > 0 and who.usable[place - 1] > effect:
        who.usable[place] = who.usable[place - 1]
        place -= 1
    who.usable[place] = effect
    who.usable_count += 1


@jit
def _add_perk(who: Member, rules: Rules, number: int) -> None:
    """D61, D88: of the abilities of one who is not standing, only maxima and slots count."""
    perk = rules.perks[number]
    who.perks[who.perk_count] = number
    who.perk_count += 1
    for place in range(perk.count):
        effect = perk.effects[place]
        if number >= ITEMS_AT or who.status == Status.STANDING or effect <= Effect.NO_MENTAL:
            if Effect.HEAL_SELF <= effect < Effect.GIVE_STAMINA and who.power[effect] == 0:
                _add_usable(who, effect)
            who.power[effect] += perk.amounts[place]
            who.origin[effect] = number


@jit
def sum_effects(state: State, rules: Rules, seat: int) -> None:
    who = state.tribe[seat]
    character = rules.characters[who.character]
    shared = state.shared
    for effect in range(EFFECTS):
        who.power[effect], who.origin[effect] = shared.power[effect], shared.origin[effect]
    for place in range(OWN_PERKS):
        who.perks[place] = shared.perks[place]
    for place in range(USABLE_EFFECTS):
        who.usable[place] = shared.usable[place]
    who.perk_count, who.usable_count, who.tiers = shared.perk_count, shared.usable_count, 0
    if state.night != NOTHING:
        _add_perk(who, rules, NIGHTS_AT + state.night)
    if who.physical + who.mental > 0:
        for hindrance in range(rules.hindrance_count):
            if state.hindrances[hindrance] == seat:
                _add_perk(who, rules, HINDRANCES_AT + hindrance)
    for place in range(who.gear_count):
        _add_perk(who, rules, ITEMS_AT + who.gear[place])
    for place in range(character.ability_count):
        _add_perk(who, rules, character.abilities[place])
    for tier in range(TIERS):
        who.tiers |= int(who.power[Effect.TIER_1 + tier] > 0) << tier


@jit
def set_maxima(who: Member, rules: Rules) -> None:
    """D7, D84."""
    character = rules.characters[who.character]
    who.max_hp = max(1, min(MAX_STAT, character.hp + who.power[Effect.MAX_HP]))
    who.max_stamina = max(0, min(MAX_STAT, character.stamina + who.power[Effect.MAX_STAMINA]))
    who.hp = min(who.hp, who.max_hp)
    who.stamina = min(who.stamina, who.max_stamina)


@jit
def all_stale(state: State) -> None:
    for seat in range(SEATS):
        state.tribe[seat].stale = True


@jit
def share_perk(state: State, rules: Rules, perk: int) -> None:
    """Put a discovery or a building in force for the whole tribe."""
    _add_perk(state.shared, rules, perk)
    state.taken[perk] += 1
    all_stale(state)


@jit
def terms(who: Member, rules: Rules, effect: int) -> Perk:
    return rules.perks[who.origin[effect]]


@jit
def with_surcharge(who: Member, cost: int) -> int:
    """D85: Depressed comes last, and only on what still costs something."""
    return cost + who.power[Effect.ALL_COSTS] if cost > 0 else 0


@jit_with("noinline")
def _has_use_left(state: State, rules: Rules, seat: int, effect: int) -> bool:
    who = state.tribe[seat]
    perk = terms(who, rules, effect)
    if 0 < perk.per_day <= (state.used[effect] if perk.shared else who.used[effect]):
        return False
    if perk.cost > 0 and who.origin[effect] < ITEMS_AT and who.power[Effect.NO_PAID_ABILITIES] > 0:
        return False
    return who.stamina >= with_surcharge(who, perk.cost)


@jit
def ready(state: State, rules: Rules, seat: int, effect: int) -> bool:
    """It has the effect, with a use left today and the stamina to pay. D50, D75, N18."""
    return state.tribe[seat].power[effect] != 0 and _has_use_left(state, rules, seat, effect)


@jit_with("noinline")
def _count_use(state: State, rules: Rules, seat: int, effect: int) -> int:
    who = state.tribe[seat]
    for place in range(who.perk_count):
        number = who.perks[place]
        perk = rules.perks[number]
        for part in range(perk.count):
            if perk.effects[part] == effect:
                tell("{perk} applies.", number)
                state.uses[number] += 1
                who.ability_uses += int(number < ITEMS_AT)
    return int(who.power[effect])


@jit_with("noinline")
def _pay_for(state: State, rules: Rules, seat: int, effect: int) -> int:
    if not ready(state, rules, seat, effect):
        return 0
    who = state.tribe[seat]
    cost = with_surcharge(who, terms(who, rules, effect).cost)
    if cost > 0:
        who.stamina -= cost
        tell("{who} pays {n} stamina ({n} left).", seat, cost, who.stamina)
    who.used[effect] += 1
    state.used[effect] += 1
    return _count_use(state, rules, seat, effect)


@jit_with("noinline")
def _first_ready(state: State, rules: Rules, effect: int, but: int) -> int:
    for place in range(SEATS):
        seat = in_order(state, place)
        if seat != but and ready(state, rules, seat, effect):
            return seat
    return NOBODY


# Most effects are absent most of the time. The next few functions test for that alone, so that they are inlined.


@jit
def credit(state: State, rules: Rules, seat: int, effect: int) -> int:
    """The amount of an effect that applies now. Every row that adds to it counts one use."""
    return 0 if state.tribe[seat].power[effect] == 0 else _count_use(state, rules, seat, effect)


@jit
def use(state: State, rules: Rules, seat: int, effect: int) -> int:
    """Pay for an effect and count it against the daily limit, if it is ready. Gives its amount, or 0."""
    return 0 if state.tribe[seat].power[effect] == 0 else _pay_for(state, rules, seat, effect)


@jit
def anybody_has(state: State, effect: int) -> bool:
    bits = 0
    for seat in range(SEATS):
        bits |= state.tribe[seat].power[effect]
    return bits != 0


@jit
def provider(state: State, rules: Rules, effect: int, but: int) -> int:
    """The first in turn order, other than `but`, who has the effect ready; or `NOBODY`."""
    return _first_ready(state, rules, effect, but) if anybody_has(state, effect) else NOBODY


@jit
def tribe_uses(state: State, rules: Rules, effect: int) -> int:
    """`use` for an effect that serves the whole tribe, whoever has it."""
    seat = _first_ready(state, rules, effect, NOBODY) if anybody_has(state, effect) else NOBODY
    return 0 if seat == NOBODY else _pay_for(state, rules, seat, effect)


@jit
def may(state: State, rules: Rules, seat: int, effect: int) -> None:
    """D84: ask whether to use an optional effect, if it is ready."""
    if seat != NOBODY and ready(state, rules, seat, effect):
        ask_optional(state, Step.OFFER, seat, effect, 0)


@jit
def action_cost(state: State, rules: Rules, seat: int, action: int, listed: int) -> int:
    """D85: what this character pays for an action whose listed price is `listed`."""
    if ready(state, rules, seat, Effect.FREE_ACTION + action):
        return 0
    who = state.tribe[seat]
    return with_surcharge(who, listed + who.power[Effect.ACTION_COST + action])
