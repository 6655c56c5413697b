"""Proving an equality that the numbers agree with, the cheapest way first."""

from __future__ import annotations

from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.points.domain import Domain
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
    if left == right:
        return True
    if left.op in ARRAY_OPS and right.op in ARRAY_OPS and len(left.args) == len(right.args):
        return all(proves_equal(a, b, domain) for a, b in zip(left.args, right.args, strict=True))
    if any(map(_is_vector_valued, unknowns(left) | unknowns(right))):
        return False
    if normal_forms_agree(left, right, domain.positive):
        return True
    if domain.constraints or size(left) + size(right) > _MAX_SIZE:
        return False
    translator = Translator(positive=domain.positive, integers=domain.integers, principal=True)
    return bool(guarded(lambda: _same(translator.convert(left), translator.convert(right))))


def _is_vector_valued(unknown: Term) -> bool:
    return is_vector_name(unknown.args[0] if unknown.op == "call" else unknown)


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
