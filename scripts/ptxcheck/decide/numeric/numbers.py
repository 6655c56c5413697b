"""Arithmetic on single numbers. A `Fraction` is exact; anything else is an mpmath number.

Much of a run is spent here, so a real number is inspected by its `_mpf_`, which is the tuple
(sign, mantissa, exponent, length of the mantissa). mpmath and SymPy run on gmpy2's integers.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import gmpy2
import mpmath
from mpmath import libmp, mp, mpc, mpf

from ptxcheck.decide.errors import TooLarge, Undefined

# Fraction, mpf or mpc. The last two have no type stubs.
Number: TypeAlias = Any

WORKING_BITS = 128
# A longer exact number is replaced by an inexact one.
MAX_EXACT_BITS = 100_000
# No number is beyond 2 to this power, or nearer to zero than its reciprocal.
MAX_MAGNITUDE = 1_000_000
# The last bits of an inexact result are taken for rounding error.
NOISE_BITS = 20

_NUMBER_TYPES = frozenset([Fraction, mpf, mpc])
_INFINITIES = (libmp.finf, libmp.fninf)


def is_number(value: object) -> bool:
    return type(value) in _NUMBER_TYPES


def is_exact(value: object) -> bool:
    return type(value) is Fraction


def is_whole(number: Number) -> bool:
    return is_exact(number) and number.denominator == 1


def is_infinite(number: Number) -> bool:
    if type(number) is mpf:
        return number._mpf_ in _INFINITIES
    return type(number) is not Fraction and bool(mpmath.isinf(number))


def inexact(number: Number) -> Number:
    return _rounded(*number.as_integer_ratio(), mp.prec) if type(number) is Fraction else number


@lru_cache(maxsize=1 << 12)
def _rounded(numerator: int, denominator: int, bits: int) -> Number:
    return mp.make_mpf(libmp.from_rational(numerator, denominator, bits, "n"))


def as_fraction(number: Number) -> Fraction:
    """The exact value of a finite real number."""
    if is_exact(number):
        return Fraction(number)
    return Fraction(*map(int, libmp.to_rational(number._mpf_)))


def magnitude(number: Number) -> int:
    """About log2 of the size of a finite number that is not zero."""
    if type(number) is Fraction:
        top, bottom = number.as_integer_ratio()
        return top.bit_length() - bottom.bit_length()
    if type(number) is mpf and (parts := number._mpf_)[1]:
        return int(parts[2] + parts[3])
    return int(mpmath.mag(number))


def checked(number: Number) -> Number:
    """A result within the limits, as a real number if its imaginary part is rounding error."""
    if type(number) is Fraction:
        if bit_length(number) <= MAX_EXACT_BITS:
            return number
        number = inexact(number)
    if type(number) is mpf:
        _, mantissa, exponent, _ = number._mpf_
        # With no mantissa, any exponent but 0 marks an infinity or a NaN.
        if abs(exponent) < (MAX_MAGNITUDE // 2 if mantissa else 1):
            return number
    if mpmath.isnan(number) or mpmath.isinf(number.imag):
        raise Undefined
    if not number or mpmath.isinf(number):
        return number.real
    if abs(magnitude(number)) > MAX_MAGNITUDE:
        raise TooLarge
    if type(number) is mpc and is_noise(number.imag, number):
        return number.real
    return number


def is_noise(number: Number, scale: Number) -> bool:
    """Whether `number` is no more than the rounding error in something as large as `scale`."""
    if not number or not scale:
        return not number
    return bool(magnitude(number) < magnitude(scale) - mp.prec + NOISE_BITS)


def real(number: Number) -> Number:
    if type(number) is mpc:
        raise Undefined
    return number


def whole(number: Number) -> int | None:
    """The integer that a number is, allowing for rounding error."""
    if is_exact(number):
        return int(number) if number.denominator == 1 else None
    if type(number) is not mpf or is_infinite(number):
        return None
    if number and magnitude(number) > mp.prec - 2 * NOISE_BITS:
        return None
    nearest = mpmath.nint(number)
    return int(nearest) if is_noise(number - nearest, number) else None


def total(terms: Sequence[Number]) -> Number:
    """The sum. Terms that cancel to within rounding error give zero."""
    kinds = set(map(type, terms))
    if kinds <= {Fraction}:
        return checked(_exact_total(terms))
    floats = list(map(inexact, terms))
    if kinds <= {Fraction, mpf}:
        result = mp.make_mpf(libmp.mpf_sum([each._mpf_ for each in floats], mp.prec, "n"))
    else:
        result = mpmath.fsum(floats)
    result = checked(result)
    if not result or is_infinite(result):
        return result
    return mpf(0) if is_noise(result, max(filter(None, floats), key=magnitude)) else result


def _exact_total(terms: Sequence[Fraction]) -> Fraction:
    """Over a common denominator, since making a `Fraction` costs more than the arithmetic."""
    ratios = [term.as_integer_ratio() for term in terms]
    common = math.lcm(*[bottom for _, bottom in ratios])
    return Fraction(sum([top * (common // bottom) for top, bottom in ratios]), common)


def difference(left: Number, right: Number) -> Number:
    return total((left, -right))


def product(left: Number, right: Number) -> Number:
    if type(left) is type(right):
        return checked(left * right)
    return checked(inexact(left) * inexact(right))


def quotient(top: Number, bottom: Number) -> Number:
    if not bottom:
        raise Undefined
    if type(top) is type(bottom):
        return checked(top / bottom)
    return checked(inexact(top) / inexact(bottom))


def order(left: Number, right: Number) -> int:
    """-1, 0 or 1 as `left` is below, at or above `right`, allowing for rounding error."""
    if is_infinite(left) and inexact(left) == inexact(right):
        return 0
    gap = real(difference(left, right))
    return int(gap > 0) - int(gap < 0)


def raised(base: Number, exponent: Number, *, allow_complex: bool = False) -> Number:
    """The power. A negative base has a real power if the exponent's denominator is odd."""
    if is_infinite(base) or is_infinite(exponent):
        return _infinite_power(base, exponent)
    if not base:
        if order(exponent, Fraction(0)) < 0:
            raise Undefined
        return base if exponent else Fraction(1)
    if is_exact(exponent) and exponent.denominator == 1 and _is_cheap(base, exponent.numerator):
        return checked(base**exponent.numerator)
    if type(base) is not mpc and base < 0:
        ratio = exponent if is_exact(exponent) else whole(exponent)
        if ratio is not None and ratio.denominator % 2:
            size = raised(-base, exponent)
            return -size if ratio.numerator % 2 else size
        if not allow_complex:
            raise Undefined
    elif is_exact(base) and is_exact(exponent):
        root = _exact_root(base, exponent.denominator)
        if root == 1 or (root and bit_length(root) * abs(exponent.numerator) <= MAX_EXACT_BITS):
            return root**exponent.numerator
    return _inexact_power(base, exponent)


