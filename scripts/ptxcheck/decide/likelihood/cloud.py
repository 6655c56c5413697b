"""A distribution of up to three variables as weighted points, over which any mean is a sum.

Each variable runs between the limits that the conditions give it, in a coordinate that has no ends.
There the trapezoid rule converges fast, once a few coarse passes have found where the weight lies.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.calculus.integrals.grid import Grid
from ptxcheck.decide.calculus.integrals.quadrature import Array
from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.libraries import numpy, scipy
from ptxcheck.decide.likelihood.factors import Power
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.offsets import exact
from ptxcheck.model.term import EULER, ZERO, Term, div, neg, num, sub
from ptxcheck.model.trees import has_op, substitute


class Mesh(IntEnum):
    """The results on two meshes differ by about the error of the coarser."""

    FINE = 0
    COARSE = 1


# By the number of variables and the mesh: the nodes for each, and how far the log-density may fall.
_RULES = (((1, 1),) * 2, ((4001, 90), (3001, 70)), ((501, 24), (371, 20)), ((71, 28), (57, 22)))
_PASSES, _SCOUTS, _MOST_POINTS = 6, 25, 2_000_000
# The range that the passes start from, for a continuous variable and for a count.
_WIDEST = ((-90.0, 90.0), (0.0, 1e5))
_SHIFTS = {"factorial": 1, "Gamma": 0}


class Spread(NamedTuple):
    """A density or mass function, up to a constant factor, where all the conditions hold."""

    factors: tuple[Power, ...]
    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    discrete: bool = False

    def at(self, values: Mapping[Term, Term]) -> Spread:
        """Where a variable is given a value, what is left of the total is the density there."""
        return self._replace(
            factors=tuple(Power(*(substitute(e, values) for e in each)) for each in self.factors),
            variables=tuple(each for each in self.variables if each not in values),
            conditions=tuple(substitute(each, values) for each in self.conditions),
        )

    def given(self, conditions: Sequence[Term]) -> Spread:
        bounds = (*self.conditions, *(each for each in conditions if each.name != "="))
        return self._replace(conditions=bounds).at(
            {e.args[0]: e.args[1] for e in conditions if e.name == "="}
        )


class Cloud(NamedTuple):
    points: dict[Term, Array]
    # They add up to 1.
    weights: Array
    log_total: float

    def mean(self, body: Term) -> float:
        return float((Grid(Environment(), 0, self.points).values(body) * self.weights).sum())

    def along(self, variable: Term, share: float) -> float:
        """Its value at the point with this share of the weight before it: alone, its quantile."""
        before = self.weights.cumsum() - self.weights / 2
        return float(numpy.interp(share, before, self.points[variable]))


@lru_cache(maxsize=8)
def cloud_of(spread: Spread, mesh: Mesh) -> Cloud:
    """Raises `Undefined` if there is no weight anywhere."""
    nodes, depth = _RULES[len(spread.variables)][mesh]
    limits, ranges = _limits(spread), [_WIDEST[spread.discrete]] * len(spread.variables)
    for _ in range(_PASSES):
        axes = [numpy.linspace(*each, _SCOUTS) for each in ranges]
        logs = _weighed(spread, limits, list(map(numpy.round, axes)) if spread.discrete else axes)[
            1
        ]
        heavy = numpy.nonzero(numpy.atleast_1d(logs >= logs.max() - depth))
        ends = ([max(at.min() - 1, 0), min(at.max() + 1, _SCOUTS - 1)] for at in heavy)
        ranges = [tuple(axis[at]) for axis, at in zip(axes, ends, strict=False)]
    steps = [1 if spread.discrete else (high - low) / nodes for low, high in ranges]
    axes = [
        numpy.arange(low // by * by, high + by, by)
        for (low, high), by in zip(ranges, steps, strict=True)
    ]
    if numpy.prod([float(len(each)) for each in axes]) > _MOST_POINTS:
        raise TooLarge
    points, logs = _weighed(spread, limits, axes)
    weights = numpy.exp(logs - logs.max())
    kept, total = weights > 0, weights.sum()
    points = {name: numpy.broadcast_to(each, logs.shape)[kept] for name, each in points.items()}
    return Cloud(points, weights[kept] / total, logs.max() + numpy.log(total * numpy.prod(steps)))


def _gap(condition: Term) -> Term:
    """What is positive where an inequality holds."""
    return sub(*condition.args) if condition.name in ">≥" else sub(*condition.args[::-1])


def _limits(spread: Spread) -> list[tuple[list[Term], list[Term]]]:
    """The lower and upper limits of each variable, in those before it, by Fourier and Motzkin."""
    gaps = [_gap(each) for each in spread.conditions if not has_op(each, "infinity")]
    found: list[tuple[list[Term], list[Term]]] = []
    for variable in reversed(spread.variables):
        slopes = {gap: exact(derivative(gap, variable)) for gap in gaps}
        roots = [
            (m, div(neg(substitute(g, {variable: ZERO})), num(m))) for g, m in slopes.items() if m
        ]
        lows, highs = ([root for slope, root in roots if slope * sign > 0] for sign in (1, -1))
        gaps = [gap for gap in gaps if slopes[gap] == 0] + [sub(*e) for e in product(highs, lows)]
        found.insert(0, (lows, highs))
    return found


def _weighed(
    spread: Spread, limits: Sequence[tuple[list[Term], list[Term]]], axes: Sequence[Array]
) -> tuple[dict[Term, Array], Array]:
    """The points at these coordinates, and the logarithms of their weights."""
    grid, logs = Grid(Environment(), 0), numpy.zeros([len(each) for each in axes])
    for variable, (lows, highs), u in zip(spread.variables, limits, numpy.ix_(*axes), strict=True):
        low = reduce(numpy.maximum, map(grid.values, lows)) if lows else None
        high = reduce(numpy.minimum, map(grid.values, highs)) if highs else None
        if spread.discrete:
            x, stretch = (0 if low is None else numpy.ceil(low)) + u, 1
        elif low is not None and high is not None:
            x, stretch = (
                low + (high - low) / (1 + numpy.exp(-u)),
                (high - low) / (2 + 2 * numpy.cosh(u)),
            )
        elif low is None and high is None:
            x, stretch = numpy.sinh(u), numpy.cosh(u)
        else:
            x, stretch = high - numpy.exp(u) if low is None else low + numpy.exp(u), numpy.exp(u)
        grid, logs = grid.along(variable, x), logs + numpy.log(stretch)
    for base, exponent in spread.factors:
        logs = logs + grid.values(exponent) * _logarithm(base, grid)
    inside = numpy.isfinite(logs)
    for each in spread.conditions:
        inside = inside & (grid.values(_gap(each)) >= 0)
    if not inside.any():
        raise Undefined
    return dict(grid.arrays), numpy.where(inside, logs, -numpy.inf)


def _logarithm(base: Term, grid: Grid) -> Array:
    """A density is positive, so any negative factors of it come in pairs."""
    if base.name in _SHIFTS:
        return scipy.special.gammaln(grid.values(base.args[0]) + _SHIFTS[base.name])
    return 1 if base == EULER else numpy.log(abs(grid.values(base)))
