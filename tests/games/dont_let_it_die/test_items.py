import pytest

from sims.games.dont_let_it_die.constants import Action, Effect, Place, Step, Token
from tests.games.dont_let_it_die.staging import PLAIN, staged

WEAPONS = {
    "club": (1, 1),
    "sharp_stick": (1, 1),
    "rock_knife": (2, 1),
    "spear": (2, 2),
    "bone_club": (3, 1),
    "bow_and_arrow": (3, 2),
}
HUNTED = {"beast": (1, 1), "sabertooth": (1, 2), "boar": (2, 2), "bear": (2, 3), "mammoth": (3, 3)}


def expansion(*tribe):
    """With Hindrance's cards, but no hindrance to be gained from a wound."""
    return staged(*tribe, hindrance=True, changes=["physical_limit=0", "mental_limit=0"])


@pytest.mark.rule("D33", "D34", "D35", "D45")
@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon_kills_what_its_damage_reaches(weapon):
    attack, reach = WEAPONS[weapon]
    for danger, (life, damage) in HUNTED.items():
        scene = staged().give(weapon).draw(f"hunt_{danger}")
        expected = (PLAIN - (2 - reach), {"meat": life}) if attack >= life else (PLAIN - damage, {})
        assert (scene.me.hp, scene.store) == expected


@pytest.mark.rule("D34", "D36")
def test_combat_cannot_be_declined_and_costs_no_stamina():
    scene = staged().draw("gather_boar")
    assert (scene.me.hp, scene.me.stamina, scene.store, scene.place("gather_boar")) == (6, 6, {}, Place.DISCARDS)


@pytest.mark.rule("D33")
def test_the_dangers_of_the_explore_deck():
    assert expansion().give("bone_club").draw("explore_bat").me.hp == PLAIN - 2
    assert expansion().give("spear").draw("explore_bat").store == {"meat": 1}
    assert expansion().give("spear").draw("explore_dino").store == {"meat": 2, "egg": 1}
    scene = staged(hindrance=True).draw("explore_carnivorous_plant")
    assert (scene.me.hp, scene.me.stamina, scene.me.physical) == (PLAIN, PLAIN - 4 - 2, 0)
    for tool in ("hide_armor", "skull_shield", "bone_flute"):
        assert expansion().give(tool).draw("explore_pterodactyl").me.hp == PLAIN - 4
    assert expansion("grub").draw("explore_pterodactyl").me.hp == 0


@pytest.mark.rule("D37", "D46")
@pytest.mark.parametrize(("armor", "uses"), [("hide_armor", 1), ("bone_armor", 2)])
def test_armour_cancels_a_combat_but_not_the_morning(armor, uses):
    scene = staged().give(armor, "sharp_stick").draw("forage_beast").skip()
    for _ in range(uses):
        scene.draw("forage_beast").pick(0)
    assert (scene.me.hp, scene.store) == (PLAIN - 1, {"meat": 1 + uses})
    assert scene.draw("forage_beast").me.hp == PLAIN - 2
    assert scene.next_day().draw("gather_boar").pick(0).me.hp == PLAIN - 3


@pytest.mark.rule("D38")
def test_one_who_falls_to_its_own_kill_gets_no_meat():
    scene = staged().give("sharp_stick").set(hp=1).draw("hunt_beast")
    assert (scene.store, scene.state.kills) == ({}, 1)


@pytest.mark.rule("D39")
def test_two_weapons_add_their_damage_and_take_the_lower_range():
    def fight(danger, pick):
        scene = staged("gronk").give("spear", "sharp_stick").draw(danger)
        assert scene.answers() == [1, 2, 3]
        return scene.pick(pick).me.hp, scene.store

    assert fight("hunt_mammoth", 3) == (6, {"meat": 3})
    assert fight("hunt_boar", 1) == (7, {"meat": 2})


@pytest.mark.rule("D40")
def test_the_order_of_one_combat():
    scene = staged("grub", hindrance=True).afflict("cowardly").draw("gather_boar")
    assert scene.me.hp == 3
    scene = staged("faye", "vog", hindrance=True).learn("torches").afflict("dehydrated").draw("explore_bear")
    assert (scene.state.draw.damage, scene.pick(1).hps[:2]) == (3 - 1 + 1 - 1, [7, 8])
    assert (scene.me.physical, scene.tribe[1].physical) == (1, 1)
    assert staged("grub", "nanuk").give("spear").draw("gather_boar").store == {"fiber": 1}


@pytest.mark.rule("D36", "D45")
def test_the_sling_shot_needs_a_rock_and_may_be_left_unused():
    assert staged().give("sling_shot").draw("hunt_mammoth").me.hp == PLAIN - 3
    assert staged().give("sling_shot").stock(rock=1).draw("hunt_mammoth").pick(1).store == {"meat": 3}
    assert staged().give("sling_shot").stock(rock=1).draw("hunt_beast").pick(0).store == {"rock": 1}


