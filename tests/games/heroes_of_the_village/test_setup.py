import tomllib
from collections import Counter
from itertools import chain, combinations, product

import numpy as np
import pytest
from scipy.stats import chisquare

from analyzer.errors import InputError
from analyzer.inputs.catalog import find_game
from analyzer.inputs.rules import load_rules
from analyzer.testing import start
from sims.core import NOBODY
from sims.games.heroes_of_the_village.constants import Site
from sims.games.heroes_of_the_village.rules.setup import stack_tiles
from sims.games.heroes_of_the_village.schema import BUILDINGS, TILES
from tests.games.heroes_of_the_village.staging import BUILD, GAME, blocks, explore, staged, under_other_luck


def loaded(*changes):
    return load_rules(find_game(GAME), None, changes)


def buildings_of(match):
    return [match.setup.book.ids("buildings")[card.building] for card in match.state.cards]


def top_backs(match):
    return [match.rules.tiles[match.state.stacked[top]].back.tolist() for top in match.state.tops]


@pytest.mark.rule("H1", "H2")
def test_the_box_holds_the_published_components():
    match = staged()
    assert match.rules.blocks.tolist() == [6, 6, 6, 3, 4]
    assert [len(match.setup.book.tables[name]) for name in ("tiles", "buildings", "pets")] == [18, 9, 6]
    assert match.state.mob_pile.sum() == 12


@pytest.mark.rule("H3")
def test_players_without_pets_are_all_alike():
    assert len({player.tobytes() for player in start(GAME, "pets=off").state.players}) == 1


@pytest.mark.rule("H4")
def test_the_tiles_are_shuffled_into_three_stacks_of_six():
    assert len({staged(seed=seed).state.stacked.tobytes() for seed in range(10)}) == 10
    match = staged()
    for stack in range(3):
        for _ in range(6):
            match.state.illagers = 11
            match.play(explore(stack))
        assert explore(stack) not in match.legal_actions()
    assert match.state.laid.sum() == 18


@pytest.mark.rule("H4")
def test_any_tile_is_as_likely_as_another_to_lie_at_the_top_or_the_bottom():
    match, deals = staged(), 360
    counts = np.zeros((2, 18))
    for twin in under_other_luck(match, deals):
        stack_tiles(twin.state, twin.rules)
        counts[[0, 1], twin.state.stacked[[0, 17]]] += 1
    assert (chisquare(counts, axis=1).pvalue > 0.001).all()


@pytest.mark.rule("H5", "H17")
def test_a_redraw_keeps_the_backs_in_sight_and_deals_all_else_evenly():
    match = staged()
    match.play(explore(0))
    backs, laid = top_backs(match), match.state.stacked[0]
    tops, buried = Counter(), set()
    for _ in range(300):
        match.redraw(0)
        assert (top_backs(match), match.state.stacked[0]) == (backs, laid)
        tops[match.state.stacked[1]] += 1
        buried.add(match.state.stacked[17])
    alike = {tile for tile in range(18) if match.rules.tiles[tile].back.tolist() == backs[1]} - {laid}
    assert len(alike) > 1
    assert tops.keys() == alike
    assert min(tops.values()) > 0.6 * 300 / len(alike)
    assert len(buried) >= 14


@pytest.mark.rule("H6", "H7")
def test_the_blocks_start_in_the_bag_on_the_path_and_in_the_supply():
    state = staged().state
    assert state.bag.tolist() == blocks("WSTD")
    assert state.path.sum() == 3
    assert state.supply.tolist() == [5, 5, 5, 3, 0]


@pytest.mark.rule("H8", "H9", "H47")
@pytest.mark.parametrize(
    ("difficulty", "space", "cards"), [("easy", 11, "b1 b2 b3"), ("medium", 9, "b4 b5 b6"), ("hard", 9, "b7 b8 b9")]
)
def test_the_difficulty_sets_the_start_space_and_the_buildings(difficulty, space, cards):
    match = staged(f"difficulty={difficulty}")
    assert (match.state.illagers, buildings_of(match)) == (space, cards.split())


@pytest.mark.rule("H9", "H10")
def test_the_team_may_choose_any_buildings_and_either_start():
    match = staged("buildings=[b9,b1,b5]", "start_space=11")
    assert (match.state.illagers, buildings_of(match)) == (11, ["b1", "b5", "b9"])
    assert [card.open.tolist() for card in match.state.cards] == [[3, 2, 2], [2, 4, 3], [3, 3, 4]]


