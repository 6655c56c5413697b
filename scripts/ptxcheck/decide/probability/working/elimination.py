"""Solving given equations for unknown probabilities and moments, one at a time."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.decide.symbolic.back import from_sympy
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import has_op, size, whole_number

_HIGHEST_POWER = 4
# Givens that miss each other by no more than this share were rounded.
_ROUNDING = Fraction(1, 50)

Equation = tuple[Term, Term]


class Solution(NamedTuple):
    values: dict[Term, Term]
    # Some of the equations contradict the others, or there was no time to see that they do not.
    clashes: bool


@lru_cache(maxsize=1 << 10)
def solve(equations: tuple[Equation, ...]) -> Solution:
    """An equation that is not linear in any unknown is passed over."""
    numbers = {
        left: folded(right)
        for left, right in equations
        if left.op in CHANCE_OPS and exact(right) is not None
    }
    if len(numbers) == len(equations):
        # They are solved already, as most givens are, and SymPy need not be imported.
        return Solution(numbers, False)
    return guarded(lambda: _eliminated(equations, Translator())) or Solution({}, True)


def _eliminated(equations: tuple[Equation, ...], translator: Translator) -> Solution:
    values: dict[Expr, Expr] = {}
    clashes = False
    for pair in equations:
        left, right = (_rational(side, translator).xreplace(values) for side in pair)
        if left.is_Rational and right.is_Rational:
            clashes |= bool(abs(left - right) > _ROUNDING * abs(left))
        elif root := _root(_cancelled(left - right).as_numer_denom()[0], translator.terms):
            changed = {each: old for each, old in values.items() if old.has(*root)}
            values |= {each: _cancelled(old.xreplace(root)) for each, old in changed.items()}
            values |= root
    terms = translator.terms
    return Solution({terms[each]: from_sympy(values[each], translator) for each in values}, clashes)


def _root(gap: Expr, terms: dict[Expr, Term]) -> dict[Expr, Expr]:
    """The unknown that makes a polynomial 0: E(X^2) rather than E(X), P(A ∩ B) rather than P(A)."""
    unknowns = [each for each in gap.free_symbols if has_op(terms[each], *CHANCE_OPS)]
    # An unknown inside a root or a sum cannot be told from the same one outside.
    if all(terms[each].op in CHANCE_OPS for each in unknowns):
        for unknown in sorted(unknowns, key=lambda each: (-size(terms[each]), terms[each])):
            rest, moving = gap.as_independent(unknown, as_Add=True)
            slope = sympy.Add(*(each / unknown for each in sympy.Add.make_args(moving)))
            if not slope.has(unknown):
                return {unknown: _cancelled(-rest / slope)}
    return {}


def _cancelled(ratio: Expr) -> Expr:
    """`cancel` is slow, and a polynomial only needs multiplying out."""
    return sympy.expand(ratio) if ratio.is_polynomial() else sympy.cancel(ratio)


def _rational(term: Term, translator: Translator) -> Expr:
    """A rational function, in which whatever is no arithmetic is one symbol."""
    if (value := exact(term)) is not None:
        return sympy.Rational(value)
    match term:
        case Term("add" | "mul", parts):
            operation = sympy.Add if term.op == "add" else sympy.Mul
            return operation(*(_rational(part, translator) for part in parts))
        case Term("neg", (operand,)):
            return -_rational(operand, translator)
        case Term("div", (top, bottom)):
            return _rational(top, translator) / _rational(bottom, translator)
        case Term("pow", (base, exponent)) if 0 < (whole_number(exponent) or 0) <= _HIGHEST_POWER:
            return _rational(base, translator) ** whole_number(exponent)
    return translator.symbol(term)
