"""Suggested commands can be pasted into the shell of the machine that printed them."""

import platform
import subprocess

import pytest

import analyzer
from analyzer.render.shell import command_line


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")


@pytest.mark.skipif(platform.system() == "Windows", reason="needs a POSIX shell")
def test_a_posix_shell_gives_back_the_words():
    words = ["my game", "it's", "$HOME", "a;b", "[7,5,3]", "", "C:\\x", "Léa", "~x"]
    printed = subprocess.run(command_line(["printf", r"%s\n", *words]), shell=True, capture_output=True, text=True)
    assert printed.stdout.splitlines() == words


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Users\Léa\game", r"C:\Users\Léa\game"),
        ("forests.all.vp+=1", "forests.all.vp+=1"),
        ("0.5%", "0.5%"),
        (r"C:\My Games\brew", r'"C:\My Games\brew"'),
        ("C:\\My Games\\", r'"C:\My Games\\"'),
        ("R&D", '"R&D"'),
        ("it's", '"it\'s"'),
        ("hold:at=20,skill=1", '"hold:at=20,skill=1"'),
        ("goal=50;sides=8", '"goal=50;sides=8"'),
        ('name=the "Fox"', '"name=the ""Fox"""'),
        ("a%PATH%b", '"a"^%"PATH"^%"b"'),
        ("", '""'),
    ],
)
def test_windows_gets_the_quotes_that_cmd_undoes(on_windows, word, written):
    assert command_line(["playtest", word]) == f"playtest {written}"


def test_a_new_game_is_suggested_in_double_quotes_on_windows(on_windows, tmp_path):
    assert analyzer.new(tmp_path / "my game").findings[0].endswith(f'playtest check "{tmp_path / "my game"}"')
