"""The finding for one trial: wrong if it is refuted and no doubt is open."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.judge.doubts import EFFECTS, OF_A_PREMISE, weigh
from ptxcheck.judge.evidence import Neighbours, is_a_misprint
from ptxcheck.judge.trial import Trial
from ptxcheck.latex.write import to_latex
from ptxcheck.model.claim import Claim, Origin, Verdict
from ptxcheck.model.doubt import Cause
from ptxcheck.model.finding import UNFINISHED_REASONS, Finding
from ptxcheck.model.goal import Outcome, Status, Witness
from ptxcheck.model.reasons import describe
from ptxcheck.model.source import Span

FAILURES = (Verdict.WRONG, Verdict.SUSPECT)
_MILDEST_FIRST = (Verdict.GIVEN, Verdict.UNCHECKED, Verdict.SUSPECT)
_PLAIN_MESSAGES = {
    Verdict.PROVED: "this holds",
    Verdict.TESTED: "this agrees numerically",
    Verdict.GIVEN: "a premise, not a claim",
}
_SELF_EXPLAINED = ("skipped", "internal-error")


def finding_for(trial: Trial, neighbours: Neighbours) -> Finding:
    """An obstacle is the reason for any claim that its routes neither pass nor convict."""
    finding = _from_routes(trial, neighbours)
    is_settled = trial.attempts and (finding.basis or finding.verdict in FAILURES)
    if trial.claim.obstacle and not (is_settled or finding.unfinished):
        return plain_finding(trial.claim, Verdict.UNCHECKED, trial.claim.obstacle)
    return finding


def _from_routes(trial: Trial, neighbours: Neighbours) -> Finding:
    claim, outcomes = trial.claim, [each.outcome for each in trial.attempts]
    if trial.success:
        route, outcome = trial.success
        is_refuted = any(each.outcome.status is Status.REFUTED for each in trial.stated)
        if route.origin is Origin.BORROWED and is_refuted:
            return _undecided(claim, "guessed-context")
        passed = replace(plain_finding(claim, Verdict(outcome.status)), basis=route.basis)
        needs = f", with {outcome.reading}" if outcome.reading else ""
        return replace(
            passed, message=passed.message + needs, reason="one-reading" if needs else ""
        )
    if unfinished := next((each for each in outcomes if each.reason in UNFINISHED_REASONS), None):
        finding = plain_finding(claim, Verdict.UNCHECKED, unfinished.reason)
        return replace(finding, witness=_witness_text(claim, unfinished.witness))
    is_partial = any(each.outcome.holds and each.route.is_partial for each in trial.attempts)
    if is_partial or any(each.reason == "only-in-part" for each in outcomes):
        return _undecided(claim, "only-in-part")
    if trial.failure or not outcomes:
        return _refuted(trial, neighbours)
    if claim.is_last_resort and not trial.stated:
        return plain_finding(claim, Verdict.UNCHECKED, "not-derived")
    reasons = (each.outcome.reason for each in (*trial.stated, *trial.attempts))
    return _undecided(claim, next(filter(None, reasons), "guessed-context"))


def _undecided(claim: Claim, reason: str) -> Finding:
    may_be_premise = claim.may_be_given or any(each.cause in OF_A_PREMISE for each in claim.doubts)
    return plain_finding(claim, Verdict.GIVEN if may_be_premise else Verdict.UNCHECKED, reason)


def _refuted(trial: Trial, neighbours: Neighbours) -> Finding:
    doubts = weigh(trial, neighbours)
    causes = (each.cause for each in doubts if not each.closed_by)
    cause = min(causes, key=lambda each: _MILDEST_FIRST.index(EFFECTS[each].verdict), default=None)
    verdict = EFFECTS[cause].verdict if cause else Verdict.WRONG
    finding = plain_finding(trial.claim, verdict, cause.value if cause else "")
    if trial.failure is None:
        return replace(finding, doubts=doubts) if verdict in FAILURES else finding
    finding = replace(finding, doubts=doubts)
    if verdict is Verdict.GIVEN:
        return finding
    explained = (each.outcome for each in trial.attempts if each.outcome.reason == cause)
    outcome = next(explained, trial.failure.outcome)
    if verdict is Verdict.UNCHECKED:
        return replace(finding, witness=_witness_text(trial.claim, outcome.witness))
    finding = _with_witness(finding, trial.claim, outcome)
    if formula := _formula_that_fits_no_cell(trial, neighbours):
        finding = replace(finding, against=formula, message="no entry of the table fits this")
    is_either = trial.claim.either_may_be_wrong and not is_a_misprint(trial)
    if finding.against and (formula or is_either):
        return replace(
            finding, span=finding.against, against=finding.span, focus=None, suggestion=""
        )
    return finding


def _formula_that_fits_no_cell(trial: Trial, neighbours: Neighbours) -> Span | None:
    """One slip in the formula is likelier than one in each entry."""
    facts = [each for each in trial.doubts if each.cause is Cause.STALE_FACT]
    if not trial.claim.is_a_cell or len(facts) != 1:
        return None
    users = neighbours.by_doubt[facts[0]]
    failed = sum(each.is_refuted_as_stated for each in users)
    return facts[0].span if failed > 2 and not any(e.holds_as_stated for e in users) else None


def plain_finding(claim: Claim, verdict: Verdict, reason: str = "") -> Finding:
    reason = reason if verdict in (Verdict.UNCHECKED, Verdict.SUSPECT) else ""
    if verdict in FAILURES or (reason in _SELF_EXPLAINED and not claim.routes):
        message = claim.message
    elif verdict == Verdict.UNCHECKED:
        is_advised = claim.advice and reason in ("no-model", "guessed-context")
        message = describe(reason) + (f"; {claim.advice}" if is_advised else "")
    else:
        message = _PLAIN_MESSAGES[verdict]
    return Finding(claim.rule, claim.span, verdict, message, reason, latex=claim.latex)


def _with_witness(finding: Finding, claim: Claim, outcome: Outcome) -> Finding:
    finding = replace(finding, against=claim.against, witness=_witness_text(claim, outcome.witness))
    finding = replace(finding, premises=tuple(dict.fromkeys(each.span for each in claim.premises)))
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
