"""One claim with the outcomes of its routes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import Term


class Attempt(NamedTuple):
    route: Route
    outcome: Outcome

    @property
    def start(self) -> Term | None:
        """The side that a step is compared with."""
        return self.route.goal.left if isinstance(self.route.goal, Equal) else None


class Trial:
    def __init__(self, claim: Claim, outcomes: Sequence[Outcome]) -> None:
        self.claim = claim
        # A miscopied body leaves the value as it was, so an earlier side would pass it.
        counted = outcomes[:1] if outcomes and outcomes[0].reason == "miscopied" else outcomes
        self.attempts = list(map(Attempt, claim.routes, counted))

    @cached_property
    def stated(self) -> list[Attempt]:
        """The attempts that rest only on what the text states."""
        return [each for each in self.attempts if each.route.origin is Origin.STATED]

    @cached_property
    def success(self) -> Attempt | None:
        return next((each for each in self.attempts if each.outcome.holds), None)

    @cached_property
    def failure(self) -> Attempt | None:
        failed = (Status.REFUTED, Status.DOUBTFUL)
        return next((each for each in self.stated if each.outcome.status in failed), None)

    @property
    def is_refuted(self) -> bool:
        """Some route refutes it, whatever that route rests on."""
        return any(each.outcome.status is Status.REFUTED for each in self.attempts)
