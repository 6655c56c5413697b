"""`--since REV`: what a git revision would be found to have serves as a baseline."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ptxcheck.document.boundary import repository_top
from ptxcheck.document.files import overlaid
from ptxcheck.document.manifest import MANIFEST
from ptxcheck.document.revision import Revision
from ptxcheck.document.sources import Source, names_a_project, sources_of
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.baseline.file import Entry
from ptxcheck.report.baseline.matching import View
from ptxcheck.report.result import Result
from ptxcheck.report.wording.findings import error_line

Check = Callable[[Sequence[Path]], Sequence[CheckedDocument]]


class Since:
    """Made before the run, so that a revision that git does not know fails at once."""

    def __init__(
        self, name: str, paths: Sequence[Path | Source], shared_folders: Sequence[Path]
    ) -> None:
        self._files = [_file_for(path, shared_folders) for path in paths]
        self._top, *others = {repository_top(file.parent) for file in self._files}
        if others:
            raise CannotCheck("--since needs all the paths to lie in one git repository")
        self._revision = Revision(name, self._top)

    def excuse(self, result: Result, check: Check) -> Result:
        """Mark the findings that the revision had. It is checked only if there are any to mark."""
        if not result.notable():
            return result
        strict = any(map(result.is_strict, result.documents))
        old: Counter[Entry] = Counter()
        for file in self._files:
            old |= self._entries(file, strict, check)
        documents = (
            View(c, self._top).excuse(old, result.is_strict(c))[0] for c in result.documents
        )
        return replace(result, documents=tuple(documents), since=self._revision.commit[:7])

    def _entries(self, file: Path, strict: bool, check: Check) -> Counter[Entry]:
        """A revision that lacks the project, or cannot be checked, excuses nothing."""
        found: Counter[Entry] = Counter()
        with overlaid(self._revision.overlay):
            try:
                for checked in check([self._revision.renamed.get(file, file)]):
                    found |= View(checked, self._top).worth_recording(strict)
            except CannotCheck as error:
                note = (
                    f"every finding is new, as the revision cannot be checked: {error_line(error)}"
                )
                print(f"ptxcheck: {note}", file=sys.stderr)
                return Counter()
        return Counter({e: n for e, n in found.items() if self._revision.has(self._top / e.file)})


def _file_for(path: Path | Source, shared_folders: Sequence[Path]) -> Path:
    """The file that stands for a path, since git follows the renaming of files, not of folders."""
    if isinstance(path, Source):
        return path.file
    source = sources_of(path, shared_folders)[0]
    if source.project and names_a_project(path):
        return source.project / MANIFEST
    return source.file
