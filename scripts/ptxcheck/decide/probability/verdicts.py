"""Deciding what the prose says of variables: independent, unbiased, about normal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import PROVED, every, refuted, some, undecided
from ptxcheck.decide.probability.reading import Reading, convention_picks
from ptxcheck.decide.probability.setup import SetUp, setup_of
from ptxcheck.decide.probability.validity import saying
from ptxcheck.decide.probability.working.work_out import work_out
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.witness import show_value
from ptxcheck.model.chance import Kind, expect, kind_of, prob, variance
from ptxcheck.model.forms.probability import HasMoments, Independence, Unbiased
from ptxcheck.model.goal import Context, Equal, Outcome, Status, Witness
from ptxcheck.model.laws import Law
from ptxcheck.model.term import CHANCE_OPS, Term, all_of, mul, rel
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters

# Probabilities that were rounded miss the product rule by up to this much.
_ROUNDING = Fraction(1, 1000)


def _as_said(outcome: Outcome, denied: bool, why_not: str) -> Outcome:
    """The outcome for a statement or for its denial."""
    if denied and outcome.holds:
        return refuted(Witness(sentence=why_not))
    return PROVED if denied and outcome.status is Status.REFUTED else outcome


@decider(Independence)
def _decide_independence(goal: Independence) -> Outcome:
    return under_readings(goal, _independence)


def _independence(goal: Independence) -> Outcome:
    pair = {goal.first, goal.second}
    others = tuple(
        fact
        for fact in goal.context.assumptions
        if fact.name != "~"
        or not (kind_of(fact.args[1]) is Kind.INDEPENDENT and pair <= set(fact.args[0].args))
    )
    context = replace(goal.context, assumptions=others)
    setup = setup_of(context)
    events = product(_events(goal.first, setup), _events(goal.second, setup))
    outcome = every(_multiplies(*each, context) for each in events)
    return _as_said(outcome, goal.denied, "every joint probability is the product of the two")


def _events(subject: Term, setup: SetUp) -> list[Term]:
    """An event, or each value of a variable."""
    formula = setup.resolved(subject)
    table = setup.finite([formula]) if formula.op in ("sym", "index") else None
    if table is None:
        return [subject]
    return [
        rel(subject, "=", value) for value in dict.fromkeys(at[formula] for at, _ in table.points())
    ]


def _multiplies(first: Term, second: Term, context: Context) -> Outcome:
    sides = (prob(all_of(first, second)), mul(prob(first), prob(second)))
    worked = work_out(sides, context)
    joint, separate = map(exact, worked.terms)
    if joint is None or separate is None or worked.clashes:
        return undecided("unknown-distribution")
    if joint == separate:
        return PROVED
    if abs(joint - separate) < _ROUNDING:
        return undecided("rounded-values")
    values = (show_value(each, decimals=True) for each in (joint, separate))
    sentence = " but ".join(
        f"{show(side)} is {value}" for side, value in zip(sides, values, strict=True)
    )
    return refuted(Witness(sentence=sentence))


@decider(Unbiased)
def _decide_unbiased(goal: Unbiased) -> Outcome:
    return under_readings(goal, _unbiased)


def _unbiased(goal: Unbiased) -> Outcome:
    mean = expect(goal.estimator)
    (worked,) = work_out([mean], goal.context).terms
    if has_op(worked, *CHANCE_OPS):
        return undecided("unknown-distribution")
    # A letter that the model does not mention may have a value that was only said in words.
    in_model = frozenset[Term]().union(*map(letters, goal.context.assumptions))
    is_whole = letters(worked) | letters(goal.target) <= in_model
    outcome = decide(Equal(mean, goal.target, goal.context, identity=is_whole, repair=False))
    if outcome.witness is not None:
        at, left, right = outcome.witness.point, outcome.witness.left, outcome.witness.right
        sentence = f"{show(mean)} is {left} and {show(goal.target)} is {right}"
        witness = Witness(sentence=f"at {at}, {sentence}" if at else sentence)
        outcome = replace(outcome, witness=witness)
    return _as_said(outcome, goal.denied, f"{show(mean)} is {show(goal.target)}")


@decider(HasMoments)
def _decide_moments(goal: HasMoments) -> Outcome:
    return under_readings(goal, _moments)


def _moments(goal: HasMoments) -> Outcome:
    stated = replace(goal.context, assumptions=(rel(goal.variable, "~", goal.law),))
    curves = (setup_of(stated, Reading(pick)).named(goal.law) for pick in convention_picks(stated))
    return some(every(_agreements(goal, curve.law)) for curve in curves if curve and curve.law)


def _agreements(goal: HasMoments, law: Law) -> Iterator[Outcome]:
    mean = Equal(expect(goal.variable), law.mean, goal.context)
    yield saying(mean, "the mean is {left}, and this gives {right}")
    # A Poisson law that stands in for a binomial one shares only its mean.
    if law.distribution.name != "Poisson":
        spread = Equal(variance(goal.variable), law.variance, goal.context)
        yield saying(spread, "the variance is {left}, and this gives {right}")
