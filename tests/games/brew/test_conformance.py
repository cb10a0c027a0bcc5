import pytest

from tests.support.conformance import Case, Conformance

pytestmark = pytest.mark.compiles

OTHER_READINGS = (
    "forest_refill=4",
    "wind_target=any",
    "day_fire_scope=one",
    "night_fire_scope=one",
    "night_trade=berry",
    "night_wind_gain=basic",
    "last_die_strict=on",
)


class TestBrew(Conformance):
    game = "brew"
    cases = (Case(4), Case(3, ("powers=off", "scorch_potions=off")), Case(2, OTHER_READINGS))
