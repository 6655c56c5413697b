"""The table of Φ that a course prints for look-up."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from statistics import NormalDist

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ONE, Term, fn, neg, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.registry import table_rule

# Most entries of a table of Φ lie this near to it.
_CLOSE = Fraction(1, 1000)
_ROW_STEP = Fraction(1, 10)
_FEWEST_COLUMNS = 3
_LARGEST_SCORE = 10


@table_rule("normal-table")
def normal_table(table: Table) -> Iterator[Claim]:
    r"""Each entry in a printed table of the standard normal is correctly rounded.

    Rows give the tenths of z and columns the hundredths. Most entries must be the area below z.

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
    gaps = [abs(NormalDist().cdf(float(z)) - printed) for z, printed, _ in entries]
    if 2 * sum(gap < _CLOSE for gap in gaps) > len(entries):
        for z, _, cell in entries:
            area, printed = fn("Phi", _decimal(z)), cell.term or ONE
            route = Route(Equal(area, printed, approximate=True))
            message = "this is not the rounded area under the standard normal curve"
            latex = to_latex(rel(area, "≈", printed))
            yield Claim("normal-table", cell.span, message, (route,), latex=latex)


def _number(cell: Cell) -> Fraction | None:
    return exact_value(cell.term) if cell.term else None


def _scored_cells(table: Table) -> Iterator[tuple[Fraction, Fraction, Cell]]:
    """Each z, with its entry. In row -1.2, column 0.03 stands for -1.23."""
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
                yield z, printed, cell


def _decimal(z: Fraction) -> Term:
    digits = Term("num", (), f"{abs(float(z)):.2f}")
    return neg(digits) if z < 0 else digits
