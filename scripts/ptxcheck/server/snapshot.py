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
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Fix
from ptxcheck.report.baseline.matching import apply_baselines, files_recording
from ptxcheck.report.result import Result


class Snapshot:
    """Each edit makes a new one. Its methods must run with `texts` overlaid, on one thread."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts = texts
        # Set once a newer snapshot has taken its place.
        self.stale = Event()
        # For each file that has been checked, only its own findings.
        self.results: dict[Path, Result] = {}
        self.errors: list[CannotCheck] = []
        self._fixes: dict[tuple[Finding, ...], list[Fix]] = {}
        # The roots that each file was last read from, or may have been if they were malformed.
        self._roots: dict[Path, list[Path]] = {}
        # The latest results of the files whose text is still the same.
        self._earlier: dict[Path, Result] = {}

    def after_edit(self, texts: Mapping[Path, str]) -> Snapshot:
        self.stale.set()
        new = Snapshot(texts)
        new._roots = {file: roots for file, roots in self._roots.copy().items() if file in texts}
        latest = self._earlier | self.results
        new._earlier = {
            file: latest[file] for file in latest if texts.get(file) == self.texts[file]
        }
        return new

    def result_for(self, file: Path) -> Result:
        """The quick way, which trusts that the same roots still read the file."""
        if file not in self.results:
            self._check([file], self._roots.get(file))
        return self.results[file]

    def check_the_rest(self) -> None:
        self._check([file for file in self.texts if file not in self.results], None)

    def fixes_for(self, result: Result, *findings: Finding) -> list[Fix]:
        """An editor asks again whenever the cursor moves, and the search is slow."""
        if findings not in self._fixes:
            found = api.fixes_for(findings, result.documents, stale=self.stale)
            self._fixes[findings] = [fix for fixes in found.values() for fix in fixes]
        return self._fixes[findings]

    def _check(self, files: list[Path], roots: list[Path] | None) -> None:
        runs = {}
        for root in _project_roots(files) if roots is None else roots:
            read: set[Path] = set()
            with observed(read.add):
                runs[root] = self._run(root, files), read
        for file in files:
            own = {root: run for root, (run, read) in runs.items() if not run or file in read}
            results = list(filter(None, own.values()))
            self._roots[file] = list(own)
            if own and not results and file in self._earlier:
                # Half-typed XML in another file should not make this one's findings blink.
                results = [self._earlier[file]]
            elif not results and root_tag(file) in vocabulary.FILE_ROOTS:
                results = list(filter(None, [self._run(file, [file])]))
            documents = (
                replace(each, findings=tuple(f for f in each.findings if f.span.file == str(file)))
                for result in results
                for each in result.documents
            )
            self.results[file] = Result(tuple(documents))

    def _run(self, root: Path, files: Collection[Path]) -> Result | None:
        """The sections of these files, as the command finds them in a run on the root."""
        if self.stale.is_set():
            raise Stale
        try:
            result = self._excused(root, files)
            # Whether a slip was moved here or copied depends on the file where it was recorded.
            if others := files_recording(result).difference(files):
                return self._excused(root, others.union(files))
            return result
        except CannotCheck as error:
            self.errors.append(error.with_traceback(None))
        except Stale:
            raise
        except Exception:
            traceback.print_exc()
            self.errors.append(CannotCheck("internal error; see the server's log", str(root)))
        return None

    def _excused(self, root: Path, files: Collection[Path]) -> Result:
        documents = api.check([root], stale=self.stale, only=files)
        return apply_baselines(Result(tuple(documents)))


def _project_roots(files: list[Path]) -> list[Path]:
    folders = (
        folder_holding(MANIFEST, f.parent) or folder_holding("main.ptx", f.parent) for f in files
    )
    roots = []
    for folder in dict.fromkeys(filter(None, folders)):
        # Its files are then checked alone, and that reports a faulty manifest.
        with suppress(CannotCheck):
            roots += [each.file for each in sources_of(folder)]
    return list(dict.fromkeys(roots))
