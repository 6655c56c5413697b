"""Arithmetic on single numbers. gmpy2's `mpq` is exact, and its `mpfr` and `mpc` are not.

A `Fraction` is exact too, and becomes an `mpq` in the first arithmetic with one. Beware that `int`
rounds an `mpfr` to the nearest, and that a power is exact only if its exponent is an `int`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import gmpy2
from gmpy2 import mpc, mpfr, mpq

from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.numeric.precision import WORKING_BITS, bits, with_bits

# gmpy2 has no type stubs.
Number: TypeAlias = Any

# A longer exact number is replaced by an inexact one.
MAX_EXACT_BITS = 100_000
# No number is beyond 2 to this power, or nearer to zero than its reciprocal.
MAX_MAGNITUDE = 1_000_000
# The last bits of an inexact result are taken for rounding error.
NOISE_BITS = 20

_SMALLEST, _LARGEST = mpfr(2) ** -MAX_MAGNITUDE, mpfr(2) ** MAX_MAGNITUDE
_NOTHING = mpq(0)
_EXACT_TYPES = frozenset([mpq, Fraction])
NUMBER_TYPES = _EXACT_TYPES | {mpfr, mpc}


def is_number(value: object) -> bool:
    return type(value) in NUMBER_TYPES


def is_exact(value: object) -> bool:
    return type(value) in _EXACT_TYPES


def is_whole(number: Number) -> bool:
    return is_exact(number) and number.denominator == 1


def is_infinite(number: Number) -> bool:
    return type(number) not in _EXACT_TYPES and gmpy2.is_infinite(number)


def inexact(number: Number) -> Number:
    return mpfr(number) if type(number) in _EXACT_TYPES else number


def as_fraction(number: Number) -> Fraction:
    """The exact value of a finite real number."""
    return Fraction(*map(int, number.as_integer_ratio()))


def magnitude(number: Number) -> int:
    """About log2 of the size of a finite number that is not zero."""
    if type(number) in _EXACT_TYPES:
        return int(number.numerator.bit_length() - number.denominator.bit_length())
    size: int = gmpy2.get_exp(number if type(number) is mpfr else mpfr(abs(number)))
    return size


def checked(number: Number) -> Number:
    """A result within the limits, as a real number if its imaginary part is rounding error."""
    if type(number) in _EXACT_TYPES:
        if (abs(number.numerator) | number.denominator).bit_length() <= MAX_EXACT_BITS:
            return number
        number = mpfr(number)
    if type(number) is mpfr and _SMALLEST < abs(number) < _LARGEST:
        return number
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
    if kinds <= _EXACT_TYPES:
        return checked(sum(terms, _NOTHING))
    result = checked(sum(terms) if mpc in kinds else gmpy2.fsum(terms))
    if not result or gmpy2.is_infinite(result):
        return result
    return mpfr(0) if is_noise(result, max(map(abs, terms))) else result


def difference(left: Number, right: Number) -> Number:
    return total((left, -right))


def product(left: Number, right: Number) -> Number:
    return checked(left * right)


def quotient(top: Number, bottom: Number) -> Number:
    if not bottom:
        raise Undefined
    return checked(top / bottom)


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
        return checked(base ** int(exponent))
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
            return root ** int(exponent.numerator)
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


def _exact_root(number: Fraction, index: int) -> Number | None:
    if index == 1:
        return number
    if index > 64 or bit_length(number) > 4096:
        return number if number == 1 else None
    roots = [gmpy2.iroot(part, index) for part in number.as_integer_ratio()]
    return mpq(*(root for root, _ in roots)) if all(exact for _, exact in roots) else None


def bit_length(number: Fraction) -> int:
    return (abs(number.numerator) | number.denominator).bit_length()
