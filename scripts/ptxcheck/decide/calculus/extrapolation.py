"""Where a run of numbers is heading."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import gmpy2
from gmpy2 import mpfr

from ptxcheck.decide.numeric.numbers import Number, is_infinite

# The relative error past which an estimate is not trusted.
WORST_ERROR = 1e-5
# A step is clearly shorter than the one before if it is less than this share of it.
_SHORTER = 0.8
# An estimate within its error of 0 is 0 if that error is below this, or below this share of the
# values while they shrink.
_NEGLIGIBLE = 1e-9
_VANISHING = 1e-2


class Estimate(NamedTuple):
    value: Number
    error: Number


def destination(values: Sequence[Number], blur: float = 0.0) -> Estimate | None:
    """A number or ±∞, from values with a relative error of `blur`. None if it is not plain."""
    return _extrapolated(values, blur) or _unbounded(values)


def _extrapolated(values: Sequence[Number], blur: float) -> Estimate | None:
    """Where the values are heading, if each step is clearly shorter than the one before."""
    if any(map(is_infinite, values)):
        return Estimate(values[-1], mpfr(0)) if len(set(values)) == 1 else None
    steps = [abs(after - before) for before, after in pairwise(values)]
    last = values[-1]
    floor = max(100 * blur, mpfr(2) ** -100) * abs(last)
    if max(steps[-2:]) <= floor:
        return Estimate(last, floor)
    if not (steps[-1] < _SHORTER * steps[-2] and steps[-2] < _SHORTER * steps[-3]):
        return None
    shrinking = all(abs(after) < _SHORTER * abs(before) for before, after in pairwise(values[-4:]))
    # Each longer run removes one more term of the error, until it begins to magnify noise.
    runs = ((values[-size - 1 : -1], values[-size:]) for size in range(1, len(values), 2))
    pairs = (tuple(map(_accelerated, each)) for each in runs)
    error, estimate = min((10 * abs(later - earlier), later) for earlier, later in pairs)
    error = max(error, floor)
    if abs(estimate) <= error:
        vanishes = shrinking and error < _VANISHING * max(map(abs, values))
        return Estimate(mpfr(0), error) if vanishes or error < _NEGLIGIBLE else None
    return Estimate(estimate, error) if error < WORST_ERROR * abs(estimate) else None


def _accelerated(values: Sequence[Number]) -> Number:
    """Shanks's transformation, which removes errors that fall geometrically."""
    earlier, column, best = [0] * len(values), values, values[-1]
    for depth in range(1, len(values)):
        if not all(steps := [after - before for before, after in pairwise(column)]):
            break
        earlier, column = [*column], [a + 1 / b for a, b in zip(earlier[1:], steps, strict=False)]
        best = best if depth % 2 else column[-1]
    return best


def _unbounded(values: Sequence[Number]) -> Estimate | None:
    """±∞, if the steps keep their direction and their growth shows no sign of flagging."""
    steps = [after - before for before, after in pairwise(values[-4:])]
    if not all(steps):
        return None
    earlier, later = (after / before for before, after in pairwise(steps))
    growing = min(earlier, later) > 0.999 and later > 0.95 * earlier
    return Estimate(gmpy2.inf() * gmpy2.sign(steps[-1]), mpfr(0)) if growing else None


def is_monotonic(values: Sequence[Number]) -> bool:
    return all((after - before) * (values[1] - values[0]) > 0 for before, after in pairwise(values))
