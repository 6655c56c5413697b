"""From sections to findings: read each section, try each claim's routes in turn, and settle."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ptxcheck.judge import settle
from ptxcheck.meaning.sections import Section
from ptxcheck.model import limits
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.finding import UNFINISHED_REASONS, Finding
from ptxcheck.model.goal import Outcome, Status, Witness
from ptxcheck.model.source import Span
from ptxcheck.pipeline import stages
from ptxcheck.pipeline.cache import Shelf
from ptxcheck.pipeline.codec import fingerprint
from ptxcheck.pipeline.messages import Failure
from ptxcheck.pipeline.pool import Call, Lane, drain

_GOALS_IN_A_BATCH = 32


@dataclass(slots=True)
class SectionWork:
    """One section on its way to findings."""

    # Its place among the sections.
    number: int
    span: Span
    claims: list[Claim] = field(default_factory=list)
    # For each claim, those of its routes so far.
    outcomes: list[list[Outcome]] = field(default_factory=list)
    open_claims: int = 0
    findings: tuple[Finding, ...] = ()

    @property
    def sound(self) -> bool:
        """No worker failed on it, not even on a route that turned out not to matter."""
        reasons = {outcome.reason for tried in self.outcomes for outcome in tried}
        return not reasons & UNFINISHED_REASONS and not any(f.unfinished for f in self.findings)


def check_sections(
    sections: Sequence[Section],
    jobs: int | None,
    remembered: Shelf[Outcome],
    done: Callable[[SectionWork], None],
) -> None:
    """Call `done` once for each section, in whatever order they finish."""
    _Schedule(remembered, done).run(sections, jobs)


class _Schedule:
    def __init__(self, remembered: Shelf[Outcome], done: Callable[[SectionWork], None]) -> None:
        self._remembered = remembered
        self._done = done
        self._reading = Lane(
            stages.find_claims, limits.READING_SECONDS, preparation=stages.prepare_to_read
        )
        self._deciding = Lane(
            stages.decide_goal,
            limits.GOAL_SECONDS,
            _GOALS_IN_A_BATCH,
            preparation=stages.prepare_to_decide,
        )
        # By the fingerprint of a goal: its outcome, or the claims that wait for it.
        self._decided: dict[str, Outcome] = {}
        self._waiting: dict[str, list[tuple[SectionWork, int]]] = {}

    def run(self, sections: Sequence[Section], jobs: int | None) -> None:
        for number, section in enumerate(sections):
            self._reading.calls.append(
                Call(section, partial(self._read, number, section.block.span))
            )
        # Deciding goes first, so that only a few sections' claims are in memory at a time.
        drain([self._deciding, self._reading], jobs)

    def _read(self, number: int, span: Span, claims: list[Claim] | Failure) -> None:
        if isinstance(claims, Failure):
            self._done(SectionWork(number, span, findings=(_unread(span, claims),)))
            return
        work = SectionWork(number, span, claims, [[] for _ in claims], open_claims=len(claims))
        if not claims:
            self._done(work)
        for place in range(len(claims)):
            self._advance(work, place)

    def _advance(self, work: SectionWork, place: int) -> None:
        """Follow a claim's routes until one holds, none is left, or a worker must be asked."""
        routes, outcomes = work.claims[place].routes, work.outcomes[place]
        while len(outcomes) < len(routes) and not (outcomes and outcomes[-1].holds):
            goal = routes[len(outcomes)].goal
            key = fingerprint(goal)
            if outcome := self._decided.get(key) or self._remembered.get(key):
                outcomes.append(outcome)
                continue
            if key not in self._waiting:
                self._deciding.calls.append(Call(goal, partial(self._accept, key)))
            self._waiting.setdefault(key, []).append((work, place))
            return
        work.open_claims -= 1
        if not work.open_claims:
            self._settle(work)

    def _accept(self, key: str, outcome: Outcome | Failure) -> None:
        if isinstance(outcome, Failure):
            outcome = Outcome(Status.UNDECIDED, outcome.reason, Witness(sentence=outcome.detail))
        if outcome.reason not in UNFINISHED_REASONS:
            self._remembered.put(key, outcome)
        self._decided[key] = outcome
        for work, place in self._waiting.pop(key):
            work.outcomes[place].append(outcome)
            self._advance(work, place)

    def _settle(self, work: SectionWork) -> None:
        try:
            work.findings = tuple(settle(work.claims, work.outcomes))
        except Exception as error:
            work.findings = (_unread(work.span, Failure.of(error)),)
        self._done(work)


def _unread(section: Span, failure: Failure) -> Finding:
    start = section._replace(end_line=section.line, end_column=section.column + 1)
    message = "nothing in this section was checked, as ptxcheck failed on it"
    return Finding(
        "section", start, Verdict.UNCHECKED, message, failure.reason, witness=failure.detail
    )
