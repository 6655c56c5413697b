"""The log-likelihood as a function of a vector, with SymPy's gradient and Hessian."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.libraries import numpy, scipy, sympy
from ptxcheck.decide.likelihood.factors import logarithm_of, split
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import inexact, real
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.likelihood import Likelihood
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import letters, size, substitute, subterms

Array: TypeAlias = Any

_MOST_PARAMETERS = 8
_LARGEST_FORMULA = 400
# What NumPy can evaluate and SymPy can differentiate twice.
_OPS = frozenset("num sym word index add neg mul div pow percent fn".split())
_FUNCTIONS = frozenset(
    "exp ln log sqrt sin cos tan arctan sinh cosh tanh factorial binom Gamma erf Phi".split()
)


def as_float(term: Term) -> float:
    if not is_closed(term):
        raise Undecided("different-letters")
    return float(inexact(real(number(term, Environment()))))


class Surface:
    """Only the translator's own symbols reach `lambdify`, and none of the document's text."""

    def __init__(self, likelihood: Likelihood) -> None:
        _require_fittable(likelihood)
        translator = Translator(principal=True)
        names = [*likelihood.letters, *(column.letter for column in likelihood.columns)]
        # A subscripted letter would become a function of its subscript.
        plain = {name: sym(f"#{place}") for place, name in enumerate(names)}
        symbols = [translator.symbol(plain[name]) for name in names]
        unknowns = symbols[: len(likelihood.letters)]
        varying, fixed = (
            _on_log_scale(translator.convert(substitute(logarithm_of(parts), plain)))
            for parts in split(likelihood.factor, likelihood.letters)
        )
        gradient = [varying.diff(unknown) for unknown in unknowns]
        hessian = [slope.diff(unknown) for slope in gradient for unknown in unknowns]
        modules = [{"loggamma": scipy.special.gammaln}, "scipy", "numpy"]
        self._constant, self._height, self._gradient, self._hessian = (
            sympy.lambdify(symbols, each, modules, cse=True)
            for each in ([fixed], [varying], gradient, hessian)
        )
        self._data = [numpy.array(list(map(as_float, c.values))) for c in likelihood.columns]
        self._rows = len(self._data[0]) if self._data else 1

    def _totals(self, formulas: Callable[..., list[Array]], point: Array) -> Array:
        """Each formula, summed over the rows of the data."""
        terms = formulas(*point, *self._data)
        totals = numpy.array(
            [each.sum() if numpy.ndim(each) else each * self._rows for each in terms]
        )
        return numpy.where(numpy.isreal(totals), totals.real, numpy.nan).astype(float)

    def constant(self, point: Array) -> float:
        """The terms that hold no parameter, which the height leaves out."""
        return float(self._totals(self._constant, point)[0])

    def height(self, point: Array) -> float:
        height = float(self._totals(self._height, point)[0])
        return height if numpy.isfinite(height) else -float("inf")

    def gradient(self, point: Array) -> Array:
        return self._totals(self._gradient, point)

    def hessian(self, point: Array) -> Array:
        return self._totals(self._hessian, point).reshape(len(point), len(point))


def _require_fittable(likelihood: Likelihood) -> None:
    factor = likelihood.factor
    if len(likelihood.parameters) > _MOST_PARAMETERS or size(factor) > _LARGEST_FORMULA:
        raise TooLarge
    if letters(factor) - {*likelihood.letters, *(each.letter for each in likelihood.columns)}:
        raise Undecided("different-letters")
    if any(letters(end).intersection(likelihood.letters) for end in likelihood.support):
        raise Undecided("on-boundary")
    for part in subterms(factor):
        if part.op not in _OPS or (part.op == "fn" and part.name not in _FUNCTIONS):
            raise Undecided("unsupported")


def _on_log_scale(expression: Expr) -> Expr:
    """A factorial overflows long before its logarithm does."""
    inner = sympy.Wild("inner")
    expression = expression.replace(sympy.log(sympy.factorial(inner)), sympy.loggamma(inner + 1))
    expression = expression.replace(sympy.log(sympy.gamma(inner)), sympy.loggamma(inner))
    huge = (each for each in expression.atoms(sympy.Rational) if max(abs(each.p), each.q) > 2**53)
    return expression.xreplace({each: sympy.Float(each) for each in huge})
