"""The two calls that workers make. Only workers pay for importing the rules and the deciders."""

from __future__ import annotations

from ptxcheck.meaning.units import Unit
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Goal, Outcome


def find_claims(unit: Unit) -> list[Claim]:
    from ptxcheck.rules.collect import claims_of

    return claims_of(unit)


def decide_goal(goal: Goal) -> Outcome:
    from ptxcheck.decide.dispatch import decide

    return decide(goal)
