"""The effects that are used as an action (D50, D72, D73, D75), and those that are offered when their moment comes."""

from sims.core import NOBODY, Moves, jit, tell
from sims.games.dont_let_it_die.constants import (
    DECKS,
    ITEMS_AT,
    SEATS,
    TOKENS,
    Action,
    Effect,
    Place,
    Status,
    Step,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, ask_optional, cancel, offer_action, pending
from sims.games.dont_let_it_die.rules.decks import count_in, drawable, look, put_under, shuffle
from sims.games.dont_let_it_die.rules.dice import roll_for
from sims.games.dont_let_it_die.rules.effects import provider, ready, terms, use
from sims.games.dont_let_it_die.rules.health import (
    curable,
    gain_stamina,
    heal,
    lose_hp,
    move_hindrance,
    pay_all,
    physical_room,
)
from sims.games.dont_let_it_die.rules.items import destroy, write_bill
from sims.games.dont_let_it_die.rules.store import change_limit, gain, room, spend
from sims.games.dont_let_it_die.state import State

FROM_HAND = DECKS
"""Where a trap comes from, if not from a deck. A trap's target is `source * (DECKS + 1) + deck`."""


@jit
def _can_pay(state: State, rules: Rules, seat: int, effect: int) -> bool:
    who, store = state.tribe[seat], state.store
    perk = terms(who, rules, effect)
    if effect == Effect.SHARE_HP or effect == Effect.HP_TO_STAMINA:
        return who.hp >= perk.price
    if effect == Effect.GAMBLE:
        return who.hp <= perk.threshold
    if effect == Effect.BERRY_TO_FIBER:
        return store[Token.BERRY] >= perk.price
    if effect == Effect.MAKE_STEW:
        return min(store[Token.BERRY], store[Token.MEAT], store[Token.HERB]) >= perk.price
    if effect == Effect.CONTROLLED_BURN:
        return store[Token.FKP] >= perk.price and state.limits[Token.FIBER] > 0
    return True


@jit
def _offer_decks(state: State, rules: Rules, effect: int, moves: Moves) -> None:
    for deck in range(DECKS):
        if effect == Effect.SET_TRAP:
            for source in range(DECKS + 1):
                movable = state.spare_traps > 0 if source == FROM_HAND else state.piles[source].trapped
                if movable and not state.piles[deck].trapped and drawable(state, rules, deck):
                    offer_action(moves, Action.USE, effect, source * (DECKS + 1) + deck)
        elif drawable(state, rules, deck) if effect == Effect.PEEK else count_in(state, rules, deck, Place.DISCARDS):
            offer_action(moves, Action.USE, effect, deck)


@jit
def _offer_transfers(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """D88: Faye needs room or must swap."""
    who = state.tribe[seat]
    if physical_room(who, rules) > 0 or curable(who):
        for hindrance in range(rules.hindrance_count):
            holder = state.hindrances[hindrance]
            if holder < SEATS and holder != seat and not rules.mental[hindrance] and curable(state.tribe[holder]):
                offer_action(moves, Action.USE, Effect.TAKE_HINDRANCE, hindrance)


@jit
def _offer_targets(state: State, rules: Rules, seat: int, effect: int, moves: Moves) -> None:
    who = state.tribe[seat]
    if Effect.RESHUFFLE <= effect <= Effect.SET_TRAP:
        _offer_decks(state, rules, effect, moves)
    elif effect == Effect.TAKE_HINDRANCE:
        _offer_transfers(state, rules, seat, moves)
    elif effect == Effect.HEAL_ANYONE or effect == Effect.CURE:
        for other in range(SEATS):
            if curable(state.tribe[other]) if effect == Effect.CURE else state.tribe[other].status != Status.DOWN:
                offer_action(moves, Action.USE, effect, other)
    elif effect == Effect.COPY_TOKEN:
        for token in range(TOKENS):
            if state.store[token] > 0 and room(state, token) > 0:
                offer_action(moves, Action.USE, effect, token)
    elif effect == Effect.RECYCLE:
        for place in range(who.gear_count):
            offer_action(moves, Action.USE, effect, who.gear[place])
    elif _can_pay(state, rules, seat, effect):
        offer_action(moves, Action.USE, effect, 0)


@jit
def offer_abilities(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    who = state.tribe[seat]
    for place in range(who.usable_count):
        effect = int(who.usable[place])
        if ready(state, rules, seat, effect):
            _offer_targets(state, rules, seat, effect, moves)
    giver = provider(state, rules, Effect.GIVE_STAMINA, seat)
    if giver != NOBODY:
        offer_action(moves, Action.USE, Effect.GIVE_STAMINA, giver)
    if state.store[Token.STEW] > 0 and not who.stewed:
        for effect in range(len(who.used)):
            spent = who.used[effect] > 0 and who.power[effect] != 0 and terms(who, rules, effect).per_day > 0
            if spent and who.origin[effect] < ITEMS_AT:
                offer_action(moves, Action.EAT_STEW, effect, 0)


@jit
def _use_on_deck(state: State, rules: Rules, seat: int, effect: int, target: int) -> None:
    source, deck = divmod(target, DECKS + 1)
    if effect == Effect.RESHUFFLE:
        shuffle(state, rules, deck, Place.DISCARDS)
        tell("The {action} discards are shuffled into the pile.", deck)
    elif effect == Effect.RETURN_CARD:
        ask(state, Step.RETURN_CARD, seat, deck, 0)
    elif effect == Effect.PEEK:
        look(state, rules, deck, state.tribe[seat].power[effect])
    else:
        if source == FROM_HAND:
            state.spare_traps -= 1
        else:
            state.piles[source].trapped = False
            tell("The trap leaves the {action} deck.", source)
        state.piles[deck].trapped = True
        tell("A trap is set on the {action} deck.", deck)


@jit
def _make_tokens(state: State, effect: int, target: int, amount: int, price: int) -> None:
    if effect == Effect.MAKE_WOOD:
        target = Token.WOOD
    elif effect == Effect.BERRY_TO_FIBER:
        spend(state, Token.BERRY, price)
        target = Token.FIBER
    elif effect == Effect.MAKE_STEW:
        for token in (Token.BERRY, Token.MEAT, Token.HERB):
            spend(state, token, price)
        target = Token.STEW
    elif effect == Effect.CONTROLLED_BURN:
        spend(state, Token.FKP, price)
        change_limit(state, Token.FIBER, -1)
        target = Token.COOKED_MEAT
    gain(state, target, amount)


@jit
def _take_hindrance(state: State, rules: Rules, seat: int, hindrance: int) -> None:
    who = state.tribe[seat]
    if not curable(who):
        move_hindrance(state, rules, hindrance, seat)
    elif physical_room(who, rules) > 0:
        ask_optional(state, Step.SWAP, seat, hindrance, 0)
    else:
        ask(state, Step.SWAP, seat, hindrance, 0)


@jit
def use_ability(state: State, rules: Rules, seat: int, effect: int, target: int) -> None:
    who = state.tribe[seat]
    amount = use(state, rules, target if effect == Effect.GIVE_STAMINA else seat, effect)
    price = terms(who, rules, effect).price
    if effect == Effect.HEAL_SELF or effect == Effect.REST:
        heal(state, seat, amount, seat)
        if effect == Effect.REST and curable(who):
            ask(state, Step.SHED, seat, seat, 1)
    elif effect == Effect.HEAL_ANYONE:
        heal(state, target, amount, seat)
    elif effect == Effect.SHARE_HP:
        lose_hp(state, seat, price)
        for other in range(SEATS):
            heal(state, other, amount if other != seat else 0, seat)
    elif effect == Effect.HP_TO_STAMINA:
        lose_hp(state, seat, price)
        gain_stamina(state, seat, amount)
    elif effect == Effect.GAMBLE:
        roll_for(state, rules, seat, Step.GAMBLED)
    elif effect <= Effect.CONTROLLED_BURN:
        _make_tokens(state, effect, target, amount, price)
    elif effect == Effect.CURE:
        ask(state, Step.SHED, seat, target, amount)
    elif effect == Effect.TAKE_HINDRANCE:
        _take_hindrance(state, rules, seat, target)
    elif effect <= Effect.SET_TRAP:
        _use_on_deck(state, rules, seat, effect, target)
    elif effect == Effect.RECYCLE:
        destroy(state, rules, seat, target)
        write_bill(state, rules, target)
        ask_optional(state, Step.RECOVER, seat, 0, amount)
    else:
        gain_stamina(state, seat, amount)


@jit
def accept_offer(state: State, rules: Rules, seat: int, effect: int) -> None:
    draw, price = state.draw, terms(state.tribe[seat], rules, effect).price
    amount = use(state, rules, seat, effect)
    if effect == Effect.DRAW_TWO:
        draw.two = True
    elif effect == Effect.DOUBLE_CARD:
        card = rules.decks[draw.deck].cards[draw.card]
        gain(state, card.token, card.amount * amount)
    elif effect == Effect.SKIP_DANGER:
        cancel(state)
        put_under(state, draw.deck, draw.card)
    elif effect == Effect.WEAKEN:
        draw.attack += amount
    elif effect == Effect.KILL_HEAL:
        draw.mend = amount
    elif effect == Effect.FLINT:
        spend(state, Token.ROCK, price)
        roll_for(state, rules, seat, Step.FLINT_ROLLED)
    elif effect == Effect.REDRAW_NIGHT:
        spend(state, Token.BONE, max(1, price))
        pending(state).step = Step.REVEAL
    else:
        state.burn = max(0, state.burn - amount)
        if effect == Effect.TINDER:
            change_limit(state, Token.FIBER, -price)
        else:
            pay_all(state, price)
