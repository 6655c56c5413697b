"""Integrals over the region that two graphs enclose."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import Environment, constant
from ptxcheck.decide.numeric.numbers import as_fraction
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.real_line import distinct
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.model.forms.calculus import BetweenCrossings
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term, add, num
from ptxcheck.model.trees import substitute

_MOST_CROSSINGS = 3


@decider(BetweenCrossings)
def _between_crossings(goal: BetweenCrossings) -> Outcome:
    return under_readings(goal, _compared)


def _compared(goal: BetweenCrossings) -> Outcome:
    finder = Finder(goal.variable, Environment())
    # Graphs may also meet where one of them begins, as √x and x do.
    edges = (num(as_fraction(each)) for each in finder.edges(goal.gap))
    gaps = ((edge, constant(substitute(goal.gap, {goal.variable: edge}))) for edge in edges)
    crossings = distinct([*finder.zeros(goal.gap), *(constant(at) for at, gap in gaps if gap == 0)])
    if not 2 <= len(crossings) <= _MOST_CROSSINGS:
        raise Undecided("unclear-region")
    ends = [num(as_fraction(each)) for each in crossings]
    total = add(*(Term("int", (goal.body, goal.variable, *pair)) for pair in pairwise(ends)))
    return decide(Equal(total, goal.value, approximate=goal.approximate))
