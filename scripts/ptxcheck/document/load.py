"""From a path on the command line to documents."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.blocks import BlockBuilder
from ptxcheck.document.includes import (
    INCLUDE,
    SHARED_FOLDERS_VARIABLE,
    Boundary,
    Includes,
    real_path,
)
from ptxcheck.document.manifest import MANIFEST, target_sources
from ptxcheck.document.markup import Element, parse_file
from ptxcheck.document.project import folder_holding, roots_of
from ptxcheck.document.settings import SETTINGS_FILE, read_settings
from ptxcheck.document.surroundings import docinfo_above, root_including
from ptxcheck.model.document import Document
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.settings import Settings
from ptxcheck.model.source import SourceText


def load_documents(path: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Document]:
    """The documents of a project folder, or the one document of a root or an included file."""
    shared = _shared(shared_folders)
    given = Path(path)
    try:
        if given.is_dir():
            return _load_folder(real_path(given), shared)
        if not given.exists():
            raise CannotCheck("no such file or folder", str(path))
        file = real_path(given.parent) / given.name
        if file.name == MANIFEST:
            return _load_folder(file.parent, shared)
        if project := folder_holding(MANIFEST, file.parent):
            boundary = Boundary(project, shared)
            return [_load_file(boundary.admit(file, str(file), None), project, shared)]
        return [_load_file(real_path(file), None, shared)]
    except OSError as error:
        raise CannotCheck(f"cannot read: {error.strerror}", str(error.filename or path)) from error


def _shared(folders: Sequence[str | Path]) -> tuple[Path, ...]:
    from_environment = os.environ.get(SHARED_FOLDERS_VARIABLE, "").split(os.pathsep)
    return tuple(real_path(Path(folder)) for folder in (*folders, *from_environment) if folder)


def _load_folder(folder: Path, shared: tuple[Path, ...]) -> list[Document]:
    project = folder_holding(MANIFEST, folder)
    return [_load_file(root, project, shared) for root in roots_of(folder, shared)]


def _load_file(file: Path, project: Path | None, shared: tuple[Path, ...]) -> Document:
    content = parse_file(file)
    element = next(content.elements())
    if element.tag not in vocabulary.FILE_ROOTS:
        name = element.tag.rpartition(" ")[2]
        raise element.error(f"not PreTeXt source: the outermost element is <{name}>")
    settings_folder = folder_holding(SETTINGS_FILE, project or file.parent)
    top = project or settings_folder
    is_whole = element.tag in vocabulary.ROOTS or element.tag == "docinfo"
    macro_file = None if is_whole else _macro_file(file, project, top, shared)
    boundary = Boundary(top or (macro_file or file).parent, shared)
    builder = BlockBuilder(Includes(file, boundary))
    root = builder.root(content)
    inherited = _macros_in(macro_file, boundary) if macro_file else []
    settings = read_settings(settings_folder / SETTINGS_FILE) if settings_folder else Settings()
    return Document(root, (*inherited, *builder.macros), settings)


def _macro_file(
    file: Path, project: Path | None, top: Path | None, shared: tuple[Path, ...]
) -> Path | None:
    """The root or docinfo whose macros an included file is written with."""
    if project is None:
        return docinfo_above(file, top)
    boundary = Boundary(project, shared)
    roots = target_sources(boundary)
    if len(roots) == 1:
        return roots[0]
    return root_including(file, roots, boundary) or docinfo_above(file, top) or roots[0]


def _macros_in(file: Path, boundary: Boundary) -> list[SourceText]:
    """The macros of a docinfo or a root, without reading the root's book or article."""
    builder = BlockBuilder(Includes(file, boundary))
    element = next(parse_file(file).elements())
    heads: list[Element] = [element]
    if element.tag in vocabulary.ROOTS:
        heads = [child for child in element.elements() if child.tag in ("docinfo", INCLUDE)]
    for head in heads:
        if not builder.macros:
            builder.root(replace(element, children=[head]))
    return builder.macros
