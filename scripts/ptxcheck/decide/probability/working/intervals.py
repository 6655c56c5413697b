"""The chance of an event about one quantity, as a union of intervals under its curve."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cmp_to_key
from itertools import groupby
from typing import NamedTuple

from ptxcheck.decide.folding import minus, over, plus, times
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import (
    NO_LOWER,
    NO_UPPER,
    Bound,
    folded,
    named_curve,
    value_of,
)
from ptxcheck.decide.probability.working.combinations import (
    correction_for,
    exact_curve,
    may_pass_for_normal,
    normal_curve,
    stand_in_for,
)
from ptxcheck.decide.probability.working.polynomials import multiplied_out
from ptxcheck.model.term import ONE, ZERO, Term, num, sub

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
    curve = exact_curve(quantity, setup)
    if setup.reading.stand_in and curve and curve.law:
        curve = named_curve(stand_in_for(curve.law))
    if intervals is not None and setup.reading.normal and may_pass_for_normal(curve):
        width = correction_for(quantity, curve, event, setup)
        intervals = [(_widened(low, -width), _widened(high, width)) for low, high in intervals]
        curve = curve if curve and curve.is_normal else normal_curve(quantity, setup)
    if curve is None or intervals is None:
        return None
    parts = [part for ends in intervals if (part := curve.between(*ends)) is not None]
    return plus(*parts) if len(parts) == len(intervals) else None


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


def _widened(bound: Bound, outwards: Fraction) -> Bound:
    if bound in (NO_LOWER, NO_UPPER) or not outwards:
        return bound
    return Bound(folded(plus(bound.at, num(outwards if bound.included else -outwards))), True)
