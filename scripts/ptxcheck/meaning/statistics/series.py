"""The rows or columns of a table that hold numbers under a heading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.term import DOTS, Term
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import MATH, has_cue


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    heading: Cell
    cells: tuple[Cell, ...]
    # What stands in the row of totals.
    total: Cell | None
    # No dots stand for rows that are left out.
    is_whole: bool

    @property
    def name(self) -> Term | None:
        """The heading's one formula."""
        statements = self.heading.statements
        return statements[0].first if len(statements) == 1 else None

    @property
    def letter(self) -> Term | None:
        """The x of a heading `x` or `x_i`."""
        name = self.name
        if name is None or not is_letter(name):
            return None
        return name.args[0] if name.op == "index" else name

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(cell.value for cell in self.cells if cell.value is not None)

    @property
    def values(self) -> list[Fraction]:
        return [exact_value(term) or Fraction(0) for term in self.terms]

    @property
    def are_counts(self) -> bool:
        return self.is_whole and all(each >= 0 and each.denominator == 1 for each in self.values)

    @property
    def is_numbering(self) -> bool:
        """It runs through whole numbers, as 1, 2, 3 or a list of years do."""
        first, *_ = values = self.values
        return first >= 1 and values == [first + place for place in range(len(values))]

    @property
    def is_raw(self) -> bool:
        """It holds data, and not what was worked out from them."""
        is_worked = any(each.links for cell in self.cells for each in cell.statements)
        return not (is_worked or self.says("derived-series") or (self.name and not self.letter))

    def says(self, cue: str) -> bool:
        return has_cue(cue, heading_of(self.heading))


def heading_of(cell: Cell) -> str:
    """Its words, with its formulas as the author typed them."""
    formulas = iter(cell.statements)
    return "".join(next(formulas).latex if each == MATH else each for each in cell.text)


def series_saying(layout: Sequence[Series], cue: str) -> Series | None:
    return next((each for each in layout if each.says(cue)), None)


def axes_in(layout: Sequence[Series]) -> tuple[Series, Series] | None:
    """The columns x and y, or else the only two that hold plain data."""
    plain = [each for each in layout if each.is_raw]
    named = {each.letter.name.lower(): each for each in plain[::-1] if each.letter}
    if "x" in named and "y" in named:
        return named["x"], named["y"]
    plain = plain[1:] if len(plain) == 3 and plain[0].is_numbering else plain
    return (plain[0], plain[1]) if len(plain) == 2 else None


def is_number(cell: Cell) -> bool:
    return cell.value is not None and exact_value(cell.value) is not None


def _is_gap(cell: Cell) -> bool:
    typed = cell.statements[0].latex if cell.statements else cell.text
    return cell.term == DOTS or typed.strip() in ("⋮", "…", "...", "⋯", r"\vdots")


@lru_cache(maxsize=8)
def layouts(table: Table) -> tuple[tuple[Series, ...], ...]:
    """Its series if it is read down the columns, and if along the rows; whichever has any."""
    found = (_series(table.columns), _series([row for row in table.rows if row]))
    return tuple(each for each in found if each)


def _series(lines: Sequence[tuple[Cell, ...]]) -> tuple[Series, ...]:
    labels = lines[0] if lines else ()
    has_total = len(labels) > 2 and has_cue("row-of-totals", labels[-1].text)
    has_total = has_total or sum(map(_ends_in_its_sum, lines)) > max(1, len(lines) / 2)
    found = []
    for heading, *body in lines:
        total = body.pop() if has_total and body else None
        cells = tuple(cell for cell in body if not _is_gap(cell))
        if len(cells) > 1 and not is_number(heading) and all(map(is_number, cells)):
            total = total if total and is_number(total) else None
            found.append(Series(heading, cells, total, len(cells) == len(body)))
    return tuple(found)


def _ends_in_its_sum(line: tuple[Cell, ...]) -> bool:
    """A row of totals needs no label."""
    values = [exact_value(cell.value) if cell.value else None for cell in line[1:]]
    return len(values) > 3 and None not in values and sum(filter(None, values[:-1])) == values[-1]
