"""The small decisions and rolls that finish an action: what to pay, what to shed, whom to heal."""

from sims.core import NOBODY, NOTHING, Moves, jit, offer, shortfall, tell
from sims.games.dont_let_it_die.constants import SEATS, TOKENS, Action, Effect, Place, Status, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import PASS, ask, ask_optional, offer_action_if, offer_answer, pending
from sims.games.dont_let_it_die.rules.decks import shuffle_in
from sims.games.dont_let_it_die.rules.dice import can_repeat, throw
from sims.games.dont_let_it_die.rules.discoveries import investigated, learn, node_cost, unlock
from sims.games.dont_let_it_die.rules.effects import credit, provider, tribe_uses, use
from sims.games.dont_let_it_die.rules.food import can_cook, cook
from sims.games.dont_let_it_die.rules.health import gain_stamina, heal, hurt, lose_hp, move_hindrance, stands
from sims.games.dont_let_it_die.rules.items import equip, finish_craft, stow
from sims.games.dont_let_it_die.rules.store import gain, is_gem, is_raw, room, spend
from sims.games.dont_let_it_die.state import State, Task

GEMS_ONLY = 1
"""The subject of a `TAKE` whose tokens must be gems."""


@jit
def _token_fits(state: State, rules: Rules, task: Task, token: int) -> bool:
    step = task.step
    if step == Step.TAKE:
        return is_gem(token) and room(state, token) > 0 if task.subject == GEMS_ONLY else rules.receivable[token] > 0
    if step == Step.COOK_MORE:
        return is_raw(token) and can_cook(state, rules, task.seat, token)
    if step == Step.OMIT and shortfall(state.bill, state.store) >= task.count:
        return state.bill[token] > state.store[token]
    return state.bill[token] > 0


@jit
def _offer_hindrances(state: State, rules: Rules, holder: int, moves: Moves) -> None:
    for hindrance in range(rules.hindrance_count):
        if state.hindrances[hindrance] == holder and not rules.mental[hindrance]:
            offer_answer(moves, hindrance)


