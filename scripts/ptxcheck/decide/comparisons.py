"""Hooks that take over or transform an `Equal` before its sides are plainly evaluated.

A hook returns None if the goal is not its business. Otherwise it returns the outcome, usually by
passing changed goals to `proceed`, which runs the remaining hooks and the plain comparison:

    def up_to_a_constant(goal: Equal, proceed: Proceed) -> Outcome | None:
        ...
        return proceed(replace(goal, left=derivative(goal.left), right=derivative(goal.right)))

`hooks` lists them in order. No hook sees a `choice`: it is called once for each reading.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ptxcheck.decide.outcomes import attempt
from ptxcheck.model.goal import Equal, Outcome

Proceed = Callable[[Equal], Outcome]
Comparison = Callable[[Equal, Proceed], Outcome | None]


def through_hooks(hooks: Sequence[Comparison], finish: Proceed, goal: Equal) -> Outcome:
    """The outcome from the first hook that takes the goal, or from `finish` if none does."""
    for following, hook in enumerate(hooks, 1):
        rest = partial(through_hooks, hooks[following:], finish)
        if outcome := hook(goal, partial(attempt, rest)):
            return outcome
    return finish(goal)
