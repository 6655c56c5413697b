"""The places in a block's own text where a mark can stand.

There is a slot after each formula, row and `.?!`, before each display and list, and at the end.
`marks.xsl` counts the same slots in PreTeXt's tree, so a slot's number says where a mark goes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ptxcheck.model.document import Block, Intertext, Math, Node, Words
from ptxcheck.model.source import SourceText, Span

_STOP = re.compile(r"[.?!](?=(?P<ends_sentence>[”’)]*(\s+[^\sa-z]|\s*$))?)")


class Slot(NamedTuple):
    # The slot is at the end of this.
    span: Span
    # What ends here, such as "Row 2". Nothing does at the point of 0.25.
    name: str = "Sentence"


def slots_in(block: Block) -> list[Slot]:
    last = Slot(block.span, "Cell") if block.tag == "cell" else Slot(block.span)
    return [*(slot for node in block.children for slot in _slots(node)), last]


def slot_for(span: Span, slots: list[Slot]) -> int:
    """The index of the slot after the row or sentence in which the span ends."""
    reached = (n for n, (at, _) in enumerate(slots) if at.file == span.file and at.end >= span.end)
    return next(n for n in range(next(reached, len(slots) - 1), len(slots)) if slots[n].name)


def _slots(node: Node) -> Iterator[Slot]:
    match node:
        case Words(words):
            for stop in _STOP.finditer(words.text):
                span = words.span(*stop.span())
                # The points of <ie/> and its like have no place of their own in the source.
                if stop.start() == 0 or span.start != words.position(stop.start() - 1):
                    yield Slot(span, "" if stop["ends_sentence"] is None else "Sentence")
        case Math(rows=(SourceText() as latex,), display=False):
            yield Slot(node.span, "Sentence" if latex.text.rstrip().endswith(".") else "")
        case Math():
            yield from _display(node)
        case Block(tag="ol" | "ul" | "dl", span=span):
            yield Slot(Span(span.file, *span.start, *span.start))


def _display(math: Math) -> Iterator[Slot]:
    """PreTeXt makes a display of each run of rows."""
    number = 0
    for row in math.rows:
        if isinstance(row, Intertext):
            yield from (slot for node in row.children for slot in _slots(node))
            number = 0
            continue
        if (number := number + 1) == 1:
            yield Slot(row.span(0, 0))
        # A claim may be the whole display, with its end tag.
        is_last = row is math.rows[-1] and row.file == math.span.file
        yield Slot(math.span if is_last else row.whole, f"Row {number}")
