"""Cutting a document into sections that are read apart, each with what it cites from the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ptxcheck.model import limits
from ptxcheck.model.document import Block, Document, Math, Node
from ptxcheck.model.settings import Conventions
from ptxcheck.model.source import SourceText

CONTAINERS = frozenset(
    "pretext mathbook book article slideshow part chapter appendix frontmatter backmatter".split()
)
_SECTIONS = frozenset("section exercises worksheet handout preface reading-questions".split())
_CITABLE = frozenset(
    """example question problem exercise activity exploration investigation project task table
    tabular equation""".split()
)
# A row may carry on a chain, so this many rows of its display come with it.
_ROWS_CITED = 12


@dataclass(frozen=True, slots=True)
class Section:
    block: Block
    macros: tuple[SourceText, ...]
    conventions: Conventions
    # The targets in other sections that its cross-references lead to.
    cited: tuple[Block, ...] = ()


def sections_of(document: Document) -> list[Section]:
    return sections_from(section_blocks(document), document)


def section_blocks(document: Document) -> list[Block]:
    """A whole work also has an empty `macros` section, for what is said of its macros."""
    blocks = list(_blocks(document.root))
    if any(document.root.blocks("book", "article", "slideshow")):
        blocks.insert(0, Block("macros", (), (), document.root.span))
    return blocks


def sections_from(blocks: Sequence[Block], document: Document) -> list[Section]:
    """Only what is in `blocks` can be cited, so no version learns from text that it leaves out."""
    owned = [targets_in(block) for block in blocks]
    targets = {name: target for own in reversed(owned) for name, target in own.items()}
    return [
        Section(block, document.macros, document.settings.conventions, _cited(block, own, targets))
        for block, own in zip(blocks, owned, strict=True)
    ]


def targets_in(*blocks: Block) -> dict[str, Block]:
    """What can be cited for its facts, by `xml:id`. A display or a row becomes an `equation`."""
    found = (each for block in blocks for inner in block.walk() for each in _as_targets(inner))
    return {name: each for each in found if (name := each.attribute("xml:id"))}


def _as_targets(block: Block) -> Iterator[Block]:
    if block.tag in _CITABLE:
        yield block
    elif block.tag == "figure" and any(block.blocks("tabular")):
        yield replace(block, tag="table")
    for math in (node for node in block.children if type(node) is Math):
        for name, end in math.labels:
            rows = replace(math, rows=math.rows[max(0, end - _ROWS_CITED) : end], labels=())
            yield Block("equation", (("xml:id", name),), (rows,), math.span)


def references_in(blocks: Iterable[Block]) -> list[str]:
    """The ids that the cross-references name. One `xref` may list several."""
    xrefs = (each for block in blocks for each in block.walk() if each.tag == "xref")
    return " ".join(each.attribute("ref") or "" for each in xrefs).replace(",", " ").split()


def _cited(
    block: Block, own: Mapping[str, Block], targets: Mapping[str, Block]
) -> tuple[Block, ...]:
    cited: dict[str, Block] = {}
    newest = {"": block}
    for _ in range(limits.CITATION_DEPTH):
        names = (name for name in references_in(newest.values()) if name in targets)
        newest = {name: targets[name] for name in names if name not in own and name not in cited}
        cited |= newest
    return tuple(cited.values())[: limits.CITED]


def _stands_apart(node: Node) -> bool:
    return isinstance(node, Block) and (node.tag in CONTAINERS or node.tag in _SECTIONS)


def _blocks(block: Block) -> Iterator[Block]:
    if block.tag not in CONTAINERS:
        yield block
        return
    for apart, nodes in groupby(block.children, _stands_apart):
        if apart:
            for node in nodes:
                if isinstance(node, Block):
                    yield from _blocks(node)
        else:
            yield replace(block, children=tuple(nodes))
