"""Looking for fixes, in workers, in every section and version that has a finding's text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from ptxcheck.document.files import source_lines
from ptxcheck.meaning.sections import Section
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Caution, Fix
from ptxcheck.pipeline.cache import Cache
from ptxcheck.pipeline.stages import Result, Task
from ptxcheck.repairs.excerpts import lines_in, lines_with_text


def find_fixes(
    findings: Sequence[Finding],
    sections: Iterable[Section],
    run: Callable[[Sequence[Task], Callable[[int, Result], None]], None],
) -> dict[Finding, tuple[Fix, ...]]:
    tasks: list[Task] = []
    cited: set[tuple[str, int]] = set()
    failing = [each for each in findings if each.verdict in (Verdict.WRONG, Verdict.SUSPECT)]
    for section in dict.fromkeys(sections if failing else ()):
        cited.update(*map(lines_with_text, section.cited))
        lines = lines_with_text(section.block)
        if asked := tuple(e for e in failing if not lines.isdisjoint(lines_in([e.span]))):
            # The goals of edited text are not worth remembering.
            tasks.append(Task(section, Cache().outcomes, to_fix=asked))
    results: dict[int, Result] = {}
    run(tasks, results.__setitem__)
    # What another section cites may have been carried on there.
    answers: dict[Finding, list[tuple[Fix, ...]]] = defaultdict(list)
    answers.update({each: [()] for each in failing if cited & lines_in([each.span])})
    for place, task in enumerate(tasks):
        found = {each: each.fixes for each in results[place].findings}
        for finding in task.to_fix:
            answers[finding].append(found.get(finding, ()))
    lines_of = cache(source_lines)

    def is_as_written(fix: Fix) -> bool:
        """Text that an entity stands for cannot be edited."""
        span, old, new = fix.edit
        is_plain = new.isascii() and not set(new) & set("<&\n")
        return is_plain and lines_of(span.file)[span.line - 1].startswith(old, span.column - 1)

    return {each: tuple(filter(is_as_written, _agreed(answers[each]))) for each in findings}


def _agreed(answers: list[tuple[Fix, ...]]) -> list[Fix]:
    """A fix is safe only if it is so wherever the text is read."""
    fixes = {fix.edit: fix for found in answers for fix in found}.values()
    return [
        fix
        if fix.caution or all(fix in found for found in answers)
        else replace(fix, caution=Caution.SHARED)
        for fix in fixes
    ]
