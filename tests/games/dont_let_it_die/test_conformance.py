import pytest

from tests.support.conformance import Case, Conformance

pytestmark = pytest.mark.compiles


class TestDontLetItDie(Conformance):
    game = "dont-let-it-die"
    cases = (
        Case(4),
        Case(4, ("hindrance=on",)),
        Case(4, ("hindrance=on", "tree=hard", "track=hard", "evening_step=on", "token_limits=off")),
    )
