"""What tokens, cards and effects are worth in the long run, whoever has them."""

from sims.core import jit
from sims.games.dont_let_it_die.bots.records import Bot
from sims.games.dont_let_it_die.codes import (
    COOKED,
    DECKS,
    FACES,
    ITEMS_AT,
    SEATS,
    TILES_AT,
    Action,
    Face,
    Status,
    Token,
)
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.state import Rules, State


@jit
def hp_per_token(rules: Rules, token: int) -> float:
    return rules.foods[token].hp / max(1, rules.foods[token].portion)


@jit
def value_tokens(state: State, rules: Rules, bot: Bot) -> None:
    weights, plan, usual = bot.weights, bot.plan, bot.plan.usual
    spare = weights.junk * weights.wood / rules.trade_tokens
    usual[:] = spare
    usual[Token.WOOD], usual[Token.FKP] = weights.wood, 1.0
    usual[Token.STEW] = 4 * plan.stamina
    for gem in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
        usual[gem] = spare * rules.trade_tokens * rules.gem_tokens
    for raw in range(Token.BERRY, Token.EGG + 1):
        usual[raw + COOKED] = weights.hp * hp_per_token(rules, raw + COOKED)
        cooked = usual[raw + COOKED] - plan.stamina * rules.costs[Action.COOK]
        known = state.tribe[0].power[Effect.COOK_BERRY + raw - Token.BERRY] > 0
        usual[raw] = max(spare, weights.hp * hp_per_token(rules, raw), cooked * (1.0 if known else weights.will_cook))


@jit
def value_decks(state: State, rules: Rules, bot: Bot) -> None:
    """Each card, and how often the tribe can expect each token and Danger."""
    weights, plan = bot.weights, bot.plan
    harvesting, attack = 0.3, -1
    for number in range(rules.item_count):
        item = rules.items[number]
        if owned(state, rules, number) > 0:
            harvesting = 0.6 if item.opens == Effect.OPENS_HARVEST else harvesting
            attack = max(attack, item.damage + int(item.rolled > 0)) if item.reach > 0 else attack
    for seat in range(SEATS):
        attack += 99 * state.tribe[seat].power[Effect.ESCAPE]
    plan.traffic[Action.FORAGE], plan.traffic[Action.HUNT] = weights.forages, weights.hunts
    plan.traffic[Action.GATHER] = weights.wood_draws * (1 - harvesting)
    plan.traffic[Action.HARVEST] = weights.wood_draws * harvesting
    plan.traffic[Action.EXPLORE] = 0.2 * weights.hunts
    plan.effects[:] = 0.0
    plan.flow[:] = 0.0
    plan.meets[:] = 0.0
    for deck in range(DECKS):
        part = 1 / max(1, rules.decks[deck].count)
        rate = plan.traffic[deck] * part
        plan.yields[deck] = plan.timber[deck] = plan.fresh[deck] = 0.0
        for number in range(rules.decks[deck].count):
            card, worth = rules.decks[deck].cards[number], 0.0
            if card.face == Face.RESOURCE:
                worth = card.amount * plan.usual[card.token]
                plan.yields[deck] += worth * part
                plan.timber[deck] += card.amount * part * int(card.token == Token.WOOD)
                plan.flow[card.token] += card.amount * rate
                plan.effects[Effect.ALL_CARDS] += plan.usual[card.token] * rate
                if card.token < Token.COOKED_BERRY:
                    plan.effects[Effect.TOKEN_CARDS + card.token] += plan.usual[card.token] * rate
            elif card.face == Face.DANGER:
                worth = -weights.dread * weights.hp * rules.dangers[card.danger].damage
                worth += weights.armed * int(attack >= rules.dangers[card.danger].life)
                plan.meets[card.danger] += rate
            elif card.face == Face.NOTHING:
                plan.effects[Effect.NOTHING_FKP] += rate
                plan.effects[Effect.NOTHING_STAMINA] += rate * plan.stamina
            plan.cards[deck][number] = worth
            plan.fresh[deck] += worth * part


@jit
def owned(state: State, rules: Rules, item: int) -> int:
    """Copies that are held or in camp."""
    return rules.items[item].copies + int(item == state.gifted_item) - state.supply[item] - state.retired[item]


