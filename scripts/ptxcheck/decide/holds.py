"""Deciding `Holds`: a proposition is tried at points all over its domain."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.equal import decide_equal
from ptxcheck.decide.equality.units import without_units
from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, rounded_decimals_in
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter, Sample
from ptxcheck.decide.numeric.evaluate import Environment, Work, constant, evaluate
from ptxcheck.decide.numeric.logic import ORDERINGS, truth
from ptxcheck.decide.numeric.numbers import as_fraction, is_exact
from ptxcheck.decide.numeric.precision import WORKING_BITS, with_bits
from ptxcheck.decide.outcomes import PROVED, TESTED, attempt, doubtful, every, refuted, undecided
from ptxcheck.decide.points.domain import Domain, domain_of
from ptxcheck.decide.points.sampling import Sampler
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.symbolic.prove import keeps_its_sign
from ptxcheck.decide.terms import OPAQUE, is_closed, is_variable, unknowns
from ptxcheck.decide.tolerance import Fit, numeral_fit, tolerance_of
from ptxcheck.decide.witness import show_point, show_value, witness_of
from ptxcheck.model.goal import Context, Equal, Holds, Outcome, Witness
from ptxcheck.model.term import Term, sub
from ptxcheck.model.text import show
from ptxcheck.model.trees import ops_in, subterms

# Shares of a bounded range, and distances from a single bound, that come close to the ends.
_SHARES = [Fraction(n, 1000) for n in (1, 10, 30, *range(70, 950, 60), 970, 990, 999)]
_DISTANCES = [Fraction(n, 1000) for n in (1, 10, 30, 100, 300, 700, 1500, 3000, 7000, 20_000)]


@decider(Holds)
def decide_holds(goal: Holds) -> Outcome:
    return under_readings(goal, lambda each: _judge(each.proposition, each.context))


def _judge(proposition: Term, context: Context) -> Outcome:
    match proposition:
        case Term("and", parts):
            return every(attempt(lambda each: _judge(each, context), part) for part in parts)
        case Term("rel", (left, right), "=" | "≈"):
            return decide_equal(Equal(left, right, context, proposition.name == "≈", identity=True))
    lowered = lower(proposition, context)
    if "unit" in ops_in(lowered):
        if len({part for part in subterms(lowered) if part.op == "unit"}) > 1:
            return undecided("units")
        lowered = without_units(lowered)
    domain = domain_of([lowered], context)
    if (lowered.op, lowered.name) == ("rel", "≠"):
        return _differ(Survey(lowered.args[0], lowered.args[1], domain))
    return _everywhere(lowered, domain)


def _differ(survey: Survey) -> Outcome:
    """≠ means that the sides are not the same thing, though they may meet."""
    if survey.disagreement():
        return PROVED
    if survey.is_closed:
        return refuted(witness_of(survey.first(1)[0]))
    return undecided("non-scalar")


def _everywhere(proposition: Term, domain: Domain) -> Outcome:
    work, tried = Work(), 0
    failure: Undecided = Undefined()
    for sample in _samples(proposition, domain):
        try:
            if not _is_true(proposition, sample, work):
                return _counterexample(proposition, sample, domain, work)
            tried += 1
        except (Undefined, TooLarge) as stop:
            failure = stop
    if not tried:
        raise failure
    if is_closed(proposition):
        return TESTED if work.error else PROVED
    if not all(_is_true(proposition, end, work) for end in _ends(proposition, domain)):
        # Authors write "positive on [3, 5]" of something that is zero at 3.
        return undecided("partial-domain")
    if proposition.op != "rel" or proposition.name not in ORDERINGS:
        return TESTED
    is_strict = proposition.name in "<>"
    return PROVED if keeps_its_sign(sub(*proposition.args), domain, is_strict) else TESTED


def _ends(proposition: Term, domain: Domain) -> Iterator[Sample]:
    """The ends of a single variable's range, where they belong to it and are exact."""
    if len(domain.ranges) != 1 or any(map(rounded_decimals_in, domain.conditions)):
        return
    ((variable, allowed),) = domain.ranges.items()
    for end in (allowed.low, allowed.high):
        if end is not None and end.denominator < 10**6:
            yield from Sampler([proposition], domain).at({variable: end})


def _is_true(proposition: Term, sample: Sample, work: Work) -> bool:
    """The truth at a precision that loses none of the terms."""
    env = Environment(sample.point, work, sample.seed)
    work.spread = 0
    if truth(proposition, env) and sample.point:
        return True
    if work.spread > 20 * WORKING_BITS:
        raise TooLarge
    with with_bits(2 * WORKING_BITS + work.spread):
        return truth(proposition, env)


def _samples(proposition: Term, domain: Domain) -> Iterator[Sample]:
    if is_closed(proposition):
        return iter([NO_VARIABLES])
    sampler = Sampler([proposition], domain)
    samples = chain(sampler.simple(), _sweep(sampler), sampler.generic())
    ends = [each for condition in domain.conditions for each in rounded_decimals_in(condition)]
    return (sample for sample in samples if not any(_is_near(sample, end) for end in ends))


def _sweep(sampler: Sampler) -> Iterator[Sample]:
    """Points from one end of a single variable's range to the other."""
    if len(sampler.domain.ranges) != 1 or sampler.domain.integers:
        return
    ((variable, allowed),) = sampler.domain.ranges.items()
    low, high = allowed.low, allowed.high
    if low is not None and high is not None:
        values = [low + share * (high - low) for share in _SHARES]
    elif high is None:
        values = [(low or 0) + distance for distance in _DISTANCES]
    else:
        values = [high - distance for distance in _DISTANCES]
    for value in values:
        yield from sampler.at({variable: value})


def _is_near(sample: Sample, end: Term) -> bool:
    """Whether a point is so near a rounded end of its range that it may be past the true end."""
    values = (value for value in sample.point.values() if is_exact(value))
    return any(abs(abs(value) - Fraction(end.name)) <= tolerance_of(end) for value in values)


def _counterexample(proposition: Term, sample: Sample, domain: Domain, work: Work) -> Outcome:
    if domain.is_doubtful:
        return undecided("unused-assumption")
    if any(each.op in OPAQUE or not is_variable(each) for each in unknowns(proposition)):
        # It is false of a generic function or sequence, but the author has a particular one.
        return undecided("unknown-function")
    point = show_point(sample)
    if proposition.op != "rel" or proposition.name not in ORDERINGS:
        sentence = f"{f'at {point}, ' if point else ''}{show(proposition)} is false"
        return refuted(Witness(point, sentence=sentence))
    left, right = proposition.args
    if work.error and Meter(left, right).measure(sample).agrees:
        return undecided("unstable")
    env, decimals = Environment(sample.point, Work(), sample.seed), bool(decimals_in(proposition))
    values = [show_value(evaluate(side, env), decimals=decimals) for side in (left, right)]
    witness = Witness(point, *values)
    is_rounding = _is_rounding(left, right) or _is_rounding(right, left)
    return doubtful("rounded", witness) if is_rounding else refuted(witness)


def _is_rounding(source: Term, shown: Term) -> bool:
    """Whether a bound fails only by being the rounded value of what it bounds."""
    printed = as_numeral(shown)
    if not printed or not printed.is_decimal or as_numeral(source) or not is_closed(source):
        return False
    value = constant(source)
    is_rounded = value is not None and numeral_fit(value, printed) is Fit.ROUNDED
    return is_rounded and as_fraction(value) != constant(shown)
