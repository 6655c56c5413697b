"""One run, as the command, pytest and the build gate all make it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from ptxcheck import api
from ptxcheck.document.sources import Source
from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.baseline.matching import apply_baselines
from ptxcheck.report.baseline.since import excuse_since
from ptxcheck.report.progress import progress_on
from ptxcheck.report.result import Result


def run(
    paths: Sequence[Path | Source],
    *,
    strict: bool = False,
    jobs: int | None = None,
    use_cache: bool = True,
    shared_folders: Sequence[Path] = (),
    since: str | None = None,
) -> Result:
    """With `since`, the findings that this git revision had are excused as a baseline's are."""

    def check(paths: Sequence[Path | Source]) -> tuple[CheckedDocument, ...]:
        with progress_on(sys.stderr) as progress:
            documents = api.check(
                paths,
                jobs=jobs,
                use_cache=use_cache,
                shared_folders=tuple(shared_folders),
                progress=progress,
            )
        return tuple(documents)

    result = apply_baselines(Result(check(paths), strict))
    return result if since is None else excuse_since(since, result, check)
