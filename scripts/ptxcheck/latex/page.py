"""The author's text of one element, from which each side is quoted, and its place in the file."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import accumulate

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, extent
from ptxcheck.latex.parsing.readings import Parsed
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Fault, Side
from ptxcheck.model.source import SourceText, Span

# Stands between two rows in an element's text. XML cannot hold it.
ROW_END = "\x1e"


class Places:
    """Turns offsets into spans. Offsets run through the rows, with one between each two."""

    def __init__(self, math: Math) -> None:
        self._rows = [row for row in math.rows if isinstance(row, SourceText)]
        self._starts = [*accumulate([len(row.text) + 1 for row in self._rows[:-1]], initial=0)]

    def span(self, start: int, end: int) -> Span:
        if len(self._rows) == 1:
            return self._rows[0].span(start, end)
        return Span(self._rows[self._row(start)].file, *self._position(start), *self._position(end))

    def fault(self, flaw: Flaw) -> Fault:
        return Fault(flaw.rule, flaw.message, self.span(flaw.start, flaw.end), flaw.certain)

    def _row(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _position(self, offset: int) -> tuple[int, int]:
        row = self._row(offset)
        return self._rows[row].position(offset - self._starts[row])


class Page:
    def __init__(
        self,
        source: str,
        wrappers: list[tuple[int, int]],
        marks: Atoms,
        strays: Atoms,
        flaws: list[Flaw],
    ) -> None:
        self._source = source
        # Where a sign is missing.
        self._lost = sorted(f.start for f in flaws if f.rule == "missing-operator" and f.certain)
        self._wrappers = sorted(wrappers, key=lambda wrapper: wrapper[1] - wrapper[0])
        self._marks = sorted({(mark.start, mark.end) for mark in marks})
        self._row_starts = sorted({mark.end for mark in marks if mark.kind == "newline"})
        openers = sorted((stray.start for stray in strays if stray.kind == "open"), reverse=True)
        # Where the first bracket that is never closed stands in each row.
        self._unclosed = {self.row(start): start for start in openers}

    def row(self, offset: int) -> int:
        return bisect_right(self._row_starts, offset)

    def quote(self, atom: Atom) -> str:
        return self._source[atom.start : atom.end]

    def side(self, atoms: Atoms, parsed: Parsed, places: Places) -> Side:
        start, end = extent(atoms)
        for first, last in self._wrappers:
            if first < start < last < end or start < first < end < last:
                start, end = min(start, first), max(end, last)
        row = self.row(start)
        if self._unclosed.get(row, end) < start:
            # The relations after it may be inside it, as in Pr(X < 2 = 0.4.
            parsed = Parsed(None, "unbalanced")
        elif parsed.term and bisect_right(self._lost, start) < bisect_left(self._lost, end):
            # One slip gives one finding, so what it has made of the side is not checked.
            parsed = Parsed(None, "unparsed")
        parts = tuple([(part, places.span(first, last)) for part, first, last in parsed.parts])
        latex = self._without_marks(start, end)
        span = places.span(start, end)
        return Side(parsed.term, span, latex, row, parsed.unread, parts, parsed.sketch)

    def blank_side(self, sign: Atom, places: Places) -> Side:
        return Side(None, places.span(sign.end, sign.end), "", self.row(sign.end - 1), "blank")

    def _without_marks(self, start: int, end: int) -> str:
        pieces = []
        for first, last in self._marks[bisect_right(self._marks, (start, start)) :]:
            if last > end:
                break
            pieces.append(self._source[start:first])
            start = last
        # The ends of rows that are left stand inside a matrix.
        text = " ".join([*pieces, self._source[start:end]]).replace(ROW_END, r" \\ ")
        return " ".join(text.split())
