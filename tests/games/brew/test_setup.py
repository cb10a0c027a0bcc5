"""Components, set-up, the order of turns, and what validation refuses."""

from collections import Counter

import pytest

from analyzer.errors import InputError
from analyzer.inputs.draft import Draft, rows_of
from analyzer.inputs.rules import load_rules
from analyzer.inputs.shipped import shipped
from analyzer.testing import play, seatings_of, setup_of, start
from sims.core import NOTHING
from sims.core.conformance import check_components
from sims.core.kernel import Match, Setup, kernel_for
from sims.games.brew import GAME
from sims.games.brew.constants import TRAINING, Action, CharacterPower, Effect
from sims.games.brew.rules import rounds
from sims.games.brew.state import DRAWN
from tests.games.brew.staging import BRANCH_HERB, LEAF, LEAF_CRYSTAL, OPEN_1, ROCK, WATER, Table, listed

TABLES = load_rules(GAME).book.tables


@pytest.mark.rule("B1", "B78")
def test_the_box_holds_the_published_numbers_of_cards():
    assert [len(TABLES[name]) for name in ("characters", "forests", "potions", "creatures")] == [4, 20, 32, 36]
    assert list(Counter(row.season for row in TABLES["creatures"]).values()) == [9] * 4


@pytest.mark.rule("B75")
def test_the_stand_in_forests():
    decks = [[row for row in TABLES["forests"] if row.players <= players] for players in (2, 3, 4)]
    assert [sum(row.vp for row in deck) for deck in decks] == [64, 87, 109]
    assert [sum(len(row.spaces) for row in deck) for deck in decks] == [60, 80, 100]
    for row in TABLES["forests"]:
        symbols, rewards = zip(*row.spaces, strict=True)
        assert (len(set(symbols)), rewards.count(TRAINING)) == (3, 1)


@pytest.mark.rule("B77", "B29")
def test_the_stand_in_potions():
    cards = start("brew", "scorch_potions=off").rules.potions[:32]
    assert (cards["cost"].sum(axis=0).tolist(), cards["vp"].sum()) == ([48, 50, 46], 80)
    assert Counter(cards["effect"].tolist()) == {effect: 4 for effect in Effect if effect != Effect.SCORCH}
    assert start("brew").rules.potions["effect"].tolist().count(Effect.SCORCH) == 4


@pytest.mark.rule("B4", "B5", "B9", "B12")
def test_everybody_rolls_four_forage_and_two_element_dice_with_even_faces():
    state = start("brew").state
    total = 0
    for state.chance in range(500):
        player = state.players[0]
        player.pool, player.dice_left = 0, 0
        rounds.roll_pool(state, 0)
        assert (player.pool[:3].sum(), player.pool[3:].sum()) == (4, 2)
        total = total + player.pool
    assert (total / 500).tolist() == pytest.approx([4 / 3] * 3 + [2 / 3] * 3, abs=0.13)


@pytest.mark.rule("B6", "B7", "B9", "B11")
def test_set_up():
    matches = [start("brew", seed=seed) for seed in range(3)]
    for match in matches:
        state = match.state
        assert (state.round_index, state.to_move, state.market.count) == (0, 0, 4)
        assert match.rules.creatures["season"][state.display].tolist() == [0, 1, 2, 3]
        assert state.players["stock"].tolist() == [[0, 0, 0, 1]] * 4
        assert sorted(state.players["character"]) == [0, 1, 2, 3]
    assert len({tuple(listed(match.state.market)) for match in matches}) == 3
    assert len({tuple(match.state.display) for match in matches}) == 3


@pytest.mark.rule("B8", "B70")
@pytest.mark.parametrize(
    ("players", "refill", "sizes", "deck", "starters"),
    [
        (2, "players+1", [3] * 4, 12, [0, 1, 0, 1]),
        (3, "players+1", [4] * 4, 16, [0, 1, 2, 0]),
        (4, "players+1", [5] * 4, 20, [0, 1, 2, 3]),
        (2, "4", [3, 4, 4, 4], 16, [0, 1, 0, 1]),
        (4, "4", [5, 4, 4, 4], 20, [0, 1, 2, 3]),
    ],
)
def test_each_round_has_new_forests_and_the_next_first_player(players, refill, sizes, deck, starters):
    match = start("brew", f"forest_refill={refill}", players=players, bots=["random"])
    state, rows, first = match.state, [], []
    while match.running:
        if state.round_index == len(rows):
            rows.append(state.row["card"][: state.row_size].tolist())
            first.append(state.to_move)
            assert state.players["dice_left"][:players].tolist() == [6] * players
            state.players["pool"], state.players["dice_left"], state.turn.placed = 0, 0, True
        match.apply(match.decide())
    dealt = {card for row in rows for card in row}
    assert ([len(row) for row in rows], first, len(dealt)) == (sizes, starters, sum(sizes))
    assert max(dealt) < deck


@pytest.mark.rule("B10", "B58")
@pytest.mark.compiles
def test_without_powers_the_characters_are_the_same():
    cast = ["myla", "lello", "lyric", "wren"]
    assert start("brew", roles=cast).state.players["power"].tolist() == list(CharacterPower)
    changes = ("powers=off", "characters.myla.vp=3", "characters.myla.berries=2")
    assert start("brew", *changes).state.players["power"].tolist() == [NOTHING] * 4
    first, second = (play("brew", *changes, games=20, roles=roles) for roles in (cast, cast[::-1]))
    assert first["score"].tolist() == second["score"].tolist()


