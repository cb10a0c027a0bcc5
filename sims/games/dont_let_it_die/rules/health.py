"""HP, stamina and hindrances."""

from sims.core import NOBODY, NOTHING, jit, luck, mix, tell
from sims.games.dont_let_it_die.constants import MAX_PHYSICAL, SEATS, Effect, Loss, Luck, Place, Status, Step
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, in_order
from sims.games.dont_let_it_die.state import Member, State


@jit
def stands(state: State, seat: int) -> bool:
    return state.tribe[seat].status == Status.STANDING


@jit
def lose_game(state: State, cause: int) -> None:
    """D63, D64, D65."""
    state.over, state.loss = True, cause
    tell("The tribe loses on day {n}: {loss}.", state.day, cause)


@jit
def check_fire(state: State) -> None:
    """D63."""
    if state.fire == 0:
        lose_game(state, Loss.FIRE)


@jit
def heal(state: State, seat: int, amount: int, healer: int) -> None:
    """D7, D60, D70, D71. `healer` is whose ability it is, or `NOBODY`."""
    who = state.tribe[seat]
    shuns = healer != NOBODY and healer != seat and who.power[Effect.ANTISOCIAL] > 0
    healed = min(amount + who.power[Effect.HEALING], who.max_hp - who.hp)
    if amount > 0 and healed > 0 and who.status != Status.DOWN and not shuns:
        who.hp += healed
        tell("{who} heals {n} HP and has {n}.", seat, healed, who.hp)


@jit
def heal_all(state: State, amount: int, healer: int) -> None:
    for place in range(SEATS):
        heal(state, in_order(state, place), amount, healer)


@jit
def lose_hp(state: State, seat: int, amount: int) -> None:
    """D60, D85. Paying HP is not damage."""
    who = state.tribe[seat]
    who.hp = max(0, who.hp - amount)
    tell("{who} loses {n} HP and has {n}.", seat, amount, who.hp)
    if who.hp == 0:
        who.status, who.stamina, who.fallen, who.stale = Status.DOWN, 0, True, True
        state.falls += 1
        tell("{who} is down.", seat)


@jit
def hurt(state: State, seat: int, damage: int) -> None:
    """D59, D71 (Berserk)."""
    if damage > 0 and stands(state, seat):
        lose_hp(state, seat, damage)
        if state.tribe[seat].power[Effect.BERSERK] > 0:
            ask(state, Step.HURT, seat, seat, state.tribe[seat].power[Effect.BERSERK])


@jit
def hurt_all(state: State, damage: int) -> None:
    for place in range(SEATS):
        hurt(state, in_order(state, place), damage)


@jit
def pay_all(state: State, price: int) -> None:
    """D75 (Fire Watch), D85: a price, which unlike damage does not set off Berserk."""
    for place in range(SEATS):
        seat = in_order(state, place)
        if price > 0 and stands(state, seat):
            lose_hp(state, seat, price)


@jit
def gain_stamina(state: State, seat: int, amount: int) -> None:
    """D7, N13."""
    who = state.tribe[seat]
    gained = min(amount, who.max_stamina - who.stamina)
    if gained > 0 and stands(state, seat) and who.power[Effect.NO_STAMINA_GAIN] == 0:
        who.stamina += gained
        tell("{who} gains {n} stamina and has {n}.", seat, gained, who.stamina)


@jit
def revive(state: State, rules: Rules, seat: int) -> None:
    """D59."""
    who = state.tribe[seat]
    who.status, who.hp = Status.WAITING, min(rules.revival_hp, who.max_hp)
    state.revivals += 1
    tell("{who} is revived with {n} HP, and stands up in the morning.", seat, who.hp)


@jit
def physical_room(who: Member, rules: Rules) -> int:
    """D66."""
    return min(MAX_PHYSICAL, rules.physical_limit + who.power[Effect.PHYSICAL_LIMIT]) - who.physical


@jit
def curable(who: Member) -> bool:
    """D70 (Sick): it has a physical hindrance that something other than a herb can remove."""
    return who.physical > 0 and who.power[Effect.HERBS_ONLY] == 0


@jit
def move_hindrance(state: State, rules: Rules, hindrance: int, place: int) -> None:
    """To a seat, or to the discards."""
    mental = rules.mental[hindrance]
    for holder, change in ((state.hindrances[hindrance], -1), (place, 1)):
        if holder < SEATS:
            who = state.tribe[holder]
            who.mental += change * mental
            who.physical += change * (1 - mental)
            who.stale = True
            tell("{who} {gains} the hindrance {hindrances}.", holder, change, hindrance)
    state.hindrances[hindrance] = place


@jit
def shed_all(state: State, rules: Rules, seat: int, mental: int) -> None:
    for hindrance in range(rules.hindrance_count):
        if state.hindrances[hindrance] == seat and rules.mental[hindrance] == mental:
            move_hindrance(state, rules, hindrance, Place.DISCARDS)


@jit
def _top_hindrance(state: State, rules: Rules, mental: int) -> int:
    shuffle = luck(state.chance, Luck.HINDRANCE, mental, state.hindrance_shuffles[mental])
    top, highest = NOTHING, -1
    for hindrance in range(rules.hindrance_count):
        height = mix(shuffle, rules.hindrance_tags[hindrance])
        if state.hindrances[hindrance] == Place.PILE and rules.mental[hindrance] == mental and height > highest:
            top, highest = hindrance, height
    return top


@jit
def _draw_hindrance(state: State, rules: Rules, mental: int) -> int:
    """D68."""
    if _top_hindrance(state, rules, mental) == NOTHING:
        state.hindrance_shuffles[mental] += 1
        for hindrance in range(rules.hindrance_count):
            if state.hindrances[hindrance] == Place.DISCARDS and rules.mental[hindrance] == mental:
                state.hindrances[hindrance] = Place.PILE
    return _top_hindrance(state, rules, mental)


@jit
def afflict(state: State, rules: Rules, seat: int) -> None:
    """D67."""
    who = state.tribe[seat]
    full = physical_room(who, rules) <= 0
    drawn = NOTHING
    if not full or (who.mental < rules.mental_limit and who.power[Effect.NO_MENTAL] == 0):
        drawn = _draw_hindrance(state, rules, int(full))
    if drawn != NOTHING:
        move_hindrance(state, rules, drawn, seat)
        state.afflictions += 1
    if full and (drawn != NOTHING or rules.clear_when_full):
        shed_all(state, rules, seat, 0)
