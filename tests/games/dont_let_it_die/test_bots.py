from functools import cache

import pytest

from analyzer.testing import play, setup_of
from sims.core import WHOLE_WIN, Use, parts_of
from sims.games.dont_let_it_die.constants import Action, Effect, Kind, Token
from tests.games.dont_let_it_die.staging import GAME, staged


@cache
def played(*changes, bot="default", games=300):
    return play(GAME, *changes, games=games, bots=[bot], seed=11)


def win_rate(*changes, **terms):
    return (played(*changes, **terms)["win"][:, 0] > 0).mean()


def lead(results, others):
    """In standard errors, on the same deals."""
    gains = (results["win"][:, 0] - others["win"][:, 0]) / WHOLE_WIN
    return gains.mean() * len(gains) ** 0.5 / max(gains.std(), 1e-9)


def rest_of_turn(scene):
    """Lets the bot finish the turn in hand, and gives its moves."""
    moves, turn = [], scene.state.turn
    while scene.state.turn == turn and not scene.state.over:
        moves.append(scene.match.decide())
        scene.match.play(moves[-1])
    return [parts_of(move) for move in moves]


def test_the_last_to_act_buys_the_wood_that_the_fire_lacks():
    scene = staged().skip().skip().skip().stock(fkp=4)
    scene.state.fire = 1
    rest_of_turn(scene)
    assert (scene.state.over, scene.state.day) == (False, 2)


def test_it_counts_cards_and_keeps_out_of_a_lethal_draw():
    def gathers(card):
        scene = staged().set(hp=2).stack(card)
        return (Action.GATHER, 0, 0) in rest_of_turn(scene)[:1]

    assert (gathers("gather_wood_2"), gathers("gather_boar")) == (True, False)


def test_it_races_when_fire_starter_is_in_reach():
    scene = staged().learn("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1").stock(fkp=14)
    scene.state.day, scene.state.fire = 9, 1
    assert Action.TRADE not in [verb for verb, _, _ in rest_of_turn(scene)]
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
        return (Action.USE, Effect.MAKE_WOOD, 0) in rest_of_turn(scene)

    assert (
        uses("abilities.atouk_wood.amount=2"),
        uses("characters.vog.stamina=10", "abilities.atouk_wood.cost=10"),
    ) == (True, False)


def test_it_revives_with_berries():
    scene = staged("oof", hindrance=True).knock_out(1).learn("k1").stock(cooked_berry=4, berry=2)
    rest_of_turn(scene)
    assert (scene.hps[1], scene.state.store[Token.COOKED_BERRY]) == (3, 0)


def test_it_makes_stew_and_renews_an_ability_with_it():
    scene = staged("tiku", "river", hindrance=True).stock(berry=1, meat=1, herb=1)
    scene.state.fire = 8
    assert (Action.USE, Effect.MAKE_STEW, 0) in rest_of_turn(scene)
    assert (Action.EAT_STEW, Effect.FREE_ACTION + Action.INVESTIGATE, 0) in rest_of_turn(scene)


def test_it_trades_its_materials_for_fkp_at_the_end():
    scene = staged().learn("w1", "k1", "c1", "c2", "c3", "r2", "f1", "f2", "h1").stock(fkp=12, rock=6, fiber=3)
    scene.state.day = 9
    scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
    assert rest_of_turn(scene)[0] == (Action.TRADE, Token.FKP, 0)


def test_the_last_one_standing_eats_rather_than_fall_in_the_morning():
    scene = staged().knock_out(1).knock_out(2).knock_out(3).set(hp=1).stock(berry=3)
    scene.state.fire = 2
    assert (Action.EAT, Token.BERRY, 0) in rest_of_turn(scene)


def test_it_keeps_its_last_meat_raw_while_the_prowlers_may_come():
    def keeps(*nights):
        scene = staged().learn("k1", "k2").tonight(*nights).set(hp=3).stock(meat=1)
        scene.state.fire = 8
        return rest_of_turn(scene.set(stamina=1))[0] != (Action.COOK, Token.MEAT, 0)

    assert (keeps("n24", "n22"), keeps("n6", "n22")) == (True, False)


def test_it_keeps_a_rock_for_the_sling_shot():
    def shots(bot):
        return play(GAME, games=300, bots=[bot], grant=("items", "sling_shot", 0))["item_usage"][:, sling, Use.USED]

    sling = setup_of(GAME).book.index("items", "sling_shot")
    assert shots("default").mean() > 1.4 * shots("default:ammo=0").mean()


def test_the_bots_rise_in_strength():
    assert win_rate(bot="random") == 0
    assert 0.05 < win_rate(bot="novice") < win_rate() - 0.2


def test_each_strategy_plays_up_to_its_name():
    usual = played()
    assert played(bot="rush")["discoveries"].mean() < usual["discoveries"].mean() - 1
    assert played(bot="hunters")["actions"][:, Action.HUNT].mean() > 3 * usual["actions"][:, Action.HUNT].mean()
    assert played(bot="builders")["crafted"][:, Kind.BUILDING].mean() > 0.2 + usual["crafted"][:, Kind.BUILDING].mean()


@pytest.mark.verify
def test_default_wins_most_standard_games_and_difficulty_is_in_order():
    standard = win_rate(games=4000)
    assert standard >= 0.5
    assert lead(played("tree=easy", games=12_000), played(games=12_000)) > 2
    assert max(win_rate("tree=hard", games=4000), win_rate("track=hard", games=4000)) < 0.5


@pytest.mark.verify
@pytest.mark.parametrize("bot", ["rush", "hunters", "builders"])
def test_a_strategy_lies_between_novice_and_default(bot):
    assert win_rate(bot="novice", games=4000) + 0.05 < win_rate(bot=bot, games=4000) < win_rate(games=4000)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("bot", "rival", "games", "least"),
    [
        ("novice", "random", 300, 3),
        ("default", "novice", 300, 3),
        ("search:rollouts=50", "default", 60, -2),
        ("search:guide=novice", "novice", 60, 2),
    ],
)
def test_the_skill_ladder_rises(bot, rival, games, least):
    assert lead(played(bot=bot, games=games), played(bot=rival, games=games)) > least


@pytest.mark.verify
def test_default_uses_every_ability_and_finishes_every_game():
    results = played("hindrance=on", games=12_000)
    uses = results["ability_usage"][:, :, Use.USED].sum(axis=0)
    assert [name for name, count in zip(setup_of(GAME).book.ids("abilities"), uses, strict=False) if count == 0] == []
    assert results["finished"].all()
