"""Loading a document, with its macros and settings."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.blocks import BlockBuilder
from ptxcheck.document.boundary import Boundary
from ptxcheck.document.files import file_errors
from ptxcheck.document.includes import Includes
from ptxcheck.document.manifest import target_sources
from ptxcheck.document.markup import INCLUDE, Element, parse_file
from ptxcheck.document.parts import Part, Recall
from ptxcheck.document.project import folder_holding
from ptxcheck.document.settings import SETTINGS_FILE, read_settings
from ptxcheck.document.sources import Source, sources_of
from ptxcheck.document.surroundings import docinfo_above, root_including
from ptxcheck.model.document import Document
from ptxcheck.model.settings import Settings
from ptxcheck.model.source import SourceText


@dataclass(frozen=True, slots=True)
class Loaded:
    document: Document
    parsed: list[Part]


def load_documents(path: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Document]:
    """The documents of a project folder, or the one document of a root or an included file."""
    return [load_document(source) for source in sources_of(path, shared_folders)]


def load_document(source: Source) -> Document:
    return load(source).document


def load(source: Source, recall: Recall | None = None) -> Loaded:
    """An included file that `recall` knows, and that has not changed, is taken from there."""
    with file_errors(), _no_garbage_collection():
        content = parse_file(source.file)
        element = next(content.elements())
        if element.tag not in vocabulary.FILE_ROOTS:
            name = element.tag.rpartition(" ")[2]
            raise element.error(f"not PreTeXt source: the outermost element is <{name}>")
        settings_folder = folder_holding(SETTINGS_FILE, source.project or source.file.parent)
        top = source.project or settings_folder
        has_own_macros = element.tag in vocabulary.ROOTS or element.tag == "docinfo"
        macro_file = None if has_own_macros else _macro_file(source, top)
        boundary = Boundary(top or (macro_file or source.file).parent, source.shared)
        inherited = _macros_in(macro_file, boundary) if macro_file else []
        settings = _settings_in(settings_folder, source) if settings_folder else Settings()
        builder = BlockBuilder(Includes(source.file, boundary), recall)
        root = builder.root(content)
    return Loaded(Document(root, (*inherited, *builder.macros), settings), builder.parsed)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A book is a million small objects with no cycles, which the collector would keep visiting."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _settings_in(folder: Path, source: Source) -> Settings:
    file = folder / SETTINGS_FILE
    return read_settings(Boundary(folder, source.shared).admit(file, str(file), None))


def _macro_file(source: Source, top: Path | None) -> Path | None:
    """The root or docinfo whose macros an included file is written with."""
    if source.project is None:
        return docinfo_above(source.file, top)
    boundary = Boundary(source.project, source.shared)
    roots = target_sources(boundary)
    if len(roots) == 1:
        return roots[0]
    including = root_including(source.file, roots, boundary)
    return including or docinfo_above(source.file, top) or roots[0]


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
