"""Every question, on the draft at six players and on the game of secret roles at seven."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from analyzer.testing import start
from sims.core import action_of
from tests.support.cli import ROOT, json_of, output_of, refusal, row


@dataclass(frozen=True)
class Example:
    folder: Path
    players: int
    change: str
    fix: str
    table: str
    weaker: str

    def ask(self, question, *words):
        return json_of(question, self.folder, "--players", self.players, *words)


BOUQUET = Example(ROOT / "examples/bouquet", 6, "hand=5", "florists.poet.head_start=0..2", "flowers", "sure")
LIGHTHOUSE = Example(ROOT / "examples/lighthouse", 7, "nights=5", "head_start=-1..1", "roles", "trusting")
both = pytest.mark.parametrize("game", [BOUQUET, LIGHTHOUSE], ids=["bouquet", "lighthouse"])


def figures(document, metric, variant="base"):
    rows = (each for each in document["results"] if (each["metric"], each["variant"]) == (metric, variant))
    return {each["subject"]: each for each in rows}


@both
def test_the_questions_about_the_rules(game):
    rates = figures(game.ask("balance", "-n", 500), "win_rate")
    assert sum(each["estimate"] for each in rates.values()) == pytest.approx(1)
    assert figures(game.ask("run", "-n", 500), "win_rate").items() >= rates.items()
    changes = figures(game.ask("whatif", "--change", game.change, "-n", 500), "win_rate", "difference")
    assert changes.keys() == rates.keys()
    assert sum(each["estimate"] for each in changes.values()) == pytest.approx(0, abs=1e-9)
    swept = game.ask("sweep", "--vary", "players=5,6", "--by", "role", "-n", 500)
    assert len(figures(swept, "win_rate", "players=5")) >= 4
    ties = game.ask("tiebreak", "-n", 2000)
    assert 0.01 < figures(ties, "tie_rate")["all"]["estimate"] < 0.4
    assert sum(each["estimate"] for each in figures(ties, "tiebreak_effect").values()) == pytest.approx(0, abs=1e-9)
    worth = figures(game.ask("impact", "--of", game.table, "-n", 1000), "win_rate_change")
    assert "stronger" in {each["verdict"] for each in worth.values()}
    assert "proposal" in game.ask("rebalance", "--by", "role", "--vary", game.fix, "-n", 500)["meta"]


@both
def test_the_questions_about_bots(game):
    duel = game.ask("compare", "default", game.weaker, "-n", 1000)
    assert figures(duel, "win_rate")["default"]["verdict"] == "stronger"
    assert figures(game.ask("ladder", "--rollouts", 0, "-n", 500), "win_rate")["random"]["verdict"] == "weaker"
    tuned = game.ask("tune", "default", "--opponent", "random", "--budget", 2000, "-n", 400)
    assert figures(tuned, "win_rate")["tuned"]["low"] > (0.75 if game is LIGHTHOUSE else 1 / 6)


@both
def test_strategies_restrict_luck_and_why(game):
    mix = figures(game.ask("strategies", "-n", 1000), "equilibrium_share")
    assert sum(each["estimate"] for each in mix.values()) == pytest.approx(1)
    kind = "hold_back" if game is LIGHTHOUSE else "bunch"
    assert figures(game.ask("restrict", "--never", kind, "-n", 3000), "win_rate_change")[f"never:{kind}"]["high"] < 0
    shares = figures(game.ask("luck", "-n", 300), "luck_share")
    assert sum(each["estimate"] for each in shares.values()) == pytest.approx(1, abs=0.02)
    assert 0 < figures(game.ask("why", "-n", 300), "decided_at")["all"]["estimate"] <= 1


@both
def test_a_saved_run_resumes_replays_and_calibrates(game, tmp_path):
    duel = ("compare", "default", game.weaker)
    game.ask(*duel, "-n", 100, "--save", tmp_path / "duel")
    assert game.ask(*duel, "-n", 300, "--save", tmp_path / "duel")["results"] == game.ask(*duel, "-n", 300)["results"]
    saved = pd.read_parquet(tmp_path / "duel")
    final = json_of("replay", game.folder, "--from", tmp_path / "duel", "--index", 151)["final"]
    assert [(seat["bot"], seat["win"]) for seat in final] == list(
        saved[saved["index"] == 151][["bot", "win"]].itertuples(index=False, name=None)
    )
    if game is LIGHTHOUSE:
        assert (saved.groupby(["index", "side"], observed=True)[["bot", "win"]].nunique() == 1).all(axis=None)
        assert set(saved[saved.side == "dark"].role) == {"wrecker"}

    game.ask("run", "-n", 300, "--seed", 5, "--save", tmp_path / "run")
    plays = pd.read_parquet(tmp_path / "run").query(f"index % {game.players} == 0").rename(columns={"index": "play"})
    columns = ["play", "seat", "score", "win", "role" if game is LIGHTHOUSE else "florist"]
    plays.assign(win=(plays.win > 0).astype(int))[columns].to_csv(tmp_path / "plays.csv", index=False)
    checked = game.ask("calibrate", "--plays", tmp_path / "plays.csv", "-n", 1000)
    assert checked["meta"]["plays"]["used"] == plays.play.nunique()
    assert checked["meta"]["agrees"] is not False
    if game is LIGHTHOUSE:
        wreckers = figures(checked, "win_rate", "observed")["wrecker"]["estimate"]
        assert wreckers == pytest.approx(plays[plays.role == "wrecker"].win.mean())


@both
def test_it_passes_its_checks(game):
    checks = analyzer.check(game.folder, players=game.players, games=30).results.set_index("check")["outcome"]
    assert set(checks.drop("components")) == {"passed"}


@pytest.mark.verify
@both
def test_the_questions_that_seat_a_search_and_the_report(game, tmp_path):
    robust = game.ask("balance", "--robust", "--robust-games", 100, "-n", 500)
    assert "bot=expert" in robust["meta"]["robust"]["tried"]
    assert (
        figures(game.ask("compare", "mcts:iterations=30", "random", "-n", 200), "win_rate")["random"]["verdict"]
        == "weaker"
    )
    output_of("report", game.folder, "--players", game.players, "-n", 300, "-o", tmp_path)
    assert ("Dark" if game is LIGHTHOUSE else "Trader") in (tmp_path / "index.html").read_text("utf-8")


def test_a_side_and_its_roles_have_its_share_and_a_seat_that_of_the_average_seat():
    side, role, seat = (
        analyzer.balance(LIGHTHOUSE.folder, by, players=6, games=3000) for by in ("side", "role", "seat")
    )
    assert side.meta["fair"] == pytest.approx({"light": 0.55, "dark": 0.45})
    assert (role.meta["fair"]["lookout"], role.meta["fair"]["wrecker"]) == pytest.approx((0.55, 0.45))
    assert row(role, "wrecker")[3:6] == row(side, "dark")[3:6]
    light = row(side, "light").estimate
    assert list(seat.meta["fair"].values()) == pytest.approx([(4 * light + 2 * (1 - light)) / 6] * 6)
    assert "above a fair share of 55%" in side.findings[0]


def test_rebalance_aims_at_the_declared_share():
    answer = analyzer.rebalance(LIGHTHOUSE.folder, "head_start=-6..0", players=6, tolerance="6%", games=10_000)
    assert (answer.meta["proposal"], answer.meta["confirmed"]) == ({"head_start": -3}, True)  # At -4 it would be even.


def test_a_replay_tells_each_simultaneous_choice_as_its_own_seats():
    events = json_of("replay", BOUQUET.folder, "--players", 6, "--index", 0)["events"]
    assert [(event["seat"], event["text"][:6]) for event in events[1:7]] == [(n, f"Seat {n}") for n in range(1, 7)]


def test_a_mix_that_does_not_fit_is_refused():
    assert "has 8 for 7 players" in refusal("run", LIGHTHOUSE.folder, "--set", "roles.wrecker.dealt=[2,2,4,3]")
    assert "set mix of roles" in refusal("run", LIGHTHOUSE.folder, "--without", "wrecker")


def test_bouquet_passes_hands_to_the_left_once_all_have_chosen():
    match = start(BOUQUET.folder, players=3)
    hands = match.state.hands[:3].copy()
    for seat in range(3):
        assert match.state.vases.sum() == 0
        flower = match.legal_actions()[0]
        hands[seat, flower] -= 1
        match.play(flower)
    assert match.state.hands[:3].tolist() == hands[[2, 0, 1]].tolist()


def test_in_lighthouse_only_a_wrecker_may_hold_back():
    match = start(LIGHTHOUSE.folder, players=5, roles=["keeper", "wrecker", "chandler", "lookout", "wrecker"])
    match.state.picks_left, match.state.dice[:2] = 2, 3
    match.play(action_of(0, 0), action_of(0, 1))
    assert match.legal_actions() == [1]
    match.play(1, 2)
    assert match.state.dimness[0] == 2 * match.rules.ships.watch[start(LIGHTHOUSE.folder, players=5).state.ship] - 3
