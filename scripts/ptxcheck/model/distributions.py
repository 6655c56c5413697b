"""The named distributions. Adding one is adding a row to `DISTRIBUTIONS`.

Where courses disagree on what a name means, each meaning has its own row, the usual one first.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ptxcheck.model.term import (
    EULER,
    INFINITY,
    INTEGERS,
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    add,
    div,
    fn,
    mul,
    neg,
    num,
    power,
    rel,
    sub,
    sym,
)

# The value of the variable, in a row's formulas.
VALUE = sym("·")
# Printed tables of Φ end at this score, and give 0 or 1 beyond.
END_OF_NORMAL_TABLE = Fraction("3.49")


@dataclass(frozen=True, slots=True)
class Distribution:
    name: str
    # What stands before the bracket in `X ~ Bin(n, p)`, in lower case.
    symbols: str
    parameters: tuple[Term, ...]
    # Propositions that the parameters satisfy.
    domain: tuple[Term, ...]
    # A discrete variable takes the whole numbers of its support.
    discrete: bool
    support: tuple[Term, Term]
    # The pmf or pdf at VALUE, inside the support.
    density: Term
    mean: Term
    variance: Term
    # Inside the support, where there is a closed form.
    cdf: Term | None = None
    # The letter of `b(k; n, p)`.
    shorthand: str = ""
    # The field of `Conventions` that chooses this row, and its value.
    convention: tuple[str, str | int] | None = None
    # The place of the parameter that adds up when independent variables do, the others being equal.
    additive: int | None = None


_X = VALUE
_N, _P, _R, _T, _K, _A, _B = map(sym, "nprtkab")
_RATE, _MEAN, _SD, _SCALE, _ALPHA, _BETA = map(sym, "λμσθαβ")
_POPULATION, _MARKED = sym("N"), sym("K")
_Q = sub(ONE, _P)
_CHANCE = (rel(ZERO, "≤", _P), rel(_P, "≤", ONE))
_SOME_CHANCE = (rel(ZERO, "<", _P), rel(_P, "≤", ONE))
_HALF_LINE = (ZERO, INFINITY)
_LINE = (neg(INFINITY), INFINITY)
# The variance of a normal is a parameter in its own right.
_VARIANCE = sym("σ²")


def _positive(*parameters: Term) -> tuple[Term, ...]:
    return tuple(rel(ZERO, "<", parameter) for parameter in parameters)


def _counts(*parameters: Term) -> tuple[Term, ...]:
    return (*_positive(*parameters), *(rel(each, "∈", INTEGERS) for each in parameters))


def _square(term: Term) -> Term:
    return power(term, TWO)


def _decay(exponent: Term) -> Term:
    return power(EULER, neg(exponent))


def _poisson(mean: Term) -> Term:
    return mul(div(power(mean, _X), fn("factorial", _X)), _decay(mean))


def _normal(variance: Term) -> Term:
    bell = _decay(div(_square(sub(_X, _MEAN)), mul(TWO, variance)))
    return div(bell, fn("sqrt", mul(TWO, PI, variance)))


def _gamma(shape: Term, rate: Term) -> Term:
    kernel = mul(power(rate, shape), power(_X, sub(shape, ONE)), _decay(mul(rate, _X)))
    return div(kernel, fn("Gamma", shape))


def _hypergeometric(parameters: tuple[Term, ...], size: Term) -> Distribution:
    unmarked = sub(size, _MARKED)
    return Distribution(
        "hypergeometric",
        "hyp hyper hypergeom hgeom hg",
        parameters,
        (*_counts(*parameters), rel(_MARKED, "≤", size), rel(_N, "≤", size)),
        discrete=True,
        support=(fn("max", ZERO, sub(_N, unmarked)), fn("min", _N, _MARKED)),
        density=div(
            mul(fn("binom", _MARKED, _X), fn("binom", unmarked, sub(_N, _X))), fn("binom", size, _N)
        ),
        mean=div(mul(_N, _MARKED), size),
        variance=div(mul(_N, _MARKED, unmarked, sub(size, _N)), mul(_square(size), sub(size, ONE))),
    )


_GEOMETRIC = "geom geo geometric"
_NEGATIVE_BINOMIAL = "nb negbin nbin negbinom nbinom negativebinomial"
_EXPONENTIAL = "exp expo expon exponential"
_NORMAL = "n norm normal gaussian"
_GAMMA = "gamma gam γ"

# fmt: off
DISTRIBUTIONS = (
    Distribution(
        "Bernoulli", "ber bern bernoulli indicator", (_P,), _CHANCE, True, (ZERO, ONE),
        density=mul(power(_P, _X), power(_Q, sub(ONE, _X))),
        mean=_P, variance=mul(_P, _Q),
    ),
    Distribution(
        "binomial", "b bi bin binom binomial", (_N, _P), _counts(_N) + _CHANCE, True, (ZERO, _N),
        density=mul(fn("binom", _N, _X), power(_P, _X), power(_Q, sub(_N, _X))),
        mean=mul(_N, _P), variance=mul(_N, _P, _Q), shorthand="b", additive=0,
    ),
    Distribution(
        "geometric", _GEOMETRIC, (_P,), _SOME_CHANCE, True, (ONE, INFINITY),
        density=mul(power(_Q, sub(_X, ONE)), _P), cdf=sub(ONE, power(_Q, _X)),
        mean=div(ONE, _P), variance=div(_Q, _square(_P)),
        shorthand="g", convention=("geometric_start", 1),
    ),
    Distribution(
        "geometric", _GEOMETRIC, (_P,), _SOME_CHANCE, True, _HALF_LINE,
        density=mul(power(_Q, _X), _P), cdf=sub(ONE, power(_Q, add(_X, ONE))),
        mean=div(_Q, _P), variance=div(_Q, _square(_P)),
        shorthand="g", convention=("geometric_start", 0),
    ),
    # A course that starts the geometric at 1 may still count failures here, so both rows stand.
    Distribution(
        "negative binomial", _NEGATIVE_BINOMIAL, (_R, _P), _counts(_R) + _SOME_CHANCE, True,
        (_R, INFINITY),
        density=mul(fn("binom", sub(_X, ONE), sub(_R, ONE)), power(_P, _R), power(_Q, sub(_X, _R))),
        mean=div(_R, _P), variance=div(mul(_R, _Q), _square(_P)), additive=0,
    ),
    Distribution(
        "negative binomial", _NEGATIVE_BINOMIAL, (_R, _P), _counts(_R) + _SOME_CHANCE, True,
        _HALF_LINE,
        density=mul(fn("binom", add(_X, _R, neg(ONE)), _X), power(_P, _R), power(_Q, _X)),
        mean=div(mul(_R, _Q), _P), variance=div(mul(_R, _Q), _square(_P)), additive=0,
    ),
    # The population is given by its size, or by how many of it are not marked.
    _hypergeometric((_POPULATION, _MARKED, _N), _POPULATION),
    _hypergeometric((_MARKED, _B, _N), add(_MARKED, _B)),
    Distribution(
        "Poisson", "po poi pois poiss poisson", (_RATE,), _positive(_RATE), True, _HALF_LINE,
        density=_poisson(_RATE), mean=_RATE, variance=_RATE, shorthand="p", additive=0,
    ),
    Distribution(
        "Poisson", "po poi pois poiss poisson", (_RATE, _T), _positive(_RATE, _T), True, _HALF_LINE,
        density=_poisson(mul(_RATE, _T)), mean=mul(_RATE, _T), variance=mul(_RATE, _T),
        shorthand="p", additive=0,
    ),
    Distribution(
        "exponential", _EXPONENTIAL, (_RATE,), _positive(_RATE), False, _HALF_LINE,
        density=mul(_RATE, _decay(mul(_RATE, _X))), cdf=sub(ONE, _decay(mul(_RATE, _X))),
        mean=div(ONE, _RATE), variance=div(ONE, _square(_RATE)),
        convention=("exponential_parameter", "rate"),
    ),
    Distribution(
        "exponential", _EXPONENTIAL, (_SCALE,), _positive(_SCALE), False, _HALF_LINE,
        density=div(_decay(div(_X, _SCALE)), _SCALE), cdf=sub(ONE, _decay(div(_X, _SCALE))),
        mean=_SCALE, variance=_square(_SCALE), convention=("exponential_parameter", "mean"),
    ),
    Distribution(
        "uniform", "u un uni unif uniform", (_A, _B), (rel(_A, "<", _B),), False, (_A, _B),
        density=div(ONE, sub(_B, _A)), cdf=div(sub(_X, _A), sub(_B, _A)),
        mean=div(add(_A, _B), TWO), variance=div(_square(sub(_B, _A)), num(12)),
    ),
    Distribution(
        "discrete uniform", "du dunif discreteuniform", (_A, _B), (rel(_A, "<", _B),), True,
        (_A, _B), density=div(ONE, add(_B, neg(_A), ONE)),
        mean=div(add(_A, _B), TWO), variance=div(sub(_square(add(_B, neg(_A), ONE)), ONE), num(12)),
    ),
    Distribution(
        "normal", _NORMAL, (_MEAN, _VARIANCE), _positive(_VARIANCE), False, _LINE,
        density=_normal(_VARIANCE), cdf=fn("Phi", div(sub(_X, _MEAN), fn("sqrt", _VARIANCE))),
        mean=_MEAN, variance=_VARIANCE, shorthand="f", convention=("normal_parameter", "variance"),
    ),
    Distribution(
        "normal", _NORMAL, (_MEAN, _SD), _positive(_SD), False, _LINE,
        density=_normal(_square(_SD)), cdf=fn("Phi", div(sub(_X, _MEAN), _SD)),
        mean=_MEAN, variance=_square(_SD), shorthand="f", convention=("normal_parameter", "sd"),
    ),
    Distribution(
        "gamma", _GAMMA, (_ALPHA, _RATE), _positive(_ALPHA, _RATE), False, _HALF_LINE,
        density=_gamma(_ALPHA, _RATE),
        mean=div(_ALPHA, _RATE), variance=div(_ALPHA, _square(_RATE)), additive=0,
    ),
    Distribution(
        "gamma", _GAMMA, (_ALPHA, _SCALE), _positive(_ALPHA, _SCALE), False, _HALF_LINE,
        density=_gamma(_ALPHA, div(ONE, _SCALE)),
        mean=mul(_ALPHA, _SCALE), variance=mul(_ALPHA, _square(_SCALE)), additive=0,
    ),
    Distribution(
        "beta", "beta", (_ALPHA, _BETA), _positive(_ALPHA, _BETA), False, (ZERO, ONE),
        density=mul(
            div(fn("Gamma", add(_ALPHA, _BETA)), mul(fn("Gamma", _ALPHA), fn("Gamma", _BETA))),
            power(_X, sub(_ALPHA, ONE)), power(sub(ONE, _X), sub(_BETA, ONE)),
        ),
        mean=div(_ALPHA, add(_ALPHA, _BETA)),
        variance=div(mul(_ALPHA, _BETA), mul(_square(add(_ALPHA, _BETA)), add(_ALPHA, _BETA, ONE))),
    ),
    Distribution(
        "chi-squared", "χ² chisq chisquare chisquared", (_K,), _counts(_K), False, _HALF_LINE,
        density=_gamma(div(_K, TWO), div(ONE, TWO)), mean=_K, variance=mul(TWO, _K), additive=0,
    ),
)
# fmt: on
