"""`--robust` over card sets, on a game in which one stand-in is known to decide the finding."""

import shutil

import pytest

import analyzer
from analyzer.stats.sensitivity import Reading, largest_effect
from tests.support.cli import row

BOUNDS = {
    "the later seats' coins": ("late_coins=0", "late_coins=4"),
    "the palace's points": ("cards.palace.points-=1", "cards.palace.points+=1"),
    "the mill's cost": ("cards.mill.cost-=1", "cards.mill.cost+=1"),
    "the cart's points": ("cards.cart.points=0", "cards.cart.points=1"),
}


@pytest.fixture(scope="module")
def guessed(market, tmp_path_factory):
    folder = shutil.copytree(market, tmp_path_factory.mktemp("games") / "market")
    rules, cards = folder / "data" / "rules.toml", folder / "data" / "cards.csv"
    options = [line for line in rules.read_text().splitlines() if not line.startswith("late_coins")]
    options.insert(options.index("[options]") + 1, 'late_coins = { value = 0, source = "stand-in" }')
    bounds = [
        f'[[bounds]]\nname = "{name}"\nlow = {{ about = "low", set = ["{low}"] }}\n'
        f'high = {{ about = "high", set = ["{high}"] }}'
        for name, (low, high) in BOUNDS.items()
    ]
    rules.write_text("\n".join([*options, *bounds]))
    cards.write_text(cards.read_text().replace(",rules", ",stand-in"))
    return folder


def on_card_sets(answer, name):
    return next(line for line in answer.findings if line.startswith(f"{name} is") and "card sets" in line)


def test_a_finding_that_one_stand_in_reverses_names_it(guessed):
    answer = analyzer.balance(guessed, games=8000, robust=True)
    assert row(answer, "1").verdict == "stronger"
    assert on_card_sets(answer, "Seat 1").endswith("depends on the stand-ins, most of all on the later seats' coins.")
    rates = [row(answer, "1", variant=f"robust:card set {number}").estimate for number in range(1, 9)]
    assert answer.meta["ranges"]["1"] == [min(rates), max(rates)]
    assert min(rates) < 0.25 < max(rates)
    assert f"{min(rates):.1%} to {max(rates):.1%}" in answer.text()
    assert len(answer.plot().axes) == 2


def test_once_that_value_is_typed_in_the_finding_holds_on_every_set(guessed):
    answer = analyzer.balance(guessed, games=20_000, robust=True, set="late_coins=0")
    assert on_card_sets(answer, "Seat 1").endswith("holds on every set.")
    assert answer.meta["ranges"]["1"][0] > 0.25


def test_a_smaller_sample_is_no_reversal():
    answer = analyzer.balance("pig", games=20_000, robust=True, robust_games=40)
    assert row(answer, "1").verdict == "stronger"
    assert row(answer, "1", variant="robust:bot=hold").verdict == "unclear"
    assert answer.meta["robust"]["flips"] == []
    assert any(line.startswith("Seat 1 is stronger: no reading or bot overturns this") for line in answer.findings)


def test_the_largest_effect_is_named_only_if_it_is_clear_and_the_design_is_whole():
    design = [(first, second) for first in (False, True) for second in (False, True)]

    def readings(reach):
        return [Reading(value, value - reach, value + reach) for value in (0.0, 3.0, 1.0, 4.0)]

    assert largest_effect(design, readings(0.1)) == 1
    assert largest_effect(design, readings(5)) is None
    assert largest_effect(design[:3], readings(0.1)[:3]) is None
