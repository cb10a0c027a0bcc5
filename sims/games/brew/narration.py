"""How replays and answers name things."""

from collections.abc import Iterable
from dataclasses import replace

from sims.core import NOTHING, Code, RuleBook, Words
from sims.games.brew.constants import (
    CREATURE_SPOTS,
    ELEMENTS,
    KINDS,
    MAX_SPACES,
    SEASON_SETS,
    TRAINING,
    VILLAGE,
    CharacterPower,
    Effect,
    Face,
    Ingredient,
    Luck,
    Mechanic,
    Power,
    Season,
)
from sims.games.brew.rules.ingredients import GOODS_BASE
from sims.games.brew.schema import (
    CHARACTERS,
    CREATURES,
    FORESTS,
    POTIONS,
    SEATS,
    Character,
    Creature,
    Forest,
    Options,
    Potion,
)
from sims.games.brew.state import State

_PLURALS = ("herbs", "shrooms", "crystals", "berries")
_VILLAGE = ("first open", "second open", "water", "wind", "fire")

MECHANICS: dict[Code, str] = {
    Mechanic.BREW: "brew a potion",
    Mechanic.DRINK: "drink a potion",
    Mechanic.TRAIN: "place a die to train a creature",
    Mechanic.RESERVE: "place a die to reserve a potion",
    Mechanic.VILLAGE: "use the village for anything but training or reserving",
    Mechanic.CREATURE_SPACE: "place a die on a creature",
    Mechanic.FORCE: "force a die onto a wrong symbol",
    Mechanic.WIND: "win back a die with wind",
    Mechanic.FIRE: "cover a die with fire",
    Mechanic.SCORCH: "have a creature scorch a space",
    Mechanic.POWER: "use a character's power, other than in brewing",
    Mechanic.TRADE: "trade ingredients for points",
}
LUCK_SOURCES = {
    "the dice": [Luck.DICE, Luck.REROLL],
    "the forest deck": [Luck.FORESTS],
    "the potion deck": [Luck.POTIONS],
    "the creature piles": [Luck.CREATURES],
}
_CHARACTER_POWERS: dict[int, str] = {
    CharacterPower.CLAIM_TIE: "Once a round, pay {berries} to claim a forest that you are tied for",
    CharacterPower.COVER: "Pay {berries} to put a forage die on top of another die in a forest",
    CharacterPower.DOUBLE_BERRY: "Once a potion, pay {berries} in place of {ingredients}",
    CharacterPower.TRAIN: "Keep a fourth creature, and pay {berries} to train instead of gathering in a forest",
    NOTHING: "No power",
}
_EFFECTS: dict[int, str] = {
    Effect.MOVE: "Move a placed forage die to an empty forest space",
    Effect.SWAP: "Swap two players' placed forage dice that show the same symbol",
    Effect.REMOVE_ELEMENT: "Remove a placed element die",
    Effect.REMOVE_ANY: "Remove any placed die",
    Effect.RETURN: "Take back one of your placed forage dice",
    Effect.CHANGE: "Turn a die in your pool to another face",
    Effect.REROLL: "Reroll any of the dice in your pool",
    Effect.EXTRA_DIE: "Place a second die in this turn",
    Effect.SCORCH: "Scorch an empty forest space",
    NOTHING: "No effect",
}
_POWERS: dict[int, str] = {
    Power.SEASON_BERRIES: "At the end of a round, gain {berries} for each of your trained {target} creatures",
    Power.TRAIN_BERRY: "You may gain {berries} instead of training",
    Power.SCORCH_BERRY: "Gain {berries} the first time that you scorch in a turn",
    Power.GATHER_BERRY: "When you gather {targets}, one of them may be a berry",
    Power.BERRY_SPACE: "Place an element die here to gain {berries}",
    Power.FOREST_SCORCH: "After you place a die in a {target} forest, you may scorch a space",
    Power.VILLAGE_SCORCH: "After you place a die in the village, you may scorch a space",
    Power.TURN_ELEMENT: "You may place any element die as {target}",
    Power.MOVE_SPACE: "Place an element die here to move a placed forage die",
    Power.FOREST_EXTRA: "Gather {amount} more in {target} forests",
    Power.VILLAGE_EXTRA: "After you place a die in the village, gain any basic ingredient",
    Power.INGREDIENT_SPACE: "Place a forage die here to gain {goods}",
    Power.MIXED_SPACE: "Place an element die here to gain {amount} of each basic ingredient",
    Power.CLAIM_VP: "Gain {amount} VP when you claim a {target} forest",
    Power.BREW_VP: "Gain {amount} VP when you brew",
    Power.TRAIN_VP: "Gain {amount} VP when you train a creature",
    Power.BERRY_TRADE: "At the end of a round, trade 1 berry for {amount} VP, or 2 for {top} VP",
    Power.INGREDIENT_TRADE: "At the end of a round, trade 2 like ingredients for {amount} VP, or 3 for {top} VP",
    NOTHING: "No power",
}


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def _goods(amounts: Iterable[int]) -> str:
    parts = [_counted(count, Ingredient(kind).label, _PLURALS[kind]) for kind, count in enumerate(amounts) if count]
    return ", ".join(parts) or "no ingredients"


