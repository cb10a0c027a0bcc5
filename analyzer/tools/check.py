"""Is my game sound? The checks run in another process, which has bounds checks on and may hang or crash."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
from typing import Any, Unpack

from analyzer.answer import FORMAT, Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import experiment_on
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render.view import Listing, View
from analyzer.version import __version__
from sims.core import Game

MARK = "playtest-check: "
"""Starts each report of the other process, whose game may print too."""
_COLUMNS = ("check", "outcome", "fault", "players", "bot", "seed", "index", "move")


def check(game: GameName, **options: Unpack[Options]) -> Answer:
    """Runs the conformance suite with bounds checks on. `meta["passed"]` says whether all of it passed."""
    with experiment_on(game, options) as experiment:
        experiment.variant()
        found, settings = experiment.game, experiment.settings
        where = str(found.folder) if isinstance(game, Game) else os.fspath(game)
        passed_on: dict[str, Any] = {
            "players": settings.players,
            "bot": settings.bots,
            "games": settings.games,
            "seed": settings.seed,
        }
        passed_on |= {"set": settings.changes, "rules": settings.rules and str(settings.rules)}
        experiment.runner.progress.note(f"Checking {found.title}. The first time, it is compiled with bounds checks.")
        reports = _reports(where, passed_on)
    failures = [report for report in reports if report["outcome"] == "failed"]
    flags = [f"--set {shlex.quote(change)}" for change in settings.changes] + [
        f"--rules {shlex.quote(str(settings.rules))}"
    ] * bool(settings.rules)
    findings = [_explained(failure, " ".join([shlex.quote(where), *flags])) for failure in failures]
    lines = [[report["check"], report["outcome"], report["about"]] for report in reports]
    view = View(
        f"{found.title}: conformance",
        f"seed {settings.seed}",
        [Listing("", ["Check", "Outcome", "What it asks"], lines)],
    )
    meta = {
        "format": FORMAT,
        "game": found.name,
        "seed": settings.seed,
        "version": __version__,
        "passed": not failures,
    }
    rows = [tuple(report.get(column) for column in _COLUMNS) for report in reports]
    return Answer(meta, findings or [f"{found.title} passes every check that applies to it."], view, rows, _COLUMNS)


def _reports(game: str, options: dict[str, Any]) -> list[dict[str, Any]]:
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", "analyzer.tools.conformance"]
    done = subprocess.run(
        command, input=json.dumps([game, options]), capture_output=True, text=True, env=environment, check=False
    )
    reports = [json.loads(line.partition(MARK)[2]) for line in done.stdout.splitlines() if MARK in line]
    for report in reports:
        if "error" in report:
            raise InputError(report["error"])
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or [f"status {done.returncode}"])[-1]
        reports.append(
            {
                "check": "process",
                "outcome": "failed",
                "about": "The checks run to their end",
                "fault": f"they crashed ({cause})",
            }
        )
    return reports


def _explained(failure: dict[str, Any], game: str) -> str:
    sentence = f"{failure['check']}: {failure['fault'].rstrip('.')}."
    if "index" not in failure:
        return sentence
    flags = (
        f"--players {failure['players']} --bot {shlex.quote(failure['bot'])} --seed {failure['seed']} --index "
        f"{failure['index']}"
    )
    return (
        f"{sentence} Seed {failure['seed']}, game {failure['index']}, move {failure['move']}: "
        f"playtest replay {game} {flags} --no-compile"
    )
