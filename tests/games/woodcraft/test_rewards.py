from collections import Counter

import pytest

from sims.games.woodcraft.constants import Action, Gain, WheelAction
from sims.games.woodcraft.schema import DIE_NAMES
from tests.games.woodcraft.staging import bare, helper, order

HAZELNUTS = (*order("h1", "G3", "blueberries:2", row=2), *order("h2", "Y2", "blueberries:2", row=2))


def add_tool(table, tool, space):
    table.gain(f"tool_{tool}")
    table.play(Action.PLACE_TOOL, tool - 1, table.index("attic", space))


def holdings(table):
    me, stock = table.me, table.stock
    names = [
        "berry",
        "glue",
        "scrapwood",
        "blade",
        "reuse",
        "vp",
        "lantern",
        "reputation",
        "berry_income",
        "hazelnut_income",
    ]
    counts = (stock.blueberries, *stock.materials, stock.reuse, me.score, me.lanterns, me.reputation, *me.income)
    return Counter(dict(zip(names, map(int, counts), strict=True)))


def open_spaces(table):
    return {table.book.ids("attic")[space] for _, space in table.legal(Action.PLACE_TOOL)}


@pytest.mark.rule("W56", "W61", "W65")
@pytest.mark.parametrize(
    ("pile", "glue", "fits"),
    [
        ("G2 G2 Y4 B1", 1, True),
        ("G2 Y4", 1, False),
        ("G2 G2 Y5", 1, False),
        ("G2 G2 B4", 1, False),
        ("G2 G2 Y4", 0, False),
    ],
)
def test_an_order_takes_exactly_its_dice_and_materials_and_is_never_completed_from_the_hand(pile, glue, fits):
    table = bare(*order("all", "G2 Y4 G2", "vp:3 blueberries:6", "glue"), pile=pile)
    table.stock.materials[Gain.GLUE] = glue
    table.hold("h1")
    assert Action.COMPLETE not in table.kinds()
    table.act(WheelAction.ORDERS)
    table.play(Action.TAKE_ORDER, 0)
    table.play(Action.DONE)
    assert len(table.legal(Action.COMPLETE)) == fits
    if fits:
        table.play(Action.COMPLETE, *table.firsts(Action.COMPLETE))
        assert (table.pile, table.stock.materials[Gain.GLUE], table.me.laid_out.count) == ("B1", 0, 0)
        assert (table.me.score, table.stock.blueberries, table.me.completed) == (3, 18, 1)


@pytest.mark.rule("W60", "W61", "W62", "W64", "W96")
@pytest.mark.parametrize(("row", "reputation", "points"), [(1, 2, 3), (2, 1, 3), (3, 0, 3), (4, 0, 2)])
def test_the_row_pays_after_the_card(row, reputation, points):
    table = bare(*order("all", "G3", "vp:3", row=row))
    table.lay_out("e1", "e2")
    table.complete("e2")
    assert (table.me.reputation, table.me.score) == (reputation, points)


@pytest.mark.rule("W22")
def test_a_score_stops_at_zero():
    table = bare(*order("e1", "G3", row=4))
    table.lay_out("e1")
    table.complete("e1")
    assert table.me.score == 0


@pytest.mark.rule("W68", "W70", "W108")
@pytest.mark.parametrize(("kind", "contracts", "points"), [(Action.CLAIM, 0b1, 0), (Action.DONE, 0, 5)])
def test_a_hazelnut_order_gives_its_reward_then_a_contract_or_the_alternative_then_the_row(kind, contracts, points):
    table = bare(*HAZELNUTS)
    table.lay_out("h1")
    table.complete("h1")
    assert (table.stock.blueberries, table.me.reputation, table.firsts(Action.CLAIM)) == (14, 0, [0, 1, 2])
    table.play(kind)
    assert (table.me.contracts, table.me.score, table.me.reputation) == (contracts, points, 1)


