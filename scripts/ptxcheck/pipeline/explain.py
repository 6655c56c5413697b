"""How the findings at one line came about."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ptxcheck.judge import judge
from ptxcheck.judge.levels import at_its_level
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.document import Block, Document, Node, Words, texts_in
from ptxcheck.model.finding import Explanation, Finding
from ptxcheck.model.source import Span
from ptxcheck.pipeline.cache import Cache
from ptxcheck.pipeline.fixes import find_fixes
from ptxcheck.pipeline.pool import Workers
from ptxcheck.pipeline.schedule import check_sections
from ptxcheck.pipeline.stages import Result, Task


def explain_line(
    document: Document, file: str, line: int, cache: Cache, workers: Workers
) -> list[Explanation]:
    """Whole sections are checked, since a finding can depend on the claims around it."""
    preamble, *sections = sections_of(document)
    reached = [each for each in sections if _reaches(each.block, file, line)]
    tasks = [Task(each, cache.outcomes, shows_working=True) for each in (preamble, *reached)]
    results: dict[int, Result] = {}
    check_sections(tasks, results.__setitem__, workers, jobs=1)
    found = [
        replace(_explanation(finding, result), finding=at_its_level(finding, document.settings))
        for _, result in sorted(results.items())
        for finding in result.findings
        if _covers(finding.span, file, line) or (finding.unfinished and finding.rule == "section")
    ]
    run = partial(check_sections, workers=workers, jobs=1)
    fixes = find_fixes([each.finding for each in found], [preamble, *sections], run)
    return [replace(e, finding=replace(e.finding, fixes=fixes[e.finding])) for e in found]


def _covers(span: Span, file: str, line: int) -> bool:
    return span.file == file and span.line <= line <= span.end_line


def _reaches(node: Node, file: str, line: int) -> bool:
    if not isinstance(node, Words) and _covers(node.span, file, line):
        return True
    if isinstance(node, Block):
        return any(_reaches(child, file, line) for child in node.children)
    return any(_covers(text.whole, file, line) for text in texts_in([node]))


def _explanation(finding: Finding, result: Result) -> Explanation:
    """Several rules may have made a claim at the finding's place, and one of them prevailed."""
    unclaimed = Explanation(Claim(finding.rule, finding.span, finding.message), (), finding)
    here = (Explanation(*each, finding) for each in result.working if each[0].span == finding.span)
    return max(here, key=_likeness, default=unclaimed)


def _likeness(candidate: Explanation) -> tuple[bool, bool]:
    claim, finding = candidate.claim, candidate.finding
    return judge(claim, candidate.outcomes) == finding, claim.rule == finding.rule
