"""The two calls that workers make, and the preparation for each.

Only workers pay for importing the rules and the deciders.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ptxcheck.meaning.sections import Section
    from ptxcheck.model.claim import Claim
    from ptxcheck.model.goal import Goal, Outcome


def prepare_to_read() -> None:
    from ptxcheck.prose.cue import cue_index
    from ptxcheck.rules.registry import all_rules

    all_rules()
    cue_index()


def prepare_to_decide() -> None:
    from ptxcheck.model.discovery import modules_of

    modules_of("ptxcheck.decide")


def find_claims(section: Section) -> list[Claim]:
    from ptxcheck.rules.collect import claims_of

    return claims_of(section)


def decide_goal(goal: Goal) -> Outcome:
    from ptxcheck.decide.dispatch import decide

    return decide(goal)
