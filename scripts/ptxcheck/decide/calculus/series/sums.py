"""The values of sums and products, finite or not."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from operator import mul

import gmpy2
from gmpy2 import mpfr, mpq

from ptxcheck.decide.calculus.costly import (
    FINE_BITS,
    Unsettled,
    applies_unknown_function,
    has_unknown_members,
    rationed,
)
from ptxcheck.decide.calculus.series.convergence import Behaviour, behaviour
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.arithmetic import add_values
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates, integer, number
from ptxcheck.decide.numeric.numbers import Number, inexact, is_infinite, product
from ptxcheck.decide.numeric.precision import bits
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.term import Term

_MOST_TERMS = 5000
# A series is accelerated from this many terms.
_FIRST_TERMS = 30
# This many small terms in a row end a series. Fewer may be the zeros of a sine.
_QUIET_TERMS = 5
_ERROR = 1e-12


@evaluates("sum")
@rationed
def _sum(term: Term, env: Environment) -> Value:
    if _is_endless(term, env):
        return _series(term, env)
    values = [evaluate(term.args[0], each) for each in _envs(term, env)]
    return add_values(values or [mpq(0)], env)


@evaluates("prod")
def _product(term: Term, env: Environment) -> Value:
    if _is_endless(term, env):
        raise Undecided("unsupported")
    factors = (number(term.args[0], each) for each in _envs(term, env))
    return reduce(product, factors, mpq(1))


def _is_endless(term: Term, env: Environment) -> bool:
    if len(term.args) != 4:
        raise Undecided("no-bounds")
    return is_infinite(number(term.args[3], env))


def _envs(term: Term, env: Environment) -> Iterator[Environment]:
    """The environment of each term of a finite sum or product."""
    _, index, *ends = term.args
    first, last = (integer(end, env) for end in ends)
    if last < first - 1:
        # A formula is not meant for an upper bound below the lower.
        raise Undefined
    if last - first > _MOST_TERMS:
        raise TooLarge
    return (env.bind(index, mpq(count)) for count in range(first, last + 1))


def _series(term: Term, env: Environment) -> Number:
    body, index, lower, _ = term.args
    if applies_unknown_function(term):
        raise Undecided("unknown-function")
    first = integer(lower, env)
    terms: list[Number] = []
    # A higher precision is asked for when the sum is about to cancel against something.
    error = mpfr(2) ** (1 - bits()) if bits() >= FINE_BITS else _ERROR / 10
    while len(terms) < _FIRST_TERMS and not _is_quiet(terms, error):
        env.work.spend(len(terms) // 4)
        terms.append(inexact(number(body, env.bind(index, mpq(first + len(terms))))))
    if _is_quiet(terms, _ERROR):
        return _blurred(terms, env)
    sizes = list(map(abs, terms))
    if has_unknown_members(term):
        raise Undecided("unknown-function")
    if max(sizes[-_QUIET_TERMS:]) >= max(sizes[: _FIRST_TERMS // 2]) and not is_closed(term):
        raise Undefined
    kind = behaviour(term, env)
    if kind in (Behaviour.GROWS, Behaviour.FALLS) and is_closed(term):
        return gmpy2.inf() if kind is Behaviour.GROWS else -gmpy2.inf()
    if kind is not Behaviour.CONVERGES:
        raise Unsettled("unsettled-series")
    nonzero = [each for each in terms if each]
    if len(nonzero) >= _FIRST_TERMS // 2:
        rough, fine = _levin(nonzero[:-4]), _levin(nonzero)
        if abs(fine - rough) < _ERROR * abs(fine):
            env.work.blur(100 * _ERROR)
            return fine
    raise Unsettled("unsettled-series")


def _is_quiet(terms: Sequence[Number], error: Number) -> bool:
    """Whether the last terms are negligible beside the largest."""
    if len(terms) < (2 * _QUIET_TERMS if any(terms) else _FIRST_TERMS):
        return False
    return bool(max(map(abs, terms[-_QUIET_TERMS:])) <= error * max(map(abs, terms)))


def _blurred(terms: Sequence[Number], env: Environment) -> Number:
    total, error = add_values(terms, env), 100 * max(map(abs, terms[-_QUIET_TERMS:]))
    if abs(total) <= error:
        return mpfr(0)
    env.work.blur(float(error / abs(total)))
    return total


def _levin(terms: Sequence[Number]) -> Number:
    """Levin's u-transformation of the partial sums."""
    order = len(terms) - 1
    weights = [
        (-1) ** place * math.comb(order, place) * (place + 1) ** (order - 2) / each
        for place, each in enumerate(terms)
    ]
    total = sum(weights)
    return sum(map(mul, weights, accumulate(terms))) / total if total else gmpy2.nan()
