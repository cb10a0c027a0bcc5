import pytest

from tests.support.conformance import Case, Conformance

OTHER_READINGS = (
    "building_pushback=off",
    "free_explore=on",
    "start_sites=on",
    "finished_blocks=stay",
    "buildings.all.wood-=1",
    "buildings.all.sand-=1",
    "buildings.all.stone-=1",
    "inventory=0",
    "typed_slots=[2,2,2,1]",
    "cat_shield=every",
    "panda_scope=turn",
)


@pytest.mark.compiles
class TestHeroes(Conformance):
    game = "heroes-of-the-village"
    cases = (
        Case(2, ("difficulty=easy",)),
        Case(3, ("difficulty=hard", "pets=off")),
        Case(4),
        Case(4, OTHER_READINGS),
    )
