"""A tabular as a grid of cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ptxcheck.meaning.passage.sentence import Sentence
from ptxcheck.meaning.passage.statement import Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.prose.cue import MATH
from ptxcheck.prose.numbers import read_number

if TYPE_CHECKING:
    from ptxcheck.meaning.passage.frame import Frame


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    # The words, with one `MATH` character for each statement.
    text: str
    statements: tuple[Statement, ...]
    span: Span

    @property
    def term(self) -> Term | None:
        """The cell's one formula, or the number that it spells without <m>."""
        if self.statements:
            return self.statements[0].term if self.text.strip(" .") == MATH else None
        return read_number(self.text)

    @property
    def value(self) -> Term | None:
        """As `term`, but a chain counts by its last side."""
        return self.statements[0].last if self.text.strip(" .") == MATH else self.term


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    # A cell that spans several columns is followed by empty ones.
    rows: tuple[tuple[Cell, ...], ...]
    # The title or caption of the element around the tabular.
    title: tuple[Sentence, ...]
    frame: Frame
    scope: Scope

    @property
    def span(self) -> Span:
        return self.frame.block.span

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """Cut to the length of the shortest row."""
        return tuple(zip(*self.rows, strict=False))
