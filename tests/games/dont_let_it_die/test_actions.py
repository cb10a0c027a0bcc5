import pytest

from sims.core import parts_of
from sims.games.dont_let_it_die.constants import Action, Effect, Place, Status, Token
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED
from sims.games.dont_let_it_die.rules.turn import WITH_GEM
from tests.games.dont_let_it_die.staging import PLAIN, staged


@pytest.mark.rule("D10", "D16", "D17", "D18", "D19", "D22")
@pytest.mark.parametrize(
    ("card", "cost", "found"),
    [
        ("forage_fiber_2", 2, {"fiber": 2}),
        ("gather_rock_1", 2, {"rock": 1}),
        ("harvest_wood_4", 3, {"wood": 4}),
        ("hunt_meat_3", 3, {"meat": 3}),
        ("explore_egg_2", 4, {"egg": 2}),
    ],
)
def test_a_draw_costs_stamina_and_gives_its_card(card, cost, found):
    scene = staged(hindrance=True).give("hide_armor", "spear").draw(card)
    assert (scene.me.stamina, scene.store, scene.place(card)) == (PLAIN - cost, found, Place.DISCARDS)
    assert not scene.set(stamina=cost - 1).can(scene.card(card)[0])


@pytest.mark.rule("D10", "D22")
def test_stamina_does_not_carry_over_and_the_base_game_has_no_explore():
    scene = staged().do(Action.INVESTIGATE).next_day()
    assert (scene.tribe["stamina"].tolist(), scene.can(Action.EXPLORE)) == ([PLAIN] * 4, False)


@pytest.mark.rule("D11")
def test_adding_wood_is_free():
    scene = staged().stock(wood=1).do(Action.ADD_WOOD)
    assert (scene.state.fire, scene.store, scene.me.stamina, scene.can(Action.ADD_WOOD)) == (4, {}, PLAIN, False)


@pytest.mark.rule("D12", "D51")
def test_a_discovery_needs_all_its_prerequisites_and_its_whole_cost():
    scene = staged().learn("r2").stock(fkp=15)
    fire_starter = scene.book.index("discoveries", "fs")
    assert not scene.can(Action.UNLOCK, fire_starter)
    assert not scene.learn("h1").stock(fkp=14).can(Action.UNLOCK, fire_starter)
    scene.unlock("w1")
    assert (scene.store, scene.me.stamina, scene.tribe["max_stamina"].tolist()) == ({"fkp": 11}, PLAIN, [PLAIN + 1] * 4)


@pytest.mark.rule("D13", "D24")
@pytest.mark.parametrize(
    ("food", "portion", "hp", "stamina"),
    [
        ("berry", 3, 1, 0),
        ("meat", 2, 1, 0),
        ("cooked_berry", 2, 2, 0),
        ("cooked_meat", 1, 2, 0),
        ("egg", 2, 1, 1),
        ("cooked_egg", 2, 3, 1),
    ],
)
def test_a_whole_portion_heals(food, portion, hp, stamina):
    scene = staged(hindrance=True).set(hp=1, stamina=0)
    assert not scene.stock(**{food: portion - 1}).can(Action.EAT)
    scene.stock(**{food: portion}).do(Action.EAT, Token[food.upper()])
    assert (scene.me.hp, scene.me.stamina, scene.store) == (1 + hp, stamina, {})
    assert scene.set(hp=PLAIN).stock(**{food: portion}).do(Action.EAT, Token[food.upper()]).me.hp == PLAIN


@pytest.mark.rule("D25")
def test_food_bonuses_come_before_doubling_and_seasoning_and_parasites_after():
    scene = staged("kara", changes=["tree=easy", "characters.kara.hp=10"], hindrance=True).next_day("n15")
    scene.learn("sp").give("cooking_hut").afflict("parasites").set(hp=1).stock(meat=2).do(Action.EAT, Token.MEAT)
    assert scene.me.hp == 1 + (1 + 1 + 2) * 2 + 1 - 1


@pytest.mark.rule("D26", "D81")
def test_the_evening_step_allows_only_eating_wood_and_discoveries():
    scene = staged(changes=["evening_step=on"]).stock(meat=2, wood=1, fkp=3).skip().skip().skip().skip()
    verbs = {parts_of(action)[0] for action in scene.match.legal_actions()}
    assert (scene.state.day, scene.seat, verbs) == (1, 0, {Action.EAT, Action.ADD_WOOD, Action.UNLOCK, Action.PASS})
    assert staged().skip().skip().skip().skip().state.day == 2


