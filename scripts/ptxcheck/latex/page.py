"""The author's text of one element, from which each side is quoted."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, extent
from ptxcheck.latex.offsets import RawSide
from ptxcheck.latex.parsing.readings import Parsed

# Stands between two rows in an element's text. XML cannot hold it.
ROW_END = "\x1e"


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
        self._lost_signs = sorted(
            f.start for f in flaws if f.rule == "missing-operator" and f.certain
        )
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

    def side(self, atoms: Atoms, parsed: Parsed) -> RawSide:
        start, end = extent(atoms)
        for first, last in self._wrappers:
            if first < start < last < end or start < first < end < last:
                start, end = min(start, first), max(end, last)
        row = self.row(start)
        if self._unclosed.get(row, end) < start:
            # The relations after it may be inside it, as in Pr(X < 2 = 0.4.
            parsed = Parsed(None, "unbalanced")
        elif parsed.term and self._has_lost_sign(start, end):
            # One slip gives one finding, so what it has made of the side is not checked.
            parsed = Parsed(None, "unparsed")
        return RawSide(parsed, start, end, self._without_marks(start, end), row)

    def blank_side(self, sign: Atom) -> RawSide:
        return RawSide(Parsed(None, "blank"), sign.end, sign.end, "", self.row(sign.end - 1))

    def _has_lost_sign(self, start: int, end: int) -> bool:
        return bisect_right(self._lost_signs, start) < bisect_left(self._lost_signs, end)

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
