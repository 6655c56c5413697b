"""A tabular that has been read, as a grid of cells."""

from __future__ import annotations

from ptxcheck.meaning.passage import Cell, Frame, Table
from ptxcheck.model.source import Span

_WIDEST_CELL = 100


def table_of(tabular: Frame) -> Table:
    rows = tuple(_cells(row) for row in tabular.children("row"))
    titled = tabular.within({"table", "figure"})
    titles = titled.children("title", "caption") if titled else []
    title = tuple(sentence for frame in titles for sentence in frame.sentences)
    return Table(rows, title, tabular, tabular.scope)


def _cells(row: Frame) -> tuple[Cell, ...]:
    cells = []
    for cell in row.children("cell"):
        cells.append(Cell(cell.text, tuple(cell.statements), _content_span(cell)))
        colspan = cell.block.attribute("colspan") or ""
        width = min(int(colspan[:4]), _WIDEST_CELL) if colspan.isdecimal() else 1
        cells.extend([Cell("", (), cell.block.span)] * (width - 1))
    return tuple(cells)


def _content_span(cell: Frame) -> Span:
    sentences = cell.sentences
    return sentences[0].span.through(sentences[-1].span) if sentences else cell.block.span
