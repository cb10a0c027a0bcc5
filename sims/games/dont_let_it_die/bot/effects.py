"""What tokens, cards and effects are worth in the long run, whoever has them."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.constants import (
    COOKED,
    DECKS,
    FACES,
    ITEMS_AT,
    SEATS,
    TILES_AT,
    Action,
    Effect,
    Face,
    Status,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import State

_HARVESTING = 0.3
"""The share of the draws for wood that are Harvests."""


@jit
def _evaluate_tokens(rules: Rules, bot: Bot) -> None:
    weights, plan, usual = bot.weights, bot.plan, bot.plan.usual
    spare = weights.junk * weights.wood / rules.trade_tokens
    usual[:] = spare
    usual[Token.WOOD], usual[Token.FKP] = weights.wood, 1.0
    usual[Token.STEW] = 4 * plan.stamina
    for gem in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
        usual[gem] = spare * rules.trade_tokens * rules.gem_tokens
    for token in range(Token.BERRY, Token.COOKED_EGG + 1):
        plan.heals[token] = rules.foods[token].hp / max(1, rules.foods[token].portion)
    for raw in range(Token.BERRY, Token.EGG + 1):
        usual[raw + COOKED] = weights.hp * plan.heals[raw + COOKED]
        cooked = usual[raw + COOKED] - plan.stamina * rules.costs[Action.COOK]
        usual[raw] = max(spare, weights.hp * plan.heals[raw], cooked * plan.cooking[raw - Token.BERRY])


@jit
def evaluate_decks(rules: Rules, bot: Bot) -> None:
    """Each card, and how often the tribe can expect each token and Danger."""
    weights, plan = bot.weights, bot.plan
    _evaluate_tokens(rules, bot)
    plan.draws[Action.FORAGE], plan.draws[Action.HUNT] = weights.forages, weights.hunts
    plan.draws[Action.GATHER] = weights.wood_draws * (1 - _HARVESTING)
    plan.draws[Action.HARVEST] = weights.wood_draws * _HARVESTING
    plan.draws[Action.EXPLORE] = 0.2 * weights.hunts
    plan.effects[:] = 0.0
    plan.flow[:] = 0.0
    plan.dangers[:] = 0.0
    for deck in range(DECKS):
        part = 1 / max(1, rules.decks[deck].count)
        rate = plan.draws[deck] * part
        plan.yields[deck] = plan.wood_yields[deck] = plan.deck_means[deck] = 0.0
        for number in range(rules.decks[deck].count):
            card, value = rules.decks[deck].cards[number], 0.0
            if card.face == Face.RESOURCE:
                value = card.amount * plan.usual[card.token]
                plan.yields[deck] += value * part
                plan.wood_yields[deck] += card.amount * part if card.token == Token.WOOD else 0.0
                plan.flow[card.token] += card.amount * rate
                plan.effects[Effect.ALL_CARDS] += plan.usual[card.token] * rate
                if card.token < Token.COOKED_BERRY:
                    plan.effects[Effect.TOKEN_CARDS + card.token] += plan.usual[card.token] * rate
            elif card.face == Face.DANGER:
                value = -weights.dread * weights.hp * rules.dangers[card.danger].damage
                plan.dangers[card.danger] += rate
            elif card.face == Face.NOTHING:
                plan.effects[Effect.NOTHING_FKP] += rate
                plan.effects[Effect.NOTHING_STAMINA] += rate * plan.stamina
            plan.cards[deck][number] = value
            plan.deck_means[deck] += value * part


@jit
def _evaluate_fighting(rules: Rules, bot: Bot) -> None:
    plan, hp, value = bot.plan, bot.weights.hp, bot.plan.effects
    fights = harm = 0.0
    for danger in range(rules.danger_count):
        fights += plan.dangers[danger]
        harm += plan.dangers[danger] * rules.dangers[danger].damage * hp
    plan.flow[Token.MEAT] += 0.5 * fights
    value[Effect.ARMOR] = value[Effect.SKIP_DANGER] = value[Effect.ESCAPE] = 0.7 * harm
    value[Effect.SHIELD] = value[Effect.TORCHES] = 0.5 * fights * hp
    value[Effect.DANGER_DAMAGE] = value[Effect.COWARDLY] = -0.8 * fights * hp
    value[Effect.WEAPON_DAMAGE] = value[Effect.WEAKEN] = 0.25 * harm
    value[Effect.NO_WEAPONS], value[Effect.NO_RANGED] = -0.6 * harm, -0.3 * harm
    value[Effect.KILL_MEAT] = 0.4 * fights * plan.usual[Token.MEAT]
    value[Effect.LASH] = value[Effect.KILL_HEAL] = 0.5 * fights * hp
    value[Effect.ANY_KILL_FKP], value[Effect.KILLER_STAMINA] = 0.4 * fights, 0.4 * fights * plan.stamina


@jit
def _evaluate_knowledge(rules: Rules, bot: Bot) -> None:
    plan, value = bot.plan, bot.plan.effects
    rolls = bot.weights.pace * plan.daily / plan.roll
    students = min(3.0, rolls)
    improved = 0.0
    for face in range(FACES):
        improved += max(0.0, plan.roll - rules.die[face]) / FACES
        value[Effect.FLINT] += students * max(0, rules.die[face] - 1) / FACES
    value[Effect.FLINT] = max(0.0, value[Effect.FLINT] - students * plan.usual[Token.ROCK])
    value[Effect.REROLL_OWN] = value[Effect.REROLL_INVESTIGATE] = rolls * improved
    value[Effect.INVESTIGATE_ROLL] = value[Effect.ALL_ROLLS] = 0.6 * rolls
    value[Effect.FOCUS] = students * plan.roll
    value[Effect.FIRST_INVESTIGATE_FKP] = students
    value[Effect.LAST_INVESTIGATE_FKP] = 0.8 * students
    value[Effect.STOKING] = 2.2
    value[Effect.INVESTIGATE_LIMIT] = -0.1 * rolls
    value[Effect.NO_ACTION + Action.INVESTIGATE] = -0.6 * rolls * plan.roll
    value[Effect.ACTION_COST + Action.INVESTIGATE] = -rolls * plan.stamina


@jit
def evaluate_needs(state: State, rules: Rules, bot: Bot) -> None:
    """The effects whose worth changes from turn to turn."""
    weights, plan, hp, value = bot.weights, bot.plan, bot.weights.hp, bot.plan.effects
    daily, down = 1 / max(1.0, plan.days), 0
    for seat in range(SEATS):
        down += int(state.tribe[seat].status == Status.DOWN)
    for raw in range(Token.BERRY, Token.EGG + 1):
        better = max(0.0, hp * (plan.heals[raw + COOKED] - plan.heals[raw]) - 0.5 * plan.stamina)
        found = plan.flow[raw] + state.store[raw] * daily
        value[Effect.COOK_BERRY + raw - Token.BERRY] = weights.cooking * better * found
    value[Effect.COOK_MEAT] += down * weights.revival * 0.1 * plan.daily
    value[Effect.MAX_HP] = SEATS * weights.vigor * hp * daily
    value[Effect.SELF_REVIVAL] = 0.5 * SEATS * rules.revival_hp * hp * daily
    value[Effect.REVIVAL_DISCOUNT] = (0.15 + 0.3 * down) * plan.usual[Token.COOKED_MEAT]
    value[Effect.DISCOVERY_DISCOUNT] = bot.tree.required / 6 * daily


@jit
def _evaluate_health(bot: Bot) -> None:
    weights, plan, hp, value = bot.weights, bot.plan, bot.weights.hp, bot.plan.effects
    meals = 0.5 * (plan.flow[Token.BERRY] + plan.flow[Token.MEAT]) + 0.5
    value[Effect.FOOD_HP] = value[Effect.SEASONING] = value[Effect.HEALING] = meals * hp
    value[Effect.COOK_MORE] = 0.5 * meals * plan.stamina
    value[Effect.SHARE_FOOD] = value[Effect.REST] = 0.1 * hp
    value[Effect.MEAL_LIMIT] = value[Effect.PARANOID] = value[Effect.HERBS_ONLY] = -0.3 * hp
    value[Effect.MORNING_DAMAGE] = value[Effect.BERSERK] = -SEATS * hp
    value[Effect.OBSESSIVE] = -0.5 * SEATS * hp
    value[Effect.SHELTER] = value[Effect.NO_MORNING_DAMAGE] = SEATS * hp
    value[Effect.CONTROLLED_BURN] = max(0.0, plan.usual[Token.COOKED_MEAT] - 0.5)
    value[Effect.MORNING_BERRY] = plan.usual[Token.BERRY]
    value[Effect.MORNING_CURE] = 2 * weights.hindrance
    value[Effect.NO_MENTAL] = value[Effect.FREE_ACTION + Action.USE_HERB] = 0.5 * weights.hindrance


@jit
def _evaluate_work(rules: Rules, bot: Bot) -> None:
    weights, plan, value = bot.weights, bot.plan, bot.plan.effects
    stamina, spare = plan.stamina, plan.usual[Token.ROCK]
    for deck in range(DECKS):
        draws = plan.draws[deck] if rules.decks[deck].count > 0 else 0.0
        value[Effect.NO_ACTION + deck] = -0.25 * draws * plan.yields[deck]
        value[Effect.ACTION_COST + deck] = -draws * stamina
        value[Effect.FREE_ACTION + deck] = draws * stamina * rules.costs[deck]
    value[Effect.MAX_STAMINA] = value[Effect.START_STAMINA] = SEATS * stamina
    value[Effect.ALL_COSTS] = -2 * SEATS * stamina
    value[Effect.FORGETFUL] = value[Effect.LIGHTNING] = -weights.wood_draws * 3 * stamina / FACES
    value[Effect.NO_PAID_ABILITIES] = value[Effect.NO_EXCHANGE] = value[Effect.ANTISOCIAL] = -stamina
    value[Effect.NO_ACTION + Action.TRADE] = value[Effect.NO_TOOLS] = -weights.wood
    value[Effect.NO_ACTION + Action.CRAFT] = -stamina
    value[Effect.ACTION_COST + Action.CRAFT] = -0.2 * stamina
    value[Effect.FREE_ACTION + Action.TRADE] = stamina * rules.costs[Action.TRADE]
    value[Effect.TRADE_DISCOUNT] = value[Effect.HAGGLE] = 2 * spare
    value[Effect.DRAW_TWO] = 1.5 * plan.yields[Action.HARVEST]
    value[Effect.TINDER], value[Effect.FIRE_WATCH] = weights.wood, 0.1 * weights.wood
    value[Effect.REVENGE], value[Effect.NO_RAIDS], value[Effect.SMOKE_COVER] = 0.6 * spare, 0.2 * spare, 0.1 * spare
    value[Effect.RETURN_CARD] = value[Effect.CHOOSE_FIRST] = value[Effect.RECYCLE] = 0.2 * stamina


@jit
def evaluate_effects(state: State, rules: Rules, bot: Bot) -> None:
    _evaluate_fighting(rules, bot)
    _evaluate_knowledge(rules, bot)
    _evaluate_health(bot)
    _evaluate_work(rules, bot)
    evaluate_needs(state, rules, bot)


@jit
def daily_value(rules: Rules, bot: Bot, number: int) -> float:
    """Of a perk that the whole tribe has. A tile's daily limit is worth less if the tribe shares it."""
    perk, value = rules.perks[number], 0.0
    for place in range(perk.count):
        value += perk.amounts[place] * bot.plan.effects[perk.effects[place]]
    return 0.4 * value if perk.shared and perk.per_day > 0 and number >= TILES_AT else value


@jit
def holder_item_value(rules: Rules, bot: Bot, item: int) -> float:
    """The part of an item's daily value that does not depend on drawing cards."""
    perk, value = rules.perks[ITEMS_AT + item], 0.0
    for place in range(perk.count):
        effect = perk.effects[place]
        if effect <= Effect.NO_MENTAL or Effect.ALL_ROLLS <= effect < Effect.NO_ACTION:
            value += perk.amounts[place] * bot.plan.effects[effect]
    return value
