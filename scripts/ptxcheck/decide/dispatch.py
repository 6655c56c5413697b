"""The way in: `decide(goal)`.

To add a form of goal, define a frozen dataclass under `model/forms/` and, in any module of this
package, a function that decides it:

    @decider(Converges)
    def decide_convergence(goal: Converges) -> Outcome: ...

A decider may call `decide` on smaller goals, and may raise `Undecided` from any depth.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ptxcheck.decide.numeric.precision import WORKING_BITS, with_bits
from ptxcheck.decide.outcomes import attempt, every, some
from ptxcheck.model.discovery import modules_of
from ptxcheck.model.goal import Every, Goal, Outcome, Some

G = TypeVar("G", bound=Goal)
Decider = Callable[[G], Outcome]

_DECIDERS: dict[type[Goal], Decider[Any]] = {}


def decider(form: type[G]) -> Callable[[Decider[G]], Decider[G]]:
    def register(function: Decider[G]) -> Decider[G]:
        _DECIDERS[form] = function
        return function

    return register


def decide(goal: Goal) -> Outcome:
    modules_of("ptxcheck.decide")
    with with_bits(WORKING_BITS):
        return attempt(_DECIDERS[type(goal)], goal)


@decider(Every)
def _decide_every(goal: Every) -> Outcome:
    return every(map(decide, goal.goals))


@decider(Some)
def _decide_some(goal: Some) -> Outcome:
    return some(map(decide, goal.goals))
