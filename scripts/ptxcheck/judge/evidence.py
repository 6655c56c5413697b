"""What can close a doubt. Each kind gives the place of its evidence, if there is any."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ptxcheck.judge.trial import Trial
from ptxcheck.model.source import Span
from ptxcheck.model.trees import differ_in_one_place


class Evidence(NamedTuple):
    words: str
    # Is given the trial in doubt, and all those of its section.
    find: Callable[[Trial, Sequence[Trial]], Span | None]


def _near_miss(trial: Trial, _: Sequence[Trial]) -> Span | None:
    repair = trial.failure.outcome.repair if trial.failure else None
    return trial.claim.span if repair and differ_in_one_place(repair.old, repair.new) else None


NEAR_MISS = Evidence("one numeral or sign would mend it", _near_miss)
SETTLED = Evidence("the set-up settles it", lambda trial, _: trial.claim.span)
