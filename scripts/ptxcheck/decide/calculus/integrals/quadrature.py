"""Integrals of a function of arrays, in floating point, with an estimate of the error."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ptxcheck.decide.libraries import numpy as np

Array: TypeAlias = Any

_TARGET = 1e-11
_MOST_SPLITS = 60
# A peak that fewer nodes than this have seen may have been stepped over.
_FEWEST_NODES = 6


class Area(NamedTuple):
    """`value` is nan if the integrand is not defined, and infinite if the integral diverges.

    Then `error` is 0 if it diverges at an end, and infinite if it does so inside.
    """

    value: float
    error: float
    # The integral of the absolute value, which is what the error is small or large beside.
    scale: float


def integrate(integrand: Callable[[Array], Array], lower: float, upper: float) -> Area:
    """Halve the worst piece until the error is small or the allowance is spent."""
    if lower > upper:
        area = integrate(integrand, upper, lower)
        return area._replace(value=-area.value)
    if lower == upper:
        return Area(0.0, 0.0, 0.0)
    pieces: list[tuple[float, float, float, Area]] = []
    whole = [(lower, 0.0), (0.0, upper)] if lower == -upper == -math.inf else [(lower, upper)]
    spans = whole
    for _ in range(_MOST_SPLITS):
        for start, end in spans:
            area, roughness = _tanh_sinh(integrand, start, end)
            heapq.heappush(pieces, (-roughness, start, end, area))
        total = Area(*map(sum, zip(*(piece[3] for piece in pieces), strict=True)))
        if not math.isfinite(total.value) or -pieces[0][0] <= _TARGET * total.scale:
            break
        _, start, end, _ = heapq.heappop(pieces)
        middle = _middle(start, end)
        spans = [(start, middle), (middle, end)]
    if math.isinf(total.value):
        return total._replace(error=0.0 if spans == whole else math.inf)
    if total.scale == 0 and math.isinf(upper - lower):
        return total._replace(error=math.inf)
    return total


def _middle(start: float, end: float) -> float:
    if math.isinf(end):
        return start + max(1.0, abs(start))
    return -_middle(-end, -start) if math.isinf(start) else (start + end) / 2


@cache
def _unit_rule() -> tuple[Array, Array]:
    """The tanh-sinh nodes on (0, 1), which crowd to within 1e-275 of 0, and their speeds."""
    step = 1 / 16
    times = np.arange(-96, 97) * step
    return 1 / (1 + np.exp(-np.pi * np.sinh(times))), step * np.pi * np.cosh(times)


def _nodes(start: float, end: float) -> tuple[Array, Array]:
    """The nodes, and the distance that each stands for per unit of speed."""
    after = _unit_rule()[0]
    before = after[::-1]
    if math.isinf(end):
        return start + after / before, after / before
    if math.isinf(start):
        return end - before / after, before / after
    width = end - start
    nodes = np.where(after < before, start + width * after, end - width * before)
    return nodes, width * after * before


def _tanh_sinh(integrand: Callable[[Array], Array], start: float, end: float) -> tuple[Area, float]:
    """The area of one piece, and the part of its error that halving the piece would reduce."""
    nodes, reach = _nodes(start, end)
    # Nearer to an end than this, rounding the node would change a singular integrand.
    gaps = [
        np.abs(nodes - each) - 1e-15 * abs(each) for each in (start, end) if math.isfinite(each)
    ]
    clear = np.min(gaps, axis=0) > 0
    masses = np.where(clear, integrand(nodes) * reach, np.nan)
    # Far out, a zero may be the result of an overflow on the way.
    masses[(masses == 0) & (np.abs(nodes) > 1e20)] = np.nan
    known = np.flatnonzero(np.isfinite(masses))
    centre = len(nodes) // 2
    if len(known) == 0 or known[0] > centre - 8 or known[-1] < centre + 8:
        return Area(math.nan, math.inf, 0.0), 0.0
    run = masses[known[0] : known[-1] + 1]
    if not np.isfinite(run).all():
        return Area(0.0, math.inf, 0.0), math.inf
    if growth := _divergence(run[:12][::-1]) + _divergence(run[-12:]):
        return Area(growth, 0.0, math.inf), 0.0
    terms = run * _unit_rule()[1][known[0] : known[-1] + 1]
    sizes = np.abs(terms)
    value, scale = float(terms.sum()), float(sizes.sum())
    cut_off = 100 * float(sizes[0] + sizes[-1])
    roughness = abs(value - 2 * float(terms[::2].sum()))
    if scale and np.count_nonzero(sizes > 1e-6 * scale) < _FEWEST_NODES:
        roughness = scale
    return Area(value, 10 * roughness + cut_off, scale), roughness if roughness > cut_off else 0.0


def _divergence(masses: Array) -> float:
    """±∞ if the integrand times the distance to an end does not fall on the way there, else 0."""
    sizes = masses * np.sign(masses[0])
    steady = sizes[0] > 0 and bool((sizes[1:] >= 0.9 * sizes[:-1]).all())
    return math.copysign(math.inf, masses[0]) if steady and sizes[-1] >= 0.9 * sizes[0] else 0.0


@cache
def smooth_rule(size: int) -> tuple[Array, Array]:
    """Gauss's nodes and weights on (0, 1), after a substitution that smooths roots at the ends."""
    nodes, weights = np.polynomial.legendre.leggauss(size)
    angles = np.pi * (nodes + 1) / 2
    return (1 - np.cos(angles)) / 2, weights * np.sin(angles) * np.pi / 4
