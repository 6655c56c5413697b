"""A formula for the nth derivative is tried at the first few values of n."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import TESTED, undecided
from ptxcheck.decide.terms import variables
from ptxcheck.model.goal import Definition, Equal, Outcome, Status
from ptxcheck.model.term import num
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, ops_in, substitute, subterms

# The first derivative is often an exception to the formula.
_ORDERS = (2, 3, 4, 5)


def nth_derivative(goal: Equal, proceed: Proceed) -> Outcome | None:
    """One that holds at some orders may be meant for those, as for even n."""
    sides = [side for side in (goal.left, goal.right) if ops_in(side) & {"diff", "prime"}]
    parts = (part for side in sides for part in subterms(side))
    counters = variables(part.args[-1] for part in parts if part.op in ("diff", "prime"))
    counters = [each for each in counters if any(each in letters(side) for side in sides)]
    if len(counters) != 1:
        return None
    (counter,) = counters
    others = tuple(each for each in goal.context.definitions if each.head != counter)
    outcomes = []
    for order in map(num, _ORDERS):
        left, right = (substitute(side, {counter: order}) for side in (goal.left, goal.right))
        context = replace(goal.context, definitions=(Definition(counter, order), *others))
        outcomes.append(proceed(replace(goal, left=left, right=right, context=context)))
        if outcomes[-1].status is Status.UNDECIDED:
            return outcomes[-1]
    if all(outcome.holds for outcome in outcomes):
        return TESTED
    witness = outcomes[0].witness
    if witness is None or any(outcome.status is not Status.REFUTED for outcome in outcomes):
        return undecided("partial-domain")
    point = ", ".join(filter(None, [f"{show(counter)} = {_ORDERS[0]}", witness.point]))
    return replace(outcomes[0], witness=replace(witness, point=point))
