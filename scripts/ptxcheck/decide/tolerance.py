"""What a printed number stands for: the one account of rounding that every decider uses.

Digits stand for any value within their tolerance, which is half a unit of their last place. A
formula in rounded operands has the tolerance that they carry into it. `fit` says how a true value
stands to a printed one, given the tolerance.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from fractions import Fraction

import gmpy2

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numerals import Numeral, as_numeral, places
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import (
    Number,
    as_fraction,
    difference,
    inexact,
    is_infinite,
    order,
    product,
    total,
)
from ptxcheck.model.term import ONE, Term, add, num
from ptxcheck.model.trees import substitute

# Normal quantiles that lie half way between two entries of a table, and how else they are quoted.
QUOTED_QUANTILES = {
    Fraction("1.645"): [Fraction("1.65")],
    Fraction("2.576"): [Fraction("2.575"), Fraction("2.57")],
}
# A calculator rounds on the way, so it may be off by one part in this many.
_CALCULATOR_RATIO = 10**8


class Fit(StrEnum):
    """Each faulty way of rounding is also the reason code for doubting it."""

    ROUNDED = "rounded"
    TRUNCATED = "truncated"
    # Rounded up from a value that was itself rounded up to a final 5, or by a calculator.
    ROUNDED_TWICE = "rounded-twice"
    OFF = "off"


def tolerance_of(digits: Term) -> Fraction:
    """0.005 for 3.14."""
    return Fraction(1, 2 * 10 ** places(digits))


def tolerances_of(decimals: Iterable[Term]) -> dict[Term, Fraction]:
    return {each: tolerance_of(each) for each in decimals}


def printed_tolerance(shown: Term, tolerance: Fraction | None = None) -> Number:
    """That of a numeral's digits, or the one given, times its scale: 0.0005 for 42.9%.

    A term that is no numeral has none.
    """
    if (printed := as_numeral(shown)) is None:
        return Fraction(0)
    scale = constant(printed.with_digits(ONE)) or Fraction(0)
    return product(abs(scale), tolerance or tolerance_of(printed.digits))


def carried_tolerance(
    term: Term, operands: Mapping[Term, Fraction], value: Callable[[Term], Number]
) -> Number:
    """How far the value of a term can move when each operand moves within its own tolerance."""
    centre = value(term)

    def move(operand: Term, by: Fraction) -> Number:
        moved = substitute(term, {operand: add(operand, num(by))})
        try:
            return abs(difference(value(moved), centre))
        except Undefined:
            return Fraction(0)

    moves = ((move(each, by), move(each, -by)) for each, by in operands.items())
    return total([max(pair, key=inexact) for pair in moves])


def fit(value: Number, printed: Number, tolerance: Number) -> Fit:
    gap = abs(difference(value, printed))
    if order(gap, tolerance) <= 0:
        return Fit.ROUNDED
    is_decimal = tolerance and order(2 * tolerance, 1) < 0
    if is_decimal and order(gap * _CALCULATOR_RATIO, abs(printed)) <= 0:
        return Fit.ROUNDED_TWICE
    if order(abs(value), abs(printed)) > 0:
        return Fit.TRUNCATED if order(gap, 2 * tolerance) < 0 else Fit.OFF
    return Fit.ROUNDED_TWICE if order(10 * gap, 11 * tolerance) <= 0 else Fit.OFF


def numeral_fit(value: Number, printed: Numeral, unit: Fraction | None = None) -> Fit:
    """When rounding to `unit`. By default the trailing zeros of an integer may be rounding."""
    shown = constant(printed.term)
    if shown is None or is_infinite(value) or value.imag:
        return Fit.OFF
    return fit(value, shown, printed_tolerance(printed.term, (unit or printed.last_place) / 2))


def is_round_figure(value: Number, printed: Numeral) -> bool:
    """5 for 5.3, or 2400 for 2437, but not 100 for 140."""
    size = numeral(printed.digits.name)
    unit = min(printed.last_place, max(size / 10, Fraction(1)))
    return bool(size) and numeral_fit(value, printed, unit) is Fit.ROUNDED


def rounded(value: Number, length: int) -> Fraction:
    """To a number of decimal places, with a tie going away from zero."""
    scale = Fraction(10) ** length
    return int(as_fraction(value) * scale + Fraction(1 if value > 0 else -1, 2)) / scale


def places_for_three_figures(value: Number) -> int:
    return 2 - int(gmpy2.floor(gmpy2.log10(inexact(abs(value)))))
