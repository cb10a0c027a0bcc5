"""One combat, in the order of D40."""

from sims.core import NOBODY, NOTHING, Moves, jit, tell
from sims.games.dont_let_it_die.constants import ITEMS_AT, SEATS, Effect, Place, Step, Token
from sims.games.dont_let_it_die.params import Danger, Rules
from sims.games.dont_let_it_die.rules.agenda import ask, ask_optional, cancel, in_order, offer_answer, then
from sims.games.dont_let_it_die.rules.decks import shuffle_in
from sims.games.dont_let_it_die.rules.dice import roll_for
from sims.games.dont_let_it_die.rules.effects import may, ready, tribe_uses, use, with_surcharge
from sims.games.dont_let_it_die.rules.health import afflict, gain_stamina, heal, hurt, stands
from sims.games.dont_let_it_die.rules.items import unequip
from sims.games.dont_let_it_die.rules.store import gain, spend
from sims.games.dont_let_it_die.state import Member, State, Task


@jit
def meet(state: State, rules: Rules, seat: int, danger: int) -> None:
    """D36, D72."""
    draw = state.draw
    draw.danger, draw.victim, draw.killed = danger, seat, False
    draw.attack = draw.reach = draw.lash = draw.damage = draw.mend = 0
    if state.piles[draw.deck].trapped:
        roll_for(state, rules, seat, Step.TRAP_ROLLED)
    else:
        then(state, Step.FACE, seat)


@jit
def _face(state: State, rules: Rules, seat: int, danger: Danger) -> None:
    """D33, D46 (Bone Flute), D50 (Grub), D71 (Cowardly)."""
    fright = use(state, rules, seat, Effect.COWARDLY)
    if fright > 0:
        hurt(state, seat, fright)
    elif danger.relentless:
        then(state, Step.ARM, seat)
    elif not use(state, rules, seat, Effect.ESCAPE):
        then(state, Step.ARM, seat)
        may(state, rules, seat, Effect.SKIP_DANGER)


@jit
def usable_weapons(state: State, rules: Rules, who: Member) -> int:
    """A bit for each place of its gear that holds a weapon with the ammunition that it needs."""
    weapons = 0
    for place in range(who.gear_count):
        item = rules.items[who.gear[place]]
        if item.reach > 0 and item.ammo <= state.store[Token.ROCK]:
            weapons |= 1 << place
    return weapons


@jit
def wielded(state: State, rules: Rules, who: Member, pick: int) -> int:
    """The places of the weapons that an answer names: 1 is the first usable one, 2 the second, 3 both."""
    usable = usable_weapons(state, rules, who)
    first = usable & -usable
    return (first if pick & 1 else 0) | (usable - first if pick & 2 else 0)


@jit
def _weapon_answers(state: State, rules: Rules, who: Member, moves: Moves) -> None:
    """D36, D39: it may fight unarmed only if every weapon would cost something to use."""
    usable = usable_weapons(state, rules, who)
    count = ammo = 0
    optional = True
    for place in range(who.gear_count):
        if usable >> place & 1:
            item = rules.items[who.gear[place]]
            count, ammo = count + 1, ammo + item.ammo
            optional = optional and item.ammo + item.thrown > 0
    for pick in range(int(not optional), 1 << count):
        if pick < 3 or ammo <= state.store[Token.ROCK]:
            offer_answer(moves, pick)


@jit
def _wield(state: State, rules: Rules, seat: int, pick: int) -> None:
    """D39, D45."""
    who, draw = state.tribe[seat], state.draw
    chosen = wielded(state, rules, who, pick)
    for place in range(who.gear_count):
        if chosen >> place & 1 and rules.items[who.gear[place]].thrown > 0:
            ask_optional(state, Step.RETRIEVE, seat, who.gear[place], 0)
    then(state, Step.STRIKE, seat)
    if chosen != 0:
        may(state, rules, seat, Effect.WEAKEN)
    rolled = False
    for place in range(who.gear_count):
        if chosen >> place & 1:
            item = rules.items[who.gear[place]]
            tell("{who} fights with the {items}.", seat, who.gear[place])
            state.uses[ITEMS_AT + who.gear[place]] += 1
            spend(state, Token.ROCK, item.ammo)
            draw.attack, draw.lash = draw.attack + item.damage, draw.lash + item.lash
            draw.reach = item.reach if draw.reach == 0 else min(draw.reach, item.reach)
            rolled = rolled or item.rolled > 0
    if rolled:
        roll_for(state, rules, seat, Step.DAMAGE_ROLLED)


