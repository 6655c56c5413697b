"""Copies of a section that are cut down or edited. All that is kept keeps its position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from ptxcheck.meaning.sections import Section
from ptxcheck.model.document import Block, Intertext, Math, Node, Words, texts_in
from ptxcheck.model.fix import Edit
from ptxcheck.model.source import Anchor, SourceText, Span

T = TypeVar("T", bound=Node | Intertext | SourceText)


def texts_of(node: Node) -> Iterator[tuple[SourceText, bool]]:
    """Every run of words and row of LaTeX, with whether it is a row."""
    for child in node.children if isinstance(node, Block) else ():
        yield from texts_of(child)
    for text in texts_in([node]):
        yield text, isinstance(node, Math) and not any(text is each for each in _prose_in(node))


def _prose_in(math: Math) -> Iterator[SourceText]:
    between = (each for row in math.rows if isinstance(row, Intertext) for each in row.children)
    return (each.source for each in between if isinstance(each, Words))


def lines_with_text(node: Node) -> set[tuple[str, int]]:
    texts = texts_in(node.leaves() if isinstance(node, Block) else [node])
    return {(text.file, anchor.line) for text in texts for anchor in text.anchors}


def lines_in(spans: Iterable[Span]) -> set[tuple[str, int]]:
    return {(span.file, line) for span in spans for line in range(span.line, span.end_line + 1)}


def excerpts(section: Section, spans: Iterable[Span]) -> Iterator[Section]:
    """Ever larger parts of the section that have the spans: a paragraph, then its example."""
    lines = lines_in(spans)
    blocks = [section.block]
    while (smaller := _cut(blocks[-1], lines)) != blocks[-1]:
        blocks.append(smaller)
    return (replace(section, block=block) for block in reversed(blocks[1:]))


def _cut(block: Block, lines: set[tuple[str, int]]) -> Block:
    """Without the outermost blocks that have none of the lines."""
    kept = [e for e in block.children if not isinstance(e, Block) or lines & lines_with_text(e)]
    if len(kept) == len(block.children):
        kept = [_cut(each, lines) if isinstance(each, Block) else each for each in kept]
    return replace(block, children=tuple(kept))


def edited(section: Section, edit: Edit) -> Section:
    """The new text stands where the old began, so claims can be compared by their spans."""
    return replace(section, block=_edited(section.block, edit))


def _edited(node: T, edit: Edit) -> T:
    changes: dict[str, object] = {}
    if isinstance(node, Block | Intertext):
        changes["children"] = tuple(_edited(child, edit) for child in node.children)
    elif isinstance(node, Math):
        changes["rows"] = tuple(_edited(row, edit) for row in node.rows)
    elif isinstance(node, Words):
        changes["source"] = _edited(node.source, edit)
    elif isinstance(node, SourceText) and (start := offset_in(node, edit.span)) is not None:
        end, grown = start + len(edit.old), len(edit.new) - len(edit.old)
        changes["text"] = node.text[:start] + edit.new + node.text[end:]
        changes["anchors"] = (
            *(each for each in node.anchors if each.offset < start),
            *(Anchor(start + step, *edit.span.start) for step in range(len(edit.new))),
            Anchor(end + grown, *node.position(end)),
            *(e._replace(offset=e.offset + grown) for e in node.anchors if e.offset > end),
        )
    return replace(node, **changes) if changes else node  # type: ignore[arg-type]


def offset_in(text: SourceText, span: Span) -> int | None:
    """Where in the text the span starts, if it does."""
    on_line = (each for each in reversed(text.anchors) if each.line == span.line)
    for anchor in on_line if text.file == span.file else ():
        offset = anchor.offset + span.column - anchor.column
        if 0 <= offset <= len(text.text) and text.position(offset) == span.start:
            return offset
    return None
