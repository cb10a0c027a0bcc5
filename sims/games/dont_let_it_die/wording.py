"""What each row of a table does and costs, in words made from its cells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sims.games.dont_let_it_die.constants import ANY_GEM, NO_RECIPE, USUAL, Action, Effect, Event, Face, Kind, Token

if TYPE_CHECKING:
    from sims.games.dont_let_it_die import schema

_EFFECTS = {
    Effect.MAX_HP: "{n:+} maximum HP",
    Effect.MAX_STAMINA: "{n:+} maximum stamina",
    Effect.WEAPON_SLOTS: "{n:+} weapon slot",
    Effect.TOOL_SLOTS: "{n:+} tool slot",
    Effect.NO_WEAPONS: "cannot hold weapons",
    Effect.NO_TOOLS: "cannot hold tools",
    Effect.NO_RANGED: "cannot hold range 2 weapons",
    Effect.PHYSICAL_LIMIT: "{n:+} to the limit on physical hindrances",
    Effect.NO_MENTAL: "no mental hindrances",
    Effect.ONLY_MEAT: "eats only meat",
    Effect.ONLY_BERRIES: "eats only berries",
    Effect.MEAL_LIMIT: "at most {n} Eat a day",
    Effect.INVESTIGATE_LIMIT: "at most {n} Investigate a day",
    Effect.NO_STAMINA_GAIN: "no stamina can be gained",
    Effect.NO_PAID_ABILITIES: "no abilities that cost stamina",
    Effect.NO_EXCHANGE: "no exchange of items",
    Effect.ANTISOCIAL: "no exchange of items, and no healing from others' abilities",
    Effect.HERBS_ONLY: "only herbs remove hindrances",
    Effect.ALL_COSTS: "{n:+} stamina for all that costs any",
    Effect.HEALING: "{n:+} HP on every heal",
    Effect.PARANOID: "must eat whenever hurt",
    Effect.OPENS_HARVEST: "may Harvest",
    Effect.OPENS_HUNT: "may Hunt",
    Effect.HEAL_SELF: "heal {n} HP",
    Effect.HEAL_ANYONE: "anybody heals {n} HP",
    Effect.SHARE_HP: "pay {price} HP, and all others heal {n}",
    Effect.HP_TO_STAMINA: "pay {price} HP for {n} stamina",
    Effect.GAMBLE: "at {threshold} HP or less, roll: {twice} stamina on a 0, otherwise {n} FKP",
    Effect.MAKE_WOOD: "gain {n} wood",
    Effect.BERRY_TO_FIBER: "turn {price} raw berry into {n} fiber",
    Effect.COPY_TOKEN: "gain {n} of a token that the store holds",
    Effect.MAKE_STEW: "turn {price} each of berry, meat and herb into {n} stew",
    Effect.CONTROLLED_BURN: "pay {price} FKP and 1 of the fiber limit for {n} cooked meat",
    Effect.REST: "heal {n} HP and shed a physical hindrance",
    Effect.CURE: "anybody sheds {n} physical hindrance",
    Effect.TAKE_HINDRANCE: "take or swap another's physical hindrance",
    Effect.RESHUFFLE: "shuffle a deck's discards into its pile",
    Effect.RETURN_CARD: "shuffle a chosen discard into its pile",
    Effect.PEEK: "see the top {n} of a deck",
    Effect.SET_TRAP: "place or move a trap",
    Effect.RECYCLE: "destroy a held item for {n} of its ingredients",
    Effect.GIVE_STAMINA: "another character gains {n} stamina",
    Effect.FORAGE_BERRY: "{n:+} berry on every Forage",
    Effect.GATHER_FIBER: "{n:+} fiber on every Gather",
    Effect.HUNT_MEAT: "{n:+} meat on every Hunt",
    Effect.EXPLORE_EGG: "{n:+} egg on every Explore without a Danger",
    Effect.ALL_CARDS: "{n:+} on resource cards",
    Effect.BERRY_CARD_HEAL: "heal {n} HP on a berry card",
    Effect.DOUBLE_CARD: "may take a resource card {times} times",
    Effect.NOTHING_FKP: "{n} FKP on a Nothing card",
    Effect.NOTHING_STAMINA: "{n} stamina on a Nothing card",
    Effect.DRAW_TWO: "may draw two cards and keep one",
    Effect.FORGETFUL: "roll before a draw, and draw nothing on a 0",
    Effect.LIGHTNING: "roll after a draw, and lose {n} HP on a 0",
    Effect.COWARDLY: "never fights, and loses {n} HP to each Danger",
    Effect.ESCAPE: "escapes Dangers unharmed",
    Effect.SKIP_DANGER: "may put a Danger under its pile",
    Effect.SLAY_PREY: "kills prey unharmed, even without a weapon",
    Effect.AMMO: "each use takes {n} rock",
    Effect.THROWN: "lost when used",
    Effect.LASH: "on a kill anybody heals {n} HP, and the Danger is shuffled back",
    Effect.ROLLED_DAMAGE: "adds a roll, and up to {n} FKP, to its damage",
    Effect.WEAKEN: "may count a Danger's life as {n} lower",
    Effect.WEAPON_DAMAGE: "{n:+} weapon damage",
    Effect.TORCHES: "{n} less damage from a Danger that is not killed",
    Effect.DANGER_DAMAGE: "{n:+} damage from Dangers",
    Effect.SHIELD: "roll when hurt by a Danger, and take {n} less on a 1",
    Effect.ARMOR: "cancels the damage of {n} of a day's combats",
    Effect.GUARD: "may take a Danger's damage for another",
    Effect.KILL_HEAL: "heal {n} HP on a kill",
    Effect.KILL_MEAT: "{n:+} meat on a kill",
    Effect.CHOOSE_LOOT: "may take hide or bone for a kill's meat",
    Effect.KILL_STAMINA: "{n} stamina on a kill",
    Effect.KILLER_STAMINA: "whoever kills gains {n} stamina",
    Effect.ANY_KILL_FKP: "{n} FKP on anybody's kill",
    Effect.ANY_KILL_HEAL: "heal {n} HP on anybody's kill",
    Effect.ALL_ROLLS: "{n:+} on every roll",
    Effect.ROLL_BERRY: "{n} berry on rolling a 1",
    Effect.REROLL_OWN: "may roll again",
    Effect.REROLL_INVESTIGATE: "may have anybody's Investigate rolled again",
    Effect.FOCUS: "may count an Investigate {times} times",
    Effect.FLINT: "may pay {price} rock to add a second roll, less 1, to an Investigate",
    Effect.INVESTIGATE_ROLL: "{n:+} on Investigate rolls",
    Effect.FIRST_INVESTIGATE_FKP: "{n:+} FKP on each character's first Investigate of a day",
    Effect.LAST_INVESTIGATE_FKP: "{n} FKP for ending a turn with Investigate",
    Effect.STOKING: "{n} FKP for adding wood",
    Effect.BONES_AS_FKP: "bones pay for discoveries",
    Effect.DISCOVERY_DISCOUNT: "discoveries cost {n} FKP less",
    Effect.HEAL_ON_UNLOCK: "everybody heals up to {n} HP at once",
    Effect.BERRY_LIMIT: "{n:+} to the berry limit",
    Effect.WIN: "wins the game",
    Effect.COOK_BERRY: "berries can be cooked",
    Effect.COOK_MEAT: "meat can be cooked",
    Effect.COOK_EGG: "eggs can be cooked",
    Effect.COOK_MORE: "a Cook turns {times} tokens",
    Effect.FOOD_HP: "{n:+} HP a portion",
    Effect.DOUBLE_FOOD: "food heals {times} times as much",
    Effect.DOUBLE_FOOD_WHEN_LOW: "at {threshold} HP or less, a portion heals {times} times as much",
    Effect.SEASONING: "{n:+} HP a portion",
    Effect.BERRY_STAMINA: "{n} stamina on healing with berries",
    Effect.SHARE_FOOD: "a meal's spare healing may go to another",
    Effect.HERB_HEAL: "heal {n} HP on using a herb",
    Effect.REVIVAL_DISCOUNT: "a revival takes {n} less meat",
    Effect.BERRY_REVIVAL: "a revival may be paid with {price} cooked berries",
    Effect.SELF_REVIVAL: "a free revival on going down",
    Effect.BERSERK: "when hurt, another character loses {n} HP",
    Effect.OBSESSIVE: "lose {n} HP on ending a turn with odd HP",
    Effect.TIER_1: "opens tier 1 recipes",
    Effect.TIER_2: "opens tier 2 recipes",
    Effect.TIER_3: "opens tier 3 recipes",
    Effect.JEWELRY: "necklaces can be crafted",
    Effect.OMIT_INGREDIENTS: "leaves out up to {n} ingredients, but pays at least {threshold}",
    Effect.TRADE_DISCOUNT: "a Trade takes {n} token less",
    Effect.HAGGLE: "a Trade takes {n} token less",
    Effect.REDRAW_NIGHT: "may pay {price} bone to replace the night card",
    Effect.RAID_HEAL: "everybody heals {n} HP on a raid",
    Effect.REVENGE: "raids give tokens instead of taking them",
    Effect.NO_RAIDS: "raids take nothing",
    Effect.SMOKE_COVER: "raids take the lower of two rolls",
    Effect.TINDER: "may burn {n} wood less for {price} of the fiber limit",
    Effect.FIRE_WATCH: "may burn {n} wood less for {price} HP each",
    Effect.MORNING_DAMAGE: "{n:+} morning damage",
    Effect.SHELTER: "{n} less morning damage",
    Effect.NO_MORNING_DAMAGE: "no morning damage",
    Effect.START_STAMINA: "{n:+} stamina at the start of the day",
    Effect.MORNING_BERRY: "{n} berry each morning",
    Effect.MORNING_CURE: "each morning somebody sheds up to {n} physical hindrances",
    Effect.CHOOSE_FIRST: "the tribe picks each day's first player",
}
_EVENTS = {
    Event.NONE: "",
    Event.RAID: "lose a roll's worth of {token}",
    Event.GAIN: "gain {amount} {token}",
    Event.TRAMPLE: "lose half of the raw {token} tokens; with none, the unarmed lose {damage} HP",
    Event.PROWL: "lose {amount} raw {token}; with none, everybody loses {damage} HP",
    Event.NEST: "gain {amount} {token}; with fewer by the next night, everybody loses {damage} HP",
    Event.HEAL: "everybody heals {amount} HP",
    Event.HURT: "everybody loses {damage} HP",
    Event.RAIN: "the fire loses {amount} wood, unless somebody has {stamina} stamina left",
    Event.STAMPEDE: "everybody rolls, and loses {damage} HP on a 0",
    Event.INJURE: "everybody gains a hindrance",
    Event.SHED: "everybody sheds {amount} physical hindrance",
    Event.SCATTER: "all weapons and tools go to camp",
    Event.BREAK_TOOL: "one held tool is destroyed",
    Event.QUAKE: "a weapon and a tool in camp are destroyed",
    Event.LOOK: "see the top {amount} cards of a deck that was used today",
    Event.FROST: "the Forage card with {amount} {token} is set aside",
    Event.SHUFFLE: "every resource deck is shuffled with its discards",
    Event.PREDATOR: "turn up {amount} Hunt cards, and somebody takes the highest damage among them",
}


def token_name(token: int) -> str:
    return "gems" if token == ANY_GEM else "FKP" if token == Token.FKP else Token(token).label.replace("_", " ")


def _sentence(parts: Iterable[str]) -> str:
    text = "; ".join(filter(None, parts)) or "no effect"
    return text[0].upper() + text[1:]


def _template(effect: int) -> str:
    if effect < Effect.NO_ACTION:
        return _EFFECTS[Effect(effect)]
    if effect >= Effect.TOKEN_CARDS:
        return f"{{n:+}} on {token_name(effect - Effect.TOKEN_CARDS)} cards"
    family, action = divmod(effect - Effect.NO_ACTION, Effect.ACTION_COST - Effect.NO_ACTION)
    name = Action(action).label.replace("_", " ").capitalize()
    return (f"cannot {name}", f"{name} costs {{n:+}} stamina", f"{name} costs no stamina")[family]


def _effects(row: Any) -> str:
    """With the stamina and the daily limit, where the row has them."""
    cost, price, per_day, threshold = (getattr(row, name, 0) for name in ("cost", "price", "per_day", "threshold"))
    text = "; ".join(
        _template(effect).format(n=n, twice=2 * n, times=n + 1, price=price, threshold=threshold)
        for effect, n in row.effects
        if effect and n
    )
    paid = f"unless {cost} stamina is paid" if Effect.THROWN in dict(row.effects) else f"{cost} stamina"
    limit = "once a day" if per_day == 1 else f"{per_day} a day"
    terms = ", ".join(words for words, applies in ((paid, cost), (limit, per_day)) if applies)
    return f"{text} ({terms})" if text and terms else text


def perk_effect(_book: schema.Book, row: Any) -> str:
    return _sentence([_effects(row)])


def character_effect(book: schema.Book, row: schema.CharacterRow) -> str:
    item = row.start_item and f"starts with the {book.tables['items'][book.index('items', row.start_item)].label}"
    abilities = (_effects(book.tables["abilities"][book.index("abilities", ability)]) for ability in row.abilities)
    return _sentence([f"{row.hp} HP, {row.stamina} stamina", item, *abilities])


def item_effect(_book: schema.Book, row: schema.ItemRow) -> str:
    weapon = f"damage {row.damage}, range {row.range}" if row.kind == Kind.WEAPON else ""
    return _sentence([weapon, _effects(row), _template(row.opens) if row.opens else ""])


def item_price(_book: schema.Book, row: schema.ItemRow) -> str:
    if row.tier == NO_RECIPE:
        return "cannot be crafted"
    parts = [f"{count} {token_name(token)}" for token, count in row.recipe]
    *first, last = parts + ([] if row.craft_cost == USUAL else [f"{row.craft_cost} stamina"])
    return f"{', '.join(first)} and {last}" if first else last


def fkp_price(_book: schema.Book, row: schema.DiscoveryRow | schema.TileRow) -> str:
    return f"{row.fkp} FKP"


def night_effect(_book: schema.Book, row: schema.NightRow) -> str:
    token = token_name(max(0, row.token))
    event = _EVENTS[row.event].format(token=token, amount=row.amount, damage=row.damage, stamina=row.stamina)
    if row.stamina and row.event in (Event.GAIN, Event.NEST):
        event = f"if somebody has {row.stamina} stamina left, {event}"
    return _sentence([event, _effects(row) and f"tomorrow: {_effects(row)}"])


def danger_effect(_book: schema.Book, row: schema.DangerRow) -> str:
    traits = {
        "only range 2 kills it": row.range == 2,
        f"a kill also gives {row.eggs} egg": row.eggs,
        "it takes stamina instead of HP": row.drains,
        "no armour, shield or escape works": row.relentless,
    }
    return _sentence([f"life {row.life}, damage {row.damage}", *(trait for trait, has in traits.items() if has)])


def card_effect(book: schema.Book, row: schema.CardRow) -> str:
    if row.kind == Face.DANGER:
        danger: Any = book.tables["dangers"][book.index("dangers", row.danger)]
        return f"{danger.label} (life {danger.life}, damage {danger.damage})"
    return f"{row.amount} {token_name(row.token)}" if row.kind == Face.RESOURCE else row.kind.label.title()
