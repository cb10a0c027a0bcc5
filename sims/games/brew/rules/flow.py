"""The two entry points of play: which actions are legal, and what each one does."""

from sims.core import NOTHING, Moves, jit, overwrite, parts_of
from sims.games.brew.constants import ANY, BASICS, Action, Ingredient, Power, SpaceAction
from sims.games.brew.params import Rules
from sims.games.brew.rules import drinking
from sims.games.brew.rules.actions import allow, allow_spots
from sims.games.brew.rules.brewing import brew, offer_brews, offer_payments, offer_reserves, reserve
from sims.games.brew.rules.creatures import note_use, offer_training, release, train, trigger
from sims.games.brew.rules.dice import clear_elements, set_aside
from sims.games.brew.rules.ingredients import exchange, gain, use_character_power
from sims.games.brew.rules.majorities import offer_ties
from sims.games.brew.rules.placing import displace, offer_dice, offer_placements, place, take_die
from sims.games.brew.rules.rewards import ask_next_creature, begin_space_action, offer_exchanges, offer_forests
from sims.games.brew.rules.round_end import advance_round_end, offer_trades, trade
from sims.games.brew.rules.rounds import end_turn
from sims.games.brew.state import Phase, Place, State, Step


@jit
def offer_turn(state: State, rules: Rules, moves: Moves) -> None:
    """B13-B15."""
    player, turn = state.players[state.to_move], state.turn
    if turn.placed:
        allow(moves, Action.END_TURN, 0, 0)
    else:
        offer_dice(state, moves)
    if rules.last_die_strict and player.dice_left == 0:
        return
    if not turn.brewed:
        offer_brews(player, rules, state.market, moves)
        offer_brews(player, rules, player.reserved, moves)
    if not turn.drunk:
        for index in range(player.hand.count):
            if drinking.has_target(state, rules, rules.potions[player.hand.cards[index]].effect):
                allow(moves, Action.DRINK, player.hand.cards[index], 0)


@jit
def offer_optional(state: State, rules: Rules, moves: Moves) -> None:
    """B57, B80: the decisions that may be declined."""
    allow(moves, Action.DECLINE, 0, 0)
    if state.step == Step.EXCHANGE:
        offer_exchanges(state, rules, moves)
    elif state.step == Step.MAY_SCORCH:
        allow_spots(moves, state.spots.empty, Action.SCORCH, 0)
    elif state.step == Step.MAY_CONVERT:
        allow(moves, Action.CONVERT, rules.creatures[state.turn.creature].target, 0)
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
        drinking.offer_targets(state, rules, state.turn.effect, moves)
    elif step == Step.MOVE_TO:
        allow_spots(moves, state.spots.empty, Action.MOVE_TO, 0)
    elif step == Step.PICK_BASIC:
        for kind in range(BASICS):
            allow(moves, Action.PICK_BASIC, kind, 0)
    elif step == Step.TRAIN:
        offer_training(state, moves)
    elif step == Step.RELEASE:
        for slot in range(player.trained.count):
            allow(moves, Action.RELEASE, slot, 0)
    elif step == Step.RESERVE:
        offer_reserves(state, moves)
    elif step == Step.CLEAR or step == Step.SCORCH_FOREST:
        offer_forests(state, moves)
    else:
        offer_optional(state, rules, moves)


@jit
def apply_turn_part(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """B13."""
    if verb == Action.TAKE_DIE:
        take_die(state, rules, first, second)
    elif verb == Action.PLACE:
        place(state, rules, first, second)
    elif verb == Action.DISPLACE:
        displace(state, rules, first, second)
    elif verb == Action.BREW:
        state.turn.brewing, state.step = first, Step.PAY
    elif verb == Action.PAY:
        brew(state, rules, first)
    elif verb == Action.DRINK:
        drinking.drink(state, rules, first)
    elif verb == Action.END_TURN:
        end_turn(state, rules)


@jit
def apply_reward(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """The choices that a placement leads to."""
    turn = state.turn
    if verb == Action.PICK_BASIC:
        gain(state, first, 1)
    elif verb == Action.TRAIN:
        train(state, rules, first)
    elif verb == Action.TAKE_BERRIES:
        gain(state, Ingredient.BERRY, trigger(state, rules, Power.TRAIN_BERRY, ANY))
    elif verb == Action.RELEASE:
        release(state, rules, first)
    elif verb == Action.RESERVE:
        reserve(state, first)
    elif verb == Action.EXCHANGE:
        exchange(state, first, second)
        turn.exchanges -= 1
        if turn.exchanges > 0:
            state.step = Step.EXCHANGE
    elif verb == Action.CLEAR:
        clear_elements(state, rules, first)
    elif verb == Action.SCORCH_FOREST:
        drinking.scorch_forest(state, rules, first)
    else:
        note_use(state, turn.creature)
        turn.gathered[first] -= 1
        exchange(state, first, Ingredient.BERRY)


@jit
def apply_effect(state: State, rules: Rules, verb: int, first: int, second: int) -> None:
    """B44-B48b, B50."""
    if verb == Action.SCORCH:
        drinking.scorch(state, rules, first)
    elif verb == Action.MOVE:
        state.turn.moving, state.step = first, Step.MOVE_TO
    elif verb == Action.MOVE_TO:
        drinking.move(state, rules, state.turn.moving, first)
    elif verb == Action.SWAP:
        drinking.swap(state, rules, first, second)
    elif verb == Action.REMOVE:
        set_aside(state, rules, first)
    elif verb == Action.RETURN:
        drinking.take_back(state, rules, first)
    elif verb == Action.CHANGE:
        drinking.change(state, first, second)
    else:
        drinking.reroll(state, first)


@jit
def advance(state: State, rules: Rules) -> None:
    """B79: finish what is under way, as far as the next decision."""
    turn = state.turn
    while state.step == Step.DONE and not state.over:
        if state.phase != Phase.TURNS:
            advance_round_end(state, rules)
        elif turn.space_action != SpaceAction.NONE:
            begin_space_action(state, rules)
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
    elif state.step == Step.MAY_SCORCH and verb == Action.SCORCH:
        note_use(state, state.turn.creature)
    state.step = Step.DONE
    if verb < Action.PICK_BASIC:
        apply_turn_part(state, rules, verb, first, second)
    elif verb < Action.SCORCH:
        apply_reward(state, rules, verb, first, second)
    elif verb < Action.CLAIM:
        apply_effect(state, rules, verb, first, second)
    elif verb == Action.CLAIM:
        use_character_power(state)
        state.row[first].buyer = state.to_move
    else:
        trade(state, rules, verb, first, second)
    advance(state, rules)
