from collections import Counter
from math import comb
from pathlib import Path

import pytest

from analyzer.errors import InputError
from analyzer.testing import setup_of, start
from sims.core import ABSENT, WHOLE_WIN, parts_of
from sims.games.dont_let_it_die.constants import TILES_AT, Action, Effect, Loss, Token
from sims.games.dont_let_it_die.schema import TREES, playable
from tests.games.dont_let_it_die.staging import GAME, PLAIN, setup_for, staged


def needed(book, node):
    row = book.tables["discoveries"][book.index("discoveries", node)]
    return {node}.union(*(needed(book, each) for each in row.needs))


@pytest.mark.rule("D1")
def test_there_are_2380_tribes_of_17_characters_and_21_with_hindrance():
    assert comb(len(playable(setup_for().book)), 4) == 2380
    assert len(playable(setup_for("hindrance=on").book)) == 21
    assert start(GAME).state.to_move == 0


@pytest.mark.rule("D2")
def test_characters_start_as_listed():
    scene = staged("cron", "nibna", "thunk", "vog")
    assert (scene.hps, scene.tribe["stamina"].tolist()) == ([5, 7, 6, 10], [6, 6, 6, 5])
    assert [scene.gear(seat) for seat in range(4)] == [["hide_armor"], ["bag"], ["sharp_stick"], []]
    scene = staged("faye", "oof", "rex", "tiku", hindrance=True)
    assert (scene.hps, scene.tribe["stamina"].tolist()) == ([7, 6, 5, 6], [5, 6, 7, 5])
    assert [scene.gear(seat) for seat in range(4)] == [["skull_shield"], ["mortar_and_pestle"], ["fire_stick"], []]


@pytest.mark.rule("D50")
def test_every_character_has_its_published_hp_and_stamina():
    published = (
        "ajax 8/5, atouk 4/6, ayla 6/5, cron 5/6, dub 5/4, gronk 7/4, grub 4/7, kara 4/5, mabe 5/5, nanuk 6/5, "
        "nibna 7/6, nirv 6/3, river 6/4, tara 6/5, thunk 6/6, vog 10/5, zeebo 4/6, faye 7/5, oof 6/6, rex 5/7, tiku 6/5"
    )
    rows = setup_for().book.tables["characters"]
    assert [f"{row.id} {row.hp}/{row.stamina}" for row in rows] == published.split(", ")


@pytest.mark.rule("D75")
def test_every_tile_has_its_published_price():
    published = {
        4: "bone_efficiency haggle hide_efficiency recycling resourceful smoke_cover smoked_food",
        5: "berry_farming cooperation dino_egg_efficiency jewelry medicinal_herb_efficiency meditation rest tracking "
        "trade_routes",
        6: "charcoal_writing controlled_burn first_aid focus hot_rock_sauna map_making planning tinder torches",
        7: "clarity flint hot_rock_walking tempering",
        8: "fire_stoking fire_watch revenge",
    }
    prices = {row.id: row.fkp for row in setup_for().book.tables["tiles"]}
    assert prices == {tile: fkp for fkp, tiles in published.items() for tile in tiles.split()}


@pytest.mark.rule("D3")
def test_the_game_starts_with_three_wood_in_the_fire_and_nothing_else():
    scene = staged()
    assert (scene.state.day, scene.state.fire, scene.store, scene.state.unlocked) == (1, 3, {}, 0)
    assert len({staged(seed=seed).do(Action.FORAGE).state.draw.card for seed in range(12)}) > 3


@pytest.mark.rule("D4", "D52")
@pytest.mark.parametrize(
    ("tree", "fewest", "whole"), list(zip(TREES, (43, 54, 56, 94), (46, 76, 75, 115), strict=True))
)
def test_each_tree_costs_what_it_should(tree, fewest, whole):
    book = setup_for(f"tree={tree}").book
    costs = {row.id: row.fkp for row in book.tables["discoveries"]}
    assert (sum(costs[node] for node in needed(book, "fs")), sum(costs.values())) == (fewest, whole)


@pytest.mark.rule("D4", "D58")
@pytest.mark.parametrize(("track", "burned", "added"), [("normal", 36, 34), ("hard", 41, 39)])
def test_each_track_burns_what_it_should(track, burned, added):
    scene = staged(changes=[f"track={track}", "tracks.all.damage=0"])
    total = 0
    while scene.state.day < 14:
        missing = max(0, scene.rules.burns[scene.state.day] + 1 - scene.state.fire)
        scene.state.fire, total = scene.state.fire + missing, total + missing
        scene.nightfall()
    assert (scene.rules.burns.sum(), total, scene.state.over) == (burned, added, False)


