import doctest

import sims.core
from docs.make_reference import PAGE, public_definitions, reference


def test_the_reference_is_up_to_date():
    assert PAGE.read_text("utf-8") == reference(), "run: make docs"


def test_every_public_name_is_explained():
    explained = [name for definitions in public_definitions().values() for name, _, text in definitions if text]
    assert sorted(explained) == sorted(sims.core.__all__)


def test_its_examples_give_what_they_show():
    outcome = doctest.testfile(str(PAGE), module_relative=False, globs=dict(vars(sims.core)), encoding="utf-8")
    assert outcome.attempted > 0 == outcome.failed
