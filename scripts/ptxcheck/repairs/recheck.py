"""What an edit does to the claims of a section. Only those that it changes are decided."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ptxcheck.judge import judge
from ptxcheck.judge.trial import Trial
from ptxcheck.judge.verdict import FAILURES
from ptxcheck.meaning.sections import Section
from ptxcheck.model.claim import Claim
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Edit
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.source import Span
from ptxcheck.repairs.excerpts import edited, lines_in
from ptxcheck.rules.collect import claims_of


@dataclass(frozen=True)
class Text:
    """A section or an excerpt, with its claims."""

    section: Section
    claims: Sequence[Claim]
    # Gives the outcomes of a claim's routes, up to the first that holds.
    tried: Callable[[Claim], Sequence[Outcome]]
    is_copy: bool = False

    def of(self, section: Section) -> Text:
        return Text(section, claims_of(section), self.tried, is_copy=True)

    def claim_of(self, finding: Finding) -> Claim | None:
        place = finding.rule, finding.span
        return next(
            (e for e in self.claims if (e.rule, e.span) == place and not self.holds(e)), None
        )

    def holds(self, claim: Claim) -> bool:
        return self._trial(claim).success is not None

    def fails(self, claim: Claim) -> bool:
        if claim.routes:
            return self._trial(claim).is_refuted_as_stated
        return judge(claim, ()).verdict in FAILURES

    def _trial(self, claim: Claim) -> Trial:
        """A decider's own search for a repair would be wasted on an edited claim."""
        if not self.is_copy:
            return Trial(claim, self.tried(claim))
        routes = (
            replace(each, goal=replace(each.goal, repair=False))
            if isinstance(each.goal, Equal)
            else each
            for each in claim.routes
        )
        return Trial(claim, self.tried(replace(claim, routes=tuple(routes))))


class Recheck:
    """A text, read again with one edit."""

    def __init__(self, before: Text, edit: Edit) -> None:
        self.edit, self.after = edit, before.of(edited(before.section, edit))
        old, new = set(map(_substance, before.claims)), set(map(_substance, self.after.claims))
        self.gone = [claim for claim in before.claims if _substance(claim) not in new]
        self.come = [claim for claim in self.after.claims if _substance(claim) not in old]

    def mends(self, claim: Claim) -> bool:
        """It holds by what the text states; or it was a fault, and no other takes its place."""
        if not any(each.rule == claim.rule and each.span == claim.span for each in self.gone):
            return False
        here = [each for each in self.come if each.span.overlaps(claim.span)]
        alike = [each for each in here if each.rule == claim.rule] or here
        stated = (replace(e, routes=tuple(r for r in e.routes if r.is_stated)) for e in alike)
        if claim.routes and not any(map(self.after.holds, stated)):
            return False
        faults = [each for each in self.come if not each.routes]
        return not any(map(self.after.fails, faults + (alike if claim.routes else [])))

    @cached_property
    def confirmed(self) -> list[Claim]:
        """The changed claims that now hold, and have a side on the edit's line."""
        line = lines_in([self.edit.span])
        near = (e for e in self.come if line & lines_in([e.span, e.against or e.span]))
        return list(filter(self.after.holds, near))

    @cached_property
    def broken(self) -> list[Span]:
        """Where a claim held and none does now, or one fails and none did."""
        holds, fails = self.after.holds, self.after.fails
        failed = [claim.span for claim in self.gone if fails(claim)]
        lost = (
            claim.span
            for claim in filter(holds, self.gone)
            if not any(e.span.overlaps(claim.span) and holds(e) for e in self.after.claims)
        )
        failing = (claim.span for claim in self.come if fails(claim))
        return [*lost, *(span for span in failing if not any(map(span.overlaps, failed)))]


def _substance(claim: Claim) -> object:
    return claim.rule, claim.span, claim.obstacle, tuple(route.goal for route in claim.routes)
