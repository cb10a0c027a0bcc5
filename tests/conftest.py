import os
from pathlib import Path

# Numba reads this when it is imported. Processes that the tests start inherit it, and so share the compiled games.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("PLAYTEST_CACHE_DIR", str(Path(__file__).parent.parent / ".cache" / "compiled"))
os.environ.setdefault("MPLBACKEND", "Agg")

import pytest

pytest.register_assert_rewrite("tests.support")


def pytest_addoption(parser):
    parser.addoption("--update-playthroughs", action="store_true", help="store the playthroughs again")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all of a game's tests, so that no other sits waiting while it compiles."""
    for item in items:
        folder = item.path.parent
        item.add_marker(pytest.mark.xdist_group(folder.name if folder.parent.name == "games" else item.path.stem))


@pytest.fixture(scope="session")
def market(tmp_path_factory):
    """The folder of the game that `playtest new` writes. It has cards and a tiebreak, and compiles in seconds."""
    import analyzer

    folder = tmp_path_factory.mktemp("games") / "market"
    analyzer.new(folder)
    return folder
