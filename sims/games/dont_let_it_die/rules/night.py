"""The night phase."""

from sims.core import NOBODY, NOTHING, Moves, below, ints, jit, luck, move_cards, pick_weighted, tell, top_card
from sims.games.dont_let_it_die.constants import (
    ANY_GEM,
    COOKED,
    DECKS,
    FACES,
    MAX_ITEMS,
    NIGHTS_AT,
    SEATS,
    Action,
    Effect,
    Event,
    Face,
    Kind,
    Loss,
    Luck,
    Place,
    Status,
    Step,
    Token,
)
from sims.games.dont_let_it_die.params import Night, Rules
from sims.games.dont_let_it_die.rules.agenda import ask, in_order, offer_action, offer_answer, then
from sims.games.dont_let_it_die.rules.decks import look, shuffle, take_card
from sims.games.dont_let_it_die.rules.dice import roll_for
from sims.games.dont_let_it_die.rules.effects import all_stale, may, provider, terms, tribe_uses, use
from sims.games.dont_let_it_die.rules.followups import GEMS_ONLY
from sims.games.dont_let_it_die.rules.health import (
    afflict,
    check_fire,
    curable,
    heal_all,
    hurt,
    hurt_all,
    lose_game,
    stands,
)
from sims.games.dont_let_it_die.rules.items import destroy, stow_all
from sims.games.dont_let_it_die.rules.store import gain, is_raw, spend
from sims.games.dont_let_it_die.state import State, Task


@jit
def _dusk(state: State, rules: Rules) -> None:
    """D53, D65, N32."""
    if state.day == rules.last_day:
        lose_game(state, Loss.TIME)
        return
    tell("# Night {n}", state.day)
    then(state, Step.DAWN, state.first)
    then(state, Step.REVEAL, state.first)
    state.rained = False
    if state.revealed != NOTHING:
        last = rules.nights[state.revealed]
        if last.event == Event.NEST and state.store[last.token] < last.amount:
            tell("The tribe has not kept what it took from the nest.")
            hurt_all(state, last.damage)


@jit
def _top_night(state: State, rules: Rules) -> int:
    key = luck(state.chance, Luck.NIGHT, 0, state.night_shuffles)
    return top_card(key, rules.night_tags, state.nights[: rules.night_count], Place.PILE)


@jit
def _reveal(state: State, rules: Rules) -> None:
    """D50 (Dub), D53, D88."""
    state.revealed = _top_night(state, rules)
    if state.revealed == NOTHING:
        state.night_shuffles += 1
        move_cards(state.nights, Place.DISCARDS, Place.PILE)
        state.revealed = _top_night(state, rules)
    state.nights[state.revealed] = Place.DISCARDS
    tell("The night card is {nights}.", state.revealed)
    then(state, Step.NIGHT, state.first)
    seat = provider(state, rules, Effect.REDRAW_NIGHT, NOBODY)
    if seat != NOBODY and state.store[Token.BONE] >= max(1, terms(state.tribe[seat], rules, Effect.REDRAW_NIGHT).price):
        may(state, rules, seat, Effect.REDRAW_NIGHT)


@jit
def _receive(state: State, token: int, count: int) -> None:
    if token != ANY_GEM:
        gain(state, token, count)
    elif count > 0:
        ask(state, Step.TAKE, state.first, GEMS_ONLY, count)


@jit
def _raid_roll(state: State, rules: Rules, throw: int) -> int:
    face = rules.die[below(luck(state.chance, Luck.RAID, throw, state.day), FACES)]
    tell("The raid's roll is {n}.", face)
    return face


@jit
def _raid(state: State, rules: Rules, token: int) -> None:
    """D49 (Camp Walls), D50 (Nirv), D54, D76."""
    healer = provider(state, rules, Effect.RAID_HEAL, NOBODY)
    if healer != NOBODY:
        heal_all(state, use(state, rules, healer, Effect.RAID_HEAL), healer)
    if tribe_uses(state, rules, Effect.REVENGE):
        _receive(state, token, _raid_roll(state, rules, 0))
    elif not tribe_uses(state, rules, Effect.NO_RAIDS):
        count = _raid_roll(state, rules, 0)
        if tribe_uses(state, rules, Effect.SMOKE_COVER):
            count = min(count, _raid_roll(state, rules, 1))
        if is_raw(token):
            count -= spend(state, token + COOKED, count)
        if token != ANY_GEM:
            spend(state, token, count)
        elif count > 0:
            ask(state, Step.LOSE_GEM, state.first, 0, count)


@jit
def most_stamina_left(state: State) -> int:
    most = 0
    for seat in range(SEATS):
        most = max(most, state.tribe[seat].stamina)
    return most


