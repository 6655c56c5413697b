"""Arithmetic in a text where numbers may be reduced by a modulus that it does not repeat."""

from __future__ import annotations

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.equality.fits import is_whole
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import Number
from ptxcheck.decide.outcomes import undecided
from ptxcheck.decide.readings import likeliest
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.steps import AmongResidues
from ptxcheck.model.goal import Outcome, Status
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differences, exact_value, ops_in


@decider(AmongResidues)
def _decide_among_residues(goal: AmongResidues) -> Outcome:
    outcome = decide(goal.equality)
    if outcome.status is not Status.REFUTED or decimals_in(goal.equality.right):
        return outcome
    plain = likeliest(goal.equality)
    left, right = (lower(side, plain.context) for side in (plain.left, plain.right))
    if not all(is_closed(side) and "unit" not in ops_in(side) for side in (left, right)):
        return outcome
    # Either the result has been reduced, or some of the operands have.
    operands = [tuple(map(exact_value, pair)) for pair in differences(left, right)]
    values = None if _has_grown(left, right) else Meter(left, right).measure(NO_VARIABLES).pairs
    for pairs in (values, operands):
        if pairs and all(None not in pair and _may_be_congruent(*pair) for pair in pairs):
            return undecided("other-arithmetic")
    return outcome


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
