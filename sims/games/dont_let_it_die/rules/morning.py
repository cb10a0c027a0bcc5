"""The morning phase (D57), and the passing of turns."""

from sims.core import NOBODY, NOTHING, Moves, jit, tell, total
from sims.games.dont_let_it_die.constants import (
    DECKS,
    HINDRANCES_AT,
    ITEMS_AT,
    NIGHTS_AT,
    SEATS,
    TILES_AT,
    Action,
    Effect,
    Kind,
    Status,
    Step,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, ask_optional, in_order, offer_action, offer_answer, then
from sims.games.dont_let_it_die.rules.discoveries import coverable
from sims.games.dont_let_it_die.rules.effects import all_stale, credit, may, provider, terms, tribe_uses, use
from sims.games.dont_let_it_die.rules.health import check_fire, curable, hurt, stands
from sims.games.dont_let_it_die.rules.items import (
    blocking_tokens,
    craftable,
    equip,
    holds,
    refresh,
    slots,
    stow_all,
    suits,
)
from sims.games.dont_let_it_die.rules.store import feed_fire, gain
from sims.games.dont_let_it_die.state import Member, State, Task


@jit
def _dawn(state: State, rules: Rules) -> None:
    """D58, D87."""
    tell("# Morning after day {n}", state.day)
    state.burn = rules.burns[state.day]
    then(state, Step.BURN, state.first)
    may(state, rules, provider(state, rules, Effect.FIRE_WATCH, NOBODY), Effect.FIRE_WATCH)
    seat = provider(state, rules, Effect.TINDER, NOBODY)
    if seat != NOBODY and state.limits[Token.FIBER] >= terms(state.tribe[seat], rules, Effect.TINDER).price:
        may(state, rules, seat, Effect.TINDER)


@jit
def morning_damage(who: Member, rules: Rules) -> int:
    """D57 (step 3), D81 (shelter)."""
    if who.power[Effect.NO_MORNING_DAMAGE] > 0:
        return 0
    if rules.full_shelter and who.power[Effect.SHELTER] > 0:
        return _own_morning_damage(who, rules)
    return max(0, rules.morning_damage + who.power[Effect.MORNING_DAMAGE] - who.power[Effect.SHELTER])


@jit
def _own_morning_damage(who: Member, rules: Rules) -> int:
    """What no shelter keeps off: the morning damage of its hindrances."""
    damage = 0
    for place in range(who.perk_count):
        perk = rules.perks[who.perks[place]]
        for part in range(perk.count):
            if perk.effects[part] == Effect.MORNING_DAMAGE and HINDRANCES_AT <= who.perks[place] < NIGHTS_AT:
                damage += perk.amounts[part]
    return max(0, damage)


@jit
def _burn(state: State, rules: Rules) -> None:
    """D56, D57 (steps 1 to 3)."""
    missing = state.burn + 1 - state.fire
    if state.rained and 0 < missing <= state.store[Token.WOOD]:
        feed_fire(state, missing)
    state.fire = max(0, state.fire - state.burn)
    tell("The fire burns {n} wood and has {n}.", state.burn, state.fire)
    check_fire(state)
    if state.over:
        return
    state.day += 1
    then(state, Step.WAKE, state.first)
    for place in range(SEATS):
        seat = in_order(state, place)
        if stands(state, seat):
            if not credit(state, rules, seat, Effect.NO_MORNING_DAMAGE):
                credit(state, rules, seat, Effect.SHELTER)
            hurt(state, seat, morning_damage(state.tribe[seat], rules))


@jit
def _wake(state: State, rules: Rules) -> None:
    """D57 (steps 4 and 5). Stamina is refilled at daybreak, when it is known who holds the Club."""
    state.used[:] = 0
    for seat in range(SEATS):
        who = state.tribe[seat]
        who.used[:] = 0
        who.done[:] = 0
        who.actions, who.draws, who.stewed = 0, 0, False
        if who.status == Status.WAITING:
            who.status, who.stale = Status.STANDING, True
            refresh(state, rules, seat)
            tell("{who} stands up.", seat)
    gain(state, Token.BERRY, tribe_uses(state, rules, Effect.MORNING_BERRY))
    then(state, Step.POOL, state.first)
    if tribe_uses(state, rules, Effect.CHOOSE_FIRST):
        ask(state, Step.LEAD, state.first, 0, 0)
    else:
        state.first = in_order(state, 1)
    nurse = provider(state, rules, Effect.MORNING_CURE, NOBODY)
    if nurse != NOBODY:
        ask_optional(state, Step.NURSE, nurse, 0, 0)


@jit
def exchanges(who: Member) -> bool:
    """D71 (Anti-Social), N34."""
    return who.power[Effect.ANTISOCIAL] == 0 and who.power[Effect.NO_EXCHANGE] == 0


@jit
def _pool(state: State, rules: Rules) -> None:
    """D44, D89: pool the movable items, then fill each slot once in turn order."""
    then(state, Step.DAYBREAK, state.first)
    state.exchanging = True
    for seat in range(SEATS):
        if exchanges(state.tribe[seat]):
            stow_all(state, rules, seat)
    if total(state.camp) == 0:
        return
    for kind in (Kind.TOOL, Kind.WEAPON):
        pooled = 0
        for item in range(rules.item_count):
            pooled += state.camp[item] if rules.items[item].kind == kind else 0
        for place in range(SEATS - 1, -1, -1):
            seat = in_order(state, place)
            if pooled > 0 and exchanges(state.tribe[seat]):
                for slot in range(slots(state.tribe[seat], kind) - 1, -1, -1):
                    ask_optional(state, Step.EQUIP, seat, kind, slot)


@jit
def _count_standing_perks(state: State, rules: Rules) -> None:
    """For `Usage`: a use for each day that a row with a standing effect is in force."""
    for seat in range(SEATS):
        who = state.tribe[seat]
        for place in range(0 if seat == 0 else state.shared.perk_count, who.perk_count):
            state.uses[who.perks[place]] += int(rules.perks[who.perks[place]].standing)


@jit
def daybreak(state: State, rules: Rules) -> None:
    """D9, D57 (step 4), N16, N20."""
    tell("# Day {n}", state.day)
    state.turn, state.evening, state.exchanging = 0, False, False
    for deck in range(DECKS):
        state.piles[deck].used_today = False
    for seat in range(SEATS):
        who = state.tribe[seat]
        refresh(state, rules, seat)
        if stands(state, seat):
            who.stamina = max(0, who.max_stamina + min(0, who.power[Effect.START_STAMINA]))
    _count_standing_perks(state, rules)
    tell("{position}", 0)
    next_turn(state, rules)


@jit
def _note_offers(state: State, rules: Rules, seat: int) -> None:
    """For `Usage`: a row is offered once it could be unlocked or crafted, FKP and stamina aside."""
    for place in range(state.frontier_count):
        state.offered[state.node_perks[state.frontier[place]]] = 1
    recipes = rules.recipes[state.tribe[seat].tiers]
    blocking = blocking_tokens(state, seat)
    for place in range(recipes.count):
        item = int(recipes.items[place])
        if (
            recipes.tokens[place] & blocking == 0
            and not state.offered[ITEMS_AT + item]
            and craftable(state, rules, seat, item)
        ):
            state.offered[ITEMS_AT + item] = 1


@jit
def next_turn(state: State, rules: Rules) -> None:
    """D9, D26, D53, D60."""
    while state.turn < SEATS:
        seat = in_order(state, state.turn)
        state.turn += 1
        if stands(state, seat):
            who = state.tribe[seat]
            who.last_verb = Action.PASS
            tell("{who}'s {turn}: {n} HP, {n} stamina.", seat, int(state.evening), who.hp, who.stamina)
            _note_offers(state, rules, seat)
            ask(state, Step.TURN, seat, 0, 0)
            return
    if state.night != NOTHING:
        state.night = NOTHING
        all_stale(state)
    if rules.evening_step and not state.evening:
        state.turn, state.evening = 0, True
        then(state, Step.NEXT_TURN, state.first)
    else:
        then(state, Step.DUSK, state.first)


@jit
def morning_answers(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    step, who = task.step, state.tribe[task.seat]
    if step == Step.EQUIP:
        for item in range(rules.item_count):
            spare = state.camp[item] > 0 and rules.items[item].kind == task.subject
            if spare and suits(who, rules, item) and not holds(who, item):
                offer_answer(moves, item)
    elif step == Step.PLACE_TILE:
        for place in range(rules.tile_count):
            for node in range(rules.node_count):
                if state.tiles[place] != NOTHING and coverable(state, rules, node):
                    offer_action(moves, Action.PICK, place, node)
    else:
        for seat in range(SEATS):
            if curable(state.tribe[seat]) if step == Step.NURSE else seat != state.first:
                offer_answer(moves, seat)


@jit
def _resolve_choice(state: State, rules: Rules, task: Task, pick: int, target: int) -> None:
    """D44, D49 (Medical Hut), D74, D75 (Cooperation)."""
    step, seat = task.step, task.seat
    if step == Step.NURSE:
        ask_optional(state, Step.SHED, pick, pick, use(state, rules, seat, Effect.MORNING_CURE))
    elif step == Step.LEAD:
        state.first = pick
    elif step == Step.EQUIP:
        state.camp[pick] -= 1
        equip(state.tribe[seat], pick)
    else:
        tell("The tile {tiles} covers {discoveries}.", state.tiles[pick], target)
        state.node_perks[target], state.tiles[pick] = TILES_AT + state.tiles[pick], NOTHING


@jit
def resolve_morning(state: State, rules: Rules, task: Task, pick: int, target: int) -> None:
    step = task.step
    if step == Step.DAWN:
        _dawn(state, rules)
    elif step == Step.BURN:
        _burn(state, rules)
    elif step == Step.WAKE:
        _wake(state, rules)
    elif step == Step.POOL:
        _pool(state, rules)
    elif step == Step.DAYBREAK:
        daybreak(state, rules)
    elif step == Step.NEXT_TURN:
        next_turn(state, rules)
    elif pick != NOTHING:
        _resolve_choice(state, rules, task, pick, target)
