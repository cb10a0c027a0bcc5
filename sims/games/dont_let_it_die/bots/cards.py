"""What a draw is worth to the character who is to decide, given the cards that are left."""

from sims.core import jit
from sims.games.dont_let_it_die.bots.prices import gain_worth, hp_change
from sims.games.dont_let_it_die.bots.records import NEVER, Bot
from sims.games.dont_let_it_die.codes import FACES, ITEMS_AT, MAX_STAT, SEATS, Action, Face, Place, Token
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.rules.combat import armored, usable_weapons, wielded
from sims.games.dont_let_it_die.rules.powers import ready, terms
from sims.games.dont_let_it_die.state import Danger, Rules, State


@jit
def affliction_cost(rules: Rules, bot: Bot) -> float:
    return bot.weights.hindrance * bot.prices.ahead * int(rules.hindrance)


@jit
def wound_cost(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    """Of taking a Danger's damage oneself."""
    if damage <= 0:
        return 0.0
    if danger.drains:
        return min(damage, state.tribe[bot.prices.seat].stamina) * bot.plan.stamina
    return bot.prices.wounds[min(damage, MAX_STAT)] + affliction_cost(rules, bot)


@jit
def guard_cost(state: State, rules: Rules, bot: Bot, guard: int, damage: int) -> float:
    if rules.dangers[state.draw.danger].drains:
        return min(damage, state.tribe[guard].stamina) * bot.plan.stamina
    return affliction_cost(rules, bot) - hp_change(state.tribe[guard], rules, bot, -damage)


@jit
def _harm(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    """Of a Danger's damage, after the best defence."""
    seat = bot.prices.seat
    if damage <= 0:
        return 0.0
    damage += state.tribe[seat].power[Effect.DANGER_DAMAGE]
    cost = wound_cost(state, rules, bot, danger, damage)
    if armored(state, rules, seat) and not danger.relentless:
        return 0.0
    for other in range(SEATS):
        guard = state.tribe[other]
        if other != seat and guard.power[Effect.GUARD] > 0:
            cost = min(cost, affliction_cost(rules, bot) - hp_change(guard, rules, bot, -damage))
    return cost


@jit
def kill_worth(state: State, rules: Rules, bot: Bot, danger: Danger, damage: int) -> float:
    seat = bot.prices.seat
    who, power = state.tribe[seat], state.tribe[seat].power
    mend = power[Effect.KILL_HEAL] if ready(state, rules, seat, Effect.KILL_HEAL) else 0
    worth = (
        hp_change(who, rules, bot, mend - damage) if mend > damage else -_harm(state, rules, bot, danger, damage - mend)
    )
    if damage - mend < who.hp:
        worth += gain_worth(state, rules, bot, Token.MEAT, danger.life + power[Effect.KILL_MEAT])
        worth += danger.eggs * bot.prices.gain[Token.EGG] + power[Effect.KILL_STAMINA] * bot.plan.stamina
    for other in range(SEATS):
        friend = state.tribe[other]
        worth += friend.power[Effect.ANY_KILL_FKP] + friend.power[Effect.KILLER_STAMINA] * bot.plan.stamina
        if friend.power[Effect.ANY_KILL_HEAL] > 0:
            worth += hp_change(friend, rules, bot, friend.power[Effect.ANY_KILL_HEAL])
    return worth


@jit
def outcome_worth(state: State, rules: Rules, bot: Bot, danger: Danger, attack: int, reach: int) -> float:
    power = state.tribe[bot.prices.seat].power
    if reach >= danger.reach and attack + power[Effect.WEAPON_DAMAGE] >= danger.life:
        return kill_worth(state, rules, bot, danger, rules.melee_damage if reach == 1 else 0)
    return -_harm(state, rules, bot, danger, danger.damage - power[Effect.TORCHES])


@jit
def attack_worth(state: State, rules: Rules, bot: Bot, danger: Danger, pick: int) -> float:
    """Of fighting with the weapons that `pick` names."""
    seat = bot.prices.seat
    who = state.tribe[seat]
    chosen = wielded(state, rules, who, pick)
    attack, reach, cost = 0, 2 * int(chosen != 0), 0.0
    for place in range(who.gear_count):
        if chosen >> place & 1:
            number = who.gear[place]
            item = rules.items[number]
            attack, reach = attack + item.damage, min(reach, item.reach)
            cost += item.ammo * bot.prices.keep[Token.ROCK] - item.lash * 0.5 * bot.weights.hp
            if item.thrown > 0:
                cost += max(1, rules.perks[ITEMS_AT + number].cost) * bot.plan.stamina
            if item.rolled > 0:
                attack += int(bot.plan.roll) + min(item.rolled, state.store[Token.FKP])
                cost += max(0.3, danger.life - bot.plan.roll)
    if ready(state, rules, seat, Effect.WEAKEN):
        attack += who.power[Effect.WEAKEN]
    return outcome_worth(state, rules, bot, danger, attack, reach) - cost


@jit
def fight_worth(state: State, rules: Rules, bot: Bot, danger: Danger) -> float:
    who = state.tribe[bot.prices.seat]
    if danger.prey and who.power[Effect.SLAY_PREY] > 0:
        return kill_worth(state, rules, bot, danger, 0)
    usable = usable_weapons(state, rules, who)
    best = NEVER
    for pick in range(1 if usable == 0 else 2 if usable & (usable - 1) == 0 else 4):
        best = max(best, attack_worth(state, rules, bot, danger, pick))
    return best


@jit
def danger_worth(state: State, rules: Rules, bot: Bot, number: int) -> float:
    prices, danger, power = bot.prices, rules.dangers[number], state.tribe[bot.prices.seat].power
    if not prices.judged >> number & 1:
        if power[Effect.COWARDLY] > 0:
            worth = -prices.wounds[min(power[Effect.COWARDLY], MAX_STAT)]
        elif power[Effect.ESCAPE] > 0 and not danger.relentless:
            worth = 0.0
        else:
            worth = fight_worth(state, rules, bot, danger)
            if ready(state, rules, prices.seat, Effect.SKIP_DANGER) and not danger.relentless:
                worth = max(worth, 0.0)
        worth *= 1 + bot.weights.defer * int(worth < 0 and prices.champion)
        prices.fights[number], prices.judged = worth, prices.judged | 1 << number
    return prices.fights[number]


@jit
def chance_of(rules: Rules, least: int) -> float:
    """Of rolling at least this."""
    faces = 0
    for face in range(FACES):
        faces += int(rules.die[face] >= least)
    return faces / FACES


@jit
def card_worth(state: State, rules: Rules, bot: Bot, deck: int, number: int) -> float:
    seat, card = bot.prices.seat, rules.decks[deck].cards[number]
    who, power = state.tribe[seat], state.tribe[seat].power
    if card.face == Face.DANGER:
        worth = danger_worth(state, rules, bot, card.danger)
        if state.piles[deck].trapped and worth < 0:
            worth *= 1 - chance_of(rules, rules.dangers[card.danger].life)
        return worth
    if card.face == Face.HINDRANCE:
        return -affliction_cost(rules, bot)
    if card.face == Face.NOTHING:
        return power[Effect.NOTHING_FKP] + power[Effect.NOTHING_STAMINA] * bot.plan.stamina
    count = card.amount + power[Effect.ALL_CARDS]
    count += power[Effect.TOKEN_CARDS + card.token] if card.token < Token.COOKED_BERRY else 0
    worth = gain_worth(state, rules, bot, card.token, count)
    if power[Effect.DOUBLE_CARD] > 0:
        cost = terms(who, rules, Effect.DOUBLE_CARD).cost
        if who.stamina >= cost + rules.costs[deck]:
            doubled = gain_worth(state, rules, bot, card.token, count + card.amount * power[Effect.DOUBLE_CARD])
            worth = max(worth, doubled - cost * bot.plan.stamina)
    if card.token == Token.BERRY and power[Effect.BERRY_CARD_HEAL] > 0:
        worth += hp_change(who, rules, bot, power[Effect.BERRY_CARD_HEAL])
    return worth


@jit
def next_cards(state: State, rules: Rules, deck: int) -> int:
    """A bit for each card that the next draw could bring, for all that the tribe knows."""
    pile = state.piles[deck]
    cards, least, spent = 0, 0, 0
    for card in range(rules.decks[deck].count):
        if pile.places[card] == Place.PILE:
            if cards == 0 or pile.depths[card] < least:
                cards, least = 0, pile.depths[card]
            cards |= int(pile.depths[card] == least) << card
        elif pile.places[card] != Place.GONE:
            spent |= 1 << card
    return cards if cards != 0 else spent


@jit
def mean_worth(state: State, rules: Rules, bot: Bot, deck: int, cards: int, floor: float) -> float:
    """Of a draw from these cards, none counting for less than `floor`. Using up a poor card improves the pile."""
    total, count = 0.0, 0
    weights, plan = bot.weights, bot.plan
    dig = (weights.dig_wood if plan.timber[deck] > 0 else weights.dig) * bot.prices.odds[1]
    urgency = weights.dig_tonight * max(0.0, bot.prices.woods[1] - weights.wood) * int(bot.prices.short > 0)
    for number in range(rules.decks[deck].count):
        if cards >> number & 1:
            card = rules.decks[deck].cards[number]
            wood = card.amount * int(card.face == Face.RESOURCE and card.token == Token.WOOD)
            cleared = dig * (plan.fresh[deck] - plan.cards[deck][number]) + urgency * (plan.timber[deck] - wood)
            total, count = total + max(floor, card_worth(state, rules, bot, deck, number) + cleared), count + 1
    return total / max(1, count)


@jit
def draw_worth(state: State, rules: Rules, bot: Bot, deck: int) -> float:
    weights, seat = bot.weights, bot.prices.seat
    power, cards = state.tribe[seat].power, next_cards(state, rules, deck)
    worth = mean_worth(state, rules, bot, deck, cards, NEVER)
    if deck != Action.EXPLORE and ready(state, rules, seat, Effect.DRAW_TWO):
        worth = mean_worth(state, rules, bot, deck, cards, worth)
    if deck == Action.FORAGE:
        worth += weights.forage + gain_worth(state, rules, bot, Token.BERRY, power[Effect.FORAGE_BERRY])
    elif deck == Action.GATHER:
        worth += weights.gather + gain_worth(state, rules, bot, Token.FIBER, power[Effect.GATHER_FIBER])
    elif deck == Action.HUNT:
        worth += weights.hunt + gain_worth(state, rules, bot, Token.MEAT, power[Effect.HUNT_MEAT])
    elif deck == Action.EXPLORE:
        worth += weights.explore + 0.6 * gain_worth(state, rules, bot, Token.EGG, power[Effect.EXPLORE_EGG])
    else:
        worth += weights.harvest
    if power[Effect.LIGHTNING] > 0:
        worth -= (1 - chance_of(rules, 1)) * bot.prices.wounds[min(power[Effect.LIGHTNING], MAX_STAT)]
    return worth * chance_of(rules, 1) if power[Effect.FORGETFUL] > 0 else worth
