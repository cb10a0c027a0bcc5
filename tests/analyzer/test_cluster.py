"""Real scheduler and worker processes, on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client

from tests.support.cli import ROOT, json_of, refusal, spawn
from tests.support.configured_game import configured_game


@contextmanager
def dask(*words, code=ROOT):
    command = [
        sys.executable,
        "-m",
        "dask",
        *map(str, words),
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    process = subprocess.Popen(command, cwd=code, env=os.environ | {"PYTHONPATH": str(code)}, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def worker(address, code=ROOT):
    with Client(address, set_as_default=False) as client:
        before = set(client.nthreads())
        with dask("worker", address, "--nthreads", 1, "--no-nanny", code=code) as process:
            while not set(client.nthreads()) - before:
                assert process.poll() is None
                time.sleep(0.1)
            yield process


@pytest.fixture
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("scheduler") / "address.json"
    with dask("scheduler", "--port", 0, "--scheduler-file", path) as process:
        while not (path.exists() and path.read_text().endswith("}")):
            assert process.poll() is None
            time.sleep(0.1)
        yield json.loads(path.read_text())["address"]


def test_a_cluster_gives_the_same_answers_with_edited_rules_and_a_folders_game(address, market, tmp_path):
    (tmp_path / "rules.toml").write_text("goal = 40")
    commands = [
        ("run", "pig", "--rules", tmp_path, "-n", 20_000),
        ("compare", "pig", "search:rollouts=20", "hold:at=7", "-n", 40),
        ("whatif", market, "--change", "cards.all.cost+=1", "-n", 2000),
        ("tune", "pig", "hold:at=10", "-n", 100),
        ("luck", "pig", "-n", 300),
        ("why", "pig", "-n", 300),
    ]
    with worker(address):
        for command in commands:
            assert json_of(*command, "--cluster", address) == json_of(*command)


def test_a_running_worker_follows_an_edit_to_data_that_a_game_reads_on_import(address, tmp_path):
    with worker(address):
        for winner, rate in ((1, 1), (2, 0)):
            words = ("balance", configured_game(tmp_path / "game", winner), "-n", 10, "--cluster", address)
            assert json_of(*words)["results"][0]["estimate"] == rate


def test_a_lost_workers_batches_are_played_again(address, tmp_path):
    words = ("run", "pig", "-n", 2_500_000)
    with ExitStack() as stack:
        doomed, _ = (stack.enter_context(worker(address)) for _ in range(2))
        process = spawn(*words, "--cluster", address, "--format", "json", "--save", tmp_path)
        while not list(tmp_path.glob("0*.parquet")):
            assert process.poll() is None
            time.sleep(0.05)
        doomed.kill()
        assert process.poll() is None
        output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert json.loads(output) == json_of(*words)


def test_a_worker_with_other_game_code_is_refused(address, tmp_path):
    for package in ("analyzer", "sims"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    rules = tmp_path / "sims" / "games" / "pig" / "rules" / "flow.py"
    rules.write_text(rules.read_text().replace("pips == 1", "pips == 2"))
    with worker(address, code=tmp_path):
        assert "other code for pig" in refusal("run", "pig", "--cluster", address)


def test_a_scheduler_without_workers_says_how_to_start_one(address):
    assert f"dask worker {address}" in refusal("run", "pig", "--cluster", address)


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer_gives_a_clear_error(listening):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        assert "Cannot reach a Dask scheduler" in refusal(
            "run", "pig", "--cluster", f"127.0.0.1:{silent.getsockname()[1]}"
        )