@pytest.mark.rule("D45")
def test_a_rock_is_cheap_and_lost_on_use():
    scene = expansion().stock(rock=1).craft("rock")
    assert scene.me.stamina == PLAIN - 1
    scene.draw("forage_beast").pick(1)
    assert (scene.me.hp, scene.store, scene.gear(), scene.state.supply[scene.item("rock")]) == (
        PLAIN,
        {"meat": 1},
        [],
        2,
    )


@pytest.mark.rule("D45")
def test_a_bola_is_lost_unless_fetched():
    assert expansion().give("bola").draw("hunt_bear").pick(1).skip().gear() == []
    scene = expansion().give("bola").draw("hunt_bear").pick(1).pick()
    assert (scene.gear(), scene.me.stamina, scene.store) == (["bola"], PLAIN - 5, {"meat": 2})


@pytest.mark.rule("D45")
def test_a_whip_heals_and_returns_the_danger():
    scene = expansion().give("whip").set(2, hp=1).draw("hunt_bear").pick(2)
    assert (scene.hps, scene.place("hunt_bear")) == ([PLAIN - 1, PLAIN, 2, PLAIN], Place.PILE)


@pytest.mark.rule("D45")
def test_a_boomerang_weakens_one_danger_a_day():
    scene = expansion().give("boomerang").draw("hunt_mammoth").pick().draw("hunt_mammoth")
    assert (scene.store, scene.me.hp) == ({"meat": 3}, PLAIN - 3)


@pytest.mark.rule("D45")
def test_the_fire_stick_rolls_its_damage_and_burns_fkp():
    scene = expansion("rex").stock(fkp=5).draw("hunt_mammoth")
    assert scene.answers() == [1, 2, 3]
    assert (scene.pick(2).store, scene.me.hp) == ({"meat": 3, "fkp": 3}, 4)
    assert expansion("rex").die(0).draw("hunt_sabertooth").store == {}


@pytest.mark.rule("D46")
@pytest.mark.parametrize(
    ("tool", "card"),
    [
        ("bag", "forage_berry_2"),
        ("pick_axe", "gather_rock_2"),
        ("bone_scythe", "forage_fiber_2"),
        ("carving_knife", "hunt_meat_2"),
        ("hatchet", "gather_wood_2"),
    ],
)
def test_a_tool_adds_one_to_its_holders_cards(tool, card):
    assert staged().give(tool, "spear").draw(card).store == {card.split("_")[1]: 3}
    assert staged().give("spear").give(tool, seat=1).draw(card).store == {card.split("_")[1]: 2}


@pytest.mark.rule("D46")
@pytest.mark.parametrize(
    ("tool", "action", "cost"),
    [("mortar_and_pestle", Action.USE_HERB, 0), ("stone_hammer", Action.CRAFT, 1), ("bone_claws", Action.EXPLORE, 2)],
)
def test_a_tool_saves_stamina(tool, action, cost):
    assert expansion().give(tool).cost(action) == cost


@pytest.mark.rule("D46", "D88")
def test_a_bandage_revives_before_the_tribe_can_lose():
    scene = expansion().give("bandage").knock_out(1).knock_out(2).knock_out(3)
    assert scene.me.max_hp == PLAIN + 1
    scene.set(hp=1).draw("forage_beast")
    assert (scene.state.over, scene.state.day, scene.me.hp, scene.me.max_hp, scene.gear()) == (False, 2, 3, PLAIN, [])


@pytest.mark.rule("D46")
def test_a_pot_cooks_two():
    scene = expansion().give("cooking_pot").learn("k1", "k2").stock(berry=1, meat=2).do(Action.COOK, Token.BERRY)
    assert (scene.pick(Token.MEAT).store, scene.me.stamina) == ({"meat": 1, "cooked_berry": 1, "cooked_meat": 1}, 7)


@pytest.mark.rule("D46")
def test_the_flute_sends_one_danger_a_day_under_the_pile():
    scene = expansion().give("bone_flute").draw("forage_sabertooth").pick()
    assert scene.me.hp == PLAIN
    cards = [scene.set(stamina=8, hp=8).do(Action.FORAGE).state.draw.card for _ in range(9)]
    assert cards.index(scene.card("forage_sabertooth")[1]) == 8


@pytest.mark.rule("D46")
@pytest.mark.parametrize(("roll", "damage"), [(0, 2), (1, 1), (2, 2)])
def test_the_skull_shield_softens_a_blow_on_a_one(roll, damage):
    scene = expansion("faye").die(roll).draw("gather_boar")
    assert (scene.me.hp, scene.me.max_hp) == (7 - damage, 8)


@pytest.mark.rule("D20", "D41", "D42")
def test_crafting_needs_its_tier_and_its_ingredients():
    scene = staged().stock(wood=1, rock=2, fiber=1)
    assert scene.subjects(Action.CRAFT) == [scene.item("club")]
    assert not scene.learn("c1").can(Action.CRAFT, scene.item("spear"))
    scene.learn("c2").craft("spear")
    assert (scene.gear(), scene.store, scene.me.stamina, scene.can(Action.CRAFT)) == (["spear"], {}, PLAIN - 3, False)


