"""A likelihood as a product of powers, from which its kernel and its logarithm both follow."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.decide.errors import TooLarge
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import is_exact
from ptxcheck.decide.solving.parameters import require_formulas
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.likelihood import Likelihood
from ptxcheck.model.goal import Context
from ptxcheck.model.term import EULER, ONE, TWO, ZERO, Term, add, div, fn, mul, neg, num, power, sub
from ptxcheck.model.trees import letters, substitute

# Rows of data that are written out as one formula.
MOST_ROWS = 200


class Power(NamedTuple):
    base: Term
    exponent: Term


class Parts(NamedTuple):
    """The powers that hold a parameter, and the constant ones."""

    varying: list[Power]
    fixed: list[Power]

    @property
    def logarithm(self) -> Term:
        return add(logarithm_of(self.varying), logarithm_of(self.fixed))


def lowered(likelihood: Likelihood) -> Likelihood:
    factor = lower(likelihood.factor, Context())
    require_formulas(factor)
    return replace(likelihood, factor=factor)


def powers(term: Term, exponent: Term = ONE) -> Iterator[Power]:
    match term:
        case Term("mul", factors):
            for factor in factors:
                yield from powers(factor, exponent)
        case Term("div", (top, bottom)):
            yield from powers(top, exponent)
            yield from powers(bottom, neg(exponent))
        case Term("fn", (radicand,), "sqrt"):
            yield from powers(radicand, div(exponent, TWO))
        case Term("fn", (argument,), "exp"):
            yield from _exponentials(argument, exponent)
        case Term("pow", (base, argument)) if base == EULER:
            yield from _exponentials(argument, exponent)
        # The power of a datum may hide a constant, as x^(θ - 1) does.
        case Term("pow", (base, Term("add", parts))):
            for part in parts:
                yield from powers(base, mul(exponent, part))
        # The base of a square may be negative.
        case Term("pow", (base, argument)) if argument != TWO or base.op != "add":
            yield from powers(base, mul(exponent, argument))
        case Term("fn", (whole, part), "binom"):
            yield Power(fn("factorial", whole), exponent)
            yield from (Power(fn("factorial", n), neg(exponent)) for n in (part, sub(whole, part)))
        case _ if term != ONE:
            yield Power(term, exponent)


def _exponentials(argument: Term, exponent: Term) -> Iterator[Power]:
    match argument:
        case Term("add", parts):
            for part in parts:
                yield from _exponentials(part, exponent)
        case Term("neg", (operand,)):
            yield from _exponentials(operand, neg(exponent))
        case Term("fn", (inner,), "ln"):
            yield from powers(inner, exponent)
        case Term("mul", (*times, Term("fn", (inner,), "ln"))):
            yield from powers(power(inner, mul(*times)), exponent)
        case Term("mul", (*times, Term("add", parts))) if {each.name for each in parts} == {"ln"}:
            yield from _exponentials(add(*(mul(*times, each) for each in parts)), exponent)
        case _:
            yield Power(EULER, mul(exponent, argument))


def split(term: Term, parameters: Collection[Term]) -> Parts:
    parts = Parts([], [])
    for each in powers(term):
        holds_one = not (letters(each.base) | letters(each.exponent)).isdisjoint(parameters)
        (parts.varying if holds_one else parts.fixed).append(each)
    return parts


def parted(likelihood: Likelihood) -> Parts:
    """The whole likelihood, over all its data, and with any prior."""
    data = split(likelihood.factor, likelihood.letters)
    prior = split(likelihood.prior or ONE, likelihood.letters)
    both = (over_rows(mine, likelihood) + its for mine, its in zip(data, prior, strict=True))
    return Parts(*(over_rows(each, Likelihood(ONE, ())) for each in both))


def over_rows(parts: Iterable[Power], likelihood: Likelihood) -> list[Power]:
    """The product over the data, with the powers of each base gathered."""
    rows = likelihood.rows
    if len(rows) > MOST_ROWS:
        raise TooLarge
    gathered: dict[Term, list[Term]] = {}
    for base, exponent in parts:
        for row in rows:
            gathered.setdefault(substitute(base, row), []).append(substitute(exponent, row))
    totals = (Power(base, _folded(add(*exponents))) for base, exponents in gathered.items())
    return [each for each in totals if each.exponent != ZERO]


def _folded(term: Term) -> Term:
    value = constant(term) if is_closed(term) else None
    return num(value) if value is not None and is_exact(value) else term


def product_of(parts: Iterable[Power]) -> Term:
    return mul(*(base if exponent == ONE else power(base, exponent) for base, exponent in parts))


def logarithm_of(parts: Iterable[Power]) -> Term:
    return add(*(n if base == EULER else mul(n, fn("ln", base)) for base, n in parts))
