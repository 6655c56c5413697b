"""The distribution of a weighted sum of variables, exactly or as roughly normal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ptxcheck.decide.folding import minus, plus, times
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.reading import Normal
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import Curve, Finite, folded, named_curve
from ptxcheck.decide.probability.working.moments import covariance, mean
from ptxcheck.decide.tolerance import tolerance_of
from ptxcheck.model.chance import CORRECTION, Kind, family_of
from ptxcheck.model.laws import Law, law
from ptxcheck.model.term import ONE, ZERO, Term, sym
from ptxcheck.model.trees import subterms

STANDARD_LETTERS = (sym("Z"), sym("z"))
# A binomial whose chance is no more than this may be taken as a Poisson.
_RARE = Fraction(1, 10)
_STANDARD = law("normal", ZERO, ONE)


def exact_curve(quantity: Sequence[tuple[Term, Term]], setup: SetUp) -> Curve | None:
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
        return normal_curve(quantity, setup)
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


def normal_curve(quantity: Sequence[tuple[Term, Term]], setup: SetUp) -> Curve:
    whole = plus(*(times(weight, term) for term, weight in quantity))
    return named_curve(law("normal", mean(whole, setup), covariance(whole, whole, setup)))


def has_stand_in(written: Law) -> bool:
    return written.distribution.name in ("binomial", "uniform")


def stand_in_for(written: Law) -> Law:
    name, arguments = written.distribution.name, written.arguments
    if name == "binomial" and (exact(arguments[1]) or 1) <= _RARE:
        return law("Poisson", written.mean)
    return law("discrete uniform", *arguments) if name == "uniform" else written


def may_pass_for_normal(curve: Curve | None) -> bool:
    """A count may, and so may a normal that stands for one. The standard normal is exact."""
    if curve is None or curve.discrete:
        return True
    return curve.law != _STANDARD and (
        curve.law is None or curve.law.distribution.additive is not None or curve.is_normal
    )


def correction_for(
    quantity: Sequence[tuple[Term, Term]], curve: Curve | None, event: Term, setup: SetUp
) -> Fraction:
    """Half the gap between neighbouring values."""
    is_due = curve is not None and curve.discrete and setup.details(Kind.CONVENTION, CORRECTION)
    # Limits such as 59.5 have had their correction.
    if setup.reading.normal is Normal.UNCORRECTED and (not is_due or decimals_in(event)):
        return Fraction(0)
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
