"""What statistical tables list, besides Φ: tails and quantiles of t, χ² and the binomial."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite

import mpmath

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.libraries import scipy
from ptxcheck.decide.numeric.evaluate import Scope, evaluates, number
from ptxcheck.decide.numeric.numbers import inexact, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.model.term import Term

_ACCURACY = 1e-9

_TABLES: dict[str, Callable[..., float]] = {
    "t_quantile": lambda chance, freedom: scipy.special.stdtrit(freedom, chance),
    "t_tail": lambda value, freedom: scipy.special.stdtr(freedom, -value),
    "chi_quantile": lambda chance, freedom: scipy.special.chdtri(freedom, 1 - chance),
    "chi_tail": lambda value, freedom: scipy.special.chdtrc(freedom, value),
    "binomial_cdf": lambda count, trials, chance: (
        float(count >= 0)
        if not 0 <= count < trials
        else scipy.special.betainc(trials - count // 1, count // 1 + 1, 1 - chance)
    ),
}


@evaluates("fn", *_TABLES)
def _look_up(term: Term, scope: Scope) -> Value:
    value = _TABLES[term.name](*(float(inexact(real(number(each, scope)))) for each in term.args))
    if not isfinite(value):
        raise Undefined
    scope.work.blur(_ACCURACY)
    return mpmath.mpf(value)