@pytest.mark.rule("W69", "W70")
def test_a_contract_stays_open_to_others_until_the_round_ends():
    table = bare(*order("all", "G1"), "start_dice=G1 G1")
    offered = []
    for names, claim in ((["h1", "h2"], [0, 1]), (["h3"], [0]), ([], []), (["h4"], [2])):
        for name, slot in zip(names, claim, strict=True):
            table.lay_out(name)
            table.complete(name)
            offered.append(table.firsts(Action.CLAIM))
            table.play(Action.CLAIM, slot)
        table.end_turn()
    assert offered == [[0, 1, 2], [1, 2], [0, 1, 2], [2]]


@pytest.mark.rule("W67")
@pytest.mark.parametrize(
    ("reward", "choices"),
    [
        ("yellow:4", "Y4"),
        ("green_or_yellow:1", "G1 Y1"),
        ("green_or_brown:2", "G2 B2"),
        ("yellow_or_brown:6", "Y6 B6"),
        ("any_colour:3", "G3 Y3 B3"),
        ("any_die", " ".join(DIE_NAMES.values())),
    ],
)
def test_a_reward_can_be_a_die(reward, choices):
    table = bare(pile="")
    table.gain(reward)
    assert [DIE_NAMES[die] for die in table.firsts(Action.TAKE_DIE)] == choices.split()
    table.play_first()
    assert table.pile == choices[:2]


@pytest.mark.rule("W67", "W108")
def test_entries_are_taken_as_listed_and_cannot_be_refused():
    table = bare()
    table.gain("reuse:2 any_material:3 lantern:4")
    assert (table.stock.reuse, table.me.lanterns, table.kinds()) == (2, 1, {Action.TAKE_MATERIAL})
    table.play(Action.TAKE_MATERIAL, Gain.SCRAPWOOD)
    assert (table.stock.materials.tolist(), table.me.lanterns) == ([0, 3, 0], 5)


@pytest.mark.rule("W57", "W108")
def test_a_new_helper_may_produce_for_its_space_before_its_immediate_ability():
    table = bare(*helper("all", "immediate", reward="vp:9"), "helper_spaces.top_middle.reward=produce")
    table.hire("late1")
    table.act(WheelAction.HELPER)
    table.play(Action.HIRE, 0, 1)
    assert (table.firsts(Action.PRODUCE), table.me.score) == ([0, 1], 0)
    table.play(Action.PRODUCE, 1)
    assert table.me.score == 9


@pytest.mark.rule("W58")
@pytest.mark.parametrize(("count", "points"), [(1, 1), (2, 2), (4, 3)])
def test_produce_takes_up_to_that_many_different_helpers(count, points):
    table = bare(*helper("all", production="vp"))
    table.hire("late1", "late2", "late3")
    table.gain(f"produce:{count}")
    while table.state.pending_count:
        assert Action.DONE in table.kinds()
        table.play_first()
    assert table.me.score == points


@pytest.mark.rule("W71", "W73", "W99")
def test_tools_build_up_from_the_bottom_row_until_the_attic_is_full():
    table = bare()
    opens = {
        "a1": "",
        "a2": "m1",
        "a3": "m2",
        "m1": "",
        "m2": "t2",
        "t2": "t1",
        "a4": "m3",
        "m3": "t3",
        "t3": "t4",
        "t1": "",
        "t4": "",
    }
    expected = {"a1", "a2", "a3", "a4"}
    for space, opened in opens.items():
        table.gain("tool_5")
        assert (open_spaces(table), set(table.firsts(Action.PLACE_TOOL))) == (expected, {4})
        table.play(Action.PLACE_TOOL, 4, table.index("attic", space))
        expected = expected - {space} | set(opened.split())
    table.gain("any_tool")
    assert Action.MOVE_TILE in table.kinds()


@pytest.mark.rule("W72", "W99")
def test_a_tool_earns_the_rewards_between_it_and_other_types():
    table = bare()
    add_tool(table, 1, "a1")
    add_tool(table, 1, "a3")
    add_tool(table, 2, "a2")
    assert (table.stock.blueberries, table.me.lanterns) == (14, 2)
    add_tool(table, 1, "m1")
    assert (table.stock.materials[Gain.SCRAPWOOD], table.me.income.tolist()) == (0, [0, 1])


