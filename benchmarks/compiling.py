"""Compiles a game in a fresh process: as one program, and function by function as Numba would by itself."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time

from numba.core.compiler import Compiler

from analyzer.testing import setup_of
from benchmarks.timing import GAMES
from sims.core.compile.pipeline import HelperCompiler, ProgramCompiler

_WAYS = ("one-program", "by-function")


def _compile(game: str, way: str) -> float:
    if way == "by-function":
        HelperCompiler.define_pipelines = Compiler.define_pipelines
        ProgramCompiler.compile_extra = Compiler.compile_extra
    kernel, started = setup_of(game).kernel(), time.process_time()
    kernel.load()
    return time.process_time() - started


def _seconds(game: str, way: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        words = [sys.executable, "-m", __name__, game, way]
        return float(subprocess.check_output(words, env=os.environ | {"PLAYTEST_CACHE_DIR": cache}))


def main() -> None:
    for game in GAMES:
        ours, numbas = (_seconds(game, way) for way in _WAYS)
        measure = f"{game}, processor seconds to compile, against Numba's own way"
        print(f"| {measure} | {ours:.1f} | {numbas:.1f} | {ours / numbas:.2f} |", flush=True)


if __name__ == "__main__":
    print(_compile(*sys.argv[1:]))
