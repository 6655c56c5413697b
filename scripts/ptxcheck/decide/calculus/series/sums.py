"""The values of sums and products, finite or not."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise

import mpmath
from mpmath import mp, mpf

from ptxcheck.decide.calculus.limits import (
    BITS,
    MOST_STEPS,
    applies_unknown_function,
    has_unknown_members,
    without_factorials,
)
from ptxcheck.decide.calculus.memory import Unsettled, remembered
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.arithmetic import add_values
from ptxcheck.decide.numeric.evaluate import Scope, Work, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_infinite, product, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.term import Term

MAX_TERMS = 5000
# A series is accelerated from this many terms, and else added up to the larger count.
_FIRST_TERMS = 30
_LAST_TERMS = 150
# This many small terms in a row end a series. Fewer may be the zeros of a sine.
_QUIET_TERMS = 5
_ERROR = 1e-12
# The decay of the terms is measured between these powers of 2, as far out as can be evaluated.
_DECAY_STEPS = 10_000
_DECAY_SPANS = ((1000, 2000), (25, 50), (10, 13), (4, 7))


class Behaviour(Enum):
    CONVERGES_ABSOLUTELY = auto()
    CONVERGES_CONDITIONALLY = auto()
    GROWS = auto()
    FALLS = auto()
    OSCILLATES = auto()
    UNKNOWN = auto()


@evaluates("sum")
@remembered
def _sum(term: Term, scope: Scope) -> Value:
    if _is_endless(term, scope):
        return _series(term, scope)
    values = [evaluate(term.args[0], each) for each in _scopes(term, scope)]
    return add_values(values or [Fraction(0)], scope)


@evaluates("prod")
def _product(term: Term, scope: Scope) -> Value:
    if _is_endless(term, scope):
        raise Undecided("unsupported")
    factors = (number(term.args[0], each) for each in _scopes(term, scope))
    return reduce(product, factors, Fraction(1))


def _is_endless(term: Term, scope: Scope) -> bool:
    if len(term.args) != 4:
        raise Undecided("no-bounds")
    return is_infinite(number(term.args[3], scope))


def _scopes(term: Term, scope: Scope) -> Iterator[Scope]:
    """The scope of each term of a finite sum or product."""
    _, index, *ends = term.args
    first, last = (integer(end, scope) for end in ends)
    if last < first - 1:
        # A formula is not meant for an upper bound below the lower.
        raise Undefined
    if last - first > MAX_TERMS:
        raise TooLarge
    return (scope.bind(index, Fraction(count)) for count in range(first, last + 1))


def _series(term: Term, scope: Scope) -> Number:
    body, index, lower, _ = term.args
    if applies_unknown_function(term):
        raise Undecided("unknown-function")
    first = integer(lower, scope)
    terms: list[Number] = []

    def extend(count: int, error: Number) -> bool:
        """Add terms up to `count`, and say whether they have become negligible."""
        largest = max(map(abs, terms), default=mpf(0))
        while not _is_quiet(terms, error * largest):
            if len(terms) == count:
                return False
            place = Fraction(first + len(terms))
            scope.work.spend(len(terms) // 4)
            terms.append(inexact(number(body, scope.bind(index, place))))
            largest = max(largest, abs(terms[-1]))
        return True

    # A higher precision is asked for when the sum is about to cancel against something.
    if extend(_FIRST_TERMS, mp.eps if mp.prec >= BITS else _ERROR / 10) or _is_quiet(
        terms, _ERROR * max(map(abs, terms))
    ):
        return _blurred(terms, 100 * max(map(abs, terms[-_QUIET_TERMS:])), scope)
    sizes = list(map(abs, terms))
    if has_unknown_members(term):
        raise Undecided("unknown-function")
    if max(sizes[-_QUIET_TERMS:]) >= max(sizes[: _FIRST_TERMS // 2]) and not is_closed(term):
        raise Undefined
    kind = behaviour(term, scope)
    if kind in (Behaviour.GROWS, Behaviour.FALLS) and is_closed(term):
        return mpmath.inf if kind is Behaviour.GROWS else -mpmath.inf
    if kind not in (Behaviour.CONVERGES_ABSOLUTELY, Behaviour.CONVERGES_CONDITIONALLY):
        raise Unsettled("unsettled-series")
    nonzero = [each for each in terms if each]
    if len(nonzero) >= _FIRST_TERMS // 2:
        rough, fine = _levin(nonzero[:-4]), _levin(nonzero)
        if abs(fine - rough) < _ERROR * abs(fine):
            scope.work.blur(100 * _ERROR)
            return fine
    if is_closed(term) and extend(_LAST_TERMS, _ERROR):
        return _blurred(terms, 1000 * max(map(abs, terms[-_QUIET_TERMS:])), scope)
    raise Unsettled("unsettled-series")


def _is_quiet(terms: Sequence[Number], level: Number) -> bool:
    if len(terms) < 2 * _QUIET_TERMS or (not level and len(terms) < _FIRST_TERMS):
        return False
    return all(abs(each) <= level for each in terms[-_QUIET_TERMS:])


def _blurred(terms: Sequence[Number], error: Number, scope: Scope) -> Number:
    total = add_values(terms, scope)
    if abs(total) <= error:
        return mpf(0)
    scope.work.blur(float(error / abs(total)))
    return total


def _levin(terms: Sequence[Number]) -> Number:
    """Levin's u-transformation of the partial sums."""
    order = len(terms) - 1
    weights = [
        (-1) ** place * math.comb(order, place) * (place + 1) ** (order - 2) / each
        for place, each in enumerate(terms)
    ]
    total = mpmath.fsum(weights)
    return mpmath.fdot(weights, accumulate(terms)) / total if total else mpmath.nan