@jit
def _value_fighting(rules: Rules, bot: Bot) -> None:
    plan, hp, worth = bot.plan, bot.weights.hp, bot.plan.effects
    fights = harm = 0.0
    for danger in range(rules.danger_count):
        fights += plan.meets[danger]
        harm += plan.meets[danger] * rules.dangers[danger].damage * hp
    plan.flow[Token.MEAT] += 0.5 * fights
    worth[Effect.ARMOR] = worth[Effect.SKIP_DANGER] = worth[Effect.ESCAPE] = 0.7 * harm
    worth[Effect.SHIELD] = worth[Effect.TORCHES] = 0.5 * fights * hp
    worth[Effect.DANGER_DAMAGE] = worth[Effect.COWARDLY] = -0.8 * fights * hp
    worth[Effect.WEAPON_DAMAGE] = worth[Effect.WEAKEN] = 0.25 * harm
    worth[Effect.NO_WEAPONS], worth[Effect.NO_RANGED] = -0.6 * harm, -0.3 * harm
    worth[Effect.KILL_MEAT] = 0.4 * fights * plan.usual[Token.MEAT]
    worth[Effect.LASH] = worth[Effect.KILL_HEAL] = 0.5 * fights * hp
    worth[Effect.ANY_KILL_FKP], worth[Effect.KILLER_STAMINA] = 0.4 * fights, 0.4 * fights * plan.stamina


@jit
def _value_knowledge(rules: Rules, bot: Bot) -> None:
    plan, worth = bot.plan, bot.plan.effects
    rolls = bot.weights.pace * plan.daily / plan.roll
    students = min(3.0, rolls)
    improved = 0.0
    for face in range(FACES):
        improved += max(0.0, plan.roll - rules.die[face]) / FACES
        worth[Effect.FLINT] += students * max(0, rules.die[face] - 1) / FACES
    worth[Effect.FLINT] = max(0.0, worth[Effect.FLINT] - students * plan.usual[Token.ROCK])
    worth[Effect.REROLL_OWN] = worth[Effect.REROLL_INVESTIGATE] = rolls * improved
    worth[Effect.INVESTIGATE_ROLL] = worth[Effect.ALL_ROLLS] = 0.6 * rolls
    worth[Effect.FOCUS] = students * plan.roll
    worth[Effect.FIRST_INVESTIGATE_FKP] = students
    worth[Effect.LAST_INVESTIGATE_FKP] = 0.8 * students
    worth[Effect.STOKING] = 2.2
    worth[Effect.INVESTIGATE_LIMIT] = -0.1 * rolls
    worth[Effect.DISCOVERY_DISCOUNT] = plan.required / 6 / max(1.0, plan.days)
    worth[Effect.NO_ACTION + Action.INVESTIGATE] = -0.6 * rolls * plan.roll
    worth[Effect.ACTION_COST + Action.INVESTIGATE] = -rolls * plan.stamina


@jit
def _value_health(state: State, rules: Rules, bot: Bot) -> None:
    weights, plan, hp, worth = bot.weights, bot.plan, bot.weights.hp, bot.plan.effects
    days = max(1.0, plan.days)
    meals, down = 0.5 * (plan.flow[Token.BERRY] + plan.flow[Token.MEAT]) + 0.5, 0
    for seat in range(SEATS):
        down += int(state.tribe[seat].status == Status.DOWN)
    for raw in range(Token.BERRY, Token.EGG + 1):
        better = hp * (hp_per_token(rules, raw + COOKED) - hp_per_token(rules, raw)) - 0.5 * plan.stamina
        worth[Effect.COOK_BERRY + raw - Token.BERRY] = (
            weights.cooking * max(0.0, better) * (plan.flow[raw] + state.store[raw] / days)
        )
    worth[Effect.COOK_MEAT] += down * weights.revival * 0.1 * plan.daily
    worth[Effect.MAX_HP] = SEATS * weights.vigor * hp / days
    worth[Effect.FOOD_HP] = worth[Effect.SEASONING] = worth[Effect.HEALING] = meals * hp
    worth[Effect.COOK_MORE] = 0.5 * meals * plan.stamina
    worth[Effect.SHARE_FOOD] = worth[Effect.REST] = 0.1 * hp
    worth[Effect.MEAL_LIMIT] = worth[Effect.PARANOID] = worth[Effect.HERBS_ONLY] = -0.3 * hp
    worth[Effect.MORNING_DAMAGE] = worth[Effect.BERSERK] = -SEATS * hp
    worth[Effect.OBSESSIVE] = -0.5 * SEATS * hp
    worth[Effect.SHELTER] = worth[Effect.NO_MORNING_DAMAGE] = SEATS * hp
    worth[Effect.SELF_REVIVAL] = 0.5 * SEATS * rules.revival_hp * hp / days
    worth[Effect.REVIVAL_DISCOUNT] = (0.15 + 0.3 * down) * plan.usual[Token.COOKED_MEAT]
    worth[Effect.CONTROLLED_BURN] = max(0.0, plan.usual[Token.COOKED_MEAT] - 0.5)
    worth[Effect.MORNING_BERRY] = plan.usual[Token.BERRY]
    worth[Effect.MORNING_CURE] = 2 * weights.hindrance
    worth[Effect.NO_MENTAL] = worth[Effect.FREE_ACTION + Action.USE_HERB] = 0.5 * weights.hindrance


