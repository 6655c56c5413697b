"""The source lines of a finding, with carets under the part at fault."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ptxcheck.model.finding import Finding
from ptxcheck.model.source import Span
from ptxcheck.report.wording.palette import Palette
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import one_line, printable, width

Sources = Callable[[str], Sequence[str]]

# A paragraph often stands on one line, so a long line is cut to the stretch that matters.
MOST_CHARACTERS = 120
LEAD_IN = 40
MOST_LINES = 4


def excerpt(finding: Finding, sources: Sources, palette: Palette) -> list[str]:
    focus, against = finding.focus or finding.span, finding.against
    gutter = len(str(max(focus.end_line, against.end_line if against else 0)))

    def row(label: object, text: str) -> str:
        return f"  {palette.paint('dim', f'{label:>{gutter}} |')} {text}".rstrip()

    marked: list[str] = []
    for number in _line_numbers(focus):
        text, carets = _shown(focus, number, sources)
        marked.append(row(number, text))
        if "^" in carets:
            marked.append(row("", palette.paint(finding.verdict, carets)))
    if against is None:
        return marked
    if against.file != focus.file:
        other = [row(n, _shown(against, n, sources)[0]) for n in _line_numbers(against)]
        return [*marked, f"  against {printable(short_path(against.file))}", *other]
    numbers = [n for n in _line_numbers(against) if not focus.line <= n <= focus.end_line]
    other = [row(n, _shown(against, n, sources)[0]) for n in numbers]
    return [*other, *marked] if against.line <= focus.line else [*marked, *other]


def source_text(span: Span, sources: Sources) -> str:
    """What the span covers, on one line."""
    lines = list(sources(span.file)[span.line - 1 : span.end_line])
    if lines:
        lines[-1] = lines[-1][: span.end_column - 1]
        lines[0] = lines[0][span.column - 1 :]
    return one_line(" ".join(lines))


def _line_numbers(span: Span) -> range:
    return range(span.line, min(span.end_line + 1, span.line + MOST_LINES))


def _shown(span: Span, number: int, sources: Sources) -> tuple[str, str]:
    """One line as it is printed, and the carets that go under the span's part of it."""
    lines = sources(span.file)
    line = printable(lines[number - 1]).rstrip() if number <= len(lines) else ""
    first = len(line) - len(line.lstrip())
    start = max(first, span.column - 1 if number == span.line else 0)
    end = span.end_column - 1 if number == span.end_line else len(line)
    if span.line == span.end_line:
        end = max(end, start + 1)
    left = first
    if end - first > MOST_CHARACTERS:
        left = max(first, start - LEAD_IN)
    right = left + MOST_CHARACTERS
    opening, closing = "…" * (left > first), "…" * (right < len(line))
    indent = width(opening + line[left:start])
    carets = "^" * (max(1, width(line[start : min(end, right)])) if end > start else 0)
    return opening + line[left:right] + closing, " " * indent + carets
