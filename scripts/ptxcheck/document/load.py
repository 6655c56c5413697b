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
from ptxcheck.document.parts import Part, Recall, Variant
from ptxcheck.document.project import settings_folder
from ptxcheck.document.publication import Version
from ptxcheck.document.settings import SETTINGS_FILE, read_settings
from ptxcheck.document.sources import Source, sources_of
from ptxcheck.document.surroundings import docinfo_above, root_including
from ptxcheck.model.document import Document
from ptxcheck.model.settings import Settings
from ptxcheck.model.source import SourceText


@dataclass(frozen=True, slots=True)
class Loaded:
    source: Source
    document: Document
    parsed: list[Part]
    variants: list[Variant]
    # Every file that was read.
    files: frozenset[str]


def load_documents(path: str | Path, shared_folders: Sequence[str | Path] = ()) -> list[Document]:
    """The documents that the targets publish. Where no target says, every component is kept."""
    sources = sources_of(path, shared_folders)
    known = (replace(s, version=Version()) if s.version.is_guess else s for s in sources)
    return [load_document(source) for source in known]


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
        settings = settings_folder(source.project or source.file.parent)
        top = source.project or settings
        has_own_macros = element.tag in vocabulary.ROOTS or element.tag == "docinfo"
        macro_file = source.file if has_own_macros else _macro_file(source, top)
        boundary = Boundary(top or (macro_file or source.file).parent, source.shared)
        includes = Includes(source.file, boundary)
        builder = BlockBuilder(includes, source.version, recall)
        root, macros = builder.root(content), builder.macros
        if macro_file and not has_own_macros:
            macros = _macros_in(macro_file, boundary, source.version) + macros
        # A guess at the components may have missed every version of the macros.
        may_miss = source.version.is_guess and (source.version.components or not has_own_macros)
        if macro_file and may_miss and not macros:
            macros = _macros_in(macro_file, boundary, Version())
        chosen = _settings_in(settings, source) if settings else Settings()
    files = frozenset([str(source.file), *(visit.real for visit in includes.visits)])
    document = Document(root, tuple(macros), chosen)
    return Loaded(source, document, builder.parsed, builder.assembly.variants, files)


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


def _macros_in(file: Path, boundary: Boundary, version: Version) -> list[SourceText]:
    """The macros of a docinfo or a root, without reading the root's book or article."""
    builder = BlockBuilder(Includes(file, boundary), version)
    element = next(parse_file(file).elements())
    heads: list[Element] = [element]
    if element.tag in vocabulary.ROOTS:
        heads = [child for child in element.elements() if child.tag in ("docinfo", INCLUDE)]
    for head in heads:
        if not builder.macros:
            builder.root(replace(element, children=[head]))
    return builder.macros
