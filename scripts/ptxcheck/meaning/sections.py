"""Cutting a document into sections that are read apart. No fact passes from one to another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from ptxcheck.model.document import Block, Document, Node
from ptxcheck.model.settings import Conventions
from ptxcheck.model.source import SourceText

_CONTAINERS = frozenset(
    "pretext mathbook book article slideshow part chapter appendix frontmatter backmatter".split()
)
_SECTIONS = frozenset("section exercises worksheet handout preface reading-questions".split())


@dataclass(frozen=True, slots=True)
class Section:
    block: Block
    macros: tuple[SourceText, ...]
    conventions: Conventions


def sections_of(document: Document) -> list[Section]:
    """A whole work also has an empty `macros` section, for what is said of its macros."""
    blocks = list(_blocks(document.root))
    if any(document.root.blocks("book", "article", "slideshow")):
        blocks.insert(0, Block("macros", (), (), document.root.span))
    return [Section(block, document.macros, document.settings.conventions) for block in blocks]


def _stands_apart(node: Node) -> bool:
    return isinstance(node, Block) and (node.tag in _CONTAINERS or node.tag in _SECTIONS)


def _blocks(block: Block) -> Iterator[Block]:
    if block.tag not in _CONTAINERS:
        yield block
        return
    for apart, nodes in groupby(block.children, _stands_apart):
        if apart:
            for node in nodes:
                if isinstance(node, Block):
                    yield from _blocks(node)
        else:
            yield replace(block, children=tuple(nodes))
