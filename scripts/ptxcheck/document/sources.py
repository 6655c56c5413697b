"""From a path on the command line to the files to load, each with its surroundings."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.boundary import SHARED_FOLDERS_VARIABLE, Boundary, real_path
from ptxcheck.document.files import file_errors, is_file
from ptxcheck.document.manifest import MANIFEST, target_sources, targets_of
from ptxcheck.document.project import folder_holding, roots_of
from ptxcheck.document.publication import UNKNOWN, Version, version_in
from ptxcheck.document.surroundings import root_including, root_tag
from ptxcheck.model.errors import CannotCheck


@dataclass(frozen=True, slots=True)
class Source:
    """A root file, or an included file that is checked alone, in one version."""

    file: Path
    # The folder of its manifest.
    project: Path | None
    shared: tuple[Path, ...]
    version: Version = UNKNOWN
    # The names of the targets that publish this version.
    targets: tuple[str, ...] = ()
    # The text that this version leaves out is not to be checked either.
    is_alone: bool = False


def names_a_project(path: str | Path) -> bool:
    return Path(path).is_dir() or Path(path).name == MANIFEST


def sources_of(path: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Source]:
    shared = _shared(shared_folders)
    given = Path(path)
    with file_errors():
        if not (is_file(real_path(given)) or given.exists()):
            raise CannotCheck("no such file or folder", str(path))
        folder = real_path(given if given.is_dir() else given.parent)
        project = folder_holding(MANIFEST, folder)
        is_whole = names_a_project(given)
        if project is None:
            files = roots_of(folder, shared) if is_whole else [real_path(given)]
            return [Source(file, None, shared) for file in files]
        boundary = Boundary(project, shared)
        files = target_sources(boundary) if is_whole else [boundary.admit(given, str(path), None)]
        return [source for file in files for source in _versions_of(file, boundary)]


def sources_containing(file: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Source]:
    """The project's root that includes the file, or else the file alone."""
    sources = sources_of(file, shared_folders)
    first = sources[0]
    if first.project is None:
        return sources
    boundary = Boundary(first.project, first.shared)
    if root := root_including(first.file, target_sources(boundary), boundary):
        return _versions_of(root, boundary)
    # Custom text, a row or plain LaTeX cannot be read alone.
    stands_alone = root_tag(first.file) in vocabulary.FILE_ROOTS
    return sources if stands_alone else sources_of(first.project, shared_folders)


def source_being_built(project: Path, root: Path, publication: Path) -> Source:
    """PreTeXt has chosen these files, and may have taken either from outside the project."""
    project, root, publication = map(real_path, (project, root, publication))
    boundary = Boundary(project, _shared(()))
    wider = replace(boundary, shared=(*boundary.shared, publication.parent))
    version = version_in(publication, root, wider)
    is_own = (project / MANIFEST).is_file() and boundary.contains(root)
    return Source(root, project if is_own else None, boundary.shared, version, is_alone=True)


def _versions_of(file: Path, boundary: Boundary) -> list[Source]:
    """A root that no target names is left to the standalone targets."""
    targets = targets_of(boundary)
    roots = [each.source for each in targets if each.source and boundary.contains(each.source)]
    roots = list(dict.fromkeys(roots))
    root: Path | None = file if file in roots else None
    if root is None and root_tag(file) not in vocabulary.ROOTS:
        root = roots[0] if len(roots) == 1 else root_including(file, roots, boundary)
    names = defaultdict(list)
    for name, line, source, publication in targets:
        if source == root and publication is None:
            names[Version()].append(name)
        # PreTeXt cannot build a target whose publication file is missing.
        elif source == root and publication and is_file(publication):
            admitted = boundary.admit(publication, str(boundary.project / MANIFEST), line)
            names[version_in(admitted, root or file, boundary)].append(name)
    unknown = Source(file, boundary.project, boundary.shared)
    return [replace(unknown, version=v, targets=tuple(n)) for v, n in names.items()] or [unknown]


def _shared(folders: Sequence[str | Path]) -> tuple[Path, ...]:
    from_environment = os.environ.get(SHARED_FOLDERS_VARIABLE, "").split(os.pathsep)
    return tuple(real_path(Path(folder)) for folder in (*folders, *from_environment) if folder)
