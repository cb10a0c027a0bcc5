"""How a replay names things."""

from sims.core import NOTHING, RuleBook, Words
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
    Season,
)
from sims.games.brew.rules.ingredients import GOODS_BASE
from sims.games.brew.schema import (
    FORESTS,
    POTIONS,
    Options,
)
from sims.games.brew.state import State
from sims.games.brew.wording import counted, goods

_VILLAGE = ("first open", "second open", "water", "wind", "fire")


def _space(symbol: int, reward: int) -> str:
    return f"{Face(symbol).label}:{'train' if reward == TRAINING else Ingredient(reward).label}"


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
        return f"{row.id} ({does}, {row.vp} VP, for {goods(row.cost)})"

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
            f"{player.forest_vp} from {counted(player.homes[SEASON_SETS - 1], 'forest')}, "
            f"{player.potion_vp} from potions, {player.tokens} in tokens, "
            f"{counted(sum(player.creatures), 'creature')} ({player.settled} settled) "
            f"and {counted(sum(player.stock), 'ingredient')}"
        )


def words(state: State, book: RuleBook[Options]) -> Words:
    narrator = _Narrator(state, book)
    return {
        "ingredient": lambda kind: Ingredient(kind).label,
        "face": lambda face: Face(face).label,
        "season": lambda season: Season(season).label,
        "power": lambda power: CharacterPower(power).label,
        "village": ("Day", "Night").__getitem__,
        "goods": lambda number: goods(number // GOODS_BASE**kind % GOODS_BASE for kind in range(KINDS)),
        "stock": lambda seat: goods(state.players[seat].stock),
        **{name: getattr(narrator, name) for name in vars(_Narrator) if not name.startswith("_")},
    }
