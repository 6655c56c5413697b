"""Narrowing a run to the sections that have text from some files, as an editor needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace

from ptxcheck.document.parts import Part
from ptxcheck.meaning.sections import CONTAINERS
from ptxcheck.model.document import Block, Node, texts_in


def is_apart(files: Set[str], part: Part) -> bool:
    """It has no text from the files. Only then can its outline, which hides text, stand for it."""
    inserted = (variant.span.file for variant in part.variants)
    return not files or files.isdisjoint([*(visit.real for visit in part.visits), *inserted])


def has_text_from(files: Set[str], block: Block) -> bool:
    """The section for a work's macros has no text of its own, and is always wanted."""
    return block.tag == "macros" or any(text.file in files for text in texts_in(block.leaves()))


def narrowed(root: Block, outlines: Mapping[int, Block], cited: Iterable[Block]) -> Block:
    """The root, with only the cross-references left of each section whose id is in `outlines`.

    What the others cite is added as a last section. So they are read from it as from the whole.
    """

    def kept(node: Node, parent: Block) -> Node:
        if not isinstance(node, Block):
            return node
        if id(node) in outlines:
            xrefs = (replace(each, span=parent.span) for each in outlines[id(node)].blocks("xref"))
            return Block(node.tag, (), tuple(xrefs), parent.span)
        if node.tag not in CONTAINERS:
            return node
        return replace(node, children=tuple(kept(child, node) for child in node.children))

    children = [kept(child, root) for child in root.children]
    if targets := tuple(cited):
        children.append(Block("section", (), targets, root.span))
    return replace(root, children=tuple(children))
