"""The last turn before a loss, in which a move counts only for what it may do to avert it.

A token's share, and a move's progress, are parts of the way to safety: to tonight's wood, a last HP, or the win.
"""

from sims.core import NOTHING, Array, floats, jit, parts_of
from sims.games.dont_let_it_die.bot.health import expected_morning_damage
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.constants import (
    COOKED,
    DECK_SIZE,
    DECKS,
    FACES,
    MAX_STAT,
    NIGHTS_AT,
    SEATS,
    TOKENS,
    Action,
    Effect,
    Event,
    Face,
    Loss,
    Status,
    Step,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import pending
from sims.games.dont_let_it_die.rules.decks import next_cards
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED, funds
from sims.games.dont_let_it_die.rules.effects import anybody_has, ready, terms
from sims.games.dont_let_it_die.rules.food import FOR_A_CURE, in_diet, portion_hp
from sims.games.dont_let_it_die.rules.health import stands
from sims.games.dont_let_it_die.rules.store import is_gem, raw_kind
from sims.games.dont_let_it_die.rules.turn import WITH_GEM, tradable, trade_price, usual_cost
from sims.games.dont_let_it_die.state import State

_INDIRECT = 0.01
"""The value of a move that only makes others possible."""
_REMOTE = 1e-4
"""The value of one that takes luck and further moves besides."""
_ALL_CARDS = (1 << DECK_SIZE) - 1


@jit
def _hp_lacking(state: State, rules: Rules, bot: Bot, seat: int) -> int:
    """What a standing character must heal to outlast the morning; 0 or less if it will."""
    who = state.tribe[seat]
    damage = expected_morning_damage(who, rules, bot)
    if pending(state).step == Step.TURN:
        damage += who.power[Effect.OBSESSIVE] if seat == bot.prices.seat and who.hp % 2 == 1 else 0
        if state.revealed != NOTHING:
            nest = rules.nights[state.revealed]
            damage += nest.damage if nest.event == Event.NEST and state.store[nest.token] < nest.amount else 0
    return damage + 1 - who.hp


@jit
def _least_hp_lacking(state: State, rules: Rules, bot: Bot) -> int:
    """The same for whoever lacks least. One who has been revived lacks nothing."""
    least = MAX_STAT
    for seat in range(SEATS):
        if state.tribe[seat].status != Status.DOWN:
            least = min(least, _hp_lacking(state, rules, bot, seat) if stands(state, seat) else 0)
    return least


@jit
def all_fall_after(state: State, rules: Rules, bot: Bot, night: int) -> bool:
    """The morning brings everybody down if this night card stands."""
    card, perk = rules.nights[night], rules.perks[NIGHTS_AT + night]
    change = card.amount if card.event == Event.HEAL else 0
    if card.event == Event.HURT or (card.event == Event.PROWL and state.store[card.token] == 0):
        change = -card.damage
    if card.event == Event.RAID and anybody_has(state, Effect.RAID_HEAL):
        return False
    if perk.immunity > 0:
        return False
    return _least_hp_lacking(state, rules, bot) > change - perk.morning_damage


@jit
def coming_loss(state: State, rules: Rules, bot: Bot) -> int:
    """The `Loss` that follows if this turn ends now and the night brings no help, or `NOTHING`."""
    if bot.plan.later > 0:
        return NOTHING
    if state.day == rules.last_day:
        return Loss.TIME
    wood = state.fire + state.store[Token.WOOD] + state.tribe[bot.prices.seat].power[Effect.FIRE_WATCH]
    if wood < bot.prices.fire_need:
        return Loss.FIRE
    return Loss.ALL_DOWN if _least_hp_lacking(state, rules, bot) > 0 else NOTHING


@jit
def _goal_share(state: State, rules: Rules, bot: Bot, loss: int, token: int) -> float:
    """Of one token that is burned, eaten or spent on discoveries as it is."""
    who = state.tribe[bot.prices.seat]
    if token == Token.FKP or (token == Token.BONE and anybody_has(state, Effect.BONES_AS_FKP)):
        return 1 / max(1, bot.tree.required - funds(state, rules))
    if loss == Loss.FIRE and token == Token.WOOD:
        return 1 / max(1, bot.prices.fire_need - state.fire - state.store[Token.WOOD])
    if loss == Loss.ALL_DOWN and rules.foods[token].portion > 0 and in_diet(who, token):
        healing = max(1, portion_hp(state, rules, bot.prices.seat, token))
        portions = (_hp_lacking(state, rules, bot, bot.prices.seat) - 1) // healing + 1
        return 1 / max(1, portions * rules.foods[token].portion - state.store[token])
    return 0.0


@jit
def _token_shares(state: State, rules: Rules, bot: Bot, loss: int, stamina: int, shares: Array[float]) -> None:
    """Of one of each token, when this much stamina will be left to cook or trade it."""
    seat, bought = bot.prices.seat, 0.0
    for token in range(TOKENS):
        shares[token] = _goal_share(state, rules, bot, loss, token)
    for raw in range(Token.BERRY, Token.EGG + 1):
        if ready(state, rules, seat, Effect.COOK_BERRY + raw - Token.BERRY) and stamina >= rules.costs[Action.COOK]:
            shares[raw] = max(shares[raw], shares[raw + COOKED])
    if state.tribe[seat].power[Effect.NO_ACTION + Action.TRADE] > 0:
        return
    if stamina >= usual_cost(state, rules, seat, Action.TRADE):
        for token in range(TOKENS):
            bought = max(bought, shares[token] if rules.receivable[token] else 0.0)
        price = trade_price(state, rules, seat)
        part = 1 / (price - tradable(state, rules) % price)
        for token in range(TOKENS):
            if rules.givable[token]:
                shares[token] = max(shares[token], bought * (rules.gem_tokens if is_gem(token) else part))


@jit
def _progress(share: float) -> float:
    """Half of the way is worth less than half, since the rest may never come."""
    return min(1.0, share) ** 2


@jit
def _draw_progress(state: State, rules: Rules, seat: int, deck: int, cards: int, shares: Array[float]) -> float:
    """The mean over these cards, a bit for each."""
    power, progress, count = state.tribe[seat].power, 0.0, 0
    bonus = power[Effect.FORAGE_BERRY] * shares[Token.BERRY] if deck == Action.FORAGE else 0.0
    bonus += power[Effect.GATHER_FIBER] * shares[Token.FIBER] if deck == Action.GATHER else 0.0
    bonus += power[Effect.HUNT_MEAT] * shares[Token.MEAT] if deck == Action.HUNT else 0.0
    for number in range(rules.decks[deck].count):
        if cards >> number & 1:
            card, share = rules.decks[deck].cards[number], bonus
            if card.face == Face.RESOURCE:
                share += card.amount * shares[card.token]
                if card.token == Token.BERRY and power[Effect.BERRY_CARD_HEAL] > 0:
                    share += _INDIRECT
            elif card.face == Face.NOTHING:
                share += power[Effect.NOTHING_FKP] * shares[Token.FKP]
            elif card.face == Face.DANGER and power[Effect.OPENS_HUNT] + power[Effect.SLAY_PREY] > 0:
                share += 0.5 * shares[Token.MEAT]
            progress, count = progress + _progress(share), count + 1
    return progress / max(1, count)


@jit
def _ability_progress(
    state: State, rules: Rules, bot: Bot, loss: int, effect: int, target: int, shares: Array[float]
) -> float:
    seat = bot.prices.seat
    who = state.tribe[seat]
    amount = who.power[effect]
    if effect == Effect.MAKE_WOOD or effect == Effect.COPY_TOKEN:
        return _progress(amount * shares[Token.WOOD if effect == Effect.MAKE_WOOD else target])
    if effect == Effect.CONTROLLED_BURN:
        return _progress(amount * shares[Token.COOKED_MEAT])
    if effect == Effect.GAMBLE or effect == Effect.GIVE_STAMINA:
        return _INDIRECT
    if effect == Effect.HP_TO_STAMINA:
        return _INDIRECT if terms(who, rules, effect).price < who.hp and loss != Loss.ALL_DOWN else 0.0
    if effect == Effect.RESHUFFLE or effect == Effect.RETURN_CARD:
        drawn_now = _draw_progress(state, rules, seat, target, next_cards(state, rules, target), shares)
        affords = who.stamina >= terms(who, rules, effect).cost + usual_cost(state, rules, seat, target)
        return 0.5 * (_draw_progress(state, rules, seat, target, _ALL_CARDS, shares) - drawn_now) if affords else 0.0
    if effect == Effect.RECYCLE:
        return _progress(min(amount, rules.items[target].recipe[Token.WOOD]) * shares[Token.WOOD] + _INDIRECT)
    if loss != Loss.ALL_DOWN:
        return 0.0
    if effect == Effect.SHARE_HP:
        return _progress(amount / _least_hp_lacking(state, rules, bot))
    if effect == Effect.HEAL_SELF or effect == Effect.REST or effect == Effect.HEAL_ANYONE:
        healed = target if effect == Effect.HEAL_ANYONE else seat
        return _progress(amount / max(1, _hp_lacking(state, rules, bot, healed)))
    return 0.0


@jit
def _unlock_progress(state: State, rules: Rules, bot: Bot, loss: int, node: int) -> float:
    if funds(state, rules) >= bot.tree.required:
        return 1.0 if bot.tree.path >> node & 1 else 0.0
    perk = rules.perks[state.node_perks[node]]
    for place in range(perk.count):
        effect = perk.effects[place]
        if loss == Loss.ALL_DOWN and effect == Effect.HEAL_ON_UNLOCK:
            return _progress(perk.amounts[place] / _least_hp_lacking(state, rules, bot))
        if loss == Loss.ALL_DOWN and Effect.COOK_BERRY <= effect <= Effect.COOK_EGG:
            return _INDIRECT if state.store[Token.BERRY + effect - Effect.COOK_BERRY] > 0 else 0.0
        if loss == Loss.FIRE and (effect == Effect.TINDER or effect == Effect.FIRE_WATCH):
            return _progress(perk.amounts[place] * _goal_share(state, rules, bot, loss, Token.WOOD))
    return 0.0


@jit
def rescue_value(state: State, rules: Rules, bot: Bot, loss: int, action: int, cost: int) -> float:
    """Of a turn's action that costs this much stamina. It is 0 if the action does nothing against the loss."""
    seat, shares = bot.prices.seat, floats(TOKENS)
    who = state.tribe[seat]
    verb, subject, target = parts_of(action)
    _token_shares(state, rules, bot, loss, who.stamina - cost, shares)
    if verb < DECKS:
        progress = _draw_progress(state, rules, seat, verb, next_cards(state, rules, verb), shares)
        if who.stamina >= 2 * cost:
            progress += 0.2 * _draw_progress(state, rules, seat, verb, _ALL_CARDS, shares)
        # Any draw may yet lead to stamina, by a kill or a meal. But a fall would forgo a night that heals.
        return progress if loss == Loss.ALL_DOWN else max(progress, _REMOTE)
    if verb == Action.INVESTIGATE:
        progress = 0.0
        for face in range(FACES):
            progress += _progress(rules.die[face] * (2 if target == FOCUSED else 1) * shares[Token.FKP]) / FACES
        return progress
    if verb == Action.TRADE and target == WITH_GEM:
        return 1.0
    if verb == Action.TRADE:
        others = tradable(state, rules) - (0 if subject == Token.WOOD else state.store[subject])
        affords = others >= trade_price(state, rules, seat)
        return _progress(_goal_share(state, rules, bot, loss, subject)) if affords else 0.0
    exerts = ready(state, rules, seat, Effect.HP_TO_STAMINA)
    if verb == Action.COOK:
        return max(_progress(_goal_share(state, rules, bot, loss, subject + COOKED)), _REMOTE if exerts else 0.0)
    if verb == Action.EAT and target != FOR_A_CURE:
        if loss == Loss.ALL_DOWN:
            return _progress(portion_hp(state, rules, seat, subject) / max(1, _hp_lacking(state, rules, bot, seat)))
        refreshes = raw_kind(subject) == Token.BERRY and ready(state, rules, seat, Effect.BERRY_STAMINA)
        return _INDIRECT if refreshes or exerts or rules.foods[subject].stamina > 0 else 0.0
    if verb == Action.REVIVE:
        return 1.0 if loss == Loss.ALL_DOWN else 0.0
    if verb == Action.UNLOCK:
        return _unlock_progress(state, rules, bot, loss, subject)
    if verb == Action.USE:
        return _ability_progress(state, rules, bot, loss, subject, target, shares)
    return _INDIRECT if verb == Action.EAT_STEW or (verb == Action.ADD_WOOD and loss == Loss.FIRE) else 0.0
