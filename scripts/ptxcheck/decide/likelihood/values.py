"""Deciding `LikelihoodAt`: a value or a derivative, where the text gives no formula to use."""

from __future__ import annotations

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.likelihood.factors import logarithm_of, lowered, parted, product_of
from ptxcheck.decide.likelihood.formula import inside, usual_constants
from ptxcheck.decide.likelihood.general import instances, on_the_data, require_the_data
from ptxcheck.decide.outcomes import TESTED, every, some
from ptxcheck.decide.readings import under_readings
from ptxcheck.model.forms.likelihood import Likelihood, LikelihoodAt
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.trees import substitute


@decider(LikelihoodAt)
def decide_value(goal: LikelihoodAt) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: LikelihoodAt) -> Outcome:
    require_the_data(goal.shown, goal.likelihood)
    outcome = every(_on_data(goal, each) for each in instances(lowered(goal.likelihood)))
    return TESTED if outcome.holds and goal.likelihood.size else outcome


def _on_data(goal: LikelihoodAt, likelihood: Likelihood) -> Outcome:
    names = likelihood.letters
    varying, fixed = parted(likelihood)
    shown = on_the_data(goal.shown, likelihood)
    goals = []
    for constant in usual_constants(fixed, likelihood):
        function = (logarithm_of if goal.logarithmic else product_of)([*constant, *varying])
        for name in goal.along:
            function = derivative(function, name)
        value = substitute(function, dict(zip(names, goal.point, strict=True)))
        goals.append(Equal(value, shown, inside(likelihood), goal.approximate, repair=False))
    return some(map(decide, goals))
