"""How a report names a file."""

from __future__ import annotations

from pathlib import Path

from ptxcheck.document.boundary import repository_top


def short_path(file: str | Path) -> str:
    """Relative to the working folder when it lies inside, else absolute."""
    return _relative(Path(file).absolute(), Path.cwd())


def repository_path(file: str | Path) -> str:
    """Relative to the top of the repository that we stand in, which is how GitHub finds a file."""
    return _relative(Path(file).absolute(), repository_top(Path.cwd()))


def _relative(path: Path, folder: Path) -> str:
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
