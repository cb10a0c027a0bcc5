import pytest

from tests.support.conformance import Case, Conformance

pytestmark = pytest.mark.compiles


class TestWoodcraft(Conformance):
    game = "woodcraft"
    cases = (Case(1), Case(2, ("rounds=13", "sell_price=double_price")), Case(3, ("deck_seed=2",), roles=True), Case(4))
