from tests.support.conformance import Case, Conformance


class TestPig(Conformance):
    game = "pig"
    cases = (Case(2), Case(3), Case(4, ("sides=8", "head_start=10")))
