from fractions import Fraction

import pytest

from ptxcheck.model.trees import exact_value
from ptxcheck.prose.numbers import read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,200", 1200),
        ("−0.5", Fraction(-1, 2)),
        (".25", Fraction(1, 4)),
        ("2/5", Fraction(2, 5)),
        ("80%", Fraction(4, 5)),
        ("12 percent", Fraction(3, 25)),
        ("Three", 3),
        ("forty-seven", 47),
        ("$40", 40),
    ],
)
def test_numbers_are_read_exactly(text, value):
    assert exact_value(read_number(text)) == value


@pytest.mark.parametrize("text", ["", "1,20", "1.2.3", "many", "3 or 4"])
def test_anything_else_is_no_number(text):
    assert read_number(text) is None


def test_trailing_zeros_are_kept():
    assert read_number("0.50").name == "0.50"
