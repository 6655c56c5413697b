"""Findings made to order, for testing reports apart from the checker."""

from pathlib import Path

from ptxcheck.document.load import load_documents
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.model.source import Span
from ptxcheck.report.result import Result

HOSTILE = (
    "</script><script>window.broken=1</script><img src=x onerror=window.broken=1> %0A"
    "\n::error::forged\r| @someone [link](javascript:void) ##[error] \x1b[2J\u202e"
)


def span_of(file, text):
    before = Path(file).read_text(encoding="utf-8").partition(text)[0]
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
    return Span(str(file), line, column, line, column + len(text))


def finding_at(file, text, verdict=Verdict.WRONG, **fields):
    fields = {"message": "it is false", "latex": text, **fields}
    return Finding("step", span_of(file, text), verdict, **fields)


def result_of(project, *findings):
    (document,) = load_documents(project)
    return Result((CheckedDocument.of(document, findings),))
