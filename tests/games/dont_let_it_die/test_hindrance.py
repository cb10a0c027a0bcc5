import pytest

from sims.games.dont_let_it_die.constants import Action, Effect, Place, Step, Token
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED
from sims.games.dont_let_it_die.rules.food import FOR_A_CURE
from tests.games.dont_let_it_die.staging import PLAIN, staged

THREE = ("blind", "concussion", "nauseous")


def having(*hindrances):
    return staged(hindrance=True).afflict(*hindrances)


def knowing(*tiles, changes=()):
    return staged(hindrance=True, changes=changes).learn(*tiles)


@pytest.mark.rule("D66")
def test_any_combat_damage_brings_a_hindrance():
    assert having().give("sharp_stick").draw("forage_beast").me.physical == 1
    assert having().give("spear").draw("forage_beast").me.physical == 0
    assert having().give("hide_armor").draw("forage_beast").pick(0).me.physical == 0


@pytest.mark.rule("D67", "D81")
def test_a_fourth_hindrance_is_mental_and_clears_the_others():
    me = having(*THREE).draw("forage_hindrance").me
    assert (me.physical, me.mental) == (0, 1)
    assert having(*THREE, "dumb").draw("forage_hindrance").hindrances() == [*THREE, "dumb"]
    scene = staged(hindrance=True, changes=["full_hindrance=clear"]).afflict(*THREE, "dumb")
    assert scene.draw("forage_hindrance").hindrances() == ["dumb"]


@pytest.mark.rule("D68")
def test_discarded_hindrances_come_back_and_an_empty_deck_gives_none():
    scene = having("blind")
    scene.state.hindrances[scene.state.hindrances == Place.PILE] = Place.GONE
    assert scene.draw("forage_hindrance").hindrances() == ["blind"]
    assert scene.stock(herb=1).do(Action.USE_HERB, Token.HERB).draw("forage_hindrance").hindrances() == ["blind"]
    assert not having("dumb").stock(herb=1).can(Action.USE_HERB)


@pytest.mark.rule("D69")
def test_a_herb_or_a_meal_sheds_a_hindrance():
    scene = having(*THREE).set(hp=1).stock(herb=1, meat=2).do(Action.USE_HERB, Token.HERB)
    scene.pick(scene.hindrance("blind")).do(Action.EAT, Token.MEAT, FOR_A_CURE).pick(scene.hindrance("nauseous"))
    assert (scene.hindrances(), scene.me.hp, scene.me.stamina, scene.store) == (["concussion"], 1, PLAIN - 1, {})


@pytest.mark.rule("D70")
@pytest.mark.parametrize(
    ("hindrance", "weapon", "kept"),
    [
        ("bad_back", "spear", ["spear"]),
        ("blind", "spear", ["bag"]),
        ("blind", "club", ["club", "bag"]),
        ("broken_arm", "club", ["bag"]),
    ],
)
def test_hindrances_that_send_items_to_camp(hindrance, weapon, kept):
    scene = having().give(weapon, "bag").afflict(hindrance)
    assert (scene.gear(), len(scene.camp)) == (kept, 2 - len(kept))


