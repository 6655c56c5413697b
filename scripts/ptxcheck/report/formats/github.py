"""`--format github`: annotations for a pull request, and the job's summary."""

from __future__ import annotations

import os
import string
from collections.abc import Mapping
from pathlib import Path

from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import Finding
from ptxcheck.report.result import Result
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.findings import sentences
from ptxcheck.report.wording.paths import repository_path
from ptxcheck.report.wording.plain import counted, one_line

# GitHub drops a summary of over a mebibyte.
MOST_ROWS = 200
MOST_CHARACTERS = 400

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})
_MARKDOWN_ESCAPES = str.maketrans({mark: f"&#{ord(mark)};" for mark in string.punctuation})


def render(result: Result, verbose: bool = False) -> str:
    failures = set(result.failures)
    lines = [_annotation(finding, finding in failures) for finding in result.notable(verbose)]
    if stale := summary.stale_entries(result):
        lines.append(_command("notice", {"title": "ptxcheck baseline"}, "\n".join(stale)))
    for line in summary.left_out(result, verbose):
        lines.append(_command("notice", {"title": "ptxcheck"}, line))
    return "\n".join([*lines, summary.tally(result), summary.outcome(result)]) + "\n"


def render_error(error: CannotCheck) -> str:
    place = {"file": error.file and repository_path(error.file), "line": error.line}
    return _command("error", {**place, "title": "ptxcheck"}, one_line(error.cause)) + "\n"


def add_job_summary(result: Result) -> None:
    """Append to the summary of the job that is running, if one is."""
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(name).open("a", encoding="utf-8") as stream:
            stream.write(job_summary(result))


def job_summary(result: Result) -> str:
    notable = result.notable()
    parts = ["## ptxcheck", f"**{summary.outcome(result)}** {summary.tally(result)}"]
    if notable:
        header = ["| Place | Verdict | Claim | Finding |", "|---|---|---|---|"]
        parts.append("\n".join([*header, *map(_row, notable[:MOST_ROWS])]))
    if len(notable) > MOST_ROWS:
        parts.append(f"The other {len(notable) - MOST_ROWS:,} are in the job's log.")
    if reasons := summary.commonest_reasons(result):
        parts.append(summary.REASONS_HEADING)
        items = (f"- {counted(count, 'claim')}: {sentence}" for count, _, sentence in reasons)
        parts.append("\n".join(items))
    parts += map(_code, summary.left_out(result))
    parts += map(_code, summary.stale_entries(result)[-MOST_ROWS:])
    return "\n\n".join(parts) + "\n"


def _annotation(finding: Finding, fails: bool) -> str:
    span = finding.focus or finding.span
    properties: dict[str, object] = {
        "file": repository_path(span.file),
        "line": span.line,
        "endLine": span.end_line,
    }
    # GitHub takes columns only within one line.
    if span.line == span.end_line:
        properties |= {"col": span.column, "endColumn": max(span.column, span.end_column - 1)}
    properties["title"] = f"{finding.verdict} [{finding.rule}]"
    return _command("error" if fails else "warning", properties, "\n".join(sentences(finding)))


def _command(level: str, properties: Mapping[str, object], message: str) -> str:
    listed = ",".join(
        f"{name}={str(value).translate(_PROPERTY_ESCAPES)}"
        for name, value in properties.items()
        if value is not None
    )
    return f"::{level} {listed}::{message.translate(_MESSAGE_ESCAPES)}"


def _row(finding: Finding) -> str:
    cells = (
        _code(f"{repository_path(finding.span.file)}:{finding.span.line}"),
        finding.verdict,
        _code(finding.latex),
        "<br>".join(map(_code, sentences(finding))),
    )
    return f"| {' | '.join(cells)} |"


def _code(text: str) -> str:
    """Text that stays text: inside <code>, GitHub makes no link, mention or formula of it."""
    shown = one_line(text)[:MOST_CHARACTERS].translate(_MARKDOWN_ESCAPES)
    return f"<code>{shown}</code>" if shown else ""
