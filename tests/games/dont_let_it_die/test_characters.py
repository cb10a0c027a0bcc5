import pytest

from sims.games.dont_let_it_die.constants import Action, Effect, Place, Token
from sims.games.dont_let_it_die.rules.abilities import FROM_HAND
from sims.games.dont_let_it_die.rules.turn import WITH_BERRIES
from tests.games.dont_let_it_die.staging import PLAIN, staged

pytestmark = pytest.mark.rule("D50")


@pytest.mark.parametrize(
    ("name", "barred"),
    [
        ("atouk", {Action.FORAGE, Action.HUNT}),
        ("grub", {Action.HUNT}),
        ("mabe", {Action.INVESTIGATE}),
        ("thunk", {Action.FORAGE, Action.GATHER}),
        ("ayla", set()),
    ],
)
def test_some_actions_are_barred(name, barred):
    scene = staged(name).give("spear")
    assert {a for a in (Action.FORAGE, Action.GATHER, Action.HUNT, Action.INVESTIGATE) if not scene.can(a)} == barred


def test_ajax():
    scene = staged("ajax").give("bag", "hatchet").set(hp=3).use(Effect.HEAL_SELF)
    assert (scene.gear(), scene.me.hp, scene.me.stamina, scene.can(Action.USE)) == (["bag", "hatchet"], 5, 3, False)
    assert (scene.draw("forage_beast").store, scene.me.hp) == ({"meat": 1}, 5)
    assert scene.next_day().can(Action.USE, Effect.HEAL_SELF)


def test_atouk():
    scene = staged("atouk").use(Effect.MAKE_WOOD)
    assert (scene.store, scene.me.stamina, scene.can(Action.USE)) == ({"wood": 1}, 4, False)
    scene.learn("c1", "c2")
    assert not scene.can(Action.CRAFT, scene.item("sharp_stick"))
    assert scene.stock(fiber=1).craft("spear").store == {}
    scene = staged("atouk").learn("c1").stock(fiber=2, hide=1).craft("bag")
    assert (scene.may_pass(), scene.pick(Token.HIDE).store) == (True, {"hide": 1})


def test_ayla():
    scene = staged("ayla").give("sharp_stick").stock(berry=1).set(hp=1).use(Effect.BERRY_TO_FIBER)
    scene.draw("hunt_beast").pick()
    assert (scene.me.hp, scene.me.stamina, scene.store) == (2, 2, {"fiber": 1, "meat": 1})
    assert scene.draw("hunt_beast").me.hp == 1


def test_cron():
    scene = staged("cron").draw("gather_wood_2").use(Effect.RESHUFFLE, Action.GATHER)
    assert (scene.place("gather_wood_2"), scene.me.stamina) == (Place.PILE, 2)
    assert scene.skip().give("spear", seat=1).draw("hunt_beast").tribe[1].stamina == PLAIN - 3 + 1


@pytest.mark.rule("D88")
def test_dub():
    scene = staged("dub").stock(bone=3, fkp=1).unlock("w1")
    assert scene.answers() == [2, 3]
    assert scene.pick(2).do(Action.INVESTIGATE).store == {"bone": 1, "berry": 1, "fkp": 1}
    scene = staged("dub", "nirv").set(hp=3).stock(bone=2, rock=2).nightfall("n4").tonight("n26").pick()
    assert (scene.state.day, scene.store, scene.me.hp) == (2, {"rock": 2, "bone": 1, "fkp": 4}, 2)
    assert staged("dub").next_day("n27").do(Action.INVESTIGATE).store == {"berry": 1}
    assert staged("dub").next_day("n4").store == {}


def test_gronk():
    scene = staged("gronk").give("spear").draw("hunt_beast")
    assert scene.me.stamina == 4 - 3 + 2
    scene.set(stamina=0).use(Effect.HP_TO_STAMINA)
    assert (scene.me.hp, scene.me.stamina, scene.can(Action.USE)) == (5, 2, False)


def test_grub():
    scene = staged("grub").give("spear").draw("gather_boar").draw("gather_wood_1")
    assert (scene.me.hp, scene.store) == (4, {"wood": 1, "fiber": 2})


def test_kara():
    scene = staged("kara").set(hp=1).stock(meat=2).do(Action.EAT, Token.MEAT)
    assert (scene.me.hp, scene.can(Action.USE)) == (3, False)
    scene.skip().die(3).do(Action.INVESTIGATE).die(1).pick(Effect.REROLL_INVESTIGATE).do(Action.INVESTIGATE)
    scene.use(Effect.GIVE_STAMINA, 0)
    assert (scene.store, scene.tribe[1].stamina, scene.can(Action.USE)) == ({"fkp": 2}, 4, False)


