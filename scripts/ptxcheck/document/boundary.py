"""The folders that a document may read from."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ptxcheck.model.errors import CannotCheck

SHARED_FOLDERS_VARIABLE = "PTXCHECK_ALLOW_INCLUDE"


def real_path(path: Path) -> Path:
    """The absolute path with links followed. Unlike `Path.resolve`, a loop of links is no error."""
    return Path(os.path.realpath(path))


def repository_top(folder: Path) -> Path:
    """The top of the git repository around the folder, or else the folder itself."""
    return next((top for top in (folder, *folder.parents) if (top / ".git").exists()), folder)


@dataclass(frozen=True)
class Boundary:
    """The project, the rest of its repository, and the folders that the user has admitted."""

    project: Path
    shared: tuple[Path, ...] = ()

    @cached_property
    def _top(self) -> Path:
        return repository_top(self.project)

    def contains(self, real: Path) -> bool:
        return not _is_gits(real) and any(map(real.is_relative_to, (self._top, *self.shared)))

    def admit(self, path: Path, file: str, line: int | None) -> Path:
        """The real path, or an error at the place that asked for it."""
        real = real_path(path)
        if _is_gits(real):
            raise CannotCheck(f"{real} is in a .git folder and is refused", file, line)
        if not self.contains(real):
            cause = (
                f"{real} is outside the project {self._top} and is refused;"
                f" admit its folder with --allow-include or {SHARED_FOLDERS_VARIABLE}"
            )
            raise CannotCheck(cause, file, line)
        return real


def _is_gits(real: Path) -> bool:
    """A checkout in CI keeps its access token there. Some file systems ignore case."""
    return ".git" in map(str.lower, real.parts)
