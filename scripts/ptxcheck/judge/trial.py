"""One claim with the outcomes of its routes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.doubt import Cause, Doubt
from ptxcheck.model.forms.solving import Follows
from ptxcheck.model.goal import Equal, Outcome, Status
from ptxcheck.model.term import CHANCE_OPS, PI, Term
from ptxcheck.model.trees import subterms

_PLAIN = frozenset([*"num sym index call choice add neg mul div pow".split(), *CHANCE_OPS])


class Attempt(NamedTuple):
    route: Route
    outcome: Outcome

    @property
    def start(self) -> Term | None:
        """The side that a step is compared with."""
        return self.route.goal.left if isinstance(self.route.goal, Equal) else None

    @property
    def end(self) -> Term | None:
        return self.route.goal.right if isinstance(self.route.goal, Equal) else None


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
        """A convention that the text does not state passes nothing."""
        passed = (
            each for each in self.attempts if each.outcome.holds and not each.route.is_partial
        )
        return next((each for each in passed if each.route.origin is not Origin.CUSTOMARY), None)

    @cached_property
    def failure(self) -> Attempt | None:
        failed = (Status.REFUTED, Status.DOUBTFUL)
        return next((each for each in self.stated if each.outcome.status in failed), None)

    @property
    def is_refuted(self) -> bool:
        """Some route refutes it, whatever that route rests on."""
        return any(each.outcome.status is Status.REFUTED for each in self.attempts)

    @cached_property
    def holds_as_stated(self) -> bool:
        return self.success is not None and self.success.route.is_stated

    @cached_property
    def is_refuted_as_stated(self) -> bool:
        """The author asserts it, and it is false with no help from rounding."""
        is_refuted = self.failure is not None and self.failure.outcome.status is Status.REFUTED
        return is_refuted and not self.success and not self.claim.has(Cause.NOT_ASSERTED)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """Those of the claim, and of the route that decided it."""
        deciding = self.success or self.failure
        return (*self.claim.doubts, *(deciding.route.doubts if deciding else ()))

    @cached_property
    def notation(self) -> frozenset[tuple[str, str]]:
        """The operations of an equality that may be misread, such as `log` or `[a; b]`."""
        goal = self.stated[0].route.goal if self.stated else None
        if not isinstance(goal, Equal):
            return frozenset()
        parts = (*subterms(goal.left), *subterms(goal.right))
        return frozenset(_operation(part) for part in parts if _may_be_misread(part))

    @cached_property
    def shape(self) -> Hashable:
        """The rule and the two sides or lines, whatever their letters, numerals and signs."""
        match self.stated[0].route.goal if self.stated else None:
            case Equal(first, second) | Follows(first, second):
                return self.claim.rule, _outline(first), _outline(second)
        return None


def _outline(term: Term) -> Hashable:
    return _outline(term.args[0]) if term.op == "neg" else (term.op, *map(_outline, term.args))


def _may_be_misread(part: Term) -> bool:
    return part == PI or (part.op not in _PLAIN and part.name != "sqrt")


def _operation(term: Term) -> tuple[str, str]:
    return term.op, term.name if term.op == "fn" or term == PI else ""
