from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import analyzer
from analyzer.inputs.bots import Bot, bot_records, named_strategies, parse_bot, strategies_of
from analyzer.inputs.catalog import find_game
from analyzer.inputs.folder import read_folder
from analyzer.testing import play, start
from sims.core import NEVER, WHOLE_WIN, BaseBot, BaseState, Game, jit, offer

MOVES = 5


class Remembering(BaseBot):
    asked: int
    chosen: int


@jit
def legal_actions(state, rules, moves):
    for action in range(MOVES):
        offer(moves, action)


@jit
def nothing(state, rules, _more):
    pass


@jit
def highest(state, rules, moves, bot):
    bot.asked += 1
    bot.chosen = moves.actions[moves.count - 1]
    return bot.chosen


@jit
def always_the_best(state, rules, moves, bot):
    bot.chosen = MOVES - 1
    return bot.chosen


@jit
def own_number(state, rules, action, bot):
    return NEVER if action == 0 else action


def match_of(skill, **heuristic):
    parts = {"legal_actions": legal_actions, "apply": nothing, "report": nothing, **heuristic}
    game = Game(state=BaseState, bot=Remembering, folder=Path(__file__).parent, **parts)
    return start(game, bots=[f"default:skill={skill}"])


@pytest.mark.parametrize("heuristic", [{"choose": highest}, {"move_value": own_number}])
def test_an_error_is_a_nearly_best_move(heuristic):
    match = match_of(0.3, **heuristic)
    played = Counter(match.decide() for _ in range(1500))
    assert played[3] / played[4] == pytest.approx(0.8 * 0.7**2, abs=0.07)
    assert played[4] > played[3] > played[2] > played[1] > 0
    assert (played[0] == 0) == ("move_value" in heuristic)


def test_full_skill_draws_nothing_and_errors_leave_the_games_luck():
    for skill, draws in ((1, 0), (0.5, 1)):
        match = match_of(skill, choose=highest)
        before = match.state.tobytes()
        match.decide()
        assert (match.bots[0].stream.drawn, match.state.tobytes()) == (draws, before)


def test_the_bot_remembers_only_the_move_that_it_played():
    match, seen = match_of(0, choose=highest), set()
    bot = match.bots[0]
    for _ in range(100):
        bot.asked, bot.chosen = 0, -1
        action = match.decide()
        seen.add(action)
        assert (bot.asked, bot.chosen) == ((1, action) if action else (0, -1))  # The last move left is forced.
    assert len(seen) == MOVES


def test_a_heuristic_that_ignores_its_moves_still_errs_legally():
    match, seen = match_of(0, choose=always_the_best), set()
    for _ in range(100):
        match.bots[0].chosen = -1
        action = match.decide()
        seen.add(action)
        assert match.bots[0].chosen == (action if action == MOVES - 1 else -1)
    assert seen == set(range(MOVES))


def test_strength_falls_steadily_with_skill():
    def wins(bot):
        return play("pig", games=20_000, bots=[bot, "default"])["win"][:, 0].mean() / WHOLE_WIN

    rates = [wins(f"default:skill={skill}") for skill in (1, 0.8, 0.6, 0.4, 0.2, 0)]
    assert rates[0] == wins("default")
    assert all(0.02 < higher - lower < 0.25 for higher, lower in pairwise(rates))
    assert rates[-1] < 0.05 < wins("novice") < wins("casual") == wins("default:skill=0.7")


def test_a_searchs_guide_takes_the_dial():
    pig = find_game("pig")
    bots = [parse_bot(pig, "search:guide=casual"), parse_bot(pig, "search:skill=0.5")]
    assert bot_records(pig, bots)["missing_skill"].tolist() == pytest.approx([0.3, 0.5])
    with pytest.raises(analyzer.InputError, match="skill must be a number from 0 to 1"):
        parse_bot(pig, "default:skill=1.1")


def test_a_bot_of_format_1_plays_its_best_and_may_be_a_search():
    pig = find_game("pig")
    weights = {name: value for name, value in parse_bot(pig, "default").weights.items() if name != "skill"}
    stored, typed = Bot(label="s", weights=weights, rollouts=30), parse_bot(pig, "search:rollouts=30")
    assert bot_records(pig, [stored]).tobytes() == bot_records(pig, [typed]).tobytes()
    assert bot_records(pig, [stored])[0].rollouts == 30


def test_a_games_own_weight_called_skill_stays_its_own(tmp_path):
    analyzer.new(tmp_path)
    for name, old, new in (
        ("game.py", "    point: float", "    point: float\n    skill: float"),
        ("data/bots.toml", "point = 1", "skill = 5\npoint = 1"),
    ):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
    game = find_game(tmp_path)
    (record,) = bot_records(game, [parse_bot(game, "default:skill=-3")])
    assert (record.weights.skill, record.missing_skill) == (-3, 0)
    assert "casual" not in strategies_of(game)


def test_a_users_own_casual_stays_as_it_was(tmp_path):
    analyzer.new(tmp_path)
    with (tmp_path / "data" / "bots.toml").open("a") as file:
        file.write("[casual]\nslip = 0.1\n")
    market, pig = find_game(tmp_path), find_game("pig")
    for game, strategies in ((market, strategies_of(market)), (pig, strategies_of(pig, {"casual": {"slip": 0.1}}))):
        weights = parse_bot(game, "casual", strategies).weights
        assert (weights["slip"], weights["skill"]) == (0.1, 1)
        assert "casual" in named_strategies(game, strategies)
    assert named_strategies(pig, strategies_of(pig)) == ["default", "hold"]


def test_exported_strategies_load_with_their_skill(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "bots.toml").write_text("[tired]\nskill = 0.4\n")
    analyzer.export("pig", tmp_path / "again", rules=tmp_path / "mine")
    folder = read_folder(find_game("pig"), tmp_path / "again")
    folder.faults.raise_any()
    assert [folder.strategies[name]["skill"] for name in ("casual", "tired")] == [0.7, 0.4]


def test_tune_leaves_the_dial_alone():
    answer = analyzer.tune("pig", "hold:at=10,skill=0.8", opponent="hold", games=200, budget=2000)
    assert answer.meta["weights"]["skill"] == 0.8
    assert answer.meta["weights"]["at"] != 10
