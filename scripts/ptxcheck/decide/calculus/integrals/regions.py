"""Integrals over the region that two graphs enclose."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.numbers import as_fraction
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.real_line import distinct
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.model.forms.calculus import BetweenCrossings
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term, add, num

_MOST_CROSSINGS = 3


@decider(BetweenCrossings)
def _between_crossings(goal: BetweenCrossings) -> Outcome:
    return under_readings(goal, _compared)


def _compared(goal: BetweenCrossings) -> Outcome:
    crossings = distinct(Finder(goal.variable, Environment()).zeros(goal.gap))
    if not 2 <= len(crossings) <= _MOST_CROSSINGS:
        raise Undecided("unclear-region")
    ends = [num(as_fraction(each)) for each in crossings]
    total = add(*(Term("int", (goal.body, goal.variable, *pair)) for pair in pairwise(ends)))
    return decide(Equal(total, goal.value, approximate=goal.approximate))
