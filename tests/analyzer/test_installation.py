"""The package works away from the checkout. Its dependencies are borrowed from this environment."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.cli import ROOT, json_of

MAIN_JOB = ["balance", "brew", "--by", "character", "-n", "40"]


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job_runs_from_an_installation_and_writes_nothing_there(source, tmp_path):
    project, site = tmp_path / "project", tmp_path / "site"
    for package in ("analyzer", "sims", "examples"):
        shutil.copytree(ROOT / package, project / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, project)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=project)
        (target,) = (project / "dist").glob("*.whl")
    else:
        for words in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", "all"],
        ):
            run("git", *words, cwd=project)
        target = f"git+{project.as_uri()}"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
        site,
        target,
    )

    before = set(site.rglob("*"))
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert str(site) in run(sys.executable, "-c", "import sims; print(sims.__file__)", **outside)
    output = run(shutil.which("playtest", path=site / "bin"), *MAIN_JOB, "--plot", "chart.png", **outside)
    assert json_of(*MAIN_JOB)["findings"][0] in output
    run(shutil.which("playtest", path=site / "bin"), "new", "mine", **outside)
    run(shutil.which("playtest", path=site / "bin"), "new", "poker", "--like", "kuhn-poker", **outside)
    assert (tmp_path / "poker" / "data" / "cards.csv").exists()
    run(shutil.which("playtest", path=site / "bin"), "report", "pig", "-n", 5, "-o", "out", **outside)
    assert {path for path in site.rglob("*") if "__pycache__" not in path.parts} <= before
