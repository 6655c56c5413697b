"""What each doubt does to a refuted claim, and what closes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.judge.evidence import NEAR_MISS, SETTLED, Evidence
from ptxcheck.judge.trial import Attempt, Trial
from ptxcheck.model.claim import Origin, Verdict
from ptxcheck.model.doubt import Cause, Doubt
from ptxcheck.model.goal import Status


class Effect(NamedTuple):
    # The most that can be said of a refuted claim while the doubt is open.
    verdict: Verdict
    # Any one of these closes it.
    closed_by: tuple[Evidence, ...] = ()


GIVEN, UNCHECKED, SUSPECT = Verdict.GIVEN, Verdict.UNCHECKED, Verdict.SUSPECT

EFFECTS = {
    Cause.NOT_ASSERTED: Effect(GIVEN),
    Cause.PREMISE: Effect(GIVEN, (SETTLED,)),
    Cause.EQUATION: Effect(GIVEN, (NEAR_MISS,)),
    Cause.OTHER_SUBJECT: Effect(GIVEN),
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
    Cause.MAY_BE_MEANT: Effect(SUSPECT),
    Cause.IDLE_HINT: Effect(SUSPECT),
    Cause.MISSING_ROOT: Effect(SUSPECT),
    Cause.LOCAL_EXTREMUM: Effect(SUSPECT),
    Cause.GENERAL_TERM: Effect(SUSPECT),
    Cause.OTHER_QUADRANT: Effect(SUSPECT),
    Cause.ESTIMATE: Effect(SUSPECT),
    Cause.ROUNDED: Effect(SUSPECT),
    Cause.ROUNDED_OPERANDS: Effect(SUSPECT),
    Cause.ROUNDED_TWICE: Effect(SUSPECT),
    Cause.TRUNCATED: Effect(SUSPECT),
    Cause.PADDED: Effect(SUSPECT),
    Cause.OPTIMIZER_TOLERANCE: Effect(SUSPECT),
}
# With one of these, what can be neither proved nor refuted is taken as given.
OF_A_PREMISE = frozenset([Cause.NOT_ASSERTED, Cause.PREMISE, Cause.EQUATION])

# A route that is undecided for one of these reasons leaves room for the claim to be right.
_LEAVES_ROOM = (Cause.PARTIAL_DOMAIN, Cause.ROUNDED_VALUES, Cause.UNITS)
# Doubts about an earlier side of a chain say nothing of a later step's arithmetic.
_OF_ONE_SIDE = (Cause.ESTIMATE, Cause.UNITS)


def weigh(trial: Trial, section: Sequence[Trial]) -> tuple[Doubt, ...]:
    """The doubts about a refuted claim, each closed if there is evidence for that."""
    raised = dict.fromkeys([*_from_deciding(trial), *trial.claim.doubts])
    return tuple(_closed(each, trial, section) for each in raised)


def _closed(doubt: Doubt, trial: Trial, section: Sequence[Trial]) -> Doubt:
    for evidence in EFFECTS[doubt.cause].closed_by:
        if place := evidence.find(trial, section):
            return replace(doubt, closed_by=evidence.words, closed_at=place)
    return doubt


def _from_deciding(trial: Trial) -> Iterator[Doubt]:
    for attempt in trial.attempts:
        status, reason = attempt.outcome.status, attempt.outcome.reason
        leaves_room = status is Status.UNDECIDED and reason in _LEAVES_ROOM
        if (leaves_room or status is Status.DOUBTFUL) and _bears_on(trial, attempt):
            yield Doubt(Cause(reason))


def _bears_on(trial: Trial, attempt: Attempt) -> bool:
    if attempt.outcome.reason == Cause.PARTIAL_DOMAIN:
        # A guess that holds only for some values is no excuse.
        return attempt.route.origin is Origin.STATED
    starts = [each.start for each in (trial.attempts[0], trial.failure) if each]
    return attempt.outcome.reason not in _OF_ONE_SIDE or attempt.start in starts
