"""A PreTeXt document as a tree of blocks, words and mathematics."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ptxcheck.model.record import record
from ptxcheck.model.settings import Settings
from ptxcheck.model.source import SourceText, Span

# Stands in a formula's or a sentence's text for a child element such as <fillin> or <var>.
BLANK = "\ufffc"


@record()
class Words:
    """A run of prose. Inline markup such as <em> is gone, and its text remains."""

    source: SourceText


@dataclass(frozen=True, slots=True)
class Hint:
    """A comment `<!-- ptxcheck: KIND ARGUMENT -->`."""

    kind: Literal["assume", "data", "false", "model", "skip"]
    argument: SourceText
    span: Span


@dataclass(frozen=True, slots=True)
class Intertext:
    """Prose between the rows of a display."""

    children: tuple[Words | Math, ...]


@record()
class Math:
    """One math element. Each <mrow> is a row of LaTeX; an element with none has one row.

    A row that was included stands in another file than the element.
    """

    rows: tuple[SourceText | Intertext, ...]
    display: bool
    span: Span
    # Hints written inside the element, between its rows.
    hints: tuple[Hint, ...] = ()
    # The `alignment` attribute: "align", "alignat", "gather", or empty.
    alignment: str = ""
    # The `xml:id` of the element and of its rows, each with the number of rows up to its end.
    labels: tuple[tuple[str, int], ...] = ()


@record()
class Block:
    """A structural element: a section, example, paragraph, list item, table row, cell or title."""

    tag: str
    attributes: tuple[tuple[str, str], ...]
    children: tuple[Node, ...]
    span: Span

    def attribute(self, name: str) -> str | None:
        return next((value for key, value in self.attributes if key == name), None)

    def blocks(self, *tags: str) -> Iterator[Block]:
        """The child blocks with one of these tags, or all of them."""
        for child in self.children:
            if isinstance(child, Block) and (not tags or child.tag in tags):
                yield child

    def walk(self) -> Iterator[Block]:
        """This block and all inside it, in reading order."""
        pending = [self]
        while pending:
            yield (block := pending.pop())
            pending += [child for child in reversed(block.children) if isinstance(child, Block)]

    def leaves(self) -> Iterator[Node]:
        """All the words, mathematics and hints inside it, in reading order."""
        for child in self.children:
            yield from child.leaves() if isinstance(child, Block) else [child]


Node: TypeAlias = Block | Words | Math | Hint


def texts_in(nodes: Iterable[Node]) -> Iterator[SourceText]:
    """The words and the rows of LaTeX, without those of any block among the nodes."""
    for node in nodes:
        if isinstance(node, Words):
            yield node.source
        elif isinstance(node, Math):
            for row in node.rows:
                yield from [row] if isinstance(row, SourceText) else texts_in(row.children)


@dataclass(frozen=True, slots=True)
class Document:
    """One version of a root file, with its includes resolved."""

    root: Block
    macros: tuple[SourceText, ...]
    settings: Settings
