"""The one way to check documents, which the command, pytest and the build gate all call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ptxcheck.document.boundary import real_path
from ptxcheck.document.load import load_document
from ptxcheck.document.sources import source_containing, sources_of
from ptxcheck.model.finding import CheckedDocument, Explanation
from ptxcheck.pipeline.cache import Cache, opened_cache
from ptxcheck.pipeline.plan import Entry, plan_for

if TYPE_CHECKING:
    from ptxcheck.pipeline.schedule import UnitWork

# Is told how many sections are done, and out of how many.
Progress = Callable[[int, int], None]


def check(
    paths: Sequence[str | Path],
    *,
    jobs: int | None = None,
    use_cache: bool = True,
    shared_folders: Sequence[str | Path] = (),
    progress: Progress | None = None,
) -> list[CheckedDocument]:
    """One result for each distinct root, in the order of `paths`.

    Bad input raises `CannotCheck` before anything is checked. A claim that the checker itself
    failed on gives a finding that is `unfinished`.
    """
    sources = [source for path in paths for source in sources_of(path, shared_folders)]
    with opened_cache(use_cache) as cache:
        plans = [plan_for(source, cache) for source in dict.fromkeys(sources)]
        new = [entry for plan in plans for entry in plan.entries if entry.findings is None]
        if new:
            _check_entries(new, jobs, cache, progress)
    return [plan.result() for plan in plans]


def explain(
    file: str | Path, line: int, shared_folders: Sequence[str | Path] = ()
) -> list[Explanation]:
    """The findings at a line, each with its claim and outcomes, as its project's run has them."""
    from ptxcheck.pipeline.explain import explain_line

    document = load_document(source_containing(file, shared_folders))
    with opened_cache(True) as cache:
        return explain_line(document, str(real_path(Path(file))), line, cache)


def _check_entries(
    entries: list[Entry], jobs: int | None, cache: Cache, progress: Progress | None
) -> None:
    from ptxcheck.pipeline.schedule import check_units

    finished = 0

    def record(work: UnitWork) -> None:
        nonlocal finished
        entry = entries[work.number]
        entry.findings = work.findings
        if work.sound:
            cache.findings.put(entry.key, work.findings)
        finished += 1
        if progress:
            progress(finished, len(entries))

    check_units([entry.unit for entry in entries], jobs, cache.outcomes, record)