def _space(symbol: int, reward: int) -> str:
    return f"{Face(symbol).label}:{'train' if reward == TRAINING else Ingredient(reward).label}"


def _character_effect(book: RuleBook[Options], row: Character) -> str:
    berries, ingredients = _counted(row.cost, "berry", "berries"), _counted(row.cost + 1, "ingredient")
    return _CHARACTER_POWERS[row.power if book.options.powers else NOTHING].format(
        berries=berries, ingredients=ingredients
    )


def _forest_effect(_book: RuleBook[Options], row: Forest) -> str:
    seasons = " and ".join(Season(season).label for season in row.seasons)
    return f"A {seasons} forest with {_counted(len(row.spaces), 'space')}, worth {row.vp} VP"


def _potion_effect(book: RuleBook[Options], row: Potion) -> str:
    return f"{_EFFECTS[row.effect_under(book.options)]}; worth {row.vp} VP"


def _creature_effect(book: RuleBook[Options], row: Creature) -> str:
    amount = row.amount_under(book.options)
    return _POWERS[row.power].format(
        amount=amount,
        berries=_counted(amount, "berry", "berries"),
        goods=_counted(amount, row.target),
        target=row.target,
        targets=f"{row.target}s",
        top=book.options.winter_trade_top,
    )


TABLES = (
    replace(CHARACTERS, effect=_character_effect),
    replace(FORESTS, effect=_forest_effect),
    replace(
        POTIONS,
        effect=_potion_effect,
        price=lambda _book, row: _goods(row.cost),
        cost=lambda row: sum(row.cost),
        cost_unit="ingredients",
    ),
    replace(CREATURES, effect=_creature_effect),
    SEATS,
)


class _Narrator:
    def __init__(self, state: State, book: RuleBook[Options]) -> None:
        self.state, self.book = state, book

    def forest(self, forest: int) -> str:
        return self.book.rows(FORESTS)[self.state.row[forest].card].id

    def forest_card(self, card: int) -> str:
        row = self.book.rows(FORESTS)[card]
        seasons = " and ".join(Season(season).label for season in row.seasons)
        return f"{row.id} ({seasons}, {row.vp} VP) has {' '.join(_space(*space) for space in row.spaces)}"

    def potion(self, card: int) -> str:
        row = self.book.rows(POTIONS)[card]
        effect = row.effect_under(self.book.options)
        does = "no effect" if effect == NOTHING else Effect(effect).label
        return f"{row.id} ({does}, {row.vp} VP, for {_goods(row.cost)})"

    def spot(self, spot: int) -> str:
        if spot >= CREATURE_SPOTS:
            return f"the creature {self.book.ids('creatures')[spot - CREATURE_SPOTS]}"
        if spot >= VILLAGE:
            return f"the village's {_VILLAGE[spot - VILLAGE]} space"
        forest, space = divmod(spot, MAX_SPACES)
        row = self.book.rows(FORESTS)[self.state.row[forest].card]
        return f"{row.id} space {space + 1} ({_space(*row.spaces[space])})"

    def owned_die(self, die: int) -> str:
        side = self.state.dice[die].side
        owner = "the" if side == ELEMENTS else f"seat {side + 1}'s"
        return f"{owner} {Face(self.state.dice[die].face).label} die"

    def die(self, die: int) -> str:
        spot = self.state.dice[die].spot
        covered = " under another die" if spot < VILLAGE and self.state.top[spot] != die else ""
        return f"{self.owned_die(die)}{covered} on {self.spot(spot)}"

    def pool(self, seat: int) -> str:
        return " ".join(face.label for face in Face for _ in range(self.state.players[seat].pool[face]))

    def majority(self, forest: int) -> str:
        sides = [
            f"the elements have {count}" if side == ELEMENTS else f"seat {side + 1} has {count}"
            for side, count in enumerate(self.state.row[forest].uncovered)
            if count
        ]
        return ", ".join(sides) or "it has no dice"

    def points(self, seat: int) -> str:
        player = self.state.players[seat]
        return (
            f"{player.forest_vp} from {_counted(player.homes[SEASON_SETS - 1], 'forest')}, "
            f"{player.potion_vp} from potions, {player.tokens} in tokens, "
            f"{_counted(sum(player.creatures), 'creature')} ({player.settled} settled) "
            f"and {_counted(sum(player.stock), 'ingredient')}"
        )


def words(state: State, book: RuleBook[Options]) -> Words:
    narrator = _Narrator(state, book)
    return {
        "ingredient": lambda kind: Ingredient(kind).label,
        "face": lambda face: Face(face).label,
        "season": lambda season: Season(season).label,
        "power": lambda power: CharacterPower(power).label,
        "village": ("Day", "Night").__getitem__,
        "goods": lambda number: _goods(number // GOODS_BASE**kind % GOODS_BASE for kind in range(KINDS)),
        "stock": lambda seat: _goods(state.players[seat].stock),
        **{name: getattr(narrator, name) for name in vars(_Narrator) if not name.startswith("_")},
    }
