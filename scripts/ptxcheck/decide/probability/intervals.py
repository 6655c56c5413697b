"""The chance of an event about one quantity, as a union of intervals under its curve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cmp_to_key
from itertools import groupby
from typing import NamedTuple

from ptxcheck.decide.folding import minus, over, plus, times
from ptxcheck.decide.numerals import decimals_in, places
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.patterns import exact
from ptxcheck.decide.probability.marginals import (
    NO_LOWER,
    NO_UPPER,
    Bound,
    Curve,
    Finite,
    folded,
    named_curve,
    value_of,
)
from ptxcheck.decide.probability.moments import covariance, mean
from ptxcheck.decide.probability.polynomials import multiplied_out
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.model.chance import CORRECTION, Kind, family_of
from ptxcheck.model.laws import Law, law
from ptxcheck.model.term import ONE, ZERO, Term, num, sub, sym
from ptxcheck.model.trees import subterms

STANDARD_LETTERS = (sym("Z"), sym("z"))
# A normal approximation may be made with a continuity correction, or without.
CORRECTIONS = ("corrected", "uncorrected")

# A binomial whose chance is no more than this may be taken as a Poisson.
_RARE = Fraction(1, 10)
_STANDARD = law("normal", ZERO, ONE)
_SIGNS = {"<": (-1,), "≤": (-1, 0), "=": (0,), "≠": (-1, 1), "≥": (0, 1), ">": (1,)}


class _Comparison(NamedTuple):
    """It holds where the sign of `quantity - threshold` is one of `signs`."""

    # Random terms with their weights, of which the first is 1.
    quantity: tuple[tuple[Term, Term], ...]
    threshold: Term
    signs: tuple[int, ...]


def chance_under_curve(event: Term, setup: SetUp) -> Term | None:
    found = {atom: _comparison(atom, setup) for atom in atoms_of(event)}
    comparisons = {atom: each for atom, each in found.items() if each is not None}
    quantities = {each.quantity for each in comparisons.values()}
    if len(comparisons) < len(found) or len(quantities) != 1:
        return None
    (quantity,) = quantities
    intervals = _intervals(event, comparisons)
    curve = _exact_curve(quantity, setup)
    if setup.reading.stand_in and curve and curve.law:
        curve = named_curve(_stand_in(curve.law))
    if intervals is not None and setup.reading.normal and _may_pass_for_normal(curve):
        width = _correction(quantity, curve, event, setup)
        intervals = [(_widened(low, -width), _widened(high, width)) for low, high in intervals]
        curve = curve if curve and curve.is_normal else _normal_curve(quantity, setup)
    if curve is None or intervals is None:
        return None
    parts = [part for ends in intervals if (part := curve.between(*ends)) is not None]
    return plus(*parts) if len(parts) == len(intervals) else None


def _stand_in(written: Law) -> Law:
    name, arguments = written.distribution.name, written.arguments
    if name == "binomial" and (exact(arguments[1]) or 1) <= _RARE:
        return law("Poisson", written.mean)
    return law("discrete uniform", *arguments) if name == "uniform" else written


def _may_pass_for_normal(curve: Curve | None) -> bool:
    """A count may, and so may a normal that stands for one. The standard normal is exact."""
    if curve is None or curve.discrete:
        return True
    return curve.law != _STANDARD and (
        curve.law is None or curve.law.distribution.additive is not None or curve.is_normal
    )


def atoms_of(event: Term) -> Iterator[Term]:
    if event.op in ("and", "or", "not"):
        for part in event.args:
            yield from atoms_of(part)
    else:
        yield event


def _comparison(atom: Term, setup: SetUp) -> _Comparison | None:
    if atom.op != "rel" or atom.name not in _SIGNS:
        return None
    for sign, (letter, other) in ((1, atom.args), (-1, atom.args[::-1])):
        if (
            setup.variables_in(atom) == [letter]
            and not setup.variables_in(other)
            and not setup.sample_mean(letter)
        ):
            # The threshold keeps its digits, which show how it was rounded.
            return _Comparison(((letter, ONE),), other, tuple(sign * s for s in _SIGNS[atom.name]))
    gap = multiplied_out(sub(*atom.args), setup)
    # In P(X ≤ x) the small letter is a threshold.
    small = [each for each in gap if len(each) == 1 and _is_small(each[0], setup)]
    loose = small if gap.keys() - {(), *small} else []
    offset = plus(gap.pop((), ZERO), *(times(gap.pop(each), each[0]) for each in loose))
    if not gap or any(len(monomial) > 1 for monomial in gap):
        return None
    lead = next(iter(gap.values()))
    # A weight in letters, such as 1/σ, has the sign that it is written with.
    size = constant(lead)
    if not size or size.imag:
        return None
    quantity = tuple(
        (term, folded(over(weight, lead)) if weight != lead else ONE)
        for (term,), weight in gap.items()
    )
    signs = tuple(sign if size > 0 else -sign for sign in _SIGNS[atom.name])
    return _Comparison(quantity, folded(over(minus(offset), lead)), signs)


def _is_small(term: Term, setup: SetUp) -> bool:
    return all(
        each.op == "sym" and len(each.name) == 1 and each.name.islower() and not setup.law_of(each)
        for each in setup.variables_in(term)
    )


def _intervals(
    event: Term, comparisons: dict[Term, _Comparison]
) -> list[tuple[Bound, Bound]] | None:
    """The line is cut at the thresholds, into points and the open stretches between them."""
    cuts = _in_order(event, comparisons)
    if cuts is None:
        return None
    cells = [(NO_LOWER, Bound(cuts[0], False))]
    for cut, following in zip(cuts, [*cuts[1:], NO_UPPER.at], strict=True):
        cells += [(Bound(cut, True),) * 2, (Bound(cut, False), Bound(following, False))]

    def holds(part: Term, cell: int) -> bool:
        if part in comparisons:
            gap = cell - (2 * cuts.index(comparisons[part].threshold) + 1)
            return (gap > 0) - (gap < 0) in comparisons[part].signs
        results = [holds(each, cell) for each in part.args]
        return not results[0] if part.op == "not" else (all if part.op == "and" else any)(results)

    runs = groupby(range(len(cells)), lambda cell: holds(event, cell))
    inside = [list(run) for wanted, run in runs if wanted]
    return [(cells[run[0]][0], cells[run[-1]][1]) for run in inside]


def _in_order(event: Term, comparisons: dict[Term, _Comparison]) -> list[Term] | None:
    cuts = list(dict.fromkeys(each.threshold for each in comparisons.values()))
    values = {cut: value_of(cut) for cut in cuts}
    if len(cuts) == 1:
        return cuts
    if None not in values.values():
        return sorted(cuts, key=lambda cut: cmp_to_key(order)(values[cut]))
    # Of thresholds in letters, only a ≤ X ≤ b shows the order.
    lower = [each.threshold for each in comparisons.values() if max(each.signs) > 0]
    upper = [each.threshold for each in comparisons.values() if min(each.signs) < 0]
    is_between = event.op == "and" and len(event.args) == 2 and len(lower) == len(upper) == 1
    return [*lower, *upper] if is_between and len(cuts) == 2 and lower != upper else None


def _exact_curve(quantity: Sequence[tuple[Term, Term]], setup: SetUp) -> Curve | None:
    (first, _), *others = quantity
    if not others and first.op != "sum":
        own = setup.law_of(first)
        is_open = own is None and setup.details(Kind.UNKNOWN, first) is None
        if is_open and first in STANDARD_LETTERS and setup.reading.standard_z:
            return named_curve(_STANDARD)
        return own if isinstance(own, Curve) else None
    laws = _independent_laws([term for term, _ in quantity], setup)
    if not laws or len({each.distribution.name for each in laws}) > 1:
        return None
    if laws[0].distribution.name == "normal":
        return _normal_curve(quantity, setup)
    return _curve_of_total(laws) if all(weight == ONE for _, weight in quantity) else None


def _independent_laws(terms: list[Term], setup: SetUp) -> list[Law]:
    """For a Σ over a family, the law of the total. Empty unless all are known and independent."""
    laws = []
    for term in terms:
        member = term.args[0] if term.op == "sum" and len(term.args) == 4 else term
        curve = setup.law_of(member)
        if not isinstance(curve, Curve) or curve.law is None:
            return []
        found = curve.law
        if found.distribution.name == "Bernoulli":
            found = law("binomial", ONE, *found.arguments)
        if member != term:
            if not any(family_of(member) in each for each in setup.groups(Kind.INDEPENDENT)):
                return []
            found = _with_additive(found, [found], plus(term.args[3], minus(term.args[2]), ONE))
        laws.append(found)
    return laws if len(setup.independent_groups(terms)) == len(terms) else []


def _with_additive(first: Law, laws: Sequence[Law], copies: Term = ONE) -> Law:
    place, arguments = first.distribution.additive, list(first.arguments)
    if place is not None:
        arguments[place] = folded(times(copies, plus(*(each.arguments[place] for each in laws))))
    return replace(first, arguments=tuple(arguments))


def _curve_of_total(laws: Sequence[Law]) -> Curve | None:
    totals = {_with_additive(each, laws) for each in laws}
    is_closed_family = laws[0].distribution.additive is not None and len(totals) == 1
    return named_curve(totals.pop()) if is_closed_family else None


def _normal_curve(quantity: Sequence[tuple[Term, Term]], setup: SetUp) -> Curve:
    whole = plus(*(times(weight, term) for term, weight in quantity))
    return named_curve(law("normal", mean(whole, setup), covariance(whole, whole, setup)))


def _correction(
    quantity: Sequence[tuple[Term, Term]], curve: Curve | None, event: Term, setup: SetUp
) -> Fraction:
    """Half the gap between neighbouring values."""
    is_due = curve is not None and curve.discrete and setup.details(Kind.MEANS, CORRECTION)
    # Limits such as 59.5 have had their correction.
    if setup.reading.normal == "uncorrected" and (not is_due or decimals_in(event)):
        return Fraction(0)
    (first, _), *others = quantity
    table = setup.law_of(first.args[0] if first.op == "sum" else first)
    if isinstance(table, Finite) and not others:
        values = sorted({exact(row[0]) or Fraction(0) for row, _ in table.rows})
        return (values[1] - values[0]) / 2 if values[1:] else Fraction(0)
    if others or first.op == "sum" or (curve is not None and curve.discrete):
        return Fraction(1, 2)
    # Nothing says what values it takes, except the digits of the limits.
    digits = [places(part) for part in subterms(event) if part.op == "num"]
    return Fraction(1, 2 * 10 ** max(digits, default=0))


def _widened(bound: Bound, outwards: Fraction) -> Bound:
    if bound in (NO_LOWER, NO_UPPER) or not outwards:
        return bound
    return Bound(folded(plus(bound.at, num(outwards if bound.included else -outwards))), True)
