"""Narrowing a run to the sections that have text from some files, as an editor needs."""

from __future__ import annotations

from collections.abc import Callable, Set
from dataclasses import replace

from ptxcheck.document.parts import Part
from ptxcheck.model.document import Block, Node, texts_in


def unless_from(
    files: Set[str], stored: Callable[[str], Part | None]
) -> Callable[[str], Part | None]:
    """The stored parts that have no text from the files. An outline would hide that text."""

    def recall(key: str) -> Part | None:
        if part := stored(key):
            inserted = (variant.span.file for variant in part.variants)
            if files.isdisjoint([*(visit.real for visit in part.visits), *inserted]):
                return part
        return None

    return recall


def has_text_from(files: Set[str], block: Block) -> bool:
    """The section for a work's macros has no text of its own, and is always wanted."""
    if block.tag == "macros" or any(text.file in files for text in texts_in(block.children)):
        return True
    return any(has_text_from(files, each) for each in block.blocks())


def emptied(block: Block, unwanted: Set[int]) -> Block:
    """With an empty block for each whose id is unwanted, so that its neighbours stay apart."""

    def kept(node: Node) -> Node:
        if id(node) in unwanted and isinstance(node, Block):
            return Block(node.tag, (), (), block.span)
        return emptied(node, unwanted) if isinstance(node, Block) else node

    return replace(block, children=tuple(map(kept, block.children)))
