"""The first lecture's estimates, found afresh from its likelihoods with SymPy alone."""

from pathlib import Path

import pytest
from sympy import Interval, Rational, oo, solveset

from ptxcheck.notes import Notes


@pytest.fixture(scope="module")
def lecture():
    return Notes(Path(__file__).parents[2] / "source/notes/2-10.ptx")


@pytest.mark.parametrize(
    ("name", "letter", "end", "expected"),
    [
        ("The MLE for a coin", "p", 1, Rational(52, 100)),
        ("ex-one-time", r"\lambda", oo, 1 / Rational("0.3")),
        ("ex-two-times", r"\lambda", oo, 2 / Rational("0.8")),
    ],
)
def test_the_printed_estimate_is_the_peak_of_the_likelihood(lecture, name, letter, end, expected):
    example = lecture.example(name)
    likelihood, parameter = example.definition(rf"\L({letter})"), example.expression(letter)
    estimate = example.expression(rf"\widehat{{{letter}}}")
    score = (likelihood.diff(parameter) / likelihood).simplify()

    (peak,) = solveset(score, parameter, Interval.open(0, end))

    assert score.diff(parameter).subs(parameter, peak) < 0
    assert peak == expected == next(each.right for each in example.claims if each.left == estimate)
