"""Places in source files, and text that remembers where it stood."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from ptxcheck.model.record import record


class Span(NamedTuple):
    """A stretch of one file. Lines and columns count from 1, and the end is exclusive."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def start(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column

    def through(self, last: Span) -> Span:
        """The span from the start of this one to the end of `last`."""
        return Span(self.file, self.line, self.column, last.end_line, last.end_column)

    def contains(self, inner: Span) -> bool:
        return self.file == inner.file and self.start <= inner.start and inner.end <= self.end

    def overlaps(self, other: Span) -> bool:
        return self.file == other.file and self.start < other.end and other.start < self.end


class Anchor(NamedTuple):
    """From `offset` up to the next anchor, text and file advance together along one line."""

    offset: int
    line: int
    column: int


@record()
class SourceText:
    """Decoded text with a map back to the file. The first anchor has offset 0."""

    text: str
    file: str
    anchors: tuple[Anchor, ...]

    def position(self, offset: int) -> tuple[int, int]:
        anchor = self.anchors[bisect_left(self.anchors, (offset + 1,)) - 1]
        return anchor.line, anchor.column + offset - anchor.offset

    @property
    def whole(self) -> Span:
        return self.span(0, len(self.text))

    def span(self, start: int, end: int) -> Span:
        return Span(self.file, *self.position(start), *self.position(end))

    def part(self, start: int, end: int) -> SourceText:
        later = (each for each in self.anchors if start < each.offset <= end)
        moved = (each._replace(offset=each.offset - start) for each in later)
        return SourceText(
            self.text[start:end], self.file, (Anchor(0, *self.position(start)), *moved)
        )
