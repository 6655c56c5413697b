"""The files of a git revision, as an overlay on the working tree. Nothing is checked out.

The paths stay the same, so whatever has not changed since is answered by the cache.
"""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from ptxcheck.document.boundary import real_path, repository_top
from ptxcheck.model.errors import CannotCheck

_LINK, _SUBMODULE = "120000", "160000"


class Revision:
    """A commit of the repository around a folder. An unknown name raises `CannotCheck`."""

    def __init__(self, name: str, folder: Path) -> None:
        self.top = repository_top(folder)
        self.commit = self._commit(name)
        self.overlay: dict[Path, Callable[[], bytes] | None] = {}
        # By a file's path today, the one that it had.
        self.renamed: dict[Path, Path] = {}
        listed = (row.split("\t", 1) for row in self._list("ls-tree", "-r", "-z", self.commit))
        self._tree = {self.top / path: details.split() for details, path in listed}
        changes = iter(self._list("diff-index", "-z", "--name-status", "-M", self.commit, "--"))
        for status, path in zip(changes, changes, strict=True):
            self._restore(path)
            if status.startswith("R"):
                self._restore(new_path := next(changes))
                self.renamed[self.top / new_path] = self.top / path
        for path in self._list("ls-files", "-z", "--others", "--exclude-standard"):
            self._restore(path)

    def has(self, file: Path) -> bool:
        """Whether git knows what the file held. It does not for one that it ignores."""
        return any(path in self._tree for path in (file, *file.parents))

    def _restore(self, path: str) -> None:
        file = self.top / path
        mode, _, identity = self._tree.get(file, ("", "", ""))
        if mode == _SUBMODULE and (file / ".git").exists():
            self.overlay.update(Revision(identity, file).overlay)
        # An overlay follows links, so it would change the file that one leads to.
        elif mode not in (_LINK, _SUBMODULE) and real_path(file) == file:
            fetch = partial(self._git, "cat-file", "--filters", f"{self.commit}:{path}")
            self.overlay[file] = cache(fetch) if mode else None

    def _commit(self, name: str) -> str:
        is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == b"true"
        try:
            found = self._git("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
            # The first call lets through `^main`, which means "not main".
            self._git("cat-file", "-e", commit := found.decode().strip())
        except CannotCheck as error:
            advice = "; the clone is shallow, so fetch more of its history" if is_shallow else ""
            raise CannotCheck(f"git knows no commit {name!r}{advice}", str(self.top)) from error
        return commit

    def _list(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._git(*arguments)).split("\0")[:-1]

    def _git(self, *arguments: str) -> bytes:
        try:
            done = subprocess.run(["git", "-C", self.top, *arguments], capture_output=True)
        except OSError as error:
            raise CannotCheck(f"--since needs git: {error.strerror}") from error
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise CannotCheck(f"--since cannot read the history: {cause}", str(self.top))
        return done.stdout
