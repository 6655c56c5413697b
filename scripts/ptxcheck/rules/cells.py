"""Claims about the cells of a table, worded so that they can be shown apart from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import Term
from ptxcheck.prose.cue import MATH


def with_headings(table: Table, claims: Iterable[Claim]) -> Iterator[Claim]:
    """Each claim shows its cell, after the first cells of its row and its column."""
    for claim in claims:
        cells = (
            (row[0], *table.rows[0][place : place + 1], cell)
            for row in table.rows
            for place, cell in enumerate(row)
            if cell.text and cell.span.start <= claim.span.start <= cell.span.end
        )
        *headings, cell = next(cells, (None,))
        labels = r",\ ".join(_latex(each) for each in headings if each and each.text)
        yield replace(claim, latex=rf"{labels}\colon {_latex(cell)}") if cell else claim


def _latex(cell: Cell) -> str:
    words = (to_latex(Term("word", (), each)) if each else "" for each in cell.text.split(MATH))
    formulas = (*(f"{{{each.latex}}}" for each in cell.statements), "")
    return "".join(map(str.__add__, words, formulas))
