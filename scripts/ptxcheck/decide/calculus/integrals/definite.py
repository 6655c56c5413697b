"""The value of a definite integral."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial

from gmpy2 import mpfr

from ptxcheck.decide.calculus.costly import NoLimit, Unsettled, applies_unknown_function, rationed
from ptxcheck.decide.calculus.integrals.components import in_components
from ptxcheck.decide.calculus.integrals.grid import Grid, as_float, weighted_values
from ptxcheck.decide.calculus.integrals.quadrature import Area, integrate
from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.libraries import mpmath
from ptxcheck.decide.libraries import numpy as np
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, number
from ptxcheck.decide.numeric.numbers import Number, inexact, real
from ptxcheck.decide.numeric.precision import by_mpmath
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in

# Relative errors: floating point is never trusted beyond the first, nor an estimate past the last.
_BEST_ERROR = 1e-12
_WORST_ERROR = 1e-4
# An iterated integral is taken with more nodes on each axis until two results agree. The counts are
# odd so that a pole in the middle is met, and does not cancel.
_NODE_COUNTS = (15, 21, 33, 49)
# Floating point cannot tell the ends of a shorter interval apart well enough.
_SHORT = 2.0**-14


@evaluates("int")
@rationed
def _integral(term: Term, env: Environment) -> Value:
    if len(term.args) != 4:
        raise Undecided("indefinite-integral")
    if applies_unknown_function(term):
        raise Undecided("unknown-function")
    lower, upper = (inexact(real(number(end, env))) for end in term.args[2:])
    if lower == upper:
        return Fraction(0)
    if (written_out := in_components(term)) != term:
        return evaluate(written_out, env)
    if abs(upper - lower) < _SHORT:
        return _over_short_interval(term, env, lower, upper)
    with np.errstate(all="ignore"):
        iterated = "int" in ops_in(term.args[0])
        area = _iterated(term, env) if iterated else _single(term, env, lower, upper)
    return _trusted(area, term, env)


def _single(term: Term, env: Environment, lower: Number, upper: Number) -> Area:
    body, variable = term.args[:2]
    grid = Grid(env, _NODE_COUNTS[0])
    return integrate(
        lambda points: grid.along(variable, points).values(body), as_float(lower), as_float(upper)
    )


def _iterated(term: Term, env: Environment) -> Area:
    area = Area(math.inf, math.inf, 0.0)
    for count in _NODE_COUNTS:
        terms = weighted_values(Grid(env, count), term)
        value = float(terms.sum())
        if not math.isfinite(value):
            raise Undefined
        # Inner integrals that cancel to nothing leave only rounding error to measure by.
        scale = float(np.abs(terms).sum())
        area = Area(value, 10 * abs(value - area.value), scale if scale > 1e-9 else 1.0)
        if area.error < 1e-8 * area.scale:
            break
    return area


def _over_short_interval(term: Term, env: Environment, lower: Number, upper: Number) -> Number:
    body, variable = term.args[:2]

    def at(fraction: Number) -> Number:
        return inexact(number(body, env.bind(variable, lower + (upper - lower) * fraction)))

    coarse, fine = (by_mpmath(partial(mpmath.quadgl, maxdegree=n), at, [0, 1]) for n in (2, 3))
    if abs(fine - coarse) > _WORST_ERROR * abs(fine):
        raise Unsettled("inexact-integral")
    env.work.blur(float(abs(1 - coarse / fine)) if fine else 0.0)
    return fine * (upper - lower)


def _trusted(area: Area, term: Term, env: Environment) -> Number:
    if math.isnan(area.value):
        raise Undefined
    if math.isinf(area.value):
        # A formula with a parameter is meant where the integral converges.
        if not is_closed(term):
            raise Undefined
        if area.error:
            # A pole inside is the stock example of a calculation that is wrong on purpose.
            raise NoLimit
        return mpfr(area.value)
    error = max(area.error, _BEST_ERROR * area.scale)
    if not error <= _WORST_ERROR * area.scale:
        raise Unsettled("inexact-integral")
    if abs(area.value) <= error:
        env.work.blur(error / area.scale if area.scale else 0.0)
        return mpfr(0)
    env.work.blur(error / abs(area.value))
    return mpfr(area.value)
