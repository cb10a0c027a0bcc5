"""The end of a round: bought ties, claims, and the creatures' round-end powers (B67-B70)."""

from sims.core import NOBODY, Array, Moves, ints, jit, overwrite, tell
from sims.games.brew.actions import Verb, allow
from sims.games.brew.creatures import count_of_season, note_use, settle, trigger
from sims.games.brew.rounds import begin_round, first_player
from sims.games.brew.rules import CreatureCard, Rules
from sims.games.brew.scoring import score_of
from sims.games.brew.state import Forest, Phase, State, Step
from sims.games.brew.stock import can_use, gain, gain_tokens, pay_all
from sims.games.brew.terms import BASICS, KINDS, ROUNDS, SEASON_SETS, SIDES, Ingredient, Power, Talent


@jit
def lead_of(forest: Forest, seat: int) -> int:
    """B67: a seat's uncovered dice, less those of the best rival or of the elements."""
    best = 0
    for side in range(SIDES):
        if side != seat:
            best = max(best, forest.uncovered[side])
    return forest.uncovered[seat] - best


@jit
def is_tied_for(forest: Forest, rules: Rules, seat: int) -> bool:
    """B59, B63."""
    present = forest.uncovered[seat] > 0 or rules.myla_zero_tie
    return present and lead_of(forest, seat) == 0 and forest.buyer == NOBODY


@jit
def offer_ties(state: State, rules: Rules, moves: Moves) -> None:
    for forest in range(state.row_size):
        if is_tied_for(state.row[forest], rules, state.to_move):
            allow(moves, Verb.CLAIM, forest, 0)


@jit
def claim(state: State, rules: Rules, seat: int, forest: int) -> None:
    """B67, WI1."""
    player, card = state.players[seat], rules.forests[state.row[forest].card]
    tell("{seat} claims {forest} for {n} VP: {majority}.", seat, forest, card.vp, forest)
    player.forest_vp += card.vp
    for seasons in range(SEASON_SETS):
        player.homes[seasons] += int(seasons & card.seasons != 0)
    settle(player)
    state.to_move = seat
    overwrite(state.turn.acting, player.trained)
    gain_tokens(state, trigger(state, rules, Power.CLAIM_VP, card.seasons))


@jit
def claim_forests(state: State, rules: Rules) -> None:
    """B67, B68."""
    for forest in range(state.row_size):
        winner = state.row[forest].buyer
        for seat in range(state.player_count):
            if lead_of(state.row[forest], seat) > 0:
                winner = seat
        if winner == NOBODY:
            state.tally.discarded += 1
            tell("Forest {forest} is discarded: {majority}.", forest, forest)
        else:
            claim(state, rules, winner, forest)


@jit
def take_season_berries(state: State, rules: Rules) -> None:
    """SP1."""
    team = state.turn.acting
    for slot in range(team.count):
        card = rules.creatures[team.cards[slot]]
        if card.power == Power.SEASON_BERRIES and count_of_season(team, rules, card.target) > 0:
            note_use(state, team.cards[slot])
            gain(state, Ingredient.BERRY, card.amount * count_of_season(team, rules, card.target))


@jit
def trade_size(card: CreatureCard, verb: int) -> int:
    """WI4, WI5: how many ingredients a trade takes."""
    return 1 + int(card.power == Power.INGREDIENT_TRADE) + int(verb == Verb.LARGE_TRADE)


@jit
def trade_vp(card: CreatureCard, rules: Rules, verb: int) -> int:
    return rules.winter_trade_top if verb == Verb.LARGE_TRADE else card.amount


@jit
def trade_price(card: CreatureCard, verb: int, kind: int, berries: int, price: Array[int]) -> None:
    price[kind] = trade_size(card, verb) - berries
    price[Ingredient.BERRY] += berries


@jit
def offer_trades(state: State, rules: Rules, moves: Moves) -> None:
    """WI4, WI5, B57."""
    card, stock = rules.creatures[state.turn.creature], state.players[state.to_move].stock
    for verb in range(Verb.SMALL_TRADE, Verb.LARGE_TRADE + 1):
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
    elif can_use(player, Talent.CLAIM_TIE):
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
