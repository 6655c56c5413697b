"""Closing in on a zero of a function of one real number."""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.numbers import Number, inexact, is_noise

_MOST_STEPS = 60


def sign_change(function: Callable[[Number], Number], *ends: Number) -> Number:
    """A zero or a pole between two ends, by the Illinois method.

    mpmath's own would go on at a pole, or divide by zero at a root.
    """
    old, new = ends
    old_value, new_value = inexact(function(old)), inexact(function(new))
    if old_value * new_value > 0:
        raise Undefined
    for _ in range(_MOST_STEPS):
        if not new_value or is_noise((new - old) * 2**12, new):
            break
        point = new - new_value * (new - old) / (new_value - old_value)
        found = inexact(function(point))
        old, old_value = (new, new_value) if found * new_value < 0 else (old, old_value / 2)
        new, new_value = point, found
    return new
