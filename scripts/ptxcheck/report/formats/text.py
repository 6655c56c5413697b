"""`--format text`: findings as a compiler would write them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from ptxcheck.document.files import source_lines
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.report.result import Result
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.excerpt import Sources, excerpt
from ptxcheck.report.wording.findings import place, sentences, verdict_label
from ptxcheck.report.wording.palette import PLAIN, Palette


def render(result: Result, palette: Palette = PLAIN, verbose: bool = False) -> str:
    listed = render_findings(result.notable(verbose), palette)
    stale = "\n".join(summary.stale_entries(result))
    return "\n\n".join(filter(None, [listed, stale, _summary(result, palette, verbose)])) + "\n"


def render_findings(findings: Iterable[Finding], palette: Palette = PLAIN) -> str:
    sources = cache(source_lines)
    return "\n\n".join(_finding(finding, sources, palette) for finding in findings)


def _finding(finding: Finding, sources: Sources, palette: Palette) -> str:
    message, *details = sentences(finding)
    heading = (
        palette.paint("bold", place(finding.span)),
        palette.paint(finding.verdict, verdict_label(finding)),
        f"[{finding.rule}]",
        message,
    )
    notes = (f"  {note}" for note in details)
    return "\n".join(["  ".join(heading), *excerpt(finding, sources, palette), *notes])


def _summary(result: Result, palette: Palette, verbose: bool) -> str:
    lines = [summary.tally(result)]
    if reasons := summary.commonest_reasons(result):
        lines.append(summary.REASONS_HEADING)
        digits = len(f"{reasons[0][0]:,}")
        lines += [f"  {count:>{digits},}  {code}: {sentence}" for count, code, sentence in reasons]
    lines += summary.left_out(result, verbose)
    if result.findings:
        style = Verdict.WRONG if result.failures else Verdict.PROVED
        lines.append(palette.paint(style, summary.outcome(result)))
    return "\n".join(lines)