@pytest.mark.rule("D14", "D27")
def test_cooking_needs_its_discovery():
    scene = staged(hindrance=True).stock(berry=2, meat=1, egg=1)
    assert scene.subjects(Action.COOK) == []
    assert scene.learn("k1").subjects(Action.COOK) == [Token.BERRY]
    assert scene.learn("k2").subjects(Action.COOK) == [Token.BERRY, Token.MEAT, Token.EGG]
    scene.do(Action.COOK, Token.BERRY)
    assert (scene.store, scene.me.stamina) == ({"berry": 1, "meat": 1, "egg": 1, "cooked_berry": 1}, PLAIN - 1)


@pytest.mark.rule("D15", "D28")
def test_any_three_tokens_buy_one():
    scene = staged().stock(rock=2, fkp=2, cooked_meat=1).do(Action.TRADE, Token.WOOD)
    assert scene.answers() == [Token.ROCK, Token.FKP]
    scene.pick(Token.ROCK, Token.FKP, Token.FKP)
    assert (scene.store, scene.me.stamina) == ({"wood": 1, "rock": 1, "cooked_meat": 1}, PLAIN - 1)
    assert not scene.can(Action.TRADE)
    wanted = {Token(token).label for token in staged(hindrance=True).stock(rock=3).subjects(Action.TRADE)}
    assert wanted == {"wood", "rock", "fiber", "hide", "bone", "herb", "berry", "meat", "egg", "fkp"}
    assert not staged(hindrance=True).stock(stew=3).can(Action.TRADE)


@pytest.mark.rule("D28", "D81")
def test_the_readings_of_trade():
    assert not staged(changes=["trade_fkp=off"]).stock(fkp=3).can(Action.TRADE)
    assert not staged(changes=["trade_fkp=off"]).stock(rock=3).can(Action.TRADE, Token.FKP)
    scene = staged(changes=["trade_cooked=give_only"]).stock(cooked_meat=3)
    assert (scene.can(Action.TRADE, Token.WOOD), scene.can(Action.TRADE, Token.COOKED_BERRY)) == (True, False)


@pytest.mark.rule("D29")
def test_a_gem_buys_two_tokens():
    scene = staged(hindrance=True).stock(blue_gem=1).do(Action.TRADE, Token.BLUE_GEM, WITH_GEM)
    assert scene.pick(Token.WOOD, Token.FKP).store == {"wood": 1, "fkp": 1}


@pytest.mark.rule("D87")
def test_a_trade_gives_before_it_receives_and_discounts_do_not_stack():
    assert staged().stock(rock=8).do(Action.TRADE, Token.ROCK).store == {"rock": 6}
    scene = staged(hindrance=True).learn("haggle").give("stock_hut").stock(rock=3).do(Action.TRADE, Token.WOOD)
    assert scene.store == {"wood": 1, "rock": 1}
    assert staged(hindrance=True).stock(berry=8).learn("berry_farming").store == {"berry": 7}


@pytest.mark.rule("D23")
def test_harvest_and_hunt_need_ones_own_tool_and_weapon():
    scene = staged(hindrance=True).give("bag", "club", seat=1)
    assert (scene.can(Action.HARVEST), scene.can(Action.HUNT)) == (False, False)
    assert scene.give("hide_armor").can(Action.HARVEST)
    assert scene.give("club").can(Action.HUNT)
    for tool in ("bandage", "mortar_and_pestle"):
        assert not staged(hindrance=True).give(tool).can(Action.HARVEST)


@pytest.mark.rule("D32")
def test_card_bonuses_stack_but_never_add_to_a_kill():
    assert staged().learn("f1").give("bag").draw("forage_berry_1").store == {"berry": 3}
    assert staged().learn("h1").give("spear", "carving_knife").draw("hunt_boar").store == {"meat": 2}
    assert staged().learn("f1").draw("forage_nothing").store == {}
    assert staged(hindrance=True).draw("gather_hindrance").me.physical == 1


