"""Tables of working: columns that are computed from others, and their totals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mean

from ptxcheck.meaning.passage import Cell, Table, Voice
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import quote_at
from ptxcheck.meaning.statistics.scatter import Line, axes_in, line_in, points_in
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees, by_hand
from ptxcheck.model.notation import undress
from ptxcheck.model.term import TWO, Term, add, div, mul, num, power, sub
from ptxcheck.model.trees import exact_value, has_op, letters, substitute
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.inference.sheet import Sheet, exactly
from ptxcheck.rules.inference.testing.tallies import expected_counts, observed_in
from ptxcheck.rules.registry import table_rule

_MOST_ROWS = 200

# For each row, the values that its cell may have.
Column = list[list[Term]]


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
            working = _Working(layout, story_of(table), table)
            for series in layout:
                is_summed = _is_summed(series, working.story)
                claims = _claims(series, working.column(series), f"{table.span}", is_summed)
                yield from with_headings(table, claims)


def _is_summed(series: Series, story: Story) -> bool:
    """Under means or rates, a row of totals holds that of the whole group."""
    is_worked = series.name is not None and series.name.op not in ("sym", "word", "index")
    return (is_worked or not series.says("heads-no-sum")) and not story.says("overlapping")


def _claims(series: Series, column: Column, slip: str, is_summed: bool) -> Iterator[Claim]:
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


@dataclass(frozen=True)
class _Working:
    layout: Sequence[Series]
    story: Story
    table: Table

    def entries(self, series: Series) -> Sequence[Term]:
        """An extract from a long table is printed from data that have more digits."""
        return list(map(exactly, series.terms)) if series.is_whole else series.terms

    def mean(self, series: Series) -> Term | None:
        if series.is_whole:
            return by_hand(num(mean(series.values)))
        sizes = Sheet(self.story, self.table.span).stated(Quantity.SIZE)
        total = series.total and series.total.value
        return div(total, sizes[0]) if total and len(sizes) == 1 else None

    @property
    def _is_regression(self) -> bool:
        return self.story.says("about-regression") or self.table.frame.setting.says(
            "about-regression"
        )

    @cached_property
    def lines(self) -> list[Line]:
        """Those that the problem states, before the table or after it."""
        statements = (*self.story.statements, *self.table.frame.setting.statements)
        return [line for each in dict.fromkeys(statements) if (line := line_in(each))]

    @cached_property
    def axes(self) -> tuple[Series, Series] | None:
        return axes_in(self.layout) if self._is_regression else None

    @cached_property
    def predictions(self) -> Column:
        """By the line that the text gives, and by the least-squares line."""
        lines = [(exactly(each.slope), exactly(each.intercept)) for each in self.lines]
        if not self.story.says("other-line") or lines:
            best = points_in(Story((), (self.table,)))
            lines += [(by_hand(num(each.slope)), by_hand(num(each.intercept))) for each in best]
        xs = self.entries(self.axes[0]) if self.axes and lines else ()
        is_exact = self.axes and self.axes[0].is_whole
        printed = [] if is_exact else [(each.slope, each.intercept) for each in self.lines]
        return [
            [add(mul(slope, x), intercept) for slope, intercept in (*lines, *printed)] for x in xs
        ]

    def column(self, series: Series) -> Column:
        if self.axes and series not in self.axes:
            exponent = TWO if series.says("heads-square") else num(1)
            if series.says("heads-residual"):
                return [[power(each, exponent) for each in row] for row in self._residuals()]
            if series.says("heads-deviation"):
                centre = self.mean(self.axes[1])
                return (
                    [[power(sub(y, centre), exponent)] for y in self.entries(self.axes[1])]
                    if centre
                    else []
                )
            if series.says("heads-prediction") and (series.letter or not series.name):
                return self.predictions
        observed = observed_in(self.layout)
        if observed and series.says("heads-expected"):
            expected = expected_counts(observed, self.layout, self.story)
            return [list(map(num, each)) for each in zip(*expected, strict=True)]
        return self._by_formula(series)

    def _residuals(self) -> Column:
        shown = [
            each
            for each in self.layout
            if each.says("heads-prediction") and not each.says("heads-residual")
        ]
        printed = [self.entries(each) if self.predictions else each.terms for each in shown[:1]]
        ys = self.entries(self.axes[1]) if self.axes else ()
        known = self.predictions or [[] for _ in ys]
        return [
            [sub(y, each) for each in (*fitted, *rest)]
            for y, fitted, *rest in zip(ys, known, *printed, strict=False)
        ]

    def _by_formula(self, series: Series) -> Column:
        formula = series.name
        is_alone = (
            series.heading.text.strip() == "¤" and not series.heading.statements[0].chain.relations
        )
        if (
            formula is None
            or series.letter
            or not is_alone
            or has_op(formula, "prob", "call", "sum")
        ):
            return []
        sources = {each: self._source(each) for each in sorted(letters(formula))}
        if not sources or not all(sources.values()):
            return []
        rows = zip(*sources.values(), strict=True)
        return [[substitute(formula, dict(zip(sources, row, strict=True)))] for row in rows]

    def _source(self, name: Term) -> Sequence[Term]:
        """The values of a letter in a heading, row by row."""
        letter = name.args[0] if name.op == "index" else name
        accent, plain = undress(letter.name)
        cue = {"O": "heads-observed", "E": "heads-expected"}.get(plain)
        for series in self.layout:
            is_named = series.letter is not None and series.letter.name.lower() in (
                plain.lower(),
                letter.name.lower(),
            )
            if accent == "bar" and is_named:
                centre = self.mean(series)
                return [centre] * len(series.cells) if centre else []
            if (is_named and series.letter == letter) or (cue and not accent and series.says(cue)):
                is_rounded = self.column(series) if cue == "heads-expected" or accent else []
                is_exact = all(
                    exact_value(row[0]) == value
                    for row, value in zip(is_rounded, series.values, strict=False)
                    if row
                )
                return self.entries(series) if is_exact else series.terms
        return []
