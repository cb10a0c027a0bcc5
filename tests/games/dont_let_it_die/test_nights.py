import pytest

from analyzer.testing import start
from sims.games.dont_let_it_die.constants import Action, Effect, Place, Step, Token
from tests.games.dont_let_it_die.staging import GAME, PLAIN, staged


def night(card, **tokens):
    return staged(hindrance=True).stock(**tokens).next_day(card)


def spent(scene, most=0):
    for seat in range(4):
        scene.set(seat, stamina=most if seat == 2 else 0)
    return scene


@pytest.mark.rule("D53", "D55")
def test_no_night_card_comes_twice_and_its_effect_lasts_one_day():
    assert [(start(GAME, f"hindrance={on}").state.nights == Place.PILE).sum() for on in ("off", "on")] == [27, 43]
    scene = staged().tonight("n23", "n22", "n6")
    scene.state.fire, seen = 8, []
    for _ in range(3):
        seen.append(scene.book.ids("nights")[scene.next_day().state.revealed])
        assert scene.can(Action.INVESTIGATE) == (seen[-1] != "n23")
    assert sorted(seen) == ["n22", "n23", "n6"]


@pytest.mark.rule("D54", "N1", "N2", "N3", "N4", "N5", "N28", "N30")
@pytest.mark.parametrize(
    ("card", "token"),
    [("n1", "fiber"), ("n2", "berry"), ("n3", "wood"), ("n4", "rock"), ("n5", "meat"), ("n28", "egg"), ("n30", "herb")],
)
def test_a_raid_takes_the_roll(card, token):
    scene = staged(hindrance=True).die(2).stock(**{token: 3}).next_day(card)
    assert (scene.store, scene.state.fire) == ({token: 1}, 2)


@pytest.mark.rule("D54", "N29")
def test_raids_take_cooked_food_first_and_gems_of_the_tribes_choice():
    assert staged().die(2).stock(meat=2, cooked_meat=1).next_day("n5").store == {"meat": 1}
    scene = staged(hindrance=True).stock(blue_gem=1, yellow_gem=1).nightfall("n29")
    assert scene.pick(Token.BLUE_GEM).store == {"yellow_gem": 1}


@pytest.mark.rule("D57", "N6", "N10", "N14", "N20", "N22", "N36")
@pytest.mark.parametrize(("card", "change"), [("n6", 0), ("n10", -2), ("n14", 1), ("n20", -2), ("n22", -1), ("n36", 0)])
def test_nights_that_change_hp(card, change):
    assert staged(hindrance=True).set(hp=4).next_day(card).me.hp == 4 + change


@pytest.mark.rule("D57")
def test_the_hard_track_takes_two_hp():
    assert staged(changes=["track=hard"]).next_day().hps == [PLAIN - 2] * 4


@pytest.mark.rule("N7")
@pytest.mark.parametrize(("roll", "lost"), [(0, 1), (1, 0)])
def test_lightning(roll, lost):
    assert night("n7").die(roll).draw("forage_berry_1").me.hp == PLAIN - 1 - lost


@pytest.mark.rule("N8")
def test_the_tribe_picks_the_tool_that_breaks():
    scene = staged().give("bag", "spear").give("hatchet", seat=1).nightfall("n8")
    assert scene.answers() == [scene.item("bag"), scene.item("hatchet")]
    assert scene.do(Action.PICK, scene.item("hatchet"), 1).state.retired[scene.item("hatchet")] == 1


@pytest.mark.rule("N9")
@pytest.mark.parametrize(("roll", "lost"), [(0, 2), (1, 1)])
def test_stampede(roll, lost):
    assert staged().die(roll).next_day("n9").hps == [PLAIN - lost] * 4


@pytest.mark.rule("N11", "D56", "D63")
def test_rain():
    def rained(fire, wood, stamina=0):
        scene = spent(staged(), stamina).stock(wood=wood)
        scene.state.fire = fire
        return scene.nightfall("n11").state.over, scene.state.fire, scene.state.store[Token.WOOD]

    assert rained(3, 0, stamina=1) == (False, 2, 0)
    assert rained(3, 2) == (False, 1, 2)
    assert rained(2, 2) == (False, 1, 1)
    assert rained(2, 0) == (True, 0, 0)
    assert rained(1, 2) == (True, 0, 2)
    assert rained(1, 2, stamina=1) == (True, 0, 2)


@pytest.mark.rule("N12", "N23", "N37", "N40", "N43")
@pytest.mark.parametrize(
    ("card", "barred"),
    [
        ("n12", {Action.HARVEST, Action.HUNT}),
        ("n23", {Action.INVESTIGATE}),
        ("n37", {Action.EXPLORE}),
        ("n40", {Action.CRAFT}),
        ("n43", {Action.TRADE}),
    ],
)
def test_nights_that_bar_actions(card, barred):
    scene = night(card, rock=3).give("bag", "spear")
    assert {action for action in Action if action <= Action.TRADE and not scene.can(action)} == barred


@pytest.mark.rule("N13")
def test_bad_food_stops_gains_of_stamina_but_not_the_refill():
    scene = spent(staged(hindrance=True)).stock(egg=2).next_day("n13").do(Action.INVESTIGATE)
    assert scene.do(Action.EAT, Token.EGG).me.stamina == PLAIN - 3


@pytest.mark.rule("N15")
def test_seasoning():
    assert night("n15", meat=2).set(hp=1).do(Action.EAT, Token.MEAT).me.hp == 3


