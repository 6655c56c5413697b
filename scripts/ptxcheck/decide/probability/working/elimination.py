"""Solving given equations for unknown probabilities and moments, one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from ptxcheck.decide.folding import over, plus, raised, times
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.model.term import CHANCE_OPS, Term, num
from ptxcheck.model.trees import has_op, size, whole_number

_HIGHEST_POWER = 4
_MOST_SYMBOLS = 30
_MOST_TERMS = 60
# Givens that miss each other by no more than this share were rounded.
_ROUNDING = Fraction(1, 50)

# An element of a field of rational functions, or of its ring of polynomials.
Rational = Any


class Solution(NamedTuple):
    values: dict[Term, Term]
    # Some of the equations contradict the others.
    clashes: bool


@lru_cache(maxsize=1 << 10)
def solve(equations: tuple[tuple[Term, Term], ...]) -> Solution:
    """An equation that is not linear in any unknown is passed over."""
    numbers = {
        left: right
        for left, right in equations
        if left.op in CHANCE_OPS and exact(right) is not None
    }
    if len(numbers) == len(equations):
        # They are solved already, as most givens are, and SymPy need not be imported.
        return Solution({each: folded(value) for each, value in numbers.items()}, False)
    usable = [pair for pair in equations if not any(map(_hides_unknown, _leaves_of(*pair)))]
    symbols = sorted({leaf for pair in usable for leaf in _leaves_of(*pair)}, key=_solved_first)
    if not symbols or len(symbols) > _MOST_SYMBOLS:
        return Solution({}, False)
    field = _field(len(symbols))
    values = dict(zip(symbols, field.gens, strict=True))
    clashes = False
    for pair in usable:
        try:
            left, right = (field(_value(side, values)) for side in pair)
            values = _with_one_solved((left - right).numer, values, field)
        except ZeroDivisionError:
            continue
        clashes |= _contradict(left, right)
    changed = zip(symbols, field.gens, strict=True)
    return Solution(
        {each: _as_term(values[each], symbols) for each, own in changed if values[each] != own},
        clashes,
    )


@lru_cache(maxsize=_MOST_SYMBOLS)
def _field(count: int) -> Any:
    return sympy.field([f"v{place}" for place in range(count)], sympy.QQ)[0]


def _solved_first(symbol: Term) -> tuple[int, Term]:
    """E(X^2) is solved for before E(X), and P(A ∩ B) before P(A)."""
    return -size(symbol), symbol


def _hides_unknown(leaf: Term) -> bool:
    return leaf.op not in CHANCE_OPS and has_op(leaf, *CHANCE_OPS)


def _operands(term: Term) -> tuple[Term, ...]:
    if term.op == "pow" and 0 < (whole_number(term.args[1]) or 0) <= _HIGHEST_POWER:
        return term.args[:1] * (whole_number(term.args[1]) or 0)
    return term.args if term.op in ("add", "neg", "mul", "div") else ()


def _leaves_of(*terms: Term) -> Iterator[Term]:
    for term in terms:
        if exact(term) is None:
            yield from _leaves_of(*_operands(term)) if _operands(term) else [term]


def _value(term: Term, values: dict[Term, Rational]) -> Rational:
    """Numbers stay out of the field for as long as they can, since its arithmetic is slow."""
    if term in values:
        return values[term]
    if (number := exact(term)) is not None:
        return sympy.QQ(number.numerator, number.denominator)
    parts = [_value(part, values) for part in _operands(term)]
    if term.op == "div":
        return parts[0] / parts[1]
    return -parts[0] if term.op == "neg" else sum(parts) if term.op == "add" else prod(parts)


def _with_one_solved(
    gap: Rational, values: dict[Term, Rational], field: Any
) -> dict[Term, Rational]:
    for place, symbol in enumerate(values):
        if symbol.op in CHANCE_OPS and gap.degree(place) == 1 and len(gap) <= _MOST_TERMS:
            slope = gap.diff(gap.ring.gens[place])
            root = field.gens[place] - field(gap) / field(slope)
            return {
                each: _at(value.numer, place, root) / _at(value.denom, place, root)
                if max(value.numer.degree(place), value.denom.degree(place)) > 0
                else value
                for each, value in values.items()
            }
    return values


def _at(polynomial: Rational, place: int, root: Rational) -> Rational:
    total = root.field.zero
    for degree in range(max(polynomial.degree(place), 0), -1, -1):
        total = total * root + root.field(polynomial.coeff_wrt(place, degree))
    return total


def _contradict(left: Rational, right: Rational) -> bool:
    if not all(part.is_ground for side in (left, right) for part in (side.numer, side.denom)):
        return False
    one, other = (_fraction(side.numer.LC / side.denom.LC) for side in (left, right))
    return abs(one - other) > _ROUNDING * abs(one)


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def _as_term(value: Rational, symbols: list[Term]) -> Term:
    def written(polynomial: Rational) -> Term:
        return plus(
            *(
                times(num(_fraction(weight)), *map(raised, symbols, map(num, powers)))
                for powers, weight in polynomial.terms()
            )
        )

    return over(written(value.numer), written(value.denom))
