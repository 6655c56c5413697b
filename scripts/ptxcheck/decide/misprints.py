"""Deciding `NoMisprint`."""

from __future__ import annotations

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.outcomes import refuted, undecided
from ptxcheck.model.forms.tasks import NoMisprint
from ptxcheck.model.goal import Outcome, Witness


@decider(NoMisprint)
def _decide_misprint(goal: NoMisprint) -> Outcome:
    if decide(goal.mended).holds and not decide(goal.written).holds:
        return refuted(Witness(sentence=goal.sentence))
    return undecided("different-letters")
