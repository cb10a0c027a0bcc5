"""Runs the command, in this process or in another."""

import json
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from analyzer.cli import app

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "analyzer"]


def invoke(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def output_of(*words):
    result = invoke(*words)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def json_of(*words):
    return json.loads(output_of(*words, "--format", "json"))


def refusal(*words):
    """The one message of a command that must exit with status 2."""
    result = invoke(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    return result.stderr


def spawn(*words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT}
    return subprocess.Popen([*COMMAND, *map(str, words)], **(pipes | options))


def row(answer, subject, metric="win_rate", variant="base"):
    (found,) = (each for each in answer.rows if each[:3] == (variant, subject, metric))
    return found


def covers(found, value):
    """Within twice the interval's reach, which chance alone misses once in 10,000 seeds."""
    return found.low - (found.estimate - found.low) <= value <= found.high + (found.high - found.estimate)
