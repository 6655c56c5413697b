"""Tables of working: columns that are computed from others, and their totals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.passage import Cell, Table, Voice
from ptxcheck.meaning.statistics.quotes import quote_at
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.term import Term, add
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.inference.columns import Candidates, Working
from ptxcheck.rules.inference.sheet import exactly
from ptxcheck.rules.registry import table_rule

_MOST_ROWS = 200


@table_rule("data-table")
def data_table(table: Table) -> Iterator[Claim]:
    r"""In a table of statistics, each computed column follows from the data, and totals add up.

    A column is known by its formula, or as predictions, residuals or expected counts.

    Wrong:
        <p>The sample variance comes from these deviations.</p>
        <tabular><row><cell><m>x_i</m></cell><cell>1</cell><cell>2</cell><cell>6</cell></row>
        <row><cell><m>(x_i - \bar{x})^2</m></cell><cell>4</cell><cell>1</cell><cell>6</cell></row>
        </tabular>

    Right:
        <p>The sample variance comes from these deviations.</p>
        <tabular><row><cell><m>x_i</m></cell><cell>1</cell><cell>2</cell><cell>6</cell></row>
        <row><cell><m>(x_i - \bar{x})^2</m></cell><cell>4</cell><cell>1</cell><cell>9</cell></row>
        </tabular>
    """
    if table.frame.voice == Voice.SHOWN or not is_about_inference(table.frame):
        return
    for layout in layouts(table):
        if len({len(each.cells) for each in layout}) == 1 and len(layout[0].cells) <= _MOST_ROWS:
            working = Working(layout, story_of(table), table)
            for series in layout:
                is_summed = _is_summed(series, working.story)
                claims = _claims(series, working.column(series), f"{table.span}", is_summed)
                yield from with_headings(table, claims)


def _is_summed(series: Series, story: Story) -> bool:
    """Under means or rates, a row of totals holds that of the whole group."""
    is_worked = series.name is not None and series.name.op not in ("sym", "word", "index")
    return (is_worked or not series.says("heads-no-sum")) and not story.says("overlapping")


def _claims(series: Series, column: Candidates, slip: str, is_summed: bool) -> Iterator[Claim]:
    def claim(cell: Cell, values: Sequence[Term], message: str) -> Iterator[Claim]:
        if values and (quote := quote_at(cell)):
            route = Route(Agrees(tuple(dict.fromkeys(values)), quote.term), Basis.PREVIOUS)
            yield Claim("data-table", quote.span, message, (route,), slip=slip)

    for cell, values in zip(series.cells, column, strict=False):
        yield from claim(cell, values, "this entry does not follow from its row")
    if series.total and series.is_whole and is_summed:
        unrounded = (add(*each) for each in zip(*column, strict=False))
        printed = series.terms if not column else map(exactly, series.terms)
        yield from claim(series.total, [add(*printed), *unrounded], "this is not the total")
