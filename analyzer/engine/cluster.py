"""Plays batches on the workers of a Dask scheduler. Rules, bots and a folder's game travel with each batch."""

from __future__ import annotations

import asyncio
import atexit
import logging
import os
import shutil
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from analyzer.engine.executor import Executor, explaining_errors, interruptibly
from analyzer.engine.variant import Variant
from analyzer.errors import InputError, quoted
from analyzer.inputs.catalog import folder_game, game_files, installed_game, is_from_folder
from analyzer.inputs.game_identity import game_hash
from sims.core import Game
from sims.core.compile.cache import Notify
from sims.core.kernel import Setup

_CONNECT_SECONDS = 4
_NO_WORKER_SECONDS = 60
_ALWAYS_SENT = (".py", ".toml", ".csv")
_SENT_IF_SMALL = (".tsv", ".json", ".yaml", ".yml", ".ini", ".txt", ".npy", ".npz")
_SMALL_BYTES = 2**22

_games: dict[tuple[str, str], Game] = {}
_loading = threading.Lock()


def _is_sent(path: Path) -> bool:
    wanted = path.suffix in _ALWAYS_SENT or (path.suffix in _SENT_IF_SMALL and path.stat().st_size <= _SMALL_BYTES)
    return wanted and os.access(path, os.R_OK)


@dataclass(frozen=True)
class _GameSpec:
    """Names a game to a worker."""

    name: str
    identity: str
    files: dict[str, bytes]
    """Those of a game in a folder, by their path from the folder's parent."""

    @classmethod
    def of(cls, game: Game) -> _GameSpec:
        paths = filter(_is_sent, game_files(game.folder) if is_from_folder(game) else [])
        files = {path.relative_to(game.folder.parent).as_posix(): path.read_bytes() for path in paths}
        return cls(game.name, game_hash(game), files)

    def _unpacked(self) -> Game:
        root = Path(tempfile.mkdtemp(prefix="playtest-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        for name, content in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        return folder_game(next(root.iterdir()))

    def game(self) -> Game:
        key = self.name, self.identity
        with _loading:
            if key not in _games:
                game = self._unpacked() if self.files else installed_game(self.name)
                if game_hash(game) != self.identity:
                    advice = ", and keep all that the game reads on import in its folder" if self.files else ""
                    raise InputError(
                        f"A worker has other code for {self.name} than this machine. "
                        f"Install the same release on both{advice}."
                    )
                _games[key] = game
        return _games[key]


def _setup(spec: _GameSpec, rules: NDArray[Any], bots: NDArray[Any], cap: int) -> Setup:
    book: Any = None  # The play loop reads only the packed rules.
    return Setup(spec.game(), book, rules.copy(), bots.copy(), cap)


def _verify(spec: _GameSpec) -> None:
    spec.game()


def _play(spec: _GameSpec, rules: NDArray[Any], bots: NDArray[Any], cap: int, seatings: NDArray[Any]) -> NDArray[Any]:
    setup = _setup(spec, rules, bots, cap)
    with explaining_errors(setup.game):
        with _loading:
            setup.kernel().load()
        return setup.kernel().play(setup, seatings.copy())


class DaskExecutor(Executor):
    """It connects when it is first needed, after the question's input has been checked."""

    batch_seconds = 1.0
    clock = staticmethod(time.perf_counter)

    def __init__(self, address: str) -> None:
        super().__init__(1)
        self.address = address
        self._client: Any = None
        self._specs: dict[Game, _GameSpec] = {}

    def _connect(self) -> None:
        try:
            from distributed import Client, rpc
        except ImportError:
            raise InputError(
                "--cluster needs Dask. Install it with: pip install 'playtest-analyzer[cluster]'"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)

        async def greet() -> None:
            """A `Client` would wait for ever on a peer that takes the connection and then says nothing."""
            async with rpc(self.address) as scheduler:
                await scheduler.identity()

        try:
            asyncio.run(asyncio.wait_for(greet(), _CONNECT_SECONDS))
            self._client = Client(self.address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = "it does not answer" if isinstance(error, OSError) else str(error)
            raise InputError(f"Cannot reach a Dask scheduler at {quoted(self.address)}: {cause}.") from None
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"The scheduler has no workers. Start one with: dask worker {self.address}") from None
        self.threads = 2 * sum(self._client.nthreads().values())

    def prepare(self, variant: Variant, note: Notify) -> None:
        if self._client is None:
            interruptibly(self._connect)
            note(
                f"Playing on {self.threads // 2} worker threads. "
                "Each worker compiles a game the first time that it meets it."
            )
        if variant.game not in self._specs:
            spec = _GameSpec.of(variant.game)
            for worker, error in interruptibly(lambda: self._client.run(_verify, spec, on_error="return")).items():
                if error is not None:
                    cause = (
                        error
                        if isinstance(error, InputError)
                        else f"It cannot load this release of playtest: {error!r}"
                    )
                    raise InputError(f"The worker {worker} is refused. {cause}")
            self._specs[variant.game] = spec

    def play(self, variant: Variant, seatings: NDArray[Any]) -> NDArray[Any]:
        """The scheduler hands a lost worker's batch to another."""
        setup, last_worker_seen = variant.setup, time.monotonic()
        try:
            spec = self._specs[variant.game]
            future = self._client.submit(_play, spec, setup.rules, setup.bots, setup.cap, seatings, pure=False)
            while not self.halt[0] and time.monotonic() - last_worker_seen < _NO_WORKER_SECONDS:
                try:
                    return future.result(timeout=2)  # type: ignore[no-any-return]
                except TimeoutError:
                    last_worker_seen = time.monotonic() if self._client.nthreads() else last_worker_seen
        except InputError:
            raise
        except BaseException as error:
            raise InputError(f"The cluster at {self.address} failed: {error!r}") from None
        raise InputError(f"The cluster at {self.address} has had no worker for {_NO_WORKER_SECONDS} seconds.")

    def close(self) -> None:
        super().close()
        if self._client is not None:
            client, self._client = self._client, None
            threading.Thread(target=client.close, daemon=True).start()
