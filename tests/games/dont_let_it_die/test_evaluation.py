"""The value of a position."""

from sims.games.dont_let_it_die import GAME
from tests.games.dont_let_it_die.staging import staged


def value(scene, seat=0):
    return GAME.evaluate(scene.state, scene.rules, seat, scene.match.bots[seat])


def test_it_follows_an_edited_card():
    assert value(staged("tara", changes=["discoveries.fs.fkp=30"])) < value(staged("tara")) - 0.3


def test_it_rises_with_fkp_and_falls_with_a_character_down_or_a_short_fire():
    usual, cold = value(staged("tara")), staged("tara")
    cold.state.fire = 1
    assert value(staged("tara").stock(fkp=10)) > usual > max(value(staged("tara").knock_out(1)), value(cold))


def test_it_is_the_same_for_every_seat_whatever_its_bot_remembers():
    scene = staged("tara").stock(fkp=4, berry=3)
    scene.rest_of_turn()
    assert len({value(scene, seat) for seat in range(4)}) == 1


def test_a_finished_game_lies_beyond_every_other():
    scene = staged().learn("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1").stock(fkp=15)
    nearly = value(scene)
    assert value(scene.unlock("fs")) > nearly > 2
    scene = staged().knock_out(1).knock_out(2).knock_out(3).set(hp=1)
    nearly = value(scene)
    assert value(scene.knock_out(0)) < nearly < 0
