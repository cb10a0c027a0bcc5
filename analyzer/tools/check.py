"""Is my game sound? The checks run in another process, which has bounds checks on and may hang or crash."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from typing import Any, Unpack

from analyzer.answer import FORMAT, Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import experiment_on
from analyzer.experiment.context import Experiment
from analyzer.experiment.mistakes import find_mistakes
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, View
from analyzer.version import __version__
from sims.core import Game
from sims.core.mistakes.source import EXCUSE

MARK = "playtest-check: "
"""Starts each report of the other process, whose game may print too."""
_TRIAL_GAMES, _TRIAL_LINES = 5, 8000
_COLUMNS = ("check", "outcome", "fault", "players", "bot", "seed", "index", "move", "why_skipped")
CHECKS = {
    "ends": "Every game ends with its wins adding up, and no index is past the end of its array",
    "moves": "There is always a legal action, the bot picks one, and neither changes the state",
    "second choices": "The bot can pick from fewer moves, and without its memory",
    "components": "Nothing is lost or made, as far as the game's audit says",
    "copies": "A copied state plays on to the same end",
    "peeking": "The bot's choice does not depend on what its seat cannot see",
    "uncompiled": "Compiled and uncompiled play agree",
    "narration": "The game can be told",
}
"""What each asks."""


def check(game: GameName, **options: Unpack[Options]) -> Answer:
    """Runs the conformance suite with bounds checks on.

    `meta["passed"]` says that no check failed, and `meta["skipped"]` names those that could not test all they ask.
    """
    with experiment_on(game, options) as experiment:
        experiment.variant()
        experiment.note(["--jobs has no effect on check."] if options.get("jobs") else [])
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
        reports = [*_mistakes(experiment), *_reports(where, passed_on)]
    failed = any(report["outcome"] == "failed" for report in reports)
    skipped = [report["check"] for report in reports if report["outcome"] == "skipped"]
    replay = ["playtest", "replay", where, *(word for change in settings.changes for word in ("--set", change))]
    if settings.rules:
        replay += ["--rules", str(settings.rules)]
    findings = [_explained(report, replay) for report in reports if "fault" in report]
    if not failed:
        findings.insert(0, f"{found.title} {'fails no check' if skipped or findings else 'passes every check'}.")
    if any((report["check"], report["outcome"]) == ("mistakes", "warning") for report in reports):
        findings.append(f"If a line that is warned of is as you want it, end it with the comment {EXCUSE}")
    if skipped:
        findings.append(f"Not tested in full: {numbers.joined(skipped)}. The table says why.")
    gravest: dict[str, dict[str, Any]] = {}
    for report in reports:
        gravest.setdefault(report["check"], report)
    lines = [
        [report["check"], report["outcome"], str(report.get("games", "")), report.get("why_skipped", report["about"])]
        for report in gravest.values()
    ]
    view = View(
        f"{found.title}: conformance",
        f"seed {settings.seed}",
        [Listing("", ["Check", "Outcome", "Games", "What it asks, or why it was skipped"], lines)],
    )
    meta = {
        "format": FORMAT,
        "game": found.name,
        "seed": settings.seed,
        "version": __version__,
        "passed": not failed,
        "skipped": skipped,
    }
    rows = [tuple(report.get(column) for column in _COLUMNS) for report in reports]
    return Answer(meta, findings, view, rows, _COLUMNS)


def _mistakes(experiment: Experiment) -> list[dict[str, Any]]:
    """A report for each, the gravest first; or one that says that there is none."""
    counts = [experiment.players] if experiment.settings.players else {experiment.game.players[at] for at in (0, -1)}
    variants = [experiment.changed(players=count, bots=("random",)).variant() for count in sorted(counts)]
    found, games = find_mistakes(variants, _TRIAL_GAMES, _TRIAL_LINES, guessing=True)
    report = {"check": "mistakes", "about": "The code shows none of the usual mistakes"}
    if not found and not games:
        return [report | {"outcome": "skipped", "why_skipped": "The code was read, but could not be followed in play"}]
    return [
        report | {"outcome": "failed" if mistake.certain else "warning", "fault": mistake.told(experiment.game.folder)}
        for mistake in found
    ] or [report | {"outcome": "passed", "games": games}]


def _reports(game: str, options: dict[str, Any]) -> list[dict[str, Any]]:
    environment = os.environ | {
        "NUMBA_BOUNDSCHECK": "1",
        "NUMBA_DISABLE_JIT": "0",
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    command = [sys.executable, "-P", "-m", "analyzer.tools.conformance"]
    done = subprocess.run(
        command, input=json.dumps([game, options]), capture_output=True, text=True, env=environment, check=False
    )
    reports = [json.loads(line.partition(MARK)[2]) for line in done.stdout.splitlines() if MARK in line]
    for report in reports:
        if "error" in report:
            raise InputError(report["error"])
    by_name = {report["check"]: report for report in reports}
    not_run = {"outcome": "skipped", "why_skipped": "Not run: mend the failure first"}
    reports = [{"check": name, "about": about, **by_name.get(name, not_run)} for name, about in CHECKS.items()]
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


def _explained(report: dict[str, Any], replay: list[str]) -> str:
    sentence = f"{report['check']}: {report['fault'].rstrip('.')}."
    if "index" not in report:
        return sentence
    flags = [word for name in ("players", "bot", "seed", "index") for word in (f"--{name}", str(report[name]))]
    place = f"Seed {report['seed']}, game {report['index']}, move {report['move']}"
    return f"{sentence} {place}: {command_line([*replay, *flags, '--no-compile'])}"
