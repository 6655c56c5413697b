"""Deciding that two variables or events are independent, and that a goal is rightly denied."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from itertools import product

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import PROVED, every, refuted, undecided
from ptxcheck.decide.probability.setup import SetUp, setup_of
from ptxcheck.decide.probability.working.work_out import work_out
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.witness import show_value
from ptxcheck.model.chance import Kind, kind_of, prob
from ptxcheck.model.forms.probability import Denied, Independence
from ptxcheck.model.goal import Context, Outcome, Status, Witness
from ptxcheck.model.term import Term, all_of, mul, rel
from ptxcheck.model.text import show

# Probabilities that were rounded miss the product rule by up to this much.
_ROUNDING = Fraction(1, 1000)


@decider(Denied)
def _decide_denial(denial: Denied) -> Outcome:
    outcome = decide(denial.goal)
    if outcome.holds:
        return refuted(Witness(sentence=denial.witness))
    return PROVED if outcome.status is Status.REFUTED else outcome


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
    return every(_multiplies(*each, context) for each in events)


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
