"""What each doubt does to a refuted claim, and what closes it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.judge.evidence import (
    CARRIED_ON,
    COPIED,
    FRESH,
    IN_USE,
    MISAPPLIED,
    MISPRINT,
    MOSTLY_TRUE,
    NEAR_MISS,
    NO_FREE_LETTER,
    OPERATIONS_HOLD,
    OTHERS_FIT,
    RECOVERY,
    RESUMED,
    STILL_IN_USE,
    UNDER_WAY,
    Evidence,
    Neighbours,
)
from ptxcheck.judge.trial import Attempt, Trial
from ptxcheck.model.claim import Origin, Verdict
from ptxcheck.model.doubt import Cause, Doubt
from ptxcheck.model.forms.steps import Congruent
from ptxcheck.model.goal import Status
from ptxcheck.model.levels import LEVELS, Level


class Effect(NamedTuple):
    # The most that can be said of a refuted claim while the doubt is open.
    verdict: Verdict
    # Any one of these closes it.
    closed_by: tuple[Evidence, ...] = ()


GIVEN, UNCHECKED, SUSPECT = Verdict.GIVEN, Verdict.UNCHECKED, Verdict.SUSPECT

EFFECTS = {
    Cause.NOT_ASSERTED: Effect(GIVEN),
    Cause.EQUATION: Effect(GIVEN, (NEAR_MISS, MISAPPLIED)),
    Cause.RECALLED: Effect(UNCHECKED, (NEAR_MISS, MISAPPLIED)),
    Cause.OTHER_SUBJECT: Effect(GIVEN),
    Cause.UNNAMED_TASK: Effect(GIVEN, (OTHERS_FIT,)),
    Cause.ON_SHOW: Effect(UNCHECKED),
    Cause.OTHER_ARITHMETIC: Effect(UNCHECKED),
    Cause.UNRELATED: Effect(UNCHECKED, (NEAR_MISS,)),
    Cause.TWO_FORMULAS: Effect(UNCHECKED, (NEAR_MISS,)),
    Cause.RESTATED: Effect(UNCHECKED),
    Cause.UNSTATED_PROPERTY: Effect(UNCHECKED, (NEAR_MISS,)),
    Cause.STATED_PROPERTY: Effect(UNCHECKED),
    Cause.PARTIAL_DOMAIN: Effect(UNCHECKED),
    Cause.UNITS: Effect(UNCHECKED),
    Cause.WHOLE_ANSWER: Effect(UNCHECKED),
    Cause.ROUNDED_VALUES: Effect(UNCHECKED),
    Cause.OTHER_CONVENTION: Effect(UNCHECKED),
    Cause.OPTION: Effect(UNCHECKED),
    Cause.LISTED: Effect(UNCHECKED, (MOSTLY_TRUE,)),
    Cause.QUESTIONED: Effect(UNCHECKED),
    Cause.NOT_A_NUMBER: Effect(UNCHECKED),
    Cause.UNREAD_PART: Effect(UNCHECKED, (NEAR_MISS, RECOVERY)),
    Cause.STALE_FACT: Effect(UNCHECKED, (IN_USE, RECOVERY, MISPRINT, FRESH, COPIED)),
    Cause.RIVAL_FACT: Effect(SUSPECT, (STILL_IN_USE, RECOVERY, MISPRINT)),
    Cause.HYPOTHESIS: Effect(SUSPECT, (NEAR_MISS, RECOVERY)),
    Cause.RELATED_LETTERS: Effect(UNCHECKED, (NO_FREE_LETTER, NEAR_MISS, RECOVERY, MISAPPLIED)),
    Cause.HABIT: Effect(SUSPECT, (OPERATIONS_HOLD, RECOVERY, MISPRINT)),
    Cause.TWIN: Effect(SUSPECT, (NEAR_MISS, RECOVERY, MISPRINT, MISAPPLIED)),
    Cause.LATER_TWIN: Effect(UNCHECKED, (NEAR_MISS, RECOVERY, MISPRINT, MISAPPLIED)),
    Cause.SYSTEM: Effect(GIVEN, (NEAR_MISS, UNDER_WAY)),
    Cause.NEW_EQUATION: Effect(GIVEN, (UNDER_WAY, CARRIED_ON)),
    Cause.ASIDE: Effect(GIVEN, (RESUMED,)),
    Cause.OTHER_ROW: Effect(UNCHECKED, (MISPRINT,)),
    Cause.RUN_ON: Effect(SUSPECT),
    Cause.MAY_BE_MEANT: Effect(SUSPECT),
    Cause.IDLE_HINT: Effect(SUSPECT),
    Cause.GENERAL_TERM: Effect(SUSPECT),
    Cause.OTHER_QUADRANT: Effect(UNCHECKED),
    Cause.ESTIMATE: Effect(UNCHECKED, (MISPRINT, COPIED)),
    Cause.ROUNDED: Effect(UNCHECKED),
    Cause.ROUNDED_OPERANDS: Effect(UNCHECKED),
    Cause.ROUNDED_TWICE: Effect(UNCHECKED),
    Cause.ROUNDED_UP: Effect(UNCHECKED),
    Cause.TRUNCATED: Effect(UNCHECKED),
    Cause.PADDED: Effect(UNCHECKED),
    Cause.OPTIMIZER_TOLERANCE: Effect(UNCHECKED),
    Cause.UNPROVEN_RULE: Effect(SUSPECT),
}
# With one of these, what can be neither proved nor refuted is taken as given.
OF_A_PREMISE = frozenset(
    [
        Cause.NOT_ASSERTED,
        Cause.EQUATION,
        Cause.SYSTEM,
        Cause.NEW_EQUATION,
        Cause.ASIDE,
    ]
)

# So many other failures of one shape make a habit.
_REPEATS = 2
# A route that is undecided for one of these reasons leaves room for the claim to be right.
_LEAVES_ROOM = (Cause.PARTIAL_DOMAIN, Cause.ROUNDED_VALUES, Cause.UNITS)
# Doubts about an earlier side of a chain say nothing of a later step's arithmetic.
_OF_ONE_SIDE = (Cause.ESTIMATE, Cause.UNITS)


def weigh(trial: Trial, neighbours: Neighbours) -> tuple[Doubt, ...]:
    """The doubts about a refuted claim, each closed if there is evidence for that."""
    repeated = (*_habit(trial, neighbours), *_twin(trial, neighbours))
    raised = dict.fromkeys([*_from_deciding(trial), *trial.doubts, *repeated])
    if LEVELS.get(trial.claim.rule) is Level.WARN:
        # Last, so that it is the finding's reason only if no other doubt is open.
        raised[Doubt(Cause.UNPROVEN_RULE)] = None
    return tuple(_closed(each, trial, neighbours) for each in raised)


def _closed(doubt: Doubt, trial: Trial, neighbours: Neighbours) -> Doubt:
    for evidence in EFFECTS[doubt.cause].closed_by:
        if place := evidence.find(doubt, trial, neighbours):
            return replace(doubt, closed_by=evidence.words, closed_at=place)
    return doubt


def _habit(trial: Trial, neighbours: Neighbours) -> Iterator[Doubt]:
    """Mistakes are rare, and conventions repeat. A slip that is copied counts once."""
    if trial.is_refuted_as_stated and trial.notation:
        alike = (
            each for each in neighbours.by_notation[trial.notation] if each.is_refuted_as_stated
        )
        others = {each.claim.latex: each for each in alike if each.claim.slip != trial.claim.slip}
        others.pop(trial.claim.latex, None)
        if len(others) >= _REPEATS:
            yield Doubt(Cause.HABIT, next(iter(others.values())).claim.span)


def _twin(trial: Trial, neighbours: Neighbours) -> Iterator[Doubt]:
    """Two like claims that fail side by side, in a way that no misprint explains, were misread."""
    if not (trial.is_refuted_as_stated and trial.shape):
        return
    alike, ours = neighbours.by_shape[trial.shape], trial.claim
    failed = (e.claim for e in alike if e.is_refuted_as_stated and neighbours.are_near(e, trial))
    twin = next((e for e in failed if e.slip != ours.slip and e.latex != ours.latex), None)
    if twin and not any(each.holds_as_stated for each in alike):
        yield Doubt(Cause.LATER_TWIN if twin.span < ours.span else Cause.TWIN, twin.span)


def _from_deciding(trial: Trial) -> Iterator[Doubt]:
    for attempt in trial.attempts:
        status, reason = attempt.outcome.status, attempt.outcome.reason
        leaves_room = status is Status.UNDECIDED and reason in _LEAVES_ROOM
        if attempt.outcome.holds:
            is_modular = isinstance(attempt.route.goal, Congruent)
            yield Doubt(Cause.OTHER_ARITHMETIC if is_modular else Cause.OTHER_CONVENTION)
        elif attempt.route.origin is Origin.CUSTOMARY:
            continue
        elif (leaves_room or status is Status.DOUBTFUL) and _bears_on(trial, attempt):
            yield Doubt(Cause(reason))


def _bears_on(trial: Trial, attempt: Attempt) -> bool:
    if attempt.outcome.reason == Cause.PARTIAL_DOMAIN:
        # A guess that holds only for some values is no excuse.
        return attempt.route.origin is Origin.STATED
    starts = [each.start for each in (trial.attempts[0], trial.failure) if each]
    return attempt.outcome.reason not in _OF_ONE_SIDE or attempt.start in starts
