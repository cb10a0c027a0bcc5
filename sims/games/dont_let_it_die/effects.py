"""The effects that abilities, items, discoveries, tiles, hindrances and night cards are made of.

docs/games/dont-let-it-die.md says what each one does.
"""

from enum import auto

from sims.core import Code
from sims.games.dont_let_it_die.codes import ACTIONS, Action, Token


class Effect(Code):
    NONE = 0
    # Maxima and slots, which stay in force while their owner is down
    MAX_HP = auto()
    MAX_STAMINA = auto()
    WEAPON_SLOTS = auto()
    TOOL_SLOTS = auto()
    NO_WEAPONS = auto()
    NO_TOOLS = auto()
    NO_RANGED = auto()
    PHYSICAL_LIMIT = auto()
    NO_MENTAL = auto()
    # Other standing rules
    ONLY_MEAT = auto()
    ONLY_BERRIES = auto()
    MEAL_LIMIT = auto()
    INVESTIGATE_LIMIT = auto()
    NO_STAMINA_GAIN = auto()
    NO_PAID_ABILITIES = auto()
    NO_EXCHANGE = auto()
    ANTISOCIAL = auto()
    HERBS_ONLY = auto()
    ALL_COSTS = auto()
    HEALING = auto()
    PARANOID = auto()
    OPENS_HARVEST = auto()
    OPENS_HUNT = auto()
    # Used as an action
    HEAL_SELF = auto()
    HEAL_ANYONE = auto()
    SHARE_HP = auto()
    HP_TO_STAMINA = auto()
    GAMBLE = auto()
    MAKE_WOOD = auto()
    BERRY_TO_FIBER = auto()
    COPY_TOKEN = auto()
    MAKE_STEW = auto()
    CONTROLLED_BURN = auto()
    REST = auto()
    CURE = auto()
    TAKE_HINDRANCE = auto()
    RESHUFFLE = auto()
    RETURN_CARD = auto()
    PEEK = auto()
    SET_TRAP = auto()
    RECYCLE = auto()
    GIVE_STAMINA = auto()
    # Drawing
    FORAGE_BERRY = auto()
    GATHER_FIBER = auto()
    HUNT_MEAT = auto()
    EXPLORE_EGG = auto()
    ALL_CARDS = auto()
    BERRY_CARD_HEAL = auto()
    DOUBLE_CARD = auto()
    NOTHING_FKP = auto()
    NOTHING_STAMINA = auto()
    DRAW_TWO = auto()
    FORGETFUL = auto()
    LIGHTNING = auto()
    # Combat
    COWARDLY = auto()
    ESCAPE = auto()
    SKIP_DANGER = auto()
    SLAY_PREY = auto()
    AMMO = auto()
    THROWN = auto()
    LASH = auto()
    ROLLED_DAMAGE = auto()
    WEAKEN = auto()
    WEAPON_DAMAGE = auto()
    TORCHES = auto()
    DANGER_DAMAGE = auto()
    SHIELD = auto()
    ARMOR = auto()
    GUARD = auto()
    KILL_HEAL = auto()
    KILL_MEAT = auto()
    CHOOSE_LOOT = auto()
    KILL_STAMINA = auto()
    KILLER_STAMINA = auto()
    ANY_KILL_FKP = auto()
    ANY_KILL_HEAL = auto()
    # Rolls and knowledge
    ALL_ROLLS = auto()
    ROLL_BERRY = auto()
    REROLL_OWN = auto()
    REROLL_INVESTIGATE = auto()
    FOCUS = auto()
    FLINT = auto()
    INVESTIGATE_ROLL = auto()
    FIRST_INVESTIGATE_FKP = auto()
    LAST_INVESTIGATE_FKP = auto()
    STOKING = auto()
    BONES_AS_FKP = auto()
    DISCOVERY_DISCOUNT = auto()
    HEAL_ON_UNLOCK = auto()
    BERRY_LIMIT = auto()
    WIN = auto()
    # Food and health
    COOK_BERRY = auto()
    COOK_MEAT = auto()
    COOK_EGG = auto()
    COOK_MORE = auto()
    FOOD_HP = auto()
    DOUBLE_FOOD = auto()
    DOUBLE_FOOD_WHEN_LOW = auto()
    SEASONING = auto()
    BERRY_STAMINA = auto()
    SHARE_FOOD = auto()
    HERB_HEAL = auto()
    REVIVAL_DISCOUNT = auto()
    BERRY_REVIVAL = auto()
    SELF_REVIVAL = auto()
    BERSERK = auto()
    OBSESSIVE = auto()
    # Crafting and trade
    TIER_1 = auto()
    TIER_2 = auto()
    TIER_3 = auto()
    JEWELRY = auto()
    OMIT_INGREDIENTS = auto()
    TRADE_DISCOUNT = auto()
    HAGGLE = auto()
    # Night and morning
    REDRAW_NIGHT = auto()
    RAID_HEAL = auto()
    REVENGE = auto()
    NO_RAIDS = auto()
    SMOKE_COVER = auto()
    TINDER = auto()
    FIRE_WATCH = auto()
    MORNING_DAMAGE = auto()
    SHELTER = auto()
    NO_MORNING_DAMAGE = auto()
    START_STAMINA = auto()
    MORNING_BERRY = auto()
    MORNING_CURE = auto()
    CHOOSE_FIRST = auto()
    # Families, to which an action or a token is added
    NO_ACTION = auto()
    ACTION_COST = NO_ACTION + ACTIONS  # type: ignore[operator]
    FREE_ACTION = ACTION_COST + ACTIONS
    TOKEN_CARDS = FREE_ACTION + ACTIONS


EFFECTS = Effect.TOKEN_CARDS + Token.COOKED_BERRY
SKILLS = Effect.GIVE_STAMINA - Effect.HEAL_SELF
"""How many effects their owner can use as an action."""
TIERS = Effect.JEWELRY + 1 - Effect.TIER_1
"""How many effects open recipes."""

NAMES: dict[str, int] = {
    **{effect.label: int(effect) for effect in Effect if effect < Effect.NO_ACTION},
    **{f"no_{action.label}": Effect.NO_ACTION + action for action in Action},
    **{f"{action.label}_cost": Effect.ACTION_COST + action for action in Action},
    **{f"free_{action.label}": Effect.FREE_ACTION + action for action in Action},
    **{f"{token.label}_cards": Effect.TOKEN_CARDS + token for token in Token if token < Token.COOKED_BERRY},
}

SIGNED = frozenset(
    {
        Effect.NONE,
        Effect.MAX_HP,
        Effect.MAX_STAMINA,
        Effect.WEAPON_SLOTS,
        Effect.TOOL_SLOTS,
        Effect.PHYSICAL_LIMIT,
        Effect.HEALING,
        Effect.ALL_CARDS,
        Effect.WEAPON_DAMAGE,
        Effect.DANGER_DAMAGE,
        Effect.ALL_ROLLS,
        Effect.INVESTIGATE_ROLL,
        Effect.BERRY_LIMIT,
        Effect.FOOD_HP,
        Effect.SEASONING,
        Effect.MORNING_DAMAGE,
        Effect.START_STAMINA,
        *range(Effect.ACTION_COST, Effect.FREE_ACTION),
        *range(Effect.TOKEN_CARDS, EFFECTS),
    }
)
"""The effects whose amount may be below zero."""

STANDING = frozenset(
    {*range(Effect.MAX_HP, Effect.OPENS_HARVEST), Effect.START_STAMINA, *range(Effect.NO_ACTION, Effect.ACTION_COST)}
)
"""The effects that never happen at one moment. Their rows count one use for each day in force."""
