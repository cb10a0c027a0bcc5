import pytest

from analyzer.engine import tasks
from tests.support import planted_causes


@pytest.fixture(scope="session")
def harvest(tmp_path_factory):
    return planted_causes.harvest(tmp_path_factory.mktemp("games") / "harvest")


@pytest.fixture(scope="session")
def night(tmp_path_factory):
    return planted_causes.night(tmp_path_factory.mktemp("games") / "night")


@pytest.fixture(scope="session")
def pairs(tmp_path_factory):
    """Two sides, of which the lowest single score wins. It is for uncompiled play."""
    folder = tmp_path_factory.mktemp("games") / "pairs"
    return planted_causes.harvest(folder, "award_lowest(result, state.player_count)", 'sides=Sides(("Red", "Blue")),')


@pytest.fixture
def interrupt_at(monkeypatch):
    """Has Ctrl-C come while the task with this number is awaited."""

    def arrange(number):
        result_of, calls = tasks.result_of, iter(range(10**6))

        def interrupted(future):
            if next(calls) == number:
                raise KeyboardInterrupt
            return result_of(future)

        monkeypatch.setattr(tasks, "result_of", interrupted)

    return arrange
