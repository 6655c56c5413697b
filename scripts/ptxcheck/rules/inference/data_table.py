"""Tables of working: columns that are computed from others, and their totals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, permutations
from math import lcm
from statistics import mean

from ptxcheck.meaning.passage import Cell, Table, Voice
from ptxcheck.meaning.statistics.givens import Points
from ptxcheck.meaning.statistics.problem import Problem, is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import exactly, quote_at
from ptxcheck.meaning.statistics.results import RESIDUALS, results_in
from ptxcheck.meaning.statistics.series import Series, axes_in, layouts, series_saying
from ptxcheck.meaning.statistics.wording import is_intact
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees, Precision, by_hand
from ptxcheck.model.notation import undress
from ptxcheck.model.term import ONE, TWO, Term, add, div, mul, num, power, sub
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.inference.identities import derived
from ptxcheck.rules.inference.least_squares import line_in
from ptxcheck.rules.registry import table_rule

# For each row, the values that its cell may have.
Candidates = list[list[Term]]

_HEADINGS = {"O": "heads-observed", "E": "heads-expected"}
_MOST_ROWS = 200
_SUMS = (Quantity.MODEL_SQUARES, Quantity.RESIDUAL_SQUARES)


@table_rule("data-table")
def data_table(table: Table) -> Iterator[Claim]:
    r"""In a table of statistics, each computed column follows from the data, and totals add up.

    A column is known by its formula, or as predictions, residuals or a posterior, or by its place
    in an analysis of variance or among a regression's coefficients.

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
    if table.frame.voice == Voice.SHOWN or not is_statistical(table.frame):
        return
    yield from with_headings(table, _of_results(table))
    for layout in layouts(table):
        if len({len(each.cells) for each in layout}) == 1 and len(layout[0].cells) <= _MOST_ROWS:
            working = _Working(layout, table)
            for series in layout:
                yield from with_headings(table, _claims(series, working.column(series), table))


def _of_results(table: Table) -> Iterator[Claim]:
    """Each row of results follows from itself and the residuals, and a lone one from the data."""
    rows, told = results_in(table), problem_at(table)
    residuals = [row for row in rows if row[0].quantity in RESIDUALS.values()]
    is_other = any(map(told.says, ("other-design", "other-line", "about-likelihood")))
    is_alone = len(rows) == 2 and told.givens and is_intact(told) and not is_other
    is_alone = is_alone and (told.says("anova") or told.says("least-squares"))
    for row in rows if len(residuals) <= 1 else ():
        # The data are those of the slope, and not of the intercept before it.
        setup = told.givens if is_alone and (residuals or row is rows[1]) else ()
        for place, each in enumerate(row):
            others = (*setup, *(() if row in residuals else chain(*residuals)), *row[:place])
            values = derived(each.quantity, Problem(others, trusting=each.quantity not in _SUMS))
            precision = Precision.ROUGH if each.quantity is Quantity.P_VALUE else Precision.ROUNDED
            route = Route(Agrees(tuple(values), each.quote.term, precision), Basis.PREVIOUS)
            if values:
                message = f"the {each.quantity} is another"
                yield Claim("data-table", each.span, message, (route,), slip=f"{table.span}")


def _claims(series: Series, column: Candidates, table: Table) -> Iterator[Claim]:
    def claim(cell: Cell, values: Sequence[Term], message: str) -> Iterator[Claim]:
        if values and (quote := quote_at(cell)):
            route = Route(Agrees(tuple(dict.fromkeys(values)), quote.term), Basis.PREVIOUS)
            yield Claim("data-table", quote.span, message, (route,), slip=f"{table.span}")

    for cell, values in zip(series.cells, column, strict=False):
        yield from claim(cell, values, "this entry does not follow from its row")
    # Under means or rates, a row of totals holds that of the whole group.
    is_worked = series.name is not None and series.name.op not in ("sym", "word", "index")
    if series.total and series.is_whole and (is_worked or not series.says("heads-no-sum")):
        unrounded = (add(*each) for each in zip(*column, strict=False))
        printed = series.terms if not column else map(exactly, series.terms)
        yield from claim(series.total, [add(*printed), *unrounded], "this is not the total")


def _entries(series: Series) -> Sequence[Term]:
    """An extract from a long table, or an entry with many places, has been rounded."""
    is_exact = series.is_whole and all(each.denominator <= 1000 for each in series.values)
    return list(map(exactly, series.terms)) if is_exact else series.terms


