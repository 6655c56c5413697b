"""What every format says about one finding, or about input that cannot be checked."""

from __future__ import annotations

from ptxcheck.model.claim import Verdict
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import Finding
from ptxcheck.model.reasons import describe
from ptxcheck.model.source import Span
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import one_line, printable


def place(span: Span) -> str:
    return printable(f"{short_path(span.file)}:{span.line}:{span.column}")


def verdict_label(finding: Finding) -> str:
    return f"{finding.verdict} (baselined)" if finding.baselined else finding.verdict


def sentences(finding: Finding) -> list[str]:
    """The message, then the witness, doubt, suggestion and targets, each on one line."""
    notes = [one_line(finding.witness)]
    if finding.verdict is Verdict.SUSPECT and finding.reason:
        notes.append(f"only suspect: {describe(finding.reason)}")
    for fix in finding.fixes:
        where = f"at {fix.focus.line}:{fix.focus.column}"
        why = f"only offered, as {fix.caution}" if fix.caution else "safe for --fix"
        notes.append(f"did you mean  {one_line(fix.suggestion)}  {where}; {why}")
    if finding.suggestion and not finding.fixes:
        notes.append(f"did you mean  {one_line(finding.suggestion)}")
    if finding.targets is not None:
        named = one_line(f"only in {', '.join(finding.targets)}")
        notes.append(named if finding.targets else "in text that no target publishes")
    return [one_line(finding.message), *filter(None, notes)]


def error_line(error: CannotCheck) -> str:
    file = error.file and short_path(error.file)
    return one_line(str(CannotCheck(error.cause, file, error.line)))
