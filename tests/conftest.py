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
    parser.addoption("--quick", action="store_true", help="fail any test that compiles one of the larger games")


@pytest.fixture(scope="session", autouse=True)
def _no_large_compile_if_quick(pytestconfig):
    """It fails even when the program is in the cache, where the next person's will not be."""
    from sims.core import kernel
    from sims.games import game_names

    large, compile_cached = set(game_names()) - {"pig"}, kernel.compile_cached

    def guarded(game, *more):
        if game.name in large:
            pytest.fail(f"This test compiles {game.title}. Mark it with @pytest.mark.compiles.")
        return compile_cached(game, *more)

    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("--quick"):
            patch.setattr(kernel, "compile_cached", guarded)
        yield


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


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    """The folder of a game with a hidden strategy, a useless action and one combination of cards."""
    from tests.support.planted_game import planted_game

    return planted_game(tmp_path_factory.mktemp("games") / "planted")
