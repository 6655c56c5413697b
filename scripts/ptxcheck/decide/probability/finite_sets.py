"""Equalities between listed sets, and between their sizes."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import PROVED, refuted, undecided
from ptxcheck.decide.probability.setup import setup_of
from ptxcheck.decide.probability.working.outcomes import Members, members, sample_space
from ptxcheck.decide.probability.working.work_out import work_out
from ptxcheck.model.chance import OUTCOME, SAMPLE_SPACES
from ptxcheck.model.goal import Equal, Outcome, Status, Witness
from ptxcheck.model.term import fn
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, ops_in

_MOST_SHOWN = 4


def with_listed_sets(goal: Equal, proceed: Proceed) -> Outcome | None:
    has_sets = any("set" in ops_in(each.body) for each in goal.context.definitions)
    if not has_sets and not any(each.args[:1] == (OUTCOME,) for each in goal.context.assumptions):
        return None
    setup = setup_of(goal.context)
    sides = (goal.left, goal.right)
    resolved = [setup.resolved(side) for side in sides]
    left, right = (members(side, sample_space(setup)) for side in resolved)
    if left is not None and right is not None:
        if left == right:
            return PROVED
        if len({each.op for each in left | right}) > 1 and left.isdisjoint(right):
            # The outcomes are written in another way, as 46 for (4, 6).
            return undecided("unsupported-notation")
        # Small letters may stand for numbers, and two of them for the same one.
        used = (each for side in resolved for each in letters(side))
        has_unknowns = any(each.op == "sym" and each.name.islower() for each in used)
        has_numbers = any(each.op == "num" for each in left | right)
        return None if has_unknowns and has_numbers else _differ(left, right)
    counted = work_out(sides, goal.context).terms
    if counted == sides:
        return None
    outcome = proceed(replace(goal, left=counted[0], right=counted[1]))
    # Each new experiment has its own Ω, and few texts list it again.
    is_new_space = fn("abs", SAMPLE_SPACES[0]) in sides and outcome.status is Status.REFUTED
    return undecided("guessed-context") if is_new_space else outcome


def _differ(left: Members, right: Members) -> Outcome:
    def listed(found: Members) -> str:
        return ", ".join(map(show, sorted(found)[:_MOST_SHOWN]))

    faults = [
        f"{listed(found)} {what}"
        for found, what in (
            (left - right, "should be listed"),
            (right - left, "should not be listed"),
        )
        if found
    ]
    return refuted(Witness(sentence=", and ".join(faults)))