@pytest.mark.rule("D57", "D63")
@pytest.mark.parametrize("track", ["normal", "hard"])
def test_an_unfed_fire_dies_after_day_three(track):
    result = staged(changes=[f"track={track}"]).nightfall().nightfall().nightfall().match.result()
    assert (result.finished, result.lost_to[Loss.FIRE], result.loss_day, result.win_day) == (True, 1, 3, ABSENT)


@pytest.mark.rule("D5")
def test_tokens_belong_to_everybody():
    scene = staged().die(3).do(Action.INVESTIGATE).skip().unlock("w1")
    assert (scene.seat, scene.store, scene.state.discoveries) == (1, {}, 1)


@pytest.mark.rule("D6")
def test_gains_stop_at_limits_that_count_the_fire_and_cooked_food():
    assert staged().stock(wood=4).draw("gather_wood_2").store == {"wood": 5}
    assert staged().stock(cooked_berry=7).draw("forage_berry_3").store == {"berry": 1, "cooked_berry": 7}
    assert staged().stock(fkp=39).die(3).do(Action.INVESTIGATE).store == {"fkp": 40}
    assert staged(changes=["token_limits=off"]).stock(rock=8).draw("gather_rock_2").store == {"rock": 10}


@pytest.mark.rule("D7", "D84")
def test_maxima_are_summed_then_capped_and_trim_but_never_raise():
    scene = staged().learn("w1", "w2", "w3")
    assert (scene.me.max_stamina, scene.me.stamina) == (10, PLAIN)
    assert scene.give("club").me.max_stamina == 10
    assert staged().give("club").me.stamina == PLAIN - 1
    assert staged().knock_out(1).learn("rx").tribe[1].max_hp == 10


@pytest.mark.rule("D8", "D21")
def test_the_die_has_a_mean_of_four_thirds_and_pays_its_face():
    assert start(GAME).rules.die.tolist() == [0, 1, 1, 1, 2, 3]
    scene, rolls = staged(changes=["investigate_cost=0", "token_limits=off"]), Counter()
    scene.rules.die[:] = [0, 1, 1, 1, 2, 3]
    for _ in range(120):
        scene.stock(fkp=0).match.apply(Action.INVESTIGATE)
        rolls[scene.state.store[Token.FKP]] += 1
    assert [rolls[face] for face in range(4)] == pytest.approx([20, 60, 20, 20], abs=12)
    assert staged().next_day("n27").stock(fkp=2).die(0).do(Action.INVESTIGATE).store == {"fkp": 2}


@pytest.mark.rule("D9", "D57")
def test_everybody_has_a_turn_and_the_first_player_moves_on_even_to_one_who_is_down():
    scene, seats = staged(), []
    for _ in range(8):
        seats.append(scene.seat)
        scene.skip()
    assert (seats, scene.state.day, scene.hps) == ([0, 1, 2, 3, 1, 2, 3, 0], 3, [PLAIN - 2] * 4)
    scene = staged().knock_out(1).nightfall()
    assert (scene.state.first, scene.seat) == (1, 2)


@pytest.mark.rule("D30")
def test_a_deck_is_drawn_through_before_it_is_shuffled():
    scene, seen = staged("grub"), []
    for _ in range(16):
        seen.append(scene.set(stamina=7).do(Action.FORAGE).state.draw.card)
    assert sorted(seen[:8]) == sorted(seen[8:]) == list(range(8))
    assert seen[:8] != seen[8:]


@pytest.mark.rule("D31")
def test_the_decks_hold_the_published_cards():
    rules = start(GAME).rules
    assert rules.decks["count"].tolist() == [8, 8, 9, 12, 0]
    assert start(GAME, "hindrance=on").rules.decks["count"].tolist() == [9, 9, 10, 12, 14]
    decks = [rules.decks[Action.GATHER], rules.decks[Action.HARVEST]]
    wood = [
        sum(card.amount for card in deck.cards[: deck.count] if card.token == Token.WOOD) / deck.count for deck in decks
    ]
    assert wood == [0.375, 1.0]


@pytest.mark.rule("D62")
def test_fire_starter_wins_at_once():
    result = staged().learn("r2", "h1").stock(fkp=15).unlock("fs").match.result()
    assert (result.win.tolist(), result.win_day, result.won_on_day[0], result.loss_day) == (
        [WHOLE_WIN] * 4,
        1,
        1,
        ABSENT,
    )


