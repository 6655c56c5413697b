"""What statistical tables list, besides Φ: tails and quantiles of t, χ², F and the binomial."""

from __future__ import annotations

from collections.abc import Callable
from math import floor, isfinite

from gmpy2 import mpfr

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.libraries import scipy
from ptxcheck.decide.numeric.evaluate import Environment, evaluates, number
from ptxcheck.decide.numeric.numbers import inexact, real
from ptxcheck.decide.numeric.values import Value
from ptxcheck.model.term import Term

_ACCURACY = 1e-9


def _binomial_cdf(count: float, trials: float, chance: float) -> float:
    return scipy.special.bdtr(floor(min(count, trials)), int(trials), chance) if count >= 0 else 0


# `scipy.stats` has the same functions, but takes much longer to import.
_TABLES: dict[str, Callable[..., float]] = {
    "t_tail": lambda value, freedom: scipy.special.stdtr(freedom, -value),
    "t_quantile": lambda chance, freedom: scipy.special.stdtrit(freedom, chance),
    "chi_tail": lambda value, freedom: scipy.special.chdtrc(freedom, max(value, 0)),
    "chi_quantile": lambda chance, freedom: scipy.special.chdtri(freedom, 1 - chance),
    "F_tail": lambda value, top, bottom: scipy.special.fdtrc(top, bottom, max(value, 0)),
    "F_quantile": lambda chance, top, bottom: scipy.special.fdtri(top, bottom, chance),
    "binomial_cdf": _binomial_cdf,
}


@evaluates("fn", *_TABLES)
def _look_up(term: Term, env: Environment) -> Value:
    value = _TABLES[term.name](*(float(inexact(real(number(each, env)))) for each in term.args))
    if not isfinite(value):
        raise Undefined
    env.work.blur(_ACCURACY)
    return mpfr(float(value))
