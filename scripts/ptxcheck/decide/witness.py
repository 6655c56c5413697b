"""Values and points as text that a person can check."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial

from gmpy2 import mpc

from ptxcheck.decide.libraries import mpmath
from ptxcheck.decide.numeric.agreement import Measurement, Sample
from ptxcheck.decide.numeric.numbers import Number, bit_length, inexact, is_exact, is_infinite
from ptxcheck.decide.numeric.precision import by_mpmath, with_bits
from ptxcheck.decide.numeric.values import Interval, Matrix, Set, Value, Vector
from ptxcheck.decide.tolerance import rounded
from ptxcheck.model.goal import Witness
from ptxcheck.model.text import show

DIGITS = 4
_MORE_DIGITS = (DIGITS, 6, 8, 12, 20, 40, 80)


def witness_of(measurement: Measurement, *, decimals: bool = False) -> Witness:
    """The two values, to as many digits as show that they differ."""
    digits = next((each for each in _MORE_DIGITS if _tells_apart(measurement, each)), DIGITS)
    left, right = (
        show_value(value, digits, decimals=decimals)
        for value in (measurement.left, measurement.right)
    )
    return Witness(show_point(measurement.sample), left, right)


def _tells_apart(measurement: Measurement, digits: int) -> bool:
    with with_bits(4 * digits + 40):
        pairs = [(inexact(left), inexact(right)) for left, right in measurement.pairs or ()]
        return any(abs(a - b) > min(abs(a), abs(b)) * 10 ** (2 - digits) for a, b in pairs)


def show_point(sample: Sample) -> str:
    return ", ".join(f"{show(name)} = {show_value(value)}" for name, value in sample.point.items())


def show_value(value: Value, digits: int = DIGITS, *, decimals: bool = False) -> str:
    """With `decimals`, a fraction is shown as a decimal too."""

    def listed(entries: tuple[Value, ...]) -> str:
        return ", ".join(show_value(entry, digits, decimals=decimals) for entry in entries)

    match value:
        case bool():
            return str(value).lower()
        case Vector(entries, brackets):
            opening, closing = list(brackets if len(brackets) == 2 else "⟨⟩")
            return f"{opening}{listed(entries)}{closing}"
        case Matrix(rows):
            return f"[{'; '.join(map(listed, rows))}]"
        case Interval(low, high, has_low, has_high):
            return f"{'[' if has_low else '('}{listed((low, high))}{']' if has_high else ')'}"
        case Set(members, intervals):
            parts = [listed((span,)) for span in intervals]
            return " ∪ ".join([*parts, f"{{{listed(members)}}}"] if members else parts) or "∅"
    return _show_number(value, digits, decimals)


def _show_number(number: Number, digits: int, decimals: bool) -> str:
    if is_infinite(number):
        return "∞" if number > 0 else "-∞"
    if type(number) is mpc:
        real, imaginary = (_show_number(x, digits, True) for x in (number.real, abs(number.imag)))
        return f"{real} {'-' if number.imag < 0 else '+'} {imaginary}i"
    if is_exact(number):
        if number.denominator == 1 and bit_length(number) < 200:
            return str(number)
        if not decimals and number.denominator < 1000 and abs(number.numerator) < 100_000:
            return str(number)
        if (written := as_decimal(number)) and len(written) <= 10:
            return written
    with with_bits(4 * digits + 40):
        value = inexact(number)
        whole_digits = len(str(math.floor(abs(value)))) if abs(value) < 10**12 else 0
        write = partial(mpmath.nstr, min_fixed=-6, max_fixed=13)
        text: str = by_mpmath(write, value, max(digits, whole_digits + 1))
    return text.removesuffix(".0")


def as_decimal(number: Fraction, max_places: int = 12) -> str | None:
    """The digits of a fraction whose decimal ends."""
    for places in range(max_places + 1):
        if (number * 10**places).denominator == 1:
            return with_places(number, places) if bit_length(number) < 200 else None
    return None


def with_places(number: Fraction, places: int) -> str:
    """The digits of a fraction, rounded half up to a number of decimal places."""
    digits = str(rounded(abs(number), places) * 10**places).rjust(places + 1, "0")
    sign = "-" if number < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else f"{sign}{digits}"
