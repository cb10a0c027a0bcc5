"""The published figures, written down a second time, so that no cell of the data changes unnoticed."""

import pytest

from analyzer.testing import start
from sims.games.dont_let_it_die.constants import NO_RECIPE, Action, Effect, Face, Kind, Token
from tests.games.dont_let_it_die.staging import GAME, setup_for

HUT = "3 fiber, 3 rock, 2 hide, 2 bone"
# Set, tier, copies and recipe; and a weapon's damage and range.
ITEMS = {
    Kind.WEAPON: {
        "club": ("B", 0, 2, "1 wood", 1, 1),
        "sharp_stick": ("B", 1, 2, "1 wood, 1 rock", 1, 1),
        "rock_knife": ("B", 1, 2, "1 fiber, 2 rock", 2, 1),
        "spear": ("B", 2, 2, "1 fiber, 2 rock, 1 wood", 2, 2),
        "sling_shot": ("B", 2, 2, "1 fiber, 1 hide, 1 wood", 3, 2),
        "bone_club": ("B", 3, 2, "1 fiber, 1 rock, 1 wood, 2 bone", 3, 1),
        "bow_and_arrow": ("B", 3, 2, "2 fiber, 2 rock, 1 wood, 1 hide", 3, 2),
        "rock": ("H", 0, 2, "1 rock", 1, 2),
        "bola": ("H", 1, 2, "2 fiber, 2 rock", 2, 2),
        "whip": ("H", 2, 2, "3 fiber, 2 hide", 2, 1),
        "boomerang": ("H", 3, 2, "2 rock, 1 wood, 1 hide", 2, 2),
        "fire_stick": ("H", None, 1, "", 0, 1),
    },
    Kind.TOOL: {
        "bag": ("B", 1, 2, "2 fiber, 1 hide"),
        "pick_axe": ("B", 1, 2, "2 fiber, 1 wood, 1 rock"),
        "hide_armor": ("B", 1, 2, "1 fiber, 2 hide"),
        "bone_scythe": ("B", 2, 2, "2 fiber, 2 bone"),
        "carving_knife": ("B", 2, 2, "2 fiber, 2 rock, 1 bone"),
        "bone_armor": ("B", 2, 2, "1 fiber, 3 bone, 1 rock"),
        "hatchet": ("B", 3, 2, "2 fiber, 1 wood, 2 rock"),
        "mortar_and_pestle": ("H", 1, 2, "3 rock"),
        "bandage": ("H", 1, 2, "1 fiber, 1 hide, 1 herb"),
        "stone_hammer": ("H", 2, 2, "2 fiber, 2 rock, 1 wood"),
        "bone_claws": ("H", 2, 2, "2 rock, 2 bone"),
        "cooking_pot": ("H", 3, 2, "2 fiber, 2 rock, 2 bone"),
        "bone_flute": ("H", 3, 1, "1 hide, 2 bone"),
        "skull_shield": ("H", None, 1, ""),
    },
    Kind.NECKLACE: {
        f"{colour}_necklace": ("H", "jewelry", 1, f"1 fiber, 1 {colour}_gem") for colour in ("yellow", "blue", "purple")
    },
    Kind.BUILDING: {
        **dict.fromkeys(("shelter", "knowledge_hut", "cooking_hut", "planning_hut"), ("B", 3, 1, HUT)),
        "camp_walls": ("B", 3, 1, "3 fiber, 3 rock, 2 bone"),
        **dict.fromkeys(("medical_hut", "stock_hut"), ("H", 3, 1, HUT)),
    },
}
TIERS = {Effect.NONE: 0, Effect.TIER_1: 1, Effect.TIER_2: 2, Effect.TIER_3: 3, Effect.JEWELRY: "jewelry"}

TREES = {
    "easy": "w1 3, w2 4 w1, w3 5 w2, k1 3 w1, k2 3 k1, c1 4 k1, c2 4 c1, sp 5 w3 c1, fs 15 c2 sp",
    "normal": "w1 3, w2 4 w1, w3 5 w2, k1 3 w1, k2 4 k1, c1 3 k1, c2 4 c1, c3 5 c2, f1 4 c1, f2 5 f1, r1 4 c2, "
    "r2 6 c3, h1 6 f2, rx 5 k2, fs 15 r2 h1",
    "normal+": "w1 3 r1 k1, w2 4 f1, w3 4 f2, k1 3 c1, k2 5 f2, c1 3, c2 5 r1, c3 5 c2, f1 4 w1, f2 4 w2, r1 3 c1, "
    "r2 6 f1, h1 6 k2, rx 5 c3, fs 15 r2 h1",
    "hard": "w1 5, w2 7 k1, w3 7 k2, k1 6 w1, k2 7 w2, c1 5 w1, c2 7 r1, c3 7 rx, f1 7 c2 k2, f2 9 f1, r1 5 c1, "
    "r2 7 c3, h1 9 rx, rx 7 c2, fs 20 f2 h1",
}