@pytest.mark.rule("H10")
def test_three_are_dealt_from_a_level_with_more_cards():
    dealt = {tuple(buildings_of(staged("buildings.b1.level=2", seed=seed))) for seed in range(40)}
    assert dealt == set(combinations(["b1", "b4", "b5", "b6"], 3))


@pytest.mark.rule("H11", "H12")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_everybody_starts_with_a_pet_of_their_own_and_no_blocks(players):
    state = start(GAME, players=players).state
    assert len({player.pet for player in state.players[:players]} - {NOBODY}) == players
    assert (state.players["held"].sum(), state.to_move, state.illagers) == (0, 0, 9)
    assert state.bag.tolist() == blocks("WSTD")


@pytest.mark.rule("H11")
def test_the_game_may_be_played_without_pets():
    assert [player.pet for player in start(GAME, "pets=off").state.players] == [NOBODY] * 4


@pytest.mark.rule("H24")
def test_the_stand_in_tiles():
    tiles = loaded().book.rows(TILES)
    fronts = {Site.FOREST: "W SR TR WST", Site.DESERT: "S WR TR WST", Site.CAVE: "T WR SR WST"}
    fronts[Site.NONE] = "W S T WST WST WST"
    expected = [(site, tuple(blocks(back)[:4])) for site, backs in fronts.items() for back in backs.split()]
    assert [(tile.site, tile.back) for tile in tiles] == expected


@pytest.mark.rule("H30")
def test_the_start_board_has_sites_only_as_an_option():
    assert staged().legal_actions() == [explore(0), explore(1), explore(2), BUILD]
    assert staged("start_sites=on").state.free_sites.tolist() == [1, 1, 1]


@pytest.mark.rule("H47", "H48")
def test_the_stand_in_buildings():
    cards = loaded().book.rows(BUILDINGS)
    assert " ".join("".join(map(str, card.cost)) for card in cards) == "322 232 223 432 243 324 433 343 334"
    assert [card.level for card in cards] == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    for trio in combinations(cards, 3):
        assert not loaded(f"buildings={','.join(card.id for card in trio)}").warnings


@pytest.mark.rule("H48")
def test_buildings_that_cannot_be_paid_for_draw_a_warning():
    assert not loaded("buildings.b4.wood=9", "buildings.b4.sand=0", "buildings.b4.stone=0").warnings
    for change in ("buildings.b4.wood=10", "buildings.all.wood=6", "finished_blocks=stay"):
        assert "cannot pay for b4, b5, b6" in loaded(change).warnings[0]


def test_only_what_is_published_is_marked_as_rules():
    rules = loaded()
    assert sorted(rules.stand_in_tables) == ["buildings", "difficulties", "mobs", "tiles"]
    assert {name for name, source in rules.option_sources.items() if source == "rules"} == {
        "actions_per_turn", "blocks", "blocks_drawn", "building_pushback", "buildings", "fight_faces", "fight_rolls",
        "pets", "start_space", "starting_bag", "white_advances",
    }  # fmt: skip


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_every_reading_and_every_mix_of_bounds_can_be_won(difficulty):
    data = tomllib.loads((find_game(GAME).folder / "data" / "rules.toml").read_text("utf-8"))
    bounds = [(entry["low"]["set"], entry["high"]["set"]) for entry in data["bounds"]]
    # Only the bounds on buildings and tiles bear on whether the blocks suffice.
    bearing = [pair for pair in bounds if pair[0][0].startswith(("buildings.", "tiles."))]
    mixes = [list(chain(*mix)) for mix in product(*bearing)]
    for changes in [*mixes, *chain(*bounds), *data["readings"].values()]:
        assert not loaded(f"difficulty={difficulty}", *changes).warnings


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("inventory=0", "1 to 7 slots, not 0"),
        ("typed_slots=[2,2,2,1]", "1 to 7 slots, not 11"),
        ("path_darkness=[7,7,3]", "three different spaces"),
        ("path_darkness=[7,5]", "three different spaces"),
        ("buildings=[b1,b1,b2]", "three different buildings"),
        ("blocks=[6,6,6,3,3]", "takes 4 darkness"),
        ("tiles.t4.redstone=1", "1 to 3 blocks, not 4"),
        ("tiles.t1.wood=0", "1 to 3 blocks, not 0"),
        ("mobs.all.tokens=0", "1 to 24 tokens"),
        ("buildings.b4.level=1", "three buildings of level 2"),
        ("difficulty=hrd", "hard"),
    ],
)
def test_unplayable_rules_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        loaded(change)
