"""Joining pieces of text into one `SourceText`."""

from __future__ import annotations

from collections.abc import Iterable

from ptxcheck.document.markup import Piece
from ptxcheck.model.source import Anchor, SourceText


def join_pieces(pieces: Iterable[Piece], file: str, end: tuple[int, int]) -> SourceText:
    """`end` is the line and column after the last piece, which may be longer in the file."""
    text = ""
    anchors = []
    next_line = next_column = 0
    for piece, line, column in pieces:
        if column != next_column or line != next_line:
            anchors.append(Anchor(len(text), line, column))
        text += piece
        next_line, next_column = line, column + len(piece)
    if end != (next_line, next_column):
        anchors.append(Anchor(len(text), *end))
    return SourceText(text, file, tuple(anchors))


def pinned(text: str, line: int, column: int) -> list[Piece]:
    """Text that an element or a reference stands for, with every character placed there."""
    return [(character, line, column) for character in text]
