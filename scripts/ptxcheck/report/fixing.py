"""`--fix` and `--diff`: a run's safe fixes are made in memory, then written or shown as a patch."""

from __future__ import annotations

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from ptxcheck import api
from ptxcheck.document.boundary import real_path
from ptxcheck.document.files import observed, overlaid, read_bytes
from ptxcheck.document.rewrite import replace_file, with_edits
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Edit, Fix
from ptxcheck.report.result import Result

# One fix can bring another slip to light.
_MOST_ROUNDS = 4


class Fixing:
    """The notes that `run` checks, as they would be with every safe fix made."""

    def __init__(self, run: Callable[[], Result], jobs: int | None) -> None:
        self._run = run
        self._stamps: dict[Path, object] = {}
        self._fixes: dict[Finding, tuple[Fix, ...]] = {}
        self._old: dict[Path, bytes] = {}
        self._new: dict[Path, bytes] = {}
        # The number of fixes in each file that has any.
        self.counts: dict[Path, int] = defaultdict(int)
        for rounds_left in reversed(range(_MOST_ROUNDS + 1)):
            with observed(self._note), overlaid(self._new):
                self._result = run()
                if not (rounds_left and self._fix(jobs)):
                    break

    @property
    def result(self) -> Result:
        """What is left, with the fixes that are only offered."""

        def offered(finding: Finding) -> Finding:
            fixes = self._fixes.get(finding)
            return replace(finding, fixes=fixes) if fixes else finding

        documents = self._result.documents
        changed = (replace(e, findings=tuple(map(offered, e.findings))) for e in documents)
        return replace(self._result, documents=tuple(changed))

    def write(self) -> list[CannotCheck]:
        """Gives an error for each file that was left alone. The others are written all the same."""
        errors = []
        for file, data in self._new.items():
            try:
                if _stamp(file) != self._stamps[file] or file.read_bytes() != self._old[file]:
                    raise OSError(0, "it changed while it was being checked")
                if not (file.stat().st_mode & stat.S_IWUSR and os.access(file, os.W_OK)):
                    raise OSError(0, "it is read-only")
                replace_file(file, data)
            except OSError as error:
                errors.append(CannotCheck(f"not fixed: {error.strerror}", str(file)))
                del self.counts[file]
        if errors:
            self._result = self._run()
        return errors

    def patch(self) -> Iterator[bytes]:
        """The lines of a unified diff, for `git apply` or `patch -p1` in the working folder."""
        for file, data in sorted(self._new.items()):
            old, new = (BytesIO(each).readlines() for each in (self._old[file], data))
            for line in diff_bytes(unified_diff, old, new, _label("a", file), _label("b", file)):
                yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"

    def _note(self, file: Path) -> None:
        self._stamps.setdefault(real_path(file), _stamp(file))

    def _fix(self, jobs: int | None) -> bool:
        """Searches the findings that are new, and tells whether any had a safe fix."""
        new = [each for each in self._result.notable() if each not in self._fixes]
        found = api.fixes_for(new, self._result.documents, jobs=jobs)
        edits: dict[Path, set[Edit]] = defaultdict(set)
        for fix in (fix for fixes in found.values() for fix in fixes if fix.is_safe):
            edits[Path(fix.edit.span.file)].add(fix.edit)
        for file, each in edits.items():
            self._old.setdefault(file, data := read_bytes(file))
            self._new[file] = with_edits(data, each)
            self.counts[file] += len(each)
        # An edit moves the columns of its line, so what was found there must be found again.
        moved = {edit.span[:2] for each in edits.values() for edit in each}
        self._fixes = {
            finding: fixes
            for finding, fixes in (self._fixes | found).items()
            if moved.isdisjoint(fix.edit.span[:2] for fix in fixes)
        }
        return bool(edits)


def _stamp(file: Path) -> object:
    with suppress(OSError, ValueError):
        status = file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _label(side: str, file: Path) -> bytes:
    """As git writes it: a name with a space ends in a tab, and a stranger one is quoted."""
    name = f"{side}/{Path(os.path.relpath(file)).as_posix()}"
    if '"' in name or not name.isprintable():
        return b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(name))
    return os.fsencode(name + "\t" * (" " in name))
