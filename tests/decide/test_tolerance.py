"""One account of rounding, which is the same in every subject."""

from fractions import Fraction

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.tolerance import carried_tolerance, printed_tolerance, rounded, tolerances_of
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.forms.linear import Eigenvalues
from ptxcheck.model.forms.solving import Follows
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import num
from support.goals import summary, term

# 0.44464...
TRUE = r"\frac{249}{560}"
SUBJECTS = {
    "equality": lambda shown: Equal(term(TRUE), term(shown), approximate=True),
    "statistic": lambda shown: Agrees((term(TRUE),), term(shown)),
    "solution": lambda shown: Follows(term("560x = 249"), term(f"x = {shown}")),
}


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("0.445", "proved"),
        ("0.444", "truncated"),
        ("0.45", "rounded-twice"),
        ("0.446", "refuted"),
        ("0.43", "refuted"),
    ],
)
def test_subjects_judge_digits_alike(subject, shown, expected):
    assert summary(decide(SUBJECTS[subject](shown))) == expected


@pytest.mark.parametrize(("shown", "holds"), [("2.618", True), ("2.619", False)])
def test_an_eigenvalue_has_the_tolerance_of_its_digits(shown, holds):
    matrix = term(r"\begin{bmatrix} 2 & 1 \\ 1 & 1 \end{bmatrix}")
    assert decide(Eigenvalues(matrix, (term(shown), term("0.382")))).holds == holds


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("-3.14", "0.005"), (r"42.9\%", "0.0005"), (r"2.5 \times 10^3", "50"), (r"\sqrt{2.5}", "0")],
)
def test_a_numeral_scales_its_tolerance(shown, expected):
    assert printed_tolerance(term(shown)) == Fraction(expected)


def test_an_operand_carries_the_larger_of_its_two_moves():
    operands = tolerances_of([num("0.25"), num("1.5")])
    carried = carried_tolerance(term(r"\frac{1}{0.25} - 1.5"), operands, constant)
    assert carried == 1 / Fraction("0.245") - 4 + Fraction("0.05")


@pytest.mark.parametrize(
    ("value", "length", "expected"), [("0.125", 2, "0.13"), ("-2.5", 0, "-3"), ("1250", -2, "1300")]
)
def test_a_tie_goes_away_from_zero(value, length, expected):
    assert rounded(Fraction(value), length) == Fraction(expected)
