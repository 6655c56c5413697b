"""What statistical tables list, besides Φ: tails and quantiles of t, χ² and the binomial.

SciPy has them all, but takes longer to import than a whole course takes to look them up.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from math import exp, floor, fsum, lgamma, log

import mpmath

from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.numeric.evaluate import Environment, evaluates, number
from ptxcheck.decide.numeric.numbers import inexact, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.model.term import Term

_ACCURACY = 1e-9
_DIGITS = 15
# Beyond these the series are slow. No table goes so far.
_MOST_FREEDOM = _MOST_TRIALS = 20_000
_LARGEST_QUANTILE = 1e6


def _require_freedom(freedom: float) -> None:
    if freedom <= 0:
        raise Undefined
    if freedom > _MOST_FREEDOM:
        raise TooLarge


def _t_tail(value: float, freedom: float) -> float:
    _require_freedom(freedom)
    share = freedom / (freedom + value**2)
    beyond = float(mpmath.betainc(freedom / 2, 0.5, 0, share, regularized=True)) / 2
    return beyond if value >= 0 else 1 - beyond


def _chi_tail(value: float, freedom: float) -> float:
    _require_freedom(freedom)
    return float(mpmath.gammainc(freedom / 2, max(value, 0) / 2, regularized=True))


def _cut_off(tail: Callable[[float], float], chance: float) -> float:
    """The value from zero on at which a tail has fallen to `chance`."""
    low, high = 0.0, 2.0
    while tail(high) > chance and high < _LARGEST_QUANTILE:
        low, high = high, 2 * high
    if not 0 < chance < 1 or tail(high) > chance:
        raise Undefined
    while high - low > _ACCURACY * max(high, _ACCURACY) / 10:
        middle = (low + high) / 2
        low, high = (middle, high) if tail(middle) > chance else (low, middle)
    return high


def _t_quantile(chance: float, freedom: float) -> float:
    size = _cut_off(partial(_t_tail, freedom=freedom), min(chance, 1 - chance))
    return size if chance >= 0.5 else -size


def _chi_quantile(chance: float, freedom: float) -> float:
    return _cut_off(partial(_chi_tail, freedom=freedom), 1 - chance)


def _binomial_cdf(count: float, trials: float, chance: float) -> float:
    if trials > _MOST_TRIALS:
        raise TooLarge
    if not 0 < chance < 1:
        raise Undefined

    def mass(k: int) -> float:
        ways = lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1)
        return exp(ways + k * log(chance) + (trials - k) * log(1 - chance))

    return fsum(map(mass, range(floor(min(count, trials)) + 1)))


_TABLES: dict[str, Callable[..., float]] = {
    "t_tail": _t_tail,
    "t_quantile": _t_quantile,
    "chi_tail": _chi_tail,
    "chi_quantile": _chi_quantile,
    "binomial_cdf": _binomial_cdf,
}


@lru_cache(maxsize=1024)
def _entry(table: str, *arguments: float) -> float:
    try:
        with mpmath.workdps(_DIGITS):
            return _TABLES[table](*arguments)
    except (ValueError, OverflowError, mpmath.libmp.NoConvergence) as error:
        raise TooLarge from error


@evaluates("fn", *_TABLES)
def _look_up(term: Term, env: Environment) -> Value:
    value = _entry(term.name, *(float(inexact(real(number(each, env)))) for each in term.args))
    env.work.blur(_ACCURACY)
    return mpmath.mpf(value)