PHYSICAL = {
    "broken_leg": lambda scene: not any(scene.give("bag", "spear").can(deck) for deck in range(5)),
    "concussion": lambda scene: scene.die(3).do(Action.INVESTIGATE).store == {"fkp": 2},
    "deep_wound": lambda scene: scene.me.max_hp == scene.me.hp == PLAIN - 1,
    "dehydrated": lambda scene: scene.give("sharp_stick").draw("forage_beast").state.draw.damage == 2,
    "diseased": lambda scene: scene.next_day().me.hp == PLAIN - 2,
    "exhausted": lambda scene: scene.next_day().me.stamina == PLAIN - 2,
    "malnourished": lambda scene: scene.give("spear").draw("hunt_beast").draw("hunt_boar").store == {"meat": 1},
    "nauseous": lambda scene: not scene.stock(meat=4).do(Action.EAT, Token.MEAT).can(Action.EAT),
    "parasites": lambda scene: scene.set(hp=3).next_day("n14").me.hp == 3,
    "sick": lambda scene: scene.afflict("blind").stock(meat=2).subjects(Action.EAT) == [Token.MEAT],
    "sun_burnt": lambda scene: not scene.can(Action.INVESTIGATE),
    "swollen_eyes": lambda scene: scene.draw("gather_wood_2").store == {"wood": 1},
    "twisted_ankle": lambda scene: scene.me.max_stamina == scene.me.stamina == PLAIN - 1,
}
MENTAL = {
    "anti_social": lambda scene: scene.give("spear").nightfall().gear() == ["spear"],
    "cowardly": lambda scene: scene.give("bow_and_arrow").draw("hunt_mammoth").me.hp == PLAIN - 1,
    "depressed": lambda scene: scene.cost(Action.TRADE) == 2,
    "dumb": lambda scene: (scene.do(Action.INVESTIGATE).me.stamina, scene.store) == (PLAIN - 4, {}),
    "forgetful": lambda scene: (scene.die(0).draw("gather_wood_2").me.stamina, scene.store) == (PLAIN - 2, {}),
    "obsessive": lambda scene: scene.set(hp=5).skip().me.hp == 4,
}


@pytest.mark.rule("D70", "D71")
@pytest.mark.parametrize("hindrance", PHYSICAL | MENTAL)
def test_a_hindrance_has_its_effect(hindrance):
    shows = (PHYSICAL | MENTAL)[hindrance]
    assert (shows(having(hindrance)), shows(having())) == (True, False)


@pytest.mark.rule("D70")
def test_only_a_herb_cures_the_sick():
    scene = staged("oof", hindrance=True).afflict("sick")
    assert (scene.can(Action.USE), scene.next_day("n36").hindrances()) == (False, ["sick"])
    assert scene.stock(herb=1).do(Action.USE_HERB, Token.HERB).hindrances() == []


@pytest.mark.rule("D71")
def test_the_anti_social_are_not_healed_by_others():
    assert (
        staged("tara", hindrance=True).afflict("anti_social", seat=1).set(1, hp=1).use(Effect.HEAL_ANYONE, 1).hps[1]
        == 1
    )


@pytest.mark.rule("D71")
def test_the_berserk_hurt_another():
    scene = having("berserk").draw("forage_sabertooth")
    assert (scene.answers(), scene.pick(2).hps[1:]) == ([1, 2, 3], [PLAIN, PLAIN - 1, PLAIN])


@pytest.mark.rule("D71", "D88")
def test_the_paranoid_eat_at_once_on_anybodys_turn():
    scene = having().afflict("paranoid", seat=2).set(2, hp=1).draw("forage_berry_3")
    assert (scene.seat, scene.may_pass()) == (2, False)
    assert (scene.do(Action.EAT, Token.BERRY).hps[2], scene.seat) == (2, 0)


@pytest.mark.rule("D70", "D71")
def test_where_hindrances_stop():
    assert having("dehydrated").give("spear").draw("hunt_beast").me.hp == PLAIN
    assert having("forgetful").die(0).draw("explore_herb_2").store == {"herb": 2}
    assert having("forgetful").die(1).draw("gather_wood_2").store == {"wood": 2}
    assert having("obsessive").set(hp=6).skip().me.hp == 6
    assert having("swollen_eyes").give("spear").draw("hunt_boar").store == {"meat": 2}
    assert having().afflict("paranoid", seat=2).draw("forage_berry_3").seat == 0


@pytest.mark.rule("D66", "D71")
def test_the_cowardly_cannot_defend_themselves_and_gain_nothing():
    scene = having("cowardly").give("spear", "hide_armor").draw("hunt_boar")
    assert (scene.step, scene.me.hp, scene.me.physical, scene.store) == (Step.TURN, PLAIN - 1, 0, {})


