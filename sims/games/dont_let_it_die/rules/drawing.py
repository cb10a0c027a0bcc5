"""A draw from a resource deck, in the order of D86."""

from sims.core import NOTHING, Moves, jit, tell
from sims.games.dont_let_it_die.constants import Action, Effect, Face, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import ask, offer_answer, then
from sims.games.dont_let_it_die.rules.combat import meet
from sims.games.dont_let_it_die.rules.decks import discard, take_card
from sims.games.dont_let_it_die.rules.dice import roll_for
from sims.games.dont_let_it_die.rules.effects import may, use
from sims.games.dont_let_it_die.rules.health import afflict, gain_stamina, heal, hurt, stands
from sims.games.dont_let_it_die.rules.store import gain
from sims.games.dont_let_it_die.state import State, Task


@jit
def _declare(state: State, rules: Rules, seat: int) -> None:
    """D49 (Planning Hut)."""
    then(state, Step.DRAW, seat)
    if state.draw.deck != Action.EXPLORE:
        may(state, rules, seat, Effect.DRAW_TWO)


@jit
def begin_draw(state: State, rules: Rules, seat: int, deck: int) -> None:
    """D16, D17, D18, D19, D22, D71 (Forgetful)."""
    state.draw.deck, state.draw.two = deck, False
    state.tribe[seat].draws += 1
    if deck != Action.EXPLORE and use(state, rules, seat, Effect.FORGETFUL):
        roll_for(state, rules, seat, Step.REMEMBER)
    else:
        _declare(state, rules, seat)


@jit
def _whatever_the_card(state: State, rules: Rules, seat: int, deck: int, face: int) -> None:
    """D50 (Tara, Grub, Thunk, Tiku)."""
    if deck == Action.FORAGE:
        gain(state, Token.BERRY, use(state, rules, seat, Effect.FORAGE_BERRY))
    elif deck == Action.GATHER:
        gain(state, Token.FIBER, use(state, rules, seat, Effect.GATHER_FIBER))
    elif deck == Action.HUNT:
        gain(state, Token.MEAT, use(state, rules, seat, Effect.HUNT_MEAT))
    elif deck == Action.EXPLORE and face != Face.DANGER:
        gain(state, Token.EGG, use(state, rules, seat, Effect.EXPLORE_EGG))


@jit
def _collect(state: State, rules: Rules, seat: int, token: int, amount: int) -> None:
    """D32, D50 (Zeebo), D70 (Swollen Eyes)."""
    bonus = use(state, rules, seat, Effect.ALL_CARDS)
    if token < Token.COOKED_BERRY:
        bonus += use(state, rules, seat, Effect.TOKEN_CARDS + token)
    gain(state, token, amount + bonus)
    if token == Token.BERRY:
        heal(state, seat, use(state, rules, seat, Effect.BERRY_CARD_HEAL), seat)
    may(state, rules, seat, Effect.DOUBLE_CARD)


@jit
def _resolve_card(state: State, rules: Rules, seat: int) -> None:
    """D30, D32."""
    draw = state.draw
    card = rules.decks[draw.deck].cards[draw.card]
    discard(state, draw.deck, draw.card)
    discard(state, draw.deck, draw.second)
    state.piles[draw.deck].used_today = True
    if state.tribe[seat].power[Effect.LIGHTNING] > 0:
        then(state, Step.STORM, seat)
    _whatever_the_card(state, rules, seat, draw.deck, card.face)
    if card.face == Face.RESOURCE:
        _collect(state, rules, seat, card.token, card.amount)
    elif card.face == Face.DANGER:
        meet(state, rules, seat, card.danger)
    elif card.face == Face.HINDRANCE:
        afflict(state, rules, seat)
    else:
        gain(state, Token.FKP, use(state, rules, seat, Effect.NOTHING_FKP))
        gain_stamina(state, seat, use(state, rules, seat, Effect.NOTHING_STAMINA))


@jit
def drawing_answers(state: State, moves: Moves) -> None:
    offer_answer(moves, state.draw.card)
    offer_answer(moves, state.draw.second)


@jit
def resolve_drawing(state: State, rules: Rules, task: Task, pick: int) -> None:
    step, seat, draw = task.step, task.seat, state.draw
    if step == Step.REMEMBER:
        if state.roll > 0:
            _declare(state, rules, seat)
        else:
            tell("{who} forgets, and draws nothing.", seat)
    elif step == Step.DRAW:
        draw.card = take_card(state, rules, draw.deck)
        draw.second = take_card(state, rules, draw.deck) if draw.two else NOTHING
        if draw.second == NOTHING:
            then(state, Step.KEEP_CARD, seat)
        else:
            ask(state, Step.KEEP_CARD, seat, 0, 0)
    elif step == Step.KEEP_CARD:
        if task.asks:
            draw.card, draw.second = pick, draw.card + draw.second - pick
            tell("{who} keeps {card}.", seat, rules.decks[draw.deck].cards[pick].tag)
        _resolve_card(state, rules, seat)
    elif step == Step.STORM:
        if stands(state, seat):
            roll_for(state, rules, seat, Step.MISHAP)
    elif state.roll == 0:
        hurt(state, seat, use(state, rules, seat, Effect.LIGHTNING))
