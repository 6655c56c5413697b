"""Deciding `SameInterval`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.inference.agreement import decide_agreement, value_of
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.outcomes import every, some, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.model.forms.inference import Agrees, SameInterval
from ptxcheck.model.goal import Context, Outcome, Status
from ptxcheck.model.term import Term

# Shares of the true width: how far a place may move, and the width change, and still be alike.
_NEAR, _ALIKE = Fraction(1, 10), Fraction(1, 3)


@decider(SameInterval)
def decide_interval(goal: SameInterval) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: SameInterval) -> Outcome:
    outcome = some(_both_ends(each, goal.shown) for each in goal.intervals)
    is_unlike = outcome.status is Status.REFUTED and not any(
        _resembles(each, goal.shown) for each in goal.intervals
    )
    return undecided("guessed-context") if is_unlike else outcome


def _both_ends(interval: Sequence[Term], shown: Sequence[Term]) -> Outcome:
    pairs = zip(interval, shown, strict=True)
    return every(decide_agreement(Agrees((end,), printed)) for end, printed in pairs)


def _resembles(interval: Sequence[Term], shown: Sequence[Term]) -> bool:
    low, high = map(value_of, interval)
    its_low, its_high = (value_of(lower(each, Context())) for each in shown)
    below, above, width = its_low - low, its_high - high, high - low
    nearest = min(abs(below), abs(above), abs(below + above) / 2)
    return nearest <= _NEAR * width or abs(above - below) <= _ALIKE * width
