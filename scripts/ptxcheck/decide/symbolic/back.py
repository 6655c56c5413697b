"""SymPy's answers as terms."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.numeric.arithmetic import MAX_DIGITS
from ptxcheck.decide.symbolic.convert import CONSTANT_NAMES, FUNCTION_NAMES, Expr, Translator
from ptxcheck.model.term import EULER, INFINITY, Term, add, call, div, fn, mul, neg, num, power

_OUR_NAMES = {theirs: ours for ours, theirs in FUNCTION_NAMES.items()}


def from_sympy(expression: Expr, translator: Translator) -> Term:
    """The term for an expression in the translator's symbols. Raises Undecided if there is none."""

    def back(part: Expr) -> Term:
        return from_sympy(part, translator)

    if atom := _atom(expression, translator):
        return atom
    if expression.is_Add:
        return add(*map(back, expression.as_ordered_terms()))
    if expression.is_Mul and expression.could_extract_minus_sign():
        return neg(back(-expression))
    if expression.is_Mul or expression.is_Pow:
        top, bottom = sympy.fraction(expression, exact=True)
        if bottom != 1:
            return div(back(top), back(bottom))
        if expression.is_Mul:
            return mul(*map(back, expression.as_ordered_factors()))
        base, exponent = expression.args
        return fn("sqrt", back(base)) if 2 * exponent == 1 else power(back(base), back(exponent))
    return _applied(expression.func, tuple(map(back, expression.args)), translator)


def _atom(expression: Expr, translator: Translator) -> Term | None:
    if expression.is_Rational:
        if max(abs(expression.p), expression.q).bit_length() > 3 * MAX_DIGITS:
            raise TooLarge
        return num(Fraction(expression.p, expression.q))
    named = {getattr(sympy, name): term for term, name in CONSTANT_NAMES.items()}
    named |= {sympy.oo: INFINITY, -sympy.oo: neg(INFINITY)}
    return translator.terms.get(expression) or named.get(expression)


def _applied(function: Expr, arguments: tuple[Term, ...], translator: Translator) -> Term:
    if ours := translator.terms.get(function):
        is_family = ours.op == "index" and len(ours.args) == 1
        return Term("index", ours.args + arguments) if is_family else call(ours, *arguments)
    if function is sympy.exp:
        return power(EULER, *arguments)
    if function.__name__ in _OUR_NAMES:
        return fn(_OUR_NAMES[function.__name__], *arguments)
    raise Undecided("unsupported")