def _is_cheap(base: Number, exponent: int) -> bool:
    if is_exact(base):
        return bit_length(base) * abs(exponent) <= MAX_EXACT_BITS
    return type(base) is mpf and abs(exponent) < 1000


def _inexact_power(base: Number, exponent: Number) -> Number:
    if exponent and magnitude(exponent) > WORKING_BITS // 2:
        raise TooLarge
    # A large exponent magnifies the error in the base.
    with mpmath.extraprec(WORKING_BITS // 2):
        return checked(inexact(base) ** inexact(exponent))


def _infinite_power(base: Number, exponent: Number) -> Number:
    base, exponent = real(inexact(base)), real(inexact(exponent))
    if not exponent or base == 1 or (base <= 0 and whole(exponent) is None):
        raise Undefined
    return checked(mpmath.power(base, exponent))


def _exact_root(number: Fraction, index: int) -> Fraction | None:
    if index == 1:
        return number
    if index > 64 or bit_length(number) > 4096:
        return number if number == 1 else None
    roots = [gmpy2.iroot(part, index) for part in number.as_integer_ratio()]
    return Fraction(*(int(root) for root, _ in roots)) if all(exact for _, exact in roots) else None


def bit_length(number: Fraction) -> int:
    top, bottom = number.as_integer_ratio()
    return (abs(top) | bottom).bit_length()
