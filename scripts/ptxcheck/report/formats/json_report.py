"""`--format json`: every claim, for programs."""

from __future__ import annotations

import json

from ptxcheck.model.finding import Finding
from ptxcheck.report.result import Result
from ptxcheck.report.wording.paths import short_path

VERSION = 1


def render(result: Result) -> str:
    failures = set(result.failures)
    report = {
        "version": VERSION,
        "passed": not failures,
        "claims": [_claim(finding, finding in failures) for finding in result.findings],
        "stale_baseline": [entry._asdict() for entry in result.stale],
    }
    return json.dumps(report, indent=1) + "\n"


def _claim(finding: Finding, fails: bool) -> dict[str, object]:
    span = finding.span
    return {
        "file": short_path(span.file),
        "line": span.line,
        "column": span.column,
        "end_line": span.end_line,
        "end_column": span.end_column,
        "verdict": finding.verdict,
        "rule": finding.rule,
        "message": finding.message,
        "reason": finding.reason or None,
        "basis": finding.basis,
        "latex": finding.latex,
        "witness": finding.witness or None,
        "suggestion": finding.suggestion or None,
        "baselined": finding.baselined,
        "fails": fails,
    }
