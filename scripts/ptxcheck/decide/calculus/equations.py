"""Goals about the two sides of an equation."""

from __future__ import annotations

from ptxcheck.decide.calculus.outcomes import reworded
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.equal import decide_equal
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import ZERO, sub


@decider(Satisfies)
def _satisfaction(goal: Satisfies) -> Outcome:
    outcome = decide_equal(Equal(sub(goal.left, goal.right), ZERO, goal.context, identity=True))
    return reworded(
        outcome, lambda at: f"the two sides of the equation differ by {at.left.removeprefix('-')}"
    )
