import doctest
import re
import textwrap
from types import SimpleNamespace

import numpy as np

import sims.core
from docs.make_reference import PAGE, public_definitions, reference
from sims.core import Stream, new


def test_the_reference_is_up_to_date():
    assert PAGE.read_text("utf-8") == reference(), "run: make docs"


def test_every_public_name_is_explained():
    explained = [name for definitions in public_definitions().values() for name, _, text in definitions if text]
    assert sorted(explained) == sorted(sims.core.__all__)


def test_its_examples_give_what_they_show():
    outcome = doctest.testfile(str(PAGE), module_relative=False, globs=dict(vars(sims.core)), encoding="utf-8")
    assert outcome.attempted > 0 == outcome.failed


def test_its_redraw_deals_only_the_rivals_hands_again():
    (source,) = re.findall(r"^ +def redraw\(.*?\n\n", reference(), re.MULTILINE | re.DOTALL)
    scope = {**vars(sims.core), "DECK": 0, "HAND": 1}
    exec(textwrap.dedent(source), scope)
    before = np.array([1, 1, 2, 2, 2, 3] + [0] * 20)
    state = SimpleNamespace(places=before.copy(), player_count=3)
    scope["redraw"](state, SimpleNamespace(card_count=26, tags=np.arange(26)), 0, new(Stream))
    assert sorted(state.places) == sorted(before)
    assert state.places[:2].tolist() == [1, 1]
    assert state.places.tolist() != before.tolist()
