"""Integrals over the region that two graphs enclose."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from ptxcheck.decide.calculus.integrals.grid import Grid
from ptxcheck.decide.calculus.integrals.quadrature import Array
from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import numpy as np
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.readings import under_readings
from ptxcheck.model.forms.calculus import BetweenCrossings
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term, add, num

# Crossings are looked for among the multiples of 1/64 up to 50 in size.
_DENSITY = 64
_REACH = 50
_MOST_CROSSINGS = 3


@decider(BetweenCrossings)
def _between_crossings(goal: BetweenCrossings) -> Outcome:
    return under_readings(goal, _compared)


def _compared(goal: BetweenCrossings) -> Outcome:
    density, variable = goal.integral.args
    with np.errstate(all="ignore"):
        crossings = _crossings(lambda x: Grid(Environment(), 0).along(variable, x).values(goal.gap))
    if not 2 <= len(crossings) <= _MOST_CROSSINGS:
        raise Undecided("unclear-region")
    ends = [num(Fraction(each)) for each in crossings]
    total = add(*(Term("int", (density, variable, *pair)) for pair in pairwise(ends)))
    return decide(Equal(total, goal.value, approximate=goal.approximate))


def _crossings(gap: Callable[[Array], Array]) -> list[float]:
    points = np.arange(-_REACH * _DENSITY, _REACH * _DENSITY + 1) / _DENSITY
    values = gap(points) + 0 * points
    changes = np.flatnonzero(values[:-1] * values[1:] < 0)
    low, high = points[changes], points[changes + 1]
    for _ in range(50):
        middle = (low + high) / 2
        same = gap(middle) * values[changes] > 0
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    # A change of sign may also be a pole.
    return sorted([*points[values == 0], *low[np.abs(gap(low) + 0 * low) < 1e-6]])
