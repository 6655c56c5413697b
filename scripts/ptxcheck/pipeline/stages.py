"""From one section to its findings, in a worker: read it, try each claim's routes, and settle.

The stages are imported on use, since only workers need them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ptxcheck.model.discovery import modules_of
from ptxcheck.model.finding import UNFINISHED_REASONS, Finding
from ptxcheck.model.goal import Goal, Outcome, Status, Witness
from ptxcheck.pipeline.codec import fingerprint
from ptxcheck.pipeline.messages import Announce, Failure

if TYPE_CHECKING:
    from ptxcheck.meaning.sections import Section
    from ptxcheck.model.claim import Claim
    from ptxcheck.pipeline.cache import Shelf


@dataclass(frozen=True, slots=True)
class Task:
    section: Section
    remembered: Shelf[Outcome]
    # The claims and their outcomes are wanted too.
    shows_working: bool = False
    # Only these findings are wanted, each with its fixes.
    to_fix: tuple[Finding, ...] = ()
    # The goals on which earlier workers were lost, by the numbers that those announced.
    lost: Mapping[int, Failure] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Result:
    findings: tuple[Finding, ...]
    # Nothing failed on it, not even on a route that turned out not to matter.
    is_sound: bool
    # Each claim, with the outcomes of the routes that were tried.
    working: tuple[tuple[Claim, tuple[Outcome, ...]], ...] = ()


def preparations() -> Iterator[object]:
    """Each step loads something that sections need, the surest first."""
    from ptxcheck.prose.cue import cue_index

    yield modules_of("ptxcheck.rules")
    yield cue_index()
    yield from map(modules_of, ("ptxcheck.meaning.facts", "ptxcheck.judge", "ptxcheck.decide"))
    yield from map(import_module, ("sympy", "numpy"))


def check_section(task: Task, announce: Announce) -> Result:
    from ptxcheck.judge import settle
    from ptxcheck.judge.verdict import FAILURES
    from ptxcheck.repairs.recheck import Text
    from ptxcheck.repairs.search import with_fixes, with_suggestion
    from ptxcheck.rules.collect import claims_of

    claims = claims_of(task.section)
    text = Text(task.section, claims, tried := _trier(task, announce))
    try:
        if task.to_fix:
            return Result(with_fixes(task.to_fix, text), is_sound=True)
        outcomes = list(map(tried, claims))
        announce(0)
        settled = settle(claims, outcomes)
        findings = tuple(with_suggestion(e, text) if e.verdict in FAILURES else e for e in settled)
    finally:
        task.remembered.close()
    reasons = {outcome.reason for tried in outcomes for outcome in tried}
    is_sound = not reasons & UNFINISHED_REASONS and not any(each.unfinished for each in findings)
    working = tuple(zip(claims, outcomes, strict=True)) if task.shows_working else ()
    return Result(findings, is_sound, working)


def _trier(task: Task, announce: Announce) -> Callable[[Claim], tuple[Outcome, ...]]:
    """Each claim's routes are tried in order until one holds."""
    numbers = count(1)
    place = task.remembered.store.file if task.remembered.store else None
    failed: dict[Goal, Outcome] = {}

    def outcome_of(goal: Goal) -> Outcome:
        number, slot = next(numbers), _slot_for(goal, place)
        if number in task.lost:
            failed[goal] = _undecided(task.lost[number])
        if failed and goal in failed:
            return failed[goal]
        if not slot:
            announce(number)
            try:
                slot.append(_recall_or_decide(goal, task.remembered))
            except Exception as error:
                return _undecided(Failure.of(error))
        return slot[0]

    def tried(claim: Claim) -> tuple[Outcome, ...]:
        outcomes: list[Outcome] = []
        for route in claim.routes:
            outcomes.append(outcome_of(route.goal))
            if outcomes[-1].holds:
                break
        return tuple(outcomes)

    return tried


@lru_cache(maxsize=1 << 13)
def _slot_for(goal: Goal, cache: Path | None) -> list[Outcome]:
    """Where this worker keeps the outcome of a recent goal. It is empty until there is one."""
    return []


def _recall_or_decide(goal: Goal, remembered: Shelf[Outcome]) -> Outcome:
    key = fingerprint(goal) if remembered.store else ""
    if outcome := remembered.get(key):
        return outcome
    from ptxcheck.decide.dispatch import decide

    outcome = decide(goal)
    remembered.put(key, outcome)
    return outcome


def _undecided(failure: Failure) -> Outcome:
    return Outcome(Status.UNDECIDED, failure.reason, Witness(sentence=failure.detail))