@pytest.mark.parametrize(("per_day", "repeats"), [(1, 1), (3, 3), (0, 2)])
def test_a_roll_is_repeated_up_to_the_daily_limit_or_twice_without_one(per_day, repeats):
    scene = staged("kara", changes=[f"abilities.kara_reroll.per_day={per_day}"]).do(Action.INVESTIGATE)
    for _ in range(repeats):
        scene.pick(Effect.REROLL_INVESTIGATE)
    assert (scene.answers(), scene.store) == ([], {"fkp": 1})


def test_mabe():
    assert not staged("mabe").can(Action.USE)
    scene = staged("mabe").stock(cooked_meat=1).use(Effect.COPY_TOKEN, Token.COOKED_MEAT)
    assert (scene.store, scene.me.stamina) == ({"cooked_meat": 2}, 2)
    assert (scene.set(hp=2).die(0).use(Effect.GAMBLE).me.stamina, scene.can(Action.USE, Effect.GAMBLE)) == (4, False)
    assert staged("mabe").set(hp=1).die(3).use(Effect.GAMBLE).store == {"fkp": 1}


def test_nanuk():
    scene = staged("nanuk").set(hp=1).stock(berry=3, cooked_meat=1)
    assert scene.subjects(Action.EAT) == [Token.COOKED_MEAT]
    assert scene.do(Action.EAT, Token.COOKED_MEAT).me.hp == 5
    assert staged("nanuk").give("spear").draw("hunt_boar").pick(Token.BONE).store == {"bone": 2, "fkp": 1}
    assert staged("thunk", "nanuk").draw("hunt_beast").store == {"meat": 2, "fkp": 1}


def test_nibna():
    scene = staged("nibna").stock(meat=6)
    assert [scene.set(hp=hp).do(Action.EAT, Token.MEAT).me.hp for hp in (2, 1, 1)] == [3, 3, 2]
    scene.set(hp=7).set(1, hp=1).use(Effect.SHARE_HP).use(Effect.SHARE_HP)
    assert (scene.hps, scene.me.stamina) == ([3, 3, PLAIN, PLAIN], 6)


def test_nirv():
    scene = staged("nirv", "thunk").set(hp=2).draw("gather_nothing")
    assert (scene.me.stamina, scene.cost(Action.GATHER)) == (3, 2)
    assert scene.skip().draw("hunt_beast").me.hp == 3
    assert scene.next_day("n1").hps[:2] == [3, 5]


def test_river():
    scene = staged("river").stock(berry=3, cooked_meat=1).do(Action.INVESTIGATE)
    assert (scene.subjects(Action.EAT), scene.me.stamina, scene.cost(Action.INVESTIGATE)) == ([Token.BERRY], 4, 3)
    assert scene.draw("forage_nothing").store["fkp"] == 3


def test_tara():
    scene = staged("tara").draw("forage_nothing").set(1, hp=1).use(Effect.HEAL_ANYONE, 1)
    assert (scene.store, scene.hps[1], scene.me.stamina) == ({"berry": 1}, 2, 1)
    assert [scene.set(hp=hp).stock(berry=3).do(Action.EAT, Token.BERRY).me.stamina for hp in (6, 1, 1)] == [1, 3, 3]


def test_thunk():
    assert staged("thunk").draw("hunt_mammoth").draw("hunt_hide_1").store == {"hide": 1, "meat": 2}


def test_vog():
    scene = staged("vog").next_day("n10")
    assert (scene.me.hp, scene.cost(Action.EAT), scene.set(stamina=0).stock(meat=2).can(Action.EAT)) == (10, 1, False)
    assert staged("zeebo", "vog").draw("gather_boar").pick(1).hps[:2] == [4, 8]


def test_zeebo():
    scene = staged("zeebo").give("bag").learn("f1").set(hp=1).draw("forage_berry_2").pick()
    assert (scene.gear(), scene.me.hp, scene.me.stamina, scene.store) == ([], 2, 1, {"berry": 5})


