"""Goals about the two sides of an equation."""

from __future__ import annotations

from ptxcheck.decide.calculus.outcomes import reworded
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.equal import decide_equal
from ptxcheck.decide.outcomes import every, undecided
from ptxcheck.model.forms.calculus import Satisfies, SideBySide
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import ZERO, sub
from ptxcheck.model.trees import letters


@decider(Satisfies)
def _satisfaction(goal: Satisfies) -> Outcome:
    outcome = decide_equal(Equal(sub(goal.left, goal.right), ZERO, goal.context, identity=True))
    return reworded(
        outcome, lambda at: f"the two sides of the equation differ by {at.left.removeprefix('-')}"
    )


@decider(SideBySide)
def _side_by_side(goal: SideBySide) -> Outcome:
    pairs = zip(goal.before, goal.after, strict=True)
    outcomes = [decide_equal(Equal(old, new, goal.context)) for old, new in pairs]
    # Beside a side that is 0, the other may have been scaled.
    anchored = any(
        each.holds and letters(side) for each, side in zip(outcomes, goal.after, strict=True)
    )
    return every(outcomes) if anchored else undecided("different-letters")
