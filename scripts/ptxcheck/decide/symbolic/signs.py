"""Proving that a term never changes sign on a domain."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.points.domain import Domain, Range
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.model.term import Term
from ptxcheck.model.trees import size

_MAX_SIZE = 120


def keeps_its_sign(term: Term, domain: Domain, strict: bool) -> bool:
    """Whether no factor changes sign, or with `strict` is zero, inside the variables' ranges."""
    if size(term) > _MAX_SIZE or domain.constraints:
        return False
    translator = Translator(positive=domain.positive)

    def prove() -> bool:
        ranges = {translator.symbol(variable): each for variable, each in domain.ranges.items()}
        return _is_steady(sympy.factor(translator.convert(term)), ranges, strict)

    return bool(guarded(prove))


def _is_steady(factor: Expr, ranges: dict[Expr, Range], strict: bool) -> bool:
    if factor.is_positive or factor.is_negative:
        return True
    if not strict and (factor.is_nonnegative or factor.is_nonpositive):
        return True
    if factor.is_Mul:
        return all(_is_steady(each, ranges, strict) for each in factor.args)
    if factor.is_Pow:
        return _is_steady(factor.base, ranges, strict)
    if len(factor.free_symbols) != 1:
        return False
    (symbol,) = factor.free_symbols
    if symbol not in ranges or not factor.is_polynomial(symbol):
        return False
    low, high = (_rational(end) for end in (ranges[symbol].low, ranges[symbol].high))
    polynomial = sympy.Poly(factor, symbol, domain="QQ")
    at_the_ends = sum(end is not None and polynomial.eval(end) == 0 for end in {low, high})
    return bool(polynomial.count_roots(low, high) == at_the_ends)


def _rational(value: Fraction | None) -> Expr:
    return None if value is None else sympy.Rational(value.numerator, value.denominator)
