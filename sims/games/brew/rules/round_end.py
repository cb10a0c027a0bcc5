"""The end of a round: bought ties, claims, and the creatures' round-end powers (B67-B70)."""

from sims.core import Array, Moves, ints, jit, overwrite, tell
from sims.games.brew.constants import BASICS, KINDS, ROUNDS, Action, CharacterPower, Ingredient, Power
from sims.games.brew.params import CreatureCard, Rules
from sims.games.brew.rules.actions import allow
from sims.games.brew.rules.creatures import count_of_season, note_use
from sims.games.brew.rules.ingredients import can_use, gain, gain_tokens, pay_all
from sims.games.brew.rules.majorities import claim_forests
from sims.games.brew.rules.rounds import begin_round, first_player
from sims.games.brew.rules.scoring import score_of
from sims.games.brew.state import Phase, State, Step


@jit
def take_season_berries(state: State, rules: Rules) -> None:
    """SP1."""
    trained = state.turn.acting
    for slot in range(trained.count):
        card = rules.creatures[trained.cards[slot]]
        if card.power == Power.SEASON_BERRIES and count_of_season(trained, rules, card.target) > 0:
            note_use(state, trained.cards[slot])
            gain(state, Ingredient.BERRY, card.amount * count_of_season(trained, rules, card.target))


@jit
def trade_size(card: CreatureCard, verb: int) -> int:
    """WI4, WI5: how many ingredients a trade takes."""
    return 1 + int(card.power == Power.INGREDIENT_TRADE) + int(verb == Action.LARGE_TRADE)


@jit
def trade_vp(card: CreatureCard, rules: Rules, verb: int) -> int:
    return rules.winter_trade_top if verb == Action.LARGE_TRADE else card.amount


@jit
def trade_price(card: CreatureCard, verb: int, kind: int, berries: int, price: Array[int]) -> None:
    price[kind] = trade_size(card, verb) - berries
    price[Ingredient.BERRY] += berries


@jit
def offer_trades(state: State, rules: Rules, moves: Moves) -> None:
    """WI4, WI5, B57."""
    card, stock = rules.creatures[state.turn.creature], state.players[state.to_move].stock
    for verb in range(Action.SMALL_TRADE, Action.LARGE_TRADE + 1):
        size = trade_size(card, verb)
        if stock[Ingredient.BERRY] >= size:
            allow(moves, verb, Ingredient.BERRY, 0)
        if card.power == Power.INGREDIENT_TRADE:
            for kind in range(BASICS):
                for berries in range(max(0, size - stock[kind]), min(size, stock[Ingredient.BERRY] + 1)):
                    allow(moves, verb, kind, berries)


@jit
def trade(state: State, rules: Rules, verb: int, kind: int, berries: int) -> None:
    card = rules.creatures[state.turn.creature]
    price = ints(KINDS)
    trade_price(card, verb, kind, berries, price)
    note_use(state, state.turn.creature)
    pay_all(state, price)
    gain_tokens(state, trade_vp(card, rules, verb))


@jit
def ask_next_trader(state: State, rules: Rules) -> bool:
    """B69: each trading creature once, oldest first."""
    turn = state.turn
    for slot in range(turn.acting.count):
        power = rules.creatures[turn.acting.cards[slot]].power
        if not turn.asked >> slot & 1 and (power == Power.BERRY_TRADE or power == Power.INGREDIENT_TRADE):
            turn.asked |= 1 << slot
            turn.creature, state.step = turn.acting.cards[slot], Step.TRADE
            return True
    return False


@jit
def call_next_seat(state: State, rules: Rules) -> None:
    """B69: from the first player on."""
    state.to_move = (first_player(state) + state.seats_done) % state.player_count
    state.seats_done += 1
    player = state.players[state.to_move]
    if state.phase == Phase.TRADES:
        overwrite(state.turn.acting, player.trained)
        state.turn.asked = 0
        take_season_berries(state, rules)
    elif can_use(player, CharacterPower.CLAIM_TIE):
        state.step = Step.CLAIM


@jit
def finish_round(state: State, rules: Rules) -> None:
    """B12, B70."""
    for seat in range(state.player_count):
        score = score_of(state.players[seat], rules)
        state.tally.standings[state.round_index][seat] = score
        tell("{seat} stands at {n} VP: {points}.", seat, score, seat)
    if state.round_index + 1 == ROUNDS:
        state.over = True
    else:
        state.round_index += 1
        begin_round(state, rules)


@jit
def advance_round_end(state: State, rules: Rules) -> None:
    """B69: take the next step of the round's end."""
    if state.phase == Phase.TRADES and state.seats_done > 0 and ask_next_trader(state, rules):
        return
    if state.seats_done < state.player_count:
        call_next_seat(state, rules)
    elif state.phase == Phase.TIES:
        claim_forests(state, rules)
        state.phase, state.seats_done = Phase.TRADES, 0
    else:
        finish_round(state, rules)
