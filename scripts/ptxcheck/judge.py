"""From claims and the outcomes of their routes to findings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ptxcheck.latex.write import to_latex
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.finding import UNFINISHED_REASONS, Finding
from ptxcheck.model.goal import Equal, Outcome, Status, Witness
from ptxcheck.model.reasons import describe
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differ_in_one_place

# The most telling first.
_PRECEDENCE = (
    Verdict.WRONG,
    Verdict.SUSPECT,
    Verdict.PROVED,
    Verdict.TESTED,
    Verdict.UNCHECKED,
    Verdict.GIVEN,
)
_PLAIN_MESSAGES = {
    Verdict.PROVED: "this holds",
    Verdict.TESTED: "this agrees numerically",
    Verdict.GIVEN: "a premise, not a claim",
}
_SELF_EXPLAINED = ("skipped", "internal-error")
_FAILURES = (Verdict.WRONG, Verdict.SUSPECT)
# One route refutes the claim, but another ended in a way that leaves room for it to be right.
_ROOM_FOR_DOUBT = frozenset(["partial-domain", "rounded-values", "units"])
# Doubts about an earlier side of a chain that say nothing of a later step's arithmetic.
_OF_ONE_SIDE = ("estimate", "units")


def settle(claims: Sequence[Claim], outcomes: Sequence[Sequence[Outcome]]) -> list[Finding]:
    """The findings of one unit: one for each place, and one for each slip."""
    findings = [judge(claim, tried) for claim, tried in zip(claims, outcomes, strict=True)]
    findings = _with_false_hints(claims, outcomes, findings)
    return _one_for_each_place(_one_for_each_slip(claims, outcomes, findings))


def judge(claim: Claim, outcomes: Sequence[Outcome]) -> Finding:
    if outcomes and outcomes[0].reason == "miscopied":
        # The slip leaves the value as it was, so an earlier side would pass it.
        outcomes = outcomes[:1]
    tried = list(zip(claim.routes, outcomes, strict=False))
    convicting = [outcome for route, outcome in tried if route.convicts]
    for route, outcome in tried:
        if outcome.holds and route.borrowed and _is_refuted(convicting):
            return _finding(claim, claim.if_undecided, "guessed-context")
        if outcome.holds:
            return replace(_finding(claim, Verdict(outcome.status)), basis=route.basis)
    if not tried:
        return _finding(claim, claim.otherwise, claim.reason)
    if unfinished := next((o for o in outcomes if o.reason in UNFINISHED_REASONS), None):
        finding = _finding(claim, Verdict.UNCHECKED, unfinished.reason)
        return replace(finding, witness=_witness_text(claim, unfinished.witness))
    for route, outcome in tried:
        if route.convicts and outcome.status in (Status.REFUTED, Status.DOUBTFUL):
            return _weigh_failure(claim, outcome, _bearing_on(route, tried))
    reason = next((o.reason for o in [*convicting, *outcomes] if o.reason), "guessed-context")
    return _finding(claim, claim.if_undecided, reason)


def _weigh_failure(claim: Claim, failed: Outcome, others: Sequence[Outcome]) -> Finding:
    """No route holds and one that convicts has failed. The others may still soften the verdict."""
    if claim.otherwise not in _FAILURES:
        return _finding(claim, claim.otherwise, claim.reason)
    if claim.only_if_nearly_true and not _is_nearly_true(failed):
        return _finding(claim, Verdict.UNCHECKED if claim.reason else Verdict.GIVEN, claim.reason)
    undecided = (outcome for outcome in others if outcome.status == Status.UNDECIDED)
    if room := next((o for o in undecided if o.reason in _ROOM_FOR_DOUBT), None):
        return _finding(claim, Verdict.UNCHECKED, room.reason)
    if doubt := next((o for o in others if o.status == Status.DOUBTFUL), None):
        return _failure(claim, Verdict.SUSPECT, doubt.reason, doubt)
    return _failure(claim, claim.otherwise, claim.reason, failed)


def _bearing_on(failed: Route, tried: Sequence[tuple[Route, Outcome]]) -> list[Outcome]:
    starts = (_start_of(tried[0][0]), _start_of(failed))
    return [
        outcome
        for route, outcome in tried
        # An excuse that holds only for some values is no excuse.
        if route.convicts or outcome.reason != "partial-domain"
        if outcome.reason not in _OF_ONE_SIDE or _start_of(route) in starts
    ]


def _start_of(route: Route) -> Term | None:
    """The side that a step is compared with."""
    return route.goal.left if isinstance(route.goal, Equal) else None


def _is_nearly_true(outcome: Outcome) -> bool:
    repair = outcome.repair
    return repair is not None and differ_in_one_place(repair.old, repair.new)


def _finding(claim: Claim, verdict: Verdict, reason: str = "") -> Finding:
    reason = reason if verdict in (Verdict.UNCHECKED, Verdict.SUSPECT) else ""
    if verdict in _FAILURES or (reason in _SELF_EXPLAINED and not claim.routes):
        message = claim.message
    elif verdict == Verdict.UNCHECKED:
        message = describe(reason)
    else:
        message = _PLAIN_MESSAGES[verdict]
    return Finding(claim.rule, claim.span, verdict, message, reason, latex=claim.latex)


def _failure(claim: Claim, verdict: Verdict, reason: str, outcome: Outcome) -> Finding:
    finding = _finding(claim, verdict, reason)
    finding = replace(finding, against=claim.against, witness=_witness_text(claim, outcome.witness))
    if outcome.repair is None:
        return finding
    places = [span for term, span in claim.parts if term == outcome.repair.old]
    if len(set(places)) == 1:
        return replace(finding, focus=places[0], suggestion=to_latex(outcome.repair.new))
    return finding


def _witness_text(claim: Claim, witness: Witness | None) -> str:
    if witness is None:
        return ""
    if witness.sentence:
        return witness.sentence
    if claim.against is not None and claim.against.line != claim.span.line:
        left, right = f"line {claim.against.line}", f"line {claim.span.line}"
    elif claim.against is not None:
        left, right = "the left side", "the right"
    else:
        left, right = "the true value", "this"
    values = f"{left} is {witness.left} and {right} is {witness.right}"
    return f"at {witness.point}, {values}" if witness.point else values


def _with_false_hints(
    claims: Sequence[Claim], outcomes: Sequence[Sequence[Outcome]], findings: list[Finding]
) -> list[Finding]:
    """Under a `false` hint a failure is what the author meant, and the lack of one is the slip."""
    governed: dict[Span, list[int]] = {}
    for place, claim in enumerate(claims):
        if claim.hint is not None:
            governed.setdefault(claim.hint, []).append(place)
    for places in governed.values():
        false = [
            place
            for place in places
            if findings[place].verdict in _FAILURES
            or (findings[place].basis is None and _is_refuted(outcomes[place]))
        ]
        for place in false:
            findings[place] = _finding(claims[place], Verdict.GIVEN)
        if not false:
            holds = all(findings[place].basis is not None for place in places)
            verdict = Verdict.WRONG if holds else Verdict.SUSPECT
            message = (
                f"a hint says that this is false, but it {'holds' if holds else 'was not refuted'}"
            )
            last = claims[places[-1]]
            findings[places[-1]] = Finding("hint", last.span, verdict, message, latex=last.latex)
    return findings


def _is_refuted(outcomes: Sequence[Outcome]) -> bool:
    return any(outcome.status == Status.REFUTED for outcome in outcomes)


def _one_for_each_slip(
    claims: Sequence[Claim], outcomes: Sequence[Sequence[Outcome]], findings: list[Finding]
) -> list[Finding]:
    reported: set[str] = set()
    for place, (claim, finding) in enumerate(zip(claims, findings, strict=True)):
        if claim.slip and finding.verdict in _FAILURES:
            if claim.slip in reported and not _is_a_slip_of_its_own(claim, outcomes[place]):
                findings[place] = _finding(claim, Verdict.UNCHECKED, "after-a-slip")
            elif finding.verdict == Verdict.WRONG:
                reported.add(claim.slip)
    return findings


def _is_a_slip_of_its_own(claim: Claim, outcomes: Sequence[Outcome]) -> bool:
    """It was refuted against several sides, so it neither carries a slip on nor undoes it."""
    tried = zip(claim.routes, outcomes, strict=False)
    refuted = {_start_of(route) for route, outcome in tried if outcome.status == Status.REFUTED}
    return len(refuted) > 1 and refuted == set(map(_start_of, claim.routes))


def _one_for_each_place(findings: list[Finding]) -> list[Finding]:
    best: dict[Span, Finding] = {}
    for finding in findings:
        if finding.span not in best or _rank(finding) < _rank(best[finding.span]):
            best[finding.span] = finding
    return list(best.values())


def _rank(finding: Finding) -> tuple[int, bool]:
    if finding.unfinished:
        return _PRECEDENCE.index(Verdict.SUSPECT), True
    return _PRECEDENCE.index(finding.verdict), finding.basis != "set-up"