@jit
def _strike(state: State, rules: Rules, seat: int, danger: Danger) -> None:
    """D33, D34, D35, D70 (Dehydrated, Malnourished), D75 (Tempering, Torches)."""
    draw = state.draw
    if draw.reach > 0:
        attack = draw.attack + use(state, rules, seat, Effect.WEAPON_DAMAGE)
        draw.killed = attack >= danger.life and draw.reach >= danger.reach
    if draw.killed:
        tell("{who} kills the {dangers}.", seat, draw.danger)
        draw.damage = rules.melee_damage if draw.reach == 1 else 0
    else:
        draw.damage = max(0, danger.damage - use(state, rules, seat, Effect.TORCHES))
    if draw.damage > 0:
        draw.damage = max(0, draw.damage + use(state, rules, seat, Effect.DANGER_DAMAGE))


@jit
def armored(state: State, rules: Rules, seat: int) -> bool:
    """D37: the amount of `armor` is its uses a day."""
    who = state.tribe[seat]
    return who.used[Effect.ARMOR] < who.power[Effect.ARMOR] and ready(state, rules, seat, Effect.ARMOR)


@jit
def _can_defend(state: State, rules: Rules, seat: int, defender: int) -> bool:
    """D37, D50 (Vog)."""
    if defender == seat:
        return armored(state, rules, seat) and not rules.dangers[state.draw.danger].relentless
    return stands(state, defender) and ready(state, rules, defender, Effect.GUARD)


@jit
def _brace(state: State, rules: Rules, seat: int) -> None:
    then(state, Step.WOUND, seat)
    if state.draw.killed:
        may(state, rules, seat, Effect.KILL_HEAL)
    for defender in range(SEATS):
        if state.draw.damage > 0 and _can_defend(state, rules, seat, defender):
            ask_optional(state, Step.DEFEND, seat, 0, 0)
            return


@jit
def _defend(state: State, rules: Rules, seat: int, defender: int) -> None:
    if defender == seat:
        use(state, rules, seat, Effect.ARMOR)
        state.draw.damage = 0
    else:
        use(state, rules, defender, Effect.GUARD)
        state.draw.victim = defender


@jit
def _wound(state: State, rules: Rules, seat: int, danger: Danger) -> None:
    """D38, D50 (Ayla), D66."""
    draw, who = state.draw, state.tribe[seat]
    if draw.damage > 0 and rules.hindrance and not danger.drains:
        then(state, Step.AFFLICT, draw.victim)
    if draw.killed:
        then(state, Step.TRIUMPH, seat)
        then(state, Step.LOOT, seat)
    mend = max(0, draw.mend + who.power[Effect.HEALING]) if draw.mend > 0 else 0
    if mend > 0:
        tell("{who} heals {n} HP, in time to count against any damage.", seat, mend)
    who.hp += mend
    if danger.drains:
        victim = state.tribe[draw.victim]
        victim.stamina = max(0, victim.stamina - draw.damage)
        tell("{who} loses {n} stamina and has {n}.", draw.victim, draw.damage, victim.stamina)
    else:
        hurt(state, draw.victim, draw.damage)
    who.hp = min(who.hp, who.max_hp)


@jit
def _loot(state: State, rules: Rules, task: Task, pick: int) -> None:
    """D32, D35, D38, D50 (Nanuk), D75 (Tracking)."""
    seat, danger = task.seat, rules.dangers[state.draw.danger]
    if not stands(state, seat):
        return
    if not task.asks and ready(state, rules, seat, Effect.CHOOSE_LOOT):
        ask_optional(state, Step.LOOT, seat, 0, 0)
        return
    if pick != NOTHING:
        use(state, rules, seat, Effect.CHOOSE_LOOT)
    gain(state, Token.MEAT if pick == NOTHING else pick, danger.life + use(state, rules, seat, Effect.KILL_MEAT))
    gain(state, Token.EGG, danger.eggs)


@jit
def _triumph(state: State, rules: Rules, seat: int) -> None:
    """D45 (Whip), D50 (Cron, Gronk, Nanuk, Nirv)."""
    draw = state.draw
    state.kills += 1
    gain(state, Token.FKP, tribe_uses(state, rules, Effect.ANY_KILL_FKP))
    for place in range(SEATS):
        other = in_order(state, place)
        heal(state, other, use(state, rules, other, Effect.ANY_KILL_HEAL), other)
    if stands(state, seat):
        gain_stamina(state, seat, use(state, rules, seat, Effect.KILL_STAMINA))
        gain_stamina(state, seat, tribe_uses(state, rules, Effect.KILLER_STAMINA))
        if draw.lash > 0:
            shuffle_in(state, rules, draw.deck, draw.card)
            ask(state, Step.HEAL, seat, NOBODY, draw.lash)