@jit
def _value_work(rules: Rules, bot: Bot) -> None:
    weights, plan, worth = bot.weights, bot.plan, bot.plan.effects
    stamina, spare = plan.stamina, plan.usual[Token.ROCK]
    for deck in range(DECKS):
        draws = plan.traffic[deck] * int(rules.decks[deck].count > 0)
        worth[Effect.NO_ACTION + deck] = -0.25 * draws * plan.yields[deck]
        worth[Effect.ACTION_COST + deck] = -draws * stamina
        worth[Effect.FREE_ACTION + deck] = draws * stamina * rules.costs[deck]
    worth[Effect.MAX_STAMINA] = worth[Effect.START_STAMINA] = SEATS * stamina
    worth[Effect.ALL_COSTS] = -2 * SEATS * stamina
    worth[Effect.FORGETFUL] = worth[Effect.LIGHTNING] = -weights.wood_draws * 3 * stamina / FACES
    worth[Effect.NO_PAID_ABILITIES] = worth[Effect.NO_EXCHANGE] = worth[Effect.ANTISOCIAL] = -stamina
    worth[Effect.NO_ACTION + Action.TRADE] = worth[Effect.NO_TOOLS] = -weights.wood
    worth[Effect.NO_ACTION + Action.CRAFT] = -stamina
    worth[Effect.ACTION_COST + Action.CRAFT] = -0.2 * stamina
    worth[Effect.FREE_ACTION + Action.TRADE] = stamina * rules.costs[Action.TRADE]
    worth[Effect.TRADE_DISCOUNT] = worth[Effect.HAGGLE] = 2 * spare
    worth[Effect.DRAW_TWO] = 1.5 * plan.yields[Action.HARVEST]
    worth[Effect.TINDER], worth[Effect.FIRE_WATCH] = weights.wood, 0.1 * weights.wood
    worth[Effect.REVENGE], worth[Effect.NO_RAIDS], worth[Effect.SMOKE_COVER] = 0.6 * spare, 0.2 * spare, 0.1 * spare
    worth[Effect.RETURN_CARD] = worth[Effect.CHOOSE_FIRST] = worth[Effect.RECYCLE] = 0.2 * stamina


@jit
def value_effects(state: State, rules: Rules, bot: Bot) -> None:
    _value_fighting(rules, bot)
    _value_knowledge(rules, bot)
    _value_health(state, rules, bot)
    _value_work(rules, bot)


@jit
def daily_worth(rules: Rules, bot: Bot, number: int) -> float:
    """Of a perk that the whole tribe has. A tile's daily limit is worth less if the tribe shares it."""
    perk, worth = rules.perks[number], 0.0
    for place in range(perk.count):
        worth += perk.amounts[place] * bot.plan.effects[perk.effects[place]]
    return 0.4 * worth if perk.shared and perk.per_day > 0 and number >= TILES_AT else worth


@jit
def personal_worth(rules: Rules, bot: Bot, item: int) -> float:
    """The part of an item's daily worth that does not depend on drawing cards."""
    perk, worth = rules.perks[ITEMS_AT + item], 0.0
    for place in range(perk.count):
        effect = perk.effects[place]
        if effect <= Effect.NO_MENTAL or Effect.ALL_ROLLS <= effect < Effect.NO_ACTION:
            worth += perk.amounts[place] * bot.plan.effects[effect]
    return worth
