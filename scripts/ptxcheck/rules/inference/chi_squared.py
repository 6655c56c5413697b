"""The χ² test of a table of counts: for goodness of fit, or for independence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ptxcheck.meaning.statistics.givens import Grid, Wording
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.meaning.statistics.series import Series, series_saying
from ptxcheck.model.term import Term, num
from ptxcheck.prose.cue import find_cue

_MOST_FITTED = 2
_YATES = Fraction(1, 2)


class Tally(NamedTuple):
    observed: list[Fraction]
    # Each list of expected counts that may be meant. There may be none.
    expected: list[list[Fraction]]
    freedoms: Sequence[int]

    @property
    def statistics(self) -> Iterator[Term]:
        """The exact χ² first, and then with the expected counts or its parts rounded."""
        for expected in filter(all, self.expected):
            rounded = ([round(each, places) or each for each in expected] for places in (1, 2))
            for parts in map(self._parts, (expected, *rounded)):
                yield num(sum(parts))
                yield from (num(sum(round(each, places) for each in parts)) for places in (2, 3))
            if 1 in self.freedoms:
                yield num(sum(self._parts(expected, _YATES)))

    def _parts(self, expected: Sequence[Fraction], shrink: Fraction | int = 0) -> list[Fraction]:
        pairs = zip(self.observed, expected, strict=True)
        return [(abs(seen - due) - shrink) ** 2 / due for seen, due in pairs]


def is_chi_squared(problem: Problem) -> bool:
    return problem.says("chi-squared") or any("\\chi" in each.latex for each in problem.statements)


def tallies(problem: Problem) -> Iterator[Tally]:
    for grid in () if problem.says("merging") else reversed(problem.all(Grid)):
        layout = [each for each in grid.layout if not each.says("row-of-totals")]
        observed = series_saying(layout, "heads-observed")
        if not observed and len(layout) > 1 and problem.says("association"):
            counts = [each.values for each in layout if each.are_counts]
            if len(counts) == len(layout) and len(set(map(len, counts))) == 1:
                yield from _independence(counts)
        elif (
            observed := observed or (layout[0] if len(layout) == 1 else None)
        ) and observed.are_counts:
            classes = len(observed.cells)
            listed = [each.values for each in layout if each.says("heads-expected")]
            expected = [*_expected_counts(observed, layout, problem), *listed]
            fitted = _MOST_FITTED if problem.says("fitted-parameters") else 0
            freedoms = range(classes - 1, max(0, classes - 2 - fitted), -1)
            yield Tally(observed.values, [e for e in expected if len(e) == classes], freedoms)


def _independence(grid: list[list[Fraction]]) -> Iterator[Tally]:
    rows, columns = [sum(each) for each in grid], [sum(each) for each in zip(*grid, strict=True)]
    if total := sum(rows):
        expected = [Fraction(row * column) / total for row in rows for column in columns]
        freedom = (len(rows) - 1) * (len(columns) - 1)
        yield Tally([each for row in grid for each in row], [expected], [freedom])


def _expected_counts(
    observed: Series, layout: Sequence[Series], problem: Problem
) -> list[list[Fraction]]:
    """From the shares that the table or a ratio such as 9:3:3:1 gives, or else from equal ones."""
    texts = [
        *(each.text for each in problem.all(Wording)),
        *(each.latex for each in problem.statements),
    ]
    ratios = (each["ratio"].split(":") for text in texts for each in find_cue("in-the-ratio", text))
    shares = [list(map(Fraction, each)) for each in ratios]
    shares += [each.values for each in layout if each.says("heads-chance")]
    classes, total = len(observed.cells), sum(observed.values)
    if not shares and problem.says("evenly") and not problem.says("unevenly"):
        shares = [[Fraction(1)] * classes]
    usable = (each for each in shares if len(each) == classes and any(each))
    return [[total * share / sum(each) for share in each] for each in usable]
