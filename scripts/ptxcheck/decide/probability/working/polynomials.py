"""Multiplying out an expression in random quantities, with everything else as coefficients."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from ptxcheck.decide.errors import TooLarge
from ptxcheck.decide.folding import minus, over, plus, raised, times
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.model.term import ONE, ZERO, Term, num, sym
from ptxcheck.model.trees import has_op, rewrite, substitute, subterms, whole_number

# Random factors in order, each repeated as often as its power.
Monomial: TypeAlias = tuple[Term, ...]
Polynomial: TypeAlias = dict[Monomial, Term]

# The index of every sum that is left standing, so that equal sums are one term.
PLACE = sym("k′")

_MOST_MONOMIALS = 300
_HIGHEST_POWER = 6


def added(polynomials: Iterable[Polynomial]) -> Polynomial:
    gathered: dict[Monomial, list[Term]] = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial.items():
            gathered.setdefault(monomial, []).append(coefficient)
    if len(gathered) > _MOST_MONOMIALS:
        raise TooLarge
    totals = {monomial: folded(plus(*parts)) for monomial, parts in sorted(gathered.items())}
    return {monomial: total for monomial, total in totals.items() if total != ZERO}


def multiplied(left: Polynomial, right: Polynomial) -> Polynomial:
    return added(
        {tuple(sorted(one + other)): times(left[one], right[other])}
        for one in left
        for other in right
    )


def negated(polynomial: Polynomial) -> Polynomial:
    return {monomial: minus(coefficient) for monomial, coefficient in polynomial.items()}


def as_term(monomial: Iterable[Term]) -> Term:
    return times(*(raised(factor, num(count)) for factor, count in Counter(monomial).items()))


def multiplied_out(term: Term, setup: SetUp) -> Polynomial:
    def of(part: Term) -> Polynomial:
        return multiplied_out(part, setup)

    if not setup.variables_in(term):
        return {(): term}
    match term:
        case Term("add", parts):
            return added(map(of, parts))
        case Term("neg", (operand,)):
            return negated(of(operand))
        case Term("mul", factors):
            return reduce(multiplied, map(of, factors))
        case Term("div", (top, bottom)) if not setup.variables_in(bottom):
            return {monomial: folded(over(each, bottom)) for monomial, each in of(top).items()}
        case Term("pow", (base, exponent)) if 0 < (whole_number(exponent) or 0) <= _HIGHEST_POWER:
            return reduce(multiplied, [of(base)] * (whole_number(exponent) or 0))
        case Term("sum", (_, _, _, _)):
            return _summed(term, setup)
        case Term("sym" | "index") if mean := setup.sample_mean(term):
            return of(mean)
    return {(term,): ONE}


def _summed(total: Term, setup: SetUp) -> Polynomial:
    body, index, low, high = total.args
    pieces = []
    for monomial, coefficient in multiplied_out(body, setup).items():
        moving = [each for each in (*monomial, coefficient) if _moves(each, index)]
        fixed = [each for each in monomial if each not in moving]
        inside = Term("sum", (substitute(as_term(moving), {index: PLACE}), PLACE, low, high))
        outside = ONE if coefficient in moving else coefficient
        if setup.variables_in(inside):
            pieces.append({tuple(sorted([*fixed, inside])): outside})
        else:
            pieces.append({tuple(fixed): times(outside, inside)})
    return added(pieces)


def _moves(term: Term, index: Term) -> bool:
    return substitute(term, {index: ZERO}) != term


def counted(term: Term) -> Term:
    """A sum of equal terms as a product."""

    def as_product(part: Term) -> Term:
        if part.op != "sum" or len(part.args) != 4 or part.args[1] in subterms(part.args[0]):
            return part
        body, _, low, high = part.args
        return times(high if low == ONE else plus(high, minus(low), ONE), body)

    return rewrite(term, as_product) if has_op(term, "sum") else term
