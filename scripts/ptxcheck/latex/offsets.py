"""A reading whose places are offsets, so that equal texts can share it, and its way to spans."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from ptxcheck.latex.atoms import Atom, Flaw
from ptxcheck.latex.parsing.readings import Parsed
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Fault
from ptxcheck.model.source import SourceText, Span
from ptxcheck.model.term import Term


class RawSide(NamedTuple):
    parsed: Parsed
    start: int
    end: int
    latex: str
    row: int


class RawChain(NamedTuple):
    sides: tuple[RawSide, ...]
    # Each relation with its modulus.
    relations: tuple[tuple[Atom, Term | None], ...] = ()
    column: int = 0
    opening: tuple[Atom, Term | None] | None = None
    aside: bool = False
    apart: bool = False


class RawJoiner(NamedTuple):
    text: str
    start: int
    end: int
    row: int


@dataclass(frozen=True, slots=True)
class Element:
    # An integer stands for the intertext at that place among the element's rows.
    items: tuple[RawChain | RawJoiner | int, ...]
    flaws: tuple[Flaw, ...] = ()
    # Brackets without a partner, which a neighbouring element may supply.
    strays: tuple[Atom, ...] = ()


class Places:
    """Turns offsets into spans. Offsets run through the rows, with one between each two."""

    def __init__(self, math: Math) -> None:
        self._rows = [row for row in math.rows if isinstance(row, SourceText)]
        self._starts = [0]
        for row in self._rows[:-1]:
            self._starts.append(self._starts[-1] + len(row.text) + 1)

    def span(self, start: int, end: int) -> Span:
        first = bisect_right(self._starts, start) - 1
        last = bisect_right(self._starts, end) - 1
        return Span(
            self._rows[first].file,
            *self._rows[first].position(start - self._starts[first]),
            *self._rows[last].position(end - self._starts[last]),
        )

    def fault(self, flaw: Flaw) -> Fault:
        return Fault(flaw.rule, flaw.message, self.span(flaw.start, flaw.end), flaw.certain)
