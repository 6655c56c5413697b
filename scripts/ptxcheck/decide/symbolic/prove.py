"""Proving what the numbers suggest: an equality, or that a term never changes sign."""

from __future__ import annotations

from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.points.domain import Domain, Range
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.symbolic.normal import normal_forms_agree
from ptxcheck.decide.terms import is_vector_name, unknowns
from ptxcheck.model.term import ARRAY_OPS, Term
from ptxcheck.model.trees import size

# SymPy is not asked about larger terms, and `simplify` not about more operations than this.
_MAX_SIZE = 150
_MAX_TO_SIMPLIFY = 30


def proves_equal(left: Term, right: Term, domain: Domain) -> bool:
    """The cheapest way is tried first."""
    if left == right:
        return True
    if left.op in ARRAY_OPS and right.op in ARRAY_OPS and len(left.args) == len(right.args):
        return all(proves_equal(a, b, domain) for a, b in zip(left.args, right.args, strict=True))
    names = (u.args[0] if u.op == "call" else u for u in unknowns(left) | unknowns(right))
    if any(map(is_vector_name, names)):
        return False
    if normal_forms_agree(left, right, domain.positive):
        return True
    if domain.constraints or size(left) + size(right) > _MAX_SIZE:
        return False
    translator = Translator(positive=domain.positive, integers=domain.integers, principal=True)
    return bool(guarded(lambda: _same(translator.convert(left), translator.convert(right))))


def _same(left: Expr, right: Expr) -> bool:
    left, right = left.doit(), right.doit()
    if left == right:
        return True
    gap = left - right
    return all(map(_vanishes, gap if gap.is_Matrix else [gap]))


def _vanishes(gap: Expr) -> bool:
    if gap == 0 or sympy.expand(gap, trig=True) == 0:
        return True
    # With an unknown function, a sum or a limit left in it, `simplify` takes long and gets nowhere.
    if gap.has(sympy.core.function.AppliedUndef, sympy.Sum, sympy.Limit):
        return False
    return bool(sympy.count_ops(gap) <= _MAX_TO_SIMPLIFY and sympy.simplify(gap) == 0)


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
    ends = ranges[symbol].low, ranges[symbol].high
    low, high = (None if end is None else sympy.Rational(*end.as_integer_ratio()) for end in ends)
    polynomial = sympy.Poly(factor, symbol, domain="QQ")
    at_the_ends = sum(end is not None and polynomial.eval(end) == 0 for end in {low, high})
    return bool(polynomial.count_roots(low, high) == at_the_ends)
