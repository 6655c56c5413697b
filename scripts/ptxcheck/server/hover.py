"""How the formula at the cursor was read and decided."""

from __future__ import annotations

import re

from lsprotocol import types as lsp

from ptxcheck import api
from ptxcheck.document.elements import element_around
from ptxcheck.document.vocabulary import MATH
from ptxcheck.model.finding import Explanation, Finding
from ptxcheck.model.source import Span
from ptxcheck.report.formats.explanation import working
from ptxcheck.report.result import Result
from ptxcheck.report.wording.findings import sentences, verdict_label
from ptxcheck.report.wording.plain import printable


def findings_at(cursor: Span, result: Result) -> list[Finding]:
    """Those that the cursor touches, or else those of the formula or row that it stands in."""
    findings = result.findings
    if touched := [
        e for e in findings if e.span.start <= cursor.end and cursor.start <= e.span.end
    ]:
        return touched
    element = element_around(cursor) if findings else None
    if element is None or element.tag not in (*MATH, "mrow"):
        return []
    return [each for each in findings if element.span.overlaps(each.span)]


def hover_text(findings: list[Finding], result: Result, in_markdown: bool) -> lsp.MarkupContent:
    text = "\n\n".join(map(_shown, api.explain_findings(findings, result.documents)))
    if not in_markdown:
        return lsp.MarkupContent(lsp.MarkupKind.PlainText, text)
    # No run of backticks in the notes can end this fence, so none of them becomes a link.
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 3)
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}")


def _shown(explanation: Explanation) -> str:
    finding = explanation.finding
    message, *notes = sentences(finding)
    heading = f"{verdict_label(finding)}  [{finding.rule}]  {message}"
    return "\n".join(map(printable, [heading, *(f"  {e}" for e in notes), *working(explanation)]))