@jit
def _trample(state: State, rules: Rules, card: Night) -> None:
    """N21."""
    if spend(state, card.token, (state.store[card.token] + 1) // 2) == 0:
        for place in range(SEATS):
            seat = in_order(state, place)
            hurt(state, seat, 0 if state.tribe[seat].power[Effect.OPENS_HUNT] else card.damage)


@jit
def _quake(state: State, rules: Rules) -> None:
    """N25."""
    counts = ints(MAX_ITEMS)
    for kind in (Kind.WEAPON, Kind.TOOL):
        for item in range(rules.item_count):
            counts[item] = state.camp[item] if rules.items[item].kind == kind else 0
        item = pick_weighted(luck(state.chance, Luck.QUAKE, kind, state.day), counts)
        if item != NOTHING:
            state.camp[item] -= 1
            state.retired[item] += 1
            tell("The {items} in camp is destroyed.", item)


@jit
def _frost(state: State, rules: Rules, night: Night) -> None:
    """N38."""
    deck, pile = rules.decks[Action.FORAGE], state.piles[Action.FORAGE]
    for number in range(deck.count):
        card = deck.cards[number]
        if card.face == Face.RESOURCE and card.token == night.token and card.amount == night.amount:
            pile.places[number] = Place.ASIDE
            tell("{card} is set aside.", card.tag)
    shuffle(state, rules, Action.FORAGE, Place.PILE)


@jit
def _predator(state: State, rules: Rules, cards: int) -> None:
    """N42."""
    deck, damage = rules.decks[Action.HUNT], 0
    for _ in range(cards):
        card = take_card(state, rules, Action.HUNT)
        if card != NOTHING and deck.cards[card].face == Face.DANGER:
            damage = max(damage, rules.dangers[deck.cards[card].danger].damage)
    move_cards(state.piles[Action.HUNT].places, Place.HAND, Place.DISCARDS)
    if damage > 0:
        ask(state, Step.HURT, state.first, NOBODY, damage)


@jit
def _each_character(state: State, rules: Rules, card: Night) -> None:
    """N9, N31, N34, N36. The agenda takes its steps last first."""
    for place in range(SEATS):
        seat, backwards = in_order(state, place), in_order(state, SEATS - 1 - place)
        if card.event == Event.SCATTER:
            stow_all(state, rules, seat)
        elif card.event == Event.INJURE and state.tribe[seat].status != Status.DOWN:
            afflict(state, rules, seat)
        elif card.event == Event.STAMPEDE:
            then(state, Step.STAMPEDE, backwards)
        elif card.event == Event.SHED and card.amount > 0:
            who = state.tribe[backwards]
            if who.status != Status.DOWN and curable(who):
                ask(state, Step.SHED, backwards, backwards, card.amount)


@jit
def _token_event(state: State, rules: Rules, card: Night) -> None:
    event = card.event
    if event == Event.RAID:
        _raid(state, rules, card.token)
    elif event == Event.TRAMPLE:
        _trample(state, rules, card)
    elif event == Event.PROWL:
        hurt_all(state, 0 if spend(state, card.token, card.amount) else card.damage)
    elif most_stamina_left(state) >= card.stamina:
        _receive(state, card.token, card.amount)


@jit
def _resolve_event(state: State, rules: Rules) -> None:
    """D55."""
    card = rules.nights[state.revealed]
    event = card.event
    if rules.perks[NIGHTS_AT + state.revealed].count > 0:
        state.night = state.revealed
        all_stale(state)
    if Event.RAID <= event <= Event.NEST:
        _token_event(state, rules, card)
    elif event == Event.HEAL:
        heal_all(state, card.amount, NOBODY)
    elif event == Event.HURT:
        hurt_all(state, card.damage)
    elif event == Event.RAIN and most_stamina_left(state) < card.stamina:
        state.fire, state.rained = max(0, state.fire - card.amount), True
        tell("Nobody has the stamina to shield the fire, which is left with {n} wood.", state.fire)
        check_fire(state)
    elif Event.STAMPEDE <= event <= Event.SCATTER:
        _each_character(state, rules, card)
    elif event == Event.BREAK_TOOL:
        ask(state, Step.BREAK_TOOL, state.first, 0, 0)
    elif event == Event.QUAKE:
        _quake(state, rules)
    elif event == Event.LOOK:
        ask(state, Step.LOOK, state.first, 0, card.amount)
    elif event == Event.FROST:
        _frost(state, rules, card)
    elif event == Event.SHUFFLE:
        for deck in range(DECKS):
            shuffle(state, rules, deck, Place.DISCARDS)
    elif event == Event.PREDATOR:
        _predator(state, rules, card.amount)


@jit
def night_answers(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    if task.step == Step.LOSE_GEM:
        for gem in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
            if state.store[gem] > 0:
                offer_answer(moves, gem)
    elif task.step == Step.LOOK:
        for deck in range(DECKS):
            if state.piles[deck].used_today:
                offer_answer(moves, deck)
    else:
        for seat in range(SEATS):
            who = state.tribe[seat]
            for place in range(who.gear_count):
                if rules.items[who.gear[place]].kind == Kind.TOOL:
                    offer_action(moves, Action.PICK, who.gear[place], seat)


@jit
def resolve_night(state: State, rules: Rules, task: Task, pick: int, target: int) -> None:
    step, seat = task.step, task.seat
    if step == Step.DUSK:
        _dusk(state, rules)
    elif step == Step.REVEAL:
        _reveal(state, rules)
    elif step == Step.NIGHT:
        _resolve_event(state, rules)
    elif step == Step.STAMPEDE and stands(state, seat):
        roll_for(state, rules, seat, Step.STAMPEDE_ROLLED)
    elif step == Step.STAMPEDE_ROLLED and state.roll == 0:
        hurt(state, seat, rules.nights[state.revealed].damage)
    elif step == Step.LOSE_GEM and pick != NOTHING:
        spend(state, pick, 1)
        if task.count > 1:
            ask(state, step, seat, 0, task.count - 1)
    elif step == Step.BREAK_TOOL and pick != NOTHING:
        destroy(state, rules, target, pick)
    elif step == Step.LOOK and pick != NOTHING:
        look(state, rules, pick, task.count)
