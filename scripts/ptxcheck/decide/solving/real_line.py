"""The real line, cut at some points into stretches on which nothing changes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

from ptxcheck.decide.numeric.numbers import Number, as_fraction, inexact, is_exact

# Two points that agree to this share of their size were found in two ways, and are one.
_SAME = 1e-22
# A point between two others is given with fewer decimals than this, if it can be.
_SIMPLE_PLACES = 8


def distance(first: Number, second: Number) -> Number:
    return abs(inexact(first) - inexact(second))


def is_same(first: Number, second: Number) -> bool:
    if is_exact(first) and is_exact(second):
        return bool(first == second)
    size = min(abs(inexact(first)), abs(inexact(second)))
    return bool(distance(first, second) <= _SAME * (size + _SAME**0.5))


def distinct(points: Iterable[Number]) -> list[Number]:
    """From left to right. Of two that are the same, the exact one is kept."""
    kept: list[Number] = []
    for point in sorted(points, key=lambda each: (as_fraction(each.real), each.imag)):
        if not kept or not is_same(point, kept[-1]):
            kept.append(point)
        elif is_exact(point):
            kept[-1] = point
    return kept


def inside(low: Number | None, high: Number | None) -> Fraction:
    """A simple number between two points, where None is an end of the line."""
    if low is None or high is None:
        if low is not None:
            return Fraction(math.floor(as_fraction(low.real)) + 1)
        return Fraction(1 if high is None else math.ceil(as_fraction(high.real)) - 1)
    start, end = as_fraction(low.real), as_fraction(high.real)
    middle = (start + end) / 2
    roundings = (round(middle, digits) for digits in range(_SIMPLE_PLACES))
    return next((each for each in roundings if start < each < end), middle)
