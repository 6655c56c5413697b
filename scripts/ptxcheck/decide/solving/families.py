"""Deciding `SameFamily`: through each point, the curves of both families have one direction."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.plus_minus import linked_values
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.numbers import Number
from ptxcheck.decide.outcomes import TESTED, refuted, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.conditions import value_at
from ptxcheck.decide.solving.parameters import require_formulas
from ptxcheck.decide.solving.real_line import is_same
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.decide.terms import variables
from ptxcheck.decide.witness import show_point, show_value
from ptxcheck.model.forms.solving import SameFamily
from ptxcheck.model.goal import Context, Outcome, Witness
from ptxcheck.model.term import Term, div, neg, sub

# No two of these are in a simple ratio, so that slopes do not agree by chance.
_ACROSS = tuple(map(Fraction, ("0.7", "1.9")))
_UP = tuple(map(Fraction, ("2.3", "0.37", "131")))
_POINTS = 3


@decider(SameFamily)
def decide_same_family(goal: SameFamily) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: SameFamily) -> Outcome:
    compared = list(islice(_compared(goal), _POINTS))
    agreements = [any(is_same(a, b) for a in old for b in new) for _, old, new in compared]
    if compared and all(agreements):
        return TESTED
    if not compared or any(agreements):
        return undecided("partial-domain")
    env, old, new = compared[0]
    point = show_point(Sample(dict(env.point), env.seed))
    before, after = (show_value(each[0], decimals=True) for each in (old, new))
    return refuted(Witness(sentence=f"at {point}, the slope was {before} and is now {after}"))


def _compared(goal: SameFamily) -> Iterator[tuple[Environment, list[Number], list[Number]]]:
    for point in product(_ACROSS, _UP):
        env = Environment(dict(zip(goal.coordinates, point, strict=True)))
        old, new = (list(_slopes(each, goal, env)) for each in (goal.premise, goal.conclusion))
        if old and new:
            yield env, old, new


def _slopes(equation: Term, goal: SameFamily, env: Environment) -> Iterator[Number]:
    """Of each of the family's curves through the point."""
    for gap in linked_values(lower(sub(*equation.args), Context())):
        require_formulas(gap)
        constants = [each for each in variables([gap]) if each not in goal.coordinates]
        if len(constants) != 1:
            raise Undecided("different-letters")
        slope = neg(div(*(derivative(gap, each) for each in goal.coordinates)))
        for value in Finder(constants[0], env).zeros(gap):
            residue, found = (value_at(each, constants[0], value, env) for each in (gap, slope))
            if residue is not None and not residue and found is not None:
                yield found
