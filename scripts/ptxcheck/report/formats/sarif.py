"""`--format sarif`: SARIF 2.1.0, for code scanning and editors."""

from __future__ import annotations

import json
from pathlib import Path
from urllib.parse import quote

from ptxcheck import __version__
from ptxcheck.model.finding import Finding
from ptxcheck.model.source import Span
from ptxcheck.report.result import Result
from ptxcheck.report.wording.findings import sentences
from ptxcheck.report.wording.paths import repository_path
from ptxcheck.rules.registry import all_rules

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render(result: Result, verbose: bool = False) -> str:
    # GitHub ignores suppressions, so a baselined finding is listed only on request.
    failures, listed = set(result.failures), result.notable(verbose)
    rules = [
        {
            "id": rule.name,
            "shortDescription": _message(rule.summary),
            "fullDescription": _message(rule.explanation or rule.summary),
        }
        for rule in all_rules()
    ]
    run = {
        "tool": {"driver": {"name": "ptxcheck", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not any(f.unfinished for f in failures)}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, finding in failures) for finding in listed],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _result(finding: Finding, fails: bool) -> dict[str, object]:
    return {
        "ruleId": finding.rule,
        "level": "error" if fails else "warning",
        "message": _message("\n".join(sentences(finding))),
        "locations": [_location(finding.focus or finding.span)],
        "relatedLocations": [_location(finding.against)] if finding.against else [],
        "suppressions": [{"kind": "external"}] if finding.baselined else [],
        "properties": {"verdict": finding.verdict},
    }


def _message(text: str) -> dict[str, str]:
    # In SARIF's plain text, {0} is a placeholder and [words](target) is a link.
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _location(span: Span) -> dict[str, object]:
    path = Path(repository_path(span.file))
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