@pytest.mark.rule("D44", "D71")
def test_the_anti_social_are_given_no_items():
    scene, offered = having("anti_social").give("spear", seat=1).nightfall(), []
    while scene.step == Step.EQUIP:
        offered.append(scene.seat)
        scene.skip()
    assert offered == [1, 2, 3]


TILES = {
    "berry_farming": lambda scene: (scene.next_day().store, scene.state.limits[Token.BERRY]) == ({"berry": 1}, 7),
    "charcoal_writing": lambda scene: scene.stock(fkp=3).unlock("w1").store == {"fkp": 1},
    "clarity": lambda scene: scene.afflict("dumb", *THREE).draw("forage_hindrance").me.physical == 4,
    "fire_stoking": lambda scene: scene.stock(wood=2).do(Action.ADD_WOOD).do(Action.ADD_WOOD).store == {"fkp": 2},
    "first_aid": lambda scene: scene.knock_out(1).stock(cooked_meat=3).do(Action.REVIVE, 1).store == {"cooked_meat": 2},
    "haggle": lambda scene: (
        scene.stock(rock=6).do(Action.TRADE, Token.ROCK).do(Action.TRADE, Token.ROCK).store == {"rock": 3}
    ),
    "hot_rock_sauna": lambda scene: (scene.me.max_hp, scene.me.hp, scene.me.max_stamina) == (10, PLAIN, PLAIN - 1),
    "hot_rock_walking": lambda scene: (scene.me.max_hp, scene.me.max_stamina) == (PLAIN - 1, PLAIN + 2),
    "planning": lambda scene: scene.do(Action.INVESTIGATE).skip().skip().store == {"fkp": 2},
    "resourceful": lambda scene: scene.draw("forage_nothing").me.stamina == PLAIN - 1,
    "revenge": lambda scene: scene.give("camp_walls").die(2).next_day("n4").store == {"rock": 2},
    "tempering": lambda scene: scene.give("spear").draw("hunt_mammoth").store == {"meat": 3},
    "torches": lambda scene: scene.give("sharp_stick").draw("hunt_bear").state.draw.damage == 2,
    "tracking": lambda scene: scene.give("spear").draw("hunt_beast").store == {"meat": 2},
    "trade_routes": lambda scene: scene.cost(Action.TRADE) == 0,
}


@pytest.mark.rule("D75")
@pytest.mark.parametrize("tile", TILES)
def test_a_tile_has_its_effect(tile):
    assert (TILES[tile](knowing(tile)), TILES[tile](knowing())) == (True, False)


@pytest.mark.rule("D68", "D75")
def test_clarity_removes_mental_hindrances_and_keeps_new_ones_off():
    scene = having("dumb", *THREE, "parasites").learn("clarity")
    assert scene.hindrances() == scene.draw("forage_hindrance").hindrances() == [*THREE, "parasites"]


@pytest.mark.rule("D75")
def test_where_tiles_stop():
    assert knowing("planning").do(Action.INVESTIGATE).draw("forage_nothing").skip().store == {"fkp": 1}
    assert knowing("torches").give("sharp_stick").draw("forage_beast").me.hp == PLAIN - 1
    assert knowing("tempering").draw("forage_beast").store == {}
    assert knowing("charcoal_writing", "r2", "h1").stock(fkp=14).unlock("fs").state.won


@pytest.mark.rule("D75", "D85")
def test_fire_watch_is_paid_so_it_does_not_set_off_berserk():
    scene = knowing("fire_watch").afflict("berserk").nightfall("n6").pick()
    assert (scene.step, scene.state.day, scene.hps) == (Step.TURN, 2, [PLAIN - 1] * 4)


@pytest.mark.rule("D75", "D87")
def test_controlled_burn():
    scene = knowing("controlled_burn").stock(fkp=4).use(Effect.CONTROLLED_BURN)
    assert (scene.store, scene.state.limits[Token.FIBER], scene.can(Action.USE)) == (
        {"cooked_meat": 3, "fkp": 2},
        7,
        False,
    )
    assert scene.skip().can(Action.USE)
    scene.state.limits[Token.FIBER] = 0
    assert not scene.can(Action.USE)


