"""How one printed numeral stands to the value that it is given for."""

from __future__ import annotations

from enum import Enum, auto
from fractions import Fraction

from ptxcheck.decide.numerals import ROUNDED_DIGITS, Numeral, as_numeral, places, significant_digits
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import (
    Number,
    difference,
    is_exact,
    is_infinite,
    order,
    quotient,
)
from ptxcheck.decide.witness import as_decimal
from ptxcheck.model.term import ONE, num

# A result with fewer significant figures is not taken for a rounding unless it says so.
FEWEST_FIGURES = 2


class Fit(Enum):
    """How a numeral stands to the value that it is given for."""

    ROUNDED = auto()
    TRUNCATED = auto()
    # Rounded up from a value that was itself rounded up to a final 5.
    ROUNDED_TWICE = auto()
    OFF = auto()


def fit(value: Number, printed: Numeral, unit: Fraction | None = None) -> Fit:
    scale = constant(printed.with_digits(ONE))
    if scale is None or is_infinite(value) or value.imag:
        return Fit.OFF
    unit = unit or printed.last_place
    excess = difference(quotient(value, scale), numeral(printed.digits.name))
    if order(abs(excess), unit / 2) <= 0:
        return Fit.ROUNDED
    if excess > 0:
        return Fit.TRUNCATED if order(excess, unit) < 0 else Fit.OFF
    return Fit.ROUNDED_TWICE if order(-excess, unit * Fraction(55, 100)) <= 0 else Fit.OFF


def terminates(value: Number) -> bool:
    return is_exact(value) and as_decimal(value) is not None


def is_rounded_whole(value: Number, printed: Numeral) -> bool:
    """Whether an integer is the value to two or more significant figures."""
    written, figures = (len(each) for each in (printed.digits.name, printed.digits.name.strip("0")))
    unit = Fraction(10) ** (written - max(figures, FEWEST_FIGURES))
    return written >= FEWEST_FIGURES and fit(value, printed, unit) is Fit.ROUNDED


def is_rounded_up(value: Number, printed: Numeral) -> bool:
    """Whether a plain integer is the next above the value, as a count of buses would be."""
    if printed.is_decimal or printed.term != printed.digits or is_infinite(value) or value.imag:
        return False
    return bool(0 < difference(numeral(printed.digits.name), value) < 1)


def is_whole(value: Number) -> bool:
    return is_exact(value) and value.denominator == 1


def is_off_by_one(value: Number, printed: Numeral) -> bool:
    return fit(value, printed, 3 * printed.last_place) is Fit.ROUNDED


def is_transposed(value: Number, printed: Numeral) -> bool:
    """Whether the numeral is right but for two neighbouring digits that have changed places."""
    text = printed.digits.name
    swaps = (
        text[:i] + text[i + 1] + text[i] + text[i + 2 :]
        for i in range(len(text) - 1)
        if text[i : i + 2].isdigit()
    )
    mended = (as_numeral(printed.with_digits(num(each))) for each in swaps if each != text)
    return any(each and fit(value, each) is Fit.ROUNDED for each in mended)


def is_padded(value: Number, printed: Numeral) -> bool:
    """Whether zeros have been put after a long rounded decimal, as they are to fill a column."""
    digits = num(printed.digits.name.rstrip("0").removesuffix("."))
    if not printed.is_decimal or significant_digits(digits) <= ROUNDED_DIGITS:
        return False
    return fit(value, printed, Fraction(1, 10 ** places(digits))) is Fit.ROUNDED


def fits_exactly(value: Number, printed: Numeral) -> bool:
    return is_exact(value) and (value / printed.last_place).denominator == 1


def half_unit(printed: Numeral) -> Number:
    return abs(constant(printed.with_digits(num(printed.last_place / 2))) or Fraction(0))
