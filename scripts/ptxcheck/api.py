"""The one way to check documents, which the command, pytest and the build gate all call."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path
from threading import Event

from ptxcheck.document.boundary import real_path
from ptxcheck.document.files import Overlay, overlaid
from ptxcheck.document.load import Loaded
from ptxcheck.document.parts import Recall
from ptxcheck.document.sources import Source, names_a_project, sources_containing, sources_of
from ptxcheck.document.unread import unread_files
from ptxcheck.document.versions import never_read
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model.finding import CheckedDocument, Explanation, Finding
from ptxcheck.model.fix import Fix
from ptxcheck.model.source import Span
from ptxcheck.pipeline.cache import Cache, opened_cache
from ptxcheck.pipeline.plan import Entry, Plan, plans_for
from ptxcheck.pipeline.pool import SHARED_WORKERS
from ptxcheck.pipeline.pool import Workers as Workers
from ptxcheck.pipeline.schedule import check_sections
from ptxcheck.pipeline.stages import Result, Task

# Is told how many sections are done, and out of how many.
Progress = Callable[[int, int], None]


def check(
    paths: Sequence[str | Path | Source],
    *,
    jobs: int | None = None,
    use_cache: bool = True,
    shared_folders: Sequence[str | Path] = (),
    progress: Progress | None = None,
    workers: Workers = SHARED_WORKERS,
    stale: Event | None = None,
    overlay: Overlay | None = None,
    only: Collection[Path] = (),
) -> list[CheckedDocument]:
    """One result for each distinct version of each root, in the order of `paths`.

    Bad input raises `CannotCheck` before anything is checked. A claim that the checker itself
    failed on gives a finding that is `unfinished`. A file in `overlay` is read from there. If
    `only` names files, a result has only the sections with text from those, and their findings.

    Another thread may set `stale` to give the check up, and then it raises `Stale`. The `workers`
    stay warm, and the sections that were finished stay in the cache.
    """
    with overlaid(overlay):
        sources: list[Source] = []
        whole: set[Path] = set()
        for path in paths:
            found = [path] if isinstance(path, Source) else sources_of(path, shared_folders)
            sources += found
            if not isinstance(path, Source) and names_a_project(path):
                whole.update(source.file for source in found)
        with opened_cache(use_cache) as cache:
            plans = plans_for(sources, cache, {str(real_path(file)) for file in only})
            new = {e.key: e for plan in plans for e in plan.entries if e.findings is None}
            if new:
                _check_entries(list(new.values()), cache, progress, workers, jobs, stale)
        documents = _with_targets([*map(Plan.result, plans, repeat(Recall()))])
        left_out = _left_out([loaded for plan in plans for loaded in plan.alike], whole)
        # A document is loaded on first use, which must see the same files.
        return [
            replace(each, left_out=left_out, load=partial(copy_context().run, each.load))
            for each in documents
        ]


def explain(
    file: str | Path,
    line: int,
    shared_folders: Sequence[str | Path] = (),
    overlay: Overlay | None = None,
    workers: Workers = SHARED_WORKERS,
) -> list[Explanation]:
    """The findings at a line, each with its claim and outcomes, as its project's run has them."""
    from ptxcheck.pipeline.explain import explain_line

    name = str(real_path(Path(file)))
    found: dict[Finding, Explanation] = {}
    with overlaid(overlay), opened_cache(True) as cache:
        for plan in plans_for(sources_containing(file, shared_folders), cache, {name}):
            if name in plan.reading.loaded.files:
                for each in explain_line(plan.result().document, name, line, cache, workers):
                    if plan.reading.answers_for(each.finding.span):
                        found.setdefault(each.finding, each)
    return list(found.values())


def explain_findings(
    findings: Sequence[Finding], documents: Sequence[CheckedDocument]
) -> list[Explanation]:
    """Each of the findings, which `check` gave with `documents`, with its claim and outcomes."""
    from ptxcheck.pipeline.explain import explain_line

    found: dict[Finding, Explanation] = {}
    with opened_cache(True) as cache:
        for finding in (each for each in findings if each not in found):
            checked = next(each for each in documents if finding in each.findings)
            file, line, *_ = finding.span
            for each in explain_line(checked.document, file, line, cache, SHARED_WORKERS):
                found |= {
                    f: replace(each, finding=f) for f in findings if f.span == each.finding.span
                }
    return list(found.values())


def fixes_for(
    findings: Sequence[Finding],
    documents: Sequence[CheckedDocument],
    *,
    jobs: int | None = None,
    overlay: Overlay | None = None,
    workers: Workers = SHARED_WORKERS,
    stale: Event | None = None,
) -> dict[Finding, tuple[Fix, ...]]:
    """The checked fixes for wrong or suspect findings of `documents`, the likeliest first.

    `documents` come from `check`, and the options are as there. Each fix has one `edit` of a file's
    text, and either `is_safe` or a `caution` that says why it is only offered. A finding has at
    most one safe fix, and all the safe fixes go together. The search takes about a second for each
    finding: `fixes_for([finding], documents)[finding]`.
    """
    from ptxcheck.pipeline.fixes import find_fixes

    run = partial(check_sections, workers=workers, jobs=jobs, stale=stale)
    with overlaid(overlay):
        sections = (each for checked in documents for each in sections_of(checked.document))
        return find_fixes(findings, sections, run)


def _with_targets(documents: list[CheckedDocument]) -> list[CheckedDocument]:
    """A finding names the targets that have it, unless they are all those of its roots."""
    of_root: dict[str, set[str]] = defaultdict(set)
    for checked in documents:
        of_root[checked.file].update(checked.targets)
    if len(of_root) == len(documents):
        return documents
    having: dict[Finding, set[str]] = defaultdict(set)
    possible: dict[Finding, set[str]] = defaultdict(set)
    for checked in documents:
        for finding in checked.findings:
            having[finding].update(checked.targets)
            possible[finding].update(of_root[checked.file])

    def named(finding: Finding) -> Finding:
        if having[finding] == possible[finding]:
            return finding
        return replace(finding, targets=tuple(sorted(having[finding])))

    return [replace(each, findings=tuple(map(named, each.findings))) for each in documents]


def _left_out(loaded: list[Loaded], whole: set[Path]) -> tuple[Span, ...]:
    """Only a run on the `whole` of a project's roots can tell that none of them reads a text."""
    read = {file for each in loaded for file in each.files}
    is_alone = all(each.source.is_alone for each in loaded)
    spans = [
        variant.span
        for variant in never_read(loaded)
        if whole or not variant.span.line or (variant.needs and not is_alone)
    ]
    files = (Span(file, 0, 0, 0, 0) for file in unread_files(whole, read))
    return tuple(dict.fromkeys([*spans, *files]))


def _check_entries(
    entries: list[Entry],
    cache: Cache,
    progress: Progress | None,
    workers: Workers,
    jobs: int | None,
    stale: Event | None,
) -> None:
    finished = 0

    def record(place: int, result: Result) -> None:
        nonlocal finished
        entries[place].findings = result.findings
        if result.is_sound:
            cache.findings.put(entries[place].key, result.findings)
        finished += 1
        if progress:
            progress(finished, len(entries))

    tasks = [Task(entry.section, cache.outcomes) for entry in entries]
    check_sections(tasks, record, workers, jobs, stale)