@pytest.mark.rule("D75", "D81")
@pytest.mark.parametrize(("reading", "again"), [("per_character", True), ("per_tribe", False)])
def test_focus_doubles_one_roll_a_day(reading, again):
    scene = knowing("focus", changes=[f"tile_daily_limit={reading}"]).die(3).do(Action.INVESTIGATE, 0, FOCUSED)
    assert (scene.store, len(scene.subjects(Action.INVESTIGATE))) == ({"fkp": 6}, 1)
    assert len(scene.skip().subjects(Action.INVESTIGATE)) == 1 + again


@pytest.mark.rule("D75")
def test_flint_adds_a_second_roll_less_one():
    scene = knowing("flint").stock(rock=2).do(Action.INVESTIGATE).die(3).pick()
    assert scene.do(Action.INVESTIGATE).store == {"rock": 1, "fkp": 1 + 2 + 3}


@pytest.mark.rule("D75")
def test_cooperation_picks_the_first_player():
    scene = knowing("cooperation").nightfall()
    assert (scene.answers(), scene.pick(3).seat) == ([1, 2, 3], 3)


@pytest.mark.rule("D75", "D87")
def test_fire_watch_and_tinder_spare_wood():
    scene = knowing("fire_watch").nightfall().pick()
    assert (scene.state.fire, scene.hps) == (3, [PLAIN - 2] * 4)
    scene = knowing("tinder").nightfall().pick()
    assert (scene.state.fire, scene.state.limits[Token.FIBER]) == (3, 7)
    assert scene.nightfall().skip().state.fire == 2


@pytest.mark.rule("D75")
def test_map_making_returns_one_discard():
    scene = knowing("map_making").draw("gather_wood_2").draw("gather_nothing").use(Effect.RETURN_CARD, Action.GATHER)
    scene.pick(scene.card("gather_wood_2")[1])
    assert (scene.place("gather_wood_2"), scene.place("gather_nothing"), scene.me.stamina) == (
        Place.PILE,
        Place.DISCARDS,
        2,
    )


@pytest.mark.rule("D75")
def test_meditation_heals_fully():
    assert having().set(hp=1).knock_out(1).learn("meditation").hps == [PLAIN, 0, PLAIN, PLAIN]


@pytest.mark.rule("D75")
def test_recycling_recovers_two_ingredients():
    scene = knowing("recycling").give("spear")
    scene.use(Effect.RECYCLE, scene.item("spear")).pick(Token.WOOD)
    assert scene.answers() == [Token.ROCK, Token.FIBER]
    assert (scene.pick(Token.ROCK).store, scene.gear(), scene.state.supply[scene.item("spear")]) == (
        {"wood": 1, "rock": 1},
        [],
        1,
    )


@pytest.mark.rule("D75")
def test_rest():
    scene = knowing("rest").afflict("blind").set(hp=1).use(Effect.REST)
    assert (scene.me.hp, scene.me.stamina, scene.hindrances(), scene.can(Action.USE)) == (2, 4, [], False)


@pytest.mark.rule("D75", "D76")
def test_smoke_cover_takes_the_lower_of_two_rolls():
    def left(seed, *tiles):
        scene = staged(hindrance=True, seed=seed).learn(*tiles).stock(rock=5)
        scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
        return scene.nightfall("n4").store["rock"]

    saved = [left(seed, "smoke_cover") - left(seed) for seed in range(6)]
    assert min(saved) == 0 < max(saved)


@pytest.mark.rule("D75")
def test_smoked_food_passes_on_what_is_left():
    scene = knowing("smoked_food").set(hp=7).set(3, hp=1).stock(cooked_meat=1).do(Action.EAT, Token.COOKED_MEAT)
    assert scene.pick(3).hps == [PLAIN, PLAIN, PLAIN, 2]