@jit
def followup_answers(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    step, seat, subject, who = task.step, task.seat, task.subject, state.tribe[task.seat]
    if step == Step.REROLL:
        if can_repeat(state, rules, seat, Effect.REROLL_OWN, task.count):
            offer_answer(moves, Effect.REROLL_OWN)
        helper = provider(state, rules, Effect.REROLL_INVESTIGATE, NOBODY) if subject == Step.INVESTIGATED else NOBODY
        if can_repeat(state, rules, helper, Effect.REROLL_INVESTIGATE, task.count):
            offer_answer(moves, Effect.REROLL_INVESTIGATE)
    elif step == Step.PAY:
        for token in range(TOKENS):
            offer_action_if(moves, state.store[token] * rules.givable[token] > 0, Action.PICK, token, 0)
    elif step <= Step.RECOVER:
        for token in range(TOKENS):
            if _token_fits(state, rules, task, token):
                offer_answer(moves, token)
        if step == Step.OMIT and shortfall(state.bill, state.store) == 0:
            offer(moves, PASS)
    elif step == Step.STOW:
        for place in range(who.gear_count):
            if rules.items[who.gear[place]].kind == rules.items[subject].kind:
                offer_answer(moves, who.gear[place])
    elif step == Step.BONES:
        cost = node_cost(state, rules, seat, subject)
        for bones in range(max(0, cost - state.store[Token.FKP]), min(cost, state.store[Token.BONE]) + 1):
            offer_answer(moves, bones)
    elif step == Step.RETURN_CARD:
        for card in range(rules.decks[subject].count):
            if state.piles[subject].places[card] == Place.DISCARDS:
                offer_answer(moves, card)
    elif step <= Step.SWAP:
        _offer_hindrances(state, rules, subject if step == Step.SHED else seat, moves)
    else:
        for other in range(SEATS):
            fit = state.tribe[other].status != Status.DOWN if step == Step.HEAL else stands(state, other)
            if fit and other != subject:
                offer_answer(moves, other)


@jit
def _resolve_roll(state: State, rules: Rules, task: Task, pick: int) -> None:
    """D47, D50 (Kara, Mabe), D76."""
    step, seat = task.step, task.seat
    if step == Step.REROLL and pick != NOTHING:
        use(state, rules, seat if pick == Effect.REROLL_OWN else provider(state, rules, pick, NOBODY), pick)
        throw(state, rules, seat, task.subject, task.count + 1)
    elif step == Step.INVESTIGATED:
        investigated(state, rules, seat)
    elif step == Step.FLINT_ROLLED:
        state.investigate_fkp += max(0, state.roll - 1)
    elif step == Step.LEARN:
        learn(state, rules, seat)
    elif step == Step.GAMBLED and state.roll == 0:
        gain_stamina(state, seat, 2 * state.tribe[seat].power[Effect.GAMBLE])
    elif step == Step.GAMBLED:
        gain(state, Token.FKP, state.tribe[seat].power[Effect.GAMBLE])


@jit
def _resolve_token(state: State, rules: Rules, task: Task, token: int) -> None:
    """One of `task.count` tokens. D15, D29, D46 (Cooking Pot), D50 (Atouk), D75 (Recycling)."""
    step, seat = task.step, task.seat
    if token != NOTHING:
        if step == Step.PAY:
            spend(state, token, 1)
        elif step == Step.COOK_MORE:
            credit(state, rules, seat, Effect.COOK_MORE)
            cook(state, rules, seat, token)
        elif step == Step.OMIT:
            tell("{who} leaves out 1 {token}.", seat, token)
        else:
            gain(state, token, 1)
        if step >= Step.OMIT:
            state.bill[token] -= 1
    if token != NOTHING and task.count > 1:
        ask(state, step, seat, task.subject, task.count - 1)
        pending(state).optional = task.optional
    elif step == Step.PAY:
        gain(state, task.subject, 1)
    elif step == Step.OMIT:
        finish_craft(state, rules, seat, task.subject)


@jit
def _resolve_choice(state: State, rules: Rules, task: Task, pick: int) -> None:
    """D42, D45 (Whip), D50 (Dub), D69, D71 (Berserk), D75 (Map Making, Smoked Food), N42.

    The subject of `HEAL` and `HURT` is who cannot be chosen: the eater or the berserk one, or else nobody.
    """
    step, seat, subject = task.step, task.seat, task.subject
    if step == Step.STOW:
        stow(state, rules, seat, pick)
        state.camp[subject] -= 1
        equip(state.tribe[seat], subject)
        tell("{who} takes the {items}, and sends the {items} to camp instead.", seat, subject, pick)
    elif step == Step.BONES:
        if pick > 0:
            tribe_uses(state, rules, Effect.BONES_AS_FKP)
        unlock(state, rules, seat, subject, pick)
    elif step == Step.RETURN_CARD:
        shuffle_in(state, rules, subject, pick)
    elif step == Step.SHED:
        move_hindrance(state, rules, pick, Place.DISCARDS)
        if task.count > 1:
            ask_optional(state, step, seat, subject, task.count - 1)
    elif step == Step.HEAL:
        if subject != NOBODY:
            use(state, rules, seat, Effect.SHARE_FOOD)
        heal(state, pick, task.count, NOBODY)
    elif subject == NOBODY:
        hurt(state, pick, task.count)
    else:
        tell("{who} lashes out.", seat)
        lose_hp(state, pick, task.count)


@jit
def resolve_followup(state: State, rules: Rules, task: Task, pick: int) -> None:
    if task.step <= Step.GAMBLED:
        _resolve_roll(state, rules, task, pick)
    elif task.step <= Step.RECOVER:
        _resolve_token(state, rules, task, pick)
    elif task.step == Step.SWAP:
        if pick != NOTHING:
            move_hindrance(state, rules, pick, state.hindrances[task.subject])
        move_hindrance(state, rules, task.subject, task.seat)
    elif pick != NOTHING:
        _resolve_choice(state, rules, task, pick)
