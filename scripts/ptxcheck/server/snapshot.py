"""The open files at one moment, and what has been found in them."""

from __future__ import annotations

import traceback
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, slots=True)
class Options:
    strict: bool = False
    jobs: int | None = None
    shared_folders: tuple[Path, ...] = ()


class Snapshot:
    """Each edit makes a new one. Its methods must run with `texts` overlaid, on one thread."""

    def __init__(self, texts: Mapping[Path, str], options: Options) -> None:
        self.texts, self.options = texts, options
        # Set once a newer snapshot has taken its place.
        self.stale = Event()
        # For each file that has been checked, only its own findings.
        self.results: dict[Path, Result] = {}
        self.errors: list[CannotCheck] = []
        self._fixes: dict[Finding, tuple[Fix, ...]] = {}
        # The roots that each file was last read from, or may have been if they were malformed.
        self._roots: dict[Path, list[Path]] = {}
        # The latest results of the files whose text is still the same.
        self._earlier: dict[Path, Result] = {}

    def after_edit(self, texts: Mapping[Path, str]) -> Snapshot:
        self.stale.set()
        new = Snapshot(texts, self.options)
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

    def fixes_for(self, findings: list[Finding], result: Result) -> dict[Finding, tuple[Fix, ...]]:
        """An editor asks again whenever the cursor moves, and the search is slow."""
        if not all(each in self._fixes for each in findings):
            jobs = self.options.jobs
            self._fixes |= api.fixes_for(findings, result.documents, jobs=jobs, stale=self.stale)
        return {each: self._fixes[each] for each in findings}

    def _check(self, files: list[Path], roots: list[Path] | None) -> None:
        runs = {}
        for root in self._project_roots(files) if roots is None else roots:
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
            self.results[file] = Result(tuple(documents), self.options.strict)

    def _project_roots(self, files: list[Path]) -> list[Path]:
        roots = []
        for folder in dict.fromkeys(map(_folder_of_roots, files)):
            # A file with no project is checked alone, and that reports a faulty manifest too.
            with suppress(CannotCheck):
                roots += [each.file for each in sources_of(folder, self.options.shared_folders)]
        return list(dict.fromkeys(roots))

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
        documents = api.check(
            [root],
            jobs=self.options.jobs,
            shared_folders=self.options.shared_folders,
            stale=self.stale,
            only=files,
        )
        return apply_baselines(Result(tuple(documents), self.options.strict))


def _folder_of_roots(file: Path) -> Path:
    holders = (folder_holding(name, file.parent) for name in (MANIFEST, "main.ptx"))
    return next(filter(None, holders), file.parent)
