"""Lists the answers to the question in hand, and works through the agenda up to the next one."""

from sims.core import NOBODY, NOTHING, Moves, copy_of, jit, offer, parts_of, tell
from sims.games.dont_let_it_die.constants import ITEMS_AT, NODES_AT, SEATS, Action, Effect, Loss, Status, Step
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.abilities import accept_offer
from sims.games.dont_let_it_die.rules.agenda import PASS, YES, ask, cancel, pending
from sims.games.dont_let_it_die.rules.combat import combat_answers, resolve_combat
from sims.games.dont_let_it_die.rules.drawing import drawing_answers, resolve_drawing
from sims.games.dont_let_it_die.rules.effects import use
from sims.games.dont_let_it_die.rules.followups import followup_answers, resolve_followup
from sims.games.dont_let_it_die.rules.food import offer_meals
from sims.games.dont_let_it_die.rules.health import lose_game, revive, stands
from sims.games.dont_let_it_die.rules.items import destroy, holds, refresh
from sims.games.dont_let_it_die.rules.morning import morning_answers, resolve_morning
from sims.games.dont_let_it_die.rules.night import night_answers, resolve_night
from sims.games.dont_let_it_die.rules.turn import act, compulsive_eater, end_turn, offer_turn
from sims.games.dont_let_it_die.state import State, Task


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    task = pending(state)
    step = task.step
    if task.optional:
        offer(moves, PASS)
    if step == Step.TURN:
        offer_turn(state, rules, task.seat, moves)
    elif step == Step.MEAL:
        offer_meals(state, rules, task.seat, moves)
    elif step == Step.OFFER:
        offer(moves, YES)
    elif step < Step.REMEMBER:
        followup_answers(state, rules, task, moves)
    elif step < Step.TRAP_ROLLED:
        drawing_answers(state, moves)
    elif step < Step.DUSK:
        combat_answers(state, rules, task, moves)
    elif step < Step.DAWN:
        night_answers(state, rules, task, moves)
    else:
        morning_answers(state, rules, task, moves)
    if moves.count == 0:
        offer(moves, PASS)


@jit
def _resolve(state: State, rules: Rules, task: Task, pick: int, target: int) -> None:
    """`pick` is the answer to a question, or `NOTHING`."""
    step = task.step
    if step == Step.TURN:
        end_turn(state, rules, task.seat)
    elif step == Step.OFFER:
        if pick != NOTHING:
            accept_offer(state, rules, task.seat, task.subject)
    elif step < Step.REMEMBER:
        resolve_followup(state, rules, task, pick)
    elif step < Step.TRAP_ROLLED:
        resolve_drawing(state, rules, task, pick)
    elif step < Step.DUSK:
        resolve_combat(state, rules, task, pick)
    elif step < Step.DAWN:
        resolve_night(state, rules, task, pick, target)
    else:
        resolve_morning(state, rules, task, pick, target)


@jit
def _use_bandage(state: State, rules: Rules, seat: int) -> None:
    """D46 (Bandage)."""
    who = state.tribe[seat]
    if use(state, rules, seat, Effect.SELF_REVIVAL):
        origin = int(who.origin[Effect.SELF_REVIVAL])
        if ITEMS_AT <= origin < NODES_AT and holds(who, origin - ITEMS_AT):
            destroy(state, rules, seat, origin - ITEMS_AT)
        revive(state, rules, seat)


@jit
def settle(state: State, rules: Rules) -> None:
    """D64, D88: what follows from a step. During the exchange, maxima wait for its end (D89)."""
    changed = False
    for seat in range(SEATS):
        changed |= state.tribe[seat].fallen | state.tribe[seat].stale
    if not changed:
        return
    down = 0
    for seat in range(SEATS):
        who = state.tribe[seat]
        if who.fallen:
            who.fallen = False
            _use_bandage(state, rules, seat)
        if who.stale and not state.exchanging:
            refresh(state, rules, seat)
        down += int(who.status == Status.DOWN)
    if down == SEATS and not state.over:
        lose_game(state, Loss.ALL_DOWN)


@jit
def _awaits_answer(state: State, rules: Rules) -> bool:
    """D60: a fall ends the turn. D88: a forced meal comes before the next action."""
    task = pending(state)
    if task.step == Step.TURN:
        eater = compulsive_eater(state, rules)
        if eater != NOBODY:
            tell("{who} must eat.", eater)
            ask(state, Step.MEAL, eater, 0, 0)
        elif not stands(state, task.seat):
            return False
    return task.asks


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    verb, subject, target = parts_of(action)
    while not state.over:
        if verb < Action.PICK:
            seat = pending(state).seat
            if pending(state).step == Step.MEAL:
                cancel(state)
            act(state, rules, seat, verb, subject, target)
        else:
            task = copy_of(pending(state))
            cancel(state)
            _resolve(state, rules, task, subject if verb == Action.PICK else NOTHING, target)
        settle(state, rules)
        if not state.over and _awaits_answer(state, rules):
            state.to_move = pending(state).seat
            return
        verb = Action.PASS


@jit
def clock(state: State, rules: Rules) -> int:
    """Ten a day, and one a turn. From the burn on, the morning belongs to the next day's first turn."""
    return 10 * state.day + (1 if Step.WAKE <= state.agenda[0].step <= Step.DAYBREAK else state.turn)
