"""The kind of bot that docs/searching.md shows is dropped in as one file, and everything else follows."""

import re
import sys

import pytest

import analyzer
from analyzer.testing import play, seatings_of, setup_of
from sims.core import WHOLE_WIN, bots, conformance
from tests.support.cli import ROOT, output_of


@pytest.fixture
def greedy(tmp_path, monkeypatch):
    (source,) = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / "searching.md").read_text("utf-8"), re.M | re.S)
    (tmp_path / "kinds").mkdir()
    (tmp_path / "kinds" / "greedy.py").write_text(source)
    monkeypatch.setattr(bots, "__path__", [*bots.__path__, str(tmp_path / "kinds")])
    bots.kinds.cache_clear()
    yield
    bots.kinds.cache_clear()
    sys.modules.pop("sims.core.bots.greedy", None)


@pytest.mark.usefixtures("greedy")
def test_a_new_kind_is_listed_and_its_settings_are_checked():
    assert "greedy:tries=4,guide=default" in output_of("show", "pig", "bots", "--format", "csv")
    for bot, message in (("greedy:tries=0", "tries must be"), ("greedy:trys=2", "Did you mean tries")):
        with pytest.raises(analyzer.InputError, match=message):
            setup_of("pig", bots=[bot])
    assert [kind.name for kind in setup_of("pig", bots=["greedy", "default"]).kinds] == ["greedy"]


@pytest.mark.usefixtures("greedy")
def test_two_kinds_meet_at_one_table_and_their_run_resumes(tmp_path):
    table = ["greedy:tries=2", "search:rollouts=32,guide=random"]
    setup = setup_of("pig", "goal=30", bots=table)
    conformance.check_no_peeking(setup, seatings_of(setup, 1)[0])
    for games in (10, 20):
        analyzer.run("pig", set=["goal=30"], bot=table, games=games, save=tmp_path / "run")
    scores = analyzer.load(tmp_path / "run").sort_values(["index", "seat"])["score"].to_numpy().reshape(20, 2)
    assert (scores == play("pig", "goal=30", games=20, bots=table)["score"][:, :2]).all()
    seatings = seatings_of(setup, 300)

    def first_seat_wins(*seated):
        return setup.kernel().play(setup_of("pig", "goal=30", bots=seated), seatings)["win"][:, 0].mean() / WHOLE_WIN

    assert first_seat_wins("random", table[1]) < 0.3 < 0.6 < first_seat_wins("greedy:guide=random", "random")