@pytest.mark.rule("N16", "N20")
@pytest.mark.parametrize(("card", "less"), [("n16", 3), ("n20", 2)])
def test_nights_that_tire(card, less):
    scene = night(card)
    assert (scene.me.stamina, scene.me.max_stamina) == (PLAIN - less, PLAIN)


@pytest.mark.rule("N17")
def test_wind():
    assert not night("n17").do(Action.INVESTIGATE).can(Action.INVESTIGATE)


@pytest.mark.rule("N18")
def test_mushrooms_stop_only_abilities_that_cost_stamina():
    scene = staged("atouk", "kara", hindrance=True).learn("rest").next_day("n18")
    assert scene.subjects(Action.USE) == [Effect.REST, Effect.GIVE_STAMINA]


@pytest.mark.rule("N19", "N26")
def test_carcass_and_lessons():
    assert night("n19").store == {"meat": 2}
    assert staged().knock_out(2).next_day("n26").store == {"fkp": 4}


@pytest.mark.rule("N21")
def test_boars():
    assert (night("n21", berry=5, cooked_berry=2).store, night("n21", berry=1).me.hp) == (
        {"berry": 2, "cooked_berry": 2},
        7,
    )
    assert staged().give("club").stock(cooked_berry=1).next_day("n21").hps == [7, 5, 5, 5]


@pytest.mark.rule("N24")
def test_prowlers():
    assert (night("n24", meat=2).store, night("n24", meat=1).me.hp) == ({"meat": 1}, PLAIN - 1)
    assert night("n24", cooked_meat=1).hps == [PLAIN - 3] * 4


@pytest.mark.rule("N25")
def test_a_quake_destroys_a_weapon_and_a_tool_in_camp():
    scene = staged().give("spear", "club", "bone_club", "bag", "hatchet").next_day("n25")
    assert (scene.gear(), scene.camp in (["club"], ["bone_club"])) == (["spear", "bag"], True)


@pytest.mark.rule("N27")
def test_bad_water():
    assert night("n27").die(3).do(Action.INVESTIGATE).store == {"fkp": 2}


@pytest.mark.rule("N31", "D84")
def test_injuries_skip_those_who_are_down():
    assert staged(hindrance=True).knock_out(1).next_day("n31").tribe["physical"].tolist() == [1, 0, 1, 1]


@pytest.mark.rule("N32")
def test_nest():
    assert (night("n32").store, night("n32").next_day("n22").me.hp) == ({"egg": 3}, PLAIN - 2)
    assert night("n32").stock(egg=2).next_day("n22").me.hp == PLAIN - 3


@pytest.mark.rule("N33")
def test_a_meteor_needs_two_stamina_left():
    assert spent(staged(hindrance=True), 1).next_day("n33").store == {}
    scene = spent(staged(hindrance=True), 2).stock(blue_gem=1).nightfall("n33")
    assert scene.answers() == [Token.YELLOW_GEM, Token.PURPLE_GEM]
    assert scene.pick(Token.PURPLE_GEM).store == {"blue_gem": 1, "purple_gem": 1}


@pytest.mark.rule("N34")
def test_meltwater():
    scene = staged(hindrance=True).give("spear", "bag").nightfall("n34")
    assert (scene.step, scene.gear(), scene.camp) == (Step.TURN, [], ["spear", "bag"])


@pytest.mark.rule("N35")
def test_stories_show_three_cards_of_a_deck_used_today_and_keep_their_order():
    def next_three(card):
        scene = staged("grub", hindrance=True, changes=["cards.forage_hindrance.copies=0"]).draw("forage_nothing")
        known = (scene.next_day(card).state.piles["depths"] < 0).sum(axis=1).tolist()
        return known, [scene.do(Action.FORAGE).state.draw.card for _ in range(3)]

    assert next_three("n35") == ([3, 0, 0, 0, 0], next_three("n22")[1])


@pytest.mark.rule("N36")
def test_lie_in_sheds_a_hindrance_each():
    scene = staged(hindrance=True).afflict("diseased", "blind").afflict("nauseous", seat=2).nightfall("n36")
    assert (scene.pick(scene.hindrance("blind")).tribe["physical"].tolist(), scene.me.hp) == ([1, 0, 0, 0], PLAIN)


@pytest.mark.rule("N38")
def test_frost_keeps_the_best_berries_out_until_the_pile_runs_out():
    scene = staged("grub", hindrance=True, changes=["cards.forage_hindrance.copies=0"]).next_day("n38")
    cards = [scene.set(stamina=7).do(Action.FORAGE).state.draw.card for _ in range(15)]
    assert cards.index(scene.card("forage_berry_3")[1]) >= 7


@pytest.mark.rule("N39")
def test_mud():
    assert [night("n39").cost(action) for action in range(Action.CRAFT)] == [3, 3, 4, 4, 5, 3]


@pytest.mark.rule("N41")
def test_whirlwind():
    scene = staged(hindrance=True).draw("forage_nothing").draw("gather_nothing").next_day("n41")
    assert scene.place("forage_nothing") == scene.place("gather_nothing") == Place.PILE


@pytest.mark.rule("N42")
def test_a_predator_deals_the_higher_damage_without_combat():
    scene = staged(hindrance=True).give("bow_and_arrow").stack("hunt_beast", "hunt_bear").nightfall("n42").pick(0)
    assert (scene.me.hp, scene.me.physical, scene.store, scene.place("hunt_bear")) == (PLAIN - 4, 0, {}, Place.DISCARDS)
    assert staged(hindrance=True).stack("hunt_meat_1", "hunt_hide_1").next_day("n42").hps == [PLAIN - 1] * 4