@pytest.mark.rule("D64")
def test_the_tribe_loses_when_all_are_down_but_not_while_one_waits():
    def last_falls(scene):
        return scene.set(hp=1).draw("forage_beast")

    scene = last_falls(staged().knock_out(1).knock_out(2).knock_out(3))
    assert (scene.state.over, scene.state.loss) == (True, Loss.ALL_DOWN)
    scene = last_falls(staged().knock_out(1).knock_out(2).knock_out(3).stock(cooked_meat=3).do(Action.REVIVE, 2))
    assert (scene.state.over, scene.state.day, scene.seat) == (False, 2, 2)


@pytest.mark.rule("D65", "D81")
@pytest.mark.parametrize("last", [13, 14])
def test_the_last_day_is_played_in_full_and_then_lost(last):
    scene = staged(changes=[f"last_day={last}"])
    scene.state.day = last
    assert not scene.skip().skip().skip().state.over
    assert (scene.skip().state.over, scene.state.loss, scene.state.fire) == (True, Loss.TIME, 3)


@pytest.mark.rule("D74")
@pytest.mark.parametrize(("tree", "count"), list(zip(TREES, (4, 5, 5, 6), strict=True)))
def test_tiles_cover_any_discovery_but_the_first_and_the_last(tree, count):
    match = start(GAME, "hindrance=on", f"tree={tree}")
    rows = match.setup.book.tables["discoveries"]
    assert {parts_of(action)[2] for action in match.legal_actions()} == {
        n for n, row in enumerate(rows) if row.needs and not row.wins
    }
    for _ in range(count):
        assert match.state.turn == 0
        match.play(match.legal_actions()[0])
    assert (match.state.turn, len(set(match.state.node_perks[match.state.node_perks >= TILES_AT]))) == (1, count)


@pytest.mark.rule("D74")
def test_a_tile_has_its_own_cost_and_effect_but_the_links_of_its_node():
    scene = staged(hindrance=True).stock(fkp=9)
    scene.state.node_perks[scene.book.index("discoveries", "w2")] = TILES_AT + scene.book.index("tiles", "trade_routes")
    assert scene.subjects(Action.UNLOCK) == [scene.book.index("discoveries", "w1")]
    scene.unlock("w1").unlock("w2")
    assert (scene.store, scene.cost(Action.TRADE), scene.me.max_stamina) == ({"fkp": 1}, 0, PLAIN + 1)


@pytest.mark.rule("D89")
def test_the_caps_end_a_loop_and_are_counted():
    scene = staged("grub", changes=["draw_cap=2", "action_cap=3"]).do(Action.FORAGE)
    assert not scene.state.capped
    assert (scene.do(Action.FORAGE).can(Action.FORAGE), scene.match.result().capped) == (False, 1)
    assert len(scene.do(Action.INVESTIGATE).set(stamina=7).match.legal_actions()) == 1


def test_a_granted_row_is_free_and_a_blank_one_does_nothing():
    state = start(GAME, roles=["ajax", "ayla", "dub", "vog"], grant=("discoveries", "w2", 0)).state
    assert (state.tribe["stamina"].tolist(), state.discoveries) == ([6, 6, 5, 6], 0)
    blank = ["items.spear.effects=none", "items.spear.damage=0", "items.spear.opens=none"]
    scene = staged(changes=blank).give("spear").draw("forage_beast")
    assert (scene.store, scene.can(Action.HUNT)) == ({}, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("start_fire=9", "wood limit"),
        ("last_day=15", "14 burns"),
        ("discoveries.w1.needs=fs", "need each other"),
        ("discoveries.fs.effects=none", "effect win"),
        ("abilities.ajax_heal.amount=-1", "below 0"),
        ("abilities.ajax_heal.effect=win", "only a discovery"),
        ("items.bag.copies=0", "too few"),
        ("items.club.recipe=none", "at least one ingredient"),
        ("characters.ajax.start_item=shelter", "cannot be a building"),
        ("characters.all.set=hindrance", "needs 4 characters"),
        ("cards.all.copies=0", "1 to 32 cards"),
        ("cards.forage_beast.danger=none", "needs a danger"),
        ("cards.forage_berry_1.token=none", "needs a token"),
        ("nights.n24.token=gems", "one kind of token"),
        ("nights.all.set=hindrance", "night deck is empty"),
        ("foods.meat.token=berry", "already has this token"),
    ],
)
def test_unplayable_rules_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        setup_of(GAME, change)


def test_the_page_explains_every_effect():
    page = (Path(__file__).parents[3] / "docs" / "games" / f"{GAME}-effects.md").read_text("utf-8")
    assert [
        effect.label for effect in Effect if 0 < effect < Effect.NO_ACTION and f"`{effect.label}`" not in page
    ] == []
