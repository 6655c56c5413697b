"""Tables that a course prints for look-up: values of Φ, and the moments of named laws."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Equal, Some
from ptxcheck.model.laws import Law, laws_named, rows_named
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import ONE, TWO, Term, div, fn, neg, rel, sub
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import find_cue
from ptxcheck.rules.registry import table_rule

# What a table of the normal may list: the area below z, from 0 to z, or above z.
_AREAS: tuple[tuple[Callable[[float], float], Callable[[Term], Term]], ...] = (
    (lambda below: below, lambda below: below),
    (lambda below: below - 0.5, lambda below: sub(below, div(ONE, TWO))),
    (lambda below: 1 - below, lambda below: sub(ONE, below)),
)
# Most entries lie this near to the area that the table lists.
_CLOSE = Fraction(1, 1000)
_ROW_STEP = Fraction(1, 10)
_FEWEST_COLUMNS = 3
_LARGEST_SCORE = 10


class _Entry(NamedTuple):
    z: Fraction
    printed: Fraction
    cell: Cell


@table_rule("normal-table")
def normal_table(table: Table) -> Iterator[Claim]:
    r"""Each entry in a printed table of the standard normal is correctly rounded.

    Rows give the tenths of z and columns the hundredths. The table may list the area below z,
    from 0 to z or above z, whichever most of its entries do.

    Wrong:
        <tabular>
          <row><cell><m>z</m></cell><cell>0.00</cell><cell>0.01</cell><cell>0.02</cell></row>
          <row><cell>0.8</cell><cell>0.7881</cell><cell>0.7901</cell><cell>0.7939</cell></row>
        </tabular>

    Right:
        <tabular>
          <row><cell><m>z</m></cell><cell>0.00</cell><cell>0.01</cell><cell>0.02</cell></row>
          <row><cell>0.8</cell><cell>0.7881</cell><cell>0.7910</cell><cell>0.7939</cell></row>
        </tabular>
    """
    entries = list(_scored_cells(table))
    for as_float, as_term in _AREAS if entries else ():
        gaps = [
            abs(Fraction(as_float(NormalDist().cdf(float(z)))) - printed)
            for z, printed, _ in entries
        ]
        if 2 * sum(gap < _CLOSE for gap in gaps) > len(entries):
            for z, _, cell in entries:
                area, printed = as_term(fn("Phi", _decimal(z))), cell.term or ONE
                route = Route(Equal(area, printed, approximate=True))
                message = "this is not the rounded area under the standard normal curve"
                latex = to_latex(rel(area, "≈", printed))
                yield Claim("normal-table", cell.span, message, (route,), latex=latex)
            return


def _number(cell: Cell) -> Fraction | None:
    return exact_value(cell.term) if cell.term else None


def _scored_cells(table: Table) -> Iterator[_Entry]:
    """In row -1.2, column 0.03 stands for -1.23."""
    header = table.rows[0][1:] if table.rows else ()
    steps = [step for step in map(_number, header) if step is not None and abs(step) < _ROW_STEP]
    if len(steps) < max(len(header), _FEWEST_COLUMNS):
        return
    for first, *cells in filter(None, table.rows[1:]):
        if first.term is None or (start := _number(first)) is None:
            continue
        # The row -0.0 is not the row 0.0.
        sign = -1 if first.term.op == "neg" else 1
        for step, cell in zip(steps, cells, strict=False):
            z, printed = sign * (abs(start) + abs(step)), _number(cell)
            if printed is not None and abs(z) < _LARGEST_SCORE:
                yield _Entry(z, printed, cell)


def _decimal(z: Fraction) -> Term:
    digits = Term("num", (), f"{abs(float(z)):.2f}")
    return neg(digits) if z < 0 else digits


@table_rule("moments-table")
def moments_table(table: Table) -> Iterator[Claim]:
    r"""A summary of named distributions gives each its mean and its variance.

    Wrong:
        <tabular>
          <row><cell>Distribution</cell><cell>Mean</cell><cell>Variance</cell></row>
          <row><cell>Binomial</cell><cell><m>np</m></cell><cell><m>np(1 + p)</m></cell></row>
        </tabular>

    Right:
        <tabular>
          <row><cell>Distribution</cell><cell>Mean</cell><cell>Variance</cell></row>
          <row><cell>Binomial</cell><cell><m>np</m></cell><cell><m>np(1 - p)</m></cell></row>
        </tabular>
    """
    headings = [_heading(cell) for cell in table.rows[0]] if table.rows else []
    for row in table.rows[1:] if {"mean", "variance"} & set(headings) else ():
        cells = dict(zip(headings, row, strict=False))
        laws = _laws(row, cells.get("parameters"), table.scope.conventions)
        for moment in ("mean", "variance") if laws else ():
            if moment in cells and (printed := cells[moment].value) is not None:
                true = [getattr(each, moment) for each in laws]
                true = [each for each in true if letters(each) == letters(printed)] or true
                goal = Some(tuple(Equal(each, printed) for each in true))
                message = (
                    f"this is not the {moment} of the {laws[0].distribution.name} distribution"
                )
                latex = to_latex(rel(true[0], "=", printed))
                yield Claim(
                    "moments-table", cells[moment].span, message, (Route(goal),), latex=latex
                )


def _heading(cell: Cell) -> str:
    if cell.term is not None:
        return {"expect": "mean", "variance": "variance"}.get(cell.term.op, "")
    return next((found.lastgroup or "" for found in find_cue("moment-heading", cell.text)), "")


def _laws(row: Sequence[Cell], parameters: Cell | None, conventions: Conventions) -> list[Law]:
    for statement in row[0].statements if row else ():
        if statement.last and (written := laws_named(statement.last, conventions)):
            return written
    listed = tuple(each.first for each in parameters.statements if each.first) if parameters else ()
    rows = rows_named(row[0].text.strip()) if row and len(row[0].text) > 3 else []
    return [
        Law(each, listed if listed and set(listed) != set(each.parameters) else each.parameters)
        for each in rows
        if len(listed) in (0, len(each.parameters))
    ]
