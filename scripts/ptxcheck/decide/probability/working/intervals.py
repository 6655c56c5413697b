"""The chance of an event about one quantity, as an interval under its curve."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ptxcheck.decide.folding import minus, over, plus, times
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.reading import Normal
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import (
    NO_LOWER,
    NO_UPPER,
    Bound,
    Curve,
    Finite,
    folded,
    named_curve,
)
from ptxcheck.decide.probability.working.moments import covariance, mean
from ptxcheck.decide.probability.working.polynomials import multiplied_out
from ptxcheck.decide.tolerance import tolerance_of
from ptxcheck.model.chance import CORRECTION, Kind
from ptxcheck.model.laws import Law, law
from ptxcheck.model.term import MIRRORED, ONE, ZERO, Term, num, sub, sym
from ptxcheck.model.trees import subterms

STANDARD_LETTERS = (sym("Z"), sym("z"))
_STANDARD = law("normal", ZERO, ONE)
# A binomial whose chance is no more than this may be taken as a Poisson.
_RARE = Fraction(1, 10)
_PLAIN = ("sym", "word", "index", "sum")

# Random terms with their weights, of which the first is 1.
Quantity: TypeAlias = tuple[tuple[Term, Term], ...]


class _Comparison(NamedTuple):
    quantity: Quantity
    sign: str
    threshold: Term


def chance_under_curve(event: Term, setup: SetUp) -> Term | None:
    """For bounds on one quantity that all hold, such as 2 < X + Y ≤ 5."""
    atoms = event.args if event.op == "and" else (event,)
    found = [each for atom in atoms if (each := _comparison(atom, setup))]
    if len(found) < len(atoms) or len({each.quantity for each in found}) != 1:
        return None
    quantity = found[0].quantity
    low = _tightest([each for each in found if each.sign in "=>≥"], NO_LOWER)
    high = _tightest([each for each in found if each.sign in "=<≤"], NO_UPPER)
    if low is None or high is None:
        return None
    curve = _own_curve(quantity, setup)
    if setup.reading.normal and _may_pass_for_normal(curve):
        is_promised = curve and curve.discrete and setup.details(Kind.CONVENTION, CORRECTION)
        # Limits such as 59.5 have had their correction.
        if setup.reading.normal is Normal.CORRECTED or (is_promised and not decimals_in(event)):
            width = _correction(quantity, curve, event, setup)
            low, high = _widened(low, -width), _widened(high, width)
        if not (curve and curve.is_normal):
            whole = plus(*(times(weight, term) for term, weight in quantity))
            curve = named_curve(law("normal", mean(whole, setup), covariance(whole, whole, setup)))
    return curve.between(low, high) if curve else None


def _tightest(comparisons: list[_Comparison], loosest: Bound) -> Bound | None:
    """Of the bounds on one side. None if they are in letters, which do not show their order."""
    bounds = [Bound(each.threshold, each.sign in "=≤≥") for each in comparisons]
    if len(bounds) < 2:
        return bounds[0] if bounds else loosest
    inwards = 1 if loosest == NO_LOWER else -1
    places = {each: inwards * at for each in bounds if (at := exact(each.at)) is not None}
    if not places.keys() >= set(bounds):
        return None
    return max(bounds, key=lambda each: (places[each], not each.included))


def _comparison(atom: Term, setup: SetUp) -> _Comparison | None:
    if atom.op != "rel" or atom.name not in MIRRORED or atom.name == "≠":
        return None
    for sign, (letter, other) in ((atom.name, atom.args), (MIRRORED[atom.name], atom.args[::-1])):
        if (
            setup.variables_in(atom) == [letter]
            and not setup.variables_in(other)
            and not setup.sample_mean(letter)
        ):
            # The threshold keeps its digits, which show how it was rounded.
            return _Comparison(((letter, ONE),), sign, other)
    gap = multiplied_out(sub(*atom.args), setup)
    # In P(X ≤ x) the small letter is a threshold.
    small = [each for each in gap if len(each) == 1 and _is_small(each[0], setup)]
    loose = small if gap.keys() - {(), *small} else []
    offset = plus(gap.pop((), ZERO), *(times(gap.pop(each), each[0]) for each in loose))
    # A product or a function of variables has no curve, and is not roughly normal.
    if not gap or any(len(each) > 1 or each[0].op not in _PLAIN for each in gap):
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
    sign = atom.name if size > 0 else MIRRORED[atom.name]
    return _Comparison(quantity, sign, folded(over(minus(offset), lead)))


def _is_small(term: Term, setup: SetUp) -> bool:
    return all(
        each.op == "sym" and len(each.name) == 1 and each.name.islower() and not setup.law_of(each)
        for each in setup.variables_in(term)
    )


def _widened(bound: Bound, outwards: Fraction) -> Bound:
    if bound in (NO_LOWER, NO_UPPER) or not outwards:
        return bound
    return Bound(folded(plus(bound.at, num(outwards if bound.included else -outwards))), True)


def _own_curve(quantity: Quantity, setup: SetUp) -> Curve | None:
    (variable, _), *others = quantity
    own = None if others else setup.law_of(variable)
    is_open = not (own or others) and setup.details(Kind.UNKNOWN, variable) is None
    if is_open and variable in STANDARD_LETTERS and setup.reading.standard_z:
        return named_curve(_STANDARD)
    if not isinstance(own, Curve):
        return None
    return named_curve(stand_in_for(own.law)) if setup.reading.stand_in and own.law else own


def stand_in_for(written: Law) -> Law:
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


def _correction(quantity: Quantity, curve: Curve | None, event: Term, setup: SetUp) -> Fraction:
    """Half the gap between neighbouring values."""
    (first, _), *others = quantity
    table = setup.law_of(first.args[0] if first.op == "sum" else first)
    if isinstance(table, Finite) and not others:
        values = sorted({exact(row[0]) or Fraction(0) for row, _ in table.rows})
        return (values[1] - values[0]) / 2 if values[1:] else Fraction(0)
    if others or first.op == "sum" or (curve is not None and curve.discrete):
        return Fraction(1, 2)
    # Nothing says what values it takes, except the digits of the limits.
    limits = (part for part in subterms(event) if part.op == "num")
    return min(map(tolerance_of, limits), default=Fraction(1, 2))