@jit
def retrieval_cost(who: Member, rules: Rules, item: int) -> int:
    """D45 (Bola). 0 if the weapon cannot be kept."""
    return with_surcharge(who, rules.perks[ITEMS_AT + item].cost)


@jit
def combat_answers(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    step, who = task.step, state.tribe[task.seat]
    if step == Step.WEAPON:
        _weapon_answers(state, rules, who, moves)
    elif step == Step.BOOST:
        for fkp in range(1, min(who.power[Effect.ROLLED_DAMAGE], state.store[Token.FKP], 99) + 1):
            offer_answer(moves, fkp)
    elif step == Step.DEFEND:
        for defender in range(SEATS):
            if _can_defend(state, rules, task.seat, defender):
                offer_answer(moves, defender)
    elif step == Step.LOOT:
        offer_answer(moves, Token.HIDE)
        offer_answer(moves, Token.BONE)
    elif step == Step.SPRING or 0 < retrieval_cost(who, rules, task.subject) <= who.stamina:
        offer_answer(moves, 0)


@jit
def _resolve_approach(state: State, rules: Rules, task: Task, pick: int) -> None:
    """From the trap to the choice of weapon."""
    step, seat, draw = task.step, task.seat, state.draw
    who, danger = state.tribe[seat], rules.dangers[draw.danger]
    if step == Step.TRAP_ROLLED:
        then(state, Step.FACE, seat)
        if state.roll >= danger.life:
            ask_optional(state, Step.SPRING, seat, 0, 0)
    elif step == Step.SPRING and pick != NOTHING:
        cancel(state)
        state.piles[draw.deck].trapped, state.piles[draw.deck].places[draw.card] = False, Place.GONE
        tell("The trap takes the {dangers}, and both leave the game.", draw.danger)
    elif step == Step.FACE:
        _face(state, rules, seat, danger)
    elif step == Step.ARM:
        then(state, Step.BRACE, seat)
        if danger.prey and use(state, rules, seat, Effect.SLAY_PREY):
            draw.killed = True
        elif usable_weapons(state, rules, who) != 0:
            ask(state, Step.WEAPON, seat, 0, 0)
        else:
            then(state, Step.STRIKE, seat)
    elif step == Step.WEAPON:
        _wield(state, rules, seat, pick)
    elif step == Step.RETRIEVE and pick != NOTHING:
        who.stamina -= retrieval_cost(who, rules, task.subject)
        tell("{who} fetches the {items} back, and has {n} stamina.", seat, task.subject, who.stamina)
    elif step == Step.RETRIEVE:
        unequip(who, rules, task.subject)
        state.supply[task.subject] += 1
        tell("The {items} is lost, and can be crafted again.", task.subject)


@jit
def resolve_combat(state: State, rules: Rules, task: Task, pick: int) -> None:
    step, seat, draw = task.step, task.seat, state.draw
    danger = rules.dangers[draw.danger]
    if step <= Step.RETRIEVE:
        _resolve_approach(state, rules, task, pick)
    elif step == Step.DAMAGE_ROLLED:
        draw.attack += state.roll
        ask_optional(state, Step.BOOST, seat, 0, 0)
    elif step == Step.BOOST:
        draw.attack += spend(state, Token.FKP, pick)
    elif step == Step.STRIKE:
        _strike(state, rules, seat, danger)
    elif step == Step.BRACE and draw.damage > 0 and not danger.relentless and ready(state, rules, seat, Effect.SHIELD):
        roll_for(state, rules, seat, Step.SHIELD_ROLLED)
    elif step == Step.BRACE or step == Step.SHIELD_ROLLED:
        if step == Step.SHIELD_ROLLED and state.roll == 1:
            draw.damage = max(0, draw.damage - use(state, rules, seat, Effect.SHIELD))
        _brace(state, rules, seat)
    elif step == Step.DEFEND and pick != NOTHING:
        _defend(state, rules, seat, pick)
    elif step == Step.WOUND:
        _wound(state, rules, seat, danger)
    elif step == Step.LOOT:
        _loot(state, rules, task, pick)
    elif step == Step.TRIUMPH:
        _triumph(state, rules, seat)
    elif step == Step.AFFLICT:
        afflict(state, rules, seat)