@dataclass(frozen=True)
class _Working:
    """A table that is read one way round."""

    layout: Sequence[Series]
    table: Table

    def column(self, series: Series) -> Candidates:
        """Empty if the series is data, or its heading is not understood."""
        axes = axes_in(self.layout)
        if found := self._of_bayes(series) or self._by_its_word(series):
            return found
        if axes and series not in axes and (found := self._of_regression(series, axes[1])):
            return found
        formula = series.heading.term
        if formula is None or series.letter or has_op(formula, "rel", "prob", "call", "sum"):
            return []
        sources = {each: self._source(each) for each in sorted(letters(formula))}
        rows = zip(*sources.values(), strict=False)
        return [[substitute(formula, dict(zip(sources, row, strict=True)))] for row in rows]

    def _of_bayes(self, series: Series) -> Candidates:
        """The prior times the likelihood, and that as a share of its total."""
        prior, likelihood, joint = (
            series_saying(self.layout, f"heads-{each}")
            for each in ("prior", "likelihood", "product")
        )
        if not (prior and likelihood and series.is_whole):
            return []
        products = list(map(mul, prior.terms, likelihood.terms))
        columns = [products, joint.terms] if joint else [products]
        shares = ([div(each, add(*column)) for each in column] for column in columns)
        found = [products] if series is joint else shares if series.says("heads-posterior") else []
        return list(map(list, zip(*found, strict=True)))

    def _by_its_word(self, series: Series) -> Candidates:
        """A difference, an MSE or a running total, by the formula that most of its rows fit."""
        earlier = [each.values for each in self.layout[: self.layout.index(series)]]
        pairs = [list(zip(*each, strict=True)) for each in permutations(earlier, 2)]
        columns: list[list[Fraction]] = []
        if series.says("heads-difference"):
            columns = [[a - b for a, b in rows] for rows in pairs]
        elif series.says("heads-mse"):
            columns = [[bias**2 + spread for bias, spread in rows] for rows in pairs]
        elif series.says("heads-running") and series.is_whole:
            columns = [list(accumulate(each)) for each in earlier]
        for column in sorted(columns, key=series.values.__ne__):
            misses = [abs(a - b) for a, b in zip(column, series.values, strict=True) if a != b]
            # The last digit may come from entries that were not yet rounded.
            unit = Fraction(1, lcm(*(each.denominator for each in series.values)))
            is_rounding = unit < 1 and sum(misses) <= min(unit, Fraction(1, 10))
            if len(misses) <= 1 < len(column) - 1 and not (misses and is_rounding):
                return [[num(each)] for each in column]
        return []

    def _mean(self, series: Series) -> Term | None:
        if series.is_whole:
            return by_hand(num(mean(series.values)))
        sizes, total = (
            problem_at(self.table).stated(Quantity.SIZE),
            series.total and series.total.value,
        )
        return div(total, sizes[0]) if total and len(sizes) == 1 else None

    @cached_property
    def _predictions(self) -> Candidates:
        """By each line that the problem states, before the table or after, and by the best."""
        problem, setting, axes = (
            problem_at(self.table),
            self.table.frame.setting,
            axes_in(self.layout),
        )
        found = list(filter(None, map(line_in, (*problem.statements, *setting.statements))))
        is_said = problem.says("about-regression") or setting.says("about-regression")
        if not (axes and (is_said or any(each.is_hatted for each in found))):
            return []
        lines = [(exactly(each.slope), exactly(each.intercept)) for each in found]
        points = Points(self.table.span, axes[0].values, axes[1].values)
        if not axes[0].is_whole:
            # The line of a long table is printed rounded too.
            lines += [each[:2] for each in found]
        elif points.scatter[0] and (found or not problem.says("other-line")):
            lines += [(by_hand(num(points.line[0])), by_hand(num(points.line[1])))]
        return [[add(mul(a, x), b) for a, b in lines] for x in _entries(axes[0]) if lines]

    def _of_regression(self, series: Series, ys: Series) -> Candidates:
        exponent = TWO if series.says("heads-square") else ONE
        if series.says("heads-deviation") and (centre := self._mean(ys)):
            return [[power(sub(y, centre), exponent)] for y in _entries(ys)]
        if not series.says("heads-residual"):
            is_prediction = series.says("heads-prediction") and (series.letter or not series.name)
            return self._predictions if is_prediction else []
        # Residuals follow from the true predictions, or from the printed ones.
        rows = self._predictions or [[] for _ in ys.cells]
        others = [each for each in self.layout if not each.says("heads-residual")]
        if printed := series_saying(others, "heads-prediction"):
            entries = _entries(printed) if self._predictions else printed.terms
            rows = [[*row, entry] for row, entry in zip(rows, entries, strict=True)]
        pairs = zip(_entries(ys), rows, strict=True)
        return [[power(sub(y, each), exponent) for each in row] for y, row in pairs]

    def _source(self, name: Term) -> Sequence[Term]:
        """The values of a letter in a heading, row by row. Computed ones may be rounded."""
        letter = name.args[0] if name.op == "index" else name
        accent, plain = undress(letter.name)
        for series in self.layout:
            if accent == "bar" and series.letter and series.letter.name.lower() == plain.lower():
                centre = self._mean(series)
                return [centre] * len(series.cells) if centre else []
            is_said = letter.name in _HEADINGS and series.says(_HEADINGS[letter.name])
            if series.letter == letter or is_said:
                return series.terms if accent or letter.name == "E" else _entries(series)
        return []
