"""The two entry points of play: which actions are legal, and what each one does."""

from sims.core import NOTHING, Moves, jit, overwrite, parts_of
from sims.games.brew import effects
from sims.games.brew.actions import Verb, allow
from sims.games.brew.board import clear_elements, set_aside
from sims.games.brew.creatures import note_use, offer_training, release, train, trigger
from sims.games.brew.market import brew, offer_brews, offer_payments, offer_reserves, reserve
from sims.games.brew.placing import displace, offer_dice, offer_placements, place, take_die
from sims.games.brew.rewards import ask_next_creature, begin_deed, offer_exchanges, offer_forests
from sims.games.brew.round_end import advance_round_end, offer_ties, offer_trades, trade
from sims.games.brew.rounds import end_turn
from sims.games.brew.rules import Rules
from sims.games.brew.state import Phase, Place, State, Step
from sims.games.brew.stock import exchange, gain, use_talent
from sims.games.brew.terms import ANY, BASICS, Deed, Ingredient, Power


@jit
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    """B13-B15."""
    player, turn = state.players[state.to_move], state.turn
    if turn.placed:
        allow(moves, Verb.END_TURN, 0, 0)
    else:
        offer_dice(state, moves)
    if rules.last_die_strict and player.dice_left == 0:
        return
    if not turn.brewed:
        offer_brews(player, rules, state.market, moves)
        offer_brews(player, rules, player.reserved, moves)
    if not turn.drunk:
        for index in range(player.hand.count):
            if effects.has_target(state, rules, rules.potions[player.hand.cards[index]].effect):
                allow(moves, Verb.DRINK, player.hand.cards[index], 0)


@jit
def offer_optional(state: State, rules: Rules, moves: Moves) -> None:
    """B57, B80: the decisions that may be declined."""
    allow(moves, Verb.DECLINE, 0, 0)
    if state.step == Step.EXCHANGE:
        offer_exchanges(state, rules, moves)
    elif state.step == Step.MAY_SCORCH:
        effects.offer_empty_spaces(state, rules, Verb.SCORCH, moves)
    elif state.step == Step.MAY_CONVERT:
        allow(moves, Verb.CONVERT, rules.creatures[state.turn.creature].target, 0)
    elif state.step == Step.CLAIM:
        offer_ties(state, rules, moves)
    else:
        offer_trades(state, rules, moves)


@jit
def legal_actions(state: State, rules: Rules, moves: Moves) -> None:
    player, step = state.players[state.to_move], state.step
    if step == Step.TURN:
        offer_turn(state, rules, moves)
    elif step == Step.PLACE:
        offer_placements(state, rules, state.turn.face, moves)
    elif step == Step.PAY:
        offer_payments(player, rules.potions[state.turn.brewing], moves)
    elif step == Step.TARGET:
        effects.offer_targets(state, rules, state.turn.effect, moves)
    elif step == Step.MOVE_TO:
        effects.offer_empty_spaces(state, rules, Verb.MOVE_TO, moves)
    elif step == Step.PICK_BASIC:
        for kind in range(BASICS):
            allow(moves, Verb.PICK_BASIC, kind, 0)
    elif step == Step.TRAIN:
        offer_training(state, moves)
    elif step == Step.RELEASE:
        for slot in range(player.trained.count):
            allow(moves, Verb.RELEASE, slot, 0)
    elif step == Step.RESERVE:
        offer_reserves(state, moves)
    elif step == Step.CLEAR or step == Step.SCORCH_FOREST:
        offer_forests(state, moves)
    else:
        offer_optional(state, rules, moves)


@jit
def apply_turn_part(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """B13."""
    if verb == Verb.TAKE_DIE:
        take_die(state, rules, first, second)
    elif verb == Verb.PLACE:
        place(state, rules, first, second)
    elif verb == Verb.DISPLACE:
        displace(state, rules, first, second)
    elif verb == Verb.BREW:
        state.turn.brewing, state.step = first, Step.PAY
    elif verb == Verb.PAY:
        brew(state, rules, first)
    elif verb == Verb.DRINK:
        effects.drink(state, rules, first)
    elif verb == Verb.END_TURN:
        end_turn(state, rules)


@jit
def apply_reward(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """The choices that a placement leads to."""
    turn = state.turn
    if verb == Verb.PICK_BASIC:
        gain(state, first, 1)
    elif verb == Verb.TRAIN:
        train(state, rules, first)
    elif verb == Verb.TAKE_BERRIES:
        gain(state, Ingredient.BERRY, trigger(state, rules, Power.TRAIN_BERRY, ANY))
    elif verb == Verb.RELEASE:
        release(state, rules, first)
    elif verb == Verb.RESERVE:
        reserve(state, first)
    elif verb == Verb.EXCHANGE:
        exchange(state, first, second)
        turn.exchanges -= 1
        if turn.exchanges > 0:
            state.step = Step.EXCHANGE
    elif verb == Verb.CLEAR:
        clear_elements(state, rules, first)
    elif verb == Verb.SCORCH_FOREST:
        effects.scorch_forest(state, rules, first)
    else:
        note_use(state, turn.creature)
        turn.gathered[first] -= 1
        exchange(state, first, Ingredient.BERRY)


@jit
def apply_effect(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """B44-B48b, B50."""
    if verb == Verb.SCORCH:
        effects.scorch(state, rules, first)
    elif verb == Verb.MOVE:
        state.turn.moving, state.step = first, Step.MOVE_TO
    elif verb == Verb.MOVE_TO:
        effects.move(state, rules, state.turn.moving, first)
    elif verb == Verb.SWAP:
        effects.swap(state, rules, first, second)
    elif verb == Verb.REMOVE:
        set_aside(state, rules, first)
    elif verb == Verb.RETURN:
        effects.take_back(state, rules, first)
    elif verb == Verb.CHANGE:
        effects.change(state, first, second)
    else:
        effects.reroll(state, first)


@jit
def carry_on(state: State, rules: Rules) -> None:
    """B79: finish what is under way, as far as the next decision."""
    turn = state.turn
    while state.step == Step.DONE and not state.over:
        if state.phase != Phase.TURNS:
            advance_round_end(state, rules)
        elif turn.deed != Deed.NONE:
            begin_deed(state, rules)
        elif turn.spot != NOTHING:
            ask_next_creature(state, rules)
        else:
            if turn.drinking != NOTHING:
                state.potion_places[turn.drinking], turn.drinking = Place.DRUNK, NOTHING
            state.step = Step.TURN


@jit
def apply(state: State, rules: Rules, action: int) -> None:
    verb, first, second = parts_of(action)
    if state.step == Step.TURN:
        overwrite(state.turn.acting, state.players[state.to_move].trained)
    elif state.step == Step.MAY_SCORCH and verb == Verb.SCORCH:
        note_use(state, state.turn.creature)
    state.step = Step.DONE
    if verb < Verb.PICK_BASIC:
        apply_turn_part(state, rules, verb, first, second)
    elif verb < Verb.SCORCH:
        apply_reward(state, rules, verb, first, second)
    elif verb < Verb.CLAIM:
        apply_effect(state, rules, verb, first, second)
    elif verb == Verb.CLAIM:
        use_talent(state)
        state.row[first].buyer = state.to_move
    else:
        trade(state, rules, verb, first, second)
    carry_on(state, rules)
