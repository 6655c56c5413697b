"""The last lines of a report: counts by verdict, and why claims went unchecked."""

from __future__ import annotations

from collections import Counter

from ptxcheck.model.claim import Verdict
from ptxcheck.model.reasons import describe
from ptxcheck.report.result import Result
from ptxcheck.report.terminal import counted

MOST_REASONS = 5


def tally(result: Result) -> str:
    counts = result.counts
    if not counts:
        return "No mathematics to check was found."
    parts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict)
    return f"{counted(counts.total(), 'claim')}: {parts}."


def commonest_reasons(result: Result) -> list[tuple[int, str, str]]:
    """Rows of count, reason code and its sentence."""
    reasons = Counter(f.reason for f in result.findings if f.verdict is Verdict.UNCHECKED)
    return [(count, code, describe(code)) for code, count in reasons.most_common(MOST_REASONS)]


def outcome(result: Result) -> str:
    failing = Counter(finding.verdict for finding in result.failures)
    excused = sum(finding.baselined for finding in result.findings)
    baseline = f" The baseline excuses {counted(excused, 'finding')}." if excused else ""
    if not failing:
        return f"Passed.{baseline}"
    parts = ", ".join(f"{failing[v]:,} {v}" for v in reversed(Verdict) if failing[v])
    why = "" if set(failing) == {Verdict.WRONG} else " (strict: suspect and unchecked claims fail)"
    return f"Failed: {parts}{why}.{baseline}"