@pytest.mark.rule("D52", "D75")
@pytest.mark.parametrize(
    ("discovery", "card"),
    [
        ("f1", "forage_berry_2"),
        ("f2", "forage_fiber_2"),
        ("r1", "gather_rock_2"),
        ("r2", "gather_wood_2"),
        ("h1", "hunt_meat_2"),
        ("bone_efficiency", "hunt_bone_2"),
        ("hide_efficiency", "hunt_hide_2"),
        ("dino_egg_efficiency", "explore_egg_2"),
        ("medicinal_herb_efficiency", "explore_herb_2"),
    ],
)
def test_a_discovery_adds_one_to_its_cards(discovery, card):
    assert staged(hindrance=True).give("spear").learn(discovery).draw(card).store == {card.split("_")[1]: 3}


@pytest.mark.rule("D52")
def test_relaxation_raises_maximum_hp_and_then_heals():
    scene = staged("grub").set(1, hp=3).learn("rx")
    assert (scene.hps, scene.me.max_hp) == ([6, 5, 10, 10], 6)


@pytest.mark.rule("D59")
def test_a_revived_character_waits_unharmed_until_morning():
    scene = staged("tara").knock_out(1)
    assert not scene.stock(cooked_meat=2).can(Action.REVIVE)
    scene.stock(cooked_meat=3).do(Action.REVIVE, 1)
    assert (scene.store, scene.me.stamina, scene.hps[1]) == ({}, 5, 3)
    assert scene.use(Effect.HEAL_ANYONE, 1).skip().seat == 2
    scene.nightfall("n20")
    assert (scene.seat, scene.hps[1], scene.hps[2]) == (1, 4, PLAIN - 2)


@pytest.mark.rule("D60")
def test_a_fall_ends_the_turn_and_keeps_the_items():
    scene = staged().give("bag").set(hp=2).draw("forage_sabertooth")
    assert (scene.me.status, scene.me.stamina, scene.seat, scene.gear()) == (Status.DOWN, 0, 1, ["bag"])
    assert (scene.next_day("n14").me.hp, scene.me.stamina) == (0, 0)


@pytest.mark.rule("D61", "D88")
def test_abilities_are_off_until_their_owner_stands_again():
    scene = staged("thunk", "nanuk").knock_out(1).draw("hunt_beast")
    assert "fkp" not in scene.store
    assert "fkp" not in scene.stock(cooked_meat=3).do(Action.REVIVE, 1).draw("hunt_sabertooth").store
    assert scene.next_day().draw("hunt_beast").store["fkp"] == 1


@pytest.mark.rule("D76")
def test_investigate_modifiers_come_in_order():
    scene = staged(hindrance=True).next_day("n27").learn("focus", "flint").give("knowledge_hut").afflict("concussion")
    scene.stock(rock=1).die(3).do(Action.INVESTIGATE, 0, FOCUSED).pick()
    assert scene.store == {"fkp": (3 - 1) * 2 + (3 - 1 - 1) - 1 + 1}
    assert staged(hindrance=True).give("knowledge_hut").afflict("dumb").die(0).do(Action.INVESTIGATE).store == {
        "fkp": 1
    }


@pytest.mark.rule("D85")
def test_stamina_costs_come_in_order():
    scene = staged("ayla", hindrance=True).next_day("n39").give("bone_claws").afflict("depressed")
    assert [scene.cost(action) for action in (Action.HUNT, Action.EXPLORE, Action.EAT)] == [2 + 1 + 1, 4 + 1 - 2 + 1, 0]
    assert staged("nirv", hindrance=True).next_day("n39").afflict("depressed").cost(Action.GATHER) == 0
    scene = staged("nibna", hindrance=True).afflict("berserk").set(hp=2).use(Effect.SHARE_HP)
    assert scene.hps == [0, PLAIN, PLAIN, PLAIN]


@pytest.mark.rule("D86")
def test_a_card_in_hand_misses_the_reshuffle_and_an_empty_deck_is_closed():
    scene = staged().give("planning_hut")
    scene.state.piles[Action.FORAGE].places[:] = Place.DISCARDS
    scene.draw("forage_berry_1").pick()
    assert (len(set(scene.answers())), scene.place("forage_berry_1")) == (2, Place.HAND)
    scene = staged()
    scene.state.piles[Action.FORAGE].places[:] = Place.GONE
    assert not scene.can(Action.FORAGE)