DECKS = {
    Action.FORAGE: "berry 1, berry 2, berry 3, fiber 1, fiber 2, beast, sabertooth, nothing, hindrance",
    Action.GATHER: "wood 1, wood 2, rock 1, rock 2, beast, sabertooth, boar, nothing, hindrance",
    Action.HARVEST: "wood 2, wood 3, wood 4, rock 2, rock 3, beast, sabertooth, boar, nothing, hindrance",
    Action.HUNT: "meat 1, meat 2, meat 3, hide 1, hide 2, bone 1, bone 2, beast, sabertooth, boar, bear, mammoth",
    Action.EXPLORE: "herb 2, herb 3, egg 2, egg 3, yellow_gem 1, blue_gem 1, purple_gem 1, bat, boar, bear, dino, "
    "carnivorous_plant, pterodactyl, hindrance",
}


def table(name, *changes):
    return setup_for(*changes).book.tables[name]


@pytest.mark.rule("D45", "D46", "D47", "D49")
@pytest.mark.parametrize("kind", ITEMS, ids=lambda kind: kind.label)
def test_items(kind):
    def figures(row):
        recipe = ", ".join(f"{count} {Token(token).label}" for token, count in row.recipe)
        listed = (row.set[0].upper(), None if row.tier == NO_RECIPE else TIERS[row.tier], row.copies, recipe)
        return (*listed, row.damage, row.range) if kind == Kind.WEAPON else listed

    assert {row.id: figures(row) for row in table("items") if row.kind == kind} == ITEMS[kind]


@pytest.mark.rule("D23")
def test_every_weapon_opens_hunt_and_every_tool_but_two_opens_harvest():
    opened = {Kind.WEAPON: Effect.OPENS_HUNT, Kind.TOOL: Effect.OPENS_HARVEST}
    others = {row.id: row.opens for row in table("items") if row.opens != opened.get(row.kind, Effect.NONE)}
    assert others == {"mortar_and_pestle": Effect.NONE, "bandage": Effect.NONE}


@pytest.mark.rule("D52")
@pytest.mark.parametrize("tree", TREES)
def test_trees(tree):
    rows, standard = table("discoveries", f"tree={tree}"), {row.id: row.effects for row in table("discoveries")}
    assert ", ".join(" ".join([row.id, str(row.fkp), *row.needs]) for row in rows) == TREES[tree]
    assert [row.id for row in rows if row.effects != standard.get(row.id)] == (["sp"] if tree == "easy" else [])


@pytest.mark.rule("D31")
@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.label)
def test_decks(deck):
    def shown(row):
        return f"{Token(row.token).label} {row.amount}" if row.kind == Face.RESOURCE else row.danger or row.kind.label

    assert ", ".join(shown(row) for row in table("cards") if row.deck == deck for _ in range(row.copies)) == DECKS[deck]


@pytest.mark.rule("D33")
def test_dangers():
    assert ", ".join(f"{row.id} {row.life}/{row.damage}" for row in table("dangers")) == (
        "beast 1/1, sabertooth 1/2, boar 2/2, bear 2/3, mammoth 3/3, bat 1/2, dino 2/3, carnivorous_plant 2/2, "
        "pterodactyl 3/4"
    )


@pytest.mark.rule("D58")
def test_tracks():
    assert {row.id: row.burns for row in table("tracks")} == {
        "normal": (1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5),
        "hard": (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6),
    }


@pytest.mark.rule("D55", "D70", "D71")
def test_which_deck_each_night_card_and_hindrance_is_in():
    assert [row.id for row in table("nights") if row.set == "base"] == [f"n{number}" for number in range(1, 28)]
    mental = " ".join(row.id for row in table("hindrances") if row.kind == "mental")
    assert mental == "anti_social berserk cowardly depressed dumb forgetful obsessive paranoid"


@pytest.mark.rule("D6")
def test_token_limits():
    state = start(GAME, "hindrance=on").state
    limits = {token.label: state.limits[token] for token in Token if not token.label.startswith("cooked")}
    eights = dict.fromkeys(("wood", "rock", "fiber", "hide", "bone", "herb", "berry", "meat", "egg"), 8)
    assert limits == {**eights, "yellow_gem": 1, "blue_gem": 1, "purple_gem": 1, "fkp": 40, "stew": 3}
    assert state.spare_traps == 2
