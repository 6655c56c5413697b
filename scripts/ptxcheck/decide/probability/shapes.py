"""The two shapes that a known distribution takes: a finite table, or a formula on a range."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.decide.folding import minus, plus, times
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import Number, is_infinite, order
from ptxcheck.decide.offsets import exact, shifted
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.chance import Kind
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.laws import Law
from ptxcheck.model.term import INFINITY, ONE, TWO, ZERO, Term, add, neg, num, power
from ptxcheck.model.trees import rewrite, substitute, whole_number

# A sum of no more terms than this is written out, as an author would round them one by one.
_WRITTEN_OUT = 12
_LONGEST_UNROLLED = 8


@lru_cache(maxsize=1 << 12)
def value_of(term: Term) -> Number | None:
    value = constant(term) if is_closed(term) else None
    return None if value is None or value.imag else value


@lru_cache(maxsize=1 << 12)
def folded(term: Term) -> Term:
    """Exact arithmetic is done, so that a given's decimals are not taken for rounded ones."""
    value = exact(term)
    return term if value is None else num(value)


@dataclass(frozen=True, slots=True)
class Finite:
    variables: tuple[Term, ...]
    # The variables' values, and the chance of that.
    rows: tuple[tuple[tuple[Term, ...], Term], ...]

    def alongside(self, other: Finite) -> Finite:
        """The joint table of independent variables."""
        rows = (
            (mine + theirs, times(chance, other_chance))
            for mine, chance in self.rows
            for theirs, other_chance in other.rows
        )
        return Finite(self.variables + other.variables, tuple(rows))

    def points(self) -> list[tuple[dict[Term, Term], Term]]:
        return [(dict(zip(self.variables, row, strict=True)), chance) for row, chance in self.rows]

    def mean_of(self, body: Term) -> Term:
        return folded(plus(*(times(substitute(body, at), chance) for at, chance in self.points())))


class Bound(NamedTuple):
    at: Term
    included: bool


NO_LOWER, NO_UPPER = Bound(neg(INFINITY), False), Bound(INFINITY, False)


@dataclass(frozen=True, slots=True)
class Curve:
    """A pdf, or a pmf on whole numbers: a formula in VALUE from `low` to `high`."""

    formula: Term
    low: Term
    high: Term
    discrete: bool = False
    cdf: Term | None = None
    law: Law | None = None

    @property
    def is_normal(self) -> bool:
        return self.law is not None and self.law.distribution.name == "normal"

    def mean_of(self, body: Term) -> Term:
        """The expected value of a formula in VALUE."""
        if self.law is not None and body == VALUE:
            return folded(self.law.mean)
        if self.law is not None and body == power(VALUE, TWO):
            return folded(plus(self.law.variance, power(self.law.mean, TWO)))
        return self._total(times(body, self.formula), self.low, self.high)

    def _total(self, body: Term, *ends: Term) -> Term:
        return Term("sum" if self.discrete else "int", (body, VALUE, *ends))

    def between(self, lower: Bound, upper: Bound) -> Term:
        """The chance of an interval. An end in letters is taken to lie inside the support."""
        low, high = lower.at, upper.at
        if self.discrete:
            low, high = _whole_end(lower, 1), _whole_end(upper, -1)
        start = self.low if low == NO_LOWER.at or at_most(low, self.low) else low
        end = self.high if high == NO_UPPER.at or at_most(self.high, high) else high
        if start == end:
            return substitute(self.formula, {VALUE: start}) if self.discrete else ZERO
        if at_most(end, start):
            return ZERO
        if self.cdf is not None:
            before = shifted(start, Fraction(-1)) if self.discrete else start
            below = ZERO if start == self.low else substitute(self.cdf, {VALUE: before})
            upto = ONE if end == self.high else substitute(self.cdf, {VALUE: end})
            return plus(upto, minus(below))
        if self.discrete and self.law is not None and end == INFINITY:
            below = self.between(NO_LOWER, Bound(start, False))
            return plus(ONE, *map(minus, below.args if below.op == "add" else [below]))
        total = self._total(self.formula, start, end)
        return unrolled(total, _WRITTEN_OUT)


def at_most(left: Term, right: Term) -> bool:
    first, second = value_of(left), value_of(right)
    return first is not None and second is not None and order(first, second) <= 0


def _whole_end(bound: Bound, inwards: int) -> Term:
    """The outermost whole number that a bound lets in."""
    value = value_of(bound.at)
    if value is None:
        return shifted(bound.at, Fraction(0 if bound.included else inwards))
    if is_infinite(value):
        return bound.at
    nearest = math.ceil(value) if inwards > 0 else math.floor(value)
    return num(nearest + inwards if nearest == value and not bound.included else nearest)


@lru_cache(maxsize=1 << 8)
def named_curve(law: Law) -> Curve:
    low, high = map(folded, law.support)
    cdf = law.cdf(VALUE)
    tidy = cdf and rewrite(cdf, _tidied)
    return Curve(law.density(VALUE), low, high, law.distribution.discrete, tidy, law)


def _tidied(term: Term) -> Term:
    """A standard deviation is positive, and a standard normal needs no standardizing."""
    match term:
        case Term("fn", (Term("pow", (base, exponent)),), "sqrt") if exponent == TWO:
            return base
        case Term("fn", (radicand,), "sqrt") if radicand == ONE:
            return ONE
        case Term("div", (Term("add", (value, centre)), sd)) if (centre, sd) == (neg(ZERO), ONE):
            return value
    return term


def stated_curve(description: Term) -> Curve:
    """The curve of a density, mass function or cdf."""
    formula, low, high = description.args
    if description.name == Kind.CUMULATIVE:
        return Curve(Term("diff", (formula, VALUE, ONE)), low, high, cdf=formula)
    return Curve(formula, low, high, discrete=description.name == Kind.MASS)


def unrolled(term: Term, longest: int = _LONGEST_UNROLLED) -> Term:
    """With each short Σ written out."""

    def written_out(part: Term) -> Term:
        if part.op != "sum" or len(part.args) != 4:
            return part
        body, index, low, high = part.args
        first, last = whole_number(low), whole_number(high)
        if first is None or last is None or last - first >= longest:
            return part
        return add(*(substitute(body, {index: num(place)}) for place in range(first, last + 1)))

    return rewrite(term, written_out)
