"""Polynomials in one variable, as coefficients from the constant term up."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import TypeAlias

from gmpy2 import mpc

from ptxcheck.decide.errors import TooLarge
from ptxcheck.decide.libraries import numpy
from ptxcheck.decide.numeric.numbers import (
    Number,
    as_fraction,
    checked,
    difference,
    inexact,
    is_exact,
    product,
    quotient,
    raised,
    total,
)

Polynomial: TypeAlias = tuple[Number, ...]

MAX_DEGREE = 24
X: Polynomial = (Fraction(0), Fraction(1))
_NEWTON_STEPS = 8
_LARGEST_DENOMINATOR = 10**6


def constant(value: Number) -> Polynomial:
    return (value,) if value else ()


def added(parts: Sequence[Polynomial]) -> Polynomial:
    sums = [total(column) for column in zip_longest(*parts, fillvalue=Fraction(0))]
    while sums and not sums[-1]:
        sums.pop()
    return tuple(sums)


def scaled(polynomial: Polynomial, factor: Number) -> Polynomial:
    return tuple(product(each, factor) for each in polynomial) if factor else ()


def multiplied(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) + len(right) - 2 > MAX_DEGREE:
        raise TooLarge
    return added([(Fraction(0),) * shift + scaled(right, each) for shift, each in enumerate(left)])


def value_at(polynomial: Polynomial, point: Number) -> Number:
    value: Number = Fraction(0)
    for coefficient in reversed(polynomial):
        value = total((product(value, point), coefficient))
    return value


def roots(polynomial: Polynomial) -> list[Number]:
    """Every root, complex ones included. A rational root of an exact polynomial is exact."""
    match polynomial:
        case () | (_,):
            return []
        case (low, high):
            return [quotient(-low, high)]
        case (low, *rest) if not low:
            return [Fraction(0), *roots(tuple(rest))]
        case (c, b, a):
            return _quadratic_roots(a, b, c)
    simple = _without_repeats(polynomial)
    if len(simple) <= 3:
        return roots(simple)
    monic = [complex(inexact(quotient(each, simple[-1]))) for each in reversed(simple)]
    if not numpy.isfinite(monic).all():
        raise TooLarge
    return [_polished(simple, mpc(complex(start))) for start in numpy.roots(monic)]


def _quadratic_roots(a: Number, b: Number, c: Number) -> list[Number]:
    middle = quotient(-b, 2 * a)
    square = difference(product(middle, middle), quotient(c, a))
    spread = raised(square, Fraction(1, 2), allow_complex=True)
    return [difference(middle, spread), total((middle, spread))]


def _slope(polynomial: Polynomial) -> Polynomial:
    return tuple(power * each for power, each in enumerate(polynomial))[1:]


def _divided(top: Polynomial, bottom: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    result: list[Polynomial] = []
    while len(top) >= len(bottom):
        padding = (Fraction(0),) * (len(top) - len(bottom))
        factor = quotient(top[-1], bottom[-1])
        result.append((*padding, factor))
        top = added([top[:-1], padding + scaled(bottom[:-1], -factor)])
    return added(result), top


def _without_repeats(polynomial: Polynomial) -> Polynomial:
    common, rest = polynomial, _slope(polynomial)
    while rest:
        common, rest = rest, _divided(common, rest)[1]
    return _divided(polynomial, common)[0]


def _polished(polynomial: Polynomial, root: Number) -> Number:
    if all(map(is_exact, polynomial)) and abs(root.imag) < 1e-6 * (1 + abs(root)):
        guess = as_fraction(root.real).limit_denominator(_LARGEST_DENOMINATOR)
        if not value_at(polynomial, guess):
            return guess
    for _ in range(_NEWTON_STEPS):
        value, slope = (inexact(value_at(each, root)) for each in (polynomial, _slope(polynomial)))
        if not value or not slope:
            break
        root -= value / slope
    return checked(root)