@pytest.mark.rule("W72", "W99")
def test_an_attic_without_like_neighbours_pays_all_eighteen_rewards():
    table = bare(*helper("all", production="blade"))
    table.hire("late1", "late2", "late3")
    paid = {}
    for space, tool in zip(
        ["a1", "a2", "a3", "a4", "m1", "m2", "m3", "t2", "t3", "t1", "t4"],
        (1, 2, 1, 2, 3, 4, 3, 1, 2, 5, 5),
        strict=True,
    ):
        before = holdings(table)
        add_tool(table, tool, space)
        while table.state.pending_count:
            table.play_first()
        paid[space] = " ".join((holdings(table) - before).elements())
    assert paid == {
        "a1": "",
        "a2": "berry berry",
        "a3": "lantern",
        "a4": "berry_income",
        "m1": "scrapwood hazelnut_income",
        "m2": "berry berry blade blade reuse",
        "m3": "glue lantern reputation",
        "t2": "vp vp reputation",
        "t3": "vp vp vp vp vp vp hazelnut_income",
        "t1": "vp vp vp vp vp",
        "t4": "vp vp vp vp vp",
    }


@pytest.mark.rule("W78", "W102")
@pytest.mark.parametrize(
    ("tile", "rewards"),
    [
        ("blueberries", [{"berry": 5}, {"berry": 3}, {"berry": 2}]),
        ("points", [{"vp": 4}, {"vp": 3}, {"vp": 1}]),
        ("goods", [{"tool": 1}, {"lantern": 1}, {"glue": 1}]),
    ],
)
def test_what_each_reputation_tile_pays_on_space_four(tile, rewards):
    table = bare(players=4)
    table.state.tiles.display[0] = table.index("reputation_tiles", tile)
    for seat, reward in enumerate(rewards):
        table.state.round_number, table.state.to_move = 1 + seat, seat
        table.gain("reputation:3")
        before = holdings(table)
        table.gain("reputation")
        while table.state.pending_count:
            table.play_first()
        assert holdings(table) - before + Counter(tool=int(table.me.filled > 0)) == {"reputation": 1, **reward}


@pytest.mark.rule("W75", "W101")
@pytest.mark.parametrize("track", ["blueberry_income", "hazelnut_income"])
def test_an_income_track_gives_a_tool_at_four_and_points_at_eight_and_only_once(track):
    table = bare()
    table.gain(f"{track}:3")
    assert not table.state.pending_count
    table.gain(f"{track}:2")
    table.play(Action.PLACE_TOOL, 3, 0)
    table.gain(f"{track}:2")
    assert table.me.score == 0
    table.gain(track)
    table.gain(f"{track}:30")
    assert (table.me.score, table.state.pending_count, sorted(table.me.income)) == (3, 0, [0, 20])


@pytest.mark.rule("W77")
def test_reputation_past_the_track_scores_two_a_step():
    table = bare("reputation_tiles.all.middle=none")
    table.gain("reputation:12")
    table.gain("reputation:4")
    assert (table.me.reputation, table.me.score) == (13, 6)


@pytest.mark.rule("W78", "W79", "W102")
@pytest.mark.parametrize(
    ("rounds", "points"),
    [
        ([1, 2, 3, 4], [30, 20, 10, 0]),
        ([2, 1, 1, 2], [10, 30, 30, 10]),
        ([1, 2, 3], [30, 20, 0]),
        ([2, 1], [0, 20]),
        ([1, 1], [20, 20]),
        ([1], [20]),
    ],
)
def test_a_reputation_tile_pays_by_the_round_of_arrival(rounds, points):
    ranks = {"top": 30, "middle": 20, "bottom": 10}
    table = bare(*(f"reputation_tiles.all.{rank}=vp:{vp}" for rank, vp in ranks.items()), players=len(rounds))
    for number, seat in sorted((number, seat) for seat, number in enumerate(rounds)):
        table.state.round_number, table.state.to_move = number, seat
        table.gain("reputation:3")
        assert table.me.score == 0
        table.gain("reputation:2")
        table.me.reputation = 3
        table.gain("reputation:5")
    assert table.state.players["score"][: len(rounds)].tolist() == points
    first = rounds.index(1)
    table.state.to_move = first
    table.gain("reputation")
    assert table.me.score == points[first] + max(points)
