"""Arithmetic in a text where numbers may be reduced by a modulus that it does not repeat."""

from __future__ import annotations

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.equality.fits import is_whole
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.numeric.numbers import Number, is_exact
from ptxcheck.decide.outcomes import undecided
from ptxcheck.decide.readings import likeliest
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.steps import AmongResidues
from ptxcheck.model.goal import Outcome, Status


@decider(AmongResidues)
def _decide_among_residues(goal: AmongResidues) -> Outcome:
    outcome = decide(goal.equality)
    if outcome.status is not Status.REFUTED or decimals_in(goal.equality.right):
        return outcome
    plain = likeliest(goal.equality)
    left, right = (lower(side, plain.context) for side in (plain.left, plain.right))
    pairs = is_closed(left) and is_closed(right) and Meter(left, right).measure(NO_VARIABLES).pairs
    if pairs and all(_may_be_congruent(*pair) for pair in pairs):
        return undecided("other-arithmetic")
    return outcome


def _may_be_congruent(first: Number, second: Number) -> bool:
    """One is the other's remainder on division by something, or a fraction's residue."""
    if not (is_exact(first) and is_exact(second)):
        return False
    if is_whole(first) and is_whole(second):
        return bool(first == second or abs(first - second) > min(abs(first), abs(second)))
    return first == second or is_whole(first) or is_whole(second)
