"""What the computed columns of a table should hold, given its data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import mean

from ptxcheck.meaning.passage import Table
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.scatter import axes_in, line_in, lines_in, points_in
from ptxcheck.meaning.statistics.series import Series, series_saying
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.notation import undress
from ptxcheck.model.term import ONE, TWO, Term, add, div, mul, num, power, sub
from ptxcheck.model.trees import exact_value, has_op, letters, substitute
from ptxcheck.rules.inference.sheet import Sheet, exactly
from ptxcheck.rules.inference.testing.tallies import expected_counts, observed_in

# For each row, the values that its cell may have.
Candidates = list[list[Term]]

_HEADINGS = {"O": "heads-observed", "E": "heads-expected"}


@dataclass(frozen=True)
class Working:
    """A table that is read one way round, with what was told before it."""

    layout: Sequence[Series]
    story: Story
    table: Table

    def column(self, series: Series) -> Candidates:
        """Empty if the series is data, or its heading is not understood."""
        axes = self._axes
        if axes and series not in axes and (found := self._of_regression(series, axes[1])):
            return found
        observed = observed_in(self.layout)
        if observed and series.says("heads-expected"):
            expected = expected_counts(observed, self.layout, self.story)
            return [list(map(num, each)) for each in zip(*expected, strict=True)]
        return self._by_formula(series)

    def _mean(self, series: Series) -> Term | None:
        if series.is_whole:
            return by_hand(num(mean(series.values)))
        sizes = Sheet(self.story, self.table.span).stated(Quantity.SIZE)
        total = series.total and series.total.value
        return div(total, sizes[0]) if total and len(sizes) == 1 else None

    @cached_property
    def _axes(self) -> tuple[Series, Series] | None:
        setting = self.table.frame.setting
        is_fitted = any(each.is_hatted for each in lines_in(self.story))
        is_said = self.story.says("about-regression") or setting.says("about-regression")
        return axes_in(self.layout) if is_fitted or is_said else None

    @cached_property
    def _predictions(self) -> Candidates:
        """By each line that the problem states, before the table or after, and by the best."""
        if self._axes is None:
            return []
        statements = dict.fromkeys((*self.story.statements, *self.table.frame.setting.statements))
        stated = [(line.slope, line.intercept) for line in map(line_in, statements) if line]
        lines = [(exactly(slope), exactly(intercept)) for slope, intercept in stated]
        if stated or not self.story.says("other-line"):
            best = points_in(Story((), (self.table,)))
            lines += [(by_hand(num(each.slope)), by_hand(num(each.intercept))) for each in best]
        if not self._axes[0].is_whole:
            # The line of a long table is printed rounded too.
            lines += stated
        xs = _entries(self._axes[0]) if lines else ()
        return [[add(mul(slope, x), intercept) for slope, intercept in lines] for x in xs]

    def _of_regression(self, series: Series, ys: Series) -> Candidates:
        exponent = TWO if series.says("heads-square") else ONE
        if series.says("heads-residual"):
            return [[power(each, exponent) for each in row] for row in self._residuals(ys)]
        if series.says("heads-deviation"):
            centre = self._mean(ys)
            return [[power(sub(y, centre), exponent)] for y in _entries(ys)] if centre else []
        is_prediction = series.says("heads-prediction") and (series.letter or not series.name)
        return self._predictions if is_prediction else []

    def _residuals(self, ys: Series) -> Candidates:
        """From the true predictions, and from the printed ones."""
        shown = (each for each in self.layout if not each.says("heads-residual"))
        printed = series_saying(list(shown), "heads-prediction")
        rows = self._predictions or [[] for _ in ys.cells]
        if printed:
            entries = _entries(printed) if self._predictions else printed.terms
            rows = [[*row, entry] for row, entry in zip(rows, entries, strict=True)]
        return [[sub(y, each) for each in row] for y, row in zip(_entries(ys), rows, strict=True)]

    def _by_formula(self, series: Series) -> Candidates:
        formula = series.heading.term
        if formula is None or series.letter or has_op(formula, "rel", "prob", "call", "sum"):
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
        for series in self.layout:
            heading = series.letter.name if series.letter else ""
            if accent == "bar" and heading.lower() == plain.lower():
                centre = self._mean(series)
                return [centre] * len(series.cells) if centre else []
            is_said = letter.name in _HEADINGS and series.says(_HEADINGS[letter.name])
            if series.letter == letter or is_said:
                is_computed = bool(accent) or letter.name == "E"
                return (
                    series.terms if is_computed and self._is_rounded(series) else _entries(series)
                )
        return []

    def _is_rounded(self, series: Series) -> bool:
        pairs = zip(self.column(series), series.values, strict=False)
        return any(row and exact_value(row[0]) != value for row, value in pairs)


def _entries(series: Series) -> Sequence[Term]:
    """An extract from a long table is printed from data that have more digits."""
    return list(map(exactly, series.terms)) if series.is_whole else series.terms
