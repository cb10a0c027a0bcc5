"""What using an ability is worth, before its stamina. It is judged by its effect and its numbers."""

from sims.core import NEVER, jit
from sims.games.dont_let_it_die.bot.combat import affliction_cost, fight_value, outcome_value
from sims.games.dont_let_it_die.bot.drawing import mean_value
from sims.games.dont_let_it_die.bot.effects import daily_value
from sims.games.dont_let_it_die.bot.health import hindrance_cost, hp_change_value, hurt_cost, worst_hindrance
from sims.games.dont_let_it_die.bot.lookahead import all_fall_after
from sims.games.dont_let_it_die.bot.memory import LATER, MUST, Bot
from sims.games.dont_let_it_die.bot.odds import chance_of
from sims.games.dont_let_it_die.bot.store import gain_value, loss_cost, stamina_cost
from sims.games.dont_let_it_die.constants import (
    ANY_GEM,
    DECKS,
    NIGHTS_AT,
    SEATS,
    Action,
    Effect,
    Event,
    Face,
    Place,
    Status,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.abilities import FROM_HAND
from sims.games.dont_let_it_die.rules.decks import next_cards
from sims.games.dont_let_it_die.rules.effects import terms
from sims.games.dont_let_it_die.rules.health import curable
from sims.games.dont_let_it_die.rules.night import most_stamina_left
from sims.games.dont_let_it_die.rules.turn import equipped_for, usual_cost
from sims.games.dont_let_it_die.state import State


@jit
def _trap_value(state: State, rules: Rules, bot: Bot, deck: int) -> float:
    """The damage that a trap on this deck would prevent: once now, and for good."""
    harm = 0.0
    for number in range(rules.decks[deck].count):
        card = rules.decks[deck].cards[number]
        if card.face == Face.DANGER and state.piles[deck].places[number] != Place.GONE:
            harm += chance_of(rules, rules.dangers[card.danger].life) * rules.dangers[card.danger].damage
    draws = min(bot.plan.draws[deck] * bot.prices.ahead, 6.0) / max(1, rules.decks[deck].count)
    return harm * draws * bot.weights.hp


@jit
def _deck_value(state: State, rules: Rules, bot: Bot, effect: int, target: int) -> float:
    """Traps serve the whole tribe. A peek or a shuffle is for a draw that it can then make itself."""
    source, deck = divmod(target, DECKS + 1)
    seat, insight = bot.prices.seat, bot.weights.insight
    who = state.tribe[seat]
    if effect == Effect.SET_TRAP:
        left = 0.0 if source == FROM_HAND else 2 * _trap_value(state, rules, bot, source)
        return insight * (_trap_value(state, rules, bot, deck) - left)
    cost = usual_cost(state, rules, seat, deck)
    barred = who.power[Effect.NO_ACTION + deck] > 0 or not equipped_for(state, seat, deck)
    if barred or who.stamina + bot.plan.later < cost + terms(who, rules, effect).cost:
        return 0.0
    cards, usual = next_cards(state, rules, deck), cost * bot.plan.stamina
    now = mean_value(state, rules, bot, deck, cards, NEVER)
    if effect == Effect.PEEK:
        return insight * (mean_value(state, rules, bot, deck, cards, usual) - max(now, usual))
    spent, best = 0, now
    for card in range(rules.decks[deck].count):
        if state.piles[deck].places[card] == Place.DISCARDS:
            spent |= 1 << card
            if effect == Effect.RETURN_CARD:
                best = max(best, mean_value(state, rules, bot, deck, cards | 1 << card, NEVER))
    if effect == Effect.RESHUFFLE:
        best = mean_value(state, rules, bot, deck, cards | spent, NEVER)
    return 2 * insight * (best - now) if best > 0.5 * usual else 0.0


@jit
def stamina_value(state: State, rules: Rules, bot: Bot, amount: int) -> float:
    """More if it completes an Investigate, and less if it does not."""
    who, cost = state.tribe[bot.prices.seat], max(1, rules.costs[Action.INVESTIGATE])
    after = min(who.stamina + amount, who.max_stamina) if who.power[Effect.NO_STAMINA_GAIN] == 0 else who.stamina
    completed = (after // cost - who.stamina // cost) * cost
    return 0.5 * (after - who.stamina + completed) * bot.plan.stamina * (1 + bot.plan.haste) * bot.weights.surge


@jit
def _given_stamina_value(state: State, rules: Rules, bot: Bot, giver: int) -> float:
    """Stamina goes to one for whom it completes an action, or to the last who can take it."""
    who, amount = state.tribe[bot.prices.seat], state.tribe[giver].power[Effect.GIVE_STAMINA]
    cost = max(1, rules.costs[Action.INVESTIGATE])
    last = bot.plan.later <= state.tribe[giver].stamina and (bot.plan.last_turn or state.turn == SEATS - 1)
    if who.stamina + amount > who.max_stamina or stamina_value(state, rules, bot, amount) == 0:
        return 0.0
    if (who.stamina + amount) // cost > who.stamina // cost:
        return 1.0
    return LATER if last or bot.prices.short > 0 else 0.0


@jit
def renewal_value(state: State, rules: Rules, bot: Bot, seat: int, effect: int) -> float:
    """Of one more use today of an ability with a daily limit."""
    who = state.tribe[seat]
    perk, amount = terms(who, rules, effect), who.power[effect]
    if Effect.FREE_ACTION <= effect < Effect.TOKEN_CARDS:
        return rules.costs[effect - Effect.FREE_ACTION] * bot.plan.stamina
    if effect == Effect.MAKE_WOOD:
        return amount * bot.weights.wood - perk.cost * bot.plan.stamina
    if effect == Effect.GIVE_STAMINA or effect == Effect.BERRY_STAMINA:
        return amount * bot.plan.stamina
    if effect == Effect.REROLL_INVESTIGATE or effect == Effect.GAMBLE:
        return 0.75 * bot.plan.roll
    return max(0.1, amount * bot.weights.hp - perk.cost * bot.plan.stamina - perk.price * bot.weights.hp)


@jit
def _stew_value(state: State, rules: Rules, bot: Bot) -> float:
    best = 0.0
    for seat in range(SEATS):
        who = state.tribe[seat]
        character = rules.characters[who.character]
        for place in range(character.ability_count):
            perk = rules.perks[character.abilities[place]]
            if perk.per_day > 0 and perk.count > 0 and who.status == Status.STANDING:
                best = max(best, renewal_value(state, rules, bot, seat, perk.effects[0]))
    return bot.weights.stew * best / (1 + state.store[Token.STEW])


@jit
def _production_value(state: State, rules: Rules, bot: Bot, effect: int, target: int) -> float:
    who, store = state.tribe[bot.prices.seat], state.store
    amount, price = who.power[effect], terms(who, rules, effect).price
    if effect == Effect.MAKE_WOOD or effect == Effect.COPY_TOKEN:
        return gain_value(state, bot, Token.WOOD if effect == Effect.MAKE_WOOD else target, amount)
    if effect == Effect.BERRY_TO_FIBER:
        berry = loss_cost(bot, Token.BERRY, store[Token.BERRY])
        return gain_value(state, bot, Token.FIBER, amount) - price * berry
    if effect == Effect.CONTROLLED_BURN:
        return gain_value(state, bot, Token.COOKED_MEAT, amount) - price - bot.prices.keep[Token.FIBER]
    keep = bot.prices.keep
    return amount * _stew_value(state, rules, bot) - price * (keep[Token.BERRY] + keep[Token.MEAT] + keep[Token.HERB])


@jit
def _transfer_value(state: State, rules: Rules, bot: Bot, hindrance: int) -> float:
    """A hindrance does less harm to one who has little to lose by it, or who can cure it with a herb at a profit."""
    seat = bot.prices.seat
    who, holder = state.tribe[seat], state.tribe[state.hindrances[hindrance]]
    cost = hindrance_cost(rules, bot, hindrance)
    if holder.status == Status.DOWN:
        return 0.0
    if state.store[Token.HERB] > who.physical:
        return 0.5 * cost + hp_change_value(who, rules, bot, who.power[Effect.HERB_HEAL])
    burden = holder.max_stamina + holder.gear_count + holder.physical - who.max_stamina - who.gear_count - who.physical
    return 0.15 * burden * cost


@jit
def ability_value(state: State, rules: Rules, bot: Bot, effect: int, target: int) -> float:
    seat = bot.prices.seat
    who = state.tribe[seat]
    amount, price = who.power[effect], terms(who, rules, effect).price
    if effect == Effect.HEAL_SELF or effect == Effect.REST:
        cures = effect == Effect.REST and curable(who)
        return hp_change_value(who, rules, bot, amount) + (worst_hindrance(state, rules, bot, seat) if cures else 0.0)
    if effect == Effect.HEAL_ANYONE or effect == Effect.SHARE_HP:
        value = -hurt_cost(state, rules, bot, price) if effect == Effect.SHARE_HP else 0.0
        for other in range(SEATS):
            healed = other == target if effect == Effect.HEAL_ANYONE else other != seat
            if healed and (other == seat or state.tribe[other].power[Effect.ANTISOCIAL] == 0):
                value += hp_change_value(state.tribe[other], rules, bot, amount)
        return value
    if effect == Effect.HP_TO_STAMINA:
        useful = who.stamina + amount <= who.max_stamina and price < who.hp
        return stamina_value(state, rules, bot, amount) - hurt_cost(state, rules, bot, price) if useful else 0.0
    if effect == Effect.GAMBLE:
        return 1.0 if who.stamina < who.max_stamina else LATER
    if effect <= Effect.CONTROLLED_BURN:
        return _production_value(state, rules, bot, effect, target)
    if effect == Effect.CURE:
        return worst_hindrance(state, rules, bot, target) if state.tribe[target].status != Status.DOWN else 0.0
    if effect == Effect.TAKE_HINDRANCE:
        return _transfer_value(state, rules, bot, target)
    if effect <= Effect.SET_TRAP:
        return _deck_value(state, rules, bot, effect, target)
    if effect == Effect.RECYCLE:
        item = rules.items[target]
        back = min(amount, item.recipe[Token.WOOD])
        others = min(amount - back, item.ingredients - back)
        value = bot.prices.woods[min(back, 2)] + others * bot.prices.keep[Token.ROCK]
        return value - (1 + abs(bot.plan.drawer_value[target] + bot.plan.holder_value[target])) * bot.prices.ahead
    return _given_stamina_value(state, rules, bot, target)


@jit
def _group_hp_value(state: State, rules: Rules, bot: Bot, change: int) -> float:
    """Of everybody's healing or losing this many HP."""
    value = 0.0
    for seat in range(SEATS):
        value += hp_change_value(state.tribe[seat], rules, bot, change)
    return value


@jit
def _night_value(state: State, rules: Rules, bot: Bot, number: int) -> float:
    card, keep = rules.nights[number], bot.prices.keep
    event, value = card.event, daily_value(rules, bot, NIGHTS_AT + number)
    token = Token.YELLOW_GEM if card.token == ANY_GEM else max(0, card.token)
    if event == Event.RAID:
        return value - min(bot.plan.roll, state.store[token]) * keep[token]
    if event == Event.GAIN or event == Event.NEST:
        return value + card.amount * bot.plan.usual[token]
    if event == Event.HEAL:
        return value + _group_hp_value(state, rules, bot, card.amount)
    if event == Event.RAIN and most_stamina_left(state) < card.stamina:
        doomed = state.fire + state.store[Token.WOOD] - card.amount < bot.prices.fire_need
        return value - (MUST if doomed else bot.weights.wood)
    if event == Event.INJURE:
        return value - SEATS * affliction_cost(rules, bot)
    if event == Event.BREAK_TOOL or event == Event.SCATTER or event == Event.PREDATOR:
        return value - 2 * bot.weights.hp
    if (event == Event.TRAMPLE or event == Event.PROWL) and state.store[token] > 0:
        return value - keep[token]
    chance = 1 - chance_of(rules, 1) if event == Event.STAMPEDE else 1.0
    return value + _group_hp_value(state, rules, bot, -card.damage) * chance


@jit
def offer_value(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    who, draw, prices = state.tribe[bot.prices.seat], state.draw, bot.prices
    perk, amount, danger = terms(who, rules, effect), who.power[effect], rules.dangers[draw.danger]
    value = 1.0
    if effect == Effect.DOUBLE_CARD:
        card = rules.decks[draw.deck].cards[draw.card]
        value = gain_value(state, bot, card.token, card.amount * amount)
    elif effect == Effect.SKIP_DANGER:
        value = -fight_value(state, rules, bot, danger)
    elif effect == Effect.WEAKEN:
        value = outcome_value(state, rules, bot, danger, draw.attack + amount, draw.reach)
        value -= outcome_value(state, rules, bot, danger, draw.attack, draw.reach)
    elif effect == Effect.KILL_HEAL:
        value = who.max_hp - who.hp + draw.damage
    elif effect == Effect.FLINT:
        value = bot.plan.roll - chance_of(rules, 1) - perk.price * loss_cost(bot, Token.ROCK, state.store[Token.ROCK])
    elif effect == Effect.REDRAW_NIGHT and all_fall_after(state, rules, bot, state.revealed):
        value = MUST
    elif effect == Effect.REDRAW_NIGHT:
        total, count = 0.0, 0
        for night in range(rules.night_count):
            if state.nights[night] == Place.PILE:
                total, count = total + _night_value(state, rules, bot, night), count + 1
        value = total / max(1, count) - _night_value(state, rules, bot, state.revealed)
        value -= perk.price * prices.keep[Token.BONE]
    elif effect == Effect.TINDER:
        value = state.burn
    elif effect == Effect.FIRE_WATCH:
        saved = MUST if state.fire <= state.burn else bot.weights.wood * prices.odds[1] * min(amount, state.burn)
        value = saved + _group_hp_value(state, rules, bot, -perk.price)
    return value - stamina_cost(state, rules, bot, who.stamina, perk.cost)
