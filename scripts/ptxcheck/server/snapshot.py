"""The open files at one moment, and what has been found in them."""

from __future__ import annotations

import traceback
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from ptxcheck import api
from ptxcheck.document import vocabulary
from ptxcheck.document.files import observed
from ptxcheck.document.manifest import MANIFEST
from ptxcheck.document.project import folder_holding
from ptxcheck.document.sources import sources_of
from ptxcheck.document.surroundings import root_tag
from ptxcheck.model.errors import CannotCheck, Stale
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.model.fix import Fix
from ptxcheck.report.baseline.matching import apply_baselines, files_recording
from ptxcheck.report.result import Result


class Snapshot:
    """Each edit makes a new one. Its methods must run with `texts` overlaid, on one thread."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts = texts
        # Set once a newer snapshot has taken its place.
        self.stale = Event()
        # By the root that cannot be checked.
        self.errors: dict[Path, CannotCheck] = {}
        self._results: dict[Path, Result] = {}
        # The latest results of the files whose text is still the same.
        self._earlier: dict[Path, Result] = {}
        self._fixes: dict[tuple[Finding, ...], list[Fix]] = {}
        # The files that each root was last seen to read.
        self._read: dict[Path, set[Path]] = {}

    def after_change(self, texts: Mapping[Path, str]) -> Snapshot:
        self.stale.set()
        new, latest = Snapshot(texts), self._earlier | self._results
        new._earlier = {e: latest[e] for e in latest if texts.get(e) == self.texts[e]}
        # An edit can change only what its own roots read, and those are checked first.
        if texts.keys() == self.texts.keys() and texts != self.texts:
            new._read = self._read.copy()
        return new

    def result_for(self, file: Path) -> Result:
        """The file's own findings, from every root that reads it."""
        if file not in self._results:
            own = (
                replace(each, findings=tuple(f for f in each.findings if f.span.file == str(file)))
                for each in self._documents_with(file)
            )
            self._results[file] = Result(tuple(own))
        return self._results[file]

    def fixes_for(self, result: Result, *findings: Finding) -> list[Fix]:
        """An editor asks again whenever the cursor moves, and the search is slow."""
        if findings not in self._fixes:
            found = api.fixes_for(findings, result.documents, stale=self.stale)
            self._fixes[findings] = [fix for fixes in found.values() for fix in fixes]
        return self._fixes[findings]

    def _documents_with(self, file: Path) -> Collection[CheckedDocument]:
        roots = [root for root in _project_roots(file) if file in self._read.get(root, {file})]
        if documents := [each for root in roots for each in self._check(root, file)]:
            return documents
        # Half-typed XML in another file should not make this one's findings blink.
        if file in self._earlier and not self.errors.keys().isdisjoint(roots):
            return self._earlier[file].documents
        return self._check(file, file) if root_tag(file) in vocabulary.FILE_ROOTS else ()

    def _check(self, root: Path, file: Path) -> Collection[CheckedDocument]:
        """The sections of the file, as the command finds them in a run on the root."""
        read: set[Path] = set()

        def before_reading(path: Path) -> None:
            if self.stale.is_set():
                raise Stale
            read.add(path)

        try:
            with observed(before_reading):
                result = self._excused(root, {file})
                # Whether a slip was moved here or copied depends on the file where it was recorded.
                if others := files_recording(result) - {file}:
                    result = self._excused(root, {file, *others})
        except CannotCheck as error:
            self.errors[root] = error.with_traceback(None)
        except Stale:
            raise
        except Exception:
            traceback.print_exc()
            self.errors[root] = CannotCheck("internal error; see the server's log", str(file))
        else:
            self._read[root] = read
            return result.documents if file in read else ()
        self._read.pop(root, None)
        return ()

    def _excused(self, root: Path, files: set[Path]) -> Result:
        return apply_baselines(Result(tuple(api.check([root], stale=self.stale, only=files))))


def _project_roots(file: Path) -> Collection[Path]:
    folder = folder_holding(MANIFEST, file.parent) or folder_holding("main.ptx", file.parent)
    # Otherwise the file is checked alone, and that reports a faulty manifest.
    with suppress(CannotCheck):
        return dict.fromkeys(each.file for each in sources_of(folder)) if folder else ()
    return ()
