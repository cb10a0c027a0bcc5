"""Loads rules as a command would, without playing."""

import pytest

from analyzer import InputError
from analyzer.inputs.catalog import find_game
from analyzer.inputs.folder import read_folder
from analyzer.inputs.rules import load_rules


def loaded(game, folder=None, *changes):
    found = read_folder(find_game(game), folder)
    return load_rules(find_game(game), None, changes, found.draft, found.faults)


def message(game, folder, *changes):
    with pytest.raises(InputError) as refused:
        loaded(game, folder, *changes)
    return str(refused.value)
