"""`replay --where`, `--short` and `--plot`, and the notes on cards."""

import pickle

import pytest

import analyzer
from tests.support.cli import json_of, output_of, refusal


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("winner=2", "seat == 2 and win > 0"),
        ("Winner = Seat 3 and score>=22", "index in @third_won and score >= 22"),
        (["farmer=ANN", "lost"], "farmer == 'ann' and win == 0"),
        ("tied", "0 < win < 1"),
        ("loser=ann, points_dice<3", "index in @ann_lost and points_dice < 3"),
        ("margin>14", "index in @routs"),
    ],
)
def test_where_finds_the_first_game_that_fits_in_a_run_and_in_its_saved_games(harvest, tmp_path, where, query):
    analyzer.balance(harvest, "farmer", players=3, games=900, save=tmp_path)
    table = analyzer.load(tmp_path)
    margins = table.groupby("index")["score"].agg(lambda scores: -scores.nlargest(2).diff().iloc[1])
    known = {
        "third_won": list(table.query("seat == 3 and win > 0")["index"]),
        "ann_lost": list(table.query("farmer == 'ann' and win == 0")["index"]),
        "routs": list(margins.index[margins > 14]),
    }
    first, second = table.query(query, local_dict=known)["index"].unique()[:2]
    for options in ({"by": "farmer", "players": 3}, {"from_": tmp_path}):
        assert analyzer.replay(harvest, where=where, **options).meta["index"] == first
        assert analyzer.replay(harvest, first + 1, where=where, **options).meta["index"] == second


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("lenght>3", "Did you mean length?"),
        ("length>many", "needs a number, not 'many'"),
        ("length>", "needs a number"),
        ("winner=5", "Unknown winner '5'"),
        ("winner", "is written as winner=2"),
        ("bot>1", "takes = or !="),
        ("", "takes conditions such as"),
        ("score>500", "None of the 300 games"),
    ],
)
def test_a_bad_condition_gets_one_plain_message(where, cause):
    assert cause in refusal("replay", "pig", "--where", where, "-n", 300)


def test_the_turning_point_is_the_move_that_settled_the_game(night):
    answer = analyzer.replay(night, where="lost_to_cold", short=True)
    assert [point["move"] for point in answer.extras["turning_points"]] == [2]
    assert "A curse falls on the tribe." in answer.text()
    assert "Day 1 ends." not in answer.text()
    chances = [each["chances"]["the team"] for each in answer.extras["chances"]]
    assert chances == pytest.approx([0.5, 0.5, 0, 0, 0], abs=0.12)


def test_a_long_game_is_told_in_a_page_and_plotted(tmp_path):
    words = ("replay", "pig", "--set", "goal=500")
    assert len(output_of(*words, "--short").splitlines()) < 66 < 200 < len(output_of(*words).splitlines())
    first = json_of(*words, "--short", "--plot", tmp_path / "game.svg")["turning_points"][0]
    assert first["text"] in (tmp_path / "game.svg").read_text("utf-8")


def test_a_replay_fits_nothing_until_it_is_plotted_and_can_be_pickled(interrupt_at):
    interrupt_at(0)
    answer = analyzer.replay("pig")
    assert pickle.loads(pickle.dumps(answer)).to_dict() == answer.to_dict()
    with pytest.raises(KeyboardInterrupt):
        answer.plot()
    assert len(answer.plot().axes) == 1


def test_a_card_is_explained_once_where_it_first_appears_as_it_was_edited(harvest):
    lines = [text for _, _, text in analyzer.replay(harvest, by="farmer", players=3, set="farmers.ann.gift=7").rows]
    first = next(at for at, line in enumerate(lines) if "(Ann)" in line)
    assert lines[first + 1] == "[Ann: Gains 7 late. It costs 1 hen.]"
    assert sum(line.startswith("[") for line in lines) == 3


def test_a_replay_names_the_side_that_won(pairs):
    answer = analyzer.replay(pairs, players=4, where="winner=blue, loser=red", games=20, short=True, no_compile=True)
    assert answer.findings[0].startswith("The win goes to Blue (seats 2 and 4)")
    assert answer.extras["chances"][-1]["chances"] == {"Red": 0, "Blue": 1}