@pytest.mark.rule("B9")
def test_the_starting_berries_follow_the_option():
    assert start("brew", "starting_berries=3").state.players["stock"].tolist() == [[0, 0, 0, 3]] * 4


def test_seats_and_characters_can_be_given_a_head_start():
    changes = ("seats.2.herb=2", "seats.2.berries=1", "seats.2.vp=3", "characters.wren.vp=4")
    players = start("brew", *changes, "characters.wren.berries=5", players=2, roles=["myla", "wren"]).state.players
    assert players["stock"][:2].tolist() == [[0, 0, 0, 1], [2, 0, 0, 7]]
    assert players["tokens"][:2].tolist() == [0, 7]


def test_a_granted_card_leaves_its_deck():
    match = start("brew", grant=("potions", "move_1", 2))
    potion = match.setup.book.index("potions", "move_1")
    assert (listed(match.state.players[2].hand), match.state.potion_places[potion]) == ([potion], DRAWN)
    match = start("brew", grant=("creatures", "brew_vp", 1))
    creature = match.setup.book.index("creatures", "brew_vp")
    assert (listed(match.state.players[1].trained), match.state.creature_places[creature]) == ([creature], DRAWN)


@pytest.mark.rule("B13")
def test_a_turn_is_one_die_and_at_most_one_brew_and_one_drink_in_any_order():
    table = Table()
    table.sell("move_1", "scorch_1", "scorch_3")
    table.me.stock = [9, 9, 9, 0]
    table.hold("change_1")
    assert table.verbs() == {Action.TAKE_DIE, Action.BREW, Action.DRINK}
    table.brew("scorch_1")
    assert table.verbs() == {Action.TAKE_DIE, Action.DRINK}
    table.do(Action.DRINK, table.potion("scorch_1"))
    table.do(Action.SCORCH, BRANCH_HERB)
    assert table.verbs() == {Action.TAKE_DIE}
    table.place(LEAF, LEAF_CRYSTAL)
    assert table.verbs() == {Action.END_TURN}
    table.do(Action.END_TURN)
    assert table.state.to_move == 1


@pytest.mark.rule("B14", "B16")
def test_an_empty_pool_sits_out_and_the_round_ends_when_all_do():
    table = Table(players=3)
    table.pool(LEAF, ROCK, WATER)
    table.pool(seat=1)
    table.pool(LEAF, seat=2)
    table.hold("return_1", seat=1)
    table.put(1, OPEN_1)
    movers = []
    while table.state.round_index == 0:
        movers.append(table.state.to_move)
        table.idle()
    assert movers == [0, 2, 0, 0]


@pytest.mark.rule("B15")
@pytest.mark.parametrize(("strict", "verbs"), [("off", {Action.BREW, Action.DRINK}), ("on", set())])
def test_brewing_and_drinking_after_the_last_die(strict, verbs):
    table = Table(f"last_die_strict={strict}")
    table.pool(LEAF)
    table.me.stock = [9, 9, 9, 0]
    table.hold("scorch_1")
    table.place(LEAF, LEAF_CRYSTAL)
    assert table.verbs() == {Action.END_TURN} | verbs


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("forests.f1.players=4", "2 players need 12 forests, but only 11"),
        ("potions.move_1.herb=9", "a cost of 1 to 9 ingredients in all, but got 10"),
        ("creatures.claim_vp_fall.target=herb", "claim_vp needs one of spring, summer, fall, winter"),
        ("creature_vp=4", "must be at least creature_vp"),
        ("forests.f1.spaces=leaf:berry", "expected one of herb, shroom, crystal, train"),
    ],
)
def test_unplayable_rules_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        load_rules(GAME, 2, change)


def test_tables_must_cover_the_players():
    own = shipped(GAME).tables
    with pytest.raises(InputError, match="4 players need 4 characters"):
        load_rules(GAME, 4, edits=Draft(tables={"characters": rows_of(own["characters"][:3])}))
    seats = [*own["seats"][:3], {**own["seats"][3], "id": "5"}]
    with pytest.raises(InputError, match="expected a seat from 1 to 4"):
        load_rules(GAME, 4, edits=Draft(tables={"seats": rows_of(seats)}))


def test_a_needless_target_draws_a_warning():
    assert "brew_vp has no target" in load_rules(GAME, 2, "creatures.brew_vp.target=herb").warnings[0]


@pytest.mark.parametrize("copies", [{"forests": 40, "potions": 64, "creatures": 72}, {"potions": 4, "creatures": 0}])
@pytest.mark.compiles
def test_the_largest_and_smallest_tables_play(copies):
    own = shipped(GAME).tables
    tables = {
        name: rows_of({**row, "id": f"card{index}"} for index, row in enumerate((list(own[name]) * 2)[:count]))
        for name, count in copies.items()
    }
    book = load_rules(GAME, edits=Draft(tables=tables)).book
    setup = Setup.of(GAME, book, setup_of(GAME, bots=["default", "random"]).bots)
    seatings = seatings_of(setup, 50)
    assert kernel_for(GAME).play(setup, seatings)["finished"].all()
    check_components(setup, seatings[0])


def test_a_seat_can_be_granted_two_cards_at_once():
    setup = setup_of("brew")
    seating = seatings_of(setup, 1, grant=("potions", "move_1", 2))[0]
    seating.second_grant, seating.second_row = seating.grant, setup.book.index("potions", "swap_2")
    match = Match(setup, seating)
    assert listed(match.state.players[2].hand) == [seating.grant_row, seating.second_row]
    assert list(GAME.audit(match.state, match.rules)) == []
