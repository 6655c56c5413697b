"""What every format says about one finding."""

from __future__ import annotations

from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.model.reasons import describe
from ptxcheck.report.terminal import one_line


def headline(finding: Finding) -> str:
    """A claim's message says what is wrong with it, so only a claim that looks wrong uses it."""
    if finding.verdict in (Verdict.WRONG, Verdict.SUSPECT):
        return one_line(finding.message)
    return describe(finding.reason) if finding.verdict is Verdict.UNCHECKED else ""


def details(finding: Finding) -> list[str]:
    """The witness, the doubt and the suggestion, each on one line."""
    notes = [one_line(finding.witness)]
    if finding.verdict is Verdict.SUSPECT and finding.reason:
        notes.append(f"only suspect: {describe(finding.reason)}")
    if finding.suggestion:
        notes.append(f"did you mean  {one_line(finding.suggestion)}")
    return [note for note in notes if note]
