"""`--format json`: every claim, for programs."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache

from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Fix
from ptxcheck.report.result import Result
from ptxcheck.report.wording.paths import short_path

VERSION = 1


def render(result: Result) -> str:
    failures = set(result.failures)
    name_of = cache(short_path)
    claims = (_claim(each, name_of(each.span.file), each in failures) for each in result.findings)
    stale = (entry._asdict() for entry in result.stale)
    left_out = ({"file": name_of(span.file), "line": span.line or None} for span in result.left_out)
    return (
        f'{{"version": {VERSION}, "passed": {json.dumps(not failures)},\n'
        f'"claims": {_listed(claims)},\n"stale_baseline": {_listed(stale)},\n'
        f'"left_out": {_listed(left_out)}}}\n'
    )


def _listed(records: Iterable[object]) -> str:
    """One record to a line. Asked to indent, `json` uses an encoder many times slower."""
    return "[" + ",".join(f"\n{json.dumps(record)}" for record in records) + "]"


def _claim(finding: Finding, file: str, fails: bool) -> dict[str, object]:
    span = finding.span
    return {
        "file": file,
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
        "targets": finding.targets,
        "fixes": [_fix(each) for each in finding.fixes],
    }


def _fix(fix: Fix) -> dict[str, object]:
    span, old, new = fix.edit
    place = {"file": short_path(span.file), "line": span.line, "column": span.column}
    return {**place, "old": old, "new": new, "caution": fix.caution}