@pytest.mark.rule("D41", "D42")
def test_without_a_free_slot_the_new_or_the_old_item_goes_to_camp():
    def crafted(old):
        return staged().give(old).stock(wood=1).craft("club")

    assert (crafted("spear").skip().gear(), crafted("spear").skip().me.max_stamina) == (["spear"], PLAIN)
    scene = crafted("spear")
    assert (scene.pick(scene.item("spear")).gear(), scene.camp) == (["club"], ["spear"])
    assert staged("gronk").give("club").stock(wood=1).craft("club").camp == ["club"]


@pytest.mark.rule("D43")
def test_start_items_and_destroyed_ones_use_up_copies():
    scene = staged("nibna").learn("c1").stock(fiber=4, hide=2).craft("bag")
    assert not scene.can(Action.CRAFT)
    assert not scene.next_day("n8").can(Action.CRAFT)


@pytest.mark.rule("D44", "D57", "D89")
def test_items_change_hands_in_the_morning_and_the_club_weighs_on_its_new_holder():
    scene = staged().give("club").knock_out(1).nightfall()
    assert (scene.step, scene.seat) == (Step.EQUIP, 1)
    scene.skip().pick(scene.item("club"))
    assert (scene.gear(2), scene.tribe["stamina"].tolist()) == (["club"], [PLAIN, 0, PLAIN - 1, PLAIN])
    assert expansion().give("bandage").set(hp=9).next_day("n6").me.hp == 9


@pytest.mark.rule("D47", "D75")
def test_a_necklace_needs_jewelry_uses_up_its_gem_and_stays():
    scene = expansion().stock(fiber=2, yellow_gem=1, blue_gem=1).give("bag")
    assert not scene.can(Action.CRAFT)
    scene.learn("jewelry").craft("yellow_necklace")
    assert (scene.me.max_stamina, scene.state.limits[Token.YELLOW_GEM], scene.can(Action.CRAFT)) == (9, 0, False)
    scene.next_day("n34").craft("blue_necklace")
    assert (scene.gear(), scene.me.max_hp) == (["yellow_necklace", "blue_necklace"], 9)


@pytest.mark.rule("D47")
def test_the_purple_necklace_repeats_one_roll_a_day():
    scene = expansion().give("purple_necklace").die(0).do(Action.INVESTIGATE).die(2).pick(Effect.REROLL_OWN)
    assert scene.do(Action.INVESTIGATE).store == {"fkp": 4}


@pytest.mark.rule("D48", "D49")
def test_only_one_building_is_made():
    scene = staged().learn("c3").stock(fiber=6, rock=6, hide=4, bone=4).craft("shelter")
    assert (scene.store, scene.gear()) == ({"fiber": 3, "rock": 3, "hide": 2, "bone": 2}, [])
    assert not scene.can(Action.CRAFT, scene.item("knowledge_hut"))


@pytest.mark.rule("D49", "D81")
@pytest.mark.parametrize(("reading", "lost"), [("minus_one", 2), ("all", 0)])
def test_the_shelter_softens_the_morning(reading, lost):
    scene = staged(hindrance=True, changes=[f"shelter={reading}", "track=hard"]).give("shelter").afflict("diseased")
    assert scene.next_day("n10").hps[:2] == [PLAIN - lost - 1, PLAIN - lost]


@pytest.mark.rule("D49")
def test_the_other_buildings():
    scene = staged().give("knowledge_hut").do(Action.INVESTIGATE).do(Action.INVESTIGATE).skip().do(Action.INVESTIGATE)
    assert scene.store == {"fkp": 5}
    assert staged().give("cooking_hut").set(hp=1).stock(meat=2).do(Action.EAT, Token.MEAT).me.hp == 4
    assert staged().give("camp_walls").stock(rock=2).next_day("n4").store == {"rock": 2}
    assert expansion().give("stock_hut").stock(rock=2).do(Action.TRADE, Token.FKP).store == {"fkp": 1}
    scene = staged(hindrance=True).give("medical_hut").afflict("blind", "concussion", "nauseous").nightfall().pick(0)
    assert scene.pick(scene.hindrance("blind"), scene.hindrance("nauseous")).hindrances() == ["concussion"]


@pytest.mark.rule("D49")
def test_the_planning_hut_gives_the_tribe_two_choices_a_day():
    scene = staged(hindrance=True).give("planning_hut").draw("explore_herb_2")
    for _ in range(2):
        scene.draw("forage_beast", "forage_berry_1").pick().pick(scene.card("forage_berry_1")[1]).skip()
    assert (scene.store, scene.hps, scene.place("forage_beast")) == (
        {"herb": 2, "berry": 2},
        [PLAIN] * 4,
        Place.DISCARDS,
    )
    assert scene.draw("forage_beast").hps[2] == PLAIN - 1
