"""Arithmetic on single numbers. A `Fraction` is exact; anything else is gmpy2's `mpfr` or `mpc`.

Beware that `int` rounds an `mpfr` to the nearest, and that dividing one by zero raises nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import gmpy2
from gmpy2 import mpc, mpfr

from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.numeric.precision import WORKING_BITS, bits, with_bits

# Fraction, mpfr or mpc. The last two have no type stubs.
Number: TypeAlias = Any

# A longer exact number is replaced by an inexact one.
MAX_EXACT_BITS = 100_000
# No number is beyond 2 to this power, or nearer to zero than its reciprocal.
MAX_MAGNITUDE = 1_000_000
# The last bits of an inexact result are taken for rounding error.
NOISE_BITS = 20

_NUMBER_TYPES = frozenset([Fraction, mpfr, mpc])


def is_number(value: object) -> bool:
    return type(value) in _NUMBER_TYPES


def is_exact(value: object) -> bool:
    return type(value) is Fraction


def is_whole(number: Number) -> bool:
    return is_exact(number) and number.denominator == 1


def is_infinite(number: Number) -> bool:
    return type(number) is not Fraction and gmpy2.is_infinite(number)


def inexact(number: Number) -> Number:
    if type(number) is Fraction:
        return mpfr(gmpy2.mpq(*number.as_integer_ratio()))
    return number


def as_fraction(number: Number) -> Fraction:
    """The exact value of a finite real number."""
    return Fraction(*map(int, number.as_integer_ratio()))


def magnitude(number: Number) -> int:
    """About log2 of the size of a finite number that is not zero."""
    if type(number) is Fraction:
        top, bottom = number.as_integer_ratio()
        return top.bit_length() - bottom.bit_length()
    size: int = gmpy2.get_exp(number if type(number) is mpfr else mpfr(abs(number)))
    return size


def checked(number: Number) -> Number:
    """A result within the limits, as a real number if its imaginary part is rounding error."""
    if type(number) is Fraction:
        if bit_length(number) <= MAX_EXACT_BITS:
            return number
        number = inexact(number)
    if gmpy2.is_nan(number) or (type(number) is mpc and gmpy2.is_infinite(number.imag)):
        raise Undefined
    if abs(magnitude(number)) > MAX_MAGNITUDE:
        raise TooLarge
    if type(number) is mpc and (is_infinite(number) or is_noise(number.imag, number)):
        return number.real
    return number


def applied(function: Callable[..., Number], *arguments: Number) -> Number:
    """One of gmpy2's functions, which is complex where it has no real value."""
    context = gmpy2.get_context()
    context.clear_flags()
    value = function(*arguments)
    if context.invalid:
        value = function(*map(mpc, arguments))
    if context.overflow or context.underflow:
        raise TooLarge
    return checked(value)


def is_noise(number: Number, scale: Number) -> bool:
    """Whether `number` is no more than the rounding error in something as large as `scale`."""
    if not number or not scale:
        return not number
    return bool(magnitude(number) < magnitude(scale) - bits() + NOISE_BITS)


def real(number: Number) -> Number:
    if type(number) is mpc:
        raise Undefined
    return number


def whole(number: Number) -> int | None:
    """The integer that a number is, allowing for rounding error."""
    if is_exact(number):
        return int(number) if number.denominator == 1 else None
    if type(number) is not mpfr or is_infinite(number):
        return None
    if number and magnitude(number) > bits() - 2 * NOISE_BITS:
        return None
    nearest = gmpy2.rint(number)
    return int(nearest) if is_noise(number - nearest, number) else None


def total(terms: Sequence[Number]) -> Number:
    """The sum. Terms that cancel to within rounding error give zero."""
    kinds = set(map(type, terms))
    if kinds <= {Fraction}:
        return checked(_exact_total(terms))
    floats = list(map(inexact, terms))
    result = checked(sum(floats) if mpc in kinds else gmpy2.fsum(floats))
    if not result or is_infinite(result):
        return result
    return mpfr(0) if is_noise(result, max(filter(None, floats), key=magnitude)) else result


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
    return type(base) is mpfr and abs(exponent) < 1000


def _inexact_power(base: Number, exponent: Number) -> Number:
    if exponent and magnitude(exponent) > WORKING_BITS // 2:
        raise TooLarge
    # A large exponent magnifies the error in the base.
    with with_bits(bits() + WORKING_BITS // 2):
        return applied(pow, inexact(base), inexact(exponent))


def _infinite_power(base: Number, exponent: Number) -> Number:
    base, exponent = real(inexact(base)), real(inexact(exponent))
    if not exponent or base == 1 or (base <= 0 and whole(exponent) is None):
        raise Undefined
    return checked(base**exponent)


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
