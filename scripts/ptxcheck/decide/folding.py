"""Arithmetic on terms that drops zeros and ones, so that derivatives stay small."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.model.term import ONE, ZERO, Term, add, div, mul, neg, num, power
from ptxcheck.model.trees import exact_value, map_args


def plus(*terms: Term) -> Term:
    return add(*(term for term in terms if term != ZERO))


def minus(term: Term) -> Term:
    return term if term == ZERO else term.args[0] if term.op == "neg" else neg(term)


def times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*(factor for factor in factors if factor != ONE))


def over(numerator: Term, denominator: Term) -> Term:
    return numerator if numerator == ZERO or denominator == ONE else div(numerator, denominator)


def raised(base: Term, exponent: Term) -> Term:
    return ONE if exponent == ZERO else base if exponent == ONE else power(base, exponent)


def shifted(term: Term, amount: int | Fraction) -> Term:
    value = exact_value(term)
    return plus(term, num(amount)) if value is None else num(value + amount)


def replaced(term: Term, old: Term, new: Term) -> Term:
    """Unlike `substitute`, this reaches inside an operator that binds a letter of `old`."""
    return new if term == old else map_args(term, lambda part: replaced(part, old, new))
