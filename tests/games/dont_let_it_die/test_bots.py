"""The default bot in staged positions."""

import pytest

from sims.core import action_of
from sims.games.dont_let_it_die.bot.health import expected_morning_damage
from sims.games.dont_let_it_die.constants import Action, Effect, Token
from tests.games.dont_let_it_die.staging import staged


def test_the_last_to_act_buys_the_wood_that_the_fire_lacks():
    scene = staged().skip().skip().skip().stock(fkp=4)
    scene.state.fire = 1
    scene.rest_of_turn()
    assert (scene.state.over, scene.state.day) == (False, 2)


def test_it_counts_cards_and_keeps_out_of_a_lethal_draw():
    def gathers(card):
        scene = staged().set(hp=2).stack(card)
        return (Action.GATHER, 0, 0) in scene.rest_of_turn()[:1]

    assert (gathers("gather_wood_2"), gathers("gather_boar")) == (True, False)


def test_it_races_when_fire_starter_is_in_reach():
    scene = staged().learn("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1").stock(fkp=14)
    scene.state.day, scene.state.fire = 9, 1
    assert Action.TRADE not in [verb for verb, _, _ in scene.rest_of_turn()]
    assert scene.state.won


def test_a_weapon_goes_to_one_who_fights():
    scene = staged("ajax", "grub").give("spear", seat=1).nightfall()
    while scene.state.exchanging:
        scene.match.play(scene.match.decide())
    assert (scene.gear(1), scene.camp) == ([], [])


def test_an_ability_is_judged_by_what_it_does():
    def uses(*changes):
        scene = staged("vog", changes=["characters.vog.abilities=atouk_wood", *changes])
        scene.state.fire = 2
        return (Action.USE, Effect.MAKE_WOOD, 0) in scene.rest_of_turn()

    assert (
        uses("abilities.atouk_wood.amount=2"),
        uses("characters.vog.stamina=10", "abilities.atouk_wood.cost=10"),
    ) == (True, False)


def test_it_revives_with_berries():
    scene = staged("oof", hindrance=True).knock_out(1).learn("k1").stock(cooked_berry=4, berry=2)
    scene.rest_of_turn()
    assert (scene.hps[1], scene.state.store[Token.COOKED_BERRY]) == (3, 0)


def test_it_makes_stew_and_renews_an_ability_with_it():
    scene = staged("tiku", "river", hindrance=True).stock(berry=1, meat=1, herb=1)
    scene.state.fire = 8
    assert (Action.USE, Effect.MAKE_STEW, 0) in scene.rest_of_turn()
    assert (Action.EAT_STEW, Effect.FREE_ACTION + Action.INVESTIGATE, 0) in scene.rest_of_turn()


def test_it_trades_its_materials_for_fkp_at_the_end():
    scene = staged().learn("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1").stock(fkp=12, rock=6, fiber=3)
    scene.state.day = 9
    scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
    assert scene.rest_of_turn()[0] == (Action.TRADE, Token.FKP, 0)


def test_the_last_one_standing_eats_rather_than_fall_in_the_morning():
    scene = staged().knock_out(1).knock_out(2).knock_out(3).set(hp=1).stock(berry=3)
    scene.state.fire = 2
    assert (Action.EAT, Token.BERRY, 0) in scene.rest_of_turn()


def test_it_keeps_its_last_meat_raw_while_the_prowlers_may_come():
    def keeps(*nights):
        scene = staged().learn("k1", "k2").tonight(*nights).set(hp=3).stock(meat=1)
        scene.state.fire = 8
        return scene.set(stamina=1).rest_of_turn()[0] != (Action.COOK, Token.MEAT, 0)

    assert (keeps("n24", "n22"), keeps("n6", "n22")) == (True, False)


def test_crafting_3_does_not_set_it_saving_for_an_item_out_of_reach():
    def next_item(**tokens):
        scene = staged().learn("w1", "w2", "w3", "k1", "c1", "c3").stock(**tokens)
        scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
        scene.decision()
        return scene.book.ids("items")[scene.match.bots[0].plan.next_item]

    assert next_item() in ("sharp_stick", "rock_knife")
    assert next_item(hide=1, fiber=2, rock=1) == "bow_and_arrow"


def test_zeebo_doubles_a_card_only_if_it_beats_the_investigate_that_he_gives_up():
    def doubles(day, fire):
        scene = staged("zeebo")
        scene.rules.die[:], scene.state.day, scene.state.fire = [0, 1, 1, 1, 2, 3], day, fire
        return scene.draw("gather_wood_1").decision()[0] == Action.PICK

    assert (doubles(day=1, fire=3), doubles(day=12, fire=1)) == (False, True)


@pytest.mark.rule("D53")
def test_it_knows_that_last_nights_good_sleep_does_not_help_tomorrow():
    scene = staged().next_day("n6").knock_out(1).knock_out(2).knock_out(3).set(hp=1).stock(berry=3)
    scene.decision()
    assert expected_morning_damage(scene.me, scene.rules, scene.match.bots[0]) == 1


def test_with_its_best_moves_taken_away_it_picks_from_the_rest_and_remembers_nothing_of_it():
    scene = staged("tara").stock(wood=1, fkp=4, berry=3).set(hp=2)
    left, ranked = scene.match.legal_actions(), []
    for _ in range(4):
        ranked.append(scene.match.decide(left))
        left.remove(ranked[-1])
    assert scene.match.decide() == ranked[0]
    assert scene.match.decide([action_of(Action.TRADE, Token.HIDE), Action.INVESTIGATE]) == Action.INVESTIGATE


def test_it_drops_the_rest_of_its_turn_once_another_move_has_been_played_for_it():
    scene = staged().stock(meat=4).set(hp=7)
    scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
    scene.decision()
    scene.draw("gather_boar").set(hp=1)
    assert scene.decision() == (Action.EAT, Token.MEAT, 0)