def behaviour(series: Term, scope: Scope) -> Behaviour:
    """Whether a series converges, from the power of n at which its terms decay far out."""
    body, index = without_factorials(series.args[0]), series.args[1]
    inner = replace(scope, work=Work(MOST_STEPS // 4))
    scope.work.spend(_DECAY_STEPS)

    def run_from(rung: int) -> list[Number]:
        places = (mpf(2) ** rung + offset for offset in range(_QUIET_TERMS))
        return [inexact(real(number(body, inner.bind(index, place)))) for place in places]

    with mpmath.workprec(BITS):
        for near, far in _DECAY_SPANS:
            try:
                earlier, later = run_from(near), run_from(far)
            except (TooLarge, Undefined):
                continue
            if any(earlier) and any(later):
                ratio = max(map(abs, earlier)) / max(map(abs, later))
                decay = float(mpmath.log(ratio, 2)) / (far - near)
                if far > 100 and 1 + 1e-6 < decay < 1.01:
                    return _borderline(run_from(near // 2), earlier, later, (near // 2, near, far))
                return _classified(decay, far, later)
    return Behaviour.UNKNOWN


def _borderline(
    first: Sequence[Number], second: Sequence[Number], third: Sequence[Number], rungs: Sequence[int]
) -> Behaviour:
    """Terms like 1/(n ln^q n).

    Doubling ln n divides n times the term by 2^q, and a power by more.
    """
    sizes = [
        abs(run[0]) * mpf(2) ** at for run, at in zip((first, second, third), rungs, strict=True)
    ]
    early, late = (float(mpmath.log(a / b, 2)) for a, b in pairwise(sizes))
    if late > 1.3 or late > 1.5 * early:
        return Behaviour.CONVERGES_ABSOLUTELY
    if late > 1.001:
        return Behaviour.UNKNOWN
    return _classified(1, rungs[-1], third)


def _classified(decay: float, far: int, run: Sequence[Number]) -> Behaviour:
    # A logarithm passes for a power this small, and a wave disturbs the measure by as much.
    margin = 5 / far
    if decay > 1 + margin:
        return Behaviour.CONVERGES_ABSOLUTELY
    steady = max(map(abs, run)) < 1.1 * min(map(abs, run))
    slack = (1e-6 if far > 20 else 2e-3) if steady and far > 10 else -margin
    if all(each * run[0] > 0 for each in run) and decay < 1 + slack:
        return Behaviour.GROWS if run[0] > 0 else Behaviour.FALLS
    if decay < slack:
        return Behaviour.OSCILLATES
    alternating = all(before * after < 0 for before, after in pairwise(run))
    if alternating and steady and decay > 1e-4:
        return Behaviour.CONVERGES_CONDITIONALLY
    return Behaviour.UNKNOWN
