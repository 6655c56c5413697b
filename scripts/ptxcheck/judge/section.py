"""The findings of one section: one for each place, and one for each slip."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ptxcheck.judge.evidence import Neighbours
from ptxcheck.judge.trial import Trial
from ptxcheck.judge.verdict import FAILURES, finding_for, plain_finding
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.model.goal import Outcome, Status
from ptxcheck.model.source import Span

# The most telling first.
_PRECEDENCE = (
    Verdict.WRONG,
    Verdict.SUSPECT,
    Verdict.PROVED,
    Verdict.TESTED,
    Verdict.UNCHECKED,
    Verdict.GIVEN,
)


def settle(claims: Sequence[Claim], outcomes: Sequence[Sequence[Outcome]]) -> list[Finding]:
    trials = [Trial(claim, tried) for claim, tried in zip(claims, outcomes, strict=True)]
    neighbours = Neighbours(trials)
    findings = _with_false_hints(trials, [finding_for(trial, neighbours) for trial in trials])
    findings = _one_for_each_slip(neighbours, findings)
    tentative = {id(f) for t, f in zip(trials, findings, strict=True) if t.claim.is_tentative}
    return _one_for_each_place(_without_repeats(trials, findings), tentative)


def judge(claim: Claim, outcomes: Sequence[Outcome]) -> Finding:
    """The finding for a claim that stands alone. A tentative one may have none of its own."""
    return next(iter(settle([claim], [outcomes])), plain_finding(claim, Verdict.GIVEN))


def _with_false_hints(trials: Sequence[Trial], findings: list[Finding]) -> list[Finding]:
    """Under a `false` hint a failure is what the author meant, and the lack of one is the slip."""
    governed: dict[Span, list[int]] = {}
    for place, trial in enumerate(trials):
        if trial.claim.hint is not None:
            governed.setdefault(trial.claim.hint, []).append(place)
    for places in governed.values():
        false = [
            place
            for place in places
            if findings[place].verdict in FAILURES
            or (findings[place].basis is None and trials[place].is_refuted)
        ]
        for place in false:
            meant = plain_finding(trials[place].claim, Verdict.GIVEN)
            findings[place] = replace(meant, reason="on-show")
        if not false:
            holds = all(findings[place].basis is not None for place in places)
            verdict = Verdict.WRONG if holds else Verdict.SUSPECT
            message = (
                f"a hint says that this is false, but it {'holds' if holds else 'was not refuted'}"
            )
            last = trials[places[-1]].claim
            findings[places[-1]] = Finding("hint", last.span, verdict, message, latex=last.latex)
    return findings


def _one_for_each_slip(neighbours: Neighbours, findings: list[Finding]) -> list[Finding]:
    trials = neighbours.trials
    reported: set[str] = set()
    for place, (trial, finding) in enumerate(zip(trials, findings, strict=True)):
        if (working := trial.claim.working) and finding.verdict in FAILURES:
            slips = (e.span for e in findings if e.verdict == Verdict.WRONG and e is not finding)
            if any(working.contains(each) and each.line <= finding.span.line for each in slips):
                findings[place] = plain_finding(trial.claim, Verdict.UNCHECKED, "after-a-slip")
        elif trial.claim.slip and finding.verdict in FAILURES:
            is_own = _is_a_slip_of_its_own(trial) or _is_one_of_few(trial, neighbours)
            if trial.claim.slip in reported and not is_own:
                findings[place] = plain_finding(trial.claim, Verdict.UNCHECKED, "after-a-slip")
            elif finding.verdict == Verdict.WRONG:
                reported.add(trial.claim.slip)
    return findings


def _is_a_slip_of_its_own(trial: Trial) -> bool:
    """It was refuted against several sides, so it neither carries a slip on nor undoes it."""
    refuted = {each.start for each in trial.attempts if each.outcome.status is Status.REFUTED}
    return len(refuted) > 1 and refuted == {each.start for each in trial.attempts}


def _is_one_of_few(trial: Trial, neighbours: Neighbours) -> bool:
    """Most cells of its table are right, so no wrong heading accounts for it."""
    cells = neighbours.by_chain[trial.claim.slip]
    passed = sum(each.holds_as_stated for each in cells)
    return trial.claim.is_a_cell and 3 * passed >= 2 * len(cells)


def _without_repeats(trials: Sequence[Trial], findings: list[Finding]) -> list[Finding]:
    """A last resort yields to any other verdict on its lines' text, and displaces `given`."""
    on_line: dict[int, list[int]] = defaultdict(list)
    for place, finding in enumerate(findings):
        for line in range(finding.span.line, finding.span.end_line + 1):
            on_line[line].append(place)
    dropped: set[int] = set()
    for place in (place for place, trial in enumerate(trials) if trial.claim.is_last_resort):
        span = trials[place].claim.working or findings[place].span
        near = {other for line in range(span.line, span.end_line + 1) for other in on_line[line]}
        others = {each for each in near - dropped - {place} if findings[each].span.overlaps(span)}
        # The later steps of a calculation say nothing for its set-up.
        apart = {each for each in others if not findings[each].span.overlaps(findings[place].span)}
        judges = (findings[e] for e in others if e not in apart or findings[e].rule != "step")
        is_judged = any(each.verdict is not Verdict.GIVEN for each in judges)
        dropped |= {place} if is_judged else others - apart
    return [finding for place, finding in enumerate(findings) if place not in dropped]


def _one_for_each_place(findings: list[Finding], tentative: set[int]) -> list[Finding]:
    def rank(finding: Finding) -> tuple[int, bool, bool]:
        is_tentative = id(finding) in tentative
        verdict = Verdict.TESTED if is_tentative and finding.basis else finding.verdict
        if finding.unfinished:
            return _PRECEDENCE.index(Verdict.SUSPECT), True, True
        return _PRECEDENCE.index(verdict), is_tentative, finding.basis != "set-up"

    best: dict[Span, Finding] = {}
    for finding in findings:
        is_idle = id(finding) in tentative and finding.verdict is Verdict.GIVEN
        if not is_idle and (finding.span not in best or rank(finding) < rank(best[finding.span])):
            best[finding.span] = finding
    return list(best.values())
