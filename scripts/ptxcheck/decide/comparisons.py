"""Hooks that take over or transform an `Equal` before its sides are plainly evaluated.

A hook returns None if the goal is not its business. Otherwise it returns the outcome, usually by
passing changed goals to `proceed`, which runs the remaining hooks and the plain comparison:

    @comparison(Stage.EXPANDED)
    def up_to_a_constant(goal: Equal, proceed: Proceed) -> Outcome | None:
        ...
        return proceed(replace(goal, left=derivative(goal.left), right=derivative(goal.right)))

No hook sees a `choice`: it is called once for each reading.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable
from enum import IntEnum
from functools import partial

from ptxcheck.decide.outcomes import attempt
from ptxcheck.model.goal import Equal, Outcome

Proceed = Callable[[Equal], Outcome]
Comparison = Callable[[Equal, Proceed], Outcome | None]


class Stage(IntEnum):
    # The sides are as the author wrote them. What is passed on will be expanded and lowered.
    WRITTEN = 0
    # Definitions are expanded and the passes have run. What is passed on is evaluated as it is.
    EXPANDED = 1


_HOOKS: dict[Stage, list[tuple[int, Comparison]]] = {stage: [] for stage in Stage}


def comparison(stage: Stage, order: int = 50) -> Callable[[Comparison], Comparison]:
    """Register a hook. Within a stage, the lowest `order` is asked first."""

    def register(function: Comparison) -> Comparison:
        insort(_HOOKS[stage], (order, function), key=lambda hook: (hook[0], hook[1].__module__))
        return function

    return register


def through_hooks(stage: Stage, finish: Proceed, goal: Equal, start: int = 0) -> Outcome:
    """The outcome from the first hook that takes the goal, or from `finish` if none does."""
    for following, (_, hook) in enumerate(_HOOKS[stage][start:], start + 1):
        rest = partial(through_hooks, stage, finish, start=following)
        if outcome := hook(goal, partial(attempt, rest)):
            return outcome
    return finish(goal)
