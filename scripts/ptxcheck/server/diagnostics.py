"""Findings as the editor shows them, at positions in its own units."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from ptxcheck.document.files import source_lines
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import Finding
from ptxcheck.model.reasons import describe
from ptxcheck.model.source import Span
from ptxcheck.report.result import Result
from ptxcheck.report.wording.excerpt import source_text
from ptxcheck.report.wording.findings import sentences
from ptxcheck.report.wording.plain import one_line

SOURCE = "ptxcheck"
_ERROR, _WARNING = lsp.DiagnosticSeverity.Error, lsp.DiagnosticSeverity.Warning


class Places:
    """Spans count characters from 1. The editor counts from 0, in the encoding that it chose."""

    def __init__(self, codec: PositionCodec, uris: Mapping[Path, str]) -> None:
        self._codec, self._uris = codec, uris
        self.lines = cache(_lines_of)

    def uri(self, file: str | Path) -> str:
        """An open file goes by the editor's name for it, which may lead through a link."""
        return self._uris.get(Path(file)) or Path(file).absolute().as_uri()

    def range(self, span: Span) -> lsp.Range:
        ends = (lsp.Position(line - 1, column - 1) for line, column in (span.start, span.end))
        return self._codec.range_to_client_units(self.lines(span.file), lsp.Range(*ends))

    def span(self, file: Path, within: lsp.Range) -> Span:
        ends = self._codec.range_from_client_units(self.lines(str(file)), within)
        start, end = ends.start, ends.end
        return Span(str(file), start.line + 1, start.character + 1, end.line + 1, end.character + 1)


def diagnostics_of(result: Result, places: Places) -> dict[Finding, lsp.Diagnostic]:
    """What the command lists: an error if it fails the run, and otherwise a warning."""
    failures = set(result.failures)
    return {
        finding: lsp.Diagnostic(
            places.range(finding.focus or finding.span),
            "\n".join(sentences(finding)),
            severity=_ERROR if finding in failures else _WARNING,
            code=finding.rule,
            source=SOURCE,
            related_information=list(_links(finding, places)) or None,
        )
        for finding in result.notable()
    }


def error_diagnostic(error: CannotCheck, file: str, places: Places) -> lsp.Diagnostic:
    lines = places.lines(file)
    number = min(error.line or 1, len(lines))
    line = lines[number - 1]
    span = Span(file, number, len(line) - len(line.lstrip()) + 1, number, len(line) + 1)
    message = f"cannot check: {one_line(error.cause)}"
    return lsp.Diagnostic(places.range(span), message, severity=_ERROR, source=SOURCE)


def _links(finding: Finding, places: Places) -> Iterator[lsp.DiagnosticRelatedInformation]:
    notes = {span: f"using {source_text(span, places.lines)}" for span in finding.premises}
    if against := finding.against:
        notes = {**notes, against: f"compared with {source_text(against, places.lines)}"}
    for doubt in finding.doubts:
        if doubt.span and not doubt.closed_by:
            notes.setdefault(doubt.span, describe(doubt.cause))
    for span, note in notes.items():
        location = lsp.Location(places.uri(span.file), places.range(span))
        yield lsp.DiagnosticRelatedInformation(location, note)


def _lines_of(file: str) -> list[str]:
    """An error may be about a file that cannot be read."""
    with suppress(CannotCheck):
        return source_lines(file)
    return [""]
