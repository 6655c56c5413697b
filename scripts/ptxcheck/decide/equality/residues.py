"""Deciding `Congruent`: arithmetic by a modulus that the text does not repeat."""

from __future__ import annotations

from math import gcd

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import Number, is_exact, is_whole
from ptxcheck.decide.outcomes import PROVED, undecided
from ptxcheck.decide.readings import likeliest
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.steps import Congruent
from ptxcheck.model.goal import Outcome
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differences, exact_value, ops_in


@decider(Congruent)
def _decide_congruent(goal: Congruent) -> Outcome:
    plain = likeliest(goal.equality)
    left, right = (lower(side, plain.context) for side in (plain.left, plain.right))
    if not all(is_closed(side) and "unit" not in ops_in(side) for side in (left, right)):
        return undecided("different-letters")
    values = Meter(left, right).measure(NO_VARIABLES).pairs or ()
    if goal.modulus is not None:
        holds = bool(values) and all(_are_congruent(*pair, goal.modulus) for pair in values)
        # No reduction leaves a number that is both larger than it was and past the modulus.
        holds = holds and all(abs(new) <= max(abs(old), goal.modulus) for old, new in values)
    else:
        # Either the result has been reduced, or some of the operands have.
        operands = [tuple(map(exact_value, pair)) for pair in differences(left, right)]
        holds = any(
            pairs and all(None not in pair and _may_be_congruent(*pair) for pair in pairs)
            for pairs in (() if _has_grown(left, right) else values, operands)
        )
    return PROVED if holds else undecided("other-arithmetic")


def _are_congruent(first: Number, second: Number, modulus: int) -> bool:
    if not (is_exact(first) and is_exact(second)):
        return False
    gap = first - second
    return bool(gap.numerator % modulus == 0 and gcd(gap.denominator, modulus) == 1)


def _has_grown(left: Term, right: Term) -> bool:
    """No reduction makes the result of a calculation larger, once it is a natural number."""
    before, after = constant(left), constant(right)
    if before is None or after is None or exact_value(left) is not None:
        return False
    return is_whole(before) and is_whole(after) and bool(0 < before < after)


def _may_be_congruent(first: Number, second: Number) -> bool:
    """One is a remainder of the other, or the residue of an inverse or a root."""
    if is_whole(first) and is_whole(second):
        return bool(first == second or abs(first - second) > min(abs(first), abs(second)))
    return first == second or is_whole(first) or is_whole(second)
