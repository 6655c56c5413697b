"""Making outcomes, and combining those of several goals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from ptxcheck.decide.errors import Undecided
from ptxcheck.model.goal import Outcome, Status, Witness

T = TypeVar("T")

PROVED = Outcome(Status.PROVED)
TESTED = Outcome(Status.TESTED)

_WORST_FIRST = (Status.REFUTED, Status.DOUBTFUL, Status.UNDECIDED, Status.TESTED, Status.PROVED)


def undecided(reason: str) -> Outcome:
    return Outcome(Status.UNDECIDED, reason)


def refuted(witness: Witness) -> Outcome:
    return Outcome(Status.REFUTED, witness=witness)


def doubtful(reason: str, witness: Witness | None = None) -> Outcome:
    return Outcome(Status.DOUBTFUL, reason, witness)


def attempt(judge: Callable[[T], Outcome], question: T) -> Outcome:
    """`judge(question)`, with `Undecided` turned into an outcome."""
    try:
        return judge(question)
    except Undecided as stop:
        return undecided(stop.reason)


def every(outcomes: Iterable[Outcome]) -> Outcome:
    """The first of the worst outcomes. Nothing after a refutation is asked for."""
    seen = []
    for outcome in outcomes:
        if outcome.status is Status.REFUTED:
            return outcome
        seen.append(outcome)
    return min(seen, key=_rank, default=PROVED)


def some(outcomes: Iterable[Outcome]) -> Outcome:
    """The first outcome that holds, or else the first of the mildest."""
    seen = []
    for outcome in outcomes:
        if outcome.holds:
            return outcome
        seen.append(outcome)
    return max(seen, key=_rank, default=undecided("unsupported"))


def _rank(outcome: Outcome) -> int:
    return _WORST_FIRST.index(outcome.status)
