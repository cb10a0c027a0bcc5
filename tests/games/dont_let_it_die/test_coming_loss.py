"""Facing a certain loss, the default bot takes any chance."""

import pytest

from sims.core import NOTHING
from sims.games.dont_let_it_die.bot.lookahead import coming_loss
from sims.games.dont_let_it_die.constants import Action, Effect, Loss, Place, Token
from tests.games.dont_let_it_die.staging import staged

PATH = ("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1")
"""All that Fire Starter needs."""


def last_turn(name="vog", fire=8, changes=("characters.vog.abilities=none",), hindrance=False, **fields):
    """Seat 1 is the last to act today."""
    scene = staged(name, changes=changes, hindrance=hindrance)
    scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
    scene.state.first, scene.state.turn, scene.state.fire = 1, 4, fire
    return scene.set(**fields)


def alone(scene):
    return scene.knock_out(1).knock_out(2).knock_out(3)


@pytest.mark.rule("D63")
def test_it_risks_a_fall_to_gather_the_wood_that_the_fire_lacks():
    assert last_turn(fire=1, hp=1, stamina=2).decision()[0] == Action.GATHER


@pytest.mark.rule("D63")
def test_it_takes_no_such_risk_for_a_fire_that_will_last():
    assert last_turn(fire=2, hp=2, stamina=2).decision()[0] != Action.GATHER


@pytest.mark.rule("D63")
def test_it_does_not_spend_the_fires_last_chance_on_healing():
    scene = last_turn("ajax", fire=1, hp=1, stamina=2)
    assert scene.decision()[0] == Action.GATHER


@pytest.mark.rule("D63")
def test_it_pays_hp_for_the_stamina_to_gather():
    scene = last_turn("gronk", fire=1, hp=3, stamina=0).stack("gather_wood_1")
    assert scene.rest_of_turn()[:2] == [(Action.USE, Effect.HP_TO_STAMINA, 0), (Action.GATHER, 0, 0)]
    assert (scene.state.over, scene.state.day) == (False, 2)


@pytest.mark.rule("D64")
def test_the_last_one_standing_risks_a_fall_to_find_food():
    assert alone(last_turn(hp=1, stamina=2)).stock(berry=1).decision()[0] == Action.FORAGE


@pytest.mark.rule("D64", "D71")
def test_it_counts_the_hp_that_an_obsession_will_take():
    def loss(*hindrances):
        scene = alone(last_turn(hindrance=True, changes=["track=hard", "characters.vog.abilities=none"], hp=3))
        scene.afflict(*hindrances).decision()
        return coming_loss(scene.state, scene.rules, scene.match.bots[0])

    assert (loss(), loss("obsessive")) == (NOTHING, Loss.ALL_DOWN)


@pytest.mark.rule("D64", "N32")
def test_it_eats_for_the_hp_that_the_robbed_nest_will_take():
    scene = alone(last_turn(hindrance=True, hp=2, stamina=0)).stock(meat=2)
    scene.state.revealed = scene.book.index("nights", "n32")
    assert scene.decision() == (Action.EAT, Token.MEAT, 0)
    assert coming_loss(scene.state, scene.rules, scene.match.bots[0]) == Loss.ALL_DOWN


@pytest.mark.rule("D50", "D64")
def test_dub_replaces_a_quiet_night_after_which_everybody_would_fall():
    def replaces(hp):
        scene = alone(last_turn("dub", hp=hp)).stock(bone=1).nightfall("n22")
        for card in ("n10", "n14", "n20", "n24"):
            scene.state.nights[scene.book.index("nights", card)] = Place.PILE
        return scene.decision()[0] == Action.PICK

    assert (replaces(1), replaces(5)) == (True, False)


@pytest.mark.rule("D65")
def test_on_the_last_day_the_last_one_standing_risks_a_fall_for_a_token_to_trade():
    scene = alone(last_turn("thunk", changes=["characters.thunk.abilities=thunk_no_forage"], hp=1, stamina=2))
    scene.learn(*PATH).stock(fkp=14, rock=2).state.day = 14
    scene.rules.costs[Action.GATHER] = 1
    assert scene.decision()[0] == Action.GATHER