@pytest.mark.rule("D88")
def test_faye():
    scene = staged("faye", hindrance=True).afflict("blind", seat=1).set(hp=1).stock(herb=1)
    scene.use(Effect.TAKE_HINDRANCE, scene.hindrance("blind"))
    assert (scene.hindrances(), scene.hindrances(1), scene.me.stamina) == (["blind"], [], 3)
    assert scene.do(Action.USE_HERB, Token.HERB).me.hp == 2
    scene = staged("faye", hindrance=True).afflict("blind", seat=1).afflict("concussion", "nauseous", "parasites")
    assert not scene.use(Effect.TAKE_HINDRANCE, scene.hindrance("blind")).may_pass()
    assert scene.pick(scene.hindrance("nauseous")).hindrances(1) == ["nauseous"]


def test_oof():
    scene = staged("oof", hindrance=True).afflict("blind", seat=1).knock_out(2).use(Effect.CURE, 1)
    assert (scene.hindrances(1), scene.me.stamina, scene.stock(cooked_berry=5).can(Action.REVIVE)) == ([], 3, False)
    assert (scene.stock(cooked_berry=6).do(Action.REVIVE, 2, WITH_BERRIES).hps[2], scene.store) == (3, {})


def test_rex_sees_the_card_that_is_drawn_next():
    scene = staged("rex", hindrance=True).use(Effect.PEEK, Action.FORAGE)
    seen = scene.state.piles[Action.FORAGE].depths.argmin()
    scene.match.redraw(0)
    assert (scene.me.stamina, scene.do(Action.FORAGE).state.draw.card) == (5, seen)


@pytest.mark.rule("D72")
def test_a_trap_takes_a_danger_whose_life_the_roll_reaches():
    def trap(deck, source=FROM_HAND):
        return source * (FROM_HAND + 1) + deck

    scene = staged("rex", hindrance=True, changes=["physical_limit=0", "mental_limit=0"])
    scene.use(Effect.SET_TRAP, trap(Action.HUNT)).use(Effect.SET_TRAP, trap(Action.FORAGE))
    scene.use(Effect.SET_TRAP, trap(Action.GATHER, Action.HUNT))
    assert (scene.state.piles["trapped"].tolist(), scene.state.spare_traps) == ([True, True, False, False, False], 0)
    assert scene.skip().draw("gather_boar").hps[1] == PLAIN - 2
    scene.draw("gather_sabertooth").pick()
    assert (scene.hps[1], scene.store, scene.place("gather_sabertooth")) == (PLAIN - 2, {}, Place.GONE)
    assert (scene.state.piles["trapped"].sum(), scene.state.spare_traps) == (1, 0)


def test_tiku():
    scene = staged("tiku", hindrance=True).afflict("blind", "concussion", "nauseous")
    scene.draw("forage_hindrance").set(stamina=5).draw("forage_hindrance")
    assert (scene.me.physical, scene.me.mental) == (4, 0)
    assert staged("tiku", hindrance=True).draw("explore_herb_2").store == {"herb": 2, "egg": 1}
    assert staged("tiku", hindrance=True).draw("explore_boar").store == {}


@pytest.mark.rule("D73")
def test_stew_renews_one_ability_a_day():
    scene = staged("tiku", "atouk", hindrance=True).stock(berry=1, meat=1, herb=1, stew=1).use(Effect.MAKE_STEW)
    assert (scene.store, scene.me.stamina, scene.skip().can(Action.EAT_STEW)) == ({"stew": 2}, 4, False)
    scene.use(Effect.MAKE_WOOD).do(Action.EAT_STEW, Effect.MAKE_WOOD).use(Effect.MAKE_WOOD)
    assert (scene.store, scene.can(Action.EAT_STEW)) == ({"wood": 2, "stew": 1}, False)


def test_an_effect_that_two_abilities_give_is_one_move():
    changes = ["characters.vog.abilities=atouk_wood tara_heal ajax_heal", "abilities.tara_heal.effect=make_wood"]
    scene = staged("vog", changes=changes)
    assert scene.subjects(Action.USE) == [Effect.HEAL_SELF, Effect.MAKE_WOOD]
    assert scene.use(Effect.MAKE_WOOD).store == {"wood": 2}


def test_an_ability_can_be_moved_and_changed():
    changes = ["characters.vog.abilities=atouk_wood", "abilities.atouk_wood.amount=2", "abilities.atouk_wood.cost=1"]
    scene = staged("vog", changes=changes).use(Effect.MAKE_WOOD)
    assert (scene.store, scene.me.stamina, scene.me.ability_uses, scene.next_day().me.hp) == ({"wood": 2}, 4, 1, 9)
