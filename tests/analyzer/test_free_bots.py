"""The bots that a game gets without writing one, and the names and files of users who had none."""

import json
import shutil

import pytest

import analyzer
from analyzer.inputs.bots import named_strategies, parse_bot, strategies_of
from analyzer.inputs.catalog import find_game
from analyzer.inputs.folder import read_folder
from tests.support.cli import ROOT, json_of, refusal

EXAMPLES = ROOT / "examples"


def methods(game, *bots, edits=None):
    game = find_game(game)
    return [parse_bot(game, bot, strategies_of(game, edits)).method for bot in bots]


def test_a_game_without_a_heuristic_gets_the_tree_search_at_every_level():
    game, usual = find_game(EXAMPLES / "connect-four"), "mcts:iterations=200"
    assert methods(game, "default", "casual", "novice", "expert") == [usual] * 3 + ["mcts:iterations=1000"]
    assert methods(game, "random", "default:slip=1") == ["random"] * 2
    assert (parse_bot(game, "casual").weights["skill"], parse_bot(game, "novice").weights["slip"]) == (0.7, 0.25)
    assert parse_bot(game, "search").weights["slip"] == 1  # Its guide plays at random.


def test_features_take_over_from_the_tree_search_once_they_have_a_weight(tmp_path):
    analyzer.new(tmp_path, like="deck-builder")
    assert methods(tmp_path, "default", "expert") == ["heuristic", "search:rollouts=100"]
    (tmp_path / "data" / "bots.toml").unlink()
    assert methods(tmp_path, "default", "default:fame=1") == ["mcts:iterations=200", "heuristic"]
    (tmp_path / "data" / "bots.toml").write_text("[default]\nglory = 1\n")
    assert "bots.toml, [default]" in refusal("run", tmp_path)


def test_the_slips_of_mcts_are_not_its_guides():
    bots = [parse_bot(find_game("pig"), bot) for bot in ("mcts:guide=random", "mcts:guide=novice", "mcts:slip=0.5")]
    assert [(bot.weights["slip"], bot.settings["guided"]) for bot in bots] == [(0, 0), (0, 1), (0.5, 1)]


@pytest.mark.parametrize("name", ["mcts", "expert"])
def test_a_users_strategy_keeps_a_name_that_a_later_bot_has(name, market, tmp_path):
    own = shutil.copytree(market, tmp_path / "own")
    (tmp_path / "rules").mkdir()
    for path in (own / "data" / "bots.toml", tmp_path / "rules" / "bots.toml"):
        with path.open("a") as file:
            file.write(f"\n[{name}]\ncoin = 7\n")
    analyzer.export(market, tmp_path / "again", rules=tmp_path / "rules")
    for folder, rules in ((own, None), (market, tmp_path / "rules"), (market, tmp_path / "again")):
        game = find_game(folder)
        edits = read_folder(game, rules)
        edits.faults.raise_any()
        strategies = strategies_of(game, edits.strategies)
        plain, guided = (parse_bot(game, bot, strategies) for bot in (name, f"search:guide={name}"))
        assert (plain.method, plain.weights["coin"], guided.weights["coin"]) == ("heuristic", 7, 7)
        assert name in named_strategies(game, strategies)


def test_the_random_default_that_the_first_release_exported_gives_way_unless_it_was_edited():
    exported = {"about": "The game has no heuristic, so this plays at random", "slip": 1.0}
    assert methods(EXAMPLES / "tic-tac-toe", "default", edits={"default": exported}) == ["mcts:iterations=200"]
    assert methods(EXAMPLES / "tic-tac-toe", "default", edits={"default": {"slip": 1.0}}) == ["random"]


def test_a_run_saved_with_a_random_default_replays_as_random(tmp_path):
    game = EXAMPLES / "tic-tac-toe"
    analyzer.run(game, bot="random", games=3, save=tmp_path, no_compile=True)
    (path,) = tmp_path.glob("_variants/*.json")
    bots = [{"label": "default", "weights": {"slip": 1.0}, "rollouts": 0}]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"bots": bots}))
    told = json_of("replay", game, "--from", tmp_path, "--index", 2, "--no-compile")
    assert told["meta"]["methods"] == {"default": "random"}
    assert told["events"] == json_of("replay", game, "--bot", "random", "--index", 2, "--no-compile")["events"]


def test_a_strategy_may_be_held_to_kinds_of_action(tmp_path):
    (tmp_path / "bots.toml").write_text('[reckless]\nalways = "Roll"\n[thinker]\nkind = "mcts"\nnever = "hold"\n')
    pig = find_game("pig")
    strategies = strategies_of(pig, read_folder(pig, tmp_path).strategies)
    reckless, thinker = (parse_bot(pig, name, strategies) for name in ("reckless", "thinker:iterations=9"))
    assert (reckless.always, thinker.never, thinker.method) == (("roll",), ("hold",), "mcts:iterations=9")


def test_a_new_game_starts_from_any_example(tmp_path):
    for example in EXAMPLES.glob("*/game.py"):
        folder = tmp_path / example.parent.name / "my-game"
        analyzer.new(folder, like=example.parent.name.upper())
        assert analyzer.show(folder).view.title == "My Game"
    assert "kuhn-poker" in refusal("new", tmp_path / "other", "--like", "kuhn-pokr")
    assert not (tmp_path / "other").exists()


def test_tune_writes_only_into_a_game_of_your_own():
    assert "installed" in refusal("tune", "pig", "--write")
    assert "features" in refusal("tune", EXAMPLES / "tic-tac-toe")
