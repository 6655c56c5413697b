"""Quoting a claim from one block, with no text from anywhere else."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from ptxcheck.model.document import Block, Math, Node, texts_in
from ptxcheck.model.finding import Finding
from ptxcheck.model.source import SourceText

# What a claim's LaTeX may gain or lose as it is cut from the source.
_LAYOUT = re.compile(r"\\(?:amp|text)(?![a-zA-Z])|\\\\|[\s&{}]")


class OwnText:
    """The text of a block, without that of the blocks in it that have one of the tags `apart`."""

    def __init__(self, block: Block, apart: Collection[str]) -> None:
        leaves = list(_leaves(block, apart))
        self._rows = list(texts_in(node for node in leaves if isinstance(node, Math)))
        self._bare = _LAYOUT.sub("", "".join(text.text for text in texts_in(leaves)))

    def quote(self, finding: Finding) -> str:
        """The claim if it all stands here, or else the rows that it stands in, if any."""
        if _LAYOUT.sub("", finding.latex) in self._bare:
            return finding.latex
        return r" \\ ".join(row.text.strip() for row in self._rows if _touches(row, finding))


def _leaves(block: Block, apart: Collection[str]) -> Iterator[Node]:
    for node in block.children:
        if not isinstance(node, Block):
            yield node
        elif node.tag not in apart:
            yield from _leaves(node, apart)


def _touches(row: SourceText, finding: Finding) -> bool:
    extent, span = row.span(0, len(row.text)), finding.span
    return extent.file == span.file and extent.start < span.end and span.start < extent.end
