"""From a path on the command line to the files to load, each with its surroundings."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ptxcheck.document.boundary import SHARED_FOLDERS_VARIABLE, Boundary, real_path
from ptxcheck.document.files import file_errors
from ptxcheck.document.manifest import MANIFEST, target_sources
from ptxcheck.document.project import folder_holding, roots_of
from ptxcheck.document.surroundings import root_including
from ptxcheck.model.errors import CannotCheck


@dataclass(frozen=True, slots=True)
class Source:
    """A root file, or an included file that is checked alone."""

    file: Path
    # The folder of its manifest.
    project: Path | None
    shared: tuple[Path, ...]


def sources_of(path: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Source]:
    shared = _shared(shared_folders)
    given = Path(path)
    with file_errors():
        if not given.exists():
            raise CannotCheck("no such file or folder", str(path))
        folder = real_path(given if given.is_dir() else given.parent)
        project = folder_holding(MANIFEST, folder)
        if given.is_dir() or given.name == MANIFEST:
            return [Source(root, project, shared) for root in roots_of(folder, shared)]
        if project is None:
            return [Source(real_path(given), None, shared)]
        return [Source(Boundary(project, shared).admit(given, str(path), None), project, shared)]


def source_containing(file: str | Path, shared_folders: Sequence[str | Path] = ()) -> Source:
    """The project's root that includes the file, or else the file alone."""
    source, *_ = sources_of(file, shared_folders)
    if source.project is None:
        return source
    boundary = Boundary(source.project, source.shared)
    root = root_including(source.file, target_sources(boundary), boundary)
    return Source(root or source.file, source.project, source.shared)


def _shared(folders: Sequence[str | Path]) -> tuple[Path, ...]:
    from_environment = os.environ.get(SHARED_FOLDERS_VARIABLE, "").split(os.pathsep)
    return tuple(real_path(Path(folder)) for folder in (*folders, *from_environment) if folder)
